"""A report as a web page that stands alone: no network, no Python, and no course to refer to."""

import os
from collections.abc import Iterator, Sequence
from html import escape

from metricslab.core.tables import Markup, Table
from metricslab.core.web_page import save_page
from metricslab.core.wording import quoted, sentence_case
from metricslab.plots.palette import INK, MUTED, RULE
from metricslab.reporting.cautions import Caution
from metricslab.reporting.contents import Section, contents
from metricslab.reporting.estimates import meaning_of, title_of
from metricslab.reporting.findings import Findings
from metricslab.reporting.formats import html_part
from metricslab.reporting.picture import DIAMOND, as_png, curves_of

_STYLE = f"""
body {{ max-width: 62rem; margin: 2rem auto; padding: 0 1rem; background: white; color: {INK};
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: break-word; }}
h2 {{ margin: 2rem 0 0.4rem; font-size: 1.2rem; }}
table {{ margin: 0.6rem 0; border-collapse: collapse; font-variant-numeric: tabular-nums; }}
th, td {{ padding: 0.3rem 0.7rem; border-bottom: 1px solid {RULE}; vertical-align: top; }}
thead th, figcaption {{ color: {MUTED}; font-size: 0.9rem; }}
th:first-child {{ padding-left: 0; }}
td[style*="right"] {{ white-space: nowrap; }}
.curves {{ display: flex; flex-wrap: wrap; gap: 1.5rem; }}
figure {{ flex: 0 1 19.5rem; margin: 0; }}
img {{ width: 100%; }}
@media (max-width: 36rem) {{ th, td, thead th {{ padding: 0.3rem; font-size: 0.8rem; }} }}
"""


def save_report(path: str | os.PathLike[str], found: Findings, cautions: Sequence[Caution]) -> None:
    """Every class and group is on it, since its reader cannot ask Python for the rest."""
    (title, opening), *sections, intervals = contents(found, cautions, standalone=True)
    body = f"<h1>{title}</h1>{''.join(map(html_part, [*opening, _key(found)]))}" + "".join(
        f"<h2>{escape(heading)}</h2>{''.join(map(html_part, parts))}"
        for heading, parts in [*sections, *_curves(found), _glossary(found), intervals]
    )
    save_page(path, title=title, style=_STYLE, body=body)


def _key(found: Findings) -> str:
    opening = "This page sets a model's answers against the true answers, on a test set."
    if found.positive is None:
        return (
            f"{opening} Each class is judged in turn: its own items are the positives, and an item "
            "is flagged when the model answers with that class."
        )
    return (
        f"{opening} The positives are the items that really are {quoted(found.positive)}, and the "
        "rest are negatives. An item is flagged when the model calls it positive, and otherwise "
        "cleared."
        + (" A higher score means that the model finds a positive likelier." if found.curve else "")
    )


def _curves(found: Findings) -> Iterator[Section]:
    if found._has_curves:
        figures = "".join(
            f'<figure><img alt="{curve.title}" '
            f'src="data:image/png;base64,{as_png([curve], dpi=180)}">'
            f"<figcaption>{curve.caption} {DIAMOND if curve.mark else ''}</figcaption></figure>"
            for curve in curves_of(found)
        )
        yield "Curves", [Markup(f'<div class="curves">{figures}</div>')]


def _glossary(found: Findings) -> Section:
    tables = [
        found.metrics,
        *found.by_class.values(),
        *(g.metrics for g in found.by_group.values()),
    ]
    names = dict.fromkeys(name for table in tables for name in table)
    rows = [[sentence_case(title_of(name)), meaning_of(name)] for name in names]
    return "What the measures mean", [Table([], rows, align="left")]
