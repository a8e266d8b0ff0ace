"""Explorers: pictures with controls, drawn by the browser. Each works with no arguments."""

from ..workbench.panel import workbench
from .arrow import gradient_arrow
from .classes import sigmoid_fit, threshold
from .conditioning import collinearity
from .descent_path import descent
from .drag import drag_points
from .folding import folds
from .gradients import step_size
from .lines import first_slider, gradient_to_zero, line_fit
from .matrices import matrix_product, plane_fit
from .samples import growing_sample
from .validation import degree, features, ridge

__all__ = [
    "collinearity",
    "degree",
    "descent",
    "drag_points",
    "features",
    "first_slider",
    "folds",
    "gradient_arrow",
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
