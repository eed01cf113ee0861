"""Where a bank may be written: never over somebody's work."""

from pathlib import Path

from metricslab.cli.quiz.items import Format
from metricslab.core.writing import is_taken


def check(path: Path, format: Format) -> None:
    """Refuse a bad path before any question is drawn."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Name a file, such as quiz{format.suffix}.")
    if path.suffix.lower() != format.suffix:
        raise ValueError(f"{format.name} needs a name that ends in {format.suffix}, not {path}.")
    if not path.parent.is_dir():
        raise ValueError(f"Cannot write {path}: there is no folder {path.parent}.")
    if is_taken(path) and not (path.is_file() and format.wrote(path)):
        raise ValueError(
            f"{path} exists, and is not a question bank that metricslab wrote. Name another file."
        )
