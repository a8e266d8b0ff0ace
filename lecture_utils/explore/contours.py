"""The contours of J over two coefficients, which several explorers draw."""

import numpy as np
from matplotlib.axes import Axes

from .._types import Array
from ..models.linear import fit
from ..plots.picture import BEST, GREY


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
