"""From checked features to numeric columns: gaps filled, discrete columns turned into dummies.

Everything here is learned from training rows alone, so cross-validation can repeat it in each fold.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .._display import listing
from .._types import Array
from .features import Features, read_features

MOST_COEFFICIENTS = 5000


@dataclass(frozen=True)
class Encoding:
    """The recipe that turns features into numeric columns."""

    features: Features  # names and levels only, without rows
    fills: Array | None  # each column's median, if gaps are to be filled
    shares: dict[int, dict[str, float]]  # for each discrete column, each level's share of the rows

    @classmethod
    def learn(cls, features: Features, fill_gaps: bool) -> "Encoding":
        shares = {}
        for j, levels in features.levels.items():
            positions = features.values[:, j]
            counts = np.bincount(positions[~np.isnan(positions)].astype(int), minlength=len(levels))
            shares[j] = {levels[i]: counts[i] / counts.sum() for i in np.flatnonzero(counts)}
        fills = None
        if fill_gaps:
            present = (column[~np.isnan(column)] for column in features.values.T)
            fills = np.array([np.median(column) if column.size else 0.0 for column in present])
        encoding = cls(replace(features, values=np.empty((0, len(features.names)))), fills, shares)
        require_room(len(encoding.names))
        return encoding

    @property
    def names(self) -> list[str]:
        """One name for each numeric column. A discrete column's first level gets no dummy."""
        names = []
        for j, name in enumerate(self.features.names):
            if j in self.shares:
                names += [f"{name}={level}" for level in list(self.shares[j])[1:]]
            else:
                names.append(name)
        return names

    @property
    def continuous(self) -> list[bool]:
        """For each numeric column, whether it is a measurement and not a dummy."""
        kinds = []
        for j in range(len(self.features.names)):
            kinds += [False] * (len(self.shares[j]) - 1) if j in self.shares else [True]
        return kinds

    def columns(self, features: Features) -> Array:
        values = features.values
        if self.fills is not None:
            values = np.where(np.isnan(values), self.fills, values)
        if not self.shares:
            return values
        parts = [
            self._dummies(features, j) if j in self.shares else values[:, [j]]
            for j in range(values.shape[1])
        ]
        return np.hstack(parts)

    def read(self, X: Any) -> tuple[Array, list[str]]:
        """The numeric columns for new rows, and any doubts about them."""
        features = read_features(X, allow_gaps=self.fills is not None, like=self.features)
        return self.columns(features), self.unseen_levels(features)

    def unseen_levels(self, features: Features) -> list[str]:
        doubts = []
        for j, shares in self.shares.items():
            positions = np.unique(features.values[:, j])
            levels = [features.levels[j][int(i)] for i in positions[~np.isnan(positions)]]
            if unseen := [repr(level) for level in levels if level not in shares]:
                doubts.append(
                    f"No training row has {listing(unseen)} in column {features.names[j]!r}, "
                    "so the average effect of the known levels is used for it."
                )
        return doubts

    def _dummies(self, features: Features, j: int) -> Array:
        known = list(self.shares[j])[1:]
        average = [self.shares[j][level] for level in known]
        patterns = [
            [level == other for other in known] if level in self.shares[j] else average
            for level in features.levels[j]
        ]
        positions = np.nan_to_num(features.values[:, j], nan=len(patterns)).astype(int)
        return np.array([*patterns, average], dtype=float)[positions]


def require_room(coefficients: int) -> None:
    if coefficients > MOST_COEFFICIENTS:
        raise ValueError(
            f"This model would have {coefficients:,} coefficients, and the limit is "
            f"{MOST_COEFFICIENTS:,}. Use fewer features, fewer levels or a lower degree."
        )
