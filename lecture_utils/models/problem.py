"""A least squares problem ready to be solved, and what a solver returns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .._arguments import non_negative, whole_number
from .basis import Basis, raw_powers
from .compensated import Pair
from .design import Design, require_room
from .inputs import LARGEST_VALUE, Array, Features, Indices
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


class Problem:
    """Numeric columns X with the model's options. Dummy columns are not raised to powers."""

    def __init__(self, features: Features, options: Options) -> None:
        self.options = options
        self.intercept = bool(options.intercept)
        self.design = Design.learn(features, options.fill_gaps)
        self.degrees: Indices = np.where(self.design.continuous, options.degree, 1).astype(np.intp)
        require_room(self.intercept + int(self.degrees.sum()))
        self.X = self.design.columns(features)
        self.names = ["intercept"] * self.intercept + [
            name if power == 1 else f"{name}^{power}"
            for name, degree in zip(self.design.names, self.degrees.tolist(), strict=True)
            for power in range(1, degree + 1)
        ]
        if not self.names:
            raise ValueError("The model has no coefficients. Pass a feature or use an intercept.")
        if options.degree > 1:
            self._require_powers_in_range()

    def _require_powers_in_range(self) -> None:
        for name, x, degree in zip(self.design.names, self.X.T, self.degrees, strict=True):
            size = np.abs(x).max()
            if size and degree * abs(np.log(size)) > np.log(LARGEST_VALUE):
                raise ValueError(
                    f"Column {name!r} reaches {size:g}, and its power {degree} is beyond the range "
                    "of floating point. Lower the degree, or change the column's unit."
                )

    @cached_property
    def strengths(self) -> Array:
        """The ridge penalty is Σ (strengthⱼ · θⱼ)². The intercept's strength is 0.

        Scaling a column is the same as scaling its penalty, so θ stays in the units of X.
        """
        strengths = np.full(len(self.names), np.sqrt(float(self.options.ridge)))
        strengths[: self.intercept] = 0
        if self.options.ridge and self.options.scale:
            powers = raw_powers(self.X, self.degrees)
            spreads = [shift_and_spread(x, self.options.scale)[1] for x in powers]
            strengths[self.intercept :] *= spreads
        return strengths

    def raw_matrix(self, columns: Array | None = None) -> Array:
        """The lectures' X, with ones and raw powers, for the training rows or for others."""
        X = self.X if columns is None else columns
        return np.column_stack([*[np.ones(len(X))] * self.intercept, *raw_powers(X, self.degrees)])


@dataclass(frozen=True)
class Solution:
    """A minimiser in the columns B of `basis`, with what the factorisation showed on the way."""

    basis: Basis
    weights: Pair
    residuals: Array  # y − B @ weights
    rank: int  # of B alone, without the ridge penalty
    whitener: Array  # F for which B @ F, stacked on the penalty rows, has orthonormal columns
    overlap: Array  # (B @ F)ᵀ(B @ F): the identity matrix unless there is a ridge penalty
    rounding: float  # how far from orthonormal rounding may have left those columns
    dependent: Indices  # terms whose coefficients the data do not determine
    settled: bool = True  # whether refinement reached full accuracy
