"""The symbols of the lessons' derivations."""

import sympy as sp

n, m, p = sp.symbols("n m p", integer=True, positive=True)
X, y, theta = sp.MatrixSymbol("X", n, p), sp.MatrixSymbol("y", n, 1), sp.MatrixSymbol("theta", p, 1)
SHAPES = {"X": "n x p", "y": "n", "theta": "p"}  # the same, for typed derivations
