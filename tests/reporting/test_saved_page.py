"""The page that a colleague gets. tests/browser opens it."""

import re
from html import escape

import numpy as np
import pytest

import metricslab as ml
from metricslab import datasets

POI = datasets.poi()


def saved(report, folder):
    report.save(folder / "report.html")
    return (folder / "report.html").read_text(encoding="utf-8")


def test_it_has_the_curves_and_explains_itself_without_python_or_the_course(tmp_path):
    page = saved(ml.report(POI.y_true, scores=POI.scores), tmp_path)
    assert page.count('src="data:image/png;base64,') == page.count("src=") == 3
    prose = re.sub(r"<style>.*</style>|<[^>]*>", " ", page, flags=re.DOTALL)
    for words in ["Only 8 positives", "6 of 9", "Of those flagged, the share", "TP: positives"]:
        assert words in prose
    assert re.findall(r"lesson|report\(|\w=|report's \.", prose) == []


def test_it_has_every_class_and_group_and_their_names_stay_text(tmp_path):
    names = ["<script>alert(1)</script>", "見逃し", *(f"queue {n}" for n in range(20))]
    page = saved(ml.report(names, np.roll(names, 1), groups=names), tmp_path)
    assert "<script" not in page
    for name in names:
        assert f">{escape(name)}</th>" in page
        assert f"Group {escape(repr(name))}" in page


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
