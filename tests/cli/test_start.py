import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import urlopen

import nbformat
import pytest
from jupyter_session import jupyter_server

from metricslab.authoring import NOTEBOOKS
from metricslab.cli import main, start
from metricslab.exercises import COURSE, catalog

SHIPPED = (
    2 * len(COURSE.all_lessons) + 3
)  # two copies of each, practice, checkpoints and the glossary


def test_start_copies_both_sets_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["start", "--no-launch"]) == 0
    folder = tmp_path / "metricslab-course"
    copied = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    lessons = {
        f"{place}{lesson.name}.ipynb"
        for lesson in COURSE.all_lessons
        for place in ("", "solutions/")
    }
    assert copied == lessons | {"practice.ipynb", "checkpoints.ipynb", "glossary.ipynb"}


def test_starting_again_leaves_a_learners_work_and_restores_what_was_deleted(tmp_path, capsys):
    folder = tmp_path / "mon cours d'été"
    main(["start", str(folder), "--no-launch"])
    own = {
        folder / "01_accuracy.ipynb": b"my notes",
        folder / "metricslab-progress.jsonl": b"mine\n",
    }
    for path, contents in own.items():
        path.write_bytes(contents)
    (folder / "05_f1.ipynb").unlink()
    main(["start", str(folder), "--no-launch"])
    assert {path: path.read_bytes() for path in own} == own
    assert (folder / "05_f1.ipynb").exists()
    assert f"(1 copied, {SHIPPED - 1} left as they were)" in capsys.readouterr().out


def edit(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook.cells)
    nbformat.write(notebook, path)


def run_and_save(cells):
    for cell in cells:
        cell.update({"execution_count": 1} if cell.cell_type == "code" else {})
    cells.append(nbformat.v4.new_code_cell(""))  # Shift+Enter in the last cell adds one


def type_an_answer(cells):
    cell = next(cell for cell in cells if "answer = ..." in cell.source)
    cell.source = cell.source.replace("...", "11")


@pytest.fixture
def old_lesson(tmp_path, monkeypatch):
    """A learner's lesson 00, and the package's newer one."""
    folder, package = tmp_path / "course", shutil.copytree(NOTEBOOKS, tmp_path / "package")
    main(["start", str(folder), "--no-launch"])
    edit(package / "00_start_here.ipynb", lambda cells: cells.pop())
    monkeypatch.setattr(start, "NOTEBOOKS", package)
    return folder / "00_start_here.ipynb", (package / "00_start_here.ipynb").read_bytes()


@pytest.mark.parametrize("use", [len, run_and_save], ids=["untouched", "only run"])
def test_an_unedited_lesson_is_updated(old_lesson, use, capsys):
    own, new = old_lesson
    edit(own, use)
    main(["start", str(own.parent), "--no-launch"])
    assert own.read_bytes() == new
    assert f"(0 copied, 1 updated, {SHIPPED - 1} left as they were)" in capsys.readouterr().out


@pytest.mark.parametrize("change", [type_an_answer, list.reverse, lambda cells: cells.pop(1)])
def test_an_edited_one_is_kept_and_the_advice_gets_the_new_one_beside_it(
    old_lesson, change, capsys
):
    own, new = old_lesson
    edit(own, change)
    before = own.read_bytes()
    main(["start", str(own.parent), "--no-launch"])
    assert own.read_bytes() == before
    assert "  00_start_here.ipynb\nTo get the new version beside yours, rename" in (
        capsys.readouterr().out
    )
    mine = own.rename(own.with_stem("mine"))
    main(["start", str(own.parent), "--no-launch"])
    assert (own.read_bytes(), mine.read_bytes()) == (new, before)
    assert "new version" not in capsys.readouterr().out


def test_a_notebook_that_names_no_edition_is_kept(old_lesson):
    own, _ = old_lesson
    own.write_text(json.dumps(json.loads(own.read_bytes()) | {"metadata": {}}), "utf-8")
    before = own.read_bytes()
    main(["start", str(own.parent), "--no-launch"])
    assert own.read_bytes() == before


@pytest.mark.parametrize("use", [run_and_save, type_an_answer])
def test_a_lesson_that_is_up_to_date_is_left_without_a_word(tmp_path, use, capsys):
    main(["start", str(tmp_path), "--no-launch"])
    edit(tmp_path / "00_start_here.ipynb", use)
    main(["start", str(tmp_path), "--no-launch"])
    assert capsys.readouterr().out.endswith(f"(0 copied, {SHIPPED} left as they were).\n")


def test_a_solution_whose_outputs_are_old_is_updated(tmp_path):
    main(["start", str(tmp_path), "--no-launch"])
    name = "solutions/00_start_here.ipynb"
    edit(tmp_path / name, lambda cells: cells[1].outputs.clear())
    main(["start", str(tmp_path), "--no-launch"])
    assert (tmp_path / name).read_bytes() == (NOTEBOOKS / name).read_bytes()


def test_several_starts_at_once_all_work(tmp_path):
    arguments = ["start", str(tmp_path), "--no-launch"]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(main, [arguments] * 4)) == [0] * 4
    copies = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert len(copies) == SHIPPED
    assert all(p.read_bytes() == (NOTEBOOKS / p.relative_to(tmp_path)).read_bytes() for p in copies)


def test_the_last_lesson_is_the_one_last_saved_or_answered_in(tmp_path, monkeypatch):
    progress = tmp_path / "metricslab-progress.jsonl"
    monkeypatch.setenv("METRICSLAB_PROGRESS", str(progress))
    main(["start", str(tmp_path), "--no-launch"])
    assert start.last_lesson(start.copy_lessons(tmp_path)) == "00_start_here.ipynb"
    catalog()["poi_tp"].check(6)
    edit(tmp_path / "05_f1.ipynb", run_and_save)
    os.utime(tmp_path / "05_f1.ipynb", (1, 1))
    assert start.last_lesson(start.copy_lessons(tmp_path)) == "02_confusion_matrix.ipynb"
    os.utime(progress, (0, 0))
    assert start.last_lesson(start.copy_lessons(tmp_path)) == "05_f1.ipynb"


def test_a_file_in_the_way_gets_a_message(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["start", str(tmp_path / "taken"), "--no-launch"]) == 1
    assert "is a file" in capsys.readouterr().err


def test_start_opens_jupyterlab_on_lesson_00(tmp_path):
    with jupyter_server(tmp_path / "été 1", start=True) as server:
        token = f"?token={server.token}"
        with urlopen(f"{server.url}/{token}") as page:
            assert "/lab/tree/00_start_here.ipynb" in page.url
        with urlopen(f"{server.url}/api/contents/00_start_here.ipynb{token}") as notebook:
            assert "Start here" in json.load(notebook)["content"]["cells"][0]["source"]


def test_progress_finds_the_default_folder_a_named_folder_or_a_file(tmp_path, monkeypatch, capsys):
    path = tmp_path / "metricslab-course" / "metricslab-progress.jsonl"
    monkeypatch.setenv("METRICSLAB_PROGRESS", str(path))
    catalog()["poi_tp"].check(6)
    monkeypatch.delenv("METRICSLAB_PROGRESS")
    monkeypatch.chdir(tmp_path)
    for place in ([], [str(path.parent)], [str(path)]):
        assert main(["progress", *place]) == 0
        assert "solved: poi_tp" in capsys.readouterr().out
    assert main(["progress", "nowhere"]) == 1
    assert "does not exist" in capsys.readouterr().err


@pytest.mark.parametrize("place", [".", "solutions"])
def test_start_inside_a_course_opens_it_and_never_nests_another(
    tmp_path, monkeypatch, capsys, place
):
    folder = tmp_path / "my course"
    main(["start", str(folder), "--no-launch"])
    before = set(folder.rglob("*"))
    monkeypatch.chdir(folder / place)
    assert main(["start", "--no-launch"]) == 0
    assert f"in {folder} (0 copied, {SHIPPED} left" in capsys.readouterr().out
    assert main(["start", "week 2", "--no-launch"]) == 1
    assert f"is inside your course, {folder}" in capsys.readouterr().err
    assert set(folder.rglob("*")) == before


def test_a_few_downloaded_lessons_are_not_a_course(tmp_path, monkeypatch):
    for name in ("00_start_here.ipynb", "04_thresholds.ipynb"):
        shutil.copy(NOTEBOOKS / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    assert main(["start", "--no-launch"]) == 0
    assert (tmp_path / "metricslab-course" / "05_f1.ipynb").exists()


def test_progress_reads_a_work_file(capsys):
    assert main(["progress", str(Path(__file__).parents[1] / "browser" / "work-v1.json")]) == 0
    assert "solved: first_check, which_data" in capsys.readouterr().out
