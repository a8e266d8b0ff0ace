"""Large ipywidgets controls, for the workbench and for setting an explorer from Python."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from ._display import escape


def wrapping_row(children: Sequence[widgets.Widget]) -> widgets.HBox:
    return widgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def button(label: str, action: Callable[[], None]) -> widgets.Button:
    made = widgets.Button(description=label, layout={"width": "auto"}, style={"font_size": "15px"})
    made.on_click(lambda _: action())
    return made


def labelled(label: str, width: int | None = 330) -> dict[str, Any]:
    """Arguments that give a control a large label which is never cut short."""
    return {
        "description": f'<span style="font-size: 16px">{escape(label)}</span>',
        "description_allow_html": True,
        "style": {"description_width": "initial"},
        "layout": {"width": f"{width}px" if width else "auto", "margin": "2px 10px 2px 2px"},
    }


def switch(label: str, value: bool) -> Any:
    return widgets.Checkbox(value, indent=False, **labelled(label, None))
