"""Lesson 13: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import fairness as ex

GOALS = {"equal_recall_thresholds": {"thresholds": {"men": 0.35, "women": 0.25}}}

test_wrong_answers = wrong_answers(
    (ex.census_women_recall, "92/123", "precision_recall_exchanged", "92 of the 123 women flagged"),
    (ex.census_women_recall, 0.46, "complement", "78 of the 170"),
    (ex.lower_base_rate_precision, "160/260", "fpr_applied_to_everyone", "the whole group"),
    (ex.compas_false_positive_rate, "805/(805+1369)", "fp_over_all_flagged", "805 of the 2,174"),
    (ex.compas_false_positive_rate, 0.81, "odds_for_share", "one cell by another"),
    (
        ex.compas_false_positive_rate,
        "805/1488",
        "numbers from an earlier example",
        "an earlier example",
    ),
    (
        ex.two_hospitals_gap,
        "It is higher in hospital A, and by at least 0.1",
        "measured_gap_as_true_gap",
        "could be smaller",
    ),
    (ex.group_d_precision, 0.75, "calibration_as_precision", "equally common"),
    (ex.group_d_precision, "68/200", "complement", "are wrong"),
)
