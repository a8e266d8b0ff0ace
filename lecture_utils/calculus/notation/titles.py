"""Tell whether a chain begins with its name, as J = … does, which is then no step."""

from .indices import places_in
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
)
from .vocabulary import Vocabulary


def is_a_title(first: Syntax, others: list[Syntax], vocabulary: Vocabulary) -> bool:
    """J, J(θ), σ̂² or ∂J/∂θ, where nothing else says what it is."""
    name = _titled(first)
    if name is None or name.full in ("I", "e", "pi", *vocabulary.sizes):
        return False
    letter = name.full.removesuffix("_bar")
    if letter != name.full and {letter, letter.upper()} & vocabulary.shapes.keys():
        return False  # ȳ is the mean of y already
    bodies = [abbreviation.body for abbreviation in vocabulary.abbreviations.values()]
    used = {spelling for x in names_in(*others, *bodies) for spelling in (x.full, x.stem)}
    if {name.full, name.stem} & {*vocabulary.abbreviations, *(vocabulary.known_numbers or ())}:
        return False
    is_an_entry = bool(places_in(name.subscript)) and vocabulary.is_declared(name.stem)
    is_used = name.full in used or (is_an_entry and name.stem in used)
    return not is_used and (first is name or not vocabulary.is_declared(name.full))


def _titled(syntax: Syntax) -> Name | None:
    match unbracketed(syntax):
        case Name() as name:
            return name
        case Derivative(operand=inside) | Call(function="log", arguments=(inside,)):
            return _titled(inside)
        case Power(base=inside, exponent=Number() | Group()):
            return _titled(inside)
        case Product(parts=(first, Group(bracket="(") as bracket), factors=(_, second)):
            is_a_call = touches(first, bracket) and not second.joint
            has_names = all(isinstance(base_of(item), Name) for item in bracket.items)
            return _titled(first) if is_a_call and has_names else None
    return None
