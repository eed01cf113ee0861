"""A path, as it is typed on a command line."""

from pathlib import Path


def as_path(text: str) -> Path:
    return Path(text).expanduser()
