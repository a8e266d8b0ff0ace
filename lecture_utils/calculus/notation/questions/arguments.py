"""A function takes its bracket. But what follows that bracket may be meant inside it too."""

import re

from ..syntax import (
    Factor,
    Group,
    Name,
    Number,
    Power,
    Product,
    Quotient,
    Series,
    Signed,
    Sum,
    Syntax,
    base_of,
    names_in,
    touches,
    unbracketed,
)


def question_a_factor_after(name: Syntax, marked: Syntax, after: Factor, function: str) -> None:
    """`marked` is the function's bracket, with any transpose or power that it bears."""
    bracket, factor = base_of(marked), after.syntax
    # After a space, the bracket of ln (1 + r)/(1 − r) may be the fraction's.
    is_loose = not name.span.source.is_latex and not touches(name, bracket)
    if function == "log":
        may_be_inside = _may_be_in_a_logarithm(marked, after)
    else:
        may_be_inside = not after.joint and _may_be_in_the_argument(marked, factor, function)
    if may_be_inside or (is_loose and function not in ("ones", "grad")):
        raise factor.error(
            f"Is {factor.text} inside {name.text}? If so, put one bracket around all that is. "
            f"If not, put one around {name.text}{bracket.text}."
        )


def _may_be_in_a_logarithm(marked: Syntax, after: Factor) -> bool:
    """Odds and likelihoods are written as log(1 − q)/q and log(1 − q)(1 − r)."""
    bracket, factor = base_of(marked), after.syntax
    if not isinstance(unbracketed(bracket), Sum):
        return False
    if not after.joint:
        return isinstance(base_of(factor), Group) and touches(marked, factor)
    is_a_ratio = isinstance(factor, Group) and factor.span.source.is_latex
    return is_a_ratio or factor.text in {name.text for name in names_in(bracket)}


def _may_be_in_the_argument(marked: Syntax, factor: Syntax, function: str) -> bool:
    """Books write E(x − μ)(y − ν), tr(A + B)ᵀC and cos(n + 1)θ with no bracket around the whole."""
    bracket, second = base_of(marked), base_of(factor)
    is_a_sum = isinstance(unbracketed(bracket), Sum)
    match function, bracket, second:
        case "E" | "tr", Group(bracket=one), Group(bracket=other) if one == other and touches(
            marked, factor
        ):
            return True
        case "E" | "tr", Group(bracket="("), _:
            return is_a_sum or marked is not bracket
        case ("sin" | "cos" | "tan", _, Name()) | ("det", _, Group()):
            return is_a_sum and touches(marked, factor)
    return False


def question_a_power_after(name: Syntax, bracket: Group, following: Syntax, function: str) -> None:
    """In log(x)^2 the bracket is the function's. In log (1 − q)^2, it may be the power's."""
    if not isinstance(following, Power) or following.base is not bracket or bracket.separators:
        return
    is_set_apart = name.span.source.is_latex or not touches(name, bracket)
    if _may_hold_the_power(function, bracket, unbracketed(following.exponent), is_set_apart):
        raise following.exponent.error(
            f"Is this power inside {name.text} or outside it? Write {function}((…)^k) for the one, "
            f"and ({function}(…))^k for the other."
        )


def _may_hold_the_power(
    function: str, bracket: Group, exponent: Syntax, is_set_apart: bool
) -> bool:
    """Whether some readers take the power after this bracket to be inside the function."""
    inside = unbracketed(bracket)
    is_compound = not isinstance(base_of(inside), Name | Number) or isinstance(inside, Power)
    factors = inside.parts if isinstance(inside, Product) else (inside,)
    has_a_sum = any(isinstance(unbracketed(x), Sum | Quotient | Series) for x in factors)
    is_compound_and_apart = is_compound and is_set_apart
    match function:
        case "det":  # both readings have the same value
            return False
        case "sum" | "prod" | "mean":
            # A program would write sum(x)^2. With an index, it is the Σ(xᵢ)² of paper spelled out.
            has_an_index = any(name.subscript for name in names_in(inside))
            return has_an_index or has_a_sum or is_compound_and_apart
        case "E":
            # E[xy]² squares the mean, but E(aᵀu)² and E[x − μ]² may be variances. Books on
            # econometrics write E(uᵢ)² for the variance of an error.
            is_an_error = isinstance(inside, Name) and inside.stem in ("epsilon", "u", "e")
            is_round = bracket.bracket == "("
            return has_a_sum or (is_round and (is_an_error or isinstance(inside, Product)))
        case "log":
            if isinstance(exponent, Number):
                is_a_root = is_compound and exponent.value.denominator > 1
                return isinstance(inside, Sum) or is_a_root or is_compound_and_apart
            return is_compound or is_set_apart
        case "tr":
            return isinstance(exponent, Signed) or has_a_sum or is_compound_and_apart
    return is_compound_and_apart


def question_the_end_of_a_limit(sign: Syntax, following: Syntax) -> None:
    """People leave out the braces of sum_{i=1}^{n-1} and sum_{i=1}^{2n}."""
    if (
        not isinstance(sign, Power)
        or sign.text[-1] in ")}"
        or sign.span.end != following.span.start
    ):
        return
    is_a_multiple = isinstance(sign.exponent, Number) and following.text in ("n", "m", "k", "N")
    if is_a_multiple or re.match(r"[-−](\d|[a-z]\s)", following.text):
        raise following.error("Is this part of the upper limit? Then put braces around the limit.")
