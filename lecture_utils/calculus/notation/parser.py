"""From a line of text to its trees. The text is parsed, and never run."""

import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

import lark
from lark.exceptions import VisitError
from lark.lexer import Lexer
from lark.visitors import Transformer_NonRecursive

from .differentials import as_a_derivative
from .latex import latex_tokens
from .names import split_name
from .plain import plain_tokens
from .reach import with_a_negative_operand, with_operands
from .syntax import (
    Bars,
    Call,
    Entry,
    Entrywise,
    Factor,
    Group,
    Name,
    Norm,
    Number,
    Ones,
    Operator,
    Power,
    Quotient,
    Series,
    Signed,
    Source,
    Sum,
    Syntax,
    Transposed,
    is_a_plain_one,
    product_of,
    unbracketed,
    walk,
)
from .tokens import CLOSING, OPENING, Lexicon, Token, with_bars_paired

LONGEST_LINE, LONGEST_LATEX = 500, 1500  # characters
DEEPEST = 50  # operations inside one another
LARGEST_EXPONENT = 100
LONGEST_NUMBER = 40  # characters


@dataclass(frozen=True)
class Side:
    """An expression, with the relation or the arrow that stands before it, if any does."""

    joint: Token | None
    syntax: Syntax


class _NoLexer(Lexer):
    """The tokens are cut beforehand, and fed to the parser one by one."""

    def __init__(self, _: object) -> None: ...
    def lex(self, *_: object) -> None: ...  # type: ignore[override]


@cache
def _lark() -> lark.Lark:
    return lark.Lark.open("grammar.lark", __file__, parser="lalr", start="line", lexer=_NoLexer)


def parse(source: Source, lexicon: Lexicon) -> list[Side]:
    longest = LONGEST_LATEX if source.is_latex else LONGEST_LINE
    if len(source.text) > longest:
        raise ValueError(f"{source.place} is longer than {longest} characters.")
    tokenise = latex_tokens if source.is_latex else plain_tokens
    tokens = with_bars_paired(tokenise(source, lexicon))
    parser = _lark().parse_interactive("")
    for place, token in enumerate(tokens):
        try:
            parser.feed_token(lark.Token(token.kind, str(place)))
        except lark.UnexpectedInput:
            written = source.text[token.span.start : token.span.end]
            raise token.span.error(f"{written!r} cannot stand here.") from None
    try:
        tree = parser.feed_eof()
    except lark.UnexpectedInput:
        opened = [token for token in tokens if token.kind in OPENING]
        closed = [token for token in tokens if token.kind in CLOSING]
        is_open = len(opened) > len(closed)
        complaint = "A bracket is not closed." if is_open else "The line ends too soon."
        raise source.error(len(source.text), complaint) from None
    try:
        return _Builder(tokens, lexicon).transform(tree)
    except VisitError as error:
        raise error.orig_exc from None


def _shallow(syntax: Syntax) -> Syntax:
    if syntax.depth > DEEPEST:
        raise syntax.error(f"Operations are nested more than {DEEPEST} deep.")
    return syntax


def _require_braces(*arguments: Syntax) -> None:
    for argument in arguments:
        is_bare = isinstance(argument, Number) and argument.text == argument.digits
        if is_bare and argument.span.source.is_latex and len(argument.text) > 1:
            raise argument.error("Without braces, LaTeX takes one digit only. Put braces here.")


def _signed(sign: Token | None, term: Syntax) -> Syntax:
    if sign is None:
        return term
    return _shallow(Signed(sign.span.to(term.span), "+" if sign.value == "+" else "-", term))


@lark.v_args(inline=True)
class _Builder(Transformer_NonRecursive[lark.Token, list[Side]]):
    """One method for each rule of the grammar."""

    def __init__(self, tokens: list[Token], lexicon: Lexicon) -> None:
        super().__init__()
        self._tokens, self._lexicon = tokens, lexicon

    def __default_token__(self, token: lark.Token) -> Token:
        return self._tokens[int(token)]

    def line(
        self, arrow: Token | None, relation: Token | None, *items: Token | Syntax
    ) -> list[Side]:
        joints = [relation or arrow, *(item for item in items if isinstance(item, Token))]
        sides = [item for item in items if not isinstance(item, Token)]
        for part in walk(*sides):
            if isinstance(part, Operator):
                raise part.error(
                    f"What does {part.text} act on? Write it as in {_USES[part.symbol]}."
                )
        return list(map(Side, joints, sides))

    def number(self, token: Token) -> Syntax:
        if token.is_bold and token.value == "1":
            return Ones(token.span)
        if not token.value.isascii():  # a character such as ⅓
            value = Fraction(unicodedata.numeric(token.value)).limit_denominator(9)
            return Number(token.span, value, token.value)
        exponent = token.value.lower().partition("e")[2]
        if len(token.value) > LONGEST_NUMBER or abs(int(exponent or 0)) > LARGEST_EXPONENT:
            raise token.span.error(
                f"A number may have up to {LONGEST_NUMBER} digits, and an exponent up to "
                f"{LARGEST_EXPONENT}."
            )
        return Number(token.span, Fraction(token.value), token.value)

    def name(self, token: Token) -> Syntax:
        return Name(token.span, *split_name(token.value), token.is_bold)

    def operator(self, token: Token) -> Syntax:
        return Operator(token.span, token.value)

    def gradient_by(self, token: Token, by: Syntax) -> Syntax:
        order = 2 if "2" in token.value or "²" in token.value else 1
        return Operator(token.span.to(by.span), "∇", by=(unbracketed(by),) * order)

    def group(self, opening: Token, *rest: Token | Syntax) -> Syntax:
        *separators, closing = (item for item in rest if isinstance(item, Token))
        items = tuple(item for item in rest if not isinstance(item, Token))
        span = opening.span.to(closing.span)
        is_one_piece = isinstance(items[0], Name | Number | Ones) or (
            isinstance(items[0], Group) and items[0].bracket in ("(", "[")
        )
        if not opening.value and not separators and is_one_piece:
            return replace(items[0], span=span)  # the braces of \mathbf{x}, x^{2} and \sin{(x)}
        return _shallow(Group(span, opening.value, items, tuple(x.value for x in separators)))

    def bars(self, opening: Token, inside: Syntax, closing: Token) -> Syntax:
        span = opening.span.to(closing.span)
        # \left|\left| v \right|\right| is a norm. Bars of two sizes are two pairs.
        outer, inner = (span.source.text.startswith(r"\left", x.start) for x in (span, inside.span))
        are_alike = outer == inner
        if opening.value == "|" and isinstance(inside, Bars) and are_alike:
            return Norm(span, inside.inside)
        return _shallow(Norm(span, inside) if opening.value == "||" else Bars(span, inside))

    def fraction(self, token: Token, top: Syntax, bottom: Syntax) -> Syntax:
        span = token.span.to(bottom.span)
        _require_braces(top, bottom)
        return _shallow(as_a_derivative(span, top, bottom) or Quotient(span, top, bottom))

    def root(self, token: Token, inside: Syntax) -> Syntax:
        if isinstance(inside, Group) and inside.bracket == "[":
            raise inside.error("Write other roots as powers, such as x^{1/3}.")
        _require_braces(inside)
        return _shallow(Call(token.span.to(inside.span), "sqrt", (unbracketed(inside),)))

    def accented(self, token: Token, inside: Syntax) -> Syntax:
        span = token.span.to(inside.span)
        name = unbracketed(inside)
        if isinstance(name, Name):
            return replace(name, span=span, stem=f"{name.stem}_{token.value}")
        if token.value == "bar":
            return _shallow(Series(span, "mean", inside))
        raise span.error("An accent goes on one letter.")

    def starred(self, base: Syntax, mark: Token) -> Syntax:
        if not isinstance(base, Name):
            raise mark.span.error("A star goes on one letter, as in theta^*.")
        return replace(base, span=base.span.to(mark.span), stem=f"{base.stem}_star")

    def subscripted(self, base: Syntax, mark: Token) -> Syntax:
        span = base.span.to(mark.span)
        match base:
            case Power() | Transposed():  # x^2_i is x_i^2
                inner = self.subscripted(base.base, mark)
                return replace(base, span=span, base=inner, subscript_is_last=True)
            case Name(subscript="") | Operator(subscript="", symbol="sum" | "prod" | "mean"):
                return replace(base, span=span, subscript=mark.value)
            case Norm(which=""):
                return replace(base, span=span, which=mark.value)
            case Ones(size="") | Number(digits="1"):
                return Ones(span, mark.value)
            case Number(digits="0"):
                return replace(base, span=span)
            case Group():
                return _shallow(Entry(span, base, mark.value))
        raise mark.span.error("A subscript cannot stand here.")

    def transposed(self, base: Syntax, mark: Token) -> Syntax:
        if is_a_plain_one(base):
            base = Ones(base.span)
        return _shallow(Transposed(base.span.to(mark.span), base, mark.value == "'"))

    def power(self, base: Syntax, _: Token, sign: Token | None, exponent: Syntax) -> Syntax:
        for part in walk(exponent):
            if isinstance(part, Number) and part.value > LARGEST_EXPONENT:
                raise part.error(f"An exponent may be up to {LARGEST_EXPONENT}.")
        _require_braces(exponent)
        return _shallow(Power(base.span.to(exponent.span), base, _signed(sign, exponent)))

    def signed(self, sign: Token, term: Syntax) -> Syntax:
        return _signed(sign, term)

    def joined(self, joint: Token, sign: Token | None, factor: Syntax) -> Factor:
        return Factor(joint.value, _signed(sign, factor))

    def product(self, *items: Syntax | Factor) -> Syntax:
        factors = [item if isinstance(item, Factor) else Factor("", item) for item in items]
        return _shallow(product_of(with_operands(factors, self._lexicon)))

    def entrywise(self, *items: Syntax | Token) -> Syntax:
        factors = tuple(item for item in items if not isinstance(item, Token))
        span = factors[0].span.to(factors[-1].span)
        return _shallow(Entrywise(span, factors)) if len(factors) > 1 else factors[0]

    def sum(self, *written: Syntax) -> Syntax:
        terms = [written[0]]
        for term in written[1:]:
            joined = with_a_negative_operand(terms[-1], term, self._lexicon)
            terms[-1:] = [_shallow(joined)] if joined else [terms[-1], term]
        span = terms[0].span.to(terms[-1].span)
        return _shallow(Sum(span, tuple(terms))) if len(terms) > 1 else terms[0]


_USES = {
    "sum": "sum_i x_i",
    "prod": "prod_i x_i",
    "mean": "mean(x)",
    "∇": "∇_θ J",
    "∂": "∂J/∂θ or ∂/∂θ (…)",
    "d": "d/dx (…)",
}
