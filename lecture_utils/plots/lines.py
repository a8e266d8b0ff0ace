"""A line through points: the pictures of lessons 00, 01 and 04."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator

from .._display import number
from ..data import datasets
from ..data.datasets import Dataset
from ..models.design import add_ones
from ..models.inputs import Array
from ..models.linear import equation, fit
from .picture import (
    BEST,
    BLUE,
    CHOICE,
    CLOUD,
    DOTS,
    FONT,
    GREY,
    INK,
    MODEL,
    PALE,
    RESIDUALS,
    VERMILION,
    Picture,
    padded,
    sticks,
)


class FirstLine(Picture):
    alt = "A straight line through the origin. A slider sets its slope."

    def __init__(self) -> None:
        super().__init__(height=300)
        (axes,) = self.panels(("x", "y"))
        axes.set(xlim=(-3, 3), ylim=(-6, 6))
        axes.grid(color=PALE)
        self.line = self.moving_line(axes, **MODEL)

    def update(self, slope: float) -> None:
        self.line.set_data([-3, 3], [-3 * slope, 3 * slope])
        self.caption.set_text(f"y = {number(slope)} · x")


def cost_contours(axes: Axes, X: Array, y: Array, ranges: list[tuple[float, float]]) -> None:
    """Curves of equal J over the two coefficients, with a cross at the lowest point."""
    best = fit(X, y, intercept=False)
    grid = np.stack(np.meshgrid(*(np.linspace(*ends, 120) for ends in ranges)), axis=-1)
    away = grid - best.theta
    cost = best.cost + 0.5 * np.einsum("...i,ij,...j", away, X.T @ X, away)
    levels = best.cost + (cost.max() - best.cost) * np.array([0.05, 0.12, 0.24, 0.42, 0.7]) ** 2
    axes.contour(grid[..., 0], grid[..., 1], cost, levels, colors=GREY, linewidths=1)
    axes.plot([], [], color=GREY, linewidth=1, label="equal J")
    axes.plot(*best.theta, label="lowest J", **BEST)
    axes.set(xlim=ranges[0], ylim=ranges[1])


class HandFit(Picture):
    """The data's first feature, with a line chosen by hand and its residuals."""

    def __init__(self, data: Dataset, *other_panels: tuple[str, str]) -> None:
        super().__init__()
        self.feature, self.target = data.X.columns[0], data.y.name
        self.X, self.y = add_ones(data.X[[self.feature]]), data.y.to_numpy(float)
        if self.X.shape[1] != 2 or not np.ptp(self.X[:, 1]):
            raise ValueError(
                f"A line needs a numeric feature that varies; {self.feature!r} is not."
            )
        x = self.X[:, 1]
        self.best = fit(x, data.y).theta
        spread = self.y.std() or 1.0
        reach = 0.6 * spread / x.std() * np.array([np.hypot(x.mean(), x.std()), 1])
        self.ranges = []
        for centre, half in zip(self.best, reach, strict=True):
            ticks = MaxNLocator(8, steps=[1, 2, 5, 10]).tick_values(centre - half, centre + half)
            self.ranges.append((float(ticks[0]), float(ticks[-1])))

        labels = data.label(self.feature), data.label(self.target)
        widths = [len(other_panels)] + [1] * len(other_panels)
        axes, *self.others = self.panels(labels, *other_panels, widths=widths)
        self.ends = np.array(padded([*x, 0] if abs(x.mean()) < 4 * x.std() else x, 0.05))
        self.ends[0] *= not (self.ends[0] < 0 <= x.min())
        axes.set(
            xlim=self.ends, ylim=padded([*self.y, *(self.best[0] + self.best[1] * self.ends)], 0.45)
        )
        axes.plot(x, self.y, **(DOTS if len(x) < 100 else CLOUD))
        self.residuals = self.moving_line(axes, "residuals", **RESIDUALS)
        self.residuals.set_linewidth(2.2 if len(x) < 100 else 0.2)
        self.line = self.moving_line(axes, "your line", **MODEL)

    def draw_line(self, intercept: float, slope: float) -> Array:
        """Move the line, and return its residuals."""
        theta = np.array([intercept, slope])
        self.line.set_data(self.ends, intercept + slope * self.ends)
        self.residuals.set_data(*sticks(self.X[:, 1], self.y, self.X @ theta))
        r = self.y - self.X @ theta
        formula = equation(self.target, ["", self.feature], theta, intercept=True)
        self.caption.set_text(f"{formula}        J = {number(r @ r / 2)}")
        return r


class LineFit(HandFit):
    alt = (
        "Left: the data, a line and the vertical residuals between them. Right: oval contours of "
        "the cost J over intercept and slope, with the chosen line as one point."
    )

    def __init__(self, data: Dataset) -> None:
        y_unit, x_unit = data.unit(data.y.name), data.unit(data.X.columns[0])
        super().__init__(data, (f"intercept θ₀ ({y_unit})", f"slope θ₁ ({y_unit} per {x_unit})"))
        cost_contours(self.others[0], self.X, self.y, self.ranges)
        self.point = self.moving_line(self.others[0], "your θ", clip_on=False, **CHOICE)

    def update(self, intercept: float, slope: float) -> None:
        self.draw_line(intercept, slope)
        self.point.set_data([intercept], [slope])


class GradientToZero(HandFit):
    alt = (
        "Left: a line with its residuals. Right: for each of the two coefficients, a bar for the "
        "gradient of J and an equal and opposite bar for X transpose times the residuals."
    )

    def __init__(self) -> None:
        super().__init__(datasets.apartments(), ("", "entry 0 ($)"), ("", "entry 1 (1000 $·ft²)"))
        self.units = np.array([1, 1000])
        corners = np.array(np.meshgrid(*self.ranges)).reshape(2, -1).T
        tallest = np.abs([self.gradient(theta) for theta in corners]).max(axis=0) / self.units
        self.bars, self.numbers = [], []
        for axes, top in zip(self.others, tallest, strict=True):
            axes.set(xlim=(-0.6, 1.6), ylim=(-1.05 * top, 1.3 * top))
            axes.set_xticks([0, 1], ["∇J", "Xᵀr"], size=FONT + 1)
            axes.axhline(0, color=INK, linewidth=1)
            bars = axes.bar(
                [0, 1], 0, color=[BLUE, "white"], edgecolor=[BLUE, VERMILION], hatch="//"
            )
            self.bars += [self.moving(bar) for bar in bars]
            self.numbers += [
                self.moving(axes.text(x, 1.1 * top, "", ha="center", size=FONT - 2)) for x in (0, 1)
            ]

    def gradient(self, theta: Array) -> Array:
        return self.X.T @ self.X @ theta - self.X.T @ self.y

    def update(self, intercept: float, slope: float) -> None:
        r = self.draw_line(intercept, slope)
        pairs = np.array([self.gradient(np.array([intercept, slope])), self.X.T @ r]) / self.units
        for bar, label, value in zip(self.bars, self.numbers, pairs.T.ravel(), strict=True):
            bar.set_height(value)
            label.set_text(number(round(value)))


class GrowingSample(Picture):
    alt = (
        "Left: a random sample of Ames sales with its fitted line, beside the line for all sales. "
        "Right: the fitted slope settles near 112 dollars a square foot as rows are added."
    )
    sizes = (3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000, 2000, 2930)

    def __init__(self) -> None:
        super().__init__()
        sales = datasets.ames().table.sample(frac=1, random_state=0)
        self.x, self.y = sales["area"].to_numpy(), sales["price"].to_numpy()
        self.fits = {n: fit(self.x[:n], self.y[:n]) for n in self.sizes}
        left, right = self.panels(
            ("living area (ft²)", "price ($1000s)"), ("rows included", "slope ($ per ft²)")
        )
        self.ends = np.array([0, 5800])
        left.set(xlim=self.ends, ylim=(0, 780))
        whole = self.fits[self.sizes[-1]]
        left.plot(self.ends, whole.predict(self.ends) / 1000, "--", color=INK, label="all rows")
        self.points = self.moving_line(left, **CLOUD)
        self.line = self.moving_line(left, "rows included", **MODEL)

        slopes = [model.theta[1] for model in self.fits.values()]
        right.semilogx(self.sizes, slopes, ".-", color=GREY)
        right.axhline(whole.theta[1], linestyle="--", color=INK)
        right.set_xticks([3, 30, 300, 2930], ["3", "30", "300", "2930"])
        right.set_ylim(padded(slopes))
        self.point = self.moving_line(right, **CHOICE)

    def update(self, rows: int) -> None:
        model = self.fits[rows]
        self.points.set_data(self.x[:rows], self.y[:rows] / 1000)
        self.points.set(markersize=8 if rows < 100 else 4, alpha=1 if rows < 100 else 0.5)
        self.line.set_data(self.ends, (model.theta[0] + model.theta[1] * self.ends) / 1000)
        self.point.set_data([rows], [model.theta[1]])
        formula = equation("price", ["", "area"], model.theta, intercept=True)
        self.caption.set_text(f"{rows:,} rows:  {formula}")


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
