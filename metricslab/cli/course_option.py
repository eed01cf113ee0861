"""`--course FILE`, for the commands that follow an instructor's course."""

import argparse
from pathlib import Path

from metricslab.cli.paths import as_path
from metricslab.exercises import BUILT_IN, COURSE, given_course
from metricslab.learning.course import Course

FULL = "full"


def add_course_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--course",
        metavar="FILE",
        type=as_path,
        help=f'an instructor\'s course file, which can name code to run, or "{FULL}" '
        "(default: the course that start put in the folder)",
    )


def course_named(file: Path) -> Course:
    return COURSE if file == Path(FULL) else Course(file, BUILT_IN)


def course_from(options: argparse.Namespace) -> Course:
    """The one that is named, or else the current folder's."""
    return course_named(options.course) if options.course else given_course()
