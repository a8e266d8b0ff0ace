"""From a line of text to its tree. Where a reader could take it in two ways, ask."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

from lark import Lark, Token, UnexpectedInput, v_args
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive

from .names import canonical
from .syntax import Source, Syntax, spanning

LONGEST_LINE = 500  # characters
DEEPEST = 50  # operations inside one another
LARGEST_EXPONENT = 100
LONGEST_NUMBER = 40  # characters

ADVICE = {
    "\\": "This is not LaTeX: write theta, X' and 1/2.",
    "∂": "Write a derivative as grad(f, x).",
    "∑": "Write the sum of a column's entries as sum(v).",
    "√": "Write a square root as sqrt(x).",
    **dict.fromkeys(">⇒⟹→", "A line is an expression or an equation, with no arrow or inequality."),
}


@cache
def _lark() -> Lark:
    return Lark.open("grammar.lark", __file__, parser="lalr", start=["line", "condition"])


def parse(source: Source, start: str, function_named: Callable[[str], str | None]) -> list[Any]:
    """The expressions of a line, and the signs between them."""
    if len(source.text) > LONGEST_LINE:
        raise ValueError(f"{source.place} is longer than {LONGEST_LINE} characters.")
    try:
        tree = _lark().parse(source.text, start)
        return list(_Builder(source, function_named).transform(tree).children)
    except UnexpectedInput as error:
        raise _syntax_error(source, error) from None
    except VisitError as error:
        raise error.orig_exc from None


def _syntax_error(source: Source, error: Any) -> ValueError:
    token = getattr(error, "token", None)
    if token is not None and token.type == "$END":
        opened = sum(map(source.text.count, "([{")) > sum(map(source.text.count, ")]}"))
        complaint = "A bracket is not closed." if opened else "The line ends too soon."
        return source.error(len(source.text), complaint)
    character = source.text[error.pos_in_stream]
    complaint = f"{str(token or character)!r} cannot stand here. {ADVICE.get(character, '')}"
    return source.error(error.pos_in_stream, complaint.strip())


def _is_minus(sign: Token | None) -> bool:
    return sign is not None and sign != "+"


@v_args(inline=True)
class _Builder(Transformer_NonRecursive[Token, Any]):
    """One method for each rule of the grammar."""

    def __init__(self, source: Source, function_named: Callable[[str], str | None]) -> None:
        super().__init__()
        self._source, self._function_named = source, function_named

    def _made(self, kind: str, first: Any, last: Any, *parts: Syntax, value: Any = None) -> Syntax:
        start = first.start_pos if isinstance(first, Token) else first.start
        end = last.end_pos if isinstance(last, Token) else last.end
        made = Syntax(kind, self._source, start or 0, end or 0, parts, value)
        if made.depth > DEEPEST:
            raise made.error(f"Operations are nested more than {DEEPEST} deep.")
        return made

    def number(self, token: Token) -> Syntax:
        made = self._made("number", token, token)
        if not token.isascii():
            return replace(made, value=Fraction(unicodedata.numeric(token)).limit_denominator(9))
        exponent = token.lower().partition("e")[2]
        if len(token) > LONGEST_NUMBER or abs(int(exponent or 0)) > LARGEST_EXPONENT:
            raise made.error(
                f"A number may have up to {LONGEST_NUMBER} digits, and an exponent up to "
                f"{LARGEST_EXPONENT}."
            )
        return replace(made, value=Fraction(token))

    def name(self, token: Token) -> Syntax:
        return self._made("name", token, token, value=canonical(token))

    def group(self, *items: Any) -> Syntax:
        return self._made("group", items[0], items[-1], *items[1::2], value=str(items[0]))

    def norm(self, first: Token, inside: Syntax, last: Token, which: Token | None) -> Syntax:
        subscript = unicodedata.normalize("NFKC", which or "").strip("_{}")
        return self._made("norm", first, which or last, inside, value=subscript)

    def bars(self, first: Token, inside: Syntax, last: Token) -> Syntax:
        return self._made("bars", first, last, inside)

    def transpose(self, base: Syntax, mark: Token) -> Syntax:
        return self._made("transpose", base, mark, base)

    def inverse_transpose(self, base: Syntax, mark: Token) -> Syntax:
        minus_one = self._made("number", mark, mark, value=Fraction(-1))
        return self.transpose(self.power(base, None, minus_one), mark)

    def superscript(self, base: Syntax, mark: Token) -> Syntax:
        digits = unicodedata.normalize("NFKC", mark).replace("−", "-")
        return self.power(base, None, self._made("number", mark, mark, value=Fraction(digits)))

    def power(self, base: Syntax, sign: Token | None, exponent: Syntax) -> Syntax:
        if base.kind == "power":
            raise exponent.error("Which power comes first? Write (a^b)^c or a^(b^c).")
        for part in exponent.walk():
            if part.kind == "number" and abs(part.value) > LARGEST_EXPONENT:
                raise part.error(f"An exponent may be up to {LARGEST_EXPONENT}.")
        exponent = self.signed(sign, exponent) if sign else exponent
        return self._made("power", base, exponent, base, exponent)

    def signed(self, sign: Token, term: Syntax) -> Syntax:
        return self._made("signed", sign, term, term, value="-" if _is_minus(sign) else "+")

    def operand(self, operator: Token, sign: Token | None, factor: Syntax) -> list[Syntax]:
        kind = "over" if operator.type == "OVER" else "times"
        signs = [self._made("minus", sign, sign)] if _is_minus(sign) else []
        return [self._made(kind, operator, operator), *signs, factor]

    def entrywise(self, *parts: Syntax) -> Syntax:
        return self._made("entrywise", parts[0], parts[-1], *parts)

    def sum(self, *terms: Syntax) -> Syntax:
        return self._made("sum", terms[0], terms[-1], *terms) if terms[1:] else terms[0]

    def product(self, *items: Syntax | list[Syntax]) -> Syntax:
        """Factors, with a "times" or an "over" wherever a sign was written between two."""
        waiting = [x for item in items for x in (item if isinstance(item, list) else [item])]
        parts = []
        while waiting:
            parts.append(self._next_factor(waiting))
        return self._made("product", parts[0], parts[-1], *parts) if parts[1:] else parts[0]

    def _function(self, factor: Syntax) -> str | None:
        return self._function_named(factor.base.value) if factor.base.kind == "name" else None

    def _next_factor(self, waiting: list[Syntax]) -> Syntax:
        """A function takes the bracket after it, or else, as in log x and tr A B, what follows."""
        first = waiting.pop(0)
        if first.kind == "minus":
            factor = self._next_factor(waiting)
            return self._made("signed", first, factor, factor, value="-")
        if (function := self._function(first)) is None:
            return first
        if first.kind != "name" or not waiting or waiting[0].kind in ("times", "over"):
            raise first.error(f"{first.base.text} is a function, so a bracket must follow it.")
        if waiting[0].base.kind == "group":
            factor = waiting.pop(0)
            call = self._made("call", first, factor.base, *factor.base.parts, value=function)
            return _with_base(factor, call)
        run = [self._next_factor(waiting)]
        while (
            waiting and waiting[0].kind not in ("times", "over") and not self._function(waiting[0])
        ):
            run.append(waiting.pop(0))
        if function != "tr" and (run[1:] or (waiting and waiting[0].kind == "over")):
            raise first.error(f"How far does {first.text} reach? Put brackets around its argument.")
        argument = spanning("product", *run) if run[1:] else run[0]
        return self._made("call", first, argument, argument, value=function)


def _with_base(factor: Syntax, base: Syntax) -> Syntax:
    """The power in log(x)^2 belongs to the whole of log(x)."""
    if factor is factor.base:
        return base
    inner = _with_base(factor.parts[0], base)
    return replace(factor, start=base.start, parts=(inner, *factor.parts[1:]))
