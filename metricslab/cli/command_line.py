"""Parse the arguments and run one command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from metricslab.checking import journal
from metricslab.cli import quiz, report, start, summary
from metricslab.cli.course_option import add_course_option, course_named
from metricslab.cli.paths import as_path
from metricslab.exercises import given_course
from metricslab.learning.progress_view import ProgressView


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "metricslab", description="A course on evaluating classifiers."
    )
    commands = parser.add_subparsers(dest="command", required=True)

    begin = commands.add_parser(
        "start",
        help="copy the lessons and open them in JupyterLab",
        description="Copy the lessons to FOLDER, update those not edited, and open the last used.",
        epilog="Whatever follows -- goes to JupyterLab, as in: metricslab start -- --port 9000",
    )
    begin.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        type=as_path,
        help=f"default: the course that you are in, or else {start.DEFAULT_FOLDER}",
    )
    add_course_option(begin)
    begin.add_argument("--no-launch", action="store_true", help="only copy the lessons")

    own = commands.add_parser("progress", help="show where you stand")
    own.add_argument(
        "place",
        metavar="FOLDER",
        nargs="?",
        type=as_path,
        help="your lessons' folder, a progress file, or the file from “Download my work”",
    )

    report.add_options(
        commands.add_parser(
            "report",
            help="judge a model from a CSV file of its predictions",
            description="Print a report on a model. With no columns named, list them.",
        )
    )

    summary.add_options(
        commands.add_parser("summary", help="sum up the progress files that a class handed in")
    )
    quiz.add_options(
        commands.add_parser(
            "quiz",
            help="write a worksheet, or homework for Moodle or Canvas",
            description="Write a worksheet to print, or a question bank that an LMS marks.",
        )
    )
    return parser


def _progress_file(place: Path | None) -> Path:
    if place is None:
        here = journal.location()
        is_here = here.exists() or os.environ.get(journal.VARIABLE)
        return here if is_here else start.course_folder(None) / journal.FILE_NAME
    if not place.exists():
        raise ValueError(f"{place} does not exist.")
    return place / journal.FILE_NAME if place.is_dir() else place


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    cut = words.index("--") if "--" in words and words[0] == "start" else len(words)
    options = _parser().parse_args(words[:cut])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if options.command == "start":
            course = course_named(options.course) if options.course else None
            delivery = start.copy_lessons(start.course_folder(options.folder), course)
            print(delivery, flush=True)
            if not options.no_launch:
                start.launch(delivery, words[cut + 1 :])
        elif options.command == "progress":
            path = _progress_file(options.place)
            view = ProgressView(given_course(path.parent), path)
            print(f"{view}\n\n{'From' if path.exists() else 'Nothing yet in'} {path}")
        elif options.command == "report":
            report.run(options)
        elif options.command == "quiz":
            quiz.run(options)
        else:
            summary.run(options)
    except BrokenPipeError:  # `head` has seen enough
        return 0
    except (OSError, ValueError) as error:
        print(f"metricslab: {error}", file=sys.stderr)
        return 1
    return 0
