"""Turn notebooks/source/glossary.toml into the glossary."""

import tomllib
from collections.abc import Callable
from itertools import groupby
from typing import Any

import nbformat
from nbformat import NotebookNode

from metricslab.authoring import NOTEBOOKS
from metricslab.authoring.course_text import GLOSSARY_FILE
from metricslab.authoring.lesson_source import stamped
from metricslab.exercises import COURSE
from metricslab.learning.course import Course

GLOSSARY = NOTEBOOKS / GLOSSARY_FILE
TERMS = tomllib.loads((NOTEBOOKS / "source" / "glossary.toml").read_text(encoding="utf-8"))

OPENING = """# Glossary

Every term in the course, under each name that it goes by. TP, FP, FN and TN are the numbers of true
positives, false positives, false negatives and true negatives."""


def anchor(term: str) -> str:
    """Its id on the website."""
    return "term-" + "".join(letter if letter.isalnum() else "-" for letter in term.lower())


def capitalised(name: str) -> str:
    """As it starts a line. A name such as "k-fold" or "c-statistic" keeps its small letter."""
    return name if name[1:2] == "-" else name[0].upper() + name[1:]


def _entry(course: Course, name: str) -> str:
    term = TERMS[name]
    (lesson,) = (lesson for lesson in COURSE.all_lessons if lesson.number == term["lesson"])
    where = f"Lesson {lesson.number}" if lesson.number.isdigit() else lesson.title
    parts = [
        f"**{name}.** {term['meaning']}",
        f"Formula: {term['formula']}." if "formula" in term else "",
        f"Also called: {', '.join(term['also'])}." if "also" in term else "",
        f"When it misleads: {term['misleads']}." if "misleads" in term else "",
        f"[{where}]({lesson.file})" if lesson in course.all_lessons else "",
    ]
    return " ".join(filter(None, parts))


def entries(
    link_to: Callable[[str], str], course: Course = COURSE
) -> dict[str, list[tuple[str, str]]]:
    """Each name and its line, by initial. Every other name points to its term's anchor."""
    lines = [(name, _entry(course, name)) for name in TERMS]
    for name, term in TERMS.items():
        pointer = f"see [{name}](#{link_to(name)})."
        lines += [(also, f"*{capitalised(also)}*: {pointer}") for also in term.get("also", [])]
    lines.sort(key=lambda line: line[0].casefold())
    groups = groupby(lines, key=lambda line: line[0][0].upper())
    return {initial: list(group) for initial, group in groups}


def glossary(course: Course = COURSE) -> NotebookNode:
    """One cell for each initial."""
    sections = {
        initial: "\n\n".join(text for _, text in lines)
        for initial, lines in entries(lambda name: name[0].upper(), course).items()
    }
    index = " · ".join(f"[{initial}](#{initial})" for initial in sections)
    cells = [
        nbformat.v4.new_markdown_cell(
            f"{OPENING} Nothing here needs to be run.\n\n{index}", id="opening"
        )
    ]
    for initial, text in sections.items():
        cells.append(nbformat.v4.new_markdown_cell(f"## {initial}\n\n{text}", id=initial))
    return stamped(cells)


def in_table(which: str) -> dict[str, dict[str, Any]]:
    return {name: term for name, term in TERMS.items() if term.get("table") == which}
