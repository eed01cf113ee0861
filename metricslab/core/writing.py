"""Write a file whole, or not at all."""

import secrets
import shutil
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """A rename within one folder either happens or does not. A link is written through."""
    file = path.resolve()
    partial = file.with_name(f".{secrets.token_hex(4)}.copying")
    try:
        partial.write_bytes(data)
        if file.exists():
            shutil.copymode(file, partial)
        partial.replace(file)
    except OSError as error:  # it would name the partial file
        raise type(error)(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        partial.unlink(missing_ok=True)


def is_taken(path: Path) -> bool:
    """Whether writing there would destroy something. An empty file holds nothing."""
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)
