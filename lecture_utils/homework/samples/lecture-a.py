"""# Homework: least squares and cross-validation

This follows lessons 01 to 05, and takes about 90 minutes. Work the formulas out yourself, in numpy.
Give numbers to at least four significant digits.
"""

import numpy as np

import lecture_utils as lu
from lecture_utils.exercises import DerivationExercise, NumberExercise, exercise
from lecture_utils.homework import Written, variant

Array = np.ndarray


def six_apartments(rng: np.random.RandomState) -> tuple[Array, Array]:
    area = np.sort(rng.choice(np.arange(150, 900, 10), 6, replace=False))
    return area, (rng.uniform(200, 500) + rng.uniform(0.8, 3) * area + rng.normal(0, 60, 6)).round()


@variant(
    data=six_apartments,
    task="Find the slope of the least squares line for your six apartments, in dollars a square "
    "foot.",
    why="It is the sum of the products about the means, over the sum of the squares of area.",
    mistakes={
        "That line has no intercept. Subtract the means first.": lambda x, y: x @ y / (x @ x),
        "That predicts area from rent.": lambda x, y: np.polyfit(y, x, 1)[0],
        "That is the intercept.": lambda x, y: np.polyfit(x, y, 1)[1],
    },
)
def own_slope(area: Array, rent: Array) -> float:
    return np.polyfit(area, rent, 1)[0]


new_units = NumberExercise(
    "new_units",
    lesson=1,
    task="A line has a slope of 1.8 dollars a month for each square foot. You refit it with area "
    "in hundreds of square feet, and rent in dollars a year. What is the new slope?",
    answer=2160,
    hints=["How much more rent a year goes with 100 ft² more?"],
    why="One unit of area is now 100 times larger, and each rent is 12 times larger.",
    mistakes={
        "A larger unit of area makes the slope larger, not smaller.": 0.216,
        "The rent is still by the month.": 180,
        "The area is still in square feet.": 21.6,
    },
)


@exercise(
    lesson=4,
    task="A line through the origin is $\\hat y = \\theta x$. Set the derivative of its cost to "
    "zero, and write `through_origin(x, y)`, which returns the best θ.",
    inputs=lambda rng, n, p: (rng.integers(-5, 20, n) + 0.5, rng.integers(-9, 30, n) * 1.0),
    ready_made=[lu.fit],
    hints=["The derivative of $\\frac12 \\sum (y_i - \\theta x_i)^2$ has one term with θ."],
    why="Without an intercept, the one normal equation is $x^Tx\\,\\theta = x^Ty$.",
    mistakes={
        "That is the slope of a line with an intercept.": lambda x, y: np.polyfit(x, y, 1)[0],
        "That line passes through the means, but its cost is not the lowest.": (
            lambda x, y: y.mean() / x.mean()
        ),
        "That is the mean of the rows' own slopes.": lambda x, y: np.mean(y / x),
    },
)
def through_origin(x: Array, y: Array) -> float:
    return x @ y / (x @ x)


weighted_gradient = DerivationExercise(
    "weighted_gradient",
    lesson=4,
    task="The matrix $W$ is symmetric, and weights the errors. Find the gradient in three stages, "
    "with a line for each: multiply out inside `grad`, differentiate term by term, and factor "
    "`X'W` out. Each stage that you reach by accepted steps earns marks.",
    solution="""
        grad(1/2 (X theta - y)' W (X theta - y), theta)
        = 1/2 grad(theta'X'W X theta - 2 theta'X'W y + y'W y, theta)   # multiplied out
        = X'W X theta - X'W y                                          # differentiated
        = X'W (X theta - y)
    """,
    through=["multiplied out", "differentiated"],
    shapes={"X": "n x p", "y": "n", "theta": "p", "W": "n x n"},
    assume=["W is symmetric"],
    hints=["$X^TWX$ is symmetric too."],
    why="It is lecture A's route, with $W$ between the two brackets.",
)


def two_tables(rng: np.random.Generator, n: int, p: int) -> tuple[Array, Array, Array, Array]:
    X = np.column_stack([np.ones(2 * n + 2), rng.normal(0, 5, (2 * n + 2, p - 1)).round(1)])
    y = (X @ rng.normal(0, 2, p) + rng.normal(20, 3, 2 * n + 2)).round(1)
    return X[: n + 2], y[: n + 2], X[n + 2 :], y[n + 2 :]


def skill(X: Array, y: Array, X_test: Array, y_test: Array, mean: float) -> float:
    misses = y_test - X_test @ np.linalg.lstsq(X, y)[0]
    return 1 - misses @ misses / np.sum((y_test - mean) ** 2)


@exercise(
    lesson=5,
    task="Write `skill_on_new_rows(X, y, X_test, y_test)`. Fit the training rows `X` and `y`. "
    "Return the share of the squared error on the test rows that this removes, compared with "
    "predicting the mean of the *training* targets. Both matrices have their ones.",
    inputs=two_tables,
    ready_made=[lu.fit],
    hints=["It is like R², but nothing may be learned from the test rows."],
    why="The baseline is a model too, so it learns only from the training rows.",
    mistakes={
        "The baseline uses the mean of the test targets, which it cannot know.": (
            lambda X, y, X_test, y_test: skill(X, y, X_test, y_test, y_test.mean())
        ),
        "That is the training R².": lambda X, y, X_test, y_test: skill(X, y, X, y, y.mean()),
        "The model is fitted to the test rows.": (
            lambda X, y, X_test, y_test: skill(X_test, y_test, X_test, y_test, y.mean())
        ),
        "That is the share that is left, not the share that is removed.": (
            lambda X, y, X_test, y_test: 1 - skill(X, y, X_test, y_test, y.mean())
        ),
    },
)
def skill_on_new_rows(X: Array, y: Array, X_test: Array, y_test: Array) -> float:
    misses = y_test - X_test @ np.linalg.solve(X.T @ X, X.T @ y)
    return 1 - np.sum(misses**2) / np.sum((y_test - y.mean()) ** 2)


@exercise(
    lesson=5,
    task="The simplest model predicts the mean of its training targets. Write `baseline_loo(y)`, "
    "that model's leave-one-out MSE.",
    inputs=lambda rng, n, p: (rng.integers(-9, 40, n) * 1.5,),
    ready_made=[lu.cross_validate],
    hints=["Row i is predicted by the mean of all the others."],
    why="Each held-out residual is n/(n − 1) times the training one, since every leverage is 1/n.",
    mistakes={
        "That is the training MSE: each row is still in its own mean.": lambda y: y.var(),
        "The factor n/(n − 1) belongs to the residual, so it is squared.": lambda y: y.var(ddof=1),
    },
)
def baseline_loo(y: Array) -> float:
    others = (y.sum() - y) / (len(y) - 1)
    return np.mean((y - others) ** 2)


def eight_sales(rng: np.random.RandomState) -> tuple[Array, Array]:
    size = np.sort(rng.choice(np.arange(8, 31), 8, replace=False))
    return size, (40 + 0.4 * size**2 + rng.normal(0, 15, 8)).round()


def held_out(x: Array, y: Array, test: Array) -> Array:
    return y[test] - np.polyval(np.polyfit(x[~test], y[~test], 1), x[test])


FIRST = np.arange(8) < 4


@variant(
    data=eight_sales,
    task="Cross-validate a line for price against size, with two folds: your first four sales and "
    "your last four. What is the pooled RMSE?",
    why="Each half is predicted by the line of the other, and the eight squares are averaged.",
    mistakes={
        "That is the MSE. Take its root.": (
            lambda x, y: np.mean(np.r_[held_out(x, y, FIRST), held_out(x, y, ~FIRST)] ** 2)
        ),
        "That scores only the last four. The halves must swap roles.": (
            lambda x, y: np.mean(held_out(x, y, ~FIRST) ** 2) ** 0.5
        ),
        "That is the mean of the two folds' RMSEs. Pool the squared errors first.": (
            lambda x, y: np.mean([np.mean(held_out(x, y, t) ** 2) ** 0.5 for t in (FIRST, ~FIRST)])
        ),
    },
    tolerance=0.0006,
)
def own_two_fold(size: Array, price: Array) -> float:
    first, last = slice(0, 4), slice(4, 8)
    misses = [
        price[test] - np.polyval(np.polyfit(size[train], price[train], 1), size[test])
        for train, test in [(first, last), (last, first)]
    ]
    return np.mean(np.square(misses)) ** 0.5


sorted_folds = Written(
    "sorted_folds",
    task="Your eight sales are sorted by size. In at most 100 words: why does that make the two "
    "folds pessimistic for a typical new sale, and when would such folds be the right test?",
    scheme="Each line is tested outside the range that it was fitted on (3), where curvature and "
    "errors in the slope count most (2). Such folds are right if the model will be used to "
    "extrapolate, as in forecasting (3).",
)

MARKS = {
    own_slope: 5,
    new_units: 4,
    through_origin: 5,
    weighted_gradient: 9,
    skill_on_new_rows: 7,
    baseline_loo: 6,
    own_two_fold: 6,
    sorted_folds: 8,
}
