"""Type aliases that the whole package shares."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]  # of floats
Labels: TypeAlias = NDArray[Any]  # of classes: numbers, booleans or text
Indices: TypeAlias = NDArray[np.intp]
Split: TypeAlias = tuple[Indices, Indices]  # the rows to train on, and the rows to test
ScalarFunction: TypeAlias = Callable[[Array], float]
