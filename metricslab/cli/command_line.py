"""Parse the arguments and run one command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from metricslab.checking import journal
from metricslab.cli import quiz, report, start, summary
from metricslab.cli.paths import as_path
from metricslab.cli.quiz.drawing import DEFAULT_VARIANTS, MOST_VARIANTS
from metricslab.exercises import COURSE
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

    room = commands.add_parser("summary", help="sum up the progress files that a class handed in")
    room.add_argument(
        "folder",
        metavar="FOLDER_OR_ZIP",
        type=as_path,
        help="a folder, read with all its subfolders, or the zip that an LMS gives",
    )
    room.add_argument("--csv", metavar="FILE", type=as_path, help="also write a row per learner")
    room.add_argument(
        "--html", metavar="FILE", type=as_path, help="also write a page with a picture of the class"
    )

    bank = commands.add_parser(
        "quiz",
        help="write homework for Moodle or Canvas",
        description="Write a question bank. The LMS draws one variant of each kind for each "
        "student, and marks it.",
    )
    bank.add_argument(
        "topics",
        metavar="TOPIC",
        nargs="+",
        help="a lesson's name or number, or one kind of question, such as recall",
    )
    bank.add_argument(
        "--format",
        choices=quiz.FORMATS,
        help="qti is for Canvas (default: qti if FILE ends in .zip, or else moodle)",
    )
    bank.add_argument(
        "--variants",
        metavar="N",
        type=int,
        help=f"of each kind, from 1 to {MOST_VARIANTS} "
        f"(default: {DEFAULT_VARIANTS}, or all that a kind has)",
    )
    bank.add_argument(
        "--seed",
        metavar="S",
        type=int,
        help="a whole number; anyone who knows it can rebuild the answers "
        "(default: a random one, which is printed)",
    )
    bank.add_argument(
        "--output", metavar="FILE", type=as_path, help=f"default: {quiz.DEFAULT_STEM}.xml or .zip"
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
            delivery = start.copy_lessons(start.course_folder(options.folder))
            print(delivery, flush=True)
            if not options.no_launch:
                start.launch(delivery, words[cut + 1 :])
        elif options.command == "progress":
            path = _progress_file(options.place)
            print(
                f"{ProgressView(COURSE, path)}\n\n{'From' if path.exists() else 'Nothing yet in'} "
                f"{path}"
            )
        elif options.command == "report":
            report.run(options)
        elif options.command == "quiz":
            print(
                quiz.write(
                    options.topics, options.format, options.variants, options.seed, options.output
                )
            )
        else:
            summary.summarise(options.folder, options.csv, options.html)
    except BrokenPipeError:  # `head` has seen enough
        return 0
    except (OSError, ValueError) as error:
        print(f"metricslab: {error}", file=sys.stderr)
        return 1
    return 0
