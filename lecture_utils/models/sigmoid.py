"""The logistic function and its loss, written so that no score overflows."""

from typing import Any

import numpy as np


def sigmoid(z: Any) -> Any:
    """g(z) = 1 / (1 + e^−z), for a number or each entry of an array."""
    z = _scores(z)
    small = np.exp(-np.abs(z))  # at most 1, whatever z is
    return np.where(z >= 0, 1, small) / (1 + small)


def log_loss(y: Any, z: Any) -> float:
    """The mean of −log(probability given to the true class), for labels 0 or 1 and scores z.

    It takes the scores, not g(z): g(40) already rounds to 1, and log(1 − 1) is lost.
    """
    y, z = np.ravel(y), np.ravel(_scores(z))
    if len(y) != len(z) or not len(y):
        raise ValueError(f"There are {len(y)} labels and {len(z)} scores. Pass one of each a row.")
    if not np.isin(y, (0, 1)).all():
        raise ValueError("log_loss needs labels that are 0 or 1.")
    return float(np.logaddexp(0, np.where(y == 1, -z, z)).mean())


def _scores(z: Any) -> Any:
    try:
        return np.asarray(z, dtype=float)
    except (TypeError, ValueError):
        raise ValueError("z must be a number or an array of numbers.") from None
