"""Find the table among a file's rows: what is title, header, data and footer."""

from collections import Counter
from itertools import pairwise

from .._display import count, listing
from .cells import Row, quoted
from .numbers import is_number, is_word, value_of

LOOKED_AT = 60  # rows in which the header is looked for


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def without_comments(rows: list[Row], spaced: bool, notes: list[str]) -> list[Row]:
    """The last comment above the table stays, as its header, if it has a word for each column."""
    top = [cells for _, cells in rows if not cells[0].startswith(("#", "%"))][:LOOKED_AT]
    width = Counter(map(len, top)).most_common(1)[0][0] if top else 0

    def is_comment(cells: list[str]) -> bool:
        if spaced:
            return cells[0].startswith(("#", "%")) and bool(top)
        return cells[0].startswith("# ") or (cells[0][:1] == "#" and 0 < len(cells) < width)

    comments = [row for row in rows if is_comment(row[1])]
    if not comments or not (kept := [row for row in rows if not is_comment(row[1])]):
        return rows
    if _has_numbers(kept[0][1]) or not _words_above_numbers(kept):
        for line, (first, *others) in [row for row in comments if row[0] < kept[0][0]][:-4:-1]:
            names = [first.lstrip("#% "), *others][spaced and not first.strip("#%") :]
            if len(names) == len(kept[0][1]) and all(any(map(str.isalpha, x)) for x in names):
                kept.insert(0, (line, names))
                comments = [row for row in comments if row[0] != line]
                break
    if comments:
        notes.append(
            f"Skipped {count(len(comments), 'comment')}: {quoted(comments)} (skip_rows=0)."
        )
    return kept


def split_off_header(
    rows: list[Row], header: bool | None, titles_known: bool, notes: list[str]
) -> tuple[list[str] | None, list[Row]]:
    """The column names, if the file has any, and the rows under them."""
    start = 0 if titles_known else _first_row_of_table(rows)
    if start:
        notes.append(f"Skipped {quoted(rows[:start])} above the table (skip_rows=).")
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
    end = 1
    while not titles_known and end < min(len(rows), 5) and _describes_columns(rows[end : end + 60]):
        end += 1
    if end > 1:
        notes.append(f"Skipped {quoted(rows[1:end])}: units, or more of the header (skip_rows=).")
    return rows[0][1], rows[end:]


def _describes_columns(rows: list[Row]) -> bool:
    """Whether the first row has words over numbers, and nothing that could be data."""
    first, words = rows[0][1], _words_above_numbers(rows)
    return not _has_numbers(first) and (words > 1 or 0 < words == sum(map(is_word, first)))


def _has_numbers(cells: list[str]) -> bool:
    return any(map(is_number, cells))


def _first_row_of_table(rows: list[Row]) -> int:
    lines, top = zip(*rows[:LOOKED_AT], strict=True)
    sizes = Counter(_filled(cells) for cells in reversed(top))
    typical = max(sizes, key=lambda size: size * sizes[size])
    wide = [i for i, cells in enumerate(top) if 2 * _filled(cells) > typical]
    data = [i for i in wide if _has_numbers(top[i])]
    if not data:
        return wide[0]
    after_first = top[data[0] + 1] if len(data) > 1 else [""]
    if data[0] == wide[0] and is_word(top[data[0]][0]) and all(map(is_word, after_first)):
        data = data[1:]  # a title with a year in it, above a full header
    first_data, width = data[0], len(top[data[0]])

    def header_likeness(i: int) -> tuple[bool, bool, bool, int]:
        cells, no_blank_lines = top[i], lines[first_data] - lines[i] == first_data - i
        words = sum(map(is_word, cells)) + (not cells[0])  # a saved index has no name
        plain = not _has_numbers(cells)
        return len(cells) <= width, plain, no_blank_lines, min(words, typical)

    if candidates := [i for i in wide if i < first_data]:
        return max(candidates, key=header_likeness)
    # No header. Lines of words above are titles; a thin line with numbers is data with gaps.
    start = next(i for i, cells in enumerate(top) if i == first_data or not is_word(cells[0]))
    if start and lines[start - 1] + 1 == lines[start]:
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
    if _years_count_up(rows):
        return True
    if _words_above_numbers(rows) or _numbers_look_like_names(rows):
        raise ValueError(
            f"Line {line} ({listing(map(repr, first), most=6)}) could be column names or a row of "
            "data. Say which: header=True or header=False. If it is a title, use skip_rows=."
        )
    return False


def _years_count_up(rows: list[Row]) -> bool:
    """Words and then years in even steps, as in country,1990,1991, above rows that are not so."""

    def counts_up(cells: list[str]) -> bool:
        years = [int(cell) for cell in cells if len(cell) == 4 and cell.isdecimal()]
        steps = {b - a for a, b in pairwise(years)}
        is_even = steps == {1} or (len(years) > 2 and len(steps) == 1 and min(steps) > 0)
        only_years = len(years) == sum(map(is_number, cells))
        return is_even and only_years and years[0] >= 1700 and years[-1] <= 2100

    first, below = rows[0][1], [cells for _, cells in rows[1:LOOKED_AT]]
    values = [value_of(cell) for cells in below for cell in cells if is_number(cell)]
    could_be_data = sum(map(is_number, first)) < 3 and all(1700 <= x <= 2200 for x in values)
    is_unlike = not could_be_data and not any(map(counts_up, below))
    return not is_number(first[0]) and counts_up(first) and is_unlike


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
