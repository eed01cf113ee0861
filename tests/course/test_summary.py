import csv
import os
import subprocess
import sys

import pytest

from metricslab.checking.records import Record
from metricslab.course import main
from metricslab.exercises.lessons import LESSONS

SWAP = Record("poi_precision", "wrong", "0.75", ("swapped", "another candidate"))
RIGHT = Record("poi_precision", "correct", "0.67")


def hand_in(folder, name, *records):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join(record.line() for record in records))
    return path


def summary(capsys, *arguments):
    assert main(["summary", *map(str, arguments)]) == 0
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["learner"]: row for row in csv.DictReader(file)}


@pytest.fixture
def room(tmp_path):
    folder = tmp_path / "handed in"
    hand_in(folder, "ada.jsonl", SWAP, SWAP._replace(answer="3/4"), RIGHT)
    hand_in(
        folder, "group 2/Zoë.txt", SWAP, Record("poi_tp", "solution"), Record("poi_tp", "correct")
    )
    hand_in(folder, "group 2/李", RIGHT, *(Record(e.id, "correct") for e in LESSONS[0].exercises))
    return folder


def test_it_shows_completion_the_hardest_exercises_and_misconceptions(room, capsys):
    lines = summary(capsys, room)
    assert lines[0] == "Learners: 3"
    assert "00 Start here 1 1 33%" in lines
    assert "03 Precision and recall 3 0 4%" in lines
    assert lines.index("2 of 3 3.2 poi_precision") + 1 == lines.index("1 of 1 2.5 poi_tp")
    assert lines[-2:] == ["Most common misconceptions (learners who made each)", "2 swapped"]


def test_the_csv_has_a_row_per_learner(room, tmp_path, capsys):
    summary(capsys, room, "--csv", tmp_path / "out.csv")
    table = rows(tmp_path / "out.csv")
    assert list(table) == ["ada.jsonl", "group 2/Zoë.txt", "group 2/李"]
    columns = [
        "solved",
        "solved after seeing the solution",
        "tried",
        "02_confusion_matrix",
        "commonest mistake",
    ]
    assert [table["group 2/Zoë.txt"][column] for column in columns] == [
        "0",
        "1",
        "1",
        "1",
        "swapped",
    ]


@pytest.mark.parametrize(
    "name", ["=1+1", "+a", "-a", "@SUM(A1)", " =a", "007", "1-2", "1e5", "TRUE"]
)
def test_names_stay_text_in_a_spreadsheet(name, tmp_path, capsys):
    hand_in(tmp_path / "in", name, Record("x", "wrong", "", (name,)))
    summary(capsys, tmp_path / "in", "--csv", tmp_path / "out.csv")
    assert rows(tmp_path / "out.csv")[f"'{name}"]["commonest mistake"] == f"'{name}"


def test_a_file_cannot_steer_the_terminal(tmp_path, capsys):
    hand_in(tmp_path, "a", Record("x", "wrong", "", ("\x1b[2J\ud800",)))
    assert "1 \\x1b[2J\\ud800" in summary(capsys, tmp_path)


def test_other_files_are_named_and_skipped(room, capsys):
    (room / "essay.pdf").write_bytes(bytes(range(256)))
    (room / "empty").touch()
    (room / "lesson.ipynb").write_text('{\n"version": "3.11"\n}', encoding="utf-8")
    (room / "future").write_text('{"version": 2}', encoding="utf-8")
    os.truncate(hand_in(room, "huge", RIGHT), 50_000_001)
    hand_in(room, ".ipynb_checkpoints/ada-checkpoint.jsonl", RIGHT)
    with (room / "ada.jsonl").open("ab") as file:
        file.write(b"torn")
    lines = summary(capsys, room)
    assert lines[0] == "Learners: 3"
    for name in ("essay.pdf", "empty", "lesson.ipynb"):
        assert f"Skipped {name}: it is not a progress file (JSON lines, in UTF-8)." in lines
    assert "Skipped huge: it is over 50 MB." in lines
    assert "Skipped future: it seems to be from a newer metricslab." in lines
    assert any(line.startswith("Not counted in ada.jsonl: 1 damaged") for line in lines)


def test_the_csv_never_replaces_a_learners_file(room, capsys):
    before = (room / "ada.jsonl").read_bytes()
    assert main(["summary", str(room), "--csv", str(room / "ada.jsonl")]) == 1
    assert "a learner's progress" in capsys.readouterr().err
    assert (room / "ada.jsonl").read_bytes() == before


def test_a_missing_or_empty_folder_gets_a_message(tmp_path, capsys):
    assert main(["summary", str(tmp_path / "nowhere")]) == main(["summary", str(tmp_path)]) == 1
    errors = capsys.readouterr().err
    assert "is not a folder" in errors
    assert "no progress files" in errors


def test_a_console_that_knows_only_ascii(room):
    (room / "é.pdf").touch()
    command = [sys.executable, "-m", "metricslab", "summary", room]
    assert b"Skipped \\xe9.pdf" in subprocess.check_output(
        command, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )


def test_slips_of_arithmetic_are_no_misconceptions(tmp_path, capsys):
    slip = Record("poi_f1", "wrong", "41", ("brackets left out",))
    hand_in(tmp_path / "room", "ada", slip, slip._replace(answer="42"), SWAP)
    text = " ".join(summary(capsys, tmp_path / "room", "--csv", tmp_path / "class.csv"))
    assert ("swapped" in text, "poi_f1" in text, "brackets" in text) == (True, True, False)
    assert "swapped" in rows(tmp_path / "class.csv")["ada"].values()
