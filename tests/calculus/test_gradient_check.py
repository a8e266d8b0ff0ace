from collections import Counter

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


def bump(t):
    return np.exp(-(t[0] ** 2)) + t[0] + t[1]


def wave(t):
    return np.sin(2 * np.pi * t) + t**2


def relu(t):
    return np.maximum(t, 0).sum()


@pytest.mark.parametrize(
    "f, at, right, wrong",
    [
        (bump, [1, 1e5], [1 - 2 / np.e, 1], [1, 1]),
        (wave, 300, 600 + 2 * np.pi, 600),
        (relu, [-1e-4, 1], [0, 1], [1, 1]),
        (relu, [-1e-9, 1], [0, 1], [0.5, 1]),
        (lambda t: np.cos(t) - 1, 1e-3, -np.sin(1e-3), 0),
        (lambda t: float(np.float32(t) ** 2), 1.1, 2.2, 0),
        (np.exp, 700, np.exp(700), np.exp(699.99)),
    ],
)
def test_each_entry_gets_a_step_that_suits_it(f, at, right, wrong):
    assert lu.check_gradient(f, right, at).status == "accepted"
    assert lu.check_gradient(f, wrong, at).status == "rejected"


@pytest.mark.parametrize(
    "f, at, claims",
    [
        (relu, [0, 1], [[0, 1], [0.5, 1], [1, 1]]),
        (lambda t: abs(t) + 1000 * t + 1, 0, [999, 1000, 1001]),
        (np.floor, 2, [0, 1]),
        (np.linalg.norm, [0, 0], [[0, 0], [np.nan, np.nan]]),
        (lambda t: np.float32(1e6) + np.float32(t) ** 2, 1.1, [2.2, 2]),
        (lambda t: float(np.float32(1e9) + np.float32(t)), 1.1, [0, 1]),
        (lambda t: float(np.float32(t) ** 2) + t, 1.1, [1, 3.2]),
    ],
)
def test_it_cannot_tell_at_a_kink_or_when_f_is_coarse(f, at, claims):
    for claim in claims:
        result = lu.check_gradient(f, claim, at)
        assert (result.status, result.ok) == ("undecided", False)
        assert "cannot tell here" in result.message


CURVES = [
    (np.sin, np.cos),
    (np.tanh, lambda z: 1 / np.cosh(z) ** 2),
    (lambda z: np.exp(-z * z), lambda z: -2 * z * np.exp(-z * z)),
    (np.abs, np.sign),
    (lambda z: z**3, lambda z: 3 * z * z),
    (lambda z: np.logaddexp(0, z), lambda z: 1 / (1 + np.exp(-z))),
    (lambda z: np.maximum(z, 0), lambda z: float(z > 0)),
]


def test_sums_of_curves_on_unrelated_scales_are_never_misjudged():
    rng, statuses = np.random.default_rng(0), Counter()
    for trial in range(400):
        at = rng.normal() * 10 ** rng.uniform(-6, 6) * (trial % 10 > 0)
        level = 10 ** rng.uniform(-3, 6) * (trial % 2)
        terms = [
            (*CURVES[k], rng.normal() * 10 ** rng.uniform(-5, 5), w, at - w * rng.normal())
            for k, w in zip(rng.integers(7, size=2), 10 ** rng.uniform(-5, 5, 2), strict=True)
        ]

        def f(t, level=level, terms=terms):
            return level + sum(a * curve((t - c) / w) for curve, _, a, w, c in terms)

        exact = sum(a / w * slope((at - c) / w) for _, slope, a, w, c in terms)
        statuses["right", lu.check_gradient(f, exact, at).status] += 1
        statuses["wrong", lu.check_gradient(f, 1.01 * exact or 1, at).status] += 1
    assert statuses["right", "rejected"] == statuses["wrong", "accepted"] == 0
    assert min(statuses["right", "accepted"], statuses["wrong", "rejected"]) >= 380
