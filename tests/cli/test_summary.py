import csv
import os
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from metricslab.checking.records import Record
from metricslab.cli import main
from metricslab.exercises import COURSE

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
    hand_in(
        folder, "group 2/李", RIGHT, *(Record(e.id, "correct") for e in COURSE.lessons[0].exercises)
    )
    return folder


def test_it_shows_completion_the_hardest_exercises_and_misconceptions(room, capsys):
    lines = summary(capsys, room)
    assert lines[0] == "Learners: 3"
    assert "00 Start here 1 1 33%" in lines
    assert "03 Precision and recall 3 0 4%" in lines
    assert lines.index("2 of 3 3.2 poi_precision") + 1 == lines.index("1 of 1 2.5 poi_tp")
    assert f"Nobody has started lessons 04 to {COURSE.lessons[-1].number}." in lines
    assert lines[2:6] == [
        "What to teach again (learners who showed each misconception)",
        "2 swapped",
        "Made in exercise 3.2.",
        "",
    ]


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
    row = rows(tmp_path / "out.csv")[f"'{name}"]
    assert row["commonest mistake"] == row["name"] == row["files"] == f"'{name}"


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
        assert (
            f"Skipped {name}: it is not a progress file (JSON lines, in UTF-8) or a zip." in lines
        )
    assert "Skipped huge: it is over 50 MB." in lines
    assert "Skipped future: it seems to be from a newer metricslab." in lines
    assert any(line.startswith("Not counted in ada.jsonl: 1 damaged") for line in lines)


def test_the_csv_never_replaces_a_learners_file(room, capsys):
    before = (room / "ada.jsonl").read_bytes()
    assert main(["summary", str(room), "--csv", str(room / "ada.jsonl")]) == 1
    assert "is not a summary that metricslab wrote" in capsys.readouterr().err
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


def sitting(when, *marks):
    kinds = ("precision", "recall", "baseline")
    return [
        Record(f"checkpoint/1/{when}/{kind}", "correct" if mark else "wrong", "1")
        for kind, mark in zip(kinds, marks, strict=True)
    ]


@pytest.fixture
def term(tmp_path):
    folder, named = tmp_path / "term", ("precision and recall exchanged",)
    hand_in(
        folder,
        "ada",
        *sitting("before", 0, 0, 1),
        *sitting("after", 1, 1, 1),
        Record("practice/recall/1", "wrong", "1", named),
        Record("practice/recall/1", "correct", "2"),
        Record("practice/precision/2", "correct", "2"),
        Record("clinic", "wrong", "1", ("<i>queue</i> counted",)),
        Record("clinic", "correct", "2"),
        Record("a_guess", "prediction", "1: Up"),
    )
    hand_in(
        folder,
        "bea",
        *sitting("before", 1, 0, 1),
        *sitting("after", 1, 0, 0),
        Record("poi_precision", "wrong", "1", named),
        Record("practice/recall/5", "correct", "2"),
        Record("clinic", "wrong", "1", ("<i>queue</i> counted",)),
    )
    hand_in(
        folder, "cy & 'di'", *sitting("after", 1, 1, 1), Record("clinic", "correct", "2"), RIGHT
    )
    return folder


def test_a_misconception_has_its_lesson_and_line_or_the_instructors_exercise(term, capsys):
    text, line = " ".join(summary(capsys, term)), "Precision is a share of what was flagged"
    assert f"2 precision and recall exchanged Lesson 03 Precision and recall: {line}" in text
    assert "2 <i>queue</i> counted Made in your exercise clinic." in text


def test_before_and_after_are_compared_only_on_those_who_took_both(term, capsys):
    assert (
        "Part I: 2 learners took it before, and 3 after. For the 2 who took both, the mean went "
        "from 1.5 to 2.0 right of 3: 1 rose, 1 fell and 0 stayed the same. "
        "1 of 2 wrong after: 03 Precision and recall A phone app was tested on 94 mushrooms. […] "
        "The positive class is “poisonous”, so “flagged” means “called poisonous”. What is the "
        "recall? 1 of 2 wrong after: 01 Accuracy, and where it fails A shop's model looks for fake "
        "reviews. Of the 1,500 reviews in its test data, 290 are fake. What accuracy would it get "
        "by flagging nothing? Before and after"
    ) in " ".join(summary(capsys, term))


def test_sittings_by_different_learners_are_not_compared(tmp_path, capsys):
    hand_in(tmp_path, "ada", *sitting("before", 0, 0, 0))
    hand_in(tmp_path, "bea", *sitting("after", 1, 1, 0))
    text = " ".join(summary(capsys, tmp_path, "--html", tmp_path / "out.html"))
    assert "Nobody took both, so they are not compared. The mean after was 2.0 right of 3." in text


def test_practice_and_the_instructors_own_exercises_are_shown(term, capsys):
    assert summary(capsys, term)[-6:] == [
        "Practice learners questions right first time",
        "03 Precision and recall 2 3 67%",
        "",
        "Your own exercises tried solved right first time",
        "clinic 3 2 1",
        "commonest mistake: <i>queue</i> counted",
    ]


def test_the_csv_has_the_documented_columns(term, tmp_path, capsys):
    summary(capsys, term, "--csv", tmp_path / "out.csv")
    ada, _, cy = rows(tmp_path / "out.csv").values()
    states = ["solved", "solved after seeing the solution", "tried", "untouched"]
    first = ["learner", "name", "files", *states, *(one.name for one in COURSE.all_lessons)]
    assert list(ada)[: len(first)] == first
    assert (ada["name"], ada["solved"], ada["tried"], cy["solved"]) == ("ada", "0", "0", "1")
    rest = ",".join(list(ada.values())[len(first) :])
    assert rest == f"2,1,1,3,,,,,{ada['commonest mistake']},1,solved"
    assert (cy["checkpoint 1 before"], cy["checkpoint 1 after"]) == ("", "3")


class Page(HTMLParser):
    """A table inside a question is part of its cell."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.rows, self.in_cell = set(), set(), [], False
        self.in_question = False
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.addresses |= {value for name, value in attrs if name in ("src", "href")}
        if self.in_cell and tag == "details":
            self.in_question = True
        elif self.in_question:
            return
        elif tag == "tr":
            self.rows.append([])
        elif tag in ("th", "td"):
            self.rows[-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_question &= tag != "details"
        self.in_cell &= self.in_question or tag not in ("th", "td")

    def handle_data(self, data):
        if self.in_cell:
            self.rows[-1][-1] += data


def test_the_page_shows_learners_against_lessons_in_signs_and_numbers(room, tmp_path, capsys):
    summary(capsys, room, "--html", tmp_path / "out.html")
    page = Page(tmp_path / "out.html")
    top = next(place for place, row in enumerate(page.rows) if row[0] == "Learner")
    assert page.rows[top][1] == "00 Start here (3)"
    assert page.rows[top + 1 : top + 4] == [
        ["group 2/李", "✓", "", "", "1", "4", "0"],
        ["ada", "", "", "", "1", "1", "0"],
        ["group 2/Zoë", "", "", "1", "0", "1", "1"],
    ]


def test_the_page_stands_alone_and_names_stay_text(term, tmp_path, capsys):
    hand_in(term, "eve", Record("<script>", "wrong", "", ("<img src=x>\ud800",)))
    (term / "&lt;.pdf").touch()
    summary(capsys, term, "--html", tmp_path / "out.html")
    page = Page(tmp_path / "out.html")
    assert page.tags.isdisjoint({"script", "img", "i", "link"})
    assert all(address.startswith("#") for address in page.addresses)
    assert ["<script>", "<img src=x>\\ud800", "1", "0", "0"] in page.rows
    (recall,) = (row for row in page.rows if "What is the recall?" in row[0])
    assert recall[0].startswith("03 Precision and recall A phone app")
    assert recall[1:] == ["0 of 2", "1 of 2"]
    assert all(words in recall[0] for words in ("223 parts", "94 mushrooms", "really edible"))
    assert "cy & 'di'" in [row[0] for row in page.rows]
    assert "Skipped &amp;lt;.pdf" in (tmp_path / "out.html").read_text(encoding="utf-8")
