"""Arithmetic that never rounds silently: exact fractions, or balls known to hold the true value.

python-flint supplies both. A value is a fraction until exp, log or a root makes it a ball.
"""

from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, TypeAlias

import sympy as sp
from flint import arb, arb_mat, fmpq, fmpq_mat

from .limits import Undecidable

Value: TypeAlias = Any  # fmpq or arb, or a matrix of either

BITS = 768  # about 230 digits
LONGEST_FRACTION = 20_000  # bits; a longer one becomes a ball, which stays quick


def fraction(value: Fraction | float | int) -> Value:
    return fmpq(*Fraction(value).as_integer_ratio())


def as_fraction(value: Value) -> Fraction:
    """An exact number, or the middle of a ball."""
    if not is_exact(value) and abs(value.mid().man_exp()[1]) > 10 * LONGEST_FRACTION:
        raise Undecidable("Its numbers are too large or too small to work with.")
    exact = value if is_exact(value) else value.mid().fmpq()
    return Fraction(int(exact.p), int(exact.q))


def as_float(value: Value) -> float:
    return float(arb(value))


def is_exact(value: Value) -> bool:
    return isinstance(value, fmpq | fmpq_mat)


def is_matrix(value: Value) -> bool:
    return isinstance(value, fmpq_mat | arb_mat)


def entries(value: Value) -> list[Value]:
    return value.entries() if is_matrix(value) else [value]


def matrix(rows: int, columns: int, items: list[Value]) -> Value:
    return (fmpq_mat if all(map(is_exact, items)) else arb_mat)(rows, columns, items)


def like(model: Value, items: list[Value]) -> Value:
    """These entries, in the shape of `model`."""
    return matrix(model.nrows(), model.ncols(), items) if is_matrix(model) else items[0]


def eye(rows: int) -> Value:
    return fmpq_mat(rows, rows, [int(i == j) for i in range(rows) for j in range(rows)])


def as_ball(value: Value) -> Value:
    return arb_mat(value) if is_matrix(value) else arb(value)


def multiply(left: Value, right: Value) -> Value:
    if is_exact(left) != is_exact(right):
        return as_ball(left) * as_ball(right)
    return shortened(left * right)


def shortened(value: Value) -> Value:
    if is_exact(value) and any(x.height_bits() > LONGEST_FRACTION for x in entries(value)):
        return as_ball(value)
    return value


def sign_of(value: Value) -> int | None:
    """None if a ball is too wide to tell."""
    if value > 0:
        return 1
    if value < 0:
        return -1
    return 0 if value == 0 else None


def agreement(a: Value, b: Value, digits: int) -> Literal["equal", "different", "unclear"]:
    """Balls are different only if they do not overlap, and equal only if both are narrow."""
    if is_exact(a) and is_exact(b):
        return "equal" if a == b else "different"
    narrow, tolerance = True, arb(10) ** -digits
    for x, y in zip(entries(as_ball(a)), entries(as_ball(b)), strict=True):
        if sign_of(x - y):
            return "different"
        scale = x.abs_lower() + y.abs_lower()
        narrow = narrow and (x - y).rad() <= tolerance * (scale if scale > 0 else 1)
    return "equal" if narrow else "unclear"


def for_reading(value: Value) -> Any:
    """A sympy number or matrix: a short fraction or decimal as it is, and others to 6 digits."""
    if is_matrix(value):
        items = [for_reading(x) for x in entries(value)]
        return sp.ImmutableMatrix(value.nrows(), value.ncols(), items)
    if not is_exact(value):
        return sp.S.Zero if value.contains(0) else sp.Float(value.str(6, radius=False), 6)
    exact = sp.Rational(as_fraction(value))
    if abs(exact) >= 10**15:
        return sp.Float(exact, 6)
    if exact.q == 1 or (abs(exact) < 5 and exact.q < 100):
        return exact
    if 10**15 % exact.q == 0:
        return sp.Float(str(Decimal(exact.p) / Decimal(exact.q)), "")
    return exact if exact.q < 1000 else sp.Float(exact, 6)
