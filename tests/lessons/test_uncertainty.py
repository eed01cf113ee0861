"""Lesson 11: wrong answers, goals and practice, worked out from the questions."""

import numpy as np
from lesson_checks import wrong_answers

from metricslab.exercises import uncertainty as ex

GOALS = {"census_size_for_precision": {"size": 2000}}

test_wrong_answers = wrong_answers(
    (ex.warm_up_recall_group, 12 / 15, "share_for_count", "the recall itself"),
    (ex.warm_up_recall_group, 40, "precision_recall_exchanged", "precision's group"),
    (ex.poi_recall_lower_end, 0.75, "measured_for_end", "lower"),
    (ex.fraud_test_set_size, 400, "size_without_prevalence", "many positives"),
    (ex.fraud_test_set_size, 8, "size_times_prevalence", "rarer"),
    (ex.fraud_test_set_size, 2000, "the decimal point misplaced", "zero is lost"),
    (ex.judge_the_candidates, ["0.5"], "both_tails_from_each_end", "limit for each"),
    (ex.judge_the_candidates, [0.08, 0.5, 0.7], "one_end_checked", "low"),
    (ex.two_towns_lower_end, 0.9 - 0.72, "measured_for_end", "smaller"),
    (ex.two_towns_lower_end, -0.012, "overlap_as_test", "overlap"),
    (ex.two_towns_lower_end, -0.29, "difference_reversed", "other order"),
)


def test_a_right_method_passes():
    assert ex.census_size_for_precision.check(np.int64(2000)).status == "correct"
    assert ex.fraud_test_set_size.check("20.000").status == "correct"
