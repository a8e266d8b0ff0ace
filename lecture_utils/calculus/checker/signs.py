"""Which signs a formula can have, wherever it has a value. A sign is ruled out only by a proof."""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from itertools import combinations_with_replacement, product
from typing import Literal, TypeAlias, assert_never

from . import nodes, tree
from .conditions import Conditions
from .derivatives import worked_out
from .formulas import EVERY_SIGN, Formulas
from .limits import Budget
from .tree import Name, Node
from .values import sign_of_number

SignSet: TypeAlias = frozenset[int]
Definiteness: TypeAlias = Literal["definite", "semidefinite"] | None

POSITIVE, ZERO = frozenset({1}), frozenset({0})
NOT_NEGATIVE, NOT_POSITIVE = frozenset({0, 1}), frozenset({-1, 0})


class Signs:
    def __init__(self, conditions: Conditions, budget: Budget) -> None:
        self._conditions, self._budget = conditions, budget
        self._formulas = Formulas(conditions, budget)
        self._known: dict[Node, SignSet] = {}

    def of(self, node: Node) -> SignSet:
        """The signs that a number, or any entry of a matrix, may have."""
        if node not in self._known:
            self._budget.spend()
            signs = self._by_its_form(node)
            for condition in self._conditions.inequalities:
                if _alike(node, condition.gap):
                    signs &= frozenset(condition.signs)
            # sympy is slow, and knows no more of these than their insides have shown.
            is_plain = isinstance(node, tree.Named | tree.Inverse | tree.Power | tree.Transpose)
            if len(signs) > 1 and node.is_scalar and not is_plain and nodes.has_a_value_alone(node):
                signs &= self._formulas.possible_signs(node)
            self._known[node] = signs
        return self._known[node]

    def never_vanishes(self, node: Node) -> bool:
        """Whether a number is shown not to be 0, or a square matrix to be invertible."""
        if node.is_scalar:
            return 0 not in self.of(node)
        return self._definiteness(node) == "definite"

    def _by_its_form(self, node: Node) -> SignSet:
        match node:
            case tree.Number() | tree.Rough():
                return frozenset({sign_of_number(node.value)})
            case tree.Pi():
                return POSITIVE
            case tree.Zero():
                return ZERO
            case tree.Identity() | tree.Delta():
                return NOT_NEGATIVE
            case tree.Variable(name) | tree.Indexed(name):
                return self._of_name(name)
            case tree.Abbreviation(body=inside) | tree.Table(inside) | tree.Transpose(inside):
                return self.of(inside)
            case tree.Grid(items):
                return frozenset().union(*map(self.of, items))
            case tree.Entry():
                return self._of_entry(node)
            case tree.Add(terms):
                return reduce(_sum, map(self.of, terms))
            case tree.Times():
                return self._of_product(node)
            case tree.Inverse(inside):
                return self.of(inside) - ZERO if node.is_scalar else EVERY_SIGN
            case tree.Power():
                return self._of_power(node) if node.is_scalar else EVERY_SIGN
            case tree.Trace(inside):
                return self._of_form(inside) & _repeated(self.of(inside))
            case tree.Determinant(inside):
                return self._of_form(inside)
            case tree.Apply(function):
                return POSITIVE if function.is_positive else EVERY_SIGN
            case tree.Choose():
                return self._of_kink(node)
            case tree.Sum(body=body):
                total = _repeated(self.of(body))
                return total if self._has_terms(node) else total | ZERO
            case tree.Product(body=body):
                factors = self.of(body)
                return POSITIVE | factors | _product([factors, factors])
            case tree.Expectation(inside):
                return _repeated(self.of(inside))
            case tree.Derivative():
                return self.of(worked_out(node))
            case tree.Size() | tree.Undefined() | tree.Gradient():
                return EVERY_SIGN
            case _:
                assert_never(node)

    def _of_name(self, name: Name) -> SignSet:
        low, high = self._conditions.interval(name)
        signs = {0} if self._conditions.allow(name, Fraction(0)) else set()
        if low is None or low < 0:
            signs.add(-1)
        if high is None or high > 0:
            signs.add(1)
        if self._conditions.structures(name) & {"diagonal", "lower triangular", "upper triangular"}:
            signs.add(0)
        return frozenset(signs)

    def _of_entry(self, entry: tree.Entry) -> SignSet:
        is_square = entry.matrix.shape[0] == entry.matrix.shape[1]
        counts_alike = entry.counted_from[0] == entry.counted_from[1]
        if is_square and counts_alike and _alike(entry.row, entry.column):
            return self.of(entry.matrix) & self._of_form(entry.matrix)
        return self.of(entry.matrix)

    def _has_terms(self, series: tree.Sum) -> bool:
        count = nodes.add(series.last, nodes.negative(series.first), nodes.number(1))
        return self.of(count) <= POSITIVE

    def _of_power(self, node: tree.Power) -> SignSet:
        base = self.of(node.base)
        exponent = nodes.written_fraction(node.exponent)
        if exponent is None:
            return POSITIVE | base if base <= NOT_NEGATIVE else EVERY_SIGN
        if exponent == 0:
            return POSITIVE
        if exponent.numerator % 2 == 0 or exponent.denominator % 2 == 0:
            return _squared(base)
        return base

    def _of_kink(self, node: tree.Choose) -> SignSet:
        if node.known_as == "abs":
            return _squared(self.of(node.switch))
        if node.known_as is not None:
            pick = max if node.known_as == "max" else min
            return frozenset(map(pick, product(self.of(node.below), self.of(node.above))))
        branches = {-1: node.below, 0: node.at, 1: node.above}
        return frozenset().union(*(self.of(branches[sign]) for sign in self.of(node.switch)))

    def _of_product(self, node: tree.Times) -> SignSet:
        numbers, matrices = _numbers_and_matrices(node)
        once, twice = self._paired(numbers)
        signs = [*map(self._of_run, once), *(_squared(self._of_run(run)) for run in twice)]
        if matrices:
            signs.append(self._of_entries(matrices))
        return _product(signs)

    def _paired(self, runs: list[list[Node]]) -> tuple[list[list[Node]], list[list[Node]]]:
        """The numbers that stand once in a product, and those that stand twice."""
        once: list[list[Node]] = []
        twice = []
        for run in runs:
            number = nodes.times(*run)
            twin = next((x for x in once if self._equal(nodes.times(*x), number)), None)
            if twin is None:
                once.append(run)
            else:
                once.remove(twin)
                twice.append(run)
        return once, twice

    def _of_entries(self, matrices: list[Node]) -> SignSet:
        """Each entry of a product of matrices is a sum of products of their entries."""
        signs = _product(map(self.of, matrices))
        return _repeated(signs) if len(matrices) > 1 else signs

    def _of_run(self, run: list[Node]) -> SignSet:
        """The signs of a number, or of a product of matrices that comes to a number."""
        if len(run) == 1:
            return self.of(run[0])
        return self._of_entries(run) & _signs_of(self._of_sandwich(run))

    def _of_form(self, matrix: Node) -> SignSet:
        """The signs of vᵀMv, and so of M's diagonal, trace and determinant."""
        return self.of(matrix) if matrix.is_scalar else _signs_of(self._definiteness(matrix))

    def _definiteness(self, matrix: Node) -> Definiteness:
        """Whether it is shown to be symmetric and positive definite, or semidefinite."""
        self._budget.spend()
        if any(self._equal(matrix, known) for known in self._conditions.definite):
            return "definite"
        found = self._definiteness_by_form(matrix)
        if found is None and self._equal(matrix, nodes.times(nodes.transpose(matrix), matrix)):
            return "semidefinite"  # a projection, such as I − H
        return found

    def _definiteness_by_form(self, matrix: Node) -> Definiteness:
        match matrix:
            case tree.Identity():
                return "definite"
            case tree.Variable(name):
                kinds = self._conditions.structures(name)
                if "positive definite" in kinds:
                    return "definite"
                return _from_signs(self._of_diagonal(name)) if "diagonal" in kinds else None
            case tree.Abbreviation(body=inside) | tree.Transpose(inside):
                return self._definiteness(inside)
            case tree.Inverse(inside):
                return "definite" if self._definiteness(inside) else None
            case tree.Power(base, exponent):
                return self._definiteness_of_power(base, exponent)
            case tree.Add(terms):
                return _from_signs(reduce(_sum, map(self._of_form, terms)))
            case tree.Sum(body=body) | tree.Expectation(body):
                return "semidefinite" if self._definiteness(body) else None
            case tree.Table(tree.Times((tree.Delta(i, j), weight)), row, column):
                is_diagonal = _alike(i, nodes.variable(row)) and _alike(j, nodes.variable(column))
                return _from_signs(self.of(weight)) if is_diagonal else None
            case tree.Times():
                numbers, matrices = _numbers_and_matrices(matrix)
                signs = [*map(self._of_run, numbers), _signs_of(self._of_sandwich(matrices))]
                return _from_signs(_product(signs))
        return None

    def _definiteness_of_power(self, base: Node, exponent: Node) -> Definiteness:
        k = nodes.whole_number(exponent)
        if k is None:
            return None
        is_a_square = k % 2 == 0 and self._equal(base, nodes.transpose(base))
        if of_base := self._definiteness(base):
            return of_base
        return "semidefinite" if is_a_square else None

    def _of_diagonal(self, name: Name) -> SignSet:
        signs = self._of_name(name)
        return signs if self._conditions.allow(name, Fraction(0)) else signs - ZERO

    def _of_sandwich(self, factors: list[Node]) -> Definiteness:
        """The definiteness of a product BᵀMB, where M is semidefinite or absent."""
        if len(factors) == 1:
            return self._definiteness(factors[0])
        for start, end in combinations_with_replacement(range(1, len(factors)), 2):
            left, right = nodes.times(*factors[:start]), nodes.times(*factors[end:])
            if not self._equal(nodes.transpose(left), right):
                continue
            middle = self._of_sandwich(factors[start:end]) if start < end else "definite"
            if middle is not None:
                return middle if self._has_independent_columns(right) else "semidefinite"
        return None

    def _has_independent_columns(self, matrix: Node) -> bool:
        if matrix.shape[1] == 1 and 0 not in self.of(matrix):
            return True
        gram = nodes.times(nodes.transpose(matrix), matrix)
        if any(_alike(gram, x.gap) and 0 not in x.signs for x in self._conditions.inequalities):
            return gram.is_scalar  # a column that is not 0
        if not isinstance(matrix, tree.Variable):
            return False
        kinds = self._conditions.structures(matrix.name)
        if "full rank" in kinds:
            return self.of(nodes.size(matrix.shape[0] - matrix.shape[1])) <= NOT_NEGATIVE
        return bool(kinds & {"invertible", "orthogonal", "positive definite"})

    def _equal(self, a: Node, b: Node) -> bool:
        if a.shape != b.shape:
            return False
        return _alike(a, b) or self._formulas.is_zero(nodes.subtract(a, b))


def _numbers_and_matrices(node: tree.Times) -> tuple[list[list[Node]], list[Node]]:
    """The runs of a product that come to a number, as θᵀθ does, and the matrices that are left."""
    numbers: list[list[Node]] = []
    matrices: list[Node] = []
    for factor in _flattened(node):
        if factor.is_scalar:
            numbers.append([factor])
            continue
        matrices.append(factor)
        if matrices[0].shape[0] == 1 and factor.shape[1] == 1:
            numbers.append(matrices)
            matrices = []
    return numbers, matrices


def _flattened(node: tree.Times) -> list[Node]:
    """Its factors, with the brackets of −(2A) and the like taken away."""
    factors: list[Node] = []
    for factor in node.factors:
        if isinstance(factor, tree.Times) and sum(not x.is_scalar for x in factor.factors) <= 1:
            factors += _flattened(factor)
        else:
            factors.append(factor)
    return factors


def _alike(a: Node, b: Node, renamed: dict[Name, Name] | None = None) -> bool:
    """Whether two nodes are written alike, but for abbreviations and the names of indices."""
    a, b = _bare(a), _bare(b)
    if type(a) is not type(b) or a.shape != b.shape or len(a.args) != len(b.args):
        return False
    renamed = (renamed or {}) | dict(zip(a.binds, b.binds, strict=True))
    details = [renamed.get(x, x) if isinstance(x, Name) else x for x in a.details]
    if details != b.details:
        return False
    return all(_alike(x, y, renamed) for x, y in zip(a.args, b.args, strict=True))


def _bare(node: Node) -> Node:
    """The node without outer parts that change nothing, such as two transposes."""
    match node:
        case tree.Abbreviation(body=inside) | tree.Transpose(tree.Transpose(inside)):
            return _bare(inside)
        case tree.Transpose(inside) if node.is_scalar:
            return _bare(inside)
        case tree.Add((inside, tree.Times((_, tree.Number(0))))):  # as x > 0 is kept: x − 0
            return _bare(inside)
    return node


def _sum(a: SignSet, b: SignSet) -> SignSet:
    if any(x * y < 0 for x, y in product(a, b)):
        return EVERY_SIGN
    return frozenset(x or y for x, y in product(a, b))


def _repeated(signs: SignSet) -> SignSet:
    """The signs of a sum of one or more terms, each of which has one of these signs."""
    return _sum(signs, signs)


def _product(factors: Iterable[SignSet]) -> SignSet:
    signs = POSITIVE
    for factor in factors:
        signs = frozenset(x * y for x, y in product(signs, factor))
    return signs


def _squared(signs: SignSet) -> SignSet:
    return frozenset(map(abs, signs))


def _signs_of(definiteness: Definiteness) -> SignSet:
    return {"definite": POSITIVE, "semidefinite": NOT_NEGATIVE, None: EVERY_SIGN}[definiteness]


def _from_signs(signs: SignSet) -> Definiteness:
    if signs <= POSITIVE:
        return "definite"
    return "semidefinite" if signs <= NOT_NEGATIVE else None
