"""The lessons in order, and the exercises that each one uses."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

from metricslab.checking import Exercise


@dataclass(frozen=True)
class Lesson:
    """`name` is the notebook's; without its number, it names the module of exercises."""

    name: str
    title: str

    @property
    def number(self) -> str:
        return self.name[:2]

    @property
    def topic(self) -> str:
        return self.name[3:]

    @property
    def file(self) -> str:
        return f"{self.name}.ipynb"

    @property
    def drill_link(self) -> str:
        """The address of this lesson's drill in the practice notebook."""
        return f"{PRACTICE.file}#cell-id=drill-{self.topic}"

    def link(self, exercise: Exercise) -> str:
        """The address of the exercise's question."""
        return f"{self.file}#cell-id=exercise-{exercise.id}"

    @cached_property
    def exercises(self) -> list[Exercise]:
        module = import_module(f"metricslab.exercises.{self.topic}")
        return [value for value in vars(module).values() if isinstance(value, Exercise)]

    def label(self, exercise: Exercise) -> str:
        """The exercise's number as the notebook prints it, such as 3.2."""
        return f"{int(self.number)}.{self.exercises.index(exercise) + 1}"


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
)
# The drills are built like a lesson, but have no exercises of their own and no solved copy.
PRACTICE = Lesson("practice", "Practice")


def catalog() -> dict[str, Exercise]:
    """Every exercise of the course by its id, in the order of the lessons."""
    return {exercise.id: exercise for lesson in LESSONS for exercise in lesson.exercises}
