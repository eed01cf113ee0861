"""Lesson 05: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import f1 as ex

GOALS = {
    "mean_hides_weakness": {"precision": 1, "recall": 0.1},
    "best_f1_threshold": {"threshold": 0.44},
}

test_wrong_answers = wrong_answers(
    (ex.poi_f1, 0.5 / (6 / 9 + 6 / 8), "f1_without_2", "on a perfect model"),
    (ex.cautious_f1, 0.61, "f1_as_plain_mean", "(P + R) / 2"),
    (ex.cautious_f1, 10 / 14, "f1_doubled_only_on_top", "on top only"),
    (ex.cautious_f1, 2 * 5 / 2 * 5 + 1 + 8, "brackets left out", "`2 * 5 / 2 * 5 + 1 + 8`"),
    (ex.eager_f3, 4 / (9 * 0.8 + 0.5), "beta_reversed", "each other's places"),
    (ex.suspects_mcc, 70 / 267900, "mcc_without_square_root", "square root first"),
    (ex.suspects_mcc, 110 / 267900**0.5, "errors_added_in_mcc", "subtract it"),
    (ex.cautious_f2, "3*(5/6)*(5/13) / (2*(5/6) + 5/13)", "beta_not_squared", "uses β where"),
    (
        ex.lopsided_balanced_accuracy,
        0.952,
        "plain_mean_for_balanced",
        "leave out the true negatives",
    ),
    (
        ex.cautious_f2,
        0.676,
        {"beta_reversed", "numbers from an earlier example"},
        "Which was yours?",
    ),
)


def test_a_right_method_passes():
    assert ex.lopsided_balanced_accuracy.check((0.96 + 0.17) / 2).status == "correct"


def test_a_learner_with_no_misses_is_not_sent_to_change_the_true_negatives():
    verdict = ex.f1_counterexample.check({"tp": 90, "fp": 5, "fn": 0, "tn": 1})
    assert "at least one false alarm and one miss" in verdict.feedback
