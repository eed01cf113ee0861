"""Write practice questions as a question bank that a learning management system (LMS) marks."""

import argparse
import secrets
from collections.abc import Sequence
from pathlib import Path

from metricslab.cli.paths import as_path
from metricslab.cli.quiz import canvas, destination, moodle
from metricslab.cli.quiz.drawing import DEFAULT_VARIANTS, MOST_VARIANTS, draw, kinds_of
from metricslab.cli.quiz.items import Group
from metricslab.core.wording import counted
from metricslab.core.writing import write_whole

FORMATS = {"moodle": moodle.FORMAT, "qti": canvas.FORMAT}
DEFAULT_STEM = "metricslab-quiz"


def write(
    topics: Sequence[str],
    format: str | None,
    variants: int | None,
    seed: int | None,
    path: Path | None,
) -> str:
    """Write the bank, and say what was written and what to do with it."""
    seed = secrets.randbelow(10**12) if seed is None else seed
    is_zip = path is not None and path.suffix.lower() == canvas.FORMAT.suffix
    chosen = FORMATS[format or ("qti" if is_zip else "moodle")]
    path = path or Path(DEFAULT_STEM + chosen.suffix)
    kinds = kinds_of(topics)
    destination.check(path, chosen)
    chosen.check_installed()
    drawn = draw(kinds, variants, seed, chosen)
    groups = [Group.of(kind, questions) for kind, questions in drawn.items()]
    write_whole(path, chosen.encode(groups))
    total = sum(len(group.items) for group in groups)
    return (
        f"Wrote {counted(total, 'question')} of {counted(len(groups), 'kind')} to {path}, "
        f"as {chosen.name}, from seed {seed}.\n{chosen.next_step}"
    )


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
        help="qti is for Canvas (default: qti if FILE ends in .zip, or else moodle)",
    )
    parser.add_argument(
        "--variants",
        metavar="N",
        type=int,
        help=f"of each kind, from 1 to {MOST_VARIANTS} "
        f"(default: {DEFAULT_VARIANTS}, or all that a kind has)",
    )
    parser.add_argument(
        "--seed",
        metavar="S",
        type=int,
        help="a whole number; anyone who knows it can rebuild the answers "
        "(default: a random one, which is printed)",
    )
    parser.add_argument(
        "--output", metavar="FILE", type=as_path, help=f"default: {DEFAULT_STEM}.xml or .zip"
    )


def run(options: argparse.Namespace) -> None:
    print(write(options.topics, options.format, options.variants, options.seed, options.output))
