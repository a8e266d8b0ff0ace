"""Definitions that would not act where a reader expects them to."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from ...checker.nodes import SCALAR, Meaningless, Node
from ..fitting import Operand
from ..indices import letters_in, places_in
from ..inspection import replaced_parameters
from ..names import split_name
from ..scope import Reading, Scope
from ..syntax import Call, Derivative, Name, Syntax, moments_in, names_in, walk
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
    """A let x = 1 in the middle would hold above it too, and let b = 2a would change d/da (a b)."""
    head = abbreviation.head.name
    is_used_above = head.full in {name.full for name in names_in(*above)}
    letters = {name.full for name in names_in(abbreviation.body)}
    changes_a_slope = any(
        head.full in words_in(slope.operand) and not letters.isdisjoint(words_in(*slope.by))
        for slope in walk(*above)
        if isinstance(slope, Derivative)
    )
    if below and len(above) > 1 and is_used_above and (changes_a_slope or not letters):
        raise head.error(
            f"Does this hold for the lines above too? Then put it first. If {head.text} gets a "
            "value only here, check what follows as a derivation of its own."
        )


def question_a_total(name: Name, vocabulary: Vocabulary) -> None:
    """After let L_i = …, the letter L alone is the total loss for a reader."""
    abbreviation = vocabulary.abbreviations.get(name.full)
    if abbreviation and abbreviation.indices and name.full in ("L", "J", "E", "l", "ell"):
        raise name.error(
            f"Is {name.text} the sum of all {abbreviation.head.name.text}? Then write the sum. For "
            "the column of them, use another letter."
        )


def question_a_captured_summary(
    reading: Reading, function: Abbreviation, arguments: Sequence[Operand], call: Syntax
) -> None:
    """In f(x) = a + b x, the x from which b was fitted is the data, and not the argument."""
    own = {name.full for name in names_in(function.body)}
    given = dict(zip(function.head.parameters, arguments, strict=True))
    as_written = {x.full for x in call.parts if isinstance(x, Name)}
    for parameter in sorted(replaced_parameters(given) - as_written):
        for part in walk(function.body):
            is_data = parameter in own and _is_data(reading, part, parameter, given[parameter])
            is_missed = parameter not in own and _is_out_of_reach(reading, part, parameter)
            if is_data or is_missed or _is_an_entry_of_a_row(part, parameter, given):
                raise call.error(
                    f"Does this replace the {parameter} in {part.text} too? If not, give the "
                    f"argument of {function.head.name.text} another letter. If so, write "
                    f"{part.text} out in terms of that argument."
                )


def _is_data(reading: Reading, part: Syntax, parameter: str, argument: Operand) -> bool:
    """Whether this part sums up the data that have the parameter's letter, as x̄ and E[x] do."""
    vocabulary = reading.vocabulary
    has_rows = parameter not in vocabulary.shapes and parameter.upper() in vocabulary.shapes
    is_random = any(name.text == parameter for name in vocabulary.random)
    if isinstance(part, Call) and part in moments_in(part):
        return is_random and parameter in words_in(part)
    if not isinstance(part, Name):
        return False
    if part.full == f"{parameter}_bar" and part.full not in vocabulary.lexicon.declared:
        return has_rows or not isinstance(argument, Node) or argument.is_scalar
    abbreviation = vocabulary.abbreviations.get(part.full)
    if abbreviation is None or abbreviation.head.parameters:
        return False
    with suppress(Meaningless):
        value = reading.node(part, Scope())
        held = {name.text for name in value.names}
        is_a_column = vocabulary.shapes.get(parameter, SCALAR) != SCALAR
        is_fitted = value.is_scalar or parameter == "X"
        sums_it_up = is_fitted and (is_a_column or is_random) and parameter in held
        return sums_it_up or (
            has_rows and parameter in words_in(abbreviation.body) and parameter not in held
        )
    return False


def _is_out_of_reach(reading: Reading, part: Syntax, parameter: str) -> bool:
    """Without shapes, the θ₀ of J(θ) = θ₀² and the xₖ of f(k) = xₖ are numbers of their own."""
    if not isinstance(part, Name) or parameter not in (part.stem, part.subscript):
        return False
    declared = reading.vocabulary.lexicon.declared
    return declared.isdisjoint({part.full, part.stem, part.stem.upper()})


def _is_an_entry_of_a_row(part: Syntax, parameter: str, parameters: Collection[str]) -> bool:
    """The x_ij in h(x_i) = Σⱼ θⱼ xᵢⱼ, which no other argument would reach."""
    stem, index = split_name(parameter)
    if not isinstance(part, Name) or part.full in parameters or not index.isalpha():
        return False
    return part.stem.lower() == stem and index in letters_in(part.subscript)
