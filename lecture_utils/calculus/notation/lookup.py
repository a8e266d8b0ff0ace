"""What a name stands for. It is a number only if it looks like one, and nothing else fits."""

import re
from collections.abc import Callable
from dataclasses import replace

import sympy as sp

from ..checker import nodes
from ..checker.nodes import SCALAR, Node, number
from . import operations
from .abbreviations import expanded
from .entries import entry_of, row_of, values_of_two_indices
from .fitting import Operand, Square
from .indices import letters_in, places_in
from .names import is_a_letter, letter_of, split_name
from .questions.definitions import question_a_total
from .questions.labels import question_an_unusual_index
from .questions.spelling import question_a_word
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
    known = _known(reading, name.full, name, scope)
    if known is not None:
        return known
    if name.stem.endswith("_bar") and name.subscript:  # x̄₁, where x₁ is a column of its own
        labelled = replace(name, stem=name.stem.removesuffix("_bar")).full
        if reading.vocabulary.is_declared(labelled) and (
            mean := _mean(reading, labelled, name, scope)
        ):
            return mean
    if name.full in CONSTANTS:
        return CONSTANTS[name.full]()
    indexed = _indexed(reading, name, scope) if name.subscript else None
    if indexed:
        return indexed
    _require_a_number(reading, name, scope)
    reading.numbers[name.full] = None
    return nodes.variable(nodes.Name(name.full, symbol=sp.Symbol(name.full)))


def _known(reading: Reading, key: str, written: Name, scope: Scope) -> Operand | None:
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
        return _mean(reading, key.removesuffix("_bar"), written, scope)
    return None


def matrix_named(reading: Reading, key: str, written: Name, scope: Scope) -> Node | None:
    """What the name stands for, if that is more than a number."""
    abbreviation = reading.vocabulary.abbreviations.get(key)
    if key in scope.expanding and abbreviation and not abbreviation.indices:
        return None  # the n_1 of let n = n_1 + n_2 is a name of its own
    known = _known(reading, key, written, scope)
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


def _mean(reading: Reading, key: str, written: Name, scope: Scope) -> Node | None:
    """x̄ is the mean of a column x, or else of the rows x_i of X."""
    if rows := matrix_of_rows(reading, key, written, scope):
        _question_which_mean(key, written, reading.vocabulary)
        if _has_examples_in_columns(rows):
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
        if ":" in name.subscript and ":" not in name.text:
            raise name.error(
                f"Is {name.text} a total? Then write it as a sum. For a row or a column, write it "
                "as in X_{i,:} or X_{:,j}."
            )
        if may_be_a_column or (_has_examples_in_columns(rows) and not has_two):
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


def _has_examples_in_columns(matrix: Node) -> bool:
    rows, columns = map(str, matrix.shape)
    return rows in ("p", "d", "D") and columns in ("n", "N")


def _require_a_number(reading: Reading, name: Name, scope: Scope) -> None:
    """Ask about an undeclared name, unless a reader too would take it for a number."""
    vocabulary = reading.vocabulary
    known = vocabulary.known_numbers
    if known is not None and name.full in known:
        return
    _question_its_spelling(reading, name, scope)
    if known is not None and name.full not in vocabulary.counting.sizes_of:
        raise name.error(
            f"What is {name.text}? This exercise does not have it. To use a name of your own, "
            f"define it on a line such as: let {name.text} = …"
        )
    _question_its_subscript(name, vocabulary, scope)
    _question_its_missing_shape(reading, name, scope)


def _question_its_spelling(reading: Reading, name: Name, scope: Scope) -> None:
    vocabulary = reading.vocabulary
    is_run_together = re.search(r"_[0-9]+[A-Za-z]", name.text) and not name.subscript.isdecimal()
    if is_run_together or ("," in name.subscript and "," not in name.text):
        raise name.error(
            f"Where does the subscript of {name.text} end? Put a space before the next factor, or "
            "braces around the whole subscript."
        )
    if name.text == "xi" and {"x", "X"} & vocabulary.lexicon.declared:
        raise name.error("Is xi an entry or a row? Then write x_i." + vocabulary.advice("xi"))
    _question_another_spelling(name, vocabulary)
    if "[" in name.text:
        raise name.error(f"{name.stem} has no entries. For a product, put a space after it.")
    if "=" in name.subscript:
        raise name.error(
            f"Is {name.text} a sum or a product? Write sum_{{i=1}}^n or prod_{{i=1}}^n."
        )
    letter = letter_of(name.stem)
    if not (is_a_letter(letter) or vocabulary.is_declared(letter) or _is_a_sum(letter, vocabulary)):
        question_a_word(name, vocabulary)


def _question_its_subscript(name: Name, vocabulary: Vocabulary, scope: Scope) -> None:
    for index in letters_in(name.subscript):
        is_an_index_elsewhere = index in "ijk" and index in vocabulary.counting.sizes_of
        if index in scope.indices or is_an_index_elsewhere:
            raise name.error(
                f"{index} is an index, but {name.stem} has no shape, so {name.text} is no entry."
                + vocabulary.advice(name.stem, "n")
            )
    if name.stem in vocabulary.abbreviations and name.subscript.replace(",", "").isalpha():
        raise name.error(
            f"Is {name.text} a derivative of {name.stem}? Then write it with ∂."
            + vocabulary.advice(name.full)
        )


def _question_its_missing_shape(reading: Reading, name: Name, scope: Scope) -> None:
    vocabulary = reading.vocabulary
    letter = letter_of(name.stem)
    if letter != name.stem and matrix_named(reading, letter, name, scope):
        raise name.error(
            f"{name.text} has no shape, unlike {letter}. Declare its shape, or define it on a line "
            f"such as: let {name.text} = …"
        )
    if name.full == f"{letter}_bar" and letter in vocabulary.abbreviations:
        raise name.error(
            f"Is {name.text} the mean of {letter}? But {letter} is one number. Declare the shapes "
            "of the columns that it is made from." + vocabulary.advice(name.full)
        )
    twin = letter.swapcase()
    is_a_mean = name.stem.endswith("_bar") and matrix_named(reading, twin, name, scope)
    is_data = name.full in ("X", "Y") and matrix_named(reading, twin, name, scope)
    if is_a_mean or is_data or (name.full == "N" and twin in vocabulary.sizes):
        raise name.error(
            f"Is {letter} the same as {twin}? Then write it alike." + vocabulary.advice(name.full)
        )
    is_like_a_series = name.stem == "Sigma" or name.full == "Pi"
    if name.is_bold or is_like_a_series or _has_rows(reading, name, scope):
        raise name.error(
            f"{name.text} has no shape, so it would be a number. Declare its shape."
            + (" For a sum or a product, write sum_i or prod_i." if is_like_a_series else "")
            + vocabulary.advice(name.full)
        )


def _question_another_spelling(name: Name, vocabulary: Vocabulary) -> None:
    """Beside σ, sigma2 may be its square. Beside S_xx, Sxx is hardly another number."""
    others = vocabulary.written | vocabulary.lexicon.declared
    ends_in_a_bare_2 = name.subscript == "2" and name.text.endswith("2") and "_" not in name.text
    if ends_in_a_bare_2 and name.stem in others:
        raise name.error(f"Is {name.text} a square? Write ^2 for that, or _2 for a subscript.")
    for function in sorted(vocabulary.lexicon.own_functions):
        if split_name(function)[0] == name.full:
            raise name.error(f"Is {name.text} the function {function}? Then write it alike.")
    for other in sorted(others - {name.full}):
        if other.replace("_", "") == name.full.replace("_", ""):
            raise name.error(f"Is {name.text} the same as {other}? Then write it alike.")


def _is_a_sum(word: str, vocabulary: Vocabulary) -> bool:
    """Sxx and Sy are S with a subscript, as books write it, unless S is something itself."""
    has_an_s = vocabulary.is_declared("S") or "S" in vocabulary.written
    return bool(re.fullmatch("S[xy]{1,2}", word)) and not has_an_s


def _has_rows(reading: Reading, name: Name, scope: Scope) -> bool:
    """A lone x beside X and its rows x_i."""
    uses_indices = bool(reading.vocabulary.counting.sizes_of)
    return name.full == "x" and uses_indices and bool(matrix_of_rows(reading, "x", name, scope))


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
