"""What the tests of reading share. In a text, ; ends a line, and what follows @ is assumed."""

import pytest

import lecture_utils as lu


def derive(case, shapes):
    text, *assumed = case.split(" @ ")
    return lu.derive(text.replace(" ; ", "\n"), assume=assumed, **shapes)


def statuses(case, shapes):
    return [step.status for step in derive(case, shapes).steps]


def check_twins(case, shapes):
    """The case holds «right | wrong». With the one it is accepted, and with the other rejected."""
    before, _, rest = case.partition("«")
    choices, _, after = rest.partition("»")
    right, wrong = choices.split(" | ")
    assert set(statuses(before + right + after, shapes)) == {"accepted"}
    assert "rejected" in statuses(before + wrong + after, shapes)


def check_question(case, words, shapes):
    with pytest.raises(ValueError) as caught:
        derive(case, shapes)
    assert words in str(caught.value).splitlines()[0]
