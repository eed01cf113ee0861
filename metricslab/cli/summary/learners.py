"""Which hand-ins are one learner's. Whatever is joined, or may need to be, gets a remark."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from operator import itemgetter
from pathlib import PurePosixPath

from metricslab.checking.records import Record
from metricslab.cli.summary.layouts import (
    has_our_name,
    home_of,
    original,
    short_name,
    without_shared_folder,
)
from metricslab.cli.summary.submissions import Line, Submission

# Two people in a lab can give one answer in the same second, but hardly at this many times.
_TIMES_THAT_PROVE = 3
# More unnamed files than this in one folder are more likely a group's than one learner's.
_MOST_COMPUTERS = 3
_EVERYONE = object()


@dataclass(eq=False)
class Learner:
    """Their fullest file comes first."""

    files: list[Submission]
    name: str = ""

    @property
    def path(self) -> PurePosixPath:
        return self.files[0].path

    def lines(self) -> Iterator[Line]:
        """Those of all their files, in the order of time."""
        timed = [zip(f.contents.times, f.contents.records, strict=True) for f in self.files]
        return iter(heapq.merge(*timed, key=itemgetter(0))) if len(timed) > 1 else timed[0]


def find_learners(submissions: Sequence[Submission]) -> tuple[list[Learner], list[str]]:
    """The learners in order of their paths, and the remarks."""
    senders, doubts = _by_sender(submissions)
    learners, sharing = _without_repeats(senders)
    learners.sort(key=lambda learner: learner.path.parts)
    _name(learners)
    remarks = [
        f"Counted once, as {learner.name}: {_file_names(learner)}."
        for learner in learners
        if len(learner.files) > 1
    ]
    remarks += [
        f"Counted apart: {one.name} and {other.name}. Their files share answers with the same "
        "times, so one began as a copy of the other."
        for one, other in sharing
    ]
    alike = defaultdict[object, list[str]](list)
    for learner in learners:
        if home_of(learner.path) in doubts:
            alike[home_of(learner.path)].append(str(learner.path))
        elif not has_our_name(learner.path):
            alike[original(learner.path)].append(str(learner.path))
    remarks += [
        f"Counted apart: {' and '.join(paths)}. If they are one learner's, paste one file onto "
        "the end of the other."
        for paths in alike.values()
        if len(paths) > 1
    ]
    return learners, remarks


def _fullest_first(file: Submission) -> tuple[int, int]:
    return -len(file.contents.records), len(str(file.path))


def _by_sender(
    submissions: Sequence[Submission],
) -> tuple[list[list[Submission]], list[PurePosixPath]]:
    """Files that one learner handed in together, and the folders where that is in doubt."""
    by_account, by_home = defaultdict(list), defaultdict(list)
    for file in submissions:
        if file.account:
            by_account[file.account.name, file.account.id].append(file)
        else:
            by_home[home_of(file.path)].append(file)
    folders = [files for home, files in by_home.items() if home.parts]
    is_folder_each = 2 * sum(len(files) == 1 for files in folders) >= len(folders)
    senders, doubts = list(by_account.values()), []
    for home, files in by_home.items():
        may_be_one = home.parts and is_folder_each and len(files) <= _MOST_COMPUTERS
        if may_be_one and all(has_our_name(file.path) for file in files):
            senders.append(files)
        else:
            senders += [[file] for file in files]
            doubts += [home] if may_be_one and len(files) > 1 else []
    return [sorted(files, key=_fullest_first) for files in senders], doubts


class _Holders:
    """Who has a line with which some file opens or ends, so that few files need comparing.

    Each file is listed under everyone, under its original path and under its account's name.
    """

    def __init__(self, files: Sequence[Submission]) -> None:
        self._wanted = {line for file in files for line in (*_opening(file), _last_line(file))}
        self._times = {time for time, _ in self._wanted}
        self._held: dict[Submission, set[Line]] = {}
        self._lists = defaultdict[object, list[tuple[Learner, Submission]]](list)

    def add(self, learner: Learner, file: Submission) -> None:
        times, records = file.contents.times, file.contents.records
        timely = compress(zip(times, records, strict=True), map(self._times.__contains__, times))
        self._held[file] = self._wanted.intersection(timely)
        for group in (_EVERYONE, original(file.path), file.account.name if file.account else ""):
            for line in self._held[file]:
                self._lists[group, line].append((learner, file))

    def of_all(self, file: Submission, group: object) -> Iterator[Learner]:
        """Those with a file that has all its lines."""
        found = self._with([*_opening(file), _last_line(file)], group)
        return (learner for learner, theirs in found if file.lines <= theirs.lines)

    def of_its_past(self, file: Submission, group: object) -> Iterator[Learner]:
        """Those with a file that has its opening, if that is long enough to prove anything."""
        if _can_prove(file):
            yield from (learner for learner, _ in self._with(_opening(file), group))

    def _with(self, lines: list[Line], group: object) -> Iterator[tuple[Learner, Submission]]:
        fewest = min((self._lists[group, line] for line in lines), key=len)
        return (pair for pair in fewest if self._held[pair[1]].issuperset(lines))


def _opening(file: Submission) -> list[Line]:
    """The first line at each of its first few times."""
    lines: dict[str, Record] = {}
    for time, record in zip(file.contents.times, file.contents.records, strict=True):
        lines.setdefault(time, record)
        if len(lines) == _TIMES_THAT_PROVE:
            break
    return list(lines.items())


def _last_line(file: Submission) -> Line:
    return file.contents.times[-1], file.contents.records[-1]


def _can_prove(file: Submission) -> bool:
    return len(_opening(file)) == _TIMES_THAT_PROVE


def _without_repeats(
    senders: list[list[Submission]],
) -> tuple[list[Learner], list[tuple[Learner, Learner]]]:
    """Join each copy and earlier hand-in to the fuller one. Also those who only share a past."""
    learners, sharing = [], []
    holders = _Holders([files[0] for files in senders])
    for files in sorted(senders, key=lambda files: _fullest_first(files[0])):
        if learner := next(_owners(files[0], holders), None):
            learner.files += files
        else:
            learners.append(learner := Learner(list(files)))
            if other := next(holders.of_its_past(files[0], _EVERYONE), None):
                sharing.append((other, learner))
        for file in files:
            holders.add(learner, file)
    return learners, sharing


def _owners(file: Submission, holders: _Holders) -> Iterator[Learner]:
    """Those of whose file it is a copy, then those whose later hand-in holds it."""
    yield from holders.of_all(file, original(file.path))
    yield from holders.of_its_past(file, original(file.path))
    if _can_prove(file):
        groups = [file.account.name, ""] if file.account else [_EVERYONE]
        later = chain.from_iterable(holders.of_all(file, group) for group in groups)
        yield from (learner for learner in later if not _lms_tells_apart(learner, file))


def _lms_tells_apart(learner: Learner, file: Submission) -> bool:
    """Moodle gives one person a new id for each assignment, so between two only names count."""
    ours = file.account
    return ours is not None and any(
        theirs.name != ours.name or theirs.download == ours.download
        for theirs in (other.account for other in learner.files)
        if theirs
    )


def _name(learners: Sequence[Learner]) -> None:
    """As short as tells them apart."""
    paths = without_shared_folder([short_name(learner.path) for learner in learners])
    for learner, path in zip(learners, paths, strict=True):
        account = learner.files[0].account
        learner.name = account.name if account else path
    uses = Counter(learner.name for learner in learners)
    for learner in learners:
        if uses[learner.name] > 1:
            account = learner.files[0].account
            learner.name = (
                f"{learner.name} ({account.id})" if account and account.id else str(learner.path)
            )


def _file_names(learner: Learner) -> str:
    return " and ".join(without_shared_folder([file.path for file in learner.files]))
