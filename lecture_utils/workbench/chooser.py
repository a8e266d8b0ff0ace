"""The part of the workbench that opens a table: upload it or name it, and say how to read it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from .._widgets import button, labelled, wrapping_row
from ..tables.cells import SEPARATORS
from ..tables.reading import read_table


class ReadingOptions:
    """Controls for `read_table`'s arguments. Each starts at "guess"."""

    def __init__(self) -> None:
        def menu(label: str, options: dict[str, Any]) -> widgets.Dropdown:
            return widgets.Dropdown(options={"guess": None, **options}, **labelled(label, 190))

        def box(label: str, placeholder: str) -> widgets.Text:
            return widgets.Text(
                placeholder=placeholder, continuous_update=False, **labelled(label, 260)
            )

        self.controls = {
            "separator": menu("separator", {name: mark for mark, name in SEPARATORS.items()}),
            "header": menu("header", {"yes": True, "no": False}),
            "decimal": menu("decimal", {"point": ".", "comma": ","}),
            "index": menu("index", {"drop it": True, "keep it": False}),
            "skip_rows": menu("skip_rows", {str(n): n for n in range(31)}),
            "skip_footer": menu("skip_footer", {str(n): n for n in range(11)}),
            "keep_empty": menu("keep_empty", {"yes": True}),
            "text": box("text", "columns; like; this"),
            "gaps": box("gaps", "markers; like; -999"),
            "sheet": box("sheet", "guess"),
            "encoding": box("encoding", "guess"),
        }
        self.widget = wrapping_row(list(self.controls.values()))

    def arguments(self) -> dict[str, Any]:
        chosen = {name: c.value for name, c in self.controls.items() if c.value not in (None, "")}
        for name in {"text", "gaps"} & set(chosen):
            chosen[name] = [part.strip() for part in chosen[name].split(";") if part.strip()]
        return chosen


class Chooser:
    """An upload button and a box for a file's name. Whichever was used last is the source."""

    def __init__(self, label: str, on_change: Callable[[], None]) -> None:
        self._on_change, self.options = on_change, ReadingOptions()
        for control in self.options.controls.values():
            control.observe(lambda _: on_change(), "value")
        self.source: Any = None
        self.upload = widgets.FileUpload(
            description=f"Upload {label}", layout={"width": "170px"}, style={"font_size": "15px"}
        )
        self.path = widgets.Text(
            placeholder="or a file name",
            continuous_update=False,
            layout={"width": "140px"},
        )
        self.upload.observe(self._uploaded, "value")
        self.path.observe(self._named, "value")
        self.widget = wrapping_row([self.upload, self.path, button("Close", self.close)])

    def close(self) -> None:
        self.source = None
        self.path.value, self.upload.value = "", ()
        self._on_change()

    def _uploaded(self, _: Any) -> None:
        if self.upload.value:
            self.source = self.upload.value[0]
            self.path.value = ""
            self._on_change()

    def _named(self, _: Any) -> None:
        if self.path.value.strip():
            self.source = Path(self.path.value.strip().strip('"'))  # Windows copies paths in quotes
            self.upload.value = ()
            self._on_change()

    @property
    def name(self) -> str:
        return str(self.source) if isinstance(self.source, Path) else self.source["name"]

    def read(self, **defaults: Any) -> tuple[pd.DataFrame, str]:
        """The table, and the line of code that reads it."""
        arguments = defaults | self.options.arguments()
        try:
            table = read_table(self.source, quiet=True, **arguments)
        except ValueError as error:
            raise ValueError(
                f"{self.name}: {error} (The options are on the Reading tab.)"
            ) from None
        written = "".join(f", {name}={value!r}" for name, value in arguments.items())
        return table, f"lu.read_table({self.name!r}{written})"
