"""`fit`: linear regression by least squares."""

from typing import Any

import numpy as np

from .._display import ShownAsTable, Table, count, number, shortened, warn_once
from . import auto, textbook
from .basis import Basis
from .inputs import Array, read_features, read_target
from .problem import Options, Problem, Solution
from .threads import threads_for


def fit(
    X: Any,
    y: Any,
    intercept: bool = True,
    degree: int = 1,
    ridge: float = 0.0,
    method: str = "auto",
    *,
    scale: str | None = None,
    fill_gaps: bool = False,
) -> "Fit":
    """Find the θ that minimises ½‖Xθ − y‖² + ½·ridge·‖θ‖², leaving the intercept unpenalised.

    X holds the features without a column of ones; a DataFrame's text columns become dummies.
    `degree` uses powers 1 to degree of each continuous feature. `method` is "auto", or one of the
    textbook's "inverse", "cholesky", "qr" and "svd". With `scale` ("standard" or "minmax") the
    penalty acts on the scaled columns. `fill_gaps` puts a column's median in place of its gaps.
    """
    if method not in ("auto", *textbook.METHODS):
        choices = ", ".join(map(repr, ["auto", *textbook.METHODS]))
        raise ValueError(f"method must be one of {choices}, but got {method!r}.")
    options = Options(intercept, degree, ridge, scale, fill_gaps)
    features = read_features(X, allow_gaps=fill_gaps)
    target, name = read_target(y, X, len(features.values))
    problem = Problem(features, options)
    solution = auto.solve(problem, target)
    doubts = auto.doubts_about(problem, solution)

    theta = None
    if method != "auto" and solution.dependent.size:
        doubts.append(f"The {method} method needs independent columns, so 'auto' was used.")
    elif method != "auto":
        theta = _textbook_theta(problem, target, method)
        if not _agrees(theta, problem, solution, target):
            doubts.append(
                f"Rounding left the {method} method with fewer than 4 correct digits, because the "
                "columns are nearly dependent or very different in size. Use method='auto'."
            )
    warn_once(doubts)
    with threads_for(len(problem.names)):
        return Fit(problem, solution, target, name, theta)


def _textbook_theta(problem: Problem, y: Array, method: str) -> Array:
    # Ridge is least squares with one more row for each penalised coefficient.
    penalty = np.diag(problem.strengths)[problem.strengths > 0]
    X = np.vstack([problem.raw_matrix(), penalty])
    try:
        with np.errstate(divide="raise", over="raise", invalid="raise"):
            return textbook.METHODS[method](X, np.concatenate([y, np.zeros(len(penalty))]))
    except (np.linalg.LinAlgError, FloatingPointError):
        raise ValueError(
            f"The {method} method broke down: the columns are independent, but rounding made its "
            "matrix singular. Use method='auto', or centre and scale the features."
        ) from None


def _agrees(theta: Array, problem: Problem, solution: Solution, y: Array) -> bool:
    accurate = solution.basis.to_theta(solution.weights)
    sizes = np.abs(problem.raw_matrix()).max(axis=0)
    allowed = 1e-4 * np.abs(accurate) * sizes + 1e-9 * np.abs(y).max()
    return bool(np.all(np.abs(theta - accurate) * sizes <= allowed))


def equation(left: str, names: list[str], theta: Array, intercept: bool, most: int = 6) -> str:
    """A fitted formula on one line, such as: rent = 81.367 + 0.24036 · area."""
    text = ""
    for j, (name, value) in enumerate(zip(names[:most], theta, strict=False)):
        term = number(abs(value) if j else value) + ("" if intercept and j == 0 else f" · {name}")
        text += f" {'−' if value < 0 else '+'} {term}" if j else term
    return f"{left} = {text}" + (" + …" if len(names) > most else "")


class Fit(ShownAsTable):
    """A fitted linear model.

    Attributes:
        theta: the coefficients in the units of X, intercept first.
        names: a name for each coefficient.
        standard_errors: one for each coefficient; NaN where the data cannot tell.
        residuals: y − ŷ for each training row.
        rank: the rank of X with its ones and powers.
        cost: J = ½‖Xθ − y‖², without any ridge penalty.
        mse: the mean squared error on the training rows, 2J/n.
        r2: the share of y's variation about its mean (about 0 without an intercept) explained.
    """

    def __init__(
        self,
        problem: Problem,
        solution: Solution,
        y: Array,
        target: str,
        textbook_theta: Array | None = None,
    ) -> None:
        self._design, self._basis, self._target = problem.design, solution.basis, target
        self._weights, self._textbook_theta = solution.weights[0], textbook_theta
        self.names, self.rank = problem.names, solution.rank
        if textbook_theta is None:
            self.theta, self.residuals = self._basis.to_theta(solution.weights), solution.residuals
        else:
            self.theta = textbook_theta
            self.residuals = y - self._predict_columns(problem.X)

        squared_error = float(self.residuals @ self.residuals)
        self.cost, self.mse = squared_error / 2, squared_error / len(y)
        self.r2 = r_squared(y, squared_error, centred=problem.intercept)
        self.standard_errors = _standard_errors(solution, squared_error)
        self._noise = 1e-22 * np.abs(y).max()

    @property
    def equation(self) -> str:
        """The model as a line of text, with rounded coefficients."""
        return equation(self._target, self.names, self._shown_theta(), self._basis.intercept)

    def predict(self, X: Any) -> Array:
        """ŷ for each row of X. A DataFrame's columns are matched by name."""
        columns, doubts = self._design.read(X)
        warn_once(doubts)
        return self._predict_columns(columns)

    def _predict_columns(self, columns: Array) -> Array:
        if self._textbook_theta is None:
            return self._basis.times(columns, self._weights)
        raw = Basis.raw(self._basis.intercept, self._basis.degrees)
        return raw.times(columns, self._textbook_theta)

    def _shown_theta(self) -> Array:
        """θ with 0 in place of values such as 1e-31, which are rounding at the 32nd digit."""
        noise = np.abs(self._basis.conversion).sum(axis=1) * self._noise
        return np.where(np.abs(self.theta) < noise, 0, self.theta)

    def _table(self, most: int = 16) -> Table:
        exact = self.mse < (1e6 * self._noise) ** 2
        errors = self.standard_errors * (not exact)
        rows = [
            [name, number(value), number(error, 4)]
            for name, value, error in zip(self.names, self._shown_theta(), errors, strict=True)
        ]
        cost, mse = (0, 0) if exact else (self.cost, self.mse)
        summary = (
            f"{count(len(self.residuals), 'row')}, rank {self.rank}, J = {number(cost, 6)}, "
            f"MSE = {number(mse, 6)}, R² = {number(round(self.r2, 3))}"
        )
        header = ["term", "coefficient", "standard error"]
        return Table(header, shortened(rows, most), self.equation, summary)


def r_squared(y: Array, squared_error: float, centred: bool = True) -> float:
    """1 − (squared error) / (squared error of predicting the mean); NaN if y does not vary."""
    variation = y - np.clip(y.mean(), y.min(), y.max()) if centred else y
    total = float(variation @ variation)
    return 1 - squared_error / total if total else np.nan


def _standard_errors(solution: Solution, squared_error: float) -> Array:
    """σ̂ times the length of each row of the matrix that maps y to θ."""
    freedom = len(solution.residuals) - np.trace(solution.overlap)
    variance = squared_error / freedom if freedom > 1e-6 else np.nan
    G = solution.basis.conversion @ solution.whitener
    sizes = np.abs(G).max(axis=1, initial=np.finfo(float).tiny)
    G = G / sizes[:, None]
    errors = sizes * np.sqrt(variance * np.abs(((G @ solution.overlap) * G).sum(axis=1)))
    errors[solution.dependent] = np.nan
    return errors
