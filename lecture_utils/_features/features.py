"""Turn what a user passes as X into checked floats, or say what is wrong with it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from .._display import count, listing
from .._types import Array, Indices
from ..tables.dates import is_date
from . import dates
from .given import Given

MOST_LEVELS = 500


@dataclass(frozen=True)
class Features:
    """X as floats. A discrete column holds positions in its `levels`, and a gap is NaN."""

    values: Array
    names: list[str]
    levels: dict[int, list[str]]
    named: bool  # whether the names are the user's own
    origins: dict[int, pd.Timestamp]  # a column of dates holds the years since its origin
    doubts: list[str]

    @property
    def n(self) -> int:
        return len(self.values)

    def rows(self, which: Indices | slice) -> "Features":
        return replace(self, values=self.values[which])


def read_features(X: Any, *, allow_gaps: bool = False, like: Features | None = None) -> Features:
    """Check X. With `like`, the features of a fitted model, X must have the same columns."""
    if like and like.named and isinstance(X, pd.Series) and set(like.names) <= set(X.index):
        X = X.to_frame().T  # one row of a table
    named = isinstance(X, pd.DataFrame) or (isinstance(X, pd.Series) and X.name is not None)
    given = Given.of(X, "X", width=len(like.names) if like else 1)
    if given.shape[0] == 0:
        raise ValueError("X has no rows. Pass at least one row of data.")
    names = _names(given, named)
    if like:
        given, names = _matching_columns(given, names if named else None, like), like.names
        discrete = set(like.levels)
    elif given.is_table and not given.is_plain:
        discrete = {j for j in range(len(names)) if is_discrete(given.column(j))}
    else:
        discrete = set()

    subjects = [f"Column {name!r}" for name in names]
    levels: dict[int, list[str]] = {}
    origins, doubts = dict(like.origins) if like else {}, []
    if given.is_plain and not discrete and not origins:
        values = given.floats()
    else:
        values = np.empty(given.shape, order="F")
        for j, name in enumerate(names):
            column = given.column(j)
            if j in discrete:
                values[:, j], levels[j] = _level_positions(column, name)
            elif j in origins or (not like and dates.holds_dates(column)):
                values[:, j], origins[j] = dates.in_years(column, origins.get(j), subjects[j])
            else:
                values[:, j] = given.numbers(j, subjects[j])
            if not like and given.is_table:
                doubts += _doubts_about_text(column, name, levels.get(j))
    given.require_finite(values, subjects, allow_gaps, cure=", or pass fill_gaps=True")
    return Features(values, names, levels, named, origins, doubts)


def is_discrete(column: pd.Series) -> bool:
    """Categories and words are discrete. Numbers with a stray word among them are not."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return True
    if is_numeric_dtype(column.dtype) or column.dtype.kind == "m" or dates.holds_dates(column):
        return False
    present = column.dropna()
    return bool(2 * pd.to_numeric(present, errors="coerce").notna().sum() < len(present))


def _doubts_about_text(column: pd.Series, name: str, levels: list[str] | None) -> list[str]:
    """Text can hide dates or codes. A category is taken to be deliberate."""
    if is_numeric_dtype(column.dtype) or isinstance(column.dtype, pd.CategoricalDtype):
        return []
    if levels:
        return [_dates_as_text(name)] if all(map(is_date, levels[:50])) else []
    first = column.dropna().iloc[:1000]
    if not len(first) or not all(isinstance(x, str) and x.strip().isdecimal() for x in first):
        return []
    return [
        f"Column {name!r} is text, such as {first.iloc[0]!r}, but was fitted as one number. If it "
        "holds codes, such as postcodes, use .astype('category'); if amounts, .astype(float)."
    ]


def _dates_as_text(name: str) -> str:
    return (
        f"Column {name!r} holds dates as text, so each one is a level of its own. For a trend, "
        "convert it with pd.to_datetime, or read the file with dates=True."
    )


def _names(given: Given, named: bool) -> list[str]:
    width = given.shape[1]
    if not named:
        return ["x"] if width == 1 else [f"x{j + 1}" for j in range(width)]
    names = [str(name) for name in given.cells.columns]
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise ValueError(f"X has two columns named {twice!r}. Rename one or leave it out.")
    return names


def _matching_columns(given: Given, names: list[str] | None, like: Features) -> Given:
    if names and like.named:
        missing = [repr(name) for name in like.names if name not in names]
        if missing:
            raise ValueError(f"X lacks {listing(missing)}, which the model was fitted with.")
        return Given(given.cells.iloc[:, [names.index(name) for name in like.names]])
    if given.shape[1] != len(like.names):
        raise ValueError(
            f"X has {count(given.shape[1], 'column')}, but the model was fitted with "
            f"{len(like.names)}: {listing(like.names)}. Pass those, without a column of ones."
        )
    return given


def _level_positions(column: pd.Series, name: str) -> tuple[Array, list[str]]:
    positions, levels = pd.factorize(column, sort=True)
    if len(levels) > MOST_LEVELS and is_date(str(levels[0])):
        raise ValueError(_dates_as_text(name))
    if len(levels) > MOST_LEVELS:
        raise ValueError(
            f"Column {name!r} has {len(levels):,} different values, and a discrete column may "
            f"have {MOST_LEVELS}. Leave it out if it is a name or an ID, or group its values."
        )
    # 2.0 and 2 are one level: a gap turns a column of integers into floats.
    texts = [f"{level:.15g}" if isinstance(level, float) else str(level) for level in levels]
    return np.where(positions < 0, np.nan, positions), texts
