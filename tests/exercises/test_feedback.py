"""Feedback states only what has been shown, for the course's exercises and an instructor's."""

import numpy as np
import pandas as pd
import pytest
import scipy.stats
import sympy as sp
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import lecture_utils as lu
from lecture_utils.exercises.checker import running
from lecture_utils.exercises.checker.matching import was_changed
from lecture_utils.homework.isolation.plain import packed, unpacked

exercises = lu.exercises
WORDS = {"lesson": 1, "task": "A task.", "hints": ["A hint."], "why": "A reason."}
n, i = sp.symbols("n i", integer=True, positive=True)
E = sp.MatrixSymbol("X", n, 2) * sp.MatrixSymbol("theta", 2, 1) - sp.MatrixSymbol("y", n, 1)


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize(
    "name, answer",
    [
        ("normal_equations", lambda X, y: np.matrix(X).I @ y),
        ("cost", lambda X, y, t: np.array([np.sum((X @ t - y) ** 2) / 2])),
        ("one_feature", lambda x, y: (np.polyfit(x, y, 1)[1:], np.polyfit(x, y, 1)[0])),
        ("residual", np.array([[-122]])),
        ("price_gap", "−$13,000"),
        ("price_gap", "-13 000 dollars"),
        ("price_gap", (-13, 000)),
        ("price_gap", "-1.3 × 10⁴"),
        ("real_mail_lost", "5%"),
        ("real_mail_lost", "0,05"),
        ("real_mail_lost", "500*10^-4"),
        ("product_shape", "4 x 4"),
        ("gradient_slip", np.array([4])),
    ],
)
def test_right_answers_in_other_forms(name, answer):
    assert getattr(exercises, name).check(answer).passed


def test_typed_numbers_are_read_as_written():
    small = exercises.NumberExercise("small", answer=1e-4, **WORDS)
    assert small.check("10^-4").passed and small.check("0.01 per cent").passed
    for text in ("10^4", "-10^-4", "1/0", "0.0001 thousand", "", "nan", "1e999"):
        assert not small.check(text).passed


def whole_path(gradient, start, rate, steps):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient(path[-1]))
    return path


def in_place(gradient, start, rate, steps):
    for _ in range(steps):
        start -= rate * gradient(start)
    return start


@pytest.mark.parametrize(
    "name, answer, said",
    [
        ("gradient_descent", whole_path, "Only its last one"),
        ("gradient_descent", in_place, "changes its argument `start`"),
        ("cost", lambda X, y, t: (X @ t - y) ** 2 / 2, "Their sum is the right result"),
        ("cost", lambda X, y, t: sum(E**2) / 2, "`E` from the notebook, where it is made of sympy"),
        ("cost", lambda X, y, t: np.sum(y**2) + t[0], "`X`, which it never uses"),
        ("cost", lu.lecture.cost, "calls `lu.lecture.cost`, the package's finished version"),
        ("with_ones", lambda F: lu.add_ones(F), "calls `lu.add_ones`"),
        ("normal_equations", lambda X, y: np.linalg.lstsq(X, y), "at `[0]` is the right result"),
        ("one_feature", lambda x, y: scipy.stats.linregress(x, y), "whole `LinregressResult`"),
        ("mse_in_symbols", sp.Sum(E[i, 0] ** 2, (i, 1, n)) / n, "count from 0"),
    ],
)
def test_a_cause_that_has_been_shown_is_named(name, answer, said):
    message = getattr(exercises, name).check(answer).message
    assert said in message and f"lu.exercises.{name}.hint()" in message


def test_without_a_cause_only_the_input_and_the_results_are_shown():
    message = exercises.cost.check(lambda X, y, t: np.outer(X @ t, y)).message
    assert "shape (3, 3), but one number" in message and "sum" not in message
    assert all(f"{name} = " in message for name in ("X", "y", "theta", "expected", "yours"))


def test_an_endless_loop_is_stopped(monkeypatch):
    def endless(X, y):
        while True:
            try:
                y = y + 1
            except Exception:
                continue

    monkeypatch.setattr(running, "SECONDS", 0.2)
    assert "still running" in exercises.normal_equations.check(endless).message


def test_sum_refuses_a_symbolic_size_and_still_takes_a_known_one():
    lu.refuse_endless_sums()
    with pytest.raises(TypeError, match="would never end"):
        sum(E**2)
    v = sp.MatrixSymbol("v", 2, 1)
    assert sum(v) == v[0, 0] + v[1, 0]


@pytest.mark.parametrize(
    "pack", [lambda a, b: (a, b), lambda a, b: {"top": a, "rest": b}, lambda a, b: ("top", a, b)]
)
def test_an_instructors_solution_may_return_a_tuple_or_a_dict(pack):
    @exercises.exercise(inputs=lambda rng, n, p: (rng.normal(size=n),), **WORDS)
    def split(x):
        return pack(x[0], x[1:])

    assert split.check(lambda x: pack(x[:1], list(x[1:]))).passed
    for answer in (lambda x: pack(x[0], -x[1:]), lambda x: x, lambda x: 0, lambda x: {"a": x}):
        assert "The first input that goes wrong" in split.check(answer).message


def test_an_answer_that_the_checker_cannot_judge_is_not_called_wrong():
    assert exercises.checkpoint_1.check(sp.Function("f")(n)).status == "undecided"


def test_replacing_a_built_in_exercise_warns():
    with pytest.warns(UserWarning, match="residual is one of the course's own"):
        exercises.NumberExercise("residual", answer=1, **WORDS)
    for _ in range(2):  # running one's own cell again is no news
        exercises.NumberExercise("mine", answer=1, **WORDS)


@pytest.mark.parametrize("cell", ["ex.hint(1)", "ex.hint(1)\nx = 1", "ex.hint(1)\nex.check(...)"])
def test_a_hint_shows_once_wherever_it_stands(cell):
    shell = InteractiveShell.instance()
    try:
        shell.user_ns["ex"] = exercises.residual
        with capture_output() as captured:
            shell.run_cell(cell, store_history=True)
    finally:
        InteractiveShell.clear_instance()
    assert sum("Hint 1" in str(output.data) for output in captured.outputs) == 1


def a_table():
    columns = {"area": [1.5, np.nan], "town": ["north", None], "rooms": [2, 3]}
    return pd.DataFrame(columns, index=pd.period_range("2020-01", periods=2, freq="M"))


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.pop("town"),
        lambda table: table.insert(0, "ones", 1),
        lambda table: table.fillna({"area": 0}, inplace=True),
        lambda table: table.replace("north", "south", inplace=True),
        lambda table: setattr(table, "index", table.index[::-1]),
    ],
)
def test_a_table_that_was_changed_in_place_is_noticed(change):
    table = a_table()
    assert not was_changed(a_table(), table)
    assert not was_changed(a_table(), unpacked(packed(table)))  # as it comes back from a sandbox
    change(table)
    assert was_changed(a_table(), table)


def test_a_dict_or_a_list_of_numbers_that_was_changed_in_place_is_noticed():
    before = {"rate": 0.1, "start": np.zeros(2)}
    assert not was_changed(before, {"start": np.zeros(2), "rate": 0.1})
    assert was_changed(before, {"rate": 0.2, "start": np.zeros(2)})
    assert was_changed(before, {"rate": 0.1, "start": np.ones(2)})
    assert was_changed(before, {"rate": 0.1}) and was_changed([2, 1], [1, 2])
