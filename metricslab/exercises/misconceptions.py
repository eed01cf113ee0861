"""Where each named misconception is taught, and what to teach again."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from metricslab.exercises.lessons import WITH_PRIMER, Lesson


class Remedy(NamedTuple):
    """`line` states the right idea in a sentence."""

    lesson: Lesson
    line: str


@cache
def remedies() -> dict[str, Remedy]:
    """By the misconception's name. An instructor's own names are not here."""
    lines = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: Remedy(lesson, line)
        for lesson in WITH_PRIMER
        for name, line in lines.get(lesson.topic, {}).items()
    }
