"""The exercises, by name: `lu.exercises.cost.check(my_cost)`, `.hint()` and `.solution()`."""

from .._display import listing
from . import lessons  # noqa: F401 (it fills the registry)
from .checker.answers import ExpressionExercise, NumberExercise, WrongStepExercise
from .checker.base import REGISTRY, Exercise, progress
from .checker.functions import exercise

__all__ = ["ExpressionExercise", "NumberExercise", "WrongStepExercise", "exercise", "progress"]


def __getattr__(name: str) -> Exercise:
    if name not in REGISTRY:
        raise AttributeError(f"There is no exercise {name!r}. There are {listing(REGISTRY, 99)}.")
    return REGISTRY[name]


def __dir__() -> list[str]:
    return [*__all__, *REGISTRY]
