"""Watch which route a fit takes, so that a test of one route cannot pass on the other."""

from contextlib import contextmanager
from unittest.mock import patch

from lecture_utils._numerics import gram, refinement


@contextmanager
def routes_taken():
    """A list that gains "fast" or "careful" for each least squares problem solved."""
    taken = []

    def watched(module, name):
        solve = module.solve

        def record(*arguments, **options):
            solution = solve(*arguments, **options)
            if solution is not None:
                taken.append(name)
            return solution

        return patch.object(module, "solve", record)

    with watched(gram, "fast"), watched(refinement, "careful"):
        yield taken


@contextmanager
def taking(route):
    """The block must solve exactly one problem, by this route."""
    with routes_taken() as taken:
        yield
    assert taken == [route]
