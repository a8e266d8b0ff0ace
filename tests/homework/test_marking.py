"""Real nbgrader, from `new` to marks.csv, on a class with every kind of submission."""

import os
import shutil
import signal
import subprocess
import sys
import time

import nbformat
import numpy as np
import psutil
import pytest
from nbgrader.api import Gradebook

from lecture_utils.homework import problems
from lecture_utils.homework.identity import generator

from .classroom import (
    COMMAND,
    NAME,
    answered,
    cell,
    files_in,
    hand_in,
    homework,
    marks,
    notebook_of,
)

AUTOMATIC, LIMITS = 42, ["--seconds", 6, "--megabytes", 600]
FIRST = "grad(1/2 (X theta - y)' W (X theta - y), theta)"
EXPANDED = "= 1/2 grad(theta'X'W X theta - 2 y'W X theta + y'W y, theta)"
WITH_INTERCEPT = "def through_origin(x, y):\n    return np.polyfit(x, y, 1)[0]"


def lines(*steps):
    return 'weighted_gradient = """\n{}\n"""'.format("\n".join([FIRST, *steps]))


def slope_of(course, student):
    problem = next(iter(problems.load(course / "problems" / f"{NAME}.py").marks))
    return np.polyfit(*problem.data(generator(student, "own_slope")), 1)[0]


def submissions(course):
    right = answered(course)
    slope = f"own_slope = {slope_of(course, 'student-01'):.5f}"
    yield "student-01", answered(course, own_slope=slope)
    yield "copied", answered(course, own_slope=slope, identity="student_id = 'student-01'")
    wrong_step = lines(EXPANDED, "= X'W X theta + X'W y", "= X'W (X theta + y)")
    yield "mistaken", answered(course, through_origin=WITH_INTERCEPT, weighted_gradient=wrong_step)
    undecided = lines(EXPANDED, "= (X'W X theta - X'W y) sum(ones(99)) / 99", "= X'W (X theta - y)")
    yield "undecided", answered(course, through_origin=WITH_INTERCEPT, weighted_gradient=undecided)
    yield "untouched", notebook_of(course, "release")
    yield "no-cells", nbformat.v4.new_notebook()
    yield "corrupt", nbformat.writes(right)[:3000]

    loop = "new_units = 2160\nwhile True:\n    print('again')"
    stubborn = "import time\nwhile True:\n    try: time.sleep(1)\n    except BaseException: pass"
    yield "looping", answered(course, new_units=loop, baseline_loo=stubborn)
    hog = "def through_origin(x, y):\n    return [np.ones(10**7) for _ in range(500)]"
    yield "greedy", answered(course, through_origin=hog, new_units="import os; os._exit(1)")

    lacking = answered(course, own_two_fold="")
    moved = nbformat.v4.new_code_cell(cell(lacking, "baseline_loo-answer").source)
    lacking.cells[lacking.cells.index(cell(lacking, "baseline_loo-answer"))] = moved
    for key in ("imports", "through_origin", "new_units-answer", "own_slope-data"):
        lacking.cells.remove(cell(lacking, key))
    cell(lacking, "own_two_fold").source = "6"
    cell(lacking, "own_two_fold").metadata |= {"tags": ["skip-execution"], "nbgrader": {}}
    yield "deleted-cells", lacking


@pytest.fixture(scope="module")
def marked(released, tmp_path_factory):
    course = shutil.copytree(released, tmp_path_factory.mktemp("marked") / "my course")
    for student, notebook in submissions(course):
        hand_in(course, student, notebook)
    hand_in(course, "=renamed[1]", answered(course), file="drafts/Untitled (2).ipynb")
    for name in ("lecture-b", "part-two"):
        hand_in(course, "student-01", notebook_of(course, name=name), name=name)
    (course / "submitted" / "007").mkdir()
    before = files_in(course / "submitted")
    printed = homework("mark", course, *LIMITS)
    assert files_in(course / "submitted") == before and "13/13" in printed
    return course


@pytest.mark.parametrize(
    ("student", "lost", "words"),
    [
        ("student-01", 0, "Still to mark by hand: sorted_folds."),
        ("copied", 5, "not the one it was sent under"),
        ("mistaken", 5 + 6, ""),
        ("undecided", 5 + 6, "Look at weighted_gradient, which may deserve more than 3"),
        ("untouched", AUTOMATIC, "blank"),
        ("no-cells", AUTOMATIC, "blank"),
        ("corrupt", AUTOMATIC, "corrupt"),
        ("'=renamed[1]", 0, "Untitled (2).ipynb in place of"),
        ("'007", AUTOMATIC, "Nothing was handed in"),
        ("looping", 6, "new_units-answer ran for more than 6 s"),
        ("looping", 6, "baseline_loo-answer ran for more than 3 s"),
        ("greedy", 5 + 4, "through_origin needed more than 600 MB"),
        ("greedy", 5 + 4, "crash or quit"),
        ("deleted-cells", 4 + 6, "Missing cells were put back"),
    ],
)
def test_each_student_has_a_row_with_a_score_and_a_reason(marked, student, lost, words):
    table = marks(marked)
    assert list(table) == ["assignment", "score", "out_of", "note"] and len(table) == 12
    assert table.loc[student, ["score", "out_of"]].tolist() == [AUTOMATIC - lost, 50]
    assert words in table.loc[student, "note"]


@pytest.mark.parametrize("name", ["lecture-b", "part-two"])
def test_the_samples_own_answers_earn_every_automatic_mark(marked, name):
    assert marks(marked, name).loc["student-01", "score"] == AUTOMATIC >= 0.8 * 50


def test_feedback_and_the_report_name_the_mistake(marked):
    cause = "That is the slope of a line with an intercept."
    assert cause in (marked / "feedback/mistaken" / NAME / f"{NAME}.html").read_text("utf-8")
    row = f"<td>2</td><td><code>through_origin</code></td><td><p>{cause}"
    assert row in (marked / "report.html").read_text("utf-8")


def test_marks_given_by_hand_survive_marking_again(marked, tmp_path):
    course = shutil.copytree(marked, tmp_path / "again")
    for student in set(os.listdir(course / "submitted")) - {"undecided"}:
        shutil.rmtree(course / "submitted" / student)
    with Gradebook(f"sqlite:///{course}/gradebook.db", "linear-regression") as book:
        for problem, score in [("weighted_gradient", 9), ("sorted_folds", 7)]:
            grade = book.find_grade(problem, NAME, NAME, "undecided")
            assert grade.needs_manual_grade
            grade.manual_score = score
        book.db.commit()
    homework("mark", course, "--again")
    assert marks(course).loc["undecided", ["score", "note"]].tolist() == [AUTOMATIC - 5 + 7, ""]
    assert "44.0 / 50.0" in (course / "feedback/undecided" / NAME / f"{NAME}.html").read_text(
        "utf-8"
    )


def test_nbgraders_own_commands_work_in_the_folder(course):
    hand_in(course, "student-02", answered(course, new_units="new_units = 180"))
    for step in (["generate_assignment", "-f", NAME], ["autograde", NAME], ["export"]):
        subprocess.run([sys.executable, "-m", "nbgrader", *step], cwd=course, check=True)
    assert f"{AUTOMATIC - 4:.1f},50.0" in (course / "grades.csv").read_text("utf-8")


def test_an_interrupted_marking_goes_on_where_it_stopped(course):
    slow = (
        "import os, time\nwhile os.path.exists('../../../wait'): time.sleep(0.1)\nnew_units = 2160"
    )
    hand_in(course, "student-01", answered(course))
    hand_in(course, "student-02", answered(course, new_units=slow))
    (course / "wait").touch()
    command = [*COMMAND, "mark", str(course), "--seconds", "100"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as marking:
        end = time.monotonic() + 90
        while not (course / "feedback/student-01").exists() and time.monotonic() < end:
            time.sleep(0.1)
        family = psutil.Process(marking.pid).children(recursive=True)
        marking.send_signal(signal.SIGINT)
        assert "Run the same command" in marking.communicate(timeout=30)[1]
    assert not [p for p in family if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]

    (course / "wait").unlink()
    first = course / "autograded/student-01" / NAME / f"{NAME}.ipynb"
    made = first.stat().st_mtime_ns
    homework("mark", course, "--seconds", 100)
    assert marks(course)["score"].tolist() == [AUTOMATIC] * 2 and first.stat().st_mtime_ns == made
