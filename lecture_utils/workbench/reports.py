"""The workbench's text, as HTML in which a user's names and values stay text."""

from collections.abc import Iterable

import pandas as pd

from .._display import Table, count, escape, number, shortened
from .._features.features import is_discrete
from .study import Study


def panel(*parts: Table | str) -> str:
    """Tables and ready-made HTML, in JupyterLab's own style for output."""
    body = "".join(part._repr_html_() if isinstance(part, Table) else part for part in parts)
    style = "line-height: 1.35; font-size: 15px"
    return f'<div class="jp-RenderedHTMLCommon" style="{style}">{body}</div>'


def sentences(lines: Iterable[str], mark: str = "") -> str:
    return "".join(f"<div>{mark}{escape(line)}</div>" for line in lines)


def preview(table: pd.DataFrame) -> str:
    rows = []
    for name, column in table.items():
        kind = (
            f"discrete, {count(column.nunique(), 'level')}" if is_discrete(column) else "continuous"
        )
        values = ", ".join("(gap)" if pd.isna(value) else str(value)[:20] for value in column[:4])
        rows.append([str(name), kind, f"{column.isna().sum():,}", values])
    notes = table.attrs.get("notes", [f"{count(len(table), 'row')} of a shipped data set."])
    return panel(
        sentences(notes), Table(["column", "kind", "gaps", "first values"], shortened(rows, 300))
    )


def scores(study: Study) -> str:
    def score(value: float) -> str:
        if study.choices.logistic:
            return f"accuracy {value:.1%}"
        return f"MSE {number(value)} (RMSE {number(value**0.5)})"

    line = f"Training {score(study.train_score)}."
    if study.validation_score is not None:
        held_out = f"{study.choices.k}-fold validation" if study.cv else "Test file"
        line += f" {held_out} {score(study.validation_score)}."
    return f"<div><strong>{escape(line)}</strong></div>"
