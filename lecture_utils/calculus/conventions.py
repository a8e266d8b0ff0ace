"""A rejected step may be right under another book's conventions. It is then left undecided."""

from contextlib import suppress
from itertools import pairwise

from .checker import findings, tree
from .checker.findings import Finding, Meaningless, Undecidable
from .checker.judge import judge
from .checker.limits import Budget
from .checker.nodes import Node
from .checker.verdict import Verdict
from .notation.derivation_text import DerivationText
from .notation.lines import TypedLine
from .notation.scope import Layout, Scope
from .notation.syntax import Call, Name, Product, Transposed, walk


def other_convention(
    line: TypedLine, above: TypedLine, verdict: Verdict, derivation: DerivationText
) -> Finding | None:
    layouts: tuple[Layout, ...] = ("mixed", "numerator", "symmetric")
    for layout in layouts:
        if _holds_in(layout, line, above, derivation):
            return findings.OtherConvention("symmetric" if layout == "symmetric" else "layout")
    has_a_wrong_shape = any(isinstance(x, findings.WrongShape) for x in verdict.findings)
    if not (verdict.is_meaningless or has_a_wrong_shape):
        return None
    if any(_is_the_diagonal_of_a_matrix(x, derivation) for x in (line, above)):
        return findings.OtherConvention("diag")
    if any(_may_keep_x_as_a_row(x, derivation) for x in (line, above)):
        return findings.OtherConvention("row")
    if has_a_wrong_shape and _is_a_primed_number(above, derivation):
        return findings.OtherConvention("prime")
    return None


def _holds_in(
    layout: Layout, line: TypedLine, above: TypedLine, derivation: DerivationText
) -> bool:
    scope = Scope(layout=layout)
    with suppress(Meaningless, Undecidable, ValueError):
        old = derivation.meanings(above, scope=scope)[0].line
        new = derivation.meanings(line, old[0].shape, scope)[0].line
        if any(_depends_on(layout, node, derivation) for node in tree.walk(*old, *new)):
            return judge(new, old, derivation.conditions, Budget()).status == "accepted"
    return False


def _depends_on(layout: Layout, node: Node, derivation: DerivationText) -> bool:
    """Whether it is a derivative about which books differ. A gradient alone is always a column."""
    if not isinstance(node, tree.Derivative):
        return False
    if layout != "symmetric":
        return not (node.of.is_scalar or node.by.is_scalar)
    return any("symmetric" in derivation.conditions.structures(name) for name in node.by.names)


def _is_the_diagonal_of_a_matrix(line: TypedLine, derivation: DerivationText) -> bool:
    calls = [x for x in walk(*line.sides) if isinstance(x, Call) and x.function == "diag"]
    for call in calls:
        with suppress(Meaningless, Undecidable, ValueError):
            if derivation.meanings(TypedLine(line.number, (call,)))[0].line[0].is_column:
                return True
    return False


def _may_keep_x_as_a_row(line: TypedLine, derivation: DerivationText) -> bool:
    """Books on econometrics write XᵀX as Σ xᵢᵀxᵢ. An exercise follows the course's convention."""
    vocabulary = derivation.vocabulary
    if vocabulary.known_numbers is not None or vocabulary.is_declared("x"):
        return False
    products = (part for part in walk(*line.sides) if isinstance(part, Product))
    for first, second in (pair for product in products for pair in pairwise(product.parts)):
        match first, second:
            case Transposed(base=Name(stem="x") as row), Name() if row.full == second.full:
                return True
    return False


def _is_a_primed_number(line: TypedLine, derivation: DerivationText) -> bool:
    side = line.sides[0]
    is_primed = isinstance(side, Transposed) and side.by_prime
    return is_primed and derivation.meanings(line)[0].line[0].is_scalar
