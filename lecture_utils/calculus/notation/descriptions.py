"""Conditions in words: "S is symmetric", "x and y are independent", "eps ~ N(0, I)"."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations

from ..checker import chance, nodes, tree
from ..checker.conditions import (
    SIGN_WORDS,
    STRUCTURES,
    Condition,
    Unusable,
    Whole,
    relation,
    structure,
)
from ..typeset import text as as_text
from ..wording import Formula
from .condition_reader import Assumption, ConditionReader, whole_relation
from .indices import free_indices
from .names import letter_of, split_name
from .series import size_as_a_number
from .syntax import (
    Syntax,
)

# What each word says of one random variable, and of its entries.
OF_CHANCE: dict[str, tuple[Callable[[nodes.Name], Condition], ...]] = {
    "random": (chance.Random,),
    "normal": (chance.Normal,),
    "independent": (chance.IndependentEntries,),
    "uncorrelated": (chance.UncorrelatedEntries,),
    "identically distributed": (chance.IdenticalEntries,),
    "iid": (chance.IndependentEntries, chance.IdenticalEntries),
}
SYNONYMS = {
    r"i\.i\.d\.?": "iid",
    r"gaussian|normally distributed": "normal",
    r"full (?:column |row )?rank": "full rank",
    r"non-?singular": "invertible",
    r"non-(?=negative|positive|zero)": "non",
    r"constant|not random|non-?random|deterministic": "fixed",
    r"(?<=[a-z])-(?=[a-z])": " ",
}
WORDS = sorted([*STRUCTURES, *SIGN_WORDS, *OF_CHANCE, "integer", "fixed"], key=len, reverse=True)
_WORD = f"(?:{'|'.join(WORDS)})"
_FILLER = r"(?:is|are|has|have|an?|and|with|mutually|entries|variables?|vectors?|matrix|matrices)"
# A subject, what is said of it, and perhaps others: "x", "is independent" and "y".
DESCRIPTION = re.compile(
    rf"(.+?)((?:,?\s+{_FILLER})*(?:,?\s+{_WORD}(?:,?\s+{_FILLER})*)+)(?:\s+(?:of|with|from)\s+(.+))?"
)
# A subject, a mean and a variance, with "iid" before or after the distribution.
NORMAL = re.compile(
    r"(.+?)(?:~|\\sim)\s*(iid)?\s*(?:N|Normal|\\mathcal\s*\{?N\}?)\s*\((.+),([^,]+)\)\s*(iid)?"
)
# What stands between the names of a list. A comma inside a bracket does not.
_BETWEEN_NAMES = re.compile(r"\s*,\s*and\s+|\s+and\s+|,(?![^{(]*[})])")


class DescriptionReader(ConditionReader):
    def description(self, item: str, subject: str, said: str, other: str | None) -> Assumption:
        subject = re.sub(r"^(?:the )?(?:entries of )?(?:the )?", "", subject)
        first = self._list(subject) if subject else []
        second = self._list(other) if other else []
        latex = ", ".join(map(self.latex, first)) + as_text(f"{said} of " if second else said)
        shown = Formula(item, latex + ", ".join(map(self.latex, second)))
        words = re.findall(_WORD, said)
        names_several = bool(second) or len(first) > 1
        # The words after "has" or "with" are said of the entries, if that is how they end.
        of_entries = re.search(r"\b(?:has|have|with)\b(.*)entries", said)
        about_entries = item if "entries of" in item else of_entries[1] if of_entries else ""
        _require_one_claim(item, words, names_several, has_others=bool(second))
        conditions: list[Condition] = []
        for word in words:
            is_between = names_several and word not in about_entries
            if word == "nonzero" and word in about_entries:
                conditions += [relation(self.node(x), "!=", nodes.number(0)) for x in first]
            elif is_between and word in ("independent", "uncorrelated"):
                pairs = [(a, b) for a in first for b in second] or combinations(first, 2)
                conditions += [c for a, b in pairs for c in self._unrelated(word, a, b, shown)]
            elif second or (is_between and word in ("iid", "identically distributed")):
                raise ValueError(
                    f'{item!r} cannot be used. Say "x and y are independent", with their moments.'
                )
            else:
                conditions += [c for x in first for c in self._property(word, x, words, shown)]
        if shape_of_rank := re.search("(column|row) rank", item):
            conditions += [c for x in first for c in self._sizes_for_rank(x, shape_of_rank[1])]
        return Assumption(
            shown,
            tuple(conditions),
            (*first, *second),
            fixed=tuple(first if "fixed" in words else ()),
        )

    def _list(self, text: str) -> list[Syntax]:
        return [self.syntax(part) for part in _BETWEEN_NAMES.split(text)]

    def _sizes_for_rank(self, matrix: Syntax, side: str) -> Iterator[Condition]:
        """A matrix of full column rank has no more columns than rows."""
        rows, columns = self.node(matrix).shape
        longer, shorter = (rows, columns) if side == "column" else (columns, rows)
        is_usual = (str(longer), str(shorter)) == ("n", "p")  # where n > p is assumed anyway
        if (longer - shorter).free_symbols and not is_usual:
            yield relation(size_as_a_number(longer), ">=", size_as_a_number(shorter))

    def _unrelated(self, word: str, a: Syntax, b: Syntax, shown: Formula) -> list[Condition]:
        first, second = self.variable(a), self.variable(b)
        one, other = self.node(a), self.node(b)
        only_random: list[Condition] = [
            chance.Random(first),
            chance.Random(second),
            Unusable(shown),
        ]
        if not (self.is_each_entry(a) and self.is_each_entry(b)):
            return only_random
        if first == second:  # eps_i and eps_j
            return [OF_CHANCE[word][0](first)] if 1 in first.shape else only_random
        if isinstance(one, tree.Entry) and isinstance(other, tree.Entry) and _share_an_index(a, b):
            # Nothing is said of x_i and y_j.
            moment = chance.moment(nodes.covariance(one, other), nodes.number(0))
            if moment and word == "uncorrelated":
                return [moment]
            return [*only_random, *filter(None, [moment])]
        if word == "independent":
            return [chance.Independent(first, second)]
        covariance = nodes.covariance(nodes.variable(first), nodes.variable(second))
        return [chance.moment(covariance, nodes.number(0)) or Unusable(shown)]

    def _of_chance(
        self, word: str, subject: Syntax, words: list[str], shown: Formula
    ) -> list[Condition]:
        name = self.variable(subject)
        if word not in ("random", "normal") and name.shape == nodes.SCALAR:
            if word == "iid" and not split_name(name.text)[1]:  # it is one draw of many
                return [chance.Random(name)]
            raise subject.error(
                f"{subject.text} is one number, so it has no entries that could be {word}."
                + self.vocabulary.advice(letter_of(name.text), "n")
            )
        # That each entry is normal does not make the entries normal together.
        is_entry_by_entry = word == "normal" and isinstance(self.node(subject), tree.Entry)
        is_partial = is_entry_by_entry and not {"iid", "independent"} & {*words}
        if word != "random" and (is_partial or not self.is_each_entry(subject)):
            return [chance.Random(name), Unusable(shown)]
        return [condition(name) for condition in OF_CHANCE[word]]

    def _property(
        self, word: str, subject: Syntax, words: list[str], shown: Formula
    ) -> Iterator[Condition]:
        node = self.node(subject)
        if word in OF_CHANCE:
            yield from self._of_chance(word, subject, words, shown)
        elif word in SIGN_WORDS:
            condition = whole_relation(node, SIGN_WORDS[word], nodes.number(0))
            yield from self.for_each_index(condition, subject)
        elif word == "integer":
            yield Whole(node.name) if isinstance(node, tree.Variable) else Unusable(shown)
        elif word != "fixed":  # as everything is that is not said to be random
            if node.is_scalar:
                raise subject.error(
                    f"Is {subject.text} a matrix? Then declare its shape. Only a matrix can be "
                    f"said to be {word}."
                )
            yield structure(node, word)

    def normal(self, item: str, subject: str, mean: str, variance: str, is_iid: bool) -> Assumption:
        """eps ~ N(0, sigma^2 I)."""
        x, mu, spread = map(self.syntax, (subject, mean, variance))
        name = self.variable(x)
        node = self.node(x)
        latex = rf"{self.latex(x)} \sim N\left({self.latex(mu)}, {self.latex(spread)}\right)"
        if is_iid:
            latex += as_text(", iid")
        shown = Formula(item, latex)
        covariance = nodes.covariance(node, node)
        moments = [
            chance.moment(nodes.expectation(node), self.node(mu)),
            chance.moment(covariance, self.node(spread, covariance.shape)),
        ]
        # That each entry is normal does not make the entries normal together.
        is_joint = isinstance(node, tree.Variable) or is_iid
        conditions: list[Condition] = [chance.Normal(name) if is_joint else Unusable(shown)]
        if is_iid:
            conditions.append(chance.IndependentEntries(name))
        conditions += [moment or Unusable(shown) for moment in moments]
        return Assumption(
            shown, (chance.Random(name), *conditions), (x, mu, spread), parameters=(mu, spread)
        )


def _share_an_index(a: Syntax, b: Syntax) -> bool:
    return not {x for x, _ in free_indices(a)}.isdisjoint(x for x, _ in free_indices(b))


def _require_one_claim(item: str, words: list[str], names_several: bool, has_others: bool) -> None:
    """Of several things, "independent" may be said of the entries of each, or between them."""
    relating = [x for x in words if x in ("independent", "uncorrelated", "iid")]
    mixes_both = len(relating) > 1 and (has_others or (names_several and "entries" in item))
    is_of_matrices = re.search("mutually", item) and not relating
    if mixes_both or is_of_matrices or "diagonal entries" in item:
        raise ValueError(
            f"{item!r} could be meant in two ways. Give each claim a condition of its own, as in "
            '["x and y are independent", "x has iid entries"].'
        )
