"""Exercises for "Choosing a model"."""

from collections.abc import Callable
from itertools import product

import numpy as np

from ... import lecture
from ..._types import Array, Split
from ..checker.functions import exercise
from ..checker.numbers import NumberExercise
from .inputs import large_numbers, small_numbers, table


def _with_products(features: Array, keep: Callable[[int, int], bool]) -> Array:
    pairs = [pair for pair in product(range(features.shape[1]), repeat=2) if keep(*pair)]
    return np.column_stack([features, *(features[:, i] * features[:, j] for i, j in pairs)])


@exercise(
    lesson=12,
    task="Write `cross_terms(features)`. It returns the array's columns, and after them the "
    "product of each pair. For columns a to d, those are ab, ac, ad, bc, bd, cd.",
    inputs=lambda rng, n, p: (small_numbers(rng, n, p),),
    edge_cases=lambda rng: [
        (large_numbers(rng, 4, 4),),
        (rng.normal(size=(1, 3)),),
        (small_numbers(rng, 4, 3).astype(int),),
    ],
    ready_made=[lecture.cross_terms],
    hints=[
        "Loop over i, and over every j after it. Column i is `features[:, i]`.",
        "Collect the products in a list, and join them with `np.column_stack`.",
    ],
    why="With k features there are k(k − 1)/2 pairs, so the columns multiply quickly.",
    mistakes={
        "The squares are in too. Pair each column only with later ones.": (
            lambda F: _with_products(F, lambda i, j: i <= j)
        ),
        "Each pair is in twice, as ab and as ba. That makes the columns dependent.": [
            lambda F: _with_products(F, lambda i, j: i != j),
            lambda F: _with_products(F, lambda i, j: True),
        ],
        "Only neighbouring columns are paired.": (
            lambda F: _with_products(F, lambda i, j: j == i + 1)
        ),
        "Those are the products alone. Put the columns themselves in front.": (
            lambda F: lecture.cross_terms(F)[:, F.shape[1] :]
        ),
    },
)
def cross_terms(features: Array) -> Array:
    k = features.shape[1]
    products = [features[:, i] * features[:, j] for i in range(k) for j in range(i + 1, k)]
    return np.column_stack([features, *products])


expected_error = NumberExercise(
    "expected_error",
    lesson=12,
    task="At one x the truth is 10, and the noise has standard deviation 2. Over many samples, a "
    "model's predictions there have mean 7 and standard deviation 4. What is its expected squared "
    "error on a new target?",
    answer=29,
    hints=["Three squares add up: of the bias, of the predictions' spread, and of the noise."],
    why="Bias² + variance + noise is 3² + 4² + 2² = 29.",
    mistakes={
        "That is the error against the truth. A new target has its own noise too.": 25,
        "That is both the bias² alone and the sum without squares. Add all three squares.": 9,
        "The bias must be squared too.": 23,
        "The variance is left out.": 13,
        "That is its root. The question asks for the squared error.": 29**0.5,
    },
)


@exercise(
    lesson=12,
    task="Write `soft_threshold(z, strength)` for an array `z`. Each entry moves towards 0 by "
    "`strength`, and stops if it gets there.",
    inputs=lambda rng, n, p: (np.append(small_numbers(rng, n), [-5, -1, 1]), 1.5),
    edge_cases=lambda rng: [
        (large_numbers(rng, 20), 100.125),
        (np.array([-2, 0, 2, 7]), 2),
        (np.array([-3, 1, 4]), 0.5),
        (rng.normal(size=9), 0),
    ],
    ready_made=[lecture.soft_threshold],
    hints=["Shrink the size, `np.abs(z)`, with `np.maximum`. Then put the sign back."],
    why="A whole range of z gives exactly 0, which is how the lasso drops a feature.",
    mistakes={
        "Small entries become 0, but the others must shrink too.": [
            lambda z, s: np.where(np.abs(z) > s, z, 0)
        ],
        "Small entries pass 0 and change sign. Stop them at 0.": lambda z, s: z - s * np.sign(z),
        "Every negative entry becomes 0. It should move up towards 0.": (
            lambda z, s: np.maximum(z - s, 0)
        ),
        "The sizes are right, but the signs are lost.": lambda z, s: np.maximum(np.abs(z) - s, 0),
        "That is ridge's shrinking, which never reaches 0.": lambda z, s: z / (1 + s),
    },
)
def soft_threshold(z: Array, strength: float) -> Array:
    return np.sign(z) * np.maximum(np.abs(z) - strength, 0)


def _errors(X: Array, y: Array, folds: list[Split], strengths: Array, power: int = 2) -> Array:
    misses = [
        np.concatenate([y[b] - X[b] @ lecture.ridge(X[a], y[a], s) for a, b in folds])
        for s in strengths
    ]
    return np.sum(np.abs(misses) ** power, axis=1)


def _problem(rng: np.random.Generator, n: int, p: int) -> tuple[Array, Array, list[Split], Array]:
    """One in which the best strength is at neither end of a fine grid."""
    strengths, folds = np.geomspace(0.3, 300, 13).round(3), lecture.k_fold(n + 6, 3)
    while True:
        X, noise = table(rng, n + 6, p)
        y = X @ rng.normal(0, 0.7, p) + 30 + noise
        if 0 < _errors(X, y, folds, strengths).argmin() < 12:
            return X, y, folds, strengths


@exercise(
    lesson=12,
    task="Write `choose_strength(X, y, folds, strengths)`. It returns the λ in `strengths` whose "
    "ridge fits have the lowest pooled error on the `(train, test)` pairs in `folds`. `X` has its "
    "ones, and you may call `lu.lecture.ridge(X, y, strength)`.",
    inputs=_problem,
    edge_cases=lambda rng: [
        (X * [1, unit, unit], y * scale, folds, rng.permutation(strengths) * unit**2)
        for scale, unit in [(1e-3, 1.1), (-0.02, 0.01), (1, 70), (500, 0.9)]
        for X, y, folds, strengths in [_problem(rng, 7, 3)]
    ],
    hints=[
        "For each λ, fit on `X[train]` and add up the squared errors on `X[test]`.",
        "`np.argmin` gives the position of the lowest total. Return the λ at that position.",
    ],
    why="Every λ meets the same folds, so the comparison is fair.",
    mistakes={
        "That is the position of the best λ. Return the λ itself.": (
            lambda X, y, f, s: _errors(X, y, f, s).argmin()
        ),
        "That λ has the highest error.": lambda X, y, f, s: s[_errors(X, y, f, s).argmax()],
        "That is the lowest error. Return the λ that has it.": [
            lambda X, y, f, s: _errors(X, y, f, s).min(),
            lambda X, y, f, s: _errors(X, y, f, s).min() / len(y),
        ],
        "You always get the weakest λ. Do you score only held-out rows, and spare the intercept?": (
            lambda X, y, f, s: s.min()
        ),
        "That λ has the lowest absolute error. Square the errors.": (
            lambda X, y, f, s: s[_errors(X, y, f, s, 1).argmin()]
        ),
    },
)
def choose_strength(X: Array, y: Array, folds: list[Split], strengths: Array) -> float:
    D, totals = np.diag(np.arange(X.shape[1]) > 0), np.zeros(len(strengths))
    for i, strength in enumerate(strengths):
        for train, test in folds:
            theta = np.linalg.solve(X[train].T @ X[train] + strength * D, X[train].T @ y[train])
            totals[i] += np.sum((y[test] - X[test] @ theta) ** 2)
    return strengths[np.argmin(totals)]
