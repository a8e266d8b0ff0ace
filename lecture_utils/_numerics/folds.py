"""Folds that are worked out on demand: leave-one-out's lists of rows would hold n² numbers."""

import numpy as np

from .._types import Indices


class KFold:
    """The rows in `order`, cut into k folds whose sizes differ by at most one."""

    def __init__(self, order: Indices, k: int) -> None:
        self.order, self.n, self.k = order, len(order), k
        self.sizes = np.full(k, self.n // k)
        self.sizes[: self.n % k] += 1
        self._ends = np.cumsum(self.sizes)

    def test(self, fold: int) -> Indices:
        return np.sort(self.order[self._ends[fold] - self.sizes[fold] : self._ends[fold]])

    def train(self, fold: int) -> Indices:
        return np.delete(np.arange(self.n), self.test(fold))

    def fold_of_each_row(self) -> Indices:
        folds = np.empty(self.n, dtype=np.intp)
        folds[self.order] = np.repeat(np.arange(self.k), self.sizes)
        return folds
