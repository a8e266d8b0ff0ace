"""What a derivation may assume."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from ..wording import Formula, is_a
from . import nodes, tree
from .chance.assumed import ChanceCondition, Moment, names_of
from .findings import ImpossibleStructure
from .nodes import Meaningless, Name, Node
from .values import sign_of_number

# The signs that left − right may have.
RELATIONS = {">": (1,), ">=": (0, 1), "<": (-1,), "<=": (-1, 0), "!=": (-1, 1)}
SIGN_WORDS = {
    "positive": ">",
    "nonnegative": ">=",
    "negative": "<",
    "nonpositive": "<=",
    "nonzero": "!=",
}
STRUCTURES = (
    "symmetric",
    "positive definite",
    "diagonal",
    "orthogonal",
    "lower triangular",
    "upper triangular",
    "invertible",
    "full rank",
)
OF_RANK = frozenset({"invertible", "full rank"})  # the structures that tie no entry to another


@dataclass(frozen=True)
class Bound:
    """A variable, or each of its entries, minus `limit` has one of these signs."""

    name: Name
    limit: Fraction
    signs: tuple[int, ...]


@dataclass(frozen=True)
class Inequality:
    """Each entry of `gap` has one of these signs."""

    gap: Node
    signs: tuple[int, ...]


@dataclass(frozen=True)
class Whole:
    """The variable is a whole number."""

    name: Name


@dataclass(frozen=True)
class Structure:
    """The matrix is symmetric, or has another of the `STRUCTURES`."""

    name: Name
    kind: str


@dataclass(frozen=True)
class Unusable:
    """No numbers can be drawn to meet it, so a step that fails may yet be true under it."""

    formula: Formula
    names: frozenset[Name] = frozenset()  # that it speaks of
    definite: Node | None = None  # the matrix, if it says that one is positive definite


Condition: TypeAlias = Bound | Inequality | Whole | Structure | Unusable | ChanceCondition


def relation(left: Node, sign: str, right: Node) -> Condition:
    """A `Bound`, which guides the drawing of numbers, or an `Inequality`, which filters them."""
    signs = RELATIONS[sign]
    if isinstance(left, tree.Number) and not isinstance(right, tree.Number):
        left, right = right, left
        signs = tuple(-sign for sign in signs)
    name = every_entry_of(left)
    if name and isinstance(right, tree.Number):
        return Bound(name, right.value, signs)
    return Inequality(nodes.entrywise(nodes.subtract, left, right), signs)


def structure(matrix: Node, kind: str) -> Condition:
    if kind != "full rank" and matrix.shape[0] != matrix.shape[1]:
        raise Meaningless(ImpossibleStructure(matrix, kind))
    if isinstance(matrix, tree.Variable):
        return Structure(matrix.name, kind)
    if kind == "invertible":
        return Inequality(nodes.determinant(matrix), RELATIONS["!="])
    if kind == "full rank":  # its rows or its columns are independent
        turned = nodes.transpose(matrix)
        grams = nodes.times(turned, matrix), nodes.times(matrix, turned)
        return Inequality(nodes.add(*map(nodes.determinant, grams)), RELATIONS["!="])
    name = matrix.label() if matrix.label else Formula("a matrix", r"\text{a matrix}")
    return Unusable(is_a(name, kind), definite=matrix if kind == "positive definite" else None)


def conventions(sizes: Collection[str], stated: Collection[Condition]) -> list[Condition]:
    """Sizes are whole and positive, and as throughout the course n > p, unless told otherwise."""
    facts: list[Condition] = []
    for text in sizes:
        facts += [Whole(Name(text)), Bound(Name(text), Fraction(0), RELATIONS[">"])]
    n, p = Name("n"), Name("p")
    compared = [c.gap.names for c in stated if isinstance(c, Inequality)]
    compared += [c.names for c in stated if isinstance(c, Unusable)]
    if "n" in sizes and "p" in sizes and not any({n, p} <= names for names in compared):
        facts.append(relation(nodes.variable(n), ">", nodes.variable(p)))
    return facts


def every_entry_of(node: Node) -> Name | None:
    """x > 0 and w[i] > 0 both speak of a whole variable; w[0] > 0 and A[i, i] > 0 do not."""
    if isinstance(node, tree.Entry):
        whole = node.matrix
        axes = zip((node.row, node.column), whole.shape, strict=True)
        indices = [index for index, size in axes if size != 1]
    else:
        whole = node
        indices = list(node.args)
    letters = {index.name for index in indices if isinstance(index, tree.Variable)}
    if isinstance(whole, tree.Variable | tree.Indexed) and len(letters) == len(indices):
        return whole.name
    return None


class Conditions:
    """Conditions, looked up by what they speak of."""

    def __init__(self, conditions: Iterable[Condition] = ()) -> None:
        self.all = tuple(conditions)
        self.inequalities = [c for c in self.all if isinstance(c, Inequality)]
        self.unusable = [c.formula for c in self.all if isinstance(c, Unusable)]
        self.definite = [c.definite for c in self.all if isinstance(c, Unusable) and c.definite]
        # A positive definite matrix has a positive determinant, which can filter numbers.
        for matrix in self.definite:
            self.inequalities.append(Inequality(nodes.determinant(matrix), RELATIONS[">"]))
        self.whole = {c.name for c in self.all if isinstance(c, Whole)}

    def plus(self, *more: Condition) -> "Conditions":
        return Conditions([*self.all, *more])

    def bearing_on(self, *lines: Node) -> "Conditions":
        """Without inequalities between other names, which would only clutter a witness."""
        used = {name for line in lines for name in line.names}
        moments = [c.value for c in self.all if isinstance(c, Moment) and names_of(c) & used]
        names = {name for formula in (*lines, *moments) for name in formula.names}
        names |= {Name(text) for text in nodes.sizes_named_in(nodes.walk(*lines, *moments))}
        for _ in self.inequalities:  # each round follows a chain such as a > b > c one link further
            linked = [c.gap.names for c in self.inequalities if c.gap.names & names]
            names = names.union(*linked)
        return Conditions(c for c in self.all if c not in self.inequalities or c.gap.names & names)

    def bounds(self, name: Name) -> list[Bound]:
        return [c for c in self.all if isinstance(c, Bound) and c.name == name]

    def interval(self, name: Name) -> tuple[Fraction | None, Fraction | None]:
        """The variable's lower and upper limits. None stands for no limit."""
        bounds = self.bounds(name)
        low = max((bound.limit for bound in bounds if -1 not in bound.signs), default=None)
        high = min((bound.limit for bound in bounds if 1 not in bound.signs), default=None)
        return low, high

    def allow(self, name: Name, value: Fraction) -> bool:
        if name in self.whole and value.denominator != 1:
            return False
        bounds = self.bounds(name)
        return all(sign_of_number(value - bound.limit) in bound.signs for bound in bounds)

    def structures(self, name: Name) -> set[str]:
        kinds = {c.kind for c in self.all if isinstance(c, Structure) and c.name == name}
        if kinds & {"positive definite", "diagonal"}:
            kinds.add("symmetric")
        return kinds

    def tie_the_entries_of(self, name: Name) -> bool:
        """Whether it has a structure, such as symmetry, that a change to one entry could break."""
        return bool(self.structures(name) - OF_RANK)
