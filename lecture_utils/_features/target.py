"""Turn what a user passes as y into checked numbers or labels, or say what is wrong with it."""

from typing import Any

import numpy as np
import pandas as pd

from .._display import count, listing
from .._types import Array, Labels
from .given import Given


def read_target(y: Any, X: Any, n: int) -> tuple[Array, str]:
    """y as a flat array of numbers, and its name."""
    given, name = _one_column(y, X, n)
    subject = f"The target {name!r}"
    values = given.floats()[:, 0] if given.is_plain else given.numbers(0, subject)
    given.require_finite(values[:, None], [subject])
    return values, name


def read_labels(y: Any, X: Any, n: int) -> tuple[Labels, str]:
    """y as a flat array of class labels, and its name."""
    given, name = _one_column(y, X, n)
    if given.is_plain:
        labels = np.array(given.cells)[:, 0]
        unusable = ~np.isfinite(labels)
    else:
        column = given.column(0)
        labels = column.to_numpy(copy=True)
        unusable = (column.isna() | column.isin([np.inf, -np.inf])).to_numpy()
    if unusable.any():
        row = given.row(int(unusable.argmax()))
        raise ValueError(f"The target {name!r} has no label in {row}. Drop that row.")
    if labels.dtype == object and len({isinstance(label, str) for label in labels}) > 1:
        raise ValueError(f"The target {name!r} mixes text and numbers. Use one kind of label.")
    return labels, name


def two_classes(labels: Labels, name: str) -> Labels:
    """The negative label, then the positive one."""
    classes = np.unique(labels)
    if len(classes) != 2:
        raise ValueError(
            f"Logistic regression needs exactly two classes, but the target {name!r} has "
            f"{len(classes):,}: {listing(classes.tolist(), most=5)}. "
            "Choose a target with two values."
        )
    return classes


def _one_column(y: Any, X: Any, n: int) -> tuple[Given, str]:
    given = Given.of(y, "y")
    rows, columns = given.shape
    if columns != 1:
        raise ValueError(f"y must be one column, but its shape is {given.shape}.")
    if rows != n:
        raise ValueError(f"X has {count(n, 'row')} but y has {rows:,}. They must be equal.")
    if not given.is_table:
        return given, "y"
    if isinstance(X, pd.DataFrame | pd.Series):
        reordered = not X.index.equals(y.index) and set(X.index) == set(y.index)
        if reordered:
            raise ValueError(
                "X and y list their rows in different orders. Use y.loc[X.index] to pair them "
                "by label, or y.to_numpy() to pair them by position."
            )
    name = given.cells.columns[0]
    return given, name if isinstance(name, str) else "y"
