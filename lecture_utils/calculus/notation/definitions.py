"""Abbreviations as people give them: in `where`, and on lines such as let S = X'X."""

import re
from collections.abc import Iterator

from .names import canonical
from .rows import Row
from .syntax import Source, Syntax, names_in
from .vocabulary import Abbreviation, Head, Vocabulary, part_of, source_of

_MARK = re.compile(
    r"(?P<open>[(\[{（])|(?P<close>[)\]}）])|_\w=|(?P<equals>:=|\\coloneqq|\\equiv|[=＝≔≡])"
    r"|(?P<between>\\text\w*\{\s*and\s*\}|\band\b|(?<!\\)[,;，])"
)
_DEFINITION_IN_WORDS = re.compile(
    r"(?<![\w'^)])\\?(?P<name>\w+)\s*:?=\s*(?P<body>(?:(?!\band\b)[^,;=])+)"
)


def define_all(where: list[tuple[str, str]], rows: list[Row], vocabulary: Vocabulary) -> None:
    """All the names are learned first, so that the order of the definitions does not matter."""
    texts = [
        (
            source_of(str(head), "A name in `where`"),
            source_of(str(body), f"The abbreviation {head}"),
        )
        for head, body in where
    ]
    given = [(vocabulary.announce(head), body) for head, body in texts]
    taken = {*vocabulary.lexicon.declared, *vocabulary.lexicon.own_functions}
    own = [(vocabulary.announce(head), body) for row in rows for head, body in _split(row.source)]
    for head, _ in own:
        _require_a_new_name(head, taken, vocabulary)
    for head, body in [*given, *own]:
        vocabulary.define(head, vocabulary.expression(body))


def _require_a_new_name(head: Head, taken: set[str], vocabulary: Vocabulary) -> None:
    """In an exercise, let y = 0 would change the question."""
    known = vocabulary.known_numbers
    name = head.name
    if known is not None and {name.full, name.stem} & {*taken, *known, "I", "e", "pi"}:
        raise name.error(f"This exercise has its own {name.stem}. Choose another name.")


def _split(source: Source) -> Iterator[tuple[Source, Source]]:
    """The two sides of each definition in S = X'X, b = X'y."""
    depth = 0  # of brackets
    start = 0
    equals: list[re.Match[str]] = []
    for mark in _MARK.finditer(source.text):
        kind = mark.lastgroup
        if kind == "open":
            depth += 1
        elif kind == "close":
            depth -= 1
        elif kind == "equals" and depth == 0:
            equals.append(mark)
        elif kind == "between" and depth == 0:
            yield from _sides(source, start, mark.start(), equals)
            start = mark.end()
            equals = []
    yield from _sides(source, start, len(source.text), equals)


def _sides(
    source: Source, start: int, end: int, equals: list[re.Match[str]]
) -> Iterator[tuple[Source, Source]]:
    """Those of the definition from `start` to `end`. After a comma there need not be one."""
    if len(equals) == 1:
        yield part_of(source, start, equals[0].start()), part_of(source, equals[0].end(), end)
    elif start == 0 or source.text[start:end].strip():
        raise source.error(start, "A definition has one =, as in: let S = X'X")


def defined_on(row: Row, vocabulary: Vocabulary) -> list[Abbreviation]:
    return [
        abbreviation
        for abbreviation in vocabulary.abbreviations.values()
        if abbreviation.head.name.span.source.place == row.source.place
    ]


def question_a_definition_in_a_reason(
    row: Row, above: list[Syntax], from_here: list[Syntax], vocabulary: Vocabulary
) -> None:
    """A reason is only words. Unasked, the S of "# with S = X'X" would be a number."""
    earlier = {name.full for name in names_in(*above)}
    new = {x.full: x for x in reversed(names_in(*from_here)) if x.full not in earlier}
    for found in _DEFINITION_IN_WORDS.finditer(row.reason):
        name = new.get(canonical(found["name"]))
        if name is None or vocabulary.is_declared(name.full) or vocabulary.is_declared(name.stem):
            continue
        if name.full not in ("I", "e", "pi", *vocabulary.counting.sizes_of):
            raise name.error(
                f"A reason defines nothing. To use {found['name']}, put this on a line of "
                f"its own: let {found['name']} = {found['body'].strip()}"
            )
