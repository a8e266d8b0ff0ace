"""Places where a name is fixed by the rules, but random for a reader."""

from collections.abc import Collection

from ...checker import tree
from ..lines import TypedChain, TypedLine
from ..meaning import Meaning
from ..names import letter_of, split_name
from ..syntax import Name, names_in, unbracketed
from ..vocabulary import Vocabulary


def question_a_fixed_expectation(
    line: TypedLine, meaning: Meaning, chain: TypedChain, vocabulary: Vocabulary
) -> None:
    """Nobody sets out to find the variance of a fixed column, or of an estimate that is fixed."""
    random = vocabulary.random
    modelled = _modelled_in(chain.lines[0], {name.text for name in random})
    for node in tree.walk(*meaning.line):
        if not isinstance(node, tree.Expectation):
            continue
        fixed = {name.text for name in node.names if name not in random}
        if modelled and modelled.full in fixed:
            raise modelled.error(
                f"Is this the model of {modelled.text}? An equation does not make it random. "
                f"Begin the line with let, as in: let {modelled.text} = …"
            )
        is_a_quantity = any(x.shape != tree.SCALAR or _has_an_accent(x.text) for x in node.names)
        is_unexplained = node.names.isdisjoint(random) and not fixed <= vocabulary.fixed
        if line is chain.lines[0] and is_a_quantity and is_unexplained:
            raise line.sides[0].error(
                "Nothing in this expectation is random. Say what is, or how it is made, as in: "
                "let y = X theta + eps"
            )
        estimates = [x for x in names_in(*line.sides) if x.stem.endswith("_hat")]
        for estimate in estimates:
            is_a_column = vocabulary.shapes.get(estimate.full, tree.SCALAR) != tree.SCALAR
            is_in_doubt = is_a_column or estimate.full in meaning.numbers
            if is_in_doubt and estimate.full in fixed - vocabulary.fixed:
                raise estimate.error(
                    f"Is {estimate.text} random? Then say so, or define it on a line that begins "
                    f'with let. If not, assume "{estimate.full} is fixed".'
                )


def _modelled_in(line: TypedLine, random: set[str]) -> Name | None:
    """The y of y = Xθ + ε."""
    if len(line.sides) != 2:
        return None
    for one, other in [line.sides, line.sides[::-1]]:
        name = unbracketed(one)
        if isinstance(name, Name) and any({x.full, x.stem} & random for x in names_in(other)):
            return name
    return None


def question_a_relative_of_a_random_name(
    line: TypedLine, numbers: Collection[str], random: Collection[tree.Name]
) -> None:
    """Where x is random, no reader takes x_i, x̄ or X for a constant. But f̂ estimates a fixed f."""
    relatives = {_family(x.text): x.text for x in random if not _has_an_accent(x.text)}
    stated = {name.text for name in random}
    for name in names_in(*line.sides):
        if name.full in numbers and name.full not in stated and _family(name.full) in relatives:
            raise name.error(
                f"{relatives[_family(name.full)]} is random. Is {name.text} too? Then say so, or "
                f"give the shape that makes it an entry or a mean. If it is fixed, declare "
                f"{name.full}=1."
            )


def _family(name: str) -> str:
    return letter_of(split_name(name)[0]).lower()


def _has_an_accent(name: str) -> bool:
    return split_name(name)[0].endswith(("_hat", "_bar", "_tilde"))
