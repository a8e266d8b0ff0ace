"""A formula as a tree that nothing simplifies behind our back. A number is a 1 × 1 matrix.

The functions here build nodes, and refuse shapes that do not fit.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any, TypeAlias

import sympy as sp

from ..wording import Formula, Sentence, plain

Shape: TypeAlias = tuple[Any, Any]  # of sympy expressions, such as n and 1
SCALAR: Shape = (sp.S.One, sp.S.One)

_serials = count(1)


@dataclass(frozen=True)
class Name:
    """What a variable is called. A `serial` marks one that is private to a sum or a gradient."""

    text: str
    shape: Shape = SCALAR
    serial: int = 0
    is_indexed: bool = False  # a family of numbers, a[1], a[2], …, with no stated size
    symbol: Any = field(default=None, compare=False)  # sympy's, for writing formulas


def private_name(shape: Shape = SCALAR) -> Name:
    return Name("", shape, next(_serials))


@dataclass(frozen=True, eq=False)
class Node:
    op: str
    args: tuple["Node", ...] = ()
    shape: Shape = SCALAR
    data: Any = None
    binds: tuple[Name, ...] = ()  # the indices that a sum or a table runs over
    label: Callable[[], Formula] | None = None  # how the student wrote it

    @cached_property
    def is_scalar(self) -> bool:
        return self.shape == SCALAR

    @cached_property
    def names(self) -> frozenset[Name]:
        """Every name that the value depends on."""
        own = [self.data] if isinstance(self.data, Name) else []
        return frozenset(own).union(*(arg.names for arg in self.args)).difference(self.binds)

    def labelled(self, label: Callable[[], Formula]) -> "Node":
        return replace(self, label=label)


Line: TypeAlias = tuple[Node, ...]  # an expression, or the two sides of an equation


class Meaningless(ValueError):
    """A line has no value at all, as when the shapes in a product do not fit."""

    def __init__(self, *sentence: str | Formula) -> None:
        super().__init__(plain(sentence))
        self.sentence: Sentence = sentence


def walk(*roots: Node) -> Iterator[Node]:
    """Each node once, from the top down and from left to right."""
    seen, waiting = set(), list(reversed(roots))
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            yield node
            waiting.extend(reversed(node.args))


def called(node: Node, otherwise: str = "one part") -> str | Formula:
    if node.label is None:
        return otherwise
    formula = node.label()
    return "the bracket" if formula.is_bracket else formula


def shape_in_words(shape: Shape) -> str:
    if shape == SCALAR:
        return "a number"
    return " × ".join(str(size) if size.is_Atom else f"({size})" for size in shape)


def _shaped(node: Node) -> Sentence:
    return called(node), f" is {shape_in_words(node.shape)}"


def _require_square(node: Node, purpose: str) -> None:
    if node.shape[0] != node.shape[1]:
        raise Meaningless(f"{purpose} needs a square matrix, but ", *_shaped(node), ".")


def require_scalar(node: Node, purpose: str) -> Node:
    if not node.is_scalar:
        raise Meaningless(f"{purpose} must be a number, but ", *_shaped(node), ".")
    return node


def require_same_shape(first: Node, second: Node, complaint: str) -> None:
    if first.shape != second.shape:
        raise Meaningless(f"{complaint}: ", *_shaped(first), ", but ", *_shaped(second), ".")


def number(value: int | Fraction) -> Node:
    return Node("number", data=Fraction(value))


def variable(name: Name) -> Node:
    return Node("variable", shape=name.shape, data=name)


def size(expression: Any) -> Node:
    """A number of rows or columns, as a number."""
    return Node("size", data=expression)


def abbreviation(body: Node) -> Node:
    """It has the value of its body, and a name by which it can be differentiated."""
    return Node("abbreviation", (body,), body.shape, private_name(body.shape))


def zero(shape: Shape) -> Node:
    return Node("zero", shape=shape)


def identity(rows: Any) -> Node:
    return Node("identity", shape=(rows, rows))


def is_zero(node: Node) -> bool:
    return node.op == "number" and node.data == 0


def is_whole_number(node: Node) -> bool:
    return node.op == "number" and node.data.denominator == 1


def has_a_value_alone(node: Node) -> bool:
    """False for a part that needs the index of a sum around it, or the nudge of a gradient."""
    own = {part.data for part in walk(node) if part.op == "abbreviation"}
    return not any(name.serial for name in node.names - own)


def equation(left: Node, right: Node) -> Line:
    """A 0 takes the shape of the other side."""
    left = zero(right.shape) if is_zero(left) else left
    right = zero(left.shape) if is_zero(right) else right
    require_same_shape(left, right, "The two sides do not fit")
    return left, right


def add(*terms: Node) -> Node:
    for term in terms[1:]:
        require_same_shape(terms[0], term, "The sum does not fit")
    return Node("add", terms, terms[0].shape) if len(terms) > 1 else terms[0]


def negative(node: Node) -> Node:
    return times(number(-1), node)


def subtract(left: Node, right: Node) -> Node:
    return add(left, negative(right))


def times(*factors: Node) -> Node:
    """A product from left to right. A run that comes to 1 × 1, as θᵀθ in Xθᵀθ, is a number."""
    shape, last = SCALAR, factors[0]
    for i, factor in enumerate(factors):
        if factor.is_scalar:
            continue
        if shape != SCALAR and shape[1] != factor.shape[0]:
            ends = [j for j in range(i + 1, len(factors)) if _is_column(factors[j])]
            if factor.shape[0] == 1 and ends:
                return times(
                    *factors[:i], times(*factors[i : ends[0] + 1]), *factors[ends[0] + 1 :]
                )
            raise Meaningless(
                "The product does not fit: ", *_shaped(last), ", but ", *_shaped(factor), "."
            )
        shape, last = (factor.shape if shape == SCALAR else (shape[0], factor.shape[1])), factor
    return Node("times", factors, shape) if len(factors) > 1 else factors[0]


def _is_column(node: Node) -> bool:
    return not node.is_scalar and node.shape[1] == 1


def transpose(node: Node) -> Node:
    return Node("transpose", (node,), (node.shape[1], node.shape[0]))


def inverse(node: Node) -> Node:
    _require_square(node, "An inverse")
    return Node("inverse", (node,), node.shape)


def power(base: Node, exponent: Node) -> Node:
    require_scalar(exponent, "An exponent")
    if exponent.op == "number" and exponent.data == -1:
        return inverse(base)
    _require_square(base, "A power")
    if exponent.op == "number" and exponent.data < 0:
        return inverse(power(base, number(-exponent.data)))
    return Node("power", (base, exponent), base.shape)


def trace(node: Node) -> Node:
    _require_square(node, "A trace")
    return Node("trace", (node,))


def determinant(node: Node) -> Node:
    _require_square(node, "A determinant")
    return Node("determinant", (node,))


def entry(matrix: Node, row: Node, column: Node) -> Node:
    """Rows and columns count from 0."""
    return Node("entry", (matrix, row, column))


def delta(i: Node, j: Node) -> Node:
    return Node("delta", (i, j))


def table(shape: Shape, formula: Callable[[Node, Node], Node]) -> Node:
    """The matrix whose entry (i, j) is formula(i, j)."""
    i, j = private_name(), private_name()
    body = require_scalar(formula(variable(i), variable(j)), "An entry")
    return Node("table", (body,), shape, binds=(i, j))


def entrywise(formula: Callable[..., Node], *operands: Node) -> Node:
    """Apply a formula for numbers to matching entries. A number meets every entry."""
    matrices = [operand for operand in operands if not operand.is_scalar]
    if not matrices:
        return formula(*operands)
    for other in matrices[1:]:
        require_same_shape(matrices[0], other, "The entries do not match up")
    return table(
        matrices[0].shape,
        lambda i, j: formula(*(x if x.is_scalar else entry(x, i, j) for x in operands)),
    )


def ones(shape: Shape) -> Node:
    return table(shape, lambda i, j: number(1))


def diagonal(node: Node) -> Node:
    """A vector laid along a diagonal, or a square matrix's diagonal as a column."""
    first = number(0)
    if 1 not in node.shape:
        _require_square(node, "A diagonal")
        return table((node.shape[0], sp.S.One), lambda i, j: entry(node, i, i))
    column = node if node.shape[1] == 1 else transpose(node)
    rows = column.shape[0]
    return table((rows, rows), lambda i, j: times(delta(i, j), entry(column, i, first)))


def function(name: str, argument: Node) -> Node:
    return Node("function", (argument,), data=name)


def choose(switch: Node, below: Node, at: Node, above: Node, known_as: str = "") -> Node:
    """One of three values, by the sign of `switch`. Every kink and jump is written this way."""
    return Node("choose", (switch, below, at, above), data=known_as)


def absolute(x: Node) -> Node:
    return choose(x, negative(x), x, x, "abs")


def sign(x: Node) -> Node:
    return choose(x, number(-1), number(0), number(1))


def larger(a: Node, b: Node) -> Node:
    return choose(subtract(a, b), b, a, a, "max")


def smaller(a: Node, b: Node) -> Node:
    return choose(subtract(a, b), a, a, b, "min")


NO_VALUE = Node("undefined")


def derivative(f: Node, by: Node) -> Node:
    """A number's gradient has the shape of `by`. A column's is in the denominator layout."""
    inner = by.args[0] if by.op in ("transpose", "entry") else by
    if inner.op not in ("variable", "abbreviation", "indexed"):
        raise Meaningless("A derivative is taken by a variable, and not by ", called(by), ".")
    if by.is_scalar or f.is_scalar:
        return Node("derivative", (f, by), f.shape if by.is_scalar else by.shape)
    if f.shape[1] != 1 or by.shape[1] != 1:
        raise Meaningless(
            "A gradient needs a number, or a column by a column, but ", *_shaped(f), "."
        )
    return Node("derivative", (f, by), (by.shape[0], f.shape[0]))


_BUILDERS: dict[str, Callable[..., Node]] = {
    builder.__name__: builder
    for builder in (add, times, transpose, inverse, power, trace, determinant, derivative)
}


def with_argument(node: Node, position: int, argument: Node) -> Node:
    """The same operation with one argument replaced, if the shapes still fit."""
    args = (*node.args[:position], argument, *node.args[position + 1 :])
    if node.op in _BUILDERS:
        return _BUILDERS[node.op](*args)
    require_same_shape(node.args[position], argument, "The shape has changed")
    return replace(node, args=args, label=None)
