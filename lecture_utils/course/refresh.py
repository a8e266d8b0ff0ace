"""Run lessons and store their outputs: python -m lecture_utils.course.refresh [NOTEBOOK ...]"""

import re
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from .._browser import scripts
from .._files import write_whole
from .lessons import lesson_paths

CHECK = re.compile(r"lu\.exercises\.(\w+)\.check\(")


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    run(notebook, path.parent)
    keep_stills_only(notebook)
    for cell in notebook.cells:
        cell.metadata.setdefault("slideshow", {}).setdefault("slide_type", "fragment")
    note_starters(notebook)
    write_whole(path, f"{nbformat.writes(notebook)}\n".encode(), replace=True)


def note_starters(notebook: Any) -> None:
    """Keep each unsolved exercise and its task for handouts, since answers get typed into both."""
    for task, cell in pairwise(notebook.cells):
        if CHECK.search(cell.source) and "Not attempted" in str(cell.get("outputs")):
            cell.metadata.starter = cell.source
            if task.cell_type == "markdown":
                task.metadata.starter = task.source


def run(notebook: Any, folder: Path, allow_errors: bool = False) -> None:
    NotebookClient(
        notebook,
        allow_errors=allow_errors,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": folder}},
    ).execute()


def keep_stills_only(notebook: Any) -> None:
    """Leave pictures, which read well anywhere. An explorer's description is kept for its page."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        cell.metadata.pop("mystnb", None)
        for output in (output for output in cell.get("outputs", []) if "data" in output):
            output.data.pop(scripts.WIDGET_VIEW, None)
            script = output.data.pop(scripts.SCRIPT, "")
            if output.data.get("text/plain", "").startswith("<explorer") and script:
                output.metadata["explorer"] = scripts.description_in(script)
            if "text/html" in output.data:
                output.data["text/html"] = output.data["text/html"].partition("<script>")[0]
            if "alt" in cell.metadata and "image/png" in output.data:  # pyplot gives none
                output.metadata.setdefault("image/png", {})["alt"] = cell.metadata.alt
            if alt := output.metadata.get("image/png", {}).get("alt"):
                cell.metadata["mystnb"] = {"image": {"alt": alt}}  # where the site looks for it
        if "outputs" in cell:
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]


if __name__ == "__main__":
    for lesson in [Path(name) for name in sys.argv[1:]] or lesson_paths():
        refresh(lesson)
        print(f"Refreshed {lesson.name}")
