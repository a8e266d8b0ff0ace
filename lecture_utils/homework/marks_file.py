"""marks.csv, which marking writes and an instructor may edit. No edit is ever overwritten.

A copy of what marking last wrote is kept. Whatever differs from that copy is an edit. The two files
cannot be replaced at one stroke, so the copy before it is kept too until both have been.
"""

import csv
import io
import math
import re
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pandas as pd

from .._files import write_whole
from ..tables.saving import inert
from .layout import MEMORY
from .results import Outcome

COLUMNS = ["student", "assignment", "score", "out_of", "note"]
COPY, COPY_BEFORE = Path(MEMORY, "marks.csv"), Path(MEMORY, "marks-before.csv")
Row = dict[str, str]
Rows = dict[tuple[str, str], Row]  # by student and assignment


@dataclass(frozen=True)
class MarksFile:
    course: Path
    columns: list[str] = field(default_factory=lambda: COLUMNS)
    edits: Rows = field(default_factory=dict)  # the cells that a person has changed or added
    earlier: Rows = field(default_factory=dict)  # as marking last wrote them
    is_unknown: bool = False  # it is there, but nothing shows what marking wrote in it

    @classmethod
    def read(cls, course: Path) -> "MarksFile":
        path, copy = course / "marks.csv", course / COPY
        if not path.exists() or not copy.exists():
            return cls(course, is_unknown=path.exists())
        columns, rows = _read(path)
        _, earlier = _read(copy)
        if (course / COPY_BEFORE).exists():  # the last writing was cut short
            for key, before in _read(course / COPY_BEFORE)[1].items():
                row = rows.get(key, {})
                if len(_changes(row, before)) < len(_changes(row, earlier.get(key))):
                    earlier[key] = before
        edits = {key: _changes(row, earlier.get(key)) for key, row in rows.items()}
        return cls(course, columns, {key: x for key, x in edits.items() if x}, earlier)

    def score_by_hand(self, outcome: Outcome) -> float | None:
        return _as_a_number(self.edits.get(_key(outcome), {}).get("score", ""))

    def is_set_aside(self, outcome: Outcome) -> bool:
        """Whether its score has been cleared, or replaced by a word."""
        return "score" in self.edits.get(_key(outcome), {}) and self.score_by_hand(outcome) is None

    def write(self, outcomes: list[Outcome]) -> list[str]:
        """Returns lines to print."""
        path = self.course / "marks.csv"
        lines = []
        if self.is_unknown:
            names = (self.course / f"marks-earlier-{number}.csv" for number in count(1))
            kept = next(name for name in names if not name.exists())
            path.rename(kept)
            lines.append(f"Kept the earlier marks.csv as {kept.name}, in case you had edited it.")
        ours = {_key(outcome): _row(outcome) for outcome in outcomes}
        merged = {
            key: self.earlier.get(key, {}) | ours.get(key, {}) | self.edits.get(key, {})
            for key in ours | self.edits
        }
        for key, edit in self.edits.items():
            if key in ours and "score" in edit and not _is_same(edit["score"], ours[key]["score"]):
                lines.append(_on_a_kept_score(*key, edit["score"], ours[key]["score"]))
        # An edit must stay an edit, so the copy holds what marking would have written.
        written = {key: self.earlier[key] for key in self.edits if key in self.earlier} | ours
        write_whole(self.course / COPY_BEFORE, _as_bytes(self.earlier, COLUMNS), replace=True)
        write_whole(self.course / COPY, _as_bytes(written, COLUMNS), replace=True)
        write_whole(path, _as_bytes(merged, self.columns), replace=True)
        (self.course / COPY_BEFORE).unlink()
        return lines


def _on_a_kept_score(student: str, assignment: str, typed: str, marked: str) -> str:
    line = (
        f"Kept your score of {typed or 'nothing'} for {student} in {assignment}, "
        f"where marking gives {marked or 'none'}."
    )
    if _as_a_number(typed) is None:
        line += " It is no number, so it will not be returned."
    return line


def _read(path: Path) -> tuple[list[str], Rows]:
    def refusal(fault: str) -> ValueError:
        return ValueError(
            f"{path} has been edited, and now {fault}. Your edits would be lost, so nothing was "
            "done. Save it as CSV UTF-8 with commas and its five columns, or rename it."
        )

    try:
        header, *lines = csv.reader(io.StringIO(path.read_text("utf-8-sig"), newline=""))
    except (ValueError, csv.Error):
        raise refusal("cannot be read") from None
    if missing := [column for column in COLUMNS if column not in header]:
        raise refusal(f"has no column {missing[0]}")
    if len(set(header)) < len(header) or any("".join(line[len(header) :]) for line in lines):
        raise refusal("has a column without a heading of its own")
    rows: Rows = {}
    for line in filter(any, lines):
        row = dict(zip(header, line, strict=False))
        key = row.get("student", "").removeprefix("'"), row.get("assignment", "").removeprefix("'")
        if key in rows:
            raise refusal(f"has two rows for {key[0] or 'no student'}")
        rows[key] = row
    return header, rows


def _changes(row: Row, earlier: Row | None) -> Row:
    if earlier is None:
        return row
    edited = {name: text for name, text in row.items() if name not in ("student", "assignment")}
    return {
        name: text for name, text in edited.items() if not _is_same(text, earlier.get(name, ""))
    }


def _is_same(text: str, other: str) -> bool:
    """A spreadsheet saves 42.0 as 42."""
    number = _as_a_number(text)
    return text == other or (number is not None and number == _as_a_number(other))


def _as_a_number(text: str) -> float | None:
    try:
        return float(text) if math.isfinite(float(text)) else None
    except ValueError:
        return None


def _key(outcome: Outcome) -> tuple[str, str]:
    one = outcome.submission
    return one.student.removeprefix("'"), one.assignment.removeprefix("'")


def _row(outcome: Outcome) -> Row:
    score = "" if outcome.score is None else str(float(outcome.score))
    student, assignment = outcome.submission.student, outcome.submission.assignment
    note = str(inert(" ".join(outcome.notes)))
    cells = [_as_text(student), _as_text(assignment), score, str(float(outcome.out_of)), note]
    return dict(zip(COLUMNS, cells, strict=True))


def _as_text(name: str) -> str:
    """A spreadsheet would drop the zeros of 00123, round a long id, or take 3-4 for a date."""
    is_changed = re.fullmatch(r"0\d+|\d{12,}|\d+[eE]\d+|\d+([-/.:]\d+)+", name)
    return f"'{name}" if is_changed else str(inert(name))


def _as_bytes(rows: Rows, columns: list[str]) -> bytes:
    """What marking writes is inert already, and the instructor's own cells stay as typed."""
    table = pd.DataFrame(list(rows.values()), columns=columns)
    return table.to_csv(index=False).encode("utf-8-sig")  # the mark tells Excel that it is UTF-8
