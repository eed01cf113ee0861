"""The progress files that a class handed in, and a remark on all that is left out."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from metricslab.checking.records import Contents, Record, advice_on, is_work_file, parse_file
from metricslab.core.wording import counted
from metricslab.course.summary.files import HIDDEN, File, files_in
from metricslab.course.summary.layouts import Account, accounts_of, has_our_name, home_of

_RECORD = re.compile(rb'\{\s*"version"|"exercise": ?"')
_NOT_PROGRESS = "it is not a progress file (JSON lines, in UTF-8)"
_MOST_NAMED = 3
# The first release's solved notebooks wrote one, which is not the learner's work.
_SOLVED = "solutions/ progress file"


@dataclass(eq=False)
class HandIn:
    """One progress file."""

    path: PurePosixPath
    contents: Contents
    account: Account | None

    @cached_property
    def times(self) -> set[str]:
        return set(self.contents.times)

    @cached_property
    def lines(self) -> set[tuple[str, Record]]:
        return set(zip(self.contents.times, self.contents.records, strict=True))

    def has_start_of(self, other: "HandIn") -> bool:
        """Most files are ruled out before `lines` is needed, which is slow to build."""
        time, record = other.contents.times[0], other.contents.records[0]
        return (
            time in self.times and record in self.contents.records and (time, record) in self.lines
        )


class Found(NamedTuple):
    """The hand-ins in order of their paths, and the remarks."""

    hand_ins: list[HandIn]
    remarks: list[str]


def _looks_like_progress(head: bytes) -> bool:
    """Whether a file that starts so holds a learner's records, even ones that cannot be read."""
    return bool(_RECORD.search(head) or is_work_file(head) or advice_on(head))


def find_hand_ins(source: Path, is_output: Callable[[bytes], bool]) -> Found:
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
    hand_ins, remarks, others, left_out = [], [], [], Counter[str]()
    for file in files:
        if file.problem == HIDDEN:
            left_out["hidden item"] += 1
        elif file.data and file.path.parent.name == "solutions" and has_our_name(file.path):
            left_out[_SOLVED] += 1
        elif (contents := _contents(file)).records:
            hand_ins.append(HandIn(file.path, contents, accounts.get(file.path)))
            remarks += _uncounted(file.path, contents)
        elif reason := _reason(file, contents):
            remarks.append(f"Skipped {file.path}: {reason}")
        else:
            others.append(file.path)
    strays = _strays(others, hand_ins, accounts)
    left_out["other file"] = len(others) - sum(map(len, strays.values()))
    for place, paths in strays.items():
        if len(paths) > _MOST_NAMED:
            remarks.append(f"Skipped {place}: no progress in its {len(paths):,} files.")
        else:
            remarks += [f"Skipped {path}: {_NOT_PROGRESS}." for path in paths]
    return Found(hand_ins, remarks + _left_out(left_out))


def _contents(file: File) -> Contents:
    data = file.data or b""
    is_ours = is_work_file(data) or b'"version"' in data
    return parse_file(data) if is_ours else Contents(advice=advice_on(data))


def _reason(file: File, contents: Contents) -> str:
    """Why a file that may hold someone's progress gave no records."""
    if contents.advice:
        return f"no line can be read. {contents.advice}"
    if contents.newer and not contents.damaged:
        return "it seems to be from a newer metricslab."
    if is_work_file(file.data or b"") and not contents.damaged:
        return "it has no marked answer yet."
    if file.problem:
        return f"{file.problem}."
    return f"{_NOT_PROGRESS}." if has_our_name(file.path) or file.path.suffix == ".jsonl" else ""


def _uncounted(path: PurePosixPath, contents: Contents) -> list[str]:
    lost = [counted(contents.damaged, "damaged line")] * bool(contents.damaged)
    lost += [f"{counted(contents.newer, 'record')} from a newer metricslab"] * bool(contents.newer)
    return [f"Not counted in {path}: {', '.join(lost)}. {contents.advice}".strip()] * bool(lost)


def _strays(
    others: Sequence[PurePosixPath],
    hand_ins: Sequence[HandIn],
    accounts: dict[PurePosixPath, Account],
) -> dict[PurePosixPath, list[PurePosixPath]]:
    """Files that came with nobody's progress, under the largest folder that has none."""
    counted_accounts = {hand_in.account for hand_in in hand_ins}
    owners = defaultdict[PurePosixPath, set[PurePosixPath]](set, {PurePosixPath(): set()})
    for hand_in in hand_ins:
        owner = home_of(hand_in.path) if has_our_name(hand_in.path) else hand_in.path
        for folder in hand_in.path.parents:
            owners[folder].add(owner)
    renamed = {hand_in.path for hand_in in hand_ins}
    beside = {hand_in.path.parent for hand_in in hand_ins}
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


def _left_out(counts: Counter[str]) -> list[str]:
    kinds = ("other file", _SOLVED, "hidden item")
    parts = [counted(counts[kind], kind) for kind in kinds if counts[kind]]
    return [f"Left out: {', '.join(parts)}."] * bool(parts)
