"""Run a submission within limits of time and memory, and go on after a cell that breaks them."""

import ast
import copy
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from subprocess import DEVNULL
from typing import Any

import nbformat
import psutil
from jupyter_core.utils import run_sync
from nbclient.exceptions import DeadKernelError
from nbgrader.preprocessors import Execute
from traitlets import Integer

from .scoring import KEY

MOST_RESTARTS = 8
MOST_OUTPUTS, MOST_LETTERS = 200, 2_000_000  # of one cell
PATIENCE = 3  # seconds between interrupting a cell and killing its kernel
LEAST_FOR_A_TEST = 8  # seconds; the check itself stops a student's function after 5


class ExecuteWithinLimits(Execute):
    seconds = Integer(20, help="The time for one cell. It halves after each overrun.").tag(
        config=True
    )
    megabytes = Integer(1000, help="The memory for one notebook.").tag(config=True)

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        self.timeout, self.raise_on_iopub_timeout = None, False  # `_watched` keeps the time
        self._notes = nb.metadata.setdefault(KEY, {}).setdefault("notes", [])
        self._allowed, self._troubled = float(self.seconds), set[str]()
        self._done = 0
        for _ in range(MOST_RESTARTS + 1):
            # A new kernel runs the earlier answers again, but their results stand.
            again = [self._again(cell) for cell in nb.cells[: self._done]]
            attempt = nbformat.from_dict({**nb, "cells": []})
            attempt.cells = [*again, *nb.cells[self._done :]]
            with suppress(DeadKernelError):
                super().preprocess(attempt, resources)
                break
        else:
            self._notes.append("The kernel was lost too often, and the last cells were not run.")
        for cell in nb.cells:  # nbgrader gives full marks to a test without output
            if (
                "lu.homework.score(" in cell.source
                and cell.cell_type == "code"
                and not _ended(cell)
            ):
                cell.outputs.append(_error("This test did not finish."))
        return nb, resources

    def setup_kernel(self, **options: Any) -> Any:
        return super().setup_kernel(stdout=DEVNULL, stderr=DEVNULL, **options)

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        is_test = cell.metadata.get("nbgrader", {}).get("grade")
        seconds = max(self._allowed, LEAST_FOR_A_TEST if is_test else 1)
        self._done, self._letters, self._reason = max(self._done, index + 1), 0, ""
        try:
            if cell.cell_type != "code":
                return cell, resources
            with self._watched(seconds):
                return super().preprocess_cell(cell, resources, index)
        except DeadKernelError:
            self._reason = self._reason or "made Python crash or quit"
            raise
        finally:
            if self._reason:
                self._troubled.add(cell.id)
                name = cell.metadata.get("nbgrader", {}).get("grade_id") or f"number {index + 1}"
                self._notes.append(f"Cell {name} {self._reason}.")
                cell.outputs.append(_error(f"This cell {self._reason}."))

    def output(self, outs: list[Any], msg: Any, display_id: Any, cell_index: int) -> Any:
        """A loop that prints must not fill the marker's own memory."""
        self._letters += len(str(msg["content"]))
        is_too_much = len(outs) > MOST_OUTPUTS or self._letters > MOST_LETTERS
        if is_too_much and msg["msg_type"] != "error":
            return None
        return super().output(outs, msg, display_id, cell_index)

    @contextmanager
    def _watched(self, seconds: float) -> Iterator[None]:
        manager = self.km
        end, finished = time.monotonic() + seconds, threading.Event()

        def look() -> None:
            kernel = psutil.Process(manager.provisioner.pid)
            family = [kernel, *kernel.children(recursive=True)]
            if sum(process.memory_info().rss for process in family) > self.megabytes * 1e6:
                self._reason = f"needed more than {self.megabytes} MB, and was stopped"
                kill(family)
            elif time.monotonic() > end + PATIENCE:
                kill(family)
            elif time.monotonic() > end and not self._reason:
                self._reason = f"ran for more than {seconds:g} s, and was stopped"
                self._allowed /= 2
                run_sync(manager.provisioner.send_signal)(signal.SIGINT)

        def watch() -> None:
            while not finished.wait(0.1):
                with suppress(psutil.Error):  # a process may end while it is looked at
                    look()

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            finished.set()
            watcher.join()

    def _again(self, cell: Any) -> Any:
        again = copy.deepcopy(cell)
        if cell.metadata.get("nbgrader", {}).get("grade"):
            again.source = ""
        elif cell.id in self._troubled:
            again.source = _definitions(cell.source)
        return again


def _definitions(source: str) -> str:
    """What is safe to run of a cell that broke a limit: imports, functions and plain values."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return ""
    return "\n".join(
        ast.unparse(statement)
        for statement in statements
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef)
        or (isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant))
    )


def kill(processes: list[Any]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def _ended(cell: Any) -> bool:
    return any(output.output_type in ("execute_result", "error") for output in cell.outputs)


def _error(words: str) -> Any:
    return nbformat.v4.new_output("error", ename="Stopped", evalue=words, traceback=[words])
