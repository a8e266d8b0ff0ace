"""Places where the spacing puts in doubt how far an exponent or a divisor reaches."""

import re
from itertools import pairwise

from ..syntax import (
    Call,
    Derivative,
    Entrywise,
    Factor,
    Group,
    Name,
    Number,
    Power,
    Product,
    Series,
    Signed,
    Sum,
    Syntax,
    base_of,
)
from ..tokens import SMALL_EXPONENT
from ..vocabulary import Vocabulary

EXPONENT_IN_DOUBT = "How far does this exponent reach? Put brackets around it."


def question_a_tight_sign(total: Sum) -> None:
    """People leave out the brackets of 1/(n − 1), x^(n − 1) and 1/(1 + z)."""
    for left, right in pairwise(total.terms):
        ends_in_a_size = re.search(r"(/\s*|\^)[nNmk]$", left.text)
        is_a_count = ends_in_a_size and re.match(r"[-+−][12pk]\b", right.text)  # as n − 1 is
        is_tight = left.span.end == right.span.start and not re.match(r".\s", right.text)
        is_printed = left.span.source.is_latex and left.text[-2:-1] == "^"
        may_go_on = (is_a_count and not is_printed) or _may_take_in(left, right)
        if (may_go_on and is_tight) or _ends_in_a_needless_one(left):
            raise right.error(
                f"Is {right.text} part of the divisor, exponent or argument before it? Then put a "
                "bracket around both. If not, put one around what stands before the sign."
            )
        if is_tight and left.text.endswith(")") and re.match(r"[-−]1\s*[^\W\d]", right.text):
            raise right.error("Is this -1 an exponent? Then put ^ before it.")


def _may_take_in(left: Syntax, right: Syntax) -> bool:
    """x^p-1, e^a+b, a / a+b and √1-r², but not e^z+1 or a^n+b^n."""
    if left.span.source.is_latex or not isinstance(right, Signed):
        return False
    if re.search(r"\s/\s\w+$|√\w+$", left.text):
        return "√" not in right.text
    power = re.search(r"((?<![^\W\d])e)?\^[-−]?[^\W\dT]$", left.text)
    if power is None:
        return False
    return isinstance(right.term, Name) or (isinstance(right.term, Number) and not power[1])


def question_an_entrywise_product(product: Entrywise) -> None:
    """⊙ binds less tightly than a product, so it would end the sum of Σᵢ uᵢ ⊙ vᵢ."""
    for left, right in pairwise(product.factors):
        last = left.parts[-1] if isinstance(left, Product) else left
        is_open = (
            (isinstance(last, Series) and last.kind != "mean" and not _is_like_a_call(last))
            or (isinstance(last, Derivative) and last.is_open)
            or (isinstance(last, Call) and last.function in ("tr", "det", "E") and not last.bracket)
        )
        has_a_star = isinstance(right, Product) and any(x.joint == "*" for x in right.factors)
        if is_open or (has_a_star and ".*" in product.text):
            raise right.error(
                f"Is {right.text} inside what stands before it? Put a bracket around the two "
                "factors of this product."
            )


def _is_like_a_call(series: Series) -> bool:
    return series.text.startswith(f"{series.kind}(")


def _ends_in_a_needless_one(term: Syntax) -> bool:
    """Nobody divides by 1, raises to it or takes its logarithm, so the 1 begins a longer sum."""
    is_a_power = term.text.endswith("^1") and not term.span.source.is_latex
    return is_a_power or bool(re.search(r"(/|log|ln)\s*1$", term.text))


def question_a_spaced_line(product: Product) -> None:
    """The spaces of a/b / c/d say that c/d is one divisor."""
    for before, divisor, following in zip(
        product.factors, product.factors[1:], product.factors[2:], strict=False
    ):
        text = product.span.source.text
        line = text[before.syntax.span.end : divisor.syntax.span.start]
        next_line = text[divisor.syntax.span.end : following.syntax.span.start]
        if divisor.joint == "/" and line != line.strip() and next_line == "/":
            raise divisor.syntax.error(
                "Is this whole fraction the divisor? Put a bracket around it."
            )


def question_exponent(left: Factor, right: Factor, vocabulary: Vocabulary) -> None:
    """e^-2x, x^1/2 and (2π)^-n/2 mean one thing to a reader, and another by the rules."""
    power = left.syntax
    if not isinstance(power, Power) or power.span.source.is_latex:
        return
    exponent = power.exponent.text
    following = base_of(right.syntax)
    rest_of_the_line = power.span.source.text[power.span.end :]
    is_spaced = rest_of_the_line[:1].isspace()
    is_e = power.base.text == "e" and not vocabulary.is_declared("e")
    is_scaled = right.joint == "/" and isinstance(right.syntax, Name | Number) and not is_spaced
    if is_e and exponent[0] in "-−" and is_scaled:  # as in e^-(x − μ)/s
        raise power.exponent.error(EXPONENT_IN_DOUBT)
    if re.match(SMALL_EXPONENT, exponent) or power.text[-1] in ")}]":
        return
    if is_spaced:  # in e^-λ λ^k and e^-a e^-b the exponent has ended, but not so in e^-X θ
        is_new = isinstance(right.syntax, Name) and right.syntax.text not in exponent
        if is_e and exponent[0] in "-−" and is_new and not right.joint:
            raise power.exponent.error(EXPONENT_IN_DOUBT)
        return
    if right.joint == "/":
        is_a_root = (exponent == "1" or exponent[0] in "-−") and right.syntax.text[0].isdigit()
        is_a_share = (is_e or exponent[-1].isalpha()) and isinstance(right.syntax, Number)
        may_go_on = is_a_root or is_a_share
    elif is_e:
        may_go_on = not right.joint and isinstance(following, Name | Group)
    else:
        is_a_count = isinstance(following, Name) and following.full in ("n", "k", "m")
        is_a_name = exponent[-1].isalpha() and isinstance(following, Name)
        may_go_on = not right.joint and (is_a_name or is_a_count)
    if may_go_on:
        raise power.exponent.error(EXPONENT_IN_DOUBT)
