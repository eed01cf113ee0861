"""A checkpoint to take, and what its marks say to revisit."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from html import escape
from typing import TYPE_CHECKING

from metricslab.checking import journal
from metricslab.checking.assessment import Advice, Mark, by_number
from metricslab.checking.markup import listed
from metricslab.checking.mistake import Misconception
from metricslab.checking.slip_names import misconception
from metricslab.learning.checkpoints import assessment_of
from metricslab.learning.course import AFTER, BEFORE, Checkpoint, Course
from metricslab.learning.lesson import letters
from metricslab.learning.links import to_drill, to_lesson
from metricslab.learning.progress import Progress

if TYPE_CHECKING:
    from metricslab.checking.assessment_form import AssessmentForm


def checkpoint_form(course: Course, part: int | str, when: str) -> "AssessmentForm":
    from metricslab.checking.assessment_form import AssessmentForm

    if journal.is_set_aside():
        raise ValueError("A solved copy keeps no answers. Open `checkpoints.ipynb` for this.")
    wanted, time = letters(str(part)).removeprefix("part"), str(when).strip().lower()
    found = [one for one in course.parts if wanted == str(one.number)]
    found += [one for one in course.parts if wanted == letters(one.title).removeprefix("part")]
    if not found:
        numbers = listed([str(one.number) for one in course.parts])
        raise ValueError(f"The course has parts {numbers}, and no part {part!r:.60}.")
    if not course.kinds_in(found[0]):
        raise ValueError(f"The lessons of {found[0].title} have no checkpoint.")
    if time not in (BEFORE, AFTER):
        raise ValueError(f'A checkpoint is taken "{BEFORE}" or "{AFTER}", not {when!r:.60}.')
    checkpoint = Checkpoint(found[0], time)
    return AssessmentForm(assessment_of(course, checkpoint), partial(_advice, course, checkpoint))


def _advice(course: Course, checkpoint: Checkpoint, marks: Mapping[str, Mark]) -> Advice:
    missed, topics = defaultdict[str, dict[int, Mark]](dict), course.kinds_in(checkpoint.part)
    for number, (kind, mark) in enumerate(marks.items(), 1):
        if mark.verdict.status != "correct":
            missed[topics[kind].topic][number] = mark
    score = f"{len(marks) - sum(map(len, missed.values()))} of {len(marks)} right."
    lead = _lead(course, checkpoint, has_gaps=bool(missed))
    text, items = [f"{score} {lead}"], ""
    for lesson in checkpoint.part.lessons:
        if found := missed.get(lesson.topic):
            numbers = by_number(found)
            links = [to_lesson(lesson), *([to_drill(lesson)] if checkpoint.when == AFTER else [])]
            names = dict.fromkeys(misconception(m.verdict.sure_mistakes) for m in found.values())
            lines = [name.remedy for name in names if isinstance(name, Misconception)]
            text.append(" ".join([f"- {'; or '.join(map(str, links))} ({numbers}).", *lines]))
            html = f"{', or '.join(link.html() for link in links)} ({numbers})."
            items += f"<li>{'<br>'.join([html, *map(escape, lines)])}</li>"
    html = f"<p><strong>{score}</strong> {lead}</p>" + (items and f"<ul>{items}</ul>")
    return Advice("\n".join(text), html)


def _lead(course: Course, checkpoint: Checkpoint, *, has_gaps: bool) -> str:
    if checkpoint.when == BEFORE:
        if has_gaps:
            return "This is where you start from. These lessons teach what you missed:"
        return "You may know much of this part already. Try its exercises, to be sure."
    progress = Progress(course, journal.read(journal.location()).records)
    before = progress.checkpoints.get(checkpoint._replace(when=BEFORE))
    is_alike = progress.is_finished(checkpoint._replace(when=BEFORE))
    earlier = f"Before the lessons you had {sum(before.values())}. " if before and is_alike else ""
    return earlier + ("What to revisit:" if has_gaps else "There is nothing to revisit.")
