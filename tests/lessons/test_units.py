"""A lesson is a few sittings of about twenty minutes, read here from the learner's notebook."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from metricslab.authoring.lesson_source import notebook, units
from metricslab.exercises import COURSE

MOST_WORDS, MOST_EXERCISES, MOST_MINUTES = 1_250, 5, 25
TWO_SCREENS = 400  # in words
EXERCISE = re.compile(r"\*\*Exercise (\w+\.\d+)\*\*( ★)?")
IN_UNITS = [one for one in COURSE.all_lessons if one.topic not in ("start_here", "tour")]


def each(lessons):
    return pytest.mark.parametrize("lesson", lessons, ids=lambda lesson: lesson.name)


def cells_of(lesson):
    return notebook(lesson, solved=False).cells


def prose(cells):
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def sittings(lesson):
    """The cells under each second-level heading, short of the closing question."""
    cells = cells_of(lesson)
    starts = [n for n, cell in enumerate(cells) if re.search(r"(?m)^## ", prose([cell]))]
    return [cells[start:end] for start, end in pairwise(starts)]


def test_lessons_05_to_16_hold_at_most_38_000_words():
    assert sum(len(prose(cells_of(one)).split()) for one in COURSE.lessons[5:17]) <= 38_000


@each(COURSE.all_lessons)
def test_progress_has_the_units_of_the_prose(lesson):
    assert lesson.units == units(lesson), "run build_notebooks.py"
    assert [id for unit in lesson.units for id in unit.exercises] == [
        exercise.id for exercise in lesson.exercises
    ]


@each(IN_UNITS)
def test_a_unit_is_short_and_ends_on_what_was_learned(lesson):
    for cells in sittings(lesson):
        title, text = cells[0].source.partition("\n")[0], prose(cells)
        stated = re.match(r"## .*\n\n\*(?:Optional|Unit \d of \d) · (\d+) minutes\*", text)
        assert stated, f"{title} is no unit. Tag its cell, or make it a third-level heading."
        assert int(stated[1]) <= MOST_MINUTES, title
        assert len(text.split()) <= MOST_WORDS, title
        assert 1 <= len(EXERCISE.findall(text)) <= MOST_EXERCISES, title
        assert cells[-1].source.startswith("**What you learned:**"), title


@each(IN_UNITS)
def test_a_unit_soon_has_something_to_do(lesson):
    opening = cells_of(lesson)[:1]
    for cells in sittings(lesson):
        to_do = re.compile(r"\*\*Exercise |\*\*Predict first|Explorer\(")
        first = next(n for n, cell in enumerate(cells) if to_do.search(cell.source))
        assert len(prose([*opening, *cells[:first]]).split()) <= TWO_SCREENS, cells[0].source
        opening = []


@each(IN_UNITS)
def test_the_opening_states_the_sum_of_the_units_times(lesson):
    text = prose(cells_of(lesson))
    minutes = [int(one) for one in re.findall(r"\*Unit \d of \d · (\d+) minutes", text)]
    assert f"About {sum(minutes)} minutes, in {len(minutes)} units" in text
    assert ("marked ★" in cells_of(lesson)[0].source) == ("** ★" in text)


@each([lesson for lesson in COURSE.lessons[6:] if any(e.core for e in lesson.exercises)])
def test_the_route_is_the_exercises_before_going_further(lesson):
    route, _, further = prose(cells_of(lesson)).partition("## Going further\n")
    assert all(star for _, star in EXERCISE.findall(route))
    assert not any(star for _, star in EXERCISE.findall(further))


@each(COURSE.lessons[5:17])
def test_code_that_draws_by_hand_or_builds_an_explorer_is_folded(lesson):
    for cell in cells_of(lesson):
        if cell.cell_type == "code" and re.search(r"\bplt\.|\bax\.|Explorer\(", cell.source):
            assert cell.metadata.get("jupyter") == {"source_hidden": True}, cell.source


@pytest.mark.parametrize("part", COURSE.parts, ids=lambda part: part.title)
def test_the_readme_has_each_parts_time(part):
    openings = " ".join(cells_of(lesson)[0].source for lesson in part.lessons)
    hours = sum(map(int, re.findall(r"About (\d+) minutes", openings))) / 60
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    assert re.search(rf"(?m)^\| {part.title}:.*\| About {round(hours)} hours", readme)
