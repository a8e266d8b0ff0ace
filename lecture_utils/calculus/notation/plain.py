"""Cut a line of plain text into tokens. A run of letters is one word, so factors need spaces."""

import re
import unicodedata
from collections.abc import Iterator

from .names import SMALL_SUBSCRIPT, canonical, is_a_letter, split_name
from .operations import built_in
from .questions.mixed import question_a_function_in_a_run
from .syntax import Source, Span
from .tokens import (
    ANY_SIGN,
    FRACTIONS,
    NUMBER,
    SIGN_OF,
    SMALL_EXPONENT,
    Lexicon,
    Token,
    inverse_transpose,
    small_exponent,
    unexpected_character,
)

ACCENT_MARKS = "\u0302-\u0305"
# Greek, accented and styled letters are each a name by themselves, so that Xθ is X θ.
OWN_LETTER = (
    r"[Α-ΡΣ-Ωα-ωϑϕϵµℓℎÂâÊêĜĝĤĥŜŝÛûŴŵŶŷẐẑȲȳĀāĒēŪūỸỹ\U0001D400-\U0001D6A3\U0001D6E2-\U0001D714]"
)
_STYLED = "\U0001d400-\U0001d467ℎ"  # bold or italic, as a word processor sets its letters
_WORD = rf"(?:[A-Za-z][{ACCENT_MARKS}]|[A-Za-z]+(?![{ACCENT_MARKS}])|{OWN_LETTER}[{ACCENT_MARKS}]?)"
_BRACKETED = r"\{[^{}]*\}|\([^()]*\)"
_SUBSCRIPT = rf"_(?:{_BRACKETED}|[A-Za-z0-9]+|{OWN_LETTER})|{SMALL_SUBSCRIPT}"
_INDEX = r"\s*(?:[a-z](?:\s*[-+]\s*\d+)?|\d+|:)\s*"
_UP = r"(?:\^|\*\*)\s*"
_PATTERNS = {
    "space": r"\s+|(?:np|numpy)\.(?:linalg\.)?",
    "inverse_transpose": rf"{_UP}(?:[-−]T|\{{[-−]T\}}|\([-−]T\))(?!heta)",
    "transpose": rf"\.T\b|(?<=\^\([a-z]\))T(?![a-z])|{_UP}(?:[T𝑇⊤](?!heta)|\{{[T𝑇⊤]\}}|\([T𝑇⊤]\))",
    "star": r"\^(?:\*|\{\*\})|(?<=[^\W\d])\*(?=\s+[-+−]\s|\s*(?:[=),']|$))",
    "gradient_by": r"(?:∇|𝛻|nabla|grad|gradient)(?:²|\^2)?_",
    "series": rf"(?:[Ss]um|prod|[Σ∑Π∏])(?:_[a-z]=[0-9]+|{_SUBSCRIPT})",
    "accent": r"(?:hat|bar|tilde)(?=\()",
    "name": rf"{_WORD}(?:[0-9]+(?:hat|bar)?)?(?:{_SUBSCRIPT})*",
    "number": rf"{NUMBER}(?:[eE][+-]?[0-9]+)?|[{FRACTIONS}]",
    "subscript": _SUBSCRIPT,
    "small_exponent": SMALL_EXPONENT,
    "brace": "[{}｛｝]",
    "sign": ANY_SIGN,
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
_MAYBE_A_FUNCTION = re.compile(rf"(?P<name>[A-Za-z]+[0-9]+[A-Za-z][A-Za-z0-9]*|[{_STYLED}]{{2,}})")
_NUMPY_INDEX = re.compile(rf"\[({_INDEX}(?:,{_INDEX})?)\]")
_OPERATOR_WORDS = {"Σ": "sum", "Π": "prod", "partial": "∂", "nabla": "∇", "Sum": "sum"}


def plain_tokens(source: Source, lexicon: Lexicon) -> Iterator[Token]:
    position = 0
    while position < len(source.text):
        found = _next_token(source, position, lexicon)
        if found is None:
            raise unexpected_character(source, position)
        span = Span(source, position, found.end())
        yield from _tokens(str(found.lastgroup), found[0], span, lexicon)
        position = found.end()
        name = canonical(found[0]) if found.lastgroup == "name" else None
        is_a_variable = name in lexicon.declared and name not in lexicon.own_functions
        ends_a_matrix = found[0] in (")", "'", ".T")  # as in (X theta)[i]
        index = _NUMPY_INDEX.match(source.text, position)
        if index and (is_a_variable or ends_a_matrix):
            yield Token("SUBSCRIPT", flat_subscript(index[1]), Span(source, position, index.end()))
            position = index.end()


def _next_token(source: Source, position: int, lexicon: Lexicon) -> re.Match[str] | None:
    """A digit or a styled letter ends a word, except in the name of a function, such as log1p."""
    word = _MAYBE_A_FUNCTION.match(source.text, position)
    if word:
        letters = unicodedata.normalize("NFKC", word[0])
        if built_in(letters):
            return word
        if not word[0].isascii():
            question_a_function_in_a_run(letters, Span(source, position, word.end()))
            if re.fullmatch("[A-Z]{3,}", letters) and not lexicon.declared.issuperset(letters):
                raise source.error(
                    position, f"Is {letters} one name? Then type it in plain letters."
                )
    return _TOKEN.match(source.text, position)


def _tokens(pattern: str, text: str, span: Span, lexicon: Lexicon) -> Iterator[Token]:
    match pattern:
        case "inverse_transpose":
            yield from inverse_transpose(span)
        case "transpose":
            yield Token("TRANSPOSE", "T", span)
        case "series":
            yield from _series(text, span, lexicon)
        case "name":
            yield from word_tokens(text, span, lexicon)
        case "subscript":
            yield Token("SUBSCRIPT", flat_subscript(text), span)
        case "small_exponent":
            yield from small_exponent(text, span)
        case "brace":
            yield Token("OPEN" if text in "{｛" else "CLOSE", "{", span)
        case "sign":
            yield Token(*SIGN_OF[text], span)
        case "number" | "star" | "gradient_by" | "accent":
            yield Token(pattern.upper(), text, span)


def _series(text: str, span: Span, lexicon: Lexicon) -> Iterator[Token]:
    sign = text[0] if text[0] in "Σ∑Π∏" else text.split("_")[0].rstrip("ᵢⱼₖ₌₀₁")
    if sign in "ΣΠ" and canonical(sign) in lexicon.declared:
        yield Token("NAME", text, span)
        return
    yield Token("OPERATOR", "prod" if sign in ("prod", "Π", "∏") else "sum", span)
    yield Token("SUBSCRIPT", flat_subscript(text.removeprefix(sign)), span)


def word_tokens(text: str, span: Span, lexicon: Lexicon) -> Iterator[Token]:
    """A name, an operator that is spelled as a word, or the two halves of dx."""
    name = canonical(text)
    stem, _ = split_name(text)
    if name in lexicon.declared or stem in lexicon.declared:
        yield Token("NAME", text, span)
    elif text in _OPERATOR_WORDS or text in ("sum", "prod", "mean"):
        yield Token("OPERATOR", _OPERATOR_WORDS.get(text, text), span)
    elif _is_a_differential(text, lexicon):
        yield Token("NAME", "d", Span(span.source, span.start, span.start + 1))
        yield Token("NAME", text[1:], Span(span.source, span.start + 1, span.end))
    else:
        yield Token("NAME", text, span)


def _is_a_differential(word: str, lexicon: Lexicon) -> bool:
    if not re.match("d[A-Za-z]", word) or built_in(word) or is_a_letter(split_name(word)[0]):
        return False
    stem = split_name(word[1:])[0]
    is_a_sum_of_squares = stem in ("RSS", "SSE", "SSR", "MSE")
    return stem in lexicon.declared or is_a_sum_of_squares or is_a_letter(stem.split("_")[0])


def flat_subscript(subscript: str) -> str:
    """_{i, j} and ᵢⱼ as i,j and ij."""
    return split_name("x_" + subscript.removeprefix("_").replace("≠", "!="))[1]
