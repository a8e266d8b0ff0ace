"""The careful route: QR on a well-chosen basis, then Björck's refinement with 32-digit residuals.

The minimiser w and its residuals r solve r + Bw = y and Bᵀr = 0 together. Each round measures both
equations precisely and corrects w and r with the same factorisation, which gains about 16 − log₁₀ κ
digits. A ridge penalty is a few more rows under B, with zeros under y.
"""

import numpy as np
from scipy.linalg import lapack, qr

from .._types import Array, Indices
from . import compensated
from .basis import Basis, power_of_two, row_blocks
from .compensated import EPS, Pair
from .problem import Problem, Solution

MOST_ROUNDS = 40
HARMLESS_CONDITION = 100  # below this, the factorisation alone keeps 13 digits


class Factorisation:
    """B = QR, and the SVD of the small matrix R, which reveals the rank."""

    def __init__(self, problem: Problem, basis: Basis) -> None:
        self.problem, self.basis = problem, basis
        n, p = len(problem.X), basis.width
        B = np.empty((n, p), order="F")  # the only copy of X; QR overwrites it
        for rows in row_blocks(n, p):
            B[rows] = problem.columns(basis, rows)
        (reflectors, self.tau), R = qr(B, overwrite_a=True, mode="raw", check_finite=False)
        self.reflectors = reflectors[:, : len(self.tau)]

        # Each x was rounded before we saw it. Shifting leaves that error and shrinks the column.
        lengths = np.linalg.norm(R, axis=0)
        self.inherited = np.zeros(p)
        if basis.intercept:
            offsets = lengths[0] * np.abs(basis.nodes[0]) / basis.scales[0]
            relative = offsets / np.maximum(lengths[basis.starts], EPS)
            self.inherited[1:] = np.repeat(EPS * relative, basis.degrees)
        noise_only = self.inherited >= 1
        noise_only[list(basis.exhausted)] = True
        R[:, noise_only], self.inherited[noise_only] = 0, 0

        self._decompose(R, self.inherited)
        self.rank = self.U.shape[1]
        self.penalty = basis.penalty(problem.strengths)
        if problem.has_ridge:
            self._decompose(np.vstack([R, self.penalty[0]]), np.zeros(p))

    def _decompose(self, matrix: Array, inherited: Array) -> None:
        lengths = np.hypot.reduce(matrix, axis=0, initial=0)
        self.lengths = np.where(lengths > 0, lengths, 1)
        U, s, Vt = np.linalg.svd(matrix / self.lengths, full_matrices=False)
        own_rounding = EPS * s[0] * (self.basis.width + 4 * np.sqrt(len(self.problem.X)))
        kept = s > own_rounding + np.abs(Vt) @ inherited
        self.U, self.V = U[:, kept], Vt[kept].T
        self.whitener = self.V / s[kept] / self.lengths[:, None]
        self.whitener[lengths == 0] = 0
        self.condition = s[0] / s[kept][-1] if kept.any() else 1.0

    def _apply_q(self, vector: Array, transposed: bool) -> Array:
        side = "T" if transposed else "N"
        return lapack.dormqr("L", side, self.reflectors, self.tau, vector[:, None], 1)[0][:, 0]

    def correction(self, fit_error: Array, slope_error: Array) -> tuple[Array, Array]:
        """Solve dr + B·dw = fit_error and Bᵀ·dr = slope_error for dw and dr."""
        n, k = len(self.problem.X), len(self.tau)
        rotated = np.concatenate([self._apply_q(fit_error[:n], True)[:k], fit_error[n:]])
        step = rotated @ self.U - slope_error @ self.whitener
        explained = self.U @ step
        in_data = self._apply_q(np.concatenate([explained[:k], np.zeros(n - k)]), False)
        return self.whitener @ step, fit_error - np.concatenate([in_data, explained[k:]])

    def errors(self, y: Array, weights: Pair, residuals: Pair) -> tuple[Array, Array]:
        """y − r − Bw and −Bᵀr, each computed with 32 digits and then rounded."""
        n, p = len(self.problem.X), self.basis.width
        fit_error, slope = np.empty_like(y), (np.zeros(p), np.zeros(p))
        penalty_rows = [slice(n, None)] if len(y) > n else []
        for rows in [*row_blocks(n, p, cells=2**13), *penalty_rows]:
            B = self.problem.precise_columns(self.basis, rows) if rows.start < n else self.penalty
            r = residuals[0][rows], residuals[1][rows]
            high, low = compensated.add(
                r, compensated.vector_times_matrix(weights, (B[0].T, B[1].T))
            )
            fit_error[rows] = (y[rows] - high) - low
            slope = compensated.add(slope, compensated.vector_times_matrix(r, B))
        return fit_error, -slope[0]

    def dependent_terms(self) -> Indices:
        """The raw terms that take part in some combination of columns that equals zero."""
        if self.V.shape[1] == self.basis.width:
            return np.empty(0, dtype=np.intp)
        T, p = self.basis.conversion, self.basis.width
        # A term that lies well outside the span of V needs no closer look.
        scaled = T * (self.lengths.min() / self.lengths)
        moved = np.sum((scaled @ self.V) ** 2, axis=1) < 0.99 * (scaled**2).sum(axis=1)
        unsure = np.flatnonzero(~moved)
        T = T[unsure]
        parts = np.flatnonzero(abs(T).sum(axis=0))
        T = T[:, parts]
        noise = min(1e-9 + 10 * self.inherited.max() + EPS * self.condition, 1e-3)
        for block in row_blocks(p, len(parts)):  # of the projection onto the null space, I − VVᵀ
            null_space = (parts[:, None] == np.arange(p)[block]) - self.V[parts] @ self.V[block].T
            null_space[np.abs(null_space) < noise] = 0
            directions = null_space / self.lengths[parts, None]
            moved[unsure] |= np.any(abs(T @ directions) > 1e-7 * (abs(T) @ abs(directions)), axis=1)
        return np.flatnonzero(moved)


def _factorise(problem: Problem) -> Factorisation:
    def factorise(shifted: bool) -> Factorisation:
        basis = Basis.around(problem.X, problem.intercept, problem.degrees, shifted)
        return Factorisation(problem, basis)

    def trouble(factors: Factorisation) -> tuple[int, float]:
        return -factors.U.shape[1], factors.condition

    best = factorise(shifted=True)
    if problem.has_ridge and problem.has_powers:
        # The penalty is on raw coefficients, so a strong one is better behaved in raw powers.
        rank, best = best.rank, min(best, factorise(shifted=False), key=trouble)
        best.rank = rank
    return best


def solve(problem: Problem, y: Array, in_a_hurry: bool = False) -> Solution:
    """In a hurry, a well-conditioned problem is not refined."""
    factors = _factorise(problem)
    n, p = len(y), factors.basis.width
    y = problem.weighted(y)
    unit = power_of_two(np.abs(y).max())
    target = np.concatenate([y / unit, np.zeros(len(factors.penalty[0]))])

    step, residual_step = factors.correction(target, np.zeros(p))
    weights, residuals = (step, np.zeros(p)), (residual_step, np.zeros_like(target))
    sizes = [np.abs(step * factors.lengths).max()]
    magnitude = max(sizes[0], np.abs(target).max())
    T = factors.basis.conversion
    sensitivity = abs(T) @ (1 / factors.lengths)  # how far an error in the weights moves each θⱼ
    error_left = 0.0
    for _ in range(0 if in_a_hurry and factors.condition < HARMLESS_CONDITION else MOST_ROUNDS):
        step, residual_step = factors.correction(*factors.errors(target, weights, residuals))
        weights = compensated.add(weights, (step, np.zeros(p)))
        residuals = compensated.add(residuals, (residual_step, np.zeros(1)))
        sizes.append(np.abs(step * factors.lengths).max())
        error_left = sizes[-1] * min(1, 1e4 * EPS * factors.condition)
        stalled = len(sizes) > 3 and sizes[-1] > sizes[-3] / 2
        every_digit = np.all(error_left * sensitivity <= 1e-17 * np.abs(T @ weights[0]))
        if every_digit or stalled or sizes[-1] < 1e-100 * magnitude:
            break

    in_data = factors.U[: len(factors.tau)]
    return Solution(
        factors.basis,
        weights=(weights[0] * unit, weights[1] * unit),
        residuals=residuals[0][:n] * unit,
        rank=factors.rank,
        whitener=factors.whitener,
        overlap=in_data.T @ in_data,
        rounding=factors.condition * EPS,
        dependent=factors.dependent_terms(),
        settled=bool(error_left <= 1e-13 * magnitude),
    )
