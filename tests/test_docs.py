"""The manual's examples run, and its links lead somewhere."""

import json
import re
from pathlib import Path

import pytest

from metricslab import datasets
from metricslab.exercises import COURSE, catalog

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )


@pytest.mark.parametrize(
    "page", ["README.md", "docs/checker.md", "docs/exercises.md", "docs/progress.md"]
)
def test_the_examples_run(page):
    examples = [code for code in blocks(page, "python") if "jupyterhub_config" not in code]
    assert examples
    for code in examples:
        exec(code, {})


def test_the_reports_examples_run_and_its_page_names_every_attribute(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loans = datasets.credit()
    names = vars(loans) | {"old_scores": loans.scores**2, "customer_ids": range(1000)}
    for code in blocks("docs/report.md", "python"):
        exec(code, names)
    page = (ROOT / "docs" / "report.md").read_text(encoding="utf-8")
    public = [name for name in vars(names["report"]) if not name.startswith("_")]
    assert [name for name in public if f"`.{name}`" not in page] == []


def test_the_documented_record_is_the_one_that_is_written(progress_file):
    catalog()["poi_precision"].check("6/8")
    (documented,) = map(json.loads, blocks("docs/progress.md", "json"))
    assert json.loads(progress_file.read_bytes()) | {"time": documented["time"]} == documented


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https://)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors_in(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    links = re.findall(r"\]\((?!https://)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8"))
    targets = [(page.parent / (file or page.name), anchor) for file, anchor in links]
    assert [(file.name, anchor) for file, anchor in targets if anchor not in anchors_in(file)] == []


def test_the_lessons_that_a_report_names_exist():
    sources = (ROOT / "metricslab" / "reporting").rglob("*.py")
    named = {
        n for path in sources for n in re.findall(r'"(\d\d_\w+)"', path.read_text(encoding="utf-8"))
    }
    assert named
    assert named <= {lesson.name for lesson in COURSE.lessons}
