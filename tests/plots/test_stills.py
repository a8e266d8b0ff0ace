"""The values that each still picture draws."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lecture_utils as lu


def test_scatter_draws_the_points_the_line_and_the_residuals():
    (axes,) = lu.plots.scatter(lu.datasets.apartments(), theta=[300, 1.5]).figure.axes
    points, line, residuals = axes.lines
    assert points.get_xydata().tolist() == [[230, 600], [506, 1000], [433, 1100], [109, 500]]
    x, y = line.get_data()
    assert x[0] < 109 and x[1] > 506
    assert_allclose(y, 300 + 1.5 * x)
    ends = residuals.get_xydata().reshape(4, 3, 2)
    assert_allclose(ends[:, 0], points.get_xydata())
    assert_allclose(ends[:, 0] - ends[:, 1], [[0, -45], [0, -59], [0, 150.5], [0, 36.5]])
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("living area (ft²)", "rent ($)")


def test_scatter_without_theta_draws_only_the_points():
    (points,) = lu.plots.scatter(lu.datasets.houses().select("bedrooms")).figure.axes[0].lines
    assert points.get_xydata().tolist() == [[3, 400], [3, 330], [3, 369], [2, 232], [4, 540]]


def test_residuals_are_actual_minus_predicted_against_predicted():
    left, right = lu.plots.residuals([1, 5, 2], [2, 3, 2], "rent").figure.axes
    assert left.lines[0].get_xydata().tolist() == [[2, 1], [3, 5], [2, 2]]
    assert left.lines[1].get_slope() == 1 and len(set(left.lines[1].get_xy1())) == 1
    assert right.lines[0].get_xydata().tolist() == [[2, -1], [3, 2], [2, 0]]
    assert list(right.lines[1].get_ydata()) == [0, 0]
    assert (left.get_xlabel(), left.get_ylabel()) == ("predicted rent", "rent")


def test_each_curve_keeps_its_name_and_heights():
    (axes,) = lu.plots.curves([1, 2], {"up": [3, 4], "down": [9, 0]}, "x", "y").figure.axes
    drawn = {line.get_label(): line.get_xydata().tolist() for line in axes.lines}
    assert drawn == {"up": [[1, 3], [2, 4]], "down": [[1, 9], [2, 0]]}


def test_each_bar_lies_beside_its_name_and_its_number():
    (axes,) = lu.plots.bars({"qr": 10.94, "inverse": -2}, "digits").figure.axes
    names = {label.get_position()[1]: label.get_text() for label in axes.get_yticklabels()}
    drawn = {names[round(bar.get_center()[1])]: bar.get_width() for bar in axes.patches}
    assert drawn == {"qr": 10.94, "inverse": -2}
    assert [text.get_text() for text in axes.texts] == ["10.9", "−2"]


@pytest.mark.parametrize("k", [2, 10])
def test_the_fold_table_tests_each_piece_once(k):
    (axes,) = lu.plots.fold_table(k).figure.axes
    tested = [text.get_position() for text in axes.texts if text.get_text() == "test"]
    assert tested == [(k + 1 - model, model) for model in range(1, k + 1)]
    assert len(axes.texts) == k * k


def test_the_projection_adds_up():
    arrows = [text for text in lu.plots.projection().figure.axes[0].texts if not text.get_text()]
    y, fitted, residual = (np.subtract(arrow.xy, arrow.xyann) for arrow in arrows)
    assert_allclose(fitted + residual, y)
    assert residual[0] == 0


def test_anscombes_panels_share_their_line_but_not_their_points():
    panels = lu.plots.anscombe().figure.axes
    for axes in panels:
        x, y = axes.lines[0].get_data()
        assert_allclose(y, 3 + 0.5 * np.array(x), atol=0.01)
    assert [axes.lines[1].get_ydata().max() for axes in panels] == [10.84, 9.26, 12.74, 12.5]
