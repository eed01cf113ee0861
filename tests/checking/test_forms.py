"""Forms and the buttons for help, through the messages that a browser sends."""

import sys
from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import pytest

from metricslab.checking import Choice, Function, Goal, Number, Verdict, journal
from metricslab.checking.form import Form, Help
from metricslab.exercises import catalog, drill

WIDGET = "application/vnd.jupyter.widget-view+json"


def number(id="n", **teaching):
    return Number(id, "How many?", data=3, answer=lambda n: 2 * n, **teaching)


def events(path):
    return [record.event for record in journal.read(path).records]


def press(form, action, *values):
    view = form.open_view()
    view._handle_custom_msg({"id": view.page["id"], "action": action, "values": list(values)}, [])
    return view


def tomorrow(exercise):
    """Its form in a new kernel."""
    return replace(exercise).ask().open_view()


@pytest.mark.parametrize(
    ("exercise", "kinds", "empty", "right"),
    [
        (number(), ["text"], [""], ["6"]),
        (catalog()["court_threshold"], ["text"], [""], ["0.8"]),
        (Choice("c", "?", options=["up", "down"], answer="up"), ["radio"], [""], ["up"]),
        (Choice("s", "?", options=["up", "down"], answer={"up"}), ["checkbox"], [[]], [["up"]]),
        (
            Choice("b", "?", options=["up", "down"], answer=["up", "down"]),
            ["radio", "radio"],
            ["up", ""],
            ["up", "down"],
        ),
    ],
)
def test_a_form_checks_what_was_entered_and_has_it_tomorrow(
    exercise, kinds, empty, right, progress_file
):
    exercise = replace(exercise)
    form = exercise.ask()
    assert [field["kind"] for field in form.open_view().page["inputs"]] == kinds
    assert "then press Check" in press(form, "check", *empty).verdict
    assert "Correct" in press(form, "check", *right).verdict
    assert exercise.ask() is form
    view = tomorrow(exercise)
    assert view.values == view.judged == right
    assert "Correct" in view.verdict
    assert events(progress_file) == ["correct"]


@pytest.mark.parametrize(
    "exercise", [e for e in catalog().values() if isinstance(e, Choice)], ids=lambda e: e.id
)
def test_every_pick_in_the_course_comes_back_with_its_verdict(exercise, progress_file):
    inputs = exercise.fields()
    if inputs[0]["kind"] == "checkbox":
        picks = [[[option]] for option in inputs[0]["options"]] + [[inputs[0]["options"]]]
    else:
        picks = [list(pick) for pick in product(*(field["options"] for field in inputs))][:9]
    for pick in picks:
        progress_file.write_bytes(b"")
        verdict = press(replace(exercise).ask(), "check", *pick).verdict
        assert (tomorrow(exercise).values, tomorrow(exercise).verdict) == (pick, verdict)


def test_an_open_form_takes_up_progress_that_is_restored_behind_it():
    exercise = number()
    view = exercise.ask().open_view()
    number().check(6)
    exercise.ask()
    assert view.values == ["6"]
    assert "Correct" in view.verdict


def test_a_right_answer_outranks_a_later_slip():
    for typed in ("5", "12/2", "7"):
        number().check(typed)
    assert tomorrow(number()).values == ["12/2"]


@pytest.mark.parametrize("answer", [len, "sideways", ["up", "down"]])
def test_an_answer_that_no_form_could_give_leaves_it_empty(answer):
    exercise = Choice("c", "?", options=["up", "down"], answer="up")
    exercise.check(answer)
    assert (tomorrow(exercise).values, tomorrow(exercise).verdict) == ([], "")


def test_hints_and_the_solution_are_a_click_away_and_stay_until_it_is_solved(progress_file):
    exercise = Function("f", "?", answer=abs, cases=[(1,)], hints=["One.", "Two."], worked="So.")
    buttons = Help(exercise)
    view = press(buttons, "hint")
    assert ("One." in view.help, "Two." in view.help, view.has_next_hint) == (True, False, True)
    view = press(Help(exercise), "hint")
    assert ("One." in view.help, "Two." in view.help, view.has_next_hint) == (True, True, False)
    assert "So." in press(buttons, "solution").help
    assert "So." in Help(exercise).open_view().help
    assert Help(exercise, Verdict("correct", "")).open_view().help == ""
    assert events(progress_file) == ["hint", "hint", "solution"]


def test_a_hint_leaves_the_verdict_in_view():
    form = number(hints=["First."]).ask()
    press(form, "check", "5")
    view = press(form, "hint", "5")
    assert "Not yet" in view.verdict
    assert "First." in view.help
    assert (view.page["question"], view.page["has_next"]) == ("", False)


def test_a_drill_moves_on_and_ignores_a_late_click(progress_file):
    form = Form(number("first", hints=["First."]), following=lambda: number("second"))
    press(form, "hint")
    press(form, "check", "5")
    view = press(form, "next")
    assert (view.verdict, view.help, view.values) == ("", "", [])
    assert (view.page["id"], view.page["has_next"]) == ("second", True)
    assert "How many?" in view.page["question"]
    view._handle_custom_msg({"id": "first", "action": "check", "values": ["6"]}, [])
    assert events(progress_file) == ["hint", "wrong"]


def test_without_widgets_it_shows_the_answer_given_as_text():
    form = number().ask()
    press(form, "check", "<b>`5")
    data, _ = form._repr_mimebundle_()
    assert "How many?" in data["text/plain"]
    assert "Your answer: <code>&lt;b&gt;'5</code>" in data["text/html"]


def test_colab_is_told_how_to_draw_it(monkeypatch):
    widgets = SimpleNamespace(_installed_url="manager.js")
    colab = SimpleNamespace(enable_custom_widget_manager=lambda: None, _widgets=widgets)
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    for form in (number().ask(), drill(), Help(number())):
        _, metadata = form._repr_mimebundle_()
        assert metadata == {WIDGET: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}}


def test_what_cannot_be_typed_in_a_box_is_answered_in_code():
    assert "answered in code" in str(Function("f", "?", answer=abs, cases=[(1,)]).ask())
    assert "answered in code" in str(Goal("g", "?", conditions=[], example=(1, 2)).ask())


def test_a_number_that_nothing_explains_opens_the_steps(progress_file):
    form = replace(catalog()["cautious_precision"]).ask()
    view = press(form, "check", "0.123")
    assert ("Step 1" in view.verdict, "Step 1 of 3" in view.steps) == (False, True)
    assert "does not read as a number" in press(form, "step", "<i>five").steps
    assert (view.step_asked, "<i>" in view.steps) == (1, False)
    assert press(form, "step", "5 + 1").step_asked == 2
    assert press(form, "check", "0.124").step_asked == 2
    assert "It is 5." in press(form, "step", "8").steps
    assert "Last step" in view.steps
    assert view.step_asked == 0
    assert "Correct" in press(form, "check", "5/6").verdict
    assert view.steps == ""
    assert events(progress_file) == ["wrong", "wrong", "correct"]


def test_steps_that_are_half_done_close_once_the_answer_is_right():
    form = replace(catalog()["cautious_precision"]).ask()
    assert press(form, "check", "0.123").step_asked == 1
    view = press(form, "check", "5/6")
    assert (view.steps, view.step_asked) == ("", 0)


def test_the_steps_can_be_asked_for_where_there_is_a_working(progress_file):
    assert not number().ask().open_view().page["has_steps"]
    help = Help(catalog()["cautious_precision"])
    assert (help.open_view().page["has_steps"], help.open_view().steps) == (True, "")
    assert "number of people flagged?" in press(help, "steps").steps
    assert not progress_file.exists()


def test_an_answer_given_before_its_option_was_reworded_comes_back():
    Choice("c", "?", options={"rise": "It goes up", "fall": "down"}, answer="rise").check(
        "It goes up"
    )
    reworded = Choice("c", "?", options={"fall": "down", "rise": "up"}, answer="rise")
    view = reworded.ask().open_view()
    assert view.values == ["up"]
    assert "Correct" in view.verdict
