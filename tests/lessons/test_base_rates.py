"""Lesson 06: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import base_rates as ex

GOALS = {"rare_disease_precision": {"sensitivity": 0.8, "specificity": 0.995, "prevalence": 0.01}}

test_wrong_answers = wrong_answers(
    (ex.warm_up_specificity, 21 / 35, "wrong_positive_class", "which is recall"),
    (ex.schiller_npv, "777/803", "specificity_npv_exchanged", "which is specificity"),
    (ex.screening_false_alarms, 5000 * 0.05, "fpr_applied_to_everyone", "the whole crowd"),
    (ex.share_wrongly_flagged, 0.2 * 0.3, "fpr_applied_to_positives", "share of the positives"),
    (ex.screening_precision, 0.9, "precision_recall_exchanged", "That is the sensitivity"),
    (ex.screening_precision, "180/240", "odds_for_share", "by the false alarms"),
    (
        ex.balanced_test_set_precision,
        "0.02*0.7 / (0.02*0.7 + 0.98*0.04)",
        "a wrong number in the right sum",
        "`0.02` does not belong",
    ),
)


def test_a_right_method_passes():
    assert ex.balanced_test_set_precision.check(4 / 44).status == "correct"
