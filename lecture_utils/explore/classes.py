"""The explorers of classification: a sigmoid through two classes, and a threshold."""

from typing import Any

import numpy as np

from .. import datasets, lecture
from .._display import number
from .._features.target import read_labels, read_target, two_classes
from ..models.columns import add_ones
from ..models.logistic import fit_logistic
from ..plots.picture import BEST, BLUE, CHOICE, DOTS, FONT, GREY, INK, MODEL, VERMILION, Picture
from .explorer import Explorer, slider


class SigmoidFit(Picture):
    alt = (
        "Left: houses at heights 0 and 1 against their size, with an S-shaped curve between them. "
        "Right: contours of the log loss over bias and weight, with the chosen curve as one point."
    )
    ranges = [(-4.0, 4.0), (-2.0, 6.0)]

    def __init__(self) -> None:
        super().__init__()
        data = datasets.ames_classes()
        self.x, self.y = data.X["size"].to_numpy(), data.y.to_numpy()
        best = fit_logistic(self.x, self.y)
        self.X, self.best = add_ones(self.x), best.theta
        left, right = self.panels((data.label("size"), "P(expensive)"), ("bias θ₀", "weight θ₁"))
        self.grid = np.linspace(-2.5, 4.5, 200)
        left.set(xlim=(-2.5, 4.5), ylim=(-0.08, 1.08))
        left.plot(self.x, self.y, **{**DOTS, "alpha": 0.5, "markeredgewidth": 0})
        self.curve = self.moving_line(left, "your curve", **MODEL)

        biases, weights = (np.linspace(*ends, 50) for ends in self.ranges)
        losses = [[self.mean_loss(b, w) for b in biases] for w in weights]
        levels = best.loss + np.array([0.02, 0.08, 0.2, 0.45, 0.9, 1.5])
        right.contour(biases, weights, losses, levels, colors=GREY, linewidths=1)
        right.plot([], [], color=GREY, linewidth=1, label="equal loss")
        right.plot(*self.best, label="lowest loss", **BEST)
        self.point = self.moving_line(right, "your θ", clip_on=False, **CHOICE)

    def mean_loss(self, bias: float, weight: float) -> float:
        return lecture.log_loss(self.X, self.y, np.array([bias, weight])) / len(self.y)

    def update(self, bias: float, weight: float) -> None:
        self.curve.set_data(self.grid, lecture.sigmoid(bias + weight * self.grid))
        self.point.set_data([bias], [weight])
        score = f"{number(bias, 3)} {'−' if weight < 0 else '+'} {number(abs(weight), 3)} · size"
        loss = self.mean_loss(bias, weight)
        self.caption.set_text(f"h = g({score})        mean log loss {loss:.3f}")


class Threshold(Picture):
    alt = (
        "Left: how many rows of each class get each probability, with a line at the threshold. "
        "Right: the confusion matrix that this threshold gives."
    )

    def __init__(self, y: Any, probabilities: Any) -> None:
        super().__init__()
        labels, name = read_labels(y, None, len(y))
        self.probabilities = read_target(probabilities, None, len(labels))[0]
        if self.probabilities.min() < 0 or self.probabilities.max() > 1:
            raise ValueError("Probabilities must lie between 0 and 1. Use predict_proba.")
        classes = two_classes(labels, name)
        self.positive = labels == classes[1]
        names = [f"{name} = {label}"[:24] for label in classes]

        left, right = self.panels(
            (f"P({names[1]})", "rows"), ("predicted", "actual"), widths=[3, 2]
        )
        bins = np.linspace(0, 1, 21).tolist()
        left.hist(
            self.probabilities[~self.positive], bins, color=(BLUE, 0.45), label=f"actual {names[0]}"
        )
        look: dict[str, Any] = {"histtype": "step", "hatch": "//", "color": VERMILION, "lw": 2}
        left.hist(self.probabilities[self.positive], bins, label=f"actual {names[1]}", **look)
        left.set_xlim(-0.02, 1.02)
        self.line = self.moving(left.axvline(0, color=INK, linewidth=3, label="threshold"))

        right.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5))
        for axis in (right.xaxis, right.yaxis):
            axis.set_ticks([0, 1], [str(label)[:10] for label in classes], parse_math=False)
        right.imshow(np.eye(2), cmap="Blues", vmin=0, vmax=5, aspect="auto")
        kinds = ["true negatives", "false positives", "false negatives", "true positives"]
        self.counts = []
        for (row, column), kind in zip(np.ndindex(2, 2), kinds, strict=True):
            right.text(column, row + 0.25, kind, ha="center", size=FONT - 1)
            self.counts.append(self.moving(right.text(column, row, "", ha="center", size=20)))

    def update(self, threshold: float) -> None:
        predicted = self.probabilities >= threshold
        counts = np.bincount(2 * self.positive + predicted, minlength=4)
        for label, value in zip(self.counts, counts, strict=True):
            label.set_text(f"{value:,}")
        self.line.set_xdata([threshold, threshold])
        accuracy = np.mean(predicted == self.positive)
        self.caption.set_text(f"threshold {threshold:.2f}:   accuracy {accuracy:.1%}")


def sigmoid_fit() -> Explorer:
    """Fit a logistic curve by hand."""
    picture = SigmoidFit()
    controls = {
        "bias": slider("bias θ₀", -2, picture.ranges[0], 0.05),
        "weight": slider("weight θ₁", 1, picture.ranges[1], 0.05),
    }
    return Explorer(picture, controls, best=picture.best.tolist())


def threshold(y: Any = None, probabilities: Any = None) -> Explorer:
    """Turn probabilities into classes. Without arguments, it uses lesson 07's model."""
    if (y is None) != (probabilities is None):
        raise ValueError("Pass both the labels y and their probabilities, or neither.")
    if y is None:
        data = datasets.ames_classes()
        y, probabilities = data.y, fit_logistic(data.X, data.y).predict_proba(data.X)
    picture = Threshold(y, probabilities)
    return Explorer(picture, {"threshold": slider("threshold", 0.5, (0, 1), 0.01)})
