"""Explorers: controls wired to models and pictures. Each works with no arguments."""

from .bench import workbench
from .drag import drag_points
from .sliders import (
    collinearity,
    degree,
    descent,
    features,
    first_slider,
    folds,
    gradient_to_zero,
    growing_sample,
    line_fit,
    matrix_product,
    plane_fit,
    ridge,
    sigmoid_fit,
    step_size,
    threshold,
)

__all__ = [
    "collinearity",
    "degree",
    "descent",
    "drag_points",
    "features",
    "first_slider",
    "folds",
    "gradient_to_zero",
    "growing_sample",
    "line_fit",
    "matrix_product",
    "plane_fit",
    "ridge",
    "sigmoid_fit",
    "step_size",
    "threshold",
    "workbench",
]
