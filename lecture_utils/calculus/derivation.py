"""A chain of steps, each checked against the one before."""

from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import sympy as sp

from . import explicit
from .evidence import Verdict, compare
from .typeset import latex, text


@dataclass(frozen=True, repr=False)
class Step:
    """A line of a derivation. If `ok` is false, `difference` is this line minus the one before."""

    expression: Any
    reason: str
    _verdict: Verdict

    @property
    def ok(self) -> bool:
        return self._verdict.equal

    @property
    def evidence(self) -> str:
        """ "for all sizes", "exact" (at the sizes it states) or "numerical"."""
        return self._verdict.evidence

    @property
    def difference(self) -> Any:
        return self._verdict.difference

    def __repr__(self) -> str:
        if self.ok:
            return f"Accepted ({self.evidence}): {self.expression}"
        if self.difference is None:
            return f"Rejected: {self.expression}. {self._verdict.remark}"
        gap = f"{self.difference} {self._verdict.remark}".strip()
        return f"Rejected: {self.expression}. This line minus the one before is {gap}, not 0."

    def _repr_latex_(self) -> str:
        if self.ok:
            detail = text(f"Checked: {self.evidence}.")
        elif self.difference is None:
            detail = text(self._verdict.remark)
        else:
            detail = text("This line minus the one before is ") + latex(self.difference, True)
            detail += text(f" {self._verdict.remark}".rstrip() + ", not 0.")
        heading = r"\textbf{Accepted: }" if self.ok else r"\textbf{Rejected: }"
        return _lines([f"& {heading} {latex(self.expression)}", f"& {detail}"])


class Derivation:
    """Start from a sympy expression or equation, and add checked steps.

    `name` is LaTeX for what is being derived. `where` defines abbreviations, which are shown as
    written and expanded for checking. A derivation never changes: `step` returns a longer one, so
    running a cell twice does no harm. Sizes named n and m are taken to be the largest.
    """

    def __init__(self, start: Any, name: str = "", *, where: dict[Any, Any] | None = None) -> None:
        self._start, self._name, self._where = _formula(start), name, where or {}
        self.steps: tuple[Step, ...] = ()

    @property
    def result(self) -> Any:
        """The last line."""
        return self.steps[-1].expression if self.steps else self._start

    def check(self, expression: Any, *, times: Any = None) -> Step:
        """Judge a possible next line without adding it.

        An equation follows if terms have only changed sides. If both sides were also multiplied
        on the left by a non-zero number or an invertible matrix, pass that as `times`.
        """
        line = _formula(expression)
        new, old = line.xreplace(self._where), self.result.xreplace(self._where)
        if isinstance(new, sp.Eq) != isinstance(old, sp.Eq):
            raise ValueError("The lines of a derivation must be all expressions or all equations.")
        if not isinstance(new, sp.Eq):
            if times is not None:
                raise ValueError("`times` multiplies both sides, so it needs an equation.")
            return Step(line, "", compare(new, old))
        before = old.lhs - old.rhs
        if times is not None:
            before = _invertible(sp.sympify(times)) * before
        verdict = compare(new.lhs - new.rhs, before)
        if not verdict.equal and (swapped := compare(new.rhs - new.lhs, before)).equal:
            verdict = swapped
        return Step(line, "", verdict)

    def step(self, expression: Any, reason: str, *, times: Any = None) -> "Derivation":
        """Add a line. A line that does not follow raises a ValueError that shows the difference."""
        checked = self.check(expression, times=times)
        if not checked.ok:
            raise ValueError(f"Step {len(self.steps) + 1} does not follow. {checked!r}")
        longer = copy(self)
        longer.steps = (*self.steps, replace(checked, reason=reason))
        return longer

    def __repr__(self) -> str:
        lines = [f"{s.expression}    [{s.reason}; {s.evidence}]" for s in self.steps]
        return "\n".join([str(self._start), *lines])

    def _repr_latex_(self) -> str:
        joint = r"\iff" if isinstance(self._start, sp.Eq) else "="
        rows = [(f"{self._name} &= " if self._name else r"&\quad ") + latex(self._start)]
        for step in self.steps:
            note = text(f"{step.reason} ") + r"\quad\checkmark\," + text(step.evidence)
            rows.append(
                rf"&{joint} {latex(step.expression)} \\[-2pt] &\qquad\quad {{\small {note}}}"
            )
        return _lines(rows)


def _lines(rows: list[str]) -> str:
    return r"$\displaystyle \begin{aligned}" + r" \\[3pt] ".join(rows) + r"\end{aligned}$"


def _formula(value: Any) -> Any:
    try:
        formula = sp.sympify(value, strict=True)
    except sp.SympifyError:
        formula = None
    if not isinstance(formula, sp.Expr | sp.Eq):
        raise ValueError(f"A line must be a sympy expression or sp.Eq(left, right), not {value!r}.")
    return formula


def _invertible(factor: Any) -> Any:
    entries = explicit.written_out(factor, explicit.distinct_sizes(explicit.size_symbols([factor])))
    if not entries.is_square or compare(entries.det(method="berkowitz"), sp.S.Zero).equal:
        raise ValueError(f"Multiplying by {factor} cannot be undone, so it would add solutions.")
    return factor
