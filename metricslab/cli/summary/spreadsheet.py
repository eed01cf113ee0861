"""A class's summary for a spreadsheet: a row per learner."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from metricslab.cli.summary.tally import Tally, Work
from metricslab.cli.summary.wording import printable
from metricslab.core.writing import write_whole
from metricslab.learning.course import Checkpoint
from metricslab.learning.progress import State

_HEAD = re.compile(rb'(?:\xef\xbb\xbf)?"?learner"?[,;]"?(?:name"?[,;]"?files|solved)"?[,;]')
_VALUE = re.compile(r"\s*[=+\-@].*|[\d\s.,:/%$()e+-]*\d[%)]?|true|false", re.IGNORECASE)
_MOST_OWN_COLUMNS = 200
_EARLIER = "solved earlier"


def is_summary_csv(head: bytes) -> bool:
    """Whether a file that starts so was written by `save_csv`."""
    return bool(_HEAD.match(head))


def save_csv(path: Path, tally: Tally) -> None:
    own_ids = sorted(exercise.id for exercise in tally.own_exercises[:_MOST_OWN_COLUMNS])
    forms = [
        one for one in tally.scope.course.checkpoints.values() if tally.scope.kinds_in(one.part)
    ]
    rows = [list(_cells(tally, work, forms, own_ids)) for work in tally.work]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(printable(column) for column, _ in rows[0])
    writer.writerows([cell for _, cell in row] for row in rows)
    # Without the byte-order mark, Excel garbles accents.
    write_whole(path, text.getvalue().encode("utf-8-sig"))


def _cells(
    tally: Tally, work: Work, forms: list[Checkpoint], own_ids: list[str]
) -> Iterator[tuple[str, object]]:
    """Each with its column. These are no dict's keys, since a lesson may have a column's name."""
    learner, progress, scope = work.learner, work.progress, tally.scope
    yield "learner", _as_text(printable(str(learner.path), keep=""))
    yield "name", _as_text(learner.name)
    yield "files", _as_text(" | ".join(str(file.path) for file in learner.files))
    yield from ((state.value, work.states[state]) for state in State)
    if scope.since:
        yield _EARLIER, work.earlier
    yield from ((lesson.name, work.solved.get(lesson, 0)) for lesson in scope.lessons)
    yield "practice questions", work.practised
    yield "practice right first time", sum(map(sum, work.practice.values()))
    results = {result.part: result for result in tally.checkpoints}
    for part, when in forms:
        score = results[part].score(progress.checkpoints, when) if part in results else ""
        yield f"checkpoint {part.number} {when}", score
    yield (
        "commonest mistake",
        _as_text("".join(name for name, _ in progress.mistakes.most_common(1))),
    )
    yield "own exercises solved", work.own_solved
    for id in own_ids:
        yield (
            f"own: {id}",
            _EARLIER if id in work.solved_earlier else work.own.get(id, State.UNTOUCHED),
        )
    yield from ((name, _as_text(words)) for name, words in scope.terms.items())


def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from reading a formula, a number or a date."""
    cell = printable(cell)
    return f"'{cell}" if _VALUE.fullmatch(cell) else cell
