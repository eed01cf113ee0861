"""A class's summary for a spreadsheet: a row per learner."""

import csv
import io
import re
from pathlib import Path

from metricslab.core.writing import write_whole
from metricslab.course.summary.tally import Tally, Work
from metricslab.course.summary.wording import printable
from metricslab.exercises.lessons import LESSONS, PRIMER
from metricslab.exercises.sittings import SITTINGS
from metricslab.exercises.standing import State

_HEAD = re.compile(rb'(?:\xef\xbb\xbf)?"?learner"?[,;]"?solved"?[,;]')
_VALUE = re.compile(r"\s*[=+\-@].*|[\d\s.,:/%$()e+-]*\d[%)]?|true|false", re.IGNORECASE)
_MOST_OWN_COLUMNS = 200


def is_summary_csv(head: bytes) -> bool:
    """Whether a file that starts so was written by `save_csv`."""
    return bool(_HEAD.match(head))


def save_csv(path: Path, tally: Tally) -> None:
    """The columns up to "commonest mistake" are released, so any new one goes after them."""
    own_ids = sorted(exercise.id for exercise in tally.own_exercises[:_MOST_OWN_COLUMNS])
    rows = [_released_columns(work) | _later_columns(work, own_ids) for work in tally.work]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(printable, rows[0]))
    writer.writerows(row.values() for row in rows)
    write_whole(
        path, text.getvalue().encode("utf-8-sig")
    )  # without the mark, Excel garbles accents


def _released_columns(work: Work) -> dict[str, object]:
    standing = work.learner.standing
    commonest = "".join(mistake for mistake, _ in standing.mistakes.most_common(1))
    return {
        "learner": _as_text(printable(str(work.learner.path), keep="")),
        **{state.value: work.states[state] for state in State},
        **{lesson.name: work.solved.get(lesson, 0) for lesson in LESSONS},
        "commonest mistake": _as_text(commonest),
    }


def _later_columns(work: Work, own_ids: list[str]) -> dict[str, object]:
    learner = work.learner
    columns: dict[str, object] = {
        "name": _as_text(learner.name),
        "files": _as_text(" | ".join(str(file.path) for file in learner.files)),
        "primer": work.solved.get(PRIMER, 0),
        "practice questions": work.practised,
        "practice right first time": sum(map(sum, work.practice.values())),
    }
    for sitting in SITTINGS.values():
        columns[f"checkpoint {sitting.part.number} {sitting.when}"] = work.score(sitting)
    columns["own exercises solved"] = work.own_solved
    return columns | {f"own: {id}": work.own.get(id, State.UNTOUCHED) for id in own_ids}


def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from reading a formula, a number or a date."""
    cell = printable(cell)
    return f"'{cell}" if _VALUE.fullmatch(cell) else cell
