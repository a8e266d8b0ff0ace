"""`fit`: linear regression by least squares."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import one_of
from .._display import ShownAsTable, Table, count, number, shortened, warn_once
from .._features.design import Options
from .._features.examples import read_examples
from .._numerics.basis import Basis
from .._types import Array
from . import inference
from .metrics import r_squared
from .solved import Solved
from .terms import Predictor, equation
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
    cross_terms: bool = False,
    weights: Any = None,
) -> "Fit":
    """Find the θ that minimises ½‖Xθ − y‖² + ½·ridge·‖θ‖², leaving the intercept unpenalised.

    X holds the features without a column of ones; a DataFrame's text columns become dummies.
    `degree` uses powers 1 to degree of each continuous feature. `method` is "auto", or one of the
    textbook's "inverse", "cholesky", "qr" and "svd". With `scale` ("standard" or "minmax") the
    penalty acts on the scaled columns. `fill_gaps` puts a column's median in place of its gaps.
    `cross_terms` adds products of features. `weights` multiplies each row's squared error.
    """
    require_known_method(method)
    options = Options(intercept, degree, ridge, scale, fill_gaps, cross_terms)
    examples = read_examples(X, y, weights, allow_gaps=fill_gaps)

    solved = Solved(examples.detached(), options)
    theta, doubts = (None, []) if method == "auto" else textbook_theta(method, solved)

    warn_once(examples.doubts + solved.doubts + doubts)
    return Fit(solved, theta)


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

    With weights, `cost`, `mse` and `r2` are weighted too.
    """

    def __init__(self, solved: Solved, textbook_theta: Array | None = None) -> None:
        design, solution, examples = solved.design, solved.solution, solved.examples
        self.names, self.rank, self._target = design.names, solution.rank, examples.target
        if textbook_theta is None:
            self._predictor = solved.predictor
            self.theta, self.residuals = solution.theta, solved.residuals
        else:
            plain_powers = Basis.raw(design.intercept, design.degrees)
            self._predictor = Predictor(design, plain_powers, textbook_theta)
            self.theta = textbook_theta
            self.residuals = examples.y - self._predictor(examples.features)

        squared_error = examples.total(self.residuals**2)
        self.cost, self.mse = squared_error / 2, squared_error / solved.problem.total_weight
        self.r2 = r_squared(examples.y, self.mse, examples.weights, centred=design.intercept)
        self.standard_errors = solution.standard_errors(squared_error)
        self._solved, self._basis = solved, solution.basis
        self._noise = 1e-22 * np.abs(examples.y).max()

    @cached_property
    def leverage(self) -> Array:
        """For each training row, the share of its own target in its own prediction."""
        return self._solved.leverage()

    @property
    def equation(self) -> str:
        """The model as a line of text, with rounded coefficients."""
        return equation(self._target, self._predictor.design, self._shown_theta())

    def predict(self, X: Any) -> Array:
        """ŷ for each row of X. A DataFrame's columns are matched by name."""
        predictions, doubts = self._predictor.on_new_rows(X)
        warn_once(doubts)
        return predictions

    def summary(self, level: float = 0.95, errors: str = "classical") -> pd.DataFrame:
        """Each coefficient with its standard error, t, p-value and interval.

        Classical errors assume independent rows with equal noise. With errors="robust" (HC3), the
        noise may differ from row to row.
        """
        one_of("errors", errors, "classical", "robust")
        table, doubts = inference.summary(self._solved, self.theta, level, errors == "robust")
        warn_once(doubts)
        return table

    def predict_interval(
        self, X: Any, level: float = 0.95, kind: str = "prediction", *, weights: Any = None
    ) -> pd.DataFrame:
        """For each row of X, an interval for one new target, or with kind="mean" for their mean.

        After a weighted fit, `weights` gives the new rows' own weights.
        """
        one_of("kind", kind, "prediction", "mean")
        table, doubts = inference.intervals(self._solved, self._predictor, X, level, kind, weights)
        warn_once(doubts)
        return table

    def _shown_theta(self) -> Array:
        """θ with 0 in place of values such as 1e-31, which are rounding at the 32nd digit."""
        noise = abs(self._basis.conversion).sum(axis=1) * self._noise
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
        ) + ("" if self._solved.examples.weights is None else ", all weighted")
        header = ["term", "coefficient", "standard error"]
        return Table(header, shortened(rows, most), self.equation, summary)
