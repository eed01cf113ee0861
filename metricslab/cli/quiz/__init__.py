"""Write practice questions as a worksheet, or as a bank for a learning management system (LMS)."""

import argparse
import secrets
from collections.abc import Sequence
from pathlib import Path

from metricslab.cli.course_option import add_course_option, course_from
from metricslab.cli.paths import as_path
from metricslab.cli.quiz import canvas, destination, moodle, worksheet
from metricslab.cli.quiz.drawing import MOST_VARIANTS, draw
from metricslab.cli.quiz.formats import BANK_VARIANTS, Format, Group, Quiz
from metricslab.core.wording import counted
from metricslab.core.writing import write_whole
from metricslab.learning.course import Course
from metricslab.learning.practice import on_topic

FORMATS = {"moodle": moodle.FORMAT, "qti": canvas.FORMAT, "html": worksheet.FORMAT}
DEFAULT_STEM = "metricslab-quiz"


def write(
    course: Course,
    topics: Sequence[str],
    format: str | None,
    variants: int | None,
    seed: int | None,
    path: Path | None,
) -> str:
    """Write the file, and say what was written and what to do with it."""
    seed = secrets.randbelow(10**12) if seed is None else seed
    chosen = FORMATS[format] if format else _format_for(path)
    path = path or Path(DEFAULT_STEM + chosen.suffixes[0])
    kinds = on_topic(course, topics)
    destination.check(path, chosen)
    chosen.check_installed()
    drawn = draw(kinds, variants, seed, chosen)
    groups = [Group(kind, course.lesson_of_kind[kind.name], found) for kind, found in drawn.items()]
    write_whole(path, chosen.encode(Quiz(course.title, groups)))
    total = sum(len(group.questions) for group in groups)
    return (
        f"Wrote {counted(total, 'question')} of {counted(len(groups), 'kind')} to {path}, "
        f"as {chosen.name}, from seed {seed}.\n{chosen.next_step}"
    )


def _format_for(path: Path | None) -> Format:
    suffix = path.suffix.lower() if path else ""
    return next((one for one in FORMATS.values() if suffix in one.suffixes), moodle.FORMAT)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "topics",
        metavar="TOPIC",
        nargs="+",
        help="a lesson's name or number, or one kind of question, such as recall",
    )
    parser.add_argument(
        "--format",
        choices=FORMATS,
        help="qti is for Canvas, and html is a worksheet to print "
        "(default: the one that fits the output's name, or else moodle)",
    )
    parser.add_argument(
        "--variants",
        metavar="N",
        type=int,
        help=f"of each kind, from 1 to {MOST_VARIANTS} "
        f"(default: {worksheet.FORMAT.default_variants} on a worksheet, "
        f"and up to {BANK_VARIANTS} in a bank)",
    )
    parser.add_argument(
        "--seed",
        metavar="S",
        type=int,
        help="a whole number; anyone who knows it can rebuild the answers "
        "(default: a random one, which is printed)",
    )
    parser.add_argument(
        "--output", metavar="FILE", type=as_path, help=f"default: {DEFAULT_STEM}.xml, .zip or .html"
    )
    add_course_option(parser)


def run(options: argparse.Namespace) -> None:
    course = course_from(options)
    print(
        write(
            course, options.topics, options.format, options.variants, options.seed, options.output
        )
    )
