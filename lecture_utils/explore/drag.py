"""Points that the reader drags. drag.js draws them; every number is worked out here."""

from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets
from matplotlib.collections import PolyCollection

from .. import datasets
from .._display import collected_warnings, number
from .._types import Array
from .._widgets import Shown
from ..models.linear import fit
from ..models.terms import equation
from ..plots.picture import DOTS, FONT, MODEL, VERMILION, Picture

LIMITS = (600, 1200)  # area and rent
MOST_POINTS = 40


def describe(points: list[list[float]], equations: bool) -> dict[str, Any]:
    """The fitted line, the words above it, and the numbers in XᵀXθ = Xᵀy."""
    x, y = np.reshape(np.array(points, dtype=float), (-1, 2)).T
    X = np.column_stack([np.ones(len(x)), x])
    view: dict[str, Any] = {
        "gram": [[number(entry, 9) for entry in row] for row in X.T @ X],
        "moments": [number(entry, 9) for entry in X.T @ y],
        "theta": ["?", "?"],
        "line": [],
        "headline": "These points do not determine a line.",
    }
    if len(set(x)) < 2:
        cause = "A line needs at least two points."
        if len(x) > 1:
            cause = "All the points have the same area,\nso every slope fits equally well."
        consequence = ["XᵀX has no inverse."] if equations else []
        return {**view, "details": [*cause.split("\n"), *consequence, "Add or move a point."]}
    with collected_warnings():
        model = fit(x, y)
    theta = model.theta.round(9)
    return {
        **view,
        "theta": [number(value) for value in theta],
        "line": theta.tolist(),
        "headline": equation("rent", ["", "area"], theta, intercept=True),
        "details": [
            f"total area of the squares: {number(round(2 * model.cost))}",
            f"J, half of that: {number(round(model.cost))}",
        ],
    }


class SquaredResiduals(Picture):
    """The still that stands in for the draggable points."""

    alt = (
        "Four apartments and their least squares line. Each residual is one side of a shaded "
        "square, and the line makes the total area of the squares as small as it can be."
    )

    def __init__(self, x_limit: float, y_limit: float) -> None:
        super().__init__()
        axes, side = self.panels(("living area (ft²)", "rent ($)"), ("", ""), widths=[1.1, 1])
        axes.set(xlim=(0, x_limit), ylim=(0, y_limit), box_aspect=2 / 3)
        side.set_axis_off()
        self.x_limit, self.width_per_height = x_limit, x_limit / y_limit * 2 / 3
        self.squares = self.moving(
            PolyCollection([], facecolor=(VERMILION, 0.3), edgecolor=VERMILION)
        )
        axes.add_collection(self.squares)
        self.line = self.moving_line(axes, **MODEL)
        self.points = self.moving_line(axes, **DOTS)
        self.words = self.moving(side.text(0, 0.5, "", va="center", size=FONT, linespacing=1.6))

    def update(self, points: Array, line: list[float], headline: str, details: list[str]) -> None:
        self.points.set_data(*points.T)
        self.caption.set_text(headline)
        self.words.set_text("\n".join(details))
        self.line.set_data([], [])
        self.squares.set_verts([])
        if line:
            self.line.set_data([0, self.x_limit], [line[0], line[0] + line[1] * self.x_limit])
            corners = np.array(
                [[0, 0], [0, 1], [-self.width_per_height, 1], [-self.width_per_height, 0]]
            )
            self.squares.set_verts(
                [(x, y) + (line[0] + line[1] * x - y) * corners for x, y in points]
            )


class _Canvas(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("drag.js").read_text(encoding="utf-8")
    points: Any = traitlets.List().tag(sync=True)
    view: Any = traitlets.Dict().tag(sync=True)
    settings: Any = traitlets.Dict().tag(sync=True)


class DragPoints(Shown):
    """`widget.points` is the list of [area, rent] pairs, and `reset()` brings back the table."""

    def __init__(self, equations: bool) -> None:
        self._equations = equations
        self._start = datasets.apartments().select("area").table.to_numpy().tolist()
        settings = {
            "start": self._start,
            "limits": LIMITS,
            "most": MOST_POINTS,
            "equations": equations,
        }
        self.widget = _Canvas(settings=settings)
        self.widget.observe(self._refit, "points")
        self.reset()

    def reset(self) -> None:
        self.widget.points = [list(point) for point in self._start]

    def _refit(self, _: Any) -> None:
        self.widget.view = describe(self.widget.points, self._equations)

    def _still(self) -> Picture:
        view, picture = self.widget.view, SquaredResiduals(*LIMITS)
        details = view["details"]
        if self._equations:
            rows = zip(view["gram"], view["moments"], strict=True)
            details = [
                *details,
                "",
                "XᵀXθ = Xᵀy:",
                *(f"{a} θ₀ + {b} θ₁ = {c}" for (a, b), c in rows),
            ]
        points = np.reshape(self.widget.points, (-1, 2))
        picture.update(points, view["line"], view["headline"], details)
        return picture


def drag_points(equations: bool = True) -> DragPoints:
    """Drag, add and remove apartments. With `equations`, the normal equations are shown too."""
    return DragPoints(bool(equations))
