"""What a file's path says about whose it is."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

# NAME_ID_assignsubmission_file, then a slash or the file's name. The default team has no id.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_.*)?")
# ID-ASSIGNMENT - NAME - DATE TIME, then a slash or the file's name. The date's form is local.
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?:(?! - ).)*\b20\d\d\b(?:(?! - ).)* \d\d?\D?\d\d.*"
)
# ASSIGNMENT_USERNAME_attempt_TIME_file, or .txt for the receipt.
_BLACKBOARD = re.compile(r"(?P<name>[^_]+_.+?)_attempt_\d{4}(?:-\d\d){5}(?:[_.].*)?")
# NAME_LATE_ID_FILEID_file, with anon_ID in place of the name and id when marking is anonymous.
# `\w` alone would miss combining marks, such as the vowels of Hindi and Thai.
_CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<anonymous>\w+?)|(?P<name>[\w\x80-\U0010ffff]+?)(?:_LATE)?_(?P<id>\d+))"
    r"_(?:(?P<file>\d+)_.+|(?:text|link)\.html)"
)
# What a browser, Windows or macOS adds to the name of a second copy.
_COPY_MARKS = re.compile(r"(?: ?\(\d+\)|[ _-]+copy(?: ?\d+)?)+(?=\.|$)|^copy of ", re.IGNORECASE)
_EXTENSIONS = re.compile(r"(?:\.(?:jsonl|json|txt|zip))+$", re.IGNORECASE)
_OUR_NAMES = re.compile(r"metricslab-(?:course|progress|work)(?:[ -]\d\d?)?")


class Account(NamedTuple):
    """Whose an LMS says that a file is. `download` is the folder of everyone's hand-ins."""

    name: str
    id: str
    download: PurePosixPath


def accounts_of(paths: Iterable[PurePosixPath], source_name: str) -> dict[PurePosixPath, Account]:
    """The account of each path that Moodle, Brightspace, Blackboard or Canvas named."""
    accounts, attempts = {}, {}
    like_canvas = defaultdict[PurePosixPath, dict[PurePosixPath, re.Match[str]]](dict)
    for path in paths:
        for depth, part in enumerate(path.parts):
            if found := _MOODLE.fullmatch(part) or _BRIGHTSPACE.fullmatch(part):
                accounts[path] = Account(found["name"], found["id"] or "", _above(path, depth))
                break
            if found := _BLACKBOARD.fullmatch(part):
                attempts[path] = Account(found["name"], "", _above(path, depth))
                break
            is_file = depth + 1 == len(path.parts) or part.lower().endswith(".zip")
            if is_file and (found := _CANVAS.fullmatch(part)):
                like_canvas[_above(path, depth)][path] = found
    usernames = _usernames(attempts.values())
    accounts |= {path: one._replace(name=usernames[one]) for path, one in attempts.items()}
    for download, matches in like_canvas.items():
        if _is_from_canvas(download.name or source_name, matches.values()):
            for path, found in matches.items():
                name = found["name"] or f"anon_{found['anonymous']}"
                accounts.setdefault(path, Account(name, found["id"] or "", download))
    return accounts


def _above(path: PurePosixPath, depth: int) -> PurePosixPath:
    return PurePosixPath(*path.parts[:depth])


def _usernames(attempts: Iterable[Account]) -> dict[Account, str]:
    """Both a username and an assignment can hold underscores, but only the second is shared."""
    assignments = defaultdict[object, dict[Account, list[str]]](dict)
    for attempt in attempts:
        words = attempt.name.split("_")
        assignments[attempt.download, words[0]][attempt] = words
    usernames: dict[Account, str] = {}
    for people in assignments.values():
        shared = posixpath.commonprefix([words[:-1] for words in people.values()])
        start = len(shared) if len(people) > 1 else 1
        usernames |= {attempt: "_".join(words[start:]) for attempt, words in people.items()}
    return usernames


def _is_from_canvas(folder_name: str, matches: Iterable[re.Match[str]]) -> bool:
    """Names such as lab_2026_10_ada fit too, but they repeat an id or all share one name."""
    found = {match.string: match for match in matches}.values()
    file_ids = [match["file"] for match in found if match["file"]]
    names = {match["name"] or match["anonymous"] for match in found}
    people = {(match["name"], match["id"]) for match in found if match["id"]}
    return (
        len(set(file_ids)) == len(file_ids)
        and len({id for _, id in people}) == len(people)
        and (len(names) > 1 or "submissions" in folder_name.lower())
    )


def original(path: PurePosixPath) -> tuple[str, ...]:
    """The same for a file and its copy, and for files in a folder and in its copy or zip."""
    return tuple(_bare(part).casefold() for part in path.parts)


def has_our_name(path: PurePosixPath) -> bool:
    """Whether it is still called what metricslab called it, which says nothing of whose it is."""
    return bool(_OUR_NAMES.fullmatch(_bare(path.name)))


def home_of(path: PurePosixPath) -> PurePosixPath:
    """The nearest folder above it that a person named."""
    return next(folder for folder in path.parents if not has_our_name(folder))


def short_name(path: PurePosixPath) -> PurePosixPath:
    """The part of the path that can name a person."""
    named = home_of(path) if has_our_name(path) else path
    parts = [_EXTENSIONS.sub("", part) or part for part in named.parts]
    # A zip often holds one folder of its own name.
    return PurePosixPath(*dict.fromkeys(parts)) if parts else path


def without_shared_folder(paths: Sequence[PurePosixPath]) -> list[str]:
    """Each path from the first folder in which they differ."""
    shared = posixpath.commonpath([path.parent for path in paths])
    return [str(path.relative_to(shared)) for path in paths]


def _bare(name: str) -> str:
    return _EXTENSIONS.sub("", _COPY_MARKS.sub("", name))
