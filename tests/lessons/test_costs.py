"""Lesson 09: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import costs as ex

GOALS = {"cheap_loan_threshold": {"threshold": 0.12}}

test_wrong_answers = wrong_answers(
    (ex.second_bank_break_even, "3/8", "ratio_of_costs_as_threshold", "both costs"),
    (ex.warm_up_calibrated_loans, 15, "percentage_for_count", "in every hundred"),
    (ex.loans_cost_at_half, 41 * 5 + 74, "two_costs_exchanged", "exchanges the two costs"),
    (ex.loans_cost_at_half, 41 + 74, "costs_ignored", "the number of errors"),
    (ex.cost_of_refusing_pile, 100, "every_flag_charged", "every refusal"),
    (ex.second_bank_break_even, "8/11", "two_costs_exchanged", "a miss on top"),
    (ex.two_teams_margin, "Team A", "whole_test_set", "fewer loans"),
    (ex.fraud_cost_threshold, 0.22, "ratio_of_costs_as_threshold", "over the other"),
    (ex.ten_loans_precision_at_k, "3/5", "precision_recall_exchanged", "the recall at k"),
    (ex.cheap_loan_threshold, 254, "the result typed in place of the setting", "the cost"),
)
