"""What every lesson offers: goals, a route, predictions, folds and a closing question."""

import re

import matplotlib.pyplot as plt
import pytest

from metricslab.authoring.lesson_source import PREDICTION_CALL, notebook, source_cells
from metricslab.exercises import COURSE, catalog


def each(lessons):
    return pytest.mark.parametrize("lesson", lessons, ids=lambda lesson: lesson.name)


def texts(lesson):
    return [cell.source for cell in notebook(lesson, solved=False).cells]


@each([lesson for lesson in COURSE.all_lessons if lesson.topic != "tour"])
def test_it_opens_with_goals_and_a_time_and_ends_in_the_readers_own_words(lesson):
    cells = texts(lesson)
    assert "you will be able to" in cells[0]
    assert re.search(r"minutes|hours", cells[0])
    question, space, model, _ = cells[-4:]
    assert question.startswith("## In your own words")
    assert "box below" in question
    assert (notebook(lesson, solved=False).cells[-3].cell_type, space) == ("raw", "")
    assert model.startswith("<details>")


@each(COURSE.lessons[1:])
def test_the_glossary_and_primer_are_in_reach(lesson):
    assert "(glossary.ipynb)" in texts(lesson)[0]
    assert "(primer.ipynb)" in texts(lesson)[0]


@each(COURSE.all_lessons)
def test_a_fold_hides_no_heading_since_the_table_of_contents_would_show_it(lesson):
    folds = [text for text in texts(lesson) if text.startswith("<details>")]
    assert not re.search(r"^#", "\n".join(folds), re.MULTILINE)


@each(COURSE.all_lessons)
def test_each_prediction_is_asked_and_then_revealed(lesson):
    code = "\n".join(cell.source for cell in source_cells(lesson) if cell.cell_type == "code")
    calls = PREDICTION_CALL.findall(code)
    for prediction in lesson.predictions:
        assert [call for name, call in calls if name == prediction.id] == ["ask", "reveal"]
        assert max(map(len, prediction.options)) < 190  # a record keeps 200 characters
    assert "my_guess" not in code
    if explorer := re.search(r"Explorer\(", code):
        assert ".ask()" in code[: explorer.start()]


def test_no_prediction_shares_an_id():
    ids = [*catalog(), *(p.id for lesson in COURSE.all_lessons for p in lesson.predictions)]
    assert len(set(ids)) == len(ids)


@pytest.mark.parametrize(
    ("body", "expected", "said"),
    [
        ("[[9, 3], [2, 6]]", ["9", "3", "2", "6"], "uses your table_at()"),
        ("[[1, 2], [3, 4]]", ["1", "2", "3", "4"], "does not pass its check"),
        ("...", ["9", "3", "2", "6"], "the course's table_at()"),
    ],
)
def test_lesson_04s_heatmap_shows_what_the_learners_function_returns(body, expected, said, capsys):
    namespace, figures = {}, []
    for cell in notebook(COURSE.lessons[4], solved=False).cells:
        if cell.cell_type == "code" and "sklearn" not in cell.source:
            mine = "def table_at" in cell.source
            exec(
                cell.source.replace("return ...", f"return {body}") if mine else cell.source,
                namespace,
            )
    plt.close("all")
    figure = namespace["Figure"]
    namespace["Figure"] = lambda **options: figures.append(figure(**options)) or figures[-1]
    namespace["slider"].value = 0.49
    assert [text.get_text() for text in figures[-1].axes[0].texts] == expected
    assert said in capsys.readouterr().out
