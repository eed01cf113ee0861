"""The progress file's format: one versioned JSON object a line."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from operator import itemgetter
from typing import Any, NamedTuple

PREDICTION, DRAFT = UNMARKED = "prediction", "draft"
MAX_LINE_LENGTH = 20_000
_ANSWER_LENGTH = 200
_START = '{"version":'
# Three times as fast as json.loads, and a whole record is kept even if a fragment follows it.
_decode = json.JSONDecoder().raw_decode
_FIELDS = itemgetter("version", "exercise", "event", "answer", "mistakes")
# A line has the version that brought in its event, so an earlier release still reads all it knows.
_VERSIONS = {
    **dict.fromkeys(["correct", "wrong", "error", "hint", "solution"], 1),
    PREDICTION: 2,
    DRAFT: 3,
}
# Nearly every line is as `Record.line` wrote it, with no escapes. This reads those twice as fast.
_AS_WRITTEN = re.compile(
    r'\{"version": 1, "time": "(~)", "exercise": "(~)", '
    r'"event": "(correct|wrong|error|hint|solution)", "answer": "(~)", '
    r'"mistakes": \[("~"(?:, "~")*+)?\], "key": "~"\}'.replace("~", r'[^"\\\x00-\x1f]*+')
)
_WORK_FILE = re.compile(rb'\{\s*"format": ?"metricslab-work"')
_IN_UTF_16 = _START.encode("utf-16-le")[:-1]  # either byte order holds this
# A spreadsheet doubles the quotation marks, or puts its own separator in place of each comma.
_FROM_SPREADSHEET = re.compile(rb'\{(?:""version"":|"version": \d+[\t;]|version: \d+[\t;,])')


class Record(NamedTuple):
    """What a learner did. The event is a check's status, "hint", "solution" or unmarked."""

    exercise: str
    event: str
    answer: str = ""
    mistakes: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """The same whenever the same answer is run again."""
        return hashlib.sha256(json.dumps(self[:3]).encode()).hexdigest()[:16]

    def line(self) -> bytes:
        """The record in ASCII, which every editor and code page leaves alone."""
        fields = {
            "version": _VERSIONS.get(self.event, 1),
            "time": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            **self._asdict(),
            "answer": self.answer[:_ANSWER_LENGTH],
            "key": self.key,
        }
        return json.dumps(fields).encode() + b"\n"


@dataclass
class Contents:
    """A file's records, and how many of its lines were damaged or from a newer version.

    `advice` is the likely cause of the damage and its remedy, if they are known. `times` has the
    time of each record that was read from the file.
    """

    records: list[Record] = field(default_factory=list)
    damaged: int = 0
    newer: int = 0
    advice: str = ""
    times: list[str] = field(default_factory=list, compare=False)


def lines_in(data: bytes) -> Iterator[str]:
    """Each line that may be a record."""
    # Joining two files can leave two records, or a fragment and a record, on one line.
    text = data.decode(errors="replace").replace("\ufeff", "").replace(_START, "\n" + _START)
    return filter(None, map(str.strip, text.splitlines()))


def parse(data: bytes) -> Contents:
    """Everything that can be read. A bad line costs that line only."""
    contents = Contents()
    for line in lines_in(data):
        if len(line) <= MAX_LINE_LENGTH and (found := _AS_WRITTEN.fullmatch(line)):
            time, exercise, event, answer, names = found.groups()
            mistakes = tuple(names.split('"')[1::2]) if names else ()
            contents.records.append(tuple.__new__(Record, (exercise, event, answer, mistakes)))
            contents.times.append(time)
            continue
        try:
            fields = _decode(line)[0] if len(line) <= MAX_LINE_LENGTH else {}
            version = fields["version"]
            if type(version) is int and version > _VERSIONS.get(fields.get("event", ""), 1):
                contents.newer += 1
            else:
                contents.records.append(_record(*_FIELDS(fields)))
                contents.times.append(str(fields.get("time", "")))
        except (ValueError, TypeError, KeyError, RecursionError):
            contents.damaged += 1
    if contents.damaged:
        contents.advice = advice_on(data)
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


def advice_on(data: bytes) -> str:
    """What to do about a progress file that another program has saved again, or else nothing."""
    if _IN_UTF_16 in data:
        added_since = (
            " That would garble the answers added since, so first keep a copy, and afterwards "
            "paste its last, readable lines onto the end."
        )
        return (
            'The file seems to have been saved again as UTF-16 (or "Unicode"). '
            "Open it in a text editor, and save it as UTF-8."
        ) + added_since * (_START.encode() in data)
    if _FROM_SPREADSHEET.search(data):
        return (
            "The file seems to have been saved again by a spreadsheet. Use a copy from before "
            "that, or run the lessons again to record the answers in a new file."
        )
    return ""


def _record(version: Any, exercise: Any, event: Any, answer: Any, mistakes: Any) -> Record:
    if version != _VERSIONS[event] or type(mistakes) is not list:
        raise ValueError
    for text in (exercise, answer, *mistakes):
        if type(text) is not str:
            raise TypeError
    return Record(exercise, event, answer, tuple(mistakes))
