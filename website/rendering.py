"""Fill each page's template."""

from pathlib import Path
from typing import Any

import jinja2

from metricslab.learning.course import Course
from website import course_folder, outline, own_data, sharing
from website.blocks import Page
from website.npm import HERE
from website.prose import as_html, highlighted
from website.terms import Terms


def environment(site: Path, course: Course) -> jinja2.Environment:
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
        "course": course,
        "parts": course.parts,
        "lessons": course.lessons,
        "optional": course.optional,
        "units": list(outline.units(course)),
        "site_name": sharing.site_name(course),
        "headline": sharing.HEADLINE if course.is_full else course.title,
        "course_download": course_folder.DOWNLOAD,
        "address": sharing.address(),
        "picture": sharing.PICTURE,
        "own_data": own_data.FOR_THE_TEMPLATE,
        "wheel": next((site / "notebooks").glob("*.whl")).name,
    }
    return templates


def html(templates: jinja2.Environment, course: Course, page: Page, data: dict[str, Any]) -> str:
    """`data` is for the page's script."""
    lesson = outline.taught(course).get(page.name)
    return templates.get_template("lesson.html" if lesson else f"{page.name}.html").render(
        page=page,
        lesson=lesson,
        title=lesson.heading if lesson else page.title,
        description=sharing.description(page, lesson) if lesson else page.description,
        sections=outline.sections(page, lesson) if lesson else [],
        has_maths=any("$" in getattr(block, "text", "") for block in page.blocks),
        data=data,
    )
