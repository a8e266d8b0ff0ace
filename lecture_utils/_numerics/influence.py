"""What each row does to a fit: its leverage, and its share in the robust standard errors."""

import numpy as np

from .._threads import threads_for
from .._types import Array, Rows
from .basis import row_blocks
from .problem import Problem, Solution


def mean_variances(solution: Solution, X: Rows) -> Array:
    """xᵀ(XᵀX)⁻¹x for each row x of X: the variance of its prediction, over that of the noise."""
    variances, width = np.empty(len(X)), solution.basis.width
    with threads_for(width):
        for rows in row_blocks(len(X), width):
            W = solution.basis.times(X[rows], solution.whitener)
            variances[rows] = np.einsum("ij,ij->i", W, W)
    return variances


def leverage(problem: Problem, solution: Solution) -> Array:
    weights = 1 if problem.roots is None else problem.roots**2
    return np.minimum(weights * mean_variances(solution, problem.X), 1)


def robust_errors(problem: Problem, solution: Solution) -> Array:
    """HC3: each row's noise is measured by its own held-out residual, r / (1 − h).

    A row of leverage 1 has none, so any coefficient that depends on its target gets NaN.
    """
    covariance, unmeasured = np.zeros((2, *solution.overlap.shape))
    with threads_for(problem.width):
        for rows in row_blocks(len(problem.X), problem.width):
            W = solution.orthonormal(problem, rows)
            room = 1 - np.einsum("ij,ij->i", W, W)
            alone = room < max(10 * solution.rounding, 1e-11)
            unmeasured += W[alone].T @ W[alone] if alone.any() else 0
            W *= (solution.residuals[rows] / np.where(alone, np.inf, room))[:, None]
            covariance += W.T @ W
    is_measured = solution.spreads(unmeasured) < 1e-5 * solution.spreads(solution.overlap)
    return np.where(is_measured, solution.spreads(covariance), np.nan)
