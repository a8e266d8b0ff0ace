"""Recognise dJ/dθ and ∂²/∂x∂y, which are written as quotients but are none."""

from dataclasses import dataclass

from .syntax import (
    Derivative,
    Factor,
    Name,
    Number,
    Operator,
    Power,
    Product,
    Span,
    Syntax,
    product_of,
    unbracketed,
)

HIGHEST_ORDER = 4


@dataclass(frozen=True)
class Differential:
    """d, ∂ or ∂²."""

    sign: str
    order: int


def differential(syntax: Syntax) -> Differential | None:
    base, order = _without_order(syntax)
    match base:
        case Name(stem="d", subscript=""):
            return Differential("d", order)
        case Operator(symbol="∂", by=()):
            return Differential("∂", order)
    return None


def _without_order(syntax: Syntax) -> tuple[Syntax, int]:
    """x and 2, for the x² of dx²."""
    if isinstance(syntax, Power):
        order = unbracketed(syntax.exponent)
        if isinstance(order, Number) and order.value in range(1, HIGHEST_ORDER + 1):
            return syntax.base, int(order.value)
    return syntax, 1


def factors_of(syntax: Syntax) -> list[Factor]:
    inside = unbracketed(syntax)
    return list(inside.factors) if isinstance(inside, Product) else [Factor("", inside)]


def variables_below(factors: list[Factor], order: int) -> tuple[list[Syntax], int] | None:
    """The variables of dx dy at the start of these factors, and how many factors they take."""
    variables: list[Syntax] = []
    used = 0
    while len(variables) < order:
        pair = factors[used : used + 2]
        sign = differential(pair[0].syntax) if len(pair) == 2 else None
        if sign is None or sign.order > 1 or pair[1].joint:
            return None
        variable, times = _without_order(pair[1].syntax)
        if times > order - len(variables):  # d/dσ² differentiates once, by σ²
            variable = pair[1].syntax
            times = 1
        variables += [unbracketed(variable)] * times
        used += 2
    return (variables, used) if len(variables) == order else None


def variables_filling(denominator: Syntax, order: int) -> list[Syntax] | None:
    """The variables of a denominator that holds dx dy and nothing else."""
    factors = factors_of(denominator)
    found = variables_below(factors, order)
    if found is None:
        return None
    variables, used = found
    return variables if used == len(factors) else None


def derivative(span: Span, top: Differential, above: list[Factor], by: list[Syntax]) -> Syntax:
    """With nothing above the line but d, the operand is still to come."""
    if above:
        return Derivative(span, top.sign, tuple(by), product_of(above))
    return Operator(span, top.sign, by=tuple(by))


def as_a_derivative(span: Span, numerator: Syntax, denominator: Syntax) -> Syntax | None:
    """The derivative that a LaTeX fraction stands for, if it is one."""
    first, *above = factors_of(numerator)
    top = differential(first.syntax)
    if top is None:
        return None
    variables = variables_filling(denominator, top.order)
    return None if variables is None else derivative(span, top, above, variables)
