"""Each lesson, from top to bottom, in the browser's Python and in this one."""

import re
from html import unescape

import pytest
from browser.website.learner import VERDICT, answer, button, exercise, run, scratch
from matplotlib import pyplot
from playwright.sync_api import expect
from website_session import wait_for_python

from metricslab.authoring.lesson_source import parts
from metricslab.checking import Choice, Exercise, Function, Number
from metricslab.exercises import COURSE
from metricslab.frontend import request

PROJECT = COURSE.by_topic["project"]
# The project's solution fits its model with scikit-learn. This one needs only numpy.
WITH_NUMPY = {
    "project_split": """
rows = np.random.default_rng(0).permutation(len(y))
train, validation, test = rows[:400], rows[400:700], rows[700:]
work.update(train=train, validation=validation, test=test)""",
    "project_scores": """
Z = np.c_[np.ones(len(y)), (X - X[train].mean(0)) / (X[train].std(0) + 1e-9)]
weights = np.zeros(Z.shape[1])
def chances(rows):
    return 1 / (1 + np.exp(-Z[rows] @ weights))
for _ in range(60):
    weights += 0.2 * Z[train].T @ (y[train] - chances(train)) / len(train)
work.update(scores=chances(validation))""",
    "project_test_scores": "test_scores = chances(test)\nwork.update(test_scores=test_scores)",
    "project_claim": """
interval = ml.bootstrap_interval(lambda c: c.negatives - c.fp - 5 * c.fn, counts)
work.update(interval=interval, claim="yes" if interval[0] > 0 else "cannot tell")""",
}
WRONG_STEPS = {
    "project_metric": 'work.update(brief=brief, metric="accuracy")',
    "project_split": "work.update(train=range(600), validation=[], test=range(500, 1000))",
    "project_scores": "work.update(scores=y[validation] * 1.0)",
    "project_threshold": "work.update(threshold_or_k=0.9)",
    "project_test_scores": "work.update(test_scores=1 - chances(test))",
    "project_result": "work.update(result=1, baseline=2)",
    "project_claim": 'work.update(interval=(1, 2), claim="no")',
}


def words(verdict):
    html = verdict.beside_buttons()._repr_html_()
    return "".join(unescape(re.sub("<[^>]+>", "", html)).split())


def assert_shows(question, verdict):
    """An answer that is an explorer also gets a line on where it stands."""
    spaced = r"\s*".join(map(re.escape, words(verdict)))
    expect(question.locator(VERDICT)).to_have_text(re.compile(rf"^\s*{spaced}\s*(Checked with|$)"))


def wrong_value(item):
    if isinstance(item, Number):
        values = [f"{float(value):.6g}" for _, value in item._wrong_values]
        return next((text for text in values if item.mark(text).status == "wrong"), "12345")
    return item.conditions[-1].fails_on


def wrong_code(item, blank):
    if isinstance(item, Function):
        return blank.replace("...", "1")
    if item.id in WRONG_STEPS:
        return WRONG_STEPS[item.id]
    return "answer = " + repr(wrong_value(item)).replace("Counts(", "ml.Counts(")


def pick(question, item, given):
    picks = item._read(given)
    for box in question.get_by_role("checkbox").all():
        box.set_checked(box.get_attribute("value") in picks)
    for number, option in enumerate([] if isinstance(item.answer, set) else picks):
        question.locator("fieldset").nth(number).get_by_label(option, exact=True).check()
    button(question, "Check").click()
    return item.check(given)


def in_code(question, code, check, namespace):
    run(question, code)
    exec(code, namespace)
    asked = request.current.set({"content": {"code": f"{code}\n{check}"}})
    try:
        return eval(check, namespace)
    finally:
        request.current.reset(asked)


def answer_wrongly_then_rightly(question, part, namespace):
    """Gives CPython's verdict on each, once the page has been given the same answer."""
    item = part.about
    solution, _, check = part.solution.rpartition("\n")
    if isinstance(item, Choice):
        yield pick(question, item, item._example_of(item.mistakes[0]))
        yield pick(question, item, item.answer)
    elif question.locator(".in-code").count():
        yield in_code(question, wrong_code(item, part.text.rpartition("\n")[0]), check, namespace)
        yield in_code(question, WITH_NUMPY.get(item.id, solution), check, namespace)
    else:
        exec(solution, namespace)
        for text in (str(wrong_value(item)), f"{namespace['answer']:.6g}"):
            answer(question, text)
            yield item.check(text)


SEEN = """cell => [
    cell.querySelector(".output").textContent.replace(/This uses .*/g, ""),
    cell.querySelector(".ml-readout")?.textContent,
].join(" ").trim()"""


def shown_in(cells):
    """The words and numbers of each, but for whose function it used."""
    return [cell.evaluate(SEEN) for cell in cells]


@pytest.mark.parametrize("lesson", COURSE.all_lessons, ids=lambda lesson: lesson.name)
@pytest.mark.filterwarnings("ignore")
def test_every_exercise_and_every_cell(visit, lesson, monkeypatch):
    monkeypatch.setattr(pyplot, "show", lambda: None)
    page, namespace = visit(reduced_motion="reduce").open(lesson.name), {}
    if lesson.name != "tour":  # which never asks for Python
        wait_for_python(page)  # or the first replies would be stored ones
    fixed = page.locator("main .cell:not(.figures, :has(.editor, .metricslab-explorer))")
    cells = fixed.filter(has_not_text="repaired").all()  # those follow an explorer's sliders
    built = shown_in(cells)
    for part in parts(lesson, website=True):
        if part.kind == "code" and isinstance(part.about, Exercise):
            question, statuses = exercise(page, lesson.label(part.about)), []
            for verdict in answer_wrongly_then_rightly(question, part, namespace):
                assert_shows(question, verdict)
                statuses.append(verdict.status == "correct")
            assert statuses == [False, True], part.about.id
        elif part.kind == "code" and not part.about:
            if part.name:
                run(page.locator(f"#{part.name}"), part.solution)
            exec(
                "" if lesson is PROJECT and "plots." in part.solution else part.solution, namespace
            )
            pyplot.close("all")
    expect(page.locator(".solved:visible")).to_have_count(len(lesson.exercises))
    # The cells that use the learner's functions now do, and give what the course's own gave.
    expect(page.locator(".cell.is-stale")).to_have_count(0)
    expect(page.get_by_text("This uses the course's")).to_have_count(0)
    expect(page.locator(".cell .error")).to_have_count(1 if lesson is PROJECT else 0)  # `plots`
    assert shown_in(cells) == built


EVERY_MISTAKE = """
import hashlib
from metricslab.checking import Choice, Function, Goal, Number
from metricslab.exercises import COURSE, catalog

def answers(e):
    if isinstance(e, Number):
        return [round(float(value), 4) for _, value in e._wrong_values]
    if isinstance(e, Choice):
        return map(e._example_of, e.mistakes)
    if isinstance(e, Function):
        return [mistake.formula for mistake in e.mistakes]
    return [condition.fails_on for condition in e.conditions]

for e in [*catalog().values(), *(g.question(1) for g in COURSE.generators.values())]:
    found = [e.mark(a) for a in [e._right_answer(), *answers(e)]]
    told = ascii([e.question, *((v.status, v.mistakes) for v in found)])
    print(e.id, len(found), hashlib.sha256(told.encode()).hexdigest()[:8])
"""


def test_every_known_mistake_gets_the_same_name(visit, capsys):
    page = visit().open("00_start_here")
    theirs = run(scratch(exercise(page, "0.1")), EVERY_MISTAKE).inner_text()
    exec(EVERY_MISTAKE, {})
    ours = capsys.readouterr().out.splitlines()
    assert len(ours) > sum(len(lesson.exercises) for lesson in COURSE.all_lessons)
    assert theirs.strip().splitlines() == ours
