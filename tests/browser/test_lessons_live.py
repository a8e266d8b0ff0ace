"""Every lesson in real JupyterLab: before it is run, after Run All, and as slides."""

import re

import pytest
from playwright.sync_api import expect

from lecture_utils.course.lessons import lesson_paths

from .lab import PANEL

BROKEN = re.compile(
    r"model not found|Error displaying widget|javascript error|Traceback|Loading widget"
)
RAW_LATEX = re.compile(r"\\[a-zA-Z]{2,}|\$[^$\n]*[_^][^$\n]*\$")
# The rendered words of a cell, without its code and without what MathJax has typeset.
WORDS = """cell =>
  [...cell.querySelectorAll('.jp-RenderedMarkdown, .jp-OutputArea-output')].map(part => {
    const copy = part.cloneNode(true)
    copy.querySelectorAll('mjx-container, code').forEach(node => node.remove())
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
        if re.search(r"lu\.(explore|plots)\.", source):
            picture = cell.locator(".jp-OutputArea img, .lu-drag > svg").first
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


def drag_to_the_far_end(notebook, slider):
    handle = slider.locator(".noUi-handle")
    handle.hover()
    track, grip = slider.bounding_box(), handle.bounding_box()
    on_the_left = grip["x"] < track["x"] + track["width"] / 2
    notebook.page.mouse.down()
    notebook.page.mouse.move(
        track["x"] + (track["width"] + 20 if on_the_left else -20), grip["y"], steps=4
    )
    notebook.page.mouse.up()


def assert_sliders_work(notebook, cell):
    image = cell.locator(".lu-explorer img")
    controls = cell.locator(".noUi-target, input[type=checkbox]").all()
    assert controls
    start = notebook.picture_bytes(image)
    for control in controls:
        source = image.get_attribute("src")
        if control.get_attribute("type") == "checkbox":
            control.click()
        else:
            drag_to_the_far_end(notebook, control)
        notebook.wait_for_new_picture(image, source)
        notebook.wait_until(lambda: notebook.picture_bytes(image) != start)
        cell.get_by_role("button", name="Reset").click()
        notebook.wait_until(lambda: notebook.picture_bytes(image) == start)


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
            assert_sliders_work(notebook, notebook.cell(index))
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
            notebook.page.wait_for_timeout(60)
            notebook.wait_until(lambda: not overflowing(notebook), lambda: overflowing(notebook))
            if index in untried:
                cell = notebook.page.locator(".jp-Cell.jp-mod-active")
                source = cell.locator("img").get_attribute("src")
                drag_to_the_far_end(notebook, cell.locator(".noUi-target").first)
                notebook.wait_for_new_picture(cell.locator("img"), source)
            if index == 0:  # once by keyboard, as the teaching guide says
                notebook.page.locator(".jp-Cell.jp-mod-active h1").click()
                notebook.page.keyboard.press("ArrowDown")
            else:
                notebook.command("deck:forward")
        notebook.command("deck:stop")
