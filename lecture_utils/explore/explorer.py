"""The one base that every explorer shares: controls above a picture that is updated in place."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np

from .._widgets import Shown, button, labelled, wrapping_row
from ..plots.picture import WIDTH, Picture


class Explorer(Shown):
    """`controls` maps names to widgets, `figure` is the matplotlib figure, and `reset()` goes back.

    `best` holds the control values of a "Best fit" button, and `play` names a control to animate.
    `constrain` may narrow one control's range to suit another's value.
    """

    def __init__(
        self,
        picture: Picture,
        controls: dict[str, Any],
        *,
        best: Sequence[float] | None = None,
        play: tuple[str, int] | None = None,
        constrain: Callable[[], None] = lambda: None,
    ) -> None:
        self._picture, self._constrain, self._busy = picture, constrain, False
        self.controls, self.figure = controls, picture.figure
        self._start = self._values()
        # A fixed shape, so that the page never jumps while a frame loads.
        self._image = widgets.Image(format="jpeg", width=WIDTH, height=picture.height)
        self._image.layout = {"max_width": "100%", "object_fit": "contain", "margin": "0"}

        self._buttons = [button("Reset", self.reset)]
        if best is not None:
            lowest = dict(zip(controls, map(float, best), strict=True))
            self._buttons.append(button("Best fit", lambda: self._set(lowest)))
        self._player = _player(controls[play[0]], play[1]) if play else None
        row = [*controls.values(), *self._buttons, *filter(None, [self._player])]
        self.widget = widgets.VBox(
            [wrapping_row(row), self._image], layout={"max_width": f"{WIDTH}px"}
        )
        self.widget.add_class("lu-explorer")

        # The callback is synchronous on purpose: ipywidgets then merges the events of a fast drag.
        for control in controls.values():
            control.observe(lambda _: self._set({}), "value")
        self._set({})

    def reset(self) -> None:
        if self._player:
            self._player.playing = False
        self._set(self._start)

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _set(self, values: Mapping[str, Any]) -> None:
        """Move any number of controls, then draw once."""
        if self._busy:
            return
        self._busy = True
        try:
            self._constrain()
            for name, value in values.items():
                self.controls[name].value = value
                self._constrain()
            self._picture.update(**self._values())
            self._image.value = self._picture.jpeg()
        finally:
            self._busy = False

    def _still(self) -> Picture:
        return self._picture


def _player(control: Any, milliseconds: int) -> widgets.Play:
    player = widgets.Play(control.value, min=control.min, max=control.max, interval=milliseconds)
    player.show_repeat, player.layout.width = False, "80px"
    widgets.jslink((player, "value"), (control, "value"))
    widgets.dlink((control, "max"), (player, "max"))
    return player


def slider(label: str, value: float, ends: tuple[float, float], step: float | None = None) -> Any:
    """A slider over numbers. Without a `step`, it has between 100 and 1000 round positions."""
    step = step or 10.0 ** np.floor(np.log10((ends[1] - ends[0]) / 100))
    decimals = max(0, -int(np.floor(np.log10(step))))
    start = round(round(value / step) * step, decimals)
    return widgets.FloatSlider(
        start,
        min=ends[0],
        max=ends[1],
        step=step,
        readout_format=f".{decimals}f",
        **labelled(label),
    )


def counter(label: str, value: int, ends: tuple[int, int], width: int = 330) -> Any:
    return widgets.IntSlider(value, min=ends[0], max=ends[1], **labelled(label, width))


def choice(label: str, value: Any, options: Sequence[Any]) -> Any:
    return widgets.SelectionSlider(value=value, options=list(options), **labelled(label, 520))
