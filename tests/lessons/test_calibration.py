"""Lesson 08: wrong answers, goals and practice, worked out from the questions."""

from math import log

import numpy as np
from lesson_checks import wrong_answers

from metricslab.exercises import calibration as ex

GOALS = {"recalibrate_naive_bayes": {"slope": 0.3, "shift": -1}}

test_wrong_answers = wrong_answers(
    (ex.reliability_dot_height, 0.85, "forecast_for_what_happened", "goes across"),
    (ex.reliability_dot_height, 100 / 5000, "divided_by_everyone", "all 5,000 people"),
    (ex.brier_by_hand, 0.01 + 0.36 + 0.49 + 0.04, "sum_for_mean", "the total"),
    (ex.brier_by_hand, 0.275, "every_gap_measured_from_1", "measure the gap from 0"),
    (ex.brier_by_hand, 1.5 / 4, "every_gap_measured_from_0", "measure the gap from 1"),
    (ex.brier_by_hand, 0.4, "gaps_not_squared", "mean size of the gaps"),
    (
        ex.log_loss_by_hand,
        -(log(0.6) + log(0.9)) / 2,
        "forecast_for_chance_of_truth",
        "When the truth is 0",
    ),
    (ex.odds_by_hand, 5 / 95, "odds_turned_upside_down", "yes on top"),
    (ex.repair_by_hand, 3, "odds_for_share", "back into a forecast"),
    (ex.repair_by_hand, 0.75 / 1.75, "odds_multiplied_by_slope", "a power"),
    (ex.write_brier, lambda t, s: sum((np.array(t) - s) ** 2), "sum_for_mean", "the total"),
)


def test_a_right_method_passes():
    assert ex.log_loss_by_hand.check(1.4).status == "correct"


def test_a_square_is_not_taken_for_a_fixed_length():
    verdict = ex.write_brier.check(lambda t, s: np.mean(t - np.array(s) ** 2))
    assert (verdict.status, verdict.mistakes) == ("wrong", ())
