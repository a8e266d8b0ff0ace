"""Folds for rare classes, for groups and for time."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import model_selection as peer
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

import lecture_utils as lu

rng = np.random.default_rng(0)
X, y = rng.normal(size=(60, 2)), rng.normal(size=60)


@given(st.integers(2, 7), st.integers(7, 30), st.booleans(), st.integers(0, 99))
def test_stratified_folds_share_each_class_evenly(k, rare, shuffle, seed):
    labels = (np.arange(60) < rare).astype(int)
    folds = lu.cross_validate(X, labels, k, shuffle, seed, stratify=True).folds
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(60))
    counts = np.array([np.bincount(labels[fold.test]) for fold in folds])
    assert np.ptp(counts, axis=0).max() <= 1 and np.ptp(counts.sum(axis=1)) <= 1


@given(st.sampled_from([2, 5, "loo"]), st.integers(0, 99))
def test_a_group_is_never_on_both_sides(k, seed):
    groups = np.random.default_rng(seed).choice(list("abcdefghij"), 60)
    cv = lu.cross_validate(X, y, k, seed=seed, groups=groups)
    assert len(cv.folds) == (len(set(groups)) if k == "loo" else k) and cv.tested.all()
    assert all(set(groups[fold.train]).isdisjoint(groups[fold.test]) for fold in cv.folds)
    pairs = [(fold.train, fold.test) for fold in cv.folds]
    assert_allclose(cv.predictions, peer.cross_val_predict(LinearRegression(), X, y, cv=pairs))


def test_groups_and_classes_together():
    groups = np.arange(60) // 3
    labels = (groups < 5).astype(int)
    for fold in lu.cross_validate(X, labels, 5, stratify=True, groups=groups).folds:
        assert labels[fold.test].sum() == 3 and len(fold.test) == 12


@pytest.mark.parametrize(
    "splitter",
    [
        peer.TimeSeriesSplit(4, gap=2),
        peer.KFold(7, shuffle=True, random_state=0),
        peer.LeaveOneOut(),
        peer.ShuffleSplit(5, test_size=12, train_size=30, random_state=0),
        peer.RepeatedKFold(n_splits=3, n_repeats=2, random_state=0),
        peer.GroupKFold(3),
    ],
    ids=lambda splitter: type(splitter).__name__,
)
def test_a_splitters_scores_pool_the_tests(splitter):
    groups = np.arange(60) % 7 if isinstance(splitter, peer.GroupKFold) else None
    cv = lu.cross_validate(X, y, splitter, groups=groups)
    actual, predicted, first = [], [], np.full(60, np.nan)
    for fold, (train, test) in zip(cv.folds, splitter.split(X, y, groups), strict=True):
        model = LinearRegression().fit(X[train], y[train])
        assert sorted(fold.train) == sorted(train) and sorted(fold.test) == sorted(test)
        assert fold.train_mse == pytest.approx(np.mean((y[train] - model.predict(X[train])) ** 2))
        actual, predicted = np.r_[actual, y[test]], np.r_[predicted, model.predict(X[test])]
        first[test] = np.where(np.isnan(first[test]), model.predict(X[test]), first[test])
    assert cv.mse == pytest.approx(np.mean((actual - predicted) ** 2), rel=1e-10)
    assert cv.r2 == pytest.approx(1 - cv.mse / actual.var())
    assert_allclose(cv.predictions, first)
    assert_array_equal(cv.tested, ~np.isnan(first))


def test_a_list_of_pairs_is_a_splitter_too():
    listed = lu.cross_validate(X, y, lu.lecture.k_fold(60, 7))
    assert_allclose(listed.predictions, lu.cross_validate(X, y, 7, shuffle=False).predictions)


def test_classes_in_time_order():
    labels = np.where(y > 0, "up", "down")
    cv = lu.cross_validate(X, labels, peer.TimeSeriesSplit(2), estimator=lu.fit_logistic)
    assert pd.isna(cv.predictions[:20]).all() and np.isnan(cv.probabilities[:20]).all()
    assert cv.accuracy == pytest.approx(np.mean(cv.predictions[20:] == labels[20:]))
    assert cv.confusion_matrix.to_numpy().sum() == 40 and "40 of 60 rows" in repr(cv)


def test_a_class_rarer_than_the_folds_is_named():
    with pytest.warns(UserWarning, match="rarest class has 3 rows"):
        lu.cross_validate(X, np.arange(60) < 3, 5, stratify=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stratify": True}, "target of classes"),
        ({"groups": np.arange(60) % 3}, r"from 2 to 3 \(the number of groups\)"),
        ({"groups": np.ones(60)}, "at least 2 groups"),
        ({"groups": [1, 2]}, "groups has 2"),
        ({"groups": [None, *"a" * 59]}, "groups has no label"),
        ({"k": peer.KFold(), "stratify": True}, "StratifiedKFold"),
        ({"stratify": y > 0}, "True or False"),
        ({"groups": "shop"}, r"table\['shop'\]"),
        ({"k": [([0, 1], [99])]}, "row numbers from 0 to 59"),
        ({"k": peer.KFold}, "splitter such as"),
        ({"k": peer.check_cv([([0, 1, 2], [2, 3])])}, "also trains on"),
        ({"estimator": KMeans(2)}, "KMeans does not learn to predict"),
        ({"estimator": make_pipeline(PCA(), KMeans(2))}, "does not learn to predict"),
        ({"estimator": PCA()}, "does not learn to predict"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(ValueError, match=message):
        lu.cross_validate(X, y, **options)
