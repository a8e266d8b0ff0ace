"""The tree of a typed formula, which remembers where each part was written."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any


@dataclass(frozen=True)
class Source:
    """One line of text, and what an error should call it."""

    text: str
    place: str

    def error(self, column: int, complaint: str) -> ValueError:
        shown = "".join(c if c.isprintable() else " " for c in self.text)
        return ValueError(
            f"{self.place}, column {column + 1}: {complaint}\n    {shown}\n    {' ' * column}^"
        )


@dataclass(frozen=True)
class Syntax:
    """`value` is a number, a name, a function's name, a sign or an operator."""

    kind: str
    source: Source
    start: int
    end: int
    parts: tuple["Syntax", ...] = ()
    value: Any = None

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @cached_property
    def depth(self) -> int:
        return 1 + max((part.depth for part in self.parts), default=0)

    def error(self, complaint: str) -> ValueError:
        return self.source.error(self.start, complaint)

    def walk(self) -> Iterator["Syntax"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def names(self) -> list[str]:
        return [part.value for part in self.walk() if part.kind == "name"]

    @property
    def base(self) -> "Syntax":
        """X, in X'^2."""
        return self.parts[0].base if self.kind in ("transpose", "power") else self

    def touches(self, following: "Syntax") -> bool:
        return self.end == following.start


def spanning(kind: str, *parts: Syntax, value: Any = None) -> Syntax:
    return Syntax(kind, parts[0].source, parts[0].start, parts[-1].end, parts, value)
