"""Dividing rows between training and testing."""

from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import whole_number
from .._numerics.folds import KFold
from .._types import Indices


def _row_order(n: int, shuffle: bool, seed: int | None) -> Indices:
    if seed is not None:
        whole_number("seed", seed, least=0)
    return np.random.default_rng(seed).permutation(n) if shuffle else np.arange(n)


def make_folds(n: int, k: int | str, shuffle: bool, seed: int | None) -> KFold:
    if n < 2:
        raise ValueError("Cross-validation needs at least 2 rows: one to train, one to test.")
    if k == "loo":
        return KFold(_row_order(n, False, seed), n)
    if not isinstance(k, Integral) or not 2 <= int(k) <= n:
        raise ValueError(
            f"k must be a whole number from 2 to {n} (the number of rows), or 'loo' for "
            f"leave-one-out, but got {k!r}."
        )
    return KFold(_row_order(n, shuffle, seed), int(k))


def take_rows(data: Any, rows: Indices) -> Any:
    return data.iloc[rows] if isinstance(data, pd.DataFrame | pd.Series) else np.asarray(data)[rows]


def train_test_split(
    X: Any, y: Any, test_size: float = 0.25, shuffle: bool = True, seed: int | None = 0
) -> tuple[Any, Any, Any, Any]:
    """Set aside a share of the rows. Returns X_train, X_test, y_train, y_test."""
    n = len(X)
    if len(y) != n:
        raise ValueError(f"X has {n} rows but y has {len(y)}. They must be equal.")
    if n < 2:
        raise ValueError("A split needs at least 2 rows: one to train, one to test.")
    if not isinstance(test_size, Real) or not 0 < float(test_size) < 1:
        raise ValueError(f"test_size is a share between 0 and 1, but got {test_size!r}.")
    cut = n - min(max(round(n * test_size), 1), n - 1)
    train, test = map(np.sort, np.split(_row_order(n, shuffle, seed), [cut]))
    return take_rows(X, train), take_rows(X, test), take_rows(y, train), take_rows(y, test)
