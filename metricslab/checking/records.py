"""The progress file's format: one versioned JSON object a line."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from operator import itemgetter
from typing import NamedTuple

from metricslab.checking.mistake import misconception_id
from metricslab.checking.verdict import Verdict

PREDICTION, DRAFT = UNMARKED = "prediction", "draft"
CAUSE = "cause"
OWN_PREFIX = "own/"
IF_SAVED_AGAIN = "A progress file must stay plain text, in UTF-8. Keep a copy before you mend it."
MAX_LINE_LENGTH = 20_000
ANSWER_LENGTH = 200
_START = '{"version":'
# A whole record is kept even if a fragment follows it.
_decode = json.JSONDecoder().raw_decode
_FIELDS = itemgetter("exercise", "answer", "mistakes")
# A line has the version that brought in its event, so an earlier release still reads all it knows.
_VERSIONS = {
    **dict.fromkeys(["correct", "wrong", "error", "hint", "solution"], 1),
    PREDICTION: 2,
    DRAFT: 3,
    CAUSE: 4,
}
_WORK_FILE = re.compile(rb'\{\s*"format": ?"metricslab-work"')


class Record(NamedTuple):
    """What was done. The event is a check's status, "hint", "solution", "cause" or unmarked.

    `misconception` is an id, or empty. It is None in a line from before there were ids.
    """

    exercise: str
    event: str
    answer: str = ""
    mistakes: tuple[str, ...] = ()
    misconception: str | None = ""

    @classmethod
    def of(cls, exercise: str, answer: str, verdict: Verdict) -> "Record":
        """The record of a marked answer."""
        names = verdict.sure_mistakes
        return cls(exercise, verdict.status, answer, names, misconception_id(names))

    @property
    def identity(self) -> str:
        """The same whenever the same answer is run again."""
        return json.dumps(self[:3])

    @property
    def key(self) -> str:
        return hashlib.sha256(self.identity.encode()).hexdigest()[:16]

    def line(self) -> bytes:
        """The record in ASCII, which every editor and code page leaves alone."""
        fields = {
            "version": _VERSIONS.get(self.event, 1),
            "time": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            **self._asdict(),
            "answer": self.answer[:ANSWER_LENGTH],
            "key": self.key,
        }
        return json.dumps(fields).encode() + b"\n"


@dataclass
class Contents:
    """A file's records, and how many of its lines were damaged or from a newer version.

    `times` has the time of each record that was read from the file.
    """

    records: list[Record] = field(default_factory=list)
    damaged: int = 0
    newer: int = 0
    times: list[str] = field(default_factory=list, compare=False)


def lines_in(data: bytes) -> Iterator[str]:
    """Each line that may be a record."""
    # Joining two files can leave two records, or a fragment and a record, on one line.
    text = data.decode(errors="replace").replace("\ufeff", "").replace(_START, "\n" + _START)
    return filter(None, map(str.strip, text.splitlines()))


def parse(data: bytes) -> Contents:
    """Everything that can be read. A bad line costs that line only."""
    contents = Contents()
    records, times = contents.records, contents.times
    for line in lines_in(data):
        try:
            fields = _decode(line)[0] if len(line) <= MAX_LINE_LENGTH else {}
            version, event = fields["version"], fields.get("event", "")
            if type(version) is int and version > _VERSIONS.get(event, 1):
                contents.newer += 1
                continue
            exercise, answer, mistakes = _FIELDS(fields)
            id = fields.get("misconception")
            "".join([exercise, answer, id or "", *mistakes])  # a TypeError unless all are text
            if version != _VERSIONS[event] or type(mistakes) is not list:
                raise ValueError
            # A class has 200,000 of these, and this is twice as fast as `Record(...)`.
            records.append(tuple.__new__(Record, (exercise, event, answer, tuple(mistakes), id)))
            times.append(str(fields.get("time", "")))
        except (ValueError, TypeError, KeyError, RecursionError):
            contents.damaged += 1
    return contents


def is_work_file(data: bytes) -> bool:
    """Whether a file that starts so is from "Download my work"."""
    return bool(_WORK_FILE.search(data, 0, 100))


def parse_file(data: bytes) -> Contents:
    """A progress file, or the one inside a work file."""
    try:
        return parse(json.loads(data)["progress"].encode() if is_work_file(data) else data)
    except (ValueError, KeyError, AttributeError, RecursionError):
        return Contents(damaged=1)
