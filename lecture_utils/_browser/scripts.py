"""Join the scripts beside this file, and wrap them for a notebook, a widget or a page."""

import json
import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

SCRIPT, WIDGET_VIEW = "application/javascript", "application/vnd.jupyter.widget-view+json"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";\n', re.M)
_COMMENT = re.compile(r"^\s*(/\*\*.*?\*/|//[^\n]*)\n", re.M | re.S)


def source(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


@cache
def _joined(module: str) -> str:
    """A module after all that it imports, so that no build step is needed."""
    texts: dict[str, str] = {}

    def add(name: str) -> None:
        text = source(f"{name}.js")
        for other in _IMPORT.findall(text):
            add(other)
        texts.setdefault(name, re.sub(r"^export ", "", _IMPORT.sub("", text), flags=re.M))

    add(module)
    style = f"const STYLE = {json.dumps(source('style.css'))};\n"
    return style + _COMMENT.sub("", "".join(texts.values()))


def as_json(description: Any) -> str:
    """Safe inside <script>, whatever a column is called."""
    return json.dumps(description, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")


def _script(module: str, description: str, element: str, link: str) -> str:
    return (
        f"(function (element, description = {description}\n) {{\n{_joined(module)}\n"
        f"whenLinked({json.dumps(link)}, mount(element, description));\n}})({element});"
    )


def for_a_notebook(module: str, description: str, link: str) -> str:
    """Jupyter runs it with `element` set to the output's own node."""
    return _script(module, description, "element", link)


def description_in(script: str) -> str:
    """The JSON that `for_a_notebook` was given."""
    return script.partition("\n")[0].partition("description = ")[2]


def for_a_widget(module: str) -> str:
    mounted = 'mount(el, JSON.parse(model.get("description")))(model)'
    return f"{_joined(module)}\nexport default {{ render: ({{ model, el }}) => {{ {mounted}; }} }};"


def image(still: str, alt: str) -> str:
    """`still` is a PNG in base 64."""
    style = "width: 860px; max-width: 100%"
    return f'<img src="data:image/png;base64,{still}" alt="{escape(alt)}" style="{style}">'


def for_a_page(module: str, description: str, still: str, alt: str) -> str:
    """HTML that shows the still until the script takes its place."""
    script = _script(module, description, "document.currentScript.previousElementSibling", "")
    return f"<div>{image(still, alt)}</div><script>{script}</script>"


def for_a_question() -> str:
    """HTML that brings the question just before it to life."""
    start = "mount(document.currentScript.previousElementSibling);"
    return f"<script>(() => {{\n{_joined('question')}\n{start}\n}})();</script>"
