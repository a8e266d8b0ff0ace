"""Cut a derivation's text into its numbered lines, each with its formula and its reason.

A line is what a reader would count as one: a formula that is broken in two is one line, and a
blank line, a remark or LaTeX's \\begin{align} is none.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .latex import BRACED, UNSEEN
from .layout import LET, RELATION, SPACE, SourceLine, latex_lines, plain_lines, without_words
from .operations import built_in
from .syntax import Question, Source

MOST_LINES = 40
LONGEST_TEXT = 20_000  # characters

_OPERATOR = r"(?:[-+−–*/·⋅×⊙]|\\(?:cdot|times|odot)(?![a-z]))"
_FULL_STOP = re.compile(rf"(?<![\\.])(?<!\\right)[.,;。，]{SPACE}$")
# An equation's number, such as (2.1), (3-12), (A.1) or (iv), set apart at the end of its line.
_NUMBERING = r"(?:[Ee]qn?\.? ?)?(?:[A-Z][-.–]?)?\d+(?:[-.–]\d+)*[a-z']?"
_OPERAND_END = r"[^-+−–*/·×^_=<>,(\[{&\s]"
_GAP = rf"(?:\s\s|\t|\s*&|\s*\\q?quad){SPACE}"
_LABEL = re.compile(
    rf"{_OPERAND_END}{_GAP}(?:[-–]\s*)?([(\[](?:{_NUMBERING}|[A-Za-z]|[iv]+)[)\]])$"
)
# One space is enough before (2) or (3.12), unless a word such as log stands before it.
_CLOSE_NUMBERING = r"[A-Z]\.\d+|[1-9]\d?(?:\.\d+)?"
_CLOSE_LABEL = re.compile(
    rf"(?P<word>[A-Za-z]+|{_OPERAND_END}) ([(\[](?:{_CLOSE_NUMBERING})[)\]])$"
)
# Dashes that rule a line or lead to a label, a ± in two signs, and the /2 of "divide both sides".
_NO_ARITHMETIC = re.compile(
    r"---|(?:^|(?<==))\s*\+[-−]"
    r"|(?<=\S)\s{3,}(?:[-+−]|[*/·×÷] ?)[^\s=]+$"
    rf"|(?<=\S)\s*&&{SPACE}(?:{_OPERATOR}|\\div)[^=]*$|\\q?quad{SPACE}(?:/|\\div)"
)
# What Python makes of \theta, \frac, \nabla and the like, in quotes that have no r before them.
_EATEN = re.compile(
    r"[\a\b\f\v]|\t(?=heta|op\b|ext|imes|ilde|frac)|\r(?=ight|ho|[vV]ert)|\n(?=abla)"
)


@dataclass(frozen=True)
class Row:
    number: int
    source: Source
    reason: str
    defines: bool  # it began with "let"


def is_latex(text: str) -> bool:
    return any(mark in line.partition("#")[0] for line in text.split("\n") for mark in "\\$")


def require_backslashes(text: str) -> None:
    for found in _EATEN.finditer(text):
        is_indented_plain_text = found[0] == "\t" and text[: found.start()][-1:] in "\n\t"
        if not is_indented_plain_text or is_latex(text):
            raise Question(
                "The text has lost a backslash: Python reads the \\t of \\theta as a tab, and "
                'likewise \\f, \\b, \\a, \\n and \\r. Put an r before the quotes: r"""…""".'
            )


def read_rows(text: str) -> list[Row]:
    if not isinstance(text, str):
        raise ValueError(f"A derivation is text between triple quotes, not {type(text).__name__}.")
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"A derivation may have up to {LONGEST_TEXT:,} characters.")
    require_backslashes(text)
    source_lines = latex_lines(text) if is_latex(text) else plain_lines(text)
    rows = [_row(number, line) for number, line in enumerate(_joined(source_lines), 1)]
    if len(rows) > MOST_LINES:
        raise ValueError(f"A derivation may have up to {MOST_LINES} lines.")
    return rows


def _row(number: int, line: SourceLine) -> Row:
    let = LET.match(line.formula)
    formula = line.formula[let.end() :] if let else line.formula
    words = ""
    if line.is_latex:
        formula, words = without_words(formula)
    formula = _FULL_STOP.sub("", formula).strip(" &")
    source = Source(formula, f"Line {number}", line.is_latex)
    _question_the_margin(source)
    return Row(number, source, line.reason or words, bool(let))


def _question_the_margin(source: Source) -> None:
    close = _CLOSE_LABEL.search(source.text)
    label = _LABEL.search(source.text) or (close if close and not built_in(close["word"]) else None)
    if label:
        raise source.error(
            label.start(label.re.groups),
            "Is this the equation's number? Then put # before it. If not, put *.",
        )
    if marks := _NO_ARITHMETIC.search(source.text):
        raise source.error(
            marks.end() - len(marks[0].lstrip()),
            "Is this part of the formula? Then write one sign, with a single space on each side. "
            "A note goes after #. The checker knows no ±.",
        )


def _joined(source_lines: Iterator[SourceLine]) -> list[SourceLine]:
    lines: list[SourceLine] = []
    for line in source_lines:
        above, below = _seen(lines[-1].formula if lines else ""), _seen(line.formula)
        if re.fullmatch(SPACE, line.formula):
            # A reason after \\ belongs to the row that it ends. In plain text it is a remark.
            if lines and line.is_latex and not lines[-1].reason:
                lines[-1].reason = line.reason
        elif lines and (line.goes_on or _goes_on(above, below)):
            if lines[-1].is_latex and not line.goes_on:  # its reason ends where its row does
                lines[-1].formula, words = without_words(lines[-1].formula)
                lines[-1].reason = lines[-1].reason or words
            if re.search("[-−–]$", above) and re.match("[-−–]", below):
                raise Question(
                    f"Line {len(lines)} has a minus sign on both sides of its break. Write it "
                    "once, or put a bracket around the negative term."
                )
            lines[-1].formula += f" {re.sub('^& *&', '&', line.formula)}"  # as eqnarray indents
            lines[-1].is_latex |= line.is_latex
            lines[-1].reason = "; ".join(filter(None, [lines[-1].reason, line.reason]))
        else:
            if lines and _may_hang_under(lines[-1], line):
                raise Question(
                    f"Does line {len(lines) + 1} go on with the line above? Then put its minus "
                    "sign at the end of that line. If it is a new equation, do not indent it, and "
                    "in LaTeX end the line above with \\\\."
                )
            lines.append(line)
    return lines


def _seen(formula: str) -> str:
    """Without the spaces and commands that print nothing."""
    return re.sub(UNSEEN, " ", formula).strip()


def _may_hang_under(above: SourceLine, below: SourceLine) -> bool:
    """Whether `below` begins with a minus sign, and is set under the right side of `above`."""
    if not re.match("[-−–]", _seen(below.formula)):
        return False
    if below.is_latex:
        is_set_in = re.compile(r"(\\no(number|tag)\s*)?(&|\\(q?quad|hspace|h?phantom))")
        hangs = is_set_in.match(below.formula) and not is_set_in.match(above.formula)
        return bool(hangs) or below.shares_a_display
    return below.indent > above.indent + above.formula.find("=")


def _goes_on(above: str, below: str) -> bool:
    """Whether `below` is the rest of a long line."""
    if re.search(rf"(?:(?<![\^\\])(?:{_OPERATOR}|[=＝])|\\(?:cdot|times)){SPACE}$", above):
        return True
    is_unclosed = sum(map(above.count, "([（")) > sum(map(above.count, ")]）"))
    if is_unclosed and not RELATION.match(below):
        return True
    if not re.match(_OPERATOR, below):
        return False
    # A new equation may begin with a minus sign.
    are_equations = _has_a_relation(above) and _has_a_relation(below)
    return not (are_equations and below[0] in "-−–")


def _has_a_relation(formula: str) -> bool:
    """Whether it holds a relation, other than the = of sum_{i=1}."""
    return bool(RELATION.search(re.sub(rf"_(?:{BRACED}|\([^()]*\)|\w=)", "", formula)))
