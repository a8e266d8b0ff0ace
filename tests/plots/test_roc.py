import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.metrics import roc_curve

import lecture_utils as lu


@given(st.integers(0, 999), st.integers(1, 50))
def test_ties_make_one_step_and_count_half(seed, levels):
    rng = np.random.default_rng(seed)
    y, scores = np.r_[0, 1, rng.integers(2, size=30)], rng.integers(levels, size=32) / 50
    curve = lu.roc(np.where(y, "spam", "real"), scores)
    ours = curve.false_positive_rate, curve.true_positive_rate, curve.thresholds
    assert_allclose(ours, roc_curve(y, scores, drop_intermediate=False))
    assert curve.auc == pytest.approx(
        np.mean(np.sign(scores[y == 1, None] - scores[y == 0]) + 1) / 2
    )
    assert curve.positive == "spam"


def test_it_shows_and_saves_its_picture(tmp_path):
    curve = lu.roc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    data, metadata = curve._repr_mimebundle_()
    assert "0.750" in data["text/plain"] and "0.750" in metadata["image/png"]["alt"]
    curve.save(tmp_path / "roc.svg")
    assert "<svg" in (tmp_path / "roc.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("y", "scores", "message"),
    [
        ([1, 1], [0.2, 0.3], "exactly two classes.*has 1"),
        ([0, 1, 2], [0.2, 0.3, 0.4], "has 3"),
        ([0, 1], [[0.8, 0.2], [0.3, 0.7]], "that of the positive class"),
        ([0, 1], [0.2, np.nan], "gap"),
        ([], [], "0 labels"),
    ],
)
def test_refusals(y, scores, message):
    with pytest.raises(ValueError, match=message):
        lu.roc(y, scores)
