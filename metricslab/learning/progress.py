"""Where one learner stands, worked out from their records."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import StrEnum

from metricslab.checking.assessment import drafted
from metricslab.checking.records import DRAFT, OWN_PREFIX, PREDICTION, UNMARKED, Record
from metricslab.learning.course import AFTER, CHECKPOINT_PREFIX, Checkpoint, Course, Part
from metricslab.learning.generator import PRACTICE_PREFIX
from metricslab.learning.lesson import CHECKPOINTS, PRACTICE, Lesson, Listed, Unit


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

    `made_in` has the ids of the exercises where each was made. `checkpoints` has the marks that
    each checkpoint's questions were given, by kind. Another course may have asked only some.
    `drafted` has the ids of the questions that have an answer, marked or not.
    """

    def __init__(self, course: Course, records: Iterable[Record]) -> None:
        self.states: dict[str, State] = {}  # in order of when each was last worked on
        self.mistakes = Counter[str]()
        self.made_in = defaultdict[str, set[str]](set)
        self.right_first_time: dict[str, bool] = {}
        self.checkpoints: dict[Checkpoint, dict[str, bool]] = {}
        self.drafted: set[str] = set()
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
                if event == DRAFT:
                    self.drafted.add(f"{id}/{drafted(answer)[0]}")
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
        if checkpoint := self._course.checkpoint_of.get(record.exercise):
            kind = record.exercise.rpartition("/")[2]
            marks = self.checkpoints.setdefault(checkpoint, {})
            if kind not in marks and self._course.shows_understanding(record.exercise):
                self._add_mistake(record.exercise, record)
            marks.setdefault(kind, record.event == "correct")

    def _add_mistake(self, id: str, record: Record) -> None:
        if name := self._course.misconception_in(record):
            self.mistakes[name] += 1
            self.made_in[name].add(id)

    def state(self, exercise: Listed) -> State:
        return self.states.get(exercise.id, State.UNTOUCHED)

    def done(self, *units: Unit) -> int:
        """How many of their exercises are solved, with or without the solution."""
        ids = (id for unit in units for id in unit.exercises)
        return sum(self.states.get(id, State.UNTOUCHED).is_done for id in ids)

    def has_begun(self, *units: Unit) -> bool:
        return any(id in self.states for unit in units for id in unit.exercises)

    def is_finished(self, checkpoint: Checkpoint) -> bool:
        marks = self.checkpoints.get(checkpoint, {})
        return marks.keys() >= self._course.kinds_in(checkpoint.part).keys()

    def reached_in(self, checkpoint: Checkpoint) -> int:
        """How many of its questions the learner has come to."""
        marks, asked = self.checkpoints.get(checkpoint, {}), self._course.checkpoint_of
        ids = (id for id in asked if asked[id] == checkpoint)
        return sum(id in self.drafted or id.rpartition("/")[2] in marks for id in ids)

    def checkpoint_due(self) -> Checkpoint | None:
        """The "after" form of a part whose route is solved, until they go on to a later part."""
        lessons = {
            part: [u for one in part.lessons for u in one.units] for part in self._course.parts
        }
        begun = [part for part, units in lessons.items() if self.has_begun(*units)]
        after = Checkpoint(begun[-1], AFTER) if begun else None
        if after and after.id in self._course.checkpoints and self.has_solved(after.part):
            return None if self.is_finished(after) else after
        return None

    def has_solved(self, part: Part) -> bool:
        route = [unit for lesson in part.lessons for unit in lesson.units if not unit.is_optional]
        return self.done(*route) == sum(len(unit.exercises) for unit in route)

    def last_lesson(self) -> Lesson | None:
        """Where the last record was made."""
        last = self._last
        if last.startswith(CHECKPOINT_PREFIX):
            return CHECKPOINTS if self._course.checkpoints else None
        if last.startswith(PRACTICE_PREFIX):
            return PRACTICE if self._course.with_practice else None
        for lesson in self._course.all_lessons:
            if last in lesson.retired or last in lesson.listed:
                return lesson
        return None

    def next_up(self) -> tuple[Lesson, Listed] | None:
        """The first unsolved exercise from where the learner left off, then any they skipped.

        An optional unit waits until the rest is solved, unless they left off in it.
        """
        course = [(lesson, e) for lesson in self._course.lessons for e in lesson.listed.values()]
        places = {exercise.id: place for place, (_, exercise) in enumerate(course)}
        start = next((places[id] for id in reversed(self.states) if id in places), 0)
        left_off = course[start][1].id

        def can_wait(pair: tuple[Lesson, Listed]) -> bool:
            unit = pair[0].unit_of(pair[1])
            return unit.is_optional and left_off not in unit.exercises

        onward = course[start:] + course[:start]
        unsolved = (pair for pair in onward if not self.state(pair[1]).is_done)
        return min(unsolved, key=can_wait, default=None)
