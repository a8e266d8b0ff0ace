"""t, p-values and intervals, and the cases in which they would mean nothing."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from .._arguments import confidence
from .._display import listing
from .._features.design import Design
from .._features.pairing import doubts_about_pairing
from .._features.target import read_weights
from .._numerics.influence import mean_variances
from .._numerics.newton import Optimum
from .._numerics.problem import Solution
from .._types import Array
from .solved import Solved
from .terms import Predictor

NONE = "No p-value or interval is given, because"


def coefficient_table(
    names: list[str], theta: Array, errors: Array, freedom: float, level: float
) -> pd.DataFrame:
    """With NaN for `freedom`, everything after the standard errors is NaN."""
    half = errors * _multiple(freedom, level)
    t = theta / np.where(half > 0, errors, np.nan)
    columns = {
        "estimate": theta,
        "standard_error": errors,
        "t": t,
        "p": 2 * stdtr(freedom, -abs(t)),
    }
    return pd.DataFrame(columns | {"low": theta - half, "high": theta + half}, index=names)


def summary(
    solved: Solved, theta: Array, level: float, robust: bool
) -> tuple[pd.DataFrame, list[str]]:
    solution, names, doubts = solved.solution, solved.design.names, why_not(solved)
    freedom = np.nan if doubts else round(solution.freedom)
    errors = solution.standard_errors(float(solution.residuals @ solution.residuals))
    if robust:
        errors = np.where(np.isnan(errors), np.nan, solved.robust_errors())
        if not doubts and np.isnan(errors).any():
            unknown = listing(repr(names[j]) for j in np.flatnonzero(np.isnan(errors)))
            doubts = [
                f"There is no robust error for {unknown}: a row of leverage 1, such as a level's "
                "only row, is always fitted exactly, so its noise is unknown. Drop or regroup it."
            ]
    return coefficient_table(names, theta, errors, freedom, level), doubts


def intervals(
    solved: Solved, predictor: Predictor, X: Any, level: float, kind: str, weights: Any
) -> tuple[pd.DataFrame, list[str]]:
    features, doubts = solved.design.encoding.read(X)
    solution, reasons = solved.solution, why_not(solved)
    variances = mean_variances(solution, solved.design.columns(features))
    if kind == "prediction" and weights is not None:
        own = read_weights([weights] * features.n if np.isscalar(weights) else weights, features.n)
        variances += np.divide(1, own, out=np.full(len(own), np.inf), where=own > 0)
        doubts += doubts_about_pairing(X=X, weights=weights)
    elif kind == "prediction":
        variances += 1
        if solved.examples.weights is not None:
            doubts.append(
                "The fit is weighted, so a new row's noise depends on its weight, and 1 was used. "
                "Pass weights= for the new rows."
            )
    freedom = np.nan if reasons else round(solution.freedom)
    noise = solution.residuals @ solution.residuals / freedom
    half, predicted = _multiple(freedom, level) * np.sqrt(noise * variances), predictor(features)
    has_labels = isinstance(X, pd.DataFrame | pd.Series) and len(X) == features.n
    columns = {"prediction": predicted, "low": predicted - half, "high": predicted + half}
    return pd.DataFrame(columns, index=X.index if has_labels else None), reasons + doubts


def why_not(solved: Solved) -> list[str]:
    solution = solved.solution
    if reasons := _why_not_in_any_model(solution, solved.design):
        return reasons
    if solution.freedom < 0.5:
        return [f"{NONE} there are no rows to spare for measuring the noise. Add rows."]
    largest = np.abs(solved.problem.weighted(solved.used.y)).max()
    if np.abs(solution.residuals).max() <= 1e-14 * largest:
        return [f"{NONE} the fit is exact but for rounding, so there is no noise to measure."]
    return []


def why_not_logistic(optimum: Optimum, design: Design) -> list[str]:
    if optimum.separation:
        return [f"{NONE} the classes are separated, and no finite θ is best."]
    if not optimum.converged:
        return [f"{NONE} Newton's method did not settle."]
    return _why_not_in_any_model(optimum.start, design)


def _why_not_in_any_model(solution: Solution, design: Design) -> list[str]:
    if design.options.ridge:
        return [f"{NONE} ridge shrinks θ, and these formulas ignore that bias. Fit with ridge=0."]
    if solution.dependent.size:
        names = listing(repr(design.names[j]) for j in solution.dependent)
        return [f"{NONE} the columns are dependent, and the data do not determine {names}."]
    if not solution.settled:
        return [f"{NONE} the columns are so nearly dependent that θ has few correct digits."]
    return []


def _multiple(freedom: float, level: float) -> float:
    """How many standard errors an interval reaches to each side."""
    return float(-stdtrit(freedom, (1 - confidence(level)) / 2))
