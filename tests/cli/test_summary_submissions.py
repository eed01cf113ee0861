"""What `summary` reads, who counts as one learner, and what it will not overwrite."""

import csv
import io
import json
import os
import re
import struct
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from metricslab.checking.records import Record, parse
from metricslab.cli import main
from metricslab.cli.start import copy_lessons
from metricslab.cli.summary import files

PROGRESS = "metricslab-progress.jsonl"
IDS = ["poi_tp", "poi_fp", "poi_fn", "poi_precision", "poi_recall"]


def line(time, *fields):
    stamp = {"time": f"2026-10-{time}:00Z"}
    return json.dumps(json.loads(Record(*fields).line()) | stamp).encode() + b"\n"


def work(day, ids=IDS):
    """The same right answers, a minute apart, on a day of October."""
    return b"".join(line(f"{day:02}T10:{n:02}", id, "correct", "1") for n, id in enumerate(ids))


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def tarred(mode):
    stream, member = io.BytesIO(), tarfile.TarInfo("ada.jsonl")
    member.size = len(work(1))
    with tarfile.open(fileobj=stream, mode=mode) as archive:
        archive.addfile(member, io.BytesIO(work(1)))
    return stream.getvalue()


def patched(data, offset, value, size="<H"):
    """A zip with one field of its last member's entry in the directory changed."""
    data = bytearray(data)
    struct.pack_into(size, data, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


NOT_OURS = "is not a summary that metricslab wrote"


def write(folder, members):
    for name, data in members.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@pytest.fixture
def read(tmp_path, capsys):
    """Each learner's name and number solved, and the remarks on one line."""

    def run(source):
        assert main(["summary", str(source), "--csv", str(tmp_path / "out.csv")]) == 0
        text = capsys.readouterr().out
        assert max(map(len, text.splitlines())) <= 80
        rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
        assert text.startswith(f"Learners: {len(rows)}\n")
        remarks = text.split("\n\n")[-1] if "at the end" in text else ""
        return {row["name"]: int(row["solved"]) for row in rows}, " ".join(remarks.split())

    return run


@pytest.fixture(params=["folder", "zip"])
def given(request, tmp_path, read):
    def run(members):
        if request.param == "folder":
            return read(write(tmp_path / "in", members))
        return read(write(tmp_path, {"in.zip": zipped(members)}) / "in.zip")

    return run


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        assert main(["summary", *map(str, arguments)]) == 1
        printed = capsys.readouterr()
        assert printed.out == ""
        return " ".join(printed.err.split())

    return run


@pytest.mark.parametrize("after", ["file/", "file_/", "file_"])
def test_moodle(given, after):
    learners, remarks = given(
        {
            f"Zoë O'Neil_12_assignsubmission_{after}laptop.jsonl": work(1, IDS[:2]),
            f"Zoë O'Neil_12_assignsubmission_{after}lab.jsonl": work(2, IDS[1:4]),
            "Zoë O'Neil_12_assignsubmission_onlinetext/onlinetext.html": b"<p>Here</p>",
            f"Li Na_13_assignsubmission_{after}{PROGRESS}": work(3),
            f"Li Na_14_assignsubmission_{after}{PROGRESS}": work(4, IDS[:1]),
            f"Cy Ng_15_assignsubmission_{after}essay.pdf": b"%PDF",
        }
    )
    assert learners == {"Zoë O'Neil": 4, "Li Na (13)": 5, "Li Na (14)": 1}
    assert "Counted once, as Zoë O'Neil:" in remarks
    assert f"Skipped Cy Ng_15_assignsubmission_{after}essay.pdf" in remarks
    assert remarks.endswith("Left out: 1 other file.")


@pytest.mark.parametrize("name", [". Suharto", "小林\u3000八雲", "علی\u200cنقی"])
def test_a_name_is_kept_as_it_is_written(given, name):
    assert given({f"{name}_7_assignsubmission_file/{PROGRESS}": work(1)}) == ({name: 5}, "")


def test_a_class_that_handed_in_the_wrong_file_gets_a_short_message(refusal, tmp_path):
    message = refusal(write(tmp_path, {f"{n:02}.ipynb": b'{"cells": []}' for n in range(30)}))
    assert "Skipped 00.ipynb: it is not a progress file" in message
    assert message.endswith("And 20 more remarks.")


def test_canvas(given):
    learners, _ = given(
        {
            "lovelaceada_LATE_123_456_metricslab-progress-1.jsonl": work(1, IDS[:2]),
            "lovelaceada_LATE_123_457_lab.jsonl": work(2, IDS[2:]),
            "ngcy_124_458_metricslab-course.zip": zipped({f"course/{PROGRESS}": work(3, IDS[:1])}),
            f"anon_x7Kq2_459_{PROGRESS}": work(4, IDS[:3]),
        }
    )
    assert learners == {"lovelaceada": 5, "ngcy": 1, "anon_x7Kq2": 3}


@pytest.mark.parametrize("name", ["शर्माप्रिया", "ศรีสุขน้ำฝน", "nguye\u0302\u0303nan"])
def test_canvas_with_combining_marks_in_a_name(given, name):
    members = {f"{name}_1_11_a": work(1, IDS[:2]), f"{name}_1_12_b": work(2, IDS[2:])}
    assert given(members | {"ngcy_2_13_a": work(3)})[0] == {name: 5, "ngcy": 5}


@pytest.mark.parametrize("assignment", ["W2", "Week_2", "Lab 2 - rates", "hw_2026_10"])
def test_blackboards_attempts(given, assignment):
    def attempt(user, day, rest):
        return f"{assignment}_{user}_attempt_2026-10-0{day}-10-11-12{rest}"

    learners, remarks = given(
        {
            attempt("bo", 5, f"_{PROGRESS}"): work(1, IDS[:2]),
            attempt("bo", 5, ".txt"): b"Name: Bo Li (bo)",
            attempt("bo", 6, "_lab.jsonl"): work(2, IDS[2:]),
            attempt("an_bo", 5, "_course.zip"): zipped({PROGRESS: work(3, IDS[:1])}),
            attempt("cy", 5, ".txt"): b"No files were attached to this submission.",
        }
    )
    assert learners == {"bo": 5, "an_bo": 1}
    assert remarks.count("Skipped") == 1
    assert f"Skipped {attempt('cy', 5, '.txt')}" in remarks


@pytest.mark.parametrize("then", ["/", " - "])
@pytest.mark.parametrize(
    "date", ["Oct {}, 2026 1011 AM", "{} October 2026 905", "2026-10-0{} 14_05"]
)
def test_brightspaces_attempts(given, date, then):
    learners, _ = given(
        {
            f"1001-555 - Bo Li - {date.format(5)}{then}{PROGRESS}": work(1, IDS[:2]),
            f"1001-555 - Bo Li - {date.format(6)}{then}{PROGRESS}": work(2, IDS[2:]),
            f"1002-555 - Bo Li - {date.format(5)}{then}{PROGRESS}": work(3, IDS[:1]),
            f"1003-555 - Cy Ng - Roy - {date.format(5)}{then}{PROGRESS}": work(4, IDS[:3]),
        }
    )
    assert learners == {"Bo Li (1001)": 5, "Bo Li (1002)": 1, "Cy Ng - Roy": 3}


@pytest.mark.parametrize(("name", "code_page"), [("Иванов", "cp866"), ("王小明", "gbk")])
def test_names_in_a_code_page_get_one_remark_and_no_guess(read, tmp_path, name, code_page):
    data = zipped({"XXXXXX 1": work(1), "XXXXXX 2": work(2), "Zoë": work(3)})
    write(tmp_path, {"in.zip": data.replace(b"XXXXXX", name.encode(code_page))})
    learners, remarks = read(tmp_path / "in.zip")
    assert (len(learners), learners["Zoë"], f"{name} 1" in learners) == (3, 5, False)
    assert remarks.count("They are in a code page, as in a zip made on Windows") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be any bytes")
def test_such_names_get_the_remark_after_unpacking_too(read, tmp_path):
    folder = write(tmp_path / "in", {os.fsdecode("Иванов/a".encode("cp866")): work(1)})
    assert "They are in a code page" in read(folder)[1]


@pytest.mark.parametrize(
    "names",
    [
        ["lab_2026_10_ada", "lab_2026_10_bea", "hw_2027_10_cy"],
        ["lab_2026_10_ada", "lab_2026_11_bea", "hw_2026_12_cy"],
        ["cs_101_5001_ada", "cs_101_5002_bea", "cs_101_5003_cy"],
        [PROGRESS, "metricslab-progress (1).jsonl", "metricslab-progress (2).jsonl"],
        ["2026-27 - Statistics - autumn 2026/ada", "2026-27 - Statistics - autumn 2026/bea"],
        ["group/ada.jsonl", "group/bea.jsonl", "cy.jsonl"],
        [f"monday/metricslab-progress ({n}).jsonl" for n in range(4)] + [f"late/{PROGRESS}"],
    ],
)
def test_learners_who_gave_the_same_answers_stay_apart(given, names):
    learners, remarks = given({name: work(day) for day, name in enumerate(names, 1)})
    assert (len(learners), remarks) == (len(names), "")


def test_one_answer_in_the_same_second_proves_nothing(given):
    assert given({"ada": work(1), "bea": work(1, IDS[:1])}) == ({"ada": 5, "bea": 1}, "")


@pytest.mark.parametrize("copy", ["ada (1).jsonl", "ada - Copy.jsonl", "ada copy 2.jsonl"])
def test_a_copy_counts_once(given, copy):
    assert given({"ada.jsonl": work(1, IDS[:1]), copy: work(1, IDS[:1])}) == (
        {"ada": 1},
        f"Counted once, as ada: ada.jsonl and {copy}.",
    )


def test_an_earlier_hand_in_counts_once_under_any_name(given):
    learners, remarks = given({"draft.txt": work(1, IDS[:3]), "ada.jsonl": work(1), "b": work(2)})
    assert learners == {"ada": 5, "b": 5}
    assert remarks == "Counted once, as ada: ada.jsonl and draft.txt."


def test_two_of_moodles_downloads_count_a_learner_once(given):
    def download(id, data):
        return zipped({f"Ada_{id}_assignsubmission_file/{PROGRESS}": data})

    both = {"week 1.zip": download(1, work(1, IDS[:3])), "week 2.zip": download(9, work(1))}
    assert given(both)[0] == {"Ada": 5}


@pytest.mark.parametrize(
    "members",
    [
        {"Ada_1_assignsubmission_file/a": work(1), "Bea_2_assignsubmission_file/a": work(1)},
        {"Ada": work(1), "Bea": work(1, IDS[:3]) + work(2, IDS[3:])},
    ],
)
def test_two_people_with_one_past_are_two_with_a_remark(given, members):
    learners, remarks = given(members)
    assert learners == {"Ada": 5, "Bea": 5}
    assert remarks.startswith("Counted apart: Ada and Bea. Their files share answers")


def test_a_folder_each_joins_unnamed_files_and_asks_about_named_ones(given):
    learners, remarks = given(
        {
            f"ada/{PROGRESS}": work(1, IDS[:2]),
            "ada/metricslab-progress (1).jsonl": work(2, IDS[2:]),
            "bea/lab.jsonl": work(3),
            "bea/laptop.jsonl": work(4),
            f"cy/{PROGRESS}": work(5),
            f"di/{PROGRESS}": work(6),
        }
    )
    assert learners == {"ada": 5, "bea/lab": 5, "bea/laptop": 5, "cy": 5, "di": 5}
    assert "Counted apart: bea/lab.jsonl and bea/laptop.jsonl. If they are one" in remarks


def test_the_first_answer_is_the_earliest_on_either_computer(tmp_path, capsys):
    home = "Ada_1_assignsubmission_file"
    earlier = line("01T09:00", "poi_tp", "wrong", "8")
    write(tmp_path, {f"{home}/a": work(2), f"{home}/b": earlier})
    main(["summary", str(tmp_path)])
    assert "1 of 1 2.5 poi_tp" in " ".join(capsys.readouterr().out.split())


def test_whole_course_folders_give_a_learner_each_and_one_line(given, tmp_path):
    copy_lessons(course := tmp_path / "course")
    notebooks = {p.relative_to(course).as_posix(): p.read_bytes() for p in course.rglob("*.ipynb")}

    def folder(home, day):
        own = {PROGRESS: work(day, IDS[:day]), f"solutions/{PROGRESS}": work(day + 10)}
        return {f"{home}metricslab-course/{name}": data for name, data in (notebooks | own).items()}

    checkpoint = {f"ada/metricslab-course/.ipynb_checkpoints/{PROGRESS}": work(20)}
    bea = zipped(folder("", 2) | {f"__MACOSX/metricslab-course/._{PROGRESS}": b"\0\5"})
    assert given(folder("ada/", 1) | checkpoint | {"bea.zip": bea}) == (
        {"ada": 1, "bea": 2},
        f"Left out: {2 * len(notebooks)} other files, 2 solutions/ progress files, 2 hidden items.",
    )


def test_a_home_folder_without_progress_is_named_once(given):
    homes = {f"home/bea/metricslab-course/{n}.ipynb": b'{"cells": []}' for n in range(9)}
    homes |= {f"home/ada/metricslab-course/{PROGRESS}": work(1), "home/ada/notes.txt": b"x"}
    homes |= {f"home/cy/metricslab-course/{PROGRESS}": work(2)}
    assert given(homes) == (
        {"ada": 5, "cy": 5},
        "Skipped home/bea: no progress in its 9 files. Left out: 1 other file.",
    )


def test_the_file_from_download_my_work_is_read(given):
    saved = {"format": "metricslab-work", "version": 1, "progress": work(1).decode()}
    data = json.dumps(saved, separators=(",", ":")).encode()
    learners, remarks = given({"ada.json": data, "bea.json": data[:-9]})
    assert learners == {"ada": 5}
    assert remarks.startswith("Skipped bea.json")


def as_a_spreadsheet_saves_it(data, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(csv.reader(data.decode().splitlines()))
    return text.getvalue().encode()


@pytest.mark.parametrize(
    "data",
    [
        work(2).decode().encode("utf-16"),
        work(2).decode().encode("utf-16-be"),
        as_a_spreadsheet_saves_it(work(2), ","),
        as_a_spreadsheet_saves_it(work(2), ";"),
        work(2).replace(b",", b"\t"),
    ],
    ids=["utf-16", "big-endian", "commas", "semicolons", "tabs"],
)
def test_a_file_that_was_saved_again_is_named_with_what_it_must_be(given, data):
    learners, remarks = given({"ada": work(1), "bea.csv": data, "cy": data + work(3, IDS[:1])})
    assert learners == {"ada": 5, "cy": 1}
    assert "Skipped bea.csv: it is not a progress file (JSON lines, in UTF-8)" in remarks
    assert re.search(r"Not counted in cy: .* must stay plain text, in UTF-8", remarks)


@pytest.mark.parametrize(
    "text", ["", "a", '", "', 'a"b', "\\", "é", "\t", "\x7f", "]", ", ", '{"version": 1']
)
def test_a_line_reads_the_same_however_its_json_is_spaced(text):
    record = Record(text, "wrong", text, (text, "b", text))
    spaced = record.line().replace(b', "key"', b',  "key"')
    assert parse(record.line()).records == parse(spaced).records == [record]
    assert parse(record.line().replace(b'"b"', b'"\0"')).damaged == 1


@pytest.mark.parametrize("mode", ["w", "w:gz"])
def test_another_kind_of_archive_is_never_read_as_one_learner(given, refusal, tmp_path, mode):
    files = {"class.tar": tarred(mode)}
    assert "Unpack any other archive" in refusal(write(tmp_path, files) / "class.tar")
    learners, remarks = given({"ada": work(1)} | files)
    assert learners == {"ada": 5}
    assert remarks.startswith("Skipped class.tar: it is not a progress file")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (zipped({"a": work(2)})[:-30], "the zip is damaged or cut short"),
        (b"<html>Please log in</html>", "the zip is damaged or cut short"),
        (patched(zipped({"a": work(2)}), 8, 1), "the zip has a password"),
        (zipped({}), "the zip is empty"),
    ],
    ids=["cut short", "no zip", "password", "empty"],
)
def test_an_archive_that_cannot_be_read(given, refusal, tmp_path, data, reason):
    assert reason in refusal(write(tmp_path, {"class.zip": data}) / "class.zip")
    learners, remarks = given({"ada": work(1), "bea.zip": data})
    assert learners == {"ada": 5}
    assert remarks.startswith("Skipped bea.zip:")
    assert reason in remarks


@pytest.mark.parametrize(
    ("field", "reason"),
    [
        ((8, 1), "it has a password"),
        ((10, zipfile.ZIP_BZIP2), "it is compressed in an unusual way"),
        ((16, 0), "it is damaged inside the zip"),
        ((24, 500, "<I"), "it is damaged inside the zip"),
        ((42, 5, "<I"), "it is damaged inside the zip"),
    ],
    ids=["password", "bzip2", "checksum", "false size", "false place"],
)
def test_one_bad_member_does_not_cost_the_others(read, tmp_path, field, reason):
    data = patched(zipped({"ada": work(1), "bea": work(2) * 100}), *field)
    learners, remarks = read(write(tmp_path, {"in.zip": data}) / "in.zip")
    assert learners == {"ada": 5}
    assert remarks.startswith(f"Skipped bea: {reason}")


def test_a_learners_zip_is_kept_within_limits(read, tmp_path):
    large = bytes(34_000_000)
    members = {
        "ada": work(1),
        "big.jsonl": bytes(50_000_001),
        "deep.zip": zipped({"deeper.zip": zipped({"a": work(2)})}),
        "heavy.zip": zipped({f"{n}.jsonl": large for n in range(3)}),
        "many.zip": zipped({str(n): b"" for n in range(10_001)}),
    }
    learners, remarks = read(write(tmp_path, {"in.zip": zipped(members)}) / "in.zip")
    assert learners == {"ada": 5}
    for remark in (
        "big.jsonl: it is over 50 MB",
        "deep.zip/deeper.zip: it is a zip too deep in other zips",
        "heavy.zip: it unpacks to over 100 MB",
        "many.zip: it holds over 10,000 files",
    ):
        assert f"Skipped {remark}" in remarks


@pytest.mark.parametrize(
    ("limits", "reason"), [((2_000_000, 9), "unpacks to over 2 MB"), ((10**9, 5), "over 5 files")]
)
def test_the_whole_zips_limits_count_inner_zips(refusal, tmp_path, monkeypatch, limits, reason):
    monkeypatch.setattr(files, "ZIP_LIMITS", limits)
    members = {f"{n}.zip": zipped({PROGRESS: work(1) + bytes(900_000)}) for n in range(3)}
    assert reason in refusal(write(tmp_path, {"in.zip": zipped(members)}) / "in.zip")


def test_odd_names_in_a_zip_are_only_names(read, tmp_path):
    data = zipped({"../../ada": work(1), "/group\\bea": work(2), "ZoXX": work(3)})
    write(tmp_path / "a" / "b", {"in.zip": data.replace(b"ZoXX", "Zoë".encode())})
    assert list(read(tmp_path / "a" / "b" / "in.zip")[0]) == ["Zoë", "ada", "group/bea"]
    assert list(tmp_path.rglob("ada")) == []


def test_a_folder_that_cannot_be_read_gets_a_remark(read, tmp_path, monkeypatch):
    folder, iterdir = write(tmp_path / "in", {"ada": work(1), "bea/a": work(2)}), Path.iterdir

    def guarded(path):  # permissions do not stop an administrator, or work on Windows
        if path.name == "bea":
            raise PermissionError(13, "Permission denied")
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", guarded)
    assert read(folder)[1] == "Skipped bea: this folder cannot be read (Permission denied)."


@pytest.mark.skipif(os.name == "nt", reason="needs pipes and links")
def test_pipes_and_links_get_remarks(read, refusal, tmp_path):
    folder = write(tmp_path / "in", {"ada": work(1)})
    os.mkfifo(folder / "pipe")
    (folder / "loop").symlink_to(folder)
    (folder / "broken").symlink_to("nowhere")
    (folder / "essay").symlink_to(write(tmp_path, {"essay.txt": b"Words"}) / "essay.txt")
    _, remarks = read(folder)
    assert all(f"Skipped {name}:" in remarks for name in ("pipe", "loop", "broken"))
    assert NOT_OURS in refusal(folder, "--csv", tmp_path / "essay.txt")


@pytest.mark.parametrize(
    ("csv_name", "html_name", "reason"),
    [
        ("in/bea.csv", "new.html", NOT_OURS),
        ("in/marks.csv", "new.html", NOT_OURS),
        ("new.csv", "in/essay.html", NOT_OURS),
        ("class.zip", "new.html", NOT_OURS),
        ("grades.csv", "new.html", NOT_OURS),
        ("new.csv", "syllabus.html", NOT_OURS),
        ("new.html", "in/../new.html", "both name"),
        ("new.csv", "nowhere/new.html", "is in a folder that does not exist"),
        ("new.csv", "new.txt", "does not end in .html"),
        ("in", "new.html", "is a folder"),
    ],
)
def test_outputs_are_checked_before_any_is_written(refusal, tmp_path, csv_name, html_name, reason):
    members = {
        "in/ada": work(1),
        "in/bea.csv": work(2).decode().encode("utf-16"),
        "in/marks.csv": b"a,b",
        "grades.csv": b"name,grade",
        "syllabus.html": b"<!DOCTYPE html><title>Week 1</title>",
        "in/essay.html": b"<!DOCTYPE html>",
        "class.zip": zipped({"ada": work(1)}),
    }
    write(tmp_path, members)
    outputs = "--csv", tmp_path / csv_name, "--html", tmp_path / html_name
    assert reason in refusal(tmp_path / "in", *outputs)
    left = (path for path in tmp_path.rglob("*") if path.is_file())
    assert {p.relative_to(tmp_path).as_posix(): p.read_bytes() for p in left} == members


def test_the_same_command_runs_twice_with_its_outputs_in_the_folder(tmp_path, capsys):
    write(tmp_path, {"ada": work(1)})
    outputs = tmp_path / "class.csv", tmp_path / "class.html"
    command = ["summary", str(tmp_path), "--csv", str(outputs[0]), "--html", str(outputs[1])]
    runs = [(main(command), capsys.readouterr(), *map(Path.read_bytes, outputs)) for _ in range(2)]
    assert runs[0] == runs[1]
    assert runs[1][0] == 0


@pytest.mark.parametrize("option", ["--csv", "--html"])
def test_a_full_disk_leaves_the_old_summary_whole(tmp_path, disk_fills, capsys, option):
    folder, out = write(tmp_path / "in", {"ada": work(1)}), tmp_path / f"class.{option[2:]}"
    assert main(["summary", str(folder), option, str(out)]) == 0
    before = out.read_bytes()
    disk_fills()
    assert main(["summary", str(folder), option, str(out)]) == 1
    assert "No space left" in capsys.readouterr().err
    assert (out.read_bytes(), set(tmp_path.iterdir())) == (before, {folder, out})


def test_a_work_file_with_nothing_marked_says_so(given):
    unmarked = json.dumps({"format": "metricslab-work", "version": 2, "progress": ""}).encode()
    assert (
        "Skipped bea.json: it has no marked answer yet."
        in (given({"ada": work(1), "bea.json": unmarked})[1])
    )
