"""Turn what a user passes as X and y into checked arrays, or say what is wrong with it."""

from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_complex_dtype, is_numeric_dtype

from .._display import count, listing
from .threads import threads_for

Array: TypeAlias = NDArray[Any]  # of floats
Indices: TypeAlias = NDArray[np.intp]

MOST_LEVELS = 500
LARGEST_VALUE = 1e150  # beyond this a square overflows


@dataclass(frozen=True)
class Features:
    """X as floats. A discrete column holds positions in its `levels`, and a gap is NaN."""

    values: Array
    names: list[str]
    levels: dict[int, list[str]]
    named: bool  # whether the names are the user's own

    def rows(self, which: Indices) -> "Features":
        return replace(self, values=self.values[which])


def read_features(X: Any, *, allow_gaps: bool = False, like: Features | None = None) -> Features:
    """Check X. With `like`, the features of a fitted model, X must have the same columns."""
    if like and like.named and isinstance(X, pd.Series) and set(like.names) <= set(X.index):
        X = X.to_frame().T  # one row of a table
    named = isinstance(X, pd.DataFrame) or (isinstance(X, pd.Series) and X.name is not None)
    may_be_discrete = isinstance(X, pd.DataFrame | pd.Series) or like is not None
    table = _as_table(X, "X", width=len(like.names) if like else 1)
    if len(table) == 0:
        raise ValueError("X has no rows. Pass at least one row of data.")

    width = table.shape[1]
    names = [f"x{j + 1}" for j in range(width)] if width > 1 else ["x"]
    if named:
        names = [str(name) for name in table.columns]
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise ValueError(f"X has two columns named {twice!r}. Rename one or leave it out.")
    if like:
        table, names = _matching_columns(table, names if named else None, like), like.names

    levels: dict[int, list[str]] = {}
    if not (like and like.levels) and all(map(_holds_real_numbers, set(table.dtypes))):
        values = table.to_numpy(dtype=float)
    else:
        values = np.empty(table.shape, order="F")
        for j, name in enumerate(names):
            column = table.iloc[:, j]
            if j in like.levels if like else may_be_discrete and is_discrete(column):
                values[:, j], levels[j] = _level_positions(column, name)
            else:
                values[:, j] = _as_numbers(column, f"Column {name!r}")
    _require_finite(values, [f"Column {name!r}" for name in names], table.index, allow_gaps)
    return Features(values, names[:width], levels, named)


def read_target(y: Any, X: Any, n: int) -> tuple[Array, str]:
    """y as a flat array of numbers, and its name."""
    column, name = _target_column(y, X, n)
    values = _as_numbers(column, f"The target {name!r}")
    _require_finite(values[:, None], [f"The target {name!r}"], column.index, allow_gaps=False)
    return values, name


def read_labels(y: Any, X: Any, n: int) -> tuple[NDArray[Any], str]:
    """y as a flat array of class labels, and its name."""
    column, name = _target_column(y, X, n)
    unusable = (column.isna() | column.isin([np.inf, -np.inf])).to_numpy()
    if unusable.any():
        row = _row(int(unusable.argmax()), column.index)
        raise ValueError(f"The target {name!r} has no label in {row}. Drop that row.")
    if column.dtype == object and len({isinstance(label, str) for label in column}) > 1:
        raise ValueError(f"The target {name!r} mixes text and numbers. Use one kind of label.")
    return column.to_numpy(copy=True), name


def is_discrete(column: pd.Series) -> bool:
    """Categories and words are discrete. Numbers with a stray word among them are not."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return True
    if is_numeric_dtype(column.dtype) or column.dtype.kind in "mM":
        return False
    present = column.dropna()
    return bool(2 * pd.to_numeric(present, errors="coerce").notna().sum() < len(present))


def _holds_real_numbers(dtype: Any) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "biuf"


def _as_table(data: Any, role: str, width: int) -> pd.DataFrame:
    """A flat list is one column, unless a model with `width` features expects it as one row."""
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, pd.Series):
        return data.to_frame()
    if np.ma.isMaskedArray(data):
        data = np.ma.filled(data.astype(float), np.nan)
    try:
        array = np.asarray(data)
    except ValueError:
        lengths = [np.size(row) for row in data]
        odd = next((i for i, length in enumerate(lengths) if length != lengths[0]), 0)
        raise ValueError(
            f"The rows of {role} differ in length: row 0 has {count(lengths[0], 'value')} and "
            f"row {odd} has {lengths[odd]}. Give every row one value for each column."
        ) from None
    if array.ndim > 2 or (array.ndim == 0 and array.dtype.kind not in "biuf"):
        got = f"an array of shape {array.shape}" if array.ndim else f"a {type(data).__name__}"
        raise ValueError(f"{role} must be a list, array or DataFrame of rows, but got {got}.")
    if array.dtype.kind == "U":  # numpy would turn a NaN among words into the word "nan"
        array = np.asarray(data, dtype=object)
    if array.ndim < 2:
        array = array.reshape((1, -1) if array.size == width else (-1, 1))
    return pd.DataFrame(array, copy=False)


def _matching_columns(table: pd.DataFrame, names: list[str] | None, like: Features) -> pd.DataFrame:
    if names and like.named:
        missing = [repr(name) for name in like.names if name not in names]
        if missing:
            raise ValueError(f"X lacks {listing(missing)}, which the model was fitted with.")
        return table.iloc[:, [names.index(name) for name in like.names]]
    if table.shape[1] != len(like.names):
        raise ValueError(
            f"X has {count(table.shape[1], 'column')}, but the model was fitted with "
            f"{len(like.names)}: {listing(like.names)}. Pass those, without a column of ones."
        )
    return table


def _target_column(y: Any, X: Any, n: int) -> tuple[pd.Series, str]:
    table = _as_table(y, "y", width=1)
    if table.shape[1] != 1:
        raise ValueError(f"y must be one column, but its shape is {table.shape}.")
    if len(table) != n:
        raise ValueError(f"X has {count(n, 'row')} but y has {len(table):,}. They must be equal.")
    if isinstance(X, pd.DataFrame | pd.Series) and isinstance(y, pd.DataFrame | pd.Series):
        reordered = not X.index.equals(y.index) and set(X.index) == set(y.index)
        if reordered:
            raise ValueError(
                "X and y list their rows in different orders. Use y.loc[X.index] to pair them "
                "by label, or y.to_numpy() to pair them by position."
            )
    name = table.columns[0]
    return table.iloc[:, 0], name if isinstance(name, str) else "y"


def _as_numbers(column: pd.Series, subject: str) -> Array:
    if column.dtype.kind in "mM" or is_complex_dtype(column.dtype):
        kind = "dates or times" if column.dtype.kind in "mM" else "complex numbers"
        raise ValueError(f"{subject} holds {kind}. Turn them into real numbers first.")
    if is_numeric_dtype(column.dtype):
        return column.to_numpy(dtype=float, na_value=np.nan)
    values = np.full(len(column), np.nan)
    for i in np.flatnonzero(column.notna()).tolist():
        try:
            values[i] = float(column.iat[i])
        except (TypeError, ValueError):
            raise ValueError(
                f"{subject} has the text {str(column.iat[i])!r} in {_row(i, column.index)}, where "
                "a number is needed. Correct it. For a discrete feature, pass a DataFrame and "
                "give the column the type 'category'; for a target of classes, use fit_logistic."
            ) from None
    return values


def _level_positions(column: pd.Series, name: str) -> tuple[Array, list[str]]:
    positions, levels = pd.factorize(column, sort=True)
    if len(levels) > MOST_LEVELS:
        raise ValueError(
            f"Column {name!r} has {len(levels):,} different values, and a discrete column may "
            f"have {MOST_LEVELS}. Leave it out if it is a name or an ID, or group its values."
        )
    # 2.0 and 2 are one level: a gap turns a column of integers into floats.
    texts = [f"{level:.15g}" if isinstance(level, float) else str(level) for level in levels]
    return np.where(positions < 0, np.nan, positions), texts


def _require_finite(values: Array, subjects: list[str], index: pd.Index, allow_gaps: bool) -> None:
    if values.flags.forc:  # the usual case, settled in one fast pass
        flat = values.ravel(order="K")
        with np.errstate(all="ignore"), threads_for(1):
            if flat @ flat < LARGEST_VALUE**2:
                return
    elif values.min() >= -LARGEST_VALUE and values.max() <= LARGEST_VALUE:
        return
    for subject, column in zip(subjects, values.T, strict=False):
        bad = np.abs(column) > LARGEST_VALUE if allow_gaps else ~(np.abs(column) <= LARGEST_VALUE)
        if bad.any():
            i = int(bad.argmax())
            if np.isnan(column[i]):
                cure = ", or pass fill_gaps=True" if subject.startswith("Column") else ""
                raise ValueError(
                    f"{subject} has a gap (NaN) in {_row(i, index)}. Drop the rows with gaps{cure}."
                )
            raise ValueError(
                f"{subject} has the value {column[i]:g} in {_row(i, index)}. Values must be "
                f"finite and at most {LARGEST_VALUE:g} in size: correct it or drop the row."
            )


def _row(position: int, index: pd.Index) -> str:
    label = index[position]
    return f"row {position} (counting from 0)" if label == position else f"the row labelled {label}"
