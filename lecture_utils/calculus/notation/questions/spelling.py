"""Places where a reader could take a line in two ways, as far as its spelling shows them."""

import re
from itertools import pairwise
from string import ascii_letters
from typing import NoReturn

from ...checker.nodes import SCALAR
from ..indices import letters_in, places_in
from ..names import LONG_LETTERS, letter_of, run_together
from ..syntax import (
    Bars,
    Call,
    Derivative,
    Entry,
    Entrywise,
    Factor,
    Group,
    Name,
    Norm,
    Number,
    Power,
    Product,
    Quotient,
    Series,
    Signed,
    Sum,
    Syntax,
    Transposed,
    base_of,
    is_a_plain_one,
    names_in,
    touches,
    upper_index,
    walk,
)
from ..vocabulary import Vocabulary
from .appearance import question_a_script_letter, question_a_wide_gap
from .constants import ones_in_doubt, question_the_letters_e_and_pi
from .derivatives import (
    is_like_a_derivative,
    question_a_constant_prediction,
    question_a_factor_after_a_cost,
    question_a_point,
)
from .extents import (
    EXPONENT_IN_DOUBT,
    question_a_spaced_line,
    question_a_tight_sign,
    question_an_entrywise_product,
    question_exponent,
)
from .functions import (
    question_a_bare_function,
    question_a_function_as_a_factor,
    question_a_power_of_a_function,
    question_an_unknown_function,
)
from .renamed import question_a_relative_of_the_variable
from .series import question_doubtful_series

_LINE_NUMBER = re.compile(  # (2.1), [3], (a) or (iv)
    r"[(\[](\d+(\.\d+)?|[a-z]|[iv]+)[)\]](\s|\\[;: ]|~)+[^-+*/\s]"
)
_BRACKETED_INDEX = re.compile(r"_\s*\{\s*(?:\\left)?\([^_]*$|_\(\w\)$")
_LAYER = re.compile(r"\{?\s*(\\left)?\[\s*\\?\w+(\s*[-+]\s*\d)?\s*(\\right)?\]\s*\}?")  # W^[l-1]
_ROOT = "How far does this root reach? Put brackets around what is under it."


def question_a_word(name: Name, vocabulary: Vocabulary) -> NoReturn:
    """A word that is neither declared nor a function is never taken for a number."""
    word = letter_of(name.stem)
    declared = vocabulary.lexicon.declared
    for known in (declared, {*declared, *LONG_LETTERS, "I", "tr", "det", "log", "ln", "exp"}):
        pieces = run_together(word, known) or run_together(word, {*known, "T"})
        if pieces is None and (word[1:] in known or word[:-1] in known or len(word) == 2):
            pieces = run_together(word, {*known, *ascii_letters})
        if pieces:
            guess = " ".join(pieces).replace(" T", "'")
            raise name.error(
                f"Did you mean {guess}? Put a space between factors." + vocabulary.advice(name.full)
            )
    raise name.error(
        f"What is {name.text}? The checker knows no such word. If it is a function, define it on a "
        f"line such as: let {name.text}(z) = … If it is a product, put spaces between the factors."
        + vocabulary.advice(name.full)
    )


def question_what_is_doubtful(formulas: list[Syntax], vocabulary: Vocabulary) -> None:
    """Raises a Question at the first doubtful place."""
    question_doubtful_series(formulas, vocabulary)
    question_a_wide_gap(formulas)
    question_the_letters_e_and_pi(formulas, vocabulary)
    question_a_script_letter(formulas, vocabulary)
    question_a_function_as_a_factor(formulas, vocabulary)
    for formula in formulas:
        if formula.span.start == 0 and _LINE_NUMBER.match(formula.text):
            raise formula.error(
                "Is this the line's number? Then leave it out, or else put * after it."
            )
    for part in walk(*formulas):
        _question_unseen_braces(part)
        question_a_bare_function(part, vocabulary)
        match part:
            case Name() | Entry() if _BRACKETED_INDEX.search(part.text):
                raise part.error(
                    f"What does the bracket in {part.text} mean? An entry's index has none. The "
                    "checker knows no sorted values, and no rows that are left out."
                )
            case Power(base=Call() as base) | Transposed(base=Call() as base) if (
                base.text[0] == "√"
            ):
                raise base.error(_ROOT)
            case Transposed(base=Power(exponent=Name() | Signed(term=Name())) as power):
                if not part.span.source.is_latex and not upper_index(power):
                    raise power.exponent.error(EXPONENT_IN_DOUBT)
            case Power(base=Name(stem="theta" | "beta" | "w") as base, exponent=exponent) if (
                re.fullmatch(r"t(\s*[-+]\s*1)?", exponent.text.strip("{ }"))
            ):
                raise base.error(
                    f"Is this a power of {base.text}, or its value at step t? Write a power with "
                    f"another letter, and give a value a name of its own, such as {base.stem}_new."
                )
            case Power(exponent=label) if _LAYER.fullmatch(label.text):
                raise label.error(
                    f"Is {label.text} a label? Then give this a name of its own, such as w_2. For "
                    "a power, leave out the bracket."
                )
            case Norm() | Group(bracket="⟨") | Transposed():
                for operand in part.parts:
                    _question_a_number_as_a_column(operand, vocabulary)
            case Entrywise():
                question_an_entrywise_product(part)
            case Sum():
                question_a_tight_sign(part, vocabulary)
            case Derivative():
                question_a_constant_prediction(part, vocabulary)
                question_a_relative_of_the_variable(part, vocabulary)
                question_a_factor_after_a_cost(part, vocabulary)
            case Product(factors=factors):
                question_a_spaced_line(part)
                for left, right in pairwise(factors):
                    question_exponent(left, right, vocabulary)
                    _question_neighbours(left, right, vocabulary)


def _question_a_number_as_a_column(operand: Syntax, vocabulary: Vocabulary) -> None:
    """It is measured, transposed or in an inner product, as only a column would be."""
    if is_a_plain_one(operand):
        raise ones_in_doubt(operand)
    if not isinstance(operand, Name) or not operand.full.endswith("_bar"):
        return
    is_of_a_column = 1 in vocabulary.shapes.get(letter_of(operand.stem), ())
    if is_of_a_column and not vocabulary.is_declared(operand.full):
        raise operand.error(f"Is {operand.text} a column here? Then write 1_n after it.")


def _is_a_bare_root(syntax: Syntax) -> bool:
    """√2, which has no bar to show where it ends."""
    return isinstance(syntax, Call) and syntax.text[0] == "√" and syntax.text[-1] not in ")]}）"


def _question_unseen_braces(part: Syntax) -> None:
    """LaTeX prints 2{a + b} as 2a + b, and {a b}² as a b²."""
    for factor in part.factors[1:] if isinstance(part, Product) else ():
        match factor:
            case Factor("", Group(bracket="", items=(Signed() as term,))):
                raise term.error(
                    "LaTeX does not print these braces. Put the sign before them, or write ( )."
                )
    for operand in _operands_that_need_brackets(part):
        if isinstance(operand, Group) and not operand.bracket:
            inside = operand.items[0]
            is_a_raised_product = isinstance(part, Power | Transposed) and isinstance(
                inside, Product
            )
            if isinstance(inside, Sum) or is_a_raised_product:
                raise operand.error("LaTeX does not print these braces. Write ( ) if they group.")


def _operands_that_need_brackets(part: Syntax) -> tuple[Syntax, ...]:
    """Those in whose place a sum would need one."""
    match part:
        case Power(base=operand) | Transposed(base=operand) | Signed(sign="-", term=operand):
            return (operand,)
        case Series(body=body) if part.kind != "mean":
            return (body,)
        case Product():
            return part.parts
    return ()


def _question_neighbours(left: Factor, right: Factor, vocabulary: Vocabulary) -> None:
    first, second = left.syntax, base_of(right.syntax)
    is_tight = first.span.source.text[first.span.end : right.syntax.span.start] in ("*", "·", "/")
    is_a_half = right.joint == "/" and not names_in(first, second)  # as √2/2 is
    if _is_a_bare_root(first) and is_tight and not is_a_half and not _is_a_bare_root(second):
        raise first.error(_ROOT)
    if right.joint:
        return
    if _is_a_bare_root(first) and touches(first, second) and not _is_a_bare_root(second):
        raise first.error(_ROOT)
    if isinstance(first, Name) and first.full == "Delta" and not vocabulary.is_declared("Delta"):
        raise first.error(
            f"Is this a change in {second.text}? Then give it one letter, such as h."
            + vocabulary.advice("Delta")
        )
    if is_like_a_derivative(first, second, vocabulary):
        raise first.error(
            f"Is {first.text} part of a derivative? Write it as in d/dx (…) or ∂J/∂x. The checker "
            "knows no differentials." + vocabulary.advice(first.text)
        )
    if first.text.endswith("\u0305") and second.text.endswith("\u0305") and touches(first, second):
        raise first.error("Is this one bar over both? Then write mean(…). If not, put a space.")
    if _counts_from_the_end(first, second, vocabulary):
        raise second.error("Is this an entry, counted from the end? Write the last as in y_n.")
    if _is_an_entry_after_a_matrix(first, second, vocabulary):
        raise second.error(
            f"Is this an entry of {second.text.partition('_')[0]}, or of the whole product? For "
            "the one, put * before it. For the other, write it as in (X'X)_jk."
        )
    is_closed = isinstance(first, Group | Norm | Bars) and not first.span.source.is_latex
    if is_closed and isinstance(second, Number) and touches(first, second):
        raise second.error(
            f"Is {second.text} a power, a subscript or a factor? Put ^, _ or * before it."
        )
    is_a_lone_t = isinstance(second, Name) and second.full == "T" and touches(first, second)
    is_a_matrix = isinstance(first, Name) and vocabulary.shapes.get(first.full, SCALAR) != SCALAR
    if (
        is_a_lone_t
        and (is_a_matrix or isinstance(first, Group | Power))
        and not vocabulary.is_declared("T")
    ):
        raise second.error("Is T a transpose? Then write ^T. If it is a factor, put * before it.")
    if isinstance(first, Derivative) and isinstance(second, Group) and second.bracket == "(":
        question_a_point(first, second, vocabulary)
    if isinstance(second, Number) and isinstance(first, Name) and first.text == "x":
        raise first.error("Is x a times sign? Then write *. If it is a factor, put * after it.")
    is_a_fraction = isinstance(second, Quotient) and {*map(type, second.parts)} == {Number}
    if isinstance(first, Number) and (isinstance(second, Number) or is_a_fraction):
        raise second.error("Two numbers stand side by side. Put * between them, if it is meant.")
    if isinstance(first, Power) and isinstance(second, Group) and touches(first, second):
        question_a_power_of_a_function(first, second, vocabulary)
    question_an_unknown_function(left, right, vocabulary)


def _counts_from_the_end(first: Syntax, second: Syntax, vocabulary: Vocabulary) -> bool:
    is_a_matrix = isinstance(first, Name) and vocabulary.shapes.get(first.full, SCALAR) != SCALAR
    is_negative = bool(re.fullmatch(r"\[\s*[-−]\s*\w\s*\]", second.text))
    return (is_a_matrix or isinstance(first, Group)) and is_negative and touches(first, second)


def _is_an_entry_after_a_matrix(first: Syntax, second: Syntax, vocabulary: Vocabulary) -> bool:
    """X'X_jk and AB_ij, by which students mean (XᵀX)ⱼₖ and (AB)ᵢⱼ."""
    match first, second:
        case Name(subscript=""), Name() if not vocabulary.is_declared(second.full):
            shapes = [vocabulary.shapes.get(x.stem, SCALAR) for x in (first, second)]
            are_matrices = not any(1 in shape for shape in shapes)
            has_two_indices = len(letters_in(second.subscript)) == 2
            return are_matrices and has_two_indices and touches(first, second)
        case Transposed(base=Name(subscript="")), Name() if not vocabulary.is_declared(second.full):
            sides = [size for size in vocabulary.shapes.get(second.stem, ()) if size != 1]
            places = places_in(second.subscript) or []
            is_one_entry = bool(places) and all(places) and len(places) == len(sides)
            return is_one_entry and touches(first, second)
    return False
