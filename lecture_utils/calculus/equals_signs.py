"""People also write = to set something to 0, to update it, or to name it.

A rejected line that looks like one of those is left undecided, with advice on how to write it.
"""

from collections.abc import Collection
from itertools import takewhile

from .checker import findings
from .checker.findings import Finding
from .notation.derivation_text import DerivationText
from .notation.lines import TypedChain, TypedLine
from .notation.syntax import (
    Call,
    Derivative,
    Group,
    Name,
    Number,
    Postfix,
    Product,
    Series,
    Signed,
    Sum,
    Syntax,
    base_of,
    is_a_zero,
    moments_in,
    names_in,
    unbracketed,
    walk,
)
from .notation.titles import variables_in
from .notation.vocabulary import as_a_head, words_in


def other_meaning(line: TypedLine, chain: TypedChain, derivation: DerivationText) -> Finding | None:
    """What else the = of this line may have been meant to say."""
    if _may_be_set_to_zero(line, chain):
        return findings.NoIdentity("set to zero")
    if len(line.sides) == 2 and moments_in(*line.sides) and not moments_in(*chain.lines[0].sides):
        return findings.OnlyOneWay()  # the mean of both sides
    if len(line.sides) == 2 and _may_define_a_new_name(line, chain, derivation):
        return findings.NoIdentity("definition")
    if len(line.sides) == 2:
        return findings.NoIdentity("new start") if _may_start_anew(line, chain) else None
    first, second, *later = chain.lines
    if line is second and later and first.plain == "0":
        return findings.NoIdentity("new start")
    if line is second and line.relation == "=" and _may_be_an_update(*first.sides, *line.sides):
        return findings.NoIdentity("update")
    if line is second and _may_be_a_definition(chain, derivation):
        return findings.NoIdentity("definition")
    if line is chain.lines[-1] and _may_name_the_result(chain, derivation):
        return findings.NoIdentity("name")
    return None


def has_a_derivative(line: TypedLine) -> bool:
    return any(map(_is_a_derivative, walk(*line.sides)))


def _is_a_derivative(syntax: Syntax) -> bool:
    return isinstance(syntax, Derivative) or (isinstance(syntax, Call) and syntax.primes > 0)


def may_work_something_out(first: TypedLine, second: TypedLine, defined: Collection[str]) -> bool:
    """∂J/∂a = 2(a − b) and Var(a x) = a² σ² claim to hold always. ∂J/∂a = 0 is to be solved.

    So does (a + b)² = a² + b², if the next line begins with (a + b)² again.
    """
    if len(first.sides) != 2 or any(map(is_a_zero, first.sides)):
        return False
    left, right = first.sides
    is_repeated = left.text.strip() == second.sides[0].text.strip()
    if any(isinstance(side, Number) for side in first.sides):
        return is_repeated and _is_an_operation(left)
    ours, theirs = ({name.full for name in names_in(side)} for side in first.sides)
    is_compound = len(ours) > 1 or any(isinstance(part, Group) for part in walk(left))
    is_rewritten = left.text.strip() in defined or (is_compound and ours == theirs)
    return (is_repeated and is_rewritten) or any(map(_is_an_operation, first.sides))


def _is_an_operation(side: Syntax) -> bool:
    """Whether it is a derivative or a moment, or a multiple or an entry of one."""
    inside = unbracketed(side)
    if isinstance(inside, Signed | Product):
        return _is_an_operation(inside.parts[-1])
    if isinstance(inside, Postfix):
        return _is_an_operation(inside.base)
    return _is_a_derivative(inside) or inside in moments_in(inside)


def derivative_and_formula(above: TypedLine, line: TypedLine) -> tuple[Syntax, Syntax] | None:
    """Below ∂J/∂a = 0, a line may say what the derivative is, and not only where it is 0."""
    if len(line.sides) != 2 or not any(map(is_a_zero, above.sides)) or is_a_zero(line.sides[1]):
        return None
    goes_on = line.sides[0] is above.sides[0]
    derivative = above.sides[1] if goes_on and is_a_zero(line.sides[0]) else line.sides[0]
    return (derivative, line.sides[1]) if _is_a_derivative(derivative) else None


def are_updates(above: TypedLine, line: TypedLine) -> bool:
    """w = w − a and w = w + a have the same solutions, but as updates they differ."""
    equations = [each.sides for each in (above, line) if len(each.sides) == 2]
    return len(equations) == 2 and all(_may_be_an_update(*sides) for sides in equations)


def _may_name_the_result(chain: TypedChain, derivation: DerivationText) -> bool:
    """The last line is a new name, as in … = S_xx."""
    *above, last = chain.lines
    name = base_of(last.sides[0])
    if not isinstance(name, Name) or name.full not in derivation.numbers:
        return False
    used = {x.full for line in above for x in names_in(*line.sides)}
    return _names_a_result(name.full) and name.full not in used


def _names_a_result(name: str) -> bool:
    """Whether it looks like the name of a result, as S_xx and J do, and a and b do not."""
    return "_" in name or not name.islower()


def _may_be_a_definition(chain: TypedChain, derivation: DerivationText) -> bool:
    """S_xx = Σ(xᵢ − x̄)² or −log L = …, whose left side has a letter that no other line has."""
    first, second = chain.lines[:2]
    (left,), (right,) = first.sides, second.sides
    if second.relation != "=" or derivation.vocabulary.known_numbers is not None:
        return False
    if any(isinstance(part, Sum | Series) for part in walk(left)):
        return False
    here = {name.full for name in names_in(left)}
    below = {x.full for line in chain.lines[1:] for x in names_in(*line.sides)}
    variables = {name.full for name in variables_in(left)}
    lone = (here - below - variables) & {*derivation.numbers, "e", "pi"}
    lone -= derivation.vocabulary.in_equations | derivation.vocabulary.lexicon.declared
    if isinstance(base_of(left), Name) and any(map(_names_a_result, lone)):
        return True
    is_longer = len(list(walk(right))) > len(list(walk(left)))
    return bool(lone) and is_longer and not here.issuperset(x.full for x in names_in(right))


def _may_define_a_new_name(line: TypedLine, chain: TypedChain, derivation: DerivationText) -> bool:
    """Among equations, J = rᵀr below r = y − Xθ."""
    vocabulary = derivation.vocabulary
    head = as_a_head(line.sides[0])
    if head is None or vocabulary.known_numbers is not None:
        return False
    known = words_in(*vocabulary.bodies_behind(*chain.lines[0].sides))
    return known.isdisjoint({head.name.full, head.name.stem}) and (
        head.name.full not in vocabulary.abbreviations
    )


def _may_be_set_to_zero(line: TypedLine, chain: TypedChain) -> bool:
    """A derivative and = 0, with its formula before or after the 0. Alone, the two are judged."""
    place = next(i for i, other in enumerate(chain.lines) if other is line)
    if not _is_zero(line) and not _is_zero(chain.lines[place - 1]):
        return False
    is_titled = chain.title is not None and any(map(_is_a_derivative, walk(chain.title)))
    has_a_formula = any(not _is_zero(x) and not has_a_derivative(x) for x in chain.lines)
    return has_a_formula and (is_titled or has_a_derivative(chain.lines[0]))


def _is_zero(line: TypedLine) -> bool:
    return line.relation == "=" and line.plain == "0"


def _may_start_anew(line: TypedLine, chain: TypedChain) -> bool:
    """Among equations: another derivative, or one that was worked out above and is now set to 0."""
    above = list(takewhile(lambda earlier: earlier is not line, chain.lines))

    def variables(*lines: TypedLine) -> set[tuple[str, ...]]:
        parts = walk(*(side for each in lines for side in each.sides))
        return {tuple(by.text for by in x.by) for x in parts if isinstance(x, Derivative)}

    def has_a_zero(equation: TypedLine) -> bool:
        return "0" in [side.text.strip() for side in equation.sides]

    is_worked_out = _is_a_derivative(above[-1].sides[0]) and not has_a_zero(above[-1])
    return bool(variables(line) - variables(*above)) or (is_worked_out and has_a_zero(line))


def _may_be_an_update(old: Syntax, new: Syntax) -> bool:
    """θ = θ − α∇J, whose right side begins with its left."""
    if not isinstance(old, Name) or not isinstance(new, Sum):
        return False
    return any(old.full == name.full for name in names_in(new.terms[0]))
