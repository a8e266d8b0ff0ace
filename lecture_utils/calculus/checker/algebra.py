"""Multiply a formula out, by rules that hold for matrices of every size.

This never decides a step. It strengthens a verdict to "for all sizes", writes a difference as a
formula, and tells when a number is sure to be positive. What it has no rule for stays a lump.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from math import comb, prod
from typing import Any, TypeAlias

import sympy as sp

from .conditions import Conditions
from .derivatives import worked_out
from .limits import Clock
from .nodes import Name, Node, Shape, has_a_value_alone

MOST_TERMS = 300  # sympy cannot be interrupted, so it is given only small work


class TooLong(Exception):
    """The formula does not multiply out within the limits."""


@dataclass(frozen=True)
class Letter:
    """A matrix in a product: a variable, the inverse of a polynomial, or a lump."""

    matrix: Any  # a Name, a frozenset of (word, coefficient), or a Node
    shape: Shape
    transposed: bool = False
    symmetric: bool = False


Word: TypeAlias = tuple[Letter, ...]  # a product; the empty one is I, or the number 1
Polynomial: TypeAlias = dict[Word, Any]  # each word's coefficient, a sympy formula for a number


class Algebra:
    def __init__(self, conditions: Conditions, clock: Clock) -> None:
        self._conditions, self._clock = conditions, clock
        self._atoms: dict[Any, sp.Dummy] = {}  # a symbol for each variable, trace and lump
        self.meanings: dict[sp.Dummy, Any] = {}
        self._order: dict[Letter, int] = {}
        self._known: dict[Node, Polynomial] = {}

    def polynomial(self, node: Node) -> Polynomial:
        if node not in self._known:
            self._clock.tick()
            result = self._rule(node)
            if len(result) > MOST_TERMS or sum(map(work, result.values())) > 10 * MOST_TERMS:
                raise TooLong
            self._known[node] = result
        return self._known[node]

    def scalar(self, node: Node) -> Any:
        return self.polynomial(node).get((), sp.S.Zero)

    def nonzero_terms(self, node: Node) -> Polynomial:
        terms = self.polynomial(node)
        if any(work(coefficient) > MOST_TERMS for coefficient in terms.values()):
            raise TooLong
        return {w: c for w, c in terms.items() if sp.expand(sp.numer(sp.together(c))) != 0}

    def _rule(self, node: Node) -> Polynomial:
        args = node.args
        match node.op:
            case "zero":
                return {}
            case "identity":
                return {(): sp.S.One}
            case "abbreviation":
                return self.polynomial(args[0])
            case "add":
                return _collected(item for arg in args for item in self.polynomial(arg).items())
            case "times":
                return reduce(self._times, map(self.polynomial, args))
            case "transpose":
                return _transposed(self.polynomial(args[0]))
            case "derivative":
                try:
                    return self.polynomial(worked_out(node))
                except TooLong:
                    return self._lump(node)
            case "gradient":
                return self._gradient(self.polynomial(args[0]), node.binds[0])
        if node.is_scalar:
            value = self._number(node)
            return self._lump(node) if value is None else {(): value}
        if node.op == "variable":
            symmetric = "symmetric" in self._conditions.structures(node.data)
            return {(Letter(node.data, node.shape, symmetric=symmetric),): sp.S.One}
        if node.op == "inverse":
            return self._inverse(self.polynomial(args[0]), node.shape)
        if node.op == "power" and args[1].op == "number" and args[1].data in range(1, 7):
            return reduce(self._times, [self.polynomial(args[0])] * int(args[1].data))
        return self._lump(node)

    def _number(self, node: Node) -> Any:
        args = node.args
        match node.op, node.data:
            case "number", value:
                return sp.Rational(value)
            case "pi", _:
                return sp.pi
            case "variable", name:
                return self._variable(name)
            case "inverse", _:
                return 1 / self.scalar(args[0])
            case "power", _:
                exponent = self.scalar(args[1])
                tame = all(abs(number) <= 12 for number in exponent.atoms(sp.Rational))
                return self.scalar(args[0]) ** exponent if tame else None
            case "function", "exp" | "log" | "sin" | "cos" | "tanh" as name:
                inside = self.scalar(args[0])  # sympy would turn exp(k log 9) into 9ᵏ, for any k
                tame = all(abs(number) <= 1000 for number in inside.atoms(sp.Rational))
                return getattr(sp, name)(inside) if tame else None
            case "choose", "abs":
                return sp.Abs(self.scalar(args[0]))
            case "choose", "max" | "min" as name:
                kink = sp.Max if name == "max" else sp.Min
                return kink(self.scalar(args[1]), self.scalar(args[3]), evaluate=False)
            case "trace", _:
                terms, rows = self.polynomial(args[0]).items(), args[0].shape[0]
                return sp.Add(*(c * self._trace(word, rows) for word, c in terms))
            case "determinant", _:
                inside = frozenset(self.polynomial(args[0]).items())
                return self._atom(("determinant", Letter(inside, args[0].shape)))
        return None

    def _lump(self, node: Node) -> Polynomial:
        if not has_a_value_alone(node):
            raise TooLong  # it hides a nudge, so the gradient could not be read off
        return {(): self._atom(node)} if node.is_scalar else {(Letter(node, node.shape),): sp.S.One}

    def _atom(self, meaning: Any, **assumptions: bool) -> sp.Dummy:
        if meaning not in self._atoms:
            self._atoms[meaning] = sp.Dummy(real=True, **assumptions)
            self.meanings[self._atoms[meaning]] = meaning
        return self._atoms[meaning]

    def _variable(self, name: Name) -> sp.Dummy:
        low = self._conditions.interval(name)[0]
        if low is None or low < 0:
            return self._atom(name)
        zero_allowed = self._conditions.allow(name, 0 * low)
        return self._atom(name, **{"nonnegative" if zero_allowed else "positive": True})

    def _times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        if len(left) * len(right) > MOST_TERMS:
            raise TooLong
        terms = []
        for a, x in left.items():
            for b, y in right.items():
                word, factor = self._without_numbers(_cancelled(a + b))
                terms.append((word, x * y * factor))
        return _collected(terms)

    def _without_numbers(self, word: Word) -> tuple[Word, Any]:
        """Take each run that is 1 × 1, such as θᵀθ, out of the word."""
        for start, first in enumerate(word):
            ends = [i for i in range(start, len(word)) if word[i].shape[1] == 1]
            if first.shape[0] == 1 and ends:
                run = word[start : ends[0] + 1]
                rest, factor = self._without_numbers(word[:start] + word[ends[0] + 1 :])
                return rest, factor * self._trace_atom([run, _reversed(run)])
        return word, sp.S.One

    def _trace(self, word: Word, rows: Any) -> Any:
        """A trace is unchanged by rotating and by transposing, so one agreed order is kept."""
        if not word:
            return rows.xreplace(
                {s: self._variable(Name(s.name, symbol=s)) for s in rows.free_symbols}
            )
        turns = [word[i:] + word[:i] for i in range(len(word))]
        for turn in turns:
            if len(shorter := _cancelled(turn)) < len(turn):
                return self._trace(shorter, turn[0].shape[0])
            if turn[0].shape[0] == 1:
                return self._without_numbers(turn)[1]
        return self._trace_atom([*turns, *map(_reversed, turns)])

    def _trace_atom(self, equal_words: list[Word]) -> sp.Dummy:
        def rank(word: Word) -> tuple[int, list[tuple[bool, int]]]:
            order = [(not x.transposed, self._order.setdefault(x, len(self._order))) for x in word]
            return sum(x.transposed for x in word), order

        word = min(equal_words, key=rank)
        is_a_square = len(word) % 2 == 0 and word == _reversed(word)
        return self._atom(("trace", word), **{"nonnegative": True} if is_a_square else {})

    def _inverse(self, inside: Polynomial, shape: Shape) -> Polynomial:
        factor = sp.S.One
        if len(inside) == 1:
            ((word, coefficient),) = inside.items()
            inside, factor = {word: sp.S.One}, 1 / coefficient
            if not word:
                return {(): factor}
        return {(Letter(frozenset(inside.items()), shape),): factor}

    def _gradient(self, slope: Polynomial, nudge: Name) -> Polynomial:
        """Read the gradient off a slope that is linear in the nudge U: tr(UM) gives Mᵀ."""
        terms: list[tuple[Word, Any]] = []
        for word, coefficient in slope.items():
            if word and word[-1].matrix == nudge:
                terms.append((_reversed(word[:-1]), coefficient))
                continue
            for atom in sorted(coefficient.free_symbols, key=lambda atom: atom.dummy_index):
                match self.meanings[atom]:
                    case "trace", loop if any(x.matrix == nudge for x in loop):
                        if any(x.matrix == nudge and x.transposed for x in loop):
                            loop = _reversed(loop)
                        i = [x.matrix for x in loop].index(nudge)
                        rest = {_reversed(loop[i + 1 :] + loop[:i]): coefficient.diff(atom)}
                        terms += self._times(rest, {_reversed(word): sp.S.One}).items()
        return _collected(terms)


def _collected(terms: Iterable[tuple[Word, Any]]) -> Polynomial:
    total: Polynomial = {}
    for word, coefficient in terms:
        total[word] = total.get(word, sp.S.Zero) + coefficient
    return {word: coefficient for word, coefficient in total.items() if coefficient != 0}


def _flipped(letter: Letter) -> Letter:
    if isinstance(letter.matrix, frozenset):
        return replace(letter, matrix=frozenset(_transposed(dict(letter.matrix)).items()))
    if letter.symmetric:
        return letter
    return replace(letter, shape=letter.shape[::-1], transposed=not letter.transposed)


def _reversed(word: Word) -> Word:
    """The word's transpose."""
    return tuple(map(_flipped, reversed(word)))


def _transposed(polynomial: Polynomial) -> Polynomial:
    return {_reversed(word): coefficient for word, coefficient in polynomial.items()}


def _cancelled(word: Word) -> Word:
    """Strike out each inverse that stands beside the product that it inverts."""
    for i, letter in enumerate(word):
        if isinstance(letter.matrix, frozenset) and len(letter.matrix) == 1:
            ((inside, _),) = letter.matrix
            k = len(inside)
            if word[i + 1 : i + 1 + k] == inside:
                return _cancelled(word[:i] + word[i + 1 + k :])
            if i >= k and word[i - k : i] == inside:
                return _cancelled(word[: i - k] + word[i + 1 :])
    return word


def work(expression: Any) -> int:
    """At most how many terms sympy would make in multiplying this out."""
    return sum(_terms(expression))


@lru_cache(maxsize=4096)
def _terms(expression: Any) -> tuple[int, int]:
    """The terms above and below the line, once it is one fraction."""
    if expression.is_Rational:
        return 1 + (abs(expression.p).bit_length() + expression.q.bit_length()) // 100, 1
    parts = [_terms(arg) for arg in expression.args]
    below = prod(part[1] for part in parts)
    if expression.is_Add:
        return sum(top * below // bottom for top, bottom in parts), below
    if expression.is_Mul:
        return prod(part[0] for part in parts), below
    if expression.is_Pow and expression.exp.is_Rational:
        k = min(int(abs(expression.exp)) + (not expression.exp.is_Integer), 10**4)
        top, bottom = (comb(count + k - 1, k) + k // 50 for count in parts[0])
        return (top, bottom) if expression.exp > 0 else (bottom, top)
    return 1 + sum(map(sum, parts)) // 8, 1
