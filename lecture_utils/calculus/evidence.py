"""Decide whether two expressions are equal, and say how strong the evidence is."""

import random
from dataclasses import dataclass
from typing import Any

import sympy as sp

from . import explicit, symbolic

POINTS, DIGITS = 6, 120
# What sympy raises when its matrix algebra has no rule for an expression.
SYMPY_GAVE_UP = (AttributeError, NotImplementedError, TypeError, ValueError)


@dataclass(frozen=True)
class Verdict:
    equal: bool
    evidence: str = ""
    difference: Any = None  # new − old, or None if the shapes differ
    remark: str = ""


def compare(new: Any, old: Any) -> Verdict:
    """Written-out entries decide. Algebra for general sizes can only strengthen their verdict,
    because sympy returns zero for some matrix derivatives that it does not know."""
    if new == 0 and old.is_Matrix:
        new = sp.ZeroMatrix(*old.shape)
    symbols = explicit.size_symbols([new, old])
    sizes = explicit.distinct_sizes(symbols)
    where = _sizes_in_words(sizes)
    new_entries, old_entries = (explicit.written_out(side, sizes) for side in (new, old))
    if new_entries.shape != old_entries.shape:
        shapes = [" × ".join(map(str, getattr(side, "shape", (1, 1)))) for side in (new, old)]
        return Verdict(False, remark=f"Its shape is {shapes[0]}, but {shapes[1]} is needed.")

    general = _general_difference(new, old)
    gap = new_entries - old_entries
    if not _vanishes_at_random_points(gap, old_entries):
        if general is not None and _describes(general, gap, sizes):
            return Verdict(False, difference=general)
        return Verdict(False, difference=gap[0] if len(gap) == 1 else gap, remark=where)

    proviso = ", if the inverse exists" if new.has(sp.Inverse) or old.has(sp.Inverse) else ""
    if general is not None and _is_zero(general):
        return Verdict(True, ("for all sizes" if symbols else "exact") + proviso)

    # One small case can agree by accident, so a second, larger one is tried too.
    # An inverse is slow to write out, so then only the number of rows grows.
    larger = sizes | {symbol: sizes[symbol] + 1 for symbol in (symbols[:1] if proviso else symbols)}
    old_entries = explicit.written_out(old, larger)
    larger_gap = explicit.written_out(new, larger) - old_entries
    if not _vanishes_at_random_points(larger_gap, old_entries):
        shown = larger_gap[0] if len(larger_gap) == 1 else larger_gap
        return Verdict(False, difference=shown, remark=_sizes_in_words(larger))
    if all(map(_simplifies_to_zero, gap)):
        return Verdict(True, f"exact {where}".strip() + proviso)
    return Verdict(True, f"numerical, at {POINTS} random points {where}".strip() + proviso)


def _sizes_in_words(sizes: dict[sp.Symbol, int]) -> str:
    return "at " + ", ".join(f"{name} = {size}" for name, size in sizes.items()) if sizes else ""


def _general_difference(new: Any, old: Any) -> Any:
    try:
        return symbolic.difference(new, old)
    except SYMPY_GAVE_UP:
        return None


def _describes(general: Any, gap: sp.Matrix, sizes: dict[sp.Symbol, int]) -> bool:
    """Whether the short, general form of a difference really is that difference."""
    try:
        return _vanishes_at_random_points(explicit.written_out(general, sizes) - gap, gap)
    except SYMPY_GAVE_UP:
        return False


def _is_zero(expression: Any) -> bool:
    return bool(expression.is_ZeroMatrix if expression.is_Matrix else expression == 0)


def _simplifies_to_zero(entry: Any) -> bool:
    numerator = sp.expand(sp.numer(sp.together(entry)))
    return bool(numerator == 0 or sp.simplify(numerator) == 0)


def _vanishes_at_random_points(gap: sp.Matrix, reference: sp.Matrix) -> bool:
    rng = random.Random(0)
    symbols = sorted(gap.free_symbols | reference.free_symbols, key=str)
    tolerance = 1e-12 if gap.has(sp.Float) else 1e-40
    for attempt in range(POINTS):
        point = {symbol: _sample(symbol, rng, attempt) for symbol in symbols}
        for entry, size in zip(gap.xreplace(point), reference.xreplace(point), strict=True):
            error, allowed = abs(entry.evalf(DIGITS)), tolerance * (1 + abs(size.evalf(DIGITS)))
            if not (error.is_comparable and allowed.is_comparable and error <= allowed):
                return False
    return True


def _sample(symbol: sp.Symbol, rng: random.Random, attempt: int) -> Any:
    """Small and large values of each sign, and then mixtures."""
    reach = 3 if attempt % 3 else 60
    value = sp.Float(rng.uniform(reach / 4, reach), DIGITS)
    size = sp.ceiling(value) if symbol.is_integer else value
    negative = rng.random() < 0.5 if attempt > 3 else attempt % 2
    return -size if symbol.is_negative or (negative and not symbol.is_nonnegative) else size
