"""The primer: wrong answers, goals and practice, worked out from the questions."""

from lesson_checks import wrong_answers

test_wrong_answers = wrong_answers()
