"""Lesson 07: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import curves as ex

GOALS = {"wine_roc_corner": {"threshold": 0.06}}

test_wrong_answers = wrong_answers(
    (ex.warm_up_rare_precision, "7/27", "fpr_applied_to_everyone", "take the positives out"),
    (ex.auc_with_ties, 8.5, "count_for_share", "Out of how many pairs?"),
    (ex.auc_by_pairs, "9/15", "numbers from an earlier example", "an earlier example"),
    (
        ex.average_precision_by_hand,
        (1 + 1 / 4 + 1 / 5) / 3,
        "earlier_positives_left_out",
        "puts 1 on top",
    ),
    (
        ex.average_precision_by_hand,
        "(1/1 + 2/3 + 3/4) / 3",
        "a wrong number in the right sum",
        "Check each part of `1 / 1 + 2 / 3 + 3 / 4`",
    ),
    (ex.average_precision_by_hand, 1 + 2 / 4 + 3 / 5 / 3, "brackets left out", "3 / 5 / 3"),
    (ex.chance_average_precision, 0.5, "half_as_chance_ap", "AUC"),
    (ex.auc_with_ties, "8/10", {"a count that is one out", "ties_as_losses"}, "Which was yours?"),
    (ex.auc_with_ties, "9/10", {"a count that is one out", "ties_as_wins"}, "Which was yours?"),
    (
        ex.average_precision_by_hand,
        (1 + 2 / 3 + 3 / 5) / 3,
        {"a count that is one out", "numbers from an earlier example"},
        "Which was yours?",
    ),
)


def test_a_right_method_passes():
    assert ex.roc_point_by_hand.check("(2/5, 2/3)").status == "correct"
