"""What is kept, and the progress file on its way to and from Jupyter."""

import csv
import json
import re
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
    code_in,
    download,
    events,
    exercise,
    progress_in,
    run,
    scratch,
    upload,
    write,
)
from playwright.sync_api import expect
from website_session import served, wait_for_python

from metricslab.exercises import catalog, thresholds

MARKUP = '<img src=x onerror="document.title=1"></script><b id="planted">'
VERSION_1 = Path(__file__).parents[2] / "learning" / "progress-v1.jsonl"
RELEASED = Path(__file__).with_name("storage-07561e6.json")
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
    before = progress_in(download(page, tmp_path))

    host.held = "python/"
    page = visit(storage_state=today.context.storage_state()).open("04_thresholds")
    expect(exercise(page, "4.1").locator(VERDICT)).to_contain_text("precision")
    expect(exercise(page, "4.1")).to_contain_text("Hint 1")
    expect(exercise(page, "4.2").get_by_label("Your answer")).to_have_value("half typed")
    expect(exercise(page, "4.3")).to_contain_text("int(s >= threshold)")
    expect(exercise(page, "4.3").locator(VERDICT)).to_contain_text("Correct")
    expect(exercise(page, "4.8")).to_contain_text("def table_at(unfinished")
    expect(page.get_by_label("Undefined")).to_be_checked()
    expect(page.locator(ROOT).locator('[data-cell="tp"]')).to_have_text("8")
    expect(page.get_by_label("in your own words")).to_have_value("Lower it.")
    expect(page.locator("html")).to_have_attribute("theme", "dark")
    host.release.set()
    wait_for_python(page)
    expect(exercise(page, "4.2").get_by_label("Your answer")).to_have_value("half typed")
    assert progress_in(download(page, tmp_path)) == before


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
    assert file.name == "metricslab-work.json"
    command = [sys.executable, "-m", "metricslab", "summary", tmp_path / "class"]
    subprocess.run([*command, "--csv", tmp_path / "class.csv"], check=True)
    (row,) = csv.DictReader((tmp_path / "class.csv").read_text("utf-8-sig").splitlines())
    assert (row["solved"], row["04_thresholds"]) == ("1", "1")

    progress_file.write_bytes(progress_in(file))
    assert thresholds.warm_up_recall.earlier_values() == ["0.35"]
    thresholds.court_threshold.check(0.8)
    thresholds.raising_the_threshold.check(["never rises", "never falls"])
    thresholds.write_predict.check(lambda scores, at: [int(s >= at) for s in scores])
    saved_by_an_editor = b"\xef\xbb\xbf" + progress_file.read_bytes().replace(b"\n", b"\r\n")
    expect(upload(page, saved_by_an_editor)).to_have_text("Records added: 3.")
    expect(exercise(page, "4.4").get_by_label("Your answer")).to_have_value("0.8")
    expect(exercise(page, "4.6").locator(VERDICT)).to_contain_text("Not yet")
    expect(page.locator(".solved:visible")).to_have_count(3)
    expect(upload(page, saved_by_an_editor)).to_contain_text("here already")
    assert progress_in(download(page, tmp_path)) == progress_file.read_bytes()

    page = visitor.open("progress")
    expect(page.get_by_role("row").filter(has_text="04 Thresholds")).to_contain_text("3 of 8")
    expect(upload(page, VERSION_1.read_bytes())).to_have_text("Records added: 11.")
    merged = progress_in(download(page, tmp_path))
    assert merged == VERSION_1.read_bytes() + progress_file.read_bytes()  # in the order of time


def test_a_wrong_file_changes_nothing(visit, tmp_path):
    page = visit().open("progress")
    for data in (b"", b"\x89PNG\x00\xff", b'{"cells": []}', b"learner,solved\nAda,1\n"):
        page.locator(".keeping [role=status]").evaluate("status => status.textContent = ''")
        expect(upload(page, data)).to_contain_text("not a whole file")
    expect(upload(page, VERSION_1.read_bytes() * 2000)).to_contain_text("over 2 MB")
    work = {"format": "metricslab-work", "version": 2, "progress": VERSION_1.read_text("ascii")}
    for change, words in [
        ({"version": 3}, "a newer metricslab"),
        ({"cells": {"04_thresholds": {"writing-0": {"draft": 7}}}}, "not a whole file"),
    ]:
        expect(upload(page, json.dumps(work | change).encode())).to_contain_text(words)
    assert progress_in(download(page, tmp_path)) == b""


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
    page.keyboard.type("<img src=x>")  # it is repeated only if nothing is found
    expect(page.locator("#search")).to_contain_text("<img")
    expect(page.locator("#planted, img[src=x]")).to_have_count(0)


@pytest.mark.parametrize("refusal", REFUSALS.values(), ids=REFUSALS)
def test_a_browser_that_stores_nothing_says_so_and_still_marks(visit, refusal, tmp_path):
    visitor = visit()
    visitor.context.add_init_script(refusal)
    page = visitor.open("04_thresholds")
    expect(page.get_by_role("alert")).to_contain_text("not saving your work")
    expect(answer(exercise(page, "4.1"), "0.35")).to_contain_text("Correct")
    page.get_by_label("in your own words").fill("Lower it.")
    file = download(page, tmp_path)
    assert events(file) == [("warm_up_recall", "correct")]
    assert b"Lower it." in file.read_bytes()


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
    drill.get_by_label("Step 2").fill("1234")
    button(drill, "Check step").click()
    steps = drill.locator(".metricslab-steps p")
    expect(steps.filter(has_text="Step 2 of")).to_contain_text("✗ 1234 It is", timeout=90_000)
    expect(steps.first.locator("code").first).to_have_text("1")
    expect(answer(drill, value)).to_contain_text("Correct")
    expect(page.locator(".metricslab-progress")).to_contain_text("1 solved, of 1 tried")
    assert all(id not in catalog() for id, _ in events(download(page, tmp_path)))


def test_a_cause_can_be_picked_after_a_reload_and_the_steps_close_when_it_is_right(visit, tmp_path):
    page = visit().open("03_precision_recall")
    question = exercise(page, "3.2")
    expect(answer(question, "0.75")).to_contain_text("Which did you do?")
    page.reload()
    button(question, "The first").click()
    expect(question).to_contain_text("Noted. That is 6 of the 8")
    assert events(download(page, tmp_path)) == [("poi_precision", e) for e in ("wrong", "cause")]

    expect(answer(question, "0.3")).to_contain_text("Is this what you did?")
    button(question, "No").click()
    expect(question.get_by_label("Step 1")).to_be_visible()
    expect(answer(question, "0.67 (6/9)")).to_contain_text("Correct")
    expect(question.get_by_label("Step 1")).to_have_count(0)


def test_work_stored_by_the_released_website_opens_whole(visit, tmp_path):
    """The fixture is what a browser held after some work on that site."""
    visitor = visit()
    visitor.open("notebooks").evaluate(
        "stored => Object.assign(localStorage, stored)", json.loads(RELEASED.read_bytes())
    )
    page = visitor.open("04_thresholds")
    expect(exercise(page, "4.1").get_by_label("Your answer")).to_have_value("7/20")
    expect(exercise(page, "4.2").get_by_label("Your answer")).to_have_value("half typed")
    expect(exercise(page, "4.2")).to_contain_text("sum(people.scores >= 0.7)")
    expect(exercise(page, "4.3")).to_contain_text("int(s >= threshold)")
    expect(exercise(page, "4.8")).to_contain_text("def table_at(unfinished")
    expect(page.get_by_label("Undefined")).to_be_checked()
    expect(page.locator(ROOT).locator('[data-cell="tp"]')).to_have_text("8")
    expect(page.get_by_label("in your own words")).to_have_value("Lower it.")
    expect(page.locator(".leftovers")).to_contain_text("print(max(people.scores))")
    expect(page.get_by_text("This uses your predict().")).to_be_visible()
    for label in ("4.1", "4.3"):
        expect(exercise(page, label).locator(VERDICT)).to_contain_text("Correct")
        expect(exercise(page, label).locator(".is-stale")).to_have_count(0)
    expect(code_in(visitor.open("13_fairness").locator("#gap-interval"))).to_contain_text("1, 2, 3")
    page = visitor.open("03_precision_recall")
    expect(exercise(page, "3.2").locator(VERDICT)).to_contain_text("Correct")  # it was waiting
    assert [id for id, _ in events(download(page, tmp_path))] == [
        *("warm_up_recall", "write_predict", "precision_at_zero", "poi_precision")
    ]


def test_a_reset_can_be_undone_even_after_more_typing_and_a_reload(visit):
    page = visit().open("04_thresholds")
    function = exercise(page, "4.3")
    run(function, RIGHT)
    button(function, "Reset").click()
    expect(code_in(function)).to_contain_text("return ...")
    expect(function.locator(VERDICT)).to_have_count(0)
    expect(page.get_by_text("This uses the course's predict()")).to_be_visible()
    button(function, "Undo reset").click()
    expect(function.locator(VERDICT)).to_contain_text("Correct")

    button(function, "Reset").click()
    write(function, "second = 'thoughts'")
    page.reload()
    function.get_by_text("Your earlier versions").click()
    button(function, "Bring this back").click()
    expect(code_in(function)).to_contain_text("int(s >= threshold)")
    expect(function.locator(".earlier")).to_contain_text("second = 'thoughts'")


def test_a_second_device_gets_it_all_and_an_older_file_replaces_nothing(visit, host, tmp_path):
    phone = visit().open("04_thresholds")
    run(exercise(phone, "4.3"), RIGHT)
    exercise(phone, "4.2").get_by_label("Your answer").fill("half typed")
    phone.get_by_label("in your own words").fill("Lower it.")
    phone.get_by_label("Undefined").check()
    expect(phone.get_by_text("Noted.")).to_be_visible()
    file = download(phone, tmp_path).read_bytes()

    laptop = visit().open("04_thresholds")
    laptop.get_by_label("in your own words").fill("Lower the threshold, and warn them.")
    laptop.wait_for_timeout(1000)  # a record's time is in seconds
    later = laptop.get_by_role("group", name="Predict first").get_by_role("radio").first
    later.check()
    expect(laptop.get_by_text("Noted.")).to_be_visible()
    expect(upload(laptop, file)).to_contain_text("Records added: 2.")
    expect(code_in(exercise(laptop, "4.3"))).to_contain_text("int(s >= threshold)")
    expect(exercise(laptop, "4.2").get_by_label("Your answer")).to_have_value("half typed")
    expect(laptop.get_by_label("in your own words")).to_have_value(re.compile("warn them"))
    expect(laptop.locator(".earlier")).to_contain_text("Lower it.")
    expect(laptop.locator(".solved:visible")).to_have_count(1)
    expect(later).to_be_checked()
    expect(laptop.get_by_text("This uses your")).to_have_count(0)  # a file's code does not run
    expect(run(exercise(laptop, "4.3"))).to_contain_text("Correct")


def test_a_browser_that_may_clear_its_storage_is_asked_not_to_and_a_copy_is_offered(visit):
    visitor = visit()
    visitor.context.add_init_script(
        "if (isSecureContext) navigator.storage.persist = async () => !(window.wasAsked = true)"
    )
    page = visitor.open("04_thresholds")
    answer(exercise(page, "4.1"), "0.35")
    with page.expect_download() as started:
        button(page, "Download a copy").click()
    assert page.evaluate("wasAsked")
    assert events(started.value.path()) == [("warm_up_recall", "correct")]
    page.reload()
    expect(answer(exercise(page, "4.2"), "6")).to_contain_text("Correct")
    expect(button(page, "Download a copy")).to_have_count(0)


def test_work_done_in_another_sites_frame_comes_along_to_its_own_tab(browser, host, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<iframe src="{host.url}04_thresholds.html" width="1000" height="700"></iframe>'
    )
    # Playwright turns off the partitioning that keeps a frame's storage apart.
    apart = """if (self !== top) Object.defineProperty(window, "localStorage", {
        value: sessionStorage, configurable: true })"""
    with served(tmp_path) as lms, browser.new_context() as context:
        context.add_init_script(apart)
        page = context.new_page()
        page.goto(lms.url)
        frame = page.frame_locator("iframe")
        frame.get_by_label("in your own words").fill("Lower it.")
        unasked = context.new_page()
        unasked.goto(f"{host.url}04_thresholds.html")
        expect(unasked.get_by_label("in your own words")).to_have_value("")
        with context.expect_page() as opened:
            frame.get_by_role("link", name="in its own tab").click()
        expect(opened.value.get_by_label("in your own words")).to_have_value("Lower it.")
        expect(opened.value.get_by_role("link", name="in its own tab")).to_be_hidden()
