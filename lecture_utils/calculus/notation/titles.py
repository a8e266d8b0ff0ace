"""Tell whether a chain begins with its name, as J = … does, which is then no step."""

from .indices import letters_in, places_in
from .names import split_name
from .syntax import (
    Call,
    Derivative,
    Group,
    Name,
    Number,
    Power,
    Product,
    Syntax,
    base_of,
    names_in,
    touches,
    unbracketed,
    walk,
)
from .vocabulary import Vocabulary


def is_a_title(first: Syntax, others: list[Syntax], vocabulary: Vocabulary) -> bool:
    """J, J(θ), σ̂² or ∂J/∂θ, where nothing else says what it is."""
    name = _titled(first)
    if name is None or _has_a_meaning(name, vocabulary):
        return False
    if any(by.stem == name.stem for by in variables_in(first)):
        return False  # d/dx x² is a sum to be done
    bodies = [abbreviation.body for abbreviation in vocabulary.abbreviations.values()]
    used = {spelling for x in names_in(*others, *bodies) for spelling in (x.full, x.stem)}
    wholes = {name.stem, name.stem.upper()} if places_in(name.subscript) else set()
    is_used = name.full in used or any(map(vocabulary.is_declared, wholes & used))
    return not is_used and (first is name or not vocabulary.is_declared(name.full))


def _has_a_meaning(name: Name, vocabulary: Vocabulary) -> bool:
    given = {*vocabulary.abbreviations, *(vocabulary.known_numbers or ())}
    if name.full in ("I", "e", "pi", *vocabulary.sizes, *vocabulary.in_equations, *given):
        return True
    spellings = {key.replace("_", "") for key in vocabulary.abbreviations}
    spellings |= {split_name(key)[0] for key in vocabulary.lexicon.own_functions}
    if name.full.replace("_", "") in spellings:  # which is then asked about
        return True
    letter = name.stem.removesuffix("_bar")
    matrices = {letter, letter[0].upper() + letter[1:]}
    if letter != name.stem:  # ȳ is the mean of y already
        return bool(matrices & {*vocabulary.shapes, *vocabulary.abbreviations})
    has_two_indices = len(letters_in(name.subscript)) == 2
    return name.stem in given or (has_two_indices and bool(matrices & given))


def variables_in(formula: Syntax) -> list[Name]:
    """The names by which it differentiates."""
    return names_in(*(by for x in walk(formula) if isinstance(x, Derivative) for by in x.by))


def _titled(syntax: Syntax) -> Name | None:
    match unbracketed(syntax):
        case Name() as name:
            return name
        case Derivative(operand=Power()) | Power(exponent=Number(digits="0" | "1")):
            return None
        case Derivative(operand=inside) | Call(function="log", arguments=(inside,)):
            return _titled(inside)
        case Power(base=inside, exponent=Number() | Group()):
            return _titled(inside)
        case Product(parts=(first, Group(bracket="(") as bracket), factors=(_, second)):
            is_a_call = touches(first, bracket) and not second.joint
            has_names = all(isinstance(base_of(item), Name) for item in bracket.items)
            return _titled(first) if is_a_call and has_names else None
    return None
