"""Small steps that nbgrader runs on a notebook, beside its own."""

import copy
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.preprocessors import NbGraderPreprocessor, SaveAutoGrades

from .._display import listing
from .scoring import KEY, record_in


class ForgetOrigins(NbGraderPreprocessor):
    """The digest of a solution cell would let a student test guesses at it."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        cell.metadata.pop(KEY, None)
        return cell, resources


class RestoreCells(NbGraderPreprocessor):
    """Give a submission the released copy's marked cells, whatever it has lost or changed."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        names, course = resources["nbgrader"], self.config.CourseDirectory
        folder = Path(course.root, course.get("release_directory", "release"), names["assignment"])
        released = nbformat.read(folder / f"{names['notebook']}.ipynb", as_version=4)
        originals = {_key(cell): cell for cell in released.cells if _key(cell)}
        present = {_key(cell): cell for cell in nb.cells if _key(cell) in originals}
        is_empty = not any(cell.source.strip() for cell in nb.cells)
        for cell in nb.cells:
            is_original = present.get(_key(cell)) is cell
            cell.metadata = copy.deepcopy(originals[_key(cell)].metadata if is_original else {})

        # A test goes as late as it can, since its answer may be in a cell of the student's own.
        early: dict[str | None, list[Any]] = {None: []}
        late: dict[str | None, list[Any]] = {}
        anchor, waiting = None, list[Any]()
        for key, original in originals.items():
            if key in present:
                anchor, early[key], late[key], waiting = key, [], waiting, []
            else:
                stand_in = _stand_in(original, is_empty)
                (waiting if original.metadata.nbgrader.grade else early[anchor]).append(stand_in)
        cells = early[None]
        for cell in nb.cells:
            key = _key(cell)
            cells += [*late[key], cell, *early[key]] if key else [cell]
        for number, cell in enumerate(cells := cells + waiting):
            cell.id = f"cell-{number}"

        lost = [k for k, cell in originals.items() if k not in present and _matters(cell)]
        notes = (
            [f"Missing cells were put back: {listing(lost, 3)}."] if lost and not is_empty else []
        )
        metadata = {**released.metadata, KEY: {"notes": notes}}
        return nbformat.v4.new_notebook(cells=cells, metadata=metadata), resources


def _key(cell: Any) -> str | None:
    marks = cell.metadata.get("nbgrader")
    key = marks.get("grade_id") if isinstance(marks, dict) else None
    return key if isinstance(key, str) else None


def _matters(cell: Any) -> bool:
    return bool(cell.cell_type == "code" or cell.metadata.nbgrader.solution)


def _stand_in(original: Any, is_empty: bool) -> Any:
    """An answer's blank would overwrite one given elsewhere, and an essay may be elsewhere too."""
    cell = copy.deepcopy(original)
    if cell.metadata.nbgrader.solution and not is_empty:
        cell.source = "# " * (cell.cell_type == "code") + "This cell was missing."
    return cell


class SaveGrades(SaveAutoGrades):
    """Formgrader also lists the answers on which the checker could not decide."""

    def preprocess_cell(self, cell: Any, resources: Any, cell_index: int) -> tuple[Any, Any]:
        super().preprocess_cell(cell, resources, cell_index)
        if cell.metadata.get("nbgrader", {}).get("grade"):
            place = self.notebook_id, self.assignment_id, self.student_id
            grade = self.gradebook.find_grade(_key(cell), *place)
            is_open = grade.auto_score is None or (record_in(cell) or {}).get("for_a_person", False)
            grade.needs_manual_grade = is_open and grade.manual_score is None
            self.gradebook.db.commit()
        return cell, resources
