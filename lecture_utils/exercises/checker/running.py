"""Run a student's function, and put what went wrong into plain words."""

import copy
import dis
import io
import re
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

# What an error usually means in this course. The first pattern found is used. Each is matched
# against the student's line, then a line break, then Python's message.
MEANINGS = {
    r"ellipsis": "This calls a function that still returns `...`. Finish that one first.",
    r"(?s)lu\.(fit|add_ones)\(.*\nmatmul": (
        "`X` already has its column of ones, and `lu.fit` and `lu.add_ones` add another."
    ),
    r"(?s)[^*]\*[^*].*\n.*could not be broadcast": (
        "Arrays of different shapes were combined entry by entry. If you meant a matrix product, "
        "use `@` and not `*`. Otherwise compare the shapes below with the ones you intended."
    ),
    r"could not be broadcast": (
        "Arrays of different shapes were combined entry by entry. Compare the shapes below with "
        "the ones you intended: is a pair of brackets, a `.T` or an `axis=0` missing?"
    ),
    r"matmul: .*does not have enough dimensions": (
        "One side of `@` is a plain number. A vector of zeros is `np.zeros(length)`, and a number "
        "multiplies with `*`."
    ),
    r"matmul|not aligned|solve\d?: Input operand": (
        "The shapes in a matrix product do not fit: the left side needs as many columns as the "
        "right side has rows. Check the order, and whether a `.T` is missing."
    ),
    r"no attribute 'I'": "`.I` is sympy's inverse. For numbers, use `np.linalg.solve`.",
    r"no attribute '(train|test)'": "Each fold here is a plain pair: `for train, test in folds`.",
    r"inhomogeneous": "The pieces differ in length. Join them with `np.concatenate`.",
    r"as a data type": "A shape goes in its own brackets, as in `np.ones((3, 1))`.",
    r"(?s)(stack|concatenate)\(.*\n.*(positional arg|only integer scalar)": (
        "The arrays to be joined go together in one list: `[first, second]`."
    ),
    r"'g' object is not callable": "Here `g` is a sympy formula. For numbers, use `lu.sigmoid`.",
    r"must be square": "Only a square matrix can be inverted or solved with. X is rarely square.",
    r"Singular matrix": "That matrix has no inverse. Is it the p × p product that you meant?",
    r"truth value of an array": (
        "`if`, `and` and `or` need one value, but got a whole array. `np.where` chooses entry by "
        "entry, and `np.all` sums up."
    ),
    r"only (length-1|size-1|0-dimensional) arrays": (
        "A function for single numbers got an array. Use numpy's version, such as `np.exp`."
    ),
    r"bitwise_xor|for \^": "In Python, `^` is not a power. Use `**`.",
    r"is not defined|not associated with a value": (
        "That name has no value here. Check its spelling, and run the cells above first. Code "
        "from another lesson must be copied into this one."
    ),
    r"out of (bounds|range)": "An index is too large. Positions run from 0 to the length minus 1.",
    r"cannot be interpreted as an integer|indices must be integers|only integers": (
        "A whole number is needed here. `/` gives a float; `//` gives a whole number."
    ),
    r"not callable": "Round brackets call a function. Is a `*` missing, or should they be `[ ]`?",
    r"same number of dimensions|concatenation axis": (
        "The arrays being joined do not line up. `np.column_stack` puts a flat "
        "array beside a matrix."
    ),
    r"positional argument": "A function got too many or too few arguments.",
    r"division by zero": "Something was divided by zero.",
    r"math range error": "The exponential overflowed: its result is too large for a float.",
    r"recursion": "The function calls itself without end.",
}


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    error: Exception | None = None
    overflowed: bool = False


def run(function: Callable[..., Any], arguments: tuple[Any, ...], quiet: bool = True) -> Outcome:
    """Call the function on its own copy of the arguments."""
    with (
        redirect_stdout(io.StringIO()) if quiet else nullcontext(),
        warnings.catch_warnings(record=True) as caught,
        np.errstate(over="warn"),
    ):
        warnings.simplefilter("always")
        try:
            value = function(*copy.deepcopy(arguments))
            if isinstance(value, Iterator):
                value = list(islice(value, 10_000))
        except Exception as error:
            return Outcome(error=error)
    return Outcome(value, overflowed=any("overflow" in str(item.message) for item in caught))


def is_untouched(function: Callable[..., Any], outcome: Outcome) -> bool:
    """A body of `return ...`, `...`, `pass` or `raise NotImplementedError`."""
    if outcome.value is ... or isinstance(outcome.error, NotImplementedError):
        return True
    if not hasattr(function, "__code__") or outcome.value is not None or outcome.error:
        return False
    idle = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}
    return all(step.opname in idle for step in dis.get_instructions(function))


def explain(error: Exception, function: Callable[..., Any]) -> str:
    """The student's own line that failed, Python's message, and what it means."""
    code = getattr(function, "__code__", None)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if code and frame.filename == code.co_filename]
    place = "Your code stopped with an error."
    if own:
        place = f"Your code stopped at line {own[-1].lineno}, in `{own[-1].name}`"
        place += f":\n\n```python\n{own[-1].line}\n```" if own[-1].line else "."
    clues = f"{own[-1].line if own else ''}\n{error}"
    meaning = next((text for key, text in MEANINGS.items() if re.search(key, clues)), "")
    return f"{place}\n\n{meaning} Python said:\n\n```text\n{type(error).__name__}: {error}\n```"
