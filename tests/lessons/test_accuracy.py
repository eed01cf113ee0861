"""Lesson 01: wrong answers, goals and practice, worked out from the questions."""

import re

from lesson_checks import on_practice, wrong_answers
from sklearn import metrics

from metricslab.exercises import accuracy as ex

GOALS = {"skew_crossover": {"prevalence": 0.1}}
EXAMPLE = "numbers from an earlier example"


def always_out_of_twenty(y_true, y_pred):
    return sum(t == p for t, p in zip(y_true, y_pred, strict=True)) / 20


test_wrong_answers = wrong_answers(
    (ex.poi_accuracy, 15, "count_for_share", "Out of how many?"),
    (ex.poi_accuracy, "9/20", "share_flagged_for_accuracy", "agree with the truth"),
    (
        ex.poi_accuracy,
        "16/20",
        "a count that is one out",
        "`16` is off. How many of the predictions are right?",
    ),
    (ex.nobody_accuracy, 18 / 144, "complement", "the error rate"),
    (ex.nobody_accuracy, 0, "tn_left_out_of_accuracy", "only for flagging"),
    (ex.nobody_accuracy, "144 - 18 / 144", "brackets left out", "`(144 - 18) / 144`"),
    (ex.write_accuracy, lambda t, p: sum(t == p) / len(t), "numpy's rules used on a list", "zip"),
    (ex.poi_accuracy, "4/5", EXAMPLE, "the five people"),
    (ex.nobody_accuracy, 0.75, EXAMPLE, "result for the 20 people"),
    (ex.nobody_accuracy, "12/20", EXAMPLE, "flagging nobody among the 20 people"),
    (ex.poi_accuracy, 15 / 5, "odds_for_share", "by the wrong ones"),
    (ex.poi_accuracy, 20 / 15, "ratio_upside_down", "Turn it over"),
    (ex.poi_accuracy, 6 / 9, "precision_for_accuracy", "only at the people flagged"),
    (ex.nobody_accuracy, "72/144", "guess_as_right_half_time", "this is no coin"),
    (ex.write_accuracy, always_out_of_twenty, "a fixed number for the length", "divides by 20"),
)


@on_practice
def test_share_correct(q):
    total, tp, fp, fn = q.numbers("Out of # .*? flags # .*? and # .*? misses #")
    q.accepts((total - fp - fn) / total)
    q.diagnoses(tp / total, "tn_left_out_of_accuracy")


@on_practice
def test_baseline(q):
    total, positives = q.numbers("Of the # .*?, # are")
    q.accepts((total - positives) / total)
    q.diagnoses(positives / total, "complement")


@on_practice
def test_accuracy_of_lists(q):
    y_true, y_pred = (q.numbers(rf"{name} = \[(.*?)\]") for name in ("y_true", "y_pred"))
    q.accepts(metrics.accuracy_score(y_true, y_pred))
    right_flags = sum(t * p for t, p in zip(y_true, y_pred, strict=True))
    q.diagnoses(f"{right_flags}/{sum(y_pred)}", "precision_for_accuracy")


@on_practice
def test_better_than_nothing(q):
    rows = q.table()
    accuracy = {model: row[1] for model, row in rows.items()}
    (best,) = (m for m, (share, _) in rows.items() if accuracy[m] >= max(share, 100 - share))
    lure = max(accuracy, key=accuracy.get)
    q.accepts(best)
    if accuracy[lure] > accuracy[best]:
        q.diagnoses(lure, "baseline_overlooked")


@on_practice
def test_equally_accurate(q):
    misses, false_alarms = ({model: row[i] for model, row in q.table().items()} for i in (0, 1))
    if re.search("deleted before|destroyed|banned|expensive medicine|closes the", q.text):
        q.accepts(min(false_alarms, key=false_alarms.get))
    elif re.search("savings|brakes|large fine|whole herd|must repay", q.text):
        q.accepts(min(misses, key=misses.get))
    else:
        q.accepts(q.option("Either"))
        return
    q.diagnoses(q.option("Either"), "costs_ignored")
