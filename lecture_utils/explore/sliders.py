"""Each explorer is a picture and the controls that are passed to its `update` method."""

from typing import Any

import ipywidgets as widgets

from ..calculus.identities import IDENTITIES
from ..data import datasets
from ..data.datasets import Dataset
from ..models.logistic import fit_logistic
from ..plots import classes, conditioning, gradients, lines, matrices, validation
from ..plots.descent import DescentPath
from ..plots.picture import power_of_ten
from .base import Explorer, choice, counter, labelled, slider, switch


def first_slider() -> Explorer:
    """One slider, to show that widgets work."""
    return Explorer(lines.FirstLine(), {"slope": slider("slope", 1, (-2, 2), 0.1)})


def _line_by_hand(picture: lines.HandFit) -> Explorer:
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
    return _line_by_hand(lines.LineFit(data or datasets.apartments()))


def plane_fit() -> Explorer:
    """Tilt a plane over the area and bedrooms of the five houses."""
    picture = matrices.PlaneFit()
    controls = {
        "intercept": slider("intercept θ₀", 50, (-100, 100), 1),
        "area": slider("area θ₁", 0.1, (0, 0.12), 0.001),
        "bedrooms": slider("bedrooms θ₂", 30, (0, 120), 1),
    }
    return Explorer(picture, controls, best=picture.best.tolist())


def matrix_product() -> Explorer:
    """Multiply X by θ one row at a time."""
    return Explorer(matrices.RowTimesTheta(), {"row": counter("row of X", 1, (1, 5))})


def step_size() -> Explorer:
    """Check a gradient identity by finite differences, with any step."""
    names = [(f"{key}: {formula}", key) for key, (formula, _) in IDENTITIES.items()]
    controls = {
        "identity": widgets.Dropdown(options=names, value=2, **labelled("identity", 390)),
        "rows": counter("rows", 2, (1, 5), 210),
        "columns": counter("columns", 3, (1, 5), 220),
        "step": choice("step h", -5, [(power_of_ten(e), e) for e in gradients.EXPONENTS]),
    }

    def fix_the_example_at_two_by_two() -> None:
        fixed = controls["identity"].value == "example"
        controls["rows"].disabled = controls["columns"].disabled = fixed

    return Explorer(gradients.StepSize(), controls, constrain=fix_the_example_at_two_by_two)


def gradient_to_zero() -> Explorer:
    """Move a line until the gradient and Xᵀr vanish together."""
    return _line_by_hand(lines.GradientToZero())


def growing_sample() -> Explorer:
    """Fit price to area on more and more of the Ames sales."""
    picture = lines.GrowingSample()
    return Explorer(picture, {"rows": choice("rows included", 10, picture.sizes)})


def folds() -> Explorer:
    """Step through the folds of a cross-validation, each with its own line and error."""
    picture = validation.FoldByFold()
    controls = {
        "k": counter("K", 5, (2, picture.n), 400),
        "fold": counter("fold", 1, (1, 5), 400),
        "shuffle": switch("shuffle", True),
        "seed": counter("seed", 0, (0, 9), 300),
    }

    def keep_the_fold_within_k() -> None:
        controls["fold"].max = controls["k"].value
        controls["seed"].disabled = not controls["shuffle"].value

    return Explorer(picture, controls, play=("fold", 900), constrain=keep_the_fold_within_k)


def degree() -> Explorer:
    """Raise a polynomial's degree, and watch training and validation error part."""
    return Explorer(validation.Degree(), {"degree": counter("degree", 1, (1, 12), 520)})


def collinearity() -> Explorer:
    """Make two features more and more alike."""
    steps = [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999, 1]
    return Explorer(conditioning.Collinearity(), {"correlation": choice("correlation", 0.8, steps)})


def ridge() -> Explorer:
    """Calm a degree 12 polynomial with a ridge penalty."""
    picture = validation.Ridge()
    steps = [(power_of_ten(exponent), exponent) for exponent in picture.settings]
    return Explorer(picture, {"strength": choice("ridge strength λ", -9, steps)})


def sigmoid_fit() -> Explorer:
    """Fit a logistic curve by hand."""
    picture = classes.SigmoidFit()
    controls = {
        "bias": slider("bias θ₀", -2, picture.ranges[0], 0.05),
        "weight": slider("weight θ₁", 1, picture.ranges[1], 0.05),
    }
    return Explorer(picture, controls, best=picture.best.tolist())


def descent() -> Explorer:
    """Follow gradient descent step by step, at any learning rate."""
    picture = DescentPath()
    controls = {
        "rate": slider("rate α", 0.05, (0.01, 0.3), 0.01),
        "step": counter("step", 10, (0, picture.steps)),
    }
    return Explorer(picture, controls, play=("step", 200))


def threshold(y: Any = None, probabilities: Any = None) -> Explorer:
    """Turn probabilities into classes. Without arguments, it uses lesson 07's model."""
    if (y is None) != (probabilities is None):
        raise ValueError("Pass both the labels y and their probabilities, or neither.")
    if y is None:
        data = datasets.ames_classes()
        y, probabilities = data.y, fit_logistic(data.X, data.y).predict_proba(data.X)
    picture = classes.Threshold(y, probabilities)
    return Explorer(picture, {"threshold": slider("threshold", 0.5, (0, 1), 0.01)})


def features() -> Explorer:
    """Choose features of the Ames sales, and see the cross-validated error."""
    picture = validation.FeatureChoice()
    return Explorer(picture, {name: switch(name, name == "area") for name in picture.ames.X})
