"""The widget through which a script in the page and Python tell each other of changes."""

from typing import Any
from uuid import uuid4

import anywidget
import traitlets

_ANNOUNCE = """
export default {
  initialize({ model }) {
    (window.lectureUtilsLinks ??= new Map()).set(model.get("name"), model);
    window.dispatchEvent(new Event(`lecture-utils ${model.get("name")}`));
  },
};
"""


class Link(anywidget.AnyWidget):
    """It is never shown, so a saved notebook has no view whose model could be missing."""

    _esm = _ANNOUNCE
    name: Any = traitlets.Unicode().tag(sync=True)
    values: Any = traitlets.Dict().tag(sync=True)  # of the controls
    rows: Any = traitlets.Dict().tag(sync=True)  # of tables, where the page has none of its own

    def __init__(self, **state: Any) -> None:
        super().__init__(name=uuid4().hex, **state)
        self.on_msg(lambda *_: self.send({"answer": "here"}))
