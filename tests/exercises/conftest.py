import pytest

from lecture_utils.exercises.checker.base import REGISTRY


@pytest.fixture(autouse=True)
def only_the_courses_exercises():
    """An exercise that a test makes is gone after it."""
    before = dict(REGISTRY)
    yield
    REGISTRY.clear()
    REGISTRY.update(before)
