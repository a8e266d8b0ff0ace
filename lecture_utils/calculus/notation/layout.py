"""Cut text at each place where a line could end, and set the reasons apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .latex import BRACED
from .operations import built_in
from .syntax import Question

MOST_QUOTED = 40  # characters of the words that a question is about

LET = re.compile(r"&?\s*(?:(?:let|where|define)\s+|\\text\w*\{\s*(?:let|where|define)\s*\})", re.I)
SPACE = r"(?:\s|&|~|\{\}|\\[,;:! ]|\\q?quad)*+"
_WORDS = rf"\\(?:text|textrm|textit|mbox|tag\*?)\s*{BRACED}"
RELATION = re.compile(
    r"[=＝<>≤≥⇒⇔⟹⟺∴]"
    r"|\\(?:[gl]eq?|iff|implies|therefore|(?:R|Longr|Leftr|Longleftr)ightarrow)(?![a-z])"
)
_MORE_MATHEMATICS = re.compile(
    rf"(?:\\right)?\)?{SPACE}(?:[-+−*/·]|\\(?:cdot|times)|{RELATION.pattern})"
)
# Mathematics after these words is part of a reason. After others it may be a further claim.
_WHY = re.compile(
    r"\b(since|because|as|by|us(e|ing)|where|with|from|of|for|if|when|to)\b|^\(", re.I
)
# A whole equation is part of a reason only after words that begin so.
_BECAUSE = re.compile(
    r"\W*(since|because|as|by|us(e|ing)|where|with|recall|note|for|when|if(?! and))\b|\([^)]*$",
    re.I,
)
_RESULT = re.compile(
    r"\b(gets?|gives?|yields?|obtain|have|find|becomes|equals|is|result|which|(?<!respect )to)\W*$"
)
_CONDITION = re.compile(
    r"\W*(if(?! and only)|when(ever)?|assum\w+|provided|suppos\w+)\b"
    r"|\W*(for|where|given|with)\b.*([<>≠≤≥]|\\[gln]eq?\b|\b[ijk]\s*=\s*[ijk]\b|positive)",
    re.I,
)
_ENVIRONMENT = r"\s*\{(?:align|aligned|alignat|equation|eqnarray|split|gather(?:ed)?|multline)\*?\}"
_LENGTH = r"-?[\d.]* *(?:pt|ex|em|[cm]m|in|\\[a-z]*(?:jot|skip|amount))"
_MARK = re.compile(
    "|".join(
        [
            _WORDS,  # passed over whole, since it may hold dollar signs
            rf"(?P<begin>\\begin{_ENVIRONMENT}(?:\[[tbc]\])?(?:\{{\d\}})?|\\[\[(])",
            rf"(?P<end>\\end{_ENVIRONMENT}|\\[\])])",
            rf"(?P<row>\\\\\*?(?: *\[ *{_LENGTH} *\])?)",
            r"\\.",  # likewise \$ and \%
            r"(?P<dollars>\$\$?)",
            r"(?P<reason>[#%].*?(?=(?:\\\\ *)?\n))",
            r"(?P<newline>\n)",
        ]
    )
)


@dataclass
class SourceLine:
    """The text up to a place where a line could end. `rows.py` joins those that belong together."""

    formula: str
    reason: str = ""
    is_latex: bool = False
    goes_on: bool = False  # LaTeX sets it in the same row as the one before
    indent: int = 0  # of plain text
    shares_a_display: bool = False  # with the one before, so that LaTeX prints them as one formula


def plain_lines(text: str) -> Iterator[SourceLine]:
    for line in text.splitlines():
        formula, _, reason = line.partition("#")
        indent = len(formula) - len(formula.lstrip())
        yield SourceLine(formula.strip(), reason.strip(), indent=indent)


def latex_lines(text: str) -> Iterator[SourceLine]:
    """Where \\\\ ends the rows, a new line of the text does not."""
    marks = [found for found in _MARK.finditer(f"{text}\n") if found.lastgroup]
    kinds = {mark.lastgroup for mark in marks}
    start = 0
    depth = 0  # of environments
    in_dollars = False
    in_a_let = False
    row_is_open = False
    display_is_begun = False
    for mark in marks:
        formula = text[start : mark.start()].strip()
        kind = mark.lastgroup
        is_prose = "dollars" in kinds and not in_dollars and not depth
        is_a_let = bool(LET.match(f"{formula} "))
        if is_prose and re.fullmatch(r"[\s,.;:]*", formula):
            formula = ""  # a comma between two formulas
        if is_prose and formula and not is_a_let and not in_a_let:
            raise Question(
                f"The words {formula[:MOST_QUOTED]!r} stand outside the formulas. Put a reason "
                "after #, or in \\text{…} at the end of its line."
            )
        # Beside LaTeX, a definition may be plain: let r = X theta - y.
        is_plain = is_a_let and "\\" not in formula and not in_dollars and not depth
        reason = mark[0][1:].strip() if kind == "reason" else ""
        goes_on = in_a_let or (row_is_open and not is_a_let)
        if mark[0].startswith("%") and text[: mark.start()][-1:].isdecimal():
            raise Question(
                "Is this % a percentage? Write it as a fraction. LaTeX drops what follows."
            )
        yield SourceLine(
            formula, reason, not is_plain, goes_on=goes_on, shares_a_display=display_is_begun
        )

        is_a_break = kind in ("newline", "reason") or (kind == "row" and "multline" in text)
        is_inside = in_dollars or depth > 0
        display_is_begun = is_a_break and is_inside and (display_is_begun or bool(formula))

        if kind == "newline":
            in_a_let = False
        elif is_a_let and is_prose:  # as in let $S = …$
            in_a_let = True
        if "row" not in kinds or kind not in ("newline", "reason") or is_a_let:
            row_is_open = False
        elif formula:
            row_is_open = True
        if kind == "begin":
            depth += 1
        elif kind == "end":
            depth -= 1
        elif kind == "dollars":
            in_dollars = not in_dollars
        start = mark.end()


def without_words(formula: str) -> tuple[str, str]:
    """The formula, and the reason that LaTeX gives in \\text{…} at its end."""
    for found in re.finditer(rf"((?:&|\\q?quad){SPACE})?(?:\\left\(\s*|\(\s*)?({_WORDS})", formula):
        is_set_apart, command = found.groups()
        before, after = formula[: found.start()], formula[found.end() :]
        words = command[command.index("{") + 1 : -1].strip()
        if not before or built_in(words) or re.search(r"[_^]\s*\{?\s*$", before):
            continue  # a title, a function, or a subscript
        could_be_a_name = words.isalpha() and not command.startswith(r"\tag")
        ends_the_line = not re.search(r"\w", after.replace(r"\right", ""))
        if not could_be_a_name or (is_set_apart and (ends_the_line or words.islower())):
            _require_a_mere_reason(words, after, ends_the_line)
            if not is_set_apart:
                _question_words_as_a_factor(before, found[0], words)
            return before, _as_words(formula[found.start() :])
    return formula, ""


def _question_words_as_a_factor(before: str, written: str, words: str) -> None:
    """In 4\\,\\text{Var(X)}, nothing sets the words apart from the formula."""
    has_a_gap = re.search(r"(\\[; ]|~)\s*$", before) or re.search(r"\{\s", written)
    is_a_remark = written.startswith(("(", "\\left", "\\tag")) or words.startswith(("(", "["))
    has_prose = any(not built_in(word) for word in re.findall("[A-Za-z]{3,}|by", words))
    is_a_formula = re.match(r"\w+[(\[]|[-+−*/=]", words) or not (
        has_prose or written.startswith("\\tag")
    )
    if is_a_formula or not (has_a_gap or is_a_remark or _BECAUSE.match(words)):
        raise Question(
            f"Is {words[:MOST_QUOTED]!r} part of the formula? Then write it outside \\text{{…}}. "
            "If it is a reason, put \\quad before it."
        )


def _require_a_mere_reason(words: str, after: str, ends_the_line: bool) -> None:
    """All from these words on is about to be set aside, so it must hold no condition or claim."""
    quoted = repr(words[:MOST_QUOTED])
    if _CONDITION.match(f"{words} {after}"):
        raise Question(
            f"The condition after {quoted} would not be used there. Put it in "
            'assume=, as in assume=["x > 0"], or after # if it is only a remark.'
        )
    is_a_sign = not ends_the_line and not re.search(r"\w", words)
    mathematics_after = re.sub(rf"{_WORDS}|\\(?:right|q?quad)", "", after)
    is_a_reason = (
        _BECAUSE.match(words) if RELATION.search(mathematics_after) else _WHY.search(words)
    )
    leads_to_a_result = _RESULT.search(words) or re.search(rf"(&|\\q?quad){SPACE}=", after)
    may_be_a_claim = re.search(r"\w", mathematics_after) and (leads_to_a_result or not is_a_reason)
    may_be_a_claim = may_be_a_claim or (re.match(r"\W*or\b", words) and RELATION.search(words))
    if is_a_sign or _MORE_MATHEMATICS.match(after) or may_be_a_claim:
        raise Question(
            f"The text {quoted} stands in the middle of a formula. Put a reason at "
            "the end of its line, and what follows it on the next."
        )


def _as_words(latex: str) -> str:
    unwrapped = re.sub(r"\\(?:text\w*|mbox|tag\*?)\s*\{([^{}]*)\}", r" \1 ", latex)
    return " ".join(re.sub(r"[&$]|\\q?quad|\\[,;: ]|\\left|\\right", " ", unwrapped).split())
