"""The data sets that the lessons use. Their credits are in files/CREDITS.md."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

__all__ = [
    "Dataset",
    "ames",
    "ames_classes",
    "anscombe",
    "apartments",
    "houses",
    "longley",
    "spam",
    "wave",
]

_FILES = Path(__file__).parent / "files"


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A table whose last column is the target. `labels` gives axis labels with units."""

    table: pd.DataFrame
    labels: dict[str, str] = field(default_factory=dict)

    @property
    def X(self) -> pd.DataFrame:
        """The features, without a column of ones."""
        return self.table.iloc[:, :-1]

    @property
    def y(self) -> pd.Series:
        """The target."""
        return self.table.iloc[:, -1]

    def select(self, *features: str) -> "Dataset":
        """The same rows and target, with only these features."""
        unknown = [name for name in features if name not in self.X.columns]
        if unknown:
            raise ValueError(f"There is no feature {unknown[0]!r}. Choose from {list(self.X)}.")
        return replace(self, table=self.table[[*features, self.y.name]])

    def label(self, column: str) -> str:
        """The column's name in words, with its unit."""
        return self.labels.get(column, str(column))

    def unit(self, column: str) -> str:
        """The unit in the column's label, or else its name."""
        return self.label(column).rpartition("(")[2].removesuffix(")")

    def __repr__(self) -> str:
        return self.table.to_string(max_rows=6, max_cols=13, show_dimensions="truncate")

    def _repr_html_(self) -> str:
        return self.table.to_html(max_rows=6, max_cols=13, show_dimensions="truncate", border=0)


def apartments() -> Dataset:
    """Lecture A's four apartments: area in ft², bedrooms, and rent in dollars."""
    table = pd.DataFrame(
        {"area": [230, 506, 433, 109], "bedrooms": [1, 2, 2, 1], "rent": [600, 1000, 1100, 500]}
    )
    return Dataset(table, {"area": "living area (ft²)", "rent": "rent ($)"})


def houses() -> Dataset:
    """Lecture B's five houses: area in ft², bedrooms, and price in thousands of dollars."""
    table = pd.DataFrame(
        {
            "area": [2104, 1600, 2400, 1416, 3000],
            "bedrooms": [3, 3, 3, 2, 4],
            "price": [400, 330, 369, 232, 540],
        }
    )
    return Dataset(table, {"area": "living area (ft²)", "price": "price ($1000s)"})


def ames() -> Dataset:
    """2930 house sales in Ames, Iowa. Three features are discrete, and three have gaps."""
    labels = {
        "area": "living area (ft²)",
        "quality": "quality (1 to 10)",
        "lot_area": "lot area (ft²)",
        "frontage": "street frontage (ft)",
        "basement_area": "basement area (ft²)",
        "price": "price ($)",
    }
    return Dataset(pd.read_csv(_FILES / "ames.csv"), labels)


def ames_classes() -> Dataset:
    """Every 50th Ames sale: size is (area − 1500) / 500, and y is 1 above the median price."""
    sales = ames().table.iloc[::50].reset_index(drop=True)
    table = pd.DataFrame(
        {"size": (sales["area"] - 1500) / 500, "expensive": (sales["price"] > 160_000).astype(int)}
    )
    return Dataset(table, {"size": "size (500 ft² steps from 1500 ft²)"})


def wave() -> Dataset:
    """24 made-up points: y = sin(πx) plus noise with standard deviation 0.3."""
    rng = np.random.default_rng(3)
    x = np.linspace(-1, 1, 24)
    y = np.sin(np.pi * x) + 0.3 * rng.normal(size=24)
    return Dataset(pd.DataFrame({"x": x, "y": y}), {"x": "x (no unit)", "y": "y (no unit)"})


def spam() -> Dataset:
    """4601 emails, spam first. Features are word and character percentages; y is 1 for spam."""
    return Dataset(pd.read_csv(_FILES / "spam.csv").copy())  # copying gathers the columns


def longley() -> Dataset:
    """US employment from 1947 to 1962, with six features that move together."""
    return Dataset(pd.read_csv(_FILES / "longley.csv"), {"employed": "employed (thousands)"})


def anscombe(number: int = 1) -> Dataset:
    """One of Anscombe's four sets, numbered 1 to 4, which share their least squares line."""
    if number not in (1, 2, 3, 4):
        raise ValueError(f"Anscombe's sets are numbered 1 to 4, but got {number!r}.")
    quartet = pd.read_csv(_FILES / "anscombe.csv")
    return Dataset(pd.DataFrame({"x": quartet[f"x{number}"], "y": quartet[f"y{number}"]}))
