"""Read the TOML files that an instructor writes, and say where one is wrong."""

import tomllib
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from metricslab.checking.markup import listed

Table = dict[str, Any]
_IN_WORDS = {
    str: "text in quotes",
    int: "a whole number",
    list: "a list in [brackets]",
    dict: "a table",
}


class CourseError(ValueError):
    """A fault in a course's files. Its message begins with the place."""

    def __init__(self, place: object, fault: str) -> None:
        super().__init__(f"{place}: {fault}")


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise CourseError(file, f"{error.strerror}.") from None
    except UnicodeDecodeError:
        raise CourseError(file, "save it as plain text, in UTF-8.") from None


def read_toml(file: Path) -> Table:
    try:
        return tomllib.loads(read_text(file))
    except tomllib.TOMLDecodeError as error:
        raise CourseError(file, f"this is not valid TOML. {error}.") from None


def checked(place: object, table: object, keys: Mapping[str, type], *needed: str) -> Table:
    """The table, if it has only these keys and all that are needed. Its texts are on one line."""
    if not isinstance(table, dict):
        raise CourseError(place, f"this must be a table, with {listed(list(needed))}.")
    for key, value in table.items():
        if key not in keys:
            raise CourseError(place, f"there is no setting {key!r}. {suggestion(key, keys)}")
        if type(value) is not keys[key]:
            raise CourseError(place, f"{key} must be {_IN_WORDS[keys[key]]}.")
    tidy = {k: " ".join(v.split()) if isinstance(v, str) else v for k, v in table.items()}
    if missing := [key for key in needed if not tidy.get(key)]:
        raise CourseError(place, f"{missing[0]} is missing or empty.")
    return tidy


def suggestion(word: str, known: Collection[str]) -> str:
    if close := get_close_matches(word, list(known), n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Choose from {listed(list(known))}."
