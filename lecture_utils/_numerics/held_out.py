"""Cross-validation of least squares from one fit, without refitting.

Let W be the model's columns made orthonormal, and e the residuals of the fit to all rows. Holding
out the rows T moves the fit by −W·u, where (I − W_TᵀW_T)·u = W_Tᵀe_T. For a single row, W_TᵀW_T has
one non-zero eigenvalue, its leverage h, and the row's residual becomes e / (1 − h).

The formula divides by 1 − h, and it subtracts the held-out rows' error from the total. A fold in
which either step would lose digits is left as NaN, for the caller to refit.
"""

import numpy as np
from scipy.linalg import lapack

from .._threads import threads_for
from .._types import Array
from .basis import row_blocks
from .folds import KFold
from .problem import Problem, Solution

LARGEST_ERROR = 1e-9
SMALLEST_SHARE = 1e-5  # of the total squared error, left in the training rows


def held_out_errors(problem: Problem, solution: Solution, folds: KFold) -> tuple[Array, Array]:
    """Each row's residual when held out, and each fold's squared error on its training rows."""
    e = solution.residuals
    least_room = max(solution.rounding / LARGEST_ERROR, 1e-5)  # the smallest 1 − h to trust
    method = _leave_one_out if folds.k == folds.n else _k_fold
    with threads_for(problem.width):
        W = solution.basis.times(problem.X, solution.whitener)
        residuals, train_errors = method(W, e, solution.overlap, folds, least_room)
        train_errors[train_errors < SMALLEST_SHARE * (e @ e)] = np.nan
    return residuals, train_errors


def _k_fold(
    W: Array, e: Array, overlap: Array, folds: KFold, least_room: float
) -> tuple[Array, Array]:
    residuals, train_errors = np.full(folds.n, np.nan), np.full(folds.k, np.nan)
    total, total_pull = e @ e, e @ W  # the pull is zero unless there is a ridge penalty
    identity = np.eye(W.shape[1])
    for fold in range(folds.k if W.size else 0):
        test = folds.test(fold)
        W_test, e_test = W.take(test, axis=0), e[test]
        gram, pull = W_test.T @ W_test, e_test @ W_test
        _, too_little_room = lapack.dpotrf((1 - least_room) * identity - gram)
        if too_little_room:
            continue
        u = lapack.dposv(identity - gram, pull)[1]
        residuals[test] = e_test + W_test @ u
        train_errors[fold] = (
            total - e_test @ e_test + 2 * u @ (total_pull - pull) + u @ (overlap - gram) @ u
        )
    return residuals, train_errors


def _leave_one_out(
    W: Array, e: Array, overlap: Array, folds: KFold, least_room: float
) -> tuple[Array, Array]:
    h = np.einsum("ij,ij->i", W, W)
    residuals = e / np.where(1 - h > least_room, 1 - h, np.nan)
    spread = h.copy()
    if not np.allclose(overlap, np.eye(len(overlap)), rtol=0, atol=1e-14):
        for rows in row_blocks(*W.shape):
            spread[rows] = np.einsum("ij,ij->i", W[rows] @ overlap, W[rows])
    train_errors = (
        e @ e - e**2 + 2 * residuals * (W @ (e @ W) - h * e) + residuals**2 * (spread - h**2)
    )
    return residuals, train_errors[folds.order]
