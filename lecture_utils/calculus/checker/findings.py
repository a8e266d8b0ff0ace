"""What the checker can find out about a step, as data. `calculus/messages.py` puts it in words."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

import sympy as sp

from ..wording import Formula, Sentence
from .tree import Entry, Name, Node, Shape

Witness: TypeAlias = dict[sp.Expr, sp.Expr]  # the value of each size and variable

# A line has no value at all.

SquareOperation: TypeAlias = Literal["inverse", "power", "trace", "determinant", "diagonal"]
Role: TypeAlias = Literal[
    "exponent", "entry", "divisor", "factor", "piece", "condition", "limit", "index", "argument"
]
Joining: TypeAlias = Literal["equation", "sum", "product", "entrywise", "replacement"]


@dataclass(frozen=True)
class NotSquare:
    operation: SquareOperation
    part: Node


@dataclass(frozen=True)
class NotANumber:
    role: Role
    part: Node


@dataclass(frozen=True)
class Misfit:
    operation: Joining
    first: Node
    second: Node


@dataclass(frozen=True)
class NotAVariable:
    by: Node


@dataclass(frozen=True)
class NoGradient:
    of: Node


@dataclass(frozen=True)
class NoCovariance:
    of: Node


@dataclass(frozen=True)
class ImpossibleStructure:
    matrix: Node
    kind: str


@dataclass(frozen=True)
class OutOfRange:
    entry: Entry


@dataclass(frozen=True)
class NoInverse:
    part: Node
    has_n_and_p: bool  # so that n > p may be the reason


@dataclass(frozen=True)
class CannotBeUndone:
    factor: Node


# The checker cannot tell.

Limit: TypeAlias = Literal["parts", "rows", "terms", "sizes", "outcomes", "work"]
ObstacleKind: TypeAlias = Literal[
    "nesting",
    "magnitude",
    "infinite float",
    "high derivative",
    "root of a matrix",
    "derivative by an exponent",
    "no slope",
    "two routes",
    "orthogonal and more",
    "no formula",
    "function of a matrix",
    "unknown operation",
    "unknown condition",
    "no points",
    "few points",
    "blurred",
    "one side of a kink",
    "no link",
    "no distribution",
    "normality",
    "dependence",
    "random condition",
    "random family",
    "moving distribution",
    "sign not shown",
    "sign of a matrix",
]


@dataclass(frozen=True)
class PastALimit:
    limit: Limit
    most: int


@dataclass(frozen=True)
class Obstacle:
    kind: ObstacleKind
    subject: str = ""  # the name of the function or variable, if one is to blame


@dataclass(frozen=True)
class CannotDraw:
    """The step fails in general, but no numbers could be drawn to meet these conditions."""

    conditions: tuple[Formula, ...]


# How a step is wrong.


@dataclass(frozen=True)
class WrongShape:
    found: Shape
    needed: Shape


@dataclass(frozen=True)
class Difference:
    """The new line minus the old one."""

    formula: sp.Expr


@dataclass(frozen=True)
class ValuesDiffer:
    witness: Witness
    new: sp.Expr
    old: sp.Expr
    gap: sp.Expr
    place: tuple[int, int]  # of the first entry that differs, counted from 0
    counted_from: int  # as the lines count their entries


@dataclass(frozen=True)
class OneValueOnly:
    """At the witness, `part` of one line has no real value."""

    witness: Witness
    part: Node
    line: Literal["new", "old"]


@dataclass(frozen=True)
class SolutionChanged:
    """The witness solves only the old equation (lost), or only the new one (added)."""

    witness: Witness
    change: Literal["lost", "added"]


@dataclass(frozen=True)
class Chances:
    """A finite distribution: the chance of each outcome, and the values of the variables in it."""

    variables: tuple[sp.Expr, ...]
    outcomes: tuple[tuple[sp.Expr, tuple[sp.Expr, ...]], ...]
    entry: int | Literal["each"] | None = None  # if they are independent; from 0, row by row


@dataclass(frozen=True)
class NormalChances:
    variables: tuple[sp.Expr, ...]
    mean: sp.Expr  # of all their entries, in one column
    covariance: sp.Expr


@dataclass(frozen=True)
class Distribution:
    """What the expectations at a witness were taken over. Its parts are independent."""

    parts: tuple[Chances | NormalChances, ...]


@dataclass(frozen=True)
class LosesFamily:
    """The step divides by this number or matrix, and so loses the solutions at which it cannot."""

    divisor: Node


@dataclass(frozen=True)
class WrongSign:
    witness: Witness
    value: sp.Expr
    relation: str  # to 0, which the value does not have


# What would mend it. Each has been tried, and made the checker accept the step.


@dataclass(frozen=True)
class Rescale:
    """Multiply a piece by constant · size^power. A constant of 0 leaves it out."""

    piece: Node
    extent: Literal["line", "side", "term"]
    constant: Fraction
    size: str = ""
    power: int = 0


@dataclass(frozen=True)
class TransposeLine:
    pass


@dataclass(frozen=True)
class TransposePiece:
    piece: Node


@dataclass(frozen=True)
class Swap:
    first: Node
    second: Node


@dataclass(frozen=True)
class Reverse:
    product: Node


@dataclass(frozen=True)
class PutBack:
    term: sp.Expr


Property: TypeAlias = Literal[
    "symmetric", "positive definite", "invertible", "nonzero", "positive", "between 0 and 1"
]


@dataclass(frozen=True)
class Requirement:
    subject: Name | Node
    must_be: Property


@dataclass(frozen=True)
class TrueIf:
    requirements: tuple[Requirement, ...]


# How a line stands among the others of a typed derivation.


@dataclass(frozen=True)
class ComparedWith:
    """The lines between were passed over."""

    line: int


@dataclass(frozen=True)
class NothingToCompareWith:
    line: int


@dataclass(frozen=True)
class DropsTheDerivative:
    """It equals what that line differentiates."""

    line: int


@dataclass(frozen=True)
class TriedAtEachSize:
    """Nothing gave an I its size."""


@dataclass(frozen=True)
class NoIdentity:
    """The line is not equal to the one above, but its = may not have been meant to say so."""

    meaning: Literal[
        "set to zero", "update", "name", "new start", "definition", "claim", "same zeros"
    ]


@dataclass(frozen=True)
class OtherConvention:
    """The step is false as it was read, but other books would read one of its signs otherwise."""

    about: Literal["layout", "symmetric", "diag", "row", "prime"]


@dataclass(frozen=True)
class OnlyOneWay:
    """An equation after ⇒ has more solutions, which the arrow allows."""


@dataclass(frozen=True)
class Remark:
    """Words from outside the checker, as when a reader of text says what it passed over."""

    sentence: Sentence


Slip: TypeAlias = Rescale | TransposeLine | TransposePiece | Swap | Reverse | PutBack
Finding: TypeAlias = (
    NotSquare
    | NotANumber
    | Misfit
    | NotAVariable
    | NoGradient
    | NoCovariance
    | ImpossibleStructure
    | OutOfRange
    | NoInverse
    | CannotBeUndone
    | PastALimit
    | Obstacle
    | CannotDraw
    | WrongShape
    | Difference
    | ValuesDiffer
    | OneValueOnly
    | SolutionChanged
    | Distribution
    | LosesFamily
    | WrongSign
    | Slip
    | TrueIf
    | ComparedWith
    | NothingToCompareWith
    | DropsTheDerivative
    | TriedAtEachSize
    | NoIdentity
    | OnlyOneWay
    | OtherConvention
    | Remark
)


class Problem(Exception):
    """A finding that ends the work. Code outside the checker may give words in its place."""

    def __init__(self, finding: Finding | str) -> None:
        super().__init__(finding)
        self.finding: Finding = Remark((finding,)) if isinstance(finding, str) else finding

    def __str__(self) -> str:
        from ..messages import message  # only an error that reaches a person needs words

        return message([self.finding])


class Meaningless(Problem, ValueError):
    """A line has no value at all, as when the shapes in a product do not fit."""


class Undecidable(Problem):
    """The checker cannot tell."""
