"""Cut a text file or a workbook into rows of text cells, each with its line number."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from bs4 import UnicodeDammit

from .._display import listing
from .numbers import is_number
from .sources import require_width

Row: TypeAlias = tuple[int, list[str]]

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    try:
        if encoding:
            return data.decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise ValueError(f"The file cannot be read with encoding={encoding!r}: {error}.") from None
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if decoded.original_encoding not in ("utf-8", None):
        notes.append(f"The text was read as {decoded.original_encoding} (encoding=).")
    return decoded.unicode_markup or ""


def text_rows(
    text: str, separator: str | None, decimal: str | None, notes: list[str]
) -> tuple[list[Row], str]:
    if "\0" in text:
        raise ValueError(
            "This is not a text table or a workbook. Save it as CSV or .xlsx; if it is "
            "text in an unusual encoding, pass encoding=."
        )
    text = text.removeprefix("\ufeff").rstrip("\x1a")
    if text.lstrip()[:2] in ('{"', "[{", "<?", "<!", "{\n", "[\n", "%P"):
        raise ValueError(
            "This looks like JSON, a web page or a PDF. Save the table as CSV or .xlsx."
        )
    if hint := re.match(r'"?sep=(.)"?(?=[\r\n])', text):  # a line that Excel understands
        text, separator = text[hint.end() :], separator or hint[1]
    if separator is None:
        separator = _likeliest_separator(text[:1_000_000], decimal)
        notes.append(f"Values are separated by {SEPARATORS[separator]} (separator=).")
    elif len(separator) != 1:
        raise ValueError("separator must be one character. Use ' ' for any run of spaces or tabs.")
    return list(_split(text, separator)), separator


def _split(text: str, separator: str) -> Iterator[Row]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            require_width(len(cells))
            if reader.line_num > line and any(
                _swallowed_rows(cell, separator, cells) for cell in cells
            ):
                raise csv.Error
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"Line {line} opens a quotation mark that is not closed, or holds an enormous value. "
            "Mend that line."
        ) from None


def _swallowed_rows(cell: str, separator: str, row: list[str]) -> bool:
    """A quoted cell may span lines, but not lines that look like whole rows."""
    later_lines = cell.split("\n")[1:]
    return any(
        line.count(separator) >= max(len(row) - 1, 1) and re.search(r"\d", line)
        for line in later_lines
    )


def _likeliest_separator(sample: str, decimal: str | None) -> str:
    """The one that cuts most lines into equally many pieces, and most pieces into numbers."""

    uncommented = [x for x in sample.splitlines() if not x.startswith(("# ", "% ", "##"))][:200]

    def score(separator: str) -> float:
        lines = uncommented
        if separator == " ":
            lines = [" ".join(line.split()) for line in lines]
        try:
            rows = [next(csv.reader([line], delimiter=separator)) for line in lines if line.strip()]
        except csv.Error:
            return 0
        width, agreeing = Counter(map(len, rows[::-1])).most_common(1)[0] if rows else (0, 0)
        if width < 2 or 2 * agreeing < len(rows) - 4:
            return 0
        cells = [cell.strip() for row in rows[-20:] for cell in row[:50] if cell.strip()]
        numeric = sum(is_number(cell) and " " not in cell for cell in cells) / max(len(cells), 1)
        if separator == " " and not numeric:
            return 0
        # Spaces also occur inside values, so they must win clearly.
        return agreeing / len(rows) + numeric - 0.2 * (separator == " ")

    # Where the comma is the decimal mark, it can separate values only if they are quoted.
    commas_are_free = decimal != "," or '"' in sample
    best = max((mark for mark in SEPARATORS if mark != "," or commas_are_free), key=score)
    return best if score(best) else "," if commas_are_free else ";"


def quoted(rows: list[Row]) -> str:
    """Some rows, for a note."""
    return listing((repr(" ".join(filter(None, cells))[:50]) for _, cells in rows), most=3)
