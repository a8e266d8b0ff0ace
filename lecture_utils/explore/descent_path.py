"""The explorer of gradient descent on the five houses."""

import numpy as np

from .. import datasets
from .._display import collected_warnings, number
from ..models.columns import add_ones
from ..models.descent import gradient_descent
from ..models.linear import fit
from ..plots.picture import BLUE, CHOICE, INK, Picture, power_of_ten
from .contours import cost_contours
from .explorer import Explorer, counter, slider


class DescentPath(Picture):
    alt = (
        "Left: the steps of gradient descent crossing the contours of J towards their centre. "
        "Right: J against the step number, falling to the least squares value."
    )
    steps = 40

    def __init__(self) -> None:
        super().__init__()
        houses = datasets.houses()
        self.x, self.y = (houses.X["area"].to_numpy() - 1500) / 1000, houses.y.to_numpy(float)
        left, right = self.panels(
            ("θ₀ ($1000s)", "θ₁ ($1000s per 1000 ft²)"), ("step", "J (log scale)")
        )
        cost_contours(left, add_ones(self.x), self.y, [(-100, 700), (-150, 500)])
        right.set(xlim=(-1, self.steps + 1), ylim=(3, 9), yticks=[3, 5, 7, 9])
        right.yaxis.set_major_formatter(power_of_ten)
        lowest = np.log10(fit(self.x, self.y).cost)
        right.axhline(lowest, color=INK, linestyle="--", label="J from the normal equations")
        self.path = self.moving_line(left, "steps", color=BLUE, marker="o", markersize=4)
        self.costs = self.moving_line(right, color=BLUE, marker="o", markersize=4)
        self.point = self.moving_line(left, **CHOICE)

    def update(self, rate: float, step: int) -> None:
        with collected_warnings():  # the caption reports divergence
            descent = gradient_descent(self.x, self.y, rate, self.steps)
        path, costs = descent.path[: step + 1], descent.costs[: step + 1]
        self.path.set_data(*path.T)
        self.point.set_data(*path[-1:].T)
        self.costs.set_data(range(len(costs)), np.log10(costs))
        theta = ", ".join(number(round(value, 1)) for value in path[-1])
        verdict = "   diverging" if descent.diverged and step else ""
        self.caption.set_text(
            f"step {len(path) - 1}:   θ = ({theta}),   J = {number(costs[-1])}{verdict}"
        )


def descent() -> Explorer:
    """Follow gradient descent step by step, at any learning rate."""
    picture = DescentPath()
    controls = {
        "rate": slider("rate α", 0.05, (0.01, 0.3), 0.01),
        "step": counter("step", 10, (0, picture.steps)),
    }
    return Explorer(picture, controls, play=("step", 200))
