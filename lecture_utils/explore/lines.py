"""A line through points: the explorers of lessons 00, 01 and 04."""

import numpy as np
from matplotlib.ticker import MaxNLocator

from .. import datasets, lecture
from .._display import number
from .._types import Array
from ..datasets import Dataset
from ..models.columns import add_ones
from ..models.linear import fit
from ..models.terms import equation
from ..plots.picture import (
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
from .contours import cost_contours
from .explorer import Explorer, choice, slider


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
        if self.ends[0] < 0 <= x.min():
            self.ends[0] = 0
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
        formula = equation(self.target, ["", self.feature], theta, intercept=True)
        self.caption.set_text(f"{formula}        J = {number(lecture.cost(self.X, self.y, theta))}")
        return self.y - self.X @ theta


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
        return lecture.gradient(self.X, self.y, theta)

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


def first_slider() -> Explorer:
    """One slider, to show that widgets work."""
    return Explorer(FirstLine(), {"slope": slider("slope", 1, (-2, 2), 0.1)})


def _line_by_hand(picture: HandFit) -> Explorer:
    controls = {
        name: slider(label, low + share * (high - low), (low, high))
        for (name, label, share), (low, high) in zip(
            [("intercept", "intercept θ₀", 0.75), ("slope", "slope θ₁", 0.1)],
            picture.ranges,
            strict=True,
        )
    }
    return Explorer(picture, controls, best=picture.best.tolist())


def line_fit(data: Dataset | None = None) -> Explorer:
    """Fit a line by hand to the first feature of a data set (the apartments by default)."""
    if not isinstance(data, Dataset | None):
        raise ValueError("data must be a data set, such as lu.datasets.Dataset(your_table).")
    return _line_by_hand(LineFit(data or datasets.apartments()))


def gradient_to_zero() -> Explorer:
    """Move a line until the gradient and Xᵀr vanish together."""
    return _line_by_hand(GradientToZero())


def growing_sample() -> Explorer:
    """Fit price to area on more and more of the Ames sales."""
    picture = GrowingSample()
    return Explorer(picture, {"rows": choice("rows included", 10, picture.sizes)})
