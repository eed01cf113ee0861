"""Write a web page that stands alone."""

import os
from html import escape
from pathlib import Path


def save_page(path: str | os.PathLike[str], *, title: str, style: str, body: str) -> None:
    """Replace a web page that is there already, but no other kind of file."""
    file = Path(path).expanduser()
    if file.exists() and file.suffix.lower() not in (".html", ".htm"):
        raise FileExistsError(
            f"{file} is there already, and is not a web page. Name a file that ends in .html."
        )
    page = (
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style></head>"
        f"<body><main>{body}</main></body></html>\n"
    )
    file.write_bytes(page.encode("utf-8", "replace"))
