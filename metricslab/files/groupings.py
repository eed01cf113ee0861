"""Read the columns that sort the rows into groups to compare, or clusters that belong together."""

import re

import numpy as np

from metricslab.core.encoding import MAX_CLASSES
from metricslab.core.inputs import Array
from metricslab.files.classes import refuse_two_spellings
from metricslab.files.column import Column
from metricslab.files.labels import Labels, label_of, number_cells, passed_as, refuse_missing
from metricslab.files.messages import OptionError, shown

_SPOILT_ID = re.compile(r"\s*(None|\d([.,]\d{1,9})?E\+\d\d)\s*")  # either would join strangers


def read_groups(column: Column) -> Array:
    """Each row's group. NA is a group like any other, since the report shows it by name."""
    cells, codes = number_cells(column)
    refuse_missing(column, [cell for cell in cells if not cell.strip()])
    if len(cells) > MAX_CLASSES:
        raise OptionError(
            f"Column {shown(column.name)} has {len(cells):,} different values, and at most "
            f"{MAX_CLASSES:,} groups can be compared. If they are ids, such as of patients who "
            "have several rows each, choose this column as the clusters.",
            "clusters",
        )
    labels = Labels(column, {cell: label_of(cell) for cell in cells}, codes)
    refuse_two_spellings(labels, {})
    return labels.values(passed_as(labels.typed))


def read_clusters(column: Column) -> Array:
    """A number for each row, which is the same where the id is."""
    cells, codes = number_cells(column)
    refuse_missing(column, cells)
    if any(map(_SPOILT_ID.fullmatch, cells)):
        what = "is no id: it is missing, or a spreadsheet has rounded it. Export the ids as text."
        raise ValueError(column.fault(lambda cell: bool(_SPOILT_ID.fullmatch(cell)), what))
    numbers: dict[str, int] = {}
    ids = (cell.strip().removesuffix(".0") for cell in cells)
    return np.array([numbers.setdefault(one, len(numbers)) for one in ids])[codes]
