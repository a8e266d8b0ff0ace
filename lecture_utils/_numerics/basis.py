"""Better columns for the same model: (x − c₁), (x − c₁)(x − c₂), … in place of x, x², ….

Raw powers of x near 2000 are almost parallel. These products are not, because each node c is put
where the column before it is largest (Leja's ordering). The solver works in this basis, and
`to_theta` converts its answer back in exact fractions.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from .._threads import WIDE
from .._types import Array, Indices, Rows
from . import compensated
from .compensated import EPS, Pair


def row_blocks(n: int, width: int, cells: int = 2**16) -> Iterator[slice]:
    """Slices of rows small enough to stay in the processor's cache."""
    height = max(256, cells // max(width, 1))
    return (slice(start, min(start + height, n)) for start in range(0, n, height))


def power_of_two(size: Array) -> Array:
    """The next power of two above each size. Dividing by one causes no rounding."""
    return np.ldexp(1.0, np.frexp(size)[1])


def _survey(X: Rows, wanted: Array) -> tuple[Array, Array, Array, Array]:
    """Each column's least value, greatest value and mean, and the wanted columns themselves."""
    low, high, total, kept = np.inf, -np.inf, 0.0, []
    for block in (X[rows] for rows in row_blocks(len(X), len(wanted), cells=2**20)):
        low, high = np.minimum(low, block.min(axis=0)), np.maximum(high, block.max(axis=0))
        total += block.sum(axis=0)
        kept.append(block[:, wanted])
    return np.asarray(low), np.asarray(high), np.divide(total, len(X)), np.vstack(kept)


@dataclass(frozen=True)
class Basis:
    """Columns in the order of θ: the ones, then `degrees[j]` columns for each feature j.

    Each column is the one before times (x − nodes[k, j]) / scales[k, j]. Without an intercept the
    model has no constant to absorb a shift, so the first node is 0.
    """

    intercept: bool
    degrees: Indices
    nodes: Array
    scales: Array
    exhausted: tuple[int, ...] = ()  # columns for which the feature has too few different values

    @classmethod
    def raw(cls, intercept: bool, degrees: Indices) -> "Basis":
        """The lectures' own columns: plain powers."""
        shape = degrees.max(initial=1), len(degrees)
        return cls(intercept, degrees, np.zeros(shape), np.ones(shape))

    @classmethod
    def around(cls, X: Rows, intercept: bool, degrees: Indices, shifted: bool = True) -> "Basis":
        raw = cls.raw(intercept, degrees)
        nodes, scales, exhausted = raw.nodes, raw.scales, []
        low, high, mean, with_powers = _survey(X, degrees > 1)
        if intercept:  # clipping makes a constant column exactly 0, whatever its mean rounds to
            nodes[0] = np.clip(mean, low, high)
            if not shifted:
                nodes[0, degrees > 1] = 0
        reach = np.maximum(high - nodes[0], nodes[0] - low)
        scales[:] = power_of_two(np.where(reach, reach, np.abs(nodes[0])))
        if not shifted:
            return cls(intercept, degrees, nodes, scales)

        for j, x in zip(np.flatnonzero(degrees > 1), with_powers.T, strict=True):
            column = np.ones(len(X))
            node = x[np.abs(x - nodes[0, j]).argmin()] if intercept else 0.0
            for k in range(degrees[j]):
                # Values that differ only by rounding count as one value.
                column *= np.where(np.abs(x - node) > 4 * EPS * abs(node), x - node, 0)
                largest = np.abs(column).argmax()
                if column[largest]:
                    scales[k, j] = power_of_two(abs(column[largest]))
                else:
                    exhausted.append(int(raw.starts[j]) + k)
                column /= scales[k, j]
                nodes[k, j], node = node, x[largest]
        return cls(intercept, degrees, nodes, scales, tuple(exhausted))

    @property
    def first(self) -> int:
        """The position of the first column after the ones."""
        return 1 if self.intercept else 0

    @cached_property
    def starts(self) -> Indices:
        """The position of each feature's first column."""
        return self.first + np.cumsum(self.degrees) - self.degrees

    @cached_property
    def width(self) -> int:
        return self.first + int(self.degrees.sum())

    @cached_property
    def is_plain(self) -> bool:
        """Whether the columns are just the ones and X, so that products need no copy of X."""
        return len(self.nodes) == 1 and not self.nodes.any() and bool(np.all(self.scales == 1))

    def columns(self, X: Array) -> Array:
        B = np.empty((len(X), self.width), order="F" if X.strides[0] < X.strides[1] else "C")
        B[:, : self.first] = 1
        if len(self.nodes) == 1:
            np.subtract(X, self.nodes, out=B[:, self.first :])
            B[:, self.first :] /= self.scales
            return B
        for k, (node, scale) in enumerate(zip(self.nodes, self.scales, strict=True)):
            kept = self.degrees > k
            at, factor = self.starts[kept] + k, (X[:, kept] - node[kept]) / scale[kept]
            B[:, at] = B[:, at - 1] * factor if k else factor
        return B

    def precise_columns(self, X: Array) -> Pair:
        """The same columns to about 32 digits."""
        high, low = np.ones((len(X), self.width)), np.zeros((len(X), self.width))
        for k, (node, scale) in enumerate(zip(self.nodes, self.scales, strict=True)):
            kept = self.degrees > k
            at, gap = self.starts[kept] + k, compensated.two_sum(X[:, kept], -node[kept])
            factor = gap[0] / scale[kept], gap[1] / scale[kept]
            before = high[:, at - 1], low[:, at - 1]
            high[:, at], low[:, at] = compensated.multiply(before, factor) if k else factor
        return high, low

    def times(self, X: Rows, weights: Array) -> Array:
        """columns(X) @ weights, without holding all the columns at once."""
        result = np.empty((len(X), *weights.shape[1:]))
        for rows in row_blocks(len(X), self.width):
            if self.is_plain:
                np.matmul(X[rows], weights[self.first :], out=result[rows])
                if self.intercept:
                    result[rows] += weights[0]
            else:
                np.matmul(self.columns(X[rows]), weights, out=result[rows])
        return result

    def _expansion(self) -> Iterator[tuple[int, int, Fraction]]:
        """Multiply the columns out. Yields (raw term, basis column, exact amount)."""
        zero = Fraction(0)
        if self.intercept:
            yield 0, 0, Fraction(1)
        for j, start in enumerate(self.starts.tolist()):
            amounts = [Fraction(1)]  # of 1, x, x², …
            for k in range(self.degrees[j]):
                node, scale = Fraction(self.nodes[k, j]), Fraction(self.scales[k, j])
                pairs = zip([zero, *amounts], [*amounts, zero], strict=True)
                amounts = [(times_x - node * same) / scale for times_x, same in pairs]
                for power, amount in enumerate(amounts):
                    if amount:
                        yield start + power - 1 if power else 0, start + k, amount

    def to_theta(self, weights: Pair) -> Array:
        """The coefficients of the raw powers. Huge terms cancel here, so the sums are exact."""
        if len(self.nodes) == 1:  # only the intercept is a sum, and 32 digits are enough
            theta = self.conversion.diagonal() * weights[0]
            if self.intercept:
                amounts = self._constants[:, None]
                theta[0] = compensated.vector_times_matrix(weights, (amounts, 0 * amounts))[0][0]
            return theta
        exact = [Fraction(high) + Fraction(low) for high, low in zip(*weights, strict=True)]
        sums = [Fraction(0)] * self.width
        for term, column, amount in self._expansion():
            sums[term] += amount * exact[column]
        return np.array([float(total) for total in sums])

    @property
    def _constants(self) -> Array:
        """The constant in each column of a basis without powers."""
        return np.append(1, -self.nodes[0] / self.scales[0])

    @cached_property
    def _entries(self) -> tuple[Indices, Indices, Pair]:
        """The rows, columns and amounts in the matrix T with θ = T @ weights."""
        if len(self.nodes) == 1:  # exact in floats, and far quicker than fractions
            terms, columns, high = self.starts, self.starts, 1 / self.scales[0]
            if self.intercept:
                terms = np.append(np.zeros(self.width, np.intp), terms)
                columns = np.append(np.arange(self.width), columns)
                high = np.append(self._constants, high)
            return terms, columns, (high, 0 * high)
        terms, columns, amounts = map(np.array, zip(*self._expansion(), strict=True))
        high = amounts.astype(float)
        return terms, columns, (high, (amounts - list(map(Fraction, high))).astype(float))

    @cached_property
    def conversion(self) -> Any:
        """T. It is mostly zeros, so a wide one is a sparse array."""
        terms, columns, (amounts, _) = self._entries
        if self.width >= WIDE:
            return csr_array((amounts, (terms, columns)), (self.width, self.width))
        T = np.zeros((self.width, self.width))
        T[terms, columns] = amounts
        return T

    def penalty(self, strengths: Array) -> Pair:
        """Rows L for which ‖L @ weights‖² is the ridge penalty Σ (strengthⱼ · θⱼ)²."""
        terms, columns, amounts = self._entries
        factors, row_of = strengths[terms], np.cumsum(strengths > 0) - 1
        used = factors > 0
        L = np.zeros((2, row_of[-1] + 1, self.width))
        entries = np.array(compensated.multiply(amounts, (factors, 0 * factors)))
        L[:, row_of[terms[used]], columns[used]] = entries[:, used]
        return L[0], L[1]
