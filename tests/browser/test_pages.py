"""Handouts and the site, opened from disk with no network and no Python."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from playwright.sync_api import expect

import lecture_utils as lu
from lecture_utils.course import export
from lecture_utils.course.lessons import lesson_paths

from .explorers import assert_follows_python, assert_shows_the_same, serious_faults

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
SMALLEST_TEXT = """explorer => Math.min(
    ...[...explorer.querySelectorAll('text, .lu-caption, label')]
    .filter(node => node.textContent).map(node => node.getBoundingClientRect().height))"""


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    return export.export_lessons(tmp_path_factory.mktemp("handouts"), False, False)


@contextmanager
def from_disk(lab, path, **screen):
    context = lab.browser.new_context(offline=True, **screen)
    page, complaints = context.new_page(), []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or complaints.append(r.url))
    page.goto(path.as_uri())
    yield page
    context.close()
    assert complaints == []


def twins(lesson):
    """Each explorer of a lesson as Python makes it today, so that a stale page is noticed."""
    names, found = {}, []
    cells = [c.source for c in nbformat.read(lesson, 4).cells if c.cell_type == "code"]
    last = max((i for i, code in enumerate(cells) if "lu.explore." in code), default=-1)
    for code in cells[: last + 1]:
        *before, call = code.splitlines()
        if call.startswith("lu.explore."):
            exec("\n".join(before), names)
            found.append((call, eval(call, names)))
        elif not re.match(r"lu\.plots\.", code):
            exec(code, names)
    return found


@pytest.mark.parametrize("number", [i for i in range(len(lesson_paths())) if i != 9])
def test_a_handouts_explorers_are_live_on_a_phone(lab, handouts, number):
    with from_disk(lab, handouts[number], **PHONE) as page:
        explorers = page.locator(".lu-explorer").all()
        for explorer, (call, twin) in zip(explorers, twins(lesson_paths()[number]), strict=True):
            box = explorer.bounding_box()
            assert box["x"] + box["width"] <= 375 and explorer.evaluate(SMALLEST_TEXT) >= 14
            if "features" in call:
                assert_shows_the_same(explorer, twin)
                explorer.get_by_label("quality").tap()
                expect(explorer.get_by_role("alert")).to_contain_text("needs Python")
            else:
                assert_follows_python(explorer, twin)
        assert serious_faults(page, ".lu-explorer") == {}


def test_the_site_is_live_on_a_tablet(lab, tmp_path):
    pytest.importorskip("myst_nb", reason="building the site needs the dev extra")
    docs = Path(__file__).parents[2] / "docs"
    subprocess.run([sys.executable, "-m", "sphinx", "-qW", docs, tmp_path], check=True)
    with from_disk(lab, tmp_path / "lessons/01_fitting_a_line.html", **TABLET) as page:
        explorer = page.locator(".lu-explorer").first
        assert_follows_python(explorer, lu.explore.line_fit())
        assert explorer.evaluate(SMALLEST_TEXT) >= 14
        caption = explorer.locator(".lu-caption").text_content()
        explorer.get_by_role("slider", name="slope").tap(position={"x": 12, "y": 12})
        expect(explorer.locator(".lu-caption")).not_to_have_text(caption)


def test_a_columns_name_stays_text(lab, tmp_path, monkeypatch):
    x, y = "</script><b>$a_1$</b>", '"\\(y\\)\u2028<!--'
    explorer = lu.explore.line_fit(pd.DataFrame({x: [1, 2, 4], y: [2, 3, 7]}))
    data, metadata = explorer._repr_mimebundle_()
    output = nbformat.v4.new_output("display_data", data, metadata=metadata)
    cells = [nbformat.v4.new_markdown_cell("# Mine"), nbformat.v4.new_code_cell(outputs=[output])]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "mine.ipynb")
    monkeypatch.setattr(export, "lesson_paths", lambda: [tmp_path / "mine.ipynb"])
    with from_disk(lab, export.export_lessons(tmp_path, False, False)[0]) as page:
        page.evaluate("new Promise(done => MathJax.Hub.Queue(done))")
        assert_follows_python(page.locator(".lu-explorer"), explorer)
        assert x in page.locator(".lu-caption").text_content()
        assert not page.locator(".lu-explorer :is(b, .MathJax)").count()
