"""# Homework: traces and logistic regression

This follows lessons 02 to 04 and 07, and takes about 90 minutes. Work the formulas out yourself, in
numpy. Give numbers to at least four significant digits.
"""

import numpy as np

import lecture_utils as lu
from lecture_utils.exercises import DerivationExercise, NumberExercise, exercise
from lecture_utils.homework import Written, variant

Array = np.ndarray


def small_table(rng: np.random.RandomState) -> tuple[Array, Array, Array]:
    return rng.randint(1, 10, (4, 2)), rng.randint(5, 40, 4), rng.randint(2, 7, 3)


def errors(features: Array, y: Array, theta: Array) -> Array:
    return theta[0] + features @ theta[1:] - y


@variant(
    data=small_table,
    task="Your table has two features, and no column of ones yet. What is J at your θ?",
    why="With the ones in front, J is half of the errors dotted with themselves.",
    mistakes={
        "The ½ is missing.": lambda F, y, t: np.sum(errors(F, y, t) ** 2),
        "That is the MSE, 2J/n.": lambda F, y, t: np.mean(errors(F, y, t) ** 2),
        "The intercept is left out.": lambda F, y, t: np.sum((errors(F, y, t) - t[0]) ** 2) / 2,
    },
)
def own_cost(features: Array, y: Array, theta: Array) -> float:
    return np.sum((theta[0] + features @ theta[1:] - y) ** 2) / 2


@exercise(
    lesson=3,
    task="$A$ is $m × n$, $B$ is $m × m$ and $C$ is $n × n$. Find $\\nabla_A\\, "
    "\\mathrm{tr}(A^TBAC)$ on paper, and return it from `trace_gradient(A, B, C)`.",
    inputs=lambda rng, m, n: tuple(rng.integers(-4, 6, s) * 1.0 for s in [(m, n), (m, m), (n, n)]),
    hints=["Rotate it into the form of identity 3."],
    why="Rotated, it is $\\mathrm{tr}(ACA^TB)$: identity 3, with $B$ and $C$ in each other's "
    "places.",
    mistakes={
        "That holds only if $B$ and $C$ are symmetric.": lambda A, B, C: 2 * B @ A @ C,
        "$A$ appears twice, and you have varied only one.": [
            lambda A, B, C: B @ A @ C,
            lambda A, B, C: B.T @ A @ C.T,
        ],
        "Each term has one transpose. Both belong in the same term.": (
            lambda A, B, C: B.T @ A @ C + B @ A @ C.T
        ),
    },
)
def trace_gradient(A: Array, B: Array, C: Array) -> Array:
    return B @ A @ C + B.T @ A @ C.T


many_targets = DerivationExercise(
    "many_targets",
    lesson=4,
    task="With $k$ targets, $Y$ is $n × k$ and the coefficients form a $p × k$ matrix $B$. Find "
    "the gradient in three stages, with a line for each: multiply out into traces, differentiate "
    "them, and factor `X'` out. Each stage that you reach by accepted steps earns marks.",
    solution="""
        grad(1/2 tr((X B - Y)'(X B - Y)), B)
        = 1/2 grad(tr(B'X'X B) - 2 tr(Y'X B) + tr(Y'Y), B)   # multiplied out
        = X'X B - X'Y                                        # differentiated
        = X'(X B - Y)
    """,
    through=["multiplied out", "differentiated"],
    shapes={"X": "n x p", "Y": "n x k", "B": "p x k"},
    hints=["The two middle traces are equal."],
    why="Here the trace is needed, since the product is $k × k$ and not a number.",
)


def several_targets(rng: np.random.Generator, n: int, p: int) -> tuple[Array, Array]:
    X = np.column_stack([np.ones(n + 2), rng.normal(0, 4, (n + 2, p - 1)).round(1)])
    return X, rng.integers(-9, 30, (n + 2, 4)) * 1.0


@exercise(
    lesson=4,
    task="Set that gradient to zero. Write `cost_of_each(X, Y)`, which fits all the columns of `Y` "
    "and returns the lowest J of each. `X` has its ones.",
    inputs=several_targets,
    ready_made=[lu.fit],
    hints=["`np.linalg.solve` takes a matrix on its right side too."],
    why="The columns do not affect each other, so one factorisation fits them all.",
    mistakes={
        "That is the total over all the targets.": lambda X, Y: np.linalg.lstsq(X, Y)[1].sum() / 2,
        "The squares are added along each row. Add them down each column.": (
            lambda X, Y: np.sum((Y - X @ np.linalg.lstsq(X, Y)[0]) ** 2, axis=1) / 2
        ),
        "Those are the coefficients.": lambda X, Y: np.linalg.lstsq(X, Y)[0],
    },
)
def cost_of_each(X: Array, Y: Array) -> Array:
    errors = X @ np.linalg.solve(X.T @ X, X.T @ Y) - Y
    return np.sum(errors**2, axis=0) / 2


nine_in_ten = NumberExercise(
    "nine_in_ten",
    lesson=7,
    task="A logistic model has the score $z = -3 + 0.5x$. At which $x$ is its probability 0.9?",
    answer=2 * (3 + np.log(9)),
    hints=["Solve $g(z) = 0.9$ for $z$ first."],
    why="The score must be log 9, about 2.197.",
    mistakes={
        "There the score is 0.9. The probability is g of the score.": 7.8,
        "That is the score. Solve for x.": np.log(9),
        "There the probability is 0.1.": 2 * (3 - np.log(9)),
    },
)


def labelled(rng: np.random.Generator, n: int, p: int) -> tuple[Array, Array, Array]:
    X = np.column_stack([np.ones(n), rng.integers(-4, 5, (n, p - 1))])
    return X, rng.permutation(n) % 2.0, rng.normal(0, 0.5, p).round(2)


@exercise(
    lesson=7,
    task="Lecture B keeps the squared error: $\\frac12 \\sum_i (g(x_i^T\\theta) - y_i)^2$. Write "
    "`squared_sigmoid_gradient(X, y, theta)`, its gradient. You may call `lu.sigmoid`.",
    inputs=labelled,
    hints=["The chain rule brings in $g'$ for each row."],
    why="Each row's error is multiplied by g(1 − g), which is tiny for a confident mistake.",
    mistakes={
        "That is the gradient of the log loss. The chain rule's g(1 − g) is missing.": (
            lambda X, y, t: X.T @ (lu.sigmoid(X @ t) - y)
        ),
        "The slope of g is g(1 − g), and you have only its first factor.": (
            lambda X, y, t: X.T @ ((lu.sigmoid(X @ t) - y) * lu.sigmoid(X @ t))
        ),
    },
)
def squared_sigmoid_gradient(X: Array, y: Array, theta: Array) -> Array:
    h = 1 / (1 + np.exp(-X @ theta))
    return X.T @ ((h - y) * h * (1 - h))


def five_emails(rng: np.random.RandomState) -> tuple[Array, Array, float]:
    x = np.sort(rng.uniform(-3, 3, 5)).round(1)
    return x, np.array([0, 0, 1, 0, 1]), round(rng.uniform(0.5, 1.5), 2)


@variant(
    data=five_emails,
    task="The model is $h = g(wx)$, with no intercept. From your `weight`, take one step of "
    "gradient descent on the summed log loss, at a rate of 0.1. What is the new weight?",
    why="The gradient is the sum of (h − y)x over the rows.",
    mistakes={
        "That step goes uphill.": lambda x, y, w: w + 0.1 * x @ (lu.sigmoid(w * x) - y),
        "That step uses the mean loss.": lambda x, y, w: w - 0.02 * x @ (lu.sigmoid(w * x) - y),
        "The scores have not gone through g.": lambda x, y, w: w - 0.1 * x @ (w * x - y),
    },
    tolerance=0.0006,
)
def own_step(x: Array, labels: Array, weight: float) -> float:
    return weight - 0.1 * x @ (1 / (1 + np.exp(-weight * x)) - labels)


which_cost = Written(
    "which_cost",
    task="One row has y = 1 and a score of −8. In at most 100 words, compare what it adds to the "
    "gradient under each of the two costs, and say what that means for gradient descent.",
    scheme="The log loss adds nearly −x (2). The squared error adds that times g(1 − g), about "
    "0.0003 (3). So descent on the squared error hardly corrects its worst mistakes (3).",
)

MARKS = {
    own_cost: 4,
    trace_gradient: 7,
    many_targets: 9,
    cost_of_each: 6,
    nine_in_ten: 4,
    squared_sigmoid_gradient: 7,
    own_step: 5,
    which_cost: 8,
}
