"""The explorer of lesson 03: how the error of a measured gradient depends on the step."""

from functools import lru_cache

import ipywidgets as widgets
import numpy as np

from .. import lecture
from .._types import Array
from .._widgets import labelled
from ..calculus.differences import relative_error
from ..calculus.identities import IDENTITIES, claim
from ..plots.picture import BLUE, CHOICE, GREY, INK, VERMILION, Picture, power_of_ten
from .explorer import Explorer, choice, counter

EXPONENTS = range(-15, 1)


@lru_cache(maxsize=64)
def _measure(identity: int | str, rows: int, columns: int) -> tuple[Array, Array, Array]:
    """The claimed gradient, and both kinds of measured gradient at every step."""
    made = claim(identity, rows, columns)
    one_sided, central = (
        np.array([method(made.f, made.at, 10.0**exponent) for exponent in EXPONENTS])
        for method in (lecture.one_sided_differences, lecture.central_differences)
    )
    return made.gradient, one_sided, central


class StepSize(Picture):
    alt = (
        "Left: the relative error of a measured gradient against the step, on log scales. It forms "
        "a V. Right: the entries of the formula against the measured entries, on a diagonal."
    )

    def __init__(self) -> None:
        super().__init__(height=360)
        left, right = self.panels(
            ("step h", "relative error"),
            ("formula's entry (scaled)", "measured entry"),
            widths=[3, 2],
        )
        left.set(xlim=(-15.5, 0.5), ylim=(-17, 1), xticks=range(-15, 1, 3), yticks=range(-16, 1, 4))
        left.xaxis.set_major_formatter(power_of_ten)
        left.yaxis.set_major_formatter(power_of_ten)
        self.one_sided = self.moving_line(left, "one-sided", color=VERMILION, lw=2.5, ls="--")
        self.central = self.moving_line(left, "central", color=BLUE, lw=2.5)
        self.step = self.moving_line(left, "your step", color=INK, lw=1.5, ls=":")
        right.set(xlim=(-1.3, 1.3), ylim=(-1.3, 1.3))
        right.axline((0, 0), slope=1, color=GREY, linewidth=1, label="agreement")
        self.entries = self.moving_line(right, **CHOICE)

    def update(self, identity: int | str, rows: int, columns: int, step: int) -> None:
        claimed, one_sided, central = _measure(identity, rows, columns)
        for line, measured in [(self.one_sided, one_sided), (self.central, central)]:
            errors = [relative_error(claimed, slopes) for slopes in measured]
            line.set_data(EXPONENTS, np.log10(np.maximum(errors, 1e-16)))
        self.step.set_data([step, step], [-17, 1])
        chosen = central[EXPONENTS.index(step)]
        size = max(np.abs(claimed).max(), np.abs(chosen).max())
        self.entries.set_data(claimed.ravel() / size, chosen.ravel() / size)
        error = relative_error(claimed, chosen)
        self.caption.set_text(f"{IDENTITIES[identity][0]}        central error {error:.0e}")


def step_size() -> Explorer:
    """Check a gradient identity by finite differences, with any step."""
    names = [(f"{key}: {formula}", key) for key, (formula, _) in IDENTITIES.items()]
    controls = {
        "identity": widgets.Dropdown(options=names, value=2, **labelled("identity", 390)),
        "rows": counter("rows", 2, (1, 5), 210),
        "columns": counter("columns", 3, (1, 5), 220),
        "step": choice("step h", -5, [(power_of_ten(e), e) for e in EXPONENTS]),
    }

    def fix_the_example_at_two_by_two() -> None:
        fixed = controls["identity"].value == "example"
        controls["rows"].disabled = controls["columns"].disabled = fixed

    return Explorer(StepSize(), controls, constrain=fix_the_example_at_two_by_two)
