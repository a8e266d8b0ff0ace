"""Inputs are paired by position. Their pandas row labels can show that this is a mistake."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd


def doubts_about_pairing(**inputs: Any) -> list[str]:
    """Refuse the same labels in another order, and doubt labels that differ."""
    labels = {k: v.index for k, v in inputs.items() if isinstance(v, pd.DataFrame | pd.Series)}
    doubts = []
    for (one, first), (other, second) in combinations(labels.items(), 2):
        if len(first) != len(second) or first.equals(second):
            continue
        if set(first) == set(second):
            raise ValueError(
                f"{one} and {other} list their rows in different orders. Use "
                f"{other}.loc[{one}.index] to pair them by label, or {other}.to_numpy() to pair "
                "them by position."
            )
        at = int(np.argmax(first.to_numpy(object) != second.to_numpy(object)))
        doubts.append(
            f"The row labels of {one} and {other} differ, so the row labelled {first[at]} was "
            f"paired with the one labelled {second[at]}. Drop or filter rows in one table that "
            f"holds both, or use {other}.to_numpy() if they do belong together by position."
        )
    return doubts[:1]
