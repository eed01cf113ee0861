"""The learner's progress file, which is only ever appended to."""

import json
import os
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from metricslab.checking.records import OWN_PREFIX, Contents, Record, parse, parse_file

FILE_NAME = "metricslab-progress.jsonl"
VARIABLE = "METRICSLAB_PROGRESS"

_threads = threading.Lock()
_unsaved: defaultdict[Path, dict[Record, None]] = defaultdict(dict)
_set_aside: set[Path] = set()


def notebook_folder() -> Path:
    """Even after a `%cd`. Outside a notebook, it is the current folder."""
    ipython = sys.modules.get("IPython")
    return Path(getattr(ipython and ipython.get_ipython(), "starting_dir", "."))


def location() -> Path:
    """METRICSLAB_PROGRESS, or the file in the notebook's folder."""
    named = os.environ.get(VARIABLE) or FILE_NAME
    return Path(notebook_folder(), Path(named).expanduser()).absolute()


def set_aside() -> None:
    """Have this process's exercises neither write to the progress file nor recall from it."""
    _set_aside.add(location())


def is_set_aside() -> bool:
    """Whether `set_aside` has been called."""
    return location() in _set_aside


def read(path: Path) -> Contents:
    """The file's records, then any that this process has not managed to save."""
    with _threads:
        try:
            contents = parse_file(path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            contents = Contents()
        contents.records += _unsaved[path]
    return contents


def records_of(exercise: str) -> list[Record]:
    """What the learner has done on one exercise."""
    saved, unsaved = _find(json.dumps(exercise))
    records = [record for record in saved + unsaved if record.exercise == exercise]
    if exercise.startswith(OWN_PREFIX):  # in older lines, an instructor's id has no prefix
        bare = records_of(exercise.removeprefix(OWN_PREFIX))
        return [record for record in bare if record.misconception is None] + records
    return records


def holds(record: Record) -> bool:
    """Whether the learner has done exactly this."""
    saved, unsaved = _find(record.key)
    return bool(saved) or record in unsaved


def _find(text: str) -> tuple[list[Record], list[Record]]:
    """The saved records whose lines hold this text, and all that are waiting to be saved."""
    if is_set_aside():
        return [], []
    path, saved = location(), []
    with _threads:
        with suppress(OSError):
            saved = list(_search(path.read_bytes(), text))
        return saved, list(_unsaved[path])


def write(record: Record) -> str:
    """Save a record unless it is there already. Returns a notice when saving first fails."""
    if is_set_aside():
        return ""
    path = location()
    with _threads:
        waiting = _unsaved[path]
        already_failing = bool(waiting)
        waiting[record] = None
        try:
            _append(path, list(waiting))
        except OSError as error:
            return "" if already_failing else _notice(path, error)
        waiting.clear()
    return ""


def _notice(path: Path, error: OSError) -> str:
    return (
        f"**Your progress is not being saved.** Writing `{path}` failed: {error.strerror}. "
        "Checking still works. Make room or make the folder writable, and your next check "
        "will save all that is waiting."
    )


def _append(path: Path, records: list[Record]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file, _locked(file):
        file.seek(0)
        data = file.read()
        if lines := b"".join(r.line() for r in records if not any(_search(data, r.key))):
            # A writer that died mid-line must not take the next record with it.
            file.write(lines if data[-1:] in (b"", b"\n") else b"\n" + lines)
            file.flush()


def _search(data: bytes, text: str) -> Iterator[Record]:
    """Parse only the lines that hold this text, so that a long file stays quick."""
    end = 0
    while (found := data.find(text.encode(), end)) >= 0:
        end = data.find(b"\n", found)
        end = end if end >= 0 else len(data)
        yield from parse(data[data.rfind(b"\n", 0, found) + 1 : end]).records


@contextmanager
def _locked(file: BinaryIO) -> Iterator[None]:
    """Keep other processes out. Where a drive has no locks, appending is still the safe way."""
    _set_lock(file, held=True)
    try:
        yield
    finally:
        _set_lock(file, held=False)  # Windows may keep a lock for a while after the file closes


def _set_lock(file: BinaryIO, *, held: bool) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            import msvcrt

            # Windows locks stop readers too, so lock a byte far beyond the file's end.
            file.seek(2**30)
            msvcrt.locking(file.fileno(), msvcrt.LK_LOCK if held else msvcrt.LK_UNLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX if held else fcntl.LOCK_UN)
