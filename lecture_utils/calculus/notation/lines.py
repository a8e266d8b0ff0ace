"""Sort a derivation's rows into chains: of equal expressions, or of equivalent equations."""

from dataclasses import dataclass, field, replace

from .parser import Side
from .rows import MOST_LINES, Row
from .syntax import (
    Derivative,
    Syntax,
    Transposed,
    is_a_zero,
    names_in,
    walk,
)
from .titles import is_a_title
from .vocabulary import Vocabulary, as_a_head

SIGNS = (">=", ">", "<=", "<")


@dataclass(frozen=True)
class TypedLine:
    number: int
    sides: tuple[Syntax, ...]  # one for an expression, and two for an equation
    reason: str = ""
    relation: str = "="  # to the line before: also an arrow, or the >= of a closing >= 0

    @property
    def plain(self) -> str:
        return " = ".join(side.text.strip() for side in self.sides)


@dataclass(frozen=True)
class TypedChain:
    lines: list[TypedLine]
    title: Syntax | None = None  # the J of J = …


@dataclass(frozen=True)
class _Parsed:
    row: Row
    sides: list[Side] = field(repr=False)

    @property
    def continues(self) -> bool:
        """Whether it starts with = or >=."""
        joint = self.sides[0].joint
        return joint is not None and joint.kind == "RELATION"


def read_chains(rows: list[Row], vocabulary: Vocabulary) -> list[TypedChain]:
    """There are several if J is defined and then differentiated, or set to 0 and solved."""
    if not rows:
        raise ValueError("The derivation is empty.")
    parsed = [piece for row in rows for piece in _between_arrows(row, vocabulary.parse(row.source))]
    if sum(len(row.sides) for row in parsed) > 2 * MOST_LINES:
        raise ValueError(f"A derivation may have up to {MOST_LINES} lines.")
    if parsed[0].continues:
        raise rows[0].source.error(0, "The first line has nothing before it to be equal to.")
    end = 1
    while end < len(parsed) and parsed[end].continues:
        end += 1
    first, rest = parsed[:end], parsed[end:]
    if rest and _define_the_title(first, rest, vocabulary):
        chain = _expressions(first, vocabulary, is_defined=True)
        later = [row for row in rows if row.number >= rest[0].row.number]
        return [chain, *read_chains(later, vocabulary)]  # read again, now that J is known
    if rest and _is_set_to_zero(first):
        chain = _expressions(first, vocabulary)
        *lines, zero = chain.lines
        equation = replace(zero, sides=(*lines[-1].sides, *zero.sides))
        return [replace(chain, lines=lines), TypedChain(_equations(rest, equation))]
    if rest and len(first[0].sides) == 2:
        return [TypedChain(_equations(parsed))]
    if rest:
        raise rest[0].row.source.error(
            0,
            "A line that continues an expression starts with =. If this begins something new, "
            "check it as a derivation of its own.",
        )
    return [_expressions(first, vocabulary)]


def _between_arrows(row: Row, sides: list[Side]) -> list[_Parsed]:
    """a = b ⇒ c = d is two rows."""
    pieces: list[list[Side]] = []
    for side in sides:
        if not pieces or (side.joint and side.joint.kind == "ARROW"):
            pieces.append([])
        pieces[-1].append(side)
    *earlier, last = pieces
    without_reason = replace(row, reason="")
    return [*(_Parsed(without_reason, piece) for piece in earlier), _Parsed(row, last)]


def _define_the_title(first: list[_Parsed], rest: list[_Parsed], vocabulary: Vocabulary) -> bool:
    """J = …, and then ∂J/∂θ = …."""
    head = as_a_head(first[0].sides[0].syntax) if len(first[0].sides) > 1 else None
    if head is None or rest[0].row.number == first[-1].row.number:
        return False
    name = head.name.full
    body = first[0].sides[1].syntax
    if vocabulary.is_declared(name) or name in {x.full for x in names_in(body)}:
        return False
    later = list(walk(*(side.syntax for row in rest for side in row.sides)))
    operands = [part.operand for part in later if isinstance(part, Derivative)]
    if head.parameters:  # then J'(θ) is a derivative too
        operands += [part for part in later if isinstance(part, Transposed) and part.by_prime]
    if name not in {x.full for x in names_in(*operands)}:
        return False
    if head.parameters:
        vocabulary.lexicon.own_functions.add(name)
    vocabulary.define(head, body)
    return True


def _is_set_to_zero(rows: list[_Parsed]) -> bool:
    """∇J = XᵀXθ − Xᵀy = 0, which equations go on to solve."""
    sides = [side for row in rows for side in row.sides]
    last = sides[-1]
    is_an_equality = last.joint is not None and last.joint.value == "="
    return len(sides) > 2 and is_an_equality and is_a_zero(last.syntax)


def _equations(rows: list[_Parsed], first: TypedLine | None = None) -> list[TypedLine]:
    """Here = at the start of a line, or a second =, goes on with the right side."""
    lines = [first] if first else []
    for parsed in rows:
        row = parsed.row
        arrow = parsed.sides[0].joint
        for side in parsed.sides:
            if side.joint and side.joint.kind == "RELATION" and side.joint.value != "=":
                raise side.joint.span.error("A chain of equations holds no inequality.")
        formulas = [side.syntax for side in parsed.sides]
        if parsed.continues:
            formulas.insert(0, lines[-1].sides[0])
        left, *rights = formulas
        if not rights:
            raise row.source.error(0, "The lines above are equations, so this one needs = too.")
        for right in rights:
            relation = "⇒" if arrow and arrow.value == "⇒" and right is rights[0] else "⇔"
            reason = row.reason if right is rights[-1] else ""
            lines.append(TypedLine(row.number, (left, right), reason, relation))
    return lines


def _expressions(
    rows: list[_Parsed], vocabulary: Vocabulary, is_defined: bool = False
) -> TypedChain:
    lines = []
    for parsed in rows:
        for side in parsed.sides:
            relation = side.joint.value if side.joint and side.joint.kind == "RELATION" else "="
            is_last = side is rows[-1].sides[-1]
            is_a_closing_sign = relation in SIGNS and is_last and is_a_zero(side.syntax)
            if side.joint and relation != "=" and not is_a_closing_sign:
                raise side.joint.span.error(
                    "The only inequality is a comparison with 0 at the end."
                )
            reason = parsed.row.reason if side is parsed.sides[-1] else ""
            lines.append(TypedLine(parsed.row.number, (side.syntax,), reason, relation))
    first, *others = (line.sides[0] for line in lines)
    is_followed = len(others) > 1 and lines[1].relation == "="
    if is_defined or (is_followed and is_a_title(first, others, vocabulary)):
        return TypedChain(lines[1:], first)
    return TypedChain(lines)
