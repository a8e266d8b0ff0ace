"""Run a student's function on its own copy of the arguments, and note what it does."""

import copy
import dis
import io
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from itertools import islice
from types import CodeType, FrameType
from typing import Any, TypeAlias

import numpy as np

Function: TypeAlias = Callable[..., Any]
Case: TypeAlias = tuple[Any, ...]  # the arguments of one call

SECONDS = 5  # for one call


class TooSlow(BaseException):
    """Not an Exception, so that `except Exception` in an endless loop does not swallow it."""


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    error: BaseException | None = None
    overflow: str = ""  # numpy's warning
    arguments: Case = ()  # as the function left them
    called: frozenset[CodeType] = frozenset()

    @property
    def failed(self) -> bool:
        return self.error is not None


@contextmanager
def _watched(seconds: float) -> Iterator[set[CodeType]]:
    """Gathers each Python function that the block calls, and stops it when time is up."""
    called, end, before = set(), time.monotonic() + seconds, sys.gettrace()

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        if event == "line" and time.monotonic() > end:
            raise TooSlow
        called.add(frame.f_code)
        return watch

    sys.settrace(watch)
    try:
        yield called
    finally:
        sys.settrace(before)


def run(function: Function, case: Case, quiet: bool = True, seconds: float = 0) -> Outcome:
    arguments, value = copy.deepcopy(case), None
    error: BaseException | None = None
    with (
        redirect_stdout(io.StringIO()) if quiet else nullcontext(),
        warnings.catch_warnings(record=True) as caught,
        np.errstate(over="warn"),
    ):
        warnings.simplefilter("always")
        try:
            with _watched(seconds or SECONDS) as called:
                value = function(*arguments)
                if isinstance(value, Iterator):
                    value = list(islice(value, 10_000))
        except (Exception, SystemExit, TooSlow) as raised:
            error = raised
    overflow = next((str(x.message) for x in caught if "overflow" in str(x.message)), "")
    return Outcome(value, error, overflow, arguments, frozenset(called))


def is_untouched(function: Function, outcome: Outcome) -> bool:
    """A body of `return ...`, `...`, `pass` or `raise NotImplementedError`."""
    if outcome.value is ...:
        return True
    if not hasattr(function, "__code__") or outcome.value is not None:
        return False
    steps = list(dis.get_instructions(function))
    if outcome.failed:  # a library may raise the same error in the middle of a real attempt
        own = any(step.argval == "NotImplementedError" for step in steps)
        return own and isinstance(outcome.error, NotImplementedError)
    idle = {"NOP", *(step.opname for step in dis.get_instructions(lambda: None))}
    return all(step.opname in idle for step in steps)


def names_read(function: Function) -> tuple[set[str], dict[str, Any]]:
    """The local names that its code reads, and the notebook's variables with their values."""
    code, notebook = getattr(function, "__code__", None), getattr(function, "__globals__", {})
    local: set[str] = set()
    outer: dict[str, Any] = {}
    waiting = [code] if code else []
    for part in waiting:
        waiting += [inner for inner in part.co_consts if isinstance(inner, CodeType)]
        for step in dis.get_instructions(part):
            names = step.argval if isinstance(step.argval, tuple) else [step.argval]
            if step.opname == "LOAD_GLOBAL" and step.argval in notebook:
                outer[step.argval] = notebook[step.argval]
            elif "LOAD_FAST" in step.opname or step.opname in ("LOAD_DEREF", "LOAD_CLOSURE"):
                local.update(names)
    return local, outer
