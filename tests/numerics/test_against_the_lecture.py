"""The package's quick ways give what the lectures' plain formulas give."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lecture_utils as lu
from lecture_utils import lecture

from ..routes import taking

both_routes = pytest.mark.parametrize("n, route", [(41, "careful"), (6001, "fast")])


def table(n):
    rng = np.random.default_rng(0)
    features = rng.normal(size=(n, 4)) * [1, 10, 0.1, 3] + [0, 50, 0, -2]
    return features, np.c_[np.ones(n), features], features @ [2, -1, 5, 0.5] + rng.normal(size=n)


@both_routes
@pytest.mark.parametrize("ridge", [0, 25])
def test_fit(n, route, ridge):
    features, X, y = table(n)
    with taking(route):
        fit = lu.fit(features, y, ridge=ridge)
    theta = lecture.ridge(X, y, ridge) if ridge else lecture.normal_equations(X, y)
    assert_allclose(fit.theta, theta, rtol=1e-8)
    assert fit.cost == pytest.approx(lecture.cost(X, y, theta), rel=1e-9)


@both_routes
def test_k_fold_from_one_fit(n, route):
    features, X, y = table(n)
    with taking(route):
        cv = lu.cross_validate(features, y, k=7, shuffle=False)
    for fold, (train, test) in zip(cv.folds, lecture.k_fold(n, 7), strict=True):
        assert_array_equal(fold.train, train)
        theta = lecture.normal_equations(X[train], y[train])
        assert_allclose(cv.predictions[test], X[test] @ theta, rtol=1e-9)


@both_routes
def test_leave_one_out_from_one_fit(n, route):
    features, X, y = table(n)
    with taking(route):
        cv = lu.cross_validate(features, y, k="loo")
    assert_allclose(y - cv.predictions, lecture.leave_one_out(X, y), atol=1e-9)


@both_routes
def test_newtons_method_ends_where_the_log_loss_is_level(n, route):
    features, X, _ = table(n)
    y = (features[:, 0] + np.random.default_rng(1).logistic(size=n) > 0).astype(float)
    with taking(route):
        model = lu.fit_logistic(features, y)
    assert_allclose(lecture.log_loss_gradient(X, y, model.theta), 0, atol=1e-7)
    assert n * model.loss == pytest.approx(lecture.log_loss(X, y, model.theta))


def test_descent_with_its_path():
    features, X, y = table(41)
    descent = lu.gradient_descent(features, y, rate=1e-6, steps=30)
    last = lecture.gradient_descent(partial(lecture.gradient, X, y), np.zeros(5), 1e-6, 30)
    assert_allclose(descent.theta, last)
    assert descent.costs[-1] == lecture.cost(X, y, descent.theta)
