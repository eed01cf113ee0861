"""Each result comes from the code and answers on the page, or says that it does not."""

from browser.reading import ROOT
from browser.website.learner import (
    RIGHT,
    VERDICT,
    answer,
    button,
    cell_with,
    exercise,
    run,
    scratch,
    write,
)
from playwright.sync_api import expect
from website_session import PHONE

PICTURE = ".metricslab-picture"
TIES_LOSE = """def auc(y_true, scores):
    positives = [s for t, s in zip(y_true, scores) if t == 1]
    negatives = [s for t, s in zip(y_true, scores) if t == 0]
    return sum(p > n for p in positives for n in negatives) / len(positives) / len(negatives)"""


def test_a_changed_answer_and_what_follows_from_it_are_marked_across_a_reload(visit):
    page = visit(PHONE).open("04_thresholds")
    function, follower = exercise(page, "4.3"), cell_with(page, "ex.write_predict.use")
    run(function, RIGHT)
    expect(follower).to_contain_text("This uses your predict().")
    expect(page.locator(".stale:visible")).to_have_count(0)
    write(function, RIGHT.replace(">=", "<"))
    for _ in ("before a reload", "after it"):
        expect(function.get_by_text("You have changed the code")).to_be_visible()
        expect(follower.get_by_text("Out of date")).to_be_visible()
        page.reload()
    expect(run(function)).to_contain_text("Not yet")
    expect(follower).to_contain_text("does not pass its check")
    expect(page.locator(".stale:visible")).to_have_count(0)
    expect(run(function, "def predict(:")).to_contain_text("Python cannot read line 1")
    expect(follower).to_contain_text("your code above, which stopped with an error")


def test_the_result_is_that_of_the_learners_function_bugs_and_all(visit):
    """The wrong values are those that the lessons' own prose gives."""
    page = visit().open("07_curves")
    run(page.locator("#exercise-write_auc"), TIES_LOSE)
    expect(page.get_by_text("The doctors' ratings: AUC 0.69")).to_be_visible()

    page = visit().open("15_rare_positives")
    nothing = "def correct(forecast, old_rate, new_rate):\n    return forecast"
    run(page.locator("#exercise-write_correction"), nothing)
    scores = cell_with(page, "class weights, corrected").locator(".output")
    expect(scores).not_to_contain_text("0.0379")
    *_, weighted, corrected = (line.split()[-1] for line in scores.inner_text().splitlines())
    assert corrected == weighted


def test_a_picture_follows_the_function_and_is_there_after_a_reload(visit, host):
    visitor = visit()
    page = visitor.open("04_thresholds")
    swapped = "def table_at(y, s, t):\n    return ml.confusion_matrix(ml.predict(s, t), y).table"
    cells = page.locator(PICTURE).locator("[data-cell]")
    expect(cells).to_have_text(["9", "3", "2", "6"])
    run(exercise(page, "4.8"), swapped)
    expect(cells).to_have_text(["9", "2", "3", "6"])
    page.locator(PICTURE).get_by_role("slider").press("Home")
    host.held = "python/"
    page = visit(storage_state=visitor.context.storage_state()).open("04_thresholds")
    expect(page.locator(PICTURE).locator("[data-cell]")).to_have_text(["0", "0", "12", "8"])
    expect(page.locator(".is-stale")).to_have_count(0)


def test_the_repair_follows_its_sliders(visit):
    page = visit().open("08_calibration")
    table = cell_with(page, "repair.slope, repair.shift").locator(".output")
    expect(table).not_to_contain_text("0.343")
    explorer = page.locator("[data-result-of]").locator(ROOT)
    for _ in range(100):
        slope = explorer.locator("[data-control=slope] input")
        if float(slope.get_attribute("aria-valuetext")) > 0.3:
            slope.press("ArrowLeft")
        shift = explorer.locator("[data-control=shift] input")
        if float(shift.get_attribute("aria-valuetext").replace("−", "-")) > -1:
            shift.press("ArrowLeft")
    expect(table).to_contain_text("0.343")  # the log loss that the prose gives for this setting


def test_no_cell_can_spoil_the_data_of_another(visit):
    page = visit().open("04_thresholds")
    follower = cell_with(page, "ex.write_predict.use").locator(".output td")
    counts = follower.all_inner_texts()
    run(scratch(exercise(page, "4.2")), "people.scores.sort()")
    run(exercise(page, "4.3"), f"people.scores.sort()\npeople = None\n{RIGHT}")
    expect(page.get_by_text("This uses your predict().")).to_be_visible()
    assert follower.all_inner_texts() == counts != []


def test_a_later_step_of_the_project_is_marked_when_an_earlier_one_changes(visit):
    page = visit().open("17_project")
    run(page.locator("#brief"), 'brief = "loans"\nX, y = ex.load(brief)')
    step = page.locator("#exercise-project_metric")
    run(step, 'work.update(brief=brief, metric="total cost")')
    expect(step.locator(VERDICT)).to_contain_text("Correct")
    run(page.locator("#brief"), 'brief = "digits"\nX, y = ex.load(brief)')
    expect(step.get_by_text("Out of date")).to_be_visible()
    expect(run(step)).to_contain_text("Not yet")


def test_progress_has_true_figures_or_none(visit, host):
    visitor = visit()
    expect(answer(exercise(visitor.open("04_thresholds"), "4.1"), "0.35")).to_be_visible()
    host.held = "python/"
    page = visit(storage_state=visitor.context.storage_state()).open("progress")
    expect(page.get_by_text("Python is still loading")).to_be_visible()
    expect(page.locator(".metricslab-progress")).to_be_hidden()
    host.release.set()
    expect(page.get_by_role("row").filter(has_text="04 Thresholds")).to_contain_text("1 of 8")


def test_an_answer_that_is_not_python_is_read_as_a_box_would_read_it(visit):
    question = exercise(visit().open("05_f1"), "5.2")
    expect(run(question, "answer = 70.6%")).to_contain_text("Correct")
    expect(button(question, "Solution")).to_be_visible()
