"""`bootstrap`: refit on rows drawn with replacement, and see how far θ moves."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import confidence, whole_number
from .._display import ShownAsTable, Table, listing, number, shortened, warn_once
from .._features.design import Options
from .._features.examples import read_examples
from .._numerics.resampling import resampled_thetas
from .._types import Array
from .progress import progress_bar
from .solved import Solved
from .splits import generator
from .textbook import require_known_method

MOST_CELLS = 20_000_000  # repeats times coefficients


def bootstrap(
    X: Any,
    y: Any,
    repeats: int = 1000,
    seed: int | None = 0,
    *,
    intercept: bool = True,
    degree: int = 1,
    ridge: float = 0.0,
    method: str = "auto",
    scale: str | None = None,
    fill_gaps: bool = False,
    cross_terms: bool = False,
    weights: Any = None,
) -> "Bootstrap":
    """Fit `repeats` samples of n rows, each drawn from the n rows with replacement.

    The options are as in `fit`. Levels, fills and scales are learned once from all the rows, so
    that a coefficient means the same in every sample. Every `method` gives the θs of "auto".
    """
    require_known_method(method)
    repeats, rng = whole_number("repeats", repeats, least=2), generator(seed)
    options = Options(intercept, degree, ridge, scale, fill_gaps, cross_terms)
    examples = read_examples(X, y, weights, allow_gaps=fill_gaps)
    solved = Solved(examples, options)
    names = solved.design.names
    if repeats * len(names) > MOST_CELLS:
        most = MOST_CELLS // len(names)
        raise ValueError(f"With this model, repeats may be at most {most:,}, but got {repeats:,}.")

    batches = []
    with progress_bar("Resampling", "fit", total=repeats) as bar:
        for batch in resampled_thetas(solved.problem, solved.solution, repeats, rng):
            batches.append(batch)
            bar.update(len(batch))
    thetas = np.vstack(batches)

    warn_once(examples.doubts + solved.doubts + _doubts(solved, thetas))
    return Bootstrap(names, solved.solution.theta, thetas)


def _doubts(solved: Solved, thetas: Array) -> list[str]:
    doubts = []
    if solved.design.options.ridge:
        doubts.append("Ridge shrinks θ. The spread shown leaves out that bias.")
    elif solved.solution.freedom < 0.5:
        doubts.append("There are no rows to spare, so the spread says nothing about the noise.")
    left_open = np.isnan(thetas)
    left_open[:, solved.solution.dependent] = False
    if left_open.any():
        names = listing(repr(solved.design.names[j]) for j in np.flatnonzero(left_open.any(axis=0)))
        doubts.append(
            f"{left_open.any(axis=1).sum():,} of the {len(thetas):,} samples lack the rows that "
            f"determine one of {names}. Those values are NaN and are left out, so the spread of "
            "those coefficients may be too small."
        )
    return doubts


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(ShownAsTable):
    """`theta` is the fit to all the rows, and `thetas` has a row for each resample."""

    names: list[str]
    theta: Array
    thetas: Array

    @property
    def standard_errors(self) -> Array:
        """The standard deviation of each coefficient over the resamples."""
        return pd.DataFrame(self.thetas).std().to_numpy(copy=True)

    def intervals(self, level: float = 0.95) -> pd.DataFrame:
        """`low` and `high` for each coefficient: the middle `level` of its resampled values."""
        tail = (1 - confidence(level)) / 2
        ends = pd.DataFrame(self.thetas, columns=self.names).quantile([tail, 1 - tail])
        return ends.set_axis(["low", "high"]).T

    def _table(self, most: int = 16) -> Table:
        figures = np.column_stack([self.theta, self.standard_errors, self.intervals()])
        rows = [[name, *map(number, row)] for name, row in zip(self.names, figures, strict=True)]
        header = ["term", "coefficient", "standard error", "2.5%", "97.5%"]
        return Table(header, shortened(rows, most), below=f"{len(self.thetas):,} resamples")
