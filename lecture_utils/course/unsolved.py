"""A lesson as students should get it, whatever was typed, run or cleared in it since."""

import re
import sys
from pathlib import Path
from typing import Any

import nbformat

from .._display import count
from .refresh import CHECK, keep_stills_only, run


def for_students(lesson: Path, answers: bool = False) -> Any:
    """With `answers`, what was typed stays."""
    notebook = nbformat.read(lesson, as_version=4)
    if not answers and (left_out := _take_out_answers(notebook)):
        print(
            f"Left out {count(left_out, 'cell')} of {lesson.name} that may hold answers. To "
            "publish a cell that you added, give it a slide type.",
            file=sys.stderr,
        )
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source]
    about_exercises = [cell for cell in code if "lu.exercises." in cell.source]
    if any(_lacks_its_output(cell) for cell in code if cell not in about_exercises):
        run(notebook, lesson.parent, allow_errors=True)
    for cell in about_exercises:
        cell.outputs, cell.execution_count = [], None
    keep_stills_only(notebook)
    return notebook


def _lacks_its_output(cell: Any) -> bool:
    return not cell.execution_count or any(x.output_type == "error" for x in cell.outputs)


def _take_out_answers(notebook: Any) -> int:
    """Put each exercise's first text back, and drop cells added in class. Returns how many."""
    starters = [cell.metadata.get("starter", cell.source) for cell in notebook.cells]
    names = "|".join(name for text in starters for name in CHECK.findall(text))
    if not names:
        return 0
    gives_away = re.compile(rf"^(def ({names})\(|({names}) *=[^=])|\.(solution|hint)\(", re.M)
    unused = {cell.metadata.starter for cell in notebook.cells if "starter" in cell.metadata}
    is_refreshed = bool(unused)  # then each of the lesson's own cells has a slide type
    kept, before = [], len(notebook.cells)
    for cell in notebook.cells:
        is_code = cell.cell_type == "code"
        if "starter" in cell.metadata:
            if cell.metadata.starter not in unused:
                continue  # a copy of the cell, or its other half
            cell.source = cell.metadata.starter
            unused.remove(cell.source)
        elif is_refreshed and not cell.metadata.get("slideshow", {}).get("slide_type"):
            continue
        elif is_code and (check := CHECK.search(cell.source)):
            cell.source = f"{check[1]} = ...\n{check[0]}{check[1]})"
        elif is_code and gives_away.search(cell.source):
            continue
        kept.append(cell)
    notebook.cells = kept
    return before - len(kept)
