"""A sum typed as text is worked out, and never run."""

import math

import pytest

from metricslab.checking.reading import Unreadable, read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("6/(6+3)", 6 / 9),
        ("1 - 44/101", 57 / 101),
        ("2*5/2*5+1+8", 34),
        ("2 x 0.5 × 0.4 ÷ [0.5 + 0.4]", 4 / 9),
        ("2(3 + 4)", 14),
        ("1 − 0.95^2", 0.0975),
        ("-2**2", -4),
        ("1/2⁴", 0.0625),
        ("10⁻²", 0.01),
        ("1½", 1.5),
        ("1 1/2", 1.5),
        ("0.666...", 0.666666666),
        ("one in 10", 0.1),
        ("two thirds", 2 / 3),
        ("twenty-five percent", 0.25),
        ("20k", 20_000),
        ("5% of 80", 4),
        ("5 of 80", 0.0625),
        ("6 out of 6 + 3", 6 / 9),
        ("about 0.4", 0.4),
        ("precision = 6/9 = 0.67", 6 / 9),
        ("-(ln 0.5 + math.log(0.25)) / 2", 1.5 * math.log(2)),
        ("sqrt(0.25)", 0.5),
        ("0,5 * 1,250", 0.625),
        ("1,250 / 2,500", 0.5),
        ("06/09", 6 / 9),
    ],
)
def test_a_sum_is_worked_out(text, value):
    assert read_number(text) == pytest.approx(value)


@pytest.mark.parametrize("text", ["20.000", "20,000", "20 000", "20'000", "2e4", "20 thousand"])
def test_a_count_has_its_thousands_marked_in_any_way(text):
    assert read_number(text, count=True) == 20_000


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1,407", "could mean 1407 or 1.407"),
        ("6/9 = 0.75", "Which do you mean"),
        ("6/(3-3)", "divides by 0"),
        ("9**9**9", "too large"),
        ("log(0)", "has no value"),
        ("(-8)**0.5", "has no value"),
        ("+".join("1" * 101), "the most is 200"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("-" * 999 + "1", "the most is 200"),
        ("6 3", "does not read as"),
        ("tp / (tp + fp)", "does not read as"),
        ("(1).real", "does not read as"),
        ("abs(-1)", "does not read as"),
        ("1 if 1 else 2", "does not read as"),
        ("1j", "does not read as"),
    ],
)
def test_what_is_not_one_plain_sum_is_refused_with_the_reason(text, said):
    with pytest.raises(Unreadable, match=said):
        read_number(text)


def test_a_sum_at_the_limits_is_read():
    assert read_number("+".join("1" * 100)) == 100
    assert read_number("(" * 20 + "1" + ")" * 20) == 1
