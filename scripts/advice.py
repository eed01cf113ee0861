"""Read notebooks/source/choosing.toml: which metric to use when, and where it is taught."""

import tomllib
from dataclasses import dataclass

from metricslab.authoring import NOTEBOOKS
from metricslab.exercises import COURSE
from metricslab.learning.lesson import Lesson, Unit


@dataclass(frozen=True)
class Caution:
    says: str
    source: str
    address: str = ""

    @property
    def text(self) -> str:
        return f"{self.says} ({self.source})."

    @property
    def markdown(self) -> str:
        return f"{self.says} ([{self.source}]({self.address}))." if self.address else self.text


@dataclass(frozen=True)
class Question:
    """Each answer has the name of the question or situation that it leads to."""

    asks: str
    answers: dict[str, str]


@dataclass(frozen=True)
class Situation:
    when: str
    use: str
    terms: list[str]
    taught_with: list[str]
    caution: str = ""

    @property
    def units(self) -> list[tuple[Lesson, Unit]]:
        return [_unit_with(exercise) for exercise in self.taught_with]

    @property
    def lesson(self) -> Lesson:
        return self.units[0][0]


def _unit_with(exercise: str) -> tuple[Lesson, Unit]:
    for lesson in COURSE.lessons:
        for unit in lesson.units:
            if exercise in unit.exercises:
                return lesson, unit
    raise LookupError(f"choosing.toml names the exercise {exercise!r}, which is in no unit")


_SOURCE = tomllib.loads((NOTEBOOKS / "source" / "choosing.toml").read_text(encoding="utf-8"))
FIRST: str = _SOURCE["first"]
LAST: str = _SOURCE["last"]
CAUTIONS = {name: Caution(**one) for name, one in _SOURCE["cautions"].items()}
QUESTIONS = {name: Question(**one) for name, one in _SOURCE["questions"].items()}
SITUATIONS = {name: Situation(**one) for name, one in _SOURCE["situations"].items()}
