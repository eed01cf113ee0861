"""The course as a learner meets it: real lessons in a real JupyterLab."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from metricslab.authoring import NOTEBOOKS
from metricslab.checking import Choice, Number
from metricslab.exercises import practice


@pytest.mark.journey
def test_lesson_04_follows_the_slider_and_checks_where_it_stands(open_notebook):
    path = NOTEBOOKS / "04_thresholds.ipynb"
    notebook = open_notebook(path)
    notebook.run_all()
    explorer = notebook.cell("ThresholdExplorer(").locator(".metricslab-explorer")

    def expect_counts(**counts):
        for cell, count in counts.items():
            expect(explorer.locator(f'[data-cell="{cell}"]')).to_have_text(str(count))

    expect_counts(tp=6, fp=3, fn=2, tn=9)
    slider = explorer.get_by_role("slider").first
    for _ in range(30):
        slider.press("ArrowRight")
    expect_counts(tp=3, fp=0, fn=5, tn=12)

    check = "ex.court_threshold.check"
    expect(notebook.run(check, f"{check}(explorer)")).to_contain_text("Correct.")
    check = "ex.warm_up_recall.check"
    expect(notebook.run(check, f"{check}(7 / 9)")).to_contain_text(
        "7 of the 9 people flagged, which is precision"
    )

    own = notebook.cell("slider.observe")
    before = own.locator("img").get_attribute("src")
    own.get_by_role("slider").press("End")
    expect(own.locator("img")).not_to_have_attribute("src", before)
    assert notebook.page.locator(".jp-RenderedText[data-mime-type*='stderr']").count() == 0


def test_a_prediction_is_one_click_and_outlasts_the_kernel(open_notebook, axe):
    load = "from metricslab.exercises.thresholds import precision_at_zero as guess"
    notebook = open_notebook([load, "guess.ask()", "guess.reveal()"])
    notebook.run_all()
    form, outcome = notebook.cell(1), notebook.cell(2).get_by_text("Precision was 0.4")
    expect(notebook.cell(2)).to_contain_text("run this cell again")
    expect(outcome).to_be_hidden()
    form.get_by_label("Undefined").check()
    expect(form.get_by_role("status")).to_contain_text("Noted")
    assert axe(notebook, ".metricslab-form") == []
    notebook.restart_kernel()
    notebook.run_all()
    expect(form.get_by_label("Undefined")).to_be_checked()
    expect(notebook.cell(2)).to_contain_text("You predictedUndefined")
    expect(outcome).to_be_visible()


def test_a_discussion_opens_on_a_click_with_no_cell_run(open_notebook):
    notebook = open_notebook(NOTEBOOKS / "00_start_here.ipynb")
    fold = notebook.cell("Discussion: open it")
    discussion = fold.locator("details").get_by_text("can memorise its training data")
    expect(discussion).to_be_hidden()
    fold.locator("summary").click()
    expect(discussion).to_be_visible()


def test_a_choice_is_answered_by_clicking_or_by_keyboard(open_notebook):
    load = "from metricslab.exercises import precision_recall as ex, progress"
    notebook = open_notebook([load, "ex.quiz_true_positive_rate.ask()", "progress()"])
    notebook.run_all()
    form = notebook.page.locator(".metricslab-form")
    form.get_by_text("non-POI").click()
    form.get_by_role("button", name="Check").click()
    expect(form.get_by_role("status")).to_contain_text("true negative rate")
    form.get_by_role("button", name="Hint").click()
    expect(form.get_by_role("status")).to_contain_text("Hint 1 of 1")
    form.get_by_role("radio", name="non-POI").press("ArrowLeft")
    notebook.page.keyboard.press("Enter")
    expect(form.get_by_role("status")).to_contain_text("Correct.")
    expect(notebook.run(2).get_by_title("quiz_true_positive_rate: solved")).to_be_visible()


@pytest.mark.journey
def test_the_drill_checks_and_moves_on(open_notebook):
    path = NOTEBOOKS / "practice.ipynb"
    notebook = open_notebook(path)
    notebook.run("drill()", "import metricslab.exercises as e; (form := e.drill())")
    form, types = notebook.page.locator(".metricslab-form"), []
    form.locator("input").first.focus()
    while len(types) < 40 and not {(Number, Number), (Choice, Number)} <= set(pairwise(types)):
        _, kind, seed = notebook.python("print(form.exercise.id)").split("/")
        same = practice(kind, seed=int(seed))
        types.append(type(same))
        expect(form).to_contain_text(same.question.partition("\n")[0])
        expect(form.locator("input:checked")).to_have_count(0)
        if isinstance(same, Choice):
            form.get_by_label(same.answer, exact=True).check()
        else:
            notebook.page.keyboard.type(f"{same.answer(same.data):.2%}")
        notebook.page.keyboard.press("Enter")
        expect(form.get_by_role("status")).to_contain_text("Correct.")
        form.get_by_role("button", name="Next question").click()
        expect(form.get_by_role("status")).to_be_empty()
    assert len(set(types)) == 2


@pytest.mark.journey
def test_a_drills_checked_answer_outlasts_a_reload(open_notebook):
    notebook = open_notebook(["from metricslab.exercises import drill\ndrill('baseline')"])
    notebook.run_all()
    form = notebook.page.locator(".metricslab-form")
    form.get_by_role("textbox").fill("0.001")
    form.get_by_role("button", name="Check", exact=True).click()
    expect(form.get_by_role("status")).to_contain_text("Not yet")
    notebook.command("docmanager:save")
    notebook.reload()
    expect(form.get_by_label("Your answer")).to_have_value("0.001")
    expect(form.get_by_role("status")).to_contain_text("Not yet")


VERDICTS = """
from metricslab.exercises import drill, precision_recall as ex, progress
check = ex.poi_precision.check
display(check(...), check(2 / 3), check(0.75), check("<b>x</b> $a_b$"))
display(ex.write_recall.check(lambda a, b: 1 / 0), ex.write_recall.hint())
display(ex.write_recall.solution())
display(ex.quiz_cautious.ask(), drill("one_class"), progress())
"""


@pytest.mark.parametrize("dark", [True, False], ids=["dark", "light"])
def test_verdicts_and_forms_are_accessible_and_keep_text_as_text(open_notebook, axe, dark):
    notebook = open_notebook([VERDICTS], size=(1280, 2400))
    notebook.set_theme(dark=dark)
    notebook.run_all()
    expect(notebook.page.locator(".metricslab-form")).to_have_count(2)
    expect(notebook.page.locator(".metricslab-verdict").nth(3)).to_contain_text("<b>x</b> $a_b$")
    assert (
        axe(
            notebook,
            ".metricslab-verdict, .metricslab-note, .metricslab-form, .metricslab-help,"
            ".metricslab-progress",
        )
        == []
    )


@pytest.mark.journey
def test_a_reports_caution_opens_its_lesson(open_notebook):
    copy = f"import shutil\nshutil.copy({str(NOTEBOOKS / '11_uncertainty.ipynb')!r}, '.')"
    notebook = open_notebook([copy, "import metricslab as ml\nml.report([0, 1, 1], [0, 1, 0])"])
    notebook.run(0)
    report = notebook.run(1)
    report.get_by_text("more cautions").click()
    report.get_by_role("link", name="lesson 11").first.click()
    expect(notebook.page.get_by_role("heading", name="11 · Uncertainty")).to_be_visible()
    notebook.wait_for_kernel()
