"""The explorer of lesson 03: how the error of a measured gradient depends on the step."""

from typing import Any

import numpy as np

from .._types import Array
from ..calculus.identities import IDENTITIES, Claim, claim
from ..plots.picture import power_of_ten
from .kit import (
    CHOICE,
    CONTOUR,
    Axis,
    Choice,
    Counter,
    Explorer,
    Look,
    Menu,
    Panel,
    dots,
    join,
    line,
    table,
    words,
)

EXPONENTS = np.arange(-15, 1)


def measured(made: Claim) -> tuple[Array, Array]:
    """`lu.lecture`'s one-sided and central differences, for all steps and entries at once."""
    h, A = 10.0 ** EXPONENTS[:, None], made.at
    nudges = h[..., None, None] * np.eye(A.size).reshape(-1, *A.shape)
    above, below = made.f(A + nudges), made.f(A - nudges)
    return (above - made.f(A)) / h, (above - below) / (2 * h)


def _errors(identity: int | str, rows: int, columns: int) -> dict[str, Any]:
    made = claim(identity, rows, columns)
    claimed, (one_sided, central) = made.gradient.ravel(), measured(made)

    def relative(slopes: Array) -> Array:
        size = np.maximum(np.linalg.norm(claimed), np.linalg.norm(slopes, axis=1))
        return np.linalg.norm(slopes - claimed, axis=1) / size

    largest = np.abs(claimed).max()
    sizes = np.maximum(largest, np.abs(central).max(axis=1))
    return {
        "name": IDENTITIES[identity][0],
        "one_sided": np.log10(np.maximum(relative(one_sided), 1e-16)).round(2),
        "central": np.log10(np.maximum(relative(central), 1e-16)).round(2),
        "error": [f"{error:.0e}" for error in relative(central)],
        "claimed": (claimed / largest).round(2),
        "shrink": (largest / sizes).round(2),
        "slopes": (central / sizes[:, None]).round(2).ravel(),
    }


def step_size() -> Explorer:
    """Check a gradient identity by finite differences, with any step."""
    names = {key: f"{key}: {formula}" for key, (formula, _) in IDENTITIES.items()}
    identity = Menu("identity", "identity", 2, names)
    has_any_size = table(lambda key: {"free": key != "example"}, identity).free
    rows = Counter("rows", "rows", 2, (1, 5), enabled=has_any_size)
    columns = Counter("columns", "columns", 3, (1, 5), enabled=has_any_size)
    step = Choice("step", "step h", -5, {e: power_of_ten(e) for e in EXPONENTS.tolist()})
    found, place = table(_errors, identity, rows, columns), step - EXPONENTS[0]
    size = found.claimed.size()
    entries = place * size + join(np.arange(25))[:size]

    curves = Panel(
        Axis("step h", (-15.5, 0.5), {e: power_of_ten(e) for e in range(-15, 1, 3)}),
        Axis("relative error", (-17, 1), {e: power_of_ten(e) for e in range(-16, 1, 4)}),
        [
            line(EXPONENTS, found.one_sided, Look("vermilion", 3.5, (12, 5)), "one-sided"),
            line(EXPONENTS, found.central, Look("blue", 3.5), "central"),
            line(step, [-17, 1], Look(width=2, dashes=(2, 3)), "your step"),
        ],
        width=1.5,
    )
    ends = (-1.3, 1.3)
    agreement = Panel(
        Axis("formula's entry (scaled)", ends),
        Axis("measured entry", ends),
        [
            line(ends, ends, CONTOUR, "agreement"),
            dots(found.claimed * found.shrink[place], found.slopes[entries], CHOICE),
        ],
    )
    return Explorer(
        [identity, rows, columns, step],
        [curves, agreement],
        words(found.name, "        central error ", found.error[place]),
        "Left: the relative error of a measured gradient against the step, on log scales. It forms "
        "a V. Right: the entries of the formula against the measured entries, on a diagonal.",
        height=360,
    )
