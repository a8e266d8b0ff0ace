"""Is a student's result the expected one, in whatever container it comes?"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol, Self, TypeGuard

import numpy as np
import sympy as sp

from ..._types import Array

NUDGE_ROUNDING = 1e-12  # the relative error that a nudge may leave when it is taken back


class _Labels(Protocol):
    """What is used here of a pandas Index."""

    is_unique: bool
    is_monotonic_increasing: bool

    def __iter__(self) -> Iterator[object]: ...


class Labelled(Protocol):
    """What is used here of a pandas Series or DataFrame. The checker must load without pandas."""

    ndim: int
    shape: tuple[int, ...]
    axes: Sequence[_Labels]

    def take(self, indices: Sequence[int], axis: int) -> Self: ...


def is_labelled(value: object) -> TypeGuard[Labelled]:
    return type(value).__module__.startswith("pandas") and hasattr(value, "iloc")


def as_numbers(value: object) -> Array | None:
    """The value as an array of floats, or None if it is not made of real numbers."""
    if value is None or isinstance(value, str | Mapping):
        return None
    if isinstance(value, sp.Basic) and value.has(sp.NDimArray):  # as from sp.exp of an array
        return None
    try:
        numbers = np.real_if_close(np.asarray(_with_single_numbers_unwrapped(value)))
        is_text_or_complex = numbers.dtype.kind in "USc"
        return None if is_text_or_complex else numbers.astype(float)
    except Exception:  # a student can return anything, and anything can fail to convert
        return None


def _with_single_numbers_unwrapped(value: object) -> object:
    """Turn (array([1]), 2) into [1, 2]. A list such as [[1], [2]] stays a column."""
    if not isinstance(value, tuple | list) or any(np.size(part) != 1 for part in value):
        return value
    is_flat = isinstance(value, tuple) or any(np.ndim(part) == 0 for part in value)
    return [np.ravel(part)[0] for part in value] if is_flat else value


def same(value: object, expected: object, tolerance: float) -> bool:
    """A column passes for a flat array, and any array of one entry for a number."""
    if is_labelled(value) and is_labelled(expected) and value.ndim == expected.ndim:
        value = _in_the_order_of(expected, value)
        if value is None:
            return False
    ours = as_numbers(expected)
    if ours is None:
        return _same_parts(value, expected, tolerance)
    theirs = as_numbers(value)
    if theirs is None:
        return False
    shapes = [ours.shape]
    if ours.ndim < 2:
        shapes += [(ours.size, 1), (ours.size,)]
    if ours.ndim < 2 and isinstance(value, np.matrix):  # which makes a row of a flat array
        shapes.append((1, ours.size))
    are_single_numbers = theirs.size == 1 and ours.size == 1
    if theirs.shape not in shapes and not are_single_numbers:
        return False
    largest = np.abs(ours[np.isfinite(ours)]).max(initial=0)
    scale = float(largest) or 1.0
    return np.allclose(
        theirs.reshape(ours.shape), ours, rtol=tolerance, atol=tolerance * scale, equal_nan=True
    )


def _in_the_order_of(expected: Labelled, value: Labelled) -> Labelled | None:
    """Match rows and columns by label, if they have the same labels. None if an order is wrong.

    The order of the rows counts only if the solution has put them in one other than by label.
    """
    for axis, (ours, theirs) in enumerate(zip(expected.axes, value.axes, strict=True)):
        wanted = [_as_text(label) for label in ours]
        given = [_as_text(label) for label in theirs]
        if wanted != given and sorted(wanted) == sorted(given) and ours.is_unique:
            if axis == 0 and not ours.is_monotonic_increasing:
                return None
            value = value.take([given.index(label) for label in wanted], axis=axis)
    return value


def _as_text(label: object) -> str:
    return "|".join(map(str, label)) if isinstance(label, tuple) else str(label)


def _same_parts(value: object, expected: object, tolerance: float) -> bool:
    """Compare part by part, where the expected result is not one array of numbers."""
    if isinstance(expected, Mapping):
        return (
            hasattr(value, "keys")  # a Series passes for a dict
            and hasattr(value, "__getitem__")
            and set(value.keys()) == set(expected)
            and all(same(value[key], expected[key], tolerance) for key in expected)
        )
    if isinstance(expected, tuple | list):
        return (
            isinstance(value, tuple | list | np.ndarray)
            and np.iterable(value)
            and len(value) == len(expected)
            and all(same(a, b, tolerance) for a, b in zip(value, expected, strict=True))
        )
    theirs, ours = np.asarray(value, object), np.asarray(expected, object)
    if theirs.shape == ours.shape and ours.ndim:  # a table of words and numbers
        return all(same(a, b, tolerance) for a, b in zip(theirs.flat, ours.flat, strict=True))
    return bool(np.array_equal(theirs, ours))


def was_changed(before: object, after: object) -> bool:
    """Whether a call has changed an array or a table, or a list or dict of them, in place."""
    if isinstance(before, Mapping):
        if not isinstance(after, Mapping) or set(before) != set(after):
            return True
        return any(was_changed(before[key], after[key]) for key in before)
    if is_labelled(before):
        if not is_labelled(after) or _labels_of(before) != _labels_of(after):
            return True
        entries = (list(np.asarray(table, object).flat) for table in (before, after))
        return was_changed(*entries)
    if isinstance(before, tuple | list):
        if not isinstance(after, tuple | list) or len(before) != len(after):
            return True
        return any(map(was_changed, before, after))
    if isinstance(before, int | float | str):  # which a list, dict or table can have replaced
        return not same(after, before, NUDGE_ROUNDING)
    if not isinstance(before, np.ndarray):
        return False
    if not isinstance(after, np.ndarray) or before.shape != after.shape:
        return True
    return not same(after, before, NUDGE_ROUNDING)


def _labels_of(table: Labelled) -> list[list[str]]:
    return [[_as_text(label) for label in axis] for axis in table.axes]
