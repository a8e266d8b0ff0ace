"""The three kinds of model that cross-validation can refit, behind one interface."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.special import expit

from .._display import collected_warnings
from .._features.design import Design, Options
from .._features.features import Features, read_features
from .._features.scaling import shift_and_spread
from .._features.target import read_labels, read_target, two_classes
from .._numerics.folds import KFold
from .._numerics.held_out import held_out_errors
from .._numerics.least_squares import least_squares
from .._numerics.newton import minimise_log_loss
from .._types import Array, Indices, Labels
from .doubts import doubts_about_optimum, doubts_about_solution
from .linear import fit
from .logistic import fit_logistic
from .splits import take_rows
from .terms import Predictor, prepare


@dataclass(frozen=True)
class Refit:
    """One fold's predictions for its training rows and its test rows."""

    train: Array | Labels
    test: Array | Labels
    probabilities: Array | None = None  # of the positive class, for the test rows
    doubts: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class HeldOut:
    """What is known of the folds so far. A fold still to be fitted has NaN for its error."""

    predictions: Array | Labels  # of each row
    probabilities: Array  # of each row; NaN unless there are two classes
    train_errors: Array  # of each fold, summed over its training rows
    doubts: list[str] = field(default_factory=list)  # about the table as a whole


class Learner:
    y: Array | Labels
    classifies: bool

    def without_refitting(self, folds: KFold) -> HeldOut:
        """The folds that follow from one fit to all the rows: in general, none."""
        return HeldOut(np.empty_like(self.y), np.full(folds.n, np.nan), np.full(folds.k, np.nan))

    def refit(self, train: Indices, test: Indices) -> Refit:
        raise NotImplementedError

    def errors(self, predictions: Array | Labels, rows: Indices | slice) -> Array:
        """Squared errors. For classes, a wrong label counts 1 and a right one 0."""
        if self.classifies:
            return (predictions != self.y[rows]).astype(float)
        return (predictions - self.y[rows]) ** 2


class LeastSquares(Learner):
    classifies = False

    def __init__(self, X: Any, y: Any, options: Options) -> None:
        self.options, self.features = options, read_features(X, allow_gaps=options.fill_gaps)
        self.y = read_target(y, X, self.features.n)[0]

    def without_refitting(self, folds: KFold) -> HeldOut:
        learns_a_scaler = self.options.ridge and self.options.scale
        learns_fills = self.options.fill_gaps and np.isnan(self.features.values).any()
        if learns_a_scaler or learns_fills:
            return super().without_refitting(folds)
        design, problem = prepare(self.features, self.options)
        solution = least_squares(problem, self.y)
        residuals, train_errors = held_out_errors(problem, solution, folds)
        train_errors[self._folds_holding_a_whole_level(folds)] = np.nan
        doubts = doubts_about_solution(solution, design)
        return HeldOut(self.y - residuals, np.full(folds.n, np.nan), train_errors, doubts)

    def refit(self, train: Indices, test: Indices) -> Refit:
        design, problem = prepare(self.features.rows(train), self.options)
        solution = least_squares(problem, self.y[train])
        predict = Predictor(design, solution.basis, solution.weights[0])
        held_out = self.features.rows(test)
        doubts = doubts_about_solution(solution, design) + design.encoding.unseen_levels(held_out)
        return Refit(self.y[train] - solution.residuals, predict(held_out), doubts=doubts)

    def _folds_holding_a_whole_level(self, folds: KFold) -> Indices:
        """These folds train with other dummy columns than the whole table has."""
        found: list[int] = []
        for j, levels in self.features.levels.items():
            level, fold = self.features.values[:, j].astype(int), folds.fold_of_each_row()
            first, last = np.full(len(levels), folds.k), np.full(len(levels), -1)
            np.minimum.at(first, level, fold)
            np.maximum.at(last, level, fold)
            found.extend(first[first == last])
        return np.array(found, dtype=np.intp)


class Logistic(Learner):
    classifies = True

    def __init__(self, X: Any, y: Any, options: Options) -> None:
        self.options, self.features = options, read_features(X, allow_gaps=options.fill_gaps)
        self.y, name = read_labels(y, X, self.features.n)
        self.classes = two_classes(self.y, name)

    def refit(self, train: Indices, test: Indices) -> Refit:
        if np.all(self.y[train] == self.y[train[0]]):
            label = self.y[train[:1]]
            doubt = f"Every training row has the label {label.tolist()[0]!r}, so it is predicted."
            certain = np.full(len(test), float(label[0] == self.classes[1]))
            return Refit(self.y[train], label.repeat(len(test)), certain, [doubt])
        design, problem = prepare(self.features.rows(train), self.options)
        optimum = minimise_log_loss(problem, self.y[train] == self.classes[1])
        held_out = self.features.rows(test)
        seen = expit(optimum.scores)
        unseen = expit(Predictor(design, optimum.start.basis, optimum.weights)(held_out))
        return Refit(
            self.classes[(seen >= 0.5).astype(int)],
            self.classes[(unseen >= 0.5).astype(int)],
            unseen,
            doubts_about_optimum(optimum, design) + design.encoding.unseen_levels(held_out),
        )


class ScikitLearn(Learner):
    """Any scikit-learn estimator. A fresh copy is fitted in each fold."""

    def __init__(self, X: Any, y: Any, options: Options, estimator: Any) -> None:
        from sklearn.base import is_classifier
        from sklearn.pipeline import Pipeline

        if options.ridge or not options.intercept:
            raise ValueError(
                "ridge and intercept are for our own models. Set them on the estimator."
            )
        self.X, self.options, self.estimator = X, options, estimator
        self.classifies = is_classifier(estimator)
        self.y = (read_labels if self.classifies else read_target)(y, X, len(X))[0]

        # A pipeline does its own preparation, so it gets the table as it is.
        self.features: Features | None = None
        if options != Options() or not isinstance(
            getattr(estimator, "estimator", estimator), Pipeline
        ):
            gaps_welcome = options.fill_gaps or estimator.__sklearn_tags__().input_tags.allow_nan
            self.features = read_features(X, allow_gaps=gaps_welcome)

    def refit(self, train: Indices, test: Indices) -> Refit:
        from sklearn.base import clone

        X_train, X_test, doubts = self._prepare(train, test)
        with collected_warnings() as messages:
            model = clone(self.estimator).fit(X_train, self.y[train])
            seen, unseen = np.ravel(model.predict(X_train)), np.ravel(model.predict(X_test))
            probabilities = None
            if self.classifies and hasattr(model, "predict_proba"):
                classes = np.unique(self.y)
                if len(classes) == 2:
                    probabilities = model.predict_proba(X_test) @ (model.classes_ == classes[1])
        return Refit(seen, unseen, probabilities, doubts + messages)

    def _prepare(self, train: Indices, test: Indices) -> tuple[Any, Any, list[str]]:
        if self.features is None:
            X = self.X
            if np.ndim(X) == 1 and np.asarray(X).dtype.kind in "biuf":
                X = np.reshape(np.asarray(X), (-1, 1))
            return take_rows(X, train), take_rows(X, test), []
        seen, held_out = self.features.rows(train), self.features.rows(test)
        design = Design.learn(seen, self.options)
        X_train, X_test = (
            design.matrix(design.encoding.columns(rows))[:, 1:] for rows in (seen, held_out)
        )
        if kind := self.options.scale:
            shift, spread = np.transpose(
                [shift_and_spread(x[~np.isnan(x)], kind) for x in X_train.T]
            )
            X_train, X_test = (X_train - shift) / spread, (X_test - shift) / spread
        return X_train, X_test, design.encoding.unseen_levels(held_out)


def learner_for(estimator: Any, X: Any, y: Any, options: Options) -> Learner:
    if estimator is None or estimator is fit:
        return LeastSquares(X, y, options)
    if estimator is fit_logistic:
        return Logistic(X, y, options)
    if not isinstance(estimator, type) and hasattr(estimator, "__sklearn_tags__"):
        return ScikitLearn(X, y, options, estimator)
    raise ValueError(
        "estimator must be None for least squares, lu.fit_logistic (without brackets), or a "
        "scikit-learn estimator such as DecisionTreeClassifier(), "
        f"but got a {type(estimator).__name__}."
    )
