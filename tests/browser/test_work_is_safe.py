"""In Jupyter, with a learner's settings, no slip loses work and no result outlives its code."""

import time

import pytest
from browser.jupyter_steps import (
    COURT,
    EXPLORER,
    INVESTIGATOR,
    PREDICT,
    PROGRESS,
    slide_to,
    wait_until_saved,
)
from jupyter_session import Notebook
from playwright.sync_api import expect

from metricslab.checking import journal

pytestmark = pytest.mark.journey
both_apps = pytest.mark.parametrize("app", ["lab", "notebook"])

CHANGED, BEHIND = "You have changed this cell", "Out of date"
TABLE_AT = """def table_at(y_true, scores, threshold):
    {}
    return ml.confusion_matrix(y_true, ml.predict(scores, threshold)).table

ex.write_table_at.check(table_at)"""


def type_over(notebook, cell, text):
    notebook.cell(cell).locator(".cm-content").click()
    notebook.page.keyboard.press("ControlOrMeta+a")
    notebook.page.keyboard.insert_text(text)


def writing_box(notebook):
    return notebook.cell(notebook.index("In your own words") + 1)


def second_tab(notebook):
    other = Notebook(notebook.page.context.new_page())
    other.page.goto(notebook.page.url.replace("/workspaces/", "/workspaces/second"))
    other.wait_for_kernel()
    return other


@both_apps
def test_an_old_tab_takes_up_the_work_of_a_newer_one(working_in, course, app):
    file = course / "04_thresholds.ipynb"
    with working_in(file.name, app=app) as old:
        wait_until_saved(old)
        new = second_tab(old)
        type_over(new, "def predict", PREDICT)
        type_over(new, COURT, f"answer = 0.8\n{COURT}(answer)")
        wait_until_saved(new)
        new.page.close()

        old.cell("import metricslab").locator(".cm-content").click()
        old.page.keyboard.press("Shift+Enter")
        wait_until_saved(old)
        expect(old.page.get_by_role("dialog")).to_have_count(0)
        assert PREDICT in old.sources()
        assert "int(score >= threshold)" in file.read_text("utf-8")

        # Each changes a cell, and last both change the same one, since that moves those below it.
        new = second_tab(old)
        type_over(old, INVESTIGATOR, f"answer = 0.31\n{INVESTIGATOR}(answer)")
        writing_box(new).click()
        new.page.keyboard.type("Lower it.")
        for tab, own in [(old, "0.81"), (new, "0.82")]:
            type_over(tab, COURT, f"answer = {own}\n{COURT}(answer)")
        for tab in (old, new):
            wait_until_saved(tab)
            expect(tab.page.get_by_role("dialog")).to_have_count(0)
        saved = file.read_text("utf-8")
        assert [text for text in ("0.81", "0.82", "0.31", "Lower it.") if text not in saved] == []
        # Jupyter logs this whenever two tabs share a kernel.
        old.problems[:] = [text for text in old.problems if "Comm not found" not in text]


@both_apps
def test_words_go_into_a_box_and_never_become_commands(working_in, app):
    sentence = "a bad model, x and dd"
    with working_in("00_start_here.ipynb", app=app) as notebook:
        before = notebook.sources()
        writing_box(notebook).dblclick()
        notebook.page.keyboard.type(sentence)
        assert [text for text in notebook.sources() if text not in before] == [sentence]
        notebook.cell("That comparison needs").locator("p").first.dblclick()
        expect(notebook.page.locator(".jp-MarkdownCell .cm-focused")).to_be_visible()
        notebook.page.keyboard.type(sentence)
        assert len(notebook.sources()) == len(before)
        notebook.cell("In your own words").locator("p").first.click()
        notebook.page.keyboard.press("Shift+Enter")
        expect(notebook.page.locator(".jp-RawCell .cm-focused")).to_be_visible()
        notebook.page.keyboard.type(sentence)
        assert "".join(notebook.sources()).count(sentence) == 3


@both_apps
def test_run_all_passes_a_typo_and_keeps_the_place(working_in, app):
    check = "ex.poi_precision.check"
    with working_in("03_precision_recall.ipynb", app=app) as notebook:
        type_over(
            notebook, "def precision", "def precision(:\n\nex.write_precision.check(precision)"
        )
        type_over(notebook, check, f"answer = 67%\n{check}(answer)")
        notebook.restart_kernel()
        notebook.page.get_by_role("menuitem", name="Run", exact=True).click()
        notebook.page.get_by_role("menu").get_by_text("Run All Cells", exact=True).click()
        notebook.page.wait_for_function(
            "jupyterapp.shell.currentWidget.content.widgets"
            ".every(({ model }) => model.type !== 'code' || model.executionCount)"
        )
        time.sleep(4)  # for the outputs to be drawn, and the view to be let go
        verdict = notebook.page.locator(".jp-Cell").filter(has_text=check).last
        expect(verdict).to_be_in_viewport()
        expect(verdict).to_contain_text("Correct.")
        expect(notebook.cell("def precision(:")).to_contain_text("Python cannot read line 1")
        expect(notebook.cell("ex.precise_but_forgetful.check")).to_contain_text("Not answered yet")

        for typed, reply in {
            "6÷9": "Correct.",
            "3 people": "Not yet.",
            "TP/(TP+FN)": "Write it like",
            "precison": "Python does not know the name",
        }.items():
            output = notebook.run(check, f"answer = {typed}\n{check}(answer)")
            expect(output).to_contain_text(reply)
            expect(output.get_by_role("button", name="Hint")).to_be_visible()


def test_a_changed_cell_and_what_follows_from_it_are_marked_across_a_reload(working_in):
    follower = "ex.write_predict.use"
    with working_in("04_thresholds.ipynb") as notebook:
        notebook.run_all()
        expect(notebook.run("def predict", PREDICT)).to_contain_text("Correct.")
        expect(notebook.cell(follower)).to_contain_text(BEHIND)
        expect(notebook.run(follower)).to_contain_text("This uses your")
        expect(notebook.cell(follower)).not_to_contain_text(BEHIND)
        type_over(notebook, "def predict", PREDICT.replace(">=", "<"))
        wait_until_saved(notebook)
        notebook.reload()
        expect(notebook.cell("def predict")).to_contain_text(CHANGED)
        expect(notebook.cell(follower)).to_contain_text(BEHIND)
        # Python still has the old function, so running only this cell cannot mend it.
        expect(notebook.run(follower)).to_contain_text(BEHIND)
        assert (
            notebook.get("content.widgets.filter((c) => c.hasClass('metricslab-stale')).length")
            == 2
        )
        notebook.cell(follower).get_by_role("button", name="Run all cells").click()
        expect(notebook.cell(follower)).to_contain_text("does not pass its check")
        expect(notebook.page.locator(".metricslab-stale")).to_have_count(0)

        heatmap = "slider.observe"
        notebook.run("def table_at", TABLE_AT.format("1 / (threshold - 0.49)"))
        expect(notebook.cell(heatmap)).to_contain_text(BEHIND)
        notebook.run("def heatmap")
        notebook.run(heatmap).get_by_role("slider").press("ArrowLeft")
        expect(notebook.cell(heatmap)).to_contain_text("No table here: ZeroDivisionError")


def test_progress_and_a_result_read_from_sliders_are_marked_when_they_fall_behind(working_in):
    with working_in("00_start_here.ipynb") as notebook:
        notebook.run_all()
        wait_until_saved(notebook)
        expect(notebook.cell("progress()")).not_to_contain_text(BEHIND)
        notebook.cell("ex.which_data").get_by_label("the other 200").check()
        notebook.cell("ex.which_data").get_by_role("button", name="Check").click()
        expect(notebook.cell("progress()")).to_contain_text(BEHIND)
        expect(notebook.run("progress()")).not_to_contain_text(BEHIND)

    with working_in("08_calibration.ipynb") as notebook:
        notebook.run_all()
        results = ["repair.slope, repair.shift)", "before, after = "]
        expect(notebook.cell(results[0])).not_to_contain_text(BEHIND)
        notebook.cell("CalibrationExplorer(").get_by_role("slider").first.press("ArrowLeft")
        for cell in results:
            expect(notebook.cell(cell)).to_contain_text(BEHIND)


def test_a_result_is_covered_until_a_pick_or_a_skip(working_in):
    with working_in("05_f1.ipynb") as notebook:
        notebook.run_all()
        for cell in ("FScoreExplorer(", EXPLORER):
            expect(notebook.cell(cell).get_by_role("slider").first).to_be_visible()
            expect(notebook.cell(cell).locator(".metricslab-explorer svg:visible")).to_have_count(0)
        form = "ex.which_gain_helps_f1.ask"
        notebook.cell(form).get_by_role("radio").first.check()
        picture = ".metricslab-explorer svg"
        expect(notebook.cell("FScoreExplorer(").locator(picture).first).to_be_visible()
        expect(notebook.cell("ex.which_gain_helps_f1.reveal")).to_contain_text(BEHIND)
        notebook.cell(EXPLORER).get_by_role("button", name="Skip it").click()
        wait_until_saved(notebook)
        notebook.reload()
        for cell in ("FScoreExplorer(", EXPLORER):
            expect(notebook.cell(cell).locator(picture).first).to_be_visible()


def test_a_solved_exercise_stays_solved_when_the_explorer_moves_on(working_in, course):
    with working_in("04_thresholds.ipynb") as notebook:
        notebook.run_all()
        for check, hundredths in [(COURT, 80), (INVESTIGATOR, 30)]:
            slide_to(notebook, hundredths)
            notebook.run(check, f"answer = explorer.threshold\n{check}(answer)")
        expect(notebook.run(COURT)).to_contain_text("Correct.")
        expect(notebook.cell(COURT)).not_to_contain_text(BEHIND)
        records = journal.read(course / PROGRESS).records
        assert [record.event for record in records] == ["correct", "correct"]


def test_a_download_does_not_read_a_lesson_while_it_is_being_saved(working_in, course):
    with working_in("00_start_here.ipynb") as notebook:
        page, held = notebook.page, []
        notebook.run_all()
        wait_until_saved(notebook)
        page.route(
            "**/api/contents/*/00_start_here.ipynb*",
            lambda route: held.append(route) if route.request.method == "PUT" else route.fallback(),
        )
        with page.expect_request(
            lambda request: request.method == "PUT" and ".ipynb" in request.url
        ):
            page.keyboard.press("ControlOrMeta+s")
        lesson = course / "00_start_here.ipynb"
        lesson.write_bytes(b"")  # as Jupyter leaves it part-way through a save
        with page.expect_download() as download:
            page.get_by_role("button", name="Download my work").click()
            page.wait_for_timeout(1000)
            held[0].continue_()
        assert b"ex.first_check" in download.value.path().read_bytes()
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_download_that_would_lack_the_progress_is_refused(working_in):
    with working_in("00_start_here.ipynb") as notebook:
        wait_until_saved(notebook)
        notebook.page.route("**/api/contents/*/01_accuracy*", lambda route: route.abort())
        notebook.page.get_by_role("button", name="Download my work").click()
        expect(notebook.page.get_by_role("dialog")).to_contain_text("was not downloaded")
        notebook.problems.clear()
