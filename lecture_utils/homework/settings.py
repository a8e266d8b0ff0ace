"""nbgrader's settings for a course. Its own commands read the same file as ours do."""

from pathlib import Path
from typing import Any

from nbgrader import preprocessors
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from traitlets.config.loader import PyFileConfigLoader

from .pages import FeedbackExporter
from .running import ExecuteWithinLimits
from .sheets import NO_TEXT, STUB
from .steps import ForgetOrigins, RestoreCells, SaveGrades

FILE = "nbgrader_config.py"
TEMPLATE = """from lecture_utils.homework.settings import configure

c = get_config()  # noqa: F821
configure(c, __file__)
c.CourseDirectory.course_id = "linear-regression"

# `lecture-utils homework mark --seconds N --megabytes N` overrides these.
c.ExecuteWithinLimits.seconds = 20  # for one cell
c.ExecuteWithinLimits.megabytes = 1000  # for one notebook
"""


def configure(c: Any, file: str) -> None:
    """Add our steps to nbgrader's own."""
    c.CourseDirectory.root = str(Path(file).resolve().parent)
    c.ClearSolutions.code_stub, c.ClearSolutions.text_stub = {"python": STUB}, NO_TEXT
    c.GenerateAssignment.preprocessors = [ForgetOrigins, *_steps(GenerateAssignment.preprocessors)]
    c.Autograde.sanitize_preprocessors = [RestoreCells, *_steps(Autograde.sanitize_preprocessors)]
    ours = {preprocessors.Execute: ExecuteWithinLimits, preprocessors.SaveAutoGrades: SaveGrades}
    running = _steps(Autograde.autograde_preprocessors)
    c.Autograde.autograde_preprocessors = [ours.get(step, step) for step in running]
    showing = _steps(GenerateFeedback.preprocessors)
    c.GenerateFeedback.preprocessors = [preprocessors.ClearHiddenTests, *showing]
    c.GenerateFeedback.exporter_class = FeedbackExporter


def _steps(setting: Any) -> list[Any]:
    return list(setting.default())


def load(folder: Path) -> Any:
    if not (folder / FILE).exists():
        raise ValueError(f"{folder} is no course yet. Run: lecture-utils homework new {folder}")
    return PyFileConfigLoader(str(folder.resolve() / FILE)).load_config()
