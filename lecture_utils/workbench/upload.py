"""Receive a file from the browser, and keep it on disk so that the generated code can read it."""

from collections.abc import Callable
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

import anywidget
import traitlets

from .._browser import scripts
from .._files import write_whole
from ..tables.sources import require_size

FOLDER = Path("uploads")
PIECE = 4_000_000  # bytes


class Upload(anywidget.AnyWidget):
    """Asks for one piece at a time, then calls `on_file` with the path, or else `on_failure`."""

    _esm = scripts.for_a_widget("upload")
    description: Any = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, label: str, on_file: Callable[[Path], None], on_failure: Callable[[str], None]
    ) -> None:
        super().__init__(description=scripts.as_json({"label": label}))
        self._on_file, self._on_failure = on_file, on_failure
        self._file: dict[str, Any] = {}
        self._received = bytearray()
        self.on_msg(self._receive)

    def _receive(self, _: Any, message: dict[str, Any], pieces: list[memoryview]) -> None:
        if "name" in message:
            self._file, self._received = message, bytearray()
        elif message["turn"] != self._file.get("turn"):
            return
        turn, name, size = (self._file[key] for key in ("turn", "name", "size"))
        try:
            require_size(size, name)
            if pieces and not len(pieces[0]):
                raise ValueError(f"The browser could not read {name}. Choose it again.")
            self._received += b"".join(pieces)
            if (start := len(self._received)) < size:
                self.send({"turn": turn, "from": start, "to": start + PIECE})
                return
            path = keep(name, bytes(self._received))
        except ValueError as error:
            self._on_failure(str(error))
        else:
            self._on_file(path)
        self._received = bytearray()
        self.send({"turn": turn})


def keep(name: str, data: bytes) -> Path:
    """Save under its own name, or a numbered one if another file has that."""
    wanted = path = FOLDER / PureWindowsPath(name).name  # which knows both kinds of slash
    numbers = count(2)
    try:
        FOLDER.mkdir(exist_ok=True)
        while path.exists() and (path.is_dir() or path.read_bytes() != data):
            path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
        if not path.exists():
            write_whole(path, data, replace=False)
    except OSError as error:
        raise ValueError(
            f"Cannot keep the upload as {path.as_posix()!r}: {error.strerror}. Work in a folder "
            "that you can write to."
        ) from None
    return path
