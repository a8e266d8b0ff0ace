"""LaTeX that looks like a blackboard: ∇, ½ in front of a bracket, and no needless parentheses."""

import re
from typing import Any

import sympy as sp
from sympy.printing.latex import LatexPrinter


class _Blackboard(LatexPrinter):
    def __init__(self, bare_traces: bool) -> None:
        super().__init__()
        self.bare_traces = bare_traces

    def _print_Gradient(self, gradient: Any) -> str:
        function, variable = gradient.args
        body = self._print(function)
        if isinstance(function, sp.Add) and not body.startswith(r"\tfrac"):
            body = rf"\left({body}\right)"
        return rf"\nabla_{{{self._print(variable)}}}\, {body}"

    def _print_Add(self, total: Any, order: Any = None) -> str:
        """A positive term first: 1 − g, not −g + 1."""
        terms = sorted(
            self._as_ordered_terms(total), key=lambda term: term.could_extract_minus_sign()
        )
        return " + ".join(map(self._print, terms)).replace("+ -", "- ")

    def _print_MatMul(self, product: Any) -> str:
        coefficient, factors = product.as_coeff_matrices()
        parts = [self._factor(factor) for factor in factors]
        sign = "-" if coefficient.could_extract_minus_sign() else ""
        coefficient = -coefficient if sign else coefficient
        if coefficient != 1:
            parts.insert(0, self._factor(coefficient).replace(r"\frac", r"\tfrac"))
        return sign + " ".join(parts)

    def _factor(self, factor: Any) -> str:
        text = self._print(factor)
        return rf"\left({text}\right)" if isinstance(factor, sp.Add) else text

    def _print_MatAdd(self, total: Any) -> str:
        amounts = [term.as_coeff_mmul()[0] for term in total.args]
        if all((2 * amount).is_Integer for amount in amounts) and not amounts[0].is_Integer:
            doubled = sp.MatAdd(*((2 * term).doit(deep=False) for term in total.args))
            return rf"\tfrac{{1}}{{2}} \left({self._print(doubled)}\right)"
        terms = [self._print(term) for term in total.args]
        # Longer products first, as in a polynomial, and never a minus sign in front.
        lengths = [len(term.as_coeff_mmul()[1].args) for term in total.args]
        terms = [term for _, term in sorted(zip(lengths, terms, strict=True), key=lambda t: -t[0])]
        lead = next((term for term in terms if not term.startswith("-")), terms[0])
        terms.remove(lead)
        return " + ".join([lead, *terms]).replace("+ -", "- ")

    def _print_Trace(self, trace: Any) -> str:
        if self.bare_traces and trace.arg.shape == (1, 1):
            return self._print(trace.arg)
        return rf"{operator('tr')}\left({self._print(trace.arg)}\right)"

    def _print_MatrixElement(self, element: Any) -> str:
        column = "" if element.parent.cols == 1 else self._print(element.j)
        parent = self._print(element.parent)
        if not isinstance(element.parent, sp.MatrixSymbol):
            parent = rf"\left[{parent}\right]"
        return f"{{{parent}}}_{{{self._print(element.i)}{column}}}"


def latex(expression: Any, bare_traces: bool = False) -> str:
    """With `bare_traces`, the trace of a 1 × 1 product is written as the product."""
    printed = _Blackboard(bare_traces).doprint(expression)
    return re.sub(r"\\operatorname\{(\w+)\}", lambda found: operator(found[1]), printed)


def operator(name: str) -> str:
    """An upright name, such as tr, in a form that GitHub renders too."""
    return rf"\mathop{{\mathrm{{{name}}}}}"


def text(words: str, formulas: bool = True) -> str:
    """Words inside a formula. With `formulas`, anything between dollar signs is one too."""
    pieces = re.split(r"\$([^$]+)\$", words) if formulas else [words]
    pieces[::2] = [
        r"\text{" + re.sub(r"[\\{}$%&#_^~<>]", _special, piece) + "}" if piece else ""
        for piece in pieces[::2]
    ]
    return "".join(pieces)


def _special(found: re.Match[str]) -> str:
    named = {"\\": r"\backslash", "^": r"{}^{\wedge}", "~": r"\sim", "<": r"\lt", ">": r"\gt"}
    return "}" + named.get(found[0], "\\" + found[0]) + r"\text{"
