"""Work a formula out at one point."""

from collections import defaultdict
from functools import reduce
from operator import add
from typing import Any, Literal, Protocol

from flint import arb, fmpq, fmpq_mat

from . import values
from .derivatives import worked_out
from .limits import LARGEST_SIZE, MOST_TERMS, Clock, Undecidable
from .nodes import Name, Node
from .values import Value, entries, is_exact, is_matrix, multiply, sign_of

ROUNDING = 2.0**-48  # how far a float such as 0.7071067811865476 may be from what was meant
# Beyond these arguments, a function has no real value.
DOMAINS = {"log": (0, None), "asin": (-1, 1), "acos": (-1, 1), "atanh": (-1, 1)}

Cause = Literal["not real", "singular", "out of range", "edge"]


class NoValue(Exception):
    """An "edge" says nothing about a step: a division by zero, a kink, or too little precision."""

    def __init__(self, node: Node, cause: Cause) -> None:
        self.node, self.cause = node, cause


class Numbers(Protocol):
    def size(self, expression: Any) -> int: ...
    def value(self, name: Name, index: tuple[int, ...] = ()) -> Value: ...
    def is_whole(self, name: Name) -> bool: ...


class Evaluation:
    """The values of nodes at one point, each worked out once."""

    def __init__(self, point: Numbers, clock: Clock) -> None:
        self.point, self.clock = point, clock
        # For each kink, root and logarithm, the numbers whose signs decided what it did.
        self.switches: dict[Node, list[Value]] = defaultdict(list)
        self.lost_a_term = False  # one was too small to show beside the others
        self._top = _Scope(self, {}, None)

    def __call__(self, node: Node) -> Value:
        return self._top.value(node)


class _Scope:
    """The inside of a sum or a gradient, where some private names have values."""

    def __init__(self, whole: Evaluation, bound: dict[Name, Value], outer: "_Scope | None") -> None:
        self.whole, self.bound, self.outer = whole, bound, outer
        self.known: dict[Node, Value] = {}

    def value(self, node: Node) -> Value:
        if self.outer and node.names.isdisjoint(self.bound):
            return self.outer.value(node)
        if node not in self.known:
            self.whole.clock.tick()
            result = getattr(self, f"_{node.op}")(node, *node.args)
            self.known[node] = result[0, 0] if node.is_scalar and is_matrix(result) else result
        return self.known[node]

    def _inside(self, node: Node, *bound: Value) -> Value:
        scope = _Scope(self.whole, dict(zip(node.binds, bound, strict=True)), self)
        return scope.value(node.args[0])

    def _matrix(self, node: Node) -> Value:
        return values.matrix(1, 1, [self.value(node)]) if node.is_scalar else self.value(node)

    def _shape(self, shape: tuple[Any, Any]) -> tuple[int, int]:
        rows, columns = map(self.whole.point.size, shape)
        if max(rows, columns) > LARGEST_SIZE:
            raise Undecidable(f"The checker takes up to {LARGEST_SIZE} rows and columns.")
        return rows, columns

    def _whole_number(self, node: Node) -> int:
        value = self.value(node)
        if not is_exact(value) or value.q != 1:
            raise NoValue(node, "edge")
        return int(value.p)

    def _sign(self, node: Node, switch: Value) -> int:
        self.whole.switches[node].append(switch)
        if (sign := sign_of(switch)) is None:
            raise NoValue(node, "edge")
        return sign

    def _number(self, node: Node) -> Value:
        return values.fraction(node.data)

    def _rough(self, node: Node) -> Value:
        return arb(node.data, abs(node.data) * ROUNDING)

    def _pi(self, node: Node) -> Value:
        return arb.pi()

    def _size(self, node: Node) -> Value:
        return fmpq(self.whole.point.size(node.data))

    def _undefined(self, node: Node) -> Value:
        raise NoValue(node, "edge")

    def _variable(self, node: Node) -> Value:
        if node.data in self.bound:
            return self.bound[node.data]
        self._shape(node.shape)
        return self.whole.point.value(node.data)

    def _indexed(self, node: Node, *index: Node) -> Value:
        return self.whole.point.value(node.data, tuple(map(self._whole_number, index)))

    def _abbreviation(self, node: Node, body: Node) -> Value:
        return self.value(body)

    def _zero(self, node: Node) -> Value:
        return fmpq_mat(*self._shape(node.shape))

    def _identity(self, node: Node) -> Value:
        return values.eye(self._shape(node.shape)[0])

    def _grid(self, node: Node, *items: Node) -> Value:
        return values.matrix(*self._shape(node.shape), [self.value(item) for item in items])

    def _table(self, node: Node, body: Node) -> Value:
        rows, columns = self._shape(node.shape)
        items = [self._inside(node, fmpq(i), fmpq(j)) for i in range(rows) for j in range(columns)]
        return values.matrix(rows, columns, items)

    def _entry(self, node: Node, matrix: Node, row: Node, column: Node) -> Value:
        value, i, j = self._matrix(matrix), self._whole_number(row), self._whole_number(column)
        if not (0 <= i < value.nrows() and 0 <= j < value.ncols()):
            raise NoValue(node, "out of range")
        return value[i, j]

    def _delta(self, node: Node, i: Node, j: Node) -> Value:
        return fmpq(int(self._whole_number(i) == self._whole_number(j)))

    def _add(self, node: Node, *terms: Node) -> Value:
        parts = [self.value(term) for term in terms]
        total = reduce(add, parts)
        if not is_exact(total):
            blur = entries(total)[0].rad()
            if any(0 < abs(entries(part)[0]) < blur for part in parts):
                self.whole.lost_a_term = True
        return total

    def _times(self, node: Node, *factors: Node) -> Value:
        result = self.value(factors[0])
        for factor in factors[1:]:
            if is_matrix(result) and result.nrows() == result.ncols() == 1:
                result = result[0, 0]
            result = multiply(result, self.value(factor))
        # With a size of 1, a matrix can pass for a number on the way.
        return result if is_matrix(result) else values.matrix(1, 1, [result])

    def _transpose(self, node: Node, inside: Node) -> Value:
        return self._matrix(inside).transpose()

    def _trace(self, node: Node, inside: Node) -> Value:
        value = self._matrix(inside)
        return reduce(add, (value[i, i] for i in range(value.nrows())))

    def _determinant(self, node: Node, inside: Node) -> Value:
        return values.shortened(self._matrix(inside).det())

    def _inverse(self, node: Node, inside: Node) -> Value:
        value = self._matrix(inside)
        try:
            return values.shortened(value.inv())
        except ZeroDivisionError:  # a ball may only be too wide
            raise NoValue(node, "singular" if is_exact(value) else "edge") from None

    def _power(self, node: Node, base: Node, exponent: Node) -> Value:
        x, k = self.value(base), self.value(exponent)
        # An exponent that is whole only by chance would make (−1)ᵃ look real.
        if is_exact(k) and k.q == 1 and all(map(self.whole.point.is_whole, exponent.names)):
            x = x if k >= 0 else self._inverse(node, base)
            return self._whole_power(x, abs(int(k.p)))
        if not base.is_scalar:
            raise Undecidable("The checker takes only whole powers of a matrix.")
        sign = self._sign(node, x)
        if sign < 0:
            raise NoValue(node, "not real")
        if sign == 0 and not k > 0:
            raise NoValue(node, "edge")
        return _finite(node, arb(x) ** k) if sign else fmpq(0)

    def _whole_power(self, x: Value, k: int) -> Value:
        """By repeated squaring, which is safe for a ball around zero."""
        result = values.eye(x.nrows()) if is_matrix(x) else fmpq(1)
        for digit in bin(k)[2:]:
            self.whole.clock.tick()
            result = multiply(result, result)
            if digit == "1":
                result = multiply(result, x)
        return result

    def _function(self, node: Node, inside: Node) -> Value:
        x = self.value(inside)
        low, high = DOMAINS.get(node.data, (None, None))
        room = [x - low] if low is not None else []
        room += [high - x] if high is not None else []
        if any(self._sign(node, gap) < 0 for gap in room):
            raise NoValue(node, "not real")
        return _finite(node, getattr(arb(x), node.data)())

    def _choose(self, node: Node, switch: Node, *branches: Node) -> Value:
        return self.value(branches[1 + self._sign(node, self.value(switch))])

    def _terms(self, node: Node) -> list[Value]:
        first, last = map(self._whole_number, node.args[1:])
        if last < first - 1:  # books disagree on what such a sum means
            raise NoValue(node, "edge")
        if last - first >= MOST_TERMS:
            raise Undecidable(f"The checker takes sums of up to {MOST_TERMS:,} terms.")
        return [self._inside(node, fmpq(i)) for i in range(first, last + 1)]

    def _sum(self, node: Node, *_: Node) -> Value:
        return reduce(add, self._terms(node), fmpq(0) if node.is_scalar else self._zero(node))

    def _product(self, node: Node, *_: Node) -> Value:
        return reduce(multiply, self._terms(node), fmpq(1))

    def _derivative(self, node: Node, f: Node, by: Node) -> Value:
        try:
            self.value(f)
            if by.op == "entry":
                self.value(by)
        except NoValue as failure:
            # d/dx log x = 1/x is a claim about the x at which there is a log x to differentiate.
            if failure.cause == "not real":
                raise NoValue(node, "edge") from None
            raise
        try:
            return self.value(worked_out(node))
        except NoValue:
            raise NoValue(node, "edge") from None

    def _gradient(self, node: Node, slope: Node) -> Value:
        """The slope along each entry of the variable in turn."""
        rows, columns = self._shape(node.binds[0].shape)
        items = []
        for place in range(rows * columns):
            direction = fmpq_mat(rows, columns)
            direction[divmod(place, columns)] = 1
            items += entries(self._inside(node, direction))
        return values.matrix(*self._shape(node.shape), items)


def _finite(node: Node, ball: Value) -> Value:
    if not ball.is_finite():
        raise NoValue(node, "edge")
    return ball
