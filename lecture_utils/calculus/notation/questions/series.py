"""Places where it is in doubt what a sum or a product runs over, or where it ends."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import combinations, pairwise

from ...checker.nodes import SCALAR, Meaningless
from ..indices import Index, bound_by, free_indices, skipped_by
from ..scope import Reading, Scope
from ..syntax import (
    Bars,
    Call,
    Derivative,
    Entrywise,
    Factor,
    Group,
    Name,
    Norm,
    Product,
    Series,
    Signed,
    Sum,
    Syntax,
    Transposed,
    base_of,
    names_in,
    touches,
    unbracketed,
    walk,
)
from ..vocabulary import Vocabulary


def question_doubtful_series(formulas: list[Syntax], vocabulary: Vocabulary) -> None:
    free = {letter for formula in formulas for letter, _ in free_indices(formula, pairs=True)}
    for formula in formulas:
        _question_pairs(formula, free)
    for part in walk(*formulas):
        match part:
            case Sum(terms=terms):
                _question_the_end_of_a_sum(terms, vocabulary)
                _question_the_end_of_a_bare_sum(terms, vocabulary)
                _question_a_shifted_index(part)
                _question_a_mean_after_a_total(terms)
            case Series(kind="prod", body=Product() as body):
                _question_the_end_of_a_product(part, body)
            case Series(body=Product() as body):
                _question_a_ratio_of_means(body)
            case Product(factors=factors):
                for left, right in combinations(factors, 2):
                    if isinstance(left.syntax, Series):
                        _question_a_factor_after_a_sum(left.syntax, right, vocabulary)


def _question_the_end_of_a_sum(terms: tuple[Syntax, ...], vocabulary: Vocabulary) -> None:
    """Notes often leave out the bracket of Σᵢ (aᵢ + bᵢ)."""
    ended: set[str] = set()
    for term in terms:
        numbers = [(x.full, x) for x in _outside_sums(term) if not vocabulary.is_declared(x.full)]
        for letter, written in [*free_indices(term), *numbers]:
            if letter in ended:
                raise written.error(
                    f"Is {written.text} inside the sum over {letter}? A sum ends with its term, so "
                    "put a bracket around all that it adds up. If not, use another letter here."
                )
        ended |= _runs_to_the_end(term)


def _question_the_end_of_a_bare_sum(terms: tuple[Syntax, ...], vocabulary: Vocabulary) -> None:
    """In Σ x² − 2 x x̄, the second x stands for an entry as much as the first does."""
    summed: set[str] = set()
    for term in terms:
        is_reduced = any(isinstance(part, Transposed | Norm) for part in walk(term))
        for name in () if is_reduced else _outside_sums(term):
            if name.full in summed and vocabulary.shapes.get(name.full, SCALAR) != SCALAR:
                raise name.error(
                    f"Is {name.text} inside the sum? A sum ends with its term, so put a bracket "
                    "around all that it adds up."
                )
        for series in (part for part in walk(term) if isinstance(part, Series)):
            is_open = series.span.end == term.span.end and not isinstance(series.body, Group)
            if is_open and not series.subscript:
                summed |= {name.full for name in names_in(series)}


def _question_a_mean_after_a_total(terms: tuple[Syntax, ...]) -> None:
    """Nobody takes a mean from a total, so Σxᵢ − x̄ has lost its bracket."""
    for left, right in pairwise(terms):
        match left, right:
            case Series(body=Name(stem=stem)), Signed(term=Name() as mean):
                if mean.full == f"{stem}_bar":
                    raise mean.error(
                        f"Is {mean.text} inside the sum? Put a bracket around all that is added "
                        "up, or around the sum."
                    )


def _outside_sums(syntax: Syntax) -> Iterator[Name]:
    if isinstance(syntax, Name):
        yield syntax
    elif not isinstance(syntax, Series):
        for part in syntax.parts:
            yield from _outside_sums(part)


def _question_a_ratio_of_means(body: Product) -> None:
    """In Σa / (1/n) Σb, only the 1/n would divide."""
    joints = [factor.joint for factor in body.factors]
    later = body.parts[joints.index("/") + 1 :] if "/" in joints else ()
    for factor in later:
        if isinstance(factor, Series):
            raise factor.error("Is this sum under the line too? Put a bracket around the divisor.")


def _question_a_shifted_index(total: Sum) -> None:
    """In x_i - x_i-1, the spaces say that the second minus belongs to the index."""
    has_spaces = any(re.match(r"[-+−]\s", term.text) for term in total.terms)
    for left, right in pairwise(total.terms):
        is_tight = re.search(r"_[a-z]$", left.text) and re.fullmatch(r"[-+−]\d", right.text)
        entries = [name.text for name in names_in(left)]
        is_repeated = len(set(entries)) < len(entries)  # nobody writes a square as x_i x_i
        if (
            (has_spaces or is_repeated)
            and is_tight
            and touches(left, right)
            and not total.span.source.is_latex
        ):
            raise right.error(
                f"Is {right.text} part of the index? Then put braces around the index, as in "
                "x_{i-1}. If not, put spaces around the sign."
            )


def _question_the_end_of_a_product(series: Series, body: Product) -> None:
    """Inside Πᵢ aᵢ, the Πⱼ bⱼ or the last factor c that follows would be raised to the power n."""
    for factor in body.parts[1:]:
        letters = {letter for letter, _ in free_indices(factor)}
        has_a_series = any(isinstance(part, Series) for part in walk(factor))
        # A divisor such as √(2π) is inside. One with n or another index in it may well not be.
        is_for_all = bool(letters) or "n" in {name.full for name in names_in(factor)}
        is_last = factor is body.parts[-1] and (body.factors[-1].joint != "/" or is_for_all)
        if (has_a_series or is_last) and letters.isdisjoint(bound_by(series)):
            raise factor.error(
                f"Is {factor.text} inside the product before it? Put a bracket around that "
                "product if not, and around all that it multiplies if so."
            )


def _question_a_factor_after_a_sum(series: Series, after: Factor, vocabulary: Vocabulary) -> None:
    """sum(x − a)(y − b) is a sum of products on paper, and a product of a sum in a program."""
    if not isinstance(series.body, Group):
        return
    factor = after.syntax
    shares_an_index = bound_by(series) & {letter for letter, _ in free_indices(factor)}
    has_columns = not isinstance(base_of(factor), Series) and any(
        vocabulary.shapes.get(name.full, (1, 1))[0] != 1 for name in names_in(factor)
    )
    needs_its_bracket = isinstance(unbracketed(series.body), Sum) and after.joint != "/"
    is_a_pair = isinstance(base_of(factor), Group) or (series.kind != "mean" and not after.joint)
    if shares_an_index or (needs_its_bracket and is_a_pair and has_columns):
        raise factor.error(
            f"Is {factor.text} inside the sum? Put one bracket around all that is added up."
        )


def question_a_missing_index(reading: Reading, series: Series, index: Index, scope: Scope) -> None:
    """Σᵢ₌₁ⁿ (x − x̄) leaves the i off x. By the rules it would be n times a column."""
    vocabulary = reading.vocabulary
    bodies = vocabulary.bodies_behind(series.body)
    for name in names_in(series.body) if index.letter in vocabulary.sizes else ():
        if name.full == index.letter:
            raise name.error(f"Is {name.text} the index, or the size? Use another letter for one.")
    used = {letter for body in bodies for letter, _ in free_indices(body)}
    if index.letter in used or any(name.full == index.letter for name in names_in(*bodies)):
        return
    shape = (index.count, 1)
    columns = [x for x in names_in(series.body) if vocabulary.shapes.get(x.full) == shape]
    with suppress(Meaningless):
        if not columns or not reading.node(series.body, scope.binding(index)).is_column:
            return
    raise columns[0].error(
        f"Is {columns[0].text} one entry here? Then give it the index {index.letter}."
    )


def question_a_constant_column(series: Series, other_lengths: Collection[object]) -> None:
    """Beside Σxᵢ, the sum Σμ of a column is n μ, and not the total of its entries."""
    acts_on_entries = any(isinstance(x, Bars | Call | Entrywise) for x in walk(series.body))
    is_a_call = series.text.startswith("sum(")  # as a program would add up the entries
    if other_lengths and series.kind == "sum" and not is_a_call and not acts_on_entries:
        raise series.error(
            "Does this add up the entries, or the whole once for each row? Give the sum an index "
            "and its limits."
        )


def _question_pairs(syntax: Syntax, known: set[str]) -> None:
    """Σ over i ≠ j runs over both letters, unless j has a meaning outside it."""
    if isinstance(syntax, Series):
        skipped = skipped_by(syntax)
        known = known | bound_by(syntax)
        if skipped and skipped not in known:
            kind, letter = syntax.kind, syntax.subscript[0]
            raise syntax.error(
                f"Does this run over {skipped} too? Then write {kind}_{skipped} "
                f"{kind}_{{{letter} != {skipped}}}."
            )
    for part in syntax.parts:
        _question_pairs(part, known)


def _runs_to_the_end(term: Syntax) -> set[str]:
    match term:
        case Signed(term=last) | Derivative(operand=last, is_open=True):
            return _runs_to_the_end(last)
        case Product():
            return _runs_to_the_end(term.parts[-1])
        case Series(body=body):
            return bound_by(term) | _runs_to_the_end(body)
    return set()
