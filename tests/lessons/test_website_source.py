"""What the website takes from a lesson's source, and what its builder refuses."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from metricslab.authoring.lesson_parts import Part
from metricslab.authoring.lesson_source import notebook, parts
from metricslab.exercises import COURSE
from website.kernel.notebooks import work_in

SCRIPT = Path(__file__).parents[2] / "scripts" / "build_website.py"


@pytest.mark.parametrize("website", [False, True])
def test_the_notebook_and_the_website_each_have_their_own_instructions(website):
    text = " ".join(part.text for part in parts(COURSE.lessons[0], website=website))
    assert ("Click the grey cell" in text) != website
    assert ("Python runs inside this page" in text) == website


@pytest.mark.parametrize("lesson", COURSE.all_lessons, ids=lambda lesson: lesson.name)
def test_an_untouched_notebook_holds_no_work_and_an_edit_to_a_units_cell_is_work(lesson):
    cells = [
        {**cell, **cell.metadata.get("metricslab", {})}
        for cell in notebook(lesson, solved=False).cells
    ]
    assert work_in(cells) == {}
    for cell in (cell for cell in cells if cell["id"] == "unit-1"):
        cell["source"] += " My note."
        assert work_in(cells) == {"unit-1": {"draft": cell["source"]}}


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


def built(*cells):
    """A page of these cells, as the builder makes it. One may be an editable `Part`."""
    pytest.importorskip("mdit_py_plugins", reason="the builder needs the website extra")
    from website.running import PageRunner

    setup = "from types import SimpleNamespace\nfrom sklearn.metrics import accuracy_score"
    return PageRunner("page").page(
        [cell if isinstance(cell, Part) else Part("code", cell) for cell in (setup, *cells)]
    )


def in_the_browser(page, expression):
    from website.kernel.cells import Cell, Cells

    last = Cell("last", expression)
    given = {"_built": lambda file: pickle.loads(page.values[file])}
    return Cells([*(code.cell for code in page.cells), last], given).value_at(last, expression)


def test_what_a_library_changes_in_place_reaches_the_browser():
    page = built("r = SimpleNamespace()", "r.acc = accuracy_score([0, 1], [0, 0])")
    assert "accuracy_score(" not in page.cells[-1].cell.code
    assert in_the_browser(page, "r.acc") == 0.5


@pytest.mark.parametrize(
    ("cells", "fault"),
    [
        (["class R: ...\nr = R()", "r.acc = accuracy_score([0], [0])"], "gives `r` another value"),
        (["a = []", "b = a", "b.append(accuracy_score([0], [0]))"], "gives `a` another value"),
        (
            ["import random\nrandom.seed(0)", "x = random.random()", "y = random.random()"],
            "another",
        ),
        ([Part("code", "y = [0]", name="mine"), "print(accuracy_score(y, y))"], "cannot follow"),
    ],
)
def test_the_build_fails_if_the_browser_would_differ_from_the_notebook(cells, fault):
    with pytest.raises(Exception, match=fault):
        built(*cells)
