"""The explorers of lesson 11: what scaling, mini-batches and momentum do to a descent."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from .. import datasets, lecture
from .._display import count, number
from .._types import Array
from ..plots.picture import padded, power_of_ten
from . import kit
from .coefficients import ellipses
from .columns import Columns, columns_of

STEPS, PASSES, LOWEST = 100, 5, -4


def _rescaled(sample: Columns, standardised: bool) -> Columns:
    """The feature is standardised, or else runs from 0 to 6."""
    x = sample.x.values
    x = (x - x.mean()) / x.std() if standardised else 6 * (x - x.min()) / np.ptp(x)
    return replace(sample, features=(replace(sample.x, values=x),))


def _ends(sample: Columns) -> tuple[Array, Array]:
    """The start, and the best θ. The start lies off both axes of the bowl, as most places do."""
    best = np.linalg.lstsq(sample.X, sample.y.values)[0]
    return best - (np.abs(best).max() or 1) * np.array([1, 0.25]), best


def _bowl(sample: Columns) -> dict[str, Any]:
    """J's contours, and a view that holds the start."""
    (start, best), R = _ends(sample), np.linalg.qr(sample.X, mode="r")
    radii = np.linalg.norm(R @ (start - best)) * np.array([0.06, 0.15, 0.35, 0.65, 1])
    across, up = ellipses(best, np.linalg.inv(R).T, radii)
    view = (best[0] - start[0]) * np.array([-1.1, 0.4, -0.65, 0.85]) + best.repeat(2)
    return {"across": across, "up": up, "best": best, "view": view}


def _route(sample: Columns, path: Any) -> dict[str, Any]:
    """The path, and log₁₀ of the share of the distance to the best θ that is left."""
    distances = np.linalg.norm(path - _ends(sample)[1], axis=1)
    first, second = np.transpose(path)
    left = np.log10(np.maximum(distances / distances[0], 10.0**LOWEST))
    return {"first": first, "second": second, "left": left.round(3)}


def _steps_needed(left: Array) -> str:
    if left[-1] > 0:
        return "diverging"
    steps = np.flatnonzero(left > -2)[-1] + 1
    return f"within 1% after {count(steps, 'step')}" if steps <= STEPS else "not yet within 1%"


def _explorer(
    controls: Sequence[Any], bowl: Any, route: Any, time: kit.Axis, times: Any, alt: str, note: str
) -> kit.Explorer:
    trail, view = kit.Look("blue", 2), bowl.view
    plane = [
        kit.line(bowl.across, bowl.up, kit.CONTOUR, "equal J"),
        kit.line(route.first, route.second, trail, "steps"),
        kit.dots(route.first, route.second, kit.Look("blue", size=5)),
        kit.dots(bowl.best[0], bowl.best[1], kit.BEST, "lowest J"),
    ]
    ticks = {e: power_of_ten(e) for e in range(LOWEST, 2)}
    return kit.Explorer(
        controls,
        [
            kit.Panel(
                kit.Axis("θ₀", (view[0], view[1])),
                kit.Axis("θ₁", (view[2], view[3])),
                plane,
                aspect=1,
            ),
            kit.Panel(
                time,
                kit.Axis("share of the way left", (LOWEST - 0.2, 1), ticks),
                [kit.line(times, route.left, trail.but(width=3))],
            ),
        ],
        route.caption,
        f"Left: {alt} Right: the share of the distance to the best θ that is left.",
        note=note,
    )


def descent_pace(data: Any = None) -> kit.Explorer:
    """Descend with any share of the largest safe rate, before and after standardising."""
    given = columns_of(data, datasets.houses)
    share = kit.Slider("rate", "rate, as a share of the limit", 0.9, (0.1, 1.05), 0.05)
    scaled = kit.Switch("standardised", "standardised", False)
    samples = {on: _rescaled(given, on) for on in (False, True)}

    def descend(share: float, on: bool) -> dict[str, Any]:
        X, y, path = samples[on].X, samples[on].y.values, [_ends(samples[on])[0]]
        rate = share * lecture.largest_rate(X)
        for _ in range(STEPS):
            path.append(
                lecture.gradient_descent(partial(lecture.gradient, X, y), path[-1], rate, 1)
            )
        route = _route(samples[on], path)
        facts = f"α = {number(rate, 2)},  κ² = {number(np.linalg.cond(X) ** 2, 3)}"
        return route | {"caption": f"{facts}:   {_steps_needed(route['left'])}"}

    return _explorer(
        [share, scaled],
        kit.table(lambda on: _bowl(samples[on]), scaled),
        kit.table(descend, share, scaled),
        kit.Axis("step", padded([0, STEPS], 0.02)),
        np.arange(STEPS + 1),
        "descent zigzags along a narrow valley, or heads straight for the centre of a round bowl.",
        given.note,
    )


def momentum(data: Any = None) -> kit.Explorer:
    """Let each step keep a share of the one before."""
    sample = _rescaled(columns_of(data, datasets.houses), standardised=False)
    gradient, rate = (
        partial(lecture.gradient, sample.X, sample.y.values),
        lecture.largest_rate(sample.X) / 2,
    )
    kept = kit.Slider("momentum", "momentum β", 0, (0, 0.95), 0.05)

    def descend(kept: float) -> dict[str, Any]:
        velocity, path = np.zeros(2), [_ends(sample)[0]]
        for _ in range(STEPS):
            velocity = kept * velocity - rate * gradient(path[-1])
            path.append(path[-1] + velocity)
        route = _route(sample, path)
        return route | {"caption": f"β = {kept:.2f}:   {_steps_needed(route['left'])}"}

    return _explorer(
        [kept],
        kit.table(lambda: _bowl(sample)),
        kit.table(descend, kept),
        kit.Axis("step", padded([0, STEPS], 0.02)),
        np.arange(STEPS + 1),
        "with momentum, descent gathers speed along a narrow valley, and may overshoot.",
        sample.note,
    )


def mini_batches(data: Any = None) -> kit.Explorer:
    """Step on a few rows at a time (of 100 Ames sales by default)."""
    sample = _rescaled(columns_of(data, _hundred_sales).at_most(100), standardised=True)
    X, y, n = sample.X, sample.y.values, len(sample)
    size = kit.Choice(
        "size", "rows in a batch", min(n, 10), [k for k in (1, 2, 5, 10, 25) if k < n] + [n]
    )
    shrinking = kit.Switch("shrinking", "shrink the rate", False)

    def descend(size: int, shrinking: bool) -> dict[str, Any]:
        rng, path, seen = np.random.default_rng(0), [_ends(sample)[0]], [0.0]
        for _ in range(PASSES):
            for rows in np.split(rng.permutation(n), range(size, n, size)):
                rate = 0.1 / (1 + shrinking * len(path) / 20)
                path.append(lecture.mini_batch_pass(X[rows], y[rows], path[-1], rate, size))
                seen.append(seen[-1] + len(rows) / n)
        route = _route(sample, path)
        left = np.mean(10 ** route["left"][np.array(seen) > PASSES - 0.999])
        caption = f"{len(path) - 1} steps:   in the last pass, {left:.1%} of the way is left"
        return route | {"seen": np.round(seen, 2), "caption": caption}

    route = kit.table(descend, size, shrinking)
    return _explorer(
        [size, shrinking],
        kit.table(lambda: _bowl(sample)),
        route,
        kit.Axis("passes over the rows", padded([0, PASSES], 0.02)),
        route.seen,
        "steps on small batches reach the centre of the contours early, and then wander about it.",
        sample.note,
    )


def _hundred_sales() -> datasets.Dataset:
    table = datasets.ames().select("area").table.sample(100, random_state=0)
    return datasets.Dataset(table.assign(price=table["price"] / 1000))
