"""Choose a practice question: by topic, by seed, or by what this learner needs."""

import operator
from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from metricslab.checking import journal
from metricslab.checking.mistake import Misconception
from metricslab.checking.records import Record
from metricslab.learning.course import Course
from metricslab.learning.generator import PRACTICE_PREFIX, Generator, Question, mistakes_in
from metricslab.learning.lesson import Lesson, letters

_MOST_REVIEW = 0.6  # the largest share of questions that go back to a mistake
_FADING = 0.7  # what is left of a mistake's weight after a right answer that could have shown it
_MOST_DRAWS = 300  # in search of a question that has a given mistake

unseeded = Random()
Topics = str | int | Iterable[str | int]


def next_question(course: Course, topic: Topics | None, seed: int | None) -> Question:
    """From the seed alone if there is one, or else for the learner whose progress file this is."""
    if not course.with_practice:
        raise ValueError("The lessons of this course have no practice.")
    pool = list(course.generators.values()) if topic is None else on_topic(course, topic)
    if seed is not None:
        if not hasattr(seed, "__index__"):
            raise TypeError(f"seed must be a whole number, not {seed!r:.60}.")
        number = operator.index(seed)
        return Random(str(number)).choice(pool).question(number)
    records = journal.read(journal.location()).records
    return _for_learner(course, _begun(course, records) if topic is None else pool, pool, records)


def on_topic(course: Course, topics: Topics) -> list[Generator]:
    """The kinds of each lesson or kind that is named, once each and in that order."""
    several = [] if isinstance(topics, str) or not isinstance(topics, Iterable) else list(topics)
    names = list(map(str, several)) or [str(topics)]
    return list(dict.fromkeys(kind for name in names for kind in _kinds_of(course, name)))


def _kinds_of(course: Course, topic: str) -> list[Generator]:
    if (lesson := course.lesson_named(topic)) and lesson.kinds:
        return lesson.generators
    kinds = course.lesson_of_kind
    spellings = [(kind, kind) for kind in kinds]
    spellings += [(kind.rpartition(".")[2], kind) for kind in kinds]  # without an own lesson's name
    for spelling, kind in spellings:
        if letters(spelling) == letters(topic):
            return [one for one in kinds[kind].generators if one.name == kind]
    menu = "".join(f"\n  {one.topic}: {', '.join(one.kinds)}" for one in course.with_practice)
    raise ValueError(f"There is no practice on {topic!r}. Name a lesson or one of its kinds:{menu}")


def _begun(course: Course, records: Sequence[Record]) -> list[Generator]:
    """The kinds of the lessons that the learner has worked on or practised."""
    touched = {record.exercise for record in records}
    begun = {course.lesson_of_kind.get(_kind_in(id)) for id in touched}
    begun |= {one for one in course.all_lessons if not touched.isdisjoint(one.listed)}
    lessons = [one for one in course.with_practice if one in begun] or [course.first_practice]
    return [kind for lesson in lessons for kind in lesson.generators]


def _kind_in(id: str) -> str:
    return id.split("/")[1] if id.startswith(PRACTICE_PREFIX) else ""


def _can_show(course: Course, kind: str, name: str) -> bool:
    lesson = course.lesson_of_kind.get(kind)
    return isinstance(name, Misconception) and name.id in (
        lesson.drilled.get(kind, ()) if lesson else ()
    )


def _for_learner(
    course: Course, pool: list[Generator], for_review: list[Generator], records: Sequence[Record]
) -> Question:
    """One from the pool, or one in which a lingering mistake can be made again."""
    weights = lingering_mistakes(course, records)
    kinds = {name: [g for g in for_review if _can_show(course, g.name, name)] for name in weights}
    names = [name for name in weights if kinds[name] and isinstance(name, Misconception)]
    total = sum(weights[name] for name in names)
    if unseeded.random() >= _MOST_REVIEW * total / (total + 0.5):
        return _fresh(unseeded.choice(pool))
    (name,) = unseeded.choices(names, [weights[name] for name in names])
    chosen = unseeded.choice([g for g in kinds[name] if g in pool] or kinds[name][:1])
    for _ in range(_MOST_DRAWS):
        if name.id in mistakes_in(question := _fresh(chosen)):
            break
    return question


def _fresh(generator: Generator) -> Question:
    return generator.question(unseeded.randrange(10**9))


def lessons_that_drill(course: Course, name: Misconception) -> list[Lesson]:
    """The lessons in whose practice this mistake can be made."""
    return [one for one in course.all_lessons if any(name.id in s for s in one.drilled.values())]


def lingering_mistakes(course: Course, records: Sequence[Record]) -> dict[str, float]:
    """A weight for each mistake, which grows when it is made and fades with practice."""
    weights = defaultdict[str, float](float)
    for record in records:
        if name := course.misconception_in(record):
            weights[name] += course.shows_understanding(record.exercise)
        elif record.event == "correct" and (kind := _kind_in(record.exercise)):
            for name in weights:
                weights[name] *= _FADING if _can_show(course, kind, name) else 1
    return weights
