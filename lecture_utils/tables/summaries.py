"""Find the rows among the data that are not data: totals, statistics and remarks.

A label alone never drops a row. SD may be South Dakota, so the numbers must bear the label out.
"""

import re
from collections.abc import Callable
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from .._types import Array
from .cells import Row, quoted
from .numbers import is_number, is_word, value_of

TAIL = 30  # rows in which a block under the table is looked for
STATISTICS: dict[str, Callable[[Array], list[float]]] = {
    r".*\b(sub)?totals?\b.*|.*\b(sum|summe|gesamt|totaal|totale|somme|suma)\b.*|all|overall": (
        lambda x: [x.sum(), x.mean()]  # a row of totals often averages its prices and rates
    ),
    r".*\b(mean|average|avg|mittelwert|moyenne|media|promedio)\b.*": lambda x: [x.mean()],
    r"median": lambda x: [float(np.median(x))],
    r"min(imum)?": lambda x: [x.min()],
    r"max(imum)?": lambda x: [x.max()],
    r"range": lambda x: [np.ptp(x)],
    r"n|count": lambda x: [len(x)],
    r"s\.?d|st(an)?d(ard)?\.? ?(dev(iation)?)?|stdev.*": lambda x: [x.std(), x.std(ddof=1)],
    r"var(iance)?": lambda x: [x.var(), x.var(ddof=1)],
    r"sem?|st(an)?d(ard)?\.? ?err(or)?": lambda x: [x.std(ddof=1) / len(x) ** 0.5],
}
TOTAL, MEAN = (re.compile(pattern, re.IGNORECASE) for pattern in list(STATISTICS)[:2])


def without_summaries(
    rows: list[Row], skip_footer: int | None, notes: list[str], doubts: list[str]
) -> list[Row]:
    if skip_footer is not None or len(rows) < 2:
        return rows[: max(len(rows) - (skip_footer or 0), 0)]
    table = _Table(rows)
    subtotals = table.subtotals()
    end = table.end_of_data(subtotals)
    if inside := [rows[i] for i in subtotals if i < end]:
        notes.append(f"Skipped {quoted(inside)}, which sum up other rows (skip_footer=0).")
    if end < len(rows):
        notes.append(f"Skipped {quoted(rows[end:])} below the table (skip_footer=).")
    kept = [row for i, row in enumerate(rows[:end]) if i not in subtotals]
    if suspects := [row for row in kept[-3:] if TOTAL.fullmatch(table.label(row[1]))]:
        doubts.append(
            f"Kept {quoted(suspects)}, whose numbers do not add the other rows up. If it is a "
            f"total all the same, drop it with skip_footer=."
        )
    return kept


class _Table:
    def __init__(self, rows: list[Row]) -> None:
        self.rows, top = rows, [cells for _, cells in rows[:60]]
        self.width = len(top[0])
        columns = list(zip(*(cells for cells in top if len(cells) == self.width), strict=True))
        self.numeric = [sum(map(is_number, x)) >= max(sum(map(is_word, x)), 1) for x in columns]
        self.labels = [j for j in range(self.width) if not self.numeric[j]][:2] or [0]

    def label(self, cells: list[str]) -> str:
        words = (cells[j] for j in (0, *self.labels) if j < len(cells) and is_word(cells[j]))
        return next(words, "")[:80].rstrip(":.= ")

    @cached_property
    def values(self) -> Array:
        """Every cell as a number, or NaN."""
        number, blank = cache(value_of), [""] * self.width
        return np.array(
            [list(map(number, (cells + blank)[: self.width])) for _, cells in self.rows]
        )

    def subtotals(self) -> dict[int, None]:
        """Rows labelled as a total or a mean, which are one of a run of rows just above them."""
        found: dict[int, None] = {}
        starts, hint = [0], cache(lambda text: TOTAL.fullmatch(text) or MEAN.fullmatch(text))
        suspects = [
            i
            for i, (_, cells) in enumerate(self.rows)
            if any(hint(cells[j][:80]) for j in {0, *self.labels} if j < len(cells))
        ]
        misses = 0
        for i in suspects:
            spans = (range(start, i) for start in dict.fromkeys([*starts[:-21:-1], 0]))
            if i == 0:  # a total may head the table
                spans = iter([range(1, len(self.rows))])  # type: ignore[assignment]
            label = self.label(self.rows[i][1])
            if any(self._sums_up(i, [k for k in span if k not in found], label) for span in spans):
                found[i] = None
                starts.append(i + 1)
            elif (misses := misses + 1) > 5 + len(found):
                return {}  # the label is a level, such as the rating "average"
        return found

    def end_of_data(self, subtotals: dict[int, None]) -> int:
        """Where a last block begins, none of whose rows is like the table's."""
        n = len(self.rows)
        for end in range(max(n - TAIL, 1), n):
            if end in subtotals or self._signs(end, end) >= 2 or self._is_a_summary(end, subtotals):
                above = [k for k in range(end) if k not in subtotals]
                rest = range(end + 1, n)
                if all(self._signs(i, end) or self._sums_up(i, above, "") for i in rest):
                    return end
        return n

    def _is_a_summary(self, i: int, subtotals: dict[int, None]) -> bool:
        cells = self.rows[i][1]
        label = self.label(cells)
        is_named = any(re.fullmatch(pattern, label, re.IGNORECASE) for pattern in STATISTICS)
        if not is_named and not (self._signs(i, i) and not label):
            return False
        above = [k for k in range(i) if k not in subtotals]
        is_a_level = label and any(self.label(self.rows[k][1]) == label for k in above[-200:])
        return len(above) > 2 and not is_a_level and self._sums_up(i, above, label)

    def _sums_up(self, i: int, above: list[int], label: str) -> bool:
        """Whether most of its numbers are the statistic that it names, or any if it names none."""
        patterns = [p for p in STATISTICS if not label or re.fullmatch(p, label, re.IGNORECASE)]
        places = np.flatnonzero(~np.isnan(self.values[i])).tolist()
        if len(above) < (1 if TOTAL.fullmatch(label) else 2) or not places:
            return False

        def bears_out(j: int, pattern: str) -> bool:
            column = self.values[above, j]
            column, text = column[~np.isnan(column)], self.rows[i][1][j]
            decimals = len(re.sub(r"\D", "", (re.findall(r"[.,](\d*)", text) or [""])[-1]))
            rounding = 0.51 * 10.0**-decimals if decimals or abs(self.values[i, j]) > 20 else 1e-9
            if len(column) < 2 and pattern != TOTAL.pattern or not len(column):
                return False
            return any(abs(x - self.values[i, j]) <= rounding for x in STATISTICS[pattern](column))

        enough = len(places) / 2 if label else len(places)
        return any(sum(bears_out(j, pattern) for j in places) >= enough for pattern in patterns)

    def _signs(self, i: int, end: int) -> int:
        """In how many ways row i is unlike the rows before `end`. A remark counts twice."""
        (line, cells), above = self.rows[i], self.rows[max(end - 60, 0) : end]
        always = [j for j in range(self.width) if all(j < len(c) and c[j] for _, c in above)]
        empty = [j for j in always if j >= len(cells) or not cells[j]]
        steps = [
            b[0] - a[0] - "".join(a[1]).count("\n")
            for a, b in pairwise([*above[-2:], (line, cells)])
        ]
        is_set_apart = i == end and steps[-1] > (steps[0] if steps[1:] else 1)
        filled = list(filter(None, cells))
        if len(filled) == 1 and is_word(filled[0]) and len(always) > 1:
            is_a_sentence = (
                ":" in filled[0] or len(filled[0].split()) > 2 or len(cells) < self.width
            )
            return 2 if is_a_sentence or is_set_apart else 1
        has_words = any(
            is_word(c) and number for c, number in zip(cells, self.numeric, strict=False)
        )
        lacks_a_label = any(not self.numeric[j] for j in empty)
        # One gap is ordinary among the data, and tells only below a break.
        has_gaps = 2 * len(empty) > len(always) or (bool(empty) and (is_set_apart or i > end))
        return sum([is_set_apart, has_words, lacks_a_label, has_gaps])
