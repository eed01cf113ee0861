"""Whose function draws the next picture."""

import numpy as np
import pytest

from metricslab.checking import Function

DOUBLED = Function(
    "doubled", "Double each.", answer=lambda values: 2 * values, cases=[([1],), ([2, 5],)]
)


def endless(values):
    while True:
        pass


@pytest.mark.parametrize(
    ("function", "drawn", "said"),
    [
        (lambda values: [2 * value for value in values], [6, 8], "uses your <lambda>().\n"),
        (lambda values: values * 2, [6, 8], "uses your <lambda>().\n"),
        (lambda values: [2 * v for v in values + []], [6, 8], "uses your <lambda>().\n"),  # noqa: RUF005
        (lambda values: values + 2, [5, 6], "does not pass its check yet"),
        (lambda values: ..., [6, 8], "the course's"),
        (lambda values: None, [6, 8], "the course's"),
        (lambda values: 1 / 0, [6, 8], "the course's"),
        (lambda values: 7, [6, 8], "the course's"),
        (lambda values: ["a"] * len(values), [6, 8], "the course's"),
        (endless, [6, 8], "the course's endless()"),
        (..., [6, 8], "the course's"),
    ],
)
@pytest.mark.parametrize("given", [[3, 4], np.array([3, 4])], ids=["list", "array"])
def test_theirs_if_it_can_be_drawn(function, drawn, said, given, capsys, progress_file):
    assert list(DOUBLED.use(function)(given)) == drawn
    assert said in capsys.readouterr().out
    assert not progress_file.exists()


def test_one_that_changes_its_input_cannot_spoil_the_lessons_data():
    def in_place(values):
        values *= 2
        return values

    data = np.array([3, 4])
    assert list(DOUBLED.use(in_place)(data)) == [6, 8]
    assert list(data) == [3, 4]
