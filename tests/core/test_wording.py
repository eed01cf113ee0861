"""The one rule for writing shares, counts and long names."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metricslab.core.wording import abridged, amount, figure, percent


@pytest.mark.parametrize(
    ("share", "as_figure", "as_percent"),
    [
        (0, "0.00", "0%"),
        (1, "1.00", "100%"),
        (2 / 3, "0.67", "67%"),
        (155 / 49_500, "0.003", "0.3%"),
        (55 / 14_875, "0.004", "0.4%"),
        (99_970 / 100_000, "0.9997", "99.97%"),
        (1e-9, "<0.000001", "<0.0001%"),
        (1 - 1e-9, ">0.999999", ">99.9999%"),
        (0.1 + 0.2 - 0.3, "0.00", "0%"),
        (math.nan, "undefined", "undefined"),
    ],
)
def test_shares(share, as_figure, as_percent):
    assert (figure(share, 2), percent(share)) == (as_figure, as_percent)


@given(st.integers(1, 10**10), st.integers(1, 10**10))
def test_no_share_reads_as_none_or_all_unless_it_is(part, rest):
    share = part / (part + rest)
    assert 0 < float(figure(share).lstrip("<>")) < 1
    assert 0 < float(percent(share).strip("<>%")) < 100


def test_amounts():
    assert list(map(amount, [7, 49_500, 2.5, 1234.6, -0.0])) == ["7", "49,500", "2.5", "1,235", "0"]


def test_long_names_keep_the_part_that_differs():
    names = ["Customers in North America", "Customers in Northern Europe", "Asia"]
    america, europe, asia = abridged(names, lambda text: len(text) <= 16)
    assert ("America" in america, "Europe" in europe, asia) == (True, True, "Asia")


@given(st.lists(st.from_regex(r"[ab]{1,20}( [ab]{1,9})?", fullmatch=True), unique=True, max_size=9))
def test_any_names_fit_and_stay_distinct(names):
    short = abridged(names, lambda text: len(text) <= 8)
    assert len(set(short)) == len(names)
    assert all(len(text) <= 8 for text in short)
