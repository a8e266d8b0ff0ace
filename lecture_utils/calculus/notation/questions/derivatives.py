"""Places where it is in doubt what is differentiated, by what, or at which point."""

import re
from itertools import permutations

from ...checker import tree
from ...checker.nodes import SCALAR, Node
from ..fitting import Operand
from ..inspection import is_moved_by
from ..names import letter_of
from ..scope import Reading, Scope
from ..syntax import (
    Call,
    Derivative,
    Group,
    Name,
    Norm,
    Number,
    Power,
    Product,
    Signed,
    Syntax,
    Transposed,
    base_of,
    names_in,
    touches,
    unbracketed,
    walk,
)
from ..vocabulary import Vocabulary
from .functions import FUNCTIONS_ALONE


def question_a_constant_prediction(derivative: Derivative, vocabulary: Vocabulary) -> None:
    """Whoever differentiates ŷ by θ has a formula for it in mind."""
    by = {letter_of(name.stem) for name in names_in(*derivative.by)}
    for name in names_in(derivative.operand):
        is_given = vocabulary.is_declared(name.stem) or vocabulary.is_declared(name.full)
        if name.stem == "y_hat" and not is_given and "y" not in by:
            raise name.error(
                f"How does {name.text} depend on the variable? Define it, on a line such as: let "
                "y_hat = X theta." + vocabulary.advice(name.full)
            )


def question_a_point(derivative: Derivative, bracket: Group, vocabulary: Vocabulary) -> None:
    """df/dx(3) is the slope at 3, but the bracket of dz/dw (y − t) is a factor."""
    operand = unbracketed(derivative.operand)
    if not isinstance(operand, Name | Call):
        return
    is_needless = bool(bracket.separators) or isinstance(bracket.items[0], Name | Number)
    is_a_function = operand.text in vocabulary.lexicon.own_functions or not names_in(bracket)
    if is_needless or (is_a_function and touches(derivative, bracket)):
        raise bracket.error(
            f"Is the derivative taken at {bracket.text}, or multiplied by it? For the one, write "
            "f'(a) or ∇f(a), or leave out a bracket that only repeats the variables. For the "
            "other, put * before it."
        )


def require_a_formula(reading: Reading, operand: Syntax, written: Derivative, scope: Scope) -> None:
    """dy/dx is never meant to be 0 because nobody said what y is."""
    name = base_of(operand.parts[0] if isinstance(operand, Product) else operand)
    is_called = isinstance(operand, Product) and [type(x) for x in operand.parts] == [Name, Group]
    if is_called:
        is_called = isinstance(operand.parts[1].parts[0], Name)
    if not isinstance(name, Name) or not (operand is name or is_called):
        return
    is_a_variable = any(isinstance(by, Name) and by.stem == name.stem for by in written.by)
    reading.operand(name, scope)
    if name.full in reading.numbers and not is_a_variable:
        raise name.error(
            f"What is {name.text}? To differentiate it, define it on a line such as: "
            f"let {name.text} = …" + reading.vocabulary.advice(name.full)
        )


def question_a_point_or_a_formula(
    written: Derivative, call: Call, argument: Syntax, parameter: str, is_moved: bool
) -> None:
    """d/dx f(a) may be f′(a) or 0. ∇_θ J(v) may be ∇J(v), even where v is made from θ."""
    if is_moved:
        is_in_doubt = isinstance(argument, Name) and argument.full != parameter
    else:
        is_bracketed = isinstance(written.operand, Group) and bool(written.operand.bracket)
        is_in_doubt = is_bracketed or (written.is_open and written.sign != "∇")
    if is_in_doubt:
        raise call.error(
            f"Is this the derivative of {call.function}, taken at {argument.text}? Then write it "
            "as in f'(a) or ∇J(w). To differentiate the value itself, "
            "give it a name on a line that begins with let."
        )


def question_a_missing_variable(
    reading: Reading, written: Derivative, operand: Node, variables: list[Node]
) -> None:
    """Nobody names a function in order to differentiate it by something that it does not hold."""
    vocabulary = reading.vocabulary
    inside = unbracketed(written.operand)
    words = {x.function for x in walk(inside) if isinstance(x, Call)}
    words |= {x.full for x in names_in(inside)}
    functions = [vocabulary.abbreviations[x] for x in words & vocabulary.lexicon.own_functions]
    is_named = isinstance(inside, Name) and inside.full in vocabulary.abbreviations
    if not vocabulary.counting.is_settled:
        return
    if not (functions or is_named):
        if not any(is_moved_by(operand, variable) for variable in variables):
            _question_an_undefined_function(reading, written)
        return
    for by, variable in zip(written.by, variables, strict=True):
        is_a_parameter = any(by.text in function.head.parameters for function in functions)
        is_shown = by.text in {x.text for x in names_in(inside)}
        if not is_moved_by(operand, variable) and not (is_a_parameter and (is_named or is_shown)):
            raise inside.error(
                f"How does {inside.text} depend on {by.text}? As it is defined, it does not. For a "
                "derivative that is taken at a point, write it as in f'(a) or ∇J(w)."
            )


def _question_an_undefined_function(reading: Reading, written: Derivative) -> None:
    """It lacks its variable. But whoever writes dA/dt or d/dθ log L has a formula in mind."""
    vocabulary = reading.vocabulary
    inside = unbracketed(written.operand)
    for name in names_in(inside) if vocabulary.known_numbers is None else ():
        is_a_function = name.full in FUNCTIONS_ALONE and name.full in reading.numbers
        is_alone = name is inside and vocabulary.shapes.get(name.stem, SCALAR) != SCALAR
        if (is_a_function or is_alone) and name.stem not in vocabulary.fixed:
            raise name.error(
                f"How does {name.text} depend on {written.by[0].text}? Define it, on a line that "
                f'begins with let. If it does not, assume "{name.stem} is fixed".'
            )


def question_a_call_inside(
    reading: Reading, written: Derivative, variables: list[Node], scope: Scope
) -> None:
    """∇_x f(a) (x − a) begins with a gradient at a, and ∂f(x, y)/∂x may hold y fixed."""
    operand = unbracketed(written.operand)
    call = (
        base_of(operand.parts[0]) if written.is_open and isinstance(operand, Product) else operand
    )
    key = call.function if isinstance(call, Call) else call.full if isinstance(call, Name) else ""
    abbreviation = reading.vocabulary.abbreviations.get(key)
    if abbreviation is None or not abbreviation.head.parameters:
        return
    parameters = abbreviation.head.parameters
    arguments = (
        call.arguments if isinstance(call, Call) else abbreviation.head.syntax.parts[1].parts
    )
    values = [reading.operand(argument, scope) for argument in arguments]
    for by, variable in zip(written.by, variables, strict=True):
        name = base_of(by)
        if not isinstance(name, Name) or not {name.full, name.stem} & {*parameters}:
            continue
        moved = [x for x in values if isinstance(x, Node) and is_moved_by(x, variable)]
        if not moved and isinstance(call, Call) and call is not operand:
            raise call.error(
                f"Is this the derivative of {key}, taken at {arguments[0].text}? Then put a "
                "bracket around it, as in (∇J(w))."
            )
        formulas = [x for x in moved if not isinstance(x, tree.Entry)]  # θ₂ does not move with θ₁
        if isinstance(variable, tree.Abbreviation):  # which has a name of its own
            formulas = [x for x in formulas if variable.name in x.names]
        if len(formulas) > 1 and written.sign == "∂" and not written.is_open:
            raise call.error(
                f"Are the other arguments of {key} held fixed? They depend on {by.text} too. For "
                "the total derivative write d. For the partial one, give them letters of their own."
            )


def question_an_index_as_the_variable(reading: Reading, by: Syntax, scope: Scope) -> None:
    """∇ⱼ is short for the derivative by the jth entry of something."""
    if not isinstance(by, Name) or reading.vocabulary.is_declared(by.full):
        return
    is_an_index = by.full in scope.indices or by.full in reading.vocabulary.counting.sizes_of
    is_under_a_sign = by.span.source.text[: by.span.start].endswith("_")
    if is_an_index or (by.full in ("i", "j") and is_under_a_sign):
        raise by.error(
            f"Is {by.text} an index? Name the entry to differentiate by, as in ∂/∂θ_{by.text}."
        )


def is_like_a_derivative(first: Syntax, second: Syntax, vocabulary: Vocabulary) -> bool:
    """δx, dx, d(…), d²x, D_x f and D f(x), where no derivative has been made of them."""
    sign = base_of(first)
    if not isinstance(sign, Name) or any(map(vocabulary.is_declared, (sign.full, sign.stem))):
        return False
    if sign.stem == "D":
        key = second.function if isinstance(second, Call) else second.text
        return sign.subscript.isalpha() or key in vocabulary.abbreviations
    is_close = touches(first, second) and isinstance(second, Name | Group)
    if sign is first:
        is_defined = sign.full == "d" and second.text in vocabulary.abbreviations
        return is_defined or (sign.full in ("d", "delta") and is_close)
    is_under_a_line = re.search(
        r"(/\s*\(?|\}\s*\{)\s*$", first.span.source.text[: first.span.start]
    )
    return sign.full == "d" and bool(is_under_a_line)


def question_a_factor_after_a_cost(derivative: Derivative, vocabulary: Vocabulary) -> None:
    """After let f = …, the ∇f of ∇fᵀx, ∇fᵀ and ∇²f⁻¹ is one symbol for a reader."""
    operand = derivative.operand
    first = operand.parts[0] if isinstance(operand, Product) else operand
    name = base_of(first)
    costs = {"f", "J", "L", "l", "ell"} & vocabulary.abbreviations.keys()
    if not derivative.is_open or not isinstance(name, Name) or name.full not in costs:
        return
    if isinstance(operand, Product) and not operand.factors[1].joint:
        raise operand.parts[1].error(
            f"Is {operand.parts[1].text} differentiated too? Put a bracket around all that is."
        )
    if first is not name and len(derivative.by) > 1 and derivative.sign == "∇":
        raise first.error(
            f"Is {first.text} differentiated, or {name.text} alone? Put a bracket around all that "
            "is, or around the derivative."
        )


def question_a_transposed_jacobian(reading: Reading, factor: Syntax, scope: Scope) -> None:
    """A factor follows. If r is a column, ∇_θ r(θ)ᵀr(θ) may be the gradient of a sum of squares."""
    slope = base_of(factor)
    if not isinstance(slope, Derivative) or slope is factor or slope.sign != "∇":
        return
    names_its_variable = slope.by[0].span.start < slope.operand.span.start
    if names_its_variable and not reading.node(slope.operand, scope).is_scalar:
        raise factor.error(
            f"Is what follows {slope.operand.text} differentiated too? Put a bracket around all "
            "that is, or around the derivative."
        )


def question_the_terms_after_a_derivative(
    reading: Reading, terms: tuple[Syntax, ...], operands: list[Operand], scope: Scope
) -> None:
    """Notes often leave out the bracket of d/dx (u + v)."""
    variables: list[Node] = []
    follows_a_gradient = False  # to which nobody adds a number
    for term, value in zip(terms, operands, strict=True):
        is_a_number = isinstance(value, Node) and value.is_scalar
        if any(isinstance(part, Derivative) for part in walk(term)):
            last = _open_at_the_end_of(term)
            is_unended = last and not _has_an_end(last, reading.vocabulary)
            variables = [reading.node(by, scope) for by in last.by] if last and is_unended else []
            follows_a_gradient = bool(last) and not is_a_number
        elif isinstance(value, Node) and (
            any(is_a_number or by.is_scalar for by in variables)
            or (follows_a_gradient and is_a_number)
        ):
            raise term.error(
                f"Is {term.text} differentiated too? Put one bracket around all that is, directly "
                "after the derivative's sign."
            )
    _question_a_product_rule(reading, terms, scope)


def _question_a_product_rule(reading: Reading, terms: tuple[Syntax, ...], scope: Scope) -> None:
    """Beside u d/dx v, the derivative in d/dx u v ends after u."""
    slopes = [(term, slope) for term in terms if (slope := _open_at_the_end_of(term))]
    for (term, slope), (_, other) in permutations(slopes, 2):
        if not isinstance(other.operand, Product):
            continue
        in_front = {x.full for x in names_in(term) if x.span.start < slope.span.start}
        first, *rest = other.operand.parts
        is_shared = not in_front.isdisjoint(x.full for x in names_in(first))
        for factor in rest:
            value = reading.node(factor, scope)
            if is_shared and any(is_moved_by(value, reading.node(by, scope)) for by in other.by):
                raise factor.error(
                    f"Is {factor.text} differentiated too? Put a bracket around all that is, or "
                    "around the derivative."
                )


def _open_at_the_end_of(term: Syntax) -> Derivative | None:
    match term:
        case Signed() | Product():
            return _open_at_the_end_of(term.parts[-1])
        case Derivative(is_open=True):
            return term
    return None


def _has_an_end(derivative: Derivative, vocabulary: Vocabulary) -> bool:
    """A bracket ends it for a reader, and so does a name such as J or J(θ)."""
    match derivative.operand:
        case Name(full=key) | Call(function=key):
            return key in vocabulary.abbreviations
    return isinstance(derivative.operand, Group)


def question_a_transposed_cost(reading: Reading, written: Derivative, scope: Scope) -> None:
    """Nobody transposes a number, so in ∇_θ Qᵀv it is the gradient that is transposed."""
    first = written.operand.parts[0] if isinstance(written.operand, Product) else written.operand
    if not written.is_open or not isinstance(first, Transposed):
        return
    cost = first.base
    is_named = isinstance(cost, Name) and cost.full in reading.vocabulary.abbreviations
    is_before_a_factor = (
        isinstance(cost, Group | Norm | Call | Power) and first is not written.operand
    )
    if (is_named or is_before_a_factor) and reading.node(cost, scope).is_scalar:
        raise first.error(
            f"Is {first.text} differentiated, or {cost.text} alone? Put a bracket around all that "
            "is, or around the derivative."
        )
