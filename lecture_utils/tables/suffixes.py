"""Letters after a column's numbers: a unit, a short way to write thousands, or flags."""

import re
from collections.abc import Callable
from decimal import Decimal

from .._display import listing

_SPLIT = re.compile(r"(.{0,40}?[\d:])(\s?)([^\W\d_][\w/²³·.]{0,11}|°[CF]?|[*†‡]{1,3})")
_FLAGS = re.compile(r" [bcdefnprsuz]{1,3}| ?[*†‡]+")  # as statistical offices print them
_CAPITAL_UNITS = {"CC", "GB", "MB", "TB", "HP", "KG", "KM", "°C", "°F", "°"}
SIZES = {"k": 3, "K": 3, "m": 6, "M": 6, "mn": 6, "B": 9, "bn": 9}  # powers of ten


def without_suffixes(
    name: str, cells: list[str], is_number: Callable[[str], bool], notes: list[str]
) -> tuple[list[str], list[int]]:
    """From cells that are not gaps, the bare numbers and a power of ten for each.

    The cells come back as they are unless one rule explains every suffix.
    """
    unchanged, numbers, suffixes = (cells, [0] * len(cells)), [], []
    for cell in cells:
        found = None if is_number(cell) else _SPLIT.fullmatch(cell)
        if found and (is_number(found[1]) or found[1] == ":"):
            numbers.append(found[1])
            suffixes.append(found[2] + found[3])
        elif is_number(cell):
            numbers.append(cell)
            suffixes.append("")
        else:
            return unchanged
    written = list(dict.fromkeys(filter(None, suffixes)))
    kinds, some_lack_one = list(dict.fromkeys(map(str.strip, written))), "" in suffixes
    shown = listing(map(repr, kinds))
    if not kinds:
        return unchanged

    is_money = any(sign in cell for cell in cells for sign in "$€£")
    surely_a_size = {"k", "mn", "bn"} & set(kinds) or is_money or {"K", "M"} <= set(kinds)
    if set(kinds) <= set(SIZES) and (surely_a_size or (some_lack_one and kinds in (["K"], ["M"]))):
        sizes = listing(f"{kind} as {Decimal(10) ** SIZES[kind]:,}" for kind in kinds)
        notes.append(f"In column {name!r}, read {sizes} (text=).")
        return numbers, [SIZES.get(suffix.strip(), 0) for suffix in suffixes]
    if some_lack_one and all(map(_FLAGS.fullmatch, written)):
        notes.append(f"The flags {shown} were dropped from the numbers of column {name!r} (text=).")
        return numbers, unchanged[1]
    if some_lack_one or not all(map(_could_be_a_unit, written)):
        return unchanged
    if len({kind.removesuffix("s") if len(kind) > 3 else kind for kind in kinds}) > 1:
        notes.append(f"Column {name!r} has the units {shown}, so it stays text. Use one unit.")
        return unchanged
    notes.append(f"The unit {kinds[0]} was removed from column {name!r} (text=).")
    return numbers, unchanged[1]


def _could_be_a_unit(suffix: str) -> bool:
    """4WD, 12b and 3rd are names. 1200 CC, 5kg and 64GB are amounts."""
    is_a_name = suffix.isupper() or suffix in ("a", "b", "c", "st", "nd", "rd", "th")
    return suffix[0].isspace() or suffix in _CAPITAL_UNITS or not is_a_name
