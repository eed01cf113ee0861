"""Lesson 04: wrong answers, goals and practice, worked out from the questions."""

from operator import ge, gt

from lesson_checks import on_practice, wrong_answers
from sklearn import metrics

import metricslab as ml
from metricslab.exercises import thresholds as ex

GOALS = {"court_threshold": {"threshold": 0.8}}


def table(y_true, scores, threshold, flags=ge, labels=(0, 1)):
    y_pred = [int(flags(score, threshold)) for score in scores]
    return metrics.confusion_matrix(y_true, y_pred, labels=labels)


test_wrong_answers = wrong_answers(
    (ex.warm_up_recall, 7 / 13, "odds_for_share", "one cell by another"),
    (ex.flagged_at_threshold, 14, "direction_reversed", "the low scores"),
    (
        ex.flagged_at_threshold,
        "5 + 2",
        "a count that is one out",
        "How many scores are exactly 0.66?",
    ),
    (ex.write_predict, lambda s, t: [int(x > t) for x in s], "tie_not_flagged", "exactly"),
    (
        ex.write_table_at,
        lambda y, s, t: ml.confusion_matrix(y, ml.predict(s, t)),
        "the wrong kind of value",
        "`.table` is right",
    ),
    (ex.warm_up_recall, "(7 + 38) / 60", "accuracy_for_recall", "45 correct out of all 60"),
    (ex.warm_up_recall, 7 / 7 + 13, "no brackets round the denominator", "divides before it adds"),
    (ex.warm_up_recall, (7 + 13) / 7, "ratio_upside_down", "the whole divided by the part"),
    (ex.warm_up_recall, 7, "count_for_share", "Out of how many?"),
    (ex.warm_up_recall, (7 + 2) / (7 + 13), "flagged_over_positives", "every flag on top"),
    (ex.flagged_at_threshold, 5, "tie_not_flagged", "exactly on"),
    (ex.flagged_at_threshold, 9, "half_for_threshold", "uses 0.5"),
    (ex.write_predict, lambda s, t: s > t, "tie_not_flagged", "exactly"),
    (ex.write_predict, lambda s, t: [int(x >= 0.5) for x in s], "half_for_threshold", "uses 0.5"),
    (ex.write_predict, lambda s, t: [1 for x in s if x >= t], "unflagged_left_out", "needs a 0"),
    (
        ex.write_table_at,
        lambda *case: table(*case).T,
        "row_column_exchanged",
        "each other's places",
    ),
    (ex.write_table_at, lambda *case: table(*case, flags=gt), "tie_not_flagged", "exactly on"),
    (
        ex.write_table_at,
        lambda *case: table(*case, labels=(1, 0)),
        "wrong_positive_class",
        "top left",
    ),
)


def scored(q):
    """Each score in the table, and whether that case is positive."""
    (positive,) = q.words(r"likely to be (\w+)")
    return [(float(score), truth == positive) for score, truth in q.rows]


@on_practice(draws=12)
def test_at_a_threshold(q):
    (threshold,), (name,) = q.numbers("threshold at #"), q.words(r"what is the (\w+)\?")
    scores, y_true = zip(*scored(q), strict=True)
    y_pred, without_tie = [s >= threshold for s in scores], [s > threshold for s in scores]
    metric = getattr(metrics, f"{name}_score")
    q.accepts(metric(y_true, y_pred))
    q.diagnoses(metric(y_true, without_tie), "tie_not_flagged")
    right = metrics.accuracy_score(y_true, y_pred, normalize=False)
    q.diagnoses(f"{right}/{len(y_true)}", f"accuracy_for_{name}")


@on_practice
def test_number_flagged(q):
    _, *scores, threshold = q.numbers()
    q.accepts(sum(s >= threshold for s in scores))
    q.diagnoses(sum(s > threshold for s in scores), "tie_not_flagged")


@on_practice
def test_scores_to_decisions(q):
    *scores, threshold = q.numbers(r"scores = \[(.*?)\].*threshold is #")
    q.accepts(str([int(s >= threshold) for s in scores]))
    if (short := str([1 for s in scores if s >= threshold])) in q.bullets:
        q.diagnoses(short, "unflagged_left_out")


@on_practice
def test_threshold_for_the_rule(q):
    def errors(option, flags):
        false_alarms = sum(flags(s, float(option)) and not truth for s, truth in scored(q))
        misses = sum(not flags(s, float(option)) and truth for s, truth in scored(q))
        return (false_alarms, misses) if "must flag no" in q.text else (misses, false_alarms)

    q.accepts(min(q.bullets, key=lambda option: errors(option, ge)))
    q.diagnoses(min(q.bullets, key=lambda option: errors(option, gt)), "tie_not_flagged")


@on_practice
def test_moving_the_threshold(q):
    (old, new), (asked,) = q.numbers(), q.words(r"(\w+)\?")
    if asked == "precision":
        q.accepts("It may rise, and it may fall")
        return
    ways = ["It falls or stays the same", "It rises or stays the same"]
    right, wrong = ways if (new > old) == (asked in ("recall", "alarms")) else ways[::-1]
    q.accepts(right)
    q.diagnoses(wrong, "direction_reversed")
