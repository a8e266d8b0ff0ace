"""What a reader sees and the syntax tree does not: a wide gap, and a script letter."""

import re
from itertools import pairwise

from ..syntax import Name, Product, Syntax, names_in, walk
from ..vocabulary import Vocabulary

_WIDE_GAP = re.compile(r"&|\\q?quad|\\hspace|(?:(?:\\[;: ]|~)\s*){2}")
_PLAIN_GAP = re.compile(r"\s{3}|\t")
_MARGIN_NOTE = re.compile(r"\s{3,}[(\[][-+−]\s*[\d.]+[)\]]")  # the (−3) of "take 3 from both sides"
_SCRIPT = re.compile(r"\\math(?:cal|scr)|\\var(?:phi|theta|epsilon|rho)")


def question_a_wide_gap(formulas: list[Syntax]) -> None:
    """What is set apart from a product is a label, a note or another equation, and no factor."""
    for product in (part for part in walk(*formulas) if isinstance(part, Product)):
        for left, right in pairwise(product.factors):
            after = right.syntax
            gap = after.span.source.text[left.syntax.span.end : after.span.start]
            if "\\ " in gap and not re.search(r"\\[^ ]", after.span.source.text):
                raise after.error(
                    "Does the backslash solve a system, as in MATLAB? Then write A^-1 b. If it is "
                    "a space, leave it out."
                )
            is_set_apart = (_WIDE_GAP if after.span.source.is_latex else _PLAIN_GAP).search(gap)
            is_set_apart = is_set_apart or _MARGIN_NOTE.fullmatch(gap + after.text)
            if is_set_apart and not right.joint:
                raise after.error(
                    f"Is {after.text} a factor? Then close the gap before it. A note goes after #, "
                    "and another equation on a line of its own."
                )


def question_a_script_letter(formulas: list[Syntax], vocabulary: Vocabulary) -> None:
    """L and its logarithm ℒ are two things, and so are ϕ and φ. But a font makes no new name."""
    heads = [abbreviation.head.name for abbreviation in vocabulary.abbreviations.values()]
    names = [name for name in [*heads, *names_in(*formulas)] if name.span.source.is_latex]
    plain = {name.full for name in names if not _is_in_script(name)}
    for name in filter(_is_in_script, names):
        if name.full in plain:
            raise name.error(
                f"Is {name.text} the same as {name.full}? Then write it alike everywhere. If not, "
                "give it another letter, since a font makes no new name."
            )


def _is_in_script(name: Name) -> bool:
    return bool(_SCRIPT.match(name.text))
