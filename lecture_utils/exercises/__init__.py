"""The exercises, by name: `lu.exercises.cost.check(my_cost)`, `.hint()` and `.solution()`."""

from .._display import listing
from . import lessons  # noqa: F401 (it fills the registry)
from .checker.base import BUILT_IN, REGISTRY, Exercise, progress
from .checker.derivations import DerivationExercise
from .checker.endless_sums import refuse_endless_iteration
from .checker.expressions import ExpressionExercise, WrongStepExercise
from .checker.functions import exercise
from .checker.numbers import NumberExercise

__all__ = [
    "DerivationExercise",
    "ExpressionExercise",
    "NumberExercise",
    "WrongStepExercise",
    "exercise",
    "progress",
]

BUILT_IN.update(REGISTRY)
refuse_endless_iteration()


def __getattr__(name: str) -> Exercise:
    if name not in REGISTRY:
        raise AttributeError(f"There is no exercise {name!r}. There are {listing(REGISTRY, 99)}.")
    return REGISTRY[name]


def __dir__() -> list[str]:
    return [*__all__, *REGISTRY]
