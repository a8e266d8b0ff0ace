"""The made-up and the real data on which several exercises try an answer."""

import numpy as np

from ... import datasets
from ..._types import Array
from ...models.columns import add_ones


def small_numbers(rng: np.random.Generator, *shape: int) -> Array:
    """Whole numbers that a student can check by hand, none of them zero."""
    return rng.choice([-4.0, -3, -2, -1, 1, 2, 3, 4, 5, 6], shape)


def table(rng: np.random.Generator, n: int, p: int) -> tuple[Array, Array]:
    """X with its ones and of full rank, and y."""
    while True:
        X = np.column_stack([np.ones(n), small_numbers(rng, n, p - 1)])
        if np.linalg.cond(X) < 50:
            return X, small_numbers(rng, n)


def table_and_theta(rng: np.random.Generator, n: int, p: int) -> tuple[Array, Array, Array]:
    return *table(rng, n, p), small_numbers(rng, p)


def labelled_table(rng: np.random.Generator, n: int, p: int) -> tuple[Array, Array]:
    return table(rng, n, p)[0], rng.permutation(n) % 2.0


def ames(*features: str) -> tuple[Array, Array]:
    """X with its ones, and the prices."""
    data = datasets.ames().select(*features or ["area"])
    return add_ones(data.X), data.y.to_numpy(float)


def spam_split() -> tuple[Array, Array, Array, Array]:
    """Every fifth email is for testing. Returns X_train, y_train, X_test, y_test."""
    data = datasets.spam()
    X, y, test = data.X.to_numpy(float), data.y.to_numpy(float), np.arange(4601) % 5 == 0
    return X[~test], y[~test], X[test], y[test]
