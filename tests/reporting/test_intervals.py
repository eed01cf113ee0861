import numpy as np
import pytest

import metricslab as ml
from metricslab.reporting import approximations


def two_classes(random, size):
    y_true = random.random(size) < 0.2
    evidence = random.normal(size=size) + 1.5 * y_true
    return ml.report(y_true, scores=1 / (1 + np.exp(2.5 - 1.5 * evidence)))


def four_classes(random, size):
    y_true = random.choice(4, size, p=[0.55, 0.25, 0.12, 0.08])
    return ml.report(y_true, np.where(random.random(size) < 0.7, y_true, random.choice(4, size)))


@pytest.mark.parametrize("draw", [two_classes, four_classes])
def test_every_interval_covers_about_95_per_cent(draw):
    random = np.random.default_rng(0)
    truth = draw(random, 1_000_000).metrics
    samples = [draw(random, 1000).metrics for _ in range(800)]
    for name, true in truth.items():
        covered = np.mean([found[name].low <= true.value <= found[name].high for found in samples])
        assert 0.92 <= covered <= 0.98, name


@pytest.mark.parametrize(
    ("gradient", "metric"),
    [
        (approximations.mcc_gradient, ml.mcc),
        (approximations.macro_recall_gradient, ml.balanced_accuracy),
        (approximations.macro_precision_gradient, lambda m: ml.precision(m, average="macro")),
        (approximations.macro_f1_gradient, lambda m: ml.f1(m, average="macro")),
    ],
)
def test_each_gradient_is_the_metrics_slope(gradient, metric):
    table = np.array([[50.0, 3, 9], [7, 20, 1], [2, 6, 11]])
    for cell in np.ndindex(3, 3):
        nudged = table.copy()
        nudged[cell] += 1e-6
        after, before = (metric(ml.ConfusionMatrix(t, [0, 1, 2])) for t in (nudged, table))
        assert gradient(table)[cell] == pytest.approx((after - before) / 1e-6, abs=1e-7)


def test_a_perfect_result_is_never_given_an_interval_of_no_width():
    y_true = [0] * 10 + [1] * 10
    for name, found in ml.report(y_true, y_true, scores=y_true).metrics.items():
        assert np.isnan(found.low) or found.low < found.high, name


def test_the_f1_interval_is_wilsons_for_the_jaccard_index():
    found = ml.report([1] * 8 + [0] * 3, [1] * 6 + [0] * 2 + [1] * 3).metrics["f1"]
    ends = [end / (2 - end) for end in (found.low, found.high)]
    assert ends == pytest.approx(ml.wilson_interval(6, 11))
