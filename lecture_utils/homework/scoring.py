"""The hidden test: judge one answer in the student's kernel, and give nbgrader its score."""

import io
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from IPython.display import display

from ..exercises.checker.base import Result
from . import identity
from .problems import Variant, Written, load

KEY = "lecture_utils"  # in the metadata of a notebook, a cell or an output


def score(assignment: str, name: str, out_of: float) -> float:
    """Show the feedback, and return the marks. It needs the instructor's problems file."""
    files = (folder / "problems" / f"{assignment}.py" for folder in identity.folder().parents)
    if (file := next((file for file in files if file.exists()), None)) is None:
        raise ValueError("This marks an answer, and works only in the instructor's course folder.")
    answer = identity.variables().get(name, ...)
    # nbgrader gives 0 for a cell that writes to stderr, as a student's right function might.
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        problem = next(problem for problem in load(file).marks if problem.name == name)
        assert not isinstance(problem, Written)
        if isinstance(problem, Variant):
            result = problem.verdict(answer, identity.student_id(), identity.typed_id())
        else:
            result = problem.verdict(answer)
    marks = round(result.credit * out_of, 2)
    record = {"status": result.status, "cause": result.cause, "for_a_person": result.for_a_person}
    display({"text/markdown": _feedback(result)}, metadata={KEY: record}, raw=True)
    return marks


def _feedback(result: Result) -> str:
    if result.status == "not attempted":
        return "○ **Not attempted.**"
    message = result.message.replace("**Not yet.**", "**Not right.**", 1)
    if result.for_a_person:
        return f"{message}\n\n**This answer has been passed to your instructor to look at.**"
    return message


def record_in(cell: Any) -> dict[str, Any] | None:
    """What `score` found, if it ran in this cell."""
    found = (output.get("metadata", {}).get(KEY) for output in cell.get("outputs", []))
    return next(filter(None, found), None)
