"""Lesson 15: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import rare_positives as ex

GOALS = {"winery_good_news": {"prevalence": 0.25, "disguised": 0.6}}

test_wrong_answers = wrong_answers(
    (ex.correction_with_gaps, 1.8 / 2.8, "new_base_rate_as_factor", "0.2 / 0.8"),
    (ex.warm_up_winery_threshold, 22 / 25, "two_costs_exchanged", "cost of a miss on top"),
    (ex.weight_of_a_poor_wine, 28, "everyone_as_negatives", "all the wines"),
    (ex.two_fraud_models, "The plain model", "ranked_at_one_threshold", "30 highest"),
    (ex.undersampled_before_the_split, "recall", "rates_by_base_rate", "removed none"),
    (ex.correction_with_gaps, 2.25, "odds_for_share", "One step is left"),
    (ex.correction_with_gaps, 0.225, "probability_multiplied", "first"),
    (ex.forecast_in_a_bad_year, 1.2, "forecast_scaled_in_step", "than 1"),
    (ex.forecast_in_a_bad_year, 0.6, "base_rate_change_added", "odds"),
    (ex.forecast_in_a_bad_year, 1 / 15, "base_rates_exchanged", "wrong way"),
    (
        ex.write_correction,
        lambda p, a, b: p * b / (1 - p) / (1 - b) / a * (1 - a),
        "odds_for_share",
        "left",
    ),
    (
        ex.what_changed_at_the_bank,
        "Only a change of base rate",
        "rates_by_base_rate",
        "more frauds",
    ),
    (ex.threshold_for_balanced_scores, 1 / 22, "base_rates_exchanged", "0.1"),
    (ex.tasting_only_the_flagged, "recall", "precision_recall_exchanged", "were missed"),
)
