"""The two scalers: each maps a column to (x − shift) / spread."""

from .._types import Array

KINDS = ("standard", "minmax")


def require_known_scale(kind: object) -> None:
    if kind not in KINDS:
        raise ValueError(f"The scaler must be 'standard' or 'minmax', but got {kind!r}.")


def shift_and_spread(column: Array, kind: str) -> tuple[float, float]:
    low, high = column.min(), column.max()
    if low == high:
        return low, 1.0
    if kind == "minmax":
        return low, high - low
    return column.mean(), (high - low) * ((column - low) / (high - low)).std()
