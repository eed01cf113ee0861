"""Keys, help and waiting, in forms and explorers alike."""

import os
import re
import signal

import pytest
from playwright.sync_api import expect

CELLS = [
    "from metricslab.exercises import drill, start_here as ex\n"
    "from metricslab.explorers import BaseRateExplorer, MatrixExplorer\nimport metricslab as ml",
    "BaseRateExplorer(goal=('Few false alarms', lambda c: c.fp < 100))",
    "MatrixExplorer(ml.Counts(tp=6, fp=3, fn=2, tn=9))",
    "ex.which_data.ask()",
    "drill('baseline')",
    "ex.first_check.check(9)",
    "ex.count_flagged.check(len)",
]
TARGETS = {
    "a slider": (1, "input[type=range]"),
    "the goal's text": (1, ".ml-goal-text"),
    "a count": (2, "input[type=number]"),
    "an option": (3, "input"),
    "a form's text": (3, "legend"),
    "a text box": (4, "input"),
    "a button for help": (5, "button"),
}
COMMAND_KEYS = [*"xddmrab1zv", "ArrowLeft", "Shift+M", "Control+Backspace", "Control+Shift+ArrowUp"]


@pytest.fixture(scope="module", params=["lab", pytest.param("notebook", marks=pytest.mark.journey)])
def notebook(launch, request):
    notebook = launch(CELLS, app=request.param)
    notebook.run_all()
    yield notebook
    notebook.close()
    assert notebook.problems == []


@pytest.mark.parametrize("target", TARGETS)
def test_keys_run_save_and_leave_but_never_change_a_cell(notebook, target):
    index, selector = TARGETS[target]
    page = notebook.page

    def click_and_press(*keys):
        notebook.cell(index).locator(f".jp-OutputArea {selector}").first.click()
        for key in keys:
            page.keyboard.press(key)

    click_and_press(*COMMAND_KEYS)
    assert notebook.sources() == CELLS
    assert notebook.get("content.widgets.every((cell) => cell.model.type === 'code')")
    assert notebook.get("content.activeCellIndex") == index

    page.evaluate("""() => jupyterapp.commands.commandExecuted.connect((_, { id }) => {
        document.body.dataset.ran = `${document.body.dataset.ran ?? ""} ${id}`;
    })""")
    page.evaluate("delete document.body.dataset.ran")
    click_and_press("Control+s")
    expect(page.locator("body")).to_have_attribute("data-ran", re.compile("docmanager:save"))
    click_and_press("Escape")
    expect(notebook.cell(index)).to_be_focused()
    click_and_press("Shift+Enter")
    expect(notebook.cell(index + 1)).to_have_class(re.compile("jp-mod-active"))
    notebook.python("pass")


def test_a_key_pressed_on_a_forms_text_does_not_silence_its_options(notebook):
    form = notebook.cell(3)
    form.locator("legend").click()
    notebook.page.keyboard.press("x")
    form.get_by_label("the 800").focus()
    notebook.page.keyboard.press("Shift+Enter")
    expect(notebook.cell(4)).to_have_class(re.compile("jp-mod-active"))
    notebook.python("pass")


def test_a_verdict_is_shown_only_with_its_own_answer(notebook):
    form = notebook.cell(3)
    form.get_by_label("the other 200").check()
    form.get_by_role("button", name="Check").click()
    expect(form.get_by_role("status")).to_contain_text("Correct.")
    expect(notebook.run(3).get_by_label("the other 200")).to_be_checked()
    form.get_by_label("the 800").check()
    expect(form.get_by_role("status")).not_to_contain_text("Correct.")


def test_a_cell_edited_since_its_verdict_says_so(notebook):
    cell = notebook.cell(5)
    cell.locator(".cm-content").click()
    notebook.page.keyboard.type(" # new")
    expect(cell).to_contain_text("You have changed this cell")
    notebook.run(5, CELLS[5])
    expect(cell).not_to_contain_text("You have changed this cell")


def test_hints_and_the_solution_need_no_edit(notebook):
    output = notebook.run(6)
    expect(output).to_contain_text("That counts everyone")
    output.get_by_role("button", name="Hint").click()
    expect(output).to_contain_text("Hint 1 of 2")
    notebook.run(6).get_by_role("button", name="Next hint").click()
    expect(output).to_contain_text("Hint 2 of 2")
    output.get_by_role("button", name="Solution").click()
    expect(output).to_contain_text("return sum(y_pred)")


def test_while_python_cannot_answer_the_picture_and_the_form_say_so(notebook, axe):
    explorer, form = notebook.run(1).locator(".metricslab-explorer"), notebook.cell(3)
    kernel = int(notebook.python("import os; print(os.getpid())"))
    explorer.get_by_role("slider", name="prevalence").press("Home")
    explorer.get_by_role("slider", name="specificity").press("End")
    expect(explorer.locator(".ml-goal-status")).to_have_text("✓ Met")
    os.kill(kernel, signal.SIGSTOP)
    try:
        explorer.get_by_role("slider", name="specificity").press("Home")
        expect(explorer).to_contain_text("Waiting for Python")
        expect(explorer.locator('[data-cell="fp"]')).to_be_hidden()
        expect(explorer).not_to_contain_text("Met")
        assert axe(notebook, ".metricslab-notice") == []
        form.get_by_label("all 1,000").check()
        form.get_by_role("button", name="Check").click()
        expect(form).to_contain_text("Waiting for Python")
    finally:
        os.kill(kernel, signal.SIGCONT)
    expect(form.get_by_role("status")).to_contain_text("It has already seen the answers")
    expect(explorer.locator('[data-cell="fp"]')).to_have_text("999")
    expect(notebook.page.get_by_text("Waiting for Python")).to_have_count(0)


def test_a_sum_in_a_cell_is_read_and_the_steps_go_by_keyboard(open_notebook, axe):
    notebook = open_notebook(
        [
            "from metricslab.exercises import precision_recall as ex",
            "answer = 6 / 8\nex.poi_precision.check(answer)",
            "ex.cautious_precision.check(0.123)",
        ]
    )
    notebook.run_all()
    expect(notebook.cell(1)).to_contain_text("which is recall")
    expect(notebook.cell(1)).not_to_contain_text("specificity")
    notebook.cell(1).get_by_role("button", name="Step by step").click()
    expect(notebook.cell(1).get_by_label("Step 1")).to_be_focused()

    cell = notebook.cell(2)
    cell.get_by_label("Step 1").click()
    for number, typed in enumerate(["5+1", "8"], 1):
        expect(cell.get_by_label(f"Step {number}")).to_be_focused()
        assert axe(notebook, ".metricslab-help") == []
        notebook.page.keyboard.type(typed)
        notebook.page.keyboard.press("Enter")
    expect(cell).to_contain_text(re.compile("✓ 5\\+1.*✗ 8 It is 5.*Last step", re.DOTALL))
    expect(cell.get_by_role("button", name="Check step")).to_have_count(0)
    notebook.page.keyboard.type("dd")
    assert len(notebook.sources()) == 3


def test_of_two_causes_the_one_that_is_clicked_counts(open_notebook, axe):
    notebook = open_notebook(
        [
            "from metricslab.exercises import precision_recall as ex",
            "ex.poi_precision.check(0.75)",
            "from metricslab.checking import journal\n"
            "[record.misconception for record in journal.records_of('poi_precision')]",
        ]
    )
    notebook.run_all()
    cell = notebook.cell(1)
    expect(cell).to_contain_text(re.compile("Which did you do.*recall.*accuracy", re.DOTALL))
    expect(notebook.cell(2)).to_contain_text("['']")
    cell.get_by_role("button", name="The second").focus()
    assert axe(notebook, ".metricslab-help") == []
    notebook.page.keyboard.press("Enter")
    expect(cell).to_contain_text("Noted.")
    expect(cell.get_by_role("button", name="Neither")).to_have_count(0)
    notebook.page.keyboard.type("dd")
    assert len(notebook.sources()) == 3
    notebook.run_all()
    expect(notebook.cell(2)).to_contain_text("['', 'accuracy_for_precision']")
