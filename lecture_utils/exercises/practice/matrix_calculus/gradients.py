"""A gradient to derive. The answer is typed as for `lu.derive`, with or without its working."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import numpy as np
import sympy as sp

from ....calculus.checker import findings, tree
from ....calculus.checker.comparison import are_equal
from ....calculus.checker.findings import Finding, Meaningless, Undecidable
from ....calculus.checker.judge import judge
from ....calculus.checker.limits import Budget
from ....calculus.checker.verdict import Verdict, read_or_verdict
from ....calculus.derive import TypedDerivation, checked
from ....calculus.messages import sentence
from ....calculus.notation.derivation_text import DerivationText
from ....calculus.notation.lines import TypedLine
from ....calculus.step import Step
from ...checker.base import Exercise, Result, cannot_tell, correct, not_attempted, wrong
from ...checker.derivations import unreadable, written_rows
from .confirming import is_accepted, steps_of
from .grammar import Quadratic, draw_a_function
from .moves import Slip, explained, has_the_variable, in_words, ways_to_slip, work_out
from .terms import TRACE, Sum, Term, as_typed, in_latex

# An = with only definitions or LaTeX's wrapping before it: the working goes on from the task.
_OPENING_EQUALS = re.compile(r"\A((?:[\s$&]|\\\[|\\begin\{\w+\*?\}|let .*\n)*+)=")
# The checker would ask by what ∇f is taken, but here only one thing varies.
_BARE_GRADIENT = re.compile(r"(?:(\\nabla)|∇|grad )\s*f(?=\s*&?\s*=)")

# The checker's other findings say how to mend a line, which would give the answer away.
_SAFE_TO_SHOW = (
    findings.Misfit,
    findings.NotSquare,
    findings.NotANumber,
    findings.NotAVariable,
    findings.NoGradient,
    findings.NoInverse,
    findings.WrongShape,
    findings.DropsTheDerivative,
    findings.Obstacle,
    findings.PastALimit,
    findings.OtherConvention,
    findings.NoIdentity,
)


class GradientExercise(Exercise):
    def __init__(self, name: str, function: Quadratic) -> None:
        self._function = function
        self._lines = work_out(function.terms)
        self._gradient = self._lines[-1].terms
        first = self._lines[0]
        hints = [
            "The gradient of a sum is the sum of the gradients, so take one term at a time. A "
            "number in front stays in front, and the result has the shape of "
            f"${function.variable_in_latex}$.",
            _method(function),
            f"{first.aim} Here {in_words(first.changes[0])}",
        ]
        why = f"Term by term, the gradient is ${in_latex(self._gradient)}$."
        super().__init__(name, None, _task(function), hints, why)

    def is_confirmed(self) -> bool:
        """Whether the checker accepts every step of the solution."""
        steps = steps_of(self._function, self._lines)
        return all(is_accepted(self._function, *step) for step in steps)

    def _worked_answer(self) -> str:
        function = self._function
        return (
            f"**Line 1.** Start from the function.\n\n$${function.gradient_of(function.terms)}$$"
            f"\n\n{explained(function, self._lines)}\n\n"
            f"Typed, that is `{as_typed(self._gradient)}`."
        )

    def _judge(self, answer: object) -> Result:
        if isinstance(answer, TypedDerivation):
            answer = answer.text
        elif isinstance(answer, sp.MatrixExpr):
            answer = str(answer)  # sympy prints 2*A.T*x, which can be read as if it were typed
        if not isinstance(answer, str):
            return wrong("The answer is a formula, typed as text between double quotes.")
        rows = written_rows(answer)
        if not rows:
            return not_attempted()
        try:
            return self._judge_derivation(self._read("\n".join(rows)))
        except ValueError as error:
            return replace(unreadable(error), was_read=False)

    def _read(self, text: str) -> DerivationText:
        """The student may write f or f(x) for the function, or define it afresh."""
        formula = as_typed(self._function.terms)
        variable = self._function.variable.name
        text = _OPENING_EQUALS.sub(r"\1 ", text)
        with_nabla = rf"\nabla f({self._function.variable_in_latex})"
        text = _BARE_GRADIENT.sub(lambda found: with_nabla if found[1] else f"∇f({variable})", text)
        complaints = []
        for where in ({f"f({variable})": formula}, {"f": formula}, None):
            try:
                typed = self._function.read(text, where)
            except ValueError as error:
                complaints.append(error)
                continue
            if len(typed.lines[-1].sides) == 1:
                return typed
            complaints.append(ValueError("These are equations. Begin each further line with =."))
        raise complaints[0]

    def _judge_derivation(self, typed: DerivationText) -> Result:
        first, last = typed.chains[-1].lines[0], typed.lines[-1]
        if last.relation != "=":
            return wrong("Give the gradient as a formula, with no inequality after it.")
        start = self._against_the_gradient(first, typed)
        if start.status == "undecided":
            return cannot_tell(f"{_in_markdown(start.findings)} Try a simpler form.")
        if start.status == "rejected":
            words = "That" if first is last else f"Line {first.number}"
            words += f" is not the gradient of $f$. {_in_markdown(start.findings)}"
            return self._rejection(words, first, typed)

        steps = checked(typed).steps
        later_lines = [line for chain in typed.chains for line in chain.lines[1:]]
        for line, step in zip(later_lines, steps, strict=True):
            if step.status == "undecided":
                return cannot_tell(f"Line {line.number}: {_in_markdown(step.findings)}")
            if step.status == "rejected":
                return self._rejection(_about_a_step(step), line, typed)
        parts = tree.walk(*self._nodes(last, typed))
        if any(isinstance(part, tree.Derivative) for part in parts):
            return wrong("That is true so far, but it still holds a derivative. Work it out.")
        return correct(self._why)

    def _nodes(self, line: TypedLine, typed: DerivationText) -> list[tree.Node]:
        """The line's meanings. There are several if the line holds an I whose size is open."""
        return [meaning.line[0] for meaning in typed.meanings(line, self._goal.shape)]

    def _node_of(self, terms: Sum) -> tree.Node:
        typed = self._function.read(as_typed(terms))
        return typed.meanings(typed.lines[0])[0].line[0]

    @cached_property
    def _goal(self) -> tree.Node:
        return self._node_of(self._gradient)

    def _against_the_gradient(self, line: TypedLine, typed: DerivationText) -> Verdict:
        nodes = read_or_verdict(lambda: self._nodes(line, typed))
        if isinstance(nodes, Verdict):
            return nodes
        judged = [judge((node,), (self._goal,), typed.conditions) for node in nodes]
        best_first = ["accepted", "undecided", "rejected"]
        return min(judged, key=lambda verdict: best_first.index(verdict.status))

    def _rejection(self, words: str, line: TypedLine, typed: DerivationText) -> Result:
        """A slip is named only if the line is what that slip leads to, and no other does."""
        slips: set[Slip] = set()
        with suppress(Meaningless, Undecidable):
            given = self._nodes(line, typed)[0]
            if given.shape == self._goal.shape:
                slips = {
                    slip
                    for slip, outcome in self._outcomes_of_slips
                    if are_equal(given, outcome, typed.conditions, Budget())
                }
        if len(slips) != 1:
            has_working = len(typed.lines) > 2
            offer = "" if has_working else "Type your working, and each line is checked."
            return wrong(f"{words.strip()} {offer}".strip())
        cause = f"It is what comes out if {slips.pop().value}."
        return wrong(f"{words.strip()} {cause}", cause)

    @cached_property
    def _outcomes_of_slips(self) -> list[tuple[Slip, tree.Node]]:
        outcomes = [(way.slip, way.lines[-1].terms) for way in ways_to_slip(self._lines)]
        for slip, terms in _misreadings(self._function.terms):
            outcomes.append((slip, work_out(terms)[-1].terms))
        return [(slip, self._node_of(terms)) for slip, terms in dict.fromkeys(outcomes) if terms]


def _misreadings(terms: Sum) -> Iterator[tuple[Slip, Sum]]:
    """Slips of a student who takes each term in one go, as the function that they amount to."""
    for i, term in enumerate(terms):
        before, after = terms[:i], terms[i + 1 :]
        yield Slip.TERM_LEFT_OUT, (*before, *after)
        yield Slip.SIGN, (*before, term.times(-1), *after)
        if _is_a_square(term):
            yield Slip.LOST_TWO, (*before, term.times(Fraction(1, 2)), *after)


def _is_a_square(term: Term) -> bool:
    is_times_itself = len(term.factors) == 2 and term.factors[0] == term.factors[1].T
    return is_times_itself or term.inside == "squared length"


def _about_a_step(step: Step) -> str:
    verdict = f"Line {step.number} is rejected: ${step.shown.latex}$ does not follow from the one"
    return f"{verdict} before. {_in_markdown(step.findings)}"


def _in_markdown(found: Iterable[Finding]) -> str:
    sentences = [sentence(finding) for finding in found if isinstance(finding, _SAFE_TO_SHOW)]
    return " ".join(
        "".join(part if isinstance(part, str) else f"${part.latex}$" for part in parts)
        for parts in sentences
    )


def _task(function: Quadratic) -> str:
    x = function.variable_in_latex
    typed = function.variable.name
    constant = "q" if function.variable.is_column else "N"
    example = f"3 M' ({typed} - {constant})"
    shown = f"3 M^T ({x} - {constant})"
    return (
        rf"Find the gradient $\nabla_{{{x}}} f$ of"
        f"\n\n$$f({x}) = {in_latex(function.terms)} .$$\n\n{function.shapes_in_words()}\n\n"
        "Type your answer as text, with a space between two names and `'` for a transpose. If it "
        f'were ${shown}$, you would write `.check("{example}")`. To have your working checked too, '
        f"put it between triple quotes: start with `grad(f, {typed})`, and begin each further "
        "line with `=`."
    )


def _method(function: Quadratic) -> str:
    x = function.variable_in_latex
    if function.variable.is_column:
        return (
            f"Multiply out any brackets. Then bring each term to the form ${x}^T q$, whose "
            f"gradient is $q$, or ${x}^T M {x}$, whose gradient is $M {x} + M^T {x}$. Each term "
            "is a number, so you may transpose it."
        )
    return (
        "Multiply out any brackets. Then transpose and rotate inside each trace, until it has "
        f"the form ${TRACE}({x} M)$, whose gradient is $M^T$, or "
        f"${TRACE}({x} M {x}^T N)$, whose gradient is $N {x} M + N^T {x} M^T$. Where a "
        "factor is missing, use the identity matrix $I$."
    )


def draw_a_gradient(name: str, rng: np.random.RandomState) -> GradientExercise:
    of_a_matrix = rng.randint(5) < 2  # two times in five
    while True:
        function = draw_a_function(rng, of_a_matrix, all_square=False)
        if has_the_variable(work_out(function.terms)[-1].terms):  # its squares do not cancel
            return GradientExercise(name, function)
