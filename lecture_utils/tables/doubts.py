"""Values that were read as they stand, but may mean something else. Each doubt names its cure."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from .._display import listing
from .._types import Array

_NINES = re.compile(r"-?9+(\.9+)?")


def about_numbers(
    name: str, cells: list[str], values: Array, commas_elsewhere: bool
) -> Iterator[str]:
    """`cells` are the column's different cells that are not gaps, and `values` their numbers."""
    as_text = f"pass text=[{name!r}]"
    for code in _codes_for_missing(values):
        yield (
            f"Column {name!r} has {code:g}, far from its other values. If that is a code for a "
            f"missing value, pass gaps=['{code:g}']."
        )
    if padded := next((cell for cell in cells if re.fullmatch(r"0\d{2,}", cell)), None):
        yield f"Column {name!r} has {padded!r}, read as a number. If it holds codes, {as_text}."
    pairs = [cell for cell in cells if "," in cell]
    if pairs and not commas_elsewhere and all(map(_could_be_choices, cells)):
        yield (
            f"Column {name!r} has {pairs[0]!r}, read as a decimal. If it is a list of choices, "
            f"{as_text}."
        )


def _codes_for_missing(values: Array) -> list[float]:
    outermost = np.unique(values)
    outermost = np.unique([*outermost[:3], *outermost[-3:]])
    nines = [x for x in outermost if _NINES.fullmatch(f"{x:.12g}") and x != 9 and abs(x) > 1]
    others = values[~np.isin(values, nines)]
    if len(others) < 2:
        return []
    low, high = others.min(), others.max()
    return [x for x in nines if x < 0 <= low or max(low - x, x - high) > 1.5 * (high - low)]


def _could_be_choices(cell: str) -> bool:
    found = re.fullmatch(r"([1-9]\d?)(?:,([1-9]\d?))?", cell)
    return bool(found and (found[2] is None or int(found[1]) < int(found[2]) <= 12))


def about_levels(name: str, levels: list[str]) -> Iterator[str]:
    spellings = defaultdict(list)
    for level in levels:
        spellings[level.casefold()].append(level)
    if twins := next((group for group in spellings.values() if group[1:]), None):
        yield (
            f"In column {name!r}, {listing(map(repr, twins))} differ only in letter case, and "
            "count as different levels. If they are one, spell them alike."
        )
