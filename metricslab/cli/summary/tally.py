"""A class's figures, which the text, the CSV and the page all show."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from metricslab.checking.mistake import Misconception
from metricslab.checking.records import OWN_PREFIX
from metricslab.cli.summary.checkpoints import CheckpointResult, result_in
from metricslab.cli.summary.learners import Learner
from metricslab.cli.summary.scope import PRACTICE_ID, Scope
from metricslab.core.wording import counted
from metricslab.learning.course import CHECKPOINT_PREFIX
from metricslab.learning.lesson import Lesson
from metricslab.learning.progress import Progress, State

_DONE = {state for state in State if state.is_done}
_PLACES_NAMED = 3


class Work(NamedTuple):
    """One learner's. `solved` has only the lessons that they worked on."""

    learner: Learner
    progress: Progress
    solved_earlier: set[str]  # before the date from which the summary counts
    undated: int  # records
    solved: dict[Lesson, int]
    finished: set[Lesson]
    practice: dict[str, list[bool]]  # by kind, whether each question was right first time
    own: dict[str, State]
    states: Counter[State]  # of the exercises that count in totals, apart from `earlier` of them
    earlier: int

    @property
    def total(self) -> int:
        return self.states[State.SOLVED] + self.after_solution

    @property
    def after_solution(self) -> int:
        return self.states[State.AFTER_SOLUTION]

    @property
    def practised(self) -> int:
        return sum(map(len, self.practice.values()))

    @property
    def own_solved(self) -> int:
        return sum(state.is_done for state in self.own.values())

    @property
    def is_empty(self) -> bool:
        return not (self.progress.states or self.progress.checkpoints or self.progress.mistakes)


class Completion(NamedTuple):
    lesson: Lesson
    started: int
    finished: int
    share_solved: float
    share_earlier: float


class MisconceptionCount(NamedTuple):
    """`line` is its remedy or, for a name that no lesson declares, where it was made."""

    name: str
    learners: int
    lesson: Lesson | None
    line: str


class Hard(NamedTuple):
    """With no lesson, it is the instructor's own."""

    id: str
    lesson: Lesson | None
    label: str
    missed: int
    tried: int


class Practice(NamedTuple):
    title: str
    learners: int
    questions: int
    right: int


class OwnExercise(NamedTuple):
    id: str
    tried: int
    solved: int
    right_first_time: int
    commonest_mistake: str


class Tally:
    """Each learner counts once in every figure but the number of practice questions."""

    def __init__(self, scope: Scope, learners: Sequence[Learner]) -> None:
        self.scope, self._course = scope, scope.course
        self._ids = {lesson: set(lesson.listed) for lesson in scope.lessons}
        self._in_totals = {id for lesson in scope.in_totals for id in lesson.listed}
        self._labels = {id: e.label for one in scope.lessons for id, e in one.listed.items()}
        self.work = [self._work_of(learner) for learner in learners]

    def _work_of(self, learner: Learner) -> Work:
        progress, solved_earlier, undated = self.scope.covered(learner.lines())
        states, first_answers = progress.states, progress.right_first_time
        done = {id for id, state in states.items() if state in _DONE}
        solved = {
            lesson: len(ids & done)
            for lesson, ids in self._ids.items()
            if not states.keys().isdisjoint(ids)
        }
        done |= solved_earlier
        finished = {lesson for lesson in solved if self._ids[lesson] <= done}
        practice, own = defaultdict(list), {}
        for id in states.keys() - self._labels.keys() - self._course.retired:
            if not (found := PRACTICE_ID.fullmatch(id)):
                own[id] = states[id]
            elif id in first_answers:
                practice[found[1]].append(first_answers[id])
        counts = Counter(
            [states.get(id, State.UNTOUCHED) for id in self._in_totals - solved_earlier]
        )
        earlier = len(self._in_totals & solved_earlier)
        return Work(
            learner,
            progress,
            solved_earlier,
            undated,
            solved,
            finished,
            practice,
            own,
            counts,
            earlier,
        )

    @cached_property
    def not_reached(self) -> Sequence[Lesson]:
        """The lessons after the furthest that anyone started. Those that are named always show."""
        lessons = () if self.scope.named else self._course.lessons
        started = {lesson for work in self.work for lesson in work.solved}
        reached = (place for place, lesson in enumerate(lessons, 1) if lesson in started)
        return lessons[max(reached, default=1) :]

    @cached_property
    def completion(self) -> list[Completion]:
        """The lessons up to the furthest that anyone started, and any optional one that was."""
        rows = []
        for lesson, ids in self._ids.items():
            solved = [work.solved[lesson] for work in self.work if lesson in work.solved]
            if solved or (lesson in self.scope.in_totals and lesson not in self.not_reached):
                finished = sum(lesson in work.finished for work in self.work)
                earlier = sum(len(ids & work.solved_earlier) for work in self.work)
                whole = len(ids) * len(self.work) or 1
                rows.append(
                    Completion(lesson, len(solved), finished, sum(solved) / whole, earlier / whole)
                )
        return rows

    @cached_property
    def misconceptions(self) -> list[MisconceptionCount]:
        """The commonest first."""
        made = defaultdict[str, list[set[str]]](list)
        for work in self.work:
            for name, ids in work.progress.made_in.items():
                made[name].append(ids)
        return [
            MisconceptionCount(name, count, self._course.by_topic.get(name.topic), name.remedy)
            if isinstance(name, Misconception)
            else MisconceptionCount(name, count, None, self._where(made[name]))
            for name, count in _ranked(Counter({name: len(ids) for name, ids in made.items()}))
        ]

    def _where(self, made_in: list[set[str]]) -> str:
        ids = Counter(id for one in made_in for id in one)
        places = list(dict.fromkeys(self._place(id) for id, _ in _ranked(ids)))
        more = len(places) - _PLACES_NAMED
        rest = f" and {counted(more, 'other place')}" if more > 0 else ""
        return f"Made in {', '.join(places[:_PLACES_NAMED])}{rest}."

    def _place(self, id: str) -> str:
        if id in self._labels:
            return f"exercise {self._labels[id]}"
        if id in self._course.retired:
            return "an exercise that has been removed"
        if id.startswith(CHECKPOINT_PREFIX):
            return "a checkpoint"
        return "practice" if PRACTICE_ID.fullmatch(id) else f"your exercise {id}"

    @cached_property
    def hardest(self) -> list[Hard]:
        """By number and not by share, so that one learner's slip far ahead does not lead."""
        tried, missed = Counter[str](), Counter[str]()
        for work in self.work:
            answers = work.progress.right_first_time
            ids = answers.keys() & self._labels.keys() | answers.keys() & work.own.keys()
            tried.update(ids)
            missed.update([id for id in ids if not answers[id]])
        lessons = {id: lesson for lesson, ids in self._ids.items() for id in ids}
        rows = [
            Hard(id.removeprefix(OWN_PREFIX), lessons[id], self._labels[id], missed[id], tried[id])
            if id in lessons
            else Hard(id, None, "", missed[id], tried[id])
            for id in missed
        ]
        return sorted(rows, key=lambda row: (-row.missed, row.tried, row.id))

    @cached_property
    def practice(self) -> list[Practice]:
        """By the lesson that teaches each kind of question."""
        answers = defaultdict[Lesson | None, list[bool]](list)
        learners, lesson_of = Counter[Lesson | None](), self.scope.lesson_of_kind.get
        for work in self.work:
            learners.update(set(map(lesson_of, work.practice)))
            for kind, marks in work.practice.items():
                answers[lesson_of(kind)] += marks
        return [
            Practice(lesson.heading if lesson else "Other", learners[lesson], len(got), sum(got))
            for lesson in (*self.scope.lessons, None)
            if (got := answers.get(lesson))
        ]

    @cached_property
    def own_exercises(self) -> list[OwnExercise]:
        """The most tried first."""
        tried, solved, right = Counter[str](), Counter[str](), Counter[str]()
        mistakes = defaultdict[str, Counter[str]](Counter)
        for work in filter(lambda work: work.own, self.work):
            answers = work.progress.right_first_time
            tried.update(work.own.keys())
            solved.update(id for id, state in work.own.items() if state.is_done)
            right.update(id for id in work.own if answers.get(id))
            for name, ids in work.progress.made_in.items():
                for id in ids & work.own.keys():
                    mistakes[id][name] += 1
        commonest = {id: _ranked(names)[0][0] for id, names in mistakes.items()}
        return [
            OwnExercise(id, count, solved[id], right[id], commonest.get(id, ""))
            for id, count in _ranked(tried)
        ]

    @cached_property
    def checkpoints(self) -> list[CheckpointResult]:
        """Those that anyone took."""
        taken = [work.progress.checkpoints for work in self.work]
        return [one for part in self._course.parts if (one := result_in(self.scope, part, taken))]


def _ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
