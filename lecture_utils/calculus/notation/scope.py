"""What a part of a formula is read with, which depends on where it stands."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Protocol, TypeAlias

from ..checker.nodes import Node
from .fitting import Operand
from .indices import Index
from .syntax import Syntax
from .vocabulary import Vocabulary

# The derivative of A x by x is Aᵀ in the denominator layout, and A in the next two. In the
# numerator layout a gradient is a row as well. In the last, Sᵢⱼ and Sⱼᵢ move together.
Layout: TypeAlias = Literal["denominator", "mixed", "numerator", "symmetric"]


@dataclass(frozen=True)
class Scope:
    indices: Mapping[str, Index] = field(default_factory=dict)  # of the sums around it
    # Inside sum(…), which names no index, the letters that have turned out to be its own.
    implicit: dict[str, Index] | None = None
    by_entries: bool = False  # inside sum((y − a)²), a column stands for each of its entries
    arguments: Mapping[str, Operand] = field(default_factory=dict)
    expanding: tuple[str, ...] = ()  # the abbreviations that it is inside
    layout: Layout = "denominator"

    def binding(self, *indices: Index) -> "Scope":
        return replace(self, indices={**self.indices, **{x.letter: x for x in indices}})


class Reading(Protocol):
    """The reader of one line, as the files that read one kind of part each see it."""

    vocabulary: Vocabulary
    free: dict[str, Index]  # the indices that no sum runs over
    numbers: dict[str, None]  # the names that were taken for numbers, in order
    abbreviated: dict[str, Operand]

    def operand(self, syntax: Syntax, scope: Scope) -> Operand:
        """What a part means. If it is an I or a 0, its size is still open."""

    def node(self, syntax: Syntax, scope: Scope) -> Node:
        """The same, with any open size settled."""

    def settled(self, operand: Operand) -> Node:
        """Give an I or a 0 a size, where nothing around it does."""
