"""The workbench's picture: training against validation scores, and the residuals."""

import numpy as np

from ..models.logistic import LogisticFit
from ..plots.picture import DOTS, GREY, VERMILION, Picture
from ..plots.stills import draw_residuals
from .study import Study


class StudyPicture(Picture):
    alt = (
        "Left: the training and validation score of each fold. Middle: actual against predicted "
        "values for held-out rows. Right: their residuals."
    )

    def __init__(self, study: Study) -> None:
        super().__init__(height=290)
        model, name = study.model, study.choices.target
        name = name if len(name) <= 18 else name[:17] + "…"
        actual, predicted, x_label = study.actual, study.predicted, "prediction"
        if isinstance(model, LogisticFit):
            actual = None if actual is None else (actual == model.positive).astype(float)
            predicted, x_label = np.asarray(study.probabilities), "probability"
        if actual is None:
            (axes,) = self.panels((f"{x_label} of {name}", "test rows"))
            axes.hist(predicted, bins=20, color=GREY)
            return

        measure = "accuracy" if study.choices.logistic else "RMSE"
        scores, middle, right = self.panels(
            ("fold" if study.cv else "test file", measure), (x_label, name), (x_label, "residual")
        )
        if study.cv:
            errors = np.array([(fold.train_mse, fold.test_mse) for fold in study.cv.folds])
            pairs = 1 - errors if study.choices.logistic else np.sqrt(errors)
        else:
            pairs = np.array([[study.train_score, study.validation_score]], dtype=float)
            pairs = pairs if study.choices.logistic else np.sqrt(pairs)
        folds = np.arange(1, len(pairs) + 1)
        look = {**DOTS, "markersize": 7 if len(pairs) <= 20 else 3}
        scores.plot(folds, pairs[:, 0], label="train", **{**look, "color": GREY, "mfc": "white"})
        scores.plot(
            folds, pairs[:, 1], label="validation", **{**look, "color": VERMILION, "marker": "s"}
        )
        scores.set_xticks(np.unique([1, len(pairs) // 2 or 1, len(pairs)]) if study.cv else [])
        if not study.choices.logistic:
            scores.set_ylim(0, 1.1 * pairs.max() or 1)
        draw_residuals(middle, right, np.asarray(actual, dtype=float), predicted)
