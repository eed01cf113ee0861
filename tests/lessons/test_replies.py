"""How a reply reads: briefly, in words that have been taught, and with its examples named."""

import re
from functools import cache

import pytest

from metricslab.authoring.glossary import TERMS
from metricslab.authoring.lesson_source import source_cells
from metricslab.checking import Choice, Goal, Number
from metricslab.checking.markup import sentences_in
from metricslab.checking.mistake import worded
from metricslab.exercises import COURSE

every_lesson = pytest.mark.parametrize("lesson", COURSE.all_lessons, ids=lambda one: one.name)


def replies(exercise):
    if isinstance(exercise, Choice):
        return [distractor.feedback for distractor in exercise.mistakes]
    if isinstance(exercise, Goal):
        return [worded(c.feedback, exercise.read(c.fails_on)) for c in exercise.conditions]
    data = [exercise.data] if isinstance(exercise, Number) else exercise.cases[-1]
    return [worded(mistake.feedback, *data) for mistake in exercise.mistakes]


def drawn(lesson):
    return [kind.question(seed) for kind in lesson.generators for seed in range(6)]


@every_lesson
def test_a_reply_is_brief(lesson):
    """A number's may follow a question, or stand beside another."""
    too_long = {}
    for exercise in [*lesson.exercises, *drawn(lesson)]:
        words, sentences = (28, 2) if isinstance(exercise, Number) else (40, 3)
        for text in replies(exercise):
            if len(text.split()) > words or len(sentences_in(text)) > sentences:
                too_long[re.sub(r"\d", "", text)] = f"{exercise.id}: {text}"
    assert not too_long, "\n".join(too_long.values())


@cache
def prose_of(lesson):
    return [" ".join(cell.source.split()) for cell in source_cells(lesson)]


def has(text, term):
    flags = re.NOFLAG if term.isupper() else re.IGNORECASE
    return re.search(rf"\b{re.escape(term)}(?:s\b|\b)", text, flags)


@every_lesson
def test_a_reply_uses_no_term_before_it_is_taught(lesson):
    cells, untaught = prose_of(lesson), set()
    later = [t for t, entry in TERMS.items() if "P" != entry["lesson"] >= lesson.number]
    for exercise in lesson.exercises if lesson in COURSE.lessons else ():
        asked = next(n for n, cell in enumerate(cells) if f"ex.{lesson.name_of(exercise)}." in cell)
        earlier = [one for one in COURSE.lessons if one.number < lesson.number]
        seen = " ".join([*(cell for one in earlier for cell in prose_of(one)), *cells[:asked]])
        seen += exercise.prompt()
        said = " ".join([*replies(exercise), *exercise.step_prompts()])
        untaught |= {(exercise.id, t) for t in later if has(said, t) and not has(seen, t)}
    assert not untaught


@every_lesson
def test_two_causes_of_one_number_can_be_told_apart_by_their_first_sentences(lesson):
    for exercise in (e for e in [*lesson.exercises, *drawn(lesson)] if isinstance(e, Number)):
        for _, value in exercise._wrong_values:
            options = re.findall(r"^\d\. (.*)", exercise.mark(value).feedback, re.MULTILINE)
            assert len(set(options)) == len(options), exercise.id
            assert not any(option.endswith("?") for option in options), (exercise.id, options)


@every_lesson
def test_each_example_has_a_name(lesson):
    numbers = [e for e in lesson.exercises if isinstance(e, Number) and e.examples]
    assert [e.id for e in numbers if not isinstance(e.examples, dict)] == []
