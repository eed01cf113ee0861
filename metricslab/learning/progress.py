"""Where one learner stands, worked out from their records."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import StrEnum

from metricslab.checking import Exercise
from metricslab.checking.records import OWN_PREFIX, PREDICTION, UNMARKED, Record
from metricslab.learning.course import CHECKPOINT_PREFIX, Checkpoint, Course
from metricslab.learning.generator import PRACTICE_PREFIX
from metricslab.learning.lesson import CHECKPOINTS, PRACTICE, Lesson


class State(StrEnum):
    SOLVED = "solved"
    AFTER_SOLUTION = "solved after seeing the solution"
    TRIED = "tried"
    UNTOUCHED = "untouched"

    @property
    def is_done(self) -> bool:
        return self in (State.SOLVED, State.AFTER_SOLUTION)


class Progress:
    """`mistakes` counts each wrong answer once, under the likeliest misconception that fits it.

    `made_in` has the ids of the exercises where each was made. `checkpoints` has the marks of each
    checkpoint that was finished, by kind of question.
    """

    def __init__(self, course: Course, records: Iterable[Record]) -> None:
        self.states: dict[str, State] = {}  # in order of when each was last worked on
        self.mistakes = Counter[str]()
        self.made_in = defaultdict[str, set[str]](set)
        self.right_first_time: dict[str, bool] = {}
        self.checkpoints: dict[Checkpoint, dict[str, bool]] = {}
        self._course, self._last = course, ""
        seen, saw_solution, tried = set(), set(), State.TRIED  # looking up a member is slow
        for record in records:
            id, event, answer, mistakes, _ = record
            id = course.own_id(id) if id.startswith(OWN_PREFIX) else id
            if (key := (id, event, answer)) in seen:  # joined copies of a file repeat them
                continue
            seen.add(key)
            self._last = self._last if event == PREDICTION else id
            if event in UNMARKED:
                continue
            if id.startswith(CHECKPOINT_PREFIX):
                self._add_mark(record)
                continue
            state = self.states.pop(id, tried)
            if event == "solution":
                saw_solution.add(id)
            elif event == "correct" and state is tried:
                state = State.AFTER_SOLUTION if id in saw_solution else State.SOLVED
            self.states[id] = state
            if event != "hint" and id not in course.wrong_on_purpose:
                self.right_first_time.setdefault(id, event == "correct")
                if mistakes:
                    self._add_mistake(id, record)

    def _add_mark(self, record: Record) -> None:
        id, _, kind = record.exercise.rpartition("/")
        if checkpoint := self._course.checkpoints.get(id):
            marks = self.checkpoints.setdefault(checkpoint, {})
            if kind not in marks and self._course.shows_understanding(record.exercise):
                self._add_mistake(record.exercise, record)
            marks.setdefault(kind, record.event == "correct")

    def _add_mistake(self, id: str, record: Record) -> None:
        if name := self._course.misconception_in(record):
            self.mistakes[name] += 1
            self.made_in[name].add(id)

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
        if last.startswith(PRACTICE_PREFIX):
            return PRACTICE
        return next(
            (
                lesson
                for lesson in self._course.all_lessons
                for e in lesson.exercises
                if e.id == last
            ),
            None,
        )

    def next_up(self) -> tuple[Lesson, Exercise] | None:
        """The first unsolved exercise from where the learner left off, then any they skipped."""
        course = [
            (lesson, exercise) for lesson in self._course.lessons for exercise in lesson.exercises
        ]
        places = {exercise.id: place for place, (_, exercise) in enumerate(course)}
        start = next((places[id] for id in reversed(self.states) if id in places), 0)
        onward = course[start:] + course[:start]
        return next((pair for pair in onward if not self.state(pair[1]).is_done), None)
