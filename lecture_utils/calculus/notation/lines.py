"""Split a typed derivation into its lines: a chain of expressions, or a chain of equations."""

from dataclasses import dataclass

from ..wording import Formula
from .syntax import Source, Syntax
from .vocabulary import Vocabulary

MOST_LINES, LONGEST_TEXT = 40, 20_000


@dataclass(frozen=True)
class TypedLine:
    sides: tuple[Syntax, ...]  # one for an expression, and two for an equation
    reason: str

    @property
    def plain(self) -> str:
        return " = ".join(side.text for side in self.sides)

    def shown(self, vocabulary: Vocabulary) -> Formula:
        return Formula(self.plain, " = ".join(vocabulary.as_written(x).latex for x in self.sides))


@dataclass(frozen=True)
class _Row:
    source: Source
    continues: bool  # it starts with =
    sides: tuple[Syntax, ...]
    reason: str


def read_lines(text: str, vocabulary: Vocabulary) -> tuple[Syntax | None, list[TypedLine]]:
    """What is being derived, if the text begins with something like J =, and the lines."""
    if not isinstance(text, str):
        raise ValueError(f"A derivation is text between triple quotes, not {type(text).__name__}.")
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"A derivation may have up to {LONGEST_TEXT:,} characters.")
    rows = []
    for number, row in enumerate(text.strip().splitlines(), 1):
        formula, _, reason = row.partition("#")
        if formula.strip():
            source = Source(formula.strip(), f"Line {number}")
            equals, *items = vocabulary.parse(source)
            rows.append(_Row(source, bool(equals), tuple(items[::2]), reason.strip()))
    if not rows:
        raise ValueError("The derivation is empty.")
    if sum(len(row.sides) for row in rows) > 2 * MOST_LINES or len(rows) > MOST_LINES:
        raise ValueError(f"A derivation may have up to {MOST_LINES} lines.")
    if rows[0].continues:
        raise rows[0].source.error(0, "The first line has nothing before it to be equal to.")
    if len(rows[0].sides) == 2 and rows[1:] and not rows[1].continues:
        return None, _equations(rows)
    return _expressions(rows, vocabulary)


def _equations(rows: list[_Row]) -> list[TypedLine]:
    """Here = at the start of a line, or a second =, goes on with the right side."""
    lines: list[TypedLine] = []
    for row in rows:
        left, *rights = (lines[-1].sides[0], *row.sides) if row.continues else row.sides
        if not rights:
            raise row.source.error(0, "The lines above are equations, so this one needs = too.")
        lines += [TypedLine((left, x), row.reason if x is rights[-1] else "") for x in rights]
    return lines


def _expressions(rows: list[_Row], vocabulary: Vocabulary) -> tuple[Syntax | None, list[TypedLine]]:
    for row in rows[1:]:
        if not row.continues:
            raise row.source.error(0, "A line that continues an expression starts with =.")
    lines = [
        TypedLine((side,), row.reason if side is row.sides[-1] else "")
        for row in rows
        for side in row.sides
    ]
    first, others = lines[0].sides[0], [line.sides[0] for line in lines[1:]]
    if rows[0].sides[1:] and others[1:] and _is_a_title(first, others, vocabulary):
        return first, lines[1:]
    return None, lines


def _is_a_title(first: Syntax, others: list[Syntax], vocabulary: Vocabulary) -> bool:
    """J, or J(θ), where nothing else says what J is."""
    name, *bracket = first.parts if first.kind == "product" else [first]
    if name.kind != "name" or [part.kind for part in bracket] not in ([], ["group"]):
        return False
    if bracket and (name.value in vocabulary.declared or not name.touches(bracket[0])):
        return False
    bodies = [short.body for short in vocabulary.abbreviations.values()]
    used = {x for formula in [*others, *bodies] for x in formula.names}
    used |= {*vocabulary.abbreviations, *vocabulary.sizes, "I"}
    is_call = all(part.kind == "name" for group in bracket for part in group.parts)
    return is_call and name.value not in used
