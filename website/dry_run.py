"""Run a page as the browser will, and stop the build if it would differ from the notebook."""

import json
import pickle
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from metricslab.learning.course_files import CourseError
from metricslab.learning.own_lesson import OwnLesson
from website.blocks import Code, Page
from website.faults import CellError
from website.kernel.cells import Cells
from website.kernel.libraries import Absent
from website.kernel.output import in_a_line
from website.npm import call
from website.precompute import fingerprint


def built_cells(codes: Sequence[Code], values: Mapping[str, bytes]) -> Cells:
    given = {"_built": lambda file: pickle.loads(values[file]), "_absent": Absent}
    return Cells([code.cell for code in codes], given)


def dry_run(
    page: str,
    codes: Sequence[Code],
    values: Mapping[str, bytes],
    made: Mapping[str, Mapping[str, str]],
) -> None:
    """Give each cell its `inputs`. `made` has, by cell, what it left in the notebook's names."""
    cells = built_cells(codes, values)
    # From the foot, so that a cell cannot lean on one that the browser would not have run.
    for code in reversed(codes):
        cell = code.cell
        if cell.follows:
            continue
        run = cells.recall(cell)
        if run.output.error:
            raise _fault(page, code, f"stops with {in_a_line(run.output.error)}")
        for name, expected in made.get(cell.id, {}).items():
            if name not in run.namespace or fingerprint(run.namespace[name]) != expected:
                raise _fault(page, code, f"gives `{name}` another value than the notebook does")
        if code.libraries and cells.inputs_of(cell, code.source):
            needs = " and ".join(code.libraries)
            raise _fault(page, code, f"cannot follow the learner's work, since it needs {needs}")
        code.inputs = run.inputs


def try_in_pyodide(work: Path, lesson: OwnLesson, page: Page, archives: Sequence[Path]) -> None:
    """An instructor's code may need what only this computer has. Ours is tested in a browser."""
    codes, result = {code.cell.id: code for code in page.cells}, work / "trial.json"
    given = {
        "topic": lesson.topic,
        "cells": [asdict(code.cell) for code in page.cells],
        "live": [id for id, code in codes.items() if code.view or code.inputs],
    }
    call("node", "node/trial.js", *archives, result, folder=work, given=json.dumps(given))
    fault = json.loads(result.read_bytes())
    if "cell" in fault:
        raise _fault(page.name, codes[fault["cell"]], f"stops with {fault['error']}")
    if fault:
        place, _, error = fault["error"].replace(fault["folder"], "", 1).partition(": ")
        raise CourseError(f"{lesson.folder}{place}", f"this cannot run in a browser. {error}")


def _fault(page: str, code: Code, what: str) -> CellError:
    return CellError(page, code.source or code.cell.code, what)
