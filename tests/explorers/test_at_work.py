"""Explorers on a real model's data: rare positives, long names, and scores of any kind."""

import numpy as np
import pytest
from explorers.examples import AT_WORK, is_fraud, risk
from explorers.screen import Screen

import metricslab as ml
from metricslab import datasets
from metricslab.explorers import SamplingExplorer, ThresholdExplorer

random = np.random.default_rng(0)


def counts_at_each_stop(explorer):
    screen = Screen(explorer)
    for position in range(len(screen.stops("threshold"))):
        screen.move("threshold", position)
        yield explorer.counts


def largest_step(explorer):
    """The largest share of a class whose decisions one step of the slider changes."""
    rates = [(ml.recall(c), ml.false_positive_rate(c)) for c in counts_at_each_stop(explorer)]
    return abs(np.diff(rates, axis=0)).max(axis=0)


def test_rare_positives_with_high_scores_get_their_share_of_the_stops():
    scores = np.where(is_fraud, random.random(50_000), random.random(50_000) ** 3 / 100)
    assert largest_step(ThresholdExplorer(is_fraud, scores)).max() < 0.1


@pytest.mark.parametrize(("usual", "outlier"), [(risk / 1000, 1), (risk * 50, 1e9)])
def test_one_outlier_does_not_take_the_stops(usual, outlier):
    explorer = ThresholdExplorer(is_fraud, np.append(usual[:-1], outlier))
    flagged = [c.flagged for c in counts_at_each_stop(explorer)]
    assert len(set(flagged)) > 0.7 * len(flagged) > 50


@pytest.mark.parametrize("load", [datasets.poi, datasets.credit, datasets.census])
def test_the_lessons_scores_stop_at_every_hundredth(load):
    screen = Screen(ThresholdExplorer(load().y_true, load().scores))
    assert screen.stops("threshold")[:101] == [f"{k / 100:.2f}" for k in range(101)]


def test_a_decision_function_opens_at_0_and_text_labels_name_the_classes():
    y_true, scores = ["ok", "ok", "ok", "fraud"], [-4.2, -3.1, -2.5, 1.4]
    explorer = ThresholdExplorer(y_true, scores, positive="fraud")
    words = Screen(explorer).text("confusion matrix").split()
    assert explorer.threshold == 0
    assert {"ok", "fraud"} <= set(words)
    assert "positives" not in words


def test_a_small_share_is_not_written_as_none():
    y_true, scores = np.repeat([0, 0, 1], [49_345, 155, 500]), np.repeat([0.1, 0.9], [49_345, 655])
    screen = Screen(ThresholdExplorer(y_true, scores))
    screen.move("shares", 1)
    shares = [word for word in screen.text("confusion matrix").split() if "%" in word]
    assert shares == ["99.7%", "0.3%", "0%", "100%"]


def test_similar_groups_are_told_apart():
    words = Screen(AT_WORK["regions"]()).text()
    assert words.count("America") == words.count("Europe") > 0


def test_a_metric_in_money_does_not_flatten_the_shares():
    explorer = AT_WORK["rare"]()
    screen, heights = Screen(explorer), []
    for threshold in (0, 0.02, 0.5, 1):
        explorer.threshold = threshold
        dots = list(screen.marks("dot", "metrics by threshold"))
        heights.append([dot["y"] for dot in dots[-2:]])
    recall, money = np.ptp(heights, axis=0)
    assert min(recall, money) > 50


def test_sampling_takes_many_classes():
    explorer = SamplingExplorer(list("aabbcc"), list("aabbca"), metric=ml.accuracy, size=10_000)
    screen = Screen(explorer)
    assert "true value: 0.833" in screen.text()
    assert int(screen.value("intervals hold the true value").split()[0]) >= 42
    width = 2 * 1.96 * np.sqrt(5 / 6 * 1 / 6 / 10_000)
    assert float(screen.value("mean width of an interval")) == pytest.approx(width, abs=0.001)
