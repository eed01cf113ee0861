"""The command's options, and how they are read as people type them."""

import argparse
import re
from datetime import datetime
from pathlib import Path

from metricslab.cli.course_option import add_course_option, course_from
from metricslab.cli.paths import as_path
from metricslab.cli.summary.scope import Scope
from metricslab.learning.course import Course
from metricslab.learning.course_files import suggestion
from metricslab.learning.lesson import Lesson, lesson_named

_DATE = re.compile(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)(?:[T ]+(\d\d?)(.*))?", re.IGNORECASE)
_DATE_FORM = "2026-10-05 or 2026-10-05T14:30"


def add_options(parser: argparse.ArgumentParser) -> None:
    folder = parser.add_argument(
        "folder",
        metavar="FOLDER_OR_ZIP",
        type=as_path,
        help="a folder, read with all its subfolders, or the zip that an LMS gives",
    )
    folder.required = False  # --lessons takes it, if it comes straight after them
    add_course_option(parser)
    parser.add_argument(
        "--lessons",
        metavar="TOPIC",
        nargs="+",
        action="extend",
        default=[],
        help="only these lessons, each by its name, number or title",
    )
    parser.add_argument(
        "--since",
        metavar="DATE",
        help=f"only work from then on, in this computer's time zone: {_DATE_FORM}",
    )
    parser.add_argument("--csv", metavar="FILE", type=as_path, help="also write a row per learner")
    parser.add_argument(
        "--html", metavar="FILE", type=as_path, help="also write a page with a picture of the class"
    )


def source_and_scope(options: argparse.Namespace) -> tuple[Path, Scope]:
    course, source, topics = course_from(options), options.folder, options.lessons
    if not source and len(topics) > 1 and not course.lesson_named(topics[-1]):
        source, topics = as_path(topics[-1]), topics[:-1]
    if not source:
        raise ValueError("Name the hand-ins first, as in: summary handins.zip --lessons 3 4")
    lessons = [_lesson(course, name) for topic in topics for name in _names_in(topic)]
    return source, Scope(course, lessons, None if options.since is None else _moment(options.since))


def _names_in(topic: str) -> list[str]:
    if re.fullmatch(r"[\d\s,;]*\d[\s,;]*", topic):
        return re.findall(r"\d+", topic)
    if re.fullmatch(r"\d+(?:[\W_]|and)+\d+", topic.strip()):
        raise ValueError(f"{topic!r} is not a lesson. Name each one, as in: --lessons 3 4 5")
    return [topic]


def _lesson(course: Course, name: str) -> Lesson:
    if lesson := course.lesson_named(name):
        return lesson
    if absent := lesson_named(name, course.built_in.lessons.values()):
        raise ValueError(f"{absent.heading} is not in the course {course.title!r}.")
    raise ValueError(f"There is no lesson {name!r}. {suggestion(name, course.by_topic)}")


def _moment(text: str) -> datetime:
    """Only a date that begins with its year, since 05/10/2026 is in May or in October."""
    found = _DATE.fullmatch(text.strip())
    try:
        if not found or not (found[2] or len(found[3] + found[4]) == 4):
            raise ValueError
        year, _, month, day, hour, rest = found.groups("")
        moment = datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{hour:0>2}{rest.upper()}")
        local = moment.astimezone()
    except (ValueError, OverflowError, OSError):
        raise ValueError(
            f"--since cannot read {text!r}. Write year, month and day, as in {_DATE_FORM}."
        ) from None
    return moment if moment.tzinfo else local
