"""e, π, I and 1 have a fixed meaning. But people also use them for an error, a chance, a count or
a column of ones.
"""

import re
from collections.abc import Iterable, Sequence

from ...checker.nodes import Node
from ..fitting import Operand, Square
from ..scope import Reading, Scope
from ..syntax import (
    Call,
    Factor,
    Name,
    Number,
    Ones,
    Power,
    Product,
    Question,
    Signed,
    Sum,
    Syntax,
    Transposed,
    is_a_plain_one,
    names_in,
    unbracketed,
    upper_index,
    walk,
)
from ..vocabulary import Vocabulary


def question_the_letters_e_and_pi(formulas: Iterable[Syntax], vocabulary: Vocabulary) -> None:
    for formula in formulas:
        _question_e(formula, vocabulary)
        for total in (part for part in walk(formula) if isinstance(part, Sum)):
            _question_a_chance(total, vocabulary)


def _question_e(syntax: Syntax, vocabulary: Vocabulary) -> None:
    """The constant has an exponent, or stands in a logarithm such as log(2πe)."""
    is_a_letter = vocabulary.is_declared("e") or _is_a_parameter("e", vocabulary)
    may_be_an_error = vocabulary.lexicon.has_chance or bool(vocabulary.sizes)
    match syntax:
        case Power(base=Name(full="e") as base, exponent=exponent):
            is_a_square = exponent.text.strip("{ }") in ("2", "²")
            if vocabulary.is_declared("e") and names_in(exponent) and not upper_index(syntax):
                raise base.error(
                    "Is this the exponential? Here e stands for something else, so write exp(…). "
                    "For a power of that e, put a bracket around it."
                )
            _question_e(base if is_a_square else exponent, vocabulary)
        case Power(base=Name(stem="e") as base, subscript_is_last=True) if not is_a_letter:
            raise base.error("Is the subscript part of the exponent? Then put braces around both.")
        case Name(full="e") if not is_a_letter:
            has_lost_its_caret = re.match(r"[-−]\w", syntax.span.source.text[syntax.span.end :])
            if may_be_an_error or has_lost_its_caret:
                raise syntax.error(
                    "Is e the constant 2.718…? Then give it its exponent, as in e^1 or exp(2)."
                    + vocabulary.advice("e")
                    + vocabulary.advice("e", "n")
                )
        case Call(function="log" | "sqrt") if not any(isinstance(x, Sum) for x in walk(syntax)):
            pass
        case _:
            for part in syntax.parts:
                _question_e(part, vocabulary)


def _is_a_parameter(letter: str, vocabulary: Vocabulary) -> bool:
    return any(letter in x.head.parameters for x in vocabulary.abbreviations.values())


def _question_a_chance(total: Sum, vocabulary: Vocabulary) -> None:
    match total.terms:
        case Number(digits="1"), Signed(sign="-", term=Name(full="pi") as name):
            if not vocabulary.is_declared("pi") and not _is_a_parameter("pi", vocabulary):
                raise name.error(
                    f"Is {name.text} a probability? It would be 3.14…" + vocabulary.advice("pi")
                )


def question_an_identity_among_numbers(
    reading: Reading, terms: Sequence[Syntax], operands: Sequence[Operand]
) -> None:
    """In I − 1 or I − 1/n, the I would have one row."""
    others = [operand for operand in operands if isinstance(operand, Node)]
    if not others or not all(operand.is_scalar for operand in others):
        return
    for term, operand in zip(terms, operands, strict=True):
        if isinstance(operand, Square) and not operand.may_be_a_number:
            raise term.error(
                "Is I the identity matrix? All that is added to it here is a number."
                + reading.vocabulary.advice("I")
            )


def question_a_one_that_stayed_a_number(written: Syntax, value: Operand) -> None:
    """Inside a bracket or a norm, nothing makes a column of the 1 of x̄ 1."""
    inside = unbracketed(written)
    if not isinstance(value, Node) or not value.is_scalar:
        return
    for term in inside.terms if isinstance(inside, Sum) else (inside,):
        match term.term if isinstance(term, Signed) else term:
            case Product(factors=(*_, Factor(joint="", syntax=last))) if is_a_plain_one(last):
                if not any(isinstance(part, Transposed) for part in walk(term)):
                    raise ones_in_doubt(last)


def question_a_one_beside_a_matrix(
    reading: Reading, before: Operand | None, factor: Factor, after: Sequence[Factor], scope: Scope
) -> None:
    """This factor was not taken for a column of ones. But nobody multiplies 1 xᵀ or xᵀ · 1 by 1."""
    if not is_a_plain_one(factor.syntax) or (after and after[0].joint == "/"):
        return
    is_dotted = isinstance(before, Node) and not before.is_scalar and factor.joint == "·"
    follows_a_row = isinstance(before, Node) and before.is_row
    following = reading.operand(after[0].syntax, scope) if after and after[0].joint != "*" else None
    if isinstance(following, Node) and after[0].joint == "·" and factor.joint != "·":
        is_dotted |= following.is_column
    is_before_ones = any(isinstance(x, Ones) for each in after for x in walk(each.syntax))
    if (
        is_dotted
        or follows_a_row
        or is_before_ones
        or (isinstance(following, Node) and following.is_row)
    ):
        raise ones_in_doubt(factor.syntax)


def ones_in_doubt(one: Syntax) -> Question:
    return one.error("Is this 1 a column of ones? Then write 1_n, or ones(n).")
