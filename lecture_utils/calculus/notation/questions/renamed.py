"""Marks that make a related name: the hat or the label of an estimate, and the prime of x′."""

from collections.abc import Collection, Iterable

from ..lines import TypedChain
from ..names import letter_of
from ..syntax import Call, Derivative, Group, Name, Signed, Sum, Syntax, Transposed, names_in, walk
from ..vocabulary import Vocabulary


def question_a_renamed_unknown(chain: TypedChain, numbers: Collection[str]) -> None:
    """Books write b̂ or b_OLS once b solves the equation. As another number, it would not follow."""
    first = {name.full for name in names_in(*chain.lines[0].sides)}
    for line in chain.lines[1:]:
        names = list(names_in(*line.sides))
        has_left = first - {name.full for name in names}
        for name in names:
            if name.full not in numbers or name.full in first:
                continue
            letter = letter_of(name.stem)
            without_accent = "_".join(filter(None, [letter, name.subscript]))
            if name.stem.endswith(("_hat", "_star", "_tilde")) and without_accent in first:
                raise _same_as(name, without_accent)
            is_an_equation = len(line.sides) == 2
            if is_an_equation and name.subscript and letter in has_left:
                raise _same_as(name, letter)


def _same_as(name: Name, earlier: str) -> ValueError:
    return name.error(f"Is {name.text} the {earlier} of the first line? Write it alike in all.")


def question_a_second_point(sides: Iterable[Syntax], vocabulary: Vocabulary) -> None:
    """The shapes of this line do not fit. In x − x′ or xᵀx′, the prime may mark another column."""
    parts = list(walk(*sides))
    transposes = [part for part in parts if isinstance(part, Transposed)]
    has_another_sign = any(not transposed.by_prime for transposed in transposes)
    for primed in transposes:
        column = primed.base
        if not primed.by_prime or not isinstance(column, Name):
            continue
        if vocabulary.shapes.get(column.full, (0, 0))[1] != 1:
            continue
        if has_another_sign or any(_is_beside(column, primed, part) for part in parts):
            raise primed.error(
                f"Is {primed.text} a second point? A prime is read as a transpose, and then the "
                "shapes do not fit. Give that point a letter of its own."
            ) from None


def _is_beside(column: Name, primed: Transposed, whole: Syntax) -> bool:
    """Whether both are terms of this sum, or arguments of this call."""
    if not isinstance(whole, Sum | Call | Group):
        return False
    members = [part.term if isinstance(part, Signed) else part for part in whole.parts]
    has_the_column = any(isinstance(x, Name) and x.full == column.full for x in members)
    return has_the_column and any(member is primed for member in members)


def question_a_relative_of_the_variable(derivative: Derivative, vocabulary: Vocabulary) -> None:
    """Without a shape, θ and θ₁ are unrelated numbers, and ∇_θ θ₁² would be 0."""
    inside = list(names_in(derivative.operand))
    for by in names_in(*derivative.by):
        _question_another_accent(by, names_in(*vocabulary.bodies_behind(derivative.operand)))
        if vocabulary.is_declared(by.stem) or by.full in {name.full for name in inside}:
            continue
        for name in inside:
            is_related = name.stem == by.stem and bool(name.subscript) != bool(by.subscript)
            has_an_index = "_" in name.text + by.text  # sigma2 gets a question of its own
            if is_related and has_an_index and not vocabulary.is_declared(name.full):
                raise name.error(
                    f"Is {by.stem} a column? Without a shape, {name.text} and {by.text} are "
                    "unrelated numbers." + vocabulary.advice(by.stem, "p")
                )


def _question_another_accent(by: Name, inside: list[Name]) -> None:
    """The derivative of β̂² by β would be 0."""
    if any(name.stem == by.stem for name in inside):
        return
    for name in inside:
        is_a_twin = letter_of(name.stem) == letter_of(by.stem) and name.subscript == by.subscript
        if is_a_twin and not name.stem.endswith("_bar"):
            raise name.error(f"Is {name.text} the same as {by.text}? Then write it alike.")
