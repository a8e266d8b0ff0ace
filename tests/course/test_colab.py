"""Colab is stood in for by the one module through which anywidget knows it."""

import sys
from types import SimpleNamespace

import pytest

import lecture_utils as lu
from lecture_utils._browser.scripts import SCRIPT, WIDGET_VIEW
from lecture_utils.workbench import panel

MANAGER = {"colab": {"custom_widget_manager": {"url": "manager.js"}}}


@pytest.fixture(autouse=True)
def colab(monkeypatch):
    widgets = SimpleNamespace(_installed_url="manager.js")
    output = SimpleNamespace(enable_custom_widget_manager=lambda: None, _widgets=widgets)
    monkeypatch.setitem(sys.modules, "google.colab.output", output)


def test_an_explorer_is_shown_as_its_widget():
    explorer = lu.explore.first_slider()
    data, metadata = explorer._repr_mimebundle_()
    assert data[WIDGET_VIEW]["model_id"] == explorer.widget.model_id
    assert metadata[WIDGET_VIEW] == MANAGER and "image/png" in data and SCRIPT not in data


def test_the_workbench_asks_for_the_manager_that_its_upload_button_needs(monkeypatch):
    shown, bench = [], lu.explore.workbench()
    monkeypatch.setattr(panel, "get_ipython", object)
    monkeypatch.setattr(
        panel, "display", lambda data, metadata, raw: shown.append((data, metadata))
    )
    bench._ipython_display_()
    ((data, metadata),) = shown
    assert data[WIDGET_VIEW]["model_id"] == bench.widget.model_id
    assert metadata == {WIDGET_VIEW: MANAGER}
