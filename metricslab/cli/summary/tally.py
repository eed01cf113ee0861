"""A class's figures, which the text, the CSV and the page all show."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from metricslab.checking.mistake import Misconception
from metricslab.cli.summary.learners import Learner
from metricslab.core.wording import counted
from metricslab.exercises import COURSE
from metricslab.learning.course import AFTER, BEFORE, CHECKPOINT_PREFIX, Checkpoint, Part
from metricslab.learning.generator import PRACTICE_PREFIX
from metricslab.learning.lesson import Lesson
from metricslab.learning.progress import State

_PRACTICE_ID = re.compile(rf"{PRACTICE_PREFIX}([^/]+)/[^/]+")
_DONE = {state for state in State if state.is_done}
_PLACES_NAMED = 3


class Work(NamedTuple):
    """One learner's. `solved` has only the lessons that they started."""

    learner: Learner
    solved: dict[Lesson, int]
    practice: dict[str, list[bool]]  # by kind, whether each question was right first time
    own: dict[str, State]
    states: Counter[State]  # of the lessons' exercises, without the optional ones'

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

    def score(self, checkpoint: Checkpoint) -> int | None:
        marks = self.learner.progress.checkpoints.get(checkpoint)
        return sum(marks.values()) if marks else None


class Completion(NamedTuple):
    lesson: Lesson
    started: int
    finished: int
    share_solved: float


class MisconceptionCount(NamedTuple):
    """With no lesson, the name is the instructor's own, and `line` says where it was made."""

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


class Question(NamedTuple):
    """How many learners had it right, in each form that is shown."""

    kind: str
    lesson: Lesson | None
    right: dict[str, int]


class CheckpointResult(NamedTuple):
    """`learners` and `questions` cover those who took both forms, or else one form."""

    part: Part
    took: dict[str, int]
    learners: int
    questions: list[Question]  # the fewest right first
    changes: list[int]  # of each learner who took both

    @property
    def means(self) -> dict[str, float]:
        return {
            when: sum(question.right[when] for question in self.questions) / self.learners
            for when in self.questions[0].right
        }


class Tally:
    """Each learner counts once in every figure but the number of practice questions."""

    def __init__(self, learners: Sequence[Learner]) -> None:
        self.learners = learners
        self._ids = {lesson: {e.id for e in lesson.exercises} for lesson in COURSE.all_lessons}
        self._in_lessons = [id for lesson in COURSE.lessons for id in self._ids[lesson]]
        self._labels = {e.id: one.label(e) for one in COURSE.all_lessons for e in one.exercises}
        self.work = [self._work_of(learner) for learner in learners]

    def _work_of(self, learner: Learner) -> Work:
        states, first_answers = learner.progress.states, learner.progress.right_first_time
        done = {id for id, state in states.items() if state in _DONE}
        solved = {
            lesson: len(ids & done)
            for lesson, ids in self._ids.items()
            if not states.keys().isdisjoint(ids)
        }
        practice, own = defaultdict(list), {}
        for id in states.keys() - self._labels.keys() - COURSE.retired:
            if not (found := _PRACTICE_ID.fullmatch(id)):
                own[id] = states[id]
            elif id in first_answers:
                practice[found[1]].append(first_answers[id])
        counts = Counter([states.get(id, State.UNTOUCHED) for id in self._in_lessons])
        return Work(learner, solved, practice, own, counts)

    @cached_property
    def not_reached(self) -> Sequence[Lesson]:
        """The lessons after the furthest that anyone started."""
        started = {lesson for work in self.work for lesson in work.solved}
        reached = (place for place, lesson in enumerate(COURSE.lessons, 1) if lesson in started)
        return COURSE.lessons[max(reached, default=1) :]

    @cached_property
    def completion(self) -> list[Completion]:
        """The lessons up to the furthest that anyone started, and any optional one that was."""
        rows = []
        for lesson, ids in self._ids.items():
            solved = [work.solved[lesson] for work in self.work if lesson in work.solved]
            share = sum(solved) / (len(ids) * len(self.work) or 1)
            if solved or lesson not in (*COURSE.optional, *self.not_reached):
                rows.append(Completion(lesson, len(solved), solved.count(len(ids)), share))
        return rows

    @cached_property
    def misconceptions(self) -> list[MisconceptionCount]:
        """The commonest first."""
        made = Counter(name for learner in self.learners for name in learner.progress.mistakes)
        return [
            MisconceptionCount(name, count, COURSE.by_topic[name.topic], name.remedy)
            if isinstance(name, Misconception)
            else MisconceptionCount(name, count, None, self._where(name))
            for name, count in _ranked(made)
        ]

    def _where(self, name: str) -> str:
        ids = Counter(id for one in self.learners for id in one.progress.made_in.get(name, ()))
        places = list(dict.fromkeys(self._place(id) for id, _ in _ranked(ids)))
        more = len(places) - _PLACES_NAMED
        rest = f" and {counted(more, 'other place')}" if more > 0 else ""
        return f"Made in {', '.join(places[:_PLACES_NAMED])}{rest}."

    def _place(self, id: str) -> str:
        if id in self._labels:
            return f"exercise {self._labels[id]}"
        if id in COURSE.retired:
            return "an exercise that has been removed"
        if id.startswith(CHECKPOINT_PREFIX):
            return "a checkpoint"
        return "practice" if _PRACTICE_ID.fullmatch(id) else f"your exercise {id}"

    @cached_property
    def hardest(self) -> list[Hard]:
        """By number and not by share, so that one learner's slip far ahead does not lead."""
        tried, missed = Counter[str](), Counter[str]()
        for work in self.work:
            answers = work.learner.progress.right_first_time
            ids = answers.keys() & self._labels.keys() | answers.keys() & work.own.keys()
            tried.update(ids)
            missed.update([id for id in ids if not answers[id]])
        lessons = {id: lesson for lesson, ids in self._ids.items() for id in ids}
        rows = [
            Hard(id, lessons.get(id), self._labels.get(id, ""), missed[id], tried[id])
            for id in missed
        ]
        return sorted(rows, key=lambda row: (-row.missed, row.tried, row.id))

    @cached_property
    def practice(self) -> list[Practice]:
        """By the lesson that teaches each kind of question."""
        answers = defaultdict[Lesson | None, list[bool]](list)
        learners = Counter[Lesson | None]()
        for work in self.work:
            learners.update({COURSE.lesson_of_kind.get(kind) for kind in work.practice})
            for kind, marks in work.practice.items():
                answers[COURSE.lesson_of_kind.get(kind)] += marks
        return [
            Practice(lesson.heading if lesson else "Other", learners[lesson], len(got), sum(got))
            for lesson in (*COURSE.all_lessons, None)
            if (got := answers.get(lesson))
        ]

    @cached_property
    def own_exercises(self) -> list[OwnExercise]:
        """The most tried first."""
        tried, solved, right = Counter[str](), Counter[str](), Counter[str]()
        mistakes = defaultdict[str, Counter[str]](Counter)
        for work in filter(lambda work: work.own, self.work):
            answers = work.learner.progress.right_first_time
            tried.update(work.own.keys())
            solved.update(id for id, state in work.own.items() if state.is_done)
            right.update(id for id in work.own if answers.get(id))
            for name, ids in work.learner.progress.made_in.items():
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
        return [checkpoint for part in COURSE.parts if (checkpoint := self._checkpoint(part))]

    def _checkpoint(self, part: Part) -> CheckpointResult | None:
        taken = [learner.progress.checkpoints for learner in self.learners]
        marks = {
            when: {n: own[checkpoint] for n, own in enumerate(taken) if checkpoint in own}
            for when in (BEFORE, AFTER)
            for checkpoint in [Checkpoint(part, when)]
        }
        both = marks[BEFORE].keys() & marks[AFTER].keys()
        shown = [BEFORE, AFTER] if both else [AFTER if marks[AFTER] else BEFORE]
        if not (who := both or set(marks[shown[0]])):
            return None
        questions = [
            Question(
                kind,
                COURSE.kinds_in(part).get(kind),
                {when: sum(marks[when][n].get(kind, False) for n in who) for when in shown},
            )
            for kind in {kind for when in shown for n in who for kind in marks[when][n]}
        ]
        questions.sort(key=lambda question: (question.right[shown[-1]], question.kind))
        changes = [sum(marks[AFTER][n].values()) - sum(marks[BEFORE][n].values()) for n in both]
        took = {when: len(sat) for when, sat in marks.items()}
        return CheckpointResult(part, took, len(who), questions, changes)


def _ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
