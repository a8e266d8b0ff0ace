"""Conditions with a relation: "0 < q < 1", "E[eps] = 0", "Cov(x_i, x_j) = 0 for i != j"."""

import re
from itertools import pairwise

from ..checker import chance, nodes
from ..checker.conditions import (
    Condition,
    Unusable,
    structure,
)
from ..checker.nodes import Node
from ..typeset import text as as_text
from ..wording import Formula
from .assume_items import PLACE
from .condition_reader import Assumption, ConditionReader, whole_relation
from .questions.appearance import question_a_wide_gap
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

IN_LATEX = {"<=": r"\le", ">=": r"\ge", "!=": r"\neq"}
# An ending such as "for all i". Its group is the "!= j" of "for i != j".
_FOR_EACH = re.compile(
    r"[,\s]+(?:for|if|when)\s+(?:all\s+|each\s+|every\s+)?[a-z](\s*(?:!=|≠|\\neq?)\s*[a-z])?$"
)


class ComparisonReader(ConditionReader):
    def comparison(self, text: str) -> Assumption:
        quantifier = _FOR_EACH.search(text)
        formula = text[: quantifier.start()] if quantifier else text
        ending = quantifier[0] if quantifier else ""
        sides = self.vocabulary.parse(source_of(formula, PLACE))
        has_an_arrow = any(side.joint and side.joint.kind == "ARROW" for side in sides)
        if len(sides) < 2 or sides[0].joint or has_an_arrow:
            raise Source(text, PLACE).error(0, "A comparison has two sides, as in q > 0.")
        signs = [side.joint.value if side.joint else "" for side in sides]
        latex = " ".join(
            f"{IN_LATEX.get(s, s)} {self.latex(x.syntax)}"
            for s, x in zip(signs, sides, strict=True)
        )
        shown = Formula(text, latex.strip() + as_text(ending, formulas=False))
        formulas = [side.syntax for side in sides]
        question_a_wide_gap(formulas)
        if (
            quantifier
            and self.vocabulary.shapes.get(ending.split()[-1], nodes.SCALAR) != nodes.SCALAR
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
                _question_a_constant(left, right, self.vocabulary)
                condition = whole_relation(self._compared(left), sign, self._compared(right))
                conditions += self.for_each_index(condition, left, right)
        return Assumption(shown, tuple(conditions), tuple(formulas), equations=tuple(equations))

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
            name, *others = {self.variable(argument) for argument in left.arguments}
            if not others and 1 in name.shape and all(map(self.is_each_entry, left.arguments)):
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
