"""`method="auto"`: choose a route, and put any doubt about the result into words."""

from .._display import count, listing
from . import careful, fast
from .inputs import Array
from .problem import Problem, Solution
from .threads import threads_for

LARGE = 20_000  # rows times coefficients; below this the careful route takes milliseconds


def solve(problem: Problem, y: Array) -> Solution:
    n, p = len(y), len(problem.names)
    with threads_for(p):
        quick = fast.solve(problem, y) if n * p > LARGE and n > p else None
        return quick or careful.solve(problem, y)


def doubts_about(problem: Problem, solution: Solution) -> list[str]:
    doubts = []
    if solution.dependent.size:
        doubts.append(_dependence(problem, solution))
    if not solution.settled:
        doubts.append(
            "The columns are so nearly dependent that the coefficients have few correct digits. "
            "Use fewer features, a lower degree or ridge."
        )
    return doubts


def _dependence(problem: Problem, solution: Solution) -> str:
    n, p = len(problem.X), len(problem.names)
    terms = [j for j in solution.dependent if j >= problem.intercept]
    names = listing(repr(problem.names[j]) for j in terms)
    with_ones = len(terms) < solution.dependent.size
    if p > n:
        cause = f"There are {p} coefficients but only {count(n, 'row')}, so {names} are dependent"
        cure = "Add rows, drop features"
    elif len(terms) == 1 and problem.options.degree == 1:
        effect = "repeats the intercept's column of ones" if with_ones else "is all zeros"
        cause, cure = f"Column {names} is constant, so it {effect}", "Drop that column"
    else:
        ones = ", with the intercept's column of ones," if with_ones else ""
        cause = f"The columns {names}{ones} are linearly dependent"
        cure = "Lower the degree" if problem.options.degree > 1 else "Drop one of them"
    chosen = "this is the smallest once the features are standardised"
    if problem.options.degree > 1:
        chosen = "this is a small one, without the powers that add nothing"
    return (
        f"{cause}: X has rank {solution.rank}, not {p}, and θ is not unique. Of the θ that fit "
        f"equally well, {chosen}. {cure}, or use ridge."
    )
