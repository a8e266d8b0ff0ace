"""Read what stands above the line: a power, a row's number, a transpose or a prime."""

import re

from ..checker import nodes, tree
from ..checker.nodes import SCALAR, Node, number
from . import operations
from .calls import question_a_function_of_a_matrix
from .fitting import Operand, Zero, mapped
from .inspection import is_a_matrix_product, literal
from .lookup import read_upper_index
from .questions.constants import question_a_one_that_stayed_a_number
from .questions.factors import question_a_number_without_a_shape
from .questions.labels import question_an_entry_as_a_column
from .scope import Reading, Scope
from .syntax import (
    Call,
    Name,
    Norm,
    Power,
    Product,
    Signed,
    Sum,
    Syntax,
    Transposed,
    base_of,
    names_in,
    unbracketed,
    upper_index,
)


def read_power(reading: Reading, power: Power, scope: Scope) -> Operand:
    base = power.base
    row = _as_a_row(reading, power, scope)
    if row is not None:
        return row
    if isinstance(base, Power) and _as_a_row(reading, base, scope) is None:
        raise power.exponent.error("Which power comes first? Write (a^b)^c or a^(b^c).")

    exponent = reading.node(power.exponent, scope)
    is_a_letter = reading.vocabulary.is_declared("e") or "e" in scope.arguments
    if isinstance(base, Name) and base.full == "e" and not is_a_letter:
        question_a_function_of_a_matrix(power, exponent)
        return nodes.entrywise(operations.OPERATIONS["exp"].build, exponent)
    value = literal(exponent)
    if value is not None and value > 0 and value % 2 == 0:
        measured = _inside_a_length(reading, base, scope)
        if measured:  # an even power of a length needs no root, so all stays exact
            squares = operations.sum_of_squares(measured)
            return squares if value == 2 else nodes.power(squares, number(value / 2))

    operand = reading.operand(base, scope)
    if isinstance(operand, Node) and scope.by_entries and operand.shape[1] == 1:
        return nodes.entrywise(nodes.power, operand, exponent)
    if isinstance(operand, Node) and operand.is_square_matrix:
        _question_a_power_of_a_matrix(power)
    is_an_inverse = power.subscript_is_last and value is not None and value < 0
    if is_an_inverse and isinstance(operand, tree.Entry) and operand.matrix.is_square_matrix:
        raise power.error(f"Which comes first in {power.text}? Write (A^-1)_ij or 1/A_ij.")
    is_oblong = isinstance(operand, Node) and operand.shape[0] != operand.shape[1]
    if is_oblong and names_in(power.exponent):
        raise power.exponent.error(
            "Only a number or a square matrix has powers. Write ^T for a transpose, and _i or ^(i) "
            "for an entry."
        )
    return mapped(lambda x: nodes.power(x, exponent), operand)


def _question_a_power_of_a_matrix(power: Power) -> None:
    if power.span.source.is_like_numpy and re.search(r"\*\*\s*\d", power.text):
        raise power.exponent.error(
            "Is this a power of each entry, as in numpy? Then write A ⊙ A. For a power of the "
            "matrix, write ^."
        )
    letters = [name.full for name in names_in(power.exponent)]
    if len(letters) == 2 and isinstance(unbracketed(power.exponent), Product):
        raise power.exponent.error(
            "Are these the indices of an entry? Then put them below, as in (A^-1)_jk. If they are "
            "factors, give their product a name."
        )


def _as_a_row(reading: Reading, power: Power, scope: Scope) -> Operand | None:
    """What y^(i) or x'^(i) means, if the exponent numbers a row."""
    is_transposed = isinstance(power.base, Transposed)
    name = power.base.parts[0] if is_transposed else power.base
    index = upper_index(power)
    if not isinstance(name, Name) or index is None:
        return None
    row = read_upper_index(reading, name, index, scope)
    return mapped(nodes.transpose, row) if row is not None and is_transposed else row


def _inside_a_length(reading: Reading, syntax: Syntax, scope: Scope) -> Node | None:
    match syntax:
        case Norm(inside=inside, which="" | "F" | "2") | Call(function="norm", arguments=(inside,)):
            question_an_entry_as_a_column(reading, inside, scope)
            measured = reading.node(inside, scope)
            question_a_one_that_stayed_a_number(inside, measured)
            question_a_number_without_a_shape(reading, inside, measured)
            is_spectral = isinstance(syntax, Norm) and syntax.which == "2"
            return None if is_spectral and 1 not in measured.shape else measured
    return None


def read_transposed(reading: Reading, transposed: Transposed, scope: Scope) -> Operand:
    operand = reading.operand(transposed.base, scope)
    if not transposed.by_prime:
        question_an_entry_as_a_column(reading, transposed.base, scope)
    if _is_a_power_t(reading, transposed, operand):
        assert isinstance(operand, Node)
        return nodes.power(operand, reading.node(Name(transposed.span, "T"), scope))
    if isinstance(operand, Node) and operand.is_scalar:
        may_be_a_slope = transposed.by_prime and not _is_written_as_a_product(transposed.base)
        if may_be_a_slope or not is_a_matrix_product(operand):
            _question_a_transposed_number(reading, transposed, operand)
    return operand if isinstance(operand, Zero) else mapped(nodes.transpose, operand)


def _is_a_power_t(reading: Reading, written: Transposed, base: Operand) -> bool:
    """γ^T, beside a sum that runs to T − 1."""
    is_a_rate = isinstance(written.base, Name) and written.base.full in ("gamma", "rho", "q", "r")
    is_a_number = isinstance(base, Node) and base.is_scalar
    has_a_t = "T" in {*reading.vocabulary.written, *reading.vocabulary.sizes}
    return is_a_rate and is_a_number and has_a_t and not written.by_prime


def _is_written_as_a_product(number: Syntax) -> bool:
    """People transpose (yᵀXθ) to turn it round. Nobody transposes J or ‖x‖²."""
    match unbracketed(number):
        case Sum(terms=terms):
            return any(map(_is_written_as_a_product, terms))
        case Signed(term=term):
            return _is_written_as_a_product(term)
        case Call(function="tr"):
            return True
        case Product(parts=factors):
            return not any(isinstance(base_of(factor), Norm) for factor in factors)
    return False


def _question_a_transposed_number(reading: Reading, written: Transposed, node: Node) -> None:
    """Nobody transposes a plain number. It is a derivative, or a matrix that lacks its shape."""
    vocabulary = reading.vocabulary
    numbers = sorted(name.text for name in node.names if name.shape == SCALAR and not name.serial)
    if written.by_prime:
        base = written.base.text
        is_defined = base in vocabulary.abbreviations
        raise written.error(
            (f"Is {base} a function here? " if is_defined else "")
            + f"{base} is a number. If the prime is a derivative, write d/dx (…), or "
            "define g(z) and write g'(z). If it is a transpose, declare the shapes, or write ^T."
        )
    if isinstance(node, tree.Entry) and 1 not in node.matrix.shape:
        raise written.error(
            f"Is {written.text} an entry of the transpose? Then write it as in (A^T)_ij."
        )
    unknown = [x for x in numbers if x in reading.numbers]
    if (unknown and vocabulary.known_numbers is None) or not node.names or "T" in vocabulary.sizes:
        raise written.error(
            f"{written.base.text} is a number, and has no transpose. Declare its shapes, or for a "
            "power write ^(1 T). For a column of ones, write 1_n."
        )
