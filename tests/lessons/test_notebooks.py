"""The committed notebooks match their source, and run."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from notebook_checks import resolves, verdicts

from metricslab.authoring import NOTEBOOKS
from metricslab.authoring.lesson_source import notebook, notebook_path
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


def words_of(cells):
    """Each output's text, without what depends on the machine."""
    texts = (
        output.get("text") or {kind: output.data.get(kind) for kind in ("text/plain", "text/html")}
        for cell in cells
        for output in cell.get("outputs", [])
    )
    return [re.sub(r"0x[0-9a-f]+|Image\(value=b.*|<Figure size .*?>", "", str(t)) for t in texts]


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
def test_untouched_it_has_no_error_solved_it_is_as_committed_and_neither_records(
    lesson, tmp_path, monkeypatch
):
    monkeypatch.delenv("METRICSLAB_PROGRESS")
    monkeypatch.delenv("MPLBACKEND")
    both, solved = committed(lesson, False), committed(lesson, True)
    # One kernel runs both, since starting it and its imports take longer than a lesson does.
    both.cells += [nbformat.v4.new_code_cell("%reset -f"), *committed(lesson, True).cells]
    for number, cell in enumerate(both.cells):
        cell.id = str(number)
    NotebookClient(both, coalesce_streams=True).execute(cwd=tmp_path)
    assert not (tmp_path / journal.FILE_NAME).exists()
    assert words_of(both.cells[-len(solved.cells) :]) == words_of(solved.cells)
    assert verdicts(solved) == ["Correct."] * len(lesson.exercises)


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


@every_lesson
def test_no_bare_tuple_stands_in_for_a_sentence(lesson):
    outputs = (one for cell in committed(lesson, True).cells for one in cell.get("outputs", []))
    plain = [
        one.data["text/plain"] for one in outputs if set(one.get("data", ())) == {"text/plain"}
    ]
    assert [text for text in plain if text.startswith(("(", "{", "np."))] == []
