"""What a class found hard, from the progress files that it handed in."""

import argparse
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from metricslab.cli.summary.files import head_of
from metricslab.cli.summary.learners import find_learners
from metricslab.cli.summary.options import add_options, source_and_scope
from metricslab.cli.summary.page import is_summary_page, save_summary_page
from metricslab.cli.summary.scope import Scope
from metricslab.cli.summary.spreadsheet import is_summary_csv, save_csv
from metricslab.cli.summary.submissions import find_submissions
from metricslab.cli.summary.tally import Tally
from metricslab.cli.summary.text import as_text, wrapped
from metricslab.cli.summary.wording import LISTED, undated
from metricslab.core.web_page import SUFFIXES
from metricslab.core.wording import counted
from metricslab.core.writing import is_taken

__all__ = ["add_options", "run"]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Searching a class's records again and again for garbage would only cost time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # or it would start by searching them all
        if was_on:
            gc.enable()


@_collector_paused()
def run(options: argparse.Namespace) -> None:
    """Print the summary, and write the files that are named."""
    room = Classroom(*source_and_scope(options))
    room.check_outputs(options.csv, options.html)
    print(room)
    if options.csv:
        room.write_csv(options.csv)
    if options.html:
        room.write_html(options.html)


class Classroom:
    """The learners whose hand-ins are in a folder or a zip."""

    def __init__(self, source: Path, scope: Scope) -> None:
        self._source = source
        submissions, remarks = find_submissions(source, _is_summary)
        if not submissions:
            reasons = [f"There are no progress files in {source}.", *remarks[:LISTED]]
            if more := remarks[LISTED:]:
                reasons.append(f"And {counted(len(more), 'more remark')}.")
            raise ValueError("\n".join(map(wrapped, reasons)))
        learners, joins = find_learners(submissions)
        self._tally = Tally(scope, learners)
        self._remarks = joins + undated(self._tally) + remarks

    def __str__(self) -> str:
        return as_text(self._tally, self._remarks)

    def check_outputs(self, csv: Path | None = None, html: Path | None = None) -> None:
        """Refuse a path that cannot be written, or whose file must not be lost."""
        for option, path in (("--csv", csv), ("--html", html)):
            if path and (objection := self._objection(path, is_page=option == "--html")):
                raise ValueError(f"{path} {objection}. Name another file for {option}.")
        if csv and html and _is_same_file(csv, html):
            raise ValueError(f"--csv and --html both name {html}. Name two files.")

    def write_csv(self, path: Path) -> None:
        """A row per learner."""
        self.check_outputs(csv=path)
        save_csv(path, self._tally)

    def write_html(self, path: Path) -> None:
        """One page that stands alone, with a picture of learners against lessons."""
        self.check_outputs(html=path)
        save_summary_page(path, self._tally, self._remarks, self._source.resolve().name)

    def _objection(self, path: Path, *, is_page: bool) -> str:
        if path.is_dir():
            return "is a folder"
        if not path.parent.is_dir():
            return "is in a folder that does not exist"
        is_ours = is_summary_page if is_page else is_summary_csv
        if is_taken(path) and not (path.is_file() and is_ours(head_of(path))):
            return "is there already, and is not a summary that metricslab wrote"
        if is_page and path.suffix.lower() not in SUFFIXES:
            return "does not end in .html"
        places = [path.parent, path] if path.exists() else [path.parent]
        return "" if all(os.access(place, os.W_OK) for place in places) else "is read-only"


def _is_summary(head: bytes) -> bool:
    return is_summary_csv(head) or is_summary_page(head)


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # Windows and macOS take A and a for one letter
        return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()
