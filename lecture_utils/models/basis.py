"""Better columns for the same model: powers of u = (x − shift) / scale in place of powers of x.

Raw powers of x near 2000 are almost parallel; powers of u, which lies around 0, are not. The solver
works in this basis, and `to_theta` converts its answer back in exact fractions.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import comb

import numpy as np

from . import compensated
from .compensated import Pair
from .inputs import Array, Indices


def row_blocks(n: int, width: int, cells: int = 2**16) -> Iterator[slice]:
    """Slices of rows small enough to stay in the processor's cache."""
    height = max(256, cells // max(width, 1))
    return (slice(start, min(start + height, n)) for start in range(0, n, height))


def power_of_two(size: Array) -> Array:
    """The next power of two above each size. Dividing by one causes no rounding."""
    return np.ldexp(1.0, np.frexp(size)[1])


@dataclass(frozen=True)
class Basis:
    """Columns in the order of θ: the ones, then powers 1 to `degrees[j]` of each feature j.

    Without an intercept the model has no constant to absorb a shift, so the columns are
    x, x·u, x·u² and so on, which span the same space as x, x², x³.
    """

    intercept: bool
    degrees: Indices
    shift: Array
    scale: Array

    @classmethod
    def around(cls, X: Array, intercept: bool, degrees: Indices, shifted: bool = True) -> "Basis":
        low, high = X.min(axis=0), X.max(axis=0)
        # Clipping makes a constant column exactly zero, whatever rounding did to its mean.
        shift = np.clip(X.mean(axis=0), low, high)
        shift[(degrees > 1) & (not shifted)] = 0
        reach = np.maximum(high - shift, shift - low)
        return cls(intercept, degrees, shift, power_of_two(np.where(reach, reach, np.abs(shift))))

    @cached_property
    def starts(self) -> Indices:
        """The column of each feature's first power."""
        return self.intercept + np.cumsum(self.degrees) - self.degrees

    @cached_property
    def width(self) -> int:
        return int(self.intercept + self.degrees.sum())

    @cached_property
    def highest_degree(self) -> int:
        return int(self.degrees.max(initial=1))

    @cached_property
    def is_plain(self) -> bool:
        """Whether the columns are just the ones and X, so that products need no copy of X."""
        unshifted = not (self.intercept and self.shift.any())
        return self.highest_degree == 1 and unshifted and bool(np.all(self.scale == 1))

    def columns(self, X: Array) -> Array:
        B = np.empty((len(X), self.width), order="F" if X.strides[0] < X.strides[1] else "C")
        B[:, : self.intercept] = 1
        shift = self.shift if self.intercept else 0.0
        if self.highest_degree == 1:
            np.subtract(X, shift, out=B[:, self.intercept :])
            B[:, self.intercept :] /= self.scale
            return B
        u = (X - self.shift) / self.scale
        B[:, self.starts] = (X - shift) / self.scale
        for power in range(1, self.highest_degree):
            kept = self.degrees > power
            B[:, self.starts[kept] + power] = B[:, self.starts[kept] + power - 1] * u[:, kept]
        return B

    def precise_columns(self, X: Array) -> Pair:
        """The same columns to about 32 digits."""
        high, low = np.ones((len(X), self.width)), np.zeros((len(X), self.width))
        u = [part / self.scale for part in compensated.two_sum(X, -self.shift)]
        high[:, self.starts], low[:, self.starts] = u if self.intercept else (X / self.scale, 0)
        for power in range(1, self.highest_degree):
            kept = self.degrees > power
            at = self.starts[kept] + power
            high[:, at], low[:, at] = compensated.multiply(
                (high[:, at - 1], low[:, at - 1]), (u[0][:, kept], u[1][:, kept])
            )
        return high, low

    def times(self, X: Array, weights: Array) -> Array:
        """columns(X) @ weights, without holding all the columns at once."""
        result = np.empty((len(X), *weights.shape[1:]))
        for rows in row_blocks(len(X), self.width):
            if self.is_plain:
                np.matmul(X[rows], weights[self.intercept :], out=result[rows])
                result[rows] += weights[0] if self.intercept else 0
            else:
                np.matmul(self.columns(X[rows]), weights, out=result[rows])
        return result

    def normal_equations(self, X: Array, y: Array) -> tuple[Array, Array]:
        """BᵀB and Bᵀy for B = columns(X), added up block by block."""
        gram, moments = np.zeros((self.width, self.width)), np.zeros(self.width)
        first = int(self.intercept and self.is_plain)  # 1 if the ones are added by hand
        for rows in row_blocks(len(X), self.width):
            B = X[rows] if self.is_plain else self.columns(X[rows])
            gram[first:, first:] += B.T @ B
            moments[first:] += y[rows] @ B
            if first:
                gram[0, 1:] += np.ones(len(B)) @ B
        if first:
            gram[0, 0], gram[1:, 0], moments[0] = len(X), gram[0, 1:], y.sum()
        return gram, moments

    def _expansion(self) -> Iterator[tuple[int, int, Fraction]]:
        """Multiply the columns out. Yields (raw term, basis column, exact amount)."""
        if self.intercept:
            yield 0, 0, Fraction(1)
        for start, degree, shift, scale in zip(
            self.starts.tolist(), self.degrees.tolist(), self.shift, self.scale, strict=True
        ):
            for power in range(1, degree + 1):
                factors = power if self.intercept else power - 1  # how many are (x − shift)
                for taken in range(factors + 1):
                    amount = comb(factors, taken) * Fraction(-shift) ** taken
                    term = 0 if taken == power else start + power - taken - 1
                    yield term, start + power - 1, amount / Fraction(scale) ** power

    def to_theta(self, weights: Pair) -> Array:
        """The coefficients of the raw powers. Huge terms cancel here, so the sums are exact."""
        if self.highest_degree == 1:  # only the intercept is a sum, and 32 digits are enough
            matrix = self.conversion[0][:, None]
            theta = np.diag(self.conversion) * weights[0]
            theta[0] = compensated.vector_times_matrix(weights, (matrix, 0 * matrix))[0][0]
            return theta
        exact = [Fraction(high) + Fraction(low) for high, low in zip(*weights, strict=True)]
        sums = [Fraction(0)] * self.width
        for term, column, amount in self._expansion():
            sums[term] += amount * exact[column]
        return np.array([float(total) for total in sums])

    @cached_property
    def precise_conversion(self) -> Pair:
        """The matrix T with θ = T @ weights."""
        high, low = np.zeros((2, self.width, self.width))
        if self.highest_degree == 1:  # exact in floats, and far quicker than fractions
            high[self.starts, self.starts] = 1 / self.scale
            if self.intercept:
                high[0] = [1, *(-self.shift / self.scale)]
            return high, low
        for term, column, amount in self._expansion():
            high[term, column] = amount
            low[term, column] = amount - Fraction(high[term, column])
        return high, low

    @property
    def conversion(self) -> Array:
        return self.precise_conversion[0]

    def penalty(self, strengths: Array) -> Pair:
        """Rows L for which ‖L @ weights‖² is the ridge penalty Σ (strengthⱼ · θⱼ)²."""
        used = strengths > 0
        high, low = self.precise_conversion
        factor = strengths[used, None]
        return compensated.multiply((high[used], low[used]), (factor, 0 * factor))


def raw_powers(X: Array, degrees: Indices) -> Iterator[Array]:
    """The model's own columns after the ones: x, x², … for each feature in turn."""
    for x, degree in zip(X.T, degrees, strict=True):
        for power in range(1, degree + 1):
            yield x**power
