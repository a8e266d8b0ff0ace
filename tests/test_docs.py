import importlib.util
import re
from pathlib import Path

import numpy as np

import lecture_utils as lu
from lecture_utils.exercises.checker.base import REGISTRY

DOCS = Path(__file__).parent.parent / "docs"


def test_the_documented_exercise_works(tmp_path):
    example = re.search(r"```python\n(.*?)```", (DOCS / "exercises.md").read_text("utf-8"), re.S)
    (tmp_path / "mine.py").write_text(example[1], "utf-8")
    spec = importlib.util.spec_from_file_location("mine", tmp_path / "mine.py")
    spec.loader.exec_module(importlib.util.module_from_spec(spec))
    rmse = REGISTRY.pop("rmse")
    assert rmse.check(lambda y, q: np.linalg.norm(y - q) / len(y) ** 0.5).passed
    assert "That is the MSE" in rmse.check(lambda y, q: (y - q) @ (y - q) / len(y)).message
    assert "def rmse(y, predictions):\n    return np.sqrt" in rmse.solution().message


def test_the_reference_names_everything_public():
    pages = "".join(
        (DOCS / name).read_text("utf-8") for name in ("reference.md", "tables.md", "exercises.md")
    )
    for module in (lu, lu.lecture, lu.datasets, lu.explore, lu.plots, lu.exercises):
        assert [name for name in module.__all__ if not re.search(rf"[`.]{name}\b", pages)] == []
