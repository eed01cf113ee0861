"""The committed notebooks match their source, and run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from lesson_source import NOTEBOOKS, notebook, notebook_path
from notebook_checks import resolves, verdicts

from metricslab.checking import journal
from metricslab.exercises import COURSE

every_lesson = pytest.mark.parametrize("lesson", COURSE.all_lessons, ids=lambda lesson: lesson.name)
# test_prose.py runs every lesson's code, so a kernel for each can wait for the journeys.
every_lesson_in_a_kernel = pytest.mark.parametrize(
    "lesson",
    [
        pytest.param(lesson, id=lesson.name, marks=[pytest.mark.journey] * (lesson.number != "04"))
        for lesson in COURSE.all_lessons
    ],
)


def committed(lesson, solved):
    return nbformat.read(notebook_path(lesson, solved=solved), as_version=4)


def run_nbval(path, folder):
    """Run a copy in an empty folder, and return the records that it left there."""
    shutil.copy(path, folder)
    hidden = ("METRICSLAB_PROGRESS", "MPLBACKEND", "PYTEST_")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(hidden)}
    sanitise = Path(__file__).with_name("sanitise.cfg")
    options = ["-p", "nbval.plugin", "--nbval", "--nbval-current-env", "--nbval-sanitize-with"]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-qo", "addopts=", *options, sanitise, path.name],
        cwd=folder,
        env=environment | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert result.returncode == 0, result.stdout[-5000:] + result.stderr
    return journal.read(folder / journal.FILE_NAME).records


@every_lesson
@pytest.mark.parametrize("solved", [False, True], ids=["learner", "solved"])
def test_it_is_built_from_its_source(lesson, solved):
    def essentials(built):
        return built.metadata, [(c.id, c.cell_type, c.source, c.metadata) for c in built.cells]

    built = notebook(lesson, solved=solved)
    assert essentials(committed(lesson, solved)) == essentials(built), "run build_notebooks.py"


@every_lesson
def test_the_learner_copy_has_no_outputs_and_the_solved_copy_is_clean_and_small(lesson):
    assert not any(cell.get("outputs") for cell in committed(lesson, False).cells)
    outputs = [
        output for cell in committed(lesson, True).cells for output in cell.get("outputs", [])
    ]
    assert outputs
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert notebook_path(lesson, solved=True).stat().st_size < 500_000


@every_lesson_in_a_kernel
def test_untouched_it_shows_no_error_and_records_nothing(lesson, tmp_path):
    assert run_nbval(notebook_path(lesson, solved=False), tmp_path) == []


@every_lesson_in_a_kernel
def test_solved_it_shows_the_committed_outputs_all_correct_and_records_nothing(lesson, tmp_path):
    assert run_nbval(notebook_path(lesson, solved=True), tmp_path) == []
    assert verdicts(committed(lesson, True)) == ["Correct."] * len(lesson.exercises)


@pytest.mark.parametrize(
    "path",
    sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")]),
    ids=lambda p: f"{p.parent.name}/{p.stem}",
)
def test_every_link_resolves(path):
    prose = [c.source for c in nbformat.read(path, as_version=4).cells if c.cell_type == "markdown"]
    links = re.findall(r"\]\((?!https://)([^)]+)\)", "\n".join(prose))
    assert [
        link for link in links if not resolves(path.parent, re.sub("^(?=#)", path.name, link))
    ] == []


@every_lesson
def test_it_opens_by_saying_how_to_come_back(lesson):
    assert "Run All Cells" in committed(lesson, False).cells[0].source.split("\n\n")[1]
