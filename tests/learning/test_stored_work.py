"""A file that the released course wrote: every misconception, long options, and own exercises."""

import json
import shutil
from pathlib import Path

import pytest

from metricslab.checking import Choice, Number, Prediction, journal
from metricslab.checking.form import Form
from metricslab.checking.records import Record
from metricslab.cli import main
from metricslab.exercises import COURSE, catalog, progress
from metricslab.learning.built_in import BuiltIn
from metricslab.learning.course import Course
from metricslab.learning.progress import Progress

STORED = Path(__file__).with_name("progress-07561e6.jsonl")
LINES = STORED.read_bytes().splitlines(keepends=True)


def counted(path, course=COURSE):
    return Progress(course, journal.read(path).records).mistakes


def test_every_stored_name_counts_as_a_declared_misconception():
    strays = [name for name in counted(STORED) if not hasattr(name, "id")]
    assert strays == [], "A label that is reworded goes in former_names.toml."
    assert len(counted(STORED)) == 299


def test_twins_count_as_one(progress_file):
    twins = [f"the {word}formula used on scores that are not calibrated" for word in ("", "cost ")]
    for id, name in zip(["project_threshold", "two_teams_thresholds"], twins, strict=True):
        journal.write(Record(id, "wrong", "1", (name,), None))
    assert f"- {twins[1]} (2 times)" in str(progress())


def test_a_label_can_be_reworded_without_splitting_what_is_stored_now(progress_file, tmp_path):
    catalog()["poi_precision"].check("6/8")
    folder = shutil.copytree(COURSE.lessons[0].folder.parent, tmp_path / "exercises")
    declared = folder / "precision_recall" / "lesson.toml"
    declared.write_text(declared.read_text("utf-8").replace("recall exchanged", "R"), "utf-8")
    course = Course(folder / "course.toml", BuiltIn(folder, "metricslab.exercises"))
    assert counted(progress_file, course) == {"precision and R": 1}


def test_every_stored_pick_comes_back_with_the_verdict_that_it_had(progress_file):
    for line in LINES:
        stored = json.loads(line)
        if isinstance(exercise := catalog().get(stored["exercise"]), Choice):
            progress_file.write_bytes(line)
            values = Form(exercise).open_view().values
            assert values, f"{stored['answer']!r} goes in former_names.toml."
            verdict = exercise.mark(exercise.from_fields(values))
            assert (verdict.status, [*verdict.mistakes]) == (stored["event"], stored["mistakes"])
            words = "; ".join(values[0] if isinstance(values[0], list) else values)
            if stored["answer"] not in exercise.former_words:
                assert Record(exercise.id, stored["event"], words).key == stored["key"]


@pytest.mark.parametrize("id", ["alarm", "auc_with_ties"])
def test_an_instructors_exercise_comes_back_solved_and_is_not_counted_twice(id, progress_file):
    progress_file.write_bytes(b"".join(LINES[-3:]))
    own = Number(id, "?", data=0, answer=lambda _: 4)
    assert "Correct" in own.ask().open_view().verdict
    own.check(4)
    states = Progress(COURSE, journal.read(progress_file).records).states
    assert sorted(states) == ["alarm", "own/auc_with_ties"]
    assert "You predicted: down" in str(Prediction("hunch", "?", options=[], outcome="").reveal())


def test_work_on_a_removed_exercise_opens_whole_and_is_nobodys_own(progress_file, capsys):
    """Lesson 10 had `sorter_kappa`, and lesson 16 had `only_flags_labelled`."""
    stored = [line for line in LINES if b'"only_flags_labelled"' in line]
    stored += [Record("sorter_kappa", "correct", "0.5").line(), Record("poi_tp", "correct").line()]
    progress_file.write_bytes(b"".join(stored))
    contents = journal.read(progress_file)
    assert (len(contents.records), contents.damaged) == (len(stored), 0)
    assert set(Progress(COURSE, contents.records).states) == {
        *("only_flags_labelled", "sorter_kappa", "poi_tp")
    }
    assert "02 The confusion matrix: 1 of 18" in str(progress())
    main(["summary", str(progress_file.parent)])
    assert "sorter_kappa" not in capsys.readouterr().out
    assert progress_file.read_bytes() == b"".join(stored)


def test_what_the_release_asked_is_still_asked_or_is_retired_in_the_changelog():
    answered = {r.exercise for r in journal.read(STORED).records if r.event != "prediction"}
    gone = {id for id in answered - catalog().keys() if "/" not in id} - {"alarm"}
    assert gone
    assert gone <= COURSE.retired
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text(encoding="utf-8")
    removed = COURSE.retired - COURSE.misconceptions.keys()
    assert [id for id in removed if f"`{id}`" not in changelog] == []
