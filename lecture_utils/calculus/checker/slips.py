"""Name a slip only by undoing it: each guess changes the line, and must make the step true."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import TypeAlias

from ..wording import Sentence
from . import nodes, values
from .evaluation import Evaluation, NoValue
from .limits import Undecidable
from .nodes import Line, Meaningless, Name, Node, called, number, times
from .values import Value

# A piece of a line, and a function that gives the line with something else in its place.
Place: TypeAlias = tuple[Node, Callable[[Node], Line]]
MOST_PLACES = 80


def find_slip(
    line: Line,
    gap: Callable[[Line], Node],
    witness: Evaluation,
    sizes: dict[str, int],
    is_true: Callable[[Line], bool],
) -> Sentence | None:
    """`gap` is zero at the witness for a right line, which rules out most guesses quickly."""

    def miss(candidate: Line) -> Value:
        return witness(gap(candidate))

    places = list(_places(line))[:MOST_PLACES]
    for guesses in (_scalings(line, places, miss, sizes), _rearrangements(places)):
        for sentence, repair in guesses:
            with suppress(Meaningless, NoValue, Undecidable):
                repaired = repair()
                if not any(map(values.sign_of, values.entries(miss(repaired)))) and is_true(
                    repaired
                ):
                    return sentence
    return None


def _places(line: Line) -> Iterator[Place]:
    """Every piece, larger ones first."""
    waiting: list[Place] = [
        (side, lambda new, i=i: (*line[:i], new, *line[i + 1 :]))  # type: ignore[misc]
        for i, side in reversed(list(enumerate(line)))
    ]
    for node, put in waiting:
        yield node, put
        if node.op not in ("abbreviation", "choose") and len(waiting) < 4 * MOST_PLACES:
            arguments = node.args if node.op in ("add", "times", "grid") else node.args[:1]
            waiting += [(arg, _putting(node, i, put)) for i, arg in enumerate(arguments)]


def _putting(node: Node, position: int, put: Callable[[Node], Line]) -> Callable[[Node], Line]:
    return lambda new: put(nodes.with_argument(node, position, new))


Guess: TypeAlias = tuple[Sentence, Callable[[], Line]]


def _scalings(
    line: Line, places: list[Place], miss: Callable[[Line], Value], sizes: dict[str, int]
) -> Iterator[Guess]:
    """A wrong sign, a wrong factor, or a term too many: one piece should be c times as large."""
    terms = {term for node, _ in places if node.op in ("add", "grid") for term in node.args}
    terms |= {node.args[0] for node, _ in places if node.op == "function"}
    for node, put in places:
        if node not in line and (node not in terms or node.label is None):
            continue
        piece: Sentence = (called(node),)
        if node in line:
            piece = ("the whole line",) if len(line) == 1 else ("the side ", called(node, "shown"))
        factors = [Fraction(-1), Fraction(2), Fraction(1, 2)]
        with suppress(Meaningless, NoValue, Undecidable):
            factors = _factor_that_fits(miss(put(times(number(0), node))), miss(line)) + factors
        for c in dict.fromkeys(factors):
            for factor, words in _readings(c, sizes):
                if c or node not in line:
                    sentence = _scaling_in_words(piece, words)
                    yield sentence, lambda f=factor, x=node, put=put: put(times(f, x))  # type: ignore[misc]


def _factor_that_fits(without: Value, as_written: Value) -> list[Fraction]:
    """If the miss is linear in the piece, the c that brings it to zero."""
    for a, b in zip(values.entries(without), values.entries(as_written), strict=True):
        if values.sign_of(a - b) and abs(values.as_float(a / (a - b))) < 1e6:
            return [values.as_fraction(a / (a - b)).limit_denominator(1000)]
    return []


def _readings(c: Fraction, sizes: dict[str, int]) -> Iterator[tuple[Node, str]]:
    """At n = 3, a factor of 3 may be the number 3, or it may be n."""
    yield number(c), str(c)
    for text, size in sizes.items():
        n = nodes.variable(Name(text))
        for k in (Fraction(1), Fraction(2), Fraction(1, 2)):
            if c == k * size:
                yield times(number(k), n), {1: text, 2: f"2{text}"}.get(k, f"{text}/2")  # type: ignore[call-overload]
            if c == k / size:
                words = f"{k}/{text}" if k >= 1 else f"1/(2{text})"
                yield times(number(k), nodes.inverse(n)), words


def _scaling_in_words(piece: Sentence, factor: str) -> Sentence:
    if factor == "-1":
        return "Changing the sign of ", *piece, " makes the step true."
    if factor == "0":
        return "Leaving out the term ", *piece, " makes the step true."
    return (
        "Multiplying ",
        *piece,
        f" by a factor of {factor.replace('-', '−')} makes the step true.",
    )


def _rearrangements(places: list[Place]) -> Iterator[Guess]:
    for node, put in places:
        if node.is_scalar or node.label is None:
            continue
        yield (
            ("Transposing ", called(node), " makes the step true."),
            lambda x=node, put=put: put(nodes.transpose(x)),  # type: ignore[misc]
        )
    for node, put in places:
        if node.op != "times":
            continue
        numbers = [factor for factor in node.args if factor.is_scalar]
        factors = [factor for factor in node.args if not factor.is_scalar]
        orders: list[tuple[Sentence, list[Node]]] = [
            (
                ("Swapping the order of ", called(a), " and ", called(b), " makes the step true."),
                [*factors[:i], b, a, *factors[i + 2 :]],
            )
            for i, (a, b) in enumerate(zip(factors, factors[1:], strict=False))
        ]
        if len(factors) > 2:
            words = "Reversing the order of ", called(node, "a product"), " makes the step true."
            orders.append((words, factors[::-1]))
        for sentence, order in orders:
            yield sentence, lambda x=[*numbers, *order], put=put: put(times(*x))  # type: ignore[misc]
