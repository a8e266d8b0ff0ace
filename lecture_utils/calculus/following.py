"""Judge each line of a typed chain against the last line above it that can be built upon."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise, product

from .checker import findings
from .checker.findings import Finding, Meaningless, Undecidable
from .checker.judge import judge, judge_sign
from .checker.limits import Budget
from .checker.nodes import Line
from .checker.verdict import Verdict, read_or_verdict, undecided, unless_undecidable
from .conventions import other_convention
from .equals_signs import (
    are_updates,
    derivative_and_formula,
    has_a_derivative,
    may_work_something_out,
    other_meaning,
)
from .notation.derivation_text import DerivationText
from .notation.entries import for_each
from .notation.lines import SIGNS, TypedChain, TypedLine
from .notation.meaning import Meaning
from .notation.slopes import without_derivatives
from .notation.syntax import Number, is_a_zero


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
        doubt = None
        if verdict.status == "accepted":
            doubt = _doubt_about_an_acceptance(
                _Baseline(line, meanings), baseline, chain, derivation
            )
        elif verdict.status == "rejected":
            doubt = other_convention(line, baseline.line, verdict, derivation)
            doubt = doubt or _doubt_about_a_rejection(line, baseline, chain, derivation)
        if doubt is not None:
            verdict = undecided(doubt)
        if baseline.line is not above and baseline.meanings and meanings:
            remark = findings.ComparedWith(baseline.line.number)
            verdict = replace(verdict, findings=(remark, *verdict.findings))
        yield verdict
        if meanings:
            baseline = _Baseline(line, meanings)


def _has_a_third_side(line: TypedLine, chain: TypedChain) -> bool:
    """In 2(x + a) = 2x + 2a = 2b, one = may only rewrite the left side."""
    sharing = [other for other in chain.lines if other.sides[0] is line.sides[0]]
    goes_on = sharing[-1] is not line or any(is_a_zero(other.sides[-1]) for other in sharing[:-1])
    return len(line.sides) == 2 and goes_on


def _doubt_about_an_acceptance(
    new: _Baseline, old: _Baseline, chain: TypedChain, derivation: DerivationText
) -> Finding | None:
    """A first equation is taken as given. One that looks like a result must be shown, though."""
    is_a_claim = old.line is chain.lines[0] and may_work_something_out(
        old.line, new.line, derivation.vocabulary.abbreviations
    )
    if is_a_claim and not _always_holds(old, derivation):
        return findings.NoIdentity("claim")
    if sides := derivative_and_formula(old.line, new.line):
        claim = replace(new.line, sides=sides)
        if not _always_holds(_Baseline(claim, derivation.meanings(claim)), derivation):
            return findings.NoIdentity("same zeros")
    if are_updates(old.line, new.line):
        new_value, old_value = (each.meanings[0].line[1:] for each in (new, old))
        if not _are_equal(new_value, old_value, derivation):
            return findings.NoIdentity("update")
    return None


def _doubt_about_a_rejection(
    line: TypedLine, old: _Baseline, chain: TypedChain, derivation: DerivationText
) -> Finding | None:
    is_set_to_a_number = len(line.sides) == 2 and isinstance(line.sides[1], Number)
    if is_set_to_a_number and old.meanings and _always_holds(old, derivation):
        return findings.NoIdentity("new start")
    return other_meaning(line, chain, derivation)


def _always_holds(equation: _Baseline, derivation: DerivationText) -> bool:
    left, right = equation.meanings[0].line
    return _are_equal((right,), (left,), derivation)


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


def _are_equal(new: Line, old: Line, derivation: DerivationText) -> bool:
    return judge(new, old, derivation.conditions, Budget()).status == "accepted"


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
