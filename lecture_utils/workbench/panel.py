"""The workbench of lesson 09: from a file to a scored model, with nothing to type but its name."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from IPython.core.getipython import get_ipython
from IPython.display import display

from .. import datasets
from .._browser import scripts
from .._browser.link import Link
from .._display import escape, longer_table
from .._features.features import MOST_LEVELS, is_discrete
from .._widgets import button, labelled, switch, wrapping_row
from ..plots.picture import WIDTH, Picture
from ..tables import saving
from . import reports
from .chooser import Chooser
from .code import code_for
from .picture import StudyPicture
from .save_panel import SavePanel
from .study import Choices, Study, looks_like_an_id

TABS = ["Data", "Reading", "Coefficients", "Folds", "Plots", "Show the code", "Save"]


class Workbench:
    """`study` is the current result, `code` reproduces it, and `save` writes it to a file."""

    def __init__(self, path: str | Path | None) -> None:
        self.study: Study | None = None
        self.code = self._still = ""
        self._table: pd.DataFrame | None = None
        self._picture: Picture | None = None
        self._opened: Any = None
        self._busy = False
        self._build_controls()
        self._build_results()
        if path is None:
            self._guarded(self._open)
        else:
            self._data.path.value = str(path)

    def _build_controls(self) -> None:
        self._data = Chooser("table", lambda: self._guarded(self._open))
        self._test = Chooser("test", self._refit)
        self.controls: dict[str, Any] = {
            "target": widgets.Dropdown(**labelled("target", 190)),
            "logistic": widgets.Dropdown(
                options={"linear": False, "logistic": True}, **labelled("model", 140)
            ),
            "degree": widgets.BoundedIntText(1, min=1, max=12, **labelled("degree", 115)),
            "ridge": widgets.BoundedFloatText(0, min=0, max=1e12, **labelled("ridge", 125)),
            "standardise": switch("standardise", False),
            "k": widgets.BoundedIntText(10, min=2, max=1000, **labelled("K", 80)),
        }
        for control in self.controls.values():
            control.observe(self._refit, "value")
        self.features: dict[str, Any] = {}
        self._feature_buttons = [
            button("All features", lambda: self._tick_all(True)),
            button("None", lambda: self._tick_all(False)),
        ]
        self._feature_box = wrapping_row([])
        self._feature_box.layout.max_height = "68px"

    def _build_results(self) -> None:
        self._messages = widgets.HTML(layout={"max_height": "110px", "overflow": "auto"})
        self._preview, self._coefficients, self._folds, self._code = (
            widgets.HTML() for _ in range(4)
        )
        self._image = widgets.HTML()
        self._saving = SavePanel(self.save)
        reading_page = widgets.Accordion(
            [self._data.options.widget, self._test.options.widget],
            titles=["The table", "The test file"],
            selected_index=0,
        )
        pages = [
            self._preview,
            reading_page,
            self._coefficients,
            self._folds,
            self._image,
            self._code,
            self._saving.widget,
        ]
        self._tabs = widgets.Tab(pages, titles=TABS, layout={"height": "345px"})
        self._tabs.selected_index = TABS.index("Plots")
        self.widget = widgets.VBox(
            [
                wrapping_row([self._data.widget, self._test.widget, button("Reset", self.reset)]),
                wrapping_row(list(self.controls.values())),
                self._feature_box,
                self._messages,
                self._tabs,
            ],
            layout={"max_width": f"{WIDTH}px"},
        )
        self.widget.add_class("lu-workbench")

    def reset(self) -> None:
        """Go back to the first choices for the open table."""

        def start_again() -> None:
            self._table = None
            self._open()

        self._guarded(start_again)

    def save(self, path: str | Path, replace: bool = False) -> None:
        """Write the predictions to a .csv file, or the plots to a .png or .svg file."""
        path = Path(path).expanduser()
        if self.study is None or self._picture is None:
            raise ValueError("There is no result to save yet.")
        ending = path.suffix.lower()
        if ending not in (".csv", ".png", ".svg"):
            raise ValueError("The file's name must end in .csv, .png or .svg.")
        if ending == ".csv":
            data = saving.csv_bytes(self.study.predictions)
        else:
            file = io.BytesIO()
            self._picture.save(file, ending[1:])
            data = file.getvalue()
        saving.write(path, data, replace)

    def _guarded(self, action: Callable[[], None]) -> None:
        """Run one update. A failure clears the old result, and is told in the panel."""
        if self._busy:
            return
        self._busy = True
        try:
            action()
        except Exception as error:
            self.study, self._picture, self.code = None, None, ""
            self._coefficients.value = self._folds.value = self._code.value = ""
            self._image.value = self._still = ""
            cause = str(error) if isinstance(error, ValueError) else f"That did not work: {error!r}"
            self._messages.value = reports.panel(reports.sentences([cause], "✗ "))
        finally:
            self._busy = False

    def _refit(self, change: Any = None) -> None:
        def refit() -> None:
            if change is not None and change["owner"] is self.controls["target"]:
                self._follow_target()
            self._fit()

        if self._table is not None:
            self._guarded(refit)

    def _tick_all(self, ticked: bool) -> None:
        def tick() -> None:
            for box in self.features.values():
                box.value = ticked
            self._fit()

        if self._table is not None:
            self._guarded(tick)

    def _open(self) -> None:
        previous, self._table, self._preview.value = self._table, None, ""
        if self._data.source is None:
            table, self._source = datasets.ames().table, "lu.datasets.ames().table"
        else:
            table, self._source = self._data.read()
            self._tabs.selected_index = TABS.index("Data")
        self._table = table
        self._preview.value = reports.preview(table)
        another_file, self._opened = self._opened is not self._data.source, self._data.source
        if another_file or previous is None or list(previous) != list(table):
            self._first_choices(table)
        self._fit()

    def _first_choices(self, table: pd.DataFrame) -> None:
        for box in self.features.values():
            box.close()
        self._unfit = [
            name
            for name, column in table.items()
            if is_discrete(column) and (column.nunique() > MOST_LEVELS or looks_like_an_id(column))
        ]
        self.features = {name: switch(name, name not in self._unfit) for name in table}
        for box in self.features.values():
            box.observe(self._refit, "value")
        self._feature_box.children = [*self._feature_buttons, *self.features.values()]
        self.controls["target"].options = list(table)
        start = {
            "degree": 1,
            "ridge": 0,
            "standardise": False,
            "k": min(10, len(table.dropna()) or 10),
        }
        for name, value in {**start, "target": table.columns[-1]}.items():
            self.controls[name].value = value
        self._follow_target()

    def _follow_target(self) -> None:
        assert self._table is not None
        target = self.controls["target"].value
        self.controls["logistic"].value = self._table[target].nunique() == 2
        for name, box in self.features.items():
            box.layout.display = "none" if name == target else None

    def _fit(self) -> None:
        assert self._table is not None
        values = {name: control.value for name, control in self.controls.items()}
        ticked = [
            name for name, box in self.features.items() if box.value and name != values["target"]
        ]
        test, test_source = None, None
        self.controls["k"].disabled = self._test.source is not None
        if self._test.source is not None:
            # A small test file may not show its decimal mark, so it follows the table's.
            commas = self._table.attrs.get("decimal") == ","
            test, test_source = self._test.read(**{"decimal": ","} if commas else {})
        self._messages.value = reports.panel(reports.sentences(["Fitting…"]))
        study = Study(self._table, Choices(features=ticked, **values), test)

        self.study, self._picture = study, StudyPicture(study)
        self._still = self._picture.still()
        self._image.value = scripts.image(self._still, self._picture.alt)
        self.code = code_for(study, self._source, test_source)
        if self._data.upload.value or self._test.upload.value:
            self.code = (
                "# An upload is not kept on disk: put the file beside the notebook.\n" + self.code
            )
        self._code.value = (
            f'<pre style="line-height: 1.4; white-space: pre-wrap">{escape(self.code)}</pre>'
        )
        self._coefficients.value = reports.panel(longer_table(study.model, 300))
        self._folds.value = reports.panel(
            longer_table(study.cv, 100)
            if study.cv
            else reports.sentences(test.attrs["notes"] if test is not None else [])
        )
        left_out = [
            f"Column {name!r} looks like an ID or a name, so it starts unticked."
            for name in self._unfit
            if name not in (*ticked, values["target"])
        ]
        doubts = reports.sentences([*study.warnings, *left_out], "⚠ ")
        self._messages.value = reports.panel(reports.scores(study), doubts)

    def _ipython_display_(self) -> None:
        """The widgets, under a script that stands in for them when Python is gone."""
        if get_ipython() is None:
            raise NotImplementedError  # which tells IPython's formatter to use another form
        still = scripts.as_json({"still": self._still, "alt": StudyPicture.alt})
        data, metadata = (self._picture or Picture())._repr_mimebundle_()
        data[scripts.SCRIPT] = scripts.for_a_notebook("workbench", still, Link().name)
        data["text/plain"] = "<workbench: run this cell to use it>"
        display(data, metadata=metadata, raw=True)
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        display({scripts.WIDGET_VIEW: view}, raw=True)


def workbench(path: str | Path | None = None) -> Workbench:
    """Open a file of your own, or without one the Ames sales, and fit and score a model."""
    return Workbench(path)
