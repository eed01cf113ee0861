"""A visitor brings a file of their own, and leaves with a report."""

import csv
import io
import json
import re
import zipfile
from html import unescape
from types import SimpleNamespace

import numpy as np
import pytest
from browser.website.learner import button
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix, precision_score, recall_score, roc_auc_score
from website_session import PHONE, wait_for_python

import metricslab as ml
from metricslab.files import read_predictions_file

REPORT = ".metricslab-report"
PATIENCE = {"timeout": 90_000}
LIMIT = 25_000_000


def drop(page, path, data):
    """Through the browser's own handling of a drag from the desktop."""
    path.write_bytes(data)
    held = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 300, "data": held})


def choose(page, text, name="mine.csv"):
    data = text.encode() if isinstance(text, str) else text
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a file").press("Enter")
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": data})


def picker(page, label):
    return page.get_by_label(label, exact=True)


def pick(page, label, option):
    picker(page, label).select_option(label=option)


def threshold_box(page):
    return page.get_by_label("the exact threshold")


def unfold(page):
    page.get_by_text("A rival model, groups, clusters and costs").click()


def expect_problem(page, label, words):
    expect(picker(page, label)).to_have_accessible_description(re.compile(words), **PATIENCE)
    expect(picker(page, label)).to_have_attribute("aria-invalid", "true")
    expect_no_report(page)


def expect_no_report(page):
    expect(page.locator(REPORT)).to_have_count(0)
    expect(button(page, "Download the report")).to_be_hidden()


def current_report(page):
    report = page.locator(f".output:not([aria-busy]) {REPORT}")
    expect(report).to_be_visible(**PATIENCE)
    return words_of(report.inner_html())


def downloaded(page):
    with page.expect_download() as started:
        button(page, "Download the report").click()
    return started.value.suggested_filename, started.value.path().read_text("utf-8")


def words_of(html):
    return " ".join(unescape(re.sub(r"(?s)<style.*?</style>|<[^>]+>", " ", html)).split())


def assert_figures(words, actual, scores, threshold):
    flagged = scores >= threshold
    (_, fp), (fn, tp) = confusion_matrix(actual, flagged)
    assert f"{tp:,} of {tp + fn:,}" in words
    assert f"{tp:,} of {tp + fp:,}" in words
    assert f"precision {precision_score(actual, flagged):.3f}" in words
    assert f"recall {recall_score(actual, flagged):.3f}" in words
    assert f"AUC {roc_auc_score(actual, scores):.3f}" in words


def as_cpython_saves(data, folder, columns, **others):
    arguments = read_predictions_file(data).arguments(**columns)
    ml.report(**arguments, **others).save(folder / "cpython.html")
    return words_of((folder / "cpython.html").read_text("utf-8"))


def scored(rows):
    rng = np.random.default_rng(0)
    actual = rng.random(rows) < 0.4
    return actual, np.where(actual, rng.beta(4, 2, rows), rng.beta(2, 4, rows)).round(4)


def test_the_sample_from_the_front_page_to_a_download(visit, axe, tmp_path):
    page = visit().open("index")
    page.get_by_role("link", name="Try it on your own data").click()
    with page.expect_download() as started:
        page.get_by_role("link", name="sample file").click()
    data = started.value.path().read_bytes()
    rows = list(csv.DictReader(io.StringIO(data.decode())))
    actual = np.array([row["true income"] == "over 50K" for row in rows])
    scores = np.array([float(row["logistic score"]) for row in rows])

    button(page, "Try a sample").click()
    assert_figures(current_report(page), actual, scores, 0.5)
    expect(picker(page, "Positive label")).to_have_value("over 50K")
    expect(page.get_by_text("Becker and Kohavi")).to_be_visible()

    slider = page.get_by_role("slider")
    slider.scroll_into_view_if_needed()
    track = slider.bounding_box()
    page.mouse.move(track["x"] + track["width"] / 2, y := track["y"] + track["height"] / 2)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] / 4, y, steps=8)
    page.mouse.up()
    dragged = float(slider.get_attribute("aria-valuetext"))
    assert 0.2 < dragged < 0.3
    assert float(threshold_box(page).input_value()) == dragged
    expect(page.locator('[data-cell="tp"]')).to_have_text(f"{sum(actual & (scores >= dragged)):,}")
    assert_figures(current_report(page), actual, scores, dragged)

    unfold(page)
    pick(page, "Rival model", "naive Bayes score")
    pick(page, "Groups", "sex")
    assert_figures(current_report(page), actual, scores, dragged)

    # The click comes before the report has caught up, and so must wait for it.
    threshold_box(page).fill("0.3127")
    name, html = downloaded(page)
    assert name == "census-sample-report.html"
    assert_figures(words_of(html), actual, scores, 0.3127)
    columns = {"truth": "true income", "score": "logistic score", "positive": "over 50K"}
    columns |= {"against": "naive Bayes score", "groups": "sex"}
    others = {"threshold": 0.3127, "title": "census-sample.csv"}
    assert words_of(html) == as_cpython_saves(data, tmp_path, columns, **others)
    expect(page.locator('[data-cell="tp"]')).to_have_text(f"{sum(actual & (scores >= 0.3127)):,}")

    picker(page, "Cost of a false alarm").fill("1")
    expect_problem(page, "Cost of a miss", "Give both costs")
    picker(page, "Cost of a miss").fill("1,000")
    expect_problem(page, "Cost of a miss", "no commas")
    picker(page, "Cost of a miss").fill("4")
    (_, fp), (fn, _) = confusion_matrix(actual, scores >= 0.3127)
    assert f"cost {fp + 4 * fn:,}" in current_report(page)
    expected = as_cpython_saves(data, tmp_path, columns, **others, fp_cost=1, fn_cost=4)
    assert words_of(downloaded(page)[1]) == expected

    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
    slider.press("ArrowRight")
    assert_figures(current_report(page), actual, scores, 0.32)
    expect(page.locator(REPORT).get_by_role("rowheader", name="AUC").last).to_be_visible()
    assert axe(SimpleNamespace(page=page), "main") == []
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    button(page, "Dark theme").click()
    expect(page.locator("[data-narrow]")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert axe(SimpleNamespace(page=page), "main") == []


def test_excels_file_dropped_before_python_is_ready_goes_nowhere(visit, host, site, tmp_path):
    actual, scores = scored(300)
    lines = [
        f"{n};{'kündigt' if label else 'bleibt'};{str(score).replace('.', ',')}"
        for n, (label, score) in enumerate(zip(actual, scores, strict=True))
    ]
    data = "\r\n".join(["Geheimer Export", "Nr;Ergebnis;Güte", *lines]).encode("cp1252")
    host.held = "python/"
    visitor, requests = visit(), []
    visitor.context.on("request", lambda request: requests.append(request))
    page = visitor.open("report")
    drop(page, tmp_path / "first.csv", b"truth,score\n1,0.9\n0,0.1\n")
    expect(page.get_by_text("Python is still loading")).to_be_visible()
    drop(page, tmp_path / "Geheim März.csv", data)
    host.release.set()

    expect_problem(page, "Truth", "Choose")
    expect(page.locator(".drop")).to_contain_text("Geheim März.csv 300 rows")
    expect(page.locator(".drop")).to_contain_text("Skipped line 1")
    pick(page, "Truth", "Ergebnis")
    expect_problem(page, "Score", "Choose")
    pick(page, "Score", "Güte")
    expect_problem(page, "Positive label", "Choose")
    pick(page, "Positive label", "kündigt")
    assert_figures(current_report(page), actual, scores, 0.5)
    threshold_box(page).fill("0.4")
    threshold_box(page).press("Enter")
    name, html = downloaded(page)
    assert name == "Geheim März-report.html"
    assert_figures(words_of(html), actual, scores, 0.4)

    sent = [request for request in requests if not request.url.startswith(("blob:", "data:"))]
    assert {(request.method, request.post_data) for request in sent} == {("GET", None)}
    edition = json.loads(page.locator("#page").text_content())["edition"]
    asked = {request.url.removeprefix(host.url).removesuffix(f"?{edition}") for request in sent}
    assert [address for address in asked if not (site / address).is_file()] == []
    assert dict(page.evaluate("Object.entries(localStorage)")) == {}
    elsewhere = """async () => [
        sessionStorage.length, document.cookie, await indexedDB.databases(), await caches.keys()]"""
    assert page.evaluate(elsewhere) == [0, "", [], []]


def test_each_fault_is_told_by_its_picker_and_the_page_recovers(visit):
    page = visit().open("report")
    good = "actual,score,other\n1,0.9,0.8\n0,0.6,oops\n1,0.7,0.3\n0,0.1,0.2\n"
    actual, scores = np.array([1, 0, 1, 0]), np.array([0.9, 0.6, 0.7, 0.1])
    choose(page, good)
    assert_figures(current_report(page), actual, scores, 0.5)
    expect(picker(page, "Positive label")).to_have_value("1")

    pick(page, "Score", "other")
    expect_problem(page, "Score", "Line 3, column 'other': 'oops' is not a number")
    expect(page.get_by_role("slider")).to_have_count(0)
    pick(page, "Score", "score")
    current_report(page)
    threshold_box(page).fill("half")
    expect(threshold_box(page)).to_have_accessible_description(re.compile("Type a number"))
    expect_no_report(page)
    threshold_box(page).fill("0.65")
    assert_figures(current_report(page), actual, scores, 0.65)

    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    choose(page, workbook.getvalue(), "mine.xlsx")
    expect(page.locator(".drop")).to_contain_text("Save it as CSV")
    expect_no_report(page)
    expect(picker(page, "Truth")).to_be_hidden()

    choose(page, good)
    assert_figures(current_report(page), actual, scores, 0.5)
    expect(page.locator(".drop")).not_to_contain_text("Save it as CSV")

    choose(page, "actual,predicted\ncat,cat\ndog,cat\nemu,emu\ndog,dog\ncat,cat\n")
    expect(page.locator(".drop")).to_contain_text("5 rows")
    assert "accuracy 0.800" in current_report(page)
    expect(page.get_by_role("slider")).to_have_count(0)
    pick(page, "Positive label", "dog")
    assert "recall 0.500" in current_report(page)

    markup = "<img src=x onerror=alert(1)>"
    choose(page, f"true <i>a</i>,score\n{markup},0.9\n<u>no</u>,0.2\n", f"{markup}.csv")
    pick(page, "Positive label", markup)
    assert markup in current_report(page)
    expect(page.locator(".drop")).to_contain_text(markup)
    expect(picker(page, "Truth")).to_have_value("true <i>a</i>")
    expect(page.locator("main").locator("img[onerror], i:text-is('a'), u")).to_have_count(0)
    html = downloaded(page)[1]
    assert markup in words_of(html)
    assert not re.search("<img src=x|<u>|<i>a", html)


def test_too_large_a_file_is_refused_without_python(visit, host, tmp_path):
    host.held = "python/"
    page = visit().open("report")
    expect(page.locator(".file")).to_contain_text(f"up to {LIMIT // 10**6} MB")
    drop(page, tmp_path / "large.csv", bytes(LIMIT + 1))
    expect(page.get_by_role("alert").filter(has_text="metricslab report")).to_be_visible()
    choose(page, "truth,score\n1,0.9\n0,0.1\n")
    expect(page.get_by_text("metricslab report")).to_be_hidden()


@pytest.fixture
def many_rows():
    """So many that a product of two counts is past 32 bits."""
    actual, scores = scored(400_000)
    rival = (scores + np.random.default_rng(1).random(len(scores))) / 2
    lines = (
        f"{label:d},{score},{other:.4f},{'abc'[n % 3]},{n // 4}"
        for n, (label, score, other) in enumerate(zip(actual, scores, rival, strict=True))
    )
    return actual, scores, "\n".join(["truth,score,rival,site,patient", *lines]).encode()


def test_many_rows_give_cpythons_figures_and_never_a_stale_report(visit, many_rows, tmp_path):
    actual, scores, data = many_rows
    page = visit().open("report")
    wait_for_python(page)
    drop(page, tmp_path / "many.csv", data)
    assert_figures(current_report(page), actual, scores, 0.5)

    unfold(page)
    for label, column in {"Rival model": "rival", "Groups": "site", "Clusters": "patient"}.items():
        pick(page, label, column)
    expect(page.locator(".report .output")).to_have_attribute("aria-busy", "true")
    columns = {"truth": "truth", "score": "score"}
    columns |= {"against": "rival", "groups": "site", "clusters": "patient"}
    expected = as_cpython_saves(data, tmp_path, columns, threshold=0.5, title="many.csv")
    assert words_of(downloaded(page)[1]) == expected

    # Python is at work on the old file when the new one comes.
    page.get_by_role("slider").press("ArrowRight")
    page.wait_for_selector('#python[data-state="busy"]', state="attached")
    choose(page, "truth,score\nyes,0.9\nno,0.1\n")
    expect_no_report(page)
    expect_problem(page, "Positive label", "Choose")
