"""What a summary covers: a course, or some of its lessons, and all work or that since a date."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta, timezone
from functools import cache
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from metricslab.checking.records import OWN_PREFIX, UNMARKED, Record
from metricslab.cli.summary.submissions import Line
from metricslab.learning.course import AFTER, BEFORE, Course, Part
from metricslab.learning.generator import PRACTICE_PREFIX
from metricslab.learning.lesson import Lesson
from metricslab.learning.progress import Progress

PRACTICE_ID = re.compile(rf"{PRACTICE_PREFIX}([^/]+)/[^/]+")
_ById = defaultdict[str, list[Record]]


class Covered(NamedTuple):
    """One learner's progress. What they had solved before the date is only in `solved_earlier`."""

    progress: Progress
    solved_earlier: set[str]
    undated: int = 0


class Scope:
    """`lessons` are all that are covered, and `in_totals` leaves out optional ones not named."""

    def __init__(self, course: Course, named: Sequence[Lesson], since: datetime | None) -> None:
        self.course, self.named, self.since = course, named, since
        self.lessons = [one for one in course.all_lessons if one in named or not named]
        self.in_totals = self.lessons if named else course.lessons
        known = (*course.built_in.lessons.values(), *course.own_lessons)
        # A lesson that has been built names its kinds in `drilled`, which is quicker to load.
        self.lesson_of_kind = {kind: one for one in known for kind in one.drilled or one.kinds}
        self._of_id = {id: one for one in known for id in (*one.listed, *one.retired)}
        taught = {kind: one for part in course.parts for kind, one in course.kinds_in(part).items()}
        self._of_id |= {id: taught[id.rpartition("/")[2]] for id in course.checkpoint_of}
        self._id_in_scope = cache(self._id_if_covered)

    @property
    def terms(self) -> dict[str, str]:
        """Each way in which it is less than all the work on the full course."""
        terms = {} if self.course.is_full else {"course": self.course.title}
        if self.named:
            terms["lessons"] = "; ".join(lesson.heading for lesson in self.lessons)
        if since := self.since:
            time = f"{since:%Y-%m-%d %H:%M:%S}".removesuffix(":00")
            terms["since"] = f"{time} ({timezone(since.utcoffset() or timedelta())})"
        return terms

    def kinds_in(self, part: Part) -> dict[str, Lesson]:
        """Those of its checkpoint's questions that are covered."""
        return {k: one for k, one in self.course.kinds_in(part).items() if one in self.lessons}

    def covered(self, lines: Iterable[Line]) -> Covered:
        if self.since:
            return self._since(lines, self.since.astimezone(UTC))
        records: Iterable[Record] = map(itemgetter(1), lines)
        if self.terms:
            records = (one for one in records if self._id_in_scope(one.exercise) is not None)
        return Covered(Progress(self.course, records), set())

    def _id_if_covered(self, stored: str) -> str | None:
        """Work that belongs to no lesson is covered until lessons are named."""
        found = PRACTICE_ID.fullmatch(stored)
        lesson = self.lesson_of_kind.get(found[1]) if found else self._of_id.get(stored)
        if lesson not in self.lessons and (lesson or self.named):
            return None
        return self.course.own_id(stored) if stored.startswith(OWN_PREFIX) else stored

    def _since(self, lines: Iterable[Line], since: datetime) -> Covered:
        """Earlier records still decide what was a first try, but their mistakes do not count."""
        earlier, later, undated = self._split(lines, since)
        questions = self.course.checkpoint_of.keys()
        for id in later.keys() & earlier.keys():
            # Joined copies of a file repeat records, and only a question's first mark counts.
            known = {record[1:3] for record in earlier[id]}
            later[id] = [record for record in later[id] if record[1:3] not in known]
            if id in questions or not later[id]:
                del later[id]
        befores = {id.replace(f"/{AFTER}/", f"/{BEFORE}/") for id in questions & later.keys()}
        needed = (id for id in earlier if id in later or id in befores)
        past = [Record(*record[:3]) for id in needed for record in earlier[id]]
        progress = Progress(self.course, chain(past, *later.values()))
        solved = {id for id in earlier for record in earlier[id] if record.event == "correct"}
        for id in solved & later.keys():
            progress.states.pop(id, None)
            progress.right_first_time.pop(id, None)
        return Covered(progress, solved, undated)

    def _split(self, lines: Iterable[Line], since: datetime) -> tuple[_ById, _ById, int]:
        """The earlier records and the later, and how many of the first have no time."""
        earlier, later, undated = _ById(list), _ById(list), 0
        in_scope, read = self._id_in_scope, datetime.fromisoformat
        for time, record in lines:
            if (id := in_scope(record.exercise)) is None or record.event in UNMARKED:
                continue
            try:
                made = read(time)
                side = (
                    later
                    if (made if made.tzinfo else made.replace(tzinfo=UTC)) >= since
                    else earlier
                )
            except ValueError:
                side, undated = earlier, undated + 1
            side[id].append(record)
        return earlier, later, undated
