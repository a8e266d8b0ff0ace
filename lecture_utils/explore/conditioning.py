"""The explorer of lesson 06: as two features become alike, the bowl of J becomes a trough."""

from typing import Any

import numpy as np

from .._display import number
from .coefficients import ellipses
from .kit import (
    BEST,
    CONTOUR,
    DOTS,
    Axis,
    Choice,
    Explorer,
    Look,
    Panel,
    dots,
    line,
    table,
)

CORRELATIONS = [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999, 1]


def collinearity() -> Explorer:
    """Make two features more and more alike."""
    rng, truth = np.random.default_rng(0), np.array([1.0, 1.0])
    unrelated = np.linalg.qr(rng.normal(size=(30, 2)))[0] * np.sqrt(30)
    noise = rng.normal(size=(30, 40))

    def fits(correlation: float) -> dict[str, Any]:
        X = unrelated @ np.array([[1, correlation], [0, np.sqrt(1 - correlation**2)]])
        _, s, Vt = np.linalg.svd(X, full_matrices=False)
        across, up = ellipses(truth, Vt / np.maximum(s, 0.01)[:, None], (4, 9, 14, 19)).round(3)
        caption = "rank 1: every θ along the floor of the trough fits equally well"
        estimates, reach = np.empty((2, 0)), 5.0
        if correlation < 1:
            estimates = np.linalg.lstsq(X, (X @ truth)[:, None] + noise)[0]
            reach = max(reach, np.ceil(1.1 * np.abs(estimates - 1).max()))
            low, high = number(estimates[0].min(), 2), number(estimates[0].max(), 2)
            kappa = number(s[0] / s[1], 3)
            caption = f"condition number κ = {kappa}        θ₁ ranges from {low} to {high}"
        points = {"x1": X[:, 0], "x2": X[:, 1], "theta1": estimates[0], "theta2": estimates[1]}
        return {**points, "across": across, "up": up, "reach": reach, "caption": caption}

    correlation = Choice("correlation", "correlation", 0.8, CORRELATIONS)
    found = table(fits, correlation)
    ends, wide = (-3.5, 3.5), (1 - found.reach, 1 + found.reach)
    features = [dots(found.x1, found.x2, DOTS.but(size=8))]
    bowl = [
        line(found.across, found.up, CONTOUR, "equal J"),
        dots(
            found.theta1,
            found.theta2,
            Look("blue", 1.5, size=7, hollow=True),
            "fits to 40 noisy samples",
        ),
        dots(1, 1, BEST, "true θ"),
    ]
    return Explorer(
        [correlation],
        [
            Panel(
                Axis("feature 1 (standardised)", ends), Axis("feature 2", ends), features, aspect=1
            ),
            Panel(Axis("θ₁", wide), Axis("θ₂", wide), bowl, aspect=1),
        ],
        found.caption,
        "Left: two features plotted against each other. Right: contours of J, which stretch from "
        "circles to a trough as the correlation nears 1, with fits to noisy data spread along it.",
    )
