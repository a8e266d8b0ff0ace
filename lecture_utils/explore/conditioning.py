"""The explorer of lesson 06: as two features become alike, the bowl of J becomes a trough."""

import numpy as np

from .._display import number
from ..plots.picture import BEST, BLUE, DOTS, GREY, Picture
from .explorer import Explorer, choice


class Collinearity(Picture):
    alt = (
        "Left: two features plotted against each other. Right: contours of J, which stretch from "
        "circles to a trough as the correlation nears 1, with fits to noisy data spread along it."
    )
    truth = np.array([1.0, 1.0])

    def __init__(self) -> None:
        super().__init__()
        rng = np.random.default_rng(0)
        self.unrelated = np.linalg.qr(rng.normal(size=(30, 2)))[0] * np.sqrt(30)
        self.noise = rng.normal(size=(30, 40))
        left, right = self.panels(("feature 1 (standardised)", "feature 2"), ("θ₁", "θ₂"))
        left.set(xlim=(-3.5, 3.5), ylim=(-3.5, 3.5), aspect=1)
        right.set(xlim=(-4, 6), ylim=(-4, 6), aspect=1)
        self.rows = self.moving_line(left, **{**DOTS, "markersize": 5})
        self.contours = self.moving_line(right, "equal J", color=GREY, linewidth=1.2)
        look = {**DOTS, "color": BLUE, "markersize": 5, "mfc": "white"}
        self.estimates = self.moving_line(right, "fits to 40 noisy samples", **look)
        self.moving_line(right, "true θ", **BEST).set_data(*self.truth[:, None])

    def update(self, correlation: float) -> None:
        X = self.unrelated @ np.array([[1, correlation], [0, np.sqrt(1 - correlation**2)]])
        self.rows.set_data(*X.T)
        _, s, Vt = np.linalg.svd(X, full_matrices=False)
        angles = np.append(np.linspace(0, 2 * np.pi, 200), np.nan)
        ellipse = np.column_stack([np.cos(angles), np.sin(angles)]) / np.maximum(s, 0.01) @ Vt
        self.contours.set_data(*np.vstack([self.truth + r * ellipse for r in (4, 9, 14, 19)]).T)
        if correlation == 1:
            self.estimates.set_data([], [])
            self.caption.set_text("rank 1: every θ along the floor of the trough fits equally well")
            return
        estimates = np.linalg.lstsq(X, (X @ self.truth)[:, None] + self.noise)[0]
        self.estimates.set_data(*estimates)
        self.caption.set_text(
            f"condition number κ = {number(s[0] / s[1], 3)}        "
            f"θ₁ ranges from {number(estimates[0].min(), 2)} to {number(estimates[0].max(), 2)}"
        )


def collinearity() -> Explorer:
    """Make two features more and more alike."""
    steps = [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999, 1]
    return Explorer(Collinearity(), {"correlation": choice("correlation", 0.8, steps)})
