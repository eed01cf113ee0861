"""No guess by length or by place pays in the lessons. test_generators.py says so of practice."""

from collections.abc import Set

import pytest

from metricslab.checking import Choice
from metricslab.exercises import COURSE

# Predictions are never marked, so this has how the option that comes true begins.
COMES_TRUE = {
    "share_where_nothing_wins": "About 1 in 10",
    "a_line_without_errors": "No",
    "spread_of_wrong_names": "One name",
    "more_true_negatives": "Accuracy only",
    "precision_at_zero": "Somewhere",
    "which_gain_helps_f1": "Adding 0.1 to recall",
    "f1_as_threshold_rises": "It will go up and down",
    "flag_all_suspects": "Higher",
    "cost_of_highest_f1": "Over 10% higher",
    "chance_of_being_ill": "About 8%",
    "better_test_for_rare_disease": "Raising specificity",
    "precision_of_a_good_roc_point": "About 1 in 6",
    "high_earners_above_ninety": "Between 50%",
    "what_recalibrating_changes": "Only the Brier",
    "cost_as_threshold_falls": "It will fall, go up",
    "tuning_against_formula": "They will cost about",
    "recall_on_new_loans": "About 50",
    "weakest_row_and_column": "No",
    "intervals_as_test_sets_grow": "It will stay",
    "gap_behind_an_overlap": "North",
    "cheapest_way_to_lend": "Refusing",
    "worse_model_ahead": "About 1 time in 4",
    "winner_on_other_loans": "About 0.5",
    "after_matching_recalls": "The men's",
    "where_tuning_lands": "Much higher",
    "tuned_cost_on_new_masses": "More than 20",
    "accuracy_on_strangers": "About 65%",
    "auc_after_balancing": "Change it very little",
    "recall_with_copies": "All",
    "mean_forecast_after_balancing": "About 40%",
    "flags_as_wines_hide": "About 20%",
    "judge_first_answers": "Under 10%",
    "report_as_true_rate_rises": "Come closer",
    "batch_only_coverage": "About 70%",
    "widest_of_three": "The corrected",
    "tour_flag_everything": "Recall",
}
CHOICES = [one for one in COURSE.exercises.values() if isinstance(one, Choice)]
PICK_ONE = [one for one in CHOICES if isinstance(one.answer, str) and len(one.options) > 2]
PICK_ALL = [one for one in CHOICES if isinstance(one.answer, Set)]


def exercises():
    return [(one.options, one.answer) for one in PICK_ONE]


def predictions():
    asked = (one for lesson in COURSE.all_lessons for one in lesson.predictions)
    return [
        (one.options, min((o for o in one.options if o.startswith(COMES_TRUE[one.id])), key=len))
        for one in asked
    ]


both_kinds = pytest.mark.parametrize("questions", [exercises, predictions])


def assert_near_chance(hits, chance):
    """To strike an option out pays as well as to pick it, so there is a floor too."""
    assert 0.6 * chance <= hits <= 1.4 * chance


@both_kinds
@pytest.mark.parametrize("extreme", [max, min], ids=["longest", "shortest"])
def test_the_longest_and_the_shortest_are_right_as_often_as_any(questions, extreme):
    hits = 0
    for options, right in questions():
        tied = [one for one in options if len(one) == extreme(map(len, options))]
        hits += (right in tied) / len(tied)
    assert_near_chance(hits, sum(1 / len(options) for options, _ in questions()))


@both_kinds
@pytest.mark.parametrize("size", [3, 4])
def test_each_place_is_right_as_often_as_any(questions, size):
    places = [options.index(right) for options, right in questions() if len(options) == size]
    for place in range(size):
        assert_near_chance(places.count(place), len(places) / size)


@pytest.mark.parametrize("choice", PICK_ONE, ids=lambda one: one.id)
def test_the_right_sentence_does_not_stand_out(choice):
    others = [len(option) for option in choice.options if option != choice.answer]
    assert min(others) - 15 <= len(choice.answer) <= max(others) + 15


@pytest.mark.parametrize("key", [len, lambda _: 0], ids=["length", "place"])
@pytest.mark.parametrize("end", [slice(2), slice(-2, None)], ids=["first two", "last two"])
def test_where_several_are_right_no_length_or_place_tells_which(key, end):
    hits = sum(len(one.answer & {*sorted(one.options, key=key)[end]}) for one in PICK_ALL)
    assert_near_chance(hits, sum(2 * len(one.answer) / len(one.options) for one in PICK_ALL))
