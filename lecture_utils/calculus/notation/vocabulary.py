"""What the names of one derivation stand for: shapes, sizes and abbreviations."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from ..checker.nodes import Name as Variable
from .indices import Counting, letters_in
from .names import canonical
from .parser import Side, parse
from .rows import is_latex, require_backslashes
from .shapes import Declared, declared_shapes, sizes_in
from .syntax import (
    Call,
    Entry,
    Group,
    Name,
    Power,
    Product,
    Source,
    Syntax,
    names_in,
    upper_index,
    walk,
)
from .tokens import Lexicon

INDEX_LETTERS = "ijklmnt"  # that a definition such as r_i = … may run over


@dataclass(frozen=True)
class Head:
    """The left side of a definition: S, g(z) or r_i."""

    syntax: Syntax
    name: Name
    parameters: tuple[str, ...] = ()


@dataclass(frozen=True)
class Abbreviation:
    head: Head
    body: Syntax
    indices: tuple[str, ...] = ()  # r_i = … defines every entry of a column r


class Vocabulary:
    def __init__(self, shapes: Mapping[str, Declared], has_chance: bool = False) -> None:
        self.shapes = declared_shapes(shapes)
        self.sizes = sizes_in(self.shapes)
        self.lexicon = Lexicon({*self.shapes, *self.sizes}, has_chance=has_chance)
        self.abbreviations: dict[str, Abbreviation] = {}
        self.random: set[Variable] = set()
        self.written: set[str] = set()  # every name in the lines
        self.in_equations: set[str] = set()  # the σ of Var(ε) = σ² among the conditions
        self.fixed: set[str] = set()  # what the conditions call fixed
        self.counting = Counting()
        # In an exercise every name is known, and so is the shape of each.
        self.known_numbers: Collection[str] | None = None

    def parse(self, source: Source) -> list[Side]:
        return parse(source, self.lexicon)

    def expression(self, source: Source) -> Syntax:
        first, *others = self.parse(source)
        joint = others[0].joint if others and not first.joint else first.joint
        if joint:
            raise joint.span.error("This must be an expression, without =.")
        return first.syntax

    def announce(self, source: Source) -> Head:
        """Learn the name of a definition, so that any line or other definition can use it."""
        word = re.match(r"\s*([A-Za-z]*)", source.text)
        lexicon = Lexicon({canonical(word[1])} if word and word[1] else set())
        sides = parse(source, lexicon)
        head = as_a_head(sides[0].syntax)
        if head is None or len(sides) > 1:
            raise source.error(
                0, "An abbreviation is a name such as r or r_i, or a function such as g(z)."
            )
        if head.parameters:
            self.lexicon.own_functions.add(head.name.full)
        else:
            self.lexicon.declared.add(head.name.full)
        return head

    def define(self, head: Head, body: Syntax) -> None:
        name = head.name
        indices = _indices_defined(head, body)
        key = name.stem if indices else name.full
        if key in self.abbreviations:
            raise name.error(f"{name.text} is defined twice. Give each thing a name of its own.")
        if key in self.sizes:
            raise name.error(f"{key} is a number of rows or columns here. Choose another letter.")
        self.lexicon.declared.discard(name.full)
        self.lexicon.declared.add(key)
        self.abbreviations[key] = Abbreviation(head, body, indices)

    def bodies_behind(self, *formulas: Syntax) -> list[Syntax]:
        """These formulas, and those of the abbreviations that they use, directly or not."""
        bodies = list(formulas)
        for body in bodies:  # which grows as it is read
            words = words_in(body)
            used = [x.body for key, x in self.abbreviations.items() if key in words]
            bodies += [x for x in used if not any(x is seen for seen in bodies)]
        return bodies

    def is_declared(self, name: str) -> bool:
        return name in self.lexicon.declared

    def advice(self, name: str, shape: str = "1") -> str:
        """How to give a name a shape, which a student cannot do in an exercise."""
        if self.known_numbers is not None or not name.isidentifier():
            return ""
        if shape == "1":
            return f" If {name} is a number of its own, declare {name}=1."
        return f" If {name} is {kind_of(shape)}, declare {name}={shape!r}."


def kind_of(shape: str) -> str:
    return "a matrix" if " x " in shape else "a column"


def words_in(*formulas: Syntax) -> set[str]:
    """All that the names in them may refer to: xbar_j may refer to x and to X."""
    words = {x.function for x in walk(*formulas) if isinstance(x, Call)}
    for name in names_in(*formulas):
        words |= {name.full, name.stem, name.stem.removesuffix("_bar"), name.stem.upper()}
    return words


def source_of(text: str, place: str) -> Source:
    """For a condition or an abbreviation, each of which may be plain text or LaTeX."""
    require_backslashes(text)
    return Source(text.replace("$", "").strip(), place, is_latex(text))


def part_of(source: Source, start: int, end: int) -> Source:
    """The same line with the rest blanked, so that an error still points at the right column."""
    return replace(source, text=" " * start + source.text[start:end])


def as_a_head(syntax: Syntax) -> Head | None:
    match syntax:
        case Name():
            return Head(syntax, syntax)
        case Power(base=Name(subscript="") as name):
            if index := upper_index(syntax):
                return Head(syntax, replace(name, span=syntax.span, subscript=index))
        case Product(parts=(Name() as name, Group(bracket="(") as bracket)):
            parameters = [item.full for item in bracket.items if isinstance(item, Name)]
            if len(parameters) == len(bracket.items) and not syntax.factors[1].joint:
                return Head(syntax, name, tuple(parameters))
    return None


def _indices_defined(head: Head, body: Syntax) -> tuple[str, ...]:
    """The i of r_i = y_i − a. There is none in S_xx = …, whose subscript is only a label."""
    letters = letters_in(head.name.subscript)
    used: set[str] = set()
    for part in walk(body):
        if isinstance(part, Name | Entry):
            used.update(letters_in(part.subscript))
        elif index := upper_index(part):
            used.add(index)
    is_all_letters = len(set(letters)) == len(head.name.subscript.replace(",", ""))
    runs_over_them = is_all_letters and set(letters) <= used & set(INDEX_LETTERS)
    return tuple(letters) if runs_over_them and not head.parameters else ()
