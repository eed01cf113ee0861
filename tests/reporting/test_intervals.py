import numpy as np
import pytest
from benchmarks.intervals import Population, coverage, of_report

import metricslab as ml
from metricslab.reporting import influences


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
    ("population", "sizes"),
    [(Population(0.8, spread=0.4), (10, 10)), (Population(0.99, 2.5, rival=0.97), (10, 200))],
)
def test_from_ten_positives_every_interval_but_wilsons_holds(population, sizes):
    (held,) = coverage([of_report], population, sizes, trials=300)
    wilsons = {"accuracy", "precision", "recall", "specificity", "npv", "f1"}
    assert {name for name, share in held.items() if share < 0.92} <= wilsons
    assert len(held) == 24


@pytest.mark.parametrize("chance_right", [0.6, 0.9, 0.98])
def test_with_many_classes_they_hold_from_ten_in_the_smallest(chance_right):
    random, y_true = np.random.default_rng(0), np.repeat([0, 1, 2], [100, 30, 10])

    def draw(y_true):
        is_right = random.random(len(y_true)) < chance_right
        return ml.report(y_true, np.where(is_right, y_true, random.choice(3, len(y_true)))).metrics

    truth, samples = draw(np.tile(y_true, 5000)), [draw(y_true) for _ in range(400)]
    for name in ("balanced_accuracy", "mcc", "macro_precision", "macro_f1"):
        true = truth[name].value
        assert np.mean([one[name].low <= true <= one[name].high for one in samples]) >= 0.92, name


@pytest.mark.parametrize(
    ("gradient", "metric"),
    [
        (influences.mcc_gradient, ml.mcc),
        (influences.macro_recall_gradient, ml.balanced_accuracy),
        (influences.macro_precision_gradient, lambda m: ml.precision(m, average="macro")),
        (influences.macro_f1_gradient, lambda m: ml.f1(m, average="macro")),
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
        assert found.low < found.high, name


def test_the_f1_interval_is_wilsons_for_the_jaccard_index():
    found = ml.report([1] * 8 + [0] * 3, [1] * 6 + [0] * 2 + [1] * 3).metrics["f1"]
    ends = [end / (2 - end) for end in (found.low, found.high)]
    assert ends == pytest.approx(ml.wilson_interval(6, 11))


@pytest.mark.parametrize("misses", [0.3, 1, 2.5, 3.5, 5, 8])
def test_the_costs_interval_allows_for_rare_and_costly_misses(misses):
    random, y_true = np.random.default_rng(0), np.repeat([True, False], [100, 900])
    wrong = random.random((300, 1000)) < np.where(y_true, misses / 100, 0.2)
    reports = (ml.report(y_true, y_true ^ row, fp_cost=1, fn_cost=100) for row in wrong)
    costs = (report.metrics["total_cost"] for report in reports)
    assert np.mean([cost.low <= 180 + 100 * misses <= cost.high for cost in costs]) >= 0.92
