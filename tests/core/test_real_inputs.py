"""Columns and tables as they come from a real model, where a silent answer would be wrong."""

from unicodedata import normalize

import numpy as np
import pandas as pd
import pytest
from core.entry_points import OF_LABELS, assert_refused
from sklearn.calibration import calibration_curve

import metricslab as ml

TRUTH = pd.Series(["fraud", "fraud", "ok", "ok", "ok"])
PREDICTED = pd.Series(["fraud", "ok", "ok", "ok", "ok"])


@pytest.mark.parametrize("other", [[-1, 1, 1, -1], [1, 2, 2, 1]])
def test_two_codings_of_the_same_classes_are_refused_either_way_round(other):
    assert_refused(OF_LABELS, [0, 1, 1, 0], other, match="y_true has the labels 0, 1")
    assert_refused(OF_LABELS, other, [0, 1, 1, 0], match="has 0, 1")


def test_a_batch_that_lacks_a_class_is_no_other_coding():
    assert ml.accuracy([0, 1, 1, 0], [0, 1, 2, 0]) == 0.75
    assert ml.accuracy([0, 1, 2, 2], [1, 1, 2, 2]) == 0.75
    assert ml.accuracy(ml.confusion_matrix([0, 1], [1, 2], labels=[0, 1, 2])) == 0


def test_a_positive_class_of_1_means_the_same_in_both_codings():
    assert ml.recall([0, 1, 1, 0], [-1, 1, -1, -1], positive=1) == 0.5


@pytest.mark.parametrize("labels", [["ok", "fraud"], ["fraud", "ok"]])
def test_a_crosstab_goes_by_its_own_labels(labels):
    matrix = ml.ConfusionMatrix(pd.crosstab(TRUTH, PREDICTED), labels)
    assert matrix.one_vs_rest("fraud") == ml.Counts(tp=1, fp=0, fn=1, tn=3)


def test_a_crosstab_may_lack_an_answer_that_was_never_given():
    table = pd.crosstab(TRUTH, pd.Series(["ok"] * 5))
    assert ml.ConfusionMatrix(table, ["ok", "fraud"]).table.tolist() == [[3, 0], [2, 0]]


def test_a_crosstab_with_totals_is_refused():
    with pytest.raises(ValueError, match="'All'"):
        ml.ConfusionMatrix(pd.crosstab(TRUTH, PREDICTED, margins=True), ["ok", "fraud"])


def test_a_frame_with_no_names_goes_by_position():
    assert ml.ConfusionMatrix(pd.DataFrame([[1, 2], [3, 4]]), [1, 0]).one_vs_rest(1).tp == 1


def test_an_accent_stored_in_two_ways():
    truth, predicted = ([normalize(form, "café"), "tea"] for form in ("NFC", "NFD"))
    assert_refused(OF_LABELS, truth, predicted, match="how an accent is stored")


@pytest.mark.parametrize("function", [ml.accuracy, ml.roc_auc, ml.report])
def test_a_tied_game_in_the_truth_is_pointed_out(function):
    with pytest.raises(ValueError, match=r"0\.5 at position 2") as refusal:
        function([0, 1, 0.5, 1], [0, 1, 1, 1])
    assert "scores=" not in str(refusal.value)


def test_groups_from_cut_keep_their_order():
    ages = pd.cut([5, 30, 120, 35], [0, 9, 99, 200])
    by_age = ml.counts_by_group([1, 1, 0, 0], [1, 0, 0, 1], ages)
    assert [(age, c.total) for age, c in by_age.items()] == [
        ("(0, 9]", 1),
        ("(9, 99]", 2),
        ("(99, 200]", 1),
    ]


@pytest.mark.parametrize("decimals", [2, 12])
def test_bins_of_equal_size_are_scikit_learns(decimals):
    rng = np.random.default_rng(0)
    scores = (rng.random(997) ** 6).round(decimals)
    truth = rng.random(997) < scores
    bins = ml.reliability(truth, scores, bins=7, strategy="quantile")
    observed, forecast = calibration_curve(truth, scores, n_bins=7, strategy="quantile")
    assert bins.observed == pytest.approx(observed)
    assert bins.forecast == pytest.approx(forecast)
    assert bins.size.sum() == 997


def test_an_unknown_strategy_is_refused():
    with pytest.raises(ValueError, match='"uniform" or "quantile"'):
        ml.reliability([0, 1], [0.2, 0.7], strategy="equal")
