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

from benchmarks import at_most, print_table
from metricslab.checking import journal
from metricslab.checking.records import Record
from metricslab.exercises import COURSE, catalog

LEARNERS, PRACTISED, OWN = 200, 100, 5
EXAMPLE = Path(__file__).parents[2] / "examples" / "two_weeks" / "course.toml"
HALF_WAY = "2026-10-01T09:00Z"
OPTIONS = {
    "`--lessons 3 4 5`": ["--lessons", "3", "4", "5"],
    "`--since`, for half the records": ["--since", HALF_WAY],
    "`--since`, for all of them": ["--since", "2026-09-01"],
    "`--course`, with an own lesson": ["--course", str(EXAMPLE)],
}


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


def write_class(path: Path, learners: int) -> None:
    """As Moodle gives it. Each learner answers once a minute, from a start of their own."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for learner in range(learners):
            start = datetime(2026, 10, 1) + timedelta(seconds=learner)
            timed = (
                json.loads(record.line())
                | {"time": f"{(start + timedelta(minutes=minute)).isoformat()}Z"}
                for minute, record in enumerate(whole_course(learner))
            )
            name = f"Learner {learner}_{learner}_assignsubmission_file/{journal.FILE_NAME}"
            archive.writestr(name, "".join(f"{json.dumps(fields)}\n" for fields in timed))


def best_seconds(action: Callable[[], object], repeat: int = 5) -> float:
    return min(timeit.repeat(action, number=1, repeat=repeat))


def row(work: str, seconds: float, limit: float) -> tuple[object, ...]:
    met = "yes" if seconds < limit else "NO"
    return work, f"{seconds * 1000:,.0f} ms", f"{seconds / limit:.0%} of {limit} s", met


def summary(room: Path, *options: str) -> Callable[[], object]:
    outputs = "--csv", str(room.with_suffix(".csv")), "--html", str(room.with_suffix(".html"))
    command = [sys.executable, "-m", "metricslab", "summary", str(room), *outputs, *options]
    return lambda: subprocess.check_output(command)


def rows(scratch: Path) -> Iterator[tuple[object, ...]]:
    long_file, room, hall = scratch / "long.jsonl", scratch / "room.zip", scratch / "hall.zip"
    long_file.write_bytes(lines(100_000))
    exercise, answers = catalog()["poi_tp"], itertools.count(10**6)
    with patch.dict(os.environ, {journal.VARIABLE: str(long_file)}):
        seconds = best_seconds(lambda: exercise.check(next(answers)))
    yield row("A new answer, after 100,000 records", seconds, 0.1)
    write_class(room, LEARNERS)
    size = f"{LEARNERS} learners with {len(list(whole_course(0))):,} records each"
    yield row(f"`summary --csv --html` of a zip of {size}", plain := best_seconds(summary(room)), 2)
    for name, options in OPTIONS.items():
        yield row(f"The same with {name}", best_seconds(summary(room, *options)), 2)
    write_class(hall, 10 * LEARNERS)
    ratio = best_seconds(summary(hall), repeat=2) / plain
    yield f"{10 * LEARNERS:,} learners, against {LEARNERS}", *at_most(ratio, 11)


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        print_table(["Work", "Time", "Of the target", "Met"], rows(Path(scratch)))
