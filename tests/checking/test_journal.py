"""Progress is never lost."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metricslab.checking import Mistake, Number, journal
from metricslab.checking.records import Record, parse

EXERCISE = Number(
    "n", "?", data=0, answer=lambda _: -1, mistakes=[Mistake("nil", lambda _: 123, "No.")]
)
LINES = [Record("own/n", "wrong", str(answer)).line() for answer in range(3)]


def answers(path):
    return [record.answer for record in journal.read(path).records]


def test_a_record_is_one_versioned_line_of_json(progress_file):
    EXERCISE.check(123)
    fields = json.loads(progress_file.read_text(encoding="ascii"))
    assert fields.pop("time").endswith("Z")
    assert fields == {
        "version": 1,
        "exercise": "own/n",
        "event": "wrong",
        "answer": "123",
        "mistakes": ["nil"],
        "misconception": "",
        "key": Record("own/n", "wrong", "123").key,
    }


def test_the_same_answer_again_is_not_recorded_even_by_a_new_kernel(progress_file):
    progress_file.write_bytes(LINES[1])
    for answer in (1, 2, 2, 1, -1, -1):
        EXERCISE.check(answer)
    assert answers(progress_file) == ["1", "2", "-1"]


def test_the_file_is_in_the_notebooks_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("METRICSLAB_PROGRESS")
    monkeypatch.setitem(sys.modules, "IPython", None)
    monkeypatch.chdir(tmp_path)
    assert journal.location() == tmp_path / "metricslab-progress.jsonl"
    shell = SimpleNamespace(starting_dir=str(tmp_path / "lessons"))
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    assert journal.location() == tmp_path / "lessons" / "metricslab-progress.jsonl"


def test_a_named_file_gets_its_folders(tmp_path, monkeypatch):
    path = tmp_path / "new" / "café au lait" / "mine.jsonl"
    monkeypatch.setenv("METRICSLAB_PROGRESS", str(path))
    EXERCISE.check(1)
    assert parse(path.read_bytes()).records == [Record("own/n", "wrong", "1")]


WORKER = """
import sys, threading
from metricslab.checking import Number
exercise = Number("n", "?", data=0, answer=lambda _: -1)
def work(first):
    for answer in range(first, first + 50):
        exercise.check(answer)
        exercise.check(-2)
first = 100 * int(sys.argv[1])
threads = [threading.Thread(target=work, args=[start]) for start in (first, first + 50)]
print("ready", flush=True)
sys.stdin.read()
for thread in threads:
    thread.start()
"""


def start(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def test_eight_processes_of_two_threads_lose_and_repeat_nothing(progress_file):
    workers = [start(WORKER, number) for number in range(8)]
    for worker in workers:
        worker.stdout.readline()
    for worker in workers:
        worker.stdin.close()
    for worker in workers:
        assert worker.wait() == 0
        worker.stdout.close()
    saved = [int(json.loads(line)["answer"]) for line in progress_file.read_bytes().splitlines()]
    assert sorted(saved) == [-2, *range(800)]


KILLED = """
import sys
from metricslab.checking import journal
with journal.location().open("ab") as file, journal._locked(file):
    file.write(b'{"version": 1, "exercise": "n", "ev')
    file.flush()
    print("half written", flush=True)
    sys.stdin.read()
"""


def test_a_process_killed_mid_write_costs_its_line_only(progress_file):
    EXERCISE.check(1)
    with start(KILLED) as writer:
        writer.stdout.readline()
        writer.kill()
    EXERCISE.check(2)
    assert answers(progress_file) == ["1", "2"]
    assert json.loads(progress_file.read_bytes().splitlines()[-1])["answer"] == "2"


def test_on_windows_the_record_is_written_while_the_lock_is_held(progress_file, monkeypatch):
    calls = []

    def locking(descriptor, mode, length):
        place = os.lseek(descriptor, 0, os.SEEK_CUR)
        calls.append((mode, place, length, len(answers_on_disk())))

    def answers_on_disk():
        return progress_file.read_bytes().splitlines()

    msvcrt = SimpleNamespace(locking=locking, LK_LOCK="lock", LK_UNLCK="unlock")
    monkeypatch.setitem(sys.modules, "msvcrt", msvcrt)
    monkeypatch.setattr(journal, "sys", SimpleNamespace(platform="win32", modules={}))
    EXERCISE.check(1)
    assert calls == [("lock", 2**30, 1, 0), ("unlock", 2**30, 1, 1)]


def test_a_line_cut_anywhere_is_saved_again_and_spares_its_neighbours(progress_file):
    for cut in range(1, len(LINES[1])):
        before = LINES[0] + LINES[1][:cut]
        progress_file.write_bytes(before)
        EXERCISE.check(1)
        EXERCISE.check(2)
        assert answers(progress_file) == ["0", "1", "2"], cut
        assert progress_file.read_bytes().startswith(before)


@pytest.mark.parametrize(
    "damage",
    [
        b"\xff\xfe\x00garbage",
        b"\x00" * 50,
        b"[" * 10_000,
        b"9" * 10_000,
        b"null",
        Record("own/n", "corXect").line().strip(),
        b'{"version": 1}',
        b'{"version": 0, "exercise": "n", "event": "hint", "answer": "", "mistakes": []}',
        b'{"version": 1, "exercise": "n", "event": "wrong", "answer": "", "mistakes": [[]]}',
        b'{"version": 1, "exercise": "n", "event": "wrong", "answer": "", "mistakes": "nil"}',
        b'{"version": 1, "exercise": 5, "event": "hint", "answer": "", "mistakes": []}',
        b'{"version": 1, "exercise": "n", "event": [], "answer": "", "mistakes": []}',
        b'{"version": "2"}',
        Record("n" * 20_000, "hint").line().strip(),
    ],
    ids=range(14),
)
def test_a_damaged_line_costs_that_line_only(damage):
    contents = parse(LINES[0] + damage + b"\n" + LINES[1])
    assert ([r.answer for r in contents.records], contents.damaged) == (["0", "1"], 1)


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + b"".join(LINES).replace(b"\n", b"\r\n"),
        b"".join(LINES).replace(b"\n", b"\r"),
        b"\n\n".join(LINES).rstrip(),
        b"".join(b"\xef\xbb\xbf" + line.strip() for line in LINES),
    ],
    ids=["windows", "old mac", "blank lines", "joined files"],
)
def test_a_resaved_file_reads_the_same_and_grows(saved, progress_file):
    assert parse(saved) == parse(b"".join(LINES))
    progress_file.write_bytes(saved)
    EXERCISE.check(0)
    EXERCISE.check(7)
    assert answers(progress_file) == ["0", "1", "2", "7"]


def test_unknown_and_newer_records_are_kept(progress_file):
    before = b'{"version": 2, "anything": true}\n' + Record("unheard of", "correct").line()
    progress_file.write_bytes(before)
    EXERCISE.check(1)
    contents = journal.read(progress_file)
    assert progress_file.read_bytes().startswith(before)
    assert [record.exercise for record in contents.records] == ["unheard of", "own/n"]
    assert (contents.newer, contents.damaged) == (1, 0)


@pytest.mark.parametrize("code", [errno.EACCES, errno.EROFS, errno.ENOSPC])
def test_a_file_that_cannot_be_written_gives_one_notice_and_catches_up(code, progress_file):
    def refuse(*_, **__):
        raise OSError(code, "the reason")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        first, second = EXERCISE.check(1), EXERCISE.check(-1)
    assert (first.status, second.status) == ("wrong", "correct")
    assert "not being saved" in str(first)
    assert "the reason" in str(first)
    assert "not being saved" not in str(second)
    assert answers(progress_file) == ["1", "-1"]
    EXERCISE.check(2)
    assert [record.answer for record in parse(progress_file.read_bytes()).records] == [
        "1",
        "-1",
        "2",
    ]
    assert answers(progress_file) == ["1", "-1", "2"]


FULL_DISK = """
import resource, signal
from metricslab.checking import Number
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
exercise = Number("n", "?", data=0, answer=lambda _: -1)
soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (200, hard))
print(sum("not being saved" in str(exercise.check(answer)) for answer in range(4)))
resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
exercise.check(4)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_disk_that_really_fills_mid_line(progress_file):
    with start(FULL_DISK) as writer:
        assert writer.stdout.read().strip() == b"1"
    contents = journal.read(progress_file)
    assert ([record.answer for record in contents.records], contents.damaged) == (list("01234"), 1)


def test_a_check_parses_no_more_of_a_long_file_than_one_line(progress_file, monkeypatch):
    progress_file.write_bytes(LINES[0] * 50_000 + LINES[1] + LINES[2] * 50_000)
    parsed = []
    monkeypatch.setattr(journal, "parse", lambda data: parsed.append(data) or parse(data))
    EXERCISE.check(1)
    EXERCISE.check(7)
    assert parsed == [LINES[1].strip()]


@given(st.binary() | st.text('{}[]":,1 versionexercise\n').map(str.encode))
def test_no_bytes_make_the_reader_raise_or_lose_the_records_around_them(noise):
    records = parse(LINES[0] + noise + LINES[1]).records
    assert [record.answer for record in records] == ["0", "1"]


@given(st.text(st.characters(), max_size=300), st.text(max_size=50))
def test_any_answer_reads_back_from_one_line(answer, name):
    line = Record("own/n", "wrong", answer + '{"version":', (name,)).line()
    (record,) = parse(line).records
    assert record.mistakes == (name,)
    assert record.answer == json.loads(json.dumps((answer + '{"version":')[:200]))


def test_a_long_answer_is_cut_to_the_documented_length():
    (record,) = parse(Record("own/n", "wrong", "9" * 300).line()).records
    assert record.answer == "9" * 200


def test_a_record_is_kept_when_a_fragment_is_joined_to_its_end():
    assert parse(LINES[0].strip() + b'{"vers').records == [Record("own/n", "wrong", "0")]
