"""`homework new` and `homework release`."""

import logging
import re
import shutil
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory

from .._display import listing
from .._files import write_whole
from . import problems, settings
from .sheets import up_to_date

SAMPLES = Path(__file__).parent / "samples"


def new(folder: Path) -> list[str]:
    """Write whichever files of the sample course are missing. Returns lines to print."""
    files = {folder / settings.FILE: settings.TEMPLATE.encode()}
    for sample in sorted(SAMPLES.glob("*.py")):
        files[folder / "problems" / sample.name] = sample.read_bytes()
        notebook, _ = up_to_date(nbformat.v4.new_notebook(), sample.stem, problems.load(sample))
        files[_source(folder, sample.stem)] = nbformat.writes(notebook).encode()
    lines = []
    for path, data in files.items():
        lines.append(f"Kept your {path}." if path.exists() else f"Wrote {path}.")
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data, replace=False)
    (folder / "submitted").mkdir(exist_ok=True)
    return lines


def release(folder: Path) -> list[str]:
    """Bring each source notebook up to date with its problems, and make the students' copy."""
    config, lines = settings.load(folder), []
    for file in sorted((folder / "problems").glob("*.py")):
        if edited := _update_source(folder, file):
            lines.append(f"In {file.stem}, these cells keep your edits: {listing(edited)}.")
    for source in sorted({path.parent for path in (folder / "source").glob("*/*.ipynb")}):
        # nbgrader deletes a release that it fails to make, so it makes this one on the side.
        with tempfile.TemporaryDirectory(dir=folder, prefix=".") as side, logged() as log:
            course = CourseDirectory(config=config, assignment_id=source.name)
            course.release_directory = Path(side).name
            GenerateAssignment(course, config=config, log=log, force=True).start()
            target = folder / "release" / source.name
            shutil.rmtree(target, ignore_errors=True)
            target.parent.mkdir(exist_ok=True)
            Path(side, source.name).rename(target)
        lines.append(f"Released {target}.")
    return lines


def _source(folder: Path, name: str) -> Path:
    return folder / "source" / name / f"{name}.ipynb"


def _update_source(folder: Path, file: Path) -> list[str]:
    path = _source(folder, file.stem)
    before = nbformat.read(path, as_version=4) if path.exists() else nbformat.v4.new_notebook()
    try:
        after, edited = up_to_date(before, file.stem, problems.load(file))
    except Exception as error:  # it is the instructor's code, and can fail in any way
        frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
        where = "".join(f", line {f.lineno}" for f in frames[::-1] if f.filename == str(file))
        raise ValueError(f"In {file}{where}: {type(error).__name__}: {error}") from None
    if after != before:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, nbformat.writes(after).encode(), replace=True)
    return edited


@contextmanager
def logged() -> Iterator[Any]:
    """A quiet log for nbgrader. It logs the cause of a failure, and raises something vaguer."""
    log, text = logging.Logger("nbgrader", logging.ERROR), StringIO()
    log.addHandler(logging.StreamHandler(text))
    try:
        yield log
    except NbGraderException as error:
        causes = [line for line in text.getvalue().splitlines() if re.match(r"[\w.]+: ", line)]
        raise ValueError(f"nbgrader stopped. {causes[-1] if causes else error}") from None
