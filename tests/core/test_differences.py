"""Intervals for the gap between two groups, and between two models."""

import numpy as np
import pytest
from core.samples import scored
from scipy import stats

import metricslab as ml


def test_newcombes_published_example():
    assert ml.difference_interval(56, 70, 48, 80) == pytest.approx((0.0524, 0.3339), abs=5e-5)


@pytest.mark.parametrize("counts", [(0, 10, 0, 20), (10, 10, 0, 20), (5, 56, 0, 29), (1, 1, 1, 2)])
def test_exchanging_the_groups_mirrors_the_interval_which_stays_possible(counts):
    k1, n1, k2, n2 = counts
    low, high = ml.difference_interval(*counts)
    assert -1 <= low <= k1 / n1 - k2 / n2 <= high <= 1
    assert low < high
    assert ml.difference_interval(k2, n2, k1, n1) == pytest.approx((-high, -low))


def delong_by_every_pair(truth, a, b, level):
    """From the two AUCs' covariance matrix."""
    pairs = np.array([np.sign(s[truth == 1, None] - s[truth == 0]) / 2 + 0.5 for s in (a, b)])
    covariance = sum(np.cov(v) / v.shape[1] for v in (pairs.mean(2), pairs.mean(1)))
    contrast = np.array([1, -1])
    gap, variance = contrast @ pairs.mean((1, 2)), max(contrast @ covariance @ contrast, 0)
    return np.clip(gap + stats.norm.interval(level) * np.sqrt([variance, variance]), -1, 1)


@pytest.mark.parametrize("level", [0.95, 0.8])
def test_the_paired_interval_is_delongs(level):
    for truth, a in scored(40):
        b = (a + np.random.default_rng(0).normal(0, 0.3, len(a))).round(1)
        found = ml.auc_difference_interval(truth, a, b, level=level, method="delong")
        assert found == pytest.approx(delong_by_every_pair(truth, a, b, level), abs=1e-7)


def test_two_models_that_rank_alike_do_not_differ():
    scores = np.array([0.1, 0.7, 0.4, 0.9, 0.2])
    arguments = [0, 0, 1, 1, 0], scores, 100 * scores - 3
    assert ml.auc_difference_interval(*arguments, method="delong") == (0, 0)
    low, high = ml.auc_difference_interval(*arguments)
    assert -low == high > 0.5


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (ml.difference_interval, (70, 56, 48, 80), "k1"),
        (ml.difference_interval, (56, 70, 0.6, 80), "k2"),
        (ml.auc_difference_interval, ([0, 1], [1, 2], [1, 2, 3]), "scores_b"),
        (ml.auc_difference_interval, ([0, 1], [1, np.nan], [1, 2]), "scores_a"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
