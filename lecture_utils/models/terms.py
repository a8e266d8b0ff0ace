"""What the linear and the logistic model share: a weighted sum of named terms."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._display import listing, number
from .._features.design import Design, Options
from .._features.examples import Examples
from .._features.features import Features
from .._numerics.basis import Basis
from .._numerics.problem import Problem
from .._types import Array


def prepare(examples: Examples, options: Options) -> tuple[Design, Problem]:
    """The named terms that the options ask for, and the bare numbers that a solver needs."""
    design = Design.learn(examples.features, options)
    columns = design.columns(examples.features)
    roots = None if examples.weights is None else np.sqrt(examples.weights)
    strengths = design.strengths(columns)
    return design, Problem(columns, design.intercept, design.degrees, strengths, roots)


@dataclass(frozen=True)
class Predictor:
    """Computes Xθ in the solver's own basis, where large terms do not cancel."""

    design: Design
    basis: Basis
    weights: Array

    def __call__(self, features: Features) -> Array:
        return self.basis.times(self.design.columns(features), self.weights)

    def on_new_rows(self, X: Any) -> tuple[Array, list[str]]:
        """Xθ for what a user passes, and any doubts about it."""
        features, doubts = self.design.encoding.read(X)
        return self(features), doubts


def equation(left: str, design: Design, theta: Array, most: int = 6) -> str:
    """A fitted formula on one line, such as: rent = 81.367 + 0.24036 · area."""
    text, names, intercept, features = "", design.names, design.intercept, design.encoding.features
    for j, (name, value) in enumerate(zip(names[:most], theta, strict=False)):
        term = number(abs(value) if j else value) + ("" if intercept and j == 0 else f" · {name}")
        text += f" {'−' if value < 0 else '+'} {term}" if j else term
    since = [
        f"{features.names[j]} in years since {str(origin).removesuffix(' 00:00:00')}"
        for j, origin in features.origins.items()
    ]
    more = " + …" if len(names) > most else ""
    return f"{left} = {text}{more}" + (f", with {listing(since)}" if since else "")
