"""Gradient descent, with every step kept so that it can be drawn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._arguments import non_negative, whole_number
from .._display import ShownAsTable, Table, count, number, shortened, warn_once
from . import auto
from .inputs import Array, read_features, read_labels, read_target
from .logistic import LogisticFit
from .problem import Options, Problem
from .sigmoid import log_loss, sigmoid


@dataclass(frozen=True, eq=False, repr=False)
class Descent(ShownAsTable):
    """`path[t]` is θ after t steps, and `costs[t]` the cost there."""

    names: list[str]
    path: Array
    costs: Array
    converged: bool
    diverged: bool

    @property
    def theta(self) -> Array:
        """Where the descent ended."""
        return self.path[-1]

    def _table(self) -> Table:
        ending = "Converged" if self.converged else "Diverged" if self.diverged else "Still moving"
        rows = [[name, number(value)] for name, value in zip(self.names, self.theta, strict=True)]
        summary = (
            f"{ending} after {count(len(self.path) - 1, 'step')}. "
            f"The cost went from {number(self.costs[0])} to {number(self.costs[-1])}."
        )
        return Table(["term", "coefficient"], shortened(rows, 12), below=summary)


def gradient_descent(
    X: Any, y: Any, rate: float, steps: int = 1000, *, start: Any = None, loss: str = "squared"
) -> Descent:
    """Repeat θ ← θ − rate · gradient, from `start` or from zero, with an intercept.

    `loss` is "squared" for J = ½‖Xθ − y‖², or "log" for the summed log loss of two classes.
    It stops early once the predictions are right to about 8 digits, or the cost has exploded.
    """
    if loss not in ("squared", "log"):
        raise ValueError(f"loss must be 'squared' or 'log', but got {loss!r}.")
    if non_negative("rate", rate) == 0:
        raise ValueError("rate must be above 0, or θ never moves.")
    steps = whole_number("steps", steps, least=0)
    problem = Problem(read_features(X), Options())
    doubts: list[str] = []
    if loss == "log":
        labels, name = read_labels(y, X, len(problem.X))
        optimum = LogisticFit(problem, labels, name)
        y = (labels == optimum.classes[1]).astype(float)
        doubts = [] if optimum.converged else optimum._doubts
    else:
        y = read_target(y, X, len(problem.X))[0]
    X = problem.raw_matrix()
    theta = _start(start, X.shape[1])

    # A small gradient can mean a flat valley. Measured along orthonormal columns, it cannot.
    solution = auto.solve(problem, y)
    orthonormal = solution.basis.times(problem.X, solution.whitener)
    flat = 1e-8 * np.linalg.norm(y - y.mean()) + 1e-14 * np.linalg.norm(y)

    def cost_and_errors(theta: Array) -> tuple[float, Array]:
        z = X @ theta
        if loss == "log":
            return len(y) * log_loss(y, z), sigmoid(z) - y
        return 0.5 * float((z - y) @ (z - y)), z - y

    cost, errors = cost_and_errors(theta)
    path, costs, exploded = [theta], [cost], False
    with np.errstate(over="ignore", invalid="ignore"):
        while len(path) <= steps and np.linalg.norm(errors @ orthonormal) > flat and not exploded:
            theta = theta - rate * (X.T @ errors)
            cost, errors = cost_and_errors(theta)
            exploded = not cost < 1e3 * costs[0]
            if np.isfinite(cost):
                path.append(theta)
                costs.append(cost)
        converged = not doubts and bool(np.linalg.norm(errors @ orthonormal) <= flat)

    # A safe rate lowers the cost at every step, so a late rise means that the rate is too large.
    rose = np.any(np.diff(costs[len(costs) // 2 - 1 :]) > 1e-9 * costs[0])
    diverged = not converged and bool(exploded or rose)
    if diverged:
        curvature = np.linalg.norm(X, 2) ** 2 / (4 if loss == "log" else 1)
        doubt = (
            f"Gradient descent diverged and was stopped after {count(len(path) - 1, 'step')}: "
            f"the rate {rate:g} is too large, so the steps overshoot and the cost rises. With "
            f"these columns a rate below {2 / curvature:.3g} is safe. "
            "Lower it, or scale the features."
        )
        doubts = [doubt, *doubts]
    warn_once(doubts)
    return Descent(problem.names, np.array(path), np.array(costs), converged, diverged)


def _start(start: Any, size: int) -> Array:
    try:
        theta = np.zeros(size) if start is None else np.array(start, dtype=float).ravel()
    except (TypeError, ValueError):
        theta = np.empty(0)
    if len(theta) != size or not np.isfinite(theta).all():
        raise ValueError(f"start must be {size} finite numbers, the intercept first.")
    return theta
