"""The lectures' formulas, on plain arrays and in the lectures' symbols. Start reading here.

X is n × p and already holds its column of ones; y has n entries and theta has p, both flat.
Nothing is checked. In a notebook, `lu.lecture.ridge??` shows a function's code.
"""

from .descent import gradient_descent
from .differences import central_differences, one_sided_differences
from .least_squares import cost, gradient, normal_equations, ridge
from .logistic import log_loss, log_loss_gradient, sigmoid
from .solvers import cholesky, inverse, qr, svd
from .validation import k_fold, leave_one_out, leverage

__all__ = [
    "central_differences",
    "cholesky",
    "cost",
    "gradient",
    "gradient_descent",
    "inverse",
    "k_fold",
    "leave_one_out",
    "leverage",
    "log_loss",
    "log_loss_gradient",
    "normal_equations",
    "one_sided_differences",
    "qr",
    "ridge",
    "sigmoid",
    "svd",
]
