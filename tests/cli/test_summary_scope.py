"""`summary` with `--lessons`, `--since` and `--course`."""

import csv
import html
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

import pytest

from metricslab.checking.records import Record
from metricslab.cli import main

EXAMPLE = Path(__file__).parents[2] / "examples" / "two_weeks"
TWO_WEEKS = EXAMPLE / "course.toml"
EARLY, LATE, SINCE = "2026-10-01T12:00:00Z", "2026-10-09T12:00:00Z", ("--since", "2026-10-05")
SWAP, POSITIVE = "precision and recall exchanged", "the wrong positive class"
UNDER = "under-triage as a share of all patients"


def right(id):
    return Record(id, "correct", "1")


def wrong(id, *names, answer="0"):
    return Record(id, "wrong", answer, names)


def form(when, **marks):
    return [(right if m else wrong)(f"checkpoint/1/{when}/{kind}") for kind, m in marks.items()]


def at(time, *records):
    lines = (json.loads(record.line()) | {"time": time} for record in records)
    return "".join(
        f"{json.dumps({k: v for k, v in one.items() if v is not None})}\n" for one in lines
    )


def on_one_line(text):
    return " ".join(text.split())


class Summary(NamedTuple):
    text: str
    page: str
    rows: dict[str, dict[str, str]]

    def says(self, words):
        assert (words in self.text) == (words in self.page), words
        return words in self.text

    def cells(self, name, *columns):
        return [self.rows[name][column] for column in columns]


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "ada").write_text(at(LATE, right("poi_recall")))
    return folder


@pytest.fixture
def summary(folder, tmp_path, capsys):
    def run(*options, **learners):
        for name, lines in learners.items():
            (folder / name).write_text(lines)
        table, page = tmp_path / "out.csv", tmp_path / "out.html"
        assert main(["summary", *map(str, [folder, "--csv", table, "--html", page, *options])]) == 0
        text, body = capsys.readouterr().out, page.read_text("utf-8").partition("<body")[2]
        assert max(map(len, text.splitlines())) <= 80
        rows = csv.DictReader(table.read_text("utf-8-sig").splitlines())
        words = html.unescape(re.sub(r"<[^>]*>", " ", body))
        return Summary(on_one_line(text), on_one_line(words), {row["name"]: row for row in rows})

    return run


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        assert main(["summary", *map(str, arguments)]) == 1
        return capsys.readouterr().err

    return run


def test_lessons_keep_their_exercises_practice_questions_and_mistakes(summary):
    found = summary(
        *("--lessons", "3", "4"),
        ada=at(
            LATE,
            wrong("poi_precision", POSITIVE),
            right("poi_precision"),
            wrong("poi_tp", SWAP),
            right("practice/recall/1"),
            wrong("practice/outcomes/1", SWAP),
            wrong("own/clinic", "queue counted"),
            *form("before", recall=0, baseline=1),
            *form("after", recall=1),
            wrong("checkpoint/1/after/baseline", SWAP),
        ),
        bea=at(LATE, right("first_check")),
    )
    assert found.text.startswith("Learners: 2 Lessons: 03 Precision and recall; 04 Thresholds")
    for words in ("Lessons: 03 Precision", "No work in this summary: 1 learner", POSITIVE):
        assert found.says(words)
    assert found.says("went from 0.0 to 1.0 right of 1")
    assert not any(map(found.says, [SWAP, "poi_tp", "clinic", "00 Start", "Nobody has started"]))
    assert "04 Thresholds 0 0 0%" in found.text
    assert "of the lessons’ 24 exercises" in found.page
    assert found.rows["ada"] == {
        **dict.fromkeys(["learner", "name", "files"], "ada"),
        **{"solved": "1", "solved after seeing the solution": "0", "tried": "0", "untouched": "23"},
        **{"03_precision_recall": "1", "04_thresholds": "0"},
        **{"practice questions": "1", "practice right first time": "1"},
        **{"checkpoint 1 before": "0", "checkpoint 1 after": "1"},
        **{"commonest mistake": POSITIVE, "own exercises solved": "0"},
        "lessons": "03 Precision and recall; 04 Thresholds",
    }


@pytest.mark.parametrize(
    "names",
    [
        ["02", "01", "2"],
        ["1,2"],
        ["1,", "2"],
        ["Accuracy, and where it fails", "confusion-matrix"],
        ["accuracy", "--lessons", "02_confusion_matrix.ipynb"],
    ],
)
def test_lessons_are_named_as_people_type_them(summary, names):
    assert summary("--lessons", *names) == summary("--lessons", "1", "2")


def test_an_optional_lesson_counts_when_it_is_named(summary):
    assert summary("--lessons", "primer").rows["ada"]["untouched"] != "0"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["treshold"], "There is no lesson 'treshold'. Did you mean 'thresholds'?"),
        (["99"], "There is no lesson '99'. Choose from start_here, accuracy"),
        (["1-3"], "Name each one, as in: --lessons 3 4 5"),
        (["f1", "--course", TWO_WEEKS], "is not in the course 'Evaluation in two weeks'"),
    ],
)
def test_a_lesson_that_is_not_there(refusal, folder, options, message):
    assert message in refusal(folder, "--lessons", *options)


def test_the_folder_may_come_after_the_lessons(folder, refusal, capsys):
    orders = [[str(folder), "--lessons", "3", "4"], ["--lessons", "3", "4", str(folder)]]
    first, last = ((main(["summary", *words]), capsys.readouterr()) for words in orders)
    assert first == last
    assert first[0] == 0
    for words in ([], ["--lessons", "3", "4"], ["--lessons", folder]):
        assert "Name the hand-ins first, as in" in refusal(*words)


@pytest.mark.parametrize(
    "date", ["05/10/2026", "5-10-26", "05.10.2026", "2026-13-01", "2026115", "monday", ""]
)
def test_a_date_in_doubt_is_refused_with_the_form_to_use(refusal, folder, date):
    assert "as in 2026-10-05 or 2026-10-05T14:30" in refusal(folder, "--since", date)


@pytest.mark.parametrize("date", ["2026-10-5", "2026/10/05", "20261005", " 2026-10-05 0:00 "])
def test_a_date_that_begins_with_its_year_is_read(summary, date):
    assert summary("--since", date) == summary(*SINCE)


@pytest.mark.skipif(os.name == "nt", reason="needs the TZ variable")
@pytest.mark.parametrize(
    ("date", "shown", "moment"),
    [
        ("2026-10-05", "2026-10-05 00:00 (UTC+02:00)", "2026-10-04T22:00"),
        ("2026-12-07 9:30", "2026-12-07 09:30 (UTC+01:00)", "2026-12-07T08:30"),
        ("2026-10-05T14:30Z", "2026-10-05 14:30 (UTC)", "2026-10-05T14:30"),
    ],
)
def test_the_date_is_in_the_instructors_time_zone(folder, date, shown, moment):
    just_before = f"{moment}:00+00:00:01"  # a clock that is one second ahead
    (folder / "ada").write_text(at(just_before, wrong("a")) + at(f"{moment}:00Z", wrong("b")))
    command = [sys.executable, "-m", "metricslab", "summary", folder, "--since", date]
    in_berlin = os.environ | {"TZ": "CET-1CEST,M3.5.0,M10.5.0/3"}
    text = on_one_line(subprocess.check_output(command, env=in_berlin, text=True))
    assert f"Since: {shown}" in text
    assert re.findall(r"yours (\w)", text) == ["b"]


def test_earlier_tries_decide_what_was_first_but_their_mistakes_do_not_count(summary):
    tries = (
        wrong("poi_precision", SWAP),
        Record("poi_recall", "solution"),
        wrong("practice/recall/1"),
    )
    found = summary(
        *SINCE,
        ada=at(EARLY, *tries, wrong("clinic"), wrong("poi_fp"))
        + at(LATE, *map(right, ["poi_precision", "poi_recall", "practice/recall/1", "own/clinic"])),
    )
    assert found.says("Since: 2026-10-05 00:00 (UTC")
    assert found.rows["ada"]["since"].startswith("2026-10-05 00:00 (UTC")
    assert not any(map(found.says, [SWAP, "poi_fp", "Nobody has started"]))
    for words in ("1 of 1 3.2 poi_precision", "1 of 1 3.3 poi_recall", "clinic 1 1 0"):
        assert words in found.text
    columns = "solved after seeing the solution", "practice questions", "practice right first time"
    assert found.cells("ada", "solved", *columns) == ["1", "1", "1", "0"]


def test_work_that_was_solved_earlier_is_shown_apart(summary):
    found = summary(
        *(*SINCE, "--lessons", "0"),
        ada=at(EARLY, right("first_check"), right("count_flagged"))
        + at(LATE, wrong("count_flagged", POSITIVE), right("which_data")),
        bea=at(EARLY, right("first_check")),
    )
    assert found.says("00 Start here 1 1 17% 50%")
    assert found.says(POSITIVE)
    assert found.says("No work in this summary: 1 learner")
    columns = "solved", "tried", "untouched", "solved earlier"
    assert found.cells("ada", *columns) == ["1", "0", "0", "2"]
    assert found.cells("bea", *columns) == ["0", "0", "2", "1"]
    assert "ada ✓ 1 0 2 bea 0 0 1" in found.page


@pytest.mark.parametrize("order", [1, -1])
def test_a_repeat_in_a_joined_file_is_not_new_work(summary, order):
    old = wrong("poi_tp", SWAP), right("poi_tp"), wrong("poi_fp")
    found = summary(
        *SINCE, ada="".join([at(EARLY, *old), at(LATE, *old[:2], right("poi_fp"))][::order])
    )
    assert not found.says(SWAP)
    assert found.cells("ada", "solved", "solved earlier") == ["1", "1"]
    assert "1 of 1 2.6 poi_fp" in found.text


@pytest.mark.parametrize("time", [None, "", "yesterday", 1791547200, "2026-13-45T00:00:00Z"])
def test_a_record_with_no_time_counts_as_earlier_with_a_remark(summary, time):
    lines = at(time, wrong("poi_tp", SWAP)) + at(LATE, right("poi_tp"))
    found = summary(*SINCE, ada=lines)
    assert found.says("Counted as earlier work: 1 record from ada, with no time that can be read.")
    assert (found.says(SWAP), "1 of 1 2.5 poi_tp" in found.text) == (False, True)
    assert not summary().says("remark")


def test_who_counts_as_one_learner_does_not_depend_on_the_scope(summary):
    past = "".join(at(f"2026-10-0{day}T12:00:00Z", right(f"a{day}")) for day in (1, 2, 3))
    files = {
        "ada": past + at(LATE, right("poi_recall")),
        "draft": past,
        "bea": at(EARLY, right("b")),
    }
    for options in ((), SINCE, ("--lessons", "3"), ("--since", "2099-01-01")):
        found = summary(*options, **files)
        assert {name: row["files"] for name, row in found.rows.items()} == {
            "ada": "ada | draft",
            "bea": "bea",
        }


def test_an_earlier_before_is_set_beside_an_after_in_the_period(summary):
    before = at(EARLY, *form("before", recall=0, baseline=0))
    found = summary(
        *SINCE,
        ada=before + at(LATE, *form("after", recall=1, baseline=0)),
        bea=before,
        cy=at(EARLY, *form("after", recall=0, baseline=0))
        + at(LATE, *form("after", recall=1, baseline=1)),
    )
    assert found.says("For the 1 who took both, the mean went from 0.0 to 1.0 right of 2")
    assert found.says("An earlier “before” counts only for a learner whose “after” is in this")
    scores = [found.cells(n, "checkpoint 1 before", "checkpoint 1 after") for n in found.rows]
    assert scores == [["0", "1"], ["", ""], ["", ""]]


def test_mistakes_in_a_before_checkpoint_are_not_denied(summary):
    found = summary(ada=at(LATE, wrong("checkpoint/1/before/recall", SWAP)))
    assert found.says("Mistakes in a “before” checkpoint do not count here.")
    assert not found.says("No answer showed")
    assert found.says("A factory's camera was tested on 223 parts. […] The positive class is")


def test_before_and_after_are_compared_like_for_like(summary):
    found = summary(
        ada=at(LATE, *form("before", recall=1), *form("after", recall=1, baseline=1, f1_score=1)),
        bea=at(LATE, *form("before", recall=0, baseline=0), *form("after", recall=1, baseline=0)),
    )
    assert found.says("went from 33% to 67% right: 1 rose, 0 fell and 1 stayed the same. Only the")
    assert re.search(r"by flagging nothing\? [^?]* 0 of 1 0 of 1", found.page)
    assert re.search(r"What is the F1 score\? [^?]* – 1 of 1", found.page)
    assert found.cells("ada", "checkpoint 1 before", "checkpoint 1 after") == ["1 of 1", "1 of 1"]


def test_forms_with_no_kind_in_common_are_not_compared(summary):
    found = summary(ada=at(LATE, *form("before", recall=0), *form("after", baseline=1)))
    assert found.says("Nobody had a kind of question in both, so they are not compared.")


TRIAGE = at(
    LATE,
    Record("own/triage/under_triage", "wrong", "0.012", (UNDER,), "own/triage/out_of_all_patients"),
    right("own/triage/under_triage"),
    right("practice/triage.under_triage/7"),
)


def test_a_course_has_its_own_title_order_and_lesson(summary):
    found = summary("--course", TWO_WEEKS, ada=TRIAGE + at(LATE, *form("after", at_a_threshold=0)))
    assert found.says("Course: Evaluation in two weeks")
    assert found.says("Under-triage is a share of the severely injured")
    assert found.says("04 Thresholds 0 0 0% 06 Base rates 0 0 0% Triage 1 0 33%")
    assert found.says("T.1 triage/under_triage")
    assert found.says("Triage 1 1 100%")
    assert "Week 2: 0 learners took it before, and 1 after" in found.text
    assert not found.says("Your own")
    columns = "triage", "checkpoint 2 after", "commonest mistake", "course"
    assert found.cells("ada", *columns) == ["1", "0", UNDER, "Evaluation in two weeks"]
    assert summary("--course", TWO_WEEKS, "--lessons", "triage").cells("ada", "solved") == ["1"]


def test_work_on_lessons_that_were_not_given_is_left_out(summary):
    elsewhere = "poi_f1", "practice/f1_score/1", "checkpoint/1/after/f1_score", "sorter_kappa"
    given = wrong("poi_recall"), wrong("own/clinic")
    with_it = at(LATE, *(wrong(id, SWAP) for id in elsewhere), *given)
    found = summary("--course", TWO_WEEKS, ada=with_it)
    assert found == summary("--course", TWO_WEEKS, ada=at(LATE, *given))
    assert found.says("Nobody has started “04 Thresholds”, “06 Base rates” or “Triage”.")
    assert found.says("clinic")


def test_a_misconception_keeps_its_remedy_when_its_lesson_is_not_given(summary, tmp_path):
    (course := tmp_path / "c.toml").write_text('title = "T"\n[[part]]\ntitle = "P"\nlessons = [4]')
    found = summary("--course", course, ada=at(LATE, wrong("warm_up_recall", SWAP)))
    assert found.says("Precision is a share of what was flagged")
    assert not found.says("03 Precision")


def test_without_its_course_an_own_lesson_never_counts_as_ours(summary):
    same_ids = at(LATE, right("own/triage/poi_recall"), right("practice/triage.recall/1"))
    found = summary(ada=TRIAGE + same_ids)
    assert found.cells("ada", "solved", "03_precision_recall") == ["0", "0"]
    assert found.says("Made in your exercise triage/under_triage.")
    assert found.says("Other 1 2 100%")


def test_titles_stay_text(summary, tmp_path):
    title = "=<i>&amp;</i>\\u001b[2J" + " long" * 12
    shutil.copytree(EXAMPLE, course := tmp_path / "course")
    for file in course.rglob("*.toml"):
        text = re.sub(r"(?m)^title = .*", lambda _: f'title = "{title}"', file.read_text("utf-8"))
        file.write_text(text, "utf-8")
    lines = TRIAGE + at(LATE, *form("after", recall=0))
    for options in ((), ("--lessons", "triage")):
        found = summary("--course", course / "course.toml", *options, ada=lines)
        assert found.says("Course: =<i>&amp;</i>\\x1b[2J")
        assert "<i>" not in (tmp_path / "out.html").read_text("utf-8")
        assert "\x1b" not in found.text + found.page
        assert found.rows["ada"]["course"].startswith("'=<i>")


def test_a_hand_in_never_causes_code_to_be_loaded(tmp_path):
    home, trace = tmp_path / "class" / "ada", tmp_path / "loaded"
    assert main(["start", str(home), "--no-launch", "--course", str(TWO_WEEKS)]) == 0
    (home / "metricslab-progress.jsonl").write_text(TRIAGE)
    code = list(home.glob(".course/**/*.py"))
    assert code
    for file in code:
        file.write_text(f"open({str(trace)!r}, 'w').close()")
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for file in home.rglob("*"):
            archive.write(file, file.relative_to(home.parent))
    outputs = "--csv", tmp_path / "out.csv", "--html", tmp_path / "out.html"
    for place, *words in [
        (tmp_path, "class"),
        (tmp_path, "class.zip"),
        (tmp_path, "class", "--course", TWO_WEEKS),
        (home, "."),
        (home, ".", "--lessons", "triage", *SINCE),
    ]:
        command = [sys.executable, "-m", "metricslab", "summary", *words, *outputs]
        assert UNDER in subprocess.check_output(command, cwd=place, text=True)
        assert not trace.exists()
