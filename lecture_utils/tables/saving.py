"""Write results to disk without losing a file or turning text into a spreadsheet formula."""

from pathlib import Path
from typing import Any

import pandas as pd


def _inert(value: Any) -> Any:
    """A leading apostrophe makes a spreadsheet show text that it would otherwise run."""
    risky = isinstance(value, str) and value.lstrip(" ").startswith(
        ("=", "+", "-", "@", "\t", "\r")
    )
    return "'" + value if risky else value


def csv_bytes(table: pd.DataFrame) -> bytes:
    safe = table.astype(object).map(_inert).rename(columns=_inert)
    return safe.to_csv(index=False).encode("utf-8-sig")  # the mark tells Excel that this is UTF-8


def write(path: Path, data: bytes, replace: bool) -> None:
    try:
        with path.open("wb" if replace else "xb") as file:
            file.write(data)
    except FileExistsError:
        raise ValueError(
            f"{path.name!r} exists already, and was left alone. Choose another name, or ask to "
            "replace it."
        ) from None
    except OSError as error:
        raise ValueError(f"Cannot write {str(path)!r}: {error.strerror}.") from None
