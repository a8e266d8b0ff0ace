"""Turn a column of text into numbers, dates or discrete values, without guessing silently."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np
import pandas as pd

from .._display import count, listing
from . import dates
from .doubts import about_levels, about_numbers
from .numbers import NUMBER_GAPS, OTHER_MARK, SIGNS, TEXT_GAPS, is_number, readings
from .suffixes import without_suffixes


@dataclass
class Column:
    """One column's cells. `marks` are the decimal marks that some cell proves it uses."""

    name: str
    cells: list[str]
    lines: list[int]
    gaps: Collection[str]
    forced_text: bool
    marks: set[str] = field(default_factory=set)
    doubts: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._positions, distinct = pd.factorize(np.array(self.cells, dtype=object))
        self._distinct: list[str] = distinct.tolist()
        self._values = {mark: np.full(len(distinct), np.nan) for mark in ".,"}
        self._is_gap = self._find_gaps(NUMBER_GAPS)
        self._notes: list[str] = []
        present = np.flatnonzero(~self._is_gap).tolist()
        self._read([self._distinct[i] for i in present], [0] * len(present), present)
        unread = np.isnan(self._values["."]) & np.isnan(self._values[","]) & ~self._is_gap
        if unread.any() and not self.forced_text:
            cells = [self._distinct[i] for i in present]
            numbers, powers = without_suffixes(self.name, cells, is_number, self._notes)
            if numbers is not cells:
                self._read(numbers, powers, present)
        dot, comma = (~np.isnan(self._values[mark]) for mark in ".,")
        self._is_word = ~(dot | comma | self._is_gap)
        numbers, words = (dot | comma)[self._positions].sum(), self._is_word[self._positions].sum()
        self.numeric = bool(numbers and numbers >= words and not self.forced_text)
        self._some_numbers = bool(numbers) and not self.forced_text
        if self.numeric:
            self.marks = {m for m, only in [(".", dot & ~comma), (",", comma & ~dot)] if only.any()}

    def _read(self, cells: list[str], powers: list[int], places: list[int]) -> None:
        for i, cell, power in zip(places, cells, powers, strict=True):
            self._is_gap[i] = cell == ":"
            for mark, value in readings(cell).items():
                self._values[mark][i] = float(Decimal(str(value)).scaleb(power)) if power else value

    def _find_gaps(self, usual: Collection[str]) -> np.ndarray:
        markers = {*usual, *(str(gap).lower() for gap in self.gaps)}
        codes = [readings(marker) for marker in markers - set(usual) if is_number(marker)]
        found = np.array([cell.lower() in markers for cell in self._distinct], dtype=bool)
        for code in codes:  # -999 also stands for -999.0
            found |= [bool(code.items() & readings(cell).items()) for cell in self._distinct]
        return found

    def _place(self, among_distinct: np.ndarray) -> str:
        row = int(among_distinct[self._positions].argmax())
        return (
            f"Column {self.name!r} has {self.cells[row][:60]!r} in row {row + 1} "
            f"(line {self.lines[row]} of the file)"
        )

    def as_text(self, notes: list[str]) -> pd.Series:
        self._is_gap = self._find_gaps({""} if self.forced_text else TEXT_GAPS)
        if not self.forced_text and (code := self._level_called_na()):
            self._is_gap = self._find_gaps(TEXT_GAPS - {"na"})
            notes.append(f"In column {self.name!r}, {code} is a code like the others (gaps=).")
        self._note_gaps(notes)
        notes += self._notes
        self.doubts += about_levels(self.name, self._present())
        if self._some_numbers:
            notes.append(f"Column {self.name!r} is mostly words, so its numbers are text too.")
        values = pd.Series(self.cells, dtype="str").mask(self._is_gap[self._positions])
        # As a category, a column of digits such as postcodes stays discrete in a model.
        return values.astype("category") if self.forced_text else values

    def _present(self) -> list[str]:
        return [self._distinct[i] for i in np.flatnonzero(~self._is_gap)]

    def _level_called_na(self) -> str | None:
        """NA among EU and AS is North America, and Na among Ca and Mg is sodium."""
        others, asked = self._present(), {str(gap).lower() for gap in self.gaps}
        for code, pattern in [("NA", "[A-Z]{2}"), ("Na", "[A-Z][a-z]?")]:
            alike = sum(bool(re.fullmatch(pattern, other)) for other in others)
            if code in self._distinct and "na" not in asked and 2 * alike > len(others):
                return code
        return None

    def holds_dates(self) -> bool:
        if self.numeric or self.forced_text:
            return False
        first = self._present()[:50]
        return 2 * sum(map(dates.is_date, first)) > len(first)

    def as_dates(self, day_first: bool | None, notes: list[str]) -> tuple[pd.Series, bool | None]:
        """The dates, and whether their day came first."""
        order = dates.day_comes_first(self.name, self._present(), day_first)
        values = dates.parsed(self._distinct, bool(order))
        if (unreadable := np.isnat(values) & ~self._is_gap).any():
            raise ValueError(
                f"{self._place(unreadable)}, which is no date. Correct it, list it in gaps=[...], "
                f"or pass text=[{self.name!r}]."
            )
        values[self._is_gap] = "NaT"
        how = {True: ", day first", False: ", month first", None: ""}[order]
        notes.append(f"Column {self.name!r} holds dates{how} (text=).")
        self._note_gaps(notes)
        return pd.Series(values[self._positions]), order

    def as_numbers(
        self, decimal: str | None, usual: set[str], commas_elsewhere: bool, notes: list[str]
    ) -> pd.Series:
        """`decimal` is the user's choice. `usual` is what the rest of the file suggests."""
        if self._is_word.any():
            raise ValueError(
                f"{self._place(self._is_word)}, among numbers. Correct it, list it in gaps=[...] "
                f"if it means a missing value, or pass text=[{self.name!r}] if "
                f"the column is discrete."
            )
        signs = set(SIGNS.findall(" ".join(self._distinct)))
        mark = decimal or self._decimal_mark(usual or ({"."} if signs & {"$", "£"} else set()))
        values = self._values[mark]
        if (unreadable := ~np.isfinite(values) & ~self._is_gap).any():
            raise ValueError(
                f"{self._place(unreadable)}, which is no ordinary number with {mark!r} as the "
                "decimal mark. Write the whole column one way, or pass decimal=."
            )
        self._check_signs(signs, notes)
        if mark == "," and any("," in cell for cell in self._distinct):
            notes.append(f"In column {self.name!r} the comma is a decimal mark (decimal=).")
        if any(OTHER_MARK[mark] in self._distinct[i] for i in np.flatnonzero(~self._is_gap)):
            notes.append(
                f"In column {self.name!r}, {OTHER_MARK[mark]!r} marks thousands (decimal=)."
            )
        if any(re.search(r"\d[\s'’]\d", cell) for cell in self._distinct):
            notes.append(f"In column {self.name!r}, spaces or ' mark thousands (separator=).")
        self._note_gaps(notes)
        notes += self._notes
        present = self._present(), values[~self._is_gap]
        self.doubts += about_numbers(self.name, *present, commas_elsewhere or bool(decimal))
        whole = np.all(values % 1 == 0) and np.abs(values).max() < 2**53
        return pd.Series(values[self._positions], dtype="int64" if whole else "float64")

    def _decimal_mark(self, usual: set[str]) -> str:
        if self.marks:  # with both marks, the rarer one is reported as the mistake
            return min(
                sorted(self.marks, reverse=True), key=lambda m: np.isnan(self._values[m]).sum()
            )
        two_ways = (self._values["."] != self._values[","]) & ~self._is_gap
        if two_ways.any() and len(usual) != 1:
            raise ValueError(
                f"{self._place(two_ways)}, and its mark could be for decimals or for thousands. "
                "Say which mark is the decimal one: decimal='.' or decimal=','."
            )
        return next(iter(usual)) if two_ways.any() else "."

    def _check_signs(self, signs: set[str], notes: list[str]) -> None:
        if not signs:
            return
        first = next(found[0] for cell in self._distinct if (found := SIGNS.search(cell)))
        lacks = np.array([first not in cell for cell in self._distinct]) & ~self._is_gap
        if len(signs) > 1:
            lacks &= np.array([bool(SIGNS.search(cell)) for cell in self._distinct])
        if lacks.any() and (len(signs) > 1 or first == "%"):
            raise ValueError(f"{self._place(lacks)}, but other rows are in {first}. Use one unit.")
        notes.append(f"The sign {first} was removed from column {self.name!r} (text=).")

    def _note_gaps(self, notes: list[str]) -> None:
        if total := int(self._is_gap[self._positions].sum()):
            markers = listing(repr(self._distinct[i]) for i in np.flatnonzero(self._is_gap))
            notes.append(
                f"Column {self.name!r} has {count(total, 'gap')}, written {markers} (gaps=)."
            )

    def looks_european(self) -> bool:
        return any("," in cell or "€" in cell or "EUR" in cell for cell in self._distinct)
