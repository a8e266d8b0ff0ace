"""Describe the public interface as plain data, so that a release's can be kept and compared."""

import argparse
import inspect

import sympy as sp

import lecture_utils as lu
from lecture_utils import cli


def parameters(function):
    """Each argument as [name, kind, default], where "required" stands for no default."""
    return [
        [name, p.kind.name, "required" if p.default is p.empty else repr(p.default)]
        for name, p in inspect.signature(function).parameters.items()
    ]


def find(path):
    """The object that a dotted path such as "explore.line_fit" names."""
    found = lu
    for name in path.split("."):
        found = getattr(found, name)
    return found


def results():
    """One of each kind of object that a documented call returns."""
    houses, sales = lu.datasets.houses(), lu.datasets.ames_classes()
    z = sp.Symbol("z")
    derivation = lu.Derivation(2 * z).step(z + z, "a reason")
    cv = lu.cross_validate(sales.X, sales.y, estimator=lu.fit_logistic)
    bench = lu.explore.workbench()
    return {
        "data set": houses,
        "fit": lu.fit(houses.X, houses.y),
        "cross-validation": lu.cross_validate(houses.X, houses.y, k="loo"),
        "cross-validation of classes": cv,
        "fold": cv.folds[0],
        "logistic fit": lu.fit_logistic(sales.X, sales.y),
        "descent": lu.gradient_descent(sales.X, sales.y, 0.001),
        "scaler": lu.fit_scaler(houses.X),
        "derivation": derivation,
        "step": derivation.steps[0],
        "gradient check": lu.check_identity(1),
        "trace check": lu.check_trace_properties(),
        "explorer": lu.explore.first_slider(),
        "dragging": lu.explore.drag_points(),
        "workbench": bench,
        "study": bench.study,
        "picture": lu.plots.projection(),
        "exercise": lu.exercises.residual,
        "verdict": lu.exercises.residual.check(...),
        "hint": lu.exercises.residual.hint(1),
    }


def commands():
    """Each command's positional arguments in order, and its flags with their defaults."""
    (choice,) = [a for a in cli._parser()._actions if isinstance(a, argparse._SubParsersAction)]
    return {
        name: {
            "positional": [
                [a.metavar, a.nargs, str(a.default)]
                for a in parser._actions
                if not a.option_strings
            ],
            "flags": {
                flag: [a.nargs, str(a.default)]
                for a in parser._actions
                for flag in a.option_strings
            },
        }
        for name, parser in choice.choices.items()
    }
