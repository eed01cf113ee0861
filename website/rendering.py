"""Fill each page's template."""

from pathlib import Path
from typing import Any

import jinja2

from metricslab.exercises import COURSE
from website import outline, own_data, sharing
from website.blocks import Page
from website.npm import HERE
from website.outline import TAUGHT
from website.prose import as_html, highlighted
from website.terms import Terms


def environment(site: Path) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"markdown": as_html, "highlighted": highlighted}
    templates.globals |= {
        "Terms": Terms,
        "parts": COURSE.parts,
        "lessons": COURSE.lessons,
        "optional": COURSE.optional,
        "taught": TAUGHT.values(),
        "units": list(outline.units()),
        "headline": sharing.HEADLINE,
        "address": sharing.address(),
        "picture": sharing.PICTURE,
        "own_data": own_data.FOR_THE_TEMPLATE,
        "wheel": next((site / "notebooks").glob("*.whl")).name,
    }
    return templates


def html(templates: jinja2.Environment, page: Page, data: dict[str, Any]) -> str:
    """`data` is for the page's script."""
    lesson = TAUGHT.get(page.name)
    return templates.get_template("lesson.html" if lesson else f"{page.name}.html").render(
        page=page,
        lesson=lesson,
        title=lesson.heading if lesson else page.title,
        description=sharing.description(page, lesson) if lesson else page.description,
        sections=outline.sections(page, lesson) if lesson else [],
        has_maths=any("$" in getattr(block, "text", "") for block in page.blocks),
        data=data,
    )
