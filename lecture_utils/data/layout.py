"""Find the table among a file's rows: what is title, header, data and footer."""

import re
from collections import Counter
from itertools import pairwise

from .._display import count, listing
from .cells import Row
from .numbers import is_number, is_word

LOOKED_AT = 60  # rows in which the header is looked for
SUMMARY = re.compile(r"(grand )?(totals?|sum|summe|mean|average|gesamt):?", re.IGNORECASE)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _quoted(rows: list[Row]) -> str:
    return listing((repr(" ".join(filter(None, cells))[:50]) for _, cells in rows), most=3)


def split_off_header(
    rows: list[Row], header: bool | None, titles_known: bool, notes: list[str]
) -> tuple[list[str] | None, list[Row]]:
    """The column names, if the file has any, and the rows under them."""
    start = 0 if titles_known else _first_row_of_table(rows)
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
    return (rows[0][1], rows[1:]) if header else (None, rows)


def _first_row_of_table(rows: list[Row]) -> int:
    top = rows[:LOOKED_AT]
    sizes = Counter(_filled(cells) for _, cells in reversed(top))
    typical = max(sizes, key=lambda size: size * sizes[size])
    wide = [i for i, (_, cells) in enumerate(top) if 2 * _filled(cells) > typical]
    with_numbers = [i for i in wide if _is_data(top[i][1])]
    first_data = with_numbers[0] if with_numbers else wide[0] + 1

    def header_likeness(i: int) -> tuple[bool, bool, int, bool]:
        line, cells = top[i]
        adjacent = i + 1 < len(rows) and rows[i + 1][0] == line + 1
        fits = i + 1 < len(rows) and len(cells) <= len(rows[min(first_data, len(rows) - 1)][1])
        return fits, not cells[0].startswith("# "), min(_filled(cells), typical), adjacent

    if candidates := [i for i in wide if i < first_data]:
        return max(candidates, key=header_likeness)
    # No header. Lines of words above are titles; a thin line with numbers is data with gaps.
    start = next(
        i for i, (_, cells) in enumerate(top) if i == first_data or not any(map(is_word, cells[:1]))
    )
    above = top[start - 1][1] if start else []
    if above and top[start - 1][0] + 1 == top[start][0] and (typical == 2 or _filled(above) > 1):
        return start - 1  # perhaps a header that does not fit the rows, which is reported later
    return start


def _is_data(cells: list[str]) -> bool:
    return any(map(is_number, cells)) and not cells[0].startswith("# ")


def _starts_with_names(rows: list[Row]) -> bool:
    line, first = rows[0]
    if not any(map(is_number, first)):
        return any(map(is_word, first))
    below = [cells for _, cells in rows[1:LOOKED_AT] if len(cells) == len(first)]
    word_above_numbers = any(
        is_word(cell) and 2 * sum(is_number(cells[j]) for cells in below) > len(below)
        for j, cell in enumerate(first)
    )
    labels = [int(cell) for cell in first if cell.isdecimal()]
    counting = len(labels) == sum(map(is_number, first)) and all(
        b == a + 1 for a, b in pairwise(labels)
    )
    years = counting and len(labels) > 1 and 1900 <= labels[0] <= 2100
    positions = counting and len(labels) > 2 and labels[0] == 0
    if word_above_numbers or years or positions:
        raise ValueError(
            f"Line {line} ({listing(map(repr, first), most=6)}) could be column names or a row of "
            "data. Say which: header=True or header=False."
        )
    return False


def without_footer(rows: list[Row], skip_footer: int | None, notes: list[str]) -> list[Row]:
    if skip_footer is not None:
        return rows[: max(len(rows) - skip_footer, 0)]
    end = len(rows)
    while end > 1 and _is_footer(rows[end - 1][1], rows[: min(end - 1, LOOKED_AT)]):
        end -= 1
    if end < len(rows):
        notes.append(f"Skipped {_quoted(rows[end:])} below the table (skip_footer=).")
    return rows[:end]


def _is_footer(cells: list[str], above: list[Row]) -> bool:
    label = next(filter(None, cells))
    if SUMMARY.fullmatch(label):
        return not any(label in others for _, others in above)
    remark = is_word(label) and _filled(cells) == 1 and _filled(above[0][1]) > 1
    return label.startswith("# ") or (remark and label == cells[0])


def fit_to_width(names: list[str] | None, rows: list[Row]) -> tuple[list[str] | None, list[Row]]:
    """Give all rows one length. A row that is longer or shorter may have shifted, so it is refused."""
    usual = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
    if names and names[0] == "#" and len(names) == usual + 1:  # as numpy's savetxt writes it
        names = names[1:]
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
                f"Line {line} has {count(len(cells), 'value')} ({listing(map(repr, cells), most=6)}), "
                f"but the {'header has' if names else 'other lines have'} {needed}. Look for a missing "
                "value or for a separator inside a value, or set separator= or skip_rows=."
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


def distinct_names(names: list[str], notes: list[str]) -> list[str]:
    result: dict[str, None] = {}
    for position, written in enumerate(names, 1):
        name = " ".join(written.split()) or f"column_{position}"
        while name in result:
            name += f"_{position}"
            notes.append(f"A second column named {written!r} was renamed {name!r}.")
        result[name] = None
    return list(result)
