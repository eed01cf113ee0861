"""Choose a practice question: by topic, by seed, or by what this learner needs."""

import operator
import re
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from metricslab.checking import Exercise, journal
from metricslab.checking.records import Record
from metricslab.checking.slip_names import misconception
from metricslab.exercises.generators import BY_NAME, GENERATORS
from metricslab.exercises.generators.generator import ID_PREFIX, Generator, Question, mistakes_in
from metricslab.exercises.lessons import WITH_PRIMER, Lesson
from metricslab.exercises.standing import shows_understanding

if TYPE_CHECKING:
    from metricslab.checking.form import Form

_MOST_REVIEW = 0.6  # the largest share of questions that go back to a mistake
_FADING = 0.7  # what is left of a mistake's weight after a right answer that could have shown it
_MOST_DRAWS = 300  # in search of a question that has a given mistake

_unseeded = Random()


def practice(topic: str | int | None = None, *, seed: int | None = None) -> Exercise:
    """A fresh exercise, with the usual `check`, `hint` and `solution`.

    `topic` is a lesson's name or number, or one kind of question, such as "recall". The same topic
    and seed always give the same question. With no seed, it favours the mistakes that you have
    made, and with no topic it comes from the lessons that you have worked on.
    """
    pool = GENERATORS if topic is None else on_topic(topic)
    if seed is not None:
        if not hasattr(seed, "__index__"):
            raise TypeError(f"seed must be a whole number, not {seed!r:.60}.")
        number = operator.index(seed)
        return Random(str(number)).choice(pool).question(number)
    records = journal.read(journal.location()).records
    if topic is None:
        return _for_learner(_begun(records), GENERATORS, records)
    return _for_learner(pool, pool, records)


def drill(topic: str | int | None = None) -> "Form":
    """Click through one `practice` question after another."""
    from metricslab.checking.form import Form

    return Form(practice(topic), following=lambda: practice(topic))


def _letters(name: object) -> str:
    letters = re.sub(r"\band\b|\.ipynb|^lesson|[\W_]", "", str(name).strip().casefold())
    return re.sub(r"^0+(?=\d)", "", letters)


def on_topic(topic: str | int) -> list[Generator]:
    """The kinds of a lesson, or one kind by its name."""
    wanted = _letters(topic)
    lessons = [
        lesson.topic
        for lesson in WITH_PRIMER
        if wanted in map(_letters, (lesson.topic, lesson.number, lesson.name, lesson.title))
    ]
    if pool := [g for g in GENERATORS if g.lesson in lessons or _letters(g.name) == wanted]:
        return pool
    kinds = {
        lesson.topic: [g.name for g in GENERATORS if g.lesson == lesson.topic]
        for lesson in WITH_PRIMER
    }
    menu = "".join(f"\n  {topic}: {', '.join(names)}" for topic, names in kinds.items() if names)
    raise ValueError(f"There is no practice on {topic!r}. Name a lesson or one of its kinds:{menu}")


def _begun(records: Sequence[Record]) -> list[Generator]:
    """The kinds of the lessons that the learner has worked on or practised."""
    touched = {record.exercise for record in records}
    begun = {
        lesson.topic for lesson in WITH_PRIMER if any(e.id in touched for e in lesson.exercises)
    }
    kinds = {id.split("/")[1] for id in touched if id.startswith(ID_PREFIX)}
    begun |= {g.lesson for g in GENERATORS if g.name in kinds}
    return [g for g in GENERATORS if g.lesson in begun] or on_topic("accuracy")


def _for_learner(
    pool: list[Generator], for_review: list[Generator], records: Sequence[Record]
) -> Exercise:
    """One from the pool, or one in which a lingering mistake can be made again."""
    weights = {
        name: weight
        for name, weight in lingering_mistakes(records).items()
        if any(name in g.mistake_names for g in for_review)
    }
    total = sum(weights.values())
    if _unseeded.random() >= _MOST_REVIEW * total / (total + 0.5):
        return _fresh(_unseeded.choice(pool))
    (name,) = _unseeded.choices(list(weights), list(weights.values()))
    kinds = [g for g in for_review if name in g.mistake_names]
    chosen = _unseeded.choice([g for g in kinds if g in pool] or kinds[:1])
    for _ in range(_MOST_DRAWS):
        if name in mistakes_in(question := _fresh(chosen)):
            break
    return question


def _fresh(generator: Generator) -> Question:
    return generator.question(_unseeded.randrange(10**9))


def lessons_that_drill(mistake: str) -> list[Lesson]:
    """The lessons in whose practice this mistake can be made."""
    topics = {g.lesson for g in GENERATORS if mistake in g.mistake_names}
    return [lesson for lesson in WITH_PRIMER if lesson.topic in topics]


def lingering_mistakes(records: Sequence[Record]) -> dict[str, float]:
    """A weight for each mistake, which grows when it is made and fades with practice."""
    weights = defaultdict[str, float](float)
    for record in records:
        if name := misconception(record.mistakes):
            weights[name] += shows_understanding(record.exercise)
        elif record.event == "correct" and record.exercise.startswith(ID_PREFIX):
            practised = BY_NAME.get(record.exercise.split("/")[1])
            for name in practised.mistake_names & weights.keys() if practised else ():
                weights[name] *= _FADING
    return weights
