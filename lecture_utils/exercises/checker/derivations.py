"""Exercises whose answer is a derivation, typed as for `lu.derive`."""

import textwrap
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from ...calculus.derive import TypedDerivation, Working
from ...calculus.forms import Form
from ...calculus.notation.lines import TypedLine
from .base import Exercise, Result, cannot_tell, correct, not_attempted, wrong


class DerivationExercise(Exercise):
    """Go from the first line of `solution` to its last, by steps that the checker accepts.

    `through` names the forms to pass through. Each name is the reason after # on a line of
    `solution`, and that line shows the form.
    """

    def __init__(
        self,
        name: str,
        *,
        lesson: int,
        task: str,
        solution: str,
        hints: Sequence[str],
        why: str,
        shapes: Mapping[str, Any] | None = None,
        through: Sequence[str] = (),
        where: Mapping[str, str] | None = None,
        assume: Sequence[str] = (),
    ) -> None:
        super().__init__(name, lesson, task, hints, why)
        self._solution, self._through = textwrap.dedent(solution).strip(), list(through)
        self._setting = shapes or {}, where, assume

    @cached_property
    def _forms(self) -> list[tuple[str, Form]]:
        """The first line, each named form and the last line."""
        working = Working(self._solution, *self._setting)
        if not working.checked().ok:
            raise ValueError(f"The solution of {self.name} is not accepted:\n{working.checked()}")
        between = {line.reason: line for line in working.lines[1:-1]}
        for name in self._through:
            if name not in between:
                raise ValueError(f"No line before the last in {self.name}'s solution has # {name}.")
        lines = [working.lines[0], *(between[name] for name in self._through), working.lines[-1]]
        names = [lines[0].plain, *self._through, lines[-1].plain]
        forms = [_form(working, line) for line in lines]
        for i, form in enumerate(forms[:-1]):
            if forms[i + 1].is_shown_by(form, exactly=i + 2 == len(forms)):
                raise ValueError(
                    f"In {self.name}, {names[i + 1]!r} is no new form of {names[i]!r}."
                )
        return list(zip(names, forms, strict=True))

    def _judge(self, answer: Any) -> Result:
        text = answer.text if isinstance(answer, TypedDerivation) else answer
        if not isinstance(text, str):
            return wrong("The answer is your derivation, as text between triple quotes.")
        (first, start), *named, (last, goal) = self._forms
        rows = [
            row for row in text.splitlines() if row.split("#")[0].strip(" \t=") not in ("...", "")
        ]
        try:
            working = Working("\n".join(rows) if "..." in text else text, *self._setting)
            result = working.checked()
        except ValueError as error:
            return (
                wrong(f"A line cannot be read.\n\n```text\n{error}\n```")
                if rows
                else not_attempted()
            )
        if not result.steps:
            return not_attempted("Replace `...` with your next lines")
        shown = result._repr_latex_()
        forms = [_form(working, line) for line in working.lines]
        if not start.is_the_same_as(forms[0]):
            return wrong(f"Begin with the line that is given: `{first}`.")
        statuses = [step.status for step in result.steps]
        if "rejected" in statuses:
            return wrong(f"Line {statuses.index('rejected') + 2} is rejected.\n\n{shown}")
        if "undecided" in statuses:
            return cannot_tell(f"Line {statuses.index('undecided') + 2} is undecided.\n\n{shown}")
        sound = "Every step is accepted, but"
        if not goal.is_shown_by(forms[-1], exactly=True):
            return wrong(f"{sound} the last line should have the form `{last}`.\n\n{shown}")
        remaining = iter(forms[1:-1])  # each form is looked for after the one before it
        for name, form in named:
            if not any(form.is_shown_by(line) for line in remaining):
                return wrong(
                    f'{sound} the working must pass through the form "{name}", and the check '
                    f"recognises no line as that.\n\n{shown}"
                )
        return correct(f"{self._why}\n\n{shown}")

    def _worked_answer(self) -> str:
        typeset = Working(self._solution, *self._setting).checked()._repr_latex_()
        return f"```text\n{self._solution}\n```\n\n{typeset}"


def _form(working: Working, line: TypedLine) -> Form:
    return Form.of(lambda: working.meanings(line)[0], working.conditions)
