from pathlib import Path

import pytest

from metricslab.exercises import COURSE
from metricslab.learning.generator import Generator


@pytest.fixture
def add_kind(monkeypatch):
    """Give the course a kind of practice, named made_up."""

    def add(recipe):
        lesson = COURSE.by_topic["accuracy"]
        monkeypatch.setitem(COURSE.lesson_of_kind, "made_up", lesson)
        monkeypatch.setitem(vars(lesson), "generators", [Generator("made_up", recipe)])

    return add


@pytest.fixture
def disk_fills(monkeypatch):
    """From the call on, each file is cut short as it is written."""
    write_bytes = Path.write_bytes

    def write_half(path, data):
        write_bytes(path, data[: len(data) // 2])
        raise OSError(28, "No space left on device")

    return lambda: monkeypatch.setattr(Path, "write_bytes", write_half)
