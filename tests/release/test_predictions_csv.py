"""The CSV that the workbench saves keeps its released columns."""

import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lecture_utils as lu

TABLE = "x,sold,price\n1,no,3\n2,yes,5\n?,no,6\n3,no,7\n4,yes,9\n5,yes,11\n6,no,13\n7,yes,15\n"


def saved(folder, **choices):
    (folder / "table.csv").write_text(TABLE)
    bench = lu.explore.workbench(folder / "table.csv")
    for name, value in choices.items():
        bench.controls[name].value = value
    bench.save(folder / "saved.csv")
    return folder / "saved.csv"


@pytest.mark.parametrize(
    "choices, header",
    [
        ({}, "row,x,sold,price,predicted price"),
        ({"target": "sold", "ridge": 1}, "row,x,price,sold,predicted sold,probability of yes"),
    ],
)
def test_the_header_is_as_released(tmp_path, choices, header):
    first_line = saved(tmp_path, **choices).read_bytes().splitlines()[0]
    assert first_line == header.encode("utf-8-sig")


def test_rows_count_from_one_and_hold_held_out_predictions(tmp_path):
    table = pd.read_csv(saved(tmp_path))
    assert table["row"].tolist() == [1, 2, 4, 5, 6, 7, 8]
    assert_allclose(table["predicted price"], 1 + 2 * table["x"])
