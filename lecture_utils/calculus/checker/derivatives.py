"""Derivatives by the chain rule, one node at a time, as dual numbers would carry them.

sympy's matrix derivatives are not used: for sums and entries they silently give zero.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from . import nodes
from .limits import Undecidable
from .nodes import Name, Node, add, function, inverse, negative, number, power, subtract, times

ONE, TWO, HALF = number(1), number(2), number(Fraction(1, 2))

SLOPES: dict[str, Callable[[Node], Node]] = {
    "exp": lambda x: function("exp", x),
    "log": inverse,
    "sin": lambda x: function("cos", x),
    "cos": lambda x: negative(function("sin", x)),
    "tan": lambda x: add(ONE, power(function("tan", x), TWO)),
    "sinh": lambda x: function("cosh", x),
    "cosh": lambda x: function("sinh", x),
    "tanh": lambda x: subtract(ONE, power(function("tanh", x), TWO)),
    "asin": lambda x: inverse(power(subtract(ONE, power(x, TWO)), HALF)),
    "acos": lambda x: negative(SLOPES["asin"](x)),
    "atan": lambda x: inverse(add(ONE, power(x, TWO))),
    "asinh": lambda x: inverse(power(add(ONE, power(x, TWO)), HALF)),
    "atanh": lambda x: inverse(subtract(ONE, power(x, TWO))),
    "erf": lambda x: times(
        TWO, function("exp", negative(power(x, TWO))), inverse(power(Node("pi"), HALF))
    ),
    "gamma": lambda x: times(function("gamma", x), function("digamma", x)),
}


@lru_cache(maxsize=512)
def worked_out(derivative: Node) -> Node:
    """A node with the same value, in which the chain rule has been applied."""
    f, by = derivative.args
    if by.op == "transpose":  # the same slopes, mirrored
        return nodes.transpose(worked_out(nodes.derivative(f, by.args[0])))
    nudge = nodes.private_name(by.shape)
    if by.op == "entry":
        by, *place = by.args
        direction = nodes.table(by.shape, lambda *index: times(*map(nodes.delta, index, place)))
    else:
        direction = ONE if by.is_scalar else nodes.variable(nudge)
    change = _Change(by, direction)
    if by.op == "abbreviation":
        change.require_no_other_route(f)
    slope = change.of(f)
    if slope is None:
        return nodes.zero(derivative.shape)
    if nudge not in direction.names:
        return slope
    return Node("gradient", (slope,), derivative.shape, binds=(nudge,))


class _Change:
    """How fast each node changes as `by` moves along `direction`. None stands for zero."""

    def __init__(self, by: Node, direction: Node) -> None:
        self.by, self.direction = by, direction
        self.known: dict[Node, Node | None] = {}

    def require_no_other_route(self, f: Node) -> None:
        """By an abbreviation such as E = Xθ − y, it is unclear whether θ elsewhere moves too."""
        if isinstance(f.data, Name) and f.data in self.by.args[0].names:
            raise Undecidable(
                f"The function holds {f.data.text} outside the abbreviation by which it is "
                "differentiated, so it is not clear what is held fixed."
            )
        if f.data != self.by.data and not f.names.isdisjoint(self.by.names):
            for arg in f.args:
                self.require_no_other_route(arg)

    def of(self, node: Node) -> Node | None:
        if self.by.data not in node.names:
            return None
        if node not in self.known:
            self.known[node] = self._rule(node)
        return self.known[node]

    def _or_zero(self, node: Node) -> Node:
        return self.of(node) or nodes.zero(node.shape)

    def _rule(self, node: Node) -> Node | None:
        args = node.args
        if node.op == "indexed" and node.data == self.by.data:
            return times(*map(nodes.delta, args, self.by.args))
        if node.data == self.by.data:
            return self.direction
        match node.op:
            case "delta" | "indexed":
                return None
            case "abbreviation":
                return self.of(args[0])
            case "derivative":
                return self.of(worked_out(node))
            case "add" | "grid":
                return replace(node, args=tuple(map(self._or_zero, args)), label=None)
            case "times":
                return _total(
                    [
                        times(*args[:i], change, *args[i + 1 :])
                        for i, change in enumerate(map(self.of, args))
                        if change
                    ]
                )
            case "power":
                return self._of_power(node)
            case "choose":
                switch, below, at, above = args
                # Where the switch itself moves, there may be no slope at the kink.
                at = nodes.NO_VALUE if self.of(switch) else self._or_zero(at)
                return nodes.choose(switch, self._or_zero(below), at, self._or_zero(above))
        change = self.of(args[0])
        return change and _chain_rule(node, change)

    def _of_power(self, node: Node) -> Node | None:
        (base, exponent), terms = node.args, []
        lower = number(exponent.data - 1) if exponent.op == "number" else subtract(exponent, ONE)
        change = self.of(base)
        if change and base.is_scalar:
            terms.append(times(exponent, power(base, lower), change))
        elif change:  # each of the k factors in turn, since matrices do not commute
            i = nodes.private_name()
            before, after = nodes.variable(i), subtract(lower, nodes.variable(i))
            term = times(power(base, before), change, power(base, after))
            terms.append(Node("sum", (term, number(0), lower), node.shape, binds=(i,)))
        if rate := self.of(exponent):
            if not base.is_scalar:
                raise Undecidable("A matrix's power cannot be differentiated by its exponent.")
            terms.append(times(node, function("log", base), rate))
        return _total(terms)


def _chain_rule(node: Node, change: Node) -> Node:
    """The change in a node whose first argument changes by `change`."""
    inside = node.args[0]
    match node.op:
        case "inverse":
            return negative(times(node, change, node))
        case "determinant":
            return times(node, nodes.trace(times(inverse(inside), change)))
        case "product":
            shares = times(change, inverse(inside))
            return times(node, Node("sum", (shares, *node.args[1:]), binds=node.binds))
        case "function" if node.data in SLOPES:
            return times(SLOPES[node.data](inside), change)
        case "transpose" | "trace" | "entry" | "table" | "sum" | "gradient":  # these are linear
            return replace(node, args=(change, *node.args[1:]), label=None)
    raise Undecidable(f"The checker cannot differentiate {node.data or node.op}.")


def _total(terms: list[Node]) -> Node | None:
    return add(*terms) if terms else None
