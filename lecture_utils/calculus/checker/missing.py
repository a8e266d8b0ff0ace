"""Find a condition that would make a rejected step true."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from ..wording import Formula, Sentence, in_a_list
from . import nodes
from .conditions import Bound, Condition, Conditions, Inequality, Structure, is_a
from .nodes import SCALAR, Name, Node

ZERO, ONE = Fraction(0), Fraction(1)


@dataclass(frozen=True)
class Guess:
    formula: Formula
    conditions: tuple[Condition, ...]


def missing_conditions(
    parts: list[Node], is_equation: bool, given: Conditions, is_true: Callable[[Conditions], bool]
) -> Sentence | None:
    """Try each kind of condition on everything at once, then drop what is not needed."""

    def works(guesses: list[Guess]) -> bool:
        return is_true(given.plus(*(c for guess in guesses for c in guess.conditions)))

    for guesses in _kinds(parts, is_equation, given):
        if guesses and works(guesses):
            for guess in guesses[:]:
                fewer = [other for other in guesses if other is not guess]
                if fewer and works(fewer):
                    guesses = fewer
            needed = in_a_list([guess.formula for guess in guesses])
            return "The step is true if ", *needed, ". If that holds, say so with assume=."
    return None


def _kinds(parts: list[Node], is_equation: bool, given: Conditions) -> Iterator[list[Guess]]:
    found = (node.data for node in parts if node.op in ("variable", "indexed"))
    names = [name for name in dict.fromkeys(found) if not name.serial]
    squares = [name for name in names if name.shape != SCALAR and name.shape[0] == name.shape[1]]
    edged = [
        node.args[0]
        for node in parts
        if node.op in ("function", "choose")
        or (node.op == "power" and not nodes.is_whole_number(node.args[1]))
    ]
    inside = {name for node in edged for name in node.names}
    signed = [name for name in names if name in inside and name not in squares]

    yield [_structure(name, "symmetric") for name in squares if not given.structures(name)]
    if is_equation:
        scalars = [name for name in names if name.shape == SCALAR and not given.bounds(name)]
        yield [_bounded(name, "{} ≠ 0", r"{} \neq 0", (ZERO, (-1, 1))) for name in scalars]
        signed = scalars + [name for name in signed if name not in scalars]
    positive = [_bounded(name, "{} > 0", "{} > 0", (ZERO, (1,))) for name in signed]
    yield positive
    logged = [x for x in signed if any(x in node.names for node in parts if node.data == "log")]
    yield [_bounded(x, "0 < {} < 1", "0 < {} < 1", (ZERO, (1,)), (ONE, (-1,))) for x in logged]
    if edged:
        yield [
            _structure(name, "positive definite") for name in squares if name in inside
        ] + positive
    bases = [node.args[0] for node in parts if node.op == "power"]
    yield [
        Guess(Formula(f"{shown.plain} > 0", f"{shown.latex} > 0"), (Inequality(node, (1,)),))
        for node in [*edged, *bases][:6]
        if edged and node.label and node.is_scalar and nodes.has_a_value_alone(node)
        for shown in [node.label()]
    ]


def _structure(name: Name, kind: str) -> Guess:
    return Guess(is_a(Formula.of(name.symbol), kind), (Structure(name, kind),))


def _bounded(
    name: Name, plain: str, latex: str, *limits: tuple[Fraction, tuple[int, ...]]
) -> Guess:
    shown = Formula.of(name.symbol)
    if name.shape != SCALAR or name.is_indexed:
        plain, latex = f"{plain} in every entry", rf"{latex} \text{{{{ in every entry}}}}"
    formula = Formula(plain.format(shown.plain), latex.format(shown.latex))
    return Guess(formula, tuple(Bound(name, limit, signs) for limit, signs in limits))
