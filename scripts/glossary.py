"""Turn notebooks/source/glossary.toml into the glossary, and keep docs/metrics.md up to date."""

import re
import tomllib
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any

import advice
import nbformat
from lesson_source import NOTEBOOKS, stamped
from nbformat import NotebookNode

from metricslab.exercises import COURSE

GLOSSARY = NOTEBOOKS / "glossary.ipynb"
METRICS_PAGE = Path(__file__).resolve().parents[1] / "docs" / "metrics.md"
TERMS = tomllib.loads((NOTEBOOKS / "source" / "glossary.toml").read_text(encoding="utf-8"))

_TABLE = re.compile(r"(<!-- From glossary\.toml: (\w+) -->\n\n)(?:\|.*\n)*")
_ADVICE = re.compile(r"(<!-- From choosing\.toml -->\n\n).*?(?=\n## )", re.DOTALL)
OPENING = """# Glossary

Every term in the course, under each name that it goes by. TP, FP, FN and TN are the numbers of true
positives, false positives, false negatives and true negatives."""


def anchor(term: str) -> str:
    """Its id on the website."""
    return "term-" + "".join(letter if letter.isalnum() else "-" for letter in term.lower())


def _capitalised(name: str) -> str:
    """As it starts a line. A name such as "k-fold" or "c-statistic" keeps its small letter."""
    return name if name[1:2] == "-" else name[0].upper() + name[1:]


def _entry(name: str) -> str:
    term = TERMS[name]
    (lesson,) = (lesson for lesson in COURSE.all_lessons if lesson.number == term["lesson"])
    where = f"Lesson {lesson.number}" if lesson.number.isdigit() else lesson.title
    parts = [
        f"**{name}.** {term['meaning']}",
        f"Formula: {term['formula']}." if "formula" in term else "",
        f"Also called: {', '.join(term['also'])}." if "also" in term else "",
        f"When it misleads: {term['misleads']}." if "misleads" in term else "",
        f"[{where}]({lesson.file})",
    ]
    return " ".join(filter(None, parts))


def entries(link_to: Callable[[str], str]) -> dict[str, list[tuple[str, str]]]:
    """Each name and its line, by initial. Every other name points to its term's anchor."""
    lines = [(name, _entry(name)) for name in TERMS]
    for name, term in TERMS.items():
        pointer = f"see [{name}](#{link_to(name)})."
        lines += [(also, f"*{_capitalised(also)}*: {pointer}") for also in term.get("also", [])]
    lines.sort(key=lambda line: line[0].casefold())
    groups = groupby(lines, key=lambda line: line[0][0].upper())
    return {initial: list(group) for initial, group in groups}


def glossary() -> NotebookNode:
    """One cell for each initial."""
    sections = {
        initial: "\n\n".join(text for _, text in lines)
        for initial, lines in entries(link_to=lambda name: name[0].upper()).items()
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


def _markdown_table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _table(which: str) -> str:
    terms = in_table(which).items()
    if which == "averages":  # by the value of `average=`
        rows = [[f'`"{name.split()[0].lower()}"`', t["how"], t["misleads"]] for name, t in terms]
        return _markdown_table(["Average", "How", "When it misleads"], rows)
    headings = ["Metric", "The question it answers", "Formula", "Other names", "When it misleads"]
    rows = [
        [name, t["meaning"], t["formula"], _capitalised(", ".join(t["also"])), t["misleads"]]
        for name, t in terms
    ]
    return _markdown_table(headings, rows)


def _how_to_choose() -> str:
    rows = [[one.when, one.use, one.lesson.number] for one in advice.SITUATIONS.values()]
    table = _markdown_table(["Your situation", "Use", "Lesson"], rows)
    cautions = " ".join(caution.markdown for caution in advice.CAUTIONS.values())
    return f"{advice.FIRST}\n\n{table}\n{cautions}\n\n{advice.LAST}\n"


def metrics_page() -> str:
    """The page as it stands, with each marked part made afresh."""
    page = METRICS_PAGE.read_text(encoding="utf-8")
    page = _ADVICE.sub(lambda marked: marked[1] + _how_to_choose(), page)
    return _TABLE.sub(lambda marked: marked[1] + _table(marked[2]), page)
