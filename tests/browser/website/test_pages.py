"""Every page: its links, its width, axe-core; and the ways to get about."""

import re
from types import SimpleNamespace

import pytest
from browser.reading import ROOT
from browser.website.learner import VERDICT, answer, button, exercise, run
from browser.website.links import dead_links
from playwright.sync_api import expect
from website_session import LAPTOP, PHONE, wait_for_python

from metricslab.exercises import COURSE

PAGES = [
    *(lesson.name for lesson in COURSE.all_lessons),
    *("index", "practice", "checkpoints", "glossary", "progress", "notebooks", "report"),
    *("which-metric", "sheet"),
]
# On a dark phone, only these of axe's rules can differ by page. Two pages get all the rest too.
BY_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
EVERY_RULE = ("index", "04_thresholds")


def test_no_link_is_dead(site):
    assert sorted(path.stem for path in site.glob("*.html")) == sorted(PAGES)
    assert dead_links(site) == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_and_passes_axe(visit, host, axe, name):
    host.held = "python/"
    page = visit(LAPTOP).open(name)
    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
    expect(page.locator(".editor > pre")).to_have_count(0)
    text = page.locator("main").inner_text()
    assert [mark for mark in ("{{", "<<", "||", "$$", "</", "Double-click") if mark in text] == []
    assert page.evaluate("document.documentElement.scrollWidth") == LAPTOP[0]
    assert axe(SimpleNamespace(page=page), "html") == []

    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    page.emulate_media(color_scheme="dark")
    page.reload()
    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
    expect(page.locator(".editor > pre")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert axe(SimpleNamespace(page=page), "html", None if name in EVERY_RULE else BY_LOOKS) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_verdicts_errors_and_search_pass_axe(visit, axe, theme):
    page = visit(color_scheme=theme).open("00_start_here")
    expect(answer(exercise(page, "0.1"), "3")).to_contain_text("Not yet")
    expect(answer(exercise(page, "0.1"), "11")).to_contain_text("Correct")
    button(exercise(page, "0.1"), "Solution").click()
    run(exercise(page, "0.2"), "1 / 0")
    wait_for_python(page)
    assert axe(SimpleNamespace(page=page), "html") == []
    button(page, "Search").click()
    page.keyboard.type("recall")
    expect(page.locator("#search a").first).to_be_visible()
    assert axe(SimpleNamespace(page=page), "#search") == []


def test_the_front_page_loads_python_only_for_an_answer(visit, host):
    page = visit().context.new_page()
    page.goto(host.url)
    slider = page.locator(ROOT).get_by_role("slider")
    expect(slider).to_be_in_viewport()
    slider.press("Home")
    expect(page.locator('[data-cell="tp"]')).to_have_text("16")
    expect(page.locator(VERDICT)).to_contain_text("which is precision")
    assert [name for name, _ in host.sent if name.startswith("python/")] == []
    expect(answer(page.locator(".question"), "10/16")).to_contain_text("Correct")


def test_search_finds_a_term_by_another_name_and_no_folded_answer(visit, host):
    host.held = "python/"
    page = visit().open("index")
    button(page, "Search").click()
    page.keyboard.type("mcnemmar")
    expect(page.locator("#search")).to_contain_text("12 Comparing models")
    page.get_by_label("Search the course").fill("memorised those photographs")
    expect(page.locator("#search")).to_contain_text("Nothing in the course matches")
    page.get_by_label("Search the course").fill("csv")
    expect(page.locator("#search a").first).to_have_attribute("href", "report.html")
    page.get_by_label("Search the course").fill("positive predictive value")
    expect(page.locator("#search b").first).to_have_text("Precision")
    page.keyboard.press("Enter")
    expect(page.locator("p:has(> :target)")).to_be_in_viewport()
    assert page.url.endswith("glossary.html#term-precision")


def test_the_contents_on_a_phone(visit, host):
    host.held = "python/"
    page = visit(PHONE, has_touch=True, is_mobile=True).open("04_thresholds")
    contents = page.get_by_role("navigation", name="Contents")
    expect(contents).to_be_hidden()
    button(page, "Contents").tap()
    contents.get_by_role("link", name="Build your own").tap()
    expect(contents).to_be_hidden()
    expect(page.get_by_role("heading", name="Build your own")).to_be_in_viewport()
    button(page, "Contents").tap()
    contents.get_by_role("link", name="Glossary").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Glossary")


def test_what_needs_the_notebook_says_so(visit, host):
    host.held = "python/"
    page = visit().open("04_thresholds")
    drawn = page.locator(".cell:has(img)").first
    expect(drawn.get_by_role("img")).to_have_attribute("alt", re.compile("Score"))
    expect(drawn.locator("pre")).to_be_hidden()
    fitted = page.locator(".cell").filter(has_text="from sklearn")
    expect(fitted.locator(".output")).to_contain_text("threshold 0.95   precision 1.00")
    page.get_by_role("link", name="a Jupyter notebook").click()
    with page.expect_download() as started:
        page.locator(":target").click()
    assert started.value.suggested_filename == "04_thresholds.ipynb"
    page.goto(f"{host.url}17_project.html")
    expect(page.locator("#exercise-project_scores")).to_contain_text("fits a model")
    expect(page.locator("#exercise-project_metric")).not_to_contain_text("fits a model")


def test_a_result_is_held_back_until_the_prediction_is_made(visit, host):
    host.held = "python/"
    page = visit().open("16_labels")
    result = page.get_by_text("said yes: 1.2%")
    expect(result).to_be_hidden()
    page.get_by_label("Over 70%").check()
    expect(result).to_be_visible()
    page.reload()
    expect(result).to_be_visible()

    page = visit().open("05_f1")
    first, second = page.locator(ROOT).all()
    for explorer in (first, second):
        expect(explorer.locator("svg:visible")).to_have_count(0)
    button(page, "Skip it and show me").first.click()
    expect(first.locator("svg").first).to_be_visible()
    expect(second.locator("svg:visible")).to_have_count(0)
    second.get_by_role("slider").press("Home")
    expect(second.locator("svg").first).to_be_visible()


def test_practice_in_code(visit):
    cell = visit().open("practice").locator("#answer-in-code")
    expect(run(cell, "question.check(12 / 21)")).to_contain_text("Correct")


def test_a_box_takes_the_call_that_its_question_asks_for(visit):
    question = exercise(visit().open("11_uncertainty"), "11.3")
    expect(answer(question, "ml.wilson_interval(6, 8")).to_contain_text("close every bracket")
    expect(answer(question, "ml.wilson_interval(6, 8)[0]")).to_contain_text("Correct")
    expect(question.get_by_label("Your answer")).to_have_value(re.compile(r"^0\.409"))
