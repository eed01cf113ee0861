"""Agreement with scikit-learn and scipy, or with the definition written out the slow way."""

import itertools
from collections import Counter

import numpy as np
import pytest
from core.entry_points import assert_same
from core.samples import labelled, scored
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

import metricslab as ml

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def test_matrix_and_its_metrics():
    for truth, predicted in labelled(30):
        matrix = ml.confusion_matrix(truth, predicted)
        assert_same(matrix, sk.confusion_matrix(truth, predicted))
        assert_same(ml.accuracy(matrix), sk.accuracy_score(truth, predicted))
        assert_same(ml.balanced_accuracy(matrix), sk.balanced_accuracy_score(truth, predicted))
        assert_same(ml.mcc(matrix, undefined=0), sk.matthews_corrcoef(truth, predicted))
        assert_same(ml.cohen_kappa(matrix), sk.cohen_kappa_score(truth, predicted))
        for label, table in enumerate(sk.multilabel_confusion_matrix(truth, predicted)):
            (tn, fp), (fn, tp) = table
            expected = ml.Counts(tp=tp, fp=fp, fn=fn, tn=tn)
            assert matrix.one_vs_rest(label) == expected
            assert ml.count_outcomes(truth, predicted, positive=label) == expected


@pytest.mark.parametrize("average", ["macro", "micro", "weighted"])
def test_averages(average):
    choices = itertools.cycle(itertools.product([0, 1], [0, 0.5, 1, 3]))
    for data, (undefined, beta) in zip(labelled(24), choices, strict=False):
        options = {"average": average, "undefined": undefined}
        ours = [ml.precision(*data, **options), ml.recall(*data, **options)]
        ours.append(ml.fbeta(*data, beta=beta, **options))
        theirs = sk.precision_recall_fscore_support(
            *data, beta=beta, average=average, zero_division=undefined
        )
        assert_same(ours, theirs[:3])
        assert_same(ml.f1(*data, **options), ml.fbeta(*data, beta=1, **options))


def test_metrics_of_one_class():
    for data in labelled(30, classes=[2]):
        precision, recall, f1, _ = sk.precision_recall_fscore_support(
            *data, average=None, zero_division=np.nan
        )
        assert_same([ml.npv(*data), ml.precision(*data)], precision)
        assert_same([ml.specificity(*data), ml.recall(*data)], recall)
        assert_same([ml.false_positive_rate(*data), ml.false_negative_rate(*data)], 1 - recall)
        assert_same([ml.f1(*data, positive=0), ml.f1(*data)], f1)


def test_metrics_of_scores():
    for data in scored(30):
        assert_same(ml.roc_auc(*data), sk.roc_auc_score(*data))
        assert_same(ml.average_precision(*data), sk.average_precision_score(*data))
        assert_same(ml.brier(*data), sk.brier_score_loss(*data))
        assert_same(ml.log_loss(*data), sk.log_loss(*data))


def test_sweep_draws_the_roc_curve():
    for data in scored(30):
        curve = ml.sweep(*data)
        ours = ml.false_positive_rate(curve.counts), ml.recall(curve.counts), curve.thresholds
        assert_same(ours, sk.roc_curve(*data, drop_intermediate=False))


def test_reliability():
    for data, bins in zip(scored(30), itertools.cycle([1, 4, 10]), strict=False):
        ours = ml.reliability(*data, bins=bins)
        theirs = calibration_curve(*data, n_bins=bins, strategy="uniform")
        assert_same([ours.observed, ours.forecast], theirs)
        assert_same(ours.size @ ours.observed, data[0].sum())


def test_wilson_interval():
    for n, level in [(1, 0.95), (2, 0.5), (7, 0.9), (30, 0.95), (10**6, 0.999)]:
        for k in {0, 1, n // 3, n - 1, n}:
            theirs = stats.binomtest(k, n).proportion_ci(level, method="wilson")
            assert_same(ml.wilson_interval(k, n, level=level), tuple(theirs))


def test_mcnemar():
    for truth, first in labelled(30):
        second = np.roll(first, 1)
        only_first = int(np.sum((first == truth) & (second != truth)))
        disagreements = int(np.sum((first == truth) != (second == truth)))
        expected = stats.binomtest(only_first, disagreements).pvalue if disagreements else 1
        assert_same(ml.mcnemar(truth, first, second), expected)


def test_auc_interval_against_the_table_of_all_pairs():
    for truth, scores in scored(30):
        won = (np.sign(scores[truth == 1, None] - scores[truth == 0]) + 1) / 2
        error = np.hypot(stats.sem(won.mean(0)), stats.sem(won.mean(1)))
        for options, z in [({}, stats.norm.ppf(0.975)), ({"level": 0.8}, stats.norm.ppf(0.9))]:
            expected = np.clip([won.mean() - z * error, won.mean() + z * error], 0, 1)
            assert_same(ml.auc_interval(truth, scores, **options, method="delong"), expected)


def test_bootstrap_against_resampling_rows():
    def f1(truth, predicted, axis):
        return 2 * (truth & predicted).sum(axis) / (truth + predicted).sum(axis)

    rows = np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [60, 40, 15, 185], axis=1)
    theirs = stats.bootstrap(rows, f1, paired=True, method="percentile", rng=0)
    ours = ml.bootstrap_interval(ml.f1, ml.count_outcomes(*rows), draws=20_000, method="percentile")
    assert_same(ours, tuple(theirs.confidence_interval), tolerance=0.004)


def test_precision_at_k_is_the_mean_over_every_way_of_breaking_ties():
    truth, scores = np.array([1, 0, 1, 1, 0, 0]), np.array([3, 2, 2, 2, 2, 1])
    orders = [o for o in itertools.permutations(range(6)) if (scores[list(o)] == scores).all()]
    for k in range(1, 7):
        assert_same(ml.precision_at_k(truth, scores, k=k), truth[np.array(orders)[:, :k]].mean())


def test_counts_by_group():
    for truth, predicted in labelled(20, classes=[2]):
        groups = np.resize(["z", "a", "a", "m"], len(truth))
        counts = ml.counts_by_group(truth, predicted, groups)
        assert list(counts) == sorted(set(groups))
        for group, c in counts.items():
            assert c == ml.count_outcomes(truth[groups == group], predicted[groups == group])


@seeded
@given(
    st.sampled_from([st.integers(-3, 3), st.integers(), st.text("abé<猫", min_size=1)]).flatmap(
        lambda label: st.lists(st.tuples(label, label), min_size=1, max_size=12)
    )
)
def test_any_labels_are_counted_as_a_counter_would(pairs):
    truth, predicted = zip(*pairs, strict=True)
    labels, counter = list(dict.fromkeys(predicted + truth)), Counter(pairs)
    table = ml.confusion_matrix(truth, predicted, labels=labels).table
    assert table.tolist() == [[counter[row, column] for column in labels] for row in labels]


@seeded
@given(
    st.lists(st.tuples(st.booleans(), st.floats(-1e30, 1e30)), min_size=1, max_size=8),
    st.floats(allow_nan=False),
    st.sampled_from([np.float32, np.float64]),
)
def test_every_point_of_any_sweep_equals_predict(items, other_threshold, dtype):
    truth, scores = zip(*items, strict=True)
    scores = np.array(scores, dtype)
    curve = ml.sweep(truth, scores)
    assert curve.thresholds.tolist() == [np.inf, *sorted(set(scores.tolist()), reverse=True)]
    for threshold in [other_threshold, *curve.thresholds]:
        assert curve.at(threshold) == ml.count_outcomes(truth, ml.predict(scores, threshold))
