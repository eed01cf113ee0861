"""Each mistake's formula, and each kind of practice, has an example in a lesson's test file."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from importlib import import_module

import pytest

from metricslab.checking import Function, Mistake, Number
from metricslab.checking.mistake import worded
from metricslab.exercises import COURSE

every_lesson = pytest.mark.parametrize("lesson", COURSE.all_lessons, ids=lambda one: one.name)
pytestmark = pytest.mark.xdist_group("examples")  # one worker gathers them, once


def checks_of(lesson):
    values = vars(import_module(f"lessons.test_{lesson.topic}")).values()
    return [value for value in values if hasattr(value, "examples")]


def examples_in(lesson):
    for check in checks_of(lesson):
        with suppress(Exception):  # its own test says why
            yield from check.examples()


def code_in(formula):
    """Where each part of a formula is written, through whatever wraps it."""
    if isinstance(formula, partial):
        return set().union(*map(code_in, [formula.func, *formula.args]))
    if isinstance(formula, Mistake):
        return code_in(formula.formula)
    cells = [cell.cell_contents for cell in getattr(formula, "__closure__", None) or ()]
    module = str(getattr(formula, "__module__", ""))
    if module.startswith("metricslab.checking"):  # `Mistake.after`
        return set().union(*(code_in(cell) for cell in cells if isinstance(cell, Mistake)))
    if module.startswith("metricslab.exercises") and hasattr(formula, "__code__"):
        inner = map(code_in, [*cells, *(formula.__defaults__ or ())])
        return {f"{module}:{formula.__code__.co_firstlineno}"}.union(*inner)
    return {getattr(formula, "__name__", repr(formula))} if callable(formula) else set()


def formulas_in(exercise):
    """Each mistake, with its formula's parts. The same formula may serve several exercises."""
    for mistake in exercise.mistakes if isinstance(exercise, Number | Function) else ():
        yield mistake, {(mistake.name, place) for place in code_in(mistake)}


@cache
def shown_by_examples():
    """An example shows a formula if its name is no longer given once the formula is taken out."""
    shown = set()
    for lesson in COURSE.all_lessons:
        for exercise, answer in examples_in(lesson):
            new = [(m, parts) for m, parts in formulas_in(exercise) if not parts <= shown]
            verdict = exercise.mark(answer) if new else None
            for mistake, parts in new:
                if mistake.name in verdict.mistakes:
                    rest = [other for other in exercise.mistakes if other is not mistake]
                    if replace(exercise, mistakes=rest).mark(answer) != verdict:
                        shown |= parts
    return shown


@every_lesson
def test_every_mistake_has_an_example(lesson):
    drawn = [kind.question(seed) for kind in lesson.generators for seed in range(12)]
    lacking = {}
    for exercise in [*lesson.exercises, *drawn]:
        for mistake, parts in formulas_in(exercise):
            if parts - shown_by_examples():
                data = exercise.cases[-1] if isinstance(exercise, Function) else [exercise.data]
                name, says = getattr(mistake.name, "id", mistake.name), mistake.feedback
                lacking.setdefault(
                    frozenset(parts), f"{exercise.id}, {name}: {worded(says, *data)}"
                )
    if lacking:
        pytest.fail(
            "\n".join(
                [f"No wrong answer in test_{lesson.topic}.py shows these:", *lacking.values()]
            ),
            False,
        )


@every_lesson
def test_every_kind_of_practice_is_answered(lesson):
    answered = {getattr(check, "kind", None) for check in checks_of(lesson)}
    assert [kind.name for kind in lesson.generators if kind.name not in answered] == []
