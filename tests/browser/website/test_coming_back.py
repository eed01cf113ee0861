"""What is kept, and the progress file on its way to and from Jupyter."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from browser.reading import ROOT
from browser.website.learner import (
    RIGHT,
    VERDICT,
    answer,
    button,
    download,
    events,
    exercise,
    run,
    scratch,
    upload,
    write,
)
from playwright.sync_api import expect
from website_session import wait_for_python

from metricslab.exercises import catalog, thresholds

MARKUP = '<img src=x onerror="document.title=1"></script><b id="planted">'
VERSION_1 = Path(__file__).parents[2] / "exercises" / "progress-v1.jsonl"
REFUSALS = {
    "blocked": "Object.defineProperty(window, 'localStorage', { get() { throw Error('no') } })",
    "full": "Storage.prototype.setItem = () => { throw new DOMException('full') }",
}


def test_the_next_day_all_is_there_before_python_is(visit, host, tmp_path):
    today = visit()
    page = today.open("04_thresholds")
    expect(answer(exercise(page, "4.1"), "7/9")).to_contain_text("precision")
    button(exercise(page, "4.1"), "Hint").click()
    exercise(page, "4.2").get_by_label("Your answer").fill("half typed")
    run(exercise(page, "4.3"), RIGHT)
    write(exercise(page, "4.8"), "def table_at(unfinished")
    page.get_by_label("Undefined").check()
    page.locator(ROOT).get_by_role("slider").press("Home")
    page.get_by_label("in your own words").fill("Lower it.")
    button(page, "Dark theme").click()
    expect(exercise(page, "4.3").get_by_text("Solved")).to_be_visible()
    wait_for_python(page)
    before = download(page, tmp_path).read_bytes()

    host.held = "python/"
    page = visit(storage_state=today.context.storage_state()).open("04_thresholds")
    expect(exercise(page, "4.1").locator(VERDICT)).to_contain_text("precision")
    expect(exercise(page, "4.1")).to_contain_text("Hint 1")
    expect(exercise(page, "4.2").get_by_label("Your answer")).to_have_value("half typed")
    expect(exercise(page, "4.3")).to_contain_text("int(s >= threshold)")
    expect(exercise(page, "4.3").locator(VERDICT)).to_contain_text("Correct")
    expect(exercise(page, "4.8")).to_contain_text("def table_at(unfinished")
    expect(page.get_by_label("Undefined")).to_be_checked()
    expect(page.locator('[data-cell="tp"]')).to_have_text("8")
    expect(page.get_by_label("in your own words")).to_have_value("Lower it.")
    expect(page.locator("html")).to_have_attribute("theme", "dark")
    host.release.set()
    wait_for_python(page)
    expect(exercise(page, "4.2").get_by_label("Your answer")).to_have_value("half typed")
    assert download(page, tmp_path).read_bytes() == before


def test_two_tabs_lose_nothing_and_show_each_others_work(visit, host, tmp_path):
    host.held = "python/"
    visitor = visit()
    one, other = visitor.open("04_thresholds"), visitor.open("04_thresholds")
    answer(exercise(one, "4.1"), "0.35")
    answer(exercise(other, "4.2"), "6")
    write(exercise(other, "4.3"), RIGHT)
    host.release.set()
    for page in (one, other):
        expect(page.locator(VERDICT).filter(has_text="Correct")).to_have_count(2)
        expect(page.locator(".solved:visible")).to_have_count(2)
    expect(exercise(one, "4.3")).to_contain_text("int(s >= threshold)")
    assert sorted(events(download(one, tmp_path))) == [
        ("flagged_at_threshold", "correct"),
        ("warm_up_recall", "correct"),
    ]


def test_progress_goes_to_jupyter_and_comes_back(visit, progress_file, tmp_path):
    visitor = visit()
    page = visitor.open("04_thresholds")
    expect(answer(exercise(page, "4.1"), "0.35")).to_contain_text("Correct")
    file = download(page, tmp_path / "class" / "Ada")
    assert file.name == "metricslab-progress.jsonl"
    command = [sys.executable, "-m", "metricslab", "summary", tmp_path / "class"]
    subprocess.run([*command, "--csv", tmp_path / "class.csv"], check=True)
    (row,) = csv.DictReader((tmp_path / "class.csv").read_text("utf-8-sig").splitlines())
    assert (row["solved"], row["04_thresholds"]) == ("1", "1")

    progress_file.write_bytes(file.read_bytes())
    assert thresholds.warm_up_recall._earlier_inputs() == ["0.35"]
    thresholds.court_threshold.check(0.8)
    thresholds.raising_the_threshold.check(["never rises", "never falls"])
    thresholds.write_predict.check(lambda scores, at: [int(s >= at) for s in scores])
    saved_by_an_editor = b"\xef\xbb\xbf" + progress_file.read_bytes().replace(b"\n", b"\r\n")
    expect(upload(page, saved_by_an_editor)).to_have_text("Records added: 3.")
    expect(exercise(page, "4.4").get_by_label("Your answer")).to_have_value("0.8")
    expect(exercise(page, "4.6").locator(VERDICT)).to_contain_text("Not yet")
    expect(page.locator(".solved:visible")).to_have_count(3)
    expect(upload(page, saved_by_an_editor)).to_contain_text("here already")
    assert download(page, tmp_path).read_bytes() == progress_file.read_bytes()

    page = visitor.open("progress")
    expect(page.get_by_role("row").filter(has_text="04 Thresholds")).to_contain_text("3 of 8")
    expect(upload(page, VERSION_1.read_bytes())).to_have_text("Records added: 11.")
    assert download(page, tmp_path).read_bytes().endswith(VERSION_1.read_bytes())


def test_a_wrong_file_changes_nothing(visit, tmp_path):
    page = visit().open("progress")
    for data in (b"", b"\x89PNG\x00\xff", b'{"cells": []}', b"learner,solved\nAda,1\n"):
        page.locator(".keeping [role=status]").evaluate("status => status.textContent = ''")
        expect(upload(page, data)).to_contain_text("no progress in it")
    expect(upload(page, b"x" * 2_000_001)).to_contain_text("over 2 MB")
    assert download(page, tmp_path).read_bytes() == b""


def test_what_is_typed_or_uploaded_stays_text(visit):
    visitor = visit()
    page = visitor.open("00_start_here")
    expect(answer(exercise(page, "0.1"), MARKUP)).to_contain_text("<img")
    cell = scratch(exercise(page, "0.1"))
    shows_html = f"class A:\n    _repr_html_ = __repr__ = lambda _: {MARKUP!r}\nA()"
    table = f"import metricslab as ml\nml.confusion_matrix([{MARKUP!r}, 'b'], ['b', 'b'])"
    for code in (f"print({MARKUP!r})", f"raise ValueError({MARKUP!r})", shows_html, table):
        expect(run(cell, code)).to_contain_text("<img")
    page.get_by_label("in your own words").fill(MARKUP)
    record = {"version": 1, "exercise": "practice/recall/1", "event": "wrong", "mistakes": [MARKUP]}
    lines = [json.dumps(record | {"answer": f"{n}{MARKUP}"}) for n in range(2)]
    expect(upload(page, "\n".join(lines).encode())).to_contain_text("Records added: 2")
    expect(page.locator(".metricslab-progress")).to_contain_text("<img")
    page.reload()
    button(page, "Search").click()
    page.keyboard.type(MARKUP)
    expect(page.locator("#search")).to_contain_text("<img")
    expect(page.locator("#planted, img[src=x]")).to_have_count(0)


@pytest.mark.parametrize("refusal", REFUSALS.values(), ids=REFUSALS)
def test_a_browser_that_stores_nothing_says_so_and_still_marks(visit, refusal, tmp_path):
    visitor = visit()
    visitor.context.add_init_script(refusal)
    page = visitor.open("04_thresholds")
    expect(page.get_by_role("alert")).to_contain_text("not saving your work")
    expect(answer(exercise(page, "4.1"), "0.35")).to_contain_text("Correct")
    assert events(download(page, tmp_path)) == [("warm_up_recall", "correct")]


def test_a_drill_and_its_steps_go_on_after_a_reload(visit, tmp_path):
    page = visit().open("practice")
    drill = page.locator("#drill-precision_recall")
    second = drill.locator("form > div").first.inner_text()
    for _ in range(30):  # until one asks for a number
        button(drill, "Next question").click()
        expect(drill.locator("form > div").first).not_to_have_text(second, use_inner_text=True)
        second = drill.locator("form > div").first.inner_text()
        if button(drill, "Step by step").count():
            break
    button(drill, "Solution").click()
    value = drill.locator(".metricslab-note strong").last.inner_text()
    button(drill, "Step by step").click()
    drill.get_by_label("Step 1").fill("1")
    button(drill, "Check step").click()
    expect(drill).to_contain_text("Step 2 of")

    page.reload()
    expect(drill.locator("form > div").first).to_have_text(second, use_inner_text=True)
    drill.get_by_label("Step 2").fill("1")
    button(drill, "Check step").click()
    expect(drill.get_by_label("Step 1")).to_be_visible()  # not marked against the wrong step
    expect(answer(drill, value)).to_contain_text("Correct")
    expect(page.locator(".metricslab-progress")).to_contain_text("1 solved, of 1 tried")
    assert all(id not in catalog() for id, _ in events(download(page, tmp_path)))


def test_work_stored_by_the_first_website_opens(visit):
    """Learners' browsers hold these keys, so every later site must read them."""
    stored = {
        "progress/001798594200000-k3v9x2": VERSION_1.read_text(encoding="ascii"),
        "cell/04_thresholds/exercise-write_predict": {"draft": RIGHT, "ran": RIGHT},
        "cell/04_thresholds/exercise-flagged_at_threshold": {"values": ["half typed"]},
        "writing/04_thresholds/0": "Lower it.",
    }
    visitor = visit()
    visitor.open("notebooks").evaluate(
        "stored => Object.assign(localStorage, stored)",
        {f"metricslab/{key}": json.dumps(value) for key, value in stored.items()},
    )
    page = visitor.open("04_thresholds")
    expect(exercise(page, "4.3")).to_contain_text("int(s >= threshold)")
    expect(exercise(page, "4.2").get_by_label("Your answer")).to_have_value("half typed")
    expect(page.get_by_label("in your own words")).to_have_value("Lower it.")
    expect(upload(page, VERSION_1.read_bytes())).to_contain_text("here already")
