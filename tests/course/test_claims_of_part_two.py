"""What lessons 10 to 13 say in words, and what their explorers work out for themselves."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import TimeSeriesSplit
from sklearn.tree import DecisionTreeClassifier

import lecture_utils as lu

from .running import run_all
from .worked_out import AMES

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def figures(explorer, **settings):
    caption = explorer.at(**settings).caption.replace("−", "-").replace(",", "")
    return [float(x) for x in re.findall(r"-?\d+\.?\d*", caption)]


def test_the_intervals_miss_as_the_lesson_says():
    explorer = lu.explore.coverage()
    assert all(figures(explorer, rows=n)[0] >= 90 for n in (5, 10, 20, 50, 200))
    assert figures(explorer, unequal=True)[0] < 85 and figures(explorer, robust=True)[0] >= 92


def test_the_sampled_slopes_have_the_formulas_spread():
    X = run_all(10)[0]["X"]
    _, mean, spread = figures(lu.explore.sampling(), sample=100)
    assert_allclose([mean, spread], [2, 0.5 * np.linalg.inv(X.T @ X)[1, 1] ** 0.5], atol=0.05)


@pytest.mark.parametrize(("x", "y"), [(24, 1), (9, -5), (-10, 20), (28, 17)])
def test_the_new_rows_leverage_and_slope_are_those_of_a_refit(x, y):
    data = lu.datasets.anscombe()
    fit = lu.fit([*data.X["x"], x], [*data.y, y])
    leverage, before, after = figures(lu.explore.leverage(), x=x, y=y)
    assert_allclose([leverage, after], [fit.leverage[-1], fit.theta[1]], atol=0.005)
    assert (before == after) == (x in (9, 28))


def test_ames_in_words():
    lesson, table = run_all(10)[0], AMES.table
    assert lesson["inside"][lesson["area"] < 1000].all() and np.sum(~lesson["usual"]) == 5
    alone = lu.fit(table[["central_air"]], AMES.y).summary(errors="robust").iloc[1]
    assert alone["standard_error"] == pytest.approx(3000, abs=200)
    alike = lu.fit(table[["central_air", "area", "quality", "year_built"]], AMES.y)
    assert alike.summary(errors="robust")["low"].iloc[1] < 0
    means = table.groupby("central_air")[["quality", "year_built"]].mean()
    assert (means.loc["no"] < means.loc["yes"]).all()


def test_the_weighted_line_is_steadier_over_resamples_too():
    area = AMES.X["area"]
    assert lu.bootstrap(area, AMES.y, weights=1 / area**2).standard_errors[1] < 2.3


def test_descent_in_the_explorers():
    pace = lu.explore.descent_pace()
    assert pace.at(rate=1.05).caption.endswith("diverging")
    assert pace.at(rate=0.5, standardised=True).caption.endswith("after 1 step")
    batches = lu.explore.mini_batches()
    assert figures(batches, size=10)[1] < 2 and round(figures(batches, size=100)[1]) == 59
    assert figures(batches, size=1)[1] > 5 * figures(batches, shrinking=True)[1]


@pytest.mark.parametrize("kappa", [10, 100])
def test_the_best_momentum_takes_steps_in_proportion_to_kappa(kappa):
    curvatures, kept = np.array([1, kappa**2]), ((kappa - 1) / (kappa + 1)) ** 2
    rate = 4 / (kappa + 1) ** 2
    end = lu.lecture.momentum_descent(lambda t: curvatures * t, np.ones(2), rate, kept, 10 * kappa)
    assert np.abs(end).max() < 1e-4


def test_the_parts_of_the_expected_error_match_a_simulation():
    rng, x = np.random.default_rng(0), np.linspace(-1, 1, 24)
    truth = np.sin(np.pi * x)[:, None]
    for degree in (1, 3, 9):
        y, new = truth + 0.3 * rng.normal(size=(2, 24, 4000))
        fits = np.vander(x, degree + 1) @ np.polyfit(x, y, degree)
        parts = [np.mean((fits.mean(axis=1) - truth[:, 0]) ** 2), fits.var(axis=1).mean(), 0.09]
        expected = [*parts, np.mean((fits - new) ** 2)]
        assert_allclose(figures(lu.explore.bias_variance(), degree=degree), expected, atol=0.003)


def test_the_parts_of_the_expected_error_add_up_as_printed():
    explorer = lu.explore.bias_variance()
    for degree in range(1, 13):
        *parts, total = figures(explorer, degree=degree)
        assert_allclose(sum(parts), total, atol=1e-12)


@pytest.mark.parametrize("degree", [1, 3, 9])
def test_training_error_rises_to_meet_the_other(degree):
    explorer = lu.explore.learning_curve()
    few, many = (figures(explorer, degree=degree, rows=n)[1:] for n in (12, 500))
    assert few[0] < many[0] < 1.1 * many[1] < 1.1 * few[1] and many[1] < 1.1 * many[0]


@pytest.mark.parametrize("strength", [0.04, 0.2, 0.76])
def test_the_penalty_paths_are_scikit_learns(strength):
    table = AMES.table[["area", "bedrooms", "price"]].to_numpy(float)
    Z = (table - table.mean(axis=0)) / table.std(axis=0)
    peers = [m.fit(Z[:, :2], Z[:, 2]).coef_ for m in (Ridge(2930 * strength), Lasso(strength))]
    assert_allclose(
        figures(lu.explore.penalty_paths(), strength=strength), np.ravel(peers), atol=0.0051
    )


def test_the_last_test_is_spoilt_by_rows_beyond_the_training_range():
    lesson, sizes = run_all(12)[0], ["area", "lot_area"]
    within = (lesson["locked"][sizes] <= lesson["train"][sizes].max()).all(axis=1)
    assert within.mean() > 0.9 and np.mean(lesson["misses"][within] ** 2) ** 0.5 < 29


def test_luck_and_time_on_other_seeds():
    lucky = forecast_is_worse = 0
    for seed in range(1, 11):
        rng = np.random.default_rng(seed)
        noise, level = rng.normal(size=(101, 30)), np.cumsum(rng.normal(size=120))
        lucky += max(lu.cross_validate(column, noise[0]).r2 for column in noise[1:]) > 0
        shuffled, ordered = (
            lu.cross_validate(np.arange(120), level, k, degree=5).mse
            for k in (5, TimeSeriesSplit(5, test_size=10))
        )
        forecast_is_worse += ordered > 2 * shuffled
    assert lucky >= 9 and forecast_is_worse >= 9


def test_the_explorers_of_classes_agree_with_scikit_learn():
    lesson = run_all(13)[0]
    X, y = lesson["houses"], lesson["expensive"]
    boundary = lu.explore.boundary()
    fit = lu.fit_logistic(X, y)
    expected = [196 * (1 - fit.accuracy), 196, fit.loss]
    assert_allclose(figures(boundary, **boundary._description["best"]), expected, atol=5e-4)
    assert expected[0] < 25
    tree = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    least = tree.impurity[1:] @ tree.n_node_samples[1:] / 196
    explorer = lu.explore.split()
    found = min(figures(explorer, feature=1, place=q)[-1] for q in range(2, 100, 2))
    assert found == pytest.approx(least, abs=5e-4)
    probabilities, spam = lesson["logistic"].probabilities, lesson["spam"].y
    recall, _, precision = figures(lu.explore.roc_curve(spam, probabilities), threshold=0.9)
    peers = [100 * score(spam, probabilities >= 0.9) for score in (recall_score, precision_score)]
    assert_allclose([recall, precision], peers, atol=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_a_shallow_tree_validates_best(seed):
    lesson = run_all(13)[0]
    trees = [DecisionTreeClassifier(max_depth=d, random_state=0) for d in (2, 3, 10)]
    *shallow, deep = (
        lu.cross_validate(lesson["houses"], lesson["expensive"], 5, seed=seed, estimator=t).accuracy
        for t in trees
    )
    assert max(shallow) > deep
