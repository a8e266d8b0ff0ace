"""Find out whether a boundary has every row on its own class's side, or on the boundary itself.

If so, stretching θ along that direction lowers the log loss for ever, and no finite optimum exists.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.optimize import linprog

from .._types import Array
from .basis import Basis
from .problem import Problem


@dataclass(frozen=True)
class Separation:
    """The terms that separate the classes: each one alone, or together, perhaps with ties."""

    kind: Literal["alone", "complete", "with ties"]
    terms: list[int]


def find_separation(problem: Problem, signs: Array, margins: Array) -> Separation | None:
    """`signs` is +1 or −1 for each row, and `margins` is the sign times the current score."""
    basis = Basis.raw(problem.intercept, problem.degrees)
    X, terms = basis.columns(problem.X[:]), list(range(basis.first, basis.width))
    if alone := [j for j in terms if _separates(X[:, j], signs, problem.intercept)]:
        return Separation("alone", alone)
    if np.all(margins > 0):
        return Separation("complete", terms)
    if problem.intercept:
        X[:, 1:] -= np.quantile(X[:, 1:], 0.5, axis=0, method="lower")
    direction = _separating_direction(X, signs)
    if direction is None:
        return None
    return Separation("with ties", [j for j in terms if direction[j]])


def _separates(column: Array, signs: Array, intercept: bool) -> bool:
    def rises(x: Array) -> bool:
        highest_negative, lowest_positive = x[signs < 0].max(), x[signs > 0].min()
        if intercept:
            return bool(highest_negative <= lowest_positive and x.min() < x.max())
        return bool(highest_negative <= 0 <= lowest_positive and x.any())

    return rises(column) or rises(-column)


def _separating_direction(X: Array, signs: Array) -> Array | None:
    """Maximise the sum of the margins while none is negative: a linear programme."""
    typical = [np.median(np.abs(x[x != 0])) if x.any() else 1 for x in X.T]
    rows = X / typical * signs[:, None]
    rows /= np.abs(rows).max(axis=1, keepdims=True, initial=1)
    result = linprog(-rows.sum(axis=0), A_ub=-rows, b_ub=np.zeros(len(rows)), bounds=(-1, 1))
    if not result.success:
        return None
    direction = np.where(np.abs(result.x) > 1e-9, result.x, 0)
    margins = rows @ direction
    return direction if margins.max() > 1e-6 and margins.min() > -1e-11 else None
