"""Conditions typed as text: "0 < q < 1" and "S is symmetric"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy as sp

from ..checker import nodes
from ..checker.conditions import (
    SIGN_WORDS,
    STRUCTURES,
    Bound,
    Condition,
    Unusable,
    Whole,
    is_a,
    relation,
    structure,
)
from ..checker.nodes import Name
from ..derivation import assumptions, in_words
from ..wording import Formula
from .meaning import Meaning
from .syntax import Source, Syntax
from .vocabulary import Vocabulary

SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "!="}
IN_LATEX = {"<=": r"\le", ">=": r"\ge", "!=": r"\neq"}
PROPERTIES = "|".join([*STRUCTURES, *SIGN_WORDS, "integer"]).replace(" ", "[ -]")
DESCRIPTION = re.compile(rf"(.+?)\s+(?:is\s+|has\s+)?(?:an?\s+)?({PROPERTIES})")


@dataclass(frozen=True)
class Assumption:
    shown: Formula
    conditions: tuple[Condition, ...]
    formulas: tuple[Syntax, ...]


def read_assumptions(assume: Any, vocabulary: Vocabulary) -> list[Assumption]:
    """sympy's conditions may stand among the typed ones."""
    listed = assume if isinstance(assume, Iterable) and not isinstance(assume, str) else [assume]
    return [_read(text, vocabulary) for item in listed for text in _as_text(item)]


def facts_about_sizes(vocabulary: Vocabulary, stated: list[Assumption]) -> list[Condition]:
    """They hold also in a line that has no matrix left."""
    names = [Name(size) for size in vocabulary.sizes]
    facts: list[Condition] = [*map(Whole, names), *(Bound(x, Fraction(0), (1,)) for x in names)]
    spoken_of = [{name for formula in item.formulas for name in formula.names} for item in stated]
    if {"n", "p"} <= set(vocabulary.sizes) and not any({"n", "p"} <= x for x in spoken_of):
        facts.append(relation(nodes.variable(Name("n")), ">", nodes.variable(Name("p"))))
    return facts


def _as_text(item: Any) -> Iterator[str]:
    if isinstance(item, str):
        yield item.strip()
        return
    for condition in assumptions([item]):
        for part in sp.And.make_args(condition):
            if isinstance(part, sp.Rel):
                yield f"{part.lhs} {part.rel_op.replace('==', '=')} {part.rhs}"
            else:
                yield in_words(part).plain


def _read(text: str, vocabulary: Vocabulary) -> Assumption:
    place, meaning = "A condition in `assume`", Meaning(vocabulary)
    if described := DESCRIPTION.fullmatch(text[:600]):
        subject = vocabulary.expression(Source(described[1], place))
        word, node = described[2].replace("-", " "), meaning.node(subject)
        shown = is_a(vocabulary.as_written(subject), word)
        condition: Condition
        if word in SIGN_WORDS:
            condition = relation(node, SIGN_WORDS[word], nodes.number(0))
        elif word == "integer":
            condition = Whole(node.data) if node.op == "variable" else Unusable(shown)
        else:
            condition = structure(node, word)
        return Assumption(shown, (condition,), (subject,))
    if not re.search("[<>=≤≥≠]", text):
        raise ValueError(
            f'{text!r} is not a condition. Write a comparison such as "q > 0", or say that a '
            f'matrix is one of these, as in "S is symmetric": {", ".join(STRUCTURES)}.'
        )
    items = vocabulary.parse(Source(text, place), "condition")
    sides, signs = items[::2], [SPELLINGS.get(sign, str(sign)) for sign in items[1::2]]
    latex = [vocabulary.as_written(sides[0]).latex]
    for sign, side in zip(signs, sides[1:], strict=True):
        latex += [IN_LATEX.get(sign, sign), vocabulary.as_written(side).latex]
    shown, conditions = Formula(text, " ".join(latex)), []
    for left, sign, right in zip(sides, signs, sides[1:], strict=False):
        if sign != "=":
            conditions.append(relation(meaning.node(left), sign, meaning.node(right)))
        elif {left.kind, right.kind} == {"name", "transpose"} and left.names == right.names:
            conditions.append(structure(meaning.node(left.base), "symmetric"))
        else:
            conditions.append(Unusable(shown))
    return Assumption(shown, tuple(conditions), tuple(sides))
