"""With no Python, the page gives the replies that Python gives, and leaves the same records."""

import json
import random
import re
from html import unescape

import pytest
from browser.reading import ROOT
from browser.website.learner import (
    VERDICT,
    answer,
    button,
    download,
    events,
    exercise,
    progress_in,
    run,
    scratch,
)
from playwright.sync_api import expect
from website_session import PHONE, saving_data, wait_for_python

from metricslab.checking import Choice, Goal, Number, journal
from metricslab.checking.form import Form, Help, PredictionForm
from metricslab.exercises import COURSE

# One call for a whole exercise, since a lesson has hundreds of clicks.
PLAY = """(cell, moves) => moves.map(([button, values]) => {
    const form = cell.querySelector(button === "Check step" ? "form.step" : "form");
    for (const input of values ? form.querySelectorAll("input") : []) {
        const value = values[input.name] ?? values[0];
        if (input.type === "text") input.value = value;
        else input.checked = [value].flat().includes(input.value);
    }
    if (values) form.dispatchEvent(new Event("input"));
    [...cell.querySelectorAll(".view button")].find((b) => b.textContent === button)?.click();
    return cell.querySelector(".view [role=status]").textContent.replace(/\\s/g, "");
})"""


def words(html):
    return "".join(unescape(re.sub("<[^>]+>", "", html)).split())


class Twin:
    """The same form in this Python, with each move that is made on it and what it then shows."""

    def __init__(self, form):
        self.form, self.view, self.moves, self.shown = form, form.open_view(), [], []

    def press(self, label, action, values=None):
        view = self.view
        self.form.receive(
            {"id": view.page["id"], "action": action, "values": values or view.judged}
        )
        box = f"Step {view.step_asked} Check step" if view.step_asked else ""
        parts = [view.verdict, *view.cause_buttons, view.on_the_cause, view.steps, box, view.help]
        self.moves.append([label, values])
        self.shown.append(words("".join(parts)))

    def check(self, values, rng):
        self.press("Check", "check", values)
        if labels := self.view.cause_buttons:
            place = rng.randrange(len(labels))
            self.press(labels[place], f"cause {place}")
        if self.view.step_asked:
            self.press("Check step", "step", [str(rng.randrange(20))])

    def ask_for_help(self, rng):
        for action in rng.sample(["hint", "hint", "solution"], 3):
            if action == "solution" or self.view.page["has_hints"]:
                is_next = action == "hint" and self.view.has_next_hint
                self.press("Next hint" if is_next else action.capitalize(), action)


def answers(item, rng):
    """Wrong ones and guesses, and last the right one."""
    if isinstance(item, Choice):
        given = [item._read(one) for one in [*map(item._example_of, item.mistakes), item.answer]]
        return [[picks] if isinstance(item.answer, set) else picks for picks in given]
    if isinstance(item, Goal):
        return [[f"{one:g}"] for one in [*(c.fails_on for c in item.conditions), item.example]]
    values = [*(float(value) for _, value in item._wrong_values), float(item._expected)]
    typed = [f"{value:.0f}" if value % 1 == 0 else f"{value:.3f}" for value in values]
    guesses = [str(rng.randrange(100)), ""]
    if isinstance(item._expected, float) and 0 <= item._expected <= 1:
        guesses += [f"{rng.random():.{n}f}" for n in (1, 2, 3)] + [f"{rng.randrange(99)}%", "2/7"]
        typed += [f"{100 * values[-1]:.1f}%"] if values[-1] % 1 else []
    return [[text] for text in dict.fromkeys([*guesses, *typed])]


def untimed(lines):
    assert len(re.findall(rb'"time": "20\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ"', lines)) == lines.count(
        b"\n"
    )
    return re.sub(rb'"time": "[^"]*"', b"", lines).splitlines()


@pytest.mark.parametrize("lesson", COURSE.all_lessons, ids=lambda lesson: lesson.name)
def test_every_form_replies_and_records_as_python_does(visit, host, lesson, tmp_path):
    host.refused, rng = "python/", random.Random(lesson.name)
    page, solved = visit().open(lesson.name), 0
    for item in lesson.exercises:
        cell = page.locator(f'[data-cell-id="exercise-{lesson.name_of(item)}"]')
        has_fields = cell.locator(".metricslab-form").count()
        twin = Twin(Form(item) if has_fields else Help(item))
        if isinstance(item, Number) and item.step_prompts():
            twin.press("Step by step", "steps")
        *wrong, right = answers(item, rng) if has_fields else [None]
        for values in wrong:
            twin.check(values, rng)
        twin.ask_for_help(rng)
        if has_fields:
            twin.check(right, rng)
            solved += 1
        assert cell.evaluate(PLAY, twin.moves) == twin.shown, item.id
    for place, prediction in enumerate(lesson.predictions):
        twin, (first, second, *_) = Twin(PredictionForm(prediction)), prediction.options
        for pick in (first, second, first):
            twin.press("", "check", [pick])
        cell = page.locator(".prediction").filter(
            has=page.locator(f"[value={json.dumps(first, ensure_ascii=False)}]")
        )
        assert cell.evaluate(PLAY, twin.moves) == twin.shown, prediction.id
        outcome = words(prediction.reveal()._repr_html_())
        assert outcome in words(page.locator("main").inner_html()), place
    expect(page.locator(".solved:visible")).to_have_count(solved)
    expect(page.locator(".is-stale:not(.figures)")).to_have_count(0)
    ours = untimed(journal.location().read_bytes())
    assert untimed(progress_in(download(page, tmp_path))) == ours


@pytest.mark.parametrize(
    ("name", "id"),
    [("04_thresholds", "court_threshold"), ("13_fairness", "equal_recall_thresholds")],
)
def test_an_explorer_is_handed_in_as_with_python(visit, host, name, id, tmp_path):
    def replies(has_python):
        page = visit().open(name)
        goal, told = page.locator(f"#exercise-{id}"), []
        for skip in page.locator(".metricslab-cover button").all():
            skip.dispatch_event("click")
        slider = page.locator(ROOT).filter(has_text="Goal").get_by_role("slider").first
        for key in ["Shift", "Home", *["PageUp"] * 9, "End"]:
            slider.press(key)
            button(goal, "Hand in the explorer").click()
            if has_python:
                wait_for_python(page)
            told.append(goal.locator(VERDICT).inner_html())
            if "Correct" in told[-1]:
                break
        return told, untimed(progress_in(download(page, tmp_path)))

    theirs = replies(has_python=True)
    host.refused = "python/"
    assert replies(has_python=False) == theirs
    assert len(set(theirs[0])) > 2


def test_python_takes_over_where_the_stored_replies_left_off(visit, host, tmp_path):
    host.held = "python/"
    page = visit().open("03_precision_recall")
    question = page.locator("#exercise-cautious_recall")
    answer(question, "1 - 1 + 0.5")
    expect(question).to_contain_text("still loading", use_inner_text=True)
    verdict = answer(question, "0.97 ")
    expect(verdict).to_contain_text("one step at a time")
    question.get_by_label("Step 1").fill("13")
    button(question, "Check step").click()
    button(question, "Hint").click()
    before = question.inner_text()

    host.release.set()
    wait_for_python(page)
    assert question.inner_text() == before
    question.get_by_label("Step 2").fill("20 - 15")
    button(question, "Check step").click()
    button(question, "Solution").click()
    expect(question).to_contain_text(re.compile("Hint 1.*The answer is", re.S))
    expect(question.locator(".metricslab-steps")).to_contain_text(
        re.compile("✓ 13.*✓ 20 - 15", re.S)
    )
    expect(verdict).to_contain_text("one step at a time")
    assert [e for _, e in events(download(page, tmp_path))] == ["wrong", "hint", "solution"]


def test_where_data_is_saved_python_comes_only_when_it_is_needed(visit, host):
    visitor = saving_data(visit())
    visitor.context.clock.install()
    page = visitor.open("04_thresholds")
    expect(answer(exercise(page, "4.1"), "7/9")).to_contain_text("which is precision")
    button(exercise(page, "4.3"), "Hint").click()
    expect(exercise(page, "4.3")).to_contain_text("Hint 1")
    page.clock.fast_forward(10_000)
    expect(page.locator("#python")).to_have_attribute("data-state", "idle")
    assert not [name for name, _ in host.sent if name.startswith("python/")]
    expect(run(scratch(exercise(page, "4.2")), "6 * 7")).to_have_text("42")


def test_the_front_pages_question_needs_no_python_and_leaves_no_record(visit, host):
    page = visit().open("index")
    question = page.get_by_role("group", name="A question to try")
    caught, missed = map(int, re.findall(r"(?:catches|misses) (\d+)", question.inner_text()))
    expect(answer(question, f"{caught}/{caught + missed}")).to_contain_text("Correct")
    assert not [name for name, _ in host.sent if name.startswith("python/")]
    assert "progress/" not in page.evaluate("Object.keys(localStorage).join()")


def test_on_a_phone_a_drills_verdict_comes_into_view(visit):
    page = visit(PHONE, has_touch=True, reduced_motion="reduce").open("practice")
    drill = page.locator("#drill-precision_recall")
    drill.get_by_label("Your answer").fill("0.123")
    button(drill, "Check").evaluate("check => check.scrollIntoView({ block: 'end' })")
    button(drill, "Check").tap()
    expect(drill.locator(VERDICT)).to_be_in_viewport(ratio=0.99, timeout=90_000)
