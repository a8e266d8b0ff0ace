"""Recognise dates, and settle whether their day or their month comes first. pandas parses them."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_TIME = r"(?:,?[ T]\d\d?:\d\d[\d:.]{0,13} ?(?:[ap]m|z|utc|[+-][\d:]{2,5})?)?"
_EITHER_WAY = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(?:\d{{4}}|\d\d){_TIME}", re.IGNORECASE)
_ONE_WAY = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d{{4}}[-/]\d\d?|\d\d?/\d{{4}}|\d{{4}}-?Q[1-4]"
    rf"|\d\d?(?:st|nd|rd|th|\.)?[ /-]{_MONTH}[ /,-]{{1,2}}(?:\d{{4}}|\d\d)"
    rf"|{_MONTH}[ -](?:\d\d?(?:st|nd|rd|th)?,? )?\d{{4}}){_TIME}",
    re.IGNORECASE,
)


def is_date(text: str) -> bool:
    """By its look alone."""
    return bool(_ONE_WAY.fullmatch(text) or _EITHER_WAY.fullmatch(text))


def day_comes_first(name: str, texts: Sequence[str], usual: bool | None = None) -> bool | None:
    """What the whole column shows, or else `usual`. None if it makes no difference."""
    found = [(text, int(m[1]), int(m[3])) for text in texts if (m := _EITHER_WAY.fullmatch(text))]
    day_first = next((text for text, first, _ in found if first > 12), None)
    month_first = next((text for text, _, second in found if second > 12), None)
    if day_first and month_first:
        raise ValueError(
            f"Column {name!r} has both {day_first!r} and {month_first!r}, so no one order of day "
            f"and month fits it. Write its dates one way, or pass text=[{name!r}]."
        )
    if day_first or month_first:
        return bool(day_first)
    doubtful = next((text for text, first, second in found if first != second), None)
    if doubtful and usual is None:
        raise ValueError(
            f"In column {name!r}, {doubtful!r} could have its day or its month first, and no other "
            "date shows which. Pass day_first=True or day_first=False."
        )
    return usual if doubtful else None


def parsed(texts: Sequence[str], day_first: bool) -> np.ndarray:
    """NaT for what is no date. Times with a zone become UTC."""
    dates = np.full(len(texts), "NaT", "datetime64[us]")
    for pattern, first in [(_ONE_WAY, False), (_EITHER_WAY, day_first)]:
        rows = [i for i, text in enumerate(texts) if pattern.fullmatch(text)]
        found = pd.to_datetime(
            [texts[i] for i in rows], format="mixed", dayfirst=first, errors="coerce", utc=True
        )
        dates[rows] = found.tz_localize(None)
    return dates
