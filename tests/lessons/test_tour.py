"""The tour: wrong answers worked out from its pictures, its length, and its place in the course."""

import pytest
from explorers.screen import Screen
from lesson_checks import wrong_answers
from prose_checks import matches
from sklearn import metrics

import metricslab as ml
from metricslab.authoring.lesson_source import notebook, units
from metricslab.exercises import COURSE, drill, practice, progress
from metricslab.exercises import tour as ex
from metricslab.exercises.tour import inbox
from metricslab.explorers.plain import PlainThresholdExplorer, outcomes

TOUR = COURSE.by_topic["tour"]
GOALS = {"tour_no_false_alarms": {"threshold": 0.75}}

test_wrong_answers = wrong_answers(
    (ex.tour_share_caught, "6/10", "precision_recall_exchanged", "which is precision"),
    (ex.tour_share_caught, "60%", "precision_recall_exchanged", "which is precision"),
    (ex.tour_share_caught, "6/20", "divided_by_everyone", "all the emails"),
    (ex.tour_share_caught, "8/20", "divided_by_everyone", "that are spam"),
    (ex.tour_share_caught, "2/8", "complement", "that is missed"),
    (ex.tour_share_caught, "6", "count_for_share", "Out of how many?"),
    (ex.tour_share_caught, "14/20", "accuracy_for_recall", "called accuracy"),
    (ex.tour_share_caught, "6/2", "odds_for_share", "by the missed spam"),
    (ex.tour_share_caught, "2/6", "odds_for_share", "by the caught spam"),
    (ex.tour_share_caught, "10/8", "flagged_over_positives", "catches no spam"),
    (ex.tour_share_caught, "8/6", "ratio_upside_down", "upside down"),
    (ex.tour_no_false_alarms, 0.25, "direction_reversed", "flags 8 good emails"),
    (ex.tour_no_false_alarms, 0.68, set(), "still flags 1 good email."),
    (ex.tour_no_false_alarms, 0.79, set(), "only 3 of the spam"),
    (ex.tour_no_false_alarms, 1, set(), "nothing is flagged"),
    (ex.tour_airport, ["precision", "low"], "precision_recall_exchanged", "harmless bags"),
    (ex.tour_airport, ["precision", "high"], "precision_recall_exchanged", "harmless bags"),
    (ex.tour_airport, ["recall", "high"], "direction_reversed", "fewer bags"),
)


@pytest.mark.parametrize("typed", ["6/8", "3/4", "75%", "0.75", "6 of 8", "6 out of 8"])
def test_recall_is_right_however_a_newcomer_writes_it(typed):
    assert ex.tour_share_caught.check(typed).status == "correct"


def test_the_goal_passes_the_thresholds_that_its_solution_names():
    passed = [t for t in range(101) if ex.tour_no_false_alarms.is_met_by(t / 100)]
    assert passed == list(range(69, 79))


@pytest.mark.parametrize(
    ("threshold", "precision", "recall", "words"),
    [
        (0, "40%", "100%", ex.tour_flag_everything.outcome),
        (0.5, "60%", "75%", ex.tour_no_false_alarms.why),
        (0.75, "100%", "50%", ex.tour_no_false_alarms.why),
    ],
    ids=["prediction", "start", "goal"],
)
def test_the_replies_quote_the_true_shares(threshold, precision, recall, words):
    flagged = inbox.scores >= threshold
    assert matches(precision, metrics.precision_score(inbox.is_spam, flagged))
    assert matches(recall, metrics.recall_score(inbox.is_spam, flagged))
    assert precision in words


def test_the_explorer_counts_in_words_and_in_marks_at_every_threshold():
    screen = Screen(PlainThresholdExplorer(inbox.is_spam, inbox.scores, story=inbox.story))
    for stop in range(97):
        screen.move("threshold", stop)
        flagged = inbox.scores >= stop / 100
        _, fp, fn, tp = metrics.confusion_matrix(inbox.is_spam, flagged).ravel()
        assert screen.text("precision").split(maxsplit=2) == [
            "Precision",
            f"{100 * tp / (tp + fp):.0f}%",
            f"{tp} caught, out of {tp + fp} flagged",
        ]
        assert f"{100 * tp / 8:.0f}% {tp} caught, out of 8 spam emails" in screen.text("recall")
        assert list(map(len, screen.dots("precision").values())) == [tp, fp]
        assert list(map(len, screen.dots("recall").values())) == [tp, fn]
    screen.move("threshold", 100)
    assert screen.text("precision") == "Precision  – nothing to take a share of"


@pytest.mark.parametrize(
    ("ring", "inside"), [(ml.precision, {"fp": 4, "tp": 6}), (ml.recall, {"fn": 2, "tp": 6})]
)
def test_a_ring_holds_the_emails_that_its_share_is_of(ring, inside):
    screen = Screen(outcomes(inbox.counts, inbox.story, ring))
    (box,) = (mark for mark in screen.marks("rect") if mark.get("stroke"))
    held = {
        outcome: sum(0 < x - box["x"] < box["w"] and 0 < y - box["y"] < box["h"] for x, y in dots)
        for outcome, dots in screen.dots("outcomes").items()
    }
    assert held == dict.fromkeys(held, 0) | inside


def test_more_items_than_can_be_drawn_are_refused():
    with pytest.raises(ValueError, match="room for 20 items, and not for 21"):
        outcomes(ml.Counts(tp=6, fp=4, fn=2, tn=9), inbox.story)


def test_it_takes_the_ten_minutes_of_its_title():
    assert "in ten minutes" in notebook(TOUR, solved=False).cells[0].source
    assert [unit.minutes for unit in units(TOUR)] == [10]


def test_the_notebook_has_no_code_to_read_or_type():
    code = [cell for cell in notebook(TOUR, solved=False).cells if cell.cell_type == "code"]
    assert all(cell.metadata.jupyter.source_hidden for cell in code)
    assert sum(cell.source.endswith(".ask()") for cell in code) == 4
    assert not any("..." in cell.source for cell in code)


def test_it_ends_in_the_course():
    closing = notebook(TOUR, solved=False).cells[-1].source
    assert "(00_start_here.ipynb)" in closing
    assert "(03_precision_recall.ipynb)" in closing


def test_after_it_the_course_and_practice_begin_at_their_beginning():
    ex.tour_share_caught.check("6/8")
    assert f"{TOUR.title}: 1 of 3 solved" in str(progress())
    assert "Next: 00 Start here (" in str(progress())
    assert COURSE.lesson_of_kind[practice().id.split("/")[1]].topic == "accuracy"


def test_it_has_no_drill_and_is_not_offered_as_one():
    with pytest.raises(ValueError, match="There is no practice on 'tour'") as refusal:
        drill("tour")
    assert "tour:" not in str(refusal.value)
