"""Measure one slope of a function, and how far the measurement can be trusted.

The right step depends on the function. So steps grow eightfold from a tiny one, and at each a
quartic is fitted to nine values of f. While its misfit stays level, the misfit is rounding, and a
wider step is better. Once the misfit keeps growing, f is bending, and the step before is the one.
"""

from dataclasses import dataclass
from functools import cache
from itertools import count

import numpy as np

from .._types import Array, ScalarFunction

# Unevenly spaced, so that neither a wave nor a pattern in the rounding can fall in with them.
OFFSETS = np.array([-1, 0.9573, -0.7349, 0.6911, -0.4513, 0.4127, -0.1931, 0.1597])
MARGIN = 40  # a slope's error, in units of misfit / step
FARTHEST = 20  # rungs beyond the widest step, at which a flat f is taken to be constant


@dataclass(frozen=True)
class Slope:
    value: float
    error: float
    nearby: float = 0.0  # how steep f is a step away
    is_flat: bool = False
    at_a_kink: bool = False

    def confirms(self, claimed: float) -> bool:
        """Whether agreement with this measurement means anything."""
        is_sharp = self.error <= 1e-3 * abs(self.value)
        is_level = abs(self.value) <= self.error <= 1e-6 * self.nearby
        return is_sharp or is_level or (self.is_flat and claimed == 0)


@dataclass(frozen=True)
class _Rung:
    step: float
    slope: float
    misfit: float
    rounding: float  # the least misfit that can be expected
    change: float


def _sample(f: ScalarFunction, at: Array, index: tuple[int, ...], step: float) -> Array | None:
    """Offsets and values of f, or None if the step leaves f's domain."""
    samples = []
    for offset in (0, *OFFSETS):
        point = at.copy()
        point[index] += offset * step
        try:
            with np.errstate(all="ignore"):
                samples.append(((point[index] - at[index]) / step, f(point)))
        except (ArithmeticError, ValueError):
            return None
        if len(samples) == 3 and samples[0][1] == samples[1][1] == samples[2][1]:
            break  # flat at both ends
    return np.array(samples).T if np.isfinite(samples).all() else None


def measure_slope(f: ScalarFunction, at: Array, index: tuple[int, ...], precision: float) -> Slope:
    """`precision` is the relative rounding error of the numbers that f returns."""
    size = abs(float(at[index]))
    widest = max(size, 1) / 4
    narrowest = max(2.0**-44 * (size or 2.0**-30 * np.abs(at[at != 0]).min(initial=1)), 1e-300)
    first = -int(np.log2(widest) / 3 - np.log2(narrowest) / 3)

    @cache
    def rung(k: int) -> _Rung | None:
        step = widest * 8.0**k
        if (samples := _sample(f, at, index, step)) is None:
            return None
        powers, changes = np.vander(samples[0], 5, increasing=True), samples[1] - samples[1][0]
        quartic = np.linalg.lstsq(powers, changes)[0]
        slope, misfit = quartic[1] / step, np.abs(changes - powers @ quartic).max()
        rounding = precision * (np.abs(samples[1]).max() + size * abs(slope))
        return _Rung(step, slope, misfit, rounding, np.abs(changes).max())

    taken: list[_Rung] = []
    noise, bend = 0.0, None
    for k in count(first):
        is_flat = not any(earlier.change for earlier in taken)
        if k > (FARTHEST if is_flat else 0) or (here := rung(k)) is None:
            break
        if here.misfit > 3 * max(noise, here.rounding):
            wider = rung(k + 1)
            if _keeps_growing(here, wider, rung(k + 2)):
                bend = wider or here
                break
        noise = max(noise, here.misfit, here.rounding)
        taken.append(here)
    if not taken and bend is None:
        raise ValueError("f is not finite on both sides of `at`. Check the gradient elsewhere.")
    return _concluded(taken, widest, bend)


def _keeps_growing(here: _Rung, wider: _Rung | None, wider_still: _Rung | None) -> bool:
    """The edge of f's domain counts as a bend."""
    if wider and wider.misfit < 3 * here.misfit:
        return False
    return not (wider and wider_still) or wider_still.misfit > 16 * here.misfit


def _concluded(taken: list[_Rung], widest: float, bend: _Rung | None) -> Slope:
    if not taken:
        return Slope(bend.slope if bend else 0.0, np.inf, at_a_kink=True)
    steps = np.array([rung.step for rung in taken])
    own_errors = MARGIN * np.maximum.accumulate([max(r.misfit, r.rounding) for r in taken]) / steps
    # Rounding inside f may first show at a wide step, but it spoils the narrow ones too.
    hidden = max((rung.misfit for rung in taken if rung.misfit > 3 * rung.rounding), default=0)
    errors = np.maximum(own_errors, MARGIN * hidden / steps)
    place = int(np.argmin(np.where(steps <= widest, errors, np.inf)))
    best, error = taken[place], float(errors[place])
    for rung, own_error in zip(taken[:place], own_errors, strict=False):
        gap = abs(rung.slope - best.slope)
        if rung.change and gap > error + 10 * own_error:
            error = 2 * gap  # a finer step tells another story, which leaves both in doubt
    slope = Slope(best.slope, error, best.change / best.step, not any(r.change for r in taken))
    # A kink or a jump at the point itself spoils the fit as soon as f's change can be seen at all.
    has_a_kink = bend and error / 1e3 < bend.misfit / bend.step < error * 1e2
    has_a_jump = taken[0].misfit > best.change / 20 > 1e6 * best.rounding
    if (has_a_kink or has_a_jump) and error > 1e-3 * abs(best.slope) and not slope.confirms(1):
        return Slope(best.slope, np.inf, at_a_kink=True)
    return slope


def length(values: Array) -> float:
    """The Euclidean length of all the entries, without overflow or underflow."""
    return float(np.hypot.reduce(np.ravel(values), initial=0))


def relative_error(claimed: Array, measured: Array) -> float:
    size = max(length(claimed), length(measured))
    return length(claimed - measured) / size if size else 0.0
