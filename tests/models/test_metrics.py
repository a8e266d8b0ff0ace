import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lecture_utils as lu


def test_sigmoid_and_loss_stay_finite():
    assert_allclose(lu.sigmoid([-1000, 0, np.log(3), 1000]), [0, 0.5, 0.75, 1])
    assert lu.sigmoid(-40) == pytest.approx(np.exp(-40), rel=1e-12, abs=0)
    assert lu.log_loss([1], [40]) == pytest.approx(np.exp(-40), rel=1e-12, abs=0)
    assert lu.log_loss([0, 1], [1000, 0]) == pytest.approx((1000 + np.log(2)) / 2)


def test_accuracy_and_confusion_matrix():
    y, predicted = ["a", "a", "a", "b"], pd.Series(["a", "b", "b", "b"])
    assert lu.accuracy(y, predicted) == 0.5
    assert lu.confusion_matrix(y, predicted).to_numpy().tolist() == [[1, 2], [0, 1]]
    with pytest.raises(ValueError, match="threshold"):
        lu.accuracy([0, 1], [0.2, 0.9])


def test_a_class_that_is_never_predicted_keeps_its_column():
    matrix = lu.confusion_matrix([0, 1, 1, 2], [False, False, True, False])
    assert matrix.to_numpy().tolist() == [[1, 0, 0], [1, 1, 0], [1, 0, 0]]
    assert (matrix.index.name, matrix.columns.name) == ("actual", "predicted")
    assert matrix.index.tolist() == matrix.columns.tolist() == [0, 1, 2]
