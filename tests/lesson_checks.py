"""What a lesson's test file is written with. See "Adding to the course" in docs/exercises.md.

Every answer in those files is worked out from the question, and never by the course's own formula.
"""

import re
from functools import partial

import pytest

from metricslab.exercises import practice


def ids_in(verdict):
    """Each misconception by its id, and each slip by its name."""
    return {getattr(name, "id", name) for name in verdict.mistakes}


def wrong_answers(*rows):
    """A test of rows of `(exercise, answer, mistake, words that only its feedback would say)`.

    Where several causes give that very answer, `mistake` is the set of them all.
    """

    @pytest.mark.parametrize(
        ("exercise", "answer", "mistake", "words"), rows, ids=[row[0].id for row in rows]
    )
    def test(exercise, answer, mistake, words):
        verdict = exercise.check(answer)
        assert ids_in(verdict) == ({mistake} if isinstance(mistake, str) else mistake), verdict
        assert words in str(verdict)

    test.examples = lambda: [(exercise, answer) for exercise, answer, *_ in rows]
    return test


def numbers(text):
    """Every number in a text, as it is written: 12% is 12."""
    found = re.findall(r"(?<![\w.])[-−]?\d+(?:,\d{3})*(?:\.\d+)?", text)
    return [float(number.replace(",", "").replace("−", "-")) for number in found]


def is_as_round_as_a_half(answer):
    return not isinstance(answer, str) and f"{answer:.6e}".startswith(("1.000000", "5.000000"))


class Seen:
    """What a learner sees of one practice question, and what they can do with it."""

    def __init__(self, kind, seed):
        self.exercise, self.examples = practice(kind, seed=seed), []
        self.text = re.sub(r"(?<=\d),(?=\d{3})", "", str(self.exercise))
        lines = self.text.splitlines()
        self.bullets = [line[2:] for line in lines if line.startswith("- ")]
        table = [line.strip("|").split("|") for line in lines if line.startswith("|")]
        cells = [[cell.strip() for cell in row] for row in table]
        self.headings, self.rows = cells[0] if cells else [], cells[2:]
        self.prose = "\n".join(line for line in lines if not line.startswith(("|", "- ")))

    def words(self, pattern):
        return re.search(pattern, self.text, re.DOTALL).groups()

    def numbers(self, pattern=None):
        """Those of its prose, or those that stand at each # of a pattern."""
        if pattern is None:
            return numbers(self.prose)
        return numbers(" ".join(self.words(pattern.replace("#", r"([-−]?\d+(?:\.\d+)?)"))))

    def table(self):
        """Each row's numbers, by its first cell."""
        return {name: numbers(" ".join(cells)) for name, *cells in self.rows}

    def matrix(self):
        """A confusion matrix in any layout, by truth and prediction."""
        found = {}
        for side, *counts in self.rows:
            for heading, count in zip(self.headings[1:], counts, strict=True):
                axes = dict([side.split(maxsplit=1), heading.split(maxsplit=1)])
                found[axes["really"], axes["called"]] = int(count)
        return found

    def counts(self):
        """TP, FP, FN and TN, from a table in any layout or from a sentence."""
        (positive,) = self.words("positive class is “(.+?)”")
        if self.rows:
            cells = {(t == positive, p == positive): n for (t, p), n in self.matrix().items()}
            return [cells[cell] for cell in [(1, 1), (0, 1), (1, 0), (0, 0)]]
        positives, tp, negatives, fp = self.numbers("Of the # .*? got # right. Of the # .*? got #")
        return [tp, fp, positives - tp, negatives - fp]

    def option(self, pattern):
        (found,) = [bullet for bullet in self.bullets if re.search(pattern, bullet)]
        return found

    def accepts(self, answer):
        assert self.exercise.check(answer).status == "correct", self.text

    def diagnoses(self, answer, mistake=None):
        """The answer is wrong, and shows this mistake. With none, it is given no cause."""
        verdict = self.exercise.check(answer)
        assert verdict.status == "wrong", self.text
        if not verdict.mistakes and mistake and is_as_round_as_a_half(answer):
            return  # it may be taken for a guess, so it is no example
        assert mistake in ids_in(verdict) if mistake else not verdict.mistakes, self.text
        self.examples.append((self.exercise, answer))


def on_practice(solve=None, *, draws=6):
    """`test_KIND(q)` answers some draws of that kind of practice, each as it is `Seen`."""
    if solve is None:
        return partial(on_practice, draws=draws)

    def examples():
        questions = [Seen(test.kind, seed) for seed in range(draws)]
        for question in questions:
            solve(question)
        return [example for question in questions for example in question.examples]

    def test():
        assert examples(), "No draw was given a wrong answer."

    test.kind, test.examples = solve.__name__.removeprefix("test_"), examples
    return test
