"""Lesson 01: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import accuracy as ex

GOALS = {"skew_crossover": {"prevalence": 0.1}}

test_wrong_answers = wrong_answers(
    (ex.poi_accuracy, 15, "count_for_share", "Out of how many?"),
    (ex.poi_accuracy, "9/20", "share_flagged_for_accuracy", "agree with the truth"),
    (ex.poi_accuracy, "16/20", "a count that is one out", "too low by 1"),
    (ex.nobody_accuracy, 18 / 144, "complement", "the error rate"),
    (ex.nobody_accuracy, 0, "tn_left_out_of_accuracy", "only for flagging"),
    (ex.nobody_accuracy, 144 - 18 / 144, "brackets left out", "`144 - 18 / 144`"),
    (ex.write_accuracy, lambda t, p: sum(t == p) / len(t), "numpy's rules used on a list", "zip"),
    (
        ex.poi_accuracy,
        0.8,
        {"a count that is one out", "numbers from an earlier example"},
        "Which was yours?",
    ),
)
