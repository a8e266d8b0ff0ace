"""A model's terms: the ones, then each numeric column and its powers, each with a name."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .._arguments import non_negative, whole_number
from .._types import Array, Indices
from .encoding import Encoding, require_room
from .features import Features
from .given import LARGEST_VALUE
from .scaling import require_known_scale, shift_and_spread

MOST_DEGREE = 50


@dataclass(frozen=True)
class Options:
    """The choices that describe a model."""

    intercept: bool = True
    degree: int = 1
    ridge: float = 0.0
    scale: str | None = None
    fill_gaps: bool = False

    def __post_init__(self) -> None:
        if self.intercept not in (True, False):
            raise ValueError(f"intercept must be True or False, but got {self.intercept!r}.")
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
    degrees: Indices  # of each numeric column; a dummy is not raised to powers
    names: list[str]  # of each term

    @classmethod
    def learn(cls, features: Features, options: Options) -> "Design":
        encoding = Encoding.learn(features, options.fill_gaps)
        degrees = np.where(encoding.continuous, options.degree, 1).astype(np.intp)
        names = ["intercept"] if options.intercept else []
        require_room(len(names) + int(degrees.sum()))
        for name, degree in zip(encoding.names, degrees.tolist(), strict=True):
            names += [name, *(f"{name}^{power}" for power in range(2, degree + 1))]
        if not names:
            raise ValueError("The model has no coefficients. Pass a feature or use an intercept.")
        if options.degree > 1:
            _require_powers_in_range(features, options.degree)
        return cls(options, encoding, degrees, names)

    @property
    def intercept(self) -> bool:
        return bool(self.options.intercept)

    def matrix(self, columns: Array) -> Array:
        """The lectures' X: the ones, and the plain powers of the encoding's columns."""
        ones = [np.ones(len(columns))] if self.intercept else []
        return np.column_stack([*ones, *self._powers(columns)])

    def strengths(self, columns: Array) -> Array:
        """The ridge penalty is Σ (strengthⱼ · θⱼ)². The intercept's strength is 0.

        Scaling a column is the same as scaling its penalty, so θ stays in the units of X.
        """
        ridge, scale = self.options.ridge, self.options.scale
        strengths = np.full(self.degrees.sum(), np.sqrt(float(ridge)))
        if ridge and scale:
            strengths *= [shift_and_spread(x, scale)[1] for x in self._powers(columns)]
        return np.concatenate([[0.0], strengths]) if self.intercept else strengths

    def _powers(self, columns: Array) -> Iterator[Array]:
        for x, degree in zip(columns.T, self.degrees, strict=True):
            for power in range(1, degree + 1):
                yield x**power


def _require_powers_in_range(features: Features, degree: int) -> None:
    for j, name in enumerate(features.names):
        size = np.nanmax(np.abs(features.values[:, j]), initial=0)
        if j not in features.levels and size and degree * abs(np.log(size)) > np.log(LARGEST_VALUE):
            raise ValueError(
                f"Column {name!r} reaches {size:g}, and its power {degree} is beyond the range "
                "of floating point. Lower the degree, or change the column's unit."
            )
