"""Inside a lesson's page: no plumbing, terms that explain themselves, and the ★ route alone."""

import re
from html import unescape

import pytest
from browser.website.learner import VERDICT, button, code_in, exercise, run, scratch
from playwright.sync_api import expect
from website_session import PHONE

from metricslab.exercises import COURSE

every_lesson = pytest.mark.parametrize("lesson", COURSE.all_lessons, ids=lambda lesson: lesson.name)
PLUMBING = re.compile(
    r"Set-up code|run it in the notebook|\bBlank \d|Shift\+Enter|Run All|\bex\.\w+\.(use|check|ask)"
    r"|\b(next|grey|code) cell|\bcells? (above|below)|\b[Rr]un (the|that) cell|Explorer\("
    r"|answer = (skew|boundary|mixer|explorer|contours|crowd|repair|sampler|judge)"
)


def main_of(site, lesson):
    html = (site / f"{lesson.name}.html").read_text(encoding="utf-8")
    return re.search(r"<main.*</main>", html, re.DOTALL)[0]


def words_in(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())


def without(pattern, html):
    return re.sub(pattern, "", html, flags=re.DOTALL)


def switch(page):
    return page.get_by_role("switch", name="Show only the ★ route")


@pytest.fixture
def reader(visit, host):
    """A visitor who only reads, so Python is held back."""
    host.held = "python/"
    return visit


@every_lesson
def test_no_page_shows_a_notebooks_plumbing(site, lesson):
    shown = without(r'<details class="origin">.*?</details>', main_of(site, lesson))
    assert [found[0] for found in PLUMBING.finditer(words_in(shown))] == []
    assert not re.search(r'"label": "Blank', (site / f"{lesson.name}.html").read_text("utf-8"))


@every_lesson
def test_no_library_is_used_in_code_before_the_page_says_what_it_is(site, lesson):
    """The cell that first uses one may be followed by the fold that explains it."""
    for library, line in {"ml": "import metricslab as ml", "np": "import numpy as np"}.items():
        cells = main_of(site, lesson).split("data-cell-id=")
        code = [words_in(" ".join(re.findall("<pre.*?</pre>", c, re.DOTALL))) for c in cells]
        first = next((text for text in code if re.search(rf"\b{library}\b[. ]", text + " ")), line)
        assert line in first


def test_the_tour_shows_no_code(site):
    html = main_of(site, COURSE.by_topic["tour"])
    assert not re.search(r'<pre|<code|class="(editor|scratch|origin|by-typing|route)"', html)


@every_lesson
def test_terms_are_marked_once_in_a_unit_and_only_in_plain_words(site, lesson):
    html = main_of(site, lesson)
    for tag in ("h1", "h2", "h3", "pre", "code", "details", "table"):
        inside = re.findall(rf"<{tag}\b.*?</{tag}>", html, re.DOTALL)
        assert not [one for one in inside if 'class="term"' in one]
    glossary = (site / "glossary.html").read_text(encoding="utf-8")
    for unit in re.split(r'<span id="unit-\d', html):
        marked = re.findall(r'<a class="term" href="glossary.html#([^"]+)"', unit)
        assert len(marked) == len(set(marked))
        assert all(f'id="{id}"' in html and f'id="{id}"' in glossary for id in marked)
        everyday = {"term-share", "term-mean", "term-gap", "term-fit", "term-score", "term-flag"}
        assert not everyday & set(marked)


def test_a_tap_shows_a_terms_entry_within_a_phones_screen(reader):
    page = reader(PHONE, has_touch=True, is_mobile=True).open("06_base_rates")
    term, entry = page.get_by_role("button", name="sensitivity").first, page.get_by_role("note")
    term.tap()
    expect(entry).to_contain_text("Of the positives, what share were flagged?")
    expect(entry).to_contain_text("true positive rate")
    term.tap()
    expect(entry).to_have_count(0)
    for one in page.locator(".term").all()[::3]:
        one.tap()
        expect(entry).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
    # Their meanings are what these questions ask about.
    expect(exercise(page, "6.3").locator(".term")).to_have_count(0)
    expect(page.locator(".prediction .term")).to_have_count(0)


def test_the_keyboard_opens_an_entry_and_goes_on_to_the_glossary(reader):
    page = reader().open("04_thresholds")
    term, entry = button(page, "threshold").first, page.get_by_role("note")
    term.press("Space")
    expect(term).to_have_attribute("aria-expanded", "true")
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(entry).to_have_count(0)
    expect(term).to_be_focused()
    for key in ("Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(entry).to_have_count(0)
    term.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The score at or above which")).to_be_in_viewport()
    assert "glossary.html" in page.url


def test_the_switch_leaves_the_starred_route_and_is_remembered(reader):
    visitor = reader()
    page = visitor.open("03_precision_recall")
    labels = page.locator(".exercise:visible > .label")
    switch(page).check()
    expect(labels).to_have_text([re.compile(rf"3\.{n}\s") for n in (2, 3, 6, 10, 16)])
    for words in ("Here is a cautious identifier", "tried exercise 3.5", "your two functions"):
        expect(page.get_by_text(words)).to_be_hidden()
    expect(page.get_by_text("Are those good?")).to_be_visible()

    later = visitor.open("06_base_rates")
    expect(switch(later)).to_be_checked()
    expect(later.get_by_role("heading", name="Going further")).to_be_hidden()
    expect(later.locator("#contents").get_by_text("Going further")).to_be_hidden()
    expect(later.get_by_role("heading", name="In your own words")).to_be_visible()
    switch(later).uncheck()
    expect(later.locator("#contents").get_by_text("Going further")).to_be_visible()
    expect(labels).to_have_count(16)
    expect(switch(visitor.open("14_your_own_model"))).to_have_count(0)  # all of it is the route


def test_a_link_or_a_search_shows_the_hidden_part_that_it_leads_to(reader, host):
    page = reader().open("06_base_rates")
    switch(page).check()
    page.goto(f"{host.url}06_base_rates.html#A-useless-test")
    expect(page.get_by_role("heading", name="A useless test")).to_be_in_viewport()
    page.goto(f"{host.url}03_precision_recall.html#exercise-cautious_recall")
    expect(exercise(page, "3.5")).to_be_in_viewport()
    expect(page.get_by_text("Here is a cautious identifier")).to_be_visible()
    expect(exercise(page, "3.8")).to_be_hidden()
    button(page, "Search").click()
    page.keyboard.type("defence lawyer")
    page.locator('#search a[href^="02_"]').first.click()
    expect(exercise(page, "2.11")).to_be_visible()
    expect(exercise(page, "2.12")).to_be_hidden()


def test_an_explorer_is_handed_in_with_no_code_in_sight_and_a_typed_answer_stays_in_sight(visit):
    page = visit().open("03_precision_recall")
    question = exercise(page, "3.12")
    button(question, "Hand in the explorer").click()
    expect(question.locator(VERDICT)).to_contain_text("Not yet", timeout=90_000)
    page.reload()
    expect(question.locator(VERDICT)).to_be_visible()
    expect(question.locator(".editor")).to_be_hidden()
    expect(run(question, "answer = ml.Counts(tp=1, fp=0, fn=9, tn=0)")).to_contain_text("Correct")
    page.reload()
    expect(code_in(question)).to_be_visible()
    expect(code_in(question)).to_contain_text("tp=1")
    working = scratch(exercise(page, "3.2"))
    working.get_by_text("come from").click()
    expect(working.get_by_text("people = datasets.poi()")).to_be_visible()


def test_on_a_phone_the_20_labels_fit_and_a_finger_can_hit_each_control(reader):
    page = reader(PHONE, has_touch=True, is_mobile=True).open("01_accuracy")
    labels = page.locator(".printed").filter(has_text="prediction [")
    assert labels.evaluate("row => row.scrollWidth - row.clientWidth") == 0
    controls = page.locator(".question :is(button, fieldset label, [type=text], summary):visible")
    heights = controls.evaluate_all("all => all.map((one) => one.offsetHeight)")
    assert len(heights) > 30
    assert min(heights) >= 40
