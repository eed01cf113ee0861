"""What the website takes from a lesson's source, and what its builder refuses."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from lesson_source import parts

from metricslab.exercises.lessons import LESSONS

SCRIPT = Path(__file__).parents[2] / "scripts" / "build_website.py"


@pytest.mark.parametrize("website", [False, True])
def test_the_notebook_and_the_website_each_have_their_own_instructions(website):
    text = " ".join(part.text for part in parts(LESSONS[0], website=website))
    assert ("Click the grey cell" in text) != website
    assert ("Python runs inside this page" in text) == website


def refusal(folder, **variables):
    pytest.importorskip("mdit_py_plugins", reason="the builder needs the website extra")
    done = subprocess.run(
        [sys.executable, SCRIPT, folder], env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    mine = tmp_path / "notebooks" / "mine.ipynb"
    mine.parent.mkdir()
    mine.write_text("my work")
    assert "has other files in it" in refusal(tmp_path)
    assert mine.read_text() == "my work"


def test_without_npm_it_says_so_and_writes_nothing(tmp_path):
    assert "needs `npm`" in refusal(tmp_path / "site", PATH=str(tmp_path))
    assert not (tmp_path / "site").exists()
