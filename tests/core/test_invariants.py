"""What must hold of every metric, on seeded random problems."""

import numpy as np
from core.entry_points import (
    LABEL_METRICS,
    OF_ALL_CLASSES,
    OF_LABELS,
    OF_ONE_CLASS,
    OF_RANKS,
    OF_SCORES,
    WITH_POSITIVE,
    assert_same,
    numbers_in,
)
from core.samples import labelled, scored

import metricslab as ml

BINARY, MANY, SCORED = list(labelled(25, classes=[2])), list(labelled(12)), list(scored(25))
RENAMINGS = np.array(["zebra", "ant", "mole", "bee"]), np.array([70, -4, 10**12, 3])


def cases(functions, problems):
    return [(name, f, *problem) for name, f in functions.items() for problem in problems]


def averaged():
    return [
        (name, metric, *problem, average)
        for name, metric, *problem in cases(OF_ONE_CLASS, MANY)
        for average in ("macro", "micro", "weighted")
    ]


def test_every_public_function_is_under_test():
    others = {"predict", "total_cost", "cost_threshold"}
    others |= {"wilson_interval", "bootstrap_interval", "difference_interval"}
    core = {n for n in ml.__all__ if getattr(ml, n).__module__.startswith("metricslab.core.")}
    assert {name for name in core if name.islower()} <= {*OF_LABELS, *OF_SCORES, *others}


def test_order_of_rows():
    for name, function, truth, second in cases(OF_LABELS, BINARY) + cases(OF_SCORES, SCORED):
        order = np.random.default_rng(0).permutation(len(truth))
        assert_same(function(truth[order], second[order]), function(truth, second), name)


def test_renaming_labels():
    for new in RENAMINGS:
        for name, function, truth, predicted in cases(WITH_POSITIVE, MANY):
            renamed = function(new[truth], new[predicted], positive=new[1])
            assert_same(renamed, function(truth, predicted, positive=1), name)
        for name, function, truth, predicted in cases(OF_ALL_CLASSES, MANY):
            assert_same(function(new[truth], new[predicted]), function(truth, predicted), name)
        for name, function, truth, scores in cases(OF_SCORES, SCORED):
            renamed = function(new[truth], scores, positive=new[1])
            assert_same(renamed, function(truth, scores), name)


def test_renaming_labels_under_an_average():
    new = RENAMINGS[0]
    for name, metric, truth, predicted, average in averaged():
        renamed = metric(new[truth], new[predicted], average=average)
        assert_same(renamed, metric(truth, predicted, average=average), name)


def test_one_is_the_positive_class_of_each_conventional_pair():
    for name, function, truth, predicted in cases(OF_LABELS, BINARY[:5]):
        expected = function(truth, predicted)
        assert_same(function(2 * truth - 1, 2 * predicted - 1), expected, name)
        assert_same(function(truth == 1, predicted), expected, name)


def test_swapping_the_positive_class():
    for name, function, truth, predicted in cases(WITH_POSITIVE, BINARY):
        swapped = function(1 - truth, 1 - predicted)
        assert_same(function(truth, predicted, positive=0), swapped, name)
    for name, function, truth, predicted in cases(OF_ALL_CLASSES, BINARY):
        assert_same(function(1 - truth, 1 - predicted), function(truth, predicted), name)
    for name, function, truth, scores in cases(OF_SCORES, SCORED):
        assert_same(function(truth, scores, positive=0), function(1 - truth, scores), name)
        if name in ("roc_auc", "auc_interval", "brier", "log_loss"):
            assert_same(function(truth, 1 - scores, positive=0), function(truth, scores), name)


def test_range():
    functions = OF_RANKS | {"brier": ml.brier}
    for name, function, *data in cases(LABEL_METRICS, BINARY) + cases(functions, SCORED):
        least = -1 if name in ("mcc", "cohen_kappa", "auc_difference_interval") else 0
        assert not any(n < least or n > 1 for n in numbers_in(function(*data))), name
    for name, metric, *data, average in averaged():
        assert 0 <= metric(*data, average=average, undefined=1) <= 1, name


def test_a_perfect_model_gets_the_best_value():
    for name, metric, truth, _ in cases(LABEL_METRICS, BINARY):
        assert metric(truth, truth) == (0 if name.startswith("false") else 1), name


def test_monotone_transforms_of_scores():
    for transform in (np.log, lambda s: s * 1e300, lambda s: (s * 1024).astype(int) - 500):
        for name, function, truth, scores in cases(OF_RANKS, SCORED):
            assert_same(function(truth, transform(scores)), function(truth, scores), name)
        for truth, scores in SCORED:
            assert ml.sweep(truth, transform(scores)).counts == ml.sweep(truth, scores).counts


def test_labels_counts_a_matrix_and_shares_all_agree():
    for name, metric, *data in cases(LABEL_METRICS, BINARY):
        matrix = ml.confusion_matrix(*data)
        shares = ml.ConfusionMatrix(matrix.table / matrix.table.sum(), matrix.labels)
        for form in (ml.count_outcomes(*data), matrix, shares):
            assert_same(metric(form), metric(*data), name)


def test_arrays_of_counts_agree_with_one_at_a_time():
    for name, metric, *data in cases(LABEL_METRICS, SCORED[:4]):
        curve = ml.sweep(*data)
        for options in [{}, {"average": "weighted"}] if name in OF_ONE_CLASS else [{}]:
            singly = [metric(curve.at(threshold), **options) for threshold in curve.thresholds]
            assert_same(metric(curve.counts, **options), singly, name)


def test_no_items_is_undefined():
    nothing = ml.Counts(tp=0, fp=0, fn=0, tn=0)
    for name, metric in LABEL_METRICS.items():
        assert repr(metric(nothing)).startswith("undefined: "), name
