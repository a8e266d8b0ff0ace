"""Exercises for "Classifiers"."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ... import datasets, lecture
from ..._types import Array
from ..checker.functions import exercise
from ..checker.numbers import NumberExercise

new_probability = NumberExercise(
    "new_probability",
    lesson=13,
    task="A word's coefficient is `np.log(3)`. An email has a probability of 0.2 of being spam. "
    "What does that become if the word's feature grows by 1?",
    answer=3 / 7,
    hints=["Turn 0.2 into odds, multiply those, and turn the result back."],
    why="The odds go from 1/4 to 3/4, which is a probability of 3/7, about 0.429.",
    mistakes={
        "That multiplies the probability by 3. The coefficient multiplies the odds.": 0.6,
        "Those are the new odds. The probability is odds / (1 + odds).": 0.75,
        "The coefficient adds to the logarithm of the odds, not to the probability.": (
            0.2 + np.log(3)
        ),
    },
)


def _labels(rng: np.random.Generator, n: int) -> Array:
    """Both classes, in unequal numbers."""
    return rng.permutation(np.arange(n) < n // 3 + 1).astype(int)


def _scored(rng: np.random.Generator, n: int, _: int) -> tuple[Array, Array, Array]:
    probabilities = rng.integers(1, 10, n + 4) / 10
    return _labels(rng, n + 4), probabilities, np.unique(probabilities)[::-1][:4]


def _rates(rate: Callable[[Array, Array], Any], strict: bool = False) -> Callable[..., Array]:
    """A version of `roc_points` from its rule for one threshold."""

    def points(y: Array, probabilities: Array, thresholds: Array) -> Array:
        called = [probabilities > t if strict else probabilities >= t for t in thresholds]
        return np.array([rate(rows, y == 1) for rows in called])

    return points


@exercise(
    lesson=13,
    task="Write `roc_points(y, probabilities, thresholds)`. For each threshold, call a row "
    "positive if its probability reaches it. Return a list of pairs (false positive rate, recall).",
    inputs=_scored,
    edge_cases=lambda rng: [
        (_labels(rng, 200).astype(int), rng.uniform(size=200), rng.uniform(size=40)),
        (np.array([0, 1, 1]), np.array([0.5, 0.5, 0.5]), np.array([0, 0.5, 1])),
    ],
    hints=[
        "`called = probabilities >= threshold` marks the rows that you call positive.",
        "`called[y == 1].mean()` is the share of the 1s that are called positive.",
    ],
    why="Each rate is taken within one actual class, so neither depends on how rare the 1s are.",
    mistakes={
        "A probability that equals the threshold reaches it. Use `>=`.": _rates(
            lambda c, ones: (c[~ones].mean(), c[ones].mean()), strict=True
        ),
        "The two rates are swapped. The false positive rate comes first.": _rates(
            lambda c, ones: (c[ones].mean(), c[~ones].mean())
        ),
        "You divide by all the rows. Divide each count by the size of its actual class.": _rates(
            lambda c, ones: (np.mean(c & ~ones), np.mean(c & ones))
        ),
        "Those are counts. Divide each by the size of its actual class.": _rates(
            lambda c, ones: (np.sum(c & ~ones), np.sum(c & ones))
        ),
        "Your second number is the precision. Recall divides by the number of actual 1s.": _rates(
            lambda c, ones: (c[~ones].mean(), ones[c].mean())
        ),
    },
)
def roc_points(y: Array, probabilities: Array, thresholds: Array) -> list[tuple[float, float]]:
    zeros, ones = probabilities[y == 0], probabilities[y == 1]
    return [(np.mean(zeros >= t), np.mean(ones >= t)) for t in thresholds]


rare_precision = NumberExercise(
    "rare_precision",
    lesson=13,
    task="One email in 100 is spam. A filter has a recall of 0.9 and a false positive rate of "
    "0.05. What is its precision?",
    answer=9 / 58.5,
    hints=["Take 10,000 emails. How many spam emails are flagged, and how many real ones?"],
    why="Of 10,000 emails it flags 90 spam and 495 real ones, and 90/585 is about 0.154.",
    mistakes={
        "That is the recall. Precision is a share of the flagged emails.": 0.9,
        "That is the share of the real mail that is left alone.": 0.95,
        "That would be so if half of the emails were spam.": 0.9 / 0.95,
        "That is the true positives over the false ones. Divide by both together.": 90 / 495,
        "The 5% applies to the 99 real emails in 100, not to all of them.": 90 / 590,
    },
)


@exercise(
    lesson=13,
    task="Write `gini(y)`, the Gini impurity of an array of 0s and 1s.",
    inputs=lambda rng, n, p: (_labels(rng, n + 4),),
    edge_cases=lambda rng: [(np.zeros(3, int),), (np.ones(1, int),), (np.array([1, 1, 0, 1]),)],
    ready_made=[lecture.gini],
    hints=["The share q of 1s is the mean of y."],
    why="A 1 then a 0 has the chance q(1 − q), and so has a 0 then a 1.",
    mistakes={
        "That counts a 1 followed by a 0, but not the other order.": (
            lambda y: y.mean() * (1 - y.mean())
        ),
        "That is the chance that two draws agree. Impurity is the chance that they differ.": (
            lambda y: y.mean() ** 2 + (1 - y.mean()) ** 2
        ),
        "That is the share of the rarer class.": lambda y: min(y.mean(), 1 - y.mean()),
        "Only the 1s are subtracted. Subtract the 0s' squared share too.": (
            lambda y: 1 - y.mean() ** 2
        ),
    },
)
def gini(y: Array) -> float:
    q = np.mean(y)
    return 2 * q * (1 - q)


def _cuts(x: Array) -> Array:
    return (np.unique(x)[:-1] + np.unique(x)[1:]) / 2


def _impurities(x: Array, y: Array) -> Array:
    return np.array([lecture.split_impurity(x, y, cut) for cut in _cuts(x)])


def _unweighted(x: Array, y: Array) -> Array:
    return np.array([lecture.gini(y[x <= cut]) + lecture.gini(y[x > cut]) for cut in _cuts(x)])


def _with_one_best_cut(rng: np.random.Generator, n: int, step: float = 1) -> tuple[Array, Array]:
    while True:
        x, y = step * rng.integers(-n, n, n), _labels(rng, n)
        if np.diff(np.sort(_impurities(x, y))[:2]) > 1e-6:
            return x, y


def _on_ames(best_split: Callable[[Array, Array], float]) -> str:
    sales = datasets.ames_classes()
    cut = best_split(sales.X["size"].to_numpy() * 500 + 1500, sales.y.to_numpy())
    return f"On lesson 07's sales, your first question is whether the area exceeds {cut:,.0f} ft²."


@exercise(
    lesson=13,
    task="Write `best_split(x, y)`. Try the cuts halfway between neighbouring values of `x`, and "
    "return the one that leaves the least impurity. `np.unique` gives the values in order.",
    inputs=lambda rng, n, p: _with_one_best_cut(rng, n + 5),
    edge_cases=lambda rng: [
        _with_one_best_cut(rng, n, step) for n in (6, 15, 30, 60) for step in (0.0013, 1, 41.7)
    ],
    ready_made=[lecture.best_split],
    hints=[
        "`y[x <= cut]` and `y[x > cut]` are the two sides.",
        "Multiply each side's impurity by its number of rows before you add them.",
    ],
    why="A tree does this for every feature, takes the best question, and repeats on each side.",
    mistakes={
        "The two sides count equally. Weight each by its number of rows.": (
            lambda x, y: _cuts(x)[_unweighted(x, y).argmin()]
        ),
        "That is the value just below the best cut. Go halfway to the next.": (
            lambda x, y: np.unique(x)[_impurities(x, y).argmin()]
        ),
        "That is the least impurity. Return the cut that gives it.": (
            lambda x, y: _impurities(x, y).min()
        ),
        "That cut leaves the most impurity.": lambda x, y: _cuts(x)[_impurities(x, y).argmax()],
    },
    on_real_data=_on_ames,
)
def best_split(x: Array, y: Array) -> float:
    def impurity(cut: float) -> float:
        sides = y[x <= cut], y[x > cut]
        return sum(len(side) * 2 * side.mean() * (1 - side.mean()) for side in sides)

    values = np.unique(x)
    return min((values[:-1] + values[1:]) / 2, key=impurity)
