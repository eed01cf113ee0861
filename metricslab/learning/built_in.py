"""The lessons and checkpoint questions that come with the package, from which a course chooses."""

from functools import cached_property
from pathlib import Path

from metricslab.checking import Choice, Exercise, Prediction
from metricslab.learning.course_files import Table, read_toml
from metricslab.learning.lesson import Lesson, Misconceptions


class BuiltIn:
    def __init__(self, folder: Path, package: str) -> None:
        self.folder, self.package = folder, package
        found = (file.parent for file in folder.glob("*/lesson.toml"))
        lessons = (Lesson.read(one, f"{package}.{one.name}") for one in found)
        self.lessons = {one.topic: one for one in sorted(lessons, key=lambda one: one.name)}
        self.misconceptions = Misconceptions(
            {one.id: one for lesson in self.lessons.values() for one in lesson.misconceptions}
        )
        self._former = read_toml(folder / "former_names.toml")
        self.by_label: dict[str, str] = {one: one for one in self.misconceptions.values()}
        for label, id in self._former["misconceptions"].items():
            self.by_label[label] = self.misconceptions[id]

    def in_order(self, *asked: Exercise | Prediction) -> tuple[Exercise | Prediction, ...]:
        """Take in a lesson's exercises and predictions, so that their records count for it."""
        for one in asked:
            one.record_id = one.id
            if isinstance(one, Choice):
                one.former_words = self._former["options"].get(one.id, {})
        return asked

    @cached_property
    def exercise_ids(self) -> set[str]:
        return {id for one in self.lessons.values() for unit in one.units for id in unit.exercises}

    @cached_property
    def checkpoint_files(self) -> dict[int, Table]:
        """By the number under which their marks are stored, whichever course asks them."""
        files = sorted(self.folder.glob("checkpoints/part_*.toml"))
        return {int(file.stem.removeprefix("part_")): read_toml(file) for file in files}
