"""The verdict on one step: accepted, rejected with a witness, or undecided with a reason."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

import sympy as sp
from flint import ctx

from ..wording import Formula, Sentence, in_a_list
from . import nodes, values
from .comparison import Agreement, Counterexample, NeverDefined, are_equal, compare
from .conditions import Conditions
from .equations import evidence_of_equivalence, require_invertible, residual
from .evaluation import Evaluation, NoValue
from .formulas import Formulas
from .from_sympy import Reader
from .limits import Clock, Undecidable
from .missing import missing_conditions
from .nodes import Line, Meaningless, Node, shape_in_words, subtract
from .points import Point
from .slips import find_slip
from .solutions import lone_solution

MOST_SHOWN = 40  # numbers of a witness


@dataclass(frozen=True)
class Verdict:
    status: Literal["accepted", "rejected", "undecided"]
    evidence: str = ""
    remarks: tuple[Sentence, ...] = ()
    difference: Any = None
    witness: dict[str, Any] = field(default_factory=dict)
    values: tuple[Any, ...] = ()  # of the new line and the old one, at the witness
    is_meaningless: bool = False  # the new line has no value at all


def undecided(*why: str | Formula) -> Verdict:
    return Verdict("undecided", remarks=(why,))


def meaningless(problem: Meaningless) -> Verdict:
    return Verdict("rejected", remarks=(problem.sentence,), is_meaningless=True)


def judge(
    new: Line, old: Line, conditions: Conditions, clock: Clock, factor: Node | None = None
) -> Verdict:
    """Raises Meaningless if the old line has no value, or if the factor is not invertible."""
    conditions = conditions.bearing_on(*new, *old, *filter(None, [factor]))
    written = [node.data for node in nodes.walk(*new, *old) if node.op == "number"]
    longest = max((max(abs(x.numerator), x.denominator).bit_length() for x in written), default=0)
    try:
        with ctx.workprec(values.BITS + 4 * min(longest, 4000)):
            if len(new) == 1:
                verdict = _Expressions(new[0], old[0], conditions, clock).verdict()
            else:
                verdict = _Equations(new, old, conditions, clock, factor).verdict()
    except NeverDefined as problem:
        if problem.line in old:
            raise
        return meaningless(problem)
    except Undecidable as reason:
        return undecided(str(reason))
    except RecursionError:
        return undecided("Its parts are nested too deeply.")
    if verdict.witness and conditions.unusable:
        return undecided(
            "The step does not hold in general, and the checker cannot draw numbers for which ",
            *in_a_list(conditions.unusable),
            ". Put that in as an abbreviation, if it can be solved for one variable.",
        )
    return verdict


class _Expressions:
    def __init__(self, new: Node, old: Node, conditions: Conditions, clock: Clock) -> None:
        self.new = nodes.zero(old.shape) if nodes.is_zero(new) else new
        self.old = nodes.zero(self.new.shape) if nodes.is_zero(old) else old
        self.conditions, self.clock = conditions, clock

    def _equals_old(self, line: Node, conditions: Conditions | None = None) -> bool:
        return line.shape == self.old.shape and are_equal(
            line, self.old, conditions or self.conditions, self.clock
        )

    def verdict(self) -> Verdict:
        new, old = self.new, self.old
        if new.shape != old.shape:
            return self._wrong_shape()
        result = compare(new, old, self.conditions, self.clock)
        if isinstance(result, Agreement):
            inverts = any(x.op == "inverse" and not x.is_scalar for x in nodes.walk(new, old))
            return Verdict(
                "accepted", result.evidence + (", if the inverse exists" if inverts else "")
            )

        remarks: list[Sentence | None] = []
        difference = None
        both: tuple[Any, ...] = ()
        if not isinstance(result.new, NoValue) and not isinstance(result.old, NoValue):
            difference = values.for_reading(result.new - result.old)
            both = values.for_reading(result.new), values.for_reading(result.old)
            with suppress(Undecidable):  # the verdict stands even if time runs out in explaining it
                if (formula := self._short_difference()) is not None:
                    difference = formula
                    remarks.append(
                        ("This line minus the one before is ", Formula.of(formula), ", not 0.")
                    )
                remarks.append(self._slip(result.point, formula))
        parts = list(nodes.walk(old, new))
        with suppress(Undecidable):
            remarks.append(
                missing_conditions(
                    parts, False, self.conditions, lambda c: self._equals_old(new, c)
                )
            )
        witness = _witness(result.point)
        remarks.append((*_at(witness), *_results(result)))
        said = tuple(filter(None, remarks))
        return Verdict("rejected", "", said, difference, _by_name(witness), both)

    def _wrong_shape(self) -> Verdict:
        new, old = (
            "1 × 1" if x.is_scalar else shape_in_words(x.shape) for x in (self.new, self.old)
        )
        remarks: list[Sentence] = [(f"Its shape is {new}, but {old} is needed.",)]
        if self._equals_old(nodes.transpose(self.new)):
            remarks.append(("Transposing the whole line makes the step true.",))
        return Verdict("rejected", remarks=tuple(remarks))

    def _short_difference(self) -> Any:
        """Algebra's formula, once the numbers have borne it out."""
        formula = Formulas(self.conditions, self.clock).short(subtract(self.new, self.old))
        if formula is None:
            return None
        with suppress(Meaningless):
            gap = Reader().node(formula)
            if self._equals_old(subtract(self.new, gap)):
                return formula
        return None

    def _slip(self, point: Point, formula: Any) -> Sentence | None:
        slip = find_slip(
            (self.new,),
            lambda line: subtract(line[0], self.old),
            Evaluation(point, self.clock),
            point.sizes,
            lambda line: self._equals_old(line[0]),
        )
        if slip is None and formula is not None:
            formulas = Formulas(self.conditions, self.clock)
            if formulas.is_one_term_of(subtract(self.old, self.new), self.old):
                return (
                    "Putting back the dropped term ",
                    Formula.of(-formula),
                    " makes the step true.",
                )
        return slip


class _Equations:
    def __init__(
        self, new: Line, old: Line, conditions: Conditions, clock: Clock, factor: Node | None
    ) -> None:
        self.new, self.old, self.factor = new, old, factor
        self.conditions, self.clock = conditions, clock

    def _evidence(self, new: Line, conditions: Conditions) -> str | None:
        return evidence_of_equivalence(new, self.old, self.factor, conditions, self.clock)

    def verdict(self) -> Verdict:
        new, old, conditions = self.new, self.old, self.conditions
        if self.factor:
            require_invertible(self.factor, old, conditions, self.clock)
        if evidence := self._evidence(new, conditions):
            return Verdict("accepted", evidence)
        for side in (*old, *new):
            with suppress(Undecidable):
                compare(side, side, conditions, self.clock)  # which raises if it never has a value

        found = lone_solution(residual(new), residual(old), conditions, self.clock)
        remarks: list[Sentence | None] = []
        with suppress(Undecidable):
            if found and not found.solves_new:
                witness, sizes = Evaluation(found.point, self.clock), found.point.sizes
                is_true: Callable[[Line], bool] = lambda x: bool(self._evidence(x, conditions))  # noqa: E731
                remarks.append(find_slip(new, residual, witness, sizes, is_true))
            parts = list(nodes.walk(*old, *new))
            remarks.append(
                missing_conditions(parts, True, conditions, lambda c: bool(self._evidence(new, c)))
            )
        if found is None:
            why = (
                "No number or invertible matrix was found that turns one equation into the other, "
                "nor any numbers that solve only one of them. Try a smaller step."
            )
            return Verdict("undecided", remarks=((why,), *filter(None, remarks)))
        numbers = _witness(found.point)
        outcome = "the equation before holds, but this one does not."
        if found.solves_new:
            outcome = "this equation holds, but the one before does not: a solution has been added."
        remarks.append((*_at(numbers), outcome))
        return Verdict("rejected", "", tuple(filter(None, remarks)), self._gap(), _by_name(numbers))

    def _gap(self) -> Any:
        with suppress(Meaningless, Undecidable):
            gap = subtract(residual(self.new), residual(self.old))
            return Formulas(self.conditions, self.clock).short(gap)
        return None


def _witness(point: Point) -> dict[Any, Any]:
    """sympy's symbol and value for each size and variable."""
    found: dict[Any, Any] = {sp.Symbol(text): sp.Integer(k) for text, k in point.sizes.items()}
    for (name, index), value in sorted(point.drawn.items(), key=lambda x: (x[0][0].text, x[0][1])):
        symbol = sp.Symbol(name.text) if name.symbol is None else name.symbol
        found[symbol[index] if index else symbol] = values.for_reading(value)
    return found


def _by_name(witness: dict[Any, Any]) -> dict[str, Any]:
    return {str(symbol): value for symbol, value in witness.items()}


def _at(witness: dict[Any, Any]) -> Sentence:
    if not witness:
        return ("Worked out, ",)
    if sum(len(value) if value.is_Matrix else 1 for value in witness.values()) > MOST_SHOWN:
        return ("At the numbers in this step's witness, ",)
    pairs = [(Formula.of(symbol), Formula.of(value)) for symbol, value in witness.items()]
    shown = [Formula(f"{a.plain} = {b.plain}", f"{a.latex} = {b.latex}") for a, b in pairs]
    return "At ", *in_a_list(shown), ", "


def _results(found: Counterexample) -> Sentence:
    for result, line in [(found.new, "this line"), (found.old, "the line before")]:
        if isinstance(result, NoValue):
            return (
                "only one line has a real value: ",
                nodes.called(result.node),
                f" in {line} has none.",
            )
    new, old = values.for_reading(found.new), values.for_reading(found.old)
    subject = "this line is "
    if new.is_Matrix and len(new) > 12:
        gaps = values.entries(found.new - found.old)
        place = next(i for i, gap in enumerate(gaps) if values.sign_of(gap))
        row, column = divmod(place, new.cols)
        new, old, subject = new[place], old[place], f"entry [{row}, {column}] of this line is "
    if str(new) == str(old):
        return "the lines differ by ", Formula.of(values.for_reading(found.new - found.old)), "."
    return subject, Formula.of(new), " and the one before is ", Formula.of(old), "."
