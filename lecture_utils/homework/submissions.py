"""Find the notebooks in what a student handed in, and mark a copy of them with nbgrader."""

import os
import shutil
import tempfile
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.converters import Autograde, GenerateFeedback
from nbgrader.coursedir import CourseDirectory

from .._display import count
from . import settings
from .course import logged

MOST_BYTES = 50_000_000  # of a notebook


@dataclass(frozen=True)
class Submission:
    course: Path
    student: str
    assignment: str

    def folder(self, step: str) -> Path:
        return self.course / step / self.student / self.assignment

    @property
    def released(self) -> list[Path]:
        return sorted((self.course / "release" / self.assignment).glob("*.ipynb"))


class _OneFolder:
    """nbgrader finds its work by a pattern, in which a student's id could be misread."""

    folder: Path

    def init_notebooks(self) -> None:
        self.assignments = {str(self.folder): list(map(str, self.folder.glob("*.ipynb")))}


class _Autograde(_OneFolder, Autograde):
    pass


class _GenerateFeedback(_OneFolder, GenerateFeedback):
    pass


def autograde(submission: Submission, limits: dict[str, int]) -> list[str]:
    """Returns notes on what was handed in."""
    os.environ |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")  # one job a core
    with tempfile.TemporaryDirectory(dir=submission.course / "autograded", prefix=".") as side:
        step = Path(side).relative_to(submission.course)
        copy, notes = submission.folder(str(step)), list[str]()
        no_notebooks = shutil.ignore_patterns("*.ipynb", ".*", "__pycache__")
        shutil.copytree(submission.folder("submitted"), copy, symlinks=True, ignore=no_notebooks)
        copy.chmod(0o755)
        for released in submission.released:
            notebook, note = _notebook_for(released.name, submission)
            nbformat.write(notebook, copy / released.name)
            notes += filter(None, [note])
        _convert(_Autograde, submission, copy, limits, submitted_directory=str(step))
    return notes


def write_feedback(submission: Submission) -> None:
    _convert(_GenerateFeedback, submission, submission.folder("autograded"), {})


def _convert(
    kind: Any, one: Submission, folder: Path, limits: dict[str, int], **places: str
) -> None:
    warnings.filterwarnings("ignore", "Object of type .* not in session")  # nbgrader's own
    config = settings.load(one.course)
    config.ExecuteWithinLimits.update(limits)
    course = CourseDirectory(config=config, **places)
    if course.db_url.startswith("sqlite") and "?" not in course.db_url:
        course.db_url += "?timeout=120"  # other jobs write to it too
    with logged() as log:
        converter = kind(course, config=config, log=log, force=True)
        converter.folder = folder
        converter.start()


def _notebook_for(name: str, submission: Submission) -> tuple[Any, str]:
    """If there is none, an empty one takes its place, so that marks can be given by hand."""
    folder, empty, note = submission.folder("submitted"), nbformat.v4.new_notebook(), ""
    path = folder / name
    if not path.is_file():
        expected = {folder / released.name for released in submission.released}
        others = [
            path
            for path in folder.rglob("*.ipynb*")
            if path.is_file() and path not in expected
            if not any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
        ]
        if len(others) != 1 or len(expected) > 1:
            return empty, f"There is no {name}, and {count(len(others), 'other notebook')}."
        path, note = others[0], f"Marked {others[0].relative_to(folder)} in place of {name}."
    if path.stat().st_size > MOST_BYTES:
        return empty, f"{path.name} is larger than {MOST_BYTES // 10**6} MB, and was not run."
    try:
        given = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
        makers = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
        cells = [
            makers.get(cell.cell_type, nbformat.v4.new_raw_cell)(
                cell.source, metadata={"nbgrader": cell.get("metadata", {}).get("nbgrader", {})}
            )
            for cell in given.cells
        ]
    except Exception:  # a damaged file can fail in any way
        problem = (
            "is corrupt: it cannot be read as a notebook" if path.stat().st_size else "is empty"
        )
        return empty, f"{path.name} {problem}."
    if not any(cell.source.strip() for cell in cells):
        return empty, f"{path.name} is blank."
    return nbformat.v4.new_notebook(cells=cells), note
