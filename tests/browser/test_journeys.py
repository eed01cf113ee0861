"""A learner who stops and comes back, with the settings that a learner has."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import nbformat
import pytest
from browser.checkpoint_steps import answer_in_turn, finish
from browser.jupyter_steps import (
    COURT,
    EXPLORER,
    INVESTIGATOR,
    PREDICT,
    PROGRESS,
    QUIZ,
    restore,
    slide_to,
    wait_until_saved,
)
from jupyter_session import Notebook
from playwright.sync_api import expect

from metricslab.authoring import NOTEBOOKS

pytestmark = pytest.mark.journey
both_apps = pytest.mark.parametrize("app", ["lab", "notebook"])


def wait_for_lesson(notebook, name):
    in_front = "name => window.jupyterapp?.shell.currentWidget?.context?.path.endsWith(name)"
    notebook.page.wait_for_function(in_front, arg=name)
    notebook.wait_for_kernel()


def opened_by(notebook, app, name, action):
    """JupyterLab opens another lesson in the same page, and Notebook 7 in a new one."""
    if app == "lab":
        action()
    else:
        with notebook.page.context.expect_page() as popup:
            action()
        notebook = Notebook(popup.value)
    wait_for_lesson(notebook, name)
    return notebook


def work_lesson_04(notebook):
    notebook.run_all()
    expect(notebook.run("def predict", PREDICT)).to_contain_text("Correct.")
    for check, hundredths in [(COURT, 80), (INVESTIGATOR, 30)]:
        slide_to(notebook, hundredths)
        output = notebook.run(check, f"answer = explorer\n{check}(answer)")
        expect(output).to_contain_text("Correct.")
    quiz = notebook.cell(QUIZ)
    for option in quiz.get_by_label("never rises").all():
        option.check()
    quiz.get_by_role("button", name="Check").click()
    expect(quiz).to_contain_text("Correct.")


def assert_lesson_04_is_as_it_was_left(notebook):
    explorer = notebook.cell(EXPLORER)
    expect(explorer.get_by_role("slider")).to_have_attribute("aria-valuetext", "0.30")
    expect(explorer.locator('[data-cell="fp"]')).to_have_text("5")
    for cell in ("def predict", COURT, INVESTIGATOR, QUIZ):
        expect(notebook.cell(cell)).to_contain_text("Correct.")
    expect(notebook.cell(QUIZ).get_by_label("never rises").last).to_be_checked()
    expect(notebook.page.get_by_text("model not found")).to_have_count(0)


def run_all_from_the_notice(notebook, cell):
    button = notebook.cell(cell).get_by_role("button", name="Run all cells")
    button.click()
    expect(button).to_have_count(0)
    notebook.wait_for_kernel()


def exported(path):
    command = [sys.executable, "-m", "nbconvert", "--to=html", "--stdout", path]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


# ipywidgets waits two seconds for each widget. Here they run out just as the kernel lists its own.
STALL = """window.WebSocket = class extends WebSocket {
    constructor(...args) {
        super(...args);
        this.addEventListener("message", ({ data }) => {
            const text = typeof data === "string" ? data : new TextDecoder().decode(data);
            if (!/update_states|comm_info_reply/.test(text)) return;
            window.hasStalled = true;
            for (const start = Date.now(); Date.now() - start < 2100; );
        });
    }
}"""


@both_apps
def test_work_reload_restart_and_come_back_twice(sitting, tmp_path, app):
    folder = tmp_path / "home" / "course"
    with sitting("04_thresholds.ipynb", app=app) as notebook:
        work_lesson_04(notebook)
        recorded = (folder / PROGRESS).read_bytes()
        wait_until_saved(notebook)
        notebook.reload()
        assert_lesson_04_is_as_it_was_left(notebook)
        notebook.page.add_init_script(STALL)  # from here on, the computer is busy
        notebook.reload()
        assert_lesson_04_is_as_it_was_left(notebook)

        notebook.restart_kernel()
        expect(notebook.cell("slider.observe")).to_contain_text("needs Python")
        quiz = notebook.cell(QUIZ)
        quiz.get_by_label("never falls").first.check()
        expect(quiz).not_to_contain_text("Correct.")
        expect(quiz).to_contain_text("needs Python")
        run_all_from_the_notice(notebook, QUIZ)
        expect(quiz).to_be_in_viewport()
        assert_lesson_04_is_as_it_was_left(notebook)
        notebook.restart_kernel()
        wait_until_saved(notebook)
        notebook.reload()
        assert_lesson_04_is_as_it_was_left(notebook)
        assert notebook.page.evaluate("window.hasStalled")
        notebook.cell(QUIZ).locator("legend").first.click()
        wait_until_saved(notebook)

    # With no lesson named, it is `start` that chooses.
    lesson = None if app == "lab" else "04_thresholds.ipynb"
    with sitting(lesson, app=app) as notebook:
        assert notebook.get("context.path") == "04_thresholds.ipynb"
        expect(notebook.cell(QUIZ).locator(".metricslab-form")).to_be_in_viewport()
        assert_lesson_04_is_as_it_was_left(notebook)
        expect(notebook.cell("slider.observe")).to_contain_text("needs Python")
        slide_to(notebook, 0)
        expect(notebook.cell(EXPLORER).locator('[data-cell="fp"]')).to_have_text("12")
        wait_until_saved(notebook)

    with sitting(lesson, app=app) as notebook:
        expect(notebook.cell(EXPLORER).locator('[data-cell="fp"]')).to_have_text("12")
        slide_to(notebook, 30)
        notebook.cell(COURT).get_by_role("button", name="Hint").click()
        expect(notebook.cell(COURT)).to_contain_text("needs Python")
        output = notebook.run("ex.warm_up_recall", "ex.warm_up_recall.check(7 / 20)")
        expect(output).to_contain_text("“ex” comes from a cell above")
        assert (folder / PROGRESS).read_bytes() == recorded
        run_all_from_the_notice(notebook, "ex.warm_up_recall")
        expect(output).to_contain_text("Correct.")
        assert_lesson_04_is_as_it_was_left(notebook)
        (added,) = (folder / PROGRESS).read_bytes().removeprefix(recorded).splitlines()
        assert json.loads(added)["exercise"] == "warm_up_recall"
        expect(notebook.run("print(*sorted", "explroer")).to_contain_text("NameError")
        wait_until_saved(notebook)
        expect(notebook.page.get_by_text("comes from a cell above")).to_have_count(0)

    if app == "notebook":  # both save the same file
        return
    html = exported(folder / "04_thresholds.ipynb")
    assert html.count('src="data:image/png;base64,') == 3  # two plots and the explorer
    assert "Your answer: <code>never rises; never rises</code>" in html
    assert "application/vnd.jupyter.widget" not in html


def test_half_a_lesson_by_keyboard_then_a_look_at_the_next(sitting):
    with sitting() as notebook:
        notebook.cell(0).click()
        for _ in range(notebook.index("ex.which_data") + 1):
            notebook.page.keyboard.press("Shift+Enter")
        quiz = notebook.cell("ex.which_data")
        quiz.get_by_label("the 800").check()
        notebook.page.keyboard.press("Enter")
        expect(quiz).to_contain_text("Not yet.")
        notebook.cell("**Next:**").get_by_role("link", name="where it fails").click()
        wait_for_lesson(notebook, "01_accuracy.ipynb")
        wait_until_saved(notebook)
    with sitting() as notebook:
        assert notebook.get("context.path") == "01_accuracy.ipynb"
        notebook.command("docmanager:open", path="00_start_here.ipynb")
        wait_for_lesson(notebook, "00_start_here.ipynb")
        quiz = notebook.cell("ex.which_data")
        expect(quiz.get_by_label("the 800")).to_be_checked()
        expect(quiz).to_contain_text("It has seen the answers for those")


def test_a_picture_that_needs_python_never_shows_old_numbers(working_in):
    with working_in("06_base_rates.ipynb") as notebook:
        notebook.run_all()
        explorer = notebook.cell("BaseRateExplorer(")
        specificity = explorer.get_by_role("slider", name="specificity")
        for key in ("End", "ArrowLeft", "ArrowLeft"):  # 100%, 99.9%, 99.5%
            specificity.press(key)
        expect(explorer.locator('[data-cell="fp"]')).to_have_text("5")
        expect(explorer).to_contain_text("✓ Met")
        notebook.restart_kernel()
        expect(explorer).to_contain_text("needs Python")
        specificity.press("Home")
        expect(explorer.locator('[data-cell="fp"]')).to_be_hidden()
        expect(explorer).not_to_contain_text("✓ Met")
        run_all_from_the_notice(notebook, "BaseRateExplorer(")
        expect(explorer.locator('[data-cell="fp"]')).to_have_text("990")

        notebook.get("sessionContext.shutdown()")
        run_all_from_the_notice(notebook, "BaseRateExplorer(")
        specificity.press("End")
        expect(explorer.locator('[data-cell="fp"]')).to_have_text("0")


def test_an_edited_lesson_of_an_older_edition_is_kept_and_says_so(sitting, tmp_path):
    folder = tmp_path / "home" / "course"
    folder.mkdir(parents=True)
    old = nbformat.read(NOTEBOOKS / "04_thresholds.ipynb", as_version=4)
    old.metadata.metricslab.edition = "older"
    old.cells.append(nbformat.v4.new_code_cell("my_guess = 'falls'"))
    nbformat.write(old, folder / "04_thresholds.ipynb")
    with sitting() as notebook:
        expect(notebook.page.get_by_text("This lesson has a new version")).to_be_visible()
        assert "my_guess = 'falls'" in notebook.sources()


@both_apps
def test_progress_leads_to_the_next_exercise_and_to_a_drill(working_in, course, app):
    def follow(name, lesson):
        link = notebook.cell("progress()").get_by_role("link", name=name, exact=True)
        return opened_by(notebook, app, lesson, link.click)

    with working_in("00_start_here.ipynb", app=app) as notebook:
        notebook.python(
            "from metricslab.exercises import precision_recall as ex\n"
            "ex.poi_precision.check('6/8'), ex.poi_recall.check('6/9')"
        )
        notebook.run("progress()")
        expect(
            follow("exercise 3.3", "03_precision_recall.ipynb")
            .page.get_by_text("Exercise 3.3")
            .last
        ).to_be_in_viewport()
        if app == "lab":
            notebook.command("docmanager:open", path=f"{course.name}/00_start_here.ipynb")
        drills = follow("practise it", "practice.ipynb")
        expect(drills.page.locator(".jp-Notebook:visible .jp-Cell.jp-mod-active")).to_contain_text(
            'drill("precision_recall")'
        )
        drills.page.keyboard.press("Shift+Enter")
        expect(drills.page.get_by_role("button", name="Next question")).to_be_visible()


def test_a_checkpoint_is_finished_tomorrow_and_leads_to_a_drill(sitting):
    cell = 'checkpoint(1, "after")'
    with sitting("checkpoints.ipynb") as notebook:
        form = notebook.run(cell).locator(".metricslab-form")
        form.get_by_role("button", name="Start").click()
        answer_in_turn(form, range(1, 6), wrongly=[1])
        expect(form).to_contain_text("Question 6 of 12")
        wait_until_saved(notebook)
    with sitting("checkpoints.ipynb") as notebook:
        form = notebook.run(cell).locator(".metricslab-form")
        expect(form).to_contain_text("Question 6 of 12")
        form.locator("input").first.focus()
        answer_in_turn(form, range(6, 13))
        finish(form)
        expect(form).to_contain_text("11 of 12 right")
        link = form.get_by_role("link", name="practise it")
        drills = opened_by(notebook, "lab", "practice.ipynb", link.click)
        active = drills.page.locator(".jp-Notebook:visible .jp-Cell.jp-mod-active")
        expect(active).to_contain_text('drill("precision_recall")')


@both_apps
def test_on_binder_one_download_brings_every_answer_to_a_fresh_session(
    browser, sitting, tmp_path, app
):
    work, first = tmp_path / "work.json", tmp_path / "first" / "course" / "notebooks"
    with sitting("notebooks/04_thresholds.ipynb", app=app, home="first", binder=True) as notebook:
        work_lesson_04(notebook)
        wait_until_saved(notebook)
        # The session has timed out, as far as the page can tell.
        notebook.page.route("**/api/contents/**", lambda route: route.abort())
        with notebook.page.expect_download() as download:
            notebook.page.get_by_role("button", name="Download my work").click()
        download.value.save_as(work)
        # Or one more request might fail, after those that failed on purpose are forgotten.
        notebook.page.unroute_all(behavior="wait")
        notebook.page.wait_for_timeout(500)
        notebook.problems.clear()

    second = tmp_path / "second" / "course" / "notebooks"
    with sitting("notebooks/00_start_here.ipynb", app=app, home="second", binder=True) as notebook:
        notebook.run(1)
        notebook.run("ex.first_check", "ex.first_check.check(11)")
        today = (second / PROGRESS).read_bytes()
        restore(notebook, first / "04_thresholds.ipynb")
        expect(notebook.page.get_by_role("dialog")).to_contain_text("Look for metricslab-work.json")
        notebook.page.keyboard.press("Escape")
        notebook = opened_by(notebook, app, "04_thresholds.ipynb", partial(restore, notebook, work))
        assert_lesson_04_is_as_it_was_left(notebook)
        notebook.run_all()
        assert_lesson_04_is_as_it_was_left(notebook)
        assert (second / PROGRESS).read_bytes() == (first / PROGRESS).read_bytes() + today


def test_an_upload_over_the_open_lesson_survives_and_a_restore_loses_nothing(sitting, tmp_path):
    lesson = "notebooks/00_start_here.ipynb"
    with sitting(lesson, home="first", binder=True) as notebook:
        notebook.run_all()
        notebook.run("ex.first_check", "ex.first_check.check(11)")
        notebook.cell("ex.which_data").get_by_label("the other 200").check()
        notebook.cell("ex.which_data").get_by_role("button", name="Check").click()
        wait_until_saved(notebook)
        with notebook.page.expect_download() as download:
            notebook.page.get_by_role("button", name="Download my work").click()
        download.value.save_as(tmp_path / "work.json")

    folder = tmp_path / "second" / "course"
    with sitting(lesson, home="second", binder=True) as notebook:
        page = notebook.page
        wait_until_saved(notebook)
        with page.expect_file_chooser() as chooser:
            page.get_by_title("Upload Files").first.click()
        chooser.value.set_files(tmp_path / "first" / "course" / lesson)
        page.get_by_role("button", name="Overwrite").click()
        page.wait_for_function("jupyterapp.shell.currentWidget.model.toString().includes('(11)')")
        # An uploaded notebook is untrusted, so its saved scripts must not have run.
        expect(notebook.cell("ex.which_data")).to_contain_text("needs Python")
        expect(page.locator(".metricslab-form")).to_have_count(0)
        notebook.run_all()
        notebook.run("ex.first_check", "ex.first_check.check(20 - 9)")
        wait_until_saved(notebook)
        expect(page.get_by_role("dialog")).to_have_count(0)

        restore(notebook, tmp_path / "work.json")
        expect(page.get_by_text("What it replaced is in")).to_be_visible()
        expect(notebook.cell("ex.which_data").get_by_label("the other 200")).to_be_checked()
        assert "ex.first_check.check(11)" in notebook.sources()
        (kept,) = folder.glob("notebooks/replaced*/*.ipynb")
        assert b"check(20 - 9)" in kept.read_bytes()


def test_a_work_file_of_version_1_opens_on_ones_own_computer_but_is_not_trusted(sitting, tmp_path):
    with sitting() as notebook:
        page = notebook.page
        page.locator(".jp-DirListing-item").last.click(button="right")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("menuitem", name="Restore my metricslab work").click()
        chooser.value.set_files(Path(__file__).with_name("work-v1.json"))
        expect(page.get_by_text("Your work is back")).to_be_visible()
        expect(notebook.cell("ex.which_data")).to_contain_text("needs Python")
        expect(page.locator(".metricslab-form")).to_have_count(0)
        run_all_from_the_notice(notebook, "ex.which_data")
        expect(notebook.cell("ex.which_data").get_by_label("the other 200")).to_be_checked()
        expect(notebook.cell("ex.first_check.check(11)")).to_contain_text("Correct.")
