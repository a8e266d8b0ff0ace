"""Subscripts as indices: what each runs over, and whether it counts from 0 or from 1."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import sympy as sp

from ..checker.nodes import Node
from .syntax import Entry, Name, Series, Syntax, upper_index


@dataclass(frozen=True)
class Place:
    """One index as written: i + 1 has the letter i and the shift 1, and 3 has the shift alone."""

    letter: str = ""
    shift: int = 0


def places_in(subscript: str) -> list[Place | None] | None:
    """The indices of ij, i,j, i+1 or :,j, with None for a colon. None if it holds no indices."""
    if "," in subscript or re.search("[-+]", subscript) or subscript.isdecimal():
        pieces = subscript.split(",")
    else:
        pieces = list(subscript)
    if len(pieces) not in (1, 2):
        return None
    places: list[Place | None] = []
    for piece in pieces:
        if piece == ":":
            places.append(None)
        elif re.fullmatch(r"\d{1,3}", piece):
            places.append(Place(shift=int(piece)))
        elif found := re.fullmatch(r"([A-Za-z])([-+]\d{1,3})?", piece):
            letter, shift = found.groups()
            places.append(Place(letter, int(shift or 0)))
        else:
            return None
    return places


def letters_in(subscript: str) -> list[str]:
    return [place.letter for place in places_in(subscript) or [] if place and place.letter]


@dataclass(eq=False)
class Index:
    """A letter that stands for each row or column in turn."""

    letter: str
    value: Node
    first: int | None = None  # from a sum's limits, if it has any
    count: sp.Expr | None = None
    sizes: dict[sp.Expr, Syntax] = field(default_factory=dict)  # that it was seen to run along


@dataclass
class Counting:
    """How the indices of all the lines run. The lines are read once to fill this in."""

    is_settled: bool = False  # whether that first reading is over
    # The sizes along which each letter runs: anywhere, and where no sum runs over it.
    sizes_of: dict[str, set[sp.Expr]] = field(default_factory=lambda: defaultdict(set))
    free_sizes_of: dict[str, set[sp.Expr]] = field(default_factory=lambda: defaultdict(set))
    of_derivatives: set[str] = field(default_factory=set)  # the j of ∂/∂θⱼ
    lengths_of_bare_sums: set[sp.Expr] = field(default_factory=set)  # which name no index
    ends_at_its_size: set[sp.Expr] = field(default_factory=set)  # as x_{n+1} shows of n + 1
    # For each size: where the sums over all of it start, where those over a part of it start, and
    # the numbers that are written as its index.
    _whole_from: dict[sp.Expr, set[int]] = field(default_factory=lambda: defaultdict(set))
    _partly_from: dict[sp.Expr, set[int]] = field(default_factory=lambda: defaultdict(set))
    _numbered: dict[sp.Expr, set[int]] = field(default_factory=lambda: defaultdict(set))

    def note_number(self, size: sp.Expr, number: int) -> None:
        self._numbered[size].add(number)

    def note_sum(self, size: sp.Expr, index: Index) -> None:
        if index.first in (0, 1):
            starts = self._whole_from if index.count == size else self._partly_from
            starts[size].add(index.first)

    def counts_both_ways(self, size: sp.Expr) -> bool:
        return self._whole_from[size] == {0, 1}

    def only_numbers_start_at_0(self, size: sp.Expr) -> bool:
        """Whether an index runs along this size, and no sum shows that it starts at 0."""
        has_an_index = any(size in sizes for sizes in self.sizes_of.values())
        starts = self._whole_from[size] | self._partly_from[size]
        return has_an_index and size.is_Symbol and 0 not in starts

    def first(self, size: sp.Expr) -> int:
        """The number of the first entry along a side of this size: 1, unless something shows 0."""
        if whole := self._whole_from[size]:
            return max(whole)
        if size in self.ends_at_its_size:
            return 1
        has_an_intercept = bool(size.free_symbols) and size.as_coeff_Add()[0] == 1  # θ₀ to θₚ
        numbers = self._numbered[size]
        is_numbered_from_0 = 0 in numbers and (len(numbers) > 1 or size.is_Integer)
        if has_an_intercept or is_numbered_from_0 or 0 in self._partly_from[size]:
            return 0
        return 1


def skipped_by(series: Series) -> str:
    """The j of a sum over i ≠ j."""
    return "".join(letters_in(series.subscript.partition("!=")[2]))


def bound_by(series: Series) -> set[str]:
    """The letters that it runs over."""
    if series.subscript:
        if pair := re.search("([a-z])[<>]([a-z])", series.subscript):
            return set(pair.groups())
        return set(letters_in(series.subscript.split("=")[0].rstrip("!")))
    return {letter for letter, _ in free_indices(series.body)}


def free_indices(syntax: Syntax, pairs: bool = False) -> Iterable[tuple[str, Syntax]]:
    """Each index that no sum in it runs over, with the part that it is the index of.

    With `pairs`, a sum over i ≠ j is taken to run over j too.
    """
    if isinstance(syntax, Name | Entry):
        yield from ((letter, syntax) for letter in letters_in(syntax.subscript))
    if index := upper_index(syntax):
        yield index, syntax
    if isinstance(syntax, Series) and not syntax.subscript:
        return
    bound = bound_by(syntax) if isinstance(syntax, Series) else set()
    if pairs and isinstance(syntax, Series):
        bound.add(skipped_by(syntax))
    for part in syntax.parts:
        for letter, written in free_indices(part, pairs):
            if letter not in bound:
                yield letter, written
