"""How to work out each number that a lesson states but does not print, lesson by lesson."""

import numpy as np
import pytest
from scipy import stats

import lecture_utils as lu

from .running import run_all

AMES, HOUSES, APARTMENTS = lu.datasets.ames(), lu.datasets.houses(), lu.datasets.apartments()


def of(lesson, expression):
    """An expression in the lesson's own variables."""
    return lambda: eval(expression, run_all(lesson)[0])


def slope_spread_by_resampling():
    rows = np.random.default_rng(0).integers(2930, size=(4000, 2930))
    x, y = AMES.X["area"].to_numpy()[rows], AMES.y.to_numpy()[rows]
    x = x - x.mean(axis=1, keepdims=True)
    return np.std((x * y).sum(axis=1) / (x * x).sum(axis=1))


def first_rate(word):
    """The lowest rate on the slider at which the descent explorer's caption has this word."""
    return next(
        rate
        for rate in np.arange(1, 31) / 100
        if word in lu.explore.descent().at(rate=rate).caption
    )


def with_the_neighbourhood():
    with pytest.warns(UserWarning, match="Landmrk"):
        return lu.cross_validate(AMES.X[["area", "neighborhood"]], AMES.y).mse ** 0.5


def best_momentum():
    explorer = lu.explore.momentum()
    words = {kept: explorer.at(momentum=kept).caption.split() for kept in np.arange(20) / 20}
    return min((int(said[-2]), kept) for kept, said in words.items() if said[-1] == "steps")[1]


WORKED_OUT = {
    1: {
        "949.5": of(1, "predictions[2]"),
        "14744.25": of(1, "r @ r / 2"),
        "13854": of(1, "line.cost"),
    },
    2: {"722.07": lambda: 40984819 / 28380 / 2},
    3: {"0.01": lambda: 0.06 / 6, "0.06": lambda: 3.01**2 - 3**2},
    4: {"4.8": slope_spread_by_resampling},
    5: {"0.964": lambda: lu.fit(APARTMENTS.X, APARTMENTS.y).r2},
    6: {"0.165": lambda: np.polyfit(HOUSES.X["area"], HOUSES.y, 1)[0]},
    7: {
        "0.01": lambda: lu.explore.descent().controls["rate"].min,
        "0.28": lambda: first_rate("diverging"),
        "4.6": lambda: -np.log(0.01),
        "8.4": of(7, "2e8 / np.linalg.eigvalsh(X_feet.T @ X_feet)[-1]"),
    },
    8: {
        "646": of(8, "np.sum((logistic.probabilities < 0.9) & (spam.y == 1))"),
        "4601": of(8, "len(spam.y)"),
        "40831": with_the_neighbourhood,
        "41426": of(8, "rmse(['area', 'quality'])"),
    },
    9: {"492": lambda: AMES.table.isna().any(axis=1).sum()},
    10: {
        "1.96": lambda: stats.norm.ppf(0.975),
        "2.10": lambda: stats.t.ppf(0.975, 18),
        "2.07": of(10, "plain.standard_errors[1]"),
        "2930": of(10, "len(ames)"),
    },
    11: {
        "0.7": best_momentum,
        "1.4": of(11, "100 * 0.05 * curvatures[0]"),
        "2.3": lambda: np.log(0.1) / np.log(1 - 1 / 1000) / 1000,
    },
    12: {"40831": with_the_neighbourhood},
    13: {"98.9": of(13, "100 * (1 - labels.mean())")},
}
