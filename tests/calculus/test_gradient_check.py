import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lecture_utils as lu

B = np.array([[1.0, 2, 0], [-3, 4, 1], [5, 7, 2]])
houses = lu.datasets.houses()


@given(st.integers(1, 5), st.integers(2, 5), st.integers(0, 999))
def test_identities_hold_and_the_false_one_does_not(rows, columns, seed):
    for which in (1, 2, 3, 4, "example"):
        assert lu.check_identity(which, rows, columns, seed).ok
    assert not lu.check_identity("false", rows, columns, seed).ok
    assert lu.check_trace_properties(rows, columns, seed).ok


@pytest.mark.parametrize("height", [1e-200, 1e-12, 1, 1e12, 1e200])
@pytest.mark.parametrize("width", [1e-9, 1, 1e9])
def test_the_verdict_ignores_scale(height, width):
    def check(distort):
        return lu.check_gradient(
            lambda A: height * np.sum(B * np.sin(A / width)),
            lambda A: distort(height * B * np.cos(A / width) / width),
            width * np.arange(9.0).reshape(3, 3) / 7,
        )

    assert check(lambda G: G).ok
    for distort, words in [
        (np.transpose, "transposed"),
        (lambda G: 1.001 * G, "Wrong"),
        (lambda G: 2 * G, "2 times"),
    ]:
        assert not check(distort).ok and words in check(distort).message


def test_a_small_wrong_entry_is_not_hidden_by_a_large_right_one():
    assert not lu.check_gradient(lambda v: 1e8 * v[0] + v[1], [1e8, 2], [1e-8, 1]).ok


def test_at_a_minimum_zero_passes_and_nothing_else_does():
    X, y, best = lu.add_ones(houses.X), houses.y.to_numpy(), lu.fit(houses.X, houses.y).theta

    def J(theta):
        return 0.5 * np.sum((X @ theta - y) ** 2)

    assert lu.check_gradient(J, lambda theta: X.T @ (X @ theta - y), best).ok
    assert not lu.check_gradient(J, lambda theta: X.T @ (X @ theta), best).ok


def test_a_slope_lost_in_rounding_is_not_a_pass():
    assert not lu.check_gradient(lambda x: 1e20 + x, lambda x: 5.0, 1.0).ok
    assert lu.check_gradient(lambda x: 1e8 + x**2, lambda x: 2 * x, 1.0).ok
    assert not lu.check_gradient(lambda x: 1e8 + x**2, lambda x: x, 1.0).ok


def test_single_precision_is_judged_by_its_own_rounding():
    def f(t):
        return (t.astype("float32") ** 2).sum()

    assert lu.check_gradient(f, lambda t: 2 * t, [1.1, 2.3]).ok
    assert not lu.check_gradient(f, lambda t: 2.2 * t, [1.1, 2.3]).ok


def test_steps_stay_inside_the_domain():
    assert lu.check_gradient(np.log, lambda x: 1 / x, 1e-7).ok


def test_wrong_shape_fails_and_bad_functions_are_named():
    assert "shape (3, 2)" in lu.check_gradient(np.sum, np.ones((3, 2)), np.ones((2, 3))).message
    with pytest.raises(ValueError, match="one number"):
        lu.check_gradient(np.sin, np.cos, [1, 2])
