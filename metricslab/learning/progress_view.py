"""A learner's progress, shown in a notebook or printed."""

import os
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path

from metricslab.checking import journal
from metricslab.checking.markup import quoted, to_html, to_text
from metricslab.checking.mistake import Misconception
from metricslab.checking.records import IF_SAVED_AGAIN
from metricslab.checking.verdict import Note
from metricslab.core.tables import NO_MATHS, Markup, Table
from metricslab.core.wording import counted
from metricslab.frontend.provenance import note_setting
from metricslab.learning.course import AFTER, Course
from metricslab.learning.generator import PRACTICE_PREFIX
from metricslab.learning.lesson import CHECKPOINTS, PRACTICE, Lesson, Unit, minutes_in
from metricslab.learning.links import Link, to_checkpoint, to_drill, to_exercise, to_lesson, to_unit
from metricslab.learning.practice import lessons_that_drill, lingering_mistakes
from metricslab.learning.progress import Progress, State

_MARKS = {
    State.SOLVED: ("✓", "rgba(0,158,115,0.3)"),
    State.AFTER_SOLUTION: ("◐", "rgba(0,114,178,0.25)"),
    State.TRIED: ("✗", "rgba(230,159,0,0.35)"),
    State.UNTOUCHED: ("", "rgba(128,128,128,0.1)"),
}
_ON_BINDER = (
    "**Binder keeps nothing.** Before you stop, press **Download my work**, above the lesson. "
    "Next time, press **Restore my work** and choose that file."
)
_SOLVED_COPY = "This is the solved copy of the lesson. Nothing that runs here counts as your work."
_ALL_SOLVED = "You have solved every exercise."
_MISTAKES_LISTED = 5
_MENDED = 0.5  # a mistake's weight, where making it once weighs 1


class ProgressView:
    """Each lesson's units and exercises, practice, the mistakes that recur, and what to do next."""

    def __init__(self, course: Course, path: Path) -> None:
        self._course, self._contents = course, journal.read(path)
        self._progress = Progress(course, self._contents.records)

    def __repr__(self) -> str:
        lines = [] if self._course.is_full else [self._course.title, ""]
        for lesson in self._course.all_lessons:
            lines.append(f"{lesson.heading}: {self._score(lesson)}")
            for state in State:
                ids = [e.name for e in lesson.listed.values() if self._progress.state(e) is state]
                if ids and (state is not State.UNTOUCHED or len(ids) < len(lesson.listed)):
                    lines.append(f"    {state}: {', '.join(ids)}")
            if len(lesson.units) > 1 and self._progress.has_begun(*lesson.units):
                lines += [
                    f"    unit {one.number}, {one.title}: "
                    f"{self._progress.done(one)} of {len(one.exercises)}"
                    for one in lesson.units
                ]
        for page, remarks in self._other_pages().items():
            lines.append(f"{page.title}: {'; '.join(map(str, remarks))}")
        lines.append("")
        if recurring := self._recurring():
            items = (f"- {words}: {link}" if link else f"- {words}" for words, link in recurring)
            lines += ["Mistakes that recur:", *items, ""]
        lead, link = self._next()
        return "\n".join(
            [*lines, f"{lead} {link}." if link else lead, "", to_text(self._remarks())]
        ).strip()

    def _repr_html_(self) -> str:
        rows: list[list[str]] = [
            [to_lesson(lesson).html(), self._units(lesson)] for lesson in self._course.all_lessons
        ]
        for page, remarks in self._other_pages().items():
            shown = (one.html() if isinstance(one, Link) else escape(one) for one in remarks)
            rows.append([to_lesson(page).html(), Markup("; ".join(shown))])
        table = Table([], rows, align="left")
        title = "" if self._course.is_full else f"<p><em>{escape(self._course.title)}</em></p>"
        key = " ".join(_chip("", state, str(state)) + f" {state} &nbsp;" for state in State)
        lead, onward = self._next()
        mistakes = "".join(
            f"<li>{escape(words)}: {link.html()}</li>" if link else f"<li>{escape(words)}</li>"
            for words, link in self._recurring()
        )
        recurring = mistakes and f"<p><strong>Mistakes that recur</strong></p><ul>{mistakes}</ul>"
        return (
            f'<div class="metricslab-progress {NO_MATHS}">{title}'
            f"<p><strong>{lead}</strong>{f' {onward.html()}.' if onward else ''}</p>"
            f"{recurring}{table.html()}<p>{key}</p>{to_html(self._remarks())}</div>"
        )

    def _score(self, lesson: Lesson) -> str:
        return f"{self._progress.done(*lesson.units)} of {len(lesson.listed)} solved"

    def _other_pages(self) -> dict[Lesson, list[str | Link]]:
        remarks = {PRACTICE: [self._practice()], CHECKPOINTS: self._checkpoints()}
        return {
            page: list(said) for page, said in remarks.items() if page in self._course.notebooks
        }

    def _practice(self) -> str:
        states = Counter(
            s for id, s in self._progress.states.items() if id.startswith(PRACTICE_PREFIX)
        )
        solved = sum(count for state, count in states.items() if state.is_done)
        return f"{solved} solved, of {states.total()} tried" if states else "not tried yet"

    def _checkpoints(self) -> Sequence[str | Link]:
        """The marks of each that is finished, and a link to any that is begun or due."""
        progress, remarks = self._progress, list[str | Link]()
        for one in self._course.checkpoints.values():
            name, marks = f"{one.part.title} {one.when}", progress.checkpoints.get(one, {})
            if progress.is_finished(one):
                remarks.append(f"{name}, {sum(marks.values())} of {len(marks)}")
            elif reached := progress.reached_in(one):
                left = len(self._course.kinds_in(one.part)) - reached
                so_far = f"{sum(marks.values())} of {len(marks)} so far, " if marks else ""
                to_do = f"{counted(left, 'question')} to go" if left else "not handed in yet"
                remarks.append(to_checkpoint(one, f"{name}, {so_far}{to_do}"))
            elif one.when == AFTER and progress.has_solved(one.part):
                remarks.append(to_checkpoint(one, f"{name}, ready to take"))
        return remarks or ["not taken yet"]

    def _units(self, lesson: Lesson) -> Markup:
        """Until a lesson is begun, its units are only counted."""
        score = self._score(lesson)
        if self._progress.has_begun(*lesson.units):
            return Markup("<br>".join([score, *(self._unit(lesson, one) for one in lesson.units)]))
        route = [unit for unit in lesson.units if not unit.is_optional]
        return Markup(f"{score} · {counted(len(route), 'unit')}, {minutes_in(route)} minutes")

    def _unit(self, lesson: Lesson, unit: Unit) -> str:
        chips = []
        for exercise in map(lesson.listed.__getitem__, unit.exercises):
            state = self._progress.state(exercise)
            title = f"{exercise.label} {exercise.name}: {state}"
            chip = _chip(exercise.label.partition(".")[2], state, title)
            chips.append(f'<a href="{escape(exercise.link)}" style="color:inherit">{chip}</a>')
        name = Link(unit.title, lesson.unit_link(unit), "").html() if unit.title else ""
        return f'{name} <span style="white-space:nowrap">{" ".join(chips)}</span>'

    def _next(self) -> tuple[str, Link | None]:
        """A unit is entered at its start, since its exercises need the prose before them."""
        next_up = self._progress.next_up()
        lead = "Next:" if next_up else f"{_ALL_SOLVED} Next:"
        if due := self._progress.checkpoint_due():
            return lead, to_checkpoint(due, f"the checkpoint after {due.part.title}")
        if not next_up:
            has_practice = self._course.with_practice
            return (lead, to_lesson(PRACTICE)) if has_practice else (_ALL_SOLVED, None)
        lesson, exercise = next_up
        unit = lesson.unit_of(exercise)
        is_begun = self._progress.has_begun(unit)
        return lead, to_exercise(lesson, exercise) if is_begun else to_unit(lesson, unit)

    def _recurring(self) -> list[tuple[str, Link | None]]:
        """Each mistake made more than once and not yet mended, with where to mend it."""
        weights = lingering_mistakes(self._course, self._contents.records)
        recurring = []
        for name, count in self._progress.mistakes.most_common():
            if count > 1 and weights[name] >= _MENDED:
                link = self._remedy(name)
                made_in = (
                    self._progress.made_in[name] - self._course.retired - self._course.left_out
                )
                # An instructor's own exercise has no link.
                if link or State.TRIED in map(self._progress.states.get, made_in):
                    recurring.append((f"{quoted(name)[2:-2]} ({count} times)", link))
        return recurring[:_MISTAKES_LISTED]

    def _remedy(self, name: str) -> Link | None:
        """A drill in which it can come up, or else an unsolved exercise where it was made."""
        course, made_in = self._course, self._progress.made_in[name]
        places = [
            (one, e) for one in course.all_lessons for e in one.listed.values() if e.id in made_in
        ]
        if isinstance(name, Misconception) and (drills := lessons_that_drill(course, name)):
            homes = [*(lesson for lesson, _ in places), course.by_topic.get(name.topic)]
            return to_drill(
                next((lesson for lesson in homes if lesson and lesson in drills), drills[0])
            )
        unsolved = (to_exercise(*p) for p in places if not self._progress.state(p[1]).is_done)
        return next(unsolved, None)

    def _remarks(self) -> str:
        remarks = []
        if damaged := self._contents.damaged:
            remarks.append(f"Damaged lines in the progress file, left as they are: {damaged}.")
            remarks.append(IF_SAVED_AGAIN)
        if newer := self._contents.newer:
            remarks.append(f"Records from a newer metricslab, kept but not counted: {newer}.")
        if any(name.startswith("BINDER_") for name in os.environ):
            remarks.append(_ON_BINDER)
        return "\n\n".join(remarks)


def _chip(text: str, state: State, title: str) -> str:
    mark, colour = _MARKS[state]
    return (
        f'<span title="{escape(title)}" style="display:inline-block;min-width:2em;margin:1px 0;'
        f'padding:0 2px;text-align:center;border-radius:4px;background-color:{colour}">'
        f"{text + mark or '&nbsp;'}</span>"
    )


def current_progress(course: Course) -> ProgressView | Note:
    """That in the notebook's own progress file."""
    if journal.is_set_aside():
        return Note(f"{_SOLVED_COPY} To see where you stand, run `progress()` in your own copy.")
    path = journal.location()
    note_setting(path.name, path.stat().st_size if path.is_file() else 0)
    return ProgressView(course, path)


def solved_copy() -> Note:
    """Mark this notebook as a solved copy: from here on, it records and recalls nothing."""
    journal.set_aside()
    return Note(_SOLVED_COPY)
