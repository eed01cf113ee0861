"""Lesson 16: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import labels as ex

GOALS = {"right_rate_poor_judge": {"true_rate": 0.4, "recall": 0.7, "specificity": 0.8}}

test_wrong_answers = wrong_answers(
    (ex.warm_up_filter_false_alarms, 60, "fpr_applied_to_everyone", "whole crowd"),
    (ex.review_chance_agreements, 112, "chance_on_no_alone", "both say yes"),
    (ex.review_chance_agreements, 0.62, "share_for_count", "of the 200"),
    (ex.photo_kappa, 41 / 50, "accuracy_for_kappa", "raw agreement"),
    (ex.photo_kappa, 0.28, "kappa_left_unscaled", "perfect agreement"),
    (ex.comment_ceiling, 0.6, "disputes_as_errors", "all raters agree"),
    (ex.comment_ceiling, 0.8375, "raters_agreement_as_ceiling", "two raters"),
    (ex.only_flags_labelled, "Recall", "precision_recall_exchanged", "missed"),
    (ex.summary_corrected_rate, 0.22 / 0.75, "corrected_for_misses_alone", "were 0"),
    (ex.summary_corrected_rate, 0.22 * 30 / 46, "base_rate_ignored", "precision"),
    (
        ex.write_corrected_rate,
        lambda rate, recall, specificity: (rate + specificity - 1) / (recall + specificity - 1),
        "rate_left_outside_bounds",
        "formula is right",
    ),
    (ex.write_corrected_rate, lambda r, t, s: max(1, min(0, r)), "max_min_exchanged", "`max`"),
    (ex.write_corrected_rate, lambda r, t, s: min(0, max(1, r)), "max_min_exchanged", "`max`"),
    (
        ex.narrow_the_interval,
        "Let the judge read ten million answers",
        "doubt_about_judge_left_out",
        "almost exactly",
    ),
    (ex.longer_answers, ["right", "too high"], "stretched_beyond_data", "old"),
    (ex.true_fall_in_bad_answers, 0.09, "judge_rate_as_true_rate", "a part"),
    (
        ex.true_fall_in_bad_answers,
        -0.18,
        {"brackets left out", "negative_fall"},
        "Which was yours?",
    ),
)
