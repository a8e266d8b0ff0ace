"""`fit_logistic`: logistic regression for two classes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve_triangular

from .._display import ShownAsTable, Table, count, listing, number, shortened, warn_once
from . import auto, newton
from .inputs import Array, read_features, read_labels
from .linear import equation
from .problem import Options, Problem
from .sigmoid import log_loss, sigmoid
from .threads import threads_for


def fit_logistic(
    X: Any,
    y: Any,
    ridge: float = 0.0,
    *,
    intercept: bool = True,
    degree: int = 1,
    scale: str | None = None,
    fill_gaps: bool = False,
) -> "LogisticFit":
    """Minimise the summed log loss + ½·ridge·‖θ‖² by Newton's method.

    y may hold any two labels; the one that sorts last (1, True, "yes") is the positive class.
    The other arguments are as in `fit`.
    """
    options = Options(intercept, degree, ridge, scale, fill_gaps)
    features = read_features(X, allow_gaps=fill_gaps)
    labels, name = read_labels(y, X, len(features.values))
    problem = Problem(features, options)
    with threads_for(len(problem.names)):
        model = LogisticFit(problem, labels, name)
    warn_once(model._doubts)
    return model


def two_classes(labels: NDArray[Any], name: str) -> NDArray[Any]:
    classes = np.unique(labels)
    if len(classes) != 2:
        raise ValueError(
            f"Logistic regression needs exactly two classes, but the target {name!r} has "
            f"{len(classes):,}: {listing(classes.tolist(), most=5)}. "
            "Choose a target with two values."
        )
    return classes


class LogisticFit(ShownAsTable):
    """A fitted logistic model.

    Attributes:
        theta: the coefficients of the score z, in the units of X, intercept first.
        names: a name for each coefficient.
        standard_errors: one for each coefficient, from the Hessian; NaN where there is none.
        classes: the negative label, then the positive one.
        positive: the label whose probability `predict_proba` gives.
        converged: whether a finite optimum was reached.
        loss: the mean log loss on the training rows.
        accuracy: the share of training rows predicted correctly.
    """

    def __init__(self, problem: Problem, labels: NDArray[Any], target: str) -> None:
        self.classes = two_classes(labels, target)
        self.positive = self.classes.tolist()[1]
        signs = np.where(labels == self.classes[1], 1.0, -1.0)

        # Least squares supplies the rank and orthonormal columns, on which Newton is well behaved.
        start = auto.solve(problem, signs)
        if not start.whitener.size:
            raise ValueError("Every column of X is zero. Pass a feature or use an intercept.")
        self._design, self._basis, self._target = problem.design, start.basis, target
        W = self._basis.times(problem.X, start.whitener)
        penalty = self._basis.penalty(problem.strengths)[0] @ start.whitener
        optimum = newton.minimise(problem, W, signs, penalty)

        self._weights = start.whitener @ optimum.weights
        self.theta = self._basis.to_theta((self._weights, 0 * self._weights))
        self.names, self.converged, self._rows = problem.names, optimum.converged, len(W)
        scores = W @ optimum.weights
        self.loss = log_loss(signs > 0, scores)
        self.accuracy = float(np.mean((scores >= 0) == (signs > 0)))

        self.standard_errors = np.full(len(self.theta), np.nan)
        if self.converged:
            to_theta = self._basis.conversion @ start.whitener
            spread = solve_triangular(optimum.factor, to_theta.T, trans="T")
            self.standard_errors = np.hypot.reduce(spread, axis=0, initial=0)
            self.standard_errors[start.dependent] = np.nan

        self._doubts = auto.doubts_about(problem, start)
        if optimum.separation:
            self._doubts.append(
                f"{optimum.separation}, so no finite optimum exists: larger coefficients always "
                "fit better. The predictions are usable, but the size of θ means nothing. "
                "Use ridge, such as ridge=1, for a finite answer."
            )
        elif not self.converged:
            self._doubts.append(
                f"Newton's method had not settled after {count(optimum.steps, 'step')}. "
                "Look for extreme values in X, or use a larger ridge."
            )

    @property
    def equation(self) -> str:
        """The model as a line of text, with rounded coefficients."""
        score = equation("z", self.names, self.theta, self._basis.intercept)
        return f"P({self._target} = {self.positive}) = g(z), where {score}"

    def predict_proba(self, X: Any) -> Array:
        """The probability of the positive class for each row of X."""
        columns, doubts = self._design.read(X)
        warn_once(doubts)
        return self._probabilities(columns)

    def predict(self, X: Any, threshold: float = 0.5) -> NDArray[Any]:
        """The positive label where its probability is at least `threshold`, else the other."""
        if not 0 <= threshold <= 1:
            raise ValueError(f"threshold must be between 0 and 1, but got {threshold!r}.")
        return self.classes[(self.predict_proba(X) >= threshold).astype(int)]

    def _probabilities(self, columns: Array) -> Array:
        return sigmoid(self._basis.times(columns, self._weights))

    def _table(self, most: int = 16) -> Table:
        rows = [
            [name, number(value, 4), number(error, 3)]
            for name, value, error in zip(self.names, self.theta, self.standard_errors, strict=True)
        ]
        summary = (
            f"{count(self._rows, 'row')}, positive class {self.positive!r}, "
            f"mean log loss {self.loss:.4f}, accuracy {self.accuracy:.1%}"
        ) + ("" if self.converged else ", not converged")
        header = ["term", "coefficient", "standard error"]
        return Table(header, shortened(rows, most), self.equation, summary)
