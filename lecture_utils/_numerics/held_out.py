"""Cross-validation of least squares from one fit, without refitting.

Let W be the model's columns made orthonormal, and e the residuals of the fit to all rows. Holding
out the rows T moves the fit by −W·u, where (I − W_TᵀW_T)·u = W_Tᵀe_T. For a single row, W_TᵀW_T has
one non-zero eigenvalue, its leverage h, and the row's residual becomes e / (1 − h).

The formula divides by 1 − h, and it subtracts the held-out rows' error from the total. A fold in
which either step would lose digits is left as NaN, for the caller to refit.
"""

from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from .._threads import threads_for
from .._types import Array
from .basis import row_blocks
from .folds import Folding
from .problem import Problem, Solution

LARGEST_ERROR = 1e-9
SMALLEST_SHARE = 1e-5  # of the total squared error, left in the training rows
MOST_ROUNDS = 200


def held_out_errors(
    problem: Problem, solution: Solution, folds: Folding, changes: Array | None = None
) -> tuple[Array, Array]:
    """Each row's residual when held out, and each fold's squared error on its training rows.

    For leave-one-out, `changes[i, j]` is the share by which the penalty on θⱼ grows without row i.
    """
    with threads_for(min(folds.n, problem.width)):
        fit = _WholeFit(problem, solution)
        if folds.k < folds.n:
            residuals, train_errors = fit.k_fold(folds)
        else:
            blocks = row_blocks(folds.n, problem.width)
            found = np.hstack([fit.leave_one_out(rows, changes) for rows in blocks])
            residuals, train_errors = found[0], found[1, folds.tested]
    train_errors[train_errors < SMALLEST_SHARE * fit.total] = np.nan
    return problem.unweighted(residuals), train_errors


class _WholeFit:
    def __init__(self, problem: Problem, solution: Solution) -> None:
        self.problem, self.solution, self.e = problem, solution, solution.residuals
        self.least_room = max(solution.rounding / LARGEST_ERROR, 1e-5)  # the least 1 − h to trust
        self.total, self.overlap = self.e @ self.e, solution.overlap
        self.pull = np.zeros(len(self.overlap))  # Wᵀe, which is zero without a ridge penalty
        for rows in row_blocks(len(self.e), problem.width) if problem.has_ridge else []:
            self.pull += self.e[rows] @ solution.orthonormal(problem, rows)

    def k_fold(self, folds: Folding) -> tuple[Array, Array]:
        residuals, train_errors = np.full(folds.n, np.nan), np.full(folds.k, np.nan)
        identity = np.eye(len(self.overlap))
        for fold in range(folds.k if identity.size else 0):
            test = folds.test(fold)
            W = np.empty((len(test), len(identity)))
            for part in row_blocks(len(test), self.problem.width):
                W[part] = self.solution.orthonormal(self.problem, test[part])
            e = self.e[test]
            gram, pull = W.T @ W, e @ W
            _, too_little_room = lapack.dpotrf((1 - self.least_room) * identity - gram)
            if too_little_room:
                continue
            u = lapack.dposv(identity - gram, pull)[1]
            residuals[test] = e + W @ u
            moved = 2 * u @ (self.pull - pull) + u @ (self.overlap - gram) @ u
            train_errors[fold] = self.total - e @ e + moved
        return residuals, train_errors

    def leave_one_out(self, rows: slice, changes: Array | None) -> tuple[Array, Array]:
        W, e = self.solution.orthonormal(self.problem, rows), self.e[rows]
        h = _dots(W, W)
        room = np.where(1 - h > self.least_room, 1 - h, np.nan)
        residuals = e / room
        if not self.problem.has_ridge:
            return residuals, self.total - e * residuals
        u = W * residuals[:, None]
        if changes is not None:
            u = self._with_changed_penalty(W, room, u, changes[rows])
            residuals = e + _dots(W, u)
        everywhere = self.total + 2 * u @ self.pull + _dots(u @ self.overlap, u)
        return residuals, everywhere - residuals**2

    def _with_changed_penalty(self, W: Array, room: Array, start: Array, changes: Array) -> Array:
        """The change is slight for most rows, so correcting u for it again and again settles."""
        strengths = self.problem.strengths
        L, penalised = strengths[:, None] * self.solution.theta_whitener, strengths * self.theta
        u, moving = start.copy(), np.arange(len(W))
        for _ in range(MOST_ROUNDS):
            push = (changes[moving] * (penalised - u[moving] @ L.T)) @ L
            push += W[moving] * (_dots(W[moving], push) / room[moving])[:, None]
            step = np.abs(start[moving] + push - u[moving]).max(axis=1)
            u[moving] = start[moving] + push
            u[moving[step > 1e50 * np.sqrt(self.total)]] = np.nan  # it will never settle
            moving = moving[step > 1e-13 * np.abs(u[moving]).max(axis=1)]
            if not moving.size:
                break
        u[moving] = np.nan
        return u

    @cached_property
    def theta(self) -> Array:
        return self.solution.theta


def _dots(A: Array, B: Array) -> Array:
    return np.einsum("ij,ij->i", A, B)
