"""Definitions that would not act where a reader expects them to."""

from collections.abc import Sequence
from contextlib import suppress

from ...checker.nodes import SCALAR, Meaningless, Node
from ..fitting import Operand
from ..indices import letters_in, places_in
from ..inspection import replaced_parameters
from ..names import split_name
from ..scope import Reading, Scope
from ..syntax import Name, Syntax, names_in
from ..vocabulary import Abbreviation, Vocabulary, words_in


def question_doubtful_definitions(lines: Sequence[Syntax], vocabulary: Vocabulary) -> None:
    """As far as their spelling shows it."""
    bodies = [abbreviation.body for abbreviation in vocabulary.abbreviations.values()]
    for abbreviation in vocabulary.abbreviations.values():
        _question_a_sequence(abbreviation, list(names_in(*lines, *bodies)), vocabulary)
        _question_entries_as_parameters(abbreviation, vocabulary)


def _question_a_sequence(
    abbreviation: Abbreviation, names: list[Name], vocabulary: Vocabulary
) -> None:
    """After let a_k = k², the checker would take a_3 and a_{k+1} for unrelated numbers."""
    head = abbreviation.head.name
    own = {name.full for name in names_in(abbreviation.body)}
    if abbreviation.indices or len(head.subscript) != 1 or head.subscript not in "ijklmntNT":
        return
    for name in names:
        places = [place for place in places_in(name.subscript) or [] if place]
        if name.stem != head.stem or len(places) != 1 or name.full in own:
            continue
        if vocabulary.is_declared(name.full) or name.full in vocabulary.lexicon.own_functions:
            continue
        if places[0].letter or head.subscript in own:
            raise name.error(
                f"Is {name.text} made as {head.text} is? Then define a function, as in: let "
                f"{head.stem}({head.subscript}) = …" + vocabulary.advice(name.full)
            )


def _question_entries_as_parameters(abbreviation: Abbreviation, vocabulary: Vocabulary) -> None:
    """In J(θ₁, θ₂) = θᵀθ, the arguments would not reach θ."""
    parameters = abbreviation.head.parameters
    stems = {split_name(x)[0] for x in parameters if x not in vocabulary.shapes}
    for name in names_in(*vocabulary.bodies_behind(abbreviation.body)):
        is_whole = not name.subscript or bool(letters_in(name.subscript))
        is_a_column = vocabulary.shapes.get(name.stem, SCALAR) != SCALAR
        is_given = {name.full, name.stem} & {*parameters}
        if name.stem in stems and is_whole and is_a_column and not is_given:
            raise name.error(
                f"Are the arguments of {abbreviation.head.name.text} entries of {name.stem}? Then "
                f"define it as a function of the whole of {name.stem}."
            )


def question_a_defined_entry(abbreviation: Abbreviation, vocabulary: Vocabulary) -> None:
    """Its value is a number. After let w_i = 1/n or let xbar = 0, the column would be unchanged."""
    head = abbreviation.head.name
    letter = head.stem.removesuffix("_bar")
    is_a_mean = letter != head.stem and not head.subscript
    places = [place for place in places_in(head.subscript) or [] if place]
    key = letter if len(places) < 2 else letter[0].upper() + letter[1:]
    sizes = [size for size in vocabulary.shapes.get(key, SCALAR) if size != 1]
    if not sizes or abbreviation.indices or abbreviation.head.parameters:
        return
    is_an_entry = (
        letter == head.stem
        and len(places) == len(sizes)
        and all(
            place.letter in (*"ijk",)
            or (not place.letter and place.shift >= vocabulary.counting.first(size))
            for place, size in zip(places, sizes, strict=True)
        )
    )
    is_used_whole = key in vocabulary.written or is_a_mean
    is_made_from_it = key in words_in(*vocabulary.bodies_behind(abbreviation.body))
    if (is_an_entry or is_a_mean) and is_used_whole and not is_made_from_it:
        raise head.error(
            f"Does this say what {key} holds? A definition only names something. Define the whole "
            f"of {key}, or give this a letter of its own."
        )


def question_a_late_value(
    abbreviation: Abbreviation, above: Sequence[Syntax], below: Sequence[Syntax]
) -> None:
    """A let x = 1 in the middle would put 1 for x in the lines above it too."""
    head = abbreviation.head.name
    is_used_above = head.full in {name.full for name in names_in(*above)}
    if below and len(above) > 1 and is_used_above and not names_in(abbreviation.body):
        raise head.error(
            f"Does this hold for the lines above too? Then put it first. If {head.text} gets a "
            "value only here, check what follows as a derivation of its own."
        )


def question_a_captured_summary(
    reading: Reading, function: Abbreviation, arguments: Sequence[Operand], call: Syntax
) -> None:
    """In f(x) = a + b x, the x from which b was fitted is the data, and not the argument."""
    vocabulary = reading.vocabulary
    own = {name.full: name for name in names_in(function.body)}
    data = {name.text for name in vocabulary.random}
    data |= {key for key, shape in vocabulary.shapes.items() if shape != SCALAR}
    given = dict(zip(function.head.parameters, arguments, strict=True))
    for parameter in sorted(replaced_parameters(given) & data & own.keys()):
        argument = given[parameter]
        for key, name in own.items():
            if key == f"{parameter}_bar":
                is_in_doubt = not isinstance(argument, Node) or argument.is_scalar
            else:
                is_in_doubt = _sums_up(reading, name, parameter)
            if is_in_doubt:
                raise call.error(
                    f"Does this replace the {parameter} in {name.text} too? If not, give the "
                    f"argument of {function.head.name.text} another letter. If so, write "
                    f"{name.text} out in its definition."
                )


def _sums_up(reading: Reading, name: Name, parameter: str) -> bool:
    """Whether it abbreviates one number that is made from the whole of the parameter."""
    abbreviation = reading.vocabulary.abbreviations.get(name.full)
    if abbreviation is None or abbreviation.head.parameters:
        return False
    with suppress(Meaningless):
        value = reading.node(name, Scope())
        return value.is_scalar and any(x.text == parameter for x in value.names)
    return False
