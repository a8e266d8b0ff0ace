"""The explorers of lesson 02: a plane over two features, and Xθ one row at a time."""

from typing import Any

import numpy as np
from matplotlib.patches import Rectangle

from .. import datasets, lecture
from .._display import number
from ..models.columns import add_ones
from ..models.linear import fit
from ..models.terms import equation
from ..plots.picture import (
    BLUE,
    DOTS,
    FONT,
    GREY,
    INK,
    RESIDUALS,
    VERMILION,
    Picture,
    sticks,
    style,
)
from .explorer import Explorer, counter, slider


class PlaneFit(Picture):
    alt = (
        "Left: five houses as points above area and bedrooms, with a tilted plane of predictions. "
        "Right: one bar for each house's error, the plane's height minus the price."
    )

    def __init__(self) -> None:
        super().__init__()
        houses = datasets.houses()
        self.X, self.y = add_ones(houses.X), houses.y.to_numpy(float)
        self.best = fit(houses.X, houses.y).theta

        space: Any = self.figure.add_axes((0.0, 0.07, 0.56, 0.9), projection="3d")
        space.set(xlim=(1000, 3400), ylim=(1.5, 4.5), zlim=(-100, 1050), in_layout=False)
        space.set(xticks=[1000, 2000, 3000], yticks=[2, 3, 4], zticks=[0, 500, 1000])
        space.view_init(elev=16, azim=-62)
        space.set_box_aspect((1.5, 1.2, 1), zoom=1.08)
        space.tick_params(labelsize=FONT - 1, pad=0)
        space.set_xlabel("living area (ft²)", size=FONT)
        space.set_ylabel("bedrooms", size=FONT)
        space.set_zlabel("price ($1000s)", size=FONT)
        space.plot(*self.X.T[1:], self.y, **DOTS)
        self.mesh = self.moving(space.plot([], [], [], color=BLUE, linewidth=1.2)[0])
        self.errors = self.moving(space.plot([], [], [], **RESIDUALS)[0])
        coarse, fine = np.linspace(0, 1, 7), np.array([0, 1, np.nan])
        across, along = np.repeat(coarse, len(fine)), np.tile(fine, len(coarse))
        self.area = 1000 + 2400 * np.concatenate([across, along])
        self.bedrooms = 1.5 + 3 * np.concatenate([along, across])

        axes = style(self.figure.add_axes((0.7, 0.15, 0.29, 0.72)), "house", "error ŷ − y ($1000s)")
        axes.set(xticks=range(1, 6), xlim=(0.4, 5.6), ylim=(-750, 520))
        axes.axhline(0, color=INK, linewidth=1)
        self.bars = [self.moving(bar) for bar in axes.bar(range(1, 6), 0, color=VERMILION)]
        self.numbers = [
            self.moving(axes.text(0, 0, "", ha="center", size=FONT - 1)) for _ in self.y
        ]

    def update(self, intercept: float, area: float, bedrooms: float) -> None:
        theta = np.array([intercept, area, bedrooms])
        heights = intercept + area * self.area + bedrooms * self.bedrooms
        self.mesh.set_data_3d(self.area, self.bedrooms, heights)
        E = self.X @ theta - self.y
        x, z = sticks(self.X[:, 1], self.y, self.X @ theta)
        self.errors.set_data_3d(x, np.repeat(self.X[:, 2], 3), z)
        for house, (bar, label, error) in enumerate(
            zip(self.bars, self.numbers, E, strict=True), 1
        ):
            bar.set_height(error)
            label.set(
                text=number(round(error)), position=(house, error + (25 if error >= 0 else -90))
            )
        formula = equation("price", ["", "area", "bedrooms"], theta, intercept=True)
        self.caption.set_text(f"{formula}        J = {number(lecture.cost(self.X, self.y, theta))}")


class RowTimesTheta(Picture):
    alt = (
        "The 5 by 3 matrix X times the column theta gives the column of predictions. One row of X "
        "and its prediction are boxed, and their dot product is written out above."
    )
    theta = np.array([50, 0.1, 30])

    def __init__(self) -> None:
        super().__init__(height=320)
        self.X = add_ones(datasets.houses().X)
        (self.axes,) = self.panels(("", ""))
        self.axes.set(xlim=(-1, 8), ylim=(5.6, -1.5))
        self.axes.set_axis_off()
        self._matrix(self.X, 0, 0, "X  (5 × 3)")
        self._matrix(self.theta[:, None], 4, 1, "θ  (3 × 1)")
        self._matrix((self.X @ self.theta)[:, None], 6.5, 0, "ŷ  (5 × 1)")
        for x, sign in [(3.05, "×"), (5.25, "=")]:
            self.axes.text(x, 2, sign, size=20, ha="center", va="center")
        look: dict[str, Any] = {"facecolor": (BLUE, 0.12), "edgecolor": BLUE, "linewidth": 2.5}
        self.axes.add_patch(Rectangle((3.58, 0.55), 0.84, 2.9, **look))
        self.boxes = [
            Rectangle((x, 0), width, 0.9, **look) for x, width in [(-0.42, 2.84), (6.08, 0.84)]
        ]
        for box in self.boxes:
            self.axes.add_patch(self.moving(box))

    def _matrix(self, entries: Any, left: float, top: int, name: str) -> None:
        rows, columns = entries.shape
        for (i, j), value in np.ndenumerate(entries):
            self.axes.text(left + j, top + i, f"{value:g}", size=15, ha="center", va="center")
        for x, inward in [(left - 0.52, 0.1), (left + columns - 0.48, -0.1)]:
            heights = np.repeat([top - 0.6, top + rows - 0.4], 2)
            self.axes.plot([x + inward, x, x, x + inward], heights, color=INK)
        self.axes.text(left + (columns - 1) / 2, -1, name, size=FONT + 1, ha="center", color=GREY)

    def update(self, row: int) -> None:
        x = self.X[row - 1]
        for box in self.boxes:
            box.set_y(row - 1.47)
        terms = " + ".join(f"{a:g} × {b:g}" for a, b in zip(x, self.theta, strict=True))
        self.caption.set_text(f"house {row}:   {terms} = {x @ self.theta:g}")


def plane_fit() -> Explorer:
    """Tilt a plane over the area and bedrooms of the five houses."""
    picture = PlaneFit()
    controls = {
        "intercept": slider("intercept θ₀", 50, (-100, 100), 1),
        "area": slider("area θ₁", 0.1, (0, 0.12), 0.001),
        "bedrooms": slider("bedrooms θ₂", 30, (0, 120), 1),
    }
    return Explorer(picture, controls, best=picture.best.tolist())


def matrix_product() -> Explorer:
    """Multiply X by θ one row at a time."""
    return Explorer(RowTimesTheta(), {"row": counter("row of X", 1, (1, 5))})
