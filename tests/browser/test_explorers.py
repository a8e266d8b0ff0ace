"""Explorers in JupyterLab: with Python, without it, and the day after."""

import pytest
from playwright.sync_api import expect

import lecture_utils as lu

from .explorers import assert_follows_python, assert_shows_the_same, serious_faults

NAMES = [name for name in lu.explore.__all__ if name != "workbench"]
ON_THEIR_OWN = [name for name in NAMES if name != "features"]
ALL = [f"import lecture_utils as lu\nlu.explore.{name}()" for name in [*NAMES, "workbench"]]


def explorer_in(notebook, name):
    return notebook.cell(notebook.cells_with(f".{name}(")[0]).locator(".lu-explorer")


def assert_each_follows_python(notebook, names):
    for name in names:
        assert_follows_python(explorer_in(notebook, name), getattr(lu.explore, name)())
    assert notebook.errors == []


def assert_two_say_that_they_need_python(notebook):
    features = explorer_in(notebook, "features")
    features.get_by_label("quality").click()
    expect(features.get_by_role("alert")).to_contain_text("run this cell again")
    bench = notebook.cell(len(NAMES))
    bench.locator(".jp-OutputArea").click(position={"x": 300, "y": 60})
    expect(bench.get_by_role("alert")).to_contain_text("run this cell again")


def test_the_page_shows_pythons_numbers_with_a_kernel_and_without(lab):
    with lab.open(lab.write("all.ipynb", ALL)) as notebook:
        notebook.run_all()
        assert_each_follows_python(notebook, NAMES)
        assert notebook.page.locator(".lu-notice:not(:empty)").count() == 0
        lab.stop_kernels()
        assert_each_follows_python(notebook, ON_THEIR_OWN)
        assert_two_say_that_they_need_python(notebook)


def test_a_saved_notebook_reopens_live_and_does_so_again(lab):
    with lab.open(lab.write("saved.ipynb", ALL)) as notebook:
        notebook.run_all()
        notebook.command("docmanager:save")
    for names in (ON_THEIR_OWN, ["line_fit"]):
        with lab.open("saved.ipynb") as notebook:
            assert_each_follows_python(notebook, names)
            assert_two_say_that_they_need_python(notebook)
            expect(notebook.page.get_by_text("model not found")).to_be_hidden()
            notebook.command("docmanager:save")


def test_a_notebook_that_is_not_trusted_shows_the_picture(lab):
    with lab.open(lab.write("mine.ipynb", ALL[:1])) as notebook:
        notebook.run_all()
        notebook.command("docmanager:save")
    text = (lab.folder / "mine.ipynb").read_text("utf-8")
    (lab.folder / "theirs.ipynb").write_text(text.replace("import lec", "import  lec"), "utf-8")
    with lab.open("theirs.ipynb") as notebook:
        expect(notebook.cell(0).locator("img")).to_be_visible()


@pytest.mark.parametrize("shown", ["it", "it.widget"])
def test_python_and_the_page_move_each_other(lab, shown):
    start = f"import lecture_utils as lu\nit = lu.explore.descent()\nfigure = it.figure\n{shown}"
    with lab.open(lab.write("linked.ipynb", [start, ""])) as notebook:
        notebook.run_all()
        explorer, twin = notebook.cell(0).locator(".lu-explorer"), lu.explore.descent()
        twin.controls["rate"].value = 0.275  # between two of the slider's positions
        notebook.run_source(1, "it.controls['rate'].value = 0.275")
        assert_shows_the_same(explorer, twin)

        explorer.get_by_role("slider", name="step").press("ArrowRight")
        twin.controls["step"].value = 11
        assert_shows_the_same(explorer, twin)
        report = "print(it.controls['step'].value, figure.subfigs[0].get_suptitle()); it.reset()"
        expect(notebook.run_source(1, report)).to_contain_text(f"11 {twin.caption}")
        twin.reset()
        assert_shows_the_same(explorer, twin)


def test_sliders_answer_while_the_kernel_is_busy(lab):
    sources = ["import lecture_utils as lu\nlu.explore.line_fit()", "import time; time.sleep(600)"]
    with lab.open(lab.write("busy.ipynb", sources)) as notebook:
        notebook.page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
        assert_each_follows_python(notebook, ["line_fit"])


def test_far_from_zero_the_slope_turns_the_line_about_the_data(lab):
    call = "lu.explore.line_fit(lu.datasets.ames().table[['year_built', 'price']])"
    with lab.open(lab.write("years.ipynb", [f"import lecture_utils as lu\n{call}"])) as notebook:
        notebook.run_all()
        explorer = notebook.cell(0).locator(".lu-explorer")
        height = explorer.get_by_role("slider", name="height at 1970")
        before, caption = height.input_value(), explorer.locator(".lu-caption").text_content()
        explorer.get_by_role("slider", name="slope").press("End")
        assert height.input_value() == before
        expect(explorer.locator(".lu-caption")).not_to_have_text(caption)
        explorer.get_by_role("button", name="Best fit").click()
        twin = eval(call)
        twin._move(twin._description["best"])
        assert_shows_the_same(explorer, twin)


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_axe_finds_nothing_serious(lab, theme):
    with lab.open(lab.write("axe.ipynb", ALL)) as notebook:
        notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(notebook.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {theme}"
        )
        notebook.run_all()
        faults = {}
        for index, name in enumerate([*NAMES, "workbench"]):
            expect(notebook.cell(index).get_by_role("button", name="Reset")).to_be_visible()
            where = f'[data-cell="{index}"] :is(.lu-explorer, .lu-workbench)'
            if found := serious_faults(notebook.page, where):
                faults[name] = found
        notebook.command("apputils:change-theme", theme="JupyterLab Light")
        assert faults == {}
