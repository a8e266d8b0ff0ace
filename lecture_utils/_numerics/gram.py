"""The fast route, for large problems: Cholesky on centred columns.

Nearly dependent columns leave the Cholesky factor with few digits. It still makes them nearly
orthonormal, so factoring those once more mends it, and one precise step then mends the answer.
"""

import numpy as np
from scipy.linalg import lapack

from .._types import Array
from .basis import Basis, power_of_two, row_blocks
from .compensated import EPS, two_sum
from .problem import Problem, Solution
from .splitting import precise_descent

LARGEST_CONDITION = 1e7  # of the scaled XᵀX, by LAPACK's 1-norm estimate
LARGEST_MENDED_CONDITION = 1e12  # for a table so large that the careful route would be slow
HUGE = 250_000  # rows times coefficients
ONE_PASS_ERROR = 3e-12  # an error estimate above this earns one step of refinement
LARGEST_OFFSET = 1e6  # a column's mean over its spread; beyond it, rounding in X hides the rank


def solve(problem: Problem, y: Array) -> Solution | None:
    """Solve from XᵀX, or return None if that would lose too many digits."""
    X, p = problem.X, problem.width
    sample = slice(None, None, max(1, len(X) // 256))
    basis = _basis(problem, X[sample])
    level = y[sample].mean() if problem.intercept else 0.0
    unit = power_of_two(np.abs(y - level).max())
    centred_y = problem.weighted((y - level) / unit)

    gram, moments = _normal_equations(problem, basis, centred_y)
    spreads = np.sqrt(np.diag(gram)[basis.starts] / problem.total_weight) * basis.scales[0]
    least_spreads = np.maximum(np.abs(basis.nodes[0]) / LARGEST_OFFSET, 1e-100)
    if basis.exhausted or np.any(spreads <= least_spreads):
        return None
    limit = LARGEST_MENDED_CONDITION if len(X) * p > HUGE else LARGEST_CONDITION
    whitener, condition = _inverse_cholesky_factor(gram)
    penalty = np.zeros((0, p))
    if problem.has_ridge and condition < limit:
        penalty = basis.penalty(problem.strengths)[0]
        whitener, condition = _inverse_cholesky_factor(gram + penalty.T @ penalty)
    if not condition < limit:
        return None

    def fitted(weights: Array) -> Array:
        return problem.weighted(basis.times(X, weights))

    weights, rounding = whitener @ (moments @ whitener), condition * EPS
    offset = level * np.eye(1, p)[0]
    if condition < LARGEST_CONDITION:
        residuals = centred_y - fitted(weights)
        if rounding > ONE_PASS_ERROR:
            descent = -penalty.T @ (penalty @ weights)
            for rows in row_blocks(len(X), p):
                descent += residuals[rows] @ problem.columns(basis, rows)
            correction = whitener @ (descent @ whitener)
            weights += correction
            residuals -= fitted(correction)
        answer, residuals = two_sum(weights * unit, offset), residuals * unit
    else:
        whitener, rounding = _mended(problem, basis, penalty, whitener), np.sqrt(condition) * EPS
        weights = weights * unit + offset
        residuals, descent = precise_descent(problem, basis, y, weights)
        correction = whitener @ ((descent - penalty.T @ (penalty @ weights)) @ whitener)
        answer, residuals = two_sum(weights, correction), residuals - fitted(correction)

    whitened_penalty = penalty @ whitener
    return Solution(
        basis,
        weights=answer,
        residuals=residuals,
        rank=p,
        whitener=whitener,
        overlap=np.eye(p) - whitened_penalty.T @ whitened_penalty,
        rounding=rounding,
        dependent=np.empty(0, dtype=np.intp),
    )


def _normal_equations(problem: Problem, basis: Basis, y: Array) -> tuple[Array, Array]:
    """BᵀB and Bᵀy, added up block by block."""
    n, p = len(y), basis.width
    gram, moments = np.zeros((p, p)), np.zeros(p)
    needs_no_copy = basis.is_plain and problem.roots is None
    first = basis.first if needs_no_copy else 0  # 1 if the ones are added by hand
    for rows in row_blocks(n, p):
        B = problem.X[rows] if needs_no_copy else problem.columns(basis, rows)
        gram[first:, first:] += B.T @ B
        moments[first:] += y[rows] @ B
        if first:
            gram[0, 1:] += np.ones(len(B)) @ B
    if first:
        gram[0, 0], gram[1:, 0], moments[0] = n, gram[0, 1:], y.sum()
    return gram, moments


def _mended(problem: Problem, basis: Basis, penalty: Array, whitener: Array) -> Array:
    gram = (penalty @ whitener).T @ (penalty @ whitener)
    for rows in row_blocks(len(problem.X), basis.width):
        W = problem.weighted(basis.times(problem.X[rows], whitener), rows)
        gram += W.T @ W
    return whitener @ _inverse_cholesky_factor(gram)[0]


def _basis(problem: Problem, sample: Array) -> Basis:
    """Without powers a rough centre is enough, and it is needed only if one is far from 0."""
    if problem.has_powers:
        return Basis.around(problem.X, problem.intercept, problem.degrees)
    centre = sample.mean(axis=0, keepdims=True)
    if problem.intercept and np.any(np.abs(centre) > 2 * sample.std(axis=0)):
        return Basis(problem.intercept, problem.degrees, centre, np.ones_like(centre))
    return Basis.raw(problem.intercept, problem.degrees)


def _inverse_cholesky_factor(gram: Array) -> tuple[Array, float]:
    """F with Fᵀ·gram·F = I, and the condition number of gram scaled to a unit diagonal."""
    lengths = np.sqrt(np.diag(gram))
    if not np.all((lengths > 0) & np.isfinite(lengths)):
        return gram, np.inf
    scaled = gram / np.outer(lengths, lengths)
    factor, failed = lapack.dpotrf(scaled)
    if failed:
        return gram, np.inf
    reciprocal, _ = lapack.dpocon(factor, np.abs(scaled).sum(axis=0).max())
    return lapack.dtrtri(factor)[0] / lengths[:, None], 1 / max(reciprocal, EPS**2)
