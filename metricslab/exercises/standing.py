"""Where one learner stands, worked out from their records."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from metricslab.checking import Exercise
from metricslab.checking.records import PREDICTION, UNMARKED, Record
from metricslab.checking.slip_names import misconception
from metricslab.exercises.generators.generator import ID_PREFIX
from metricslab.exercises.lessons import CHECKPOINTS, LESSONS, PRACTICE, WITH_PRIMER, Lesson
from metricslab.exercises.sittings import AFTER, CHECKPOINT_PREFIX, SITTINGS, Sitting

# Lesson 00 asks for a wrong answer here, so it says nothing of what anyone misunderstands.
_WRONG_ON_PURPOSE = "first_check"
_misconception = lru_cache(4096)(misconception)  # a class makes the same few, many times over


def shows_understanding(id: str) -> bool:
    """Not so for an answer that was asked to be wrong, or a guess made before the lessons."""
    sitting = SITTINGS.get(id.rpartition("/")[0])
    return id != _WRONG_ON_PURPOSE and (sitting is None or sitting.when == AFTER)


class State(StrEnum):
    SOLVED = "solved"
    AFTER_SOLUTION = "solved after seeing the solution"
    TRIED = "tried"
    UNTOUCHED = "untouched"

    @property
    def is_done(self) -> bool:
        return self in (State.SOLVED, State.AFTER_SOLUTION)


class Standing:
    """`mistakes` counts each wrong answer once, under the likeliest misconception that fits it.

    `checkpoints` has the marks of each checkpoint that was finished, by kind of question.
    """

    def __init__(self, records: Iterable[Record]) -> None:
        self.states: dict[str, State] = {}  # in order of when each was last worked on
        self.mistakes = Counter[str]()
        self.right_first_time: dict[str, bool] = {}
        self.checkpoints: dict[Sitting, dict[str, bool]] = {}
        self._last = ""
        saw_solution, tried = set(), State.TRIED  # looking up a member is slow
        # Joined copies of a file repeat records.
        for exercise, event, _, mistakes in dict.fromkeys(records):
            self._last = self._last if event == PREDICTION else exercise
            if event in UNMARKED:
                continue
            if exercise.startswith(CHECKPOINT_PREFIX):
                self._add_mark(exercise, event, mistakes)
                continue
            state = self.states.pop(exercise, tried)
            if event == "solution":
                saw_solution.add(exercise)
            elif event == "correct" and state is tried:
                state = State.AFTER_SOLUTION if exercise in saw_solution else State.SOLVED
            self.states[exercise] = state
            if event != "hint" and exercise != _WRONG_ON_PURPOSE:
                self.right_first_time.setdefault(exercise, event == "correct")
                if mistakes and (name := _misconception(mistakes)):
                    self.mistakes[name] += 1

    def _add_mark(self, id: str, event: str, mistakes: Iterable[str]) -> None:
        paper, _, kind = id.rpartition("/")
        if sitting := SITTINGS.get(paper):
            marks = self.checkpoints.setdefault(sitting, {})
            if kind not in marks and shows_understanding(id) and (name := misconception(mistakes)):
                self.mistakes[name] += 1
            marks.setdefault(kind, event == "correct")

    def state(self, exercise: Exercise) -> State:
        return self.states.get(exercise.id, State.UNTOUCHED)

    def done(self, lesson: Lesson) -> int:
        """How many of a lesson's exercises are solved, with or without the solution."""
        return sum(self.state(exercise).is_done for exercise in lesson.exercises)

    def last_lesson(self) -> Lesson | None:
        """Where the last record was made."""
        last = self._last
        if last.startswith(CHECKPOINT_PREFIX):
            return CHECKPOINTS
        if last.startswith(ID_PREFIX):
            return PRACTICE
        return next(
            (lesson for lesson in WITH_PRIMER for e in lesson.exercises if e.id == last), None
        )

    def next_up(self) -> tuple[Lesson, Exercise] | None:
        """The first unsolved exercise from where the learner left off, then any they skipped."""
        course = [(lesson, exercise) for lesson in LESSONS for exercise in lesson.exercises]
        places = {exercise.id: place for place, (_, exercise) in enumerate(course)}
        start = next((places[id] for id in reversed(self.states) if id in places), 0)
        onward = course[start:] + course[:start]
        return next((pair for pair in onward if not self.state(pair[1]).is_done), None)
