"""`fit`: linear regression by least squares."""

from typing import Any

import numpy as np

from .._display import ShownAsTable, Table, count, number, shortened, warn_once
from .._features.design import Design, Options
from .._features.features import Features, read_features
from .._features.target import read_target
from .._numerics.basis import Basis
from .._numerics.least_squares import least_squares
from .._numerics.problem import Solution
from .._threads import threads_for
from .._types import Array
from .doubts import doubts_about_solution
from .metrics import r_squared
from .terms import Predictor, equation, prepare
from .textbook import require_known_method, textbook_theta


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
    require_known_method(method)
    options = Options(intercept, degree, ridge, scale, fill_gaps)
    features = read_features(X, allow_gaps=fill_gaps)
    target, name = read_target(y, X, features.n)
    design, problem = prepare(features, options)

    solution = least_squares(problem, target)
    theta, doubts = None, list[str]()
    if method != "auto":
        matrix = design.matrix(problem.X)
        theta, doubts = textbook_theta(method, matrix, target, problem.strengths, solution)

    warn_once(doubts_about_solution(solution, design) + doubts)
    with threads_for(problem.width):
        return Fit(design, solution, features, target, name, theta)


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
        design: Design,
        solution: Solution,
        features: Features,
        y: Array,
        target: str,
        textbook_theta: Array | None = None,
    ) -> None:
        self.names, self.rank, self._target = design.names, solution.rank, target
        if textbook_theta is None:
            self._predictor = Predictor(design, solution.basis, solution.weights[0])
            self.theta, self.residuals = solution.theta, solution.residuals
        else:
            plain_powers = Basis.raw(design.intercept, design.degrees)
            self._predictor = Predictor(design, plain_powers, textbook_theta)
            self.theta, self.residuals = textbook_theta, y - self._predictor(features)

        squared_error = float(self.residuals @ self.residuals)
        self.cost, self.mse = squared_error / 2, squared_error / len(y)
        self.r2 = r_squared(y, squared_error, centred=design.intercept)
        self.standard_errors = solution.standard_errors(squared_error)
        self._basis, self._noise = solution.basis, 1e-22 * np.abs(y).max()

    @property
    def equation(self) -> str:
        """The model as a line of text, with rounded coefficients."""
        return equation(self._target, self.names, self._shown_theta(), self._basis.intercept)

    def predict(self, X: Any) -> Array:
        """ŷ for each row of X. A DataFrame's columns are matched by name."""
        predictions, doubts = self._predictor.on_new_rows(X)
        warn_once(doubts)
        return predictions

    def _shown_theta(self) -> Array:
        """θ with 0 in place of values such as 1e-31, which are rounding at the 32nd digit."""
        noise = np.abs(self._basis.conversion).sum(axis=1) * self._noise
        return np.where(np.abs(self.theta) < noise, 0, self.theta)

    def _table(self, most: int = 16) -> Table:
        cost, mse, errors = self.cost, self.mse, self.standard_errors
        if mse < (1e6 * self._noise) ** 2:  # an exact fit, but for rounding
            cost, mse, errors = 0, 0, np.where(np.isnan(errors), np.nan, 0)
        rows = [
            [name, number(value), number(error, 4)]
            for name, value, error in zip(self.names, self._shown_theta(), errors, strict=True)
        ]
        summary = (
            f"{count(len(self.residuals), 'row')}, rank {self.rank}, J = {number(cost, 6)}, "
            f"MSE = {number(mse, 6)}, R² = {number(round(self.r2, 3))}"
        )
        header = ["term", "coefficient", "standard error"]
        return Table(header, shortened(rows, most), self.equation, summary)
