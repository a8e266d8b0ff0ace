"""`method="auto"`: the Gram matrix where that is safe and pays, and otherwise QR, refined."""

from .._threads import threads_for
from .._types import Array
from . import gram, refinement
from .problem import Problem, Solution

LARGE = 20_000  # rows times coefficients; below this, refinement takes milliseconds


def least_squares(problem: Problem, y: Array) -> Solution:
    n, p = len(y), problem.width
    with threads_for(p):
        if n * p > LARGE and n > p and (solution := gram.solve(problem, y)):
            return solution
        return refinement.solve(problem, y)
