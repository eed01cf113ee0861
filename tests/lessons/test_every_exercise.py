"""What must hold of each exercise in the course."""

import ast
import math
import re
from importlib import import_module

import numpy as np
import pytest
from prose_checks import false_equations

import metricslab as ml
from metricslab.checking import Choice, Exercise, Function, Number, Prediction
from metricslab.checking.mistake import worded
from metricslab.checking.rounding import shown
from metricslab.exercises import COURSE, catalog

EXERCISES = {f"{lesson.name}-{e.id}": e for lesson in COURSE.all_lessons for e in lesson.exercises}


def each(kind=object, where=bool):
    chosen = {name: e for name, e in EXERCISES.items() if isinstance(e, kind) and where(e)}
    return pytest.mark.parametrize("exercise", chosen.values(), ids=chosen)


def test_ids_are_unique():
    assert len(catalog()) == len(EXERCISES)


@pytest.mark.parametrize("lesson", COURSE.all_lessons, ids=lambda lesson: lesson.name)
def test_all_that_a_lesson_defines_is_in_its_order(lesson):
    module = import_module(f"metricslab.exercises.{lesson.topic}")
    defined = {n: one for n, one in vars(module).items() if isinstance(one, Exercise | Prediction)}
    unlisted = [name for name, one in defined.items() if one not in module.EXERCISES]
    assert unlisted == [], "Add them to EXERCISES."


@each()
def test_the_blank_is_blank_and_is_not_recorded(exercise, progress_file):
    assert exercise.check(...).status == "blank"
    assert not progress_file.exists()


@each()
def test_the_solution_passes_and_each_mistake_gets_its_own_feedback(exercise):
    assert exercise.flaws() == []


@each()
def test_it_teaches(exercise):
    assert exercise.hints
    assert exercise.worked
    assert exercise.why
    assert getattr(exercise, "mistakes", None) or exercise.conditions


@each()
def test_the_sums_in_its_words_are_right(exercise):
    words = [exercise.question, *exercise.hints, exercise.worked, exercise.why]
    assert [sum_ for text in words for sum_ in false_equations(text)] == []


@each(Number)
def test_a_number_has_steps_that_lead_to_its_answer(exercise):
    *steps, last = exercise._steps()
    assert steps
    for number, step in enumerate(steps, 1):
        assert exercise.check(step.value, step=number).status == "correct"
    assert exercise.check(last.value).status == "correct"


@each(Number)
def test_a_step_makes_sense_when_feedback_quotes_it_alone(exercise):
    for step in exercise._steps():
        first_sentence = step.question.split(". ")[0]
        assert not re.search(r"\b(those|them|(is|of|by|over) that|that many)\b", first_sentence)


@each(Number)
def test_the_worked_solution_reaches_the_computed_value(exercise):
    numbers = re.findall(r"[-−]?\d[\d,]*(?:\.\d+)?", exercise.worked)
    values = [float(number.replace(",", "").replace("−", "-")) for number in numbers]
    assert any(exercise.check(value).status == "correct" for value in values)


# 0 and 1 stand in general remarks, such as "a share is never more than 1".
@each(Number, where=lambda exercise: exercise.answer(exercise.data) not in (0, 1))
def test_neither_hints_nor_feedback_give_the_answer_away(exercise):
    expected = float(exercise.answer(exercise.data))
    spellings = "|".join(re.escape(shown(expected, digits)) for digits in (2, 3))
    feedback = [worded(mistake.feedback, exercise.data) for mistake in exercise.mistakes]
    for text in [*exercise.hints, *feedback]:
        assert not re.search(rf"(?<![\d.,])({spellings})(?![.,]?\d)", text)


@each(Function)
def test_the_code_in_the_worked_solution_passes(exercise):
    (code,) = re.findall(r"```python\n(.*?)```", exercise.worked, re.DOTALL)
    namespace = {"ml": ml, "math": math, "np": np}
    exec(code, namespace)
    verdict = exercise.check(namespace[ast.parse(code).body[-1].name])
    assert verdict.status == "correct", verdict


@each(Function)
def test_a_function_that_returns_the_blank_is_blank(exercise):
    assert exercise.check(lambda *arguments: ...).status == "blank"


@each(Choice)
def test_an_unknown_word_gets_the_options(exercise):
    verdict = exercise.check(["xyzzy"] * len(exercise._menus))
    assert verdict.status == "wrong"
    assert all(option in verdict.feedback for option in exercise._menus[0])


@each()
def test_nonsense_is_refused_with_a_reason(exercise):
    for answer in [None, "what?", [], {}, object(), math.nan, [[1], 2], print]:
        verdict = exercise.check(answer)
        assert verdict.status in ("wrong", "error"), answer
        assert "could not be read" not in verdict.feedback, answer
