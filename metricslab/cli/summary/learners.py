"""Which hand-ins are one learner's. Whatever is joined, or may need to be, gets a remark."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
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
from metricslab.cli.summary.submissions import Submission
from metricslab.exercises import COURSE
from metricslab.learning.progress import Progress

# Two people in a lab can give one answer in the same second, but hardly at this many times.
_TIMES_THAT_PROVE = 3
# More unnamed files than this in one folder are more likely a group's than one learner's.
_MOST_COMPUTERS = 3


@dataclass(eq=False)
class Learner:
    """Their fullest file comes first."""

    files: list[Submission]
    name: str = ""

    @property
    def path(self) -> PurePosixPath:
        return self.files[0].path

    @cached_property
    def records(self) -> list[Record]:
        """Those of all their files, in the order of time."""
        if len(self.files) == 1:
            return self.files[0].contents.records
        timed = (zip(f.contents.times, f.contents.records, strict=True) for f in self.files)
        return [record for _, record in heapq.merge(*timed, key=itemgetter(0))]

    @cached_property
    def progress(self) -> Progress:
        return Progress(COURSE, self.records)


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


def _without_repeats(
    senders: list[list[Submission]],
) -> tuple[list[Learner], list[tuple[Learner, Learner]]]:
    """Join each copy and earlier hand-in to the fuller one. Also those who only share a past."""
    learners: list[Learner] = []
    sharing = []
    by_original = defaultdict[tuple[str, ...], list[Learner]](list)
    for files in sorted(senders, key=lambda files: _fullest_first(files[0])):
        file = files[0]
        namesakes = by_original[original(file.path)]
        alike = _with_its_first_line(file, learners)
        copies = (
            one
            for one in namesakes
            if _holds(one, file) or (one in alike and _shares_a_past(one, file))
        )
        later = (one for one in alike if not _lms_tells_apart(one, file) and _holds(one, file))
        if known := next(copies, None) or next(later, None):
            known.files += files
            continue
        learners.append(new := Learner(files))
        namesakes.append(new)
        if other := next((one for one in alike if _shares_a_past(one, file)), None):
            sharing.append((other, new))
    return learners, sharing


def _with_its_first_line(file: Submission, learners: Sequence[Learner]) -> list[Learner]:
    """The few who are worth comparing line by line, if its times can prove anything."""
    if len(file.times) < _TIMES_THAT_PROVE:
        return []
    return [one for one in learners for theirs in one.files if theirs.has_start_of(file)]


def _holds(learner: Learner, file: Submission) -> bool:
    return any(theirs.has_start_of(file) and file.lines <= theirs.lines for theirs in learner.files)


def _shares_a_past(learner: Learner, file: Submission) -> bool:
    return any(
        len({time for time, _ in file.lines & theirs.lines}) >= _TIMES_THAT_PROVE
        for theirs in learner.files
    )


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
            learner.name = f"{learner.name} ({account.id})" if account else str(learner.path)


def _file_names(learner: Learner) -> str:
    return " and ".join(without_shared_folder([file.path for file in learner.files]))
