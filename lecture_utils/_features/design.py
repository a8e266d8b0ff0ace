"""A model's terms: the ones, each numeric column and its powers, then any cross terms."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._arguments import non_negative, whole_number
from .._types import Array, Indices, Rows
from .encoding import Encoding, require_room
from .features import Features
from .given import LARGEST_VALUE
from .products import Product, count_products, products
from .scaling import require_known_scale, shift_and_spread, variance_shares_without_each_row

MOST_DEGREE = 50
MOST_CELLS = 2**22  # of dummies and products that are made at once


@dataclass(frozen=True)
class Options:
    """The choices that describe a model."""

    intercept: bool = True
    degree: int = 1
    ridge: float = 0.0
    scale: str | None = None
    fill_gaps: bool = False
    cross_terms: bool = False

    def __post_init__(self) -> None:
        for name in ("intercept", "cross_terms"):
            if getattr(self, name) not in (True, False):
                raise ValueError(f"{name} must be True or False, but got {getattr(self, name)!r}.")
        if whole_number("degree", self.degree, least=1) > MOST_DEGREE:
            raise ValueError(f"degree may be at most {MOST_DEGREE}, but got {self.degree}.")
        non_negative("ridge", self.ridge)
        if self.scale is not None:
            require_known_scale(self.scale)


@dataclass(frozen=True)
class Design:
    """Learned from training rows, and applied again to any others."""

    options: Options
    encoding: Encoding
    degrees: Indices  # of each column; a dummy or a cross term is not raised to powers
    cross_terms: list[Product]
    names: list[str]  # of each term

    @classmethod
    def learn(cls, features: Features, options: Options) -> "Design":
        encoding = Encoding.learn(features, options.fill_gaps, options.intercept)
        degrees = [options.degree if x else 1 for x in encoding.continuous]
        names = ["intercept"] if options.intercept else []
        require_room(len(names) + sum(degrees))
        cross_terms, highest = [], max(options.degree, 2 if options.cross_terms else 1)
        if options.cross_terms:
            factors = [
                [(j, power) for j in span for power in range(1, degrees[j] + 1)]
                for span in encoding.spans
            ]
            require_room(len(names) + sum(degrees) + count_products(factors, highest))
            cross_terms = list(products(factors, highest))
        for name, degree in zip(encoding.names, degrees, strict=True):
            names += [name, *(_power(name, power) for power in range(2, degree + 1))]
        names += ["*".join(_power(encoding.names[j], k) for j, k in term) for term in cross_terms]
        if not names:
            raise ValueError("The model has no coefficients. Pass a feature or use an intercept.")
        if highest > 1:
            _require_powers_in_range(features, highest)
        degrees += [1] * len(cross_terms)
        return cls(options, encoding, np.array(degrees, np.intp), cross_terms, names)

    @property
    def intercept(self) -> bool:
        return bool(self.options.intercept)

    def columns(self, features: Features) -> Rows:
        """The encoding's columns and the cross terms. Very many are made only when asked for."""
        adds_columns = len(self.degrees) > len(features.names)
        if adds_columns and features.n * len(self.degrees) > MOST_CELLS:
            return _OnDemand(self, features)
        return self.all_columns(features)

    def all_columns(self, features: Features) -> Array:
        columns = self.encoding.columns(features)
        crossed = [math.prod(columns[:, j] ** k for j, k in term) for term in self.cross_terms]
        return np.column_stack([columns, *crossed]) if crossed else columns

    def matrix(self, columns: Rows) -> Array:
        """The lectures' X: the ones, and the plain powers of the columns."""
        ones = [np.ones(len(columns))] if self.intercept else []
        return np.column_stack([*ones, *self._powers(columns)])

    def strengths(self, columns: Rows) -> Array:
        """The ridge penalty is Σ (strengthⱼ · θⱼ)². The intercept's strength is 0.

        Scaling a column is the same as scaling its penalty, so θ stays in the units of X.
        """
        ridge, scale = self.options.ridge, self.options.scale
        strengths = np.full(self.degrees.sum(), np.sqrt(float(ridge)))
        if ridge and scale:
            strengths *= [shift_and_spread(x, scale)[1] for x in self._powers(columns)]
        return np.concatenate([[0.0], strengths]) if self.intercept else strengths

    def penalty_changes(self, columns: Rows, scale: str) -> Array:
        """For each row and term, the share by which the penalty grows if the row is left out."""
        unscaled = [np.ones(len(columns))] if self.intercept else []
        shares = (variance_shares_without_each_row(x, scale) for x in self._powers(columns))
        return np.column_stack([*unscaled, *shares]) - 1

    def _powers(self, columns: Rows) -> Iterator[Array]:
        for x, degree in zip(columns[:].T, self.degrees, strict=True):
            for power in range(1, degree + 1):
                yield x**power


@dataclass(frozen=True)
class _OnDemand:
    design: Design
    features: Features

    def __len__(self) -> int:
        return self.features.n

    def __getitem__(self, rows: Any, /) -> Array:
        return self.design.all_columns(self.features.rows(rows))


def _power(name: str, power: int) -> str:
    return name if power == 1 else f"{name}^{power}"


def _require_powers_in_range(features: Features, degree: int) -> None:
    for j, name in enumerate(features.names):
        size = np.nanmax(np.abs(features.values[:, j]), initial=0)
        if j not in features.levels and size and degree * abs(np.log(size)) > np.log(LARGEST_VALUE):
            raise ValueError(
                f"Column {name!r} reaches {size:g}, and its power {degree} is beyond the range "
                "of floating point. Lower the degree, or change the column's unit."
            )
