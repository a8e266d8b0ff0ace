"""Find the table among a file's rows: what is title, header, data and footer."""

import re
from collections import Counter
from itertools import pairwise

import pandas as pd

from .._display import count, listing
from .cells import Row
from .numbers import is_number, is_word, value_of

LOOKED_AT = 60  # rows in which the header is looked for
TOTAL = re.compile(
    r"(grand )?totals?\b.*|(sum|summe|gesamt|sd|std|std\.? ?dev\.?):?", re.IGNORECASE
)
STATISTIC = re.compile(r"(all|mean|average|avg|median|min|max)(imum)?:?", re.IGNORECASE)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _quoted(rows: list[Row]) -> str:
    return listing((repr(" ".join(filter(None, cells))[:50]) for _, cells in rows), most=3)


def split_off_header(
    rows: list[Row], header: bool | None, titles_known: bool, spaced: bool, notes: list[str]
) -> tuple[list[str] | None, list[Row]]:
    """The column names, if the file has any, and the rows under them."""
    start = 0 if titles_known else _first_row_of_table(rows, spaced)
    if start:
        notes.append(f"Skipped {_quoted(rows[:start])} above the table (skip_rows=).")
    rows = rows[start:]
    if header is None:
        header = _starts_with_names(rows)
        notes.append(
            f"Line {rows[0][0]} holds the column names (header=)."
            if header
            else "There is no header, so the columns are numbered (header=)."
        )
    if not header:
        return None, rows
    names, rows = rows[0][1], rows[1:]
    if _is_comment(names, spaced) and len(names) > spaced:  # as numpy's savetxt writes it
        names = names[1:] if names[0] in ("#", "%") else [names[0].lstrip("#% "), *names[1:]]
    if (
        rows
        and not titles_known
        and not _has_numbers(rows[0][1])
        and _words_above_numbers(rows) > 1
    ):
        notes.append(f"Skipped {_quoted(rows[:1])}, which looks like units (skip_rows=).")
        rows = rows[1:]
    return names, rows


def _is_comment(cells: list[str], spaced: bool) -> bool:
    return cells[0].startswith(("#", "%") if spaced else "# ")


def _has_numbers(cells: list[str]) -> bool:
    return any(map(is_number, cells))


def _first_row_of_table(rows: list[Row], spaced: bool) -> int:
    lines, top = zip(*rows[:LOOKED_AT], strict=True)
    sizes = Counter(_filled(cells) for cells in reversed(top))
    typical = max(sizes, key=lambda size: size * sizes[size])
    wide = [i for i, cells in enumerate(top) if 2 * _filled(cells) > typical]
    data = [i for i in wide if _has_numbers(top[i]) and not _is_comment(top[i], spaced)]
    if not data:
        return wide[0]
    after_first = top[data[0] + 1] if len(data) > 1 else [""]
    if data[0] == wide[0] and is_word(top[data[0]][0]) and all(map(is_word, after_first)):
        data = data[1:]  # a title with a year in it, above a full header
    first_data, width = data[0], len(top[data[0]])

    def could_be_header(i: int) -> bool:
        marker = spaced and top[i][0] in ("#", "%")
        return i < first_data and (not _is_comment(top[i], spaced) or len(top[i]) - marker == width)

    def header_likeness(i: int) -> tuple[bool, bool, bool, int]:
        cells, no_blank_lines = top[i], lines[first_data] - lines[i] == first_data - i
        words = sum(map(is_word, cells)) + (not cells[0])  # a saved index has no name
        plain = not _is_comment(cells, spaced) and not _has_numbers(cells)
        return len(cells) <= width, plain, no_blank_lines, min(words, typical)

    if candidates := list(filter(could_be_header, wide)):
        return max(candidates, key=header_likeness)
    # No header. Lines of words above are titles; a thin line with numbers is data with gaps.
    start = next(i for i, cells in enumerate(top) if i == first_data or not is_word(cells[0]))
    if start and lines[start - 1] + 1 == lines[start] and not _is_comment(top[start - 1], spaced):
        # Perhaps a header that does not fit the rows, which is reported later.
        start -= typical == 2 or _filled(top[start - 1]) > 1
    return start


def _columns_below_first(rows: list[Row]) -> list[tuple[str, list[str]]]:
    first = rows[0][1]
    below = [cells for _, cells in rows[1:LOOKED_AT] if len(cells) == len(first)]
    return [(cell, [cells[j] for cells in below]) for j, cell in enumerate(first)]


def _words_above_numbers(rows: list[Row]) -> int:
    columns = _columns_below_first(rows)
    return sum(is_word(top) and 2 * sum(map(is_number, rest)) > len(rest) for top, rest in columns)


def _starts_with_names(rows: list[Row]) -> bool:
    line, first = rows[0]
    if not _has_numbers(first):
        return any(map(is_word, first))
    if len(first) > 1 and first == ["", *map(str, range(len(first) - 1))]:  # pandas' default names
        return True
    if _words_above_numbers(rows) or _numbers_look_like_names(rows):
        raise ValueError(
            f"Line {line} ({listing(map(repr, first), most=6)}) could be column names or a row of "
            "data. Say which: header=True or header=False. If it is a title, use skip_rows=."
        )
    return False


def _numbers_look_like_names(rows: list[Row]) -> bool:
    """Rising whole numbers, such as years, that are unlike the values under them."""
    columns = [(top, rest) for top, rest in _columns_below_first(rows) if is_number(top)]
    if len(columns) < 2 or not all(top.isdecimal() for top, _ in columns):
        return False
    labels = [int(top) for top, _ in columns]
    below = [value_of(cell) for _, rest in columns for cell in rest if is_number(cell)]
    years = all(1900 <= label <= 2100 for label in labels)
    years = years and not all(1800 <= value <= 2200 for value in below)
    positions = len(labels) > 2 and labels == list(range(len(labels)))
    fractions_below = sum(value % 1 != 0 for value in below) > 0.7 * len(below)
    return all(a < b for a, b in pairwise(labels)) and (years or positions or fractions_below)


def without_footer(rows: list[Row], skip_footer: int | None, notes: list[str]) -> list[Row]:
    if skip_footer is not None:
        return rows[: max(len(rows) - skip_footer, 0)]
    end = len(rows)
    while end > 1 and _is_footer(rows[end - 1], rows[: end - 1]):
        end -= 1
    if end < len(rows):
        notes.append(f"Skipped {_quoted(rows[end:])} below the table (skip_footer=).")
    return rows[:end]


def _is_footer(row: Row, above: list[Row]) -> bool:
    line, cells = row
    label, set_apart = next(filter(None, cells)), line > above[-1][0] + 1
    if _filled(cells) == 1 and is_word(label):  # a remark, unless it is a row of gaps with a name
        sentence = ":" in label or len(label.split()) > 2 or len(cells) < len(above[0][1])
        return _filled(above[0][1]) > 1 and (set_apart or sentence)
    if label.startswith("# "):
        return True
    if TOTAL.fullmatch(label):
        return not any(
            TOTAL.fullmatch(cell) for _, other in above[:-3][:LOOKED_AT] for cell in other
        )
    # "average" may be a level and a blank may be a gap, so here the numbers must bear it out.
    suspect = STATISTIC.fullmatch(label) or set_apart or not cells[0]
    return bool(suspect) and _summarises(cells, above, averages=bool(STATISTIC.fullmatch(label)))


def _summarises(cells: list[str], above: list[Row], averages: bool) -> bool:
    body = [other for _, other in above if len(other) == len(cells)]
    body = [
        other for other in body if not (TOTAL.fullmatch(other[0]) or STATISTIC.fullmatch(other[0]))
    ]
    positions = [j for j, cell in enumerate(cells) if is_number(cell)]
    if len(body) < 3 or not positions:
        return False
    values = pd.DataFrame([[value_of(other[j]) for j in positions] for other in body])
    claimed = [value_of(cells[j]) for j in positions]
    decimals = [len(re.split("[.,]", cells[j] + ".")[1]) for j in positions]
    rounding = [0.51 * 10.0**-places if places else 1e-9 for places in decimals]
    summaries = ["sum", "mean", "median", "min", "max"] if averages else ["sum"]
    return any(((values.agg(name) - claimed).abs() <= rounding).all() for name in summaries)


def fit_to_width(names: list[str] | None, rows: list[Row]) -> tuple[list[str] | None, list[Row]]:
    """Give all rows one length. A longer or shorter row may have shifted, so it is refused."""
    usual = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
    if (
        names
        and len(names) == usual - 1
        and _are_row_labels([cells[0] for _, cells in rows])
        and all(cells[-1] for _, cells in rows)
        and usual > 2
    ):
        names = ["", *names]  # as R writes it
    width = len(names) if names else usual
    needed = max(j + 1 for j, name in enumerate(names) if name) if names and any(names) else width
    for line, cells in rows:
        if len(cells) < needed or any(cells[width:]):
            raise ValueError(
                f"Line {line} has {count(len(cells), 'value')} "
                f"({listing(map(repr, cells), most=6)}), "
                f"but the {'header has' if names else 'other lines have'} "
                f"{needed}. Look for a missing "
                "value or for a separator inside a value, or set separator=, "
                "skip_rows= or skip_footer=."
            )
    return names, [
        (line, cells if len(cells) == width else (cells + [""] * width)[:width])
        for line, cells in rows
    ]


def _are_row_labels(cells: list[str]) -> bool:
    counted = any(cells == [str(i + first) for i in range(len(cells))] for first in (0, 1))
    return counted or (len(set(cells)) == len(cells) and all(map(is_word, cells)))


def is_saved_index(name: str, cells: list[str]) -> bool:
    """A first column with no name and a different whole number or word in every row."""
    unnamed = name in ("", "Unnamed: 0", "rownames")
    labels = all(map(str.isdecimal, cells)) or all(map(is_word, cells))
    return unnamed and labels and len(set(cells)) == len(cells)


def distinct_names(names: dict[int, str], notes: list[str]) -> list[str]:
    """A column with no name is called by its position in the file, counting from 1."""
    result: dict[str, None] = {}
    for position, written in names.items():
        name = " ".join(written.split()) or f"column_{position}"
        while name in result:
            name += f"_{position}"
            notes.append(f"A second column named {written!r} was renamed {name!r}.")
        result[name] = None
    return list(result)
