"""Lesson 00: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import start_here as ex

test_wrong_answers = wrong_answers(
    (ex.first_check, 9, "flagged_as_unflagged", "how many it did flag"),
    (ex.first_check, 20 + 9, "part_added_to_whole", "more people than there are"),
    (ex.first_check, 12, "a count that is one out", "too low by 1"),
    (ex.count_flagged, lambda y_pred: len(y_pred), "everyone_as_flagged", "everyone"),
    (ex.which_data, "the 800", "scored_on_training_data", "memorised"),
)
