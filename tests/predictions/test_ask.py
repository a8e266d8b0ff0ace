import pytest
from bs4 import BeautifulSoup

import lecture_utils as lu
from lecture_utils.predictions.ask import built_in

MINE = {"choices": {"<b>up</b>": "It is.", "down": "No."}, "answer": "<b>up</b>", "why": "a < b"}


@pytest.mark.parametrize("name", built_in())
def test_without_a_script_the_answer_lies_in_a_closed_fold(name):
    page = BeautifulSoup(lu.ask(name, "the result")._repr_html_(), "html.parser")
    page.script.extract()
    fold = page.details.extract()
    assert not fold.has_attr("open") and "the result" in fold.text
    assert built_in()[name]["why"] in fold.text
    offered = "".join(built_in()[name].get("choices", ["Write down a number."]))
    assert page.text == offered


def test_an_instructors_text_stays_text():
    page = BeautifulSoup(lu.ask(MINE, "</details><i>x</i>")._repr_html_(), "html.parser")
    assert not page.select("b, i") and "</details><i>x</i>" in page.details.text


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("levr", "no question 'levr'"),
        ({"answer": 3, "why": ""}, "lacks 'close', 'high' and 'low'"),
        ({**MINE, "answer": "left"}, "not one of the choices"),
    ],
)
def test_a_faulty_question_is_refused(question, message):
    with pytest.raises(ValueError, match=message):
        lu.ask(question)
