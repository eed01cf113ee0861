"""A reader's metrics and goals drive the picture, and a broken one gives a message."""

from functools import partial, wraps

import pytest
from explorers.examples import people
from explorers.screen import Screen

import metricslab as ml
from metricslab.explorers import MatrixExplorer, SamplingExplorer, ThresholdExplorer

BROKEN = [
    (..., "is still blank"),
    (lambda c: ..., "is still blank"),
    (lambda c: None, "returned nothing"),
    (lambda c: c.hits, "AttributeError"),
]


def poi(**options):
    return ThresholdExplorer(people.y_true, people.scores, **options)


def test_a_readers_metric_is_shown_and_may_divide_by_zero():
    def my_precision(c):
        return c.tp / (c.tp + c.fp)

    explorer = poi(metrics=[my_precision, partial(ml.fbeta, beta=2)])
    screen = Screen(explorer)
    assert (screen.value("my precision"), screen.value("F-beta (beta=2)")) == ("0.667", "0.732")
    explorer.threshold = 1
    assert "undefined: it divides by zero" in screen.text("my precision")


@pytest.mark.parametrize(
    ("metric", "message"),
    [*BROKEN, (lambda y_true, y_pred: 1, "one argument"), (lambda c: "high", "one number")],
)
def test_a_broken_metric_gives_a_message_and_the_rest_still_works(metric, message):
    screen = Screen(poi(metrics={"mine": metric, "recall": ml.recall}))
    assert message in screen.text("mine")
    assert screen.value("recall") == "0.750"


@pytest.mark.parametrize(("metric", "message"), BROKEN)
@pytest.mark.parametrize("rival", [None, people.y_true])
def test_a_broken_metric_gives_a_message_when_sampling(metric, message, rival):
    explorer = SamplingExplorer(people.y_true, people.y_pred, metric=metric, rival=rival)
    assert message in Screen(explorer).text()


def test_a_readers_wrapper_of_our_metric_is_not_taken_for_ours():
    @wraps(ml.precision)
    def forgetful(c):
        ml.precision(c)

    assert "returned nothing" in Screen(poi(metrics={"mine": forgetful})).text("mine")


def test_a_goal_is_met_exactly_where_its_test_passes():
    explorer = poi(goal=("Be sure", lambda c: c.tp / c.flagged == 1))
    screen = Screen(explorer)
    for threshold, met in [(0.78, 0), (0.79, 1), (0.95, 1), (0.96, 0)]:
        explorer.threshold = threshold
        assert screen.goal == met


@pytest.mark.parametrize(("test", "message"), BROKEN[1:])
def test_a_broken_goal_gives_a_message(test, message):
    assert message in Screen(poi(goal=("Try", test))).goal


@pytest.mark.parametrize(
    ("metric", "written"),
    [
        (ml.precision, "5 of the 6 flagged are positives TP TP + FP = 5 5 + 1 = 0.833"),
        (ml.recall, "5 of the 13 positives are flagged TP TP + FN = 5 5 + 8 = 0.385"),
        (ml.specificity, "16 of the 17 negatives are cleared TN TN + FP = 16 16 + 1 = 0.941"),
        (ml.npv, "16 of the 24 not flagged are negatives TN TN + FN = 16 16 + 8 = 0.667"),
        (ml.false_positive_rate, "1 of the 17 negatives are flagged FP FP + TN = 1 1 + 16 = 0.059"),
        (ml.false_negative_rate, "8 of the 13 positives are missed FN FN + TP = 8 8 + 5 = 0.615"),
        (ml.accuracy, "TP + TN TP + TN + FP + FN = 5 + 16 5 + 16 + 1 + 8 = 0.700"),
        (ml.f1, "2×TP 2×TP + FP + FN = 2×5 2×5 + 1 + 8 = 0.526"),
    ],
)
def test_each_fraction_is_written_out(metric, written):
    explorer = MatrixExplorer(ml.Counts(tp=5, fp=1, fn=8, tn=16), metrics={"m": metric})
    assert Screen(explorer).text("m").endswith(written)
