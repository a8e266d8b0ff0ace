"""Conditions that would leave fixed what a reader takes for random, or the other way round."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from ...checker import chance, tree
from ...checker.nodes import SCALAR
from ..calls import require_fixed
from ..condition_reader import Assumption
from ..inspection import varies
from ..meaning import meanings
from ..syntax import Call, Name, Syntax, moments_in, names_in
from ..vocabulary import Vocabulary
from .constants import question_the_letters_e_and_pi


def question_doubtful_conditions(
    assumed: Sequence[Assumption], lines: Sequence[Syntax], vocabulary: Vocabulary
) -> None:
    """`vocabulary.random` is known by now."""
    formulas = [formula for item in assumed for formula in item.formulas]
    question_the_letters_e_and_pi(moments_in(*formulas), vocabulary)
    for call in moments_in(*formulas):
        for given in call.given:
            require_fixed(given, _names_of(given, vocabulary), vocabulary)
        if not any(_is_random(argument, vocabulary) for argument in call.arguments):
            raise call.error('What is random here? Say so, as in assume=["x is random"].')
    for item in assumed:
        for left, right in item.equations:
            _question_a_model(left, right, vocabulary)
        _question_what_is_fixed(item, vocabulary)
    _question_a_coefficient(assumed, formulas)
    _question_independence_in_pairs(assumed)
    _question_different_givens(moments_in(*formulas, *lines))
    _question_a_family_without_a_shape(formulas, lines, vocabulary)


def _names_of(formula: Syntax, vocabulary: Vocabulary) -> frozenset[tree.Name]:
    return meanings([formula], vocabulary, None)[0].line[0].names


def _is_random(formula: Syntax, vocabulary: Vocabulary) -> bool:
    return not _names_of(formula, vocabulary).isdisjoint(vocabulary.random)


def _varies(formula: Syntax, vocabulary: Vocabulary) -> bool:
    """Whether something in it is random, outside every expectation."""
    return varies(meanings([formula], vocabulary, None)[0].line[0], vocabulary.random)


def _question_a_model(left: Syntax, right: Syntax, vocabulary: Vocabulary) -> None:
    """In log y = a + ε, a reader takes y for random. In E[y] = μ, μ must be fixed."""
    for one, other in [(left, right), (right, left)]:
        if not _varies(one, vocabulary) or _varies(other, vocabulary):
            continue
        if any(name.full not in (*vocabulary.sizes, "I") for name in names_in(other)):
            raise other.error(
                f"{one.text} is random, but {other.text} is not. If this is a model, define its "
                "result on a line such as: let y = X theta + eps"
            )


def _question_what_is_fixed(item: Assumption, vocabulary: Vocabulary) -> None:
    for parameter in item.parameters:
        if _varies(parameter, vocabulary):
            raise parameter.error(
                f"{parameter.text} is random too, and the checker knows no conditional "
                "distributions. Define the variable as a sum, as in: let y = mu + eps"
            )
    for name in item.fixed:
        if _is_random(name, vocabulary):
            raise name.error(
                f"Another condition makes {name.text} random. Leave that one out: what is fixed is "
                "independent of everything, and can be taken out of an expectation."
            )


def question_a_fixed_variable(moment: Call, others: Sequence[Call], vocabulary: Vocabulary) -> None:
    """For a reader, z is random in Cov(x, z), E[Var(x | z)] and E[x | z] = E[x]."""
    inner = [given for call in moments_in(*moment.arguments) for given in call.given]
    if any(_is_unconditional(other, moment) for other in others):
        inner += moment.given
    if not vocabulary.random or vocabulary.known_numbers is not None:
        return
    errors = [name for name in names_in(*moment.arguments) if name.stem == "epsilon"]
    for name in (*moment.arguments, *inner, *errors):
        if not isinstance(name, Name) or name.full in {
            *vocabulary.fixed,
            *vocabulary.abbreviations,
        }:
            continue
        letters = ("x", "y", "z", "u", "v", "w", "epsilon")
        is_an_estimate = moment.function != "E" and name.full in ("b_0", "b_1")
        is_usual = name.full.lower() in letters or name in errors or is_an_estimate or name in inner
        is_a_matrix = 1 not in vocabulary.shapes.get(name.full, SCALAR)
        if is_usual and (name in inner or not is_a_matrix) and not _is_random(name, vocabulary):
            raise name.error(
                f"Is {name.text} random? Then say so, or define it on a line that begins with let. "
                f'If not, assume "{name.full} is fixed".'
            )


def _is_unconditional(other: Call, moment: Call) -> bool:
    """Whether `other` is the same moment, with nothing given."""
    is_alike = [x.text for x in other.arguments] == [x.text for x in moment.arguments]
    return is_alike and other.function == moment.function and not other.given


def _question_a_coefficient(assumed: Sequence[Assumption], formulas: Sequence[Syntax]) -> None:
    """E[aᵀy] = θ would make a random. If y is random for another reason, a may be fixed."""
    conditions = [condition for item in assumed for condition in item.conditions]
    products = [x for x in conditions if isinstance(x, chance.Moment) and "product" in x.kind]
    mixed = [x for x in products if len({factor.name for factor in x.factors}) > 1]
    certain = chance.random_names(x for x in conditions if not any(x is m for m in mixed))
    for moment in mixed:
        doubtful = [factor.name.text for factor in moment.factors if factor.name not in certain]
        for name in names_in(*formulas) if len(doubtful) == 1 else ():
            if doubtful[0].lower() in (name.full.lower(), name.stem.lower()):
                raise name.error(
                    f'Is {doubtful[0]} random? Then add "{doubtful[0]} is random". If it is fixed, '
                    "take it out of the expectation."
                )


def _question_independence_in_pairs(assumed: Sequence[Assumption]) -> None:
    """Three variables can be independent in pairs, and not together."""
    pairs = [
        (item, {condition.first, condition.second})
        for item in assumed
        for condition in item.conditions
        if isinstance(condition, chance.Independent) and len(item.formulas) == 2
    ]
    for (_, one), (_, other), (item, last) in combinations(pairs, 3):
        if one ^ other == last:
            raise item.formulas[0].error(
                'Are the three independent together? Then say "x, y and z are independent". The '
                "checker knows no independence that holds only in pairs."
            )


def _question_different_givens(calls: Sequence[Call]) -> None:
    """All after the bar is dropped, so E[y | x + 1] and E[y | x] would be the same."""

    def letter(given: Syntax) -> str:
        """X, x and x_i are one."""
        is_plain = isinstance(given, Name) and not given.subscript.isdecimal()
        return given.stem.lower() if isinstance(given, Name) and is_plain else given.text

    conditioned = [call for call in calls if call.given]
    for first, second in pairwise(conditioned):
        if {*map(letter, first.given)} != {*map(letter, second.given)}:
            raise second.given[0].error(
                f"This is given something other than {first.text} is. The checker knows no "
                "conditional expectations, and would take the two for the same."
            )


def _question_a_family_without_a_shape(
    formulas: Sequence[Syntax], lines: Sequence[Syntax], vocabulary: Vocabulary
) -> None:
    """Without a shape, x_i > 0 says nothing of x_1."""
    for name in names_in(*formulas):
        if name.subscript not in ("i", "j", "k") or name.full in vocabulary.lexicon.declared:
            continue
        if vocabulary.is_declared(name.stem) or vocabulary.is_declared(name.stem.upper()):
            continue
        for other in names_in(*lines):
            if other.stem == name.stem and other.subscript not in ("", name.subscript):
                raise name.error(
                    f"Is this said of {other.text} too?" + vocabulary.advice(name.stem, "n")
                )
