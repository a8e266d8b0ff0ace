"""Every exact-looking number in a lesson's words is one that the lesson or a test works out."""

import html
import re
from decimal import Decimal

import pytest

from lecture_utils.course.lessons import lesson_paths
from lecture_utils.predictions.ask import Prediction

from .running import cells, run_all
from .worked_out import WORKED_OUT

NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?")
NAMES = re.compile(
    r"(?i:lessons? \d+(?: (?:and|to) \d+)?)|\]\(.*?\)|`.*?`|CS \d+/\d+|\b(?:19|20)\d\d\b"
)


def numbers_in(text):
    return [Decimal(found.replace(",", "")) for found in NUMBER.findall(text.replace("{,}", ","))]


def questions(number):
    return [value for _, _, value in run_all(number)[1] if isinstance(value, Prediction)]


def claimed(number):
    """Numbers with decimals or three digits that count. An exercise's own are given, not found."""
    texts = [cell.source for cell in cells(lesson_paths()[number], "markdown")]
    for question in (asked.question for asked in questions(number)):
        texts += [question.get(part, "") for part in ("why", "low", "high")]
        texts += [*question.get("choices", {}).values(), str(question["answer"])]
    prose = " ".join(NAMES.sub("", text) for text in texts if not text.startswith("### Exercise"))
    return {x for x in numbers_in(prose) if x % 1 or len(x.normalize().as_tuple().digits) > 2}


def in_view(number):
    texts = []
    for source, printed, value in run_all(number)[1]:
        results = value.results if isinstance(value, Prediction) else [value]
        texts += [source, printed, *map(repr, results), str(getattr(value, "caption", ""))]
    return numbers_in(html.unescape(" ".join(texts)))


def rounds_to(value, stated):
    return abs(abs(Decimal(value)) - stated) <= Decimal("0.5000001").scaleb(
        stated.as_tuple().exponent
    )


@pytest.mark.parametrize("number", range(len(lesson_paths())))
def test_each_number_in_the_prose_is_in_an_output_or_worked_out(number):
    found = in_view(number)
    elsewhere = {Decimal(text): how for text, how in WORKED_OUT.get(number, {}).items()}
    missing = {x for x in claimed(number) if not any(rounds_to(value, x) for value in found)}
    assert sorted(missing - set(elsewhere)) == []
    for stated, how in elsewhere.items():
        assert stated in claimed(number), f"{stated} is no longer in the lesson"
        assert rounds_to(float(how()), stated)


@pytest.mark.parametrize("number", range(len(lesson_paths())))
def test_a_numerical_answer_is_the_result_shown_with_it(number):
    for asked in questions(number):
        if "close" in asked.question:
            answer, (low, high) = asked.question["answer"], asked.question["close"]
            assert Decimal(str(answer)) in numbers_in(str(asked.results)) and low < answer < high
