"""Lesson 03: wrong answers, goals and practice, worked out from the questions."""

import numpy as np
from lesson_checks import wrong_answers

import metricslab as ml
from metricslab.exercises import precision_recall as ex

GOALS = {"precise_but_forgetful": {"counts": ml.Counts(tp=3000, fp=0, fn=9000, tn=9)}}

test_wrong_answers = wrong_answers(
    (ex.poi_precision, "6/8", "precision_recall_exchanged", "which is recall"),
    (ex.poi_recall, "9/12", "wrong_positive_class", "only by luck"),
    (ex.poi_recall, "6/20", "divided_by_everyone", "all 20 people"),
    (ex.poi_recall, "6/15", "tp_over_all_correct", "TP + TN"),
    (ex.cautious_precision, 16 / 17, "specificity_for_precision", "16 of the 17 non-POIs"),
    (ex.cautious_recall, 8 / 13, "complement", "count its other part"),
    (ex.cautious_false_positive_rate, 1 / 6, "fp_over_all_flagged", "1 of the 6 people flagged"),
    (ex.cautious_false_positive_rate, 0.588, "the decimal point misplaced", "zero is lost"),
)


def test_a_right_method_passes():
    assert ex.poi_precision.check("6/(6+3)").status == "correct"
    assert ex.poi_precision.check("0.666...").status == "correct"


def test_an_error_is_not_put_down_to_a_mistake_that_is_right_on_that_case():
    verdict = ex.safe_precision.check(lambda tp, fp: tp / (tp + fp) or np.nan)
    assert verdict.mistakes == ("a division by 0",)
