"""A course: the parts and lessons that its file names, ours or an instructor's."""

import re
from functools import cached_property, lru_cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from metricslab.checking import Exercise
from metricslab.checking.mistake import Misconception
from metricslab.checking.records import OWN_PREFIX, Record
from metricslab.checking.slip_names import misconception
from metricslab.learning.built_in import BuiltIn
from metricslab.learning.course_files import CourseError, checked, read_toml, suggestion
from metricslab.learning.generator import PRACTICE_PREFIX, Generator
from metricslab.learning.lesson import (
    CHECKPOINTS,
    PRACTICE,
    Lesson,
    Misconceptions,
    lesson_named,
)
from metricslab.learning.own_lesson import CopiedLesson, OwnLesson

CHECKPOINT_PREFIX = "checkpoint/"
BEFORE, AFTER = "before", "after"
_COURSE_KEYS = {"title": str, "part": list, "optional": list, "first_practice": str}
_PART_KEYS = {"title": str, "about": str, "lessons": list}
_IN_AN_OWN_LESSON = re.compile(rf"{OWN_PREFIX}(\w+)/|{PRACTICE_PREFIX}(\w+)\.")
_likeliest = lru_cache(4096)(misconception)  # a class makes the same few, many times over


class Part(NamedTuple):
    """Lessons that one checkpoint covers. `about` goes on from the title, as a sentence."""

    number: int
    title: str
    about: str
    lessons: tuple[Lesson, ...]


class Checkpoint(NamedTuple):
    """A part's checkpoint, in the form that is taken before its lessons or after them."""

    part: Part
    when: str

    @property
    def id(self) -> str:
        return f"{CHECKPOINT_PREFIX}{self.part.number}/{self.when}"

    @property
    def link(self) -> str:
        """The address of its form."""
        return f"{CHECKPOINTS.file}#cell-id=checkpoint-{self.part.number}-{self.when}"


class Course:
    """`lessons` are those of the parts, in order. `all_lessons` has the optional ones too.

    In a copy that `start` has made, each own lesson's folder lies beside the file.
    """

    def __init__(self, file: Path, built_in: BuiltIn, *, is_copy: bool = False) -> None:
        self.file, self.built_in, self._is_copy = file, built_in, is_copy
        self.is_full = file.resolve() == (built_in.folder / "course.toml").resolve()
        plan = read_toml(file)
        if not isinstance(plan.get("part", []), list):
            raise CourseError(file, "begin each part with [[part]], in double brackets.")
        plan = checked(file, plan, _COURSE_KEYS, "title", "part")
        self.title: str = plan["title"]
        self.by_topic: dict[str, Lesson] = {}
        self.parts = [self._part(number, table) for number, table in enumerate(plan["part"], 1)]
        self.lessons = tuple(self.by_topic.values())
        self.optional = self._take(f"{file}, optional", plan.get("optional", []))
        self.all_lessons = (*self.lessons, *self.optional)
        self.own_lessons = [one for one in self.all_lessons if isinstance(one, OwnLesson)]
        self._first_practice = self.by_topic.get(plan.get("first_practice", ""))

        known = (*built_in.lessons.values(), *self.own_lessons)
        self.wrong_on_purpose = {id for one in known for id in one.wrong_on_purpose}
        self.retired = {id for one in known for id in one.retired}
        own = [one for lesson in self.own_lessons for one in lesson.misconceptions]
        self.misconceptions = Misconceptions(built_in.misconceptions | {one.id: one for one in own})
        self._by_label = {str(one): one for one in own} | built_in.by_label

    def _part(self, number: int, table: object) -> Part:
        place = f"{self.file}, part {number}"
        part = checked(place, table, _PART_KEYS, "title", "lessons")
        lessons = self._take(place, part["lessons"])
        return Part(number, part["title"], part.get("about", ""), lessons)

    def _take(self, place: str, names: list[object]) -> tuple[Lesson, ...]:
        taken = []
        for name in map(str, names):
            lesson = self._lesson(place, name)
            for other in self.by_topic.values():
                if lesson.topic.lower() == other.topic.lower():
                    raise CourseError(place, f"{lesson.topic} is in the course already.")
                if lesson.number.isdigit() and lesson.number == other.number:
                    raise CourseError(place, f"{lesson.topic} has the number of {other.topic}.")
            taken.append(self.by_topic.setdefault(lesson.topic, lesson))
        return tuple(taken)

    def _lesson(self, place: str, name: str) -> Lesson:
        path, ours = PureWindowsPath(name), self.built_in.lessons  # which takes either slash
        if "/" in name or "\\" in name:
            written = path.name if self._is_copy else Path(path.as_posix()).expanduser()
            folder = (self.file.parent / written).absolute()
            if not (folder / "lesson.toml").is_file():
                raise CourseError(place, f"there is no lesson.toml in {folder}.")
            return (CopiedLesson if self._is_copy else OwnLesson).beside(self.built_in, folder)
        if lesson := lesson_named(name, ours.values()):
            return lesson
        if (self.file.parent / name / "lesson.toml").is_file():
            raise CourseError(place, f'for a folder of your own, write "./{name}".')
        raise CourseError(place, f"there is no lesson {name!r}. {suggestion(name, ours)}")

    def lesson_named(self, name: str | int) -> Lesson | None:
        """By its topic, number, file or title."""
        return lesson_named(name, self.all_lessons)

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        return {one.id: one for lesson in self.all_lessons for one in lesson.exercises}

    @cached_property
    def left_out(self) -> set[str]:
        """The ids of the built-in exercises that are not given."""
        return self.built_in.exercise_ids.difference(*(one.listed for one in self.all_lessons))

    @cached_property
    def with_practice(self) -> tuple[Lesson, ...]:
        return tuple(lesson for lesson in self.all_lessons if lesson.kinds)

    @property
    def first_practice(self) -> Lesson:
        """For a learner who has begun no lesson."""
        return self._first_practice or self.with_practice[0]

    @cached_property
    def generators(self) -> dict[str, Generator]:
        return {one.name: one for lesson in self.all_lessons for one in lesson.generators}

    @cached_property
    def lesson_of_kind(self) -> dict[str, Lesson]:
        return {kind: lesson for lesson in self.all_lessons for kind in lesson.kinds}

    def kinds_in(self, part: Part) -> dict[str, Lesson]:
        """The kinds of question in its checkpoint, each with the lesson that teaches it."""
        files, taught = self.built_in.checkpoint_files, {one.topic: one for one in part.lessons}
        kinds = (pair for file in files.values() for pair in file["kinds"].items())
        return {kind: taught[topic] for kind, topic in kinds if topic in taught}

    @cached_property
    def checkpoints(self) -> dict[str, Checkpoint]:
        parts = filter(self.kinds_in, self.parts)
        forms = (Checkpoint(part, when) for part in parts for when in (BEFORE, AFTER))
        return {checkpoint.id: checkpoint for checkpoint in forms}

    @cached_property
    def checkpoint_of(self) -> dict[str, Checkpoint]:
        """By the id of each question, which is the same in every course that asks it."""
        files = self.built_in.checkpoint_files
        stored_in = {kind: number for number, file in files.items() for kind in file["kinds"]}
        return {
            f"{CHECKPOINT_PREFIX}{stored_in[kind]}/{checkpoint.when}/{kind}": checkpoint
            for checkpoint in self.checkpoints.values()
            for kind in self.kinds_in(checkpoint.part)
        }

    @cached_property
    def notebooks(self) -> tuple[Lesson, ...]:
        """Its lessons, then practice and the checkpoints, if they have any questions."""
        extras = {PRACTICE: self.with_practice, CHECKPOINTS: self.checkpoints}
        return (*self.all_lessons, *filter(extras.get, extras))

    @cached_property
    def _keeping_the_prefix(self) -> set[str]:
        own = (id.removeprefix(OWN_PREFIX) for one in self.own_lessons for id in one.listed)
        retired = (id.removeprefix(OWN_PREFIX) for id in self.retired)
        return {*self.built_in.exercise_ids, *retired, *own}

    def own_id(self, stored: str) -> str:
        """An instructor's id keeps its prefix in a lesson, or where it could be taken for ours."""
        id = stored.removeprefix(OWN_PREFIX)
        is_taken = id.startswith((PRACTICE_PREFIX, CHECKPOINT_PREFIX))
        return stored if is_taken or id in self._keeping_the_prefix else id

    def misconception_in(self, record: Record) -> str | None:
        """One that is declared, or an instructor's own name. Older records hold only a label."""
        label, declared = _likeliest(record.mistakes), self.misconceptions
        name = declared.get(record.misconception or "") or self._by_label.get(label or "", label)
        if (own := _IN_AN_OWN_LESSON.match(record.exercise)) and name in self.built_in.by_label:
            assert isinstance(name, Misconception)
            apart = Misconception(f"{name} ({own[1] or own[2]})")  # or it would count as ours
            apart.id, apart.remedy, apart.topic = name.id, name.remedy, own[1] or own[2]
            return apart
        return name

    def shows_understanding(self, id: str) -> bool:
        """Not so for an answer that was asked to be wrong, or a guess made before the lessons."""
        is_guess = id.startswith(CHECKPOINT_PREFIX) and f"/{BEFORE}/" in id
        return id not in self.wrong_on_purpose and not is_guess
