"""Names that have a meaning already: indices, arguments, abbreviations, shapes and their means."""

import sympy as sp

from ..checker import nodes
from ..checker.nodes import SCALAR, Node
from . import operations
from .abbreviations import expanded
from .fitting import Operand
from .scope import Reading, Scope
from .syntax import Name
from .vocabulary import Vocabulary


def known_as(reading: Reading, key: str, written: Name, scope: Scope) -> Operand | None:
    """An index, an argument, an abbreviation, a declared name, or the mean of one."""
    vocabulary = reading.vocabulary
    letter = "l" if key == "ell" else key  # as a subscript spells it
    if letter in scope.indices:
        return scope.indices[letter].value
    if key in scope.arguments:
        return scope.arguments[key]
    if scope.implicit and key in scope.implicit:
        return scope.implicit[key].value
    if key in vocabulary.abbreviations:
        return expanded(reading, key, None, written, scope)
    if vocabulary.is_declared(key):
        shape = vocabulary.shapes.get(key, SCALAR)
        symbol = sp.Symbol(key) if shape == SCALAR else sp.MatrixSymbol(key, *shape)
        return nodes.variable(nodes.Name(key, shape, symbol=symbol))
    if key.endswith("_bar"):
        return mean_of(reading, key.removesuffix("_bar"), written, scope)
    return None


def matrix_named(reading: Reading, key: str, written: Name, scope: Scope) -> Node | None:
    """What the name stands for, if that is more than a number."""
    abbreviation = reading.vocabulary.abbreviations.get(key)
    if key in scope.expanding and abbreviation and not abbreviation.indices:
        return None  # the n_1 of let n = n_1 + n_2 is a name of its own
    known = known_as(reading, key, written, scope)
    return known if isinstance(known, Node) and not known.is_scalar else None


def matrix_of_rows(reading: Reading, key: str, written: Name, scope: Scope) -> Node | None:
    """X, for the x of x_i. A definition z_i = … of columns gives the rows of a matrix too."""
    abbreviation = reading.vocabulary.abbreviations.get(key)
    if abbreviation and len(abbreviation.indices) == 1:
        matrix = matrix_named(reading, key, written, scope)
    elif reading.vocabulary.is_declared(key) or key in scope.arguments or not key[0].islower():
        return None
    elif key.endswith("_bar") and not reading.vocabulary.is_declared(key.capitalize()):
        return None  # the j of x̄_j picks an entry of the mean row
    else:
        matrix = matrix_named(reading, key[0].upper() + key[1:], written, scope)
    return matrix if matrix and 1 not in matrix.shape else None


def mean_of(reading: Reading, key: str, written: Name, scope: Scope) -> Node | None:
    """x̄ is the mean of a column x, or else of the rows x_i of X."""
    if rows := matrix_of_rows(reading, key, written, scope):
        _question_which_mean(key, written, reading.vocabulary)
        if has_examples_in_columns(rows):
            raise written.error(
                f"Is {written.text} the mean of the rows, or of the columns? Define it, on a line "
                "that begins with let."
            )
        ones = nodes.ones((rows.shape[0], sp.S.One))
        count = nodes.size(rows.shape[0])
        return nodes.times(nodes.transpose(rows), ones, nodes.inverse(count))
    whole = matrix_named(reading, key, written, scope)
    if whole and 1 not in whole.shape:
        raise written.error(
            f"Which mean of the matrix {key} is this? For the mean of its rows as a column, write "
            f"{key.lower()}_bar."
        )
    if whole and written.is_bold:
        raise written.error(
            f"Is {written.text} the mean, or a column of it? Write the mean without bold, and "
            "1_n after it for a column."
        )
    return operations.mean(whole) if whole else None


def _question_which_mean(letter: str, mean: Name, vocabulary: Vocabulary) -> None:
    """Beside entries y_ij, ȳ may be the mean of all, and ȳ_i that of row i."""
    prefix = f"{letter}_"
    subscripts = [x.removeprefix(prefix) for x in vocabulary.written if x.startswith(prefix)]
    pairs = [x for x in subscripts if len(x) == 2]
    is_of_a_column = any(pair[1] == mean.subscript for pair in pairs)
    is_of_a_row = any(pair[0] == mean.subscript for pair in pairs)
    if mean.subscript and (is_of_a_row or not is_of_a_column):
        raise mean.error(
            f"Is {mean.text} the mean of a row, or of a column? Define it, on a line that begins "
            "with let."
        )
    index_counts = {len(x) for x in subscripts if not x.startswith("bar")}
    if index_counts == {2} and not mean.subscript:
        raise mean.error(
            f"Is {mean.text} the mean of all the entries? Then give that a letter of its own, on a "
            f"line that begins with let. For the mean of column j, write {letter}bar_j."
        )


def has_examples_in_columns(matrix: Node) -> bool:
    rows, columns = map(str, matrix.shape)
    counts_features = rows in ("p", "d", "D", "k", "K") or rows.startswith("n_")
    return counts_features and columns in ("n", "N", "m")
