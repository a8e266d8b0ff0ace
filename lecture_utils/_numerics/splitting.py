"""Matrix products with about 22 digits, at nearly the speed of ordinary ones (Ozaki's splitting).

Round both factors to 20 bits on a common grid, and their product has no rounding error at all. What
that leaves over is a million times smaller, and so is the error in multiplying it.
"""

from typing import Any

import numpy as np

from .._types import Array
from . import compensated
from .basis import Basis, power_of_two, row_blocks
from .problem import Problem

BITS = 20  # two such factors leave 13 of a float's 53 bits, for sums of 8192 terms


def _coarse(values: Array, largest: Any) -> Array:
    shift = power_of_two(largest) * 0.75 * 2.0 ** (53 - BITS)
    return (values + shift) - shift


def precise_descent(problem: Problem, basis: Basis, y: Array, w: Array) -> tuple[Array, Array]:
    """The residuals r = y − Bw, and Bᵀr."""
    residuals, descent = np.empty(len(y)), (np.zeros(len(w)), np.zeros(len(w)))
    target = (y, 0 * y) if problem.roots is None else compensated.two_product(y, problem.roots)
    for rows in row_blocks(len(y), max(len(w), 8), cells=2**15):
        if basis.is_plain and problem.roots is None:
            B, below = problem.columns(basis, rows), 0.0
        else:
            B, below = problem.precise_columns(basis, rows)  # type: ignore[assignment]
        sizes = power_of_two(np.abs(B).max(axis=0))
        coarse = _coarse(B, sizes / 2)
        fine = (B - coarse) + below

        w_coarse = _coarse(w * sizes, np.abs(w * sizes).max()) / sizes
        high, low = compensated.two_sum(target[0][rows], -(coarse @ w_coarse))
        low += target[1][rows] - coarse @ (w - w_coarse) - fine @ w
        r, r_below = compensated.two_sum(high, low)
        r_coarse = _coarse(r, np.abs(r).max())
        small_part = (r - r_coarse + r_below) @ coarse + r @ fine
        descent = compensated.add(descent, compensated.two_sum(r_coarse @ coarse, small_part))
        residuals[rows] = r
    return residuals, descent[0]
