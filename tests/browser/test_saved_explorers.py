"""`explorer.save`, opened from disk with no network."""

import numpy as np
import pytest
from browser.reading import ROOT, point_in
from explorers.examples import EXAMPLES
from playwright.sync_api import expect

import metricslab as ml
from metricslab.explorers import ThresholdExplorer, charts

pytestmark = pytest.mark.xdist_group("browser")

NEED_PYTHON = {"matrix", "base_rate", "judge", "sampling", "rivals"}


@pytest.fixture
def open_saved(browser, tmp_path):
    context, problems = browser.new_context(offline=True), []
    context.on("weberror", lambda error: problems.append(str(error.error)))
    context.on("request", lambda r: r.is_navigation_request() or problems.append(r.url))

    def open_saved(explorer, size=(1280, 720)):
        explorer.save(tmp_path / "slide.html")
        page = context.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto((tmp_path / "slide.html").as_uri())
        return page.locator(ROOT)

    yield open_saved
    context.close()
    assert problems == []


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_control_moves_the_picture_or_is_disabled_with_a_reason(open_saved, name):
    root = open_saved(EXAMPLES[name]())
    expect(root.page.get_by_role("heading", level=1)).to_contain_text("explorer")
    assert len(root.page.locator("header p").inner_text().split()) > 15
    expect(root.get_by_text("need Python")).to_have_count(int(name in NEED_PYTHON))
    assert (root.locator(":disabled").count() > 0) == (name in NEED_PYTHON)
    for slider in root.locator("input[type=range]:enabled").all():
        slider.press("Home")
        before = root.locator("svg").evaluate_all("all => all.map((svg) => svg.innerHTML)")
        slider.press("End")
        assert root.locator("svg").evaluate_all("all => all.map((svg) => svg.innerHTML)") != before
    for spot in root.locator(".ml-spot").all()[:6]:
        root.page.mouse.click(*point_in(spot, 0.3))
    expect(root).not_to_have_attribute("data-stale", "true")


@pytest.mark.parametrize("size", [(390, 700), (1920, 1080)])
def test_it_opens_where_it_stood_and_its_line_can_be_dragged(open_saved, size):
    explorer = EXAMPLES["threshold"]()
    explorer.threshold = 0.3
    root = open_saved(explorer, size)
    expect(root.locator('[data-cell="tp"]')).to_have_text("8")
    expect(root).to_contain_text("✓ Met")
    expect(root).to_be_in_viewport(ratio=1)
    strip = root.locator('[data-panel="scores"]')
    zero, one = (point_in(strip.get_by_text(end, exact=True), 0.5)[0] for end in "01")
    root.page.mouse.click(
        zero + 0.8 * (one - zero), point_in(strip.locator(".ml-spot").first, 0)[1]
    )
    expect(root.get_by_role("slider")).to_have_attribute("aria-valuetext", "0.80")


@pytest.mark.parametrize("size", [(390, 700), (1280, 720)])
@pytest.mark.parametrize("typical", [1e-3, 1e-5, 1e-9])
def test_with_rare_positives_the_axis_is_named_and_has_ticks_in_the_crowd(
    open_saved, size, typical
):
    random = np.random.default_rng(0)
    crowd = typical * random.lognormal(size=9800)
    scores = np.append(crowd, random.uniform(0.3, 1, 200))
    truth = np.append(np.zeros(9800), np.arange(200) % 2)
    strip = open_saved(ThresholdExplorer(truth, scores), size).locator('[data-panel="scores"]')
    expect(strip.get_by_text("score", exact=True)).to_be_visible()
    texts = [text.replace("−", "-") for text in strip.locator("text").all_text_contents()]
    ticks = [float(text) for text in texts if text[:1].isdigit() and "," not in text]
    low, high = np.quantile(crowd, [0.02, 0.98])
    assert sum(low < tick < high for tick in ticks) >= (1 if size[0] < 500 else 3)
    assert any(0.3 < tick < 1 for tick in ticks)


def test_a_chart_has_its_title_as_a_heading(open_saved):
    page = open_saved(charts.bars({"a": 0.5}, "<i>Recall</i> & more")).page
    expect(page.get_by_role("heading")).to_have_text("<i>Recall</i> & more")


def test_labels_stay_text(open_saved):
    label = "</script><b id=planted><!-- é"
    story, goal = ml.Story(positives=label), (label, lambda c: True)
    root = open_saved(ThresholdExplorer([0, 1], [0.2, 0.7], story=story, goal=goal))
    expect(root.locator(".ml-goal-text")).to_have_text(label)
    expect(root.page.locator("#planted")).to_have_count(0)


def test_it_replaces_no_other_kind_of_file(tmp_path):
    notebook = tmp_path / "lesson.ipynb"
    notebook.write_text("my work")
    with pytest.raises(FileExistsError, match="not a web page"):
        EXAMPLES["skew"]().save(notebook)
    assert notebook.read_text() == "my work"
