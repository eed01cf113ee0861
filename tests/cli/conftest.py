from pathlib import Path

import pytest


@pytest.fixture
def disk_fills(monkeypatch):
    """From the call on, each file is cut short as it is written."""
    write_bytes = Path.write_bytes

    def write_half(path, data):
        write_bytes(path, data[: len(data) // 2])
        raise OSError(28, "No space left on device")

    return lambda: monkeypatch.setattr(Path, "write_bytes", write_half)
