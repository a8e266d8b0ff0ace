"""An abbreviation is read as its text would be, in the place where it is used."""

from contextlib import suppress
from dataclasses import replace

import sympy as sp

from ..checker import nodes
from ..checker.nodes import Meaningless, Node, number
from ..messages import shape_in_words
from .fitting import Operand, Zero, fitted, mapped
from .indices import Index
from .inspection import replaced_parameters, variable_of
from .questions.definitions import question_a_captured_summary
from .scope import Reading, Scope
from .syntax import Derivative, Name, Question, Syntax, walk
from .vocabulary import Abbreviation, Vocabulary, words_in


def expanded(
    reading: Reading, key: str, arguments: list[Operand] | None, use: Syntax, scope: Scope
) -> Operand:
    """Without `arguments`, a function such as J(θ) is taken at its own parameters."""
    abbreviation = reading.vocabulary.abbreviations[key]
    if key in scope.expanding:
        raise use.error(f"The abbreviation {key} is defined in terms of itself.")
    inside = replace(scope, expanding=(*scope.expanding, key))
    if arguments is not None:
        return _applied(reading, abbreviation, arguments, use, inside)
    # Such as the r of J(θ) = r'r, in J(0).
    if _depends_on_its_place(reading.vocabulary, abbreviation, scope):
        return _as_text(reading, abbreviation, inside)
    if key in reading.abbreviated:
        return reading.abbreviated[key]

    # If its text means the same anywhere, all its uses are one node, which a derivative can be by.
    needs_indices: dict[str, Index] = {}  # filled while the text is read
    alone = Scope(implicit=needs_indices, expanding=inside.expanding)
    free_before = set(reading.free)
    try:
        operand = _as_text(reading, abbreviation, alone)
    except (Meaningless, Question):
        if abbreviation.indices:
            raise
        return reading.operand(abbreviation.body, inside)
    if needs_indices or set(reading.free) - free_before or _holds_an_index(reading, operand):
        return _as_text(reading, abbreviation, inside)
    _require_its_declared_shape(reading, key, operand, abbreviation)
    reading.abbreviated[key] = mapped(nodes.abbreviation, operand)
    return reading.abbreviated[key]


def _as_text(reading: Reading, abbreviation: Abbreviation, scope: Scope) -> Operand:
    return (
        _entries(reading, abbreviation, scope)
        if abbreviation.indices
        else reading.operand(abbreviation.body, scope)
    )


def _depends_on_its_place(vocabulary: Vocabulary, abbreviation: Abbreviation, scope: Scope) -> bool:
    """Whether it uses a name, directly or not, to which a call or a sum around it gives values."""
    given = {*scope.indices, *replaced_parameters(scope.arguments)}
    return bool(given) and not given.isdisjoint(
        words_in(*vocabulary.bodies_behind(abbreviation.body))
    )


def with_zeros_fitted(
    reading: Reading, abbreviation: Abbreviation, arguments: list[Operand], scope: Scope
) -> list[Operand]:
    """The 0 of J(0) is a column, if J(θ) makes one number of the column θ."""
    shapes = [reading.vocabulary.shapes.get(name) for name in abbreviation.head.parameters]
    columns = [
        fitted(operand, shape) if isinstance(operand, Zero) and shape else operand
        for operand, shape in zip(arguments, shapes, strict=False)
    ]
    if columns == arguments or len(arguments) != len(shapes):
        return arguments
    given = {**scope.arguments, **dict(zip(abbreviation.head.parameters, columns, strict=True))}
    with suppress(Meaningless):
        if reading.node(abbreviation.body, replace(scope, arguments=given)).is_scalar:
            return columns
    return arguments


def _holds_an_index(reading: Reading, operand: Operand) -> bool:
    letters = reading.vocabulary.counting.sizes_of.keys() - set(reading.vocabulary.sizes)
    return isinstance(operand, Node) and any(name.text in letters for name in operand.names)


def _require_its_declared_shape(
    reading: Reading, key: str, operand: Operand, abbreviation: Abbreviation
) -> None:
    declared = reading.vocabulary.shapes.get(key)
    if declared and isinstance(operand, Node) and operand.shape != declared:
        raise abbreviation.head.syntax.error(
            f"{key} is declared as {shape_in_words(declared)}, but defined as "
            f"{shape_in_words(operand.shape)}."
        )


def _applied(
    reading: Reading,
    abbreviation: Abbreviation,
    arguments: list[Operand],
    use: Syntax,
    scope: Scope,
) -> Operand:
    parameters = abbreviation.head.parameters
    if len(arguments) != len(parameters):
        raise use.error(f"It is defined as {abbreviation.head.syntax.text.strip()}.")
    arguments = with_zeros_fitted(reading, abbreviation, arguments, scope)
    question_a_captured_summary(reading, abbreviation, arguments, use)
    bodies = reading.vocabulary.bodies_behind(abbreviation.body)
    if any(isinstance(part, Derivative) for part in walk(*bodies)):
        # ∂f/∂x is by the place of x alone, even if another argument has the same value.
        arguments = [mapped(nodes.abbreviation, argument) for argument in arguments]

    def body(*values: Operand) -> Operand:
        own = dict(zip(parameters, values, strict=True))
        given = {**scope.arguments, **own}
        # A parameter hides the index of a sum around the call, if they have one letter.
        indices = {x: index for x, index in scope.indices.items() if not _hides(own.get(x), index)}
        return reading.operand(abbreviation.body, replace(scope, arguments=given, indices=indices))

    try:
        return mapped(nodes.abbreviation, body(*arguments))
    except Meaningless:  # g(z) = 1/(1 + exp(−z)) is a formula for numbers, used on each entry
        matrices = map(reading.settled, arguments)
        return nodes.entrywise(lambda *x: reading.settled(body(*x)), *matrices)


def _hides(argument: Operand | None, index: Index) -> bool:
    """In Σᵢ f(i), the argument is that index itself."""
    if argument is None:
        return False
    return not isinstance(argument, Node) or variable_of(argument) != variable_of(index.value)


def _entries(reading: Reading, abbreviation: Abbreviation, scope: Scope) -> Node:
    """r_i = … as the column r. If each r_i is a column, they become the rows of a matrix."""

    def at(*values: Node) -> tuple[Node, list[Index]]:
        indices = [Index(*pair) for pair in zip(abbreviation.indices, values, strict=False)]
        return reading.node(abbreviation.body, scope.binding(*indices)), indices

    body, indices = at(*(nodes.variable(nodes.private_name()) for _ in abbreviation.indices))
    sizes = [size for index in indices for size in index.sizes]
    rows, columns = body.shape
    axes = sizes if rows == 1 else [*sizes, rows]
    if len(sizes) != len(indices) or columns != 1 or len(axes) > 2:
        head: Name = abbreviation.head.name
        raise head.error(
            f"Each {head.text} must be a number or a column, and each index must have one size."
        )
    firsts = [number(reading.vocabulary.counting.first(size)) for size in sizes]

    def entry(row: Node, column: Node) -> Node:
        value, _ = at(*map(nodes.add, (row, column), firsts))
        return value if value.is_scalar else nodes.entry(value, column, number(0))

    width = axes[1] if len(axes) == 2 else sp.S.One
    return nodes.table((axes[0], width), entry)
