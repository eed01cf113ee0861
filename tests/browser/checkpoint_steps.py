"""Taking Part I's checkpoint with the keyboard, in Jupyter or on the website."""

from playwright.sync_api import expect

from metricslab.checking import Choice
from metricslab.exercises import COURSE
from metricslab.learning.checkpoints import assessment_of

QUESTIONS = list(assessment_of(COURSE, COURSE.checkpoints["checkpoint/1/after"]).questions.values())


def answer_in_turn(form, numbers, wrongly=()):
    """The focus follows from each question to the next, so only an option needs a click."""
    for number in numbers:
        question = QUESTIONS[number - 1]
        expect(form).to_contain_text(f"Question {number} of 12")
        expect(form.locator("input").first).to_be_focused()
        expect(form.get_by_role("status")).to_be_empty()
        if isinstance(question, Choice):
            pick = question.mistakes[0].pick if number in wrongly else question.answer
            form.get_by_label(pick, exact=True).check()
            form.get_by_role("button", name="Clear my answer").click()
            expect(form.locator("input:checked")).to_have_count(0)
            form.get_by_label(pick, exact=True).check()
        else:
            value = question._wrong_values[0][1] if number in wrongly else question._expected
            form.page.keyboard.type(f"{float(value):.5g}")
        form.page.keyboard.press("Enter")


def finish(form):
    """Enter pressed once too often does not hand it in."""
    expect(form).to_contain_text("You have answered them all")
    form.page.keyboard.press("Enter")
    form.get_by_role("button", name="Finish and see the marks").click()
