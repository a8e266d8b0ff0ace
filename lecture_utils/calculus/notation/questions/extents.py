"""Places where the spacing puts in doubt how far an exponent or a divisor reaches."""

import re
from itertools import pairwise

from ..syntax import (
    Call,
    Derivative,
    Entrywise,
    Factor,
    Name,
    Number,
    Power,
    Product,
    Series,
    Signed,
    Sum,
    Syntax,
    base_of,
    names_in,
)
from ..tokens import SMALL_EXPONENT
from ..vocabulary import Vocabulary

EXPONENT_IN_DOUBT = "How far does this exponent reach? Put brackets around it."


def question_a_tight_sign(total: Sum, vocabulary: Vocabulary) -> None:
    """People leave out the brackets of 1/(n − 1), x^(n − 1) and 1/(1 + z)."""
    for left, right in pairwise(total.terms):
        ends_in_a_size = re.search(r"(/\s*|\^)[nNmk]$", left.text)
        is_a_count = ends_in_a_size and re.match(r"[-+−][1-9pk]\b", right.text)  # as n − 1 is
        is_tight = left.span.end == right.span.start and not re.match(r".\s", right.text)
        is_printed = left.span.source.is_latex and left.text[-2:-1] == "^"
        may_go_on = (is_a_count and not is_printed) or _may_take_in(left, right)
        if (may_go_on and is_tight) or _is_needless_alone(left):
            raise right.error(
                f"Is {right.text} part of the divisor, exponent or argument before it? Then put a "
                "bracket around both. If not, put one around what stands before the sign."
            )
        if is_tight and _may_be_an_inverse(left, right, vocabulary):
            raise right.error("Is this -1 an exponent? Then put ^ before it.")


def _may_be_an_inverse(left: Syntax, right: Syntax, vocabulary: Vocabulary) -> bool:
    """Text that is pasted from a PDF loses the caret of (X'X)^-1 X' and of A^-1."""
    last = _last_factor(left)
    if isinstance(last, Name) and 1 not in vocabulary.shapes.get(last.full, (1,)):
        return bool(re.match(r"[-−]1(?![\d./_'^])", right.text))
    return left.text.endswith(")") and bool(re.match(r"[-−]1\s*[^\W\d]", right.text))


def _may_take_in(left: Syntax, right: Syntax) -> bool:
    """x^p-1, e^a+b, a / a+b and √1-r², but not e^z+1 or a^n+b^n."""
    if left.span.source.is_latex or not isinstance(right, Signed):
        return False
    if re.search(r"\s/\s[^\s()]+$|√\w+$", left.text):
        return "√" not in right.text
    match _last_factor(left):
        case Power(base=base, exponent=Name() | Signed(term=Name())) if "^" in left.text:
            if base.text == "e":
                return bool(names_in(right)) and "e^" not in right.text
            return isinstance(right.term, Name | Number)
    return False


def _last_factor(term: Syntax) -> Syntax:
    return _last_factor(term.parts[-1]) if isinstance(term, Signed | Product) else term


def _is_needless_alone(term: Syntax) -> bool:
    """Nobody writes a/1, log 1, sqrt a² or a/a, so these begin a longer sum."""
    is_a_power = term.text.endswith("^1") and not term.span.source.is_latex
    match term.term if isinstance(term, Signed) else term:
        case Product(factors=(above, Factor("/", below))) if isinstance(below, Power):
            if above.syntax.text == below.text:
                return True
        case Call(function="sqrt", bracket="", arguments=(Power(),)):
            return not term.span.source.is_latex
    return is_a_power or bool(re.search(r"(/|log|ln|sqrt|√)\s*1$", term.text))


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


def question_a_spaced_line(product: Product) -> None:
    """The spaces of a/b / c/d say that c/d is one divisor."""
    for before, divisor, following in zip(
        product.factors, product.factors[1:], product.factors[2:], strict=False
    ):
        text = product.span.source.text
        line = text[before.syntax.span.end : divisor.syntax.span.start]
        next_line = text[divisor.syntax.span.end : following.syntax.span.start]
        # A standard error is often typed as (x̄ − μ)/s/sqrt(n).
        is_a_root = isinstance(following.syntax, Call) and following.syntax.function == "sqrt"
        is_spaced = line != line.strip() and next_line == "/"
        if divisor.joint == "/" and (is_spaced or (is_a_root and following.joint == "/")):
            raise divisor.syntax.error(
                "Is this whole fraction the divisor? Put a bracket around it."
            )


def question_exponent(left: Factor, right: Factor, vocabulary: Vocabulary) -> None:
    """e^-2x, x^1/2 and (2π)^-n/2 mean one thing to a reader, and another by the rules."""
    power = left.syntax
    if isinstance(power, Power) and _exponent_may_go_on(power, right, vocabulary):
        raise power.exponent.error(EXPONENT_IN_DOUBT)


def _exponent_may_go_on(power: Power, right: Factor, vocabulary: Vocabulary) -> bool:
    exponent, following = power.exponent.text, right.syntax
    is_negative = exponent[0] in "-−"
    if power.span.source.is_latex and not (is_negative or exponent == "1"):
        return False  # LaTeX prints where it ends
    is_e = power.base.text == "e" and not vocabulary.is_declared("e")
    is_tight = not power.span.source.text[power.span.end :][:1].isspace()
    if right.joint == "/" and is_negative and is_tight:  # as in e^-(x − μ)/s and x^-(n + 1)/2
        return isinstance(following, Name | Number if is_e else Number)
    if re.match(SMALL_EXPONENT, exponent) or power.text[-1] in ")}]":
        return False
    if right.joint == "/":
        is_a_share = (is_e or exponent[-1].isalpha()) and isinstance(following, Number)
        return is_tight and (exponent == "1" or is_a_share)
    if not is_e and not (is_negative and isinstance(power.base, Number)):
        first = base_of(following)
        is_a_name = isinstance(first, Name) and (
            exponent[-1].isalpha() or first.full in ("n", "k", "m")
        )
        return is_tight and not right.joint and is_a_name
    if following.text.startswith(f"{power.base.text}^"):
        return False
    if is_tight:
        return not right.joint or is_negative
    # In e^-λ λ^k the exponent has ended, but not so in e^-X θ or e^-0.5 x^2.
    is_new = isinstance(following, Name) and following.text not in exponent
    return is_negative and not right.joint and (is_new or not names_in(power.exponent))
