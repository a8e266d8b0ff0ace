"""Read sums, products and means, with or without an index and limits."""

import re
from dataclasses import replace

import sympy as sp

from ..checker import nodes
from ..checker.nodes import Meaningless, Node, number
from . import operations
from .entries import index_named
from .indices import Index, free_indices, places_in
from .inspection import literal, variable_of
from .known import matrix_named
from .names import letter_of
from .questions.series import question_a_constant_column, question_a_missing_index
from .scope import Reading, Scope
from .shapes import size_from
from .syntax import (
    Name,
    Number,
    Power,
    Product,
    Question,
    Series,
    Syntax,
    names_in,
    unbracketed,
    walk,
)

_SUBSCRIPT = re.compile(
    r"(?P<letters>[A-Za-z](?:,?[A-Za-z])?)"  # i, or i,j
    r"(?:=(?P<lower>[^=,]+))?"  # =1
    r"(?:,?(?P<again>[A-Za-z])?!=(?P<skipped>[A-Za-z]))?"  # !=k, or ,i!=k
)


def read_series(reading: Reading, series: Series, scope: Scope) -> Node:
    if series.subscript == "1" and series.last:  # Σ₁ⁿ, which leaves its index to be found
        return _up_to(reading, series, series.last, scope)
    if not series.subscript:
        if series.last:
            raise series.error("Which letter runs to this limit? Write it as in sum_{i=1}^n.")
        return _without_an_index(reading, series, scope)
    found = _SUBSCRIPT.fullmatch(series.subscript)
    if not found or not _skips_clearly(found):
        raise series.error(
            "Write the index as in sum_i, sum_{i=1}^n, sum_{i,j} or sum_{j != i}. For the pairs "
            "with i < j, write sum_i sum_{j=i+1}^n."
        )
    letters, lower, _, skipped = found.groups()
    if series.last and not lower:
        lower = "1"
    first = _lower_limit(reading, lower, series, scope) if lower else None
    last = reading.node(series.last, scope) if series.last else None
    if first is not None and last is None:
        raise series.error("Where does this sum end? Give both limits, or neither.")

    indices = [_index(letter, lower, series) for letter in letters.replace(",", "")]
    question_a_missing_index(reading, series, indices[0], scope)
    body = reading.node(series.body, replace(scope.binding(*indices), by_entries=False))
    _question_the_upper_limit(reading, series, indices[0])
    if skipped:
        other = index_named(reading, skipped, series, scope)
        is_skipped = nodes.delta(indices[0].value, other.value)
        kept = nodes.times(nodes.subtract(number(1), is_skipped), body)
        body = nodes.add(kept, is_skipped) if series.kind == "prod" else kept
    for index in reversed(indices):
        limits = (first, last) if first and last else _whole_range(reading, index, series)
        body = _over(series, index, body, *limits)
    return body


def _skips_clearly(subscript: re.Match[str]) -> bool:
    """Only a sum over one letter may skip a value, and only a value of that letter."""
    if not subscript["skipped"]:
        return True
    letters = subscript["letters"]
    return len(letters) == 1 and subscript["again"] in (None, letters)


def _up_to(reading: Reading, series: Series, last: Syntax, scope: Scope) -> Node:
    implicit: dict[str, Index] = {}
    reading.node(series.body, replace(scope, implicit=implicit, by_entries=False))
    if len(implicit) != 1:
        raise series.error(f"Which letter runs to {last.text}? Write it as in sum_{{i=1}}^n.")
    return read_series(reading, replace(series, subscript=f"{next(iter(implicit))}=1"), scope)


def _index(letter: str, lower: str | None, series: Series) -> Index:
    index = Index(letter, nodes.variable(nodes.private_name()))
    if lower and lower.isdecimal() and series.last:
        index.first = int(lower)
        last = size_from(series.last.text)
        index.count = None if last is None else last - index.first + 1
    return index


def _question_the_upper_limit(reading: Reading, series: Series, index: Index) -> None:
    """Notes count the rows with N or m as often as with n."""
    last = series.last
    counting = reading.vocabulary.counting
    if not isinstance(last, Name) or not index.sizes or not counting.is_settled:
        return
    if last.full in reading.numbers and last.full not in counting.sizes_of:
        size, entry = next(iter(index.sizes.items()))
        raise last.error(
            f"Is {last.text} the size {size}, along which {entry.text} runs? Then use one letter "
            "here and in the shapes." + reading.vocabulary.advice(last.full)
        )


def _lower_limit(reading: Reading, lower: str, series: Series, scope: Scope) -> Node:
    places = places_in(lower)
    if not places or len(places) > 1 or not places[0]:
        raise series.error("A lower limit is a whole number or an index, such as 1 or i+1.")
    letter = places[0].letter
    shift = number(places[0].shift)
    return nodes.add(index_named(reading, letter, series, scope).value, shift) if letter else shift


def _whole_range(reading: Reading, index: Index, series: Series) -> tuple[Node, Node]:
    """Without limits, an index runs along the side that it indexes, here or in other lines."""
    counting = reading.vocabulary.counting
    if len(index.sizes) > 1:
        (one, here), (other, there), *_ = index.sizes.items()
        raise Meaningless(
            f"The index {index.letter} does not fit: it takes {one} values in {here.text}, but "
            f"{other} in {there.text}."
        )
    sizes = set(index.sizes) or counting.sizes_of[index.letter]
    if len(sizes) != 1 and counting.is_settled:
        raise series.error(
            f"How far does {index.letter} run? Give the limits, as in sum_{{{index.letter}=1}}^n."
        )
    size = next(iter(sizes), sp.S.One)
    first = counting.first(size)
    return number(first), size_as_a_number(size + first - 1)


def size_as_a_number(size: sp.Expr) -> Node:
    """n − 1 as a formula in the variable n."""
    constant, letter = size.as_coeff_Add()
    if not letter:
        return number(int(constant))
    variable = nodes.variable(nodes.Name(letter.name, symbol=sp.Symbol(letter.name)))
    return nodes.add(variable, number(int(constant))) if constant else variable


def _over(series: Series, index: Index, body: Node, first: Node, last: Node) -> Node:
    name = variable_of(index.value)
    assert name is not None
    if series.kind == "prod":
        return nodes.product_over(name, body, first, last)
    total = nodes.sum_over(name, body, first, last)
    if series.kind == "sum":
        return total
    count = last if literal(first) == 1 else nodes.add(nodes.subtract(last, first), number(1))
    return nodes.times(total, nodes.inverse(count))


def _without_an_index(reading: Reading, series: Series, scope: Scope) -> Node:
    """sum(x_i^2) finds its index, and sum(x^2) adds up the entries of a column."""
    implicit: dict[str, Index] = {}
    try:
        body = reading.node(series.body, replace(scope, implicit=implicit, by_entries=False))
        # The dot of Σ x·y is no dot product, which would leave nothing to add up.
        needs_entries = body.is_scalar and not implicit and _has_a_dot(series.body)
    except (Meaningless, Question):
        if implicit:
            raise
        needs_entries = True
    if needs_entries:
        body = reading.node(series.body, replace(scope, implicit=implicit, by_entries=True))
    if len(implicit) > 1:
        letters = " or ".join(implicit)
        raise series.error(
            f"Does this run over {letters}? Write it as in {_with_an_index(series)}_i."
        )
    lengths = reading.vocabulary.counting.lengths_of_bare_sums
    if implicit:
        (index,) = implicit.values()
        lengths.update(index.sizes)
        if any(name.text == index.letter for name in body.names):  # as the first i of Σ i xᵢ was
            reading.numbers.pop(index.letter, None)
            return read_series(reading, replace(series, subscript=index.letter), scope)
        return _over(series, index, body, *_whole_range(reading, index, series))

    outer = {*scope.indices, *reading.vocabulary.counting.of_derivatives}
    used = {letter for letter, _ in free_indices(series.body)}
    used |= {name.full for name in names_in(series.body)}
    taken = sorted(outer & used)
    if taken:
        return _over_an_outer_letter(reading, series, taken, body, scope)
    if not body.is_scalar:
        own = {size for size in body.shape if size != 1}
        if not needs_entries and reading.vocabulary.counting.is_settled:
            of_rows = reading.vocabulary.counting.sizes_of.get("i", set())
            question_a_constant_column(series, (lengths | of_rows) - own)
        lengths.update(own)
    elif series.kind == "sum" and len(lengths) == 1 and _is_constant(reading, series.body, lengths):
        return nodes.times(size_as_a_number(next(iter(lengths))), body)
    else:
        raise series.error(
            f"{series.kind} runs over a column or an index, but this is one number. Declare the "
            f"shape of its column, or write it as in {_with_an_index(series)}_{{i=1}}^n."
        )
    return _over_the_entries(series, body)


def _with_an_index(series: Series) -> str:
    return "1/n sum" if series.kind == "mean" else series.kind


def _has_a_dot(body: Syntax) -> bool:
    products = (part for part in walk(body) if isinstance(part, Product))
    return any(factor.joint == "·" for product in products for factor in product.factors)


def _over_the_entries(series: Series, body: Node) -> Node:
    """The sum, the mean or the product of the entries of a column, or the sum of a matrix's."""
    power = unbracketed(series.body)
    is_a_power = isinstance(power, Power) and isinstance(unbracketed(power.exponent), Number)
    if is_a_power and body.is_square_matrix:
        raise series.error("Is this a power of each entry? Then write it with indices, or with ⊙.")
    if series.kind == "sum":
        return operations.total(body)
    if 1 not in body.shape:
        raise series.error(
            "Is this for each column, or for all the entries? Write it with indices."
        )
    if series.kind == "mean":
        return operations.mean(body)
    column = body if body.shape[1] == 1 else nodes.transpose(body)
    row = nodes.private_name()
    entry = nodes.entry(column, nodes.variable(row), number(0), counted_from=(1, 0))
    return nodes.product_over(row, entry, number(1), size_as_a_number(column.shape[0]))


def _over_an_outer_letter(
    reading: Reading, series: Series, letters: list[str], body: Node, scope: Scope
) -> Node:
    """In Σᵢ (xᵢ − Σxᵢ/n)², the inner sum runs over an i of its own."""
    letter = letters[0]
    if len(letters) > 1 or not body.is_scalar:
        raise series.error(
            f"Does this run over {letter}, which is in use around it? Give it an index, as in "
            f"{series.kind}_{letter}."
        )
    return read_series(reading, replace(series, subscript=letter), scope)


def _is_constant(reading: Reading, body: Syntax, lengths: set[sp.Expr]) -> bool:
    """Σa and Σȳ add up a constant. The x of Σx² is more likely a column that lacks its shape."""
    shapes = reading.vocabulary.shapes
    if any(matrix_named(reading, name.full, name, Scope()) for name in names_in(body)):
        return False
    columns = [shapes[x] for name in names_in(body) if (x := letter_of(name.stem)) in shapes]
    if any(lengths.isdisjoint(shape) for shape in columns if shape != nodes.SCALAR):
        return False  # it may run over that column's rows
    numbers = [name for name in names_in(body) if name.full in reading.numbers]
    return all(name.stem in ("a", "b", "c", "alpha", "beta", "mu", "theta") for name in numbers)
