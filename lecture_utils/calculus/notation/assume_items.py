"""Look through `assume` before any line is read, for what changes how the lines are read."""

import re
from collections.abc import Iterable
from typing import TypeAlias

import sympy as sp

from .. import sympy_conditions
from .indices import letters_in, places_in
from .names import canonical, is_a_letter, run_together, split_name
from .vocabulary import Vocabulary

Assume: TypeAlias = str | sp.Basic | Iterable[str | sp.Basic]

PLACE = "A condition in `assume`"
LONGEST_CONDITION = 500  # characters

_CHANCE = re.compile(
    r"random|independent|uncorrelated|i\.?i\.?d|normal|[Gg]aussian|~|\\sim|\b(E|Var|Cov)\b"
)
_DEFINITION = re.compile(r"\$?\s*(?P<name>[^\W\d]\w*|\\[A-Za-z]+)\s*=(?P<body>[^=<>]+)")
_BOUND_ON_A_WORD = re.compile(
    r"(?:[-\d.]+\s*<=?\s*)?(?P<word>[A-Za-z]{3,})\s*(?:[<>]=?|!=|[≤≥≠])\s*[-\d.]+"
)


def listed(assume: Assume) -> list[str | sp.Basic]:
    """The conditions one by one. sympy's conditions may stand among the typed ones."""
    items = assume if isinstance(assume, Iterable) and not isinstance(assume, str) else [assume]
    found: list[str | sp.Basic] = []
    for item in items:
        if not isinstance(item, str):
            for condition in sympy_conditions.as_a_list([item]):
                found += sp.And.make_args(condition)
        elif len(item) > LONGEST_CONDITION:
            raise ValueError(f"{PLACE} is longer than {LONGEST_CONDITION} characters.")
        else:
            found.append(item.strip(" "))
    return found


def speaks_of_chance(items: list[str | sp.Basic]) -> bool:
    return any(isinstance(item, str) and _CHANCE.search(item) for item in items)


def as_a_definition(item: str | sp.Basic, vocabulary: Vocabulary) -> tuple[str, str] | None:
    """The name and the body of y = X theta + eps. S = S', mu = E[x] and y_i = 1 define nothing."""
    found = _DEFINITION.fullmatch(item) if isinstance(item, str) else None
    if found is None:
        return None
    name, body = found["name"], found["body"]
    if _CHANCE.search(body) or name in ("n", "p", "I"):
        return None
    stem, subscript = split_name(name)
    has_entries = stem in vocabulary.shapes or stem.capitalize() in vocabulary.shapes
    uses_its_index = any(re.search(rf"[_^][{{(\w,]*{x}", body) for x in letters_in(subscript))
    if has_entries and places_in(subscript) and not uses_its_index:
        return None
    letter = stem.removesuffix("_bar")
    if letter != stem and letter in vocabulary.shapes and not re.search(rf"\b{letter}", body):
        return None  # xbar = 0 is said of x
    uses_itself = re.search(rf"(?<![A-Za-z\\]){re.escape(name)}(?![A-Za-z])", body)
    return None if uses_itself else (name, body)


def numbers_named_in(items: list[str | sp.Basic], vocabulary: Vocabulary) -> set[str]:
    """Whoever assumes RSS > 0 has said that the word RSS is a number."""
    bounds = (_BOUND_ON_A_WORD.fullmatch(str(item)) for item in items)
    words = {bound["word"] for bound in bounds if bound}
    declared = vocabulary.lexicon.declared
    return {word for word in words if not is_a_letter(word) and not run_together(word, declared)}


def names_in_equations(items: list[str | sp.Basic]) -> set[str]:
    """The words of conditions such as Var(x) = sigma^2 and x ~ N(mu, 1), which give σ a meaning."""
    equations = [x for x in items if isinstance(x, str) and re.search(r"(?<![<>!])=|~|\\sim", x)]
    words = re.findall(r"[^\W\d][^\W²]*", " ".join(equations))
    return {*map(canonical, words)} - {"E", "N"}
