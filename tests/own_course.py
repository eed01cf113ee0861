"""An instructor's course as tests use it: written to a folder, started, and taken in a kernel."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from notebook_checks import resolves

from metricslab.cli import main

ROOT = Path(__file__).resolve().parents[1]
EXAMPLE = ROOT / "examples" / "two_weeks"
MANUAL = (ROOT / "docs" / "own-course.md").read_text(encoding="utf-8")


def example_in(folder):
    """A copy that a test may change. Returns its course file."""
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("__pycache__"))
    return folder / "course.toml"


def follow_the_manual(folder):
    course, lesson = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    (code,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    (folder / "triage").mkdir(parents=True)
    files = {"course.toml": course, "triage/lesson.toml": lesson, "triage/__init__.py": code}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "course.toml"


def start(folder, course=None):
    return main(
        ["start", str(folder), "--no-launch", *(["--course", str(course)] if course else [])]
    )


def printed(folder, code):
    """What this prints in a new Python, in the learner's folder."""
    script = f"from metricslab.exercises import *\n{code}"
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


def prose(path):
    cells = nbformat.read(path, as_version=4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def dangling_links(folder):
    """In the prose and the outputs of every notebook there."""
    link = re.compile(r'(?:\]\(|href=\\")((?:\.\./)?\w+\.ipynb[^)"\\]*)')
    return [
        (path.name, found)
        for path in folder.rglob("*.ipynb")
        for found in link.findall(path.read_text(encoding="utf-8"))
        if not resolves(path.parent, found)
    ]
