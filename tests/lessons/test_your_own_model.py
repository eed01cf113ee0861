"""Lesson 14: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import your_own_model as ex

GOALS = {"clinic_cheapest_threshold": {"threshold": 0.52}}

test_wrong_answers = wrong_answers(
    (ex.cancer_recall_after_bug, "54/54", "precision_recall_exchanged", "really are"),
    (
        ex.two_teams_thresholds,
        ["tune on validation data", "tune on validation data"],
        "tuned_on_few_positives",
        "12 floods",
    ),
    (ex.warm_up_clinic_threshold, 10 / 11, "two_costs_exchanged", "cost of a miss on top"),
    (ex.clinic_deciding_metric, "accuracy", "costs_ignored", "one error each"),
    (ex.cancer_recall_after_bug, "108/117", "other_precision_for_recall", "benign"),
    (ex.cancer_recall_after_bug, "9/63", "complement", "9 of the 63"),
    (ex.clinic_break_even_price, 4, "sum_for_difference", "how many more"),
)


def test_a_right_method_passes():
    assert ex.warm_up_clinic_threshold.check(0.09).status == "correct"
    assert ex.clinic_cheapest_threshold.check(0.53).status == "correct"
