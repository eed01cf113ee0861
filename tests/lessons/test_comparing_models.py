"""Lesson 12: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

from metricslab.exercises import comparing_models as ex

GOALS = {"loans_to_show_forest_lead": {"size": 1000}}

test_wrong_answers = wrong_answers(
    (ex.six_disagreements_p_value, 7 / 64, "one_sided_p", "same lead for B"),
    (ex.six_disagreements_p_value, 12 / 64, "larger_leads_left_out_of_p", "larger leads"),
    (ex.six_disagreements_p_value, 4 / 7, "splits_equally_likely", "columns"),
    (
        ex.is_the_switch_worth_it,
        "The new model is better, and by enough",
        "significant_as_important",
        "0.01",
    ),
    (ex.clean_sweep_p_value, "2/10", "product_for_power", "doubles"),
    (ex.ten_fold_training_size, 60, "held_out_as_training", "one fold"),
    (ex.ten_fold_training_size, 480, "five_folds_for_number_given", "a fifth"),
    (ex.twenty_tries_fluke, 20 * 0.05, "chances_added", "adds"),
    (ex.twenty_tries_fluke, 0.36, "complement", "no false finding at all"),
    (ex.warm_up_shrink_margin, "20,000", "the wrong operation", "4 times the data"),
    (
        ex.twenty_tries_fluke,
        "1 - 0.05**20",
        {"a wrong number in the right sum", "chances_added"},
        "Which was yours?",
    ),
)
