"""What the reader moves. Each control is a value too, and has an ipywidget that stands for it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets

from .values import Value, as_value

Refer = Callable[[Any], int]  # gives a value's place in the description


class Control(Value):
    kind = ""
    options: list[Any]  # the settings that a table is worked out for

    def __init__(self, name: str, label: str, start: Any, enabled: Any = True) -> None:
        super().__init__("control", data=name)
        self.name, self.label, self.start, self.enabled = name, label, start, as_value(enabled)

    def widget(self) -> Any:
        raise NotImplementedError

    def constrain(self, widget: Any, read: Callable[[Value], Any]) -> None:
        widget.disabled = not read(self.enabled)

    def described(self, refer: Refer) -> dict[str, Any]:
        enabled = refer(self.enabled)
        return {"kind": self.kind, "name": self.name, "label": self.label, "enabled": enabled}


class Slider(Control):
    """Without a `step`, it has between 100 and 1000 round positions.

    `offset` maps other sliders to numbers. The slider then stands at its own value plus those
    multiples of theirs, as a line's height at x = 1970 is intercept + 1970 · slope. `start` and
    `ends` are such positions.
    """

    kind = "slider"

    def __init__(
        self,
        name: str,
        label: str,
        start: float,
        ends: Sequence[float],
        step: float | None = None,
        offset: Mapping["Slider", float] | None = None,
        enabled: Any = True,
    ) -> None:
        self.step = float(step or 10.0 ** np.floor(np.log10((ends[1] - ends[0]) / 100)))
        self.decimals = max(0, -int(np.floor(np.log10(self.step))))
        self.ends, self._others = (float(ends[0]), float(ends[1])), dict(offset or {})
        self.offset = as_value(sum(other * k for other, k in self._others.items() if k))
        self.most = as_value(self.ends[1])
        shift = sum(other.start * k for other, k in self._others.items())
        super().__init__(name, label, self._snapped(start) - shift, enabled)

    def _snapped(self, position: float) -> float:
        return round(round(position / self.step) * self.step, self.decimals)

    @property
    def position(self) -> Any:
        return self + self.offset

    @property
    def options(self) -> list[Any]:  # type: ignore[override]
        low, high = self.ends
        return [self._snapped(x) for x in np.arange(low, high + self.step / 2, self.step).tolist()]

    def widget(self) -> Any:
        shifts = [np.multiply(other.ends, k) for other, k in self._others.items()]
        low, high = self.ends[0] - sum(map(max, shifts)), self.ends[1] - sum(map(min, shifts))
        shown = {"readout_format": f".{self.decimals}f", "description": self.label}
        return widgets.FloatSlider(self.start, min=low, max=high, step=self.step, **shown)

    def described(self, refer: Refer) -> dict[str, Any]:
        steps = {"step": self.step, "decimals": self.decimals, "offset": refer(self.offset)}
        return {**super().described(refer), "ends": [self.ends[0], refer(self.most)], **steps}


class Counter(Slider):
    """A slider over whole numbers. `most` is a value that it may not exceed."""

    def __init__(
        self,
        name: str,
        label: str,
        start: int,
        ends: tuple[int, int],
        most: Value | None = None,
        enabled: Any = True,
    ) -> None:
        super().__init__(name, label, start, ends, 1, enabled=enabled)
        self.most = self.most if most is None else most

    def _snapped(self, position: float) -> int:
        return round(position)

    def widget(self) -> Any:
        low, high = map(int, self.ends)
        return widgets.IntSlider(self.start, min=low, max=high, description=self.label)

    def constrain(self, widget: Any, read: Callable[[Value], Any]) -> None:
        super().constrain(widget, read)
        widget.max = int(read(self.most))


class Choice(Control):
    """A slider over a list of options, or over a mapping from each option to its label."""

    kind = "choice"

    def __init__(self, name: str, label: str, start: Any, options: Any) -> None:
        super().__init__(name, label, start)
        self.options = list(options)
        self._labels = list(options.values() if isinstance(options, Mapping) else map(str, options))

    def widget(self) -> Any:
        kind = widgets.Dropdown if self.kind == "menu" else widgets.SelectionSlider
        pairs = list(zip(self._labels, self.options, strict=True))
        return kind(value=self.start, options=pairs, description=self.label)

    def described(self, refer: Refer) -> dict[str, Any]:
        return {**super().described(refer), "options": self.options, "labels": self._labels}


class Menu(Choice):
    kind = "menu"


class Switch(Control):
    kind = "switch"
    options = [False, True]

    def widget(self) -> Any:
        return widgets.Checkbox(self.start, description=self.label)


class _PointList(traitlets.HasTraits):
    value: Any = traitlets.List()


class Points(Control):
    """Up to `most` points that are dragged within `limits`. `x` and `y` are arrays of them."""

    kind = "points"

    def __init__(self, name: str, start: Any, names: Sequence[str], limits: Any, most: int) -> None:
        super().__init__(name, name, np.asarray(start).tolist())
        self.x, self.y = Value("column", self, 0), Value("column", self, 1)
        grain = 10.0 ** np.round(np.log10(np.ptp(limits, axis=1) / 1000))
        self._setting = {
            "names": list(names),
            "limits": np.asarray(limits).tolist(),
            "grain": grain.tolist(),
            "most": most,
        }

    def widget(self) -> Any:
        return _PointList(value=self.start)

    def described(self, refer: Refer) -> dict[str, Any]:
        return {**super().described(refer), **self._setting}
