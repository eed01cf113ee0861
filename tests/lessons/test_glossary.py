"""The glossary and the page of metrics come from one source, which has what the lessons define."""

import re

import nbformat
import pytest
from metrics_page import METRICS_PAGE, metrics_page

from metricslab.authoring.glossary import GLOSSARY, TERMS, glossary
from metricslab.authoring.lesson_source import source_cells
from metricslab.exercises import COURSE

NAMES = [name for term in TERMS for name in (term, *TERMS[term].get("also", []))]


def test_both_are_built_from_the_source():
    assert nbformat.read(GLOSSARY, as_version=4) == glossary(), "run build_notebooks.py"
    assert METRICS_PAGE.read_text(encoding="utf-8") == metrics_page(), "run build_notebooks.py"


def test_another_name_leads_to_the_term_in_both():
    cells = {cell.id: cell.source for cell in nbformat.read(GLOSSARY, as_version=4).cells}
    assert "*Sensitivity*: see [Recall](#R)." in cells["S"]
    assert re.search(r"\*\*Recall\.\*\* .*TP / \(TP \+ FN\).*sensitivity", cells["R"])
    page = METRICS_PAGE.read_text(encoding="utf-8")
    assert re.search(r"\| Recall \| .*TP / \(TP \+ FN\) \| Sensitivity", page)


def test_no_name_means_two_things():
    assert len({name.casefold() for name in NAMES}) == len(NAMES)


@pytest.mark.parametrize("lesson", COURSE.all_lessons, ids=lambda lesson: lesson.name)
def test_each_term_points_to_a_lesson_that_uses_it(lesson):
    text = " ".join(" ".join(cell.source for cell in source_cells(lesson)).casefold().split())
    absent = [
        term
        for term, entry in TERMS.items()
        if entry["lesson"] == lesson.number
        and not any(name.casefold() in text for name in (term, *entry.get("also", [])))
    ]
    assert absent == []
