"""From the tree of a typed formula to the checker's nodes. `_LineReader._meaning` is the map."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product
from typing import assert_never

import sympy as sp

from ..checker import nodes, tree
from ..checker.limits import MOST_PARTS, Undecidable
from ..checker.nodes import SCALAR, Line, Meaningless, Node, Shape, number, times
from . import fitting, operations
from .both_scripts import with_the_entry_last
from .calls import read_call
from .entries import entry_of
from .fitting import Operand, Square, Zero, combined, fitted, mapped
from .indices import Index
from .lookup import read_name
from .powers import read_power, read_transposed
from .products import read_product, read_quotient
from .questions.constants import (
    question_a_one_that_stayed_a_number,
    question_an_identity_among_numbers,
)
from .questions.derivatives import question_the_terms_after_a_derivative
from .questions.factors import question_a_number_without_a_shape
from .questions.labels import question_an_entry_among_columns, question_an_entry_as_a_column
from .questions.renamed import question_a_second_point
from .scope import Scope
from .series import read_series
from .shapes import size_from
from .slopes import read_derivative
from .syntax import (
    Bars,
    Call,
    Derivative,
    Entry,
    Entrywise,
    Group,
    Name,
    Norm,
    Number,
    Ones,
    Operator,
    Power,
    Product,
    Question,
    Quotient,
    Series,
    Signed,
    Sum,
    Syntax,
    Transposed,
    is_a_plain_one,
    names_in,
    walk,
)
from .vocabulary import Vocabulary
from .written import as_written

MOST_READINGS = 16  # of one line, with different sizes for its I or for a name without a shape


@dataclass(frozen=True)
class Meaning:
    """A line as nodes, with its free indices and the names that were taken for numbers."""

    line: Line
    free: tuple[Index, ...]
    numbers: tuple[str, ...]

    @property
    def shape(self) -> Shape:
        return self.line[0].shape


def meanings(
    sides: Iterable[Syntax], vocabulary: Vocabulary, shape: Shape | None, scope: Scope | None = None
) -> list[Meaning]:
    """What a line may mean: tr(I) has one meaning for each size. `shape` is its neighbour's."""
    sides = list(sides)
    declared = [size for shape in vocabulary.shapes.values() for size in shape if size != 1]
    sizes = list(dict.fromkeys(declared)) or [size_from("n")]
    ones = _size_of_ones(sides, vocabulary, shape, sizes)
    first = _LineReader(vocabulary, sizes[:1], ones)
    try:
        found = [first.line(sides, shape, scope)]
    except Meaningless:
        if vocabulary.counting.is_settled:
            question_a_second_point(sides, vocabulary)
        if vocabulary.counting.is_settled and vocabulary.known_numbers is None:
            _question_a_missing_shape(sides, first, sizes, ones)
        raise
    if len(sizes) ** first.open_sizes > MOST_READINGS:
        raise Undecidable("Too many sizes of I are open. Write I_n or I_p to settle them.")
    for chosen in list(product(sizes, repeat=first.open_sizes))[1:]:
        found.append(_LineReader(vocabulary, chosen, ones).line(sides, shape, scope))
    return found


def _question_a_missing_shape(
    sides: list[Syntax], failed: "_LineReader", sizes: list[sp.Expr], ones: sp.Expr
) -> None:
    """The shapes of X'ε + θ do not fit if ε is a number, but they do if it is a column."""
    vocabulary = failed.vocabulary
    # The constant e is as often the column of errors.
    undeclared = {*failed.numbers, "e"} - vocabulary.lexicon.declared
    numbers = {name.full: name for name in names_in(*sides) if name.full in undeclared}
    for name, size in islice(product(numbers.values(), sizes), MOST_READINGS):
        column = nodes.variable(nodes.Name(name.full, (size, sp.S.One)))
        with_a_column = Scope(arguments={name.full: column})
        try:
            _LineReader(vocabulary, sizes[:1], ones).line(sides, None, with_a_column)
        except (Meaningless, Undecidable, Question):
            continue
        raise name.error(
            f"Is {name.text} a column? It has no shape, and as a number it does not fit."
            + vocabulary.advice(name.full, str(size))
        ) from None


def _size_of_ones(
    sides: list[Syntax], vocabulary: Vocabulary, shape: Shape | None, sizes: list[sp.Expr]
) -> sp.Expr:
    """The one size at which a line's columns of ones fit."""
    ones = [x for x in walk(*sides) if isinstance(x, Ones) and not x.size]
    if not ones or len(sizes) == 1:
        return sizes[0]
    fitting_sizes = []
    for size in sizes:
        try:
            meaning = _LineReader(vocabulary, sizes[:1], size).line(sides, shape)
        except Meaningless:
            continue
        is_an_equation = len(meaning.line) == 2
        if is_an_equation or shape in (None, meaning.shape):
            fitting_sizes.append(size)
    size = (fitting_sizes or sizes)[0]
    may_differ = len(ones) > 1 and not fitting_sizes  # as in 1'y + 1'θ
    if len(fitting_sizes) > 1 or may_differ:
        raise ones[0].error(f"How many ones are these? Write 1_{size}, or ones(n).")
    return size


class _LineReader:
    def __init__(
        self, vocabulary: Vocabulary, sizes_of_i: Iterable[sp.Expr], ones: sp.Expr
    ) -> None:
        self.vocabulary = vocabulary
        self.free: dict[str, Index] = {}
        self.numbers: dict[str, None] = {}
        self.abbreviated: dict[str, Operand] = {}
        self.open_sizes = 0  # how many an I has needed, where nothing fixed them
        self._sizes_of_i = list(sizes_of_i)  # what those are taken to be
        self._size_of_ones = ones
        self._parts = 0

    def line(self, sides: list[Syntax], shape: Shape | None, scope: Scope | None = None) -> Meaning:
        operands = [self.operand(side, scope or Scope()) for side in sides]
        shapes = [shape, *(operand.shape for operand in operands if isinstance(operand, Node))]
        operands = [
            _filled(operand, side, shapes) for operand, side in zip(operands, sides, strict=True)
        ]
        first = operands[0]
        if len(operands) > 1:
            line = fitting.equation(first, operands[1], self._open_shape)
        elif shape:
            line = (fitted(first, shape),)
        elif isinstance(first, Square):
            line = (fitted(first, self._open_shape()),)
        else:
            line = (self.settled(first),)
        return Meaning(line, tuple(self.free.values()), tuple(self.numbers))

    def _open_shape(self) -> Shape:
        size = self._sizes_of_i[min(self.open_sizes, len(self._sizes_of_i) - 1)]
        self.open_sizes += 1
        return size, size

    def settled(self, operand: Operand) -> Node:
        """Where nothing fixes its size, 0 is the number, and I is tried at each size."""
        is_open = isinstance(operand, Square) and not operand.may_be_a_number
        return fitted(operand, self._open_shape() if is_open else SCALAR)

    def node(self, syntax: Syntax, scope: Scope) -> Node:
        return self.settled(self.operand(syntax, scope))

    def operand(self, syntax: Syntax, scope: Scope) -> Operand:
        self._parts += 1
        if self._parts > MOST_PARTS:
            raise Undecidable(f"The checker takes lines of up to {MOST_PARTS:,} parts.")
        operand = self._meaning(syntax, scope)
        if isinstance(operand, Zero) or (isinstance(syntax, Signed) and syntax.sign == "+"):
            return operand
        return mapped(lambda x: x.labelled(lambda: as_written(syntax, self.vocabulary)), operand)

    def _meaning(self, syntax: Syntax, scope: Scope) -> Operand:
        match syntax:
            case Number(value=value):
                return number(value) if value else Zero()
            case Name():
                return read_name(self, syntax, scope)
            case Ones():
                return self._ones(syntax)
            case Group():
                return self._group(syntax, scope)
            case Norm():
                return self._norm(syntax, scope)
            case Bars():
                return self._bars(syntax, scope)
            case Transposed() | Power():
                if entry := with_the_entry_last(self, syntax, scope):
                    return self._entry(entry, scope)
                if isinstance(syntax, Transposed):
                    return read_transposed(self, syntax, scope)
                return read_power(self, syntax, scope)
            case Entry():
                return self._entry(syntax, scope)
            case Signed(sign=sign, term=term):
                return _signed(sign, self.operand(term, scope))
            case Sum(terms=terms):
                return self._sum(terms, scope)
            case Entrywise(factors=factors):
                operands = [self.operand(factor, scope) for factor in factors]
                return combined(partial(nodes.entrywise, times), operands)
            case Product():
                return read_product(self, syntax, scope)
            case Quotient():
                return read_quotient(self, syntax, scope)
            case Call():
                return read_call(self, syntax, scope)
            case Series():
                return read_series(self, syntax, scope)
            case Derivative():
                return read_derivative(self, syntax, scope)
            case Operator():
                raise syntax.error(f"{syntax.text} has nothing to act on.")
            case _:
                assert_never(syntax)

    def _ones(self, ones: Ones) -> Node:
        size = size_from(ones.size) if ones.size else self._size_of_ones
        if size is None or not all(self.vocabulary.is_declared(x.name) for x in size.free_symbols):
            raise ones.error("How many ones are these? Write 1_n, where n is a size in a shape.")
        return nodes.ones((size, sp.S.One))

    def _group(self, group: Group, scope: Scope) -> Operand:
        if group.bracket == "⟨" and group.separators == (",",):
            first, second = (self.node(item, scope) for item in group.items)
            question_a_number_without_a_shape(self, group.items[0], first)
            return operations.inner_product(first, second)
        if group.separators or group.bracket == "⟨":
            raise group.items[-1].error("Only the arguments of a function have commas between.")
        inside = self.operand(group.items[0], scope)
        if group.bracket:
            question_a_one_that_stayed_a_number(group, inside)
        return inside

    def _entry(self, entry: Entry, scope: Scope) -> Node:
        whole = self.node(entry.base, replace(scope, by_entries=False))
        if whole.is_scalar:
            raise entry.error(f"{entry.base.text} is one number, so it has no entries.")
        return entry_of(self, whole, entry.subscript, entry, scope)

    def _sum(self, terms: tuple[Syntax, ...], scope: Scope) -> Operand:
        def add(*addends: Node) -> Node:
            """In y − a, the number is taken from each entry of the column."""
            columns = [addend for addend in addends if addend.is_column]
            if columns:
                addends = tuple(_spread(addend, columns[0].shape) for addend in addends)
            return nodes.add(*addends)

        operands = [self.operand(term, scope) for term in terms]
        question_the_terms_after_a_derivative(self, terms, operands, scope)
        question_an_entry_among_columns(self, terms, operands, scope)
        question_an_identity_among_numbers(self, terms, operands)
        return combined(add, operands)

    def _norm(self, norm: Norm, scope: Scope) -> Node:
        inside = self.node(norm.inside, scope)
        question_an_entry_as_a_column(self, norm.inside, scope)
        question_a_one_that_stayed_a_number(norm.inside, inside)
        question_a_number_without_a_shape(self, norm.inside, inside)
        if norm.which not in ("", "1", "2", "F"):
            raise norm.error("The norms that the checker knows are ||v||, ||v||_1 and ||A||_F.")
        if norm.which in ("1", "2") and 1 not in inside.shape:
            raise Undecidable("The only norm of a matrix that the checker knows is ||A||_F.")
        if norm.which == "1":
            return operations.total(nodes.entrywise(nodes.absolute, inside))
        return operations.norm(inside)

    def _bars(self, bars: Bars, scope: Scope) -> Node:
        inside = self.node(bars.inside, scope)
        if inside.is_scalar or (scope.by_entries and inside.shape[1] == 1):
            return nodes.entrywise(nodes.absolute, inside)
        if 1 in inside.shape:
            raise bars.error("Is this a length? Write ||v|| for that, or abs(v) for each entry.")
        return nodes.determinant(inside)


def _signed(sign: str, operand: Operand) -> Operand:
    if sign == "+" or isinstance(operand, Zero):
        return operand
    if isinstance(operand, tree.Number):
        return number(-operand.value)
    return mapped(nodes.negative, operand)


def _filled(operand: Operand, written: Syntax, shapes: list[Shape | None]) -> Operand:
    """Where a column is needed, the 1 of H 1 = 1 or of H y = ȳ 1 is a column of ones."""
    columns = [shape for shape in shapes if shape and shape != SCALAR and shape[1] == 1]
    factors = written.parts if isinstance(written, Product) else (written,)
    if isinstance(operand, Node) and columns and is_a_plain_one(factors[-1]):
        return _spread(operand, columns[0])
    return operand


def _spread(term: Node, column: Shape) -> Node:
    if not term.is_scalar:
        return term
    spread = times(term, nodes.ones(column))
    return spread.labelled(term.label) if term.label else spread
