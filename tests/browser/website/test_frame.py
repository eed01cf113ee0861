"""What surrounds a page: the ways in, Continue, the units' ticks, previews, and touch."""

import json
import os
import re
import subprocess
import sys
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import pytest
from browser.reading import ROOT
from browser.website.learner import answer, button, exercise, upload, write
from PIL import Image
from playwright.sync_api import expect
from website_session import LAPTOP, PHONE

from metricslab.exercises import COURSE
from website import other_pages, rendering

HERE = Path(__file__).parent
UNITS = {
    f"{lesson.number}.{unit.number}": unit.exercises
    for lesson in COURSE.all_lessons
    for unit in lesson.units
}
EVERY_EXERCISE = [exercise.id for lesson in COURSE.lessons for exercise in lesson.exercises]
START = ("Start the course From the beginning", "00_start_here.html")


def lines(ids, event="correct"):
    record = {"version": 1, "time": "2026-01-01T10:00:00Z", "event": event, "answer": "1"}
    return "".join(json.dumps(record | {"exercise": id, "mistakes": []}) + "\n" for id in ids)


def stored(solved, then=""):
    return {"metricslab/progress/000000000000001-a": json.dumps(lines(solved) + then)}


def come_back(page, storage):
    page.evaluate("kept => { localStorage.clear(); Object.assign(localStorage, kept) }", storage)
    page.reload()


def first_door(page):
    return page.locator("main .continue")


def contents(page):
    return page.get_by_role("navigation", name="Contents")


def test_the_front_page_and_the_contents_have_a_door_for_each_visitor(visit, host):
    host.held = "python/"
    page = visit(PHONE).open("index")
    doors = {"Start the course": "00_start_here", "tour": "tour", "Which metric": "which-metric"}
    for words, name in doors.items():
        door = page.locator("main").get_by_role("link", name=words)
        expect(door).to_be_in_viewport(ratio=1)
        expect(door).to_have_attribute("href", f"{name}.html")
    expect(page.locator(ROOT).get_by_role("slider")).to_be_in_viewport()
    button(page, "Contents").click()
    expect(contents(page).get_by_role("link", name="Continue")).to_have_count(0)
    for words in ("tour", "Which metric"):
        expect(contents(page).get_by_role("link", name=words)).to_be_in_viewport()


def test_continue_names_the_unit_whatever_the_work_was(visit, host):
    page = visit().open("index")
    released = json.loads((HERE / "storage-07561e6.json").read_bytes())
    second = ("Continue: lesson 03 Use them anywhere", "03_precision_recall.html#unit-2")
    fourth = ("Continue: lesson 04 Scores come first", "04_thresholds.html")
    starred = [id for id in UNITS["03.1"] if COURSE.exercises[id].core]
    cases = {
        "midway": (stored(UNITS["03.2"][:2]), second),
        "only wrong": (stored([], lines(UNITS["03.2"][:1], "wrong")), second),
        "a unit finished": (stored(UNITS["03.1"]), second),
        "a lesson finished": (stored(UNITS["03.4"]), fourth),
        "its stars solved": (
            stored(starred),
            ("Continue: lesson 03 One cell, two questions", "03_precision_recall.html"),
        ),
        "and only stars shown": (stored(starred) | {"metricslab/route-only": "true"}, second),
        "gone back": (stored(UNITS["09.1"] + UNITS["03.1"]), second),
        "the optional unit waits": (
            stored(UNITS["06.4"]),
            ("Continue: lesson 07 The ROC curve", "07_curves.html"),
        ),
        "unless it is begun": (
            stored(UNITS["06.5"][:1]),
            ("Continue: lesson 06 Going further", "06_base_rates.html#unit-5"),
        ),
        "the released site": (
            released,
            ("Continue: lesson 04 Turn the dial", "04_thresholds.html#unit-2"),
        ),
        "only the tour": (stored(UNITS["T.1"]), START),
        "only practice": (stored([], lines(["practice/recall/1"])), START),
        "then the primer": (stored(UNITS["03.1"] + UNITS["P.1"]), second),
        "its unit has gone": (stored([*UNITS["03.1"], "no_longer_asked"]), second),
        "damaged lines": (stored(UNITS["03.1"], 'null\n{"exercise": \n'), second),
        "one was skipped": (stored([i for i in EVERY_EXERCISE if i != UNITS["03.2"][1]]), second),
        "all solved": (
            stored(EVERY_EXERCISE),
            ("Keep practising You have finished the course", "practice.html"),
        ),
    }
    found, place = {}, page.locator(ROOT).bounding_box()
    for name, (storage, _) in cases.items():
        come_back(page, storage)
        door = first_door(page)
        found[name] = (" ".join(door.inner_text().split()), door.get_attribute("href"))
        assert page.locator(ROOT).bounding_box() == place
    assert found == {name: expected for name, (_, expected) in cases.items()}
    assert [name for name, _ in host.sent if name.startswith("python/")] == []


def test_a_learner_stops_and_comes_back(visit, host, axe):
    visitor = visit()
    front, page = visitor.open("index"), visitor.open("03_precision_recall")
    expect(page.locator("#resume")).to_be_hidden()
    title = page.get_by_role("heading", level=1).bounding_box()
    expect(answer(exercise(page, "3.2"), "6/9")).to_contain_text("Correct")
    unit = page.locator(".sections").get_by_role("link", name="One cell, two questions")
    expect(unit).to_have_accessible_name("One cell, two questions 1 of 5 solved")
    expect(unit).to_contain_text("1/5")
    expect(first_door(front)).to_contain_text("One cell, two questions")

    # Code that was never checked is work too.
    page.clock.set_system_time(page.evaluate("Date.now() / 1000") + 60)
    in_last_unit = page.locator(".exercise:has(.in-code)").last
    write(in_last_unit, "half_done = ")
    page.close()
    host.held = "python/"
    page = visitor.open("03_precision_recall")
    assert page.evaluate("scrollY") == 0
    heading = {"role": "heading", "name": "When there is nothing to divide by"}
    expect(page.locator("#resume")).to_have_text(f"Continue: {heading['name']}")
    assert page.get_by_role("heading", level=1).bounding_box() == title
    assert axe(SimpleNamespace(page=page), "#contents, #resume") == []
    page.locator("#resume").click()
    expect(page.get_by_role(**heading)).to_be_in_viewport()
    front.reload()
    first_door(front).click()
    expect(front.get_by_role(**heading)).to_be_in_viewport()


def test_continue_and_the_ticks_follow_a_restored_file(visit, host):
    host.held = "python/"
    page = visit().open("03_precision_recall")
    expect(upload(page, lines(UNITS["03.1"]).encode())).to_contain_text("Records added: 5")
    expect(page.locator(".sections").get_by_role("link", name="One cell")).to_contain_text("✓")
    contents(page).get_by_role("link", name="Continue: lesson 03 Use them anywhere").click()
    expect(page.get_by_role("heading", name="Use them anywhere")).to_be_in_viewport()


def test_the_open_drawer_keeps_the_focus_off_the_page(visit, host):
    host.held = "python/"
    page = visit(PHONE).open("04_thresholds")
    is_behind = "Boolean(document.activeElement.closest('main, footer'))"
    button(page, "Contents").click()
    contents(page).get_by_role("link").last.focus()
    for _ in range(3):
        page.keyboard.press("Tab")
        assert not page.evaluate(is_behind)
    page.keyboard.press("Escape")
    expect(button(page, "Contents")).to_be_focused()
    button(page, "Contents").click()
    page.set_viewport_size({"width": LAPTOP[0], "height": LAPTOP[1]})
    expect(button(page, "Contents")).to_be_hidden()
    page.locator("footer a").last.click(trial=True)


def test_a_finger_has_room_and_a_phone_has_its_keys(visit, host):
    host.held = "python/"
    visitor = visit(PHONE, has_touch=True, is_mobile=True)
    too_small = """targets => targets.filter((target) => {
        const { width, height } = target.getBoundingClientRect();
        return width && Math.min(width, height) < 44;
    }).map((target) => target.outerHTML)"""
    targets = (
        ".bar > :is(a, button), #contents a, .ways a, summary, select, form label:has(input), "
        f":is(.actions, form) button, {ROOT} :is(button, input)"
    )
    for name in ("03_precision_recall", "index"):
        page = visitor.open(name)
        button(page, "Contents").tap()
        assert page.locator(targets).evaluate_all(too_small) == []
    curves = page.locator('[data-panel="metrics by threshold"]')
    for metric in ("precision", "recall"):
        expect(curves.get_by_text(metric)).to_be_visible()


def meta(html):
    tags = re.findall(r'<meta (?:name|property)="([^"]+)" content="([^"]*)">', html)
    return {name: unescape(content) for name, content in tags}


def test_each_page_has_its_own_description(site):
    pages = {path.stem: meta(path.read_text(encoding="utf-8")) for path in site.glob("*.html")}
    for tag in ("description", "og:title"):
        assert len({tags[tag] for tags in pages.values()} - {""}) == len(pages)
    for name, tags in pages.items():
        assert re.fullmatch(r"[^<>*`$\[\]{}\n]{50,200}[.?]", tags["description"]), name
        assert tags["og:description"] == tags["description"]
        assert (tags["twitter:card"], tags.get("og:image")) == ("summary", None)
    assert pages["09_costs"]["description"].startswith("Which threshold loses the least? Learn to")


@pytest.mark.parametrize("address", ["https://example.org/a", "https://example.org/a/"])
def test_with_an_address_a_shared_link_has_a_picture(site, monkeypatch, address):
    monkeypatch.setenv("METRICSLAB_ADDRESS", address)
    page = other_pages.notebooks_page()
    tags = meta(rendering.html(rendering.environment(site, COURSE), COURSE, page, {"edition": "1"}))
    assert tags["og:url"] == "https://example.org/a/notebooks.html"
    assert tags["twitter:card"] == "summary_large_image"
    with Image.open(site / tags["og:image"].removeprefix("https://example.org/a/")) as picture:
        assert picture.width >= 1200
        assert picture.width / picture.height == pytest.approx(1.91, abs=0.01)


def test_a_bad_address_is_refused_before_anything_is_built(tmp_path):
    done = subprocess.run(
        [sys.executable, HERE.parents[2] / "scripts" / "build_website.py", tmp_path / "site"],
        env=os.environ | {"METRICSLAB_ADDRESS": "example.org/course"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert done.stderr.startswith("METRICSLAB_ADDRESS must be the address of the site's folder")
    assert list(tmp_path.iterdir()) == []
