"""A feature of dates counts in years since its earliest date."""

import pandas as pd
from pandas.api.types import infer_dtype, is_numeric_dtype

from .._types import Array

YEAR = pd.Timedelta(days=365.25)


def holds_dates(column: pd.Series) -> bool:
    return infer_dtype(column) in ("datetime64", "datetime", "date", "period")


def in_years(
    column: pd.Series, origin: pd.Timestamp | None, subject: str
) -> tuple[Array, pd.Timestamp]:
    """The years since `origin`, and the origin: by default the column's first midnight, in UTC."""
    complaint = ValueError(f"{subject} held dates in the fit. Pass dates, such as '2024-01-31'.")
    if is_numeric_dtype(column.dtype) and column.notna().any():
        raise complaint
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    try:
        moments = pd.to_datetime(column, utc=True, format="ISO8601").dt.tz_localize(None)
    except (TypeError, ValueError):
        raise complaint from None
    if origin is None:
        origin = moments.min().floor("D")
    return ((moments.dt.as_unit("us") - origin) / YEAR).to_numpy(float), origin
