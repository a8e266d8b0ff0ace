"""Conditions typed as text: "0 < q < 1", "S is symmetric", "E[eps] = 0"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import sympy as sp

from ..checker import chance, nodes, tree
from ..checker.conditions import (
    RELATIONS,
    SIGN_WORDS,
    STRUCTURES,
    Condition,
    Inequality,
    Unusable,
    Whole,
    every_entry_of,
    relation,
    structure,
)
from ..checker.from_sympy import conditions_from_sympy
from ..checker.nodes import Node
from ..sympy_conditions import in_words
from ..typeset import text as as_text
from ..wording import Formula
from . import operations
from .assume_items import PLACE
from .entries import for_each
from .indices import free_indices
from .meaning import meanings
from .names import letter_of, split_name
from .questions.appearance import question_a_wide_gap
from .series import size_as_a_number
from .syntax import (
    Call,
    Name,
    Number,
    Source,
    Syntax,
    Transposed,
    base_of,
    is_a_zero,
    names_in,
)
from .vocabulary import Vocabulary, source_of
from .written import as_written

IN_LATEX = {"<=": r"\le", ">=": r"\ge", "!=": r"\neq"}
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
_DESCRIPTION = re.compile(
    rf"(.+?)((?:,?\s+{_FILLER})*(?:,?\s+{_WORD}(?:,?\s+{_FILLER})*)+)(?:\s+(?:of|with|from)\s+(.+))?"
)
# A subject, a mean and a variance, with "iid" before or after the distribution.
_NORMAL = re.compile(
    r"(.+?)(?:~|\\sim)\s*(iid)?\s*(?:N|Normal|\\mathcal\s*\{?N\}?)\s*\((.+),([^,]+)\)\s*(iid)?"
)
# An ending such as "for all i". Its group is the "!= j" of "for i != j".
_FOR_EACH = re.compile(
    r"[,\s]+(?:for|if|when)\s+(?:all\s+|each\s+|every\s+)?[a-z](\s*(?:!=|≠|\\neq?)\s*[a-z])?$"
)
# What stands between the names of a list. A comma inside a bracket does not.
_BETWEEN_NAMES = re.compile(r"\s*,\s*and\s+|\s+and\s+|,(?![^{(]*[})])")


@dataclass(frozen=True)
class Assumption:
    shown: Formula
    conditions: tuple[Condition, ...]
    formulas: tuple[Syntax, ...] = ()  # all that it holds
    equations: tuple[tuple[Syntax, Syntax], ...] = ()
    parameters: tuple[Syntax, ...] = ()  # of a distribution
    fixed: tuple[Syntax, ...] = ()  # what it calls fixed


def read_assumption(item: str | sp.Basic, vocabulary: Vocabulary) -> Assumption:
    reader = _Reader(vocabulary)
    return replace(_read(item, reader, vocabulary), formulas=tuple(reader.formulas))


def _read(item: str | sp.Basic, reader: "_Reader", vocabulary: Vocabulary) -> Assumption:
    if not isinstance(item, str):
        conditions = conditions_from_sympy(
            item, vocabulary.shapes, lambda name: reader.node(reader.syntax(name))
        )
        return Assumption(in_words(item), tuple(conditions))
    text = item
    for spelling, word in SYNONYMS.items():
        if not re.search("[<>=≤≥≠]", text):
            text = re.sub(spelling, word, text, flags=re.IGNORECASE)
    if normal := _NORMAL.fullmatch(text):
        subject, iid_before, mean, variance, iid_after = normal.groups()
        return reader.normal(item, subject, mean, variance, is_iid=bool(iid_before or iid_after))
    if re.search(r"[<>=≤≥≠]|\\[gln][et]", text):
        return reader.comparison(text)
    described = _DESCRIPTION.fullmatch(text)
    if described and not re.search(r"\s(is|are)\b", described[1]):  # as before an unknown word
        return reader.description(item, *described.groups())
    raise ValueError(
        f'{item!r} is not a condition. Write a comparison such as "q > 0", or say that something '
        f'is one of these, as in "S is symmetric": {", ".join([*STRUCTURES, *OF_CHANCE])}.'
    )


class _Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.formulas: list[Syntax] = []

    def syntax(self, text: str) -> Syntax:
        self.formulas.append(self._vocabulary.expression(source_of(text, PLACE)))
        return self.formulas[-1]

    def node(self, syntax: Syntax, shape: nodes.Shape | None = None) -> Node:
        """An I or a 0 in it takes this `shape`."""
        return meanings([syntax], self._vocabulary, shape)[0].line[0]

    def _list(self, text: str) -> list[Syntax]:
        return [self.syntax(part) for part in _BETWEEN_NAMES.split(text)]

    def _latex(self, syntax: Syntax) -> str:
        return as_written(syntax, self._vocabulary).latex

    def _variable(self, syntax: Syntax) -> nodes.Name:
        """eps, for eps or eps_i."""
        node = self.node(syntax)
        whole = node.matrix if isinstance(node, tree.Entry) else node
        if not isinstance(whole, tree.Variable):
            raise syntax.error("Say this of the variables that it is made from.")
        return whole.name

    def description(self, item: str, subject: str, said: str, other: str | None) -> Assumption:
        subject = re.sub(r"^(?:the )?(?:entries of )?(?:the )?", "", subject)
        first = self._list(subject) if subject else []
        second = self._list(other) if other else []
        latex = ", ".join(map(self._latex, first)) + as_text(f"{said} of " if second else said)
        shown = Formula(item, latex + ", ".join(map(self._latex, second)))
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
        return Assumption(shown, tuple(conditions), fixed=tuple(first if "fixed" in words else ()))

    def _sizes_for_rank(self, matrix: Syntax, side: str) -> Iterator[Condition]:
        """A matrix of full column rank has no more columns than rows."""
        rows, columns = self.node(matrix).shape
        longer, shorter = (rows, columns) if side == "column" else (columns, rows)
        is_usual = (str(longer), str(shorter)) == ("n", "p")  # where n > p is assumed anyway
        if (longer - shorter).free_symbols and not is_usual:
            yield relation(size_as_a_number(longer), ">=", size_as_a_number(shorter))

    def _is_each_entry(self, syntax: Syntax) -> bool:
        """Whether it is x or x_i, and not x_1 or A_ii."""
        return every_entry_of(self.node(syntax)) is not None

    def _unrelated(self, word: str, a: Syntax, b: Syntax, shown: Formula) -> list[Condition]:
        first, second = self._variable(a), self._variable(b)
        one, other = self.node(a), self.node(b)
        only_random: list[Condition] = [
            chance.Random(first),
            chance.Random(second),
            Unusable(shown),
        ]
        if not (self._is_each_entry(a) and self._is_each_entry(b)):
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
        name = self._variable(subject)
        if word not in ("random", "normal") and name.shape == nodes.SCALAR:
            if word == "iid" and not split_name(name.text)[1]:  # it is one draw of many
                return [chance.Random(name)]
            raise subject.error(
                f"{subject.text} is one number, so it has no entries that could be {word}."
                + self._vocabulary.advice(letter_of(name.text), "n")
            )
        # That each entry is normal does not make the entries normal together.
        is_entry_by_entry = word == "normal" and isinstance(self.node(subject), tree.Entry)
        is_partial = is_entry_by_entry and not {"iid", "independent"} & {*words}
        if word != "random" and (is_partial or not self._is_each_entry(subject)):
            return [chance.Random(name), Unusable(shown)]
        return [condition(name) for condition in OF_CHANCE[word]]

    def _property(
        self, word: str, subject: Syntax, words: list[str], shown: Formula
    ) -> Iterator[Condition]:
        node = self.node(subject)
        if word in OF_CHANCE:
            yield from self._of_chance(word, subject, words, shown)
        elif word in SIGN_WORDS:
            condition = _relation(node, SIGN_WORDS[word], nodes.number(0))
            yield from self._for_each_index(condition, subject)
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
        name = self._variable(x)
        node = self.node(x)
        latex = rf"{self._latex(x)} \sim N\left({self._latex(mu)}, {self._latex(spread)}\right)"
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
        return Assumption(shown, (chance.Random(name), *conditions), parameters=(mu, spread))

    def comparison(self, text: str) -> Assumption:
        quantifier = _FOR_EACH.search(text)
        formula = text[: quantifier.start()] if quantifier else text
        ending = quantifier[0] if quantifier else ""
        sides = self._vocabulary.parse(source_of(formula, PLACE))
        has_an_arrow = any(side.joint and side.joint.kind == "ARROW" for side in sides)
        if len(sides) < 2 or sides[0].joint or has_an_arrow:
            raise Source(text, PLACE).error(0, "A comparison has two sides, as in q > 0.")
        signs = [side.joint.value if side.joint else "" for side in sides]
        latex = " ".join(
            f"{IN_LATEX.get(s, s)} {self._latex(x.syntax)}"
            for s, x in zip(signs, sides, strict=True)
        )
        shown = Formula(text, latex.strip() + as_text(ending, formulas=False))
        formulas = [side.syntax for side in sides]
        self.formulas += formulas
        question_a_wide_gap(formulas)
        if (
            quantifier
            and self._vocabulary.shapes.get(ending.split()[-1], nodes.SCALAR) != nodes.SCALAR
        ):
            raise ValueError(
                f'{text!r} cannot be used: "for all" takes an index. If you mean that a matrix is '
                "positive definite, say so."
            )
        links = list(zip(pairwise(formulas), signs[1:], strict=True))
        if set(signs[1:]) == {"="}:  # E[x] = E[y] = 0 gives the value of each
            value = next((x for x in formulas[::-1] if not isinstance(x, Call)), formulas[-1])
            links = [((x, value), "=") for x in formulas if x is not value] if links[1:] else links
        conditions = []
        equations = []
        for (left, right), sign in links:
            if quantifier and quantifier[1]:
                conditions.append(self._between_entries(left, sign, right, shown))
            elif sign == "=":
                conditions.append(self._equation(left, right, shown))
                equations.append((left, right))
            else:
                _question_a_constant(left, right, self._vocabulary)
                condition = _relation(self._compared(left), sign, self._compared(right))
                conditions += self._for_each_index(condition, left, right)
        return Assumption(shown, tuple(conditions), equations=tuple(equations))

    def _for_each_index(self, condition: Condition, *sides: Syntax) -> list[Condition]:
        """X_i1 > 0 holds of every row, and not only of the one that a line calls i."""
        found = [meanings([side], self._vocabulary, None)[0] for side in sides]
        free = list({index.letter: index for meaning in found for index in meaning.free}.values())
        if not isinstance(condition, Inequality):
            return [condition]
        gaps = for_each(condition.gap, free, self._vocabulary.counting)
        return [condition, Inequality(gaps, condition.signs)] if gaps else [condition]

    def _compared(self, side: Syntax) -> Node:
        node = self.node(side)
        if node.is_square_matrix:
            raise side.error(
                f'Is this about each entry? If you mean "{side.text} is positive definite", say so.'
            )
        return node

    def _between_entries(self, left: Syntax, sign: str, right: Syntax, shown: Formula) -> Condition:
        """Cov(eps_i, eps_j) = 0 for i != j."""
        is_zero = sign == "=" and nodes.is_zero(self.node(right))
        if isinstance(left, Call) and left.function == "Cov" and is_zero:
            name, *others = {self._variable(argument) for argument in left.arguments}
            if not others and 1 in name.shape and all(map(self._is_each_entry, left.arguments)):
                return chance.UncorrelatedEntries(name)
        return Unusable(shown, self.node(left).names)

    def _equation(self, left: Syntax, right: Syntax, shown: Formula) -> Condition:
        kinds = {type(left), type(right)}
        if kinds == {Name, Transposed} and len({x.full for x in names_in(left, right)}) == 1:
            return structure(self.node(base_of(left)), "symmetric")
        first = self.node(left)
        second = self.node(right, None if is_a_zero(right) else first.shape)
        return chance.moment(first, second) or Unusable(shown, first.names | second.names)


def _question_a_constant(left: Syntax, right: Syntax, vocabulary: Vocabulary) -> None:
    """Whoever assumes 0 < π < 1 means a probability."""
    for name, other in [(left, right), (right, left)]:
        match name, other:
            case Name(full="e" | "pi" as letter), Number() if not vocabulary.is_declared(letter):
                raise name.error(f"{name.text} would be the constant." + vocabulary.advice(letter))


def _relation(left: Node, sign: str, right: Node) -> Condition:
    """x > 0 is said of each entry of a column, but x ≠ 0 only of the whole."""
    if sign == "!=" and left.is_column and nodes.is_zero(right):
        return Inequality(operations.sum_of_squares(left), RELATIONS[sign])
    return relation(left, sign, right)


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
