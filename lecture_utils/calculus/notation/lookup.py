"""What a name stands for. It is a number only if it looks like one, and nothing else fits."""

import re
from collections.abc import Callable
from dataclasses import replace

import sympy as sp

from ..checker import nodes
from ..checker.nodes import Node, number
from .entries import entry_of, row_of, values_of_two_indices
from .fitting import Operand, Square
from .indices import letters_in, places_in
from .known import has_examples_in_columns, known_as, matrix_named, matrix_of_rows, mean_of
from .questions.definitions import question_a_total
from .questions.labels import question_an_unusual_index
from .questions.numbers import require_a_number
from .scope import Reading, Scope
from .shapes import size_from
from .syntax import Name
from .vocabulary import Vocabulary

CONSTANTS: dict[str, Callable[[], Operand]] = {
    "I": lambda: Square(nodes.identity),
    "pi": nodes.pi,
    "e": lambda: nodes.function("exp", number(1)),
}


def read_name(reading: Reading, name: Name, scope: Scope) -> Operand:
    question_a_total(name, reading.vocabulary)
    known = known_as(reading, name.full, name, scope)
    if known is not None:
        return known
    if name.stem.endswith("_bar") and name.subscript:  # x̄₁, where x₁ is a column of its own
        labelled = replace(name, stem=name.stem.removesuffix("_bar")).full
        if reading.vocabulary.is_declared(labelled) and (
            mean := mean_of(reading, labelled, name, scope)
        ):
            return mean
    if name.full in CONSTANTS:
        return CONSTANTS[name.full]()
    indexed = _indexed(reading, name, scope) if name.subscript else None
    if indexed:
        return indexed
    require_a_number(reading, name, scope)
    reading.numbers[name.full] = None
    return nodes.variable(nodes.Name(name.full, symbol=sp.Symbol(name.full)))


def _indexed(reading: Reading, name: Name, scope: Scope) -> Node | None:
    """What a name with a subscript stands for: I of some size, a δ, a row or an entry."""
    vocabulary = reading.vocabulary
    letters = letters_in(name.subscript)
    if name.stem == "I" and not vocabulary.is_declared("I"):
        if re.fullmatch(r"\d,?\d", name.subscript) and not _is_a_size(name.subscript, vocabulary):
            raise name.error(f"Is {name.text} an entry of I? Then write delta for I.")
        twice = re.fullmatch(r"(.+?)(?:[×x,]|(?<!\d))\1", name.subscript)  # as in I_{n×n}
        size = size_from(twice[1] if twice else name.subscript)
        if size is not None and all(vocabulary.is_declared(x.name) for x in size.free_symbols):
            return nodes.identity(size)
        if size is not None and len(name.subscript) == 1:
            raise name.error(
                f"Is {name.text} an identity matrix? Then declare its size, as in {size}=1."
                + vocabulary.advice(name.full)
            )
    is_a_delta = name.stem in ("delta", "I") and not vocabulary.is_declared(name.stem)
    if is_a_delta and (indices := values_of_two_indices(reading, name, scope)):
        return nodes.delta(*indices)

    places = places_in(name.subscript) or []
    is_an_index = bool(places)
    rows = matrix_of_rows(reading, name.stem, name, scope)
    has_two = len(places) == 2 or re.fullmatch(r"\d\d", name.subscript)
    is_usual = name.stem == "x" or vocabulary.is_declared(name.stem) or has_two
    if rows and (is_usual or letters) and is_an_index:
        is_square = rows.shape[0] == rows.shape[1]
        is_often_a_column = letters in (["j"], ["k"]) or name.stem in ("u", "v", "q", "w")
        may_be_a_column = not is_usual and (is_square or is_often_a_column)
        uses_i_for_rows = f"{name.stem}_i" in vocabulary.written
        may_be_a_column |= is_square and letters == ["j"] and not (has_two or uses_i_for_rows)
        if ":" in name.subscript and ":" not in name.text:
            raise name.error(
                f"Is {name.text} a total? Then write it as a sum. For a row or a column, write it "
                "as in X_{i,:} or X_{:,j}."
            )
        if may_be_a_column or (has_examples_in_columns(rows) and not has_two):
            raise name.error(
                f"Is {name.text} a row or a column? Write it as in X_{{i,:}} or X_{{:,j}}."
            )
        return row_of(reading, rows, name.subscript, name, scope)
    whole = matrix_named(reading, name.stem, name, scope)
    if whole is None:
        return None
    has_too_many = len(places) > 1 and 1 in whole.shape
    if not is_an_index or has_too_many or (name.is_bold and 1 in whole.shape):
        raise name.error(
            f"Is {name.text} an entry of {name.stem}? An entry has an index such as i or 1, and is "
            "not bold. Anything else needs a shape or a definition of its own."
        )
    if 1 in whole.shape:
        question_an_unusual_index(reading, name, scope)
    return entry_of(reading, whole, name.subscript, name, scope)


def _is_a_size(digits: str, vocabulary: Vocabulary) -> bool:
    """Whether a shape holds this number, or for 2,2 the number 2."""
    sizes = {str(size) for shape in vocabulary.shapes.values() for size in shape} - {"1"}
    return len({*digits.split(",")}) == 1 and digits.split(",")[0] in sizes


def read_upper_index(reading: Reading, name: Name, index: str, scope: Scope) -> Operand | None:
    """y^(i), x^(i) and x_j^(i) number the rows. None if the exponent is a power after all."""
    vocabulary = reading.vocabulary
    as_a_subscript = replace(name, subscript=",".join(filter(None, [index, name.subscript])))
    if vocabulary.is_declared(as_a_subscript.full) and not name.subscript:
        return read_name(reading, as_a_subscript, scope)
    whole = matrix_named(reading, name.stem, name, scope)
    has_rows = (
        matrix_of_rows(reading, name.stem, name, scope)
        and not vocabulary.is_declared(name.full)
        and (name.stem == "x" or not index.isdecimal())
    )
    is_a_column = whole and 1 in whole.shape and not name.subscript
    is_a_data_matrix = whole and 1 not in whole.shape and whole.shape[0] != whole.shape[1]
    is_an_index = index in scope.indices or index in "ij"
    if index.isdecimal() and scope.implicit is not None and is_a_column:
        return None
    if (has_rows or is_a_data_matrix) and name.subscript == "i" and index != "i":
        raise name.error(
            f"Is i the row here, or is {index}? Write the row first, as in X_{{i,{index}}}."
        )
    data = vocabulary.shapes.get(name.stem.upper())
    if whole and is_a_column and data and 1 not in data and data[1] == whole.shape[0] != data[0]:
        raise name.error(
            f"Is this row {index} of {name.stem.upper()}, or an entry of {name.text}? Write "
            f"{name.stem.upper()}_{{{index},:}}' for a row, and {name.text}_{index} for an entry."
        )
    if has_rows or is_a_column or is_a_data_matrix:
        if is_an_index or index.isdecimal():
            return read_name(reading, as_a_subscript, scope)
    elif not is_an_index and not _looks_like_a_label(name, index):
        return None
    raise name.error(
        f"Is ({index}) a power of {name.text}, the number of a row, or a label? Write a power "
        f"without the bracket. A row needs a shape for {name.stem}, and a label a name of its own, "
        f"such as {name.stem}_new."
    )


def _looks_like_a_label(name: Name, index: str) -> bool:
    """θ^(t) often numbers the steps of a method, and no power needs a bracket that is printed."""
    source = name.span.source
    is_printed = source.is_latex or source.text.startswith(("^{", "⁽"), name.span.end)
    return name.full != "e" and (is_printed or index in ("t", "k", "0", "1"))
