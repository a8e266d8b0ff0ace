"""Write an expression out entry by entry at given sizes, where derivatives are ordinary ones."""

from functools import reduce
from operator import add, mul
from typing import Any

import sympy as sp
from sympy.matrices.expressions.matexpr import MatrixElement

from .gradient import Gradient


def size_symbols(expressions: list[Any]) -> list[sp.Symbol]:
    """The symbols that stand for sizes, with n and m first."""
    sizes = []
    for expression in expressions:
        for matrix in expression.atoms(sp.MatrixSymbol, sp.Identity, sp.ZeroMatrix):
            sizes += matrix.shape
        sizes += [limit[-1] for total in expression.atoms(sp.Sum) for limit in total.limits]
    symbols = set().union(*(sp.sympify(size).free_symbols for size in sizes))
    return sorted(symbols, key=lambda size: (size.name != "n", size.name != "m", size.name))


def distinct_sizes(symbols: list[sp.Symbol], smallest: int = 2) -> dict[sp.Symbol, int]:
    """No two sizes are equal, so a misplaced transpose cannot hide in a square matrix."""
    return {symbol: smallest + len(symbols) - 1 - i for i, symbol in enumerate(symbols)}


def written_out(expression: Any, sizes: dict[sp.Symbol, int]) -> sp.Matrix:
    """The expression as a matrix of ordinary formulas. A scalar is a 1 × 1 matrix."""
    value = _evaluate(expression, {symbol: sp.Integer(size) for symbol, size in sizes.items()})
    return _matrix(value)


def _matrix(value: Any) -> sp.Matrix:
    return sp.Matrix(value if value.is_Matrix else [[value]])


def _entry(name: str, *indices: Any) -> sp.Symbol:
    return sp.Symbol(f"{name}_{''.join(map(str, indices))}", real=True)


def _evaluate(e: Any, known: dict[Any, Any]) -> Any:
    def value(part: Any) -> Any:
        return _evaluate(part, known)

    match e:
        case sp.MatrixSymbol():
            return sp.Matrix(*map(value, e.shape), lambda i, j: _entry(e.name, i + 1, j + 1))
        case sp.Indexed():
            return _entry(str(e.base), *map(value, e.indices))
        case sp.MatrixBase():
            return sp.Matrix(e).applyfunc(value)
        case sp.Identity():
            return sp.eye(value(e.rows))
        case sp.ZeroMatrix():
            return sp.zeros(*map(value, e.shape))
        case MatrixElement():
            return value(e.parent)[value(e.i), value(e.j)]
        case sp.Transpose():
            return value(e.arg).T
        case sp.Trace():
            return _trace(value(e.arg), e)
        case sp.Determinant():
            return value(e.arg).det()
        case sp.Inverse():
            return _inverse(value(e.arg), e)
        case sp.MatPow():
            return value(e.base) ** value(e.exp)
        case sp.MatAdd() | sp.MatMul():
            return reduce(add if isinstance(e, sp.MatAdd) else mul, map(value, e.args))
        case Gradient():
            return _differentiate(*map(value, e.args))
        case sp.Derivative():
            variables = [v for v, times in e.variable_count for _ in range(times)]
            return reduce(_differentiate, map(value, variables), value(e.expr))
        case sp.Sum():
            *inner, (index, first, last) = e.limits
            term = sp.Sum(e.function, *inner) if inner else e.function
            steps = map(sp.Integer, range(value(first), value(last) + 1))
            return reduce(add, (_evaluate(term, {**known, index: i}) for i in steps))
    if e.is_Matrix:
        raise ValueError(f"The checker does not know {type(e).__name__}. Write it out in products.")
    return e.func(*map(value, e.args)) if e.args else known.get(e, e)


def _trace(matrix: Any, source: Any) -> Any:
    if not matrix.is_square:
        raise ValueError(f"{source} has no meaning: a trace needs a square matrix.")
    return matrix.trace()


def _inverse(matrix: Any, source: Any) -> Any:
    if not matrix.is_square:
        raise ValueError(f"{source} has no meaning: an inverse needs a square matrix.")
    determinant = sp.expand(matrix.det(method="berkowitz"))
    if determinant == 0:
        raise ValueError(f"{source} does not exist: the matrix is singular when n exceeds p.")
    return matrix.adjugate() / determinant


def _differentiate(function: Any, variable: Any) -> Any:
    if not variable.is_Matrix:
        return function.diff(variable)
    function = _matrix(function)
    if function.shape == (1, 1):
        return variable.applyfunc(function[0].diff)
    return function.jacobian(variable).T
