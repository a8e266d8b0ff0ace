"""What the committed notebooks must hold. nbval runs them."""

import re

import nbformat
import pytest

import lecture_utils as lu
from lecture_utils.course.lessons import lesson_paths
from lecture_utils.exercises.checker.base import REGISTRY

LESSONS = lesson_paths()
EXERCISES = [getattr(lu.exercises, name) for name in REGISTRY]
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


@every_lesson
def test_a_lesson_opens_predicts_recaps_and_links_on(path):
    texts = [cell.source for cell in cells(path, "markdown")]
    assert "?**" in texts[0] and "you will:" in texts[0] and "**Time:**" in texts[0]
    assert "**Predict:**" in "".join(texts) and "## Recap" in "".join(texts)
    assert LESSONS[(LESSONS.index(path) + 1) % len(LESSONS)].name in texts[-1]
    for link in re.findall(r"\]\((\w+\.ipynb)\)", "".join(texts)):
        assert (path.parent / link).exists()


@every_lesson
def test_stored_outputs_read_well_without_a_kernel(path):
    assert path.stat().st_size < 1_000_000
    assert "application/vnd.jupyter.widget" not in path.read_text("utf-8")
    for cell in cells(path, "code"):
        assert cell.execution_count
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        assert bool(pictures) == bool(re.search(r"lu\.(explore|plots)\.", cell.source))
        assert all(picture.metadata["image/png"]["alt"] for picture in pictures)
        assert not any(output.get("name") == "stderr" for output in cell.outputs)


@pytest.mark.parametrize("path", LESSONS[1:9], ids=lambda path: path.stem)
def test_exercises_are_in_place_and_unsolved(path):
    expected = [exercise for exercise in EXERCISES if exercise.lesson == int(path.name[:2])]
    code = cells(path, "code")
    found = [cell for cell in code if re.search(r"lu\.exercises\.\w+\.check", cell.source)]
    prose = "".join(cell.source for cell in cells(path, "markdown"))
    assert len(expected) >= 3
    for exercise, cell in zip(expected, found, strict=True):
        assert f"lu.exercises.{exercise.name}.check(" in cell.source
        assert exercise.task in prose
        assert "Not attempted" in cell.outputs[0].data["text/plain"]
    assert "lu.exercises.progress" in code[-1].source


def test_every_explorer_is_in_a_lesson():
    code = "".join(cell.source for path in LESSONS for cell in cells(path, "code"))
    assert set(re.findall(r"lu\.explore\.(\w+)", code)) == set(lu.explore.__all__)
