"""Checking against a long progress file, and summing up a large class."""

import itertools
import json
import os
import subprocess
import sys
import tempfile
import timeit
import zipfile
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from unittest.mock import patch

from benchmarks import print_table
from metricslab.checking import journal
from metricslab.checking.records import Record
from metricslab.exercises import COURSE, catalog

LEARNERS, PRACTISED, OWN = 200, 100, 5


def lines(count: int) -> bytes:
    """Two wrong answers, a hint and a right answer for each exercise in turn."""
    events = itertools.cycle(itertools.product(catalog(), ["wrong", "wrong", "hint", "correct"]))
    return b"".join(
        Record(id, event, str(number), ("a mistake",) if event == "wrong" else ()).line()
        for number, (id, event) in zip(range(count), events, strict=False)
    )


def whole_course(learner: int) -> Iterator[Record]:
    """Every exercise as in `lines`, then practice, every checkpoint and some own exercises."""
    names = itertools.islice(itertools.cycle(COURSE.misconceptions.values()), learner, None)
    for id in [*catalog(), *(f"my_exercise_{number}" for number in range(OWN))]:
        yield Record(id, "wrong", f"{learner}.1", (next(names),))
        yield Record(id, "wrong", f"{learner}.2", (next(names),))
        yield Record(id, "hint", "1")
        yield Record(id, "correct", str(learner))
    for number, generator in zip(range(PRACTISED), itertools.cycle(COURSE.generators.values())):
        id = f"practice/{generator.name}/{learner * PRACTISED + number}"
        if number % 2:
            yield Record(id, "wrong", "1", (next(names),))
        yield Record(id, "correct", "2")
    for checkpoint in COURSE.checkpoints.values():
        for number, kind in enumerate(COURSE.kinds_in(checkpoint.part)):
            event = "correct" if (learner + number) % 3 else "wrong"
            yield Record(f"{checkpoint.id}/{kind}", event, "1")


def write_class(path: Path) -> None:
    """As Moodle gives it. Each learner answers once a minute, from a start of their own."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for learner in range(LEARNERS):
            start = datetime(2026, 10, 1) + timedelta(seconds=learner)
            timed = (
                json.loads(record.line())
                | {"time": f"{(start + timedelta(minutes=minute)).isoformat()}Z"}
                for minute, record in enumerate(whole_course(learner))
            )
            name = f"Learner {learner}_{learner}_assignsubmission_file/{journal.FILE_NAME}"
            archive.writestr(name, "".join(f"{json.dumps(fields)}\n" for fields in timed))


def row(work: str, action: Callable[[], object], limit: float) -> tuple[object, ...]:
    seconds = min(timeit.repeat(action, number=1, repeat=5))
    met = "yes" if seconds < limit else "NO"
    return work, f"{seconds * 1000:,.0f} ms", f"{seconds / limit:.0%} of {limit} s", met


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        long_file, room = Path(scratch, "long.jsonl"), Path(scratch, "room.zip")
        long_file.write_bytes(lines(100_000))
        write_class(room)
        exercise, answers = catalog()["poi_tp"], itertools.count(10**6)
        summary = [sys.executable, "-m", "metricslab", "summary", room]
        summary += ["--csv", Path(scratch, "class.csv"), "--html", Path(scratch, "class.html")]
        with patch.dict(os.environ, {journal.VARIABLE: str(long_file)}):
            rows = [
                row(
                    "A new answer, after 100,000 records",
                    lambda: exercise.check(next(answers)),
                    0.1,
                ),
                row(
                    f"`summary --csv --html` of a zip of {LEARNERS} learners with "
                    f"{len(list(whole_course(0))):,} records each",
                    lambda: subprocess.check_output(summary),
                    2,
                ),
            ]
    print_table(["Work", "Time", "Of the target", "Met"], rows)
