"""`homework mark`: every submission in a process of its own, so that none can stop another."""

import hashlib
import json
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any

import psutil
from tqdm import tqdm

from .._display import count, listing
from .._files import write_whole
from ..tables.saving import csv_bytes
from . import settings
from .report import report
from .results import gather, marks_table
from .running import kill
from .submissions import Submission, autograde, write_feedback

STAMP = ".marked.json"  # in a submission's autograded folder, written once it is marked


def mark(
    folder: Path, seconds: int | None, megabytes: int | None, jobs: int | None, again: bool
) -> list[str]:
    """Returns lines to print."""
    config, folder = settings.load(folder), folder.resolve()
    asked = {"seconds": seconds, "megabytes": megabytes}
    limits = dict(config.ExecuteWithinLimits) | {k: v for k, v in asked.items() if v}
    expected, strays = _expected(folder)
    handed_in = [one for one in expected if one.folder("submitted").is_dir()]
    (folder / "autograded").mkdir(exist_ok=True)

    notes, stopping = {}, threading.Event()
    with ThreadPoolExecutor(jobs or _cores()) as pool:
        try:
            work = {pool.submit(_mark_one, one, limits, again, stopping): one for one in handed_in}
            bar = {"desc": "Marking", "unit": "submission", "total": len(work), "file": sys.stdout}
            for done in tqdm(as_completed(work), **bar):
                notes[work[done]] = done.result()
        except BaseException:
            stopping.set()
            pool.shutdown(wait=False, cancel_futures=True)
            kill(psutil.Process().children(recursive=True))
            raise

    results = gather(config, expected, notes)
    write_whole(folder / "marks.csv", csv_bytes(marks_table(results)), replace=True)
    write_whole(folder / "report.html", report(results).encode(), replace=True)
    lines = [f"Wrote marks.csv, report.html and feedback for {count(len(notes), 'submission')}."]
    if waiting := sum(mark.is_open for result in results for mark in result.marks):
        lines.append(f"Still to mark by hand: {count(waiting, 'answer')}. The notes say which.")
    if strays:
        lines.append(f"Not marked, as no assignment has their name: {listing(strays)}.")
    return lines


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _folders(parent: Path) -> list[Path]:
    found = parent.iterdir() if parent.is_dir() else []
    return sorted(path for path in found if path.is_dir() and not path.name.startswith("."))


def _expected(course: Path) -> tuple[list[Submission], list[str]]:
    """Each student with each assignment that anyone has handed in, and any other folders."""
    released = [path.name for path in _folders(course / "release")]
    students = _folders(course / "submitted")
    if not released:
        raise ValueError(f"Nothing is released yet. Run: lecture-utils homework release {course}")
    if not students:
        raise ValueError(f"Put each student's work in {course / 'submitted'}/STUDENT/NAME first.")
    found = [path for student in students for path in _folders(student)]
    due = [name for name in released if any(path.name == name for path in found)] or released
    strays = [f"{path.parent.name}/{path.name}" for path in found if path.name not in released]
    return [Submission(course, one.name, name) for name in due for one in students], strays


def _mark_one(
    one: Submission, limits: dict[str, int], again: bool, stopping: threading.Event
) -> list[str]:
    """Returns notes on what was handed in."""
    stamp = one.folder("autograded") / STAMP

    def apart(function: Callable[..., Any], *arguments: Any) -> Any:
        if stopping.is_set():
            raise InterruptedError
        with ProcessPoolExecutor(1, _processes()) as process:
            return process.submit(function, *arguments).result()

    try:
        digest = _digest(one, limits)
        known = json.loads(stamp.read_bytes()) if stamp.exists() and not again else {}
        if known.get("digest") != digest:
            stamp.unlink(missing_ok=True)
            known = {"digest": digest, "notes": apart(autograde, one, limits)}
            if not stopping.is_set():  # or else the interruption might pass for the student's crash
                write_whole(stamp, json.dumps(known).encode(), replace=True)
        apart(write_feedback, one)  # each time, since marks may have been given by hand
    except (BrokenProcessPool, OSError, ValueError) as error:
        return [f"Marking failed, and will be tried again next time. {error}"]
    return known["notes"]


def _processes() -> Any:
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])  # nbgrader takes seconds to import
    return context


def _digest(one: Submission, limits: dict[str, int]) -> str:
    """Of all that the automatic marks depend on."""
    files = [one.course / settings.FILE, one.course / "problems" / f"{one.assignment}.py"]
    for folder in (one.course / "source" / one.assignment, one.folder("submitted")):
        files += sorted(folder.rglob("*"))
    digest = hashlib.sha256(json.dumps(limits, sort_keys=True).encode())
    for file in filter(Path.is_file, files):
        with file.open("rb") as content:
            digest.update(os.fsencode(file.name) + hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()
