"""Each student's marks, from nbgrader's gradebook, with what the checks found."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import nbformat
import pandas as pd
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory

from .._display import listing
from .scoring import KEY, record_in
from .submissions import Submission


@dataclass(frozen=True)
class Mark:
    problem: str
    score: float
    out_of: float
    is_open: bool  # whether a person has still to look at it
    status: str  # the check's, or "" if none ran
    cause: str


@dataclass(frozen=True)
class Outcome:
    submission: Submission
    score: float
    out_of: float
    marks: list[Mark]
    notes: list[str]


def gather(
    config: Any, expected: list[Submission], notes: Mapping[Submission, list[str]]
) -> list[Outcome]:
    course = CourseDirectory(config=config)
    with Gradebook(course.db_url, course.course_id) as book:
        return [_outcome(book, one, notes.get(one)) for one in expected]


def _outcome(book: Any, one: Submission, notes: list[str] | None) -> Outcome:
    try:
        out_of = book.find_assignment(one.assignment).max_score
    except MissingEntry:
        raise ValueError(f"{one.assignment} is not in the gradebook. Release it again.") from None
    if notes is None:
        return Outcome(one, 0, out_of, [], ["Nothing was handed in."])
    marks, notes, score = list[Mark](), list(notes), 0.0
    with suppress(MissingEntry):
        for entry in book.find_submission(one.assignment, one.student).notebooks:
            path = one.folder("autograded") / f"{entry.name}.ipynb"
            penalty = entry.late_submission_penalty or 0
            score += entry.score - penalty
            notes += [f"{penalty:g} was taken off for lateness."] if penalty else []
            if path.exists():
                notebook = nbformat.read(path, as_version=4)
                notes += notebook.metadata.get(KEY, {}).get("notes", [])
                marks += _marks(notebook, {grade.name: grade for grade in entry.grades})
    checked = [mark for mark in marks if mark.status]
    if checked and not notes and all(mark.status == "not attempted" for mark in checked):
        notes.append("The notebook is blank: no problem was attempted.")
    for mark in (mark for mark in marks if mark.is_open and mark.status):
        reason = mark.cause if mark.status == "wrong" else "A step is undecided."
        notes.append(
            f"Look at {mark.problem}, which may deserve more than {mark.score:g}. {reason}"
        )
    if unmarked := [mark.problem for mark in marks if mark.is_open and not mark.status]:
        notes.append(f"Still to mark by hand: {listing(unmarked)}.")
    return Outcome(one, round(score, 2), out_of, marks, notes)


def _marks(notebook: Any, grades: Mapping[str, Any]) -> Iterator[Mark]:
    for cell in notebook.cells:
        if grade := grades.get(cell.metadata.get("nbgrader", {}).get("grade_id")):
            record = record_in(cell) or {}
            is_open = grade.needs_manual_grade and grade.manual_score is None
            status, cause = record.get("status", ""), record.get("cause", "")
            yield Mark(grade.name, grade.score, grade.max_score, is_open, status, cause)


def marks_table(outcomes: list[Outcome]) -> pd.DataFrame:
    rows = [
        [
            _as_text(x.submission.student),
            x.submission.assignment,
            x.score,
            x.out_of,
            " ".join(x.notes),
        ]
        for x in outcomes
    ]
    return pd.DataFrame(rows, columns=["student", "assignment", "score", "out_of", "note"])


def _as_text(student: str) -> str:
    """A spreadsheet would drop the zeros of 00123, round a long id, or take 3-4 for a date."""
    is_changed = re.fullmatch(r"0\d+|\d{12,}|\d+[eE]\d+|\d+([-/.:]\d+)+", student)
    return f"'{student}" if is_changed else student
