"""More columns, and the lasso's way of dropping some (lesson 12)."""

import numpy as np

from .._types import Array


def cross_terms(features: Array) -> Array:
    """The features, then the product of each pair of them."""
    first, second = np.triu_indices(features.shape[1], 1)
    return np.hstack([features, features[:, first] * features[:, second]])


def soft_threshold(z: Array, strength: float | Array) -> Array:
    """The θ that minimises ½(θ − z)² + λ|θ|: z moved towards 0 by λ, but not past it."""
    return np.sign(z) * np.maximum(np.abs(z) - strength, 0)
