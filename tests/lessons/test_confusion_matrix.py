"""Lesson 02: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import confusion_matrix as ex

GOALS = {"boundary_no_misses": {"angle": 45, "offset": 0}}

test_wrong_answers = wrong_answers(
    (ex.name_the_outcome, ["miss", "false alarm"], "fp_fn_exchanged", "what the alarm said"),
    (ex.plane_false_negatives, 2, "fp_fn_exchanged", "the non-POIs that were flagged"),
    (ex.poi_tp, 15, "all_correct_as_tp", "correct predictions of both"),
    (ex.poi_tp, 8, "all_positives_as_tp", "all the POIs"),
    (ex.poi_fp, 5, "all_errors_as_fp", "errors of both kinds"),
    (ex.poi_fn, 11, "all_not_flagged_as_fn", "people not flagged"),
    (ex.poi_tn, 12, "all_negatives_as_tn", "all the non-POIs"),
    (ex.schroeder_predictions, 1 + 7 + 14 + 4, "row_column_exchanged", "adds up his row"),
    (ex.rumsfeld_fp, 27, "whole_column_for_part_of_it", "diagonal and all"),
    (ex.blair_fp, 4, "part of a sum", "the Blair column"),
    (ex.blair_tp, 55, "numbers from an earlier example", "an earlier example"),
)


def test_a_right_method_passes():
    assert ex.name_the_outcome.check(("false alarm", "miss")).status == "correct"


def test_part_of_an_example_is_not_suspected_beside_a_known_mistake():
    assert len(ex.rumsfeld_fn.check("1+1").mistakes) == 1
