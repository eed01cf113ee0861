"""A cause counts only when it is sure, or once the learner has clicked it as theirs."""

from dataclasses import replace

import pytest

from metricslab.checking import Function, Mistake, journal
from metricslab.checking.form import Form, Help
from metricslab.cli import main
from metricslab.exercises import COURSE, catalog
from metricslab.learning.practice import lingering_mistakes
from metricslab.learning.progress import Progress

RECALL, ACCURACY = "precision and recall exchanged", "accuracy for precision"
# Of the 20 people, recall is 6/8 and accuracy is 15/20.
precision = catalog()["poi_precision"]


def press(form, action, *values):
    form.receive({"id": form.exercise.id, "action": action, "values": list(values)})
    return form.open_view()


def records():
    return journal.read(journal.location()).records


def counted():
    return Progress(COURSE, records()).mistakes


def test_a_sure_cause_counts_at_once_and_has_no_buttons():
    assert Help(precision, precision.check("6/8")).open_view().cause_buttons == []
    assert counted() == {RECALL: 1}


def test_an_unsure_cause_counts_nowhere_until_it_is_clicked(progress_file, capsys):
    def summary():
        main(["summary", str(progress_file.parent)])
        return capsys.readouterr().out

    help = Help(precision, precision.check(0.75))
    assert help.open_view().cause_buttons == ["The first", "The second", "Neither"]
    assert (counted(), lingering_mistakes(COURSE, records())) == ({}, {})
    assert RECALL not in summary().lower()

    view = press(help, "cause 1")
    assert view.cause_buttons == []
    assert "which is accuracy. Precision asks" in view.on_the_cause
    assert (counted(), lingering_mistakes(COURSE, records())) == ({ACCURACY: 1}, {ACCURACY: 1})
    assert (ACCURACY in summary().lower(), RECALL in summary().lower()) == (True, False)


def test_neither_leads_to_the_steps_and_counts_nothing():
    view = press(Help(precision, precision.check(0.75)), "cause 2")
    assert (view.cause_buttons, view.step_asked, counted()) == ([], 1, {})


def test_one_unsure_cause_takes_a_yes_or_a_no():
    form = Form(catalog()["poi_fp"])
    assert press(form, "check", "2").cause_buttons == ["Yes", "No"]
    assert "Noted" in press(form, "cause 0", "2").on_the_cause
    assert counted() == {"false positives and false negatives exchanged": 1}
    assert press(form, "check", "3").on_the_cause == ""


@pytest.mark.parametrize("first", [0.75, "0.75"])
def test_tomorrow_it_is_still_asked_and_once_settled_it_counts_once(first):
    precision.check(first)
    press(Form(precision), "cause 0", "0.75")
    tomorrow = Form(precision)
    assert (tomorrow.open_view().values, tomorrow.open_view().cause_buttons) == (["0.75"], [])
    assert "which is recall" in tomorrow.open_view().on_the_cause
    press(tomorrow, "cause 1", "0.75")
    press(Help(precision, precision.check(first)), "cause 1")
    assert counted() == {RECALL: 1}


def test_a_click_is_about_the_answer_on_the_page_whatever_python_last_judged():
    precision.check("0.75")
    precision.check("0.3")
    form = Form(precision)
    form.resume({"judged": ["0.75"], "steps": ""})
    press(form, "cause 1", "0.75")
    assert counted() == {ACCURACY: 1}


def test_a_function_that_two_mistakes_fit_asks_too():
    twins = [Mistake(name, lambda n: -n, f"About {name}.") for name in ("one", "two", "three")]
    exercise = Function("f", "?", answer=abs, cases=[(1,), (2,)], mistakes=twins)
    verdict = exercise.check(lambda n: 0 - n)
    assert (verdict.mistakes, counted()) == (("one", "two"), {})
    press(Help(exercise, verdict), "cause 1")
    assert counted() == {"two": 1}


def test_a_notice_that_nothing_is_saved_leaves_the_question_open(progress_file):
    progress_file.mkdir()
    verdict = replace(precision).check(0.75)
    assert "not being saved" in verdict.feedback
    assert len(Help(precision, verdict).open_view().cause_buttons) == 3
