"""`check_gradient`: compare a formula for a gradient with measured slopes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._display import escape, number
from .._types import Array
from .differences import length, measure_slope, relative_error

TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False, repr=False)
class GradientCheck:
    """Whether the `analytic` gradient agrees with the `numerical` one, and a `message` on why."""

    ok: bool
    relative_error: float
    analytic: Array
    numerical: Array
    message: str

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        # Errors at the level of rounding differ between machines, so they show as a bound.
        floor = TOLERANCE * max(length(self.numerical), length(self.analytic))
        panels = {
            "analytic": _grid(self.analytic, floor),
            "numerical": _grid(self.numerical, floor),
        }
        if self.analytic.shape == self.numerical.shape:
            errors = np.abs(self.analytic - self.numerical)
            panels["error"] = _grid(errors, np.inf if self.ok else floor)
        head = "".join(f'<th style="text-align: center">{name}</th>' for name in panels)
        body = "".join(f"<td>{grid}</td>" for grid in panels.values())
        return (
            f"<p><strong>{escape(self.message)}</strong></p>"
            f"<table><thead><tr>{head}</tr></thead><tbody><tr>{body}</tr></tbody></table>"
        )


def _grid(values: Array, floor: float) -> str:
    def cell(value: float) -> str:
        return f"<td>{'≈ 0' if 0 < floor >= abs(value) else number(value, 4)}</td>"

    rows = values.reshape(len(values) if values.ndim else 1, -1)[:8, :8]
    return "<table>" + "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows) + "</table>"


def check_gradient(f: Callable[[Any], Any], gradient: Any, at: Any) -> GradientCheck:
    """Compare `gradient(at)` with slopes of `f` measured at the array `at`.

    The gradient must have the shape of `at`. Each entry must agree to a relative error of 10⁻⁶, or
    to within what rounding in f lets us measure. The scale of f makes no difference.
    """
    if not callable(f):
        raise ValueError("f must be a function. Pass it without brackets.")
    at = np.array(at, dtype=float)
    if not at.size or not np.isfinite(at).all():
        raise ValueError("`at` must be a number or an array of finite numbers.")

    def scalar_f(point: Array) -> float:
        value = f(point)
        if value is None or np.size(value) != 1:
            got = "nothing" if value is None else f"shape {np.shape(value)}"
            raise ValueError(f"f must return one number, but it returned {got}.")
        return float(np.asarray(value, dtype=float).item())

    if not np.isfinite(scalar_f(at.copy())):
        raise ValueError("f is not finite at `at`. Check the gradient at another point.")
    claimed = gradient(at.copy()) if callable(gradient) else gradient
    if claimed is None:
        raise ValueError("gradient returned nothing. Does it end with `return`?")
    analytic = np.array(claimed, dtype=float)
    single = np.asarray(f(at.copy())).dtype == np.float32
    precision = float(np.finfo(np.float32 if single else float).eps)
    measured = np.array(
        [measure_slope(scalar_f, at, index, precision) for index in np.ndindex(at.shape)]
    )
    numerical, uncertainty, nearby = (part.reshape(at.shape) for part in measured.T)
    ok, error, message = _judge(analytic, numerical, uncertainty, length(nearby))
    return GradientCheck(ok, error, analytic, numerical, message)


def _judge(
    analytic: Array, numerical: Array, uncertainty: Array, nearby: float
) -> tuple[bool, float, str]:
    def matches(candidate: Array) -> bool:
        allowed = TOLERANCE * np.abs(numerical) + 10 * uncertainty
        return candidate.shape == numerical.shape and bool(
            np.all(abs(candidate - numerical) <= allowed)
        )

    transposed = (
        " It matches once transposed." if analytic.ndim == 2 and matches(analytic.T) else ""
    )
    if analytic.shape != numerical.shape:
        shapes = f"the gradient has shape {analytic.shape}, its variable {numerical.shape}"
        return False, np.inf, f"Wrong: {shapes}.{transposed}"
    if not np.isfinite(analytic).all():
        return False, np.inf, "Wrong: the gradient holds NaN or infinity."

    if length(numerical) <= 1e3 * length(uncertainty):  # no slope stands out from rounding
        if (
            nearby > 1e5 * length(uncertainty)
            and length(analytic - numerical) <= 1e-9 * nearby
            or (not analytic.any() and matches(analytic))
        ):
            return True, 0.0, "Both gradients are zero here. That proves little: try another point."
        if matches(analytic):
            return (
                False,
                np.nan,
                "Undecided: rounding in f hides its slope here. Try another point.",
            )
    error = relative_error(analytic, numerical)
    if matches(analytic):
        bound = (
            f"below {TOLERANCE:g}" if error < TOLERANCE else f"{error:.1g}, within rounding in f"
        )
        return True, error, f"The gradients agree: the relative error is {bound}."
    size = length(numerical) or 1.0
    factor = float(np.sum(analytic / size * (numerical / size)))
    scaled = (
        f" It is {number(factor, 3)} times the true one."
        if factor and matches(analytic / factor)
        else ""
    )
    return False, error, f"Wrong: the relative error is {error:.2g}.{transposed or scaled}"
