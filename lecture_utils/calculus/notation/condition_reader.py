"""What the readers of all kinds of condition share."""

from dataclasses import dataclass

from ..checker import nodes, tree
from ..checker.conditions import (
    RELATIONS,
    Condition,
    Inequality,
    every_entry_of,
    relation,
)
from ..checker.nodes import Node
from ..wording import Formula
from . import operations
from .assume_items import PLACE
from .entries import for_each
from .meaning import meanings
from .syntax import (
    Syntax,
)
from .vocabulary import Vocabulary, source_of
from .written import as_written


@dataclass(frozen=True)
class Assumption:
    shown: Formula
    conditions: tuple[Condition, ...]
    formulas: tuple[Syntax, ...] = ()  # all that it holds
    equations: tuple[tuple[Syntax, Syntax], ...] = ()
    parameters: tuple[Syntax, ...] = ()  # of a distribution
    fixed: tuple[Syntax, ...] = ()  # what it calls fixed


class ConditionReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def syntax(self, text: str) -> Syntax:
        return self.vocabulary.expression(source_of(text, PLACE))

    def node(self, syntax: Syntax, shape: nodes.Shape | None = None) -> Node:
        """An I or a 0 in it takes this `shape`."""
        return meanings([syntax], self.vocabulary, shape)[0].line[0]

    def latex(self, syntax: Syntax) -> str:
        return as_written(syntax, self.vocabulary).latex

    def variable(self, syntax: Syntax) -> nodes.Name:
        """eps, for eps or eps_i."""
        node = self.node(syntax)
        whole = node.matrix if isinstance(node, tree.Entry) else node
        if not isinstance(whole, tree.Variable):
            raise syntax.error("Say this of the variables that it is made from.")
        return whole.name

    def is_each_entry(self, syntax: Syntax) -> bool:
        """Whether it is x or x_i, and not x_1 or A_ii."""
        return every_entry_of(self.node(syntax)) is not None

    def for_each_index(self, condition: Condition, *sides: Syntax) -> list[Condition]:
        """X_i1 > 0 holds of every row, and not only of the one that a line calls i."""
        found = [meanings([side], self.vocabulary, None)[0] for side in sides]
        free = list({index.letter: index for meaning in found for index in meaning.free}.values())
        if not isinstance(condition, Inequality):
            return [condition]
        gaps = for_each(condition.gap, free, self.vocabulary.counting)
        return [condition, Inequality(gaps, condition.signs)] if gaps else [condition]


def whole_relation(left: Node, sign: str, right: Node) -> Condition:
    """x > 0 is said of each entry of a column, but x ≠ 0 only of the whole."""
    if sign == "!=" and left.is_column and nodes.is_zero(right):
        return Inequality(operations.sum_of_squares(left), RELATIONS[sign])
    return relation(left, sign, right)
