"""The page that a colleague gets. tests/browser opens it."""

import base64
import re
from html import escape
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import metricslab as ml
from metricslab import datasets

POI = datasets.poi()


def saved(report, folder):
    report.save(folder / "report.html")
    return (folder / "report.html").read_text(encoding="utf-8")


def test_it_has_the_curves_and_explains_itself_without_python_or_the_course(tmp_path):
    page = saved(ml.report(POI.y_true, scores=POI.scores), tmp_path)
    assert page.count('src="data:image/svg+xml;base64,') == page.count("src=") == 3
    prose = re.sub(r"<style>.*</style>|<[^>]*>", " ", page, flags=re.DOTALL)
    for words in ["Only 8 positives", "6 of 9", "Of those flagged, the share", "TP: positives"]:
        assert words in prose
    assert re.findall(r"lesson|report\(|\w=|report's \.", prose) == []


def drawn_points(page, title):
    """A curve's points, as shares of its axes."""
    svg = base64.b64decode(re.search(f'alt="{title}" src="[^,]*,([^"]*)"', page)[1])
    line = ElementTree.fromstring(svg).find("{*}polyline").get("points")
    return (np.array([point.split(",") for point in line.split()], float) - (56, 222)) / (210, -210)


def test_the_areas_under_its_curves_are_the_metrics(tmp_path):
    loans = datasets.credit()
    page = saved(ml.report(loans.y_true, scores=loans.scores), tmp_path)
    areas = {
        "ROC curve": metrics.roc_auc_score,
        "Precision-recall curve": metrics.average_precision_score,
    }
    for title, area in areas.items():
        x, y = drawn_points(page, title).T
        assert np.trapezoid(y, x) == pytest.approx(area(loans.y_true, loans.scores), abs=0.003)


def test_its_reliability_diagram_shows_the_scores_that_are_flagged(tmp_path):
    y_true = np.repeat([1, 0, 1, 0], [50, 9850, 50, 50])
    scores = np.r_[np.random.default_rng(0).uniform(0, 0.01, 9900), [0.83] * 100]
    points = drawn_points(saved(ml.report(y_true, scores=scores), tmp_path), "Reliability")
    assert points[-1] ** 2 == pytest.approx([0.83, 0.5], abs=0.01)


def test_the_title_and_the_story_stay_text(tmp_path):
    story = ml.Story(**{name: f"<b>{name}" for name in vars(ml.Story())})
    ours, theirs = pd.Series(POI.scores, name="<b>a"), pd.Series(POI.scores**2, name="<b>b")
    report = ml.report(POI.y_true, scores=ours, against=theirs, story=story, title="</title><b>")
    page = saved(report, tmp_path)
    assert "<b>" not in page + report._repr_html_()
    assert page.count("&lt;/title&gt;&lt;b&gt;") == 2


def test_it_has_every_class_and_group_and_their_names_stay_text(tmp_path):
    names = ["<script>alert(1)</script>", "見逃し", *(f"queue {n}" for n in range(20))]
    page = saved(ml.report(names, np.roll(names, 1), groups=names), tmp_path)
    assert "<script" not in page
    for name in names:
        assert f">{escape(name)}</th>" in page
        assert f"Group {escape(repr(name))} has" in page


def test_it_replaces_an_earlier_page_but_no_other_file(tmp_path):
    report, data = ml.report([0, 1], [0, 1]), tmp_path / "scores.csv"
    ml.report([0, 1], [1, 1]).save(tmp_path / "report.html")
    earlier = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert saved(report, tmp_path) != earlier
    for file, text in [(data, "0.3"), (tmp_path / "mine.html", "<!DOCTYPE html><p>Mine")]:
        file.write_text(text)
        with pytest.raises(FileExistsError, match="not a web page that metricslab wrote"):
            report.save(str(file))
        assert file.read_text() == text


@pytest.mark.parametrize("name", ["x.pdf", "x.png", "x"])
def test_a_name_that_promises_another_format_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match=r"must end in \.html"):
        ml.report([0, 1], [0, 1]).save(tmp_path / name)
    assert list(tmp_path.iterdir()) == []
