"""Least squares in exact fractions: the truth that the solvers are tested against."""

from fractions import Fraction

import numpy as np


def exact_theta(X, y, intercept=True, degree=1, ridge=0):
    rows = [
        [Fraction(1)] * intercept + [Fraction(x) ** k for x in row for k in range(1, degree + 1)]
        for row in np.asarray(X, dtype=float).reshape(len(y), -1)
    ]
    A = np.array(rows, dtype=object)
    b = np.array([Fraction(float(value)) for value in y], dtype=object)
    system = np.column_stack([A.T @ A, A.T @ b])
    for j in range(intercept, len(system)):
        system[j, j] += Fraction(ridge)
    for j in range(len(system)):
        system[j] /= system[j, j]
        for i in set(range(len(system))) - {j}:
            system[i] -= system[i, j] * system[j]
    return system[:, -1].astype(float)
