"""Read the call of a function: one of ours, or one that the derivation defines."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import sympy as sp

from ..checker import nodes
from ..checker.nodes import Meaningless, Node
from .abbreviations import expanded
from .entries import for_each
from .fitting import Operand, mapped
from .indices import Index
from .operations import OPERATIONS, Operation
from .questions.factors import (
    question_a_missing_comma,
    question_a_number_without_a_shape,
    question_an_entry_as_a_matrix,
)
from .scope import Reading, Scope
from .shapes import size_from
from .slopes import slope_at
from .syntax import Call, Norm, Series, Syntax, Transposed, unbracketed, walk
from .vocabulary import Vocabulary

LARGEST_BASE = 999  # of a logarithm


def question_a_function_of_a_matrix(written: Syntax, argument: Node) -> None:
    """In print, √A is the matrix whose square is A, and eᴬ is the matrix exponential."""
    if argument.is_square_matrix:
        raise written.error(
            f"Is {written.text} a function of the whole matrix? The checker knows no root, "
            "exponential or logarithm of that kind. For each entry, write it with indices."
        )


def read_call(reading: Reading, call: Call, scope: Scope) -> Operand:
    if call.function == "ones":
        return _ones(reading, call, scope)
    if call.function == "diag":
        operands = [_diagonal(reading, argument, scope) for argument in call.arguments]
    else:
        operands = [reading.operand(argument, scope) for argument in call.arguments]
    if not call.primes:
        return _value(reading, call, operands, scope)
    if len(operands) != 1:
        raise call.error("By which argument is this derivative taken? Write it with ∂.")

    def function(x: Node) -> Node:
        return reading.settled(_value(reading, call, [x], scope))

    argument = reading.settled(operands[0])
    if not _acts_on_each_entry(reading.vocabulary, call, function, argument):
        raise call.error("A prime is for a function of one number. For a gradient, write ∇.")
    if argument.is_scalar:
        return slope_at(function, argument, call.primes, scope)
    return nodes.entrywise(lambda x: slope_at(function, x, call.primes, scope), argument)


def _acts_on_each_entry(
    vocabulary: Vocabulary, call: Call, function: Callable[[Node], Node], argument: Node
) -> bool:
    """The sigmoid does. A x and x/‖x‖ mix the entries, so their derivative is a matrix."""
    if argument.is_scalar:
        return True
    if function(argument).shape != argument.shape:
        return False
    own = vocabulary.abbreviations.get(call.function)
    parts = walk(*vocabulary.bodies_behind(own.body)) if own else ()
    if any(isinstance(part, Norm | Series | Transposed) for part in parts):
        return False
    return function(nodes.variable(nodes.private_name())).is_scalar


def _ones(reading: Reading, call: Call, scope: Scope) -> Node:
    rows, *others = call.arguments
    size = size_from(rows.text)
    if size is None or others or not reading.node(rows, scope).is_scalar:
        raise call.error("Write it as ones(n), with the number of rows.")
    return nodes.ones((size, sp.S.One))


def _diagonal(reading: Reading, written: Syntax, scope: Scope) -> Operand:
    """In diag(wᵢ) the index runs along the diagonal, and in diag(h(1 − h)) the column does."""
    implicit: dict[str, Index] = {}
    with suppress(Meaningless):
        entry = reading.node(written, replace(scope, implicit=implicit))
        if column := for_each(entry, list(implicit.values()), reading.vocabulary.counting):
            return column
    try:
        return reading.operand(written, scope)
    except Meaningless:
        return reading.operand(written, replace(scope, by_entries=True))


def _value(reading: Reading, call: Call, operands: list[Operand], scope: Scope) -> Operand:
    is_own = call.function in reading.vocabulary.abbreviations
    is_of_chance = not is_own and OPERATIONS[call.function].is_of_chance
    if call.given and not is_of_chance:
        raise call.given[0].error("A bar is not closed.")
    if is_own:
        return expanded(reading, call.function, operands, call, scope)
    operation = OPERATIONS[call.function]
    if call.function == "Cov" and len(operands) == 1:  # Cov(θ) is Var(θ)
        question_a_missing_comma(reading, call, scope)
        operands = operands * 2
    if len(operands) != operation.arguments:
        raise call.error(f"Write it as {call.function}({operation.example}).")
    if is_of_chance:
        _require_chance(reading, call, scope)
    if call.subscript:
        return _in_another_base(call, operation, reading.settled(operands[0]))
    if operation.keeps_a_square:
        return mapped(operation.build, operands[0])
    arguments = [reading.settled(operand) for operand in operands]
    is_printed = call.span.source.is_latex or call.text.startswith("√")
    if call.function == "sqrt" or (is_printed and call.function in ("exp", "log")):
        question_a_function_of_a_matrix(call, arguments[0])
    if call.function in ("tr", "det"):
        question_an_entry_as_a_matrix(call, arguments[0])
        question_a_number_without_a_shape(reading, call.arguments[0], arguments[0], "n x n")
    match call.function, unbracketed(call.arguments[0]):
        case "tr" | "det", Call(function="exp" | "log") as inner:
            question_a_function_of_a_matrix(inner, arguments[0])
    if operation.on_each_entry:
        return nodes.entrywise(operation.build, *arguments)
    return operation.build(*arguments)


def _in_another_base(call: Call, operation: Operation, argument: Node) -> Node:
    base = call.subscript
    is_a_base = base == "e" or (base.isdecimal() and 2 <= int(base[:9]) <= LARGEST_BASE)
    if call.function != "log" or not is_a_base:
        raise call.error(f"This function takes no such subscript. Write {call.function}(…).")
    logarithm = nodes.entrywise(operation.build, argument)
    if base == "e":
        return logarithm
    return nodes.times(logarithm, nodes.inverse(operation.build(nodes.number(int(base)))))


def _require_chance(reading: Reading, call: Call, scope: Scope) -> None:
    vocabulary = reading.vocabulary
    if not vocabulary.counting.is_settled:
        return
    if not vocabulary.random:
        raise call.error('What is random here? Say so, as in assume=["x is random"].')
    for given in call.given:
        require_fixed(given, reading.node(given, scope).names, vocabulary)


def require_fixed(given: Syntax, names: frozenset[nodes.Name], vocabulary: Vocabulary) -> None:
    """E[y | x] is read as E[y], which it is only if x is fixed."""
    if not names.isdisjoint(vocabulary.random):
        raise given.error(
            f"{given.text} is random, and the checker knows no conditional expectations. Treat "
            "it as fixed, by not assuming that it is random."
        )
