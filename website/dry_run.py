"""Run a page as the browser will, and stop the build if it would differ from the notebook."""

import pickle
from collections.abc import Mapping, Sequence

from website.blocks import Code
from website.kernel.cells import Cells
from website.kernel.libraries import Absent
from website.npm import BuildError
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
            raise _fault(page, code, f"stops with {run.output.error!r}")
        for name, expected in made.get(cell.id, {}).items():
            if name not in run.namespace or fingerprint(run.namespace[name]) != expected:
                raise _fault(page, code, f"gives `{name}` another value than the notebook does")
        if code.libraries and cells.inputs_of(cell, code.source):
            needs = " and ".join(code.libraries)
            raise _fault(page, code, f"cannot follow the learner's work, since it needs {needs}")
        code.inputs = run.inputs


def _fault(page: str, code: Code, what: str) -> BuildError:
    return BuildError(
        f"On the website, this cell of {page} {what}:\n\n{code.source or code.cell.code}"
    )
