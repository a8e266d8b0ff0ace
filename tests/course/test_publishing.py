"""What is typed, run or cleared in a lesson does not change what students are given."""

import copy

import nbformat
import pytest

from lecture_utils.cli import main
from lecture_utils.course import export
from lecture_utils.course.lessons import lesson_paths
from lecture_utils.course.refresh import run

from .running import published

LESSON = lesson_paths()[1]
ANSWER = "return intercept + slope * x  # TYPED"


def written(folder, notebook):
    nbformat.write(notebook, folder / LESSON.name)
    return folder / LESSON.name


def exercises(notebook):
    return [c for c in notebook.cells if c.cell_type == "code" and "starter" in c.metadata]


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """Solved in place, under the task, in a copy, in new cells, and by asking for the solution."""
    notebook, folder = nbformat.read(LESSON, 4), tmp_path_factory.mktemp("class")
    first, second, *_ = exercises(notebook)
    first.source = first.source.replace("return ...", ANSWER)
    second.source = "42  # TYPED, and the check has been deleted"
    notebook.cells[notebook.cells.index(second) - 1].source += "\n\nOn the board: TYPED."
    notebook.cells[-1:-1] = [
        nbformat.from_dict({**copy.deepcopy(first), "id": "twin"}),
        nbformat.v4.new_code_cell(f"def mine(x, intercept, slope):\n    {ANSWER}"),
        nbformat.v4.new_code_cell("lu.exercises.line_cost.solution()"),
        nbformat.v4.new_markdown_cell("The answer is TYPED."),
    ]
    run(notebook, folder)
    return written(folder, notebook)


def test_a_lesson_that_was_taught_is_published_as_before(taught, capsys):
    assert published(taught) == published(LESSON)
    assert "Left out 4 cells" in capsys.readouterr().err


def test_typed_answers_are_only_in_the_answer_key(taught, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "lesson_paths", lambda: [taught])
    before = taught.read_bytes()
    main(["export", str(tmp_path)])
    main(["export", str(tmp_path), "--answers"])
    handout, key = (page.read_text("utf-8") for page in sorted(tmp_path.glob("*.html")))
    assert "TYPED" not in handout and "Solution." not in handout and "TYPED" in key
    assert taught.read_bytes() == before


def test_cleared_outputs_are_made_again(tmp_path):
    notebook = nbformat.read(LESSON, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    assert published(written(tmp_path, notebook)) == published(LESSON)


def test_a_lesson_from_before_starters_keeps_its_cells_and_loses_its_answers(tmp_path):
    notebook = nbformat.read(LESSON, 4)
    for cell in notebook.cells:
        cell.source = cell.source.replace("return ...", ANSWER)
        cell.metadata.pop("starter", None)
        if cell.metadata.slideshow.slide_type == "fragment":
            del cell.metadata["slideshow"]
    cells = published(written(tmp_path, notebook))
    assert len(cells) == len(notebook.cells) and "TYPED" not in str(cells)


def test_an_instructors_own_slide_is_published(tmp_path):
    notebook = nbformat.read(LESSON, 4)
    slide = {"slideshow": {"slide_type": "slide"}}
    notebook.cells.append(nbformat.v4.new_markdown_cell("Room 12, next week.", metadata=slide))
    assert published(written(tmp_path, notebook))[-1][0] == "Room 12, next week."
