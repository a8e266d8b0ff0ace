"""Students' copies of the released lessons run on today's package, with or without answers.

lessons.json holds each released code cell, what it printed, and for an exercise a right answer.
"""

import ast
import json
from pathlib import Path

import pytest
from IPython.core.formatters import DisplayFormatter

LESSONS = json.loads(Path(__file__).with_name("lessons.json").read_text("utf-8"))


def run_cell(source, names):
    """Run a cell as Jupyter does, and return the value of its last line."""
    *statements, last = ast.parse(source).body
    if not isinstance(last, ast.Expr):
        exec(source, names)
        return None
    exec(compile(ast.Module(statements, []), "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


@pytest.mark.filterwarnings("error::IPython.core.formatters.FormatterWarning")
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_released_lesson_runs_and_accepts_its_answers(lesson, capsys):
    names, formatter = {}, DisplayFormatter()
    for cell in LESSONS[lesson]:
        shown = run_cell(cell["code"], names)
        printed = capsys.readouterr().out
        if "prints" in cell:
            assert printed == cell["prints"]
        formatter.format(shown)  # IPython prints an error in drawing, and does not raise it
        assert capsys.readouterr() == ("", ""), cell["code"]
        if "answered" in cell:
            assert shown.status == "not attempted"
            verdict = run_cell(cell["answered"], names)
            assert verdict.passed, verdict.message
