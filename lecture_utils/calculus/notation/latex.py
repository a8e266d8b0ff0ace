"""Cut a line of LaTeX into tokens. Each letter is a name, and no command is ever run."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .names import GREEK, SMALL_SUBSCRIPT, canonical, is_a_letter, letter_of
from .operations import built_in
from .plain import ACCENT_MARKS, OWN_LETTER, flat_subscript, word_tokens
from .questions.mixed import question_a_function_in_a_run, question_plain_spellings
from .syntax import Source, Span
from .tokens import (
    ANY_SIGN,
    FRACTIONS,
    NUMBER,
    SIGN_OF,
    SMALL_EXPONENT,
    Lexicon,
    Token,
    inverse_transpose,
    small_exponent,
    unexpected_character,
)


def _braced(depth: int) -> str:
    inner = f"|{_braced(depth - 1)}" if depth else ""
    return rf"\{{(?:[^{{}}]{inner})*+\}}"


DEEPEST_BRACES = 5  # inside a pair that is matched whole; a pattern cannot count without limit
BRACED = _braced(DEEPEST_BRACES)
_COMMANDS = [
    ("FRACTION", "", "frac dfrac tfrac cfrac"),
    ("ROOT", "", "sqrt"),
    ("ACCENT", "hat", "hat widehat"),
    ("ACCENT", "bar", "bar overline"),
    ("ACCENT", "tilde", "tilde widetilde"),
    ("OPERATOR", "sum", "sum"),
    ("OPERATOR", "prod", "prod"),
    ("OPERATOR", "∂", "partial"),
    ("OPERATOR", "∇", "nabla"),
    ("TIMES", "·", "cdot"),
    ("TIMES", "*", "times ast"),
    ("TIMES", "/", "div"),
    ("ENTRYWISE", "", "odot circ"),
    ("OPEN", "{", "{ lbrace"),
    ("CLOSE", "{", "} rbrace"),
    ("OPEN", "[", "lbrack"),
    ("CLOSE", "[", "rbrack"),
    ("OPEN", "⟨", "langle"),
    ("CLOSE", "⟨", "rangle"),
    ("BAR", "||", "| Vert parallel"),
    ("BAR", "|", "vert mid"),
    ("BAR_OPEN", "||", "lVert"),
    ("BAR_CLOSE", "||", "rVert"),
    ("BAR_OPEN", "|", "lvert"),
    ("BAR_CLOSE", "|", "rvert"),
    ("RELATION", ">=", "ge geq geqslant"),
    ("RELATION", "<=", "le leq leqslant"),
    ("RELATION", "!=", "ne neq"),
    ("RELATION", ">", "gt"),
    ("RELATION", "<", "lt"),
    ("RELATION", "=", "equiv"),
    ("ARROW", "⇔", "iff Leftrightarrow Longleftrightarrow"),
    ("ARROW", "⇒", "implies Rightarrow Longrightarrow therefore"),
]
COMMANDS = {name: (kind, value) for kind, value, names in _COMMANDS for name in names.split()}
_BOLD = {"mathbf", "boldsymbol", "bm", "pmb", "textbf", "vec", "mathbb", "mathds", "mathbbm"}
_FONTS = {*_BOLD, "mathrm", "mathsf", "mathit", "mathcal", "mathscr", "mathop", "boxed"}
UNSEEN = (
    r"[\s&~]+|\\[,;:! ]|\\(?:label|color|hspace|[vh]?phantom)" + BRACED + r"|\\(?:q?quad|nonumber"
    r"|notag|(?:display|text)style|(?:no)?limits|[bB]igg?[lrm]?|middle|rm)(?![A-Za-z])"
    r"|\\(?:left|right)\.|\{\s*\}"
)
_T_IN_A_FONT = r"\\(?:math|text)(?:sf|rm|bf)?\s*(?:\{\s*T\s*\}|\sT)|\\(?:sf|rm)\s+T"
_T = rf"(?:T|⊤|\\top\b|\\intercal\b|{_T_IN_A_FONT})"
_UPRIGHT = (
    r"\\(?:operatorname\*?|mathrm|mathsf|mathit|text(?:rm|it|sf)?)\s*\{\s*[A-Za-z]+\s*\}"
    r"|\\operatorname\s*\{\s*[A-Za-z][A-Za-z0-9]*\s*\}"  # such as log1p
    r"|\\(?:operatorname|mathrm)\s*\{(?:\s*[A-Za-z])++\s*\}"  # whose spaces are not printed
)
_THIN = r"(?:\s|\\[!,])*"
_PATTERNS = {
    "unseen": UNSEEN,
    "inverse_transpose": rf"\^\s*\{{{_THIN}-{_THIN}{_T}\s*\}}",
    "transpose": rf"\^\s*(?:{_T}|\{{{_THIN}{_T}\s*\}})",
    "transposed_row": rf"\^\s*\{{\s*\([a-z]\){_THIN}{_T}\s*\}}",
    "prime": r"\^\s*(?:\\prime\b|\{(?:\s*\\prime)+\s*\})",
    "series": r"\\(?:Sigma|Pi)(?=\s*_\s*\{[^{}]*=)",
    "star": r"\^\s*(?:\*|\\(?:star|ast)\b|\{\s*(?:\*|\\star|\\ast)\s*\})",
    "gradient_by": r"(?:\\nabla|∇)\s*(?:\^\s*(?:2|\{2\})\s*)?_",
    "small_fraction": r"\\[dt]?frac\s*[0-9]\s*[0-9]",
    "underbrace": rf"\\(?:under|over)brace\s*(?={BRACED})",
    "word": rf"\\mathop\s*\{{(?:{_UPRIGHT})\}}|{_UPRIGHT}",
    "chance": r"\\math(?:bb|bf|cal)\s*(?:\{\s*[EV]\s*\}|\s[EV])",
    "side": r"\\(?:left|right)\s*(?:\\\||\|\|?|\\[vV]ert\b)|\\(?:left|right)(?![A-Za-z])",
    "command": r"\\(?:[A-Za-z]+|.)",
    "subscript": rf"_\s*(?:{BRACED}|\\(?:math|text|bold|hat)[a-z]*{BRACED}|\\[A-Za-z]+|\w)"
    f"|{SMALL_SUBSCRIPT}",
    "letters": rf"[A-Za-z][{ACCENT_MARKS}]|[A-Za-z]+|{OWN_LETTER}[{ACCENT_MARKS}]?",
    "number": rf"{NUMBER}|[{FRACTIONS}]",
    "small_exponent": SMALL_EXPONENT,
    "brace": "[{}]",
    "sign": ANY_SIGN,
}
# A command's name ends at anything but a letter, also at _ or a digit.
_TOKEN = re.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()).replace(
        r"\b", "(?![A-Za-z])"
    )
)
_ARGUMENT = re.compile(rf"\s*(?:{BRACED}|\\[A-Za-z]+|.)?")
_LABEL = re.compile(
    rf"({BRACED})(?:\s*(?:\\limits\s*)?[_^]\s*"
    rf"(?:\\(?:text|math|m?box|hat|bar|bold)[a-z]*{BRACED}|{BRACED}|\\[A-Za-z]+|\w))?"
)
# Letters that are more often one name than a product. The short ones are so only if none of their
# letters is declared: two capitals as in MS, a doubled letter as in rss, sd and se.
_WORD = re.compile(
    "[A-Z]{3,}|[A-Za-z][a-z]{3,}|std|m[als]e|Id|S[xy]{2}|err|new|old|ols|opt"
    "|so|or|and|for|but|Pr|cot|sec|csc|arg|[pc]df"
)
_SHORT_WORD = re.compile(r"(?!XY|XZ|YZ)[A-Z]{2}|.?(.)\1.?|s[de]")
_ADVICE = {
    "begin": "Matrices that are written out, and cases, cannot be read. Name the matrix.",
    "int": "The checker knows no integrals.",
    "approx": "The checker judges exact steps only.",
    "propto": "The checker judges exact steps only.",
    **dict.fromkeys(["dots", "cdots", "ldots"], r"Write the pattern with \sum or \prod."),
}


def latex_tokens(source: Source, lexicon: Lexicon) -> Iterator[Token]:
    tokens = list(_all_tokens(source, lexicon))
    question_plain_spellings(tokens, lexicon)
    yield from tokens


def _all_tokens(source: Source, lexicon: Lexicon) -> Iterator[Token]:
    text = source.text
    position = 0
    font_start = None  # where the font commands before the next token begin
    bold_until = 0  # where the last bold argument ends
    bold_text = ""  # what that argument holds
    labels: dict[int, int] = {}  # where the label of an \underbrace begins, and where it ends
    while position < len(text):
        found = _TOKEN.match(text, position)
        if found is None:
            raise unexpected_character(source, position)
        span = Span(source, position, found.end())
        position = found.end()
        pattern = str(found.lastgroup)
        command = found[0][1:] if pattern == "command" else ""
        if pattern == "underbrace":
            if label := _LABEL.match(text, position):
                labels[label.end(1)] = label.end()
                if text[label.end() :].lstrip().startswith(("^", "_")):
                    raise source.error(
                        label.end(),
                        "Is this a second label? Then leave it out. A power, a transpose or an "
                        "index goes inside the braces, or after a bracket around them.",
                    )
        elif command == "bf":  # which lasts to the closing brace
            bold_text = text[position:].partition("}")[0]
            bold_until = position + len(bold_text)
            bold_text = bold_text.strip()
        elif command in _FONTS:
            if font_start is None:
                font_start = span.start
            argument = _ARGUMENT.match(text, position)
            if command in _BOLD and argument:
                bold_until = max(bold_until, argument.end())
                bold_text = argument[0].strip("{ }")
        else:
            for token in _tokens(pattern, found[0], span, lexicon):
                if font_start is not None:  # so that a message quotes \mathbf{x} whole
                    token = replace(token, span=replace(token.span, start=font_start))
                    font_start = None
                # The 1 of \mathbf{A^{-1}} is bold only because all around it is.
                is_meant = token.kind != "NUMBER" or bold_text.split("_")[0] == token.value
                yield replace(token, is_bold=is_meant and span.start < bold_until)
        position = labels.get(position, position)


def _tokens(pattern: str, text: str, span: Span, lexicon: Lexicon) -> Iterator[Token]:
    match pattern:
        case "inverse_transpose":
            yield from inverse_transpose(span)
        case "transpose":
            yield Token("TRANSPOSE", "T", span)
        case "transposed_row":
            yield from small_exponent(text[text.index("(") : text.index(")") + 1], span)
            yield Token("TRANSPOSE", "T", span)
        case "prime":
            yield from [Token("TRANSPOSE", "'", span)] * text.count("prime")
        case "series":
            yield Token("OPERATOR", "sum" if "Sigma" in text else "prod", span)
        case "small_fraction":
            yield Token("FRACTION", "", span)
            yield from (Token("NUMBER", digit, span) for digit in re.findall("[0-9]", text))
        case "word":
            yield from word_tokens(re.sub(r"[}\s]", "", text.split("{")[-1]), span, lexicon)
        case "chance":
            letter = text.strip("} ")[-1]
            is_a_name = letter in lexicon.declared and "bb" not in text
            function = "Expectation" if letter == "E" else "Var"
            yield Token("NAME", letter if is_a_name else function, span)
        case "side":
            if bar := re.search(r"\\\||\|\||Vert|(\||vert)", text):
                kind = "BAR_OPEN" if text.startswith(r"\left") else "BAR_CLOSE"
                yield Token(kind, "|" if bar[1] else "||", span)
        case "command":
            yield _command(text[1:], span)
        case "subscript":
            yield Token("SUBSCRIPT", _subscript(text), span)
        case "letters":
            yield from _letters(text, span, lexicon)
        case "small_exponent":
            yield from small_exponent(text, span)
        case "brace":
            yield Token("OPEN" if text == "{" else "CLOSE", "", span)
        case "sign":
            yield Token(*SIGN_OF[text], span)
        case "number" | "star" | "gradient_by":
            yield Token(pattern.upper(), text, span)


def _command(name: str, span: Span) -> Token:
    if name in COMMANDS:
        return Token(*COMMANDS[name], span)
    if (len(name) > 1 and is_a_letter(name)) or built_in(name):
        return Token("NAME", name, span)
    raise span.error(f"The checker does not know \\{name}. {_ADVICE.get(name, '')}".strip())


def _subscript(text: str) -> str:
    signs = {"ne": "!=", "neq": "!=", "times": "×", "cdot": ":", "bullet": ":", "ell": "l"}

    def spelled(command: re.Match[str]) -> str:
        name = command[1]
        if name in _FONTS or name.startswith("text"):
            return ""
        return signs.get(name, name)

    without_spaces = re.sub(r"\\[,;! ]", "", text)
    return flat_subscript(re.sub(r"\\([A-Za-z]+)", spelled, without_spaces))


def _letters(run: str, span: Span, lexicon: Lexicon) -> Iterator[Token]:
    """ABA is three names. But people also write tr, Var and RSS without a backslash."""
    if not run.isascii() or len(run) == 1:
        yield from word_tokens(run, span, lexicon)
        return
    all_declared = all(letter in lexicon.declared for letter in run)
    is_declared = canonical(run) in map(letter_of, lexicon.declared)  # MS, where MS_E is declared
    is_known = is_declared or built_in(run) or run in ("sum", "mean")
    is_a_word = _WORD.fullmatch(run) or (is_a_letter(run) and len(run) > 2)
    is_a_short_word = _SHORT_WORD.fullmatch(run) and lexicon.declared.isdisjoint(run)
    if (is_known or is_a_word or is_a_short_word) and not all_declared:
        yield from word_tokens(run, span, lexicon)
        return
    if not all_declared:
        question_a_function_in_a_run(run, span)
    if run in GREEK and not all_declared:
        raise span.error(
            f"Is {run} the Greek letter? This text is read as LaTeX, so write \\{run}. If not, put "
            "a space between the letters, or _ before a subscript."
        )
    for place, letter in enumerate(run, span.start):
        yield Token("NAME", letter, Span(span.source, place, place + 1))
