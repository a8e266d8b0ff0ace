"""marks.csv and its copy stay in step, wherever the writing of them is cut short."""

import pandas as pd
import pytest

from lecture_utils.homework import marks_file
from lecture_utils.homework.layout import MEMORY, Submission
from lecture_utils.homework.marks_file import MarksFile
from lecture_utils.homework.results import Outcome


def mark(course, *scores):
    outcomes = [
        Outcome(Submission(course, f"student-0{number}", "week-1"), score, 10, [])
        for number, score in enumerate(scores, 1)
    ]
    MarksFile.read(course).write(outcomes)


@pytest.mark.parametrize("writes_done", [0, 1, 2])
def test_a_failed_writing_makes_no_edit_and_loses_none(tmp_path, monkeypatch, writes_done):
    (tmp_path / MEMORY).mkdir()
    mark(tmp_path, 1, 2)
    path = tmp_path / "marks.csv"
    path.write_bytes(path.read_bytes().replace(b",2.0,", b",9,"))
    write_whole = marks_file.write_whole

    for scores in [(3, 4), (5, 6)]:
        done = []

        def until_the_disk_is_full(*arguments, done=done, **options):
            if len(done) == writes_done:
                raise OSError("No space left on device")
            done.append(write_whole(*arguments, **options))

        with monkeypatch.context() as patch, pytest.raises(OSError):
            patch.setattr(marks_file, "write_whole", until_the_disk_is_full)
            mark(tmp_path, *scores)

    mark(tmp_path, 7, 8)
    assert list(pd.read_csv(path)["score"]) == [7, 9]


def test_new_scores_are_no_edits_if_the_program_stops_just_after_writing_them(
    tmp_path, monkeypatch
):
    (tmp_path / MEMORY).mkdir()
    mark(tmp_path, 1, 2)
    write_whole = marks_file.write_whole

    def stop_after_marks_csv(path, *arguments, **options):
        write_whole(path, *arguments, **options)
        if path == tmp_path / "marks.csv":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(marks_file, "write_whole", stop_after_marks_csv)
        mark(tmp_path, 3, 4)

    mark(tmp_path, 5, 6)
    assert list(pd.read_csv(tmp_path / "marks.csv")["score"]) == [5, 6]
