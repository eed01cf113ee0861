"""A bug in an exercise is its author's, and never the learner's."""

import pytest

from metricslab.checking import Condition, Function, Goal, Mistake, Number


def typo(*_):
    return misspelt  # noqa: F821


def number(**changes):
    return Number("n", "?", **{"data": 3, "answer": lambda n: 2 * n} | changes)


def function(**changes):
    return Function("f", "?", **{"answer": lambda n: 2 * n, "cases": [(3,), (4,)]} | changes)


def goal(holds=lambda n: n > 5, feedback="Higher."):
    return Goal("g", "?", conditions=[Condition(holds, feedback, fails_on=1)], example=6)


FAULTY = {
    "a number's answer": (number(answer=typo), 6),
    "a number's working": (number(working=typo), 5),
    "a mistake's formula": (number(mistakes=[Mistake("m", typo, "")]), 5),
    "a mistake's feedback": (number(mistakes=[Mistake("m", lambda n: n, typo)]), 3),
    "a function's answer": (function(answer=typo), lambda n: 2 * n),
    "a function's mistake": (function(mistakes=[Mistake("m", typo, "")]), lambda n: n),
    "a function's feedback": (function(mistakes=[Mistake("m", lambda n: n, typo)]), lambda n: n),
    "a goal's condition": (goal(holds=typo), 6),
    "a goal's feedback": (goal(feedback=typo), 1),
}


@pytest.mark.parametrize(("exercise", "answer"), FAULTY.values(), ids=FAULTY)
def test_the_author_gets_the_error_and_the_learner_an_apology(exercise, answer, progress_file):
    with pytest.raises(NameError, match="misspelt"):
        exercise.flaws()
    verdict = exercise.check(answer)
    assert verdict.status == "error"
    assert str(verdict).startswith("This exercise has a fault. That is not your mistake")
    assert "misspelt" in verdict.feedback
    assert not progress_file.exists()
