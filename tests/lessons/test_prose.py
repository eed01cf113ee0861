"""Everything that a lesson says is checked against what its code computes."""

import re

import matplotlib.pyplot as plt
import pytest
from prose_checks import false_equations, matches

from metricslab.authoring import NOTEBOOKS
from metricslab.authoring.lesson_source import CHECK_CALL, QUOTED_NUMBER, source_cells
from metricslab.exercises import COURSE

every_lesson = pytest.mark.parametrize("lesson", COURSE.all_lessons, ids=lambda lesson: lesson.name)


def prose(lesson):
    return "\n".join(cell.source for cell in source_cells(lesson) if cell.cell_type == "markdown")


def test_the_checks_on_prose_can_fail():
    assert not matches("0.66", 2 / 3)
    assert matches("66.7%", 2 / 3)
    assert list(false_equations("So 6 / (6 + 3) = 2/3 = 0.667, and 1,000 − 1 = 999.")) == []
    assert len(list(false_equations("So 6 / (6 + 3) = 0.75. And (2 × 3 = 7)."))) == 2


@every_lesson
def test_quoted_numbers_and_claims_hold(lesson):
    namespace, wrong = {}, []
    for cell in source_cells(lesson):
        if cell.cell_type == "code":
            exec(cell.source, namespace)
            plt.close("all")
            continue
        for written, expression in QUOTED_NUMBER.findall(cell.source):
            if expression and not matches(written, value := eval(f"({expression})", namespace)):
                wrong.append(f"{written} is written, but {expression} is {value}")
    assert wrong == []


@every_lesson
def test_no_result_is_typed_in_unchecked(lesson):
    text = re.sub(r"`[^`]*`|\$\$.*?\$\$", "", QUOTED_NUMBER.sub("", prose(lesson)), flags=re.DOTALL)
    assert re.findall(r"\d\.\d{2,}|\d\.\d%", text) == []
    assert list(false_equations(QUOTED_NUMBER.sub(r"\1", prose(lesson)))) == []


@every_lesson
def test_each_exercise_is_asked_once_and_in_order(lesson):
    code = [cell.source for cell in source_cells(lesson) if cell.cell_type == "code"]
    asked = [name for source in code for name in CHECK_CALL.findall(source)]
    assert asked == list(map(lesson.name_of, lesson.exercises))


@every_lesson
def test_its_links_lead_to_notebooks(lesson):
    links = re.findall(r"\]\((?!https://|#)([^)#]+)", prose(lesson))
    others = {"practice.ipynb", "checkpoints.ipynb", "primer.ipynb", "glossary.ipynb"}
    assert set(links) <= {other.file for other in COURSE.lessons} | others
    assert (NOTEBOOKS / "practice.ipynb").exists()
    following = COURSE.lessons[COURSE.all_lessons.index(lesson) + 1 :]
    assert not following or f"{following[0].name}.ipynb" in links
