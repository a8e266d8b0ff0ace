"""Homework: what a problems file and a homework notebook call. Marking itself needs nbgrader."""

from .checks import check_expression, check_function, check_lines, check_numbers
from .identity import rng
from .problems import Written, variant
from .scoring import score

__all__ = [
    "Written",
    "check_expression",
    "check_function",
    "check_lines",
    "check_numbers",
    "rng",
    "score",
    "variant",
]
