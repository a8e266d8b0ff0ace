"""The three kinds of model that cross-validation can refit, behind one interface."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._display import collected_warnings
from . import auto
from .inputs import Array, Features, Indices, read_features, read_labels, read_target
from .linear import fit
from .logistic import LogisticFit, fit_logistic, two_classes
from .problem import Options, Problem
from .scaling import shift_and_spread
from .splits import take_rows
from .threads import threads_for


@dataclass(frozen=True)
class Refit:
    """One fold's predictions for its training rows and its test rows."""

    train: NDArray[Any]
    test: NDArray[Any]
    probabilities: Array | None = None  # of the positive class, for the test rows
    doubts: list[str] = field(default_factory=list)


class Learner:
    y: NDArray[Any]
    classifies: bool

    def refit(self, train: Indices, test: Indices) -> Refit:
        raise NotImplementedError


class LeastSquares(Learner):
    classifies = False

    def __init__(self, X: Any, y: Any, options: Options) -> None:
        self.options, self.features = options, read_features(X, allow_gaps=options.fill_gaps)
        self.y = read_target(y, X, len(self.features.values))[0]

    def refit(self, train: Indices, test: Indices) -> Refit:
        problem = Problem(self.features.rows(train), self.options)
        solution = auto.solve(problem, self.y[train])
        held_out = self.features.rows(test)
        return Refit(
            self.y[train] - solution.residuals,
            solution.basis.times(problem.design.columns(held_out), solution.weights[0]),
            doubts=auto.doubts_about(problem, solution) + problem.design.unseen_levels(held_out),
        )


class Logistic(Learner):
    classifies = True

    def __init__(self, X: Any, y: Any, options: Options) -> None:
        self.options, self.features = options, read_features(X, allow_gaps=options.fill_gaps)
        self.y, self.target = read_labels(y, X, len(self.features.values))
        self.classes = two_classes(self.y, self.target)

    def refit(self, train: Indices, test: Indices) -> Refit:
        if np.all(self.y[train] == self.y[train[0]]):
            label = self.y[train[:1]]
            doubt = f"Every training row has the label {label.tolist()[0]!r}, so it is predicted."
            certain = np.full(len(test), float(label[0] == self.classes[1]))
            return Refit(self.y[train], label.repeat(len(test)), certain, [doubt])
        problem = Problem(self.features.rows(train), self.options)
        with threads_for(len(problem.names)):
            model = LogisticFit(problem, self.y[train], self.target)
        held_out = self.features.rows(test)
        seen = model._probabilities(problem.X)
        unseen = model._probabilities(problem.design.columns(held_out))
        return Refit(
            self.classes[(seen >= 0.5).astype(int)],
            self.classes[(unseen >= 0.5).astype(int)],
            unseen,
            model._doubts + problem.design.unseen_levels(held_out),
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
        problem = Problem(self.features.rows(train), self.options)
        held_out = self.features.rows(test)
        X_train = problem.raw_matrix()[:, 1:]
        X_test = problem.raw_matrix(problem.design.columns(held_out))[:, 1:]
        if kind := self.options.scale:
            shift, spread = np.transpose(
                [shift_and_spread(x[~np.isnan(x)], kind) for x in X_train.T]
            )
            X_train, X_test = (X_train - shift) / spread, (X_test - shift) / spread
        return X_train, X_test, problem.design.unseen_levels(held_out)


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
