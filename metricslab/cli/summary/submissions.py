"""The progress files that a class handed in, and a remark on all that is left out."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from metricslab.checking.records import IF_SAVED_AGAIN, Contents, Record, is_work_file, parse_file
from metricslab.cli.summary.files import HIDDEN, File, files_in
from metricslab.cli.summary.layouts import Account, accounts_of, has_our_name, home_of
from metricslab.core.wording import counted

_RECORD = re.compile(rb'\{\s*"version"|"exercise": ?"')
_NOT_PROGRESS = "it is not a progress file (JSON lines, in UTF-8) or a zip"
_MOST_NAMED = 3
# The first release's solved notebooks wrote one, which is not the learner's work.
_SOLVED = "solutions/ progress file"

Line = tuple[str, Record]  # with its time


@dataclass(eq=False)
class Submission:
    """One progress file."""

    path: PurePosixPath
    contents: Contents
    account: Account | None

    @cached_property
    def lines(self) -> set[Line]:
        """Slow to build, so most files are ruled out before it is needed."""
        return set(zip(self.contents.times, self.contents.records, strict=True))


class Found(NamedTuple):
    """The hand-ins in order of their paths, and the remarks."""

    submissions: list[Submission]
    remarks: list[str]


def _looks_like_progress(head: bytes) -> bool:
    """Not so for a tar, in which the records of many would be taken for one learner's."""
    is_tar = bytes(64) in head.partition(b"{")[0]
    return not is_tar and bool(_RECORD.search(head) or is_work_file(head))


def find_submissions(source: Path, is_output: Callable[[bytes], bool]) -> Found:
    """An earlier summary, which `is_output` knows by its first bytes, gets no remark."""
    outputs = set()

    def wanted(path: PurePosixPath, head: bytes) -> bool:
        if is_output(head):
            outputs.add(path)
            return False
        if path.suffix == ".ipynb" and b'"cells"' in head:
            return False
        return path.suffix == ".jsonl" or _looks_like_progress(head)

    files = [file for file in files_in(source, wanted) if file.path not in outputs]
    accounts = accounts_of([file.path for file in files], source.absolute().name)
    submissions, remarks, others, left_out = [], [], [], Counter[str]()
    for file in files:
        if file.problem == HIDDEN:
            left_out["hidden item"] += 1
        elif file.data and file.path.parent.name == "solutions" and has_our_name(file.path):
            left_out[_SOLVED] += 1
        elif (contents := _contents(file)).records:
            submissions.append(Submission(file.path, contents, accounts.get(file.path)))
            remarks += _uncounted(file.path, contents)
        elif reason := _reason(file, contents):
            remarks.append(f"Skipped {file.path}: {reason}")
        else:
            others.append(file.path)
    strays = _strays(others, submissions, accounts)
    left_out["other file"] = len(others) - sum(map(len, strays.values()))
    for place, paths in strays.items():
        if len(paths) > _MOST_NAMED:
            remarks.append(f"Skipped {place}: no progress in its {len(paths):,} files.")
        else:
            remarks += [f"Skipped {path}: {_NOT_PROGRESS}." for path in paths]
    return Found(submissions, remarks + _garbled(files) + _left_out(left_out))


def _contents(file: File) -> Contents:
    data = file.data or b""
    is_ours = is_work_file(data) or b'"version"' in data
    return parse_file(data) if is_ours else Contents()


def _reason(file: File, contents: Contents) -> str:
    """Why a file that may hold someone's progress gave no records."""
    if contents.newer and not contents.damaged:
        return "it seems to be from a newer metricslab."
    if is_work_file(file.data or b"") and not contents.damaged:
        return "it has no marked answer yet."
    if file.problem:
        return f"{file.problem}."
    return f"{_NOT_PROGRESS}." if has_our_name(file.path) or file.path.suffix == ".jsonl" else ""


def _uncounted(path: PurePosixPath, contents: Contents) -> list[str]:
    lost = {
        counted(contents.damaged, "damaged line"): contents.damaged,
        f"{counted(contents.newer, 'record')} from a newer metricslab": contents.newer,
    }
    words = ", ".join(kind for kind, count in lost.items() if count)
    advice = f" {IF_SAVED_AGAIN}" if contents.damaged else ""
    return [f"Not counted in {path}: {words}.{advice}"] if words else []


def _strays(
    others: Sequence[PurePosixPath],
    submissions: Sequence[Submission],
    accounts: dict[PurePosixPath, Account],
) -> dict[PurePosixPath, list[PurePosixPath]]:
    """Files that came with nobody's progress, under the largest folder that has none."""
    counted_accounts = {submission.account for submission in submissions}
    owners = defaultdict[PurePosixPath, set[PurePosixPath]](set, {PurePosixPath(): set()})
    for submission in submissions:
        owner = home_of(submission.path) if has_our_name(submission.path) else submission.path
        for folder in submission.path.parents:
            owners[folder].add(owner)
    renamed = {submission.path for submission in submissions}
    beside = {submission.path.parent for submission in submissions}
    strays = defaultdict(list)
    for path in others:
        place = path
        while place.parent not in owners:
            place = place.parent
        folder = place.parent
        if path in accounts:
            has_owner = accounts[path] in counted_accounts
        elif len(owners[folder]) != 1:
            has_owner = False
        elif path.suffix == ".ipynb":
            has_owner = bool(folder.parts) or folder in beside
        else:  # in a folder of named files, this may be all that another learner handed in
            has_owner = bool(folder.parts) and owners[folder].isdisjoint(renamed)
        if not has_owner:
            strays[place].append(path)
    return strays


def _garbled(files: Sequence[File]) -> list[str]:
    paths = [file.path for file in files if file.is_garbled]
    return [
        f"Some names may be garbled, such as {path}. They are in a code page, as in a zip made on "
        "Windows, and nothing says which. Unpack the zip on a computer that is set to their "
        "language, and name the folder."
        for path in paths[:1]
    ]


def _left_out(counts: Counter[str]) -> list[str]:
    kinds = ("other file", _SOLVED, "hidden item")
    parts = [counted(counts[kind], kind) for kind in kinds if counts[kind]]
    return [f"Left out: {', '.join(parts)}."] if parts else []
