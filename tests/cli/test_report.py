"""`metricslab report`, from a file to what is printed."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from metricslab.cli import main

# At 0.5, `new` catches 3 of 4 and flags 2 of the 6 others. At 0.3, it catches 4 and flags 3.
CHURN = """customer,churn,new,old,said,region,points,guess
a,1,0.9,0.6,1,north,900,a
a,1,0.8,0.4,1,south,800,a
b,1,0.6,0.3,1,north,600,b
b,1,0.3,0.7,0,south,300,b
c,0,0.7,0.8,1,north,700,c
c,0,0.5,0.6,1,south,500,c
d,0,0.4,0.2,0,north,400,d
d,0,0.2,0.9,0,south,200,d
e,0,0.1,0.5,0,north,100,e
e,0,0.1,0.1,0,south,100,e
"""
SCORED = "churn.csv --truth churn --score new"


@pytest.fixture(autouse=True)
def _in_a_folder_with_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("churn.csv").write_text(CHURN, encoding="utf-8")


@pytest.fixture
def run(capsys):
    def run(words, status=0):
        try:
            ended = main(["report", *shlex.split(words)])
        except SystemExit as stop:
            ended = stop.code
        printed = capsys.readouterr()
        assert ended == status, printed.err
        return printed.err if status else printed.out + printed.err

    return run


@pytest.mark.parametrize(
    ("words", "recall", "precision"),
    [
        (SCORED, "0.750", "0.600"),
        (f"{SCORED} --positive 1 --threshold 0.3", "1.000", "0.571"),
        (f"{SCORED} --threshold 0,3", "1.000", "0.571"),
        ("churn.csv --truth churn --score points --threshold 300", "1.000", "0.571"),
        ("churn.csv --truth churn --predicted said", "0.750", "0.600"),
        ("churn.csv --truth churn --predicted said --positive 0", "0.667", "0.800"),
    ],
)
def test_the_numbers(run, words, recall, precision):
    printed = run(words)
    assert re.search(rf"(?im)^recall +{recall}", printed)
    assert re.search(rf"(?im)^precision +{precision}", printed)


def test_a_german_excel_file_gives_the_same_report_and_a_note(run):
    clean = run(SCORED)
    saved = "Kündigungen, März\n" + CHURN.replace(",", ";").replace(".", ",")
    Path("churn.csv").write_text(saved, encoding="cp1252", newline="\r\n")
    assert run(SCORED) == clean + "Skipped line 1, above the column names: 'Kündigungen, März'.\n"


def test_many_classes_are_shown_as_typed(run):
    Path("a.csv").write_text("y,guess\n007,007\n=1+1,007\n<b>,<b>\n\x1b[2J,<b>\n", encoding="utf-8")
    printed = run("a.csv --truth y --predicted guess --html a.html")
    assert all(label in printed for label in ("007", "=1+1", "<b>", r"\x1b[2J"))
    assert "\x1b" not in printed + run("a.csv")
    assert "&lt;b&gt;" in Path("a.html").read_text(encoding="utf-8")


def test_with_no_columns_it_lists_them(run):
    printed = run("churn.csv")
    assert "10 rows" in printed
    assert re.search(r"region +north +south", printed)
    assert printed.endswith(f"metricslab report {SCORED}\n")


def test_the_suggested_command_survives_a_shell(run):
    text = "it's $(true),-p\nok,0.1\nok,0.2\nvery bad,0.9\n"
    Path("my file.csv").write_text(text, encoding="utf-8")
    words = run("'my file.csv'").split("metricslab report ")[-1]
    expected = ["my file.csv", "--truth", "it's $(true)", "--score=-p", "--positive", "very bad"]
    assert shlex.split(words) == expected
    assert re.search(r"(?im)^recall +1.000", run(words))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("absent.csv", "Cannot read absent.csv"),
        ("churn.csv --score new", "Use --truth COL"),
        ("churn.csv --truth churn", "Use --score COL or --predicted COL"),
        ("churn.csv --truth churn --predicted new", "Line 2, column 'new'.*Use --score COL"),
        ("churn.csv --truth region --score new", "'north' and 'south'.*Use --positive LABEL"),
        ("churn.csv --truth churn --predicted said --threshold 0.3", "leave --threshold out"),
        (
            "churn.csv --truth churn --score points --groups region",
            "Give --threshold or --predicted",
        ),
        (
            "churn.csv --truth churn --score points --fp-cost 1 --fn-cost 5",
            "Give --threshold or --predicted",
        ),
        ("churn.csv --truth churn --score points --against said", "in --against .* --predicted"),
        (
            "churn.csv --truth customer --predicted guess --fp-cost 1 --fn-cost 5",
            "such as --positive 'a'",
        ),
        (f"{SCORED} --fp-cost 0 --fn-cost 0", "--fp-cost and --fn-cost are both 0"),
        (f"{SCORED} --fp-cost 1", "both --fp-cost and --fn-cost"),
        ("churn.csv --html a.html", "No page was written"),
        (f"{SCORED} --html churn.csv", "is the input"),
        (f"{SCORED} --html a.pdf", "must end in .html"),
        (f"{SCORED} --html absent/a.html", "no folder absent"),
    ],
)
def test_a_mistake_is_told_in_the_commands_terms(run, words, message):
    assert re.search(message, run(words, status=1))
    assert [path.read_text(encoding="utf-8") for path in Path().iterdir()] == [CHURN]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--threshold high", "'high' is not a number"),
        ("--threshold nan", "'nan' is not a number"),
        ("--fp-cost 1,000", "could be 1 or 1000"),
        ("--fn-cost -1", "0 or more"),
    ],
)
def test_a_number_that_cannot_be_used(run, words, message):
    assert message in run(f"{SCORED} {words}", status=2)


def test_a_page_replaces_its_own_but_nobody_elses(run):
    run(f"{SCORED} --html a.html --title First")
    run(f"{SCORED} --html a.html --title Second")
    assert "<title>Second" in Path("a.html").read_text(encoding="utf-8")
    Path("a.html").write_text("<p>Mine", encoding="utf-8")
    assert "is there already" in run(f"{SCORED} --html a.html", status=1)
    assert Path("a.html").read_text(encoding="utf-8") == "<p>Mine"


def test_a_file_over_the_limit(run):
    with Path("big.csv").open("wb") as file:
        file.truncate(250_000_001)
    assert "limit of 250 MB" in run("big.csv", status=1)


@pytest.mark.skipif(sys.platform == "win32", reason="there is no /dev")
def test_a_pipe_is_read_and_an_endless_stream_refused(run):
    command = [sys.executable, "-m", "metricslab", "report", "/dev/stdin"]
    assert "10 rows" in subprocess.check_output(command, input=CHURN, text=True)
    assert "limit of 250 MB" in run("/dev/zero", status=1)


def test_the_report_is_in_the_files_words(run):
    printed = " ".join(run(f"{SCORED} --groups region").split())
    assert printed.startswith("churn.csv")
    assert "rows with churn = 1" in printed
    assert "south" in printed


def test_a_rival_is_called_by_its_column(run):
    Path("churn.csv").write_text(CHURN.replace("new,old", "forest,linear"), encoding="utf-8")
    printed = run("churn.csv --truth churn --score forest --against linear")
    assert "forest" in printed
    assert "linear" in printed


def test_clusters_reach_the_report(run):
    assert "5 clusters" in " ".join(run(f"{SCORED} --clusters customer").split())


def test_advice_names_the_commands_flags(run):
    rows = (f"{n % 2},{n % 7 / 7:.2f},{n // 4}" for n in range(100))
    Path("visits.csv").write_text("\n".join(["sick,score,patient", *rows]), encoding="utf-8")
    printed = run("visits.csv --truth sick --score score --groups patient")
    assert "Give such ids as --clusters, and not as --groups." in " ".join(printed.split())
    assert "set --threshold." in " ".join(run("churn.csv --truth churn --score points").split())


def test_costs_reach_the_report(run):
    assert "734" in run(f"{SCORED} --fp-cost 17 --fn-cost 700")  # 2 false alarms and 1 miss
