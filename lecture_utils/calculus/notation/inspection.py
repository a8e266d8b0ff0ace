"""What the reader of text needs to know about a node that it has built."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from ..checker import tree
from ..checker.nodes import Name, Node
from .fitting import Operand


def literal(node: Node) -> Fraction | None:
    """Its value, if it is written as a number."""
    return node.value if isinstance(node, tree.Number) else None


def variable_of(node: Node) -> Name | None:
    return node.name if isinstance(node, tree.Variable) else None


def power_of_a_variable(node: Node) -> Node | None:
    """σ, for σ²."""
    if not isinstance(node, tree.Power) or not node.is_scalar or not literal(node.exponent):
        return None
    return node.base if isinstance(node.base, tree.Variable) else None


def is_a_matrix_product(node: Node) -> bool:
    """Whether a number is really a 1 × 1 matrix, as y'Xθ is, which people do transpose."""
    if isinstance(node, tree.Add | tree.Times | tree.Abbreviation | tree.Transpose | tree.Inverse):
        return any(not part.is_scalar or is_a_matrix_product(part) for part in node.args)
    return isinstance(node, tree.Trace)


def is_moved_by(node: Node, variable: Node) -> bool:
    """Whether the node depends on the variable. Of θⱼ, it is θ that counts and not j."""
    matrices = {name for name in variable.names if name.shape != tree.SCALAR}
    return not node.names.isdisjoint(matrices or variable.names)


def replaced_parameters(arguments: Mapping[str, Operand]) -> set[str]:
    """Those that a call gives another value: the θ of J(0), but not that of J(θ)."""
    return {
        parameter
        for parameter, value in arguments.items()
        if not isinstance(value, tree.Variable) or value.name.text != parameter
    }


def varies(node: Node, random: Collection[Name]) -> bool:
    """Whether something in it is random, outside every expectation."""
    if isinstance(node, tree.Expectation) or node.names.isdisjoint(random):
        return False
    return isinstance(node, tree.Variable) or any(varies(part, random) for part in node.args)
