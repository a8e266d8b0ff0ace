"""The explorer of lesson 04 in which a fit steadies as its sample grows."""

from typing import Any

import numpy as np

from .. import datasets, lecture
from ..models.terms import equation
from ..plots.picture import padded
from .columns import MOST_DRAWN, columns_of
from .kit import (
    CHOICE,
    CLOUD,
    DOTS,
    GUIDE,
    MODEL,
    Axis,
    Choice,
    Explorer,
    Look,
    Panel,
    dots,
    join,
    line,
    table,
    where,
)

SIZES = (3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000, 2000)


def growing_sample(data: Any = None) -> Explorer:
    """Fit a line to more and more rows (of the Ames sales by default)."""
    sample = columns_of(data, datasets.ames, least=4).at_most(MOST_DRAWN)
    sample = sample.rows(np.random.RandomState(0).permutation(len(sample)))
    n, x, y = len(sample), sample.x, sample.y
    distinct = int(np.argmax(x.values != x.values[0])) + 1  # fewer rows than this fix no line
    sizes = [size for size in SIZES if distinct <= size < n] + [n]
    fits = {size: lecture.qr(sample.X[:size], y.values[:size]) for size in sizes}
    rows = Choice("rows", "rows included", 10 if 10 in sizes else sizes[0], sizes)
    shown = y.rescaled(1000, "price ($1000s)") if data is None else y
    scale, ends = (1000 if data is None else 1), np.array(padded(x.values, 0.03))

    def fitted(size: int) -> dict[str, Any]:
        theta = fits[size]
        caption = f"{size:,} rows:  {equation(y.name, ['', x.name], theta, intercept=True)}"
        return {
            "heights": (theta[0] + theta[1] * ends) / scale,
            "slope": theta[1],
            "caption": caption,
        }

    fit, whole = table(fitted, rows), fitted(n)
    xs, ys, few = join(x.values), join(shown.values), where(rows < 100, rows, 0)
    points = [
        dots(xs[: rows - few], ys[: rows - few], CLOUD),
        dots(xs[:few], ys[:few], DOTS.but(colour="grey")),
        line(ends, whole["heights"], GUIDE, "all rows"),
        line(ends, fit.heights, MODEL, "rows included"),
    ]
    slopes, places = [theta[1] for theta in fits.values()], np.log10(sizes)
    settling = [
        line(padded(places, 0.05), whole["slope"], GUIDE),
        line(places, slopes, Look("grey", 2)),
        dots(places, slopes, Look("grey", size=6)),
        dots(np.log10(rows), fit.slope, CHOICE),
    ]
    ticks = {
        np.log10(size): str(size)
        for size in (3, 30, 300, n)
        if size == n or sizes[0] <= size < n / 3
    }
    return Explorer(
        [rows],
        [
            Panel(Axis(x.label, ends), Axis(shown.label, padded(shown.values, 0.03)), points),
            Panel(
                Axis("rows included", padded(places, 0.05), ticks),
                Axis(f"slope ({y.unit} per {x.unit})", padded(slopes)),
                settling,
            ),
        ],
        fit.caption,
        "Left: a random sample of rows with its fitted line, beside the line for all rows. "
        "Right: the fitted slope settles as rows are added.",
        note=sample.note,
    )
