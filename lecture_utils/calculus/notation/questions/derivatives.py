"""Places where it is in doubt what is differentiated, by what, or at which point."""

from ...checker.nodes import Node
from ..fitting import Operand
from ..names import letter_of
from ..scope import Reading, Scope
from ..syntax import (
    Call,
    Derivative,
    Factor,
    Group,
    Name,
    Number,
    Product,
    Signed,
    Syntax,
    base_of,
    names_in,
    touches,
    unbracketed,
    walk,
)
from ..vocabulary import Vocabulary


def is_like_a_derivative(first: Syntax, second: Syntax, vocabulary: Vocabulary) -> bool:
    """δx, dx, d(…) and D_x f, where no derivative has been made of them."""
    if not isinstance(first, Name) or any(map(vocabulary.is_declared, (first.full, first.stem))):
        return False
    is_close = touches(first, second) and isinstance(second, Name | Group)
    is_by_a_letter = first.stem == "D" and first.subscript.isalpha()
    return is_by_a_letter or (first.full in ("d", "delta") and is_close)


def question_a_factor_after_a_cost(derivative: Derivative, vocabulary: Vocabulary) -> None:
    """After let f = …, the ∇f of ∇fᵀx is one symbol for a reader."""
    match derivative:
        case Derivative(is_open=True, operand=Product(factors=(first, Factor("", following), *_))):
            name = base_of(first.syntax)
            costs = {"f", "J", "L", "l", "ell"} & vocabulary.abbreviations.keys()
            if isinstance(name, Name) and name.full in costs:
                raise following.error(
                    f"Is {following.text} differentiated too? Put a bracket around all that is."
                )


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
    if not isinstance(operand, Name):
        return
    is_needless = bool(bracket.separators) or isinstance(bracket.items[0], Name | Number)
    is_a_function = operand.full in vocabulary.lexicon.own_functions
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


def question_the_terms_after_a_derivative(
    reading: Reading, terms: tuple[Syntax, ...], operands: list[Operand], scope: Scope
) -> None:
    """Notes often leave out the bracket of d/dx (u + v)."""
    variables: list[Node] = []
    for term, value in zip(terms, operands, strict=True):
        if any(isinstance(part, Derivative) for part in walk(term)):
            variables = [reading.node(by, scope) for by in _left_open_by(reading, term)]
        elif isinstance(value, Node) and any(value.is_scalar or by.is_scalar for by in variables):
            raise term.error(
                f"Is {term.text} differentiated too? Put one bracket around all that is, directly "
                "after the derivative's sign."
            )


def _left_open_by(reading: Reading, term: Syntax) -> tuple[Syntax, ...]:
    """The variables of a derivative that no bracket ends before its term does."""
    match term:
        case Signed() | Product():
            return _left_open_by(reading, term.parts[-1])
        case Derivative(operand=Name(full=name)) if name in reading.vocabulary.abbreviations:
            return ()  # ∇J is one symbol for a reader
        case Derivative(is_open=True) if not isinstance(term.operand, Group | Call):
            return term.by
    return ()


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
