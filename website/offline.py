"""What lets the site work with no network."""

from pathlib import Path


def add(work: Path, site: Path) -> None:
    """To a site that is otherwise complete."""
