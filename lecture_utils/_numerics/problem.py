"""A least squares problem ready to be solved, and what a solver returns."""

from dataclasses import dataclass

import numpy as np

from .._types import Array, Indices
from .basis import Basis
from .compensated import Pair


@dataclass(frozen=True)
class Problem:
    """The terms are the ones (if `intercept`), then powers 1 to `degrees[j]` of column j of X."""

    X: Array
    intercept: bool
    degrees: Indices
    strengths: Array  # one for each term: the ridge penalty is Σ (strengthⱼ · θⱼ)²

    @property
    def width(self) -> int:
        return len(self.strengths)

    @property
    def has_ridge(self) -> bool:
        return bool(self.strengths.any())

    @property
    def has_powers(self) -> bool:
        return bool(np.any(self.degrees > 1))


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

    @property
    def theta(self) -> Array:
        return self.basis.to_theta(self.weights)

    def standard_errors(self, squared_error: float) -> Array:
        """σ̂ times the length of each row of the matrix that maps y to θ."""
        freedom = len(self.residuals) - np.trace(self.overlap)
        variance = squared_error / freedom if freedom > 1e-6 else np.nan
        G = self.basis.conversion @ self.whitener
        sizes = np.abs(G).max(axis=1, initial=np.finfo(float).tiny)
        G = G / sizes[:, None]
        errors = sizes * np.sqrt(variance * np.abs(((G @ self.overlap) * G).sum(axis=1)))
        errors[self.dependent] = np.nan
        return errors
