"""Slopes measured by nudging one entry at a time."""

import numpy as np

from .._numerics.compensated import EPS
from .._types import Array, ScalarFunction


def _nudged(f: ScalarFunction, at: Array, index: tuple[int, ...], step: float) -> float:
    point = at.copy()
    point[index] += step
    return f(point)


def measure_slope(
    f: ScalarFunction, at: Array, index: tuple[int, ...], precision: float = EPS
) -> tuple[float, float, float]:
    """One entry's slope, its uncertainty, and the size of the slope a little way off.

    The right step depends on the function's scale, so a ladder of steps is tried. Each rung
    compares two steps, which gives a better slope (Richardson's extrapolation) and its error.
    """
    size = abs(float(at[index])) or 1.0
    centre = f(at.copy())
    rungs, nearby = [], 0.0
    step = 2.0 ** np.floor(np.log2(max(np.abs(at).max(), 1) / 16))
    while step > 1e-13 * max(min(size, 1), 1e-100) and step > 8 * precision * abs(at[index]):
        try:
            with np.errstate(all="ignore"):
                values = np.array([_nudged(f, at, index, k * step) for k in (1, -1, 0.5, -0.5)])
        except (ArithmeticError, ValueError):  # the step left the function's domain
            values = np.array([np.nan])
        if np.isfinite(values).all():
            wide, narrow = (values[0] - values[1]) / (2 * step), (values[2] - values[3]) / step
            rounding = 4 * precision * np.abs(values).max() / step
            rungs.append(((4 * narrow - wide) / 3, abs(narrow - wide) + rounding))
            nearby = nearby or np.abs(values - centre).max() / step
            if rungs[-1][1] < 1e-9 * abs(rungs[-1][0]) and len(rungs) > 1:
                break
        step /= 8
    if not rungs:
        raise ValueError("f is not finite on both sides of `at`. Check the gradient elsewhere.")

    # A rung is only as sure as its agreement with the next: rounding can repeat itself by chance.
    judged = [
        (slope, uncertainty + abs(slope - rungs[min(i + 1, len(rungs) - 1)][0]) / 8)
        for i, (slope, uncertainty) in enumerate(rungs)
    ]
    clear = [rung for rung in judged if rung[1] < 1e-2 * abs(rung[0])]
    if clear:
        return *min(clear, key=lambda rung: rung[1] / abs(rung[0])), nearby
    return *min(judged, key=lambda rung: rung[1]), nearby


def length(values: Array) -> float:
    """The Euclidean length of all the entries, without overflow or underflow."""
    return float(np.hypot.reduce(np.ravel(values), initial=0))


def relative_error(claimed: Array, measured: Array) -> float:
    size = max(length(claimed), length(measured))
    return length(claimed - measured) / size if size else 0.0
