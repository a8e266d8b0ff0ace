"""Newton's method for the log loss."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from .inputs import Array
from .problem import Problem
from .separation import describe_separation
from .sigmoid import sigmoid

MOST_STEPS = 100


@dataclass(frozen=True)
class Optimum:
    weights: Array
    factor: Array  # R with Hessian = RᵀR
    steps: int
    converged: bool
    separation: str | None


def minimise(problem: Problem, W: Array, signs: Array, penalty: Array) -> Optimum:
    """Minimise Σ log(1 + exp(−marginᵢ)) + ½‖penalty·w‖², where margins = signs · (W @ w)."""

    def loss(margins: Array, weights: Array) -> float:
        logs = np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)
        return float(logs.sum() + 0.5 * np.sum((penalty @ weights) ** 2))

    weights, margins = np.zeros(W.shape[1]), np.zeros(len(W))
    current = loss(margins, weights)
    may_separate = not problem.options.ridge
    weighted = np.empty_like(W)
    for steps in range(1, MOST_STEPS + 1):
        doubt = sigmoid(-margins)  # the probability given to the wrong class
        downhill = (signs * doubt) @ W - penalty.T @ (penalty @ weights)
        np.multiply(W, np.sqrt(doubt * (1 - doubt))[:, None], out=weighted)
        factor = _hessian_factor(weighted, penalty)
        step = lapack.dpotrs(factor, downhill)[0]
        if not np.isfinite(step).all():
            break
        change = signs * (W @ step)
        if np.all(np.abs(change) <= 1e-7 * (1 + np.abs(margins))):
            return Optimum(weights + step, factor, steps, True, None)

        # Under separation the scores keep moving by about 1 a step while the loss stands still.
        if may_separate and downhill @ step < 1e-8 and np.abs(change).max() > 0.1:
            may_separate = False
            if separation := describe_separation(problem, signs, margins):
                return Optimum(weights, factor, steps, False, separation)

        for length in 0.5 ** np.arange(40):
            trial = loss(margins + length * change, weights + length * step)
            if trial <= current * (1 + 1e-12):
                break
        else:
            break
        weights, margins, current = weights + length * step, margins + length * change, trial
    separation = describe_separation(problem, signs, margins) if may_separate else None
    return Optimum(weights, factor, steps, False, separation)


def _hessian_factor(weighted: Array, penalty: Array) -> Array:
    factor, failed = lapack.dpotrf(weighted.T @ weighted + penalty.T @ penalty)
    pivots = np.diag(factor)
    if failed or pivots.min() < 1e-6 * pivots.max():  # QR reaches twice as far as Cholesky
        return np.asarray(np.linalg.qr(np.vstack([weighted, penalty]), mode="r"))
    return factor
