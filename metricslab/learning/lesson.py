"""A lesson: what its folder's `lesson.toml` declares, and its code, which is loaded when needed."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, Self

from metricslab.checking import Exercise, Prediction
from metricslab.checking.mistake import Misconception
from metricslab.learning.course_files import checked, read_toml
from metricslab.learning.generator import Generator

_KEYS = {
    "number": int,
    "title": str,
    "question": str,
    "misconceptions": dict,
    "wrong_on_purpose": list,
    "retired": list,
}
_MISCONCEPTION_KEYS = {"label": str, "remedy": str}


class Misconceptions(dict[str, Misconception]):
    """By id, which can be written as an attribute."""

    def __getattr__(self, id: str) -> Misconception:
        if id not in self:
            raise AttributeError(f"No lesson.toml declares a misconception with the id {id!r}.")
        return self[id]


class Listed(NamedTuple):
    """An exercise as progress shows it. `label` is its number, and `link` its question's address.

    `name` is what the lesson calls it: its id, unless that would give the answer away.
    """

    id: str
    name: str
    label: str
    link: str


class Unit(NamedTuple):
    """One sitting of a lesson, with its exercises' ids. A lesson's only unit has no title."""

    number: int
    title: str
    minutes: int
    exercises: list[str]
    is_optional: bool

    @property
    def cell_id(self) -> str:
        return f"unit-{self.number}"


def minutes_in(units: list[Unit]) -> int:
    """Without those that are optional."""
    return sum(unit.minutes for unit in units if not unit.is_optional)


@dataclass(frozen=True, eq=False)
class Lesson:
    """`name` is the notebook's. `question` is the one that the lesson answers.

    `retired` has the ids of exercises and misconceptions that only stored progress still holds.
    """

    name: str
    title: str
    question: str = ""
    wrong_on_purpose: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    misconceptions: list[Misconception] = field(default_factory=list)
    module: str = ""
    folder: Path = Path()

    @classmethod
    def read(cls, folder: Path, module: str) -> Self:
        file = folder / "lesson.toml"
        declared = checked(file, read_toml(file), _KEYS, "title")
        name = f"{declared.pop('number'):02}_{folder.name}" if "number" in declared else folder.name
        taught = declared.pop("misconceptions", {})
        lesson = cls(name, **declared, module=module, folder=folder)
        for id, table in taught.items():
            words = checked(f"{file}, {id}", table, _MISCONCEPTION_KEYS, *_MISCONCEPTION_KEYS)
            lesson.misconceptions.append(one := Misconception(words["label"]))
            one.id, one.remedy, one.topic = id, words["remedy"], lesson.topic
        return lesson

    @property
    def number(self) -> str:
        """Two digits, or the initial of a notebook that stands outside the order."""
        return self.name[:2] if self.name[0].isdigit() else self.name[0].upper()

    @property
    def heading(self) -> str:
        return f"{self.number} {self.title}" if self.number.isdigit() else self.title

    @property
    def topic(self) -> str:
        return self.name.lstrip("0123456789_")

    @property
    def file(self) -> str:
        return f"{self.name}.ipynb"

    @property
    def drill_link(self) -> str:
        """The address of this lesson's drill in the practice notebook."""
        return f"{PRACTICE.file}#cell-id=drill-{self.topic}"

    @cached_property
    def _namespace(self) -> dict[str, Any]:
        return vars(import_module(self.module)) if self.module else {"EXERCISES": []}

    @cached_property
    def exercises(self) -> list[Exercise]:
        return [one for one in self._namespace["EXERCISES"] if isinstance(one, Exercise)]

    @property
    def predictions(self) -> list[Prediction]:
        return [one for one in self._namespace["EXERCISES"] if isinstance(one, Prediction)]

    def name_of(self, asked: Exercise | Prediction) -> str:
        return next(name for name, value in self._namespace.items() if value is asked)

    @property
    def _names(self) -> dict[str, str]:
        return {one.id: self.name_of(one) for one in self.exercises}

    @cached_property
    def listed(self) -> dict[str, Listed]:
        """Its exercises in order, by id."""
        number = self.number.removeprefix("0")
        return {
            id: Listed(id, name, f"{number}.{place}", f"{self.file}#cell-id=exercise-{name}")
            for place, (id, name) in enumerate(self._names.items(), 1)
        }

    def label(self, exercise: Exercise) -> str:
        """The exercise's number as the notebook prints it, such as 3.2."""
        return self.listed[exercise.id].label

    def link(self, exercise: Exercise) -> str:
        return self.listed[exercise.id].link

    @property
    def units_file(self) -> Path:
        """It is written when the notebooks are built, since the prose decides the units."""
        return self.folder / "units.json"

    @cached_property
    def units(self) -> list[Unit]:
        return [Unit(**unit) for unit in json.loads(self.units_file.read_bytes())]

    def unit_of(self, exercise: Exercise | Listed) -> Unit:
        return next(unit for unit in self.units if exercise.id in unit.exercises)

    def unit_link(self, unit: Unit) -> str:
        """The first unit begins with the lesson's opening."""
        return f"{self.file}#cell-id={unit.cell_id}" if unit.number > 1 else self.file

    @cached_property
    def generators(self) -> list[Generator]:
        """Its kinds of practice. With no `practice.py` it has none, and so no drill."""
        module = f"{self.module}.practice"
        values = vars(import_module(module)).values() if find_spec(module) else ()
        return [value for value in values if isinstance(value, Generator)]

    @property
    def kinds(self) -> list[str]:
        return [one.name for one in self.generators]

    @property
    def drilled_file(self) -> Path:
        """It is written when the notebooks are built, since finding out takes many draws."""
        return self.folder / "drilled.json"

    @cached_property
    def drilled(self) -> dict[str, list[str]]:
        """By kind of practice, the ids of the misconceptions that its questions can show."""
        return json.loads(self.drilled_file.read_bytes()) if self.drilled_file.exists() else {}


@lru_cache(1024)
def letters(name: str) -> str:
    """What is left of a name, however it was typed. Two numbers stay two, or 1-3 would be 13."""
    apart = re.sub(r"(?<=\d)(?:\W|and)+(?=\d)", "to", name.strip().casefold())
    kept = re.sub(r"\band\b|\.ipynb|^lesson|[\W_]", "", apart)
    return re.sub(r"^0+(?=\d)", "", kept)


def lesson_named(name: str | int, lessons: Iterable[Lesson]) -> Lesson | None:
    """A topic is looked for first, since an own lesson may have any title."""
    names = [(one, (one.topic, one.name, one.number, one.title)) for one in lessons]
    matches = (
        one for way in range(4) for one, own in names if letters(own[way]) == letters(str(name))
    )
    return next(matches, None) if letters(str(name)) else None


# These are built like a lesson, but have no exercises of their own and no solved copy.
PRACTICE = Lesson("practice", "Practice")
CHECKPOINTS = Lesson("checkpoints", "Checkpoints")
