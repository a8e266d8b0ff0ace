"""The two scalers: each maps a column to (x − shift) / spread."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._display import ShownAsTable, Table, number, shortened, warn_once
from .design import Design
from .inputs import Array, read_features

KINDS = ("standard", "minmax")


def require_known_scale(kind: object) -> None:
    if kind not in KINDS:
        raise ValueError(f"The scaler must be 'standard' or 'minmax', but got {kind!r}.")


def shift_and_spread(column: Array, kind: str) -> tuple[float, float]:
    low, high = column.min(), column.max()
    if low == high:
        return low, 1.0
    if kind == "minmax":
        return low, high - low
    return column.mean(), (high - low) * ((column - low) / (high - low)).std()


@dataclass(frozen=True, eq=False, repr=False)
class Scaler(ShownAsTable):
    """A shift and a spread for each column, learned from training rows."""

    shift: Array
    spread: Array
    _design: Design

    def transform(self, X: Any) -> Array:
        """Scale any rows with the numbers learned from the training rows."""
        columns, doubts = self._design.read(X)
        warn_once(doubts)
        return (columns - self.shift) / self.spread

    def _table(self) -> Table:
        rows = [
            [name, number(shift), number(spread)]
            for name, shift, spread in zip(self._design.names, self.shift, self.spread, strict=True)
        ]
        return Table(["column", "shift", "spread"], shortened(rows, 12))


def fit_scaler(X: Any, kind: str = "standard") -> Scaler:
    """Learn a scaler: "standard" gives mean 0 and deviation 1, "minmax" the range 0 to 1."""
    require_known_scale(kind)
    features = read_features(X)
    design = Design.learn(features, fill_gaps=False)
    learned = [shift_and_spread(x, kind) for x in design.columns(features).T]
    shift, spread = np.reshape(learned, (-1, 2)).T
    return Scaler(shift, spread, design)
