"""Lecture B's identities, checked on random matrices that are square only where they must be."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .._arguments import whole_number
from .._display import Table, number
from .._types import Array
from .gradient_check import GradientCheck, check_gradient

LARGEST_SIZE = 30
tr = np.linalg.trace


@dataclass(frozen=True)
class Claim:
    """The claim that `gradient` is the gradient of `f` at the matrix `at`."""

    f: Callable[[Array], Any]  # it also takes a stack of matrices
    gradient: Array
    at: Array


def _first(rng: np.random.Generator, m: int, n: int) -> Claim:
    A, B = rng.normal(size=(m, n)), rng.normal(size=(n, m))
    return Claim(lambda A: tr(A @ B), B.T, A)


def _second(rng: np.random.Generator, m: int, n: int) -> Claim:
    """It holds for any f. Here f(A) = Σ bᵢⱼ sin aᵢⱼ, whose gradient has entries bᵢⱼ cos aᵢⱼ."""
    A, B = rng.normal(size=(m, n)), rng.normal(size=(m, n))
    return Claim(lambda At: np.sum(B * np.sin(At.mT), axis=(-2, -1)), (B * np.cos(A)).T, A.T)


def _third(rng: np.random.Generator, m: int, n: int) -> Claim:
    A, B, C = rng.normal(size=(m, n)), rng.normal(size=(n, n)), rng.normal(size=(m, m))
    return Claim(lambda A: tr(A @ B @ A.mT @ C), C @ A @ B + C.T @ A @ B.T, A)


def _fourth(rng: np.random.Generator, m: int, n: int) -> Claim:
    A, B, C = rng.normal(size=(m, n)), rng.normal(size=(n, n)), rng.normal(size=(m, m))
    return Claim(lambda At: tr(At.mT @ B @ At @ C), B.T @ A.T @ C.T + B @ A.T @ C, A.T)


def _example(rng: np.random.Generator, m: int, n: int) -> Claim:
    """Always 2 × 2."""
    A = rng.normal(size=(2, 2))
    gradient = np.array([[3 / 2, 10 * A[0, 1]], [A[1, 1], A[1, 0]]])

    def f(A: Array) -> Array:
        return 3 / 2 * A[..., 0, 0] + 5 * A[..., 0, 1] ** 2 + A[..., 1, 0] * A[..., 1, 1]

    return Claim(f, gradient, A)


def _false(rng: np.random.Generator, m: int, n: int) -> Claim:
    """True only if B and C are symmetric, which is why tests must not use symmetric matrices."""
    A, B, C = rng.normal(size=(m, n)), rng.normal(size=(n, n)), rng.normal(size=(m, m))
    return Claim(lambda A: tr(A @ B @ A.mT @ C), 2 * C @ A @ B, A)


IDENTITIES: dict[int | str, tuple[str, Callable[[np.random.Generator, int, int], Claim]]] = {
    1: ("∇ tr(AB) = Bᵀ", _first),
    2: ("∇ by Aᵀ of f(A) = (∇ f(A))ᵀ", _second),
    3: ("∇ tr(ABAᵀC) = CAB + CᵀABᵀ", _third),
    4: ("∇ by Aᵀ of tr(ABAᵀC) = BᵀAᵀCᵀ + BAᵀC", _fourth),
    "example": ("the 2 × 2 example", _example),
    "false": ("∇ tr(ABAᵀC) = 2CAB", _false),
}


def _generator(rows: int, columns: int, seed: int) -> np.random.Generator:
    if max(whole_number("rows", rows, 1), whole_number("columns", columns, 1)) > LARGEST_SIZE:
        raise ValueError(f"rows and columns may be at most {LARGEST_SIZE}.")
    return np.random.default_rng(whole_number("seed", seed, 0))


def claim(which: int | str, rows: int, columns: int, seed: int = 0) -> Claim:
    if which not in IDENTITIES:
        raise ValueError(f"Choose an identity from {list(IDENTITIES)}, not {which!r}.")
    return IDENTITIES[which][1](_generator(rows, columns, seed), rows, columns)


def check_identity(
    which: int | str, rows: int = 2, columns: int = 3, seed: int = 0
) -> GradientCheck:
    """Check gradient identity 1, 2, 3 or 4, the "example" or a "false" one, on a random A."""
    made = claim(which, rows, columns, seed)
    result = check_gradient(made.f, made.gradient, made.at)
    return replace(result, message=f"{IDENTITIES[which][0]}. {result.message}")


@dataclass(frozen=True, repr=False)
class TraceCheck(Table):
    ok: bool = False


def check_trace_properties(rows: int = 2, columns: int = 3, seed: int = 0) -> TraceCheck:
    """Compute both sides of the four trace properties on random matrices. `.ok` sums them up."""
    rng = _generator(rows, columns, seed)
    A, B = rng.normal(size=(rows, columns)), rng.normal(size=(columns, rows))
    C, D = rng.normal(size=(2, columns, columns))
    c = rng.normal()
    square = f"{columns} × {columns}"
    sides = [
        ("tr(AB) = tr(BA)", f"{rows} × {columns}", tr(A @ B), tr(B @ A)),
        ("tr(A) = tr(Aᵀ)", square, tr(C), tr(C.T)),
        ("tr(A + B) = tr(A) + tr(B)", square, tr(C + D), tr(C) + tr(D)),
        ("tr(cA) = c tr(A)", square, tr(c * C), c * tr(C)),
    ]
    errors = [abs(left - right) for *_, left, right in sides]
    table = [
        [
            name,
            shape,
            number(left),
            number(right),
            "below 1e-12" if error < 1e-12 else number(error),
        ]
        for (name, shape, left, right), error in zip(sides, errors, strict=True)
    ]
    header = ["property", "shape of A", "left side", "right side", "error"]
    return TraceCheck(header, table, ok=bool(max(errors) < 1e-12))
