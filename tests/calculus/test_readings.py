"""Each case is read as people read it, asked about, or left undecided."""

import pytest

import lecture_utils as lu

from .reading_cases import conditions, definitions, derivatives, layout, operations

SUBJECTS = (conditions, definitions, derivatives, layout, operations)
READ = [(case, x.SHAPES) for x in SUBJECTS for case in x.READ]
ASKED = [(*case, x.SHAPES) for x in SUBJECTS for case in x.ASKED]
LEFT_OPEN = [(case, x.SHAPES) for x in SUBJECTS for case in getattr(x, "LEFT_OPEN", [])]


def derive(case, shapes):
    text, *assumed = case.split(" @ ")
    return lu.derive(text.replace(" ; ", "\n"), assume=assumed, **shapes)


def statuses(case, shapes):
    return [step.status for step in derive(case, shapes).steps]


@pytest.mark.parametrize(("case", "shapes"), READ)
def test_it_is_read_as_people_read_it(case, shapes):
    """The case holds «right | wrong». With the one it is accepted, and with the other rejected."""
    before, _, rest = case.partition("«")
    choices, _, after = rest.partition("»")
    right, wrong = choices.split(" | ")
    assert set(statuses(before + right + after, shapes)) == {"accepted"}
    assert "rejected" in statuses(before + wrong + after, shapes)


@pytest.mark.parametrize(("case", "words", "shapes"), ASKED)
def test_what_is_in_doubt_is_asked_about(case, words, shapes):
    with pytest.raises(ValueError) as caught:
        derive(case, shapes)
    assert words in str(caught.value).splitlines()[0]


@pytest.mark.parametrize(("case", "shapes"), LEFT_OPEN)
def test_what_may_be_right_is_neither_accepted_nor_condemned(case, shapes):
    found = statuses(case, shapes)
    assert "undecided" in found and "rejected" not in found
