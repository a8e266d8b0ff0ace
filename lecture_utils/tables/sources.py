"""Get the contents of a path, an open file or an upload, within the size limit."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

MOST_BYTES = 200_000_000
MOST_COLUMNS = 2_000


def contents(source: Any) -> bytes | str:
    files = getattr(source, "value", source)  # an upload widget holds a tuple of files
    if isinstance(files, Mapping) and "content" not in files:  # by name, as in Colab
        files = tuple(files.values())
    if isinstance(files, tuple):
        if len(files) != 1:
            raise ValueError(f"The upload holds {len(files)} files. Choose exactly one.")
        source = files[0]
    if isinstance(source, Mapping) and "content" in source:
        source = source["content"]

    if isinstance(source, str | os.PathLike):
        return _from_path(Path(source).expanduser())
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    elif hasattr(source, "read"):
        data = source.read(MOST_BYTES + 1)
    else:
        raise ValueError(f"Pass a path, an open file or an upload, not a {type(source).__name__}.")
    require_size(len(data), "The file")
    return data


def _from_path(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise ValueError(
                f"There is no file {str(path)!r}. A name without a folder is looked for beside "
                "the notebook. Check the spelling and the ending."
            )
        require_size(path.stat().st_size, "The file")
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"Cannot read {path.name!r}: {error.strerror}.") from None


def require_size(size: int, what: str) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{what} is larger than the limit of {MOST_BYTES // 10**6} MB. Save a smaller table, "
            "with fewer rows or columns."
        )


def require_width(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise ValueError(
            f"The table has {columns:,} columns, and the limit is {MOST_COLUMNS:,}. Keep the "
            "columns you need, and check that each row is on a line of its own."
        )
