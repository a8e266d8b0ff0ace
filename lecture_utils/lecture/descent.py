"""Gradient descent (lesson 07)."""

from collections.abc import Callable

from .._types import Array


def gradient_descent(
    gradient: Callable[[Array], Array], start: Array, rate: float, steps: int
) -> Array:
    """Repeat θ ← θ − α ∇J(θ), where α is the rate, and return the last θ."""
    theta = start
    for _ in range(steps):
        theta = theta - rate * gradient(theta)
    return theta
