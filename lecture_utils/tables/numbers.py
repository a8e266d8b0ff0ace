"""Turn a column of text into numbers, or into discrete values, without guessing silently."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from .._display import count, listing

TEXT_GAPS = {"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>"}
# These can be real values in a column of words, so they are gaps among numbers only.
NUMBER_GAPS = TEXT_GAPS | {"none", "missing", "n.a.", "-", "--", "–", "—", ".", "..", "\\n"}
NUMBER_GAPS |= {"#div/0!", "#value!", "#ref!", "#num!", "#null!", "#name?"}

DOT_OR_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_SIGNS = re.compile(r"(?:US|R)?[$€£¥₹₩₽%]|\b(?:USD|EUR|GBP|CHF)\b")
_OTHER_MARK = {".": ",", ",": "."}


def _style(decimal: str) -> re.Pattern[str]:
    group, point = f"[{_OTHER_MARK[decimal]} '’\u00a0\u202f\u2009]", re.escape(decimal)
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}})"
    return re.compile(rf"[+-]?(?:{whole}(?:{point}\d*)?|{point}\d+)(?:[eE][+-]?\d+)?", re.ASCII)


_STYLES = {decimal: _style(decimal) for decimal in ".,"}


def _bare(cell: str) -> str:
    """Without currency or per cent signs, and with an accountant's (5) as -5."""
    text = _SIGNS.sub("", cell).replace("−", "-").strip().removeprefix("'")
    if text == "-" and text != cell:  # an accountant's zero, "$ -"
        return "0"
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1].strip()
    return re.sub(r"^([+-])\s+", r"\1", text)


def _readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that can read it."""
    if _PLAIN.fullmatch(cell) and not DOT_OR_THOUSANDS.fullmatch(cell):  # the usual case, quickly
        return {".": float(cell)} if "." in cell else dict.fromkeys(".,", float(cell))
    text = _bare(cell)
    return {
        mark: float(re.sub(rf"[^\d{mark}eE+-]", "", text).replace(",", "."))
        for mark, style in _STYLES.items()
        if style.fullmatch(text)
    }


def is_number(cell: str) -> bool:
    return bool(_readings(cell))


def value_of(cell: str) -> float:
    """A cell's likeliest value, or NaN. Good enough to recognise a row of totals."""
    return next(iter(_readings(cell).values()), np.nan)


def is_word(cell: str) -> bool:
    return cell.lower() not in NUMBER_GAPS and not is_number(cell)


@dataclass
class Column:
    """One column's cells. `marks` are the decimal marks that some cell proves it uses."""

    name: str
    cells: list[str]
    lines: list[int]
    gaps: Collection[str]
    forced_text: bool
    marks: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._positions, distinct = pd.factorize(np.array(self.cells, dtype=object))
        self._distinct: list[str] = distinct.tolist()
        self._values = {mark: np.full(len(distinct), np.nan) for mark in ".,"}
        self._is_gap = self._find_gaps(NUMBER_GAPS)
        for i in np.flatnonzero(~self._is_gap).tolist():
            for mark, value in _readings(self._distinct[i]).items():
                self._values[mark][i] = value
        dot, comma = (~np.isnan(self._values[mark]) for mark in ".,")
        self._is_word = ~(dot | comma | self._is_gap)
        numbers, words = (dot | comma)[self._positions].sum(), self._is_word[self._positions].sum()
        self.numeric = bool(numbers and numbers >= words and not self.forced_text)
        self._some_numbers = bool(numbers) and not self.forced_text
        if self.numeric:
            self.marks = {m for m, only in [(".", dot & ~comma), (",", comma & ~dot)] if only.any()}

    def _find_gaps(self, usual: Collection[str]) -> np.ndarray:
        markers = {*usual, *(str(gap).lower() for gap in self.gaps)}
        codes = [_readings(marker) for marker in markers - set(usual) if is_number(marker)]
        found = np.array([cell.lower() in markers for cell in self._distinct], dtype=bool)
        for code in codes:  # -999 also stands for -999.0
            found |= [bool(code.items() & _readings(cell).items()) for cell in self._distinct]
        return found

    def _place(self, among_distinct: np.ndarray) -> str:
        row = int(among_distinct[self._positions].argmax())
        return (
            f"Column {self.name!r} has {self.cells[row]!r} in row {row + 1} "
            f"(line {self.lines[row]} of the file)"
        )

    def as_text(self, notes: list[str]) -> pd.Series:
        self._is_gap = self._find_gaps({""} if self.forced_text else TEXT_GAPS)
        self._note_gaps(notes)
        if self._some_numbers:
            notes.append(f"Column {self.name!r} is mostly words, so its numbers are text too.")
        values = pd.Series(self.cells, dtype="str").mask(self._is_gap[self._positions])
        # As a category, a column of digits such as postcodes stays discrete in a model.
        return values.astype("category") if self.forced_text else values

    def as_numbers(self, decimal: str | None, usual: set[str], notes: list[str]) -> pd.Series:
        """`decimal` is the user's choice. `usual` is what the rest of the file suggests."""
        if self._is_word.any():
            raise ValueError(
                f"{self._place(self._is_word)}, among numbers. Correct it, list it in gaps=[...] "
                f"if it means a missing value, or pass text=[{self.name!r}] if "
                f"the column is discrete."
            )
        signs = set(_SIGNS.findall(" ".join(self._distinct)))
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
        if any(_OTHER_MARK[mark] in self._distinct[i] for i in np.flatnonzero(~self._is_gap)):
            notes.append(
                f"In column {self.name!r}, {_OTHER_MARK[mark]!r} marks thousands (decimal=)."
            )
        if any(re.search(r"\d[\s'’]\d", cell) for cell in self._distinct):
            notes.append(f"In column {self.name!r}, spaces or ' mark thousands (separator=).")
        self._note_gaps(notes)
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
        first = next(found[0] for cell in self._distinct if (found := _SIGNS.search(cell)))
        lacks = np.array([first not in cell for cell in self._distinct]) & ~self._is_gap
        if len(signs) > 1:
            lacks &= np.array([bool(_SIGNS.search(cell)) for cell in self._distinct])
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
