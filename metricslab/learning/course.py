"""A course: the parts and lessons that its `course.toml` names, and their misconceptions."""

import tomllib
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from metricslab.checking import Choice, Exercise, Prediction
from metricslab.checking.mistake import Misconception
from metricslab.checking.records import OWN_PREFIX, Record
from metricslab.checking.slip_names import misconception
from metricslab.learning.generator import PRACTICE_PREFIX, Generator
from metricslab.learning.lesson import CHECKPOINTS, Lesson

CHECKPOINT_PREFIX = "checkpoint/"
BEFORE, AFTER = "before", "after"
_likeliest = lru_cache(4096)(misconception)  # a class makes the same few, many times over


class Part(NamedTuple):
    """Lessons that one checkpoint covers, and the file of its questions."""

    number: int
    title: str
    lessons: tuple[Lesson, ...]
    questions: Path

    @property
    def name(self) -> str:
        return f"Part {'I' * self.number}"


class Checkpoint(NamedTuple):
    """A part's checkpoint, in the form that is taken before its lessons or after them."""

    part: Part
    when: str

    @property
    def id(self) -> str:
        """A question's id is this, a slash and its kind."""
        return f"{CHECKPOINT_PREFIX}{self.part.number}/{self.when}"

    @property
    def link(self) -> str:
        """The address of its form."""
        return f"{CHECKPOINTS.file}#cell-id=checkpoint-{self.part.number}-{self.when}"


class Misconceptions(dict[str, Misconception]):
    """By id, which can be written as an attribute."""

    def __getattr__(self, id: str) -> Misconception:
        if id not in self:
            raise AttributeError(f"No lesson.toml declares a misconception with the id {id!r}.")
        return self[id]


class Course:
    """`lessons` are those of the parts, in order. `all_lessons` has the optional ones too."""

    def __init__(self, folder: Path, package: str) -> None:
        plan, self._former = _toml(folder / "course.toml"), _toml(folder / "former_names.toml")

        def read(topics: list[str]) -> tuple[Lesson, ...]:
            return tuple(Lesson.read(folder / topic, f"{package}.{topic}") for topic in topics)

        self.parts = [
            Part(number, part["title"], read(part["lessons"]), folder / part["checkpoint"])
            for number, part in enumerate(plan["part"], 1)
        ]
        self.lessons = tuple(lesson for part in self.parts for lesson in part.lessons)
        self.optional = read(plan["optional"])
        self.all_lessons = (*self.lessons, *self.optional)
        self.by_topic = {lesson.topic: lesson for lesson in self.all_lessons}
        self.first_practice = self.by_topic[plan["first_practice"]]
        self.wrong_on_purpose = {id for one in self.all_lessons for id in one.wrong_on_purpose}
        self.retired = {id for one in self.all_lessons for id in one.retired}
        forms = (Checkpoint(part, when) for part in self.parts for when in (BEFORE, AFTER))
        self.checkpoints = {checkpoint.id: checkpoint for checkpoint in forms}
        declared = [one for lesson in self.all_lessons for one in lesson.misconceptions]
        self.misconceptions = Misconceptions({one.id: one for one in declared})
        self._by_label: dict[str | None, str] = {one: one for one in declared}
        for label, id in self._former["misconceptions"].items():
            self._by_label[label] = self.misconceptions[id]

    def in_order(self, *asked: Exercise | Prediction) -> tuple[Exercise | Prediction, ...]:
        """Take in a lesson's exercises and predictions, so that their records count for it."""
        for one in asked:
            one.record_id = one.id
            if isinstance(one, Choice):
                one.former_words = self._former["options"].get(one.id, {})
        return asked

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        return {one.id: one for lesson in self.all_lessons for one in lesson.exercises}

    @cached_property
    def with_practice(self) -> tuple[Lesson, ...]:
        return tuple(lesson for lesson in self.all_lessons if lesson.generators)

    @cached_property
    def generators(self) -> dict[str, Generator]:
        return {one.name: one for lesson in self.all_lessons for one in lesson.generators}

    @cached_property
    def lesson_of_kind(self) -> dict[str, Lesson]:
        return {one.name: lesson for lesson in self.all_lessons for one in lesson.generators}

    def own_id(self, stored: str) -> str:
        """An instructor's id keeps its prefix only where it could be taken for the course's."""
        id = stored.removeprefix(OWN_PREFIX)
        is_exercise = id in self.exercises or id in self.retired
        is_taken = is_exercise or id.startswith((PRACTICE_PREFIX, CHECKPOINT_PREFIX))
        return stored if is_taken else id

    def misconception_in(self, record: Record) -> str | None:
        """One of the course's, or an instructor's own name. Older records hold only a label."""
        label, declared = _likeliest(record.mistakes), self.misconceptions
        return declared.get(record.misconception or "") or self._by_label.get(label, label)

    def shows_understanding(self, id: str) -> bool:
        """Not so for an answer that was asked to be wrong, or a guess made before the lessons."""
        checkpoint = self.checkpoints.get(id.rpartition("/")[0])
        return id not in self.wrong_on_purpose and (not checkpoint or checkpoint.when == AFTER)


def _toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
