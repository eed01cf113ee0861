"""One file carries all of a learner's work between the website and Jupyter."""

import json
from pathlib import Path

from browser.jupyter_steps import restore, wait_until_saved
from browser.website.learner import (
    RIGHT,
    VERDICT,
    answer,
    code_in,
    download,
    exercise,
    run,
    scratch,
    upload,
    write,
)
from playwright.sync_api import expect

from metricslab.authoring import NOTEBOOKS

TABLE_AT = "def table_at(y, s, t):\n    return ml.confusion_matrix(y, ml.predict(s, t)).table"


def test_answers_code_writing_and_predictions_go_both_ways(visit, sitting, tmp_path):
    page = visit().open("04_thresholds")
    answer(exercise(page, "4.1"), "35%")
    run(scratch(exercise(page, "4.2")), "sum(people.scores >= 0.7)")
    run(exercise(page, "4.3"), RIGHT)
    page.get_by_label("Undefined").check()
    page.get_by_label("in your own words").fill("Lower <b>it</b>.")
    expect(page.get_by_text("Noted.")).to_be_visible()

    with sitting("04_thresholds.ipynb") as notebook:
        restore(notebook, download(page, tmp_path))
        expect(notebook.page.get_by_text("Your work is back")).to_be_visible()
        notebook.page.wait_for_function(
            "jupyterapp.shell.currentWidget.model.toString().includes('35%')"
        )
        notebook.run_all()
        for cell in ("ex.warm_up_recall", "def predict"):
            expect(notebook.cell(cell)).to_contain_text("Correct.")
        expect(notebook.cell("ex.precision_at_zero.ask").get_by_label("Undefined")).to_be_checked()
        assert notebook.sources()[notebook.index("In your own words") + 1] == "Lower <b>it</b>."
        assert "sum(people.scores >= 0.7)" in notebook.sources()

        notebook.run("def table_at", f"{TABLE_AT}\n\nex.write_table_at.check(table_at)")
        notebook.run("ex.flagged_at_threshold", "ex.flagged_at_threshold.check(2 * 3)")
        notebook.run("print(*sorted", "print(max(people.scores))")
        wait_until_saved(notebook)
        with notebook.page.expect_download() as started:
            notebook.page.get_by_role("button", name="Download my work").click()
        file = started.value.path().read_bytes()

    page = visit().open("04_thresholds")
    expect(upload(page, file)).to_contain_text("Your code and writing are in their lessons")
    expect(exercise(page, "4.1").get_by_label("Your answer")).to_have_value("35%")
    expect(exercise(page, "4.1").locator(VERDICT)).to_contain_text("Correct")
    expect(exercise(page, "4.2").get_by_label("Your answer")).to_have_value("2 * 3")
    expect(exercise(page, "4.2")).to_contain_text("sum(people.scores >= 0.7)")
    expect(code_in(exercise(page, "4.3"))).to_contain_text("int(s >= threshold)")
    expect(run(exercise(page, "4.8"))).to_contain_text("Correct")
    expect(page.get_by_label("Undefined")).to_be_checked()
    expect(page.get_by_label("in your own words")).to_have_value("Lower <b>it</b>.")
    expect(page.locator(".leftovers pre")).to_have_text(["print(max(people.scores))"])


def test_a_work_file_of_version_1_opens(visit):
    page = visit().open("00_start_here")
    file = Path(__file__).parents[1] / "work-v1.json"
    expect(upload(page, file.read_bytes())).to_contain_text("in their lessons")
    expect(exercise(page, "0.1").get_by_label("Your answer")).to_have_value("11")
    expect(page.get_by_label("the other 200")).to_be_checked()
    expect(page.locator(".leftovers")).to_be_hidden()


def test_untouched_notebooks_bring_nothing_and_replace_nothing(visit, tmp_path):
    page = visit().open("13_fairness")
    write(page.locator("#gap-interval"), "mine = 1")
    before = json.loads(download(page, tmp_path).read_bytes())
    notebooks = {
        file.name: json.loads(file.read_bytes()) for file in NOTEBOOKS.glob("[01pc]*.ipynb")
    }
    work = {"format": "metricslab-work", "version": 2, "progress": "", "notebooks": notebooks}
    expect(upload(page, json.dumps(work).encode())).to_contain_text("in their lessons")
    assert json.loads(download(page, tmp_path).read_bytes()) == before
