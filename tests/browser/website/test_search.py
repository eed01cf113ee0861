"""Search, as people type into it."""

import tomllib
from pathlib import Path

import pytest
from browser.website.learner import button
from playwright.sync_api import expect

QUERIES = tomllib.loads(Path(__file__).with_name("queries.toml").read_text(encoding="utf-8"))


@pytest.fixture
def page(visit):
    """With the search box open, and its index loaded."""
    page = visit().open("which-metric")
    button(page, "Search").click()
    page.keyboard.type("recall")
    expect(page.locator("#search a").first).to_be_visible()
    return page


def found(page, query):
    """Its end is typed key by key. Each result is named as in queries.toml."""
    page.get_by_label("Search the course").fill(query[:-2])
    page.keyboard.type(query[-2:])
    links = page.locator("#search ol a").evaluate_all(
        "links => links.map(a => [a.getAttribute('href'), a.querySelector('b').textContent])"
    )
    return [
        f"glossary: {heading}" if address.startswith("glossary.html#") else address.split(".")[0]
        for address, heading in links
    ]


def missed(page, queries):
    firsts = {query: next(iter(found(page, query)), None) for query in queries}
    return {query: first for query, first in firsts.items() if first not in queries[query]}


def test_thirty_queries_find_the_obvious_page_first(page):
    assert len(QUERIES["thirty"]) == 30
    assert missed(page, QUERIES["thirty"]) == {}


def test_words_that_are_unfinished_joined_or_spelt_another_way(page):
    queries = {
        "calib": ["08_calibration"],
        "cutoff": ["04_thresholds", "glossary: Threshold"],
        "normalizing": ["glossary: Normalise"],
        "lesson 3": ["03_precision_recall"],
        "TYPE II ERROR?": ["glossary: False negative"],
    }
    assert missed(page, queries) == {}


def test_a_page_is_listed_once_at_the_section_that_teaches_the_term(page):
    results = found(page, "auc")
    assert len(results) == len(set(results)) > 2
    expect(page.locator("#search a").first.locator("mark").first).to_be_visible()
    page.locator("#search a").filter(has_text="07 ROC").click()
    expect(page.get_by_role("heading", name="AUC: one number for the curve")).to_be_in_viewport()


def test_what_is_not_in_the_course_finds_nothing_and_stays_text(page):
    for query in ("pizza recipe", "???", "<img src=x>"):
        assert found(page, query) == []
        expect(page.locator("#search [role=status]")).to_contain_text(f"matches “{query}”")
