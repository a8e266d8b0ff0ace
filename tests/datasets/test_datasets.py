from numpy.testing import assert_allclose

import lecture_utils as lu


def test_data_sets_have_their_published_shapes():
    assert lu.datasets.spam().table.shape == (4601, 58)
    assert lu.datasets.spam().y.sum() == 1813
    assert lu.datasets.ames().table.shape == (2930, 13)
    assert lu.datasets.longley().X.shape == (16, 6)
    for number in range(1, 5):
        data = lu.datasets.anscombe(number)
        assert_allclose(lu.fit(data.X, data.y).theta, [3, 0.5], atol=0.003)
