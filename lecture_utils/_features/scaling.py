"""The two scalers: each maps a column to (x − shift) / spread."""

import numpy as np

from .._types import Array

KINDS = ("standard", "minmax")


def require_known_scale(kind: object) -> None:
    if kind not in KINDS:
        raise ValueError(f"The scaler must be 'standard' or 'minmax', but got {kind!r}.")


def shift_and_spread(column: Array, kind: str) -> tuple[float, float]:
    low, high = column.min(), column.max()
    if high - low <= 4 * np.spacing(max(abs(low), abs(high))):  # constant, but for rounding
        return low, 1.0
    if kind == "minmax":
        return low, high - low
    return column.mean(), (high - low) * ((column - low) / (high - low)).std()


def variance_shares_without_each_row(column: Array, kind: str) -> Array:
    """The squared spread of the other rows, over that of all. NaN where too little is left."""
    n, (shift, spread) = len(column), shift_and_spread(column, kind)
    z = (column - shift) / spread
    if np.ptp(z) < 0.5:  # it counts as constant
        return np.ones(n)
    if kind == "standard":
        shares = n / (n - 1) * (1 - z**2 / (n - 1))
    else:
        shares, order = np.ones(n), np.argsort(z)
        shares[order[0]], shares[order[-1]] = (1 - z[order[1]]) ** 2, z[order[-2]] ** 2
    is_rounding = shares * spread**2 < (1e-9 * shift) ** 2
    return np.where((shares < 1e-5) | is_rounding, np.nan, shares)
