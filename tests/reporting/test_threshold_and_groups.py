import numpy as np
import pandas as pd
import pytest

import metricslab as ml
from metricslab import datasets

POI = datasets.poi()


def by_group(**tables):
    """A report on groups that have these (TP, FP, FN, TN)."""
    sizes = np.ravel(list(tables.values()))
    y_true, y_pred = (
        np.repeat(cells * len(tables), sizes) for cells in ([1, 0, 1, 0], [1, 1, 0, 0])
    )
    return ml.report(y_true, y_pred, groups=np.repeat(np.repeat(list(tables), 4), sizes))


def words(report):
    return " ".join(str(report).split())


@pytest.mark.parametrize("scale", [1, 100])
def test_decisions_are_made_at_the_threshold(scale):
    report = ml.report(POI.y_true, scores=POI.scores * scale, threshold=0.3 * scale)
    assert (report.counts, report.threshold) == (ml.Counts(tp=8, fp=5, fn=0, tn=7), 0.3 * scale)
    assert f"At a threshold of {0.3 * scale:g}," in words(report)


def test_the_best_threshold_may_be_to_flag_nobody():
    y_true, scores = [0, 0, 1], [0.9, 0.8, 0.1]
    report = ml.report(y_true, scores=scores, threshold=ml.sweep(y_true, scores).best(ml.accuracy))
    assert report.counts.flagged == 0
    assert "above every score" in words(report)


def test_each_group_has_its_counts_and_its_gap_from_the_largest():
    report = by_group(north=(56, 10, 14, 90), south=(48, 20, 32, 180))
    north, south = report.by_group.values()
    assert (north.size, north.counts) == (170, ml.Counts(tp=56, fp=10, fn=14, tn=90))
    assert (north.metrics["recall"].value, south.gaps) == (0.8, {})
    gap = north.gaps["recall"]
    assert (gap.value, gap.low, gap.high) == pytest.approx((0.2, 0.0524, 0.3339), abs=5e-5)
    assert "recall +0.200 0.052 to 0.334 higher" in words(report)
    assert "false positive rate 0.000 -0.067 to 0.082 may be luck" in words(report)


def test_a_wide_gap_draws_a_caution_and_a_small_group_does_not_pass_for_proof():
    report = by_group(a=(400, 50, 100, 950), b=(150, 30, 150, 570), c=(1, 2, 1, 38))
    said = {caution.kind: caution.text for caution in report.cautions}
    assert "Recall is 0.500 for 'b' (150 of 300) but 0.800 for 'a'" in said["gap between groups"]
    assert "'c'" not in said["gap between groups"]
    assert "Group 'c' is too small to tell" in said["small group"]
    assert "too few to tell" in words(report)


def test_groups_that_differ_only_in_their_base_rates_are_not_accused_in_their_error_rates():
    said = words(by_group(a=(400, 50, 100, 450), b=(80, 80, 20, 720)))
    assert "Recall is" not in said
    assert "False positive rate is" not in said


def test_a_group_with_no_positives_has_no_recall():
    report = by_group(a=(40, 5, 10, 45), b=(0, 4, 0, 36))
    assert np.isnan(report.by_group["b"].gaps["recall"].low)
    assert "nan" not in str(report) + report._repr_html_()


def test_with_many_classes_groups_are_compared_on_accuracy():
    ages = pd.cut([20, 30, 40, 70, 80], [0, 65, 120])
    report = ml.report(list("abcab"), list("abcbb"), groups=ages)
    assert report.by_group["(65, 120]"].gaps["accuracy"].value == -0.5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"y_pred": [0, 1], "threshold": 0.5}, "leave out y_pred"),
        ({"scores": [0.2, 0.7], "threshold": "high"}, "threshold"),
        ({"scores": [-2, 7], "groups": ["a", "b"]}, "Give threshold= or y_pred"),
        ({"y_pred": [0, 1], "groups": ["a"]}, "groups"),
        ({"y_pred": [0, 1], "groups": ["a", None]}, "position 1"),
        ({"y_pred": [0, 1], "groups": ["North", "north "]}, "spaces or capitals"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ml.report([0, 1], **arguments)
