"""Read products and quotients."""

import sympy as sp

from ..checker import nodes
from ..checker.nodes import SCALAR, Node, times
from . import fitting, operations
from .fitting import Operand
from .questions.constants import ones_in_doubt, question_a_one_beside_a_matrix
from .questions.factors import (
    question_a_bracket_after_a_mean,
    question_a_factor,
    question_a_long_divisor,
    question_a_number_between_matrices,
    question_a_row,
    question_a_star,
    question_a_tight_product,
)
from .questions.labels import question_an_entry_as_a_column
from .scope import Reading, Scope
from .syntax import (
    Bars,
    Call,
    Derivative,
    Factor,
    Group,
    Name,
    Norm,
    Number,
    Ones,
    Power,
    Product,
    Quotient,
    Series,
    Syntax,
    Transposed,
    base_of,
    is_a_plain_one,
    product_of,
    touches,
)


def read_product(reading: Reading, product: Product, scope: Scope) -> Operand:
    question_a_bracket_after_a_mean(reading, product, scope)
    waiting = list(product.factors)
    operands: list[Operand] = []
    while waiting:
        if waiting[0].joint == "/":
            numerator = product.parts[: -len(waiting)]
            question_a_long_divisor(numerator, waiting)
            divisor = _divisor(reading, numerator[-1], waiting, scope)
            operands = _divided(operands, divisor, scope)
            continue
        factor = waiting.pop(0)
        if ones := _as_ones(reading, operands, factor, waiting, scope):
            operands.append(ones)
            continue
        before = fitting.product(operands) if operands and is_a_plain_one(factor.syntax) else None
        question_a_one_beside_a_matrix(reading, before, factor, waiting, scope)
        if factor.joint and not scope.by_entries and _ends_in_a_column(operands):
            return _after_a_column(reading, fitting.product(operands), [factor, *waiting], scope)
        left = operands[-1] if operands else None
        if isinstance(left, Node) and left.shape[1] != 1:
            question_an_entry_as_a_column(reading, factor.syntax, scope, (left.shape[1], sp.S.One))
        operands.append(reading.operand(factor.syntax, scope))
        if factor.joint == "*" and not _is_a_column(operands[-1]):
            question_a_star(left, factor.syntax, operands[-1])
        if waiting and not waiting[0].joint:
            following = waiting[0].syntax
            if _ends_in_a_column(operands):
                question_a_row(reading, factor.syntax, operands[-1], following, scope)
            question_a_number_between_matrices(reading, left, factor.syntax, following, scope)
            question_a_factor(reading, factor.syntax, operands[-1], following, scope)
    return _multiplied(operands, scope)


def read_quotient(reading: Reading, quotient: Quotient, scope: Scope) -> Operand:
    top = reading.operand(quotient.top, scope)
    bottom = reading.node(quotient.bottom, scope)
    return _multiplied(_divided([top], bottom, scope), scope)


def _as_ones(
    reading: Reading, before: list[Operand], factor: Factor, after: list[Factor], scope: Scope
) -> Node | None:
    """The 1 of X'1, x'1/1'1 and 1 1' is a column of ones. That of X' 1/n y is a number."""
    is_a_fraction = bool(after) and after[0].joint == "/"
    if not is_a_plain_one(factor.syntax):
        return None
    left = fitting.product(before) if before else None
    if isinstance(left, Node) and left.shape[1] != 1 and not factor.joint:
        beyond_the_divisor = list(after)
        if is_a_fraction:
            _divisor(reading, factor.syntax, beyond_the_divisor, scope)  # takes its factors out
        if is_a_fraction and beyond_the_divisor:
            return None
        is_spaced = factor.syntax.span.source.text[: factor.syntax.span.start].endswith(" ")
        is_plain = is_a_fraction and not isinstance(after[0].syntax, Group | Transposed)
        if is_plain and is_spaced and not left.is_row:  # as in X'X 1/n
            raise ones_in_doubt(factor.syntax)
        return nodes.ones((left.shape[1], sp.S.One))
    following = after[0].syntax if after and not is_a_fraction else None
    if isinstance(following, Transposed) and isinstance(following.base, Ones):
        return reading.node(following.base, scope)
    return None


def _multiplied(operands: list[Operand], scope: Scope) -> Operand:
    factors = [operand for operand in operands if isinstance(operand, Node)]
    shapes = {factor.shape for factor in factors} - {SCALAR}
    are_like_columns = len(shapes) == 1 and all(columns == 1 for _, columns in shapes)
    if scope.by_entries and len(factors) == len(operands) and are_like_columns:
        return nodes.entrywise(times, *factors)
    return fitting.product(operands)


def _is_a_column(operand: Operand) -> bool:
    return isinstance(operand, Node) and operand.is_column


def _ends_in_a_column(operands: list[Operand]) -> bool:
    return bool(operands) and _is_a_column(fitting.product(operands))


def _after_a_column(reading: Reading, column: Operand, rest: list[Factor], scope: Scope) -> Operand:
    """Between two columns of one size, a dot is the dot product."""
    other = reading.operand(product_of(rest), scope)
    if not (isinstance(column, Node) and isinstance(other, Node) and column.shape == other.shape):
        if len(rest) > 1 and _is_a_column(reading.operand(rest[0].syntax, scope)):
            raise rest[0].syntax.error("Which product comes first? Put a bracket around it.")
        return fitting.product([column, other])
    if rest[0].joint == "*":
        raise rest[0].syntax.error(
            "Which product of two columns is this? Write a'b for the dot product, or a ⊙ b for "
            "entry by entry."
        )
    return operations.inner_product(column, other)


def _divisor(reading: Reading, above: Syntax, waiting: list[Factor], scope: Scope) -> Node:
    """A divisor is one factor, as in λ/2 θ'θ, or a row and all up to its column: y / x'x."""
    run = [waiting.pop(0)]
    divisor = reading.node(run[0].syntax, scope)
    while divisor.is_row and waiting and waiting[0].joint != "/":
        run.append(waiting.pop(0))
        divisor = reading.node(product_of(run), scope)
    if not waiting:
        return divisor
    joint, following = waiting[0].joint, waiting[0].syntax
    is_half_a_dot_product = joint == "·" and _is_a_column(divisor) and not scope.by_entries
    has_another_row = not joint and len(run) > 1 and isinstance(following, Transposed)
    if is_half_a_dot_product or has_another_row:
        raise following.error(
            f"Is {following.text} under the line too? Put a bracket around the divisor."
        )
    if not joint:
        _question_reach(reading, above, run[-1].syntax, following, scope)
    elif joint != "/":
        is_a_pair = _are_a_pair(run[-1].syntax, following)
        question_a_tight_product(above, run[-1].syntax, following, is_a_pair)
    return divisor


def _divided(operands: list[Operand], divisor: Node, scope: Scope) -> list[Operand]:
    """A column divides a number or another column entry by entry, as in 1/(1 + e^-z)."""
    if _is_a_column(divisor):
        reciprocals = nodes.entrywise(nodes.inverse, divisor)
        if scope.by_entries:
            return [*operands, reciprocals]
        for others, top in [([], fitting.product(operands)), (operands[:-1], operands[-1])]:
            if isinstance(top, Node) and top.shape in (SCALAR, divisor.shape):
                return [*others, nodes.entrywise(times, top, reciprocals)]
    return [*operands, nodes.inverse(nodes.require_scalar(divisor, "divisor"))]


def _question_reach(
    reading: Reading, above: Syntax, divisor: Syntax, following: Syntax, scope: Scope
) -> None:
    """Some readers take 1/2n as n/2, and some as 1/(2n)."""
    first, second = base_of(divisor), base_of(_as_printed(following))
    # Across a space, 1/2 and λ/2 are coefficients, but (x − μ)²/2 σ² and a / b c may be neither.
    is_spaced = above.span.source.text[above.span.end : divisor.span.start].endswith("/ ")
    roots = [x for x in (first, second) if isinstance(x, Call) and x.function == "sqrt"]
    is_a_root = bool(roots) and Name in (type(first), type(second))  # as in 1/σ sqrt(2π)
    is_a_coefficient = not (is_spaced or is_a_root or isinstance(above, Power | Group))
    is_near = touches(divisor, following) or not is_a_coefficient
    is_close = is_near and _may_share_the_line(first, second)
    if isinstance(first, Name) and isinstance(second, Series) and touches(divisor, second):
        is_close = not isinstance(above, Number)  # 1/nΣx is a mean, but σ²/nΣx² is in doubt
    if isinstance(first, Group) and first.bracket and isinstance(second, Name):
        is_close = touches(divisor, following)  # as in 1/(1 − q)q
    if isinstance(first, Number) and isinstance(second, Group) and second.bracket:
        is_close = touches(divisor, following) and not isinstance(above, Number)  # s²/2(n − 1)
    if isinstance(first, Group) and isinstance(divisor, Power) and not isinstance(second, Series):
        is_close |= touches(divisor, following)  # as in 1/(2π)^{n/2}|S|^{1/2}
    is_a_measure = isinstance(following, Norm | Bars) or (
        isinstance(following, Call) and following.function in ("Var", "Cov", "E", "norm")
    )
    if isinstance(first, Number) and is_a_measure:
        is_close = touches(divisor, following) and not isinstance(above, Number)  # u/2‖u‖
    if not is_close and not _are_a_pair(first, second):
        return
    operand = reading.operand(following, scope)
    if isinstance(operand, Node) and operand.is_scalar:
        apart = "write \\frac" if divisor.span.source.is_latex else "put * before it"
        raise following.error(
            f"Is {following.text} under the line too? If so, write "
            f"/({divisor.text} {following.text}). If not, {apart}."
        )


def _as_printed(factor: Syntax) -> Syntax:
    """What begins it, without the braces that LaTeX does not print."""
    if isinstance(factor, Group) and not factor.bracket:
        inside = factor.items[0]
        return _as_printed(inside.parts[0] if isinstance(inside, Product) else inside)
    return factor


def _are_a_pair(divisor: Syntax, following: Syntax) -> bool:
    """The ‖x‖ ‖y‖ of a cosine, or the s_x s_y of a correlation."""
    match divisor, following:
        case Name(subscript=one), Name(subscript=other) if one and other:
            return one != other and divisor.text[0] == following.text[0]
        case Call(function=one), Call(function=other):
            return one == other
    return isinstance(divisor, Norm | Bars) and isinstance(following, Norm | Bars)


def _may_share_the_line(divisor: Syntax, following: Syntax) -> bool:
    """1/2(a + b) and 1/(2n)‖r‖² begin with a coefficient for every reader."""
    match divisor, following:
        case _, Series() | Derivative():
            return False
        case Number(), _:
            is_a_root = isinstance(following, Call) and following.function == "sqrt"
            return is_a_root or isinstance(following, Name)
        case Group(), _:
            return isinstance(following, Group)
    return True
