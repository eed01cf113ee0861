"""Put the file in place whole, or not at all, and never over somebody's work."""

import codecs
import zipfile
from pathlib import Path

from metricslab.course.quiz.items import Format
from metricslab.course.writing import write_whole


def check(path: Path, format: Format) -> None:
    """Refuse a bad path before any question is drawn."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Name a file, such as quiz{format.suffix}.")
    if path.suffix.lower() != format.suffix:
        raise ValueError(f"{format.name} needs a name that ends in {format.suffix}, not {path}.")
    if not path.parent.is_dir():
        raise ValueError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.exists() and not _may_be_replaced(path):
        raise ValueError(f"{path} exists, and is not a question bank. Name another file.")


def _may_be_replaced(path: Path) -> bool:
    """Progress files and notebooks are JSON, under any name. A class hands them in as a zip."""
    if not path.is_file():
        return False
    if zipfile.is_zipfile(path):
        try:
            with zipfile.ZipFile(path) as archive:
                return any(name.startswith("text2qti_") for name in archive.namelist())
        except zipfile.BadZipFile:
            return False
    with path.open("rb") as file:
        return not file.read(64).removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{")


def write(path: Path, data: bytes) -> None:
    """An error names this path, and not the partial file's."""
    try:
        write_whole(path, data)
    except OSError as error:
        raise OSError(f"Cannot write {path}: {error.strerror}.") from error
