"""Plain-text spellings in a line of LaTeX, which prints b1 as b times 1, and x_ij as xᵢ times j."""

import re

from ..operations import built_in
from ..syntax import Span
from ..tokens import Lexicon, Token


def question_plain_spellings(tokens: list[Token], lexicon: Lexicon) -> None:
    for before, token in zip([None, *tokens], tokens, strict=False):
        kind_before = before.kind if before else ""
        text = token.span.source.text
        written = text[token.span.start : token.span.end]
        rest = text[token.span.end :]
        if token.kind == "NAME" and kind_before != "FRACTION":
            _question_a_digit(token, written, rest, lexicon)
        if token.kind == "NUMBER" and (exponent := re.match(r"e[-+][0-9]+(?![\w\\])", rest)):
            raise token.span.error(
                f"Is {written}{exponent[0]} one number? This text is read as LaTeX, so write "
                f"{written} \\cdot 10^{{{exponent[0][1:]}}}. If not, put spaces around the sign."
            )
        takes_one_letter = before and (kind_before == "OPERATOR" or before.value == "I")
        if token.kind == "SUBSCRIPT" and not takes_one_letter:
            _question_missing_braces(token, written, rest)


def _question_a_digit(name: Token, written: str, rest: str, lexicon: Lexicon) -> None:
    digits = re.match("[0-9]+", rest)
    if not digits or built_in(name.value) or written.endswith("}"):
        return
    is_times_ones = digits[0] == "1" and name.value.isupper() and name.value in lexicon.declared
    if not is_times_ones:
        raise name.span.error(
            f"Is {digits[0]} a subscript? This text is read as LaTeX, so write "
            f"{written}_{{{digits[0]}}}. If it is a factor, put \\cdot before it."
        )


def _question_missing_braces(subscript: Token, written: str, rest: str) -> None:
    first = written[1:].strip()
    more = re.match("[0-9]+" if first.isdecimal() else "[A-Za-z]+", rest)
    if len(first) != 1 or not more:
        return
    has_its_own = len(more[0]) == 1 and rest[1:2] == "_"  # as in x_iy_i
    is_a_matrix = first.islower() and more[0].isupper()  # as in 1_nX
    follows_an_index = first in "ijk" and more[0][0] not in "ijklmnt"  # as in x_iw
    if not (has_its_own or is_a_matrix or follows_an_index):
        raise subscript.span.error(
            f"Is all of {first}{more[0]} the subscript? This text is read as LaTeX, so write "
            f"_{{{first}{more[0]}}}. If not, put a space after {first}."
        )


def question_a_function_in_a_run(letters: str, span: Span) -> None:
    """Where each letter is a name, lnx would be l times n times x."""
    if found := re.search("ln|log|exp|tr|det|sin|cos|tan|max|min|[Vv]ar|[Cc]ov", letters):
        raise span.error(
            f"Is {found[0]} a function? Then put spaces around it. If not, put spaces between its "
            "letters."
        )
