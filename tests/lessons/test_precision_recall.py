"""Lesson 03: wrong answers, goals and practice, worked out from the questions."""

import math
import re

import numpy as np
from lesson_checks import Seen, on_practice, wrong_answers
from sklearn import metrics

import metricslab as ml
from metricslab.exercises import precision_recall as ex

GOALS = {"precise_but_forgetful": {"counts": ml.Counts(tp=3000, fp=0, fn=9000, tn=9)}}
SWAP = "precision_recall_exchanged"
EXAMPLE = "numbers from an earlier example"


def guarded(condition, otherwise=math.nan):
    return lambda tp, fp: otherwise if condition(tp, fp) else tp / (tp + fp)


test_wrong_answers = wrong_answers(
    (ex.poi_precision, "6/8", "precision_recall_exchanged", "which is recall"),
    (ex.poi_recall, "9/12", "wrong_positive_class", "only by luck"),
    (ex.poi_recall, "6/20", "divided_by_everyone", "all 20 people"),
    (ex.poi_recall, "6/15", "tp_over_all_correct", "TP + TN"),
    (ex.cautious_precision, 16 / 17, "specificity_for_precision", "16 of the 17 non-POIs"),
    (ex.cautious_recall, 8 / 13, "complement", "count its other part"),
    (ex.cautious_false_positive_rate, 1 / 6, "fp_over_all_flagged", "1 of the 6 people flagged"),
    (ex.cautious_false_positive_rate, 0.588, "the decimal point misplaced", "in the wrong place"),
    (ex.poi_precision, 0.75, {SWAP, "accuracy_for_precision"}, "1. That is 6 of the 8 POIs"),
    (ex.poi_recall, 0.67, SWAP, "which is precision"),
    (ex.poi_precision, "18/20", EXAMPLE, "the spam filter"),
    (ex.poi_recall, "18/30", EXAMPLE, "the spam filter"),
    (ex.cautious_precision, "18/20", EXAMPLE, "the spam filter"),
    (ex.cautious_precision, "8/20", EXAMPLE, "flagging all 20 people"),
    (ex.cautious_recall, "18/30", EXAMPLE, "the spam filter"),
    (ex.cautious_recall, "6/8", EXAMPLE, "the 20 people"),
    (ex.chavez_recall, 0.97, EXAMPLE, "Bush"),
    (ex.chavez_precision, 0.79, EXAMPLE, "Bush"),
    (ex.cautious_false_positive_rate, 0.029, EXAMPLE, "the spam filter"),
    (ex.poi_precision, 0.818, "wrong_positive_class", "9 of the 11"),
    (ex.poi_precision, 6 / 6 + 3, "no brackets round the denominator", "divides before it adds"),
    (ex.poi_precision, 0.4, "tp_over_all_correct", "TP + TN"),
    (ex.poi_precision, 0.3, "divided_by_everyone", "all 20 people"),
    (ex.poi_precision, 1.5, "ratio_upside_down", "the whole divided by the part"),
    (ex.poi_precision, 0.333, "complement", "count its other part"),
    (ex.poi_recall, 0.667, SWAP, "which is precision"),
    (ex.poi_recall, 1.125, "flagged_over_positives", "every flag on top"),
    (ex.poi_precision, 6, "count_for_share", "Out of how many?"),
    (ex.cautious_precision, (5 + 16) / 30, "accuracy_for_precision", "21 correct out of all 30"),
    (ex.cautious_recall, (5 + 16) / 30, "accuracy_for_recall", "21 correct out of all 30"),
    (ex.cautious_false_positive_rate, 16 / 17, "specificity_fpr_exchanged", "its other part"),
    (ex.cautious_false_positive_rate, (5 + 16) / 30, "accuracy_for_fpr", "which is accuracy"),
    (ex.cautious_false_positive_rate, 1 / 30, "divided_by_everyone", "all 30 people"),
    (ex.quiz_cautious, ["precision", "recall"], SWAP, "errors are misses"),
    (ex.write_precision, lambda t, p: metrics.precision_score(p, t), SWAP, "which is recall"),
    (ex.write_recall, lambda t, p: sum(t & p) // sum(t), "integer division", "`//`"),
    (ex.safe_precision, lambda tp, fp: tp / (tp + fp), "zero_over_zero_unguarded", "Test whether"),
    (
        ex.safe_precision,
        guarded(lambda tp, fp: tp + fp == 0, 0),
        "zero_over_zero_as_number",
        "there were no flags",
    ),
    (ex.safe_precision, guarded(lambda tp, fp: tp == 0), "zero_as_undefined", "as bad as can be"),
    (ex.safe_precision, guarded(lambda tp, fp: fp == 0), "perfect_score_as_undefined", "is fine"),
    (
        ex.safe_precision,
        guarded(lambda tp, fp: tp == 0 or fp == 0),
        "any_empty_cell_as_undefined",
        "It takes both",
    ),
)


def test_a_half_is_taken_for_a_guess():
    assert ex.poi_precision.check(0.5).mistakes == ()


def test_a_right_method_passes():
    assert ex.poi_precision.check("6/(6+3)").status == "correct"
    assert ex.poi_precision.check("0.666...").status == "correct"


def test_an_error_is_not_put_down_to_a_mistake_that_is_right_on_that_case():
    verdict = ex.safe_precision.check(lambda tp, fp: tp / (tp + fp) or np.nan)
    assert verdict.mistakes == ("a division by 0",)


def test_published_answers():
    for exercise, answer in [
        (ex.poi_precision, 0.67),
        (ex.poi_recall, "3/4"),
        (ex.chavez_recall, 0.63),
        (ex.chavez_precision, 1),
        (ex.quiz_true_positive_rate, "POI"),
        (ex.quiz_catch_all, ["precision", "recall"]),
        (ex.quiz_cautious, ["recall", "precision"]),
        (ex.write_precision, ml.precision),
        (ex.write_recall, ml.recall),
    ]:
        assert exercise.check(answer).status == "correct", exercise.id


def test_a_goal_takes_counts_however_they_are_given():
    check = ex.precise_but_forgetful.check
    assert check({"TP": 3, "FP": 0, "FN": "9", "TN": 9.0}).status == "correct"
    assert "whole number" in str(check({"tp": 0.3, "fp": 0, "fn": 9, "tn": 9}))
    assert "Name all four" in str(check((3, 0, 9, 9)))


@on_practice
def test_precision(q):
    tp, fp, fn, _ = q.counts()
    q.accepts(tp / (tp + fp))
    q.diagnoses(tp / (tp + fn), SWAP)


@on_practice
def test_recall(q):
    tp, fp, fn, _ = q.counts()
    q.accepts(tp / (tp + fn))
    q.diagnoses(tp / (tp + fp), SWAP)


@on_practice
def test_specificity(q):
    tp, fp, fn, tn = q.counts()
    q.accepts(tn / (tn + fp))
    q.diagnoses(f"{tp:g}/{tp + fp:g}", "precision_for_specificity")
    q.diagnoses((tp + tn) / (tp + fp + fn + tn), "accuracy_for_specificity")
    q.diagnoses(tn / (tp + fp + fn + tn), "divided_by_everyone")
    q.diagnoses(tn, "count_for_share")


@on_practice
def test_false_positive_rate(q):
    _, fp, _, tn = q.counts()
    q.accepts(fp / (fp + tn))
    q.diagnoses(tn / (fp + tn), "specificity_fpr_exchanged")
    q.diagnoses(fp, "count_for_share")


EVERYDAY_WORDS = {
    "Precision": "likely is it to be spam|my calls|really am ill|that pile|open every bag|did copy",
    "Recall": "If a thief|I have the illness|100 faulty parts|packs a knife|a lot of spam",
    "Specificity": "with no alert|to say so|with no alarm|to be accepted|(get|let) through",
    "The false positive rate": "to set off|told that I am ill|reject|accused|100 will be stopped",
    "Accuracy": "right folder|whole day|Of everyone|Take any bag|Of all the",
}


def metric_asked_for(q):
    (metric,) = (name for name, words in EVERYDAY_WORDS.items() if re.search(words, q.prose))
    return metric


@on_practice(draws=60)
def test_metric_for_the_question(q):
    metric = metric_asked_for(q)
    q.accepts(metric)
    if metric == "Recall" and "Precision" in q.bullets:
        q.diagnoses("Precision", SWAP)


def test_every_metric_is_asked_for_in_everyday_words():
    asked = {metric_asked_for(Seen("metric_for_the_question", seed)) for seed in range(60)}
    assert asked == set(EVERYDAY_WORDS)


@on_practice
def test_with_empty_cells(q):
    tp, fp, fn, tn = q.numbers("TP #, FP #, FN # and TN #")
    (metric,) = q.words(r"its (\w+)\?")
    right, wrong = {"precision": (tp, fp), "recall": (tp, fn), "specificity": (tn, fp)}[metric]
    if right and wrong:
        q.accepts("It is between 0 and 1")
    elif right or wrong:
        q.accepts(f"It is exactly {right / (right + wrong):g}")
    else:
        q.accepts("It is undefined")
        q.diagnoses("It is exactly 0", "zero_over_zero_as_number")


@on_practice
def test_review_the_function(q):
    code, name = q.words(r"(def (\w+).*)\n\nWhat is wrong")
    exec(code, scope := {"math": math})
    function, nothing = scope[name], "Nothing: it is right for all counts"
    try:
        undefined = function(0, 0)
    except ZeroDivisionError:
        q.accepts("It stops with an error for some counts")
        return
    if undefined == 0:
        q.accepts(f"It returns 0 when {name} is undefined")
    elif math.isnan(function(0, 3)):
        q.accepts(f"It returns nan when {name} is 0")
        q.diagnoses(nothing, "zero_as_undefined")
    else:
        q.accepts(f"It returns nan when {name} is 1" if math.isnan(function(3, 0)) else nothing)
