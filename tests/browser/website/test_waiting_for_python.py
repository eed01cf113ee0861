"""Before Python has loaded, when it cannot, and when it is kept busy."""

import json

from browser.reading import ROOT
from browser.website.learner import (
    ENDLESS,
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


def test_an_explorer_moves_and_answers_wait_until_python_comes(visit, host):
    host.held = "python/packages"
    page = visit().open("04_thresholds")
    page.locator(ROOT).get_by_role("slider").press("Home")
    expect(page.locator(ROOT).locator('[data-cell="tp"]')).to_have_text("8")
    expect(page.locator("#python")).to_contain_text("Loading Python")
    page.wait_for_function("document.querySelector('#loading').value > 0")

    answer(exercise(page, "4.1"), "1 - 13/20")
    write(exercise(page, "4.3"), RIGHT)
    page.keyboard.press("Shift+Enter")
    button(exercise(page, "4.4"), "Hand in the explorer").click()
    page.locator(ROOT).get_by_role("slider").press("End")  # too late to change that answer
    for label in ("4.1", "4.3"):
        expect(exercise(page, label)).to_contain_text("still loading", use_inner_text=True)
    page.reload()
    host.release.set()
    for label in ("4.1", "4.3"):
        expect(exercise(page, label).locator(VERDICT)).to_contain_text("Correct")
        expect(exercise(page, label)).not_to_contain_text("Python is", use_inner_text=True)
    expect(exercise(page, "4.4").get_by_label("Your answer")).to_have_value("0.0")


def test_without_python_the_page_says_so_and_can_try_again(visit, host):
    host.refused = "python/wasm"
    page = visit().open("06_base_rates")
    expect(page.get_by_role("alert")).to_contain_text("Python could not be loaded")
    explorer = page.locator(ROOT)
    expect(explorer).to_contain_text("need Python")
    expect(explorer.locator("[data-control=specificity] input")).to_be_disabled()
    before = explorer.locator(".ml-readout").text_content()
    explorer.locator("[data-control=prevalence] input").press("End")
    expect(explorer.locator(".ml-readout")).not_to_have_text(before)
    verdict = answer(exercise(page, "6.1"), "1 - 9/60")
    expect(exercise(page, "6.1")).to_contain_text("This will wait")

    host.refused = None
    button(page, "Try again").click()
    expect(verdict).to_contain_text("Correct")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(explorer.locator("[data-control=specificity] input")).to_be_enabled()


def test_a_page_opened_from_disk_still_has_its_explorer(browser, site):
    page = browser.new_page()
    page.goto((site / "04_thresholds.html").as_uri())
    page.locator(ROOT).get_by_role("slider").press("Home")
    expect(page.locator(ROOT).locator('[data-cell="tp"]')).to_have_text("8")
    expect(page.get_by_role("alert")).to_contain_text("Python could not be loaded")
    page.close()


def test_an_endless_loop_leaves_the_page_alive(visit):
    page = visit().open("04_thresholds")
    function = exercise(page, "4.3")
    endless = "def predict(scores, threshold):\n    while True:\n        pass"
    expect(run(function, endless)).to_contain_text("still running after 2 seconds")
    expect(run(function, RIGHT)).to_contain_text("Correct")

    cell = scratch(exercise(page, "4.2"))
    write(cell, ENDLESS)
    button(cell, "Run").click()
    page.locator(ROOT).get_by_role("slider").press("Home")
    expect(page.locator(ROOT).locator('[data-cell="tp"]')).to_have_text("8")
    verdict = answer(exercise(page, "4.1"), "0.35")
    button(page.locator("#python"), "Stop").click()
    expect(cell).to_contain_text("Stopped.")
    expect(verdict).to_contain_text("Correct")
    # The new Python has the learner's function again.
    expect(run(scratch(exercise(page, "4.5")), "predict([0.2, 0.7], 0.5)")).to_have_text("[0, 1]")

    button(cell, "Run").click()
    expect(button(cell, "Stop")).to_be_visible()
    page.reload()
    expect(answer(exercise(page, "4.2"), "6")).to_contain_text("Correct")


def test_a_forgotten_loop_is_stopped_after_a_minute(visit):
    visitor = visit()
    visitor.context.clock.install()
    page = visitor.open("00_start_here")
    wait_for_python(page)
    cell = scratch(exercise(page, "0.1"))
    write(cell, ENDLESS)
    button(cell, "Run").click()
    expect(button(cell, "Stop")).to_be_visible()
    page.clock.fast_forward(61_000)
    expect(cell).to_contain_text("still running after 60 seconds")
    expect(run(cell, "6 * 7")).to_have_text("42")


def test_slips_in_code_get_plain_messages(visit):
    page = visit().open("04_thresholds")
    cell = scratch(exercise(page, "4.2"))
    for code, message in {
        "x = 1\nx / 0": "Line 2: x / 0\nZeroDivisionError",
        "if x = 1:": "SyntaxError",
        "peple.scores": "NameError",
        "plots.roc(ml.sweep(people.y_true, people.scores))": "This needs matplotlib",
        "from sklearn.svm import SVC\nSVC()": "This needs scikit-learn",
        "import sys\nsys.exit()": "SystemExit",
        "input()": "EOFError",
        "def f():\n    return f()\nf()": "RecursionError",
        "print('x' * 10**6)": "and more, past 20,000 characters",
        "len(people.scores)": "20",
    }.items():
        expect(run(cell, code)).to_contain_text(message)
    expect(run(exercise(page, "4.3"), "def predict(:")).to_contain_text("SyntaxError")
    expect(run(exercise(page, "4.3"), "def other(): ...")).to_contain_text(
        "'predict' is not defined"
    )
    button(exercise(page, "4.3"), "Hint").click()
    expect(exercise(page, "4.3")).to_contain_text("Hint 1")


def test_controls_that_need_python(visit):
    page = visit().open("03_precision_recall")
    explorer = page.locator(ROOT)
    for name, count in {"tp": "3", "fp": "0", "fn": "9"}.items():
        explorer.locator(f"[data-control={name}] input").fill(count)
    expect(explorer).to_contain_text("✓ Met")
    goal = page.locator("#exercise-precise_but_forgetful")
    button(goal, "Hand in the explorer").click()
    expect(goal.locator(VERDICT)).to_contain_text("Correct")
    page.reload()
    expect(explorer.locator('[data-cell="fn"]')).to_have_text("9")


def test_code_moves_an_explorer(visit):
    page = visit().open("04_thresholds")
    run(scratch(exercise(page, "4.5")), "explorer.threshold = 0.3")
    expect(page.locator(ROOT).locator('[data-cell="tp"]')).to_have_text("8")


def test_all_that_is_asked_before_python_is_answered_and_can_be_downloaded(visit, host, tmp_path):
    host.held = "python/"
    page = visit().open("04_thresholds")
    button(exercise(page, "4.1"), "Hint").click()
    page.get_by_label("Undefined").check()
    answer(exercise(page, "4.1"), "7/(2+7)")
    early = json.loads(download(page, tmp_path).read_bytes())
    assert early["cells"]["04_thresholds"]["exercise-warm_up_recall"]["draft"] == "answer = 7/(2+7)"
    expect(page.locator(".keeping")).to_contain_text("still waiting for Python")
    page.reload()
    host.release.set()
    expect(exercise(page, "4.1")).to_contain_text("Hint 1")
    expect(exercise(page, "4.1").locator(VERDICT)).to_contain_text("which is precision")
    expect(page.get_by_text("Noted.")).to_be_visible()
    assert [e for _, e in events(download(page, tmp_path))] == ["hint", "prediction", "wrong"]

    page = visit().open("04_thresholds")
    upload(page, json.dumps(early).encode())
    expect(exercise(page, "4.1").get_by_label("Your answer")).to_have_value("7/(2+7)")
    expect(page.get_by_text("Noted.")).to_be_visible()


def test_once_python_is_ready_the_network_is_not_needed(visit, host):
    visitor = visit()
    page = visitor.open("14_your_own_model")
    wait_for_python(page)
    page.wait_for_selector(".cm-content")
    for image in page.locator("img").all():
        image.evaluate("image => (image.loading = 'eager', image.decode())")
    visitor.context.set_offline(True)
    cell = scratch(page.locator(".question:has(.scratch)").last)
    write(cell, ENDLESS)
    button(cell, "Run").click()
    button(cell, "Stop").click()
    expect(run(cell, "len(y), len(test_scores)")).to_have_text("(569, 171)")
