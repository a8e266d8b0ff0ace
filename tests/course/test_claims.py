"""What lessons 01 to 09 say in words. A claim that rests on a seed is tried on many."""

import numpy as np
import pytest

import lecture_utils as lu

from .running import run_all
from .worked_out import AMES, APARTMENTS, HOUSES

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
WAVE, SPAM = lu.datasets.wave(), lu.datasets.spam()
AREA, RENT = APARTMENTS.X["area"].to_numpy(float), APARTMENTS.y.to_numpy(float)


def test_one_slider_at_a_time_falls_short():
    for intercept in (0, 200, 600):
        slope = AREA @ (RENT - intercept) / (AREA @ AREA)
        r = RENT - slope * AREA
        assert np.sum((r - r.mean()) ** 2) / 2 > 1.1 * 13854


def test_the_leftmost_point_has_more_than_twice_the_lever():
    left, neighbour = (np.polyfit(AREA, -400 * (x == AREA), 1)[0] for x in (109, 230))
    assert left > 2 * neighbour > 0


def test_the_step_that_measures_best():
    explorer = lu.explore.step_size()

    def error(identity, step):
        return float(explorer.at(identity=identity, step=step).caption.split()[-1])

    assert min(range(-15, 1), key=lambda step: error(2, step)) == -5
    assert error(1, 0) < 1e-14 and error(1, -14) > 1e-4
    assert min(error("false", step) for step in range(-15, 1)) > 0.1


def test_without_symmetry_the_rule_for_a_quadratic_is_rejected():
    steps = lu.derive(run_all(3)[0]["lines"], S="p x p", theta="p").steps
    assert [step.status for step in steps] == ["accepted", "rejected"]


@pytest.mark.parametrize(
    "lines",
    [
        "grad(tr(A B F' C), A) = (B F' C)' = C' F B'",
        "grad(tr(F B A' C), A) = grad(tr(A B' F' C'), A) = C F B",
        """1/2 (X theta - y)'(X theta - y)
        = 1/2 (theta'X'X theta - theta'X'y - y'X theta + y'y)
        = 1/2 (tr(theta'X'X theta) - 2 tr(theta y'X) + tr(y'y))""",
        """grad(1/2 (X theta - y)'(X theta - y), theta)
        = 1/2 ((X'X)' theta + X'X theta - 2 (y'X)') = 1/2 (2 X'X theta - 2 X'y)""",
    ],
)
def test_the_folded_working_is_accepted(lines):
    shapes = {"A": "m x k", "F": "m x k", "B": "k x k", "C": "m x m"}
    assert lu.derive(lines, **shapes, X="n x p", y="n", theta="p").ok


def test_too_flat_a_line_leaves_the_second_entry_positive():
    r = RENT - 1.0 * AREA
    assert AREA @ (r - r.mean()) > 0


def test_the_ames_slope_typically_steadies_near_500_rows():
    steadied, n = [], np.arange(1, 2931)
    for seed in range(200):
        x, y = AMES.table[["area", "price"]].sample(frac=1, random_state=seed).to_numpy(float).T
        sx, sy, sxx, sxy = np.cumsum([x, y, x * x, x * y], axis=1)[:, 4:]
        slopes = (sxy - sx * sy / n[4:]) / (sxx - sx**2 / n[4:])
        steadied.append(n[4:][abs(slopes - slopes[-1]) > 10].max(initial=0))
    assert 400 < np.median(steadied) < 650


def test_one_folds_error_moves_more_than_the_pooled_one():
    rows = AMES.table.sample(20, random_state=0)
    runs = [lu.cross_validate(rows["area"], rows["price"], 5, seed=seed) for seed in range(10)]
    assert np.std([cv.folds[0].test_mse for cv in runs]) > 3 * np.std([cv.mse for cv in runs])


@pytest.mark.parametrize("seed", range(20))
def test_degree_three_is_best_and_the_ends_spoil_degree_twelve(seed):
    runs = [lu.cross_validate(WAVE.X, WAVE.y, seed=seed, degree=d) for d in range(1, 13)]
    assert np.argmin([cv.mse for cv in runs]) + 1 == 3
    squares = (runs[-1].predictions - WAVE.y.to_numpy()) ** 2
    assert squares[[0, -1]].sum() > squares.sum() / 2


def test_a_ridge_of_a_tenth_is_nearly_always_best():
    def best(seed):
        def error(e):
            return lu.cross_validate(WAVE.X, WAVE.y, seed=seed, degree=12, ridge=10.0**e).mse

        return min(range(-5, 3), key=error)

    assert sum(best(seed) == -1 for seed in range(20)) >= 17
    flat = lu.fit(WAVE.X, WAVE.y, degree=12, ridge=1e9).predict(WAVE.X)
    np.testing.assert_allclose(flat, WAVE.y.mean(), atol=1e-7)


def test_any_shuffle_beats_the_sorted_parabola():
    x = np.arange(12)
    assert min(lu.cross_validate(x, x**2, 2, seed=seed).r2 for seed in range(50)) > 0


def test_leakage_flatters_any_table_of_noise():
    best_five, leaky, honest = run_all(5)[0]["best_five"], [], []
    for seed in range(1, 16):
        rng = np.random.default_rng(seed)
        X, y, predictions = rng.normal(size=(20, 500)), rng.normal(size=20), np.zeros(20)
        cv = lu.cross_validate(X[:, best_five(X, y)], y, 5)
        for fold in cv.folds:
            kept = X[:, best_five(X[fold.train], y[fold.train])]
            predictions[fold.test] = lu.fit(kept[fold.train], y[fold.train]).predict(
                kept[fold.test]
            )
        leaky.append(cv.r2)
        honest.append(1 - np.mean((y - predictions) ** 2) / y.var())
    assert min(leaky) > 0 and 0.3 < np.median(leaky) < 0.7 and np.median(honest) < 0


def test_longleys_digits_and_units():
    lesson = run_all(6)[0]
    digits = [lesson["correct_digits"](method) for method in ("inverse", "cholesky", "qr", "svd")]
    np.testing.assert_allclose(digits, [7, 7, 11, 11], atol=1.6)
    X = lesson["X_longley"]
    assert np.linalg.cond(X / np.linalg.norm(X, axis=0)) < 1e-4 * np.linalg.cond(X)


def test_scaling_rescues_gradient_descent():
    area = HOUSES.X["area"]
    assert lu.gradient_descent(area, HOUSES.y, 0.05).diverged
    assert lu.gradient_descent((area - area.mean()) / area.std(), HOUSES.y, 0.05).converged


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_features_and_the_logarithms_on_other_folds(seed):
    def misses(X, there=np.asarray, back=np.asarray):
        cv = lu.cross_validate(X, there(AMES.y), seed=seed, fill_gaps=True)
        return np.abs(AMES.y - back(cv.predictions))

    def rmse(errors):
        return np.mean(errors**2) ** 0.5

    ranked = sorted(AMES.X.columns[1:], key=lambda name: rmse(misses(AMES.X[["area", name]])))
    assert ranked[:2] == ["neighborhood", "quality"]
    plain, naive = misses(AMES.X), misses(AMES.X, np.log, np.exp)
    both = misses(AMES.X.assign(area=np.log(AMES.X["area"])), np.log, np.exp)
    assert rmse(naive) > 1.1 * rmse(plain) and rmse(both) == pytest.approx(rmse(plain), rel=0.03)
    assert max(naive.median(), both.median()) < plain.median()
    if seed == 0:
        largest = AMES.X.nlargest(3, "area").index
        assert round(np.sum(naive[largest] ** 2) / np.sum(naive**2), 2) == 0.58


def test_bedrooms_alone_go_with_a_higher_price_and_ridge_gains_nothing():
    lesson = run_all(8)[0]
    rmse, main = lesson["rmse"], lesson["main"]
    assert lu.fit(AMES.X["bedrooms"], AMES.y).theta[1] > 0
    assert rmse(main) - min(rmse(main, ridge, "standard") for ridge in (1, 10, 30, 100)) < 10
    assert 50_000 < rmse(["area", "bedrooms"]) < rmse(["area"])


@pytest.mark.parametrize("seed", [1, 2])
def test_the_spam_filters_keep_their_order_on_other_folds(seed):
    from sklearn.tree import DecisionTreeClassifier

    trees = [DecisionTreeClassifier(max_depth=depth, random_state=0) for depth in (5, None)]
    *others, logistic = [
        lu.cross_validate(SPAM.X, SPAM.y, seed=seed, estimator=model).accuracy
        for model in (*trees, lu.fit_logistic)
    ]
    assert logistic > max(others)


def test_folds_of_one_class_explain_most_of_the_drop():
    within = SPAM.table.sample(frac=1, random_state=0).sort_values("spam", kind="stable")
    predictions = lu.cross_validate(within.iloc[:, :-1], within["spam"], shuffle=False).predictions
    assert np.mean((predictions >= 0.5) == within["spam"]) < (0.887 + 0.850) / 2
    assert np.sum((SPAM.X["cs"] > 0) & (SPAM.y == 1)) == 1
