"""Read y_i, X_ij and the row x_i as entries of what their stem stands for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import sympy as sp

from ..checker import nodes
from ..checker.nodes import Node, number
from .indices import Counting, Index, Place, places_in
from .scope import Reading, Scope
from .syntax import Name, Syntax


class Position(NamedTuple):
    """A place along one side of a matrix."""

    at: Node
    counted_from: int = 0


FIRST = Position(number(0))  # the only place along a side of size 1


def entry_of(reading: Reading, whole: Node, subscript: str, written: Syntax, scope: Scope) -> Node:
    places = _places(subscript, written, for_a_matrix=1 not in whole.shape)
    rows, columns = whole.shape
    if len(places) == 1 and 1 in whole.shape and places[0]:
        along = position(reading, places[0], rows * columns, written, scope)
        return _entry(whole, along, FIRST) if columns == 1 else _entry(whole, FIRST, along)
    if len(places) == 1:
        raise written.error(
            f"Is {written.text} a row or a column? For a matrix X, write x_i for row i as a "
            "column, X_{i,:} for it as a row, X_{:,j} for column j, or X_ij for an entry."
        )
    if 1 in whole.shape or not any(places):
        raise written.error(f"{written.text} has two indices, but a column takes one.")
    if re.fullmatch(r"\d,?i", subscript) and rows != columns:
        raise written.error(
            f"Is {subscript[0]} the row here, or the feature? The row comes first, so write "
            f"X_{{i,{subscript[0]}}} for that feature, or use j for the columns."
        )
    row, column = (
        position(reading, place, size, written, scope) if place else None  # None for a colon
        for place, size in zip(places, whole.shape, strict=True)
    )
    if row and column:
        return _entry(whole, row, column)
    shape = (sp.S.One if row else rows, sp.S.One if column else columns)
    return nodes.table(shape, lambda i, j: _entry(whole, row or Position(i), column or Position(j)))


def row_of(reading: Reading, matrix: Node, subscript: str, written: Syntax, scope: Scope) -> Node:
    """x_i, which is row i as a column, or x_ij."""
    place, *others = _places(subscript, written, for_a_matrix=True)
    if others or place is None:
        return entry_of(reading, matrix, subscript, written, scope)
    rows, columns = matrix.shape
    row = position(reading, place, rows, written, scope)
    counting = reading.vocabulary.counting
    uses_rows = any(re.fullmatch("x_[a-z]", name) for name in reading.vocabulary.written)
    if not place.letter and counting.is_settled and not uses_rows and "_" in written.text:
        raise written.error(
            f"Is {written.text} a row of the matrix, or a feature? Write x^({place.shift}) for a "
            f"row as a column, or X_{{:,{place.shift}}} for a column."
        )
    if place.letter and rows != columns:
        index = index_named(reading, place.letter, written, scope)
        is_free = index is reading.free.get(place.letter)
        sizes = counting.free_sizes_of[place.letter] if is_free else index.sizes
        if columns in sizes or index.count == columns:
            raise written.error(
                f"{written.text} would be a row of the matrix, but {place.letter} counts its "
                "columns. Write X_ij for an entry, or X_{:,j} for a column."
            )
    return nodes.table((columns, sp.S.One), lambda j, _: _entry(matrix, row, Position(j)))


def values_of_two_indices(reading: Reading, name: Name, scope: Scope) -> list[Node] | None:
    """Those of δᵢⱼ, δ₁₂ or δ_{i,j+1}. None if the subscript is something else."""
    places = places_in(",".join(name.subscript) if name.subscript.isdecimal() else name.subscript)
    if not places or len(places) != 2:
        return None
    values = []
    for place in filter(None, places):
        terms = [index_named(reading, place.letter, name, scope).value] if place.letter else []
        shift = [number(place.shift)] if place.shift or not terms else []
        values.append(nodes.add(*terms, *shift))
    return values if len(values) == 2 else None


def _places(subscript: str, written: Syntax, for_a_matrix: bool) -> list[Place | None]:
    is_two_digits = for_a_matrix and len(subscript) == 2 and subscript.isdecimal()
    places = places_in(",".join(subscript) if is_two_digits else subscript)
    if places is None:
        raise written.error(f"The subscript of {written.text} is no index, such as i, ij or i+1.")
    return places


def _entry(whole: Node, row: Position, column: Position) -> Node:
    return nodes.entry(whole, row.at, column.at, (row.counted_from, column.counted_from))


def position(
    reading: Reading, place: Place, size: sp.Expr, written: Syntax, scope: Scope
) -> Position:
    """An index along a side of this size, and the number from which that side counts."""
    counting = reading.vocabulary.counting
    if not place.letter:
        counting.note_number(size, place.shift)
        first = _first(reading, size, written)
        is_a_new_point = written.text in ("x_0", "y_0") and counting.only_numbers_start_at_0(size)
        if counting.is_settled and (place.shift < first or is_a_new_point):
            raise written.error(
                f"Is {written.text} the first entry, or a number of its own? Entries count from 1 "
                'here. They count from 0 in a shape such as "p + 1", or if a sum does.'
                + reading.vocabulary.advice(written.text)
            )
        return Position(number(place.shift), first)
    index = index_named(reading, place.letter, written, scope)
    if place.shift:
        if str(size - place.shift) == place.letter:  # x_{n+1}, where x has n + 1 entries
            counting.ends_at_its_size.add(size)
        shifted = nodes.add(index.value, number(place.shift))
        return Position(shifted, _first(reading, size, written))
    if index.first and index.count is not None and index.first + index.count - 1 == size:
        counting.ends_at_its_size.add(size)
    index.sizes.setdefault(size, written)
    counting.sizes_of[index.letter].add(size)
    counting.note_sum(size, index)
    if index is reading.free.get(index.letter):
        counting.free_sizes_of[index.letter].add(size)
    if index.count is None:
        return Position(index.value, counting.first(size))
    return Position(index.value, _first(reading, size, written))


def _first(reading: Reading, size: sp.Expr, written: Syntax) -> int:
    counting = reading.vocabulary.counting
    if counting.is_settled and counting.counts_both_ways(size):
        raise written.error(
            f"Which entry is {written.text}? One sum counts them from 0, and another from 1."
        )
    return counting.first(size)


def index_named(reading: Reading, letter: str, written: Syntax, scope: Scope) -> Index:
    """The index of a sum around it. Failing that the letter is free, and means "for each"."""
    vocabulary = reading.vocabulary
    if letter in scope.indices:
        return scope.indices[letter]
    is_a_size = letter in vocabulary.sizes
    if not is_a_size and (letter in vocabulary.abbreviations or letter in scope.arguments):
        raise written.error(f"{letter} stands for something else, so it is no index.")
    if not is_a_size and vocabulary.shapes.get(letter, nodes.SCALAR) != nodes.SCALAR:
        raise written.error(
            f"{letter} is a matrix or a column, so it is no index."
            + vocabulary.advice(written.text)
        )
    if scope.implicit is not None and letter not in vocabulary.counting.of_derivatives:
        return scope.implicit.setdefault(
            letter, Index(letter, nodes.variable(nodes.private_name()))
        )
    variable = nodes.variable(nodes.Name(letter, symbol=sp.Symbol(letter)))
    if is_a_size:  # y_n is the last entry
        return Index(letter, variable)
    return reading.free.setdefault(letter, Index(letter, variable))


def for_each(formula: Node, indices: Sequence[Index], counting: Counting) -> Node | None:
    """The column or matrix of a number's values, as one or two indices run along their sides."""
    sizes = [size for index in indices for size in list(index.sizes)[:1]]
    if len(sizes) != len(indices) or len(sizes) not in (1, 2) or not formula.is_scalar:
        return None

    def entry(*places: Node) -> Node:
        value = formula
        for index, size, place in zip(indices, sizes, places, strict=False):
            at = nodes.add(place, number(counting.first(size)))
            (name,) = index.value.names
            value = nodes.sum_over(name, value, at, at)  # a sum of one term sets the index
        return value

    columns = sizes[1] if len(sizes) == 2 else sp.S.One
    return nodes.table((sizes[0], columns), entry)
