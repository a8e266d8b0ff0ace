"""Inputs, symbols and messages that several exercises share."""

from typing import Any

import numpy as np
import sympy as sp

from ..data import datasets
from ..models.design import add_ones
from ..models.inputs import Array

MISSING_HALF = "Your result is twice too large: the ½ is missing."
MEAN_FOR_SUM = "You take a mean over the rows where a sum is wanted. Nothing here is divided by n."
NO_INTERCEPT = "The intercept is left out. X already has its column of ones: use every column."
BROADCAST = (
    "A column of shape (n, 1) was broadcast against a flat array of shape (n,), which gives an "
    "n × n table of every prediction against every target. Keep both flat."
)
STAR_FOR_AT = "`*` multiplies entry by entry. A matrix product needs `@`."

n, m, p = sp.symbols("n m p", integer=True, positive=True)
X, y, theta = sp.MatrixSymbol("X", n, p), sp.MatrixSymbol("y", n, 1), sp.MatrixSymbol("theta", p, 1)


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


def ames(*features: str) -> tuple[Array, Array]:
    """X with its ones, and the prices."""
    data = datasets.ames().select(*features or ["area"])
    return add_ones(data.X), data.y.to_numpy(float)


def spam_split() -> tuple[Array, Array, Array, Array]:
    """Every fifth email is for testing. Returns X_train, y_train, X_test, y_test."""
    data = datasets.spam()
    X, y, test = data.X.to_numpy(float), data.y.to_numpy(float), np.arange(4601) % 5 == 0
    return X[~test], y[~test], X[test], y[test]


def rounded(values: Any, decimals: int = 2) -> str:
    numbers = np.asarray(values, dtype=float).ravel().round(decimals) + 0.0
    return ", ".join(f"{value:,.{decimals}f}" for value in numbers)
