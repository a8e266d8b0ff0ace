"""Two things side by side that may be no product: a call, an entry, or a row times a column."""

import re
from collections.abc import Sequence
from itertools import combinations

from ...checker import tree
from ...checker.nodes import Node
from ..fitting import Operand
from ..inspection import varies
from ..known import matrix_of_rows
from ..scope import Reading, Scope
from ..syntax import (
    Call,
    Factor,
    Group,
    Name,
    Norm,
    Number,
    Power,
    Product,
    Series,
    Signed,
    Syntax,
    Transposed,
    base_of,
    is_a_plain_one,
    names_in,
    touches,
    unbracketed,
    upper_index,
)
from ..vocabulary import kind_of
from .derivatives import question_a_transposed_jacobian
from .functions import FUNCTIONS_ALONE, USUAL_FUNCTIONS


def question_a_factor(
    reading: Reading, written: Syntax, value: Operand, following: Syntax, scope: Scope
) -> None:
    """Whether what follows `written` is its index or its argument."""
    _question_an_index(written, following, scope)
    question_a_transposed_jacobian(reading, written, scope)
    _question_a_variance(reading, written, base_of(following), scope)
    _question_a_call(reading, written, value, base_of(following))
    _question_another_sign_for_a_moment(reading, written, following, scope)


def _question_a_call(reading: Reading, written: Syntax, value: Operand, bracket: Syntax) -> None:
    """After let J = …, people write J(θ) for J, J(0) for its value at 0, and J'(θ)."""
    name = written
    while isinstance(name, Transposed) and name.by_prime:
        name = name.base
    abbreviation = (
        reading.vocabulary.abbreviations.get(name.full) if isinstance(name, Name) else None
    )
    if not abbreviation or not isinstance(bracket, Group) or bracket.bracket != "(":
        return
    inside = {x.full for x in names_in(bracket)}
    is_needless = isinstance(bracket.items[0], Name | Number | Signed)
    is_an_argument = (
        isinstance(value, Node)
        and value.is_scalar
        and (
            abbreviation.head.name.stem in USUAL_FUNCTIONS or abbreviation.head.name.stem.isupper()
        )
        and abbreviation.head.name.full not in inside
        and (
            abbreviation.head.name.full in FUNCTIONS_ALONE
            or not inside.isdisjoint(x.text for x in value.names)
        )
    )
    if touches(written, bracket) and (is_needless or is_an_argument):
        raise name.error(
            f"Is {name.text} a function here? Then define it with its argument, as in: let "
            f"{name.text}(z) = … If it multiplies the bracket, put * after it."
        )


def _question_an_index(written: Syntax, following: Syntax, scope: Scope) -> None:
    """In a sum over i, people write yi and y(i) for an entry."""
    index = unbracketed(base_of(following))
    if not isinstance(written, Name) or not isinstance(index, Name):
        return
    if index.full in scope.indices and touches(written, following):
        raise following.error(
            f"Is {index.text} a subscript? Then put _ before it. For a factor, put * before it."
        )


def question_a_row(
    reading: Reading, written: Syntax, row: Operand, following: Syntax, scope: Scope
) -> None:
    """Some books keep xᵢ as a row, and write xᵢβ."""
    name = written.base if isinstance(written, Power) and upper_index(written) else written
    if not isinstance(name, Name):
        return
    has_an_upper_index = name is not written
    if not name.subscript and not has_an_upper_index:
        return
    if matrix_of_rows(reading, name.stem, name, scope) and isinstance(following, Name):
        column = reading.operand(following, scope)
        if isinstance(row, Node) and isinstance(column, Node) and row.shape == column.shape:
            raise written.error(
                f"Is {written.text} a row? Here it is a column, like {following.text}, so their "
                "product needs a transpose on the first."
            )


def _question_a_variance(reading: Reading, written: Syntax, bracket: Syntax, scope: Scope) -> None:
    """Some books write σ²(Y), s²{b} or D²(X) for a variance."""
    if not isinstance(written, Power) or not isinstance(bracket, Group):
        return
    is_a_spread = isinstance(written.base, Name) and written.base.full in ("sigma", "s", "S", "D")
    is_squared = written.exponent.text.strip("{ }") in ("2", "²")
    if not (is_a_spread and is_squared and touches(written, bracket)):
        return
    inside = bracket.items[0]
    if not reading.vocabulary.random.isdisjoint(reading.node(inside, scope).names):
        raise written.error(
            f"Is this the variance of {inside.text}? Then write Var(…). If "
            f"{written.text} multiplies the bracket, put * after it."
        )


def _question_another_sign_for_a_moment(
    reading: Reading, written: Syntax, following: Syntax, scope: Scope
) -> None:
    """Some books write M X for a mean, and D X or V X for a variance."""
    if not isinstance(written, Name) or written.full not in {*"DMV"} & reading.numbers.keys():
        return
    if varies(reading.node(following, scope), reading.vocabulary.random):
        raise written.error(
            f"Is {written.text} a mean or a variance? Then write E[…] or Var(…)."
            + reading.vocabulary.advice(written.full)
        )


def question_a_missing_comma(reading: Reading, covariance: Call, scope: Scope) -> None:
    """Cov(θ) is a variance, but Cov(x y) is hardly that of a product."""
    (inside,) = covariance.arguments
    factors = inside.parts if isinstance(inside, Product) else ()
    if sum(varies(reading.node(x, scope), reading.vocabulary.random) for x in factors) > 1:
        raise inside.error("Is a comma missing here? For the variance of a product, write Var.")


def question_a_bracket_after_a_mean(reading: Reading, product: Product, scope: Scope) -> None:
    """Books write E[x − μ]ᵀA[x − μ], with no bracket around the whole."""
    for first, later in combinations(product.parts, 2):
        mean = base_of(first)
        if not isinstance(mean, Call) or mean.function not in ("E", "Var"):
            continue
        is_compound = not isinstance(mean.arguments[0], Name)
        is_a_block = isinstance(base_of(later), Group | Series)
        if (
            is_compound
            and is_a_block
            and varies(reading.node(later, scope), reading.vocabulary.random)
        ):
            raise later.error(
                f"Is {later.text} inside {mean.function}? If so, put one bracket around all "
                "that is. If not, put it in front."
            )


def question_a_long_divisor(numerator: Sequence[Syntax], below: Sequence[Factor]) -> None:
    """λ/2 θ'θ and 1/n Σx begin with a coefficient. 2x'y/2x'x and Σx² / n Σz² are one fraction."""
    is_a_coefficient = isinstance(numerator[-1], Number) or (
        len(numerator) == 1 and isinstance(numerator[0], Name)
    )
    if len(below) < 2 or below[1].joint:
        return
    divisor, following = below[0].syntax, below[1].syntax
    if is_a_coefficient and not _is_a_usual_divisor(numerator[-1], below):
        return
    is_its_multiple = isinstance(divisor, Number) and touches(divisor, following)
    text_before = divisor.span.source.text[: divisor.span.start]
    is_before_a_sum = text_before.endswith("/ ") and isinstance(following, Series)
    is_before_a_sum &= isinstance(divisor, Name | Number)
    stems = [x.syntax.stem for x in below[1:] if isinstance(x.syntax, Name) and x.syntax.subscript]
    is_before_a_pair = len(stems) == 2 and stems[0] == stems[1]  # as in …/(n − 1) s_x s_y
    if is_a_coefficient or is_its_multiple or is_before_a_sum or is_before_a_pair:
        raise following.error(
            f"Is {following.text} under the line too? Put a bracket around the divisor."
        )


def _is_a_usual_divisor(above: Syntax, below: Sequence[Factor]) -> bool:
    """The 2m of 1/2 m Σ…, the 2σ² of 1/2 σ², the 2π of 1/2 π, and the p(1 − p) of 1/p (1 − p)."""
    divisor, following, *rest = (factor.syntax for factor in below)
    if not is_a_plain_one(above) or above.span.source.is_latex:
        return False
    if divisor.text == "2" and following.text in ("pi", "π"):
        return True
    if divisor.text == "2" and (not rest or isinstance(base_of(rest[0]), Group | Series | Norm)):
        return re.fullmatch(r"[mnN]|(sigma|σ)(\^2|²)", following.text) is not None
    return re.sub(r"\s", "", following.text) == f"(1-{divisor.text})"


def question_a_tight_product(
    above: Syntax, divisor: Syntax, following: Syntax, is_a_pair: bool
) -> None:
    """The spaces of c / s·t say that s·t is one divisor."""
    text = divisor.span.source.text
    is_spaced = text[above.span.end : divisor.span.start].endswith(" / ")
    is_tight = " " not in text[divisor.span.end : following.span.start]
    if (is_spaced or is_a_pair) and is_tight and not divisor.span.source.is_latex:
        raise following.error(
            f"Is {following.text} under the line too? Put a bracket around the divisor."
        )


def question_a_star(left: Operand | None, written: Syntax, right: Operand) -> None:
    if not isinstance(left, Node) or not isinstance(right, Node) or left.is_scalar:
        return
    if left.shape == right.shape and written.span.source.is_like_numpy:
        raise written.error(
            "Is this * entry by entry, as in numpy? Then write ⊙. For the matrix product, write @."
        )


def question_a_number_between_matrices(
    reading: Reading, before: Operand | None, factor: Syntax, after: Syntax, scope: Scope
) -> None:
    """The W of XᵀWX is a matrix whose shape was forgotten."""
    name = base_of(factor)
    if not isinstance(name, Name) or name.full not in reading.numbers or not name.stem[0].isupper():
        return
    if (
        isinstance(before, Node)
        and before.shape[1] != 1
        and reading.vocabulary.known_numbers is None
    ):
        following = reading.operand(after, scope)
        if isinstance(following, Node) and following.shape[0] != 1:
            raise name.error(
                f"Is {name.text} a matrix? Then declare its shape."
                + reading.vocabulary.advice(name.full)
            )


def question_a_number_without_a_shape(
    reading: Reading, written: Syntax, value: Node, shape: str = "n"
) -> None:
    """It stands in a norm, an inner product or a trace, where no plain number would."""
    names = [name for name in names_in(written) if name.full in reading.numbers]
    if names and value.is_scalar and all(part.is_scalar for part in tree.walk(value)):
        raise names[0].error(
            f"Is {names[0].text} {kind_of(shape)}? It has no shape, so it would be a number."
            + reading.vocabulary.advice(names[0].full, shape)
        )


def question_an_entry_as_a_matrix(call: Call, argument: Node) -> None:
    """Books write det(aᵢⱼ) for det A, and det(Aᵢⱼ) for a minor."""
    if isinstance(argument, tree.Entry) and 1 not in argument.matrix.shape:
        raise call.error(
            f"Is {call.arguments[0].text} a whole matrix here? It would be one entry. Write the "
            "matrix without indices. The checker knows no minors."
        )
