"""Conditions typed as text: "0 < q < 1", "S is symmetric", "E[eps] = 0"."""

import re

import sympy as sp

from ..checker.conditions import (
    STRUCTURES,
)
from ..checker.from_sympy import conditions_from_sympy
from ..sympy_conditions import in_words
from .comparisons import ComparisonReader
from .condition_reader import Assumption, ConditionReader
from .descriptions import DESCRIPTION, NORMAL, OF_CHANCE, SYNONYMS, DescriptionReader
from .vocabulary import Vocabulary


def read_assumption(item: str | sp.Basic, vocabulary: Vocabulary) -> Assumption:
    if not isinstance(item, str):
        reader = ConditionReader(vocabulary)
        conditions = conditions_from_sympy(
            item, vocabulary.shapes, lambda name: reader.node(reader.syntax(name))
        )
        return Assumption(in_words(item), tuple(conditions))
    text = item
    for spelling, word in SYNONYMS.items():
        if not re.search("[<>=≤≥≠]", text):
            text = re.sub(spelling, word, text, flags=re.IGNORECASE)
    if normal := NORMAL.fullmatch(text):
        subject, iid_before, mean, variance, iid_after = normal.groups()
        is_iid = bool(iid_before or iid_after)
        return DescriptionReader(vocabulary).normal(item, subject, mean, variance, is_iid)
    if re.search(r"[<>=≤≥≠]|\\[gln][et]", text):
        return ComparisonReader(vocabulary).comparison(text)
    described = DESCRIPTION.fullmatch(text)
    if described and not re.search(r"\s(is|are)\b", described[1]):  # as before an unknown word
        return DescriptionReader(vocabulary).description(item, *described.groups())
    raise ValueError(
        f'{item!r} is not a condition. Write a comparison such as "q > 0", or say that something '
        f'is one of these, as in "S is symmetric": {", ".join([*STRUCTURES, *OF_CHANCE])}.'
    )
