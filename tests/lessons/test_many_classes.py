"""Lesson 10: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import many_classes as ex

GOALS = {"least_trusted_digit": {"label": 1}}

test_wrong_answers = wrong_answers(
    (ex.warm_up_balanced_accuracy, 0.87, "accuracy_for_balanced", "plain accuracy"),
    (ex.graphic_recall, "53/67", "precision_recall_exchanged", "which is precision"),
    (ex.text_among_called_lines, "73/329", "row_column_exchanged", "other way round"),
    (ex.text_among_called_lines, "35/4913", "normalised_by_wrong_axis", "the right cell"),
    (ex.sorter_macro_precision, 70 / 77 + 9 / 15 + 3 / 8 / 3, "brackets left out", "3 / 8 / 3"),
    (ex.sorter_weighted_precision, 0.628, "macro_average_for_weighted", "equally"),
    (ex.twenty_photos_chance, 0.5, "chance_as_equal_shares", "equally"),
    (ex.twenty_photos_chance, 9 / 20, "chance_from_one_class_alone", "only the first class"),
    (ex.sorter_kappa, 0.6425, "chance_accuracy_for_kappa", "the accuracy of chance"),
    (ex.average_for_rare_classes, "micro", "macro_micro_exchanged", "each block"),
)
