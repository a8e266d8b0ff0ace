"""`read_table`: from a file as people really save it to a DataFrame."""

from collections.abc import Collection
from typing import Any

import pandas as pd

from .._arguments import whole_number
from .._display import count, listing
from . import cells, layout, sources, summaries, workbooks
from .columns import Column
from .numbers import NUMBER_GAPS


class UnknownColumn(ValueError):
    def __init__(self, name: str, columns: Collection[str]) -> None:
        super().__init__(
            f"text= names {name!r}, but the columns are {listing(map(repr, columns))}."
        )
        self.name = name


def read_table(
    source: Any,
    *,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    gaps: Collection[str] = (),
    text: Collection[str] = (),
    index: bool | None = None,
    skip_rows: int | None = None,
    skip_footer: int | None = None,
    keep_empty: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    quiet: bool = False,
    dates: bool = False,
    day_first: bool | None = None,
) -> pd.DataFrame:
    """Read a comma, semicolon, tab or whitespace table, or an .xlsx, .xls or .ods workbook.

    `source` is a path, an open file or an upload. Arguments left at None are guessed. Each guess is
    printed (unless `quiet`) with the argument that overrides it, and kept in `.attrs["notes"]`.
    docs/tables.md describes the arguments and the limits.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', but got {decimal!r}.")
    if not isinstance(header, bool | None):
        raise ValueError("header must be True or False. To start lower down, use skip_rows=.")
    if dates not in (True, False) or day_first not in (True, False, None):
        raise ValueError("dates and day_first must be True or False.")
    for name, value in [("skip_rows", skip_rows), ("skip_footer", skip_footer)]:
        whole_number(name, value or 0, least=0)
    text = [text] if isinstance(text, str) else text
    gaps = [gaps] if isinstance(gaps, str | int | float) else gaps

    notes: list[str] = []
    doubts: list[str] = []
    data = sources.contents(source)
    if isinstance(data, bytes) and data.startswith((workbooks.ZIP, workbooks.XLS)):
        rows = workbooks.workbook_rows(data, sheet, notes)
    else:
        decoded = cells.decode(data, encoding, notes) if isinstance(data, bytes) else data
        rows, separator = cells.text_rows(decoded, separator, decimal, notes)

    rows = [(line, row) for line, row in rows if line > (skip_rows or 0)]
    if empty := sum(len(row) > 1 and not any(row) for _, row in rows):
        notes.append(f"Dropped {count(empty, 'empty row')}.")
    rows = [(line, row) for line, row in rows if any(row)]
    if not rows:
        raise ValueError("The file is empty: it holds no rows.")
    if skip_rows != 0:
        rows = layout.without_comments(rows, separator == " ", notes)
    names, rows = layout.split_off_header(rows, header, skip_rows is not None, notes)
    rows = summaries.without_summaries(rows, skip_footer, notes, doubts)
    before = len(rows)
    if not keep_empty:
        rows = [(line, row) for line, row in rows if any(c.lower() not in NUMBER_GAPS for c in row)]
    if not rows:
        raise ValueError("The file has a header but no rows of data under it.")
    names, rows = layout.fit_to_width(names, rows)

    lines = [line for line, _ in rows]
    if blank := before - len(rows):
        notes.append(f"Passed over {count(blank, 'line')} with nothing but gaps (keep_empty=).")
    kept = _kept_columns(names, [row for _, row in rows], index, keep_empty, notes)
    if unknown := [name for name in text if name not in kept]:
        raise UnknownColumn(unknown[0], kept)
    columns = [Column(name, values, lines, gaps, name in text) for name, values in kept.items()]
    table = _typed(columns, decimal, separator, dates, day_first, notes)
    doubts += [doubt for column in columns for doubt in column.doubts]

    notes.insert(0, f"Read {count(len(table), 'row')} and {count(table.shape[1], 'column')}.")
    notes += doubts
    table.attrs |= {"notes": notes, "doubts": doubts}
    if not quiet:
        print("\n".join(notes))
    return table


def _kept_columns(
    names: list[str] | None,
    rows: list[list[str]],
    index: bool | None,
    keep_empty: bool,
    notes: list[str],
) -> dict[str, list[str]]:
    values = [list(column) for column in zip(*rows, strict=True)]
    headings = dict(enumerate(names or [""] * len(values), 1))
    if not keep_empty and (empty := [j for j in headings if not any(values[j - 1])]):
        named = listing(filter(None, [headings.pop(j) for j in empty]))
        notes.append(
            f"Dropped {count(len(empty), 'empty column')}{named and ': '}{named} (keep_empty=)."
        )
    first = min(headings)
    if index is None:
        saved = layout.is_saved_index(headings[first], values[first - 1])
        index = names is not None and len(headings) > 1 and saved
    if index:
        notes.append("Dropped the first column, which only labels the rows (index=).")
        del headings[first]
    distinct = layout.distinct_names(headings, notes)
    return {name: values[j - 1] for name, j in zip(distinct, headings, strict=True)}


def _typed(
    columns: list[Column],
    decimal: str | None,
    separator: str | None,
    dates: bool,
    day_first: bool | None,
    notes: list[str],
) -> pd.DataFrame:
    proven = set().union(*(column.marks for column in columns))
    with_commas = sum("," in column.marks for column in columns)
    typed, words = {}, []
    for column in columns:
        if column.numeric:
            # With no other clue, 1.250 is a decimal except where decimal commas are at home.
            dots_are_usual = separator in (",", " ") and not column.looks_european()
            usual = proven or ({"."} if dots_are_usual else set())
            typed[column.name] = column.as_numbers(decimal, usual, with_commas > 2, notes)
        elif dates and column.holds_dates():
            typed[column.name], order = column.as_dates(day_first, notes)
            day_first = order if day_first is None else day_first  # for the file's other dates
        else:
            typed[column.name] = column.as_text(notes)
            words.append(repr(column.name))
    if words:
        notes.append(f"Read as text, and so discrete: {listing(words)}.")
    table = pd.DataFrame(typed)
    table.attrs["day_first"] = day_first
    table.attrs["decimal"] = decimal or ("," if proven == {","} else ".")
    return table
