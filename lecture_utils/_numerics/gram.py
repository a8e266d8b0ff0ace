"""The fast route, for large problems: Cholesky on centred columns, if they are well conditioned."""

import numpy as np
from scipy.linalg import lapack

from .._types import Array
from .basis import Basis, power_of_two, row_blocks
from .compensated import EPS, two_sum
from .problem import Problem, Solution

LARGEST_CONDITION = 1e7  # of the scaled XᵀX, by LAPACK's 1-norm estimate
ONE_PASS_ERROR = 3e-12  # an error estimate above this earns one step of refinement
LARGEST_OFFSET = 1e6  # a column's mean over its spread; beyond it, rounding in X hides the rank


def solve(problem: Problem, y: Array) -> Solution | None:
    """Solve from XᵀX, or return None if that would lose too many digits."""
    X, p = problem.X, problem.width
    sample = slice(None, None, max(1, len(X) // 256))
    basis = _basis(problem, X[sample])
    level = y[sample].mean() if problem.intercept else 0.0
    unit = power_of_two(np.abs(y - level).max())
    centred_y = (y - level) / unit

    gram, moments = basis.normal_equations(X, centred_y)
    spreads = np.sqrt(np.diag(gram)[basis.starts] / len(X)) * basis.scales[0]
    least_spreads = np.maximum(np.abs(basis.nodes[0]) / LARGEST_OFFSET, 1e-100)
    if basis.exhausted or np.any(spreads <= least_spreads):
        return None
    whitener, condition = _inverse_cholesky_factor(gram)
    penalty = np.zeros((0, p))
    if problem.has_ridge and condition < LARGEST_CONDITION:
        penalty = basis.penalty(problem.strengths)[0]
        whitener, condition = _inverse_cholesky_factor(gram + penalty.T @ penalty)
    if not condition < LARGEST_CONDITION:
        return None

    weights = whitener @ (moments @ whitener)
    residuals = centred_y - basis.times(X, weights)
    if condition * EPS > ONE_PASS_ERROR:
        descent = -penalty.T @ (penalty @ weights)
        for rows in row_blocks(len(X), p):
            descent += residuals[rows] @ basis.columns(X[rows])
        correction = whitener @ (descent @ whitener)
        weights += correction
        residuals -= basis.times(X, correction)

    whitened_penalty = penalty @ whitener
    return Solution(
        basis,
        weights=two_sum(weights * unit, level * np.eye(1, p)[0]),
        residuals=residuals * unit,
        rank=p,
        whitener=whitener,
        overlap=np.eye(p) - whitened_penalty.T @ whitened_penalty,
        rounding=condition * EPS,
        dependent=np.empty(0, dtype=np.intp),
    )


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
