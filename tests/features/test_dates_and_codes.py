import datetime

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lecture_utils as lu

DAYS = pd.Series(
    pd.to_datetime(["2020-01-01", "2022-01-01", "2024-01-01", "2021-06-01"]), name="day"
)
LEVEL = 5 + 2 * (DAYS - DAYS[0]).dt.days.to_numpy() / 365.25
KINDS = {
    "series": DAYS,
    "array": DAYS.to_numpy("datetime64[D]"),
    "dates": [day.date() for day in DAYS],
    "zoned": DAYS.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"),
    "periods": DAYS.dt.to_period("M"),
}


@pytest.mark.parametrize("days", KINDS.values(), ids=KINDS)
def test_dates_count_in_years_since_the_first(days):
    fit = lu.fit(days, LEVEL)
    assert_allclose(fit.theta, [5, 2])
    assert fit.equation.endswith("in years since 2020-01-01")
    for later in (["2028-01-01"], [datetime.date(2028, 1, 1)], pd.to_datetime(["2028-01-01"])):
        assert_allclose(fit.predict(later), [21])
    assert_allclose(lu.cross_validate(days, LEVEL, "loo").predictions, LEVEL)


@pytest.mark.parametrize("given", [[2028], ["01/02/2028"], ["soon"]])
def test_a_model_of_dates_takes_nothing_doubtful_for_one(given):
    with pytest.raises(ValueError, match="held dates in the fit"):
        lu.fit(DAYS, LEVEL).predict(given)


def test_a_missing_date_is_a_gap():
    days = DAYS.mask(np.arange(4) == 1)
    with pytest.raises(ValueError, match="gap"):
        lu.fit(days, LEVEL)
    assert lu.fit(days, LEVEL, fill_gaps=True).rank == 2


def test_codes_held_as_text_are_named_with_the_cure():
    X = pd.DataFrame({"postcode": ["02139", "10001", "02139", "10001"]})
    with pytest.warns(UserWarning, match="'postcode' is text.*category"):
        lu.fit(X, LEVEL)
    assert lu.fit(X.astype("category"), LEVEL).names == ["intercept", "postcode=10001"]
