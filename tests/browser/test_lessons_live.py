"""Every lesson in real JupyterLab: before it is run, after Run All, and as slides."""

import re

import pytest
from playwright.sync_api import expect

from lecture_utils.course.lessons import lesson_paths

from .explorers import DRAWN, drag_to_the_far_end
from .lab import PANEL, wait_until

BROKEN = re.compile(
    r"model not found|Error displaying widget|javascript error|Traceback|Loading widget"
)
RAW_LATEX = re.compile(r"\\[a-zA-Z]{2,}|\$[^$\n]*[_^][^$\n]*\$")
# The rendered words of a cell, without its code and without what MathJax has typeset.
WORDS = """cell =>
  [...cell.querySelectorAll('.jp-RenderedMarkdown, .jp-OutputArea-output')].map(part => {
    const copy = part.cloneNode(true)
    copy.querySelectorAll('mjx-container, code, style, script').forEach(node => node.remove())
    return copy.textContent
}).join(' ')"""
SLIDE = f"""() => {PANEL}.content.widgets.flatMap((cell, index) => {{
    const box = cell.node.getBoundingClientRect()
    const kinds = '.jp-RenderedMarkdown, .jp-OutputArea-output, .cm-scroller'
    const parts = [...cell.node.querySelectorAll(kinds)]
    const wide = parts.some(part => part.scrollWidth > part.clientWidth + 4)
    return box.height ? [{{index, top: box.top, bottom: box.bottom, right: box.right, wide}}] : []
}})"""


def assert_reads_well(notebook):
    for index, source in enumerate(notebook.sources()):
        cell = notebook.cell(index)
        if re.search(r"lu\.(explore|plots)\.|plt\.show", source):
            picture = cell.locator(".jp-OutputArea img:visible, .lu-panels").first
            expect(picture).to_be_visible()
            expect(picture).not_to_have_js_property("naturalWidth", 0)
        for _ in range(50):  # MathJax typesets a moment after a cell comes into view
            words = cell.evaluate(WORDS)
            if not RAW_LATEX.search(words) and not BROKEN.search(words):
                break
            notebook.page.wait_for_timeout(100)
        else:
            pytest.fail(f"Cell {index} shows: {words}")
        assert not cell.locator(
            "mjx-merror, [data-mime-type$='stderr'], [data-mime-type$='.error']"
        ).count()


def assert_sliders_work(cell):
    explorer = cell.locator(".lu-explorer")
    controls, start = explorer.locator("input").all(), explorer.evaluate(DRAWN)
    assert controls
    for control in controls:
        if control.get_attribute("type") == "checkbox":
            control.click()
        else:
            drag_to_the_far_end(control)
        wait_until(cell.page, lambda: explorer.evaluate(DRAWN) != start)
        explorer.get_by_role("button", name="Reset").click()
        wait_until(cell.page, lambda: explorer.evaluate(DRAWN) == start)


def reveal(cell):
    """Open the cell's fold, or answer its prediction, so that it is at its tallest."""
    if cell.locator(".lu-prediction input").count():
        cell.locator(".lu-prediction input").fill("0")
    for button in cell.locator("summary, .lu-prediction button").all()[:1]:
        button.click()
        expect(cell.locator("details[open], .lu-prediction > div:last-child")).to_be_visible()


def overflowing(notebook):
    return [
        box
        for box in notebook.page.evaluate(SLIDE)
        if box["wide"] or box["top"] < 0 or box["bottom"] > 720 or box["right"] > 1280
    ]


def slider_cells(notebook):
    others = notebook.cells_with("drag_points(") + notebook.cells_with("workbench(")
    return [index for index in notebook.cells_with("lu.explore.") if index not in others]


@pytest.mark.parametrize("name", [path.name for path in lesson_paths()])
def test_lesson_shows_pictures_then_runs_and_responds(lab, name):
    with lab.open(name) as notebook:
        assert_reads_well(notebook)
        notebook.run_all()
        assert_reads_well(notebook)
        for index in slider_cells(notebook):
            assert_sliders_work(notebook.cell(index))
        assert all(lab.address in url or url.startswith("data:") for url in notebook.requests)


@pytest.mark.parametrize("name", [path.name for path in lesson_paths()])
def test_every_slide_fits_and_its_sliders_work(lab, name):
    with lab.open(name) as notebook:
        notebook.run_all()
        untried = slider_cells(notebook)[-1:]
        notebook.cell(0)
        notebook.command("deck:start")
        for index in range(len(notebook.sources())):
            notebook.page.wait_for_function(
                f"{PANEL}.content.widgets[{index}].node.offsetHeight > 0"
            )
            reveal(notebook.page.locator(".jp-Cell.jp-mod-active"))
            notebook.page.wait_for_timeout(60)
            notebook.wait_until(lambda: not overflowing(notebook), lambda: overflowing(notebook))
            if index in untried:
                cell = notebook.page.locator(".jp-Cell.jp-mod-active")
                caption = cell.locator(".lu-caption").text_content()
                drag_to_the_far_end(cell.locator("input[type=range]").first)
                expect(cell.locator(".lu-caption")).not_to_have_text(caption)
            if index == 0:  # once by keyboard, as the teaching guide says
                notebook.page.locator(".jp-Cell.jp-mod-active h1").click()
                notebook.page.keyboard.press("ArrowDown")
            else:
                notebook.command("deck:forward")
        notebook.command("deck:stop")
