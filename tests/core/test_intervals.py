"""Intervals at their edges, and how often they cover the truth in seeded simulations."""

import math
from functools import partial, wraps

import numpy as np
import pytest
from benchmarks.intervals import Population, coverage, of_functions, width_ratios, wilson_coverage
from core.entry_points import LABEL_METRICS, assert_same

import metricslab as ml

COUNTS = ml.Counts(tp=6, fp=3, fn=2, tn=9)
TRIALS = 1000
# Three standard errors of a share of 95% in that many trials.
ABOUT_95 = pytest.approx(0.95, abs=3 * math.sqrt(0.95 * 0.05 / TRIALS))


@pytest.mark.parametrize("proportion", [0.05, 0.5, 0.8])
def test_wilson_covers_95_percent_of_large_samples(proportion):
    assert wilson_coverage(1000, proportion) == pytest.approx(0.95, abs=0.01)


BY_THE_TEXTBOOK = partial(of_functions, textbook=True)


def test_on_large_samples_both_methods_cover_95_percent():
    for held in coverage([of_functions, BY_THE_TEXTBOOK], Population(0.8), (400, 1600), TRIALS):
        assert min(held.values()) >= 0.93
        assert [held["roc_auc"], held["roc_auc gap"]] == [ABOUT_95] * 2


def test_newcombe_covers_95_percent_of_large_samples():
    rng = np.random.default_rng(0)
    pairs = zip(rng.binomial(400, 0.8, TRIALS), rng.binomial(1600, 0.6, TRIALS), strict=True)
    ends = np.array([ml.difference_interval(k1, 400, k2, 1600) for k1, k2 in pairs])
    assert np.mean((ends[:, 0] <= 0.2) & (ends[:, 1] >= 0.2)) == ABOUT_95


@pytest.mark.parametrize(
    ("population", "sizes"),
    [
        (Population(0.99, rival=0.97), (10, 10)),
        (Population(0.95, spread=2.5, rival=0.8), (10, 200)),
        (Population(0.99, spread=2.5, rival=0.97), (50, 950)),
    ],
)
def test_on_small_samples_the_defaults_hold_and_the_textbooks_do_not(population, sizes):
    ours, theirs = coverage([of_functions, BY_THE_TEXTBOOK], population, sizes, trials=300)
    assert min(ours.values()) >= 0.92
    assert theirs["roc_auc"] < 0.85


@pytest.mark.parametrize("population", [Population(0.8, spread=2.5), Population(0.99, rival=0.97)])
def test_on_large_samples_the_defaults_are_as_wide_as_the_textbooks(population):
    for name, ratio in width_ratios(population, 20_000).items():
        assert ratio == pytest.approx(1, abs=0.1), name


def test_a_perfect_or_constant_result_gets_a_wide_interval():
    y_true, perfect, constant = [0, 0, 1, 1], [0.1, 0.2, 0.8, 0.9], [0.5] * 4
    # Two positives both rank first 1 time in 20, if each does so with this chance.
    assert ml.auc_interval(y_true, perfect) == pytest.approx((math.sqrt(0.05), 1))
    assert ml.auc_interval([0, 0, 1], [0.1, 0.2, 0.3])[0] < 0.1
    assert np.ptp(ml.auc_interval(y_true, constant)) > 0.5
    assert ml.auc_difference_interval(y_true, perfect, constant)[0] < 0
    assert ml.bootstrap_interval(ml.recall, ml.Counts(tp=10, fp=0, fn=0, tn=0)) == (0.7, 1)


def test_an_unknown_method_is_refused():
    with pytest.raises(ValueError, match='"adjusted" or "delong"'):
        ml.auc_interval([0, 1], [0, 1], method="percentile")
    with pytest.raises(ValueError, match='"adjusted" or "percentile"'):
        ml.bootstrap_interval(ml.f1, COUNTS, method="bca")


def test_a_metric_that_is_written_for_single_numbers_gives_the_same_interval():
    def precision(c):
        return c.tp / c.flagged if c.flagged else math.nan

    assert ml.bootstrap_interval(precision, COUNTS) == ml.bootstrap_interval(ml.precision, COUNTS)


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

    ml.bootstrap_interval(spy, COUNTS, method="percentile")
    assert len(seen) == 2000
    assert {(type(c.tp), c.total) for c in seen} == {(int, 20)}


def test_draws_on_which_a_metric_is_undefined_are_left_out():
    counts = ml.Counts(tp=1, fp=0, fn=5, tn=5)
    for metric in (ml.precision, lambda c: c.tp / (c.tp + c.fp)):
        assert ml.bootstrap_interval(metric, counts, draws=50, method="percentile") == (1, 1)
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
        ml.auc_interval([0, 0, 1], [0.1, 0.2, 0.3], method="delong"),
        ml.auc_interval([0, 0], [0.1, 0.2]),
        ml.auc_difference_interval([0, 0, 1], [0.1, 0.2, 0.3], [0.3, 0.2, 0.1], method="delong"),
        ml.difference_interval(0, 0, 3, 5),
    ):
        assert [f"{end:.2f}" for end in interval] == ["undefined", "undefined"]
