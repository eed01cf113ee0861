"""A report's contents as plain text or as HTML."""

import textwrap
from collections.abc import Iterable
from html import escape

from metricslab.core.tables import NO_MATHS, Markup, Table
from metricslab.reporting.cautions import Caution
from metricslab.reporting.contents import Part, Section

_WIDTH = 88
# Only inline styles survive in an untrusted notebook. No colour is set, so any theme's will do.
_PROSE = 'style="max-width:48em;margin:0.3em 0"'


def as_text(sections: Iterable[Section]) -> str:
    return "\n\n".join(
        "\n".join([title, "-" * len(title), *map(_text_part, parts)]) for title, parts in sections
    )


def _text_part(part: Part) -> str:
    if isinstance(part, Table):
        return part.text()
    if isinstance(part, str):
        return textwrap.fill(part, _WIDTH)
    return "\n".join(textwrap.fill(f"* {point}", _WIDTH, subsequent_indent="  ") for point in part)


def as_html(sections: Iterable[Section]) -> str:
    # Not <h3>: a notebook's table of contents would list every report's headings.
    body = "".join(
        f'<p style="margin:1em 0 0.2em"><strong>{escape(title)}</strong></p>'
        + "".join(map(html_part, parts))
        for title, parts in sections
    )
    return f'<div class="metricslab-report {NO_MATHS}">{body}</div>'


def html_part(part: Part) -> str:
    if isinstance(part, Table):
        return f'<div style="overflow-x:auto" tabindex="0">{part.html()}</div>'
    if isinstance(part, str):
        return part if isinstance(part, Markup) else f"<p {_PROSE}>{escape(part)}</p>"
    points = "".join(f"<li {_PROSE}>{_html_point(point)}</li>" for point in part)
    return f'<ul style="margin:0;border-left:3px solid #E69F00">{points}</ul>'


def _html_point(point: str | Caution) -> str:
    if isinstance(point, str):
        return escape(point)
    link = f'href="{point.lesson}.ipynb" style="text-decoration:underline"'
    return f"{escape(point.text)} See <a {link}>lesson {point.lesson}</a>."
