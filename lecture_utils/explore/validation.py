"""The explorers of cross-validation: folds, degree, ridge strength and choice of features."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection

from .. import datasets
from .._display import collected_warnings, count, number
from .._widgets import switch
from ..models.cross_validation import cross_validate
from ..models.linear import fit
from ..plots.picture import (
    BLUE,
    CHOICE,
    CLOUD,
    DOTS,
    GREY,
    INK,
    MODEL,
    PALE,
    RESIDUALS,
    VERMILION,
    Picture,
    power_of_ten,
    sticks,
)
from .explorer import Explorer, choice, counter


def _box(left: float, right: float, top: float, bottom: float) -> list[tuple[float, float]]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


class FoldByFold(Picture):
    alt = (
        "Left: twenty sales, with one fold's test rows marked and the line fitted to the others. "
        "Middle: which rows each fold tests. Right: each fold's error beside the pooled error."
    )
    n = 20

    def __init__(self) -> None:
        super().__init__(height=360)
        sales = datasets.ames().table.iloc[::150].sort_values("area", kind="stable")
        self.x, self.y = sales["area"].to_numpy(), sales["price"].to_numpy() / 1000
        data, table, scores = self.panels(
            ("living area (ft²)", "price ($1000s)"),
            ("rows, by area", "fold (1 at the top)"),
            ("test RMSE ($1000s)", ""),
            widths=[2, 1, 1.1],
        )
        self.ends = np.array([0.85 * self.x.min(), 1.05 * self.x.max()])
        data.set(xlim=self.ends, ylim=(0, 1.25 * self.y.max()))
        self.residuals = self.moving_line(data, **RESIDUALS)
        self.line = self.moving_line(data, "this fold's fit", **MODEL)
        self.train = self.moving_line(data, "train", **{**DOTS, "color": GREY, "mfc": "white"})
        self.test = self.moving_line(data, "test", **{**DOTS, "color": VERMILION, "marker": "s"})

        table.set(
            xlim=(0.5, self.n + 0.5),
            ylim=(1, 0),
            yticks=[],
            xticks=[1, 10, 20],
            facecolor="#F2F2F2",
        )
        scores.set(xlim=(0, 200), ylim=(1, 0), yticks=[], xticks=[0, 100, 200])
        self.cells = self.moving(PolyCollection([]))
        self.bars = self.moving(PolyCollection([]))
        table.add_collection(self.cells)
        scores.add_collection(self.bars)
        self.outline = self.moving_line(table, color=INK, linewidth=2, clip_on=False)
        self.pooled = self.moving_line(scores, "pooled", color=INK, linewidth=2, linestyle="--")

    def update(self, k: int, fold: int, shuffle: bool, seed: int) -> None:
        cv = cross_validate(self.x, self.y, k, shuffle, seed)
        folds, chosen = cv.folds[:], cv.folds[fold - 1]
        train, test = chosen.train, chosen.test
        self.train.set_data(self.x[train], self.y[train])
        self.test.set_data(self.x[test], self.y[test])
        self.line.set_data(self.ends, fit(self.x[train], self.y[train]).predict(self.ends))
        self.residuals.set_data(*sticks(self.x[test], self.y[test], cv.predictions[test]))

        bands = [((i + 0.08) / k, (i + 0.92) / k) for i in range(k)]
        colours = [VERMILION if i == fold - 1 else GREY for i in range(k)]
        tested = [(i, row) for i in range(k) for row in folds[i].test]
        self.cells.set_verts([_box(row + 0.56, row + 1.44, *bands[i]) for i, row in tested])
        self.cells.set_facecolor([colours[i] for i, _ in tested])
        self.bars.set_verts([_box(0, folds[i].test_mse ** 0.5, *bands[i]) for i in range(k)])
        self.bars.set_facecolor(colours)
        frame = _box(0.5, self.n + 0.5, (fold - 1) / k, fold / k)
        self.outline.set_data(*np.transpose(frame + frame[:1]))
        self.pooled.set_data([cv.mse**0.5] * 2, [0, 1])
        self.caption.set_text(
            f"fold {fold} of {k}:  train RMSE {chosen.train_mse**0.5:.1f},  "
            f"test RMSE {chosen.test_mse**0.5:.1f}        pooled RMSE {cv.mse**0.5:.1f}"
        )


class Flexibility(Picture):
    """A polynomial through the wave, beside its errors over a range of one setting."""

    def __init__(self, label: str, settings: Sequence[float]) -> None:
        super().__init__()
        wave = datasets.wave()
        self.settings = list(settings)
        self.grid = np.linspace(-1.05, 1.05, 300)
        self.fits = [fit(wave.X, wave.y, **self.options(s)) for s in settings]
        self.errors = [cross_validate(wave.X, wave.y, **self.options(s)).mse for s in settings]

        left, self.right = self.panels(
            (wave.label("x"), wave.label("y")), (label, "MSE (log scale)")
        )
        left.set(xlim=(-1.05, 1.05), ylim=(-2.2, 2.2))
        left.plot(wave.X["x"], wave.y, **{**DOTS, "markersize": 6})
        self.curve = self.moving_line(left, "fit to all rows", **MODEL)
        training = [model.mse for model in self.fits]
        self.right.plot(settings, np.log10(training), "--", color=GREY, lw=2.5, label="training")
        self.right.plot(
            settings, np.log10(self.errors), color=VERMILION, lw=2.5, label="10-fold validation"
        )
        top = int(np.ceil(np.log10(max(self.errors))))
        self.right.set_yticks(range(-2, top + 1), [number(10.0**e) for e in range(-2, top + 1)])
        self.points = self.moving_line(self.right, **CHOICE)

    def options(self, setting: Any) -> dict[str, Any]:
        raise NotImplementedError

    def show(self, setting: float, words: str) -> None:
        i = self.settings.index(setting)
        self.curve.set_data(self.grid, self.fits[i].predict(self.grid))
        errors = self.fits[i].mse, self.errors[i]
        self.points.set_data([setting] * 2, np.log10(errors))
        self.caption.set_text(
            f"{words}:   training MSE {errors[0]:.3f},   validation MSE {errors[1]:.3f}"
        )


class Degree(Flexibility):
    alt = (
        "Left: 24 noisy points and a fitted polynomial. Right: training error falls with every "
        "degree, while validation error falls, then climbs steeply."
    )

    def __init__(self) -> None:
        super().__init__("degree", range(1, 13))
        self.right.set_xticks([1, 3, 6, 9, 12])

    def options(self, setting: int) -> dict[str, Any]:
        return {"degree": setting}

    def update(self, degree: int) -> None:
        self.show(degree, f"degree {degree}")


class Ridge(Flexibility):
    alt = (
        "Left: a degree 12 polynomial through 24 noisy points, smoothed by ridge. Right: training "
        "error rises with the ridge strength, while validation error is lowest in between."
    )

    def __init__(self) -> None:
        super().__init__("ridge strength λ", range(-9, 4))
        self.right.set_xticks(range(-9, 4, 3))
        self.right.xaxis.set_major_formatter(power_of_ten)

    def options(self, setting: int) -> dict[str, Any]:
        return {"degree": 12, "ridge": 10.0**setting}

    def update(self, strength: int) -> None:
        self.show(strength, f"λ = {power_of_ten(strength)}")


class FeatureChoice(Picture):
    alt = (
        "Left: actual against predicted price for every Ames sale, each predicted while held out. "
        "Right: the residuals against the prediction, spreading out as the price rises."
    )

    def __init__(self) -> None:
        super().__init__(height=340)
        self.ames = datasets.ames()
        predicted = "held-out prediction ($1000s)"
        left, right = self.panels((predicted, "price ($1000s)"), (predicted, "residual ($1000s)"))
        left.set(xlim=(-60, 800), ylim=(0, 800))
        right.set(xlim=(-60, 800), ylim=(-650, 650))
        left.axline((0, 0), slope=1, color=PALE, linewidth=3)
        right.axhline(0, color=PALE, linewidth=3)
        look = {**CLOUD, "color": BLUE, "markersize": 3}
        self.prices, self.residuals = (
            self.moving_line(left, **look),
            self.moving_line(right, **look),
        )

    def update(self, **used: bool) -> None:
        names = [name for name in used if used[name]]
        with collected_warnings():  # one neighbourhood has one sale; lesson 08 shows that warning
            cv = cross_validate(self.ames.X[names], self.ames.y, fill_gaps=True)
        predicted, actual = cv.predictions / 1000, self.ames.y.to_numpy() / 1000
        self.prices.set_data(predicted, actual)
        self.residuals.set_data(predicted, actual - predicted)
        self.caption.set_text(
            f"{count(len(names), 'feature')}:   10-fold RMSE ${cv.mse**0.5:,.0f},   "
            f"R² = {number(round(cv.r2, 3))}"
        )


def folds() -> Explorer:
    """Step through the folds of a cross-validation, each with its own line and error."""
    picture = FoldByFold()
    controls = {
        "k": counter("K", 5, (2, picture.n), 400),
        "fold": counter("fold", 1, (1, 5), 400),
        "shuffle": switch("shuffle", True),
        "seed": counter("seed", 0, (0, 9), 300),
    }

    def keep_the_fold_within_k() -> None:
        controls["fold"].max = controls["k"].value
        controls["seed"].disabled = not controls["shuffle"].value

    return Explorer(picture, controls, play=("fold", 900), constrain=keep_the_fold_within_k)


def degree() -> Explorer:
    """Raise a polynomial's degree, and watch training and validation error part."""
    return Explorer(Degree(), {"degree": counter("degree", 1, (1, 12), 520)})


def ridge() -> Explorer:
    """Calm a degree 12 polynomial with a ridge penalty."""
    picture = Ridge()
    steps = [(power_of_ten(exponent), exponent) for exponent in picture.settings]
    return Explorer(picture, {"strength": choice("ridge strength λ", -9, steps)})


def features() -> Explorer:
    """Choose features of the Ames sales, and see the cross-validated error."""
    picture = FeatureChoice()
    return Explorer(picture, {name: switch(name, name == "area") for name in picture.ames.X})
