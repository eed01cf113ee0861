"""Write a file whole, or not at all."""

import secrets
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """A rename within one folder either happens or does not."""
    partial = path.with_name(f".{secrets.token_hex(4)}.copying")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
