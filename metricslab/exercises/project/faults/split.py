"""Step 2: rows that overlap, repeat, are left out or are too few."""

from itertools import combinations

import numpy as np

from metricslab.checking import Condition
from metricslab.core.inputs import Array
from metricslab.exercises import misconceptions
from metricslab.exercises.project.briefs import FEWEST
from metricslab.exercises.project.faults.example import fault
from metricslab.exercises.project.work import Work

SPLIT: list[Condition] = []


@fault(SPLIT, misconceptions.leakage_overlooked, train=range(130))
def _overlap(w: Work) -> str | None:
    for (name, rows), (other, its) in combinations(w.parts.items(), 2):
        if len(shared := np.intersect1d(rows, its)):
            return (
                f"`{name}` and `{other}` share {_rows(shared)}. If you cut twice, cut only what "
                "the first cut left. To cross-validate, write `validation = []`."
            )
    return None


@fault(SPLIT, misconceptions.row_repeated_within_part, test=[*range(240, 360), 250])
def _repeated(w: Work) -> str | None:
    for name, rows in w.parts.items():
        if len(repeats := np.flatnonzero(np.bincount(rows) > 1)):
            return (
                f"`{name}` repeats {_rows(repeats)}. `rng.choice` can draw a row twice, and "
                "`rng.permutation` cannot. If you oversample, do it in step 3, after the split."
            )
    return None


@fault(SPLIT, misconceptions.rows_left_out_of_split, test=range(240, 350))
def _left_out(w: Work) -> str | None:
    lost = np.setdiff1d(np.arange(len(w.brief.y)), np.concatenate([*w.parts.values()]))
    if not len(lost):
        return None
    return (
        f"The split leaves out {_rows(lost)}. Put each row in one part, with any for "
        "calibration in `train`. Undersample only in step 3, and leave any gap in time out of "
        "the brief."
    )


@fault(
    SPLIT, misconceptions.too_few_of_class_in_part, validation=range(120, 260), test=range(260, 360)
)
def _too_few(w: Work) -> str | None:
    for name, rows in reversed(w.parts.items()):
        for label, kind in ((1, "positive"), (0, "negative")):
            count = np.count_nonzero(w.brief.y[rows] == label)
            if count < FEWEST and (len(rows) or name != "validation"):
                return (
                    f"The number of {kind} rows in `{name}` is {count}, and it needs {FEWEST} or "
                    "more, or a result is mostly luck. Make that part larger, and use `stratify=`."
                )
    return None


def _rows(rows: Array) -> str:
    return f"row {rows[0]}" if len(rows) == 1 else f"{len(rows):,} rows, such as row {rows[0]}"
