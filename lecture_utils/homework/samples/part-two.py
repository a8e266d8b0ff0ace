"""# Homework: uncertainty, descent, penalties and classifiers

This follows lessons 10 to 13, and takes about 90 minutes. Work the formulas out yourself, in numpy.
Give numbers to at least four significant digits.
"""

import numpy as np

import lecture_utils as lu
from lecture_utils.exercises import DerivationExercise, NumberExercise, exercise
from lecture_utils.homework import Written, variant

Array = np.ndarray


def seven_trials(rng: np.random.RandomState) -> tuple[Array, Array]:
    dose = np.sort(rng.choice(np.arange(1, 21), 7, replace=False))
    return dose, (5 + rng.uniform(0.5, 2) * dose + rng.normal(0, 4, 7)).round(1)


@variant(
    data=seven_trials,
    task="Fit a line to your seven trials. With 5 degrees of freedom, a 95% interval reaches 2.571 "
    "standard errors to each side. How wide is the slope's interval, from end to end?",
    why="It is twice 2.571 times the slope's standard error.",
    mistakes={
        "That is one side only.": lambda x, y: 2.571 * lu.fit(x, y).standard_errors[1],
        "That is the standard error.": lambda x, y: lu.fit(x, y).standard_errors[1],
        "The squared error is divided by n, and not by n − p.": (
            lambda x, y: 5.142 * lu.fit(x, y).standard_errors[1] * (5 / 7) ** 0.5
        ),
    },
)
def own_interval(dose: Array, response: Array) -> float:
    r = response - np.polyval(np.polyfit(dose, response, 1), dose)
    return 2 * 2.571 * np.sqrt(r @ r / 5 / np.sum((dose - dose.mean()) ** 2))


def table(rng: np.random.Generator, n: int, p: int) -> tuple[Array, Array]:
    X = np.column_stack([np.ones(n + 3), rng.normal(2, 3, (n + 3, p - 1)).round(1)])
    return X, rng.integers(-9, 30, n + 3) * 1.0


def covariance(X: Array, y: Array) -> Array:
    return np.linalg.lstsq(X, y)[1][0] / (len(y) - X.shape[1]) * np.linalg.inv(X.T @ X)


@exercise(
    lesson=10,
    task="Write `difference_error(X, y)`: the standard error of the last coefficient minus the one "
    "before it. `X` has its ones. Begin from the covariance matrix of θ.",
    inputs=table,
    hints=["The difference is $c^T\\theta$ for a vector $c$, and its variance is $c^TVc$."],
    why="The variance of a difference is both variances, minus twice their covariance.",
    mistakes={
        "The two coefficients move together, and their covariance is left out.": (
            lambda X, y: np.trace(covariance(X, y)[-2:, -2:]) ** 0.5
        ),
        "That is the error of their sum.": lambda X, y: covariance(X, y)[-2:, -2:].sum() ** 0.5,
        "Standard errors do not subtract.": [
            lambda X, y: np.diff(np.diag(covariance(X, y))[-2:] ** 0.5),
            lambda X, y: abs(np.diff(np.diag(covariance(X, y))[-2:] ** 0.5)),
        ],
    },
)
def difference_error(X: Array, y: Array) -> float:
    r = y - X @ np.linalg.solve(X.T @ X, X.T @ y)
    V = r @ r / (len(y) - X.shape[1]) * np.linalg.inv(X.T @ X)
    return np.sqrt(V[-1, -1] + V[-2, -2] - 2 * V[-1, -2])


ridge_bias = DerivationExercise(
    "ridge_bias",
    lesson=12,
    task="`M` stands for `X'X + lambda I`, and the first line is ridge's bias: its mean, minus the "
    "true θ. Write `X'X` as `M - lambda I` in one line, and then simplify that to "
    "one term. Each stage that you reach by accepted steps earns marks.",
    solution="""
        M^-1 X'X theta - theta
        = M^-1 (M - lambda I) theta - theta   # written with M
        = -lambda M^-1 theta
    """,
    through=["written with M"],
    shapes={"X": "n x p", "theta": "p"},
    where={"M": "X'X + lambda I"},
    hints=["What is `M^-1 M`?"],
    why="The bias points against θ, and vanishes with λ.",
)


@exercise(
    lesson=11,
    task="Write `worst_factor(X, rate)`. Each step of descent on J multiplies the error along each "
    "axis of the bowl by a factor. Return the largest size that any of those factors has.",
    inputs=lambda rng, n, p: (X := table(rng, n, p)[0], (1.2 + n % 2) / np.linalg.norm(X, 2) ** 2),
    hints=["The factors are 1 − αλ, and some may be negative."],
    why="The slowest direction is the flattest, unless the rate is so large that the steepest "
    "wins.",
    mistakes={
        "A factor can be negative. Compare their sizes.": (
            lambda X, rate: np.max(1 - rate * np.linalg.eigvalsh(X.T @ X))
        ),
        "That looks only at the steepest direction.": (
            lambda X, rate: abs(1 - rate * np.linalg.eigvalsh(X.T @ X).max())
        ),
    },
)
def worst_factor(X: Array, rate: float) -> float:
    return np.abs(1 - rate * np.linalg.eigvalsh(X.T @ X)).max()


fewer_coefficients = NumberExercise(
    "fewer_coefficients",
    lesson=12,
    task="Three standardised columns have the singular values 6, 3 and 1. Along each direction, "
    "ridge with λ = 9 keeps a share of the fit. What do the three shares add up to?",
    answer=0.8 + 0.5 + 0.1,
    hints=["Each share is $s^2/(s^2 + \\lambda)$."],
    why="0.8 + 0.5 + 0.1: the three columns act like 1.4.",
    mistakes={
        "The singular values must be squared.": 6 / 15 + 3 / 12 + 1 / 10,
        "Those are the shares that ridge removes.": 1.6,
    },
)


def scored(rng: np.random.Generator, n: int, p: int) -> tuple[Array, Array, float, float]:
    probabilities = np.append(rng.integers(1, 10, n + 6) / 10, [0.4, 0.4])
    return np.append(rng.permutation(n + 6) % 2, [0, 0]), probabilities, 0.4, 2.0 + p


@exercise(
    lesson=13,
    task="A lost real email (y = 0, flagged) costs `price`, and a spam email that gets through "
    "costs 1. Write `mean_cost(y, probabilities, threshold, price)`, the cost for each email on "
    "average. An email is flagged if its probability reaches the threshold.",
    inputs=scored,
    hints=["Count the false positives and the false negatives."],
    why="With price = 1 this is one minus the accuracy.",
    mistakes={
        "The two kinds of mistake have each other's costs.": lambda y, q, t, price: (
            price * np.mean((q < t) & (y == 1)) + np.mean((q >= t) & (y == 0))
        ),
        "A probability that equals the threshold reaches it.": lambda y, q, t, price: (
            price * np.mean((q > t) & (y == 0)) + np.mean((q <= t) & (y == 1))
        ),
        "Each count is divided by its own class's size. Divide both by all the emails.": (
            lambda y, q, t, price: price * np.mean(q[y == 0] >= t) + np.mean(q[y == 1] < t)
        ),
    },
)
def mean_cost(y: Array, probabilities: Array, threshold: float, price: float) -> float:
    flagged = probabilities >= threshold
    return price * np.mean(flagged & (y == 0)) + np.mean(~flagged & (y == 1))


def two_sides(rng: np.random.RandomState) -> tuple[Array, Array]:
    return rng.randint([30, 2], [90, 15]), rng.randint([3, 15], [12, 40])


def impurity(counts: Array) -> float:
    return 2 * counts.prod() / counts.sum() ** 2


@variant(
    data=two_sides,
    task="A question splits some rows in two. `left` and `right` each hold the number of 0s and "
    "the number of 1s on that side. By how much does the question lower the Gini impurity?",
    why="It is the impurity of all the rows, minus the weighted mean of the two sides'.",
    mistakes={
        "The two sides count equally. Weight each by its number of rows.": (
            lambda a, b: impurity(a + b) - (impurity(a) + impurity(b)) / 2
        ),
        "That is the impurity that is left.": (
            lambda a, b: np.average([impurity(a), impurity(b)], weights=[a.sum(), b.sum()])
        ),
    },
)
def own_gain(left: Array, right: Array) -> float:
    before, *after = (2 * side.prod() / side.sum() for side in (left + right, left, right))
    return (before - sum(after)) / (left + right).sum()


overclaim = Written(
    "overclaim",
    task="A report says: “We tried 60 features. Only garden size has p < 0.05, so there is a 95% "
    "chance that a larger garden raises the price.” In at most 120 words, name three faults.",
    scheme="About three of 60 useless features would pass that test (3). A p-value is not the "
    "chance that a claim is false (3). The coefficient is an association, not a cause (2).",
)

MARKS = {
    own_interval: 6,
    difference_error: 7,
    ridge_bias: 8,
    worst_factor: 6,
    fewer_coefficients: 4,
    mean_cost: 6,
    own_gain: 5,
    overclaim: 8,
}
