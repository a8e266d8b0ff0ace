"""Cut a workbook into rows of text cells: .xlsx by openpyxl, .xls and .ods by calamine."""

import io
import pickle
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, TypeAlias

import psutil

from .._display import collected_warnings, listing
from .cells import Row
from .numbers import DOT_OR_THOUSANDS
from .sources import require_size, require_width

Filled: TypeAlias = Iterable[tuple[int, dict[int, Any]]]  # each row's number, and its cells
Book: TypeAlias = tuple[dict[str, bool], Callable[[str], Filled]]  # which sheets show; a reader

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WIDEST_GAP = 20  # empty columns that are kept between two filled ones
DAMAGED = "The file is not a readable workbook. Save it again as .xlsx or CSV, with no password."
SPREAD_OUT = (
    "The sheet is nearly all empty cells, because something lies far from the table. Delete that, "
    "or save the table alone."
)


def workbook_rows(data: bytes, sheet: str | None, notes: list[str]) -> list[Row]:
    try:
        with collected_warnings():  # openpyxl remarks on styles, which do not matter here
            visible, read = _open(data)
            names = [name for name in visible if visible[name]]
            if sheet is not None and sheet not in visible:
                raise ValueError(f"There is no sheet {sheet!r}. Choose from {listing(names)}.")
            # A cover sheet holds a few words; the first sheet that holds a table is wanted.
            rows: list[Row] = []
            for name in names if sheet is None else [sheet]:
                rows = _rows(read(name))
                if sum(sum(map(bool, cells)) > 1 for _, cells in islice(rows, 100)) > 1:
                    break
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError):
        raise ValueError(DAMAGED) from None
    if sheet is None and len(names) > 1:
        notes.append(f"Read the sheet {name!r}, one of {listing(map(repr, names))} (sheet=).")
    return rows


def _open(data: bytes) -> Book:
    if data.startswith(XLS):
        return _by_calamine(data, len(data))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size, parts = sum(part.file_size for part in archive.infolist()), archive.namelist()
    require_size(size, "Unpacked, the workbook")
    return _by_calamine(data, size) if "content.xml" in parts else _by_openpyxl(data)


def _by_openpyxl(data: bytes) -> Book:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)

    def read(name: str) -> Filled:
        book[name].reset_dimensions()  # the stated size is often wrong
        for line, values in enumerate(book[name].iter_rows(values_only=True), 1):
            yield line, {j: value for j, value in enumerate(values) if value is not None}

    return {page.title: page.sheet_state == "visible" for page in book.worksheets}, read


def _by_calamine(data: bytes, size: int) -> Book:
    """calamine makes room for every cell up to the farthest, so it runs where it can be stopped."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("_calamine.py"))]
    pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **pipes) as reader, ThreadPoolExecutor(1) as waiter:
        answer = waiter.submit(reader.communicate, data)
        while not wait([answer], timeout=0.01).done:
            with suppress(psutil.Error):
                if psutil.Process(reader.pid).memory_info().rss > 200e6 + 40 * size:
                    reader.kill()
                    raise ValueError(SPREAD_OUT)
    if reader.returncode:
        raise ValueError(f"{DAMAGED} A cell very far from the table can cause this too.")
    visible, sheets = pickle.loads(answer.result()[0])
    return visible, sheets.__getitem__


def _rows(filled: Filled) -> list[Row]:
    texts = ((line, {j: _text(x) for j, x in cells.items()}) for line, cells in filled if cells)
    rows = [(line, {j: text for j, text in cells.items() if text}) for line, cells in texts]
    rows = [(line, cells) for line, cells in rows if cells]
    used = sorted({j for _, cells in rows for j in cells})
    kept = [j for a, b in pairwise([-1, *used]) for j in range(max(a + 1, b - WIDEST_GAP), b + 1)]
    require_width(len(kept))
    if len(kept) * len(rows) > 1_000_000 + 30 * sum(len(cells) for _, cells in rows):
        raise ValueError(SPREAD_OUT)
    return [(line, [cells.get(j, "") for j in kept]) for line, cells in rows]


def _text(value: Any) -> str:
    text = str(value).strip()
    # A stored 1.125 is certainly a decimal. The extra zero keeps it from reading as 1,125.
    return text + "0" if isinstance(value, float) and DOT_OR_THOUSANDS.fullmatch(text) else text
