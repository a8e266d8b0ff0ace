"""∇ as a symbol, so that a derivation can write a gradient before working it out."""

from typing import Any

import sympy as sp


class Gradient(sp.MatrixExpr):
    """∇ of a scalar has the shape of the variable. ∇ of a gradient is the Hessian."""

    @property
    def shape(self) -> tuple[Any, Any]:
        function, variable = self.args
        return variable.shape if is_scalar(function) else (variable.rows, function.rows)

    def doit(self, **hints: Any) -> "Gradient":
        return self  # sympy's own matrix derivative is not trusted without a check


def is_scalar(expression: Any) -> bool:
    return getattr(expression, "shape", (1, 1)) == (1, 1)


def grad(function: Any, variable: Any) -> Any:
    """The gradient of `function` with respect to a symbol, a MatrixSymbol or its transpose."""
    if isinstance(variable, sp.Symbol):
        return sp.Derivative(function, variable)
    symbol = variable.arg if isinstance(variable, sp.Transpose) else variable
    if not isinstance(symbol, sp.MatrixSymbol):
        raise ValueError(f"The variable must be a Symbol or a MatrixSymbol, but got {variable}.")
    if not is_scalar(function) and (function.cols != 1 or variable.cols != 1):
        raise ValueError(
            f"grad needs a scalar function, but this one has shape {function.shape}. "
            "Take its trace, or one of its entries."
        )
    return Gradient(sp.sympify(function), variable)
