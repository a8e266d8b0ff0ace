"""Scores for predicted classes."""

from typing import Any

import numpy as np
import pandas as pd

from .inputs import read_labels


def _paired(y: Any, predicted: Any) -> tuple[Any, Any]:
    n = np.size(y)
    if n != np.size(predicted) or n == 0:
        raise ValueError(
            f"There are {n} labels and {np.size(predicted)} predictions. "
            "Pass one prediction for each label, and at least one."
        )
    actual, guessed = read_labels(y, None, n)[0], read_labels(predicted, y, n)[0]
    if isinstance(actual[0], str) != isinstance(guessed[0], str):
        raise ValueError("One of y and the predictions is text and the other is numbers.")
    if guessed.dtype.kind == "f" and np.any((guessed % 1 != 0) & ~np.isin(guessed, actual)):
        raise ValueError("The predictions are scores, not classes. Apply a threshold first.")
    return actual, guessed


def accuracy(y: Any, predicted: Any) -> float:
    """The share of rows whose class was predicted correctly."""
    actual, guessed = _paired(y, predicted)
    return float(np.mean(actual == guessed))


def confusion_matrix(y: Any, predicted: Any) -> pd.DataFrame:
    """Counts of rows, with the actual class down the side and the predicted class across."""
    actual, guessed = _paired(y, predicted)
    classes, positions = np.unique(np.concatenate([actual, guessed]), return_inverse=True)
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, tuple(positions.reshape(2, -1)), 1)
    return pd.DataFrame(
        counts, pd.Index(classes, name="actual"), pd.Index(classes, name="predicted")
    )
