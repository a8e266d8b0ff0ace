import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

import lecture_utils as lu

houses = lu.datasets.houses()


def test_sigmoid_and_loss_stay_finite():
    assert_allclose(lu.sigmoid([-1000, 0, np.log(3), 1000]), [0, 0.5, 0.75, 1])
    assert lu.sigmoid(-40) == pytest.approx(np.exp(-40), rel=1e-12, abs=0)
    assert lu.log_loss([1], [40]) == pytest.approx(np.exp(-40), rel=1e-12, abs=0)
    assert lu.log_loss([0, 1], [1000, 0]) == pytest.approx((1000 + np.log(2)) / 2)


@pytest.mark.parametrize("no, yes", [(0, 1), (-1, 1), ("no", "yes"), (False, True)])
def test_two_groups_give_their_log_odds(no, yes):
    model = lu.fit_logistic([0, 0, 0, 0, 1, 1, 1], [yes, no, no, no, yes, yes, no])
    assert_allclose(model.theta, [np.log(1 / 3), np.log(6)], rtol=1e-12)
    assert_allclose(model.standard_errors, np.sqrt([1 + 1 / 3, 1 + 1 / 3 + 1 / 2 + 1]), rtol=1e-6)
    assert_allclose(model.predict_proba([0, 1]), [1 / 4, 2 / 3])
    assert list(model.predict([0, 1])) == [no, yes]
    assert model.converged and f"positive class {yes!r}" in repr(model)


@pytest.mark.parametrize("ridge", [0, 3])
def test_spam_matches_scikit_learn_without_a_warning(ridge):
    spam = lu.datasets.spam()
    peer = LogisticRegression(C=1 / ridge if ridge else np.inf, solver="newton-cholesky", tol=1e-12)
    peer.fit(spam.X, spam.y)
    model = lu.fit_logistic(spam.X, spam.y, ridge)
    assert model.converged
    assert_allclose(model.theta, np.r_[peer.intercept_, peer.coef_[0]], rtol=1e-6)


@pytest.mark.parametrize(
    "X, y",
    [
        ([-2, -1, 1, 2], [0, 0, 1, 1]),
        ([-2, 0, 0, 2], [0, 0, 1, 1]),
        (4e9 + np.arange(4), [1, 1, 0, 0]),
        ([[0, 2], [2, 0], [-1, 2], [1, 2], [3, 0], [-2, 5]], [0, 0, 0, 1, 1, 1]),
        ([[0, 2], [0, 2], [2, 0], [2, 0], [1, 0], [0, 1], [2, 1]], [0, 1, 0, 1, 0, 0, 1]),
    ],
)
def test_separation_is_reported(X, y):
    with pytest.warns(UserWarning, match="no finite optimum") as caught:
        model = lu.fit_logistic(X, y)
    assert len(caught) == 1 and not model.converged
    assert np.isfinite(model.predict_proba(X)).all()
    assert lu.fit_logistic(X, y, ridge=1).converged


@settings(max_examples=150)
@given(st.lists(st.tuples(*[st.integers(-2, 2)] * 2, st.booleans()), min_size=4, max_size=10))
def test_separation_agrees_with_trying_every_boundary(rows):
    X, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    assume(len(set(y)) == 2 and np.linalg.matrix_rank(lu.add_ones(X)) == 3)
    signed = lu.add_ones(X) * (2 * y - 1)[:, None]
    # If any boundary separates, so does one that passes through two of the points.
    margins = np.cross(signed[:, None], signed[None]).reshape(-1, 3) @ signed.T
    separable = np.any((margins >= 0).all(axis=1) & (margins > 0).any(axis=1))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert lu.fit_logistic(X, y).converged != separable
    assert ["no finite optimum" in str(warning.message) for warning in caught] == [True] * int(
        separable
    )


@pytest.mark.parametrize("far", [1e3, 1e6, 1e8])
def test_a_far_row_on_the_right_side_changes_nothing(far):
    x, y = [-2, -1, 0, 1, 2, 3], [0, 0, 1, 0, 1, 1]
    assert_allclose(lu.fit_logistic([*x, far], [*y, 1]).theta, lu.fit_logistic(x, y).theta, 1e-5)


@pytest.mark.parametrize(
    "y, words",
    [
        ([1, 1, 1], "has 1"),
        ([0, 1, 2], "has 3"),
        ([0, None, 1], "row 1"),
        (["a", np.nan, "a"], "row 1"),
    ],
)
def test_labels_must_be_two_and_present(y, words):
    with pytest.raises(ValueError, match=words):
        lu.fit_logistic([1, 2, 3], y)


def test_accuracy_and_confusion_matrix():
    y, predicted = ["a", "a", "a", "b"], pd.Series(["a", "b", "b", "b"])
    assert lu.accuracy(y, predicted) == 0.5
    assert lu.confusion_matrix(y, predicted).to_numpy().tolist() == [[1, 2], [0, 1]]
    with pytest.raises(ValueError, match="threshold"):
        lu.accuracy([0, 1], [0.2, 0.9])


def test_descent_reaches_both_known_optima():
    Z = lu.fit_scaler(houses.X).transform(houses.X)
    descent = lu.gradient_descent(Z, houses.y, rate=0.1)
    assert descent.converged and np.all(np.diff(descent.costs) < 1e-9)
    assert_allclose(descent.path[1], 0.1 * lu.add_ones(Z).T @ houses.y)
    assert_allclose(descent.theta, lu.fit(Z, houses.y).theta, rtol=1e-5)
    odds = lu.gradient_descent([0, 0, 0, 0, 1, 1, 1], [1, 0, 0, 0, 1, 1, 0], 0.5, loss="log")
    assert_allclose(odds.theta, [np.log(1 / 3), np.log(6)], rtol=1e-5)


def test_descent_does_not_mistake_a_flat_valley_for_the_bottom():
    assert not lu.gradient_descent(4e9 + np.arange(5), [1, 3, 5, 7, 9], 1e-20).converged
    with pytest.warns(UserWarning, match="no finite optimum"):
        assert not lu.gradient_descent([-2, -1, 1, 2], [0, 0, 1, 1], 10, loss="log").converged


@pytest.mark.parametrize("rate", [1e-7, 0.1, 1e300])
def test_descent_stops_and_says_why(rate):
    with pytest.warns(UserWarning, match=r"diverged.*below 8.4\de-08"):
        descent = lu.gradient_descent(houses.X["area"], houses.y, rate)
    assert descent.diverged and len(descent.path) < 30 and np.isfinite(descent.costs).all()
