"""Exercises that ask for a number, a sympy expression, or the wrong step in a derivation."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import sympy as sp

from ...calculus.derivation import Derivation
from ...calculus.evidence import compare
from ...calculus.typeset import latex
from .base import Exercise, Result, correct, wrong
from .functions import TRANSPOSED


class NumberExercise(Exercise):
    """The answer is a number or a tuple, right to within `tolerance` of its size."""

    def __init__(
        self,
        name: str,
        *,
        lesson: int,
        task: str,
        answer: Any,
        hints: Sequence[str],
        why: str,
        mistakes: Mapping[str, Any] | None = None,
        tolerance: float = 0.002,
    ) -> None:
        super().__init__(name, lesson, task, hints, why)
        self._answer, self._mistakes, self._tolerance = answer, mistakes or {}, tolerance

    def _judge(self, answer: Any) -> Result:
        size = np.size(self._answer)
        try:
            given = np.asarray(answer, dtype=float).ravel()
        except (TypeError, ValueError):
            given = np.empty(0)
        if answer is None or given.size != size:
            return wrong(f"The answer is {'one number' if size == 1 else f'{size} numbers'}.")

        def near(value: Any, slack: int = 1) -> bool:
            return np.allclose(given, value, rtol=slack * self._tolerance, atol=0)

        if near(self._answer):
            return correct(self._why)
        for message, value in self._mistakes.items():
            if near(value, slack=5):
                return wrong(message)
        if near(np.negative(self._answer)):
            return wrong("The size is right, but the sign is flipped.")
        if near(self._answer, slack=10):
            return wrong("That is close. Check the arithmetic, and keep three significant digits.")
        return wrong(f"That is not it. Begin here: {self._hints[0]}")

    def _worked_answer(self) -> str:
        return f"The answer is {np.round(self._answer, 4).tolist()}.".replace("[", "(").replace(
            "]", ")"
        )


class ExpressionExercise(Exercise):
    """The answer is a sympy expression. Every equivalent form passes."""

    def __init__(
        self,
        name: str,
        *,
        lesson: int,
        task: str,
        answer: Any,
        hints: Sequence[str],
        why: str,
        mistakes: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(name, lesson, task, hints, why)
        self._answer, self._mistakes = answer, mistakes or {}

    def _judge(self, answer: Any) -> Result:
        try:
            given = sp.Matrix(answer) if isinstance(answer, list) else answer
            given = sp.sympify(given, strict=True)
        except (sp.SympifyError, ValueError):
            given = None
        if isinstance(answer, np.ndarray | np.floating):
            return wrong("That is made of numpy's numbers. Use the sympy symbols of this section.")
        if not isinstance(given, sp.Expr):
            return wrong(
                "The answer is a sympy expression made of the cell's symbols, without quotes."
            )
        if any(
            type(part).__name__ in ("Gradient", "Derivative")
            for part in sp.preorder_traversal(given)
        ):
            return wrong("That restates the question. Work the derivative out.")
        try:
            given = self._in_our_symbols(given)
            verdict = compare(given, self._answer)
        except (TypeError, ValueError):
            if given.has(sp.MatPow):
                return wrong("Only a square matrix can be squared. A sum of squares is `v.T * v`.")
            return wrong(
                "The shapes do not fit. Write each factor's shape under it: neighbours must share "
                "a size, and terms that are added must have the same shape. Is a `.T` missing?"
            )
        if verdict.equal:
            return correct(self._why)

        slips = {
            **self._mistakes,
            "The sign is flipped.": -self._answer,
            "That is twice too large. Is a ½ missing?": 2 * self._answer,
            "That is half of the answer. Is there a ½ too many?": self._answer / 2,
            **({TRANSPOSED: self._answer.T} if self._answer.is_Matrix else {}),
        }
        for message, form in slips.items():
            if compare(given, form).equal:
                return wrong(message)
        if verdict.difference is None:
            return wrong(verdict.remark)
        if isinstance(given, sp.MatrixBase):
            i, j = min(verdict.difference.expand().todok())
            return wrong(f"The first wrong entry is in row {i + 1}, column {j + 1}.")
        return wrong(f"The shape is right, but ${latex(given)}$ is not it. {self._hints[0]}")

    def _in_our_symbols(self, expression: Any) -> Any:
        """Match symbols by name, so that assumptions such as positive=True make no difference."""
        matrices = self._answer.atoms(sp.MatrixSymbol)
        known = self._answer.atoms(sp.Symbol) | matrices
        ours = {(symbol.name, symbol.is_Matrix): symbol for symbol in known}
        theirs = expression.atoms(sp.Symbol, sp.MatrixSymbol)
        return expression.xreplace(
            {s: ours[s.name, s.is_Matrix] for s in theirs if (s.name, s.is_Matrix) in ours}
        )

    def _worked_answer(self) -> str:
        return f"$${latex(self._answer)}$$"


class WrongStepExercise(Exercise):
    """The answer is the number of the first line that does not follow. sympy works out which."""

    def __init__(
        self,
        name: str,
        *,
        lesson: int,
        task: str,
        lines: Sequence[Any],
        hints: Sequence[str],
        why: str,
    ) -> None:
        shown = [
            rf"({i})\quad & {'=' if i > 1 else ''} {latex(line)}" for i, line in enumerate(lines, 1)
        ]
        chain = "$$\\begin{aligned}\n" + " \\\\\n".join(shown) + "\n\\end{aligned}$$"
        super().__init__(name, lesson, f"{task}\n\n{chain}", hints, why)
        self._lines = list(lines)

    @cached_property
    def _answer(self) -> int:
        for i in range(1, len(self._lines)):
            if not Derivation(self._lines[i - 1]).check(self._lines[i]).ok:
                return i + 1
        raise ValueError(f"Every line of {self.name} follows from the one before.")

    def _judge(self, answer: Any) -> Result:
        if np.ndim(answer) or answer not in range(2, len(self._lines) + 1):
            return wrong(f"Give a line number from 2 to {len(self._lines)}. Line 1 is the start.")
        if answer == self._answer:
            return correct(self._why)
        if answer < self._answer:
            return wrong(f"Line {answer} does follow from line {answer - 1}. The slip comes later.")
        return wrong(f"By line {answer} the damage is done. Look for where it began.")

    def _worked_answer(self) -> str:
        return f"The first wrong line is line {self._answer}."
