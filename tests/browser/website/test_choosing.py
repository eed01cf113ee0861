"""The guide to choosing a metric, and the sheet to print."""

import io
import re
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import pytest
from browser.website.learner import button
from playwright.sync_api import expect
from pypdf import PdfReader
from website_session import PHONE

DOC = (Path(__file__).parents[3] / "docs" / "metrics.md").read_text(encoding="utf-8")
ROWS = [line.strip("| ").split(" | ") for line in DOC.splitlines() if line.startswith("| ")]
ADVICE = [row for row in ROWS if len(row) == 3 and row[2].isdigit()]
METRICS = [row for row in ROWS if len(row) == 5 and row[0] not in ("Metric", "---")]
# A word of each answer that is clicked; how the advice begins; and for each link to a unit, its
# lesson and some words that teach the advice there.
ROUTES = [
    (["Yes-or-no", "put a price"], "Total cost", [("09", "The total cost is")]),
    (["Yes-or-no", "range"], "A decision curve", [("09", "A decision curve shows")]),
    (["Yes-or-no", "much worse", "A miss"], "Set the recall", [("09", "is a safety margin")]),
    (
        ["Yes-or-no", "much worse", "A false alarm"],
        "Set the precision",
        [("04", "Moving the threshold trades"), ("09", "is a safety margin")],
    ),
    (["Yes-or-no", "the same"], "Accuracy", [("01", "That score is the baseline")]),
    (["Yes-or-no", "Nothing", "rare"], "F1 or", [("05", "harmonic mean"), ("05", "F-beta")]),
    (["Yes-or-no", "Nothing", "Both"], "Balanced accuracy or MCC", [("05", "Matthews")]),
    (["Scores", "review"], "Precision at k", [("09", "The precision at k is")]),
    (["Scores", "no threshold"], "AUC", [("07", "area under"), ("07", "average precision")]),
    (
        ["Scores", "As probabilities"],
        "Brier score",
        [("08", "Brier score"), ("08", "reliability diagram")],
    ),
    (["many classes"], "Each class's", [("10", "One class at a time"), ("10", "macro average")]),
    (["other people", "less common"], "Recall and specificity", [("06", "count a new crowd")]),
    (["other people", "groups"], "The same metrics", [("13", "Measure each group")]),
]


def step(page):
    return page.locator("main section:visible")


def words_of_unit(site, address):
    name, _, unit = address.partition("#")
    html = (site / name).read_text(encoding="utf-8")
    from_there = html.split(f' id="{unit or "unit-1"}"')[1]
    inside = re.split(r' id="unit-\d+"|</main>', from_there)[0]
    return " ".join(unescape(re.sub(r"<[^>]+>", "", inside)).lower().split())


def test_every_piece_of_advice_is_three_clicks_away_and_leads_to_its_unit(visit, site):
    page, given = visit(java_script_enabled=False).open("which-metric"), []
    for answers, advice, units in ROUTES:
        for answer in answers:
            step(page).get_by_role("link", name=answer).click()
        heading = step(page).get_by_role("heading", level=2)
        expect(heading).to_contain_text(advice)
        expect(step(page)).to_contain_text("When it misleads")
        given.append([heading.text_content().removeprefix("What to use "), units[0][0]])
        links = step(page).get_by_role("link", name="minutes").all()
        for link, (lesson, words) in zip(links, units, strict=True):
            address = link.get_attribute("href")
            assert address.startswith(lesson)
            assert words.lower() in words_of_unit(site, address), address
        step(page).get_by_role("link", name="Change").first.click()
    assert sorted(given) == sorted(row[1:] for row in ADVICE)


def test_the_guide_by_keyboard_and_with_back(visit, host):
    host.held = "python/"
    page = visit().open("which-metric")
    step(page).get_by_role("link", name="Scores").press("Enter")
    expect(page.get_by_role("region", name="How will the scores be used?")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):  # past "Change", to the first answer
        page.keyboard.press(key)
    expect(step(page)).to_be_focused()
    expect(step(page)).to_contain_text("Of the k highest scores, what share are positive?")
    expect(step(page)).to_contain_text("It ignores everything below k")
    step(page).get_by_role("link", name="minutes").press("Enter")
    expect(page.get_by_role("heading", name="A required recall, or a budget")).to_be_in_viewport()
    for heading in ("Precision at k", "How will the scores be used?", "What do you want to judge?"):
        page.go_back()
        expect(step(page).get_by_role("heading", level=2)).to_contain_text(heading)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_link_opens_its_answer_on_a_phone(visit, host, axe, theme):
    page = visit(PHONE, color_scheme=theme).context.new_page()
    for name, advice in {"both-classes": "MCC", "new-base-rate": "specificity"}.items():
        page.goto(f"{host.url}which-metric.html#{name}")
        heading = step(page).get_by_role("heading", level=2)
        expect(heading).to_contain_text(advice)
        expect(heading).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        assert axe(SimpleNamespace(page=page), "main") == []


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize(("paper", "theme"), [("A4", "light"), ("Letter", "dark")])
def test_the_sheet_prints_whole_and_alone_on_one_page(visit, paper, theme):
    page = visit(color_scheme=theme).open("which-metric")
    page.get_by_role("link", name="one page to print").click()
    page.evaluate("window.print = () => { window.wasAskedToPrint = true }; document.fonts.ready")
    button(page, "Print").click()
    assert page.evaluate("window.wasAskedToPrint")

    (sheet,) = PdfReader(io.BytesIO(page.pdf(format=paper, print_background=True))).pages
    points = []

    def note_size(text, matrix, _text_matrix, _font, size):
        points.extend([size * matrix[0]] if text.strip() else [])

    text = squeezed(sheet.extract_text(visitor_text=note_size))
    wanted = [cell for row in METRICS for cell in (*row[:3], row[4])]
    wanted += [*("".join(row) for row in ADVICE), "FP false positive", "Really negative"]
    assert (len(METRICS), len(ADVICE)) == (18, 13)
    assert [words for words in wanted if squeezed(words) not in text] == []
    assert [words for words in ("Progress", "Glossary", "Licences", "Print") if words in text] == []
    assert min(points) > 7.4

    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    expect(page.get_by_role("cell", name="TP / (TP + FN)")).to_have_css("color", "rgb(0, 0, 0)")
