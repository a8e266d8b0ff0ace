"""One kept figure. Axes and labels are drawn once; only the moving parts are drawn again.

Nothing here touches pyplot or rcParams, because widget callbacks may run off the main thread.
"""

import base64
import io
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator
from PIL import Image

from .._display import number

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, VERMILION, GREEN, ORANGE, SKY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#56B4E9"
INK, GREY, PALE = "#1A1A1A", "#767676", "#DDDDDD"

WIDTH, HEIGHT = 860, 380  # in CSS pixels; twice as many are drawn, for sharp screens
FONT = 12  # points, which is 17 CSS pixels

DOTS: dict[str, Any] = {"linestyle": "", "marker": "o", "markersize": 8, "color": INK}
CLOUD: dict[str, Any] = {**DOTS, "markersize": 4, "markeredgewidth": 0, "color": GREY, "alpha": 0.5}
MODEL: dict[str, Any] = {"color": BLUE, "linewidth": 3}
RESIDUALS: dict[str, Any] = {"color": VERMILION, "linewidth": 2.2, "linestyle": (0, (1.5, 1))}
CHOICE: dict[str, Any] = {**DOTS, "marker": "D", "markersize": 10, "color": BLUE, "mec": "white"}
BEST: dict[str, Any] = {**DOTS, "marker": "+", "markersize": 14, "markeredgewidth": 2}

AnArtist = TypeVar("AnArtist", bound=Artist)


class Picture:
    """A figure with a line of live numbers above it and a legend below. `alt` describes it."""

    alt = ""

    def __init__(self, captioned: bool = True, height: int = HEIGHT) -> None:
        self.height = height
        self.figure = Figure((WIDTH / 100, height / 100), dpi=200, facecolor="white")
        self._canvas = FigureCanvasAgg(self.figure)
        self._moving: list[Artist] = []
        self._background: Any = None
        self._top = 1 - 36 / height if captioned else 1.0
        self.caption = self.moving(
            self.figure.text(0.5, 1 - 25 / height, "", ha="center", size=13, parse_math=False)
        )

    def update(self, *args: Any, **values: Any) -> None:
        """Move the moving parts to show these values."""

    def panels(self, *labels: tuple[str, str], widths: Sequence[float] | None = None) -> list[Axes]:
        """Side-by-side axes, one for each pair of axis labels."""
        grid = self.figure.subplots(1, len(labels), squeeze=False, width_ratios=widths)
        return [style(axes, *pair) for axes, pair in zip(grid[0], labels, strict=True)]

    def moving(self, artist: AnArtist) -> AnArtist:
        artist.set_animated(True)
        artist.set_in_layout(False)
        self._moving.append(artist)
        return artist

    def moving_line(self, axes: Axes, label: str = "", **look: Any) -> Line2D:
        return self.moving(axes.plot([], [], label=label, **look)[0])

    def render(self) -> Image.Image:
        if self._background is None:
            self._lay_out()
            self._background = self._canvas.copy_from_bbox(self.figure.bbox)
        self._canvas.restore_region(self._background)
        for artist in self._moving:
            self.figure.draw_artist(artist)
        size = self._canvas.get_width_height()
        return Image.frombuffer("RGBX", size, self._canvas.buffer_rgba(), "raw", "RGBX", 0, 1)

    def jpeg(self) -> bytes:
        """The quickest format to encode and to send, for live frames."""
        file = io.BytesIO()
        self.render().save(file, "JPEG", quality=85)
        return file.getvalue()

    def png(self) -> bytes:
        """A small file with few colours, for the still that a notebook keeps."""
        file = io.BytesIO()
        self.render().convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE).save(file, "PNG")
        return file.getvalue()

    def save(self, file: Any, format: str | None = None) -> None:
        """Write the picture to a path or an open file, as PNG, SVG or PDF."""
        self.render()
        for artist in self._moving:
            artist.set_animated(False)
        try:
            self.figure.savefig(file, format=format)
        finally:
            for artist in self._moving:
                artist.set_animated(True)

    def _lay_out(self) -> None:
        entries = {
            label: handle
            for axes in self.figure.axes
            for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
        }
        bottom = 30 / self.height if entries else 0.0
        if entries:
            legend = self.figure.legend(
                entries.values(),
                entries,
                loc="lower center",
                ncols=len(entries),
                fontsize=FONT,
                frameon=False,
                borderaxespad=0,
                columnspacing=1.2,
                handlelength=1.6,
                handletextpad=0.5,
            )
            for text in legend.get_texts():
                text.set_parse_math(False)
        area = (0.005, bottom, 0.99, self._top - bottom)
        if any(
            axes.get_subplotspec() for axes in self.figure.axes
        ):  # otherwise the axes were placed by hand
            self.figure.set_layout_engine("constrained", rect=area, wspace=0.05)
        self._canvas.draw()
        self.figure.set_layout_engine("none")

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = base64.b64encode(self.png()).decode()
        data = {"image/png": still, "text/plain": f"<{type(self).__name__}>"}
        return data, {"image/png": {"alt": self.alt, "width": WIDTH}}


def style(axes: Axes, x_label: str, y_label: str) -> Axes:
    axes.set_xlabel(x_label, size=FONT, parse_math=False)
    axes.set_ylabel(y_label, size=FONT, parse_math=False)
    axes.tick_params(labelsize=FONT - 1)
    axes.spines[["top", "right"]].set_visible(False)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(FuncFormatter(lambda value, _: number(round(value, 12), 7)))
    return axes


def power_of_ten(exponent: float, _: Any = None) -> str:
    """A tick label such as 10⁻⁸, for an axis that holds logarithms."""
    return "10" + f"{exponent:.0f}".translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def padded(values: Any, margin: float = 0.1) -> tuple[float, float]:
    low, high = float(np.min(values)), float(np.max(values))
    room = margin * (high - low) or abs(low) / 10 or 1.0
    return low - room, high + room


def sticks(x: Any, start: Any, end: Any) -> tuple[Any, Any]:
    """Many vertical segments as one line with gaps, which draws far faster than many lines."""
    return np.repeat(x, 3), np.column_stack([start, end, np.full(len(x), np.nan)]).ravel()
