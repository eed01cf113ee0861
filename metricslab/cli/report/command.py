"""Read the file, make the report, and say what went wrong in a command line's terms."""

import re
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from metricslab.cli.report.listing import list_columns
from metricslab.cli.report.options import COLUMNS
from metricslab.core.web_page import SUFFIXES
from metricslab.files import MAX_BYTES, OptionError, PredictionsFile, read_predictions_file
from metricslab.files.decoding import TOO_LARGE
from metricslab.files.messages import visible
from metricslab.reporting import report

_SETTINGS = ("threshold", "fp_cost", "fn_cost")
_FLAGS = {
    "against=": "--against",
    "groups=": "--groups",
    "clusters=": "--clusters",
    "threshold=": "--threshold",
    "positive=": "--positive ",
    "scores=": "--score",
    "y_pred": "--predicted",
    "fp_cost": "--fp-cost",
    "fn_cost": "--fn-cost",
}


def run(options: Namespace) -> None:
    columns = {option: getattr(options, option) for option in COLUMNS}
    settings = {name: value for name in _SETTINGS if (value := getattr(options, name)) is not None}
    if options.threshold is not None and options.predicted is not None:
        raise ValueError(
            "--threshold turns scores into predictions, and --predicted gives them already. "
            "Use --score with --threshold, or leave --threshold out."
        )
    if options.html:
        _check_page(options.html, options.file)
    file = read_predictions_file(_read(options.file))
    for note in file.notes:
        print(note, file=sys.stderr)
    if all(name is None for name in columns.values()):
        print(list_columns(file, options.file))
        if options.html:
            raise ValueError("No page was written, since no columns were named.")
        return
    arguments = _arguments(file, columns, options.positive)
    try:
        result = report(**arguments, **settings, title=visible(options.title or options.file.name))
    except ValueError as error:
        raise ValueError(_with_flags(str(error))) from None
    if options.html:
        result.save(options.html)
    print(result.as_text(lambda name: _with_flags(f"{name}=").strip()))
    if options.html:
        print(f"\nWrote {options.html}")


def _read(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        if size > MAX_BYTES:
            raise ValueError(TOO_LARGE)
        with path.open("rb") as file:  # a pipe has no size, and may have no end
            return file.read(-1 if size and path.is_file() else MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"Cannot read {visible(str(path))}: {error.strerror}.") from None


def _arguments(
    file: PredictionsFile, columns: dict[str, Any], positive: str | None
) -> dict[str, Any]:
    try:
        return file.arguments(**columns, positive=positive)
    except OptionError as error:
        flag = f"--{error.option} {'LABEL' if error.option == 'positive' else 'COL'}"
        if error.option == "score" and columns["score"] is columns["predicted"] is None:
            flag += " or --predicted COL"
        raise ValueError(f"{error} Use {flag}.") from None


def _with_flags(message: str) -> str:
    """The library's words, with the command's name for each argument."""
    for keyword, flag in _FLAGS.items():
        message = re.sub(rf"(?<![\w']){keyword}", flag, message)
    return message


def _check_page(page: Path, source: Path) -> None:
    """What can be known before the long work. Saving refuses to replace anyone else's file."""
    if page.resolve() == source.resolve():
        raise ValueError(f"--html would replace {source}, which is the input. Name a new file.")
    if page.suffix.lower() not in SUFFIXES:
        raise ValueError(f"--html writes a web page, so {page.name} must end in .html.")
    if not page.parent.is_dir():
        raise ValueError(f"Cannot write {page}: there is no folder {page.parent}.")
