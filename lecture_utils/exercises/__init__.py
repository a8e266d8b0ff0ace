"""The exercises, by name: `lu.exercises.cost.check(my_cost)`, `.hint()` and `.solution()`."""

from importlib import import_module

from .._display import listing
from .answers import ExpressionExercise, NumberExercise, WrongStepExercise
from .base import REGISTRY, Exercise, progress
from .functions import exercise

__all__ = ["ExpressionExercise", "NumberExercise", "WrongStepExercise", "exercise", "progress"]

for _lesson in range(1, 9):
    import_module(f".lesson{_lesson:02}", __name__)


def __getattr__(name: str) -> Exercise:
    if name not in REGISTRY:
        raise AttributeError(f"There is no exercise {name!r}. There are {listing(REGISTRY, 99)}.")
    return REGISTRY[name]


def __dir__() -> list[str]:
    return [*__all__, *REGISTRY]
