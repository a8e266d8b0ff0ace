"""Cut a text file or a workbook into rows of text cells, each with its line number."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeAlias

from bs4 import UnicodeDammit

from .._display import collected_warnings, listing
from .numbers import DOT_OR_THOUSANDS, is_number
from .sources import require_size, require_width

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
            "This is not a text table or an .xlsx workbook. Save it as CSV or .xlsx; if it is "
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

    def score(separator: str) -> float:
        lines = sample.splitlines()[:200]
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


def workbook_rows(data: bytes, sheet: str | None, notes: list[str]) -> list[Row]:
    import openpyxl

    damaged = ValueError(
        "The file is not a readable .xlsx workbook. Save it again as .xlsx or CSV."
    )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            require_size(
                sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook"
            )
        with collected_warnings():  # openpyxl remarks on styles, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            names = [page.title for page in book.worksheets if page.sheet_state == "visible"]
            if sheet is not None and sheet not in book.sheetnames:
                raise ValueError(f"There is no sheet {sheet!r}. Choose from {listing(names)}.")
            # A cover sheet holds a few words; the first sheet that holds a table is wanted.
            rows: list[Row] = []
            for name in names if sheet is None else [sheet]:
                rows = _sheet_rows(book[name])
                if sum(sum(map(bool, cells)) > 1 for _, cells in islice(rows, 100)) > 1:
                    break
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError):
        raise damaged from None
    if sheet is None and len(names) > 1:
        notes.append(f"Read the sheet {name!r}, one of {listing(map(repr, names))} (sheet=).")
    return rows


def _sheet_rows(page: Any) -> list[Row]:
    page.reset_dimensions()  # the stated size is often wrong
    rows = []
    for line, values in enumerate(page.iter_rows(values_only=True), 1):
        cells = [_cell_text(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        require_width(len(cells))
        if cells:
            rows.append((line, cells))
    width = max((len(cells) for _, cells in rows), default=0)
    require_size(width * len(rows), "Written out, the sheet")
    return [(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _cell_text(value: Any) -> str:
    text = "" if value is None else str(value).strip()
    # A stored 1.125 is certainly a decimal. The extra zero keeps it from reading as 1,125.
    return text + "0" if isinstance(value, float) and DOT_OR_THOUSANDS.fullmatch(text) else text
