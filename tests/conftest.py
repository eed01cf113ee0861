import os

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("lesson_checks")

os.environ.setdefault("MPLBACKEND", "agg")
# The tests run side by side, so threads within one of them would only compete.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def progress_file(tmp_path_factory, monkeypatch):
    """Every test has a progress file of its own, so that none touches a real one."""
    path = tmp_path_factory.mktemp("progress") / "progress.jsonl"
    monkeypatch.setenv("METRICSLAB_PROGRESS", str(path))
    return path
