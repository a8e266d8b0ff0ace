import itertools

import ipywidgets as widgets
import numpy as np
import pytest
from matplotlib.text import Text
from numpy.testing import assert_allclose

import lecture_utils as lu

WITH_SLIDERS = [name for name in lu.explore.__all__ if name not in ("drag_points", "workbench")]


def ends(control):
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if hasattr(control, "options"):
        return [control._options_values[0], control._options_values[-1]]
    return [control.min, control.max]


def moved(name, **values):
    explorer = getattr(lu.explore, name)()
    for control, value in values.items():
        explorer.controls[control].value = value
    return explorer._picture


def assert_nothing_is_cut_off(picture):
    frame = picture.figure.bbox.padded(1)
    labels = [
        label
        for axes in picture.figure.axes
        if axes.name != "3d"
        for label in (axes.xaxis.label, axes.yaxis.label)
    ]
    moving = [artist for artist in picture._moving if isinstance(artist, Text)]
    for artist in [*labels, *moving, *picture.figure.legends]:
        box = artist.get_window_extent()
        assert not box.width or frame.contains(*box.min) and frame.contains(*box.max), artist
    assert "nan" not in picture.caption.get_text() and "undefined" not in picture.caption.get_text()


@pytest.mark.parametrize("name", WITH_SLIDERS)
def test_every_control_changes_the_picture_at_both_ends(name):
    explorer = getattr(lu.explore, name)()
    first_frame, artists = explorer._image.value, len(explorer.figure.findobj())
    for control in explorer.controls.values():
        frames = set()
        for value in ends(control):
            control.value = value
            frames.add(explorer._image.value)
            assert_nothing_is_cut_off(explorer._picture)
        assert len(frames) == 2
        explorer.reset()
        assert explorer._image.value == first_frame
    for end, control in itertools.product((0, 1), explorer.controls.values()):
        control.value = ends(control)[end]
        assert_nothing_is_cut_off(explorer._picture)
    assert len(explorer.figure.findobj()) == artists


@pytest.mark.parametrize("name", lu.explore.__all__)
def test_every_explorer_shows_a_still_with_alt_text(name):
    data, metadata = getattr(lu.explore, name)()._repr_mimebundle_()
    assert set(data) == {"image/png", "text/plain", "application/vnd.jupyter.widget-view+json"}
    assert len(metadata["image/png"]["alt"]) > 40


def test_first_slider_draws_its_slope():
    assert_allclose(moved("first_slider", slope=-2).line.get_xydata(), [[-3, 6], [3, -6]])


def test_line_fit_draws_the_line_its_residuals_and_its_cost():
    picture = moved("line_fit", intercept=300, slope=1.5)
    x, y = picture.line.get_data()
    assert_allclose(y, 300 + 1.5 * x)
    top, bottom, _ = picture.residuals.get_ydata().reshape(-1, 3).T
    assert_allclose(top - bottom, [-45, -59, 150.5, 36.5])
    assert picture.point.get_xydata().tolist() == [[300, 1.5]]
    assert "J = 14,744" in picture.caption.get_text()


@pytest.mark.parametrize(
    "name, words",
    [("line_fit", "J = 13,854"), ("plane_fit", "J = 722.07"), ("sigmoid_fit", "0.417")],
)
def test_best_fit_reaches_the_minimum(name, words):
    explorer = getattr(lu.explore, name)()
    explorer._buttons[1].click()
    assert words in explorer._picture.caption.get_text()


def test_plane_and_product_agree_with_the_lesson():
    assert_allclose(
        [bar.get_height() for bar in moved("plane_fit").bars], [-49.6, -30, 11, 19.6, -70]
    )
    assert moved("matrix_product", row=5).caption.get_text().endswith("4 × 30 = 470")


def test_the_error_curve_is_a_v_unless_the_identity_is_false():
    exponents, errors = moved("step_size").central.get_data()
    assert exponents[np.argmin(errors)] in (-6, -5) and min(errors) < -9 < -3 < min(errors[[0, -1]])
    assert min(moved("step_size", identity="false").central.get_ydata()) > -1


def test_gradient_and_residual_bars_vanish_together():
    explorer = lu.explore.gradient_to_zero()
    explorer.controls["intercept"].value, explorer.controls["slope"].value = 300, 1.5
    assert_allclose(
        [bar.get_height() for bar in explorer._picture.bars], [-83, 83, -28.941, 28.941]
    )
    explorer._buttons[1].click()
    assert_allclose([bar.get_height() for bar in explorer._picture.bars], 0, atol=1e-9)


def test_the_slope_settles_from_fifty_rows():
    picture = moved("growing_sample", rows=2930)
    assert len(picture.points.get_xdata()) == 2930 and "111.69" in picture.caption.get_text()
    assert max(n for n, fit in picture.fits.items() if abs(fit.theta[1] - 111.694) > 10) == 30


def test_each_fold_draws_its_own_fit():
    picture = moved("folds", k=4, fold=4, shuffle=False)
    assert_allclose(picture.test.get_xdata(), picture.x[15:])
    x, y = picture.line.get_data()
    assert_allclose(y, np.polyval(np.polyfit(picture.x[:15], picture.y[:15], 1), x))


def test_lowering_k_pulls_the_fold_along():
    explorer = lu.explore.folds()
    explorer.controls["fold"].value, explorer.controls["k"].value = 5, 2
    assert "fold 2 of 2" in explorer._picture.caption.get_text() and explorer._player.max == 2


@pytest.mark.parametrize(
    "name, control, best", [("degree", "degree", 3), ("ridge", "strength", -1)]
)
def test_validation_prefers_what_the_lessons_say(name, control, best):
    picture = moved(name, **{control: best})
    assert picture.settings[np.argmin(picture.errors)] == best
    assert 10 ** picture.points.get_ydata()[1] == pytest.approx(min(picture.errors))


def test_collinearity_reports_the_condition_number():
    assert "κ = 3 " in moved("collinearity", correlation=0.8).caption.get_text()  # √(1.8 / 0.2)
    assert "rank 1" in moved("collinearity", correlation=1).caption.get_text()


def test_descent_diverges_from_the_rate_that_the_lesson_gives():
    assert "diverging" not in moved("descent", rate=0.27, step=40).caption.get_text()
    assert "diverging" in moved("descent", rate=0.28, step=40).caption.get_text()
    assert_allclose(moved("descent", rate=0.1, step=1).path.get_xdata(), [0, 187.1])


def test_threshold_counts_rows():
    explorer = lu.explore.threshold(["no", "no", "yes", "yes"], [0.1, 0.6, 0.7, 0.9])
    explorer.controls["threshold"].value = 0.8
    assert [label.get_text() for label in explorer._picture.counts] == ["2", "0", "1", "1"]


@pytest.mark.parametrize("feature, rmse", [("neighborhood", "40,831"), ("quality", "41,426")])
def test_features_give_the_errors_that_the_lesson_quotes(feature, rmse):
    assert rmse in moved("features", **{feature: True}).caption.get_text()


def test_dragged_points_refit_or_explain():
    explorer = lu.explore.drag_points()
    explorer.widget.points = [[0, 1], [1, 3], [2, 2]]
    view = explorer.widget.view
    assert (view["gram"], view["moments"]) == ([["3", "3"], ["3", "5"]], ["6", "7"])
    assert view["line"] == [1.5, 0.5]
    for points in ([], [[1, 1]], [[5, 1], [5, 9]]):
        explorer.widget.points = points
        assert explorer.widget.view["line"] == []
        assert "do not determine" in explorer._still().caption.get_text()
    explorer.reset()
    assert "313.01" in explorer.widget.view["headline"]
    picture = explorer._still()
    picture.render()
    assert_nothing_is_cut_off(picture)
