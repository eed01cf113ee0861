"""A report as plain text or as HTML: the answer, the worst caution, a picture, and the details."""

import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from metricslab.core.lesson_links import COURSE_FOLDER, only_linked_to
from metricslab.core.palette import OUTCOME_COLOURS
from metricslab.core.tables import NO_MATHS, Markup
from metricslab.core.wording import counted
from metricslab.reporting.answer import answer
from metricslab.reporting.bars import picture
from metricslab.reporting.cautions import Caution
from metricslab.reporting.contents import Part, details
from metricslab.reporting.findings import Findings

Option = Callable[[str], str]  # how the reader sets one of `report`'s arguments
_WIDTH = 88
# Only inline styles survive in an untrusted notebook. Text has no colour, so any theme's will do.
_PROSE = "max-width:44em;margin:0.6em 0"
_CAUTION = f"{_PROSE};padding-left:0.7em;border-left:3px solid {OUTCOME_COLOURS['fp']}"


def _advice(words: str, option: Option) -> str:
    return re.sub(r"(\w+)=", lambda match: option(match[1]), words)


def _opening(found: Findings, option: Option | None) -> list[str]:
    paragraphs = list(answer(found))
    if option and found.matrix is None:
        paragraphs[-1] += _advice(" To judge decisions, set threshold=.", option)
    return paragraphs


def _more(cautions: Sequence[Caution]) -> str:
    return counted(len(cautions) - 1, "more caution")


def as_text(found: Findings, cautions: Sequence[Caution], option: Option) -> str:
    told = [str(replace(c, advice=_advice(c.advice, option))) for c in cautions]
    opening = [*_opening(found, option), *(f"Caution: {worst}" for worst in told[:1])]
    sections = [(found._title, "\n\n".join(map(_text, opening)))]
    if told[1:]:
        points = (_text(f"* {point}", indent="  ") for point in told[1:])
        sections.append((_more(cautions), "\n".join(points)))
    sections += [(title, "\n".join(map(_text, p))) for title, p in details(found, drawn=False)]
    return "\n\n".join(f"{title}\n{'-' * len(title)}\n{body}" for title, body in sections)


def _text(part: Part, indent: str = "") -> str:
    if not isinstance(part, str):
        return part.text()
    return textwrap.fill(part, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def as_html(found: Findings, cautions: Sequence[Caution], option: Option | None) -> str:
    """With no `option` it stands alone, and refers neither to settings nor to the lessons."""
    told = [escape(c.finding) + (_help(c, option) if option else "") for c in cautions]
    worst = [f'<p style="{_CAUTION}"><strong>Caution.</strong> {text}</p>' for text in told[:1]]
    folds = [(title, "".join(map(_html, p))) for title, p in details(found, standalone=not option)]
    rest = "".join(f'<p style="{_CAUTION}">{text}</p>' for text in told[1:])
    # Not a heading: a notebook's table of contents would list every report's.
    title = f"<strong>{escape(found._title)}</strong>"
    body = [
        f'<p style="{_PROSE}">{title}</p>' if option else f"<h1>{escape(found._title)}</h1>",
        *map(_html, _opening(found, option)),
        *worst,
        picture(found),
        rest and f'<details class="cautions"><summary>{_more(cautions)}</summary>{rest}</details>',
        *(f"<details><summary>{escape(name)}</summary>{html}</details>" for name, html in folds),
    ]
    return f'<div class="metricslab-report {NO_MATHS}">{"".join(body)}</div>'


def _help(caution: Caution, option: Option) -> str:
    link = f'href="{caution.lesson}.ipynb" style="text-decoration:underline"'
    advice = f" {escape(_advice(caution.advice, option))}" if caution.advice else ""
    return only_linked_to(_is_given, f"{advice} See <a {link}>{caution.reference}</a>.")


def _is_given(notebook: str) -> bool:
    """Only an instructor's course leaves any out. A solved copy is one folder below it."""
    is_own_course = any(Path(folder, COURSE_FOLDER).is_dir() for folder in (".", ".."))
    return not is_own_course or Path(notebook).exists()


def _html(part: Part) -> str:
    if not isinstance(part, str):
        return f'<div style="overflow-x:auto" tabindex="0">{part.html()}</div>'
    return part if isinstance(part, Markup) else f'<p style="{_PROSE}">{escape(part)}</p>'
