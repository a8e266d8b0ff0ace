"""Read derivatives: d/dx f, ∂J/∂θ_j, ∇_θ J, grad(f, theta) and g'(z)."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from ..checker import nodes
from ..checker.limits import Undecidable
from ..checker.nodes import Meaningless, Node
from .abbreviations import expanded, with_zeros_fitted
from .indices import letters_in
from .inspection import is_moved_by, power_of_a_variable
from .questions.derivatives import (
    question_a_call_inside,
    question_a_missing_variable,
    question_a_point_or_a_formula,
    question_a_transposed_cost,
    question_an_index_as_the_variable,
    require_a_formula,
)
from .scope import Reading, Scope
from .syntax import (
    Call,
    Derivative,
    Factor,
    Group,
    Name,
    Number,
    Product,
    Quotient,
    Series,
    Signed,
    Sum,
    Syntax,
    base_of,
    product_of,
    unbracketed,
    upper_index,
    walk,
)


def read_derivative(reading: Reading, written: Derivative, scope: Scope) -> Node:
    if not written.by:
        raise written.error("By what is this gradient taken? Write ∇_θ, or grad(f, theta).")
    for by in written.by:
        _note_indices(reading, by)
    require_a_formula(reading, unbracketed(written.operand), written, scope)
    if at_a_point := _at_a_point(reading, written, scope):
        return at_a_point
    variables = [_variable(reading, by, scope) for by in written.by]
    question_a_call_inside(reading, written, variables, scope)
    question_a_transposed_cost(reading, written, scope)
    ways = _ways_to_end(reading, written, variables, scope)
    try:
        operand = reading.node(written.operand, scope)
        whole = _slope(operand, variables, scope)
    except Meaningless:
        if len(ways) != 1:
            raise
        _, the_only_way = ways[0]
        return the_only_way
    for ending, other in ways:
        rest = reading.node(ending, scope)
        depends = any(is_moved_by(rest, variable) for variable in variables)
        if depends or other.shape != whole.shape:
            raise ending.error(
                f"Is {ending.text} differentiated too? If so, put one bracket around all that is. "
                "If not, move it in front of the derivative."
            )
    question_a_missing_variable(reading, written, operand, variables)
    return whole


def _note_indices(reading: Reading, by: Syntax) -> None:
    name = base_of(by)
    letters = letters_in(name.subscript) if isinstance(name, Name) else []
    if index := upper_index(by):
        letters.append(index)
    reading.vocabulary.counting.of_derivatives.update(letters)


def _variable(reading: Reading, by: Syntax, scope: Scope) -> Node:
    is_declared = reading.vocabulary.is_declared
    if isinstance(by, Name) and by.full in ("e", "pi") and not is_declared(by.full):
        raise by.error(f"{by.text} is a constant. To make it a variable, declare {by.full}=1.")
    node = reading.node(by, scope)
    question_an_index_as_the_variable(reading, by, scope)
    if not nodes.can_be_differentiated_by(node) and not power_of_a_variable(node):
        raise by.error(
            f"A derivative is taken by a variable or by one entry. Give {by.text} a name of its "
            "own, and write the formula in that."
        )
    return node


def _slope(f: Node, variables: list[Node], scope: Scope) -> Node:
    """In ∂²J/∂θ∂θ', the column comes first. A column by a row has a column for each entry."""

    def once(f: Node, by: Node) -> Node:
        if base := power_of_a_variable(by):  # by σ²: the chain rule, through σ
            return nodes.times(nodes.derivative(f, base), nodes.inverse(nodes.derivative(by, base)))
        if by.is_row and f.is_column:
            return nodes.transpose(nodes.derivative(f, by.args[0]))
        return nodes.derivative(nodes.transpose(f) if f.is_row and by.is_column else f, by)

    innermost_first = variables[::-1]  # ∂²f/∂a∂b is ∂/∂a of ∂f/∂b
    columns_first = sorted(innermost_first, key=lambda by: by.shape[1] != 1)
    slope = reduce(once, columns_first, f)
    if scope.layout == "symmetric" and variables[0].is_square_matrix:
        on_the_diagonal = nodes.diagonal(nodes.diagonal(slope))
        return nodes.subtract(nodes.add(slope, nodes.transpose(slope)), on_the_diagonal)
    if not all(by.is_column for by in variables):
        return slope
    is_a_gradient = f.is_scalar and len(variables) == 1
    is_turned = scope.layout == "numerator" or (scope.layout == "mixed" and not is_a_gradient)
    return nodes.transpose(slope) if is_turned else slope


def _ways_to_end(
    reading: Reading, written: Derivative, variables: list[Node], scope: Scope
) -> list[tuple[Syntax, Node]]:
    """Where else a reader might end the operand of d/dx (u) v, with what is left over."""
    if not written.is_open or not isinstance(written.operand, Product):
        return []
    factors = list(written.operand.factors)
    ways = []
    for cut in range(1, len(factors)):
        following = factors[cut]
        may_end = cut == 1 and _may_be_the_whole_operand(reading, factors[0].syntax, following)
        is_a_derivative = any(isinstance(x, Derivative) for x in walk(following.syntax))
        starts_anew = following.joint in ("*", "·") or isinstance(following.syntax, Derivative)
        starts_anew |= following.joint == "/" and is_a_derivative
        if not may_end and not starts_anew:
            continue
        shorter = replace(written, operand=product_of(factors[:cut]), is_open=False)
        try:
            operand = reading.node(shorter.operand, scope)
            if any(is_moved_by(operand, variable) for variable in variables):
                other = reading.node(product_of([Factor("", shorter), *factors[cut:]]), scope)
                ways.append((product_of(factors[cut:]), other))
        except Meaningless:
            continue
    return ways


def _may_be_the_whole_operand(reading: Reading, first: Syntax, following: Factor) -> bool:
    """Readers end a derivative after f(x) or a bracket, and before the 1/p of ∇p / p or ∇p 1/p."""
    if isinstance(first, Call) and first.function in reading.vocabulary.abbreviations:
        return True
    if following.joint == "/":
        is_needless = isinstance(first, Group) and not isinstance(unbracketed(first), Sum)
        return is_needless or unbracketed(first).text == unbracketed(following.syntax).text
    begins_with_a_coefficient = isinstance(following.syntax, Number | Quotient)
    return isinstance(first, Group) or (isinstance(first, Name) and begins_with_a_coefficient)


def _at_a_point(reading: Reading, written: Derivative, scope: Scope) -> Node | None:
    """∇J(w), or ∂J(w)/∂θⱼ where J(θ) is defined: the derivative of J, taken at w."""
    call = unbracketed(written.operand)
    if not isinstance(call, Call) or call.primes:
        return None
    abbreviation = reading.vocabulary.abbreviations.get(call.function)
    if abbreviation is None:
        return None
    parameters = abbreviation.head.parameters
    if len(call.arguments) != len(parameters):
        return None
    operands = [reading.operand(argument, scope) for argument in call.arguments]
    arguments = [
        reading.settled(x) for x in with_zeros_fitted(reading, abbreviation, operands, scope)
    ]

    def function(*values: Node) -> Node:
        return reading.settled(expanded(reading, call.function, list(values), call, scope))

    if written.by[0] is call.arguments[0]:
        if len(arguments) > 1:
            raise written.error("By which argument is this derivative taken? Write it with ∂.")
        return slope_at(function, arguments[0], len(written.by), scope)

    # Only where no argument holds the variable. Otherwise d/dθ J(2θ) is by the chain rule.
    points: dict[str, Node] = {}
    for by in written.by:
        name = base_of(by)
        spellings = (name.full, name.stem) if isinstance(name, Name) else ()
        parameter = next((x for x in spellings if x in parameters), None)
        if parameter is None:
            continue
        place = parameters.index(parameter)
        is_moved = any(is_moved_by(x, reading.node(by, scope)) for x in arguments)
        question_a_point_or_a_formula(written, call, call.arguments[place], parameter, is_moved)
        if not is_moved:
            points.setdefault(parameter, nodes.abbreviation(arguments[place]))
    if not points:
        return None
    at_the_point = replace(scope, arguments={**scope.arguments, **points})
    pairs = zip(parameters, arguments, strict=True)
    value = function(*(points.get(parameter, argument) for parameter, argument in pairs))
    return _slope(value, [_variable(reading, by, at_the_point) for by in written.by], scope)


def slope_at(function: Callable[[Node], Node], argument: Node, order: int, scope: Scope) -> Node:
    """A function's derivative by its own argument, whatever formula stands there."""
    point = nodes.abbreviation(argument)
    value = function(point)
    if order > 2 and not point.is_scalar:
        raise Undecidable("The checker takes gradients up to the second.")
    return _slope(value, [point] * order, scope)


def without_derivatives(syntax: Syntax) -> Syntax:
    """The line as it would be if someone forgot to carry its ∇ along."""
    match syntax:
        case Derivative(operand=operand):
            return Group(syntax.span, "(", (without_derivatives(operand),))
        case Product(factors=factors):
            return replace(
                syntax,
                factors=tuple(Factor(x.joint, without_derivatives(x.syntax)) for x in factors),
            )
        case Sum(terms=terms):
            return replace(syntax, terms=tuple(map(without_derivatives, terms)))
        case Signed(term=term):
            return replace(syntax, term=without_derivatives(term))
        case Group(items=items):
            return replace(syntax, items=tuple(map(without_derivatives, items)))
        case Series(body=body):
            return replace(syntax, body=without_derivatives(body))
    return syntax
