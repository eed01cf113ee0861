"""A class's summary as one web page, with no script and nothing to fetch."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median

import jinja2

from metricslab.checking.markup import to_html
from metricslab.cli.summary import wording
from metricslab.cli.summary.tally import Tally
from metricslab.core.web_page import save_page
from metricslab.core.wording import amount, counted, percent

_TITLE = "metricslab class summary"


def is_summary_page(head: bytes) -> bool:
    """Whether a file that starts so was written by `save_summary_page`."""
    return head.startswith(b"<!DOCTYPE html>") and f"<title>{_TITLE}: ".encode() in head


def save_summary_page(path: Path, tally: Tally, remarks: Sequence[str], name: str) -> None:
    """`name` is that of the folder or zip."""
    template = jinja2.Template(
        _beside("page.html"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    body = template.render(
        name=name,
        tally=tally,
        remarks=remarks,
        works=sorted(tally.work, key=lambda work: (-work.total, work.learner.name)),
        size=sum(len(lesson.listed) for lesson in tally.scope.in_totals),
        middle=amount(median(work.total for work in tally.work)),
        forms=[(one, when) for one in tally.checkpoints for when in one.took if one.took[when]],
        since=tally.scope.since,
        to_html=to_html,
        counted=counted,
        percent=percent,
        wording=wording,
    )
    save_page(
        path, title=f"{_TITLE}: {wording.printable(name)}", style=_beside("page.css"), body=body
    )


def _beside(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
