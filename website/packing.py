"""Thousands of replies differ only in their numbers, so the words of each kind are sent once."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

_NUMBER = re.compile(r"([-.(]*\d(?:[-\d.,%/*+() ]*[\d%)])?)")  # or a sum
GAP = "\0"  # which JSON never holds as it is


def packed(entries: Iterable[tuple[list[Any], dict[str, Any]]]) -> dict[str, Any]:
    """Each kind is a request and its reply as JSON, with gaps, and the rows that fill them.

    A gap is the number of its column, between two `GAP`s. Columns that are equal are sent once.
    """
    kinds = defaultdict[tuple[str, ...], list[list[str]]](list)
    for request, reply in {_json(request): _json(reply) for request, reply in entries}.items():
        pieces = _NUMBER.split(f"{request}\n{reply}")
        kinds[tuple(pieces[::2])].append(pieces[1::2])
    return {"kinds": [_kind(words, rows) for words, rows in kinds.items()]}


def _kind(words: tuple[str, ...], rows: list[list[str]]) -> list[str]:
    columns: dict[tuple[str, ...], int] = {}
    text = words[0]
    for column, after in zip(zip(*rows, strict=True), words[1:], strict=True):
        is_fixed = len(set(column)) == 1
        text += column[0] if is_fixed else f"{GAP}{columns.setdefault(column, len(columns))}{GAP}"
        text += after
    return [*text.split("\n"), ";".join("|".join(row) for row in zip(*columns, strict=True))]


def _json(value: object) -> str:
    """As the browser writes it."""
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
