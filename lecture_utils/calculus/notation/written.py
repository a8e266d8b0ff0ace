"""Typeset a formula as it was written, with nothing reordered or simplified."""

from collections.abc import Collection

import sympy as sp

from ..typeset import operator
from ..wording import Formula
from .names import FUNCTIONS, GREEK
from .syntax import Syntax

BRACKETS = {"(": ("(", ")"), "[": ("[", "]"), "{": (r"\{", r"\}")}


def name_in_latex(name: str) -> str:
    base, *subscripts = name.split("_")
    shown = sp.latex(sp.Symbol(base)) if base in GREEK else base
    if base not in GREEK and len(base) > 1:
        shown = rf"\mathit{{{base}}}"
    if subscripts[:1] in (["hat"], ["bar"]):
        shown = rf"\{subscripts.pop(0)}{{{shown}}}"
    below = ",".join(name_in_latex(part) if part in GREEK else part for part in subscripts)
    return f"{shown}_{{{below}}}" if below else shown


def as_written(syntax: Syntax, matrices: Collection[str]) -> Formula:
    """`matrices` are the names that may stand for more than a number."""
    return Formula(syntax.text, _Writer(matrices).latex(syntax), syntax.kind == "group")


class _Writer:
    def __init__(self, matrices: Collection[str]) -> None:
        self._matrices = matrices

    def latex(self, syntax: Syntax) -> str:
        parts, value = syntax.parts, syntax.value
        match syntax.kind:
            case "number" if syntax.text.isascii() and "T" not in syntax.text:
                digits, _, exponent = syntax.text.lower().partition("e")
                return rf"({digits} \times 10^{{{exponent}}})" if exponent else digits
            case "number":
                return str(sp.latex(sp.Rational(value)))
            case "name":
                return name_in_latex(value)
            case "group":
                left, right = BRACKETS[value]
                return rf"\left{left}{', '.join(map(self.latex, parts))}\right{right}"
            case "norm":
                below = f"_{value}" if value else ""
                return rf"\left\|{self.latex(parts[0])}\right\|{below}"
            case "bars":
                return rf"\left|{self.latex(parts[0])}\right|"
            case "transpose":
                return f"{{{self.latex(parts[0])}}}^{{T}}"
            case "power":
                return f"{{{self.latex(parts[0])}}}^{{{self._bare(parts[1])}}}"
            case "signed":
                return f"{value} {self.latex(parts[0])}"
            case "sum":
                return " ".join(map(self.latex, parts))
            case "entrywise":
                return r" \odot ".join(map(self.latex, parts))
            case "product":
                return self._product(list(parts))
            case "call":
                return self._call(value, parts)
        return {"times": r"\cdot", "over": "/"}[syntax.kind]

    def _bare(self, syntax: Syntax) -> str:
        """Above a fraction's line, or in an exponent, the bracket is not needed."""
        return self.latex(syntax.parts[0] if syntax.kind == "group" else syntax)

    def _product(self, parts: list[Syntax]) -> str:
        shown = []
        if parts[2:] and parts[1].kind == "over" and self._is_a_whole_divisor(parts[2]):
            size = "t" if parts[0].kind == parts[2].kind == "number" else ""
            shown.append(rf"\{size}frac{{{self._bare(parts[0])}}}{{{self._bare(parts[2])}}}")
            parts = parts[3:]
        for part in parts:
            if part.base.kind == "number" and shown and shown[-1] not in (r"\cdot", "/"):
                shown.append(r"\cdot")
            latex = self.latex(part)
            shown.append(rf"\left({latex}\right)" if part.kind == "signed" else latex)
        return r"\,".join(shown)

    def _is_a_whole_divisor(self, divisor: Syntax) -> bool:
        """In y / x'x, the divisor goes on past x'."""
        encloses = divisor.kind != "transpose" and divisor.base.kind != "name"
        return encloses or not set(divisor.names) & set(self._matrices)

    def _call(self, function: str, arguments: tuple[Syntax, ...]) -> str:
        shown = list(map(self.latex, arguments))
        if function == "grad" and len(shown) == 2:
            return rf"\nabla_{{{shown[1]}}}\left({shown[0]}\right)"
        if function == "sqrt" and len(shown) == 1:
            return rf"\sqrt{{{shown[0]}}}"
        name = operator(function) if function in FUNCTIONS else name_in_latex(function)
        return rf"{name}\left({', '.join(shown)}\right)"
