"""The lessons in order, and the exercises that each one uses."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple

from metricslab.checking import Exercise, Prediction


@dataclass(frozen=True)
class Lesson:
    """`name` is the notebook's; without its number, it names the module of exercises."""

    name: str
    title: str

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

    def link(self, exercise: Exercise) -> str:
        """The address of the exercise's question."""
        return f"{self.file}#cell-id=exercise-{self.name_of(exercise)}"

    @cached_property
    def _names(self) -> dict[Any, str]:
        """Its exercises and predictions in order, each with the first name that it is given."""
        names: dict[Any, str] = {}
        for name, value in vars(import_module(f"metricslab.exercises.{self.topic}")).items():
            if isinstance(value, Exercise | Prediction):
                names.setdefault(value, name)
        return names

    @cached_property
    def exercises(self) -> list[Exercise]:
        return [value for value in self._names if isinstance(value, Exercise)]

    @property
    def predictions(self) -> list[Prediction]:
        return [value for value in self._names if isinstance(value, Prediction)]

    def name_of(self, exercise: Exercise) -> str:
        """What the lesson calls it: its id, unless that would give the answer away."""
        return self._names[exercise]

    def label(self, exercise: Exercise) -> str:
        """The exercise's number as the notebook prints it, such as 3.2."""
        return f"{self.number.removeprefix('0')}.{self.exercises.index(exercise) + 1}"


LESSONS = (
    Lesson("00_start_here", "Start here"),
    Lesson("01_accuracy", "Accuracy, and where it fails"),
    Lesson("02_confusion_matrix", "The confusion matrix"),
    Lesson("03_precision_recall", "Precision and recall"),
    Lesson("04_thresholds", "Thresholds"),
    Lesson("05_f1", "F1 and other single numbers"),
    Lesson("06_base_rates", "Base rates"),
    Lesson("07_curves", "ROC and precision-recall curves"),
    Lesson("08_calibration", "Calibration"),
    Lesson("09_costs", "Costs and budgets"),
    Lesson("10_many_classes", "Many classes"),
    Lesson("11_uncertainty", "Uncertainty"),
    Lesson("12_comparing_models", "Comparing models"),
    Lesson("13_fairness", "Fairness"),
    Lesson("14_your_own_model", "Your own model"),
    Lesson("15_rare_positives", "Rare positives and drift"),
    Lesson("16_labels", "Labels from people or a model"),
    Lesson("17_project", "Project"),
)
# The primer is optional, so it stands outside the order of the lessons.
PRIMER = Lesson("primer", "Primer")
WITH_PRIMER = (*LESSONS, PRIMER)
BY_TOPIC = {lesson.topic: lesson for lesson in WITH_PRIMER}
# These are built like a lesson, but have no exercises of their own and no solved copy.
PRACTICE = Lesson("practice", "Practice")
CHECKPOINTS = Lesson("checkpoints", "Checkpoints")


class Part(NamedTuple):
    """Lessons that one checkpoint covers."""

    number: int
    title: str
    lessons: tuple[Lesson, ...]

    @property
    def name(self) -> str:
        return f"Part {'I' * self.number}"


PARTS = (
    Part(1, "One story, small numbers", LESSONS[:6]),
    Part(2, "Real data", LESSONS[6:15]),
    Part(3, "At work", LESSONS[15:]),
)


class _Catalog(dict[str, Exercise]):
    def __missing__(self, name: str) -> Exercise:
        """A renamed exercise is listed once, by its id, and is found by its name too."""
        return {lesson.name_of(e): e for lesson in WITH_PRIMER for e in lesson.exercises}[name]


def catalog() -> dict[str, Exercise]:
    """Every exercise of the course by its id, in the order of the lessons."""
    return _Catalog({e.id: e for lesson in WITH_PRIMER for e in lesson.exercises})
