"""Gradient descent, with every step kept so that it can be drawn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._display import ShownAsTable, Table, count, number, shortened, warn_once
from .inputs import Array, non_negative, read_features, read_labels, read_target, whole_number
from .logistic import two_classes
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
    It stops early once the gradient has shrunk by a factor of 10⁸, or the cost has exploded.
    """
    if loss not in ("squared", "log"):
        raise ValueError(f"loss must be 'squared' or 'log', but got {loss!r}.")
    if non_negative("rate", rate) == 0:
        raise ValueError("rate must be above 0, or θ never moves.")
    steps = whole_number("steps", steps, least=0)
    problem = Problem(read_features(X), Options())
    if loss == "log":
        labels, name = read_labels(y, X, len(problem.X))
        y = (labels == two_classes(labels, name)[1]).astype(float)
    else:
        y = read_target(y, X, len(problem.X))[0]
    X = problem.raw_matrix()
    theta = np.zeros(X.shape[1]) if start is None else np.array(start, dtype=float).ravel()
    if len(theta) != X.shape[1] or not np.isfinite(theta).all():
        raise ValueError(f"start must be {X.shape[1]} finite numbers, the intercept first.")

    def cost_and_gradient(theta: Array) -> tuple[float, Array]:
        z = X @ theta
        if loss == "log":
            return len(y) * log_loss(y, z), X.T @ (sigmoid(z) - y)
        return 0.5 * float((z - y) @ (z - y)), X.T @ (z - y)

    cost, gradient = cost_and_gradient(theta)
    path, costs = [theta], [cost]
    # Each entry is judged against its own column's length, so that units do not matter.
    lengths = np.linalg.norm(X, axis=0)
    flat = 1e-8 * lengths * np.linalg.norm(y)
    exploded = False
    with np.errstate(over="ignore", invalid="ignore"):
        while len(path) <= steps and np.any(np.abs(gradient) > flat) and not exploded:
            theta = theta - rate * gradient
            cost, gradient = cost_and_gradient(theta)
            exploded = not cost < 1e3 * costs[0]
            if np.isfinite(cost):
                path.append(theta)
                costs.append(cost)

    converged = bool(np.all(np.abs(gradient) <= flat))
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
        warn_once([doubt])
    return Descent(problem.names, np.array(path), np.array(costs), converged, diverged)
