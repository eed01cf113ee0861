"""Read the file, make the report, and say what went wrong in a command line's terms."""

import re
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np

from metricslab.cli.report.listing import list_columns
from metricslab.cli.report.options import COLUMNS
from metricslab.core.inputs import outside_unit_range
from metricslab.core.web_page import SUFFIXES
from metricslab.files import MAX_BYTES, OptionError, PredictionsFile, read_predictions_file
from metricslab.files.decoding import TOO_LARGE
from metricslab.files.messages import shown, visible
from metricslab.reporting import report

_SETTINGS = ("threshold", "fp_cost", "fn_cost")
_KEYWORD = re.compile(rf"\b({'|'.join([*COLUMNS, *_SETTINGS, 'positive'])})=")


def run(options: Namespace) -> None:
    columns = {option: getattr(options, option) for option in COLUMNS}
    settings = {name: value for name in _SETTINGS if (value := getattr(options, name)) is not None}
    _check_settings(options)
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
    _check_decisions(arguments, options)
    try:
        result = report(**arguments, **settings, title=visible(options.title or options.file.name))
    except ValueError as error:
        flagged = _KEYWORD.sub(lambda found: f"--{found[1].replace('_', '-')}", str(error))
        raise ValueError(flagged) from None
    if options.html:
        result.save(options.html)
    print(result)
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


def _check_settings(options: Namespace) -> None:
    if options.threshold is not None and options.predicted is not None:
        raise ValueError(
            "--threshold turns scores into predictions, and --predicted gives them already. "
            "Use --score with --threshold, or leave --threshold out."
        )
    if (options.fp_cost is None) != (options.fn_cost is None):
        raise ValueError("Give both --fp-cost and --fn-cost, in the same unit.")


def _check_decisions(arguments: dict[str, Any], options: Namespace) -> None:
    """Groups and costs are about which rows were flagged, so that must be known."""
    needs = "--fp-cost" if options.fp_cost is not None else "--groups" if options.groups else None
    if options.fp_cost is not None and arguments["positive"] is None:
        raise ValueError("Costs are of one class against the rest. Use --positive LABEL.")
    is_open = needs and options.threshold is None and options.predicted is None
    if is_open and len(outside_unit_range(np.asarray(arguments["scores"]))):
        raise ValueError(
            f"{needs} needs to know which rows are flagged, and the scores in column "
            f"{shown(options.score)} do not all lie from 0 to 1. Use --threshold T."
        )


def _check_page(page: Path, source: Path) -> None:
    """What can be known before the long work. Saving refuses to replace anyone else's file."""
    if page.resolve() == source.resolve():
        raise ValueError(f"--html would replace {source}, which is the input. Name a new file.")
    if page.suffix.lower() not in SUFFIXES:
        raise ValueError(f"--html writes a web page, so {page.name} must end in .html.")
    if not page.parent.is_dir():
        raise ValueError(f"Cannot write {page}: there is no folder {page.parent}.")
