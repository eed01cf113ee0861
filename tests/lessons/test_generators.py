"""What must hold of every kind of practice question."""

import re
from collections import Counter

import pytest
from prose_checks import false_equations

from metricslab.checking import Choice
from metricslab.checking.rounding import shown
from metricslab.exercises import COURSE, practice
from metricslab.learning.generator import mistakes_in

every_generator = pytest.mark.parametrize(
    "generator",
    COURSE.generators.values(),
    ids=lambda g: f"{COURSE.lesson_of_kind[g.name].name}-{g.name}",
)
AWKWARD = {
    "a long number without its comma": r"(?<![\d.,])\d{4,}",
    "floating point's noise": r"\d\.\d{7,}",
    "one of a plural": r"(?<![\d.,/])(?<!class )(?<!in )\b1 (?:are|were|false \w+s|misses|items)\b",
    "a for an": r"\b[Aa] (?:[aeio]\w|8\b|8\d\b|8\d\d\b|11\b|18\b)",
    "a word that stops readers of a second language": r"\b(?:sound|dearer)\b",
    "a repeated word": r"\b([a-z]{2,}) \1\b",
}


def awkward(text):
    prose = re.sub(r"```.*?```|`[^`]*`", "CODE", text, flags=re.DOTALL)
    return [(why, found[0]) for why, p in AWKWARD.items() if (found := re.search(p, prose))]


def share_of_commonest(values):
    return max(Counter(values).values()) / len(values)


def assert_no_mistake_passes(exercise):
    assert exercise._wrong_values
    assert exercise._passes(float(shown(exercise.answer(exercise.data), exercise.digits)))
    for mistake, value in exercise._wrong_values:
        written = [value, *(round(value + nudge, n) for n in (2, 3) for nudge in (-1e-9, 1e-9))]
        assert not any(map(exercise._passes, written)), (exercise.id, mistake.name)


def assert_no_option_stands_out(choices):
    for choice in choices:
        assert 3 <= len(set(choice.options)) == len(choice.options) <= 5, choice.id
        assert max(map(len, choice.options)) <= 160, choice.id
    assert share_of_commonest([c.options.index(c.answer) for c in choices]) < 0.4
    assert share_of_commonest([re.sub(r"[\d.,]*\d", "", c.answer) for c in choices]) < 0.55 or all(
        len({re.sub(r"[\d.,]*\d", "", option) for option in c.options}) == 1 for c in choices
    )
    for extreme in (max, min):
        told = [c for c in choices if extreme(c.options, key=len) == c.answer]
        assert len(told) < 0.5 * len(choices), extreme


@every_generator
def test_it_is_in_the_index(generator):
    assert generator.name in COURSE.lesson_of_kind[generator.name].drilled, "run build_notebooks.py"


@pytest.mark.journey
@every_generator
def test_over_a_thousand_seeds_no_mistake_passes_and_no_guess_pays(generator):
    questions = [practice(generator.name, seed=seed) for seed in range(1000)]
    assert len({type(question) for question in questions}) == 1
    shown_by_them = {name for question in questions for name in mistakes_in(question)}
    assert shown_by_them == set(COURSE.lesson_of_kind[generator.name].drilled[generator.name])
    for question in questions:
        assert awkward(str(question.prompt())) == [], question.id
    if isinstance(questions[0], Choice):
        assert_no_option_stands_out(questions)
        assert len({question.question for question in questions}) > 100
    else:
        for question in questions:
            assert_no_mistake_passes(question)
        assert share_of_commonest([shown(q.answer(q.data), q.digits) for q in questions]) < 0.17
        assert len({question.question for question in questions}) > 500


@every_generator
@pytest.mark.parametrize(
    "seeds", [range(2), pytest.param(range(2, 12), marks=pytest.mark.journey)], ids=["few", "more"]
)
def test_questions_are_diagnosed_hinted_and_worked(generator, seeds):
    for seed in seeds:
        exercise = generator.question(seed)
        assert exercise.flaws() == []
        assert exercise.hints
        assert exercise.why
        assert exercise.worked
        assert list(false_equations(exercise.worked)) == []
        if not isinstance(exercise, Choice):
            assert len(exercise._steps()) > 1
            last_number = exercise.worked.rstrip(".").replace(" of them", "").split()[-1]
            assert exercise.check(last_number).status == "correct", "`worked` ends on the answer"
