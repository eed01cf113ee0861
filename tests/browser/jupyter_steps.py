"""What a learner does in Jupyter, mostly in lesson 04."""

import time

PROGRESS = "metricslab-progress.jsonl"
EXPLORER, QUIZ = "ThresholdExplorer(", "ex.raising_the_threshold.ask"
COURT, INVESTIGATOR = "ex.court_threshold.check", "ex.investigator_threshold.check"
PREDICT = """def predict(scores, threshold):
    return [int(score >= threshold) for score in scores]

ex.write_predict.check(predict)"""


def wait_until_saved(notebook):
    """Nobody presses Ctrl+S."""
    time.sleep(2)
    notebook.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")


def slide_to(notebook, hundredths):
    slider = notebook.cell(EXPLORER).get_by_role("slider")
    slider.fill(str(hundredths))
    time.sleep(0.5)  # a hand takes longer than this to reach the next cell


def restore(notebook, file):
    with notebook.page.expect_file_chooser() as chooser:
        notebook.page.get_by_role("button", name="Restore my work").click()
    chooser.value.set_files(file)
