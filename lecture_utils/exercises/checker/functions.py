"""Exercises that ask for a function. It is judged by what it computes on generated inputs."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from ..._display import listing
from .base import Exercise, Result, correct, not_attempted, wrong
from .running import Outcome, explain, is_untouched, run

Function = Callable[..., Any]

# Rows and columns of the generated inputs, smallest first. Only one case is square.
SIZES = [(3, 2), (3, 3), (4, 2), (5, 3), (7, 2), (11, 4), (12, 3), (23, 5)]

NOTHING_RETURNED = (
    "Your function returned nothing. End it with `return`: `print` only shows a value, and a "
    "value on the last line is not handed back."
)
OVERFLOW = (
    "A value overflowed on the way: the exponential of a large positive number is too big for a "
    "float. `np.where` does not prevent that, since it computes both of its branches. Arrange for "
    "every exponent to be 0 or less, whatever the sign of z; `np.abs` can help."
)
AS_A_COLUMN = "Your result has an extra dimension; `.ravel()` makes it flat, which is safer."
TRANSPOSED = "Your result is transposed: the numbers are right, but rows and columns are swapped."


class FunctionExercise(Exercise):
    def __init__(
        self,
        solution: Function,
        *,
        lesson: int,
        task: str,
        inputs: Callable[[np.random.Generator, int, int], tuple[Any, ...]],
        hints: Sequence[str],
        why: str,
        mistakes: Mapping[str, Function | list[Function]] | None = None,
        tolerance: float = 1e-7,
        judge: Callable[..., str | None] | None = None,
        on_real_data: Callable[[Function], str] | None = None,
    ) -> None:
        super().__init__(solution.__name__, lesson, task, hints, why)
        self._solution, self._inputs, self._tolerance = solution, inputs, tolerance
        self._own_judge, self._on_real_data = judge, on_real_data
        self._mistakes = [
            (message, version)
            for message, versions in (mistakes or {}).items()
            for version in (versions if isinstance(versions, list) else [versions])
        ]
        self._parameters = list(inspect.signature(solution).parameters)

    def _judge(self, answer: Any) -> Result:
        signature = f"`{self.name}({', '.join(self._parameters)})`"
        if not callable(answer):
            return wrong(f"Pass the function itself, without brackets: `check({self.name})`.")
        rng = np.random.default_rng(0)
        cases = [self._inputs(rng, n, p) for n, p in SIZES]
        # Only the first call may print, so that a student's debugging output appears once.
        outcomes = [run(answer, case, quiet=i > 0) for i, case in enumerate(cases)]
        if is_untouched(answer, outcomes[0]):
            return not_attempted()
        first_error = outcomes[0].error
        if isinstance(first_error, TypeError) and not _accepts(answer, len(self._parameters)):
            return wrong(f"Your function must take these arguments: {signature}.")

        expected = [Outcome(self._solution(*deepcopy(case))) for case in cases]
        faults = [self._fault(*trio) for trio in zip(cases, outcomes, expected, strict=True)]
        if all(fault is None for fault in faults):
            column = (
                np.ndim(_numbers(outcomes[0].value)) == 2 > np.ndim(_numbers(expected[0].value))
            )
            return self._passed(answer, AS_A_COLUMN if column and not self._own_judge else "")
        first = next(i for i, fault in enumerate(faults) if fault is not None)
        outcome = outcomes[first]
        if outcome.error is None and outcome.value is None:
            return wrong(NOTHING_RETURNED)
        known = self._known_mistake(cases, outcomes)
        if outcome.error is not None:
            details = (
                f"{explain(outcome.error, answer)}\n\nThe input was:\n\n{self._show(cases[first])}"
            )
            return wrong(f"{known}\n\n{details}" if known else details)
        if why := known or faults[first] or self._general_mistake(cases, outcomes, expected):
            return wrong(why)
        values = {"expected": expected[first].value, "yours": outcome.value}
        return wrong(f"The smallest input that goes wrong:\n\n{self._show(cases[first], **values)}")

    def _fault(self, case: tuple[Any, ...], outcome: Outcome, expected: Outcome) -> str | None:
        """None if this case is right; otherwise the cause, or "" if it is not yet known."""
        if outcome.error is not None or outcome.value is None:
            return ""
        if self._own_judge:
            return self._own_judge(outcome.value, *case)
        if outcome.overflowed:
            return OVERFLOW
        return None if self._same(outcome.value, expected.value) else ""

    def _same(self, value: Any, expected: Any) -> bool:
        ours, theirs = _numbers(expected), _numbers(value)
        if ours is None or theirs is None:
            return False
        as_column = ours.ndim < 2 and theirs.shape in [(ours.size, 1), (ours.size,)]
        if theirs.shape != ours.shape and not as_column:
            return False
        floor = self._tolerance * np.abs(ours[np.isfinite(ours)]).max(initial=1e-9)
        return np.allclose(theirs.reshape(ours.shape), ours, self._tolerance, floor, equal_nan=True)

    def _known_mistake(self, cases: list[tuple[Any, ...]], outcomes: list[Outcome]) -> str:
        def alike(theirs: Outcome, known: Outcome) -> bool:
            if theirs.error is not None or known.error is not None:
                return repr(theirs.error) == repr(known.error)
            return self._same(theirs.value, known.value)

        for message, mistaken in self._mistakes:
            if all(alike(o, run(mistaken, case)) for case, o in zip(cases, outcomes, strict=True)):
                return message
        return ""

    def _general_mistake(
        self, cases: list[tuple[Any, ...]], outcomes: list[Outcome], expected: list[Outcome]
    ) -> str:
        """Slips that any exercise invites. Each is a way to distort the right answer."""
        distortions: dict[str, Callable[[Any, int], Any]] = {
            "The sign is flipped. Check the order of each subtraction.": lambda v, n: -v,
            "Your result is twice too large. Is a ½ missing?": lambda v, n: 2 * v,
            "Your result is half the size it should be. Is there a ½ too many?": lambda v, n: v / 2,
            "You divide by the number of rows: a mean where a sum is wanted.": lambda v, n: v / n,
            "You take a sum where a mean is wanted.": lambda v, n: v * n,
            TRANSPOSED: lambda v, n: v.T if v.ndim == 2 else v.reshape(1, -1),
            "The values are right, but in reverse order.": lambda v, n: np.flip(v),
        }
        rights = [np.asarray(outcome.value, dtype=float) for outcome in expected]
        for message, distort in distortions.items():
            if all(
                self._same(outcome.value, distort(right, n))
                for outcome, right, (n, _) in zip(outcomes, rights, SIZES, strict=True)
            ):
                return message
        if all(self._same(outcome.value, outcomes[0].value) for outcome in outcomes):
            return (
                "Your function gives the same result for every input. Work it out from the "
                "arguments, not from fixed numbers or from variables elsewhere in the notebook."
            )
        return self._wrong_kind(outcomes[0].value, expected[0].value, cases[0])

    def _wrong_kind(self, value: Any, expected: Any, case: tuple[Any, ...]) -> str:
        theirs, right = _numbers(value), np.asarray(expected)
        if type(value).__module__.startswith("sympy"):
            return "That is a sympy object. sympy is for symbols; for arrays use numpy's functions."
        if theirs is None and isinstance(value, tuple | list):
            parts = listing(_describe(np.asarray(part, dtype=object)) for part in value)
            return f"You return {len(value)} things: {parts}. Wanted: {_describe(right)}."
        if theirs is None:
            return f"The result should be numbers, but it is a `{type(value).__name__}`."
        if right.dtype == bool and not isinstance(value, bool | np.bool_):
            return "Return a single `True` or `False`: compare one number with the tolerance."
        if theirs.size == right.size:
            return ""
        advice = "Is a sum or a mean missing?"
        if theirs.size < right.size:
            advice = "Is something left out, or added up too soon?"
        elif theirs.ndim == 2 and not isinstance(expected, tuple):
            advice = "Look for `*` in place of `@`, or a column (n, 1) broadcast against (n,)."
        return (
            f"Your result is {_describe(theirs)}, but {_describe(right)} is wanted. {advice} "
            f"The input was:\n\n{self._show(case)}"
        )

    def _passed(self, answer: Function, remark: str) -> Result:
        if self._on_real_data is None:
            return correct(remark)
        trial = run(self._on_real_data, (answer,))
        if trial.error is not None:
            return wrong(
                f"It passes small cases but fails on real data. {explain(trial.error, answer)}"
            )
        return correct(f"{trial.value} {remark}")

    def _show(self, case: tuple[Any, ...], **values: Any) -> str:
        lines = []
        for name, value in [*zip(self._parameters, case, strict=True), *values.items()]:
            if isinstance(value, tuple) and _numbers(value) is not None:
                value = _numbers(value)
            with np.printoptions(precision=6, suppress=True, threshold=60):
                text = (inspect.getdoc(value) or "a function") if callable(value) else str(value)
            lines.append(f"{name} = " + text.replace("\n", "\n" + " " * (len(name) + 3)))
        return "```text\n" + "\n".join(lines) + "\n```"

    def _worked_answer(self) -> str:
        source = textwrap.dedent(inspect.getsource(self._solution))
        definition: Any = ast.parse(source).body[0]
        body = source.splitlines()[definition.body[0].lineno - 1 :]
        return "\n".join(
            ["```python", f"def {self.name}({', '.join(self._parameters)}):", *body, "```"]
        )


def _numbers(value: Any) -> Any:
    try:
        return None if value is None or isinstance(value, str) else np.asarray(value, dtype=float)
    except Exception:  # a student can return anything, and anything can fail to convert
        return None


def _describe(array: Any) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "one number"


def _accepts(function: Function, arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    return True


def exercise(**description: Any) -> Callable[[Function], FunctionExercise]:
    """Turn the decorated solution into an exercise. docs/exercises.md lists the arguments."""
    return lambda solution: FunctionExercise(solution, **description)
