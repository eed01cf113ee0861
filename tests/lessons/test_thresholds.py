"""Lesson 04: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

import metricslab as ml
from metricslab.exercises import thresholds as ex

GOALS = {"court_threshold": {"threshold": 0.8}}

test_wrong_answers = wrong_answers(
    (ex.warm_up_recall, 7 / 13, "odds_for_share", "one cell by another"),
    (ex.flagged_at_threshold, 14, "direction_reversed", "the low scores"),
    (ex.flagged_at_threshold, 7, "a count that is one out", "too low by 1"),
    (ex.write_predict, lambda s, t: [int(x > t) for x in s], "tie_not_flagged", "exactly"),
    (
        ex.write_table_at,
        lambda y, s, t: ml.confusion_matrix(y, ml.predict(s, t)),
        "the wrong kind of value",
        "`.table` is right",
    ),
)
