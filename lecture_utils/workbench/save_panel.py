"""The workbench's Save tab."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from .._widgets import button, labelled, switch, wrapping_row
from . import reports

FORMATS = {".csv": "predictions as CSV", ".png": "plots as PNG", ".svg": "plots as SVG"}


class SavePanel:
    def __init__(self, save: Callable[[str, bool], None]) -> None:
        self._save = save
        self.name = widgets.Text("result", **labelled("file name", 300))
        self.replace = switch("replace an existing file", False)
        self.outcome = widgets.HTML()
        buttons = [
            button(f"Save {what}", partial(self.press, end)) for end, what in FORMATS.items()
        ]
        rows = [wrapping_row([self.name, self.replace]), wrapping_row(buttons), self.outcome]
        self.widget = widgets.VBox(rows)

    def press(self, ending: str) -> None:
        name = self.name.value.strip().removesuffix(ending) + ending
        try:
            self._save(name, self.replace.value)
            self.outcome.value = reports.sentences([f"Saved {name}. Find it in the file browser."])
        except ValueError as error:
            self.outcome.value = reports.sentences([str(error)], "✗ ")
        self.replace.value = False  # permission is for one file
