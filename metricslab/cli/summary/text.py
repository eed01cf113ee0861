"""A class's summary for the terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from metricslab.cli.summary import wording
from metricslab.cli.summary.tally import Tally
from metricslab.cli.summary.wording import LISTED, printable
from metricslab.core.wording import counted, percent

_WIDTH = 80
_WEAKEST = 3


def as_text(tally: Tally, remarks: Sequence[str]) -> str:
    """What to teach again comes first. A section with nothing to show is left out."""
    opening = [f"Learners: {len(tally.work)}"]
    opening += [wrapped(f"{name}: {words}") for name, words in wording.coverage(tally).items()]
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
        yield wrapped(wording.no_misconception(tally), "  ")


def _hardest(tally: Tally) -> Iterator[str]:
    yield "Hardest exercises (learners not right first time, of those who tried)"
    for id, _, label, missed, tried in tally.hardest[:LISTED]:
        yield wrapped(id, f"  {missed:4} of {tried:<4} {label or 'yours':5} ")
    if not tally.hardest:
        yield "  none"


def _row(name: str, cells: str) -> Iterator[str]:
    """A long name takes more lines, and the cells go on the last."""
    *above, last = textwrap.wrap(printable(name), 36) or [""]
    yield from (f"  {line}" for line in above)
    yield f"  {last:36}  {cells}"


def _completion(tally: Tally) -> Iterator[str]:
    since = tally.scope.since
    titles = (
        "worked on  finished  solved  earlier" if since else "started  finished  exercises solved"
    )
    yield f"{'Completion by lesson':38}  {titles}"
    for lesson, started, finished, share, earlier in tally.completion:
        if since:
            yield from _row(
                lesson.heading, f"{started:9}  {finished:8}  {share:6.0%}  {earlier:7.0%}"
            )
        else:
            yield from _row(lesson.heading, f"{started:7}  {finished:8}  {share:16.0%}")
    if tally.not_reached:
        yield wrapped(wording.not_reached(tally), "  ")


def _checkpoints(tally: Tally) -> Iterator[str]:
    if tally.checkpoints:
        yield "Checkpoints"
    for checkpoint in tally.checkpoints:
        yield wrapped(f"{checkpoint.part.title}: {wording.result_of(checkpoint)}", "  ", 4)
        for one in checkpoint.questions[:_WEAKEST]:
            if one.missed:
                lead = f"  {one.missed:4} of {one.learners} wrong {one.latest}: "
                yield wrapped(one.lesson.heading, lead)
                yield wrapped(" ".join(wording.in_short(one.wording[one.latest])), " " * 10)
    if note := wording.on_comparing(tally):
        yield wrapped(note, "  ")


def _practice(tally: Tally) -> Iterator[str]:
    if tally.practice:
        yield f"{'Practice':38} learners questions  right first time"
    for title, learners, questions, right in tally.practice:
        yield from _row(title, f"{learners:7}  {questions:8}  {percent(right / questions):>16}")


def _own_exercises(tally: Tally) -> Iterator[str]:
    if tally.own_exercises:
        yield f"{'Your own exercises':38}    tried    solved  right first time"
    for id, tried, solved, right, mistake in tally.own_exercises:
        yield from _row(id, f"{tried:7}  {solved:8}  {right:16}")
        if mistake:
            yield wrapped(mistake, "    commonest mistake: ")
