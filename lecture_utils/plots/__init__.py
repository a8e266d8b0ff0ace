"""Still pictures. The ones with controls are in `lecture_utils.explore`."""

from .stills import anscombe, bars, curves, fold_table, projection, residuals, scatter

__all__ = ["anscombe", "bars", "curves", "fold_table", "projection", "residuals", "scatter"]
