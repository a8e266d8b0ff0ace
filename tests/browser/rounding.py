"""`step_size` plots rounding error itself, which differs from one processor to the next."""

import json
from itertools import product
from unittest.mock import patch

import numpy as np

from lecture_utils.course.lessons import lesson_paths
from lecture_utils.explore import gradients

from ..course.running import cells

# A hundred or so roundings in f, divided by the step.
ROUNDING = 1e-14 / 10.0**gradients.EXPONENTS


def stored_measurements():
    (cell,) = (c for c in cells(lesson_paths()[3], "code") if "explore.step_size" in c.source)
    nodes = json.loads(cell.outputs[0].metadata.explorer)["nodes"]
    (table,) = (node["data"] for node in nodes if node["op"] == "row" and len(node["args"]) == 3)
    rows = [table["rows"][place] for place in table["places"]]
    return dict(zip(product(*table["options"]), rows, strict=True))


def assert_only_rounding_differs(stored, today):
    assert stored["name"] == today["name"] and np.array_equal(stored["claimed"], today["claimed"])
    for curve in ("one_sided", "central"):
        errors = np.power(10.0, [stored[curve], today[curve]])
        assert np.allclose(*errors, rtol=0.03, atol=ROUNDING)  # logarithms have two decimals
    for was, now, rounding in zip(stored["error"], today["error"], ROUNDING, strict=True):
        assert was == now or abs(float(was) - float(now)) <= rounding
    long_steps = ROUNDING < 1e-8
    for field in ("shrink", "slopes"):
        values = np.reshape([stored[field], today[field]], (2, len(long_steps), -1))
        assert np.array_equal(*values[:, long_steps])


def step_size_with_stored_rounding():
    """Today's explorer with lesson 03's stored measurements, each held against a new one."""
    rows, measure = stored_measurements(), gradients._errors

    def recalled(*setting):
        today = measure(*setting)
        stored = dict(zip(today, rows[setting], strict=True))
        assert_only_rounding_differs(stored, today)
        return stored

    with patch.object(gradients, "_errors", recalled):
        return gradients.step_size()
