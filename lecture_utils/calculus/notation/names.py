"""What the names in a derivation stand for."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

import sympy as sp
from sympy.core.alphabets import greeks

from ..checker.nodes import Shape

GREEK = {*greeks, *(letter.capitalize() for letter in greeks)}
SYNONYMS = {
    "trace": "tr",
    "determinant": "det",
    "ln": "log",
    "gradient": "grad",
    "∇": "grad",
    "diff": "grad",
    "inverse": "inv",
}
# How many arguments each takes.
FUNCTIONS = {
    **dict.fromkeys(["tr", "det", "inv", "transpose", "diag", "norm", "sum", "ones"], 1),
    **dict.fromkeys(["log", "exp", "sqrt", "abs", "sign", "sigmoid", "sin", "cos", "tanh"], 1),
    **dict.fromkeys(["grad", "max", "min"], 2),
}


def canonical(name: str) -> str:
    """θ₀, theta0 and theta_0 are one name."""
    name = unicodedata.normalize("NFKC", name).replace("\u0302", "_hat")
    return re.sub(r"(?<=[A-Za-z])(?=[0-9]+$)", "_", "".join(map(_spelled, name)))


def _spelled(letter: str) -> str:
    words = unicodedata.name(letter, "").split()
    if words[:1] != ["GREEK"]:
        return letter
    spelling = words[-1].lower().replace("lamda", "lambda")
    return spelling.capitalize() if letter.isupper() else spelling


def built_in_function(name: str) -> str | None:
    name = SYNONYMS.get(name.lower(), name.lower())
    return name if name in FUNCTIONS else None


def declared_shapes(shapes: Mapping[str, Any]) -> dict[str, Shape]:
    """ "n x p" is a matrix, "p" a column and 1 a number."""
    declared = {canonical(name): _shape(name, shape) for name, shape in shapes.items()}
    for size in sizes_in(declared):
        if size in declared:
            raise ValueError(
                f"{size} is given a shape, but it is also a number of rows or columns."
            )
    return declared


def sizes_in(declared: Mapping[str, Shape]) -> list[str]:
    found = (s.name for shape in declared.values() for size in shape for s in size.free_symbols)
    return list(dict.fromkeys(found))


def _shape(name: str, shape: Any) -> Shape:
    text = " x ".join(map(str, shape)) if isinstance(shape, tuple | list) else str(shape)
    text = re.sub(r"^(\w|\d+)x(\w|\d+)$", r"\1 x \2", text.strip())
    sizes = [size_from(part) for part in re.split(r"\s(?:x|by)\s|[×,*]", text)]
    if len(sizes) > 2 or None in sizes:
        raise ValueError(
            f'{name}={shape!r} is not a shape. Write "n x p" for a matrix, "p" for a column and 1 '
            f"for a number. An abbreviation goes in where={{{name!r}: ...}}."
        )
    return sizes[0], (sizes[1] if len(sizes) == 2 else sp.S.One)


def size_from(text: str) -> Any:
    """3, n or p + 1 as a sympy expression, or None."""
    text = text.strip().strip("()")
    if re.fullmatch(r"[1-9][0-9]{0,8}", text):
        return sp.Integer(text)
    if found := re.fullmatch(r"([^\W\d]\w*)\s*(?:([-+])\s*([0-9]{1,3}))?", text):
        offset = int(found[2] + found[3]) if found[2] else 0
        return sp.Symbol(canonical(found[1]), integer=True, positive=True) + offset
    return None


def run_together(name: str, known: Collection[str]) -> tuple[str, ...] | None:
    """Other names that spell this one, as X and theta spell Xtheta."""

    @cache
    def pieces(rest: str) -> tuple[str, ...] | None:
        for cut in range(len(rest), 0, -1):
            if rest[:cut] in known and rest[:cut] != name:
                others = pieces(rest[cut:]) if rest[cut:] else ()
                if others is not None:
                    return rest[:cut], *others
        return None

    return pieces(name)
