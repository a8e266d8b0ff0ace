"""The shapes, abbreviations and conditions that a typed derivation is read with."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..wording import Formula
from .names import (
    built_in_function,
    canonical,
    declared_shapes,
    sizes_in,
)
from .parser import parse
from .syntax import Source, Syntax
from .written import as_written


@dataclass(frozen=True)
class Abbreviation:
    parameters: tuple[str, ...]
    head: Syntax
    body: Syntax


class Vocabulary:
    def __init__(self, shapes: Mapping[str, Any], where: Mapping[Any, Any]) -> None:
        self.shapes = declared_shapes(shapes)
        self.sizes = sizes_in(self.shapes)
        heads = {str(key).strip(): str(body).strip() for key, body in where.items()}
        self._own_functions = {canonical(key.split("(")[0].strip()) for key in heads if "(" in key}
        self.declared = {*self.shapes, *self.sizes, *map(canonical, heads)}
        self.abbreviations = dict(self._abbreviation(*pair) for pair in heads.items())

    def _abbreviation(self, key: str, body: str) -> tuple[str, Abbreviation]:
        head = self.expression(Source(key, "A name in `where`"))
        if head.kind not in ("name", "call") or any(x.kind != "name" for x in head.parts):
            raise head.error("An abbreviation is a name such as r, or a function such as g(z).")
        parameters = tuple(part.value for part in head.parts)
        meaning = self.expression(Source(body, f"The abbreviation {key}"))
        return head.value, Abbreviation(parameters, head, meaning)

    def function_named(self, name: str) -> str | None:
        if name in self._own_functions:
            return name
        return None if name in self.declared else built_in_function(name)

    def parse(self, source: Source, start: str = "line") -> list[Any]:
        return parse(source, start, self.function_named)

    def expression(self, source: Source) -> Syntax:
        equals, first, *others = self.parse(source)
        if equals or others:
            raise source.error(source.text.index("="), "This must be an expression, without =.")
        return first

    def as_written(self, syntax: Syntax) -> Formula:
        return as_written(syntax, {*self.shapes, *self.abbreviations})

    def identity_size(self, name: str) -> str | None:
        """p, for I_p."""
        size = name.removeprefix("I_")
        is_a_size = size in self.sizes or re.fullmatch("[1-9][0-9]?", size)
        return size if size != name and is_a_size and name not in self.declared else None
