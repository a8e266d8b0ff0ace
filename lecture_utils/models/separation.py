"""Find out whether a boundary has every row on its own class's side, or on the boundary itself.

If so, stretching θ along that direction lowers the log loss for ever, and no finite optimum exists.
"""

import numpy as np
from scipy.optimize import linprog

from .._display import listing
from .basis import raw_powers
from .inputs import Array
from .problem import Problem


def describe_separation(problem: Problem, signs: Array, margins: Array) -> str | None:
    """Say how the classes are separated, or return None. `signs` is +1 or −1 for each row."""
    names = problem.names[problem.intercept :]
    alone = [
        repr(name)
        for name, x in zip(names, raw_powers(problem.X, problem.degrees), strict=True)
        if _separates(x, signs, problem.intercept) or _separates(-x, signs, problem.intercept)
    ]
    if alone:
        subject = (
            f"Column {alone[0]} separates" if len(alone) == 1 else f"{listing(alone)} each separate"
        )
        return f"{subject} the classes, at least in some rows"
    if np.all(margins > 0):
        return f"Together, the columns {listing(map(repr, names))} separate the classes completely"
    direction = _separating_direction(problem, signs)
    if direction is None:
        return None
    used = [repr(name) for name, size in zip(names, direction[-len(names) :], strict=True) if size]
    return f"Together, the columns {listing(used)} separate the classes, apart from ties"


def _separates(x: Array, signs: Array, intercept: bool) -> bool:
    highest_negative, lowest_positive = x[signs < 0].max(), x[signs > 0].min()
    if intercept:
        return bool(highest_negative <= lowest_positive and x.min() < x.max())
    return bool(highest_negative <= 0 <= lowest_positive and x.any())


def _separating_direction(problem: Problem, signs: Array) -> Array | None:
    """Maximise the sum of the margins while none is negative: a linear programme."""
    X = problem.raw_matrix()
    if problem.intercept:
        X[:, 1:] -= np.quantile(X[:, 1:], 0.5, axis=0, method="lower")
    typical = [np.median(np.abs(x[x != 0])) if x.any() else 1 for x in X.T]
    rows = X / typical * signs[:, None]
    rows /= np.abs(rows).max(axis=1, keepdims=True, initial=1)
    result = linprog(-rows.sum(axis=0), A_ub=-rows, b_ub=np.zeros(len(rows)), bounds=(-1, 1))
    if not result.success:
        return None
    direction = np.where(np.abs(result.x) > 1e-9, result.x, 0)
    margins = rows @ direction
    return direction if margins.max() > 1e-6 and margins.min() > -1e-11 else None
