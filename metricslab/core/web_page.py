"""Write a web page that stands alone."""

import os
from html import escape
from pathlib import Path

from metricslab.core.writing import is_taken, write_whole

SUFFIXES = (".html", ".htm")
_START = (
    '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1"><title>'
)
_MIDDLE, _END = "</style></head><body><main>", "</main></body></html>\n"


def save_page(path: str | os.PathLike[str], *, title: str, style: str, body: str) -> None:
    """Replace a page that this wrote earlier, but no other file."""
    file = Path(path).expanduser()
    is_html = file.suffix.lower() in SUFFIXES
    if is_taken(file) and not (is_html and _is_ours(file)):
        raise FileExistsError(
            f"{file} is there already, and is not a web page that metricslab wrote. "
            "Name a new file that ends in .html."
        )
    if not is_html:
        raise ValueError(
            f"This writes a web page, so the name must end in .html, and {file.name} does not. "
            "For a PDF, open the page and print it."
        )
    page = f"{_START}{escape(title)}</title><style>{style}{_MIDDLE}{body}{_END}"
    write_whole(file, page.encode("utf-8", "replace"))


def _is_ours(file: Path) -> bool:
    page = file.read_text("utf-8", "replace") if file.is_file() else ""
    return page.startswith(_START) and _MIDDLE in page and page.endswith(_END)
