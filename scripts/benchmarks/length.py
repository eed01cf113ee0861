"""How long each unit is, by the rule that gives the lessons their times."""

from benchmarks import print_table
from metricslab.authoring.lesson_source import learners_parts, notebook
from metricslab.authoring.lesson_units import stretches
from metricslab.exercises import COURSE


def run() -> None:
    rows: list[tuple[object, ...]] = []
    for lesson in COURSE.all_lessons:
        cells = notebook(lesson, solved=False).cells
        words = sum(len(cell.source.split()) for cell in cells if cell.cell_type == "markdown")
        rows.append((lesson.number, "The whole notebook", words, len(lesson.exercises), ""))
        rows += [
            (lesson.number, one.title, one.words, len(one.exercises), f"{one.minutes:.0f}")
            for one in stretches(learners_parts(lesson))
        ]
    print_table(["Lesson", "Unit", "Words", "Exercises", "Minutes"], rows)
