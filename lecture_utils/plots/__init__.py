"""Pictures. The functions here are still ones; `lecture_utils.explore` moves the others."""

from .stills import anscombe, bars, curves, fold_table, projection, residuals, scatter

__all__ = ["anscombe", "bars", "curves", "fold_table", "projection", "residuals", "scatter"]
