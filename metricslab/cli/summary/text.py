"""A class's summary for the terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from metricslab.cli.summary.tally import Tally
from metricslab.cli.summary.wording import (
    LISTED,
    NOT_A_CAUSE,
    kind_of,
    not_reached,
    printable,
    result_of,
)
from metricslab.core.wording import counted, percent

_WIDTH = 80
_WEAKEST = 3


def as_text(tally: Tally, remarks: Sequence[str]) -> str:
    """What to teach again comes first. A section with nothing to show is left out."""
    opening = [f"Learners: {len(tally.learners)}"]
    if remarks:
        opening.append(f"See {counted(len(remarks), 'remark')} on the files, at the end.")
    sections = [
        opening,
        list(_misconceptions(tally)),
        list(_hardest(tally)),
        list(_completion(tally)),
        list(_checkpoints(tally)),
        list(_practice(tally)),
        list(_own_exercises(tally)),
        [wrapped(remark) for remark in remarks],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def wrapped(text: str, lead: str = "", indent: int = 0) -> str:
    """Lines after the first stand under the text, or a little way in."""
    return textwrap.fill(
        printable(text) or "(no name)",
        _WIDTH,
        initial_indent=lead,
        subsequent_indent=" " * (indent or len(lead) or 2),
        break_on_hyphens=False,
    )


def _misconceptions(tally: Tally) -> Iterator[str]:
    yield "What to teach again (learners who showed each misconception)"
    for name, learners, lesson, line in tally.misconceptions[:LISTED]:
        yield wrapped(name, f"  {learners:4}  ")
        lead = "Lesson " if lesson and lesson.number.isdigit() else ""
        yield wrapped(f"{lead}{lesson.heading}: {line}" if lesson else line, " " * 10)
    if (more := len(tally.misconceptions) - LISTED) > 0:
        yield f"  --html lists {more:,} more."
    if not tally.misconceptions:
        yield "  none"


def _hardest(tally: Tally) -> Iterator[str]:
    yield "Hardest exercises (learners not right first time, of those who tried)"
    for id, _, label, missed, tried in tally.hardest[:LISTED]:
        yield wrapped(id, f"  {missed:4} of {tried:<4} {label or 'yours':5} ")
    if not tally.hardest:
        yield "  none"


def _completion(tally: Tally) -> Iterator[str]:
    yield f"{'Completion by lesson':38}  started  finished  exercises solved"
    for lesson, started, finished, share in tally.completion:
        yield f"  {lesson.heading:36}  {started:7}  {finished:8}  {share:16.0%}"
    if tally.not_reached:
        yield f"  {not_reached(tally.not_reached)}"


def _checkpoints(tally: Tally) -> Iterator[str]:
    if tally.checkpoints:
        yield "Checkpoints"
    for checkpoint in tally.checkpoints:
        yield wrapped(f"{checkpoint.part.title}: {result_of(checkpoint)}", "  ", 4)
        when = list(checkpoint.means)[-1]
        for question in checkpoint.questions[:_WEAKEST]:
            if missed := checkpoint.learners - question.right[when]:
                lesson = f" ({question.lesson.heading})" if question.lesson else ""
                lead = f"  {missed:4} of {checkpoint.learners} wrong {when}: "
                yield wrapped(kind_of(question) + lesson, lead)
    if any(checkpoint.changes for checkpoint in tally.checkpoints):
        yield wrapped(NOT_A_CAUSE, "  ")


def _practice(tally: Tally) -> Iterator[str]:
    if tally.practice:
        yield f"{'Practice':38} learners questions  right first time"
    for title, learners, questions, right in tally.practice:
        yield f"  {title:36}  {learners:7}  {questions:8}  {percent(right / questions):>16}"


def _own_exercises(tally: Tally) -> Iterator[str]:
    if tally.own_exercises:
        yield f"{'Your own exercises':38}    tried    solved  right first time"
    for id, tried, solved, right, mistake in tally.own_exercises:
        *above, last = textwrap.wrap(printable(id), 36) or [""]
        yield from (f"  {line}" for line in above)
        yield f"  {last:36}  {tried:7}  {solved:8}  {right:16}"
        if mistake:
            yield wrapped(mistake, "    commonest mistake: ")
