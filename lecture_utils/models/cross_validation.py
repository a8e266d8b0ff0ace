"""`cross_validate`: predict every row with a model that never saw it."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, overload

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from tqdm import tqdm

from .._display import ShownAsTable, Table, listing, number, shortened, warn_once
from . import auto, shortcuts
from .inputs import Array, Indices
from .learners import Learner, LeastSquares, learner_for
from .linear import r_squared
from .metrics import confusion_matrix
from .problem import Options, Problem
from .splits import KFold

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
) -> "CrossValidation":
    """Split the rows into k folds ("loo" for one row each) and test on each fold in turn.

    `estimator` is None for least squares, `fit_logistic`, or any scikit-learn estimator. The model
    options are as in `fit`; dummies, scalers and fills are learned inside each fold. The folds
    depend only on the number of rows, k, shuffle and seed, so models can share them.
    """
    learner = learner_for(estimator, X, y, Options(intercept, degree, ridge, scale, fill_gaps))
    split = KFold(len(learner.y), k, shuffle, seed)
    predictions, train_errors, whole_doubts = _without_refitting(learner, split)

    probabilities = np.full(split.n, np.nan)
    doubts: dict[int, list[str]] = {}
    to_refit = np.flatnonzero(np.isnan(train_errors)).tolist()
    for fold in tqdm(to_refit, "Refitting", unit="fold", delay=QUIET_SECONDS, file=sys.stdout):
        train, test = split.train(fold), split.test(fold)
        refit = learner.refit(train, test)
        predictions[test] = refit.test
        train_errors[fold] = _errors(learner, refit.train, train).sum()
        if refit.probabilities is not None:
            probabilities[test] = refit.probabilities
        if new := [doubt for doubt in refit.doubts if doubt not in whole_doubts]:
            doubts[fold] = new

    warn_once(whole_doubts + _summarise(doubts, split.k))
    return CrossValidation(learner, split, predictions, probabilities, train_errors)


def _without_refitting(learner: Learner, split: KFold) -> tuple[NDArray[Any], Array, list[str]]:
    """Predictions and training errors from the shortcut. NaN marks the folds still to be fitted."""
    if isinstance(learner, LeastSquares):
        options, features = learner.options, learner.features
        learned_per_fold = (options.ridge and options.scale) or (
            options.fill_gaps and np.isnan(features.values).any()
        )
        if not learned_per_fold:
            problem = Problem(features, options)
            solution = auto.solve(problem, learner.y)
            residuals, train_errors = shortcuts.held_out_errors(features, problem, solution, split)
            return learner.y - residuals, train_errors, auto.doubts_about(problem, solution)
    return np.empty_like(learner.y), np.full(split.k, np.nan), []


def _errors(learner: Learner, predictions: NDArray[Any], rows: Indices | slice) -> Array:
    """Squared errors. For classes, a wrong label counts 1 and a right one 0."""
    if learner.classifies:
        return (predictions != learner.y[rows]).astype(float)
    return (predictions - learner.y[rows]) ** 2


def _summarise(doubts: dict[int, list[str]], k: int) -> list[str]:
    if not doubts:
        return []
    first = min(doubts)
    text = f"In fold {first + 1} of {k}: {' '.join(doubts[first])}"
    if others := [fold + 1 for fold in doubts if fold != first]:
        which = f"Fold {others[0]} is" if len(others) == 1 else f"Folds {listing(others)} are"
        text += f" {which} doubtful too."
    return [text]


@dataclass(frozen=True, eq=False)
class Fold:
    """One round: the positions of its rows, and its mean squared error on each group."""

    train_mse: float
    test_mse: float
    _split: KFold = field(repr=False)
    _number: int = field(repr=False)

    @property
    def train(self) -> Indices:
        return self._split.train(self._number)

    @property
    def test(self) -> Indices:
        return self._split.test(self._number)


class Folds(Sequence[Fold]):
    """The folds, made on demand: all of leave-one-out's index lists would hold n² numbers."""

    def __init__(self, split: KFold, train_mse: Array, test_mse: Array) -> None:
        self._split, self._train_mse, self._test_mse = split, train_mse, test_mse

    def __len__(self) -> int:
        return self._split.k

    @overload
    def __getitem__(self, index: int) -> Fold: ...
    @overload
    def __getitem__(self, index: slice) -> list[Fold]: ...
    def __getitem__(self, index: int | slice) -> Fold | list[Fold]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        i = range(len(self))[index]
        return Fold(float(self._train_mse[i]), float(self._test_mse[i]), self._split, i)

    def __repr__(self) -> str:
        return f"<{len(self)} folds>"


class CrossValidation(ShownAsTable):
    """The result of `cross_validate`.

    Attributes:
        predictions: each row's prediction from the fold that held it out, in row order.
        mse: the mean squared error, pooled over all rows. For classes, the share predicted wrongly.
        train_mse: the same measure on the training rows, pooled over the folds.
        folds: a sequence of folds, each with train, test, train_mse and test_mse.
        probabilities: for two classes, each row's held-out probability of the positive one.
    """

    def __init__(
        self,
        learner: Learner,
        split: KFold,
        predictions: NDArray[Any],
        probabilities: Array,
        train_errors: Array,
    ) -> None:
        self._y, self._classifies = learner.y.copy(), learner.classifies
        self.predictions = predictions
        self.probabilities = None if np.isnan(probabilities).any() else probabilities
        errors = _errors(learner, predictions, slice(None))
        self.mse = float(errors.mean())
        self.train_mse = float(train_errors.sum() / (split.n * (split.k - 1)))
        test_errors = np.bincount(split.fold_of_each_row(), errors)
        self.folds = Folds(split, train_errors / (split.n - split.sizes), test_errors / split.sizes)

    @property
    def r2(self) -> float:
        """R² of the pooled predictions. It is negative if predicting the mean of y does better."""
        if self._classifies:
            raise ValueError("R² is for a numeric target. For classes, use .accuracy.")
        return r_squared(self._y, self.mse * len(self._y))

    @property
    def accuracy(self) -> float:
        """The share of rows whose class was predicted correctly."""
        self._require_classes()
        return 1 - self.mse

    @property
    def train_accuracy(self) -> float:
        """The same share on the training rows, pooled over the folds."""
        self._require_classes()
        return 1 - self.train_mse

    @property
    def confusion_matrix(self) -> pd.DataFrame:
        """Actual classes down the side, held-out predictions across."""
        self._require_classes()
        return confusion_matrix(self._y, self.predictions)

    def _require_classes(self) -> None:
        if not self._classifies:
            raise ValueError(
                "This model predicts numbers, not classes. Pass estimator=lu.fit_logistic, or "
                "apply a threshold: lu.accuracy(y, cv.predictions >= 0.5)."
            )

    def _table(self, most: int = 11) -> Table:
        def score(mse: float) -> str:
            if self._classifies:
                return f"{1 - mse:.1%}"
            return number(mse if mse > (1e-14 * np.abs(self._y).max()) ** 2 else 0, 6)

        measure = "accuracy" if self._classifies else "MSE"
        rows = [
            [str(i + 1), str(len(fold.test)), score(fold.train_mse), score(fold.test_mse)]
            for i, fold in enumerate(self.folds[:most])
        ]
        rows += rows[-1:] * (len(self.folds) - len(rows))  # counted by `shortened`, never shown
        summary = f"{len(self.folds):,} folds: pooled {measure} = {score(self.mse)}"
        if not self._classifies:
            summary += f", R² = {number(round(self.r2, 3))}"
        header = ["fold", "test rows", f"train {measure}", f"test {measure}"]
        return Table(header, shortened(rows, most), summary)
