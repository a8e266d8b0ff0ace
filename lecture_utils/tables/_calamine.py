"""A program: an .xls or .ods workbook on standard input, its filled cells pickled on output."""

import io
import pickle
import sys
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def filled(sheet: Any) -> list[tuple[int, dict[int, Any]]]:
    return [
        (line, {j: whole(value) for j, value in enumerate(values) if value != ""})
        for line, values in enumerate(sheet.to_python(skip_empty_area=False), 1)
    ]


def whole(value: Any) -> Any:
    """These formats store 2020 as 2020.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


if __name__ == "__main__":
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    pages = [page for page in book.sheets_metadata if page.typ == SheetTypeEnum.WorkSheet]
    visible = {page.name: page.visible == SheetVisibleEnum.Visible for page in pages}
    sheets = {name: filled(book.get_sheet_by_name(name)) for name in visible}
    pickle.dump((visible, sheets), sys.stdout.buffer)
