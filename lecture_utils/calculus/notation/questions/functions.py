"""A letter before a bracket may be a function, and a function may lack its argument."""

import re
from itertools import pairwise

from ...checker.nodes import SCALAR
from ..names import is_a_letter, letter_of
from ..syntax import (
    Call,
    Derivative,
    Entry,
    Entrywise,
    Factor,
    Group,
    Name,
    Number,
    Power,
    Product,
    Signed,
    Sum,
    Syntax,
    base_of,
    names_in,
    touches,
    unbracketed,
    walk,
)
from ..vocabulary import Vocabulary

USUAL_FUNCTIONS = {*"fghloDFGHJLOPV", "ell", "sigma", "phi", "Phi", "psi", "Gamma", "Lambda"}
FUNCTIONS_ALONE = {"f", "g", "J", "L", "l", "ell"}  # letters that are seldom a factor
CAPITALS = {*"ABCKMQRSUW"}  # without a shape, more often a function than a factor
KERNELS = {"K", "kappa", "gamma", "rho"}  # usual for functions of a difference


def _is_like_a_call(left: Factor, right: Factor) -> bool:
    bracket = base_of(right.syntax)
    is_a_bracket = isinstance(bracket, Group) and bracket.bracket in ("(", "[", "{")
    return isinstance(left.syntax, Name) and is_a_bracket and not right.joint


def question_a_bare_function(part: Syntax, vocabulary: Vocabulary) -> None:
    """J stands for J(θ) in ∂J/∂θ. It cannot in g(1 − g), f ∘ g or (f + g)(x)."""
    places: list[Syntax] = []
    if isinstance(part, Entrywise):
        places = [factor for factor in part.factors if isinstance(factor, Name)]
    if isinstance(part, Product):
        places = [
            left.syntax
            for left, right in pairwise(part.factors)
            if isinstance(left.syntax, Group) and _could_be_an_argument(left.syntax, right)
        ]
    for name in names_in(*places):
        if name.full in vocabulary.lexicon.own_functions:
            raise name.error(f"{name.text} is a function, so write it with its argument.")
    if isinstance(part, Call) and part.function in vocabulary.abbreviations:
        for name in names_in(*part.arguments):
            if name.full == part.function:
                raise name.error(f"{name.text} is a function, so a bracket must follow it.")


def _could_be_an_argument(function: Group, factor: Factor) -> bool:
    bracket = base_of(factor.syntax)
    if factor.joint or not isinstance(bracket, Group) or bracket.bracket != "(":
        return False
    return touches(function, bracket) or isinstance(bracket.items[0], Name | Number)


def question_an_unknown_function(left: Factor, right: Factor, vocabulary: Vocabulary) -> None:
    """f(x) and E[x], where nothing says that f or E is a function."""
    first, second = left.syntax, base_of(right.syntax)
    if not isinstance(first, Name) or not isinstance(second, Group):
        return
    if first.full in vocabulary.abbreviations or not _is_like_a_call(left, right):
        return
    is_declared = vocabulary.is_declared(first.full) or vocabulary.is_declared(first.stem)
    if first.stem == "E" and not is_declared:
        raise first.error(
            'Is E an expectation? Then say what is random, as in assume=["x is random"].'
            + vocabulary.advice("E")
        )
    letter = letter_of(first.stem)
    is_never_a_factor = letter in ("f", "Phi", "Gamma") or first.subscript in ("min", "max")
    is_never_a_factor &= not is_declared
    if not touches(first, second) and not is_never_a_factor:
        return
    if not is_declared and not is_a_letter(letter):
        return  # a word is asked about in any case
    inside = second.items[0]
    is_needless = isinstance(inside, Name | Number) and not isinstance(right.syntax, Entry)
    if is_needless and vocabulary.shapes.get(first.full, SCALAR) != SCALAR:
        raise second.error(
            f"Is {inside.text} a subscript? Then put _ before it. If it is a factor, leave out the "
            f"bracket. If {first.text} is a function, define it on a line that begins with let."
        )
    is_in_its_bracket = first.full in {name.full for name in names_in(inside)}  # as in h(1 − h)
    is_a_capital = first.full in CAPITALS
    is_usual = (letter in USUAL_FUNCTIONS or is_a_capital or is_never_a_factor) and not is_declared
    is_usual &= not is_in_its_bracket
    if second.separators or is_needless or is_usual or _is_a_shifted_argument(first, inside):
        apart = "\\cdot" if first.span.source.is_latex else "*"
        raise first.error(
            f"Is {first.text} a function? Then define it, on a line such as: let {first.text}(z) = "
            f"… If it is a factor, put {apart} after it."
        )


def _is_a_shifted_argument(function: Name, inside: Syntax) -> bool:
    """The time of y(t + 1), or the distance of a kernel K(x − z). t(1 − t) is a product."""
    if not isinstance(inside, Sum):
        return False
    terms = [term.term if isinstance(term, Signed) else term for term in inside.terms]
    letters = [term.full for term in terms if isinstance(term, Name)]
    if function.full in letters:
        return False
    is_a_time = "t" in letters and inside.terms[0].text.strip() != "1"  # but a(1 − t) is a weight
    is_a_distance = function.stem in KERNELS and len(letters) == len(terms)
    return is_a_time or is_a_distance


def question_a_power_of_a_function(power: Power, bracket: Group, vocabulary: Vocabulary) -> None:
    """g⁻¹(a + b) is an inverse function, and f²(x) a function's square. σ²(1 − h) is a product."""
    name = power.base
    if not isinstance(name, Name) or vocabulary.is_declared(name.full) or not bracket.bracket:
        return
    is_an_inverse = re.fullmatch(r"[-−⁻]\s*[1¹]", unbracketed(power.exponent).text)
    is_needless = bool(bracket.separators) or isinstance(bracket.items[0], Name)
    if name.stem in {*USUAL_FUNCTIONS, "s", "S"} and (is_an_inverse or is_needless):
        raise name.error(
            f"Is {power.text} a function? Then give it a name of its own, on a line such as: let "
            "u(z) = … If it multiplies the bracket, put * after it."
        )


def question_a_function_as_a_factor(formulas: list[Syntax], vocabulary: Vocabulary) -> None:
    """Where h stands for h(z) in 1 − h, the h (1 − y) beside it may be a product."""
    parts = list(walk(*formulas))
    slopes = [part.operand for part in parts if isinstance(part, Derivative)]
    bare = {x.full for x in names_in(*formulas) if x not in names_in(*slopes)}
    for call in parts:
        if not isinstance(call, Call) or call.function not in vocabulary.lexicon.own_functions:
            continue
        if call.function in bare and isinstance(call.arguments[0], Sum) and not call.primes:
            raise call.error(
                f"Is {call.function} a factor here, as elsewhere? Then put * after it. If not, "
                "write it with its argument everywhere."
            )
