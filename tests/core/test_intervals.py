"""Intervals at their edges, and how often they cover the truth in seeded simulations."""

import math
from functools import partial, wraps

import pytest
from benchmarks.intervals import (
    auc_coverage,
    auc_difference_coverage,
    bootstrap_coverage,
    difference_coverage,
    wilson_coverage,
)
from core.entry_points import LABEL_METRICS, assert_same

import metricslab as ml

COUNTS = ml.Counts(tp=6, fp=3, fn=2, tn=9)
TRIALS = 1000
# Three standard errors of a share of 95% in that many trials.
ABOUT_95 = pytest.approx(0.95, abs=3 * math.sqrt(0.95 * 0.05 / TRIALS))


@pytest.mark.parametrize("proportion", [0.05, 0.5, 0.8])
def test_wilson_covers_95_percent_of_large_samples(proportion):
    assert wilson_coverage(1000, proportion) == pytest.approx(0.95, abs=0.01)


@pytest.mark.parametrize("metric", [ml.f1, ml.mcc], ids=["f1", "mcc"])
def test_bootstrap_covers_95_percent_of_large_samples(metric):
    assert bootstrap_coverage(2000, metric, TRIALS) == ABOUT_95


def test_delong_covers_95_percent_of_large_samples():
    assert auc_coverage(2000, 0.8, TRIALS) == ABOUT_95


def test_the_intervals_for_differences_cover_95_percent_of_large_samples():
    assert auc_difference_coverage(2000, (0.85, 0.8), TRIALS) == ABOUT_95
    assert difference_coverage(400, 0.8, 1600, 0.6, TRIALS) == ABOUT_95


def test_on_small_samples_only_wilson_covers_enough():
    assert wilson_coverage(5, 0.8) > 0.93
    assert bootstrap_coverage(25, ml.recall, 300) < 0.8
    assert auc_coverage(25, 0.95, 300) < 0.85


def test_anyones_metric_gives_the_same_interval_as_ours():
    for name, metric in LABEL_METRICS.items():
        theirs = ml.bootstrap_interval(lambda c, metric=metric: metric(c), COUNTS, draws=30)
        assert_same(theirs, ml.bootstrap_interval(metric, COUNTS, draws=30), name)


def test_anyones_metric_gets_plain_numbers_once_a_draw():
    seen = []

    @wraps(ml.f1)
    def spy(c):
        seen.append(c)
        return c.tp

    ml.bootstrap_interval(spy, COUNTS)
    assert len(seen) == 2000
    assert {(type(c.tp), c.total) for c in seen} == {(int, 20)}


def test_draws_on_which_a_metric_is_undefined_are_left_out():
    counts = ml.Counts(tp=1, fp=0, fn=5, tn=5)
    for metric in (ml.precision, lambda c: c.tp / (c.tp + c.fp)):
        assert ml.bootstrap_interval(metric, counts, draws=50) == (1, 1)
    assert ml.bootstrap_interval(partial(ml.precision, undefined=0), counts) == (0, 1)


def test_an_infinite_end_stays_infinite():
    odds = ml.bootstrap_interval(lambda c: c.tp / c.fn if c.fn else math.inf, COUNTS, draws=200)
    assert 0 < odds[0] < odds[1] == math.inf


def test_the_seed_fixes_the_draws():
    interval = partial(ml.bootstrap_interval, ml.mcc, ml.Counts(tp=601, fp=307, fn=211, tn=907))
    assert interval() == interval(seed=0) != interval(seed=1)
    assert interval(seed=None) == pytest.approx(interval(), abs=0.02)


def test_intervals_that_do_not_exist():
    for interval in (
        ml.wilson_interval(0, 0),
        ml.bootstrap_interval(ml.f1, ml.Counts(tp=0, fp=0, fn=0, tn=0)),
        ml.bootstrap_interval(ml.precision, ml.Counts(tp=0, fp=0, fn=2, tn=2)),
        ml.auc_interval([0, 0, 1], [0.1, 0.2, 0.3]),
        ml.auc_difference_interval([0, 0, 1], [0.1, 0.2, 0.3], [0.3, 0.2, 0.1]),
        ml.difference_interval(0, 0, 3, 5),
    ):
        assert [f"{end:.2f}" for end in interval] == ["undefined", "undefined"]
