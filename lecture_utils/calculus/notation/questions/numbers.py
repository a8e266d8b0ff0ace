"""A name that nothing explains is a number, if a reader too would take it for one."""

import re
from collections.abc import Collection, Sequence

from ...checker.nodes import SCALAR
from ..indices import letters_in
from ..known import matrix_named, matrix_of_rows
from ..names import is_a_letter, letter_of, split_name
from ..scope import Reading, Scope
from ..syntax import Bars, Call, Name, Power, Product, Syntax, base_of, names_in, walk
from ..vocabulary import Vocabulary
from .spelling import question_a_word

USUAL_MATRICES = {*"ABDHPQUVW", "Lambda", "Omega", "Phi", "Psi", "Gamma"}


def require_a_number(reading: Reading, name: Name, scope: Scope) -> None:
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
    bodies = [abbreviation.body for abbreviation in vocabulary.abbreviations.values()]
    others = vocabulary.written | vocabulary.lexicon.declared | vocabulary.in_equations
    others |= {other.full for other in names_in(*bodies)}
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


def question_matrices_without_shapes(
    formulas: Sequence[Syntax], numbers: Collection[str], vocabulary: Vocabulary
) -> None:
    """As numbers, A and B would pass A B = B A, and (A + B)⁻¹ would be a plain reciprocal."""
    doubtful = {*numbers} - {name.text for name in vocabulary.random}
    if vocabulary.known_numbers is not None:
        return
    for part in walk(*formulas):
        for name in _where_a_matrix_is_usual(part, vocabulary):
            if name.full in doubtful:
                raise name.error(
                    f"Is {name.text} a matrix? It has no shape, so it would be a number."
                    + vocabulary.advice(name.full, "n x n")
                    + vocabulary.advice(name.full)
                )


def _where_a_matrix_is_usual(part: Syntax, vocabulary: Vocabulary) -> list[Name]:
    match part:
        case Power(base=inside, exponent=exponent) if re.search(r"[-−⁻]\s*[1¹]\W*$", exponent.text):
            return [name for name in names_in(inside) if name.full in {*"ABCHPQSWX"}]
        case Call(function="inv", arguments=(inside,)) | Bars(inside=inside):
            return [name for name in names_in(inside) if name.full in {*"ABC"}]
        case Product(factors=factors):
            multiplied = [base_of(factor.syntax) for factor in factors if factor.joint != "/"]
            names = [x for x in multiplied if isinstance(x, Name)]
            if any(vocabulary.shapes.get(name.full, SCALAR) != SCALAR for name in names):
                return [name for name in names if name.full in USUAL_MATRICES]
            capitals = [name for name in names if name.full in {*"ABC"}]
            return capitals if len({name.full for name in capitals}) > 1 else []
    return []
