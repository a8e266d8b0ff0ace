from pathlib import Path

import pytest

from lecture_utils.workbench.reading_options import ReadingOptions
from lecture_utils.workbench.upload import Upload, keep


@pytest.mark.parametrize(
    "typed, codes",
    [
        ("-999, n.a., no answer", ["-999", "n.a.", "no answer"]),
        ("-99,-999,", ["-99", "-999"]),
        ("-99,5; x", ["-99,5", "x"]),
        ("-99 -999 NA", ["-99", "-999", "NA"]),
        ("about 433", ["about 433"]),
        ("9 999", ["9 999"]),
        ("gaps=['-999', \"don't know\"]", ["-999", "don't know"]),
        ("[-1, -2]", ["-1", "-2"]),
        ("don't know, won't say", ["don't know", "won't say"]),
        ('"none, so far", “a; b”', ["none, so far", "a; b"]),
        ("textless, [x]", ["textless", "[x]"]),
    ],
)
def test_lists_as_people_type_them(typed, codes):
    options = ReadingOptions("guess", lambda: None)
    options.controls["gaps"].value = typed
    assert options.arguments() == {"gaps": codes}


def test_an_upload_replaces_nothing_and_stays_in_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kept = [
        keep(name, data) for name, data in [("a.csv", b"1"), ("a.csv", b"2"), ("../a.csv", b"1")]
    ]
    assert kept == [Path("uploads/a.csv"), Path("uploads/a-2.csv"), Path("uploads/a.csv")]
    assert [path.read_bytes() for path in kept] == [b"1", b"2", b"1"]


@pytest.mark.parametrize(
    "size, pieces, words",
    [(200_000_001, [], "limit of 200 MB"), (5, [b"ab", b""], "could not read")],
)
def test_an_upload_that_cannot_arrive_says_why(tmp_path, monkeypatch, size, pieces, words):
    monkeypatch.chdir(tmp_path)
    files, failures = [], []
    upload = Upload("Upload", files.append, failures.append)
    upload._receive(upload, {"turn": 1, "name": "a.csv", "size": size}, [])
    for piece in pieces:
        upload._receive(upload, {"turn": 1}, [memoryview(piece)])
    assert words in failures[0] and not files and not list(tmp_path.iterdir())
