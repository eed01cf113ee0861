"""A class's summary for a spreadsheet: a row per learner."""

import csv
import io
import re
from pathlib import Path

from metricslab.cli.summary.tally import Tally, Work
from metricslab.cli.summary.wording import printable
from metricslab.core.writing import write_whole
from metricslab.exercises import COURSE
from metricslab.learning.progress import State

_HEAD = re.compile(rb'(?:\xef\xbb\xbf)?"?learner"?[,;]"?(?:name"?[,;]"?files|solved)"?[,;]')
_VALUE = re.compile(r"\s*[=+\-@].*|[\d\s.,:/%$()e+-]*\d[%)]?|true|false", re.IGNORECASE)
_MOST_OWN_COLUMNS = 200


def is_summary_csv(head: bytes) -> bool:
    """Whether a file that starts so was written by `save_csv`."""
    return bool(_HEAD.match(head))


def save_csv(path: Path, tally: Tally) -> None:
    own_ids = sorted(exercise.id for exercise in tally.own_exercises[:_MOST_OWN_COLUMNS])
    rows = [_row(work, own_ids) for work in tally.work]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(printable, rows[0]))
    writer.writerows(row.values() for row in rows)
    # Without the byte-order mark, Excel garbles accents.
    write_whole(path, text.getvalue().encode("utf-8-sig"))


def _row(work: Work, own_ids: list[str]) -> dict[str, object]:
    learner = work.learner
    commonest = "".join(mistake for mistake, _ in learner.progress.mistakes.most_common(1))
    forms = COURSE.checkpoints.values()
    return {
        "learner": _as_text(printable(str(learner.path), keep="")),
        "name": _as_text(learner.name),
        "files": _as_text(" | ".join(str(file.path) for file in learner.files)),
        **{state.value: work.states[state] for state in State},
        **{lesson.name: work.solved.get(lesson, 0) for lesson in COURSE.all_lessons},
        "practice questions": work.practised,
        "practice right first time": sum(map(sum, work.practice.values())),
        **{f"checkpoint {one.part.number} {one.when}": work.score(one) for one in forms},
        "commonest mistake": _as_text(commonest),
        "own exercises solved": work.own_solved,
        **{f"own: {id}": work.own.get(id, State.UNTOUCHED) for id in own_ids},
    }


def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from reading a formula, a number or a date."""
    cell = printable(cell)
    return f"'{cell}" if _VALUE.fullmatch(cell) else cell
