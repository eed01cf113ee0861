"""Lesson 00: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import on_practice, wrong_answers

from metricslab.exercises import start_here as ex

test_wrong_answers = wrong_answers(
    (ex.first_check, 9, "flagged_as_unflagged", "how many it did flag"),
    (ex.first_check, 20 + 9, "part_added_to_whole", "already among the 20"),
    (
        ex.first_check,
        "20 - 8",
        "a count that is one out",
        "`8` is off. How many people are flagged?",
    ),
    (ex.count_flagged, lambda y_pred: len(y_pred), "everyone_as_flagged", "everyone"),
    (ex.which_data, "the 800", "scored_on_training_data", "memorised"),
    (ex.count_flagged, lambda y_pred: list(y_pred).count(0), "unflagged_as_flagged", "the 0s"),
)


@on_practice
def test_left_unflagged(q):
    total, flagged = q.numbers()
    q.accepts(total - flagged)
    q.diagnoses(flagged, "flagged_as_unflagged")


@on_practice
def test_flags_in_a_list(q):
    y_pred = q.numbers(r"y_pred = \[(.*?)\]")
    q.accepts(y_pred.count(1))
    q.diagnoses(len(y_pred), "everyone_as_flagged")


@on_practice
def test_data_to_measure_on(q):
    q.accepts(q.option("set aside|after training|left out").partition(" has ")[0])
    q.diagnoses("All three sets", "scored_on_training_data")


@on_practice
def test_best_on_new_cases(q):
    training, test = ({model: row[i] for model, row in q.table().items()} for i in (0, 1))
    best, lure = max(test, key=test.get), max(training, key=training.get)
    q.accepts(best)
    if training[lure] > training[best]:
        q.diagnoses(lure, "scored_on_training_data")
