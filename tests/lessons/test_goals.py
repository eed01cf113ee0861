"""Each lesson's explorer, solved and then run again, as Run All does."""

import re
from importlib import import_module

import matplotlib.pyplot as plt
import pytest
from explorers.screen import Screen

from metricslab import datasets
from metricslab.authoring.lesson_source import source_cells
from metricslab.checking import journal
from metricslab.exercises import COURSE, catalog
from metricslab.explorers import ThresholdExplorer

# Where the worked solutions put each explorer.
SETTINGS = {
    id: settings
    for lesson in COURSE.all_lessons
    for id, settings in getattr(import_module(f"lessons.test_{lesson.topic}"), "GOALS", {}).items()
}
GOAL = re.compile(r"goal=(?:ex\.)?(\w*)")


def shown(explorer):
    explorer._repr_mimebundle_()
    return explorer


def code_of(lesson):
    return [cell.source for cell in source_cells(lesson) if cell.cell_type == "code"]


def test_every_goal_in_a_lesson_is_an_exercise():
    goals = [
        id for lesson in COURSE.all_lessons for code in code_of(lesson) for id in GOAL.findall(code)
    ]
    assert goals == list(SETTINGS), "Each goal's solution goes in GOALS, in its lesson's test file."


@pytest.mark.parametrize("id", SETTINGS)
def test_the_explorer_agrees_with_its_exercise_and_comes_back_solved(id, progress_file):
    exercise, namespace = catalog()[id], {}
    (lesson,) = (lesson for lesson in COURSE.all_lessons if exercise in lesson.exercises)
    for code in code_of(lesson):
        if f"goal=ex.{id}" in code:
            break
        exec(code, namespace)
    plt.close("all")

    def run_its_cell():
        exec(code, namespace)
        return shown(namespace[code.rpartition("\n")[2]])

    progress_file.write_bytes(b"")
    explorer = run_its_cell()
    assert (Screen(explorer).goal, exercise.check(explorer).status) == (0, "wrong")
    for name, value in SETTINGS[id].items():
        setattr(explorer, name, value)
    assert (Screen(explorer).goal, exercise.check(explorer).status) == (1, "correct")
    again = run_its_cell()
    assert (Screen(again).goal, exercise.check(again).status) == (1, "correct")
    assert (
        again.counts == explorer.counts
        if hasattr(again, "counts")
        else repr(again) == repr(explorer)
    )
    assert [record.event for record in journal.read(progress_file).records] == ["correct"]


def threshold_explorer(**options):
    people = datasets.poi()
    return ThresholdExplorer(people.y_true, people.scores, **options)


@pytest.mark.parametrize("goal", [catalog()["court_threshold"], ("As released", bool), None])
def test_two_exercises_on_one_explorer_both_stay_solved(goal, progress_file):
    court, investigator = catalog()["court_threshold"], catalog()["investigator_threshold"]
    explorer = shown(threshold_explorer(goal=goal))
    for exercise, explorer.threshold in [(court, 0.6), (court, 0.8), (investigator, 0.3)]:
        exercise.check(explorer)
    before = progress_file.read_bytes()
    assert len(before.splitlines()) == 3
    again = shown(threshold_explorer(goal=goal))
    assert "`0.8`" in court.check(again).feedback
    assert "You answered `0.3` earlier" in investigator.check(again).feedback
    assert court.check(again).status == investigator.check(again).status == "correct"
    assert progress_file.read_bytes() == before
    again.threshold = 0.4
    assert "now at `0.4`, which would not meet this goal" in court.check(again).feedback
    assert progress_file.read_bytes() == before
    assert court.check(0.4).status == "wrong"


def test_an_explorer_that_a_program_makes_is_judged_as_it_stands():
    court = catalog()["court_threshold"]
    assert court.check(threshold_explorer(threshold=0.8)).feedback == court.why
    assert court.check(threshold_explorer(threshold=0.5, goal=court)).status == "wrong"
