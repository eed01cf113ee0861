"""Build a course's notebooks from their source. The full course's come ready built."""

from pathlib import Path

_IN_A_WHEEL = Path(__file__).resolve().parent / "notebooks"
NOTEBOOKS = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_WHEEL.parents[2] / "notebooks"
