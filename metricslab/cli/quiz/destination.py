"""Where a quiz may be written: never over somebody's work."""

from pathlib import Path

from metricslab.cli.quiz.formats import Format
from metricslab.core.writing import is_taken

_NAMES = (
    "A worksheet's name ends in .html, a Moodle bank's ends in .xml, and a Canvas bank's ends in "
    ".zip. For a PDF, open a worksheet and print it."
)


def check(path: Path, format: Format) -> None:
    """Refuse a bad path before any question is drawn."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Name a file, such as quiz{format.suffixes[0]}.")
    if path.suffix.lower() not in format.suffixes:
        raise ValueError(f"Cannot write {path} as {format.name}. {_NAMES}")
    if not path.parent.is_dir():
        raise ValueError(f"Cannot write {path}: there is no folder {path.parent}.")
    if is_taken(path) and not (path.is_file() and format.wrote(path)):
        raise ValueError(
            f"{path} exists, and is not a {format.holds} that metricslab wrote. Name another file."
        )
