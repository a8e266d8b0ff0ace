"""Gradients measured by nudging one entry at a time (lesson 03)."""

import numpy as np

from .._types import Array, ScalarFunction


def central_differences(f: ScalarFunction, A: Array, h: float = 1e-6) -> Array:
    """(f(A + h) − f(A − h)) / 2h for each entry of A. The error shrinks like h²."""
    slopes = np.zeros(A.shape)
    for index in np.ndindex(A.shape):
        nudge = np.zeros(A.shape)
        nudge[index] = h
        slopes[index] = (f(A + nudge) - f(A - nudge)) / (2 * h)
    return slopes


def one_sided_differences(f: ScalarFunction, A: Array, h: float = 1e-6) -> Array:
    """(f(A + h) − f(A)) / h for each entry of A. The error shrinks only like h."""
    slopes = np.zeros(A.shape)
    for index in np.ndindex(A.shape):
        nudge = np.zeros(A.shape)
        nudge[index] = h
        slopes[index] = (f(A + nudge) - f(A)) / h
    return slopes
