"""An undeclared name is a number. Where something else was probably meant, ask instead."""

from itertools import pairwise
from string import ascii_letters

from .names import GREEK, built_in_function, run_together
from .syntax import Syntax
from .vocabulary import Vocabulary

USUAL_FUNCTION_NAMES = ("f", "g", "h", "J", "L", "l", "sigma", "phi")


def question_what_is_doubtful(formulas: list[Syntax], vocabulary: Vocabulary) -> None:
    """Raises a ValueError at the first doubtful place."""
    bodies = [short.body for short in vocabulary.abbreviations.values()]
    parts = [part for formula in [*formulas, *bodies] for part in formula.walk()]
    declared = vocabulary.declared
    known = {*declared, *GREEK, *(part.value for part in parts if part.kind == "name")}
    known |= {"I", "tr", "det", "log", "ln", "exp"}
    for part in parts:
        if part.kind == "name" and part.value not in declared:
            _question_name(part, known, list(vocabulary.shapes))
        if part.kind == "group" and part.parts[1:]:
            raise part.parts[1].error("Only the arguments of a function have commas between.")
        if part.kind == "transpose" and part.parts[0].kind == "number":
            raise part.error("A number is transposed here. For a column of ones, write ones(n).")
        if part.kind == "call" and part.value == "grad":
            _question_constant(part.parts[-1], declared)
        if part.kind == "product":
            _question_derivative(part, declared)
            for left, right in pairwise(part.parts):
                _question_exponent(left, right, declared)
                _question_neighbours(left, right, declared)


def _question_name(part: Syntax, known: set[str], matrices: list[str]) -> None:
    name, base = part.value, part.value.split("_")[0]
    otherwise = f"If it is a number of its own, declare {name}=1."
    if name.startswith("∇"):
        raise part.error("Write a gradient as grad(f, theta).")
    if name == "Sigma":
        raise part.error(f"Write the sum of a column's entries as sum(v). {otherwise}")
    if base != name and (function := built_in_function(base)):
        example = "grad(f, theta)" if function == "grad" else f"{base}(...)"
        raise part.error(f"A function takes no subscript: write {example}. {otherwise}")
    if base != name and base in matrices:
        raise part.error(f"{part.text} would have nothing to do with {base}. {otherwise}")
    if name in GREEK:
        return
    pieces = run_together(name, set(matrices)) or run_together(name, known)
    if name[1:] in matrices or name[:-1] in matrices:  # as in Xw, where w stands nowhere else
        pieces = pieces or run_together(name, {*matrices, *ascii_letters})
    if pieces:
        guess = " ".join(pieces).replace(" T", "'")
        raise part.error(f"Did you mean {guess}? Put a space between factors. {otherwise}")


def _question_constant(by: Syntax, declared: set[str]) -> None:
    if by.value in ("e", "pi") and by.value not in declared:
        raise by.error(f"{by.text} is a constant. To make it a variable, declare {by.value}=1.")


def _question_derivative(product: Syntax, declared: set[str]) -> None:
    for top, sign, bottom in zip(product.parts, product.parts[1:], product.parts[2:], strict=False):
        names = {part.base.value for part in (top, bottom) if part.base.kind == "name"}
        if sign.kind == "over" and len([x for x in names - declared - GREEK if x[0] == "d"]) == 2:
            raise top.error("Is this a derivative? Write it as grad(f, x).")


def _question_exponent(left: Syntax, right: Syntax, declared: set[str]) -> None:
    """e^-2x and x^1/2 mean one thing to a reader, and another by the rules."""
    if left.kind != "power" or not left.touches(right):
        return
    base, exponent = left.parts
    is_exponential = base.value == "e" and "e" not in declared and right.base.kind == "name"
    is_a_root = exponent.text == "1" and right.kind == "over"
    if (is_exponential or is_a_root) and exponent.text.isascii() and exponent.text[-1] not in ")}]":
        raise exponent.error("How far does this exponent reach? Put brackets around it.")


def _question_neighbours(left: Syntax, right: Syntax, declared: set[str]) -> None:
    if left.kind == right.base.kind == "number":
        raise right.error("Two numbers stand side by side. Put * between them, if it is meant.")
    bracket = right.base
    if left.kind != "name" or bracket.kind != "group" or not left.touches(right):
        return
    inside, base = bracket.parts[0], left.value.split("_")[0]
    if bracket.value == "[" and inside.kind in ("name", "number"):
        raise bracket.error("Entries cannot be typed here. lu.Derivation takes them.")
    is_a_word = len(base) > 2 and base not in GREEK
    is_usual = base in USUAL_FUNCTION_NAMES and inside.kind != "sum"
    if left.value not in declared and (is_a_word or is_usual):
        raise left.error(
            f'Is {left.text} a function? Then define it, with where={{"{left.text}(z)": ...}}. '
            "If it is a number, put a space after it."
        )
