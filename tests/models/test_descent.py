import numpy as np
import pytest
from numpy.testing import assert_allclose

import lecture_utils as lu

houses = lu.datasets.houses()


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
