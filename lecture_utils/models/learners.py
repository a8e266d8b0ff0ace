"""The three kinds of model that cross-validation can refit, behind one interface."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.special import expit

from .._display import collected_warnings
from .._features.design import Design, Options
from .._features.examples import read_examples, read_two_classes
from .._features.features import Features, read_features
from .._features.scaling import shift_and_spread
from .._features.target import classes_in_order, read_labels, read_target, read_weights
from .._numerics.folds import Folding
from .._numerics.held_out import held_out_errors
from .._numerics.newton import minimise_log_loss
from .._types import Array, Indices, Labels
from .doubts import doubts_about_optimum
from .linear import fit
from .logistic import fit_logistic
from .solved import Solved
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

    predictions: Array | Labels  # of each entry of the folds' `tested`
    probabilities: Array  # likewise; NaN unless there are two classes
    train_errors: Array  # of each fold, summed over its training rows
    doubts: list[str] = field(default_factory=list)  # about the table as a whole


class Learner:
    def __init__(
        self, y: Array | Labels, classifies: bool, weights: Array | None, doubts: list[str]
    ) -> None:
        self.y, self.classifies, self.doubts = y, classifies, doubts
        self.is_weighted = weights is not None
        self.weights = np.ones(len(y)) if weights is None else weights

    def without_refitting(self, folds: Folding) -> HeldOut:
        """The folds that follow from one fit to all the rows: in general, none."""
        tests = len(folds.tested)
        return HeldOut(
            np.empty(tests, self.y.dtype), np.full(tests, np.nan), np.full(folds.k, np.nan)
        )

    def refit(self, train: Indices, test: Indices) -> Refit:
        raise NotImplementedError

    def errors(self, predictions: Array | Labels, rows: Indices) -> Array:
        """Weighted squared errors. For classes, a wrong label counts 1 and a right one 0."""
        if self.classifies:
            return self.weights[rows] * (predictions != self.y[rows])
        return self.weights[rows] * (predictions - self.y[rows]) ** 2


class LeastSquares(Learner):
    def __init__(self, X: Any, y: Any, weights: Any, options: Options) -> None:
        self.options, self.examples = options, read_examples(X, y, weights, options.fill_gaps)
        self.features = self.examples.features
        super().__init__(self.examples.y, False, self.examples.weights, self.examples.doubts)

    def without_refitting(self, folds: Folding) -> HeldOut:
        scale = self.options.scale if self.options.ridge else None
        learns_fills = self.options.fill_gaps and np.isnan(self.features.values).any()
        is_plain = folds.is_partition and self.weights.all() and not learns_fills
        if not is_plain or (scale and folds.k < folds.n):
            return super().without_refitting(folds)
        solved, changes = Solved(self.examples, self.options), None
        problem, solution = solved.problem, solved.solution
        if scale:
            if solution.whitener.shape[1] < problem.width:  # other scales reach other directions
                return super().without_refitting(folds)
            changes = solved.design.penalty_changes(problem.X, scale)
        residuals, train_errors = held_out_errors(problem, solution, folds, changes)
        train_errors[self._folds_holding_a_whole_level(folds)] = np.nan
        predictions = (self.y - residuals)[folds.tested]
        return HeldOut(predictions, np.full(folds.n, np.nan), train_errors, solved.doubts)

    def refit(self, train: Indices, test: Indices) -> Refit:
        solved, held_out = Solved(self.examples.rows(train), self.options), self.features.rows(test)
        doubts = solved.doubts + solved.design.encoding.unseen_levels(held_out)
        return Refit(self.y[train] - solved.residuals, solved.predictor(held_out), doubts=doubts)

    def _folds_holding_a_whole_level(self, folds: Folding) -> Indices:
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
    def __init__(self, X: Any, y: Any, weights: Any, options: Options) -> None:
        if weights is not None:
            raise ValueError("weights are for least squares. fit_logistic takes none.")
        self.examples, self.classes = read_two_classes(X, y, options.fill_gaps)
        self.options, self.features = options, self.examples.features
        super().__init__(self.examples.y, True, None, self.examples.doubts)

    def refit(self, train: Indices, test: Indices) -> Refit:
        if np.all(self.y[train] == self.y[train[0]]):
            label = self.y[train[:1]]
            doubt = f"Every training row has the label {label.tolist()[0]!r}, so it is predicted."
            certain = np.full(len(test), float(label[0] == self.classes[1]))
            return Refit(self.y[train], label.repeat(len(test)), certain, [doubt])
        design, problem = prepare(self.examples.rows(train), self.options)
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

    def __init__(self, X: Any, y: Any, weights: Any, options: Options, estimator: Any) -> None:
        from sklearn.base import is_classifier
        from sklearn.pipeline import Pipeline
        from sklearn.utils.validation import has_fit_parameter

        name, kind = type(estimator).__name__, estimator.__sklearn_tags__().estimator_type
        is_home_made = kind is None and hasattr(estimator, "predict")
        if kind not in ("regressor", "classifier") and not is_home_made:
            raise ValueError(
                f"{name} does not learn to predict a target, so it has no error to measure. Pass "
                "a regressor or a classifier."
            )
        if weights is not None and not has_fit_parameter(estimator, "sample_weight"):
            raise ValueError(f"{name} takes no weights.")
        if options.ridge or not options.intercept:
            raise ValueError(
                "ridge and intercept are for our own models. Set them on the estimator."
            )
        self.X, self.options, self.estimator = X, options, estimator
        classifies = is_classifier(estimator)
        target = (read_labels if classifies else read_target)(y, len(X))[0]
        self.classes = classes_in_order(y, target) if classifies else target[:0]
        weights = None if weights is None else read_weights(weights, len(X))
        super().__init__(target, classifies, weights, [])

        # A pipeline does its own preparation, so it gets the table as it is.
        self.features: Features | None = None
        if options != Options() or not isinstance(
            getattr(estimator, "estimator", estimator), Pipeline
        ):
            gaps_welcome = options.fill_gaps or estimator.__sklearn_tags__().input_tags.allow_nan
            self.features = read_features(X, allow_gaps=gaps_welcome)
            self.doubts = self.features.doubts

    def refit(self, train: Indices, test: Indices) -> Refit:
        from sklearn.base import clone

        X_train, X_test, doubts = self._prepare(train, test)
        weighting = {"sample_weight": self.weights[train]} if self.is_weighted else {}
        with collected_warnings() as messages:
            model = clone(self.estimator).fit(X_train, self.y[train], **weighting)
            seen, unseen = np.ravel(model.predict(X_train)), np.ravel(model.predict(X_test))
            probabilities = None
            if len(self.classes) == 2 and hasattr(model, "predict_proba"):
                probabilities = model.predict_proba(X_test) @ (model.classes_ == self.classes[1])
        return Refit(seen, unseen, probabilities, doubts + messages)

    def _prepare(self, train: Indices, test: Indices) -> tuple[Any, Any, list[str]]:
        if self.features is None:
            X = self.X
            if np.ndim(X) == 1 and np.asarray(X).dtype.kind in "biuf":
                X = np.reshape(np.asarray(X), (-1, 1))
            return take_rows(X, train), take_rows(X, test), []
        seen, held_out = self.features.rows(train), self.features.rows(test)
        design = Design.learn(seen, self.options)
        X_train, X_test = (design.matrix(design.columns(rows))[:, 1:] for rows in (seen, held_out))
        if kind := self.options.scale:
            shift, spread = np.transpose(
                [shift_and_spread(x[~np.isnan(x)], kind) for x in X_train.T]
            )
            X_train, X_test = (X_train - shift) / spread, (X_test - shift) / spread
        return X_train, X_test, design.encoding.unseen_levels(held_out)


def learner_for(estimator: Any, X: Any, y: Any, weights: Any, options: Options) -> Learner:
    if estimator is None or estimator is fit:
        return LeastSquares(X, y, weights, options)
    if estimator is fit_logistic:
        return Logistic(X, y, weights, options)
    if not isinstance(estimator, type) and hasattr(estimator, "__sklearn_tags__"):
        return ScikitLearn(X, y, weights, options, estimator)
    raise ValueError(
        "estimator must be None for least squares, lu.fit_logistic (without brackets), or a "
        "scikit-learn estimator such as DecisionTreeClassifier(), "
        f"but got a {type(estimator).__name__}."
    )
