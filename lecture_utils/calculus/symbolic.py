"""Algebra that holds for matrices of every size.

sympy expands products, but it does not see that tr(AB) = tr(BA), or that a 1 × 1 product equals its
transpose. So each scalar term is written as a trace, and each trace in one agreed order.
"""

from typing import Any

import sympy as sp

from .gradient import Gradient, is_scalar


def normal_form(expression: Any) -> Any:
    """A sum of products in which equal terms look alike."""
    expression = _without_gradients(expression)
    if expression.is_Matrix and is_scalar(expression):
        expression = sp.Trace(expression)
    expression = expression.replace(sp.Trace, _ordered_trace)
    return _expanded(expression)


def difference(new: Any, old: Any) -> Any:
    """new − old, in normal form."""
    return _expanded(normal_form(new) - normal_form(old))


def _expanded(expression: Any) -> Any:
    if expression.is_Matrix:
        return expression.doit().expand().doit()
    return expression.replace(sp.Derivative, sp.diff).expand()


def _without_gradients(expression: Any) -> Any:
    def worked_out(function: Any, variable: Any) -> Any:
        if isinstance(variable, sp.Transpose):  # sympy cannot differentiate by Aᵀ, so call it W
            W = sp.MatrixSymbol("_W", *variable.shape)
            return worked_out(function.subs(variable.arg, W.T), W).subs(W, variable)
        # One term at a time: sympy takes the derivative of a sum of traces to be zero.
        total = sp.ZeroMatrix(*Gradient(function, variable).shape)
        for term in sp.Add.make_args(normal_form(function)):
            if term.has(variable):
                amount, rest = term.as_coeff_Mul() if not term.is_Matrix else (1, term)
                total += amount * rest.diff(variable)
        return total

    return expression.replace(Gradient, worked_out)


def _ordered_trace(matrix: Any) -> Any:
    matrix = _expanded(matrix)
    total = sp.S.Zero
    for term in matrix.args if isinstance(matrix, sp.MatAdd) else [matrix]:
        coefficient, product = term.as_coeff_mmul()
        factors = product.args
        backwards = [factor.T for factor in reversed(factors)]
        rotations = [
            sp.MatMul(*word[i:], *word[:i]).doit()
            for word in (factors, backwards)
            for i in range(len(word))
        ]
        first = min(rotations, key=lambda word: (not is_scalar(word), str(word)))
        total += 0 if first.is_ZeroMatrix else coefficient * sp.Trace(first)
    return total
