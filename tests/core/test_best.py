"""Choosing a threshold, against trying every one by hand."""

import math
from functools import partial

import numpy as np
import pytest
from core.entry_points import LABEL_METRICS
from core.samples import scored
from sklearn import metrics as sk

import metricslab as ml

# Falling:       0.9  0.8  0.7  0.6  0.5  0.4
CURVE = ml.sweep([1, 0, 1, 1, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.5, 0.4])


@pytest.mark.parametrize(
    ("ours", "theirs"), [(ml.f1, sk.f1_score), (ml.accuracy, sk.accuracy_score)]
)
def test_it_is_the_highest_threshold_that_scikit_learn_scores_best(ours, theirs):
    for truth, scores in scored(6):
        values = {t: round(theirs(truth, scores >= t), 12) for t in [math.inf, *set(scores)]}
        assert ml.sweep(truth, scores).best(ours) == max(values, key=lambda t: (values[t], t))


def test_points_where_the_metric_is_undefined_take_no_part():
    assert math.isnan(ml.mcc(CURVE.counts)[0])
    assert CURVE.best(ml.mcc) == 0.6
    assert CURVE.best(lambda c: c.tp / c.flagged) == 0.9
    assert CURVE.best(ml.precision, lowest=True) == 0.8


def test_a_cost_is_lowest_and_flagging_nobody_may_win():
    cost = partial(ml.total_cost, fp_cost=1, fn_cost=5)
    assert CURVE.best(cost, lowest=True) == 0.6
    assert ml.sweep([0, 0, 1], [3, 2, 1]).best(lambda c: 9 * c.fp + c.fn, lowest=True) == math.inf


@pytest.mark.parametrize(
    ("metric", "best", "worst"),
    [
        (ml.false_positive_rate, math.inf, 0.4),
        (ml.false_negative_rate, 0.6, math.inf),
        (partial(ml.false_negative_rate, undefined=1), 0.6, math.inf),
        (partial(ml.total_cost, fp_cost=1, fn_cost=5), 0.6, math.inf),
        (partial(partial(ml.total_cost, fp_cost=5), fn_cost=1), 0.9, 0.4),
    ],
)
def test_our_errors_and_costs_are_best_when_lowest_unless_told_otherwise(metric, best, worst):
    assert CURVE.best(metric) == CURVE.best(metric, lowest=True) == best
    assert CURVE.best(metric, lowest=False) == worst


def test_each_of_our_metrics_is_best_where_no_decision_is_wrong():
    curve = ml.sweep([1, 1, 0, 0], [4, 3, 2, 1])
    for name, metric in LABEL_METRICS.items():
        assert metric(curve.at(curve.best(metric))) == metric(curve.at(3)), name


def test_a_constraint():
    assert CURVE.best(ml.recall, where=lambda c: ml.precision(c) >= 0.9) == 0.9
    assert CURVE.best(ml.recall, where=lambda c: c.flagged <= 3 and c.fp <= 1) == 0.7
    assert CURVE.best(ml.precision, where=lambda c: c.fp / c.flagged > 0.45) == 0.8


def test_rounding_error_does_not_break_a_tie():
    curve = ml.sweep([1, 0, 0, 0, 1], [5, 4, 3, 2, 1])  # one miss, or three false alarms
    assert 3 * 0.7 < 2.1
    assert curve.best(lambda c: 0.7 * c.fp + 2.1 * c.fn, lowest=True) == 5


def test_the_threshold_gives_back_its_counts_in_any_precision():
    truth, scores = [0, 1, 1], np.float32([0.3, 0.57, 0.9])
    assert ml.predict(scores, ml.sweep(truth, scores).best(ml.f1)).tolist() == truth


@pytest.mark.parametrize(
    "gain",
    [
        lambda c: c.tp - 2 * c.fp,
        lambda c: c.tp - 2 * c.fp if c.flagged else 0,
        lambda c: np.sum([c.tp, -2 * c.fp]),
        lambda c: c.tp - 2 * np.max(c.fp),
    ],
    ids=["for arrays too", "with an if", "one number from arrays", "another meaning on arrays"],
)
def test_a_long_sweep_gives_a_function_for_single_numbers_its_meaning(gain):
    rng = np.random.default_rng(0)
    truth = rng.random(6000) < 0.4
    scores = rng.normal(truth)
    falling = np.argsort(-scores)
    expected = scores[falling][np.cumsum(np.where(truth[falling], 1, -2)).argmax()]
    assert ml.sweep(truth, scores).best(gain) == expected


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: CURVE.best(ml.f1, where=lambda c: c.tp > 3), ValueError, "ask for less"),
        (lambda: ml.sweep([0, 0], [1, 2]).best(ml.recall), ValueError, "undefined at every"),
        (lambda: CURVE.best("f1"), TypeError, "no brackets or quotation"),
        (lambda: CURVE.best(ml.f1, where=True), TypeError, "where must be a function"),
        (lambda: CURVE.best(ml.f1, True), TypeError, r"best\(metric, lowest=\.\.\., where="),
    ],
)
def test_no_answer_is_an_error(call, error, message):
    with pytest.raises(error, match=message):
        call()
