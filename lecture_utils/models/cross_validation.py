"""`cross_validate`: predict every row with a model that never saw it."""

import sys
from typing import Any

import numpy as np
from tqdm import tqdm

from .._display import listing, warn_once
from .._features.design import Options
from .._numerics.folds import KFold
from .fold_results import CrossValidation
from .learners import HeldOut, Learner, learner_for
from .splits import make_folds

QUIET_SECONDS = 5.0  # refitting shows a progress bar once it has taken this long


def cross_validate(
    X: Any,
    y: Any,
    k: int | str = 10,
    shuffle: bool = True,
    seed: int | None = 0,
    degree: int = 1,
    ridge: float = 0.0,
    estimator: Any = None,
    *,
    intercept: bool = True,
    scale: str | None = None,
    fill_gaps: bool = False,
) -> CrossValidation:
    """Split the rows into k folds ("loo" for one row each) and test on each fold in turn.

    `estimator` is None for least squares, `fit_logistic`, or any scikit-learn estimator. The model
    options are as in `fit`; dummies, scalers and fills are learned inside each fold. The folds
    depend only on the number of rows, k, shuffle and seed, so models can share them.
    """
    learner = learner_for(estimator, X, y, Options(intercept, degree, ridge, scale, fill_gaps))
    folds = make_folds(len(learner.y), k, shuffle, seed)

    held_out = learner.without_refitting(folds)
    doubts_by_fold = _refit_the_rest(learner, folds, held_out)

    warn_once(held_out.doubts + _summarise(doubts_by_fold, folds.k))
    return CrossValidation(learner, folds, held_out)


def _refit_the_rest(learner: Learner, folds: KFold, held_out: HeldOut) -> dict[int, list[str]]:
    """Fill in the folds that `held_out` lacks, and return each one's own doubts."""
    doubts = {}
    to_refit = np.flatnonzero(np.isnan(held_out.train_errors)).tolist()
    for fold in tqdm(to_refit, "Refitting", unit="fold", delay=QUIET_SECONDS, file=sys.stdout):
        train, test = folds.train(fold), folds.test(fold)
        refit = learner.refit(train, test)
        held_out.predictions[test] = refit.test
        held_out.train_errors[fold] = learner.errors(refit.train, train).sum()
        if refit.probabilities is not None:
            held_out.probabilities[test] = refit.probabilities
        if new := [doubt for doubt in refit.doubts if doubt not in held_out.doubts]:
            doubts[fold] = new
    return doubts


def _summarise(doubts: dict[int, list[str]], k: int) -> list[str]:
    if not doubts:
        return []
    first = min(doubts)
    text = f"In fold {first + 1} of {k}: {' '.join(doubts[first])}"
    if others := [fold + 1 for fold in doubts if fold != first]:
        which = f"Fold {others[0]} is" if len(others) == 1 else f"Folds {listing(others)} are"
        text += f" {which} doubtful too."
    return [text]
