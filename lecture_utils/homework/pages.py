"""Pages that are one file each, and show their formulas with no network."""

import secrets
from functools import cache
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from jupyter_server_mathjax.app import STATIC_ASSETS_PATH
from nbconvert import HTMLExporter

from .._browser.scripts import as_json

SETTINGS = {
    "config": ["TeX-AMS-MML_HTMLorMML-full.js"],
    "jax": ["output/NativeMML"],
    "MMLorHTML": {"prefer": "MML"},
    "tex2jax": {"inlineMath": [["$", "$"]], "processEscapes": True},
    "messageStyle": "none",
    "showMathMenu": False,
}
# MathJax asks for its parts by address. Here they come from the page itself.
LOADER = """window.MathJax = {...SETTINGS, AuthorInit() {
  MathJax.Ajax.loader.JS = function (file, callback) {
    this.loading[file] = {callback, status: this.STATUS.OK, message: MathJax.Message.File(file)};
    const name = Object.keys(PARTS).find((name) => file.endsWith(name));
    setTimeout(() => (name ? (0, eval)(PARTS[name]) : this.loadComplete(file)));
  };
  MathJax.Hub.Register.StartupHook("End Config", () => {
    Object.assign(MathJax.Hub.config.menuSettings, {renderer: "NativeMML", assistiveMML: false});
    MathJax.Hub.Config({"fast-preview": {disabled: true}});
  });
}};"""
STYLE = """
mtd { text-align: -webkit-left; text-align: -moz-left; padding: 0.15em 0.3em; }
math { font-size: 1.1em; }
.anchor-link { display: none; }
"""


@cache
def _mathjax() -> str:
    root = Path(STATIC_ASSETS_PATH)
    files = [root / "config" / "TeX-AMS-MML_HTMLorMML-full.js"]
    files += sorted((root / "jax/element/mml/optable").glob("*.js"))
    parts = {file.relative_to(root).as_posix(): file.read_text("utf-8") for file in files}
    core = as_json((root / "MathJax.js").read_text("utf-8"))
    constants = f"const SETTINGS = {as_json(SETTINGS)}, PARTS = {as_json(parts)};"
    return f"{constants}\n{LOADER}\n(0, eval)({core});"


def self_contained(html: str) -> str:
    """With MathJax inside. No other script runs, so a student's text cannot act in the page."""
    page, nonce = BeautifulSoup(html, "html.parser"), secrets.token_hex()
    for tag in page.select("script, meta[http-equiv], link, base"):
        tag.decompose()
    policy = (
        "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'; "
        f"script-src 'nonce-{nonce}' 'unsafe-eval'"
    )
    ours = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<style>{STYLE}</style><script nonce="{nonce}">{_mathjax()}</script></head>'
    )
    return str(page).replace("</head>", ours, 1)


class FeedbackExporter(HTMLExporter):
    def from_notebook_node(self, nb: Any, resources: Any = None, **options: Any) -> Any:
        html, resources = super().from_notebook_node(nb, resources, **options)
        return self_contained(html), resources
