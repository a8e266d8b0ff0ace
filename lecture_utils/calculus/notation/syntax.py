"""The tree of a typed formula, which remembers where each part was written.

Plain text and LaTeX give the same kinds of tree. It says how a line is built, and not yet what it
means: `y_i` is a name with a subscript here, and becomes an entry only once y is known.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias


class Question(ValueError):
    """Text cannot be read, or could be read in two ways. The message points at the place."""


@dataclass(frozen=True)
class Source:
    """One line of text, and what an error should call it."""

    text: str
    place: str
    is_latex: bool = False

    @property
    def is_like_numpy(self) -> bool:
        """There * and ** act on each entry."""
        return bool(re.search(r"@|\b(np|numpy)\.", self.text))

    def error(self, column: int, complaint: str) -> Question:
        shown = "".join(c if c.isprintable() else " " for c in self.text)
        return Question(
            f"{self.place}, column {column + 1}: {complaint}\n    {shown}\n    {' ' * column}^"
        )


@dataclass(frozen=True)
class Span:
    source: Source
    start: int
    end: int

    def to(self, last: "Span") -> "Span":
        return Span(self.source, min(self.start, last.start), max(self.end, last.end))

    def error(self, complaint: str) -> Question:
        return self.source.error(self.start, complaint)


@dataclass(frozen=True)
class _Written:
    span: Span

    @property
    def text(self) -> str:
        return self.span.source.text[self.span.start : self.span.end]

    @cached_property
    def parts(self) -> tuple["Syntax", ...]:
        """The trees directly under this one, in the order of its fields."""
        held: list[object] = []
        for field in fields(self):
            value = getattr(self, field.name)
            held += value if isinstance(value, tuple) else [value]
        return tuple(item for item in held if isinstance(item, Syntax))

    @cached_property
    def depth(self) -> int:
        return 1 + max((part.depth for part in self.parts), default=0)

    def error(self, complaint: str) -> Question:
        return self.span.error(complaint)


@dataclass(frozen=True)
class Number(_Written):
    value: Fraction
    digits: str  # as typed, such as 0.50 or ½


@dataclass(frozen=True)
class Name(_Written):
    stem: str  # with any accent: theta_hat
    subscript: str = ""  # such as 0, ij, i+1 or i,j
    is_bold: bool = False

    @property
    def full(self) -> str:
        return "_".join(filter(None, [self.stem, self.subscript.replace(",", "")]))


@dataclass(frozen=True)
class Ones(_Written):
    """1_n, a bold 1, or the 1 in 1'y."""

    size: str = ""


@dataclass(frozen=True)
class Group(_Written):
    """Brackets. LaTeX's braces, which nobody sees, have "" for their `bracket`."""

    bracket: str
    items: tuple["Syntax", ...]
    separators: tuple[str, ...] = ()  # a comma, or the bar of E[y | X]


@dataclass(frozen=True)
class Norm(_Written):
    inside: "Syntax"
    which: str = ""


@dataclass(frozen=True)
class Bars(_Written):
    inside: "Syntax"


@dataclass(frozen=True)
class Transposed(_Written):
    base: "Syntax"
    by_prime: bool
    subscript_is_last: bool = False  # as in A^T_ij, whose base is A_ij


@dataclass(frozen=True)
class Power(_Written):
    base: "Syntax"
    exponent: "Syntax"
    subscript_is_last: bool = False  # as in x^2_i, whose base is x_i


@dataclass(frozen=True)
class Entry(_Written):
    """A subscript on a bracket, as in (Xθ)ᵢ."""

    base: "Syntax"
    subscript: str


@dataclass(frozen=True)
class Signed(_Written):
    sign: Literal["+", "-"]
    term: "Syntax"


@dataclass(frozen=True)
class Sum(_Written):
    terms: tuple["Syntax", ...]


@dataclass(frozen=True)
class Entrywise(_Written):
    factors: tuple["Syntax", ...]


@dataclass(frozen=True)
class Factor:
    """One factor of a product, with what stands before it: nothing, "*", "·" or "/"."""

    joint: str
    syntax: "Syntax"


@dataclass(frozen=True)
class Product(_Written):
    factors: tuple[Factor, ...]

    @cached_property
    def parts(self) -> tuple["Syntax", ...]:
        return tuple(factor.syntax for factor in self.factors)


@dataclass(frozen=True)
class Quotient(_Written):
    top: "Syntax"
    bottom: "Syntax"


@dataclass(frozen=True)
class Call(_Written):
    function: str
    arguments: tuple["Syntax", ...]
    bracket: str = "("
    primes: int = 0  # as in g'(z)
    subscript: str = ""  # a logarithm's base
    given: tuple["Syntax", ...] = ()  # the X of E[y | X]


@dataclass(frozen=True)
class Series(_Written):
    """A sum, product or mean. Without a subscript it finds its own index, or adds up a column."""

    kind: str
    body: "Syntax"
    subscript: str = ""  # such as i, i=1 or j!=i
    last: "Syntax | None" = None


@dataclass(frozen=True)
class Derivative(_Written):
    """`sign` is d, ∂ or ∇. An open one has no bracket that ends its operand, as in d/dx f g."""

    sign: str
    by: tuple["Syntax", ...]
    operand: "Syntax"
    is_open: bool = False


@dataclass(frozen=True)
class Operator(_Written):
    """Σ, ∇, ∂ or d/dx before its operand has been found. None is left in a finished tree."""

    symbol: str
    subscript: str = ""
    by: tuple["Syntax", ...] = ()


Syntax: TypeAlias = (
    Number
    | Name
    | Ones
    | Group
    | Norm
    | Bars
    | Transposed
    | Power
    | Entry
    | Signed
    | Sum
    | Entrywise
    | Product
    | Quotient
    | Call
    | Series
    | Derivative
    | Operator
)
Postfix: TypeAlias = Transposed | Power | Entry


def walk(*roots: Syntax) -> Iterator[Syntax]:
    for root in roots:
        yield root
        yield from walk(*root.parts)


def names_in(*roots: Syntax) -> list[Name]:
    return [part for part in walk(*roots) if isinstance(part, Name)]


def moments_in(*roots: Syntax) -> list[Call]:
    calls = [part for part in walk(*roots) if isinstance(part, Call)]
    return [call for call in calls if call.function in ("E", "Var", "Cov")]


def base_of(syntax: Syntax) -> Syntax:
    """X, in X'^2."""
    return base_of(syntax.base) if isinstance(syntax, Postfix) else syntax


def unbracketed(syntax: Syntax) -> Syntax:
    while isinstance(syntax, Group) and len(syntax.items) == 1 and syntax.bracket != "⟨":
        syntax = syntax.items[0]
    return syntax


def is_a_plain_one(syntax: Syntax) -> bool:
    """A 1 as it is typed for the number, and often for a column of ones too."""
    return isinstance(syntax, Number) and syntax.digits == "1"


def is_a_zero(syntax: Syntax) -> bool:
    return isinstance(syntax, Number) and syntax.value == 0


def touches(left: Syntax, right: Syntax) -> bool:
    """Whether no space tells the two apart. LaTeX prints only spaces such as \\,."""
    between = left.span.source.text[left.span.end : right.span.start]
    if left.span.source.is_latex:
        return not re.search(r"\\[,;: ]|~", between)
    return not between


def product_of(factors: list[Factor]) -> Syntax:
    if len(factors) == 1:
        return factors[0].syntax
    span = factors[0].syntax.span.to(factors[-1].syntax.span)
    return Product(span, (Factor("", factors[0].syntax), *factors[1:]))


def upper_index(power: Syntax) -> str | None:
    """i, if this is a power whose exponent is written (i), as a row's number often is."""
    if not isinstance(power, Power):
        return None
    exponent = power.exponent
    if isinstance(exponent, Group) and not exponent.bracket and len(exponent.items) == 1:
        exponent = exponent.items[0]
    if isinstance(exponent, Group) and exponent.bracket == "{" and len(exponent.items) == 1:
        exponent = exponent.items[0]
    if not isinstance(exponent, Group) or exponent.bracket != "(":
        return None
    match unbracketed(exponent):
        case Name(stem=letter, subscript="") if len(letter) == 1:
            return letter
        case Number(digits=digits) if digits.isdecimal():
            return digits
    return None
