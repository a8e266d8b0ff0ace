"""A made-up class, and the command as an instructor runs it."""

import subprocess
import sys

import nbformat
import pandas as pd

NAME = "lecture-a"
COMMAND = [sys.executable, "-c", "from lecture_utils.cli import main; main()", "homework"]


def homework(*arguments):
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def notebook_of(course, step="source", name=NAME):
    """The source notebook holds a right answer to everything."""
    return nbformat.read(course / step / name / f"{name}.ipynb", 4)


def cell(notebook, key):
    return next(c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == key)


def answered(course, **answers):
    notebook = notebook_of(course)
    for name, source in answers.items():
        cell(notebook, f"{name}-answer").source = source
    return notebook


def hand_in(course, student, notebook, file=None, name=NAME):
    path = course / "submitted" / student / name / (file or f"{name}.ipynb")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(notebook if isinstance(notebook, str) else nbformat.writes(notebook), "utf-8")


def marks(course, name=NAME):
    table = pd.read_csv(course / "marks.csv", dtype={"student": str}, keep_default_na=False)
    return table[table["assignment"] == name].set_index("student")


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
