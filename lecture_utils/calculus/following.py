"""Judge each line of a typed chain against the last line above it that can be built upon."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise, product

from .checker import findings, tree
from .checker.findings import Finding, Meaningless, Undecidable
from .checker.judge import judge, judge_sign
from .checker.limits import Budget
from .checker.nodes import Line, Node
from .checker.verdict import Verdict, read_or_verdict, undecided, unless_undecidable
from .equals_signs import has_a_derivative, may_work_something_out, other_meaning
from .notation.derivation_text import DerivationText
from .notation.entries import for_each
from .notation.lines import SIGNS, TypedChain, TypedLine
from .notation.meaning import Meaning
from .notation.scope import Scope
from .notation.slopes import without_derivatives


@dataclass(frozen=True)
class _Baseline:
    """The line that the next is compared with, and what it may mean."""

    line: TypedLine
    meanings: list[Meaning]
    problem: Finding | None = None  # if it has no meaning


@dataclass(frozen=True)
class _Judgement:
    """The verdict on one meaning of a line, against one meaning of the line above."""

    verdict: Verdict
    new: Meaning
    old: Meaning


def verdicts_on(chain: TypedChain, derivation: DerivationText) -> Iterator[Verdict]:
    """One verdict for each line after the first."""
    first = chain.lines[0]
    try:
        baseline = _Baseline(first, derivation.meanings(first))
    except (Meaningless, Undecidable) as error:
        if len(derivation.lines) == 1:
            raise ValueError(str(error)) from None
        baseline = _Baseline(first, [], error.finding)
    shapes = {meaning.shape for meaning in baseline.meanings}
    if len(baseline.meanings) > len(shapes):
        raise first.sides[0].error("Which size has the I in this line? Write it as in I_n.")
    for above, line in pairwise(chain.lines):
        verdict, meanings = _verdict_on(line, baseline, derivation)
        if verdict.status != "accepted" and meanings and _has_a_third_side(line, chain):
            left, right = meanings[0].line
            rewriting = judge((right,), (left,), derivation.conditions, Budget())
            if rewriting.status == "accepted":
                yield rewriting
                continue
        if verdict.status == "rejected" and _holds_in_the_other_layout(
            line, baseline.line, derivation
        ):
            verdict = undecided(findings.OtherLayout())
        if baseline.line is not above and baseline.meanings and meanings:
            remark = findings.ComparedWith(baseline.line.number)
            verdict = replace(verdict, findings=(remark, *verdict.findings))
        if verdict.status == "rejected":
            other = other_meaning(line, chain, derivation)
            if other is not None:
                verdict = undecided(other)
        if verdict.status == "accepted" and above is first and _is_in_doubt(baseline, derivation):
            verdict = undecided(findings.NoIdentity("claim"))
        yield verdict
        if meanings:
            baseline = _Baseline(line, meanings)


def _has_a_third_side(line: TypedLine, chain: TypedChain) -> bool:
    """In 2(x + a) = 2x + 2a = 2b, the first = may only rewrite the left side."""
    following = next((below for above, below in pairwise(chain.lines) if above is line), None)
    return following is not None and len(line.sides) == 2 and following.sides[0] is line.sides[0]


def _is_in_doubt(first: _Baseline, derivation: DerivationText) -> bool:
    """A first equation is taken as given. One that looks like a result must be shown, though."""
    if not may_work_something_out(first.line):
        return False
    left, right = first.meanings[0].line
    return not _are_equal((right,), (left,), derivation)


def _verdict_on(
    line: TypedLine, baseline: _Baseline, derivation: DerivationText
) -> tuple[Verdict, list[Meaning]]:
    """The verdict, and the meanings of the line that go forward. With none, it is passed over."""
    shapes = {meaning.shape for meaning in baseline.meanings}
    shape = shapes.pop() if len(shapes) == 1 else None
    meanings = read_or_verdict(lambda: derivation.meanings(line, shape))
    if isinstance(meanings, Verdict):
        return meanings, []

    budget = Budget()
    judged: list[_Judgement] = []
    problem = baseline.problem
    for new, old in product(meanings, baseline.meanings):
        try:
            judged.append(_Judgement(_judged(line, new, old, derivation, budget), new, old))
        except Meaningless as error:
            problem = error.finding
    if not judged:
        assert problem is not None
        return undecided(findings.NothingToCompareWith(baseline.line.number), problem), meanings

    accepted = [each for each in judged if each.verdict.status == "accepted"]
    if accepted:
        return accepted[0].verdict, list(dict.fromkeys(each.new for each in accepted))
    if _drops_the_derivative(line, baseline, derivation):
        return Verdict(
            "rejected", findings=(findings.DropsTheDerivative(baseline.line.number),)
        ), []
    for each in judged:
        if each.verdict.status == "undecided":
            return each.verdict, meanings

    verdict = _best_rejection(judged)
    # A number where a gradient should be is nothing to compare the gradient below it with.
    has_the_wrong_shape = any(isinstance(x, findings.WrongShape) for x in verdict.findings)
    is_a_lone_number = has_the_wrong_shape and meanings[0].line[0].is_scalar
    if verdict.is_meaningless or (is_a_lone_number and has_a_derivative(baseline.line)):
        return verdict, []
    return verdict, meanings


def _best_rejection(judged: list[_Judgement]) -> Verdict:
    """The first at which the two lines have the same shape, or else the first of all."""
    same_shape = [each for each in judged if each.new.shape == each.old.shape]
    verdict = (same_shape or judged)[0].verdict
    if len(judged) > 1:
        return replace(verdict, findings=(findings.TriedAtEachSize(), *verdict.findings))
    return verdict


def _judged(
    line: TypedLine, new: Meaning, old: Meaning, derivation: DerivationText, budget: Budget
) -> Verdict:
    if line.relation in SIGNS:
        return judge_sign(old.line[0], line.relation, derivation.conditions)
    new_letters = {index.letter for index in new.free}
    old_letters = {index.letter for index in old.free}
    is_for_each = len(line.sides) == 2 and bool(new_letters or old_letters)
    verdict = None
    if not is_for_each or new_letters == old_letters:
        verdict = judge(new.line, old.line, derivation.conditions, budget)
    if verdict is None or (is_for_each and verdict.status != "accepted"):
        systems = unless_undecidable(
            lambda: (_as_a_system(new, derivation), _as_a_system(old, derivation))
        )
        if isinstance(systems, Verdict):
            return verdict or systems
        verdict = judge(*systems, derivation.conditions, Budget())
    gains = any(
        isinstance(x, findings.SolutionChanged) and x.change == "added" for x in verdict.findings
    )
    if gains and line.relation == "⇒":  # which claims less than the same solutions
        return undecided(findings.OnlyOneWay(), *verdict.findings)
    return verdict


def _as_a_system(meaning: Meaning, derivation: DerivationText) -> Line:
    """An equation for each j, as one equation between columns."""
    if not meaning.free:
        return meaning.line
    sides = [for_each(side, meaning.free, derivation.vocabulary.counting) for side in meaning.line]
    if None in sides:
        raise Undecidable(findings.Obstacle("no link"))
    return tuple(side for side in sides if side is not None)


def _holds_in_the_other_layout(
    line: TypedLine, above: TypedLine, derivation: DerivationText
) -> bool:
    """Books differ on whether the derivative of A x by x is A or its transpose."""
    for scope in (Scope(layout="mixed"), Scope(layout="numerator")):
        with suppress(Meaningless, Undecidable, ValueError):
            old = derivation.meanings(above, scope=scope)[0].line
            new = derivation.meanings(line, old[0].shape, scope)[0].line
            has_a_jacobian = any(map(_is_a_jacobian, tree.walk(*old, *new)))
            if has_a_jacobian and _are_equal(new, old, derivation):
                return True
    return False


def _are_equal(new: Line, old: Line, derivation: DerivationText) -> bool:
    return judge(new, old, derivation.conditions, Budget()).status == "accepted"


def _is_a_jacobian(node: Node) -> bool:
    return isinstance(node, tree.Derivative) and not (node.of.is_scalar or node.by.is_scalar)


def _drops_the_derivative(line: TypedLine, baseline: _Baseline, derivation: DerivationText) -> bool:
    """Whether the line is right as a way to rewrite what is being differentiated."""
    if len(line.sides) == 2 or not has_a_derivative(baseline.line) or has_a_derivative(line):
        return False
    bare = replace(baseline.line, sides=tuple(map(without_derivatives, baseline.line.sides)))
    with suppress(Meaningless, Undecidable, ValueError):
        old = derivation.meanings(bare)[0].line
        new = derivation.meanings(line, old[0].shape)[0].line
        return _are_equal(new, old, derivation)
    return False
