"""Keep an instructor's own exercise from being recorded as one of the course's."""

import json
import sys
from functools import cache
from pathlib import Path

# "refused" has the ids of the first release. Any later one may already be in somebody's own
# notebook, which must go on working, so those are "renamed", like any with one of the "prefixes".
TAKEN = Path(__file__).with_name("taken_ids.json")


@cache
def _taken() -> dict[str, list[str]]:
    taken: dict[str, list[str]] = json.loads(TAKEN.read_text(encoding="utf-8"))
    return taken


def own_id(made: object, id: str) -> str:
    """The id under which something that is being made may keep its records."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_locals.get("self") is made:
        frame = frame.f_back
    # `dataclasses.replace` gives the same exercise, in other words.
    if frame.f_globals.get("__name__", "").partition(".")[0] in ("metricslab", "dataclasses"):
        return id
    if id in _taken()["refused"]:
        raise ValueError(
            f"The course has an exercise with the id {id!r}, and an answer to yours would count "
            f"for it. Choose another id, such as 'my_{id}'."
        )
    is_taken = id in _taken()["renamed"] or str(id).startswith(tuple(_taken()["prefixes"]))
    return f"own/{id}" if is_taken else id
