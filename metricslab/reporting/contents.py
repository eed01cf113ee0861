"""What a report says, in order, as plain sentences and tables of text."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from metricslab.core.confusion import OUTCOMES, ConfusionMatrix, class_table, outcome_table
from metricslab.core.tables import Table
from metricslab.core.undefined import Undefined
from metricslab.core.wording import counted, figure, quoted
from metricslab.reporting.cautions import Caution
from metricslab.reporting.estimates import OF_SCORES, Estimate, title_of
from metricslab.reporting.findings import Findings
from metricslab.reporting.groups import Group, largest
from metricslab.reporting.standards import FEW

MAX_ROWS_IN_FULL = 15
ROWS_WHEN_CUT = 10

Part = str | Table | Sequence[str | Caution]  # a sequence is a list of points
Section = tuple[str, list[Part]]

_OUTCOME_KEY = (
    "TP: positives that were flagged. FN: positives that were missed. "
    "FP: negatives that were flagged (false alarms). TN: negatives that were rightly cleared."
)
_COLUMN_KEY = (
    "“From” gives the counts behind each value. The columns after it show what a rule with no "
    "skill would score. “Undefined” means that the formula divides 0 by 0."
)


def contents(
    found: Findings, cautions: Sequence[Caution], *, standalone: bool = False
) -> Iterator[Section]:
    """A standalone report explains itself, and refers neither to Python nor to the lessons."""
    yield "Classifier report", [_introduction(found, standalone)]
    if cautions:
        yield "Cautions", [[c.finding for c in cautions] if standalone else cautions]
    if found.matrix is not None:
        yield _matrix(found, found.matrix, standalone)
        names = [name for name in found.metrics if name not in OF_SCORES]
        yield "Predictions", _metrics(found, names) + ([_COLUMN_KEY] if standalone else [])
    if found.by_class:
        yield _classes(found, standalone)
    if found.curve is not None:
        yield "Scores", _scores(found) + ([_COLUMN_KEY] if standalone and not found.matrix else [])
    if found.by_group:
        yield from _groups(found, standalone)
    yield "About the intervals", _about_intervals(found, standalone)


def _introduction(found: Findings, standalone: bool) -> str:
    items = counted(sum(found.class_sizes.values()), "item")
    if found.positive is None:
        return f"{items} in {len(found.class_sizes):,} classes."
    size = found.class_sizes[found.positive]
    words = f"{items}, with {size:,} in the positive class ({quoted(found.positive)})."
    if found.threshold == math.inf:
        words += " The threshold is above every score."
    elif found.threshold is not None:
        lead = "No threshold was given, so scores" if found._chose_threshold else "Scores"
        words += f" {lead} of {found.threshold:.9g} or more count as flagged."
    elif found.matrix is None:
        words += " No threshold was given and the scores are not probabilities, so only their"
        words += " ranking is judged."
    if (found._chose_threshold or found.matrix is None) and not standalone:
        words += " To choose one, pass threshold=."
    return words


def _matrix(found: Findings, matrix: ConfusionMatrix, standalone: bool) -> Section:
    labels = list(map(str, matrix.labels))
    if found.counts is not None:
        return "Confusion matrix", [
            outcome_table(found.counts, labels),
            *([_OUTCOME_KEY] if standalone else []),
        ]
    if len(labels) <= MAX_ROWS_IN_FULL:
        return "Confusion matrix", [class_table(matrix)]
    truths, answers = np.nonzero(matrix.table * ~np.eye(len(labels), dtype=bool))
    counts = matrix.table[truths, answers]
    rows = [
        [labels[truths[cell]], labels[answers[cell]], f"{counts[cell]:,}"]
        for cell in np.argsort(-counts, kind="stable")[:ROWS_WHEN_CUT]
    ]
    errors = Table(["truth", "predicted", "items"], rows) if rows else "There are none."
    rest = [] if standalone else ["The whole table is in the report's .matrix."]
    return "Commonest errors", [errors, *rest]


def _span(estimate: Estimate) -> str:
    return "-" if math.isnan(estimate.low) else f"{figure(estimate.low)} to {figure(estimate.high)}"


def _metrics(found: Findings, names: list[str]) -> list[Part]:
    shown = {title_of(name): found.metrics[name] for name in names}
    head = ["metric", "value", "95% interval", "from", *found.metrics[names[0]].baselines]
    rows = [
        [name, figure(e.value), _span(e), e.basis, *map(figure, e.baselines.values())]
        for name, e in shown.items()
    ]
    reasons = [
        f"{name} ({e.value.reason})" for name, e in shown.items() if isinstance(e.value, Undefined)
    ]
    return [Table(head, rows), *([f"Undefined: {'; '.join(reasons)}."] if reasons else [])]


def _scores(found: Findings) -> list[Part]:
    note = "For Brier score and log loss, lower is better."
    if found._out_of_range:
        note = (
            "Brier score, log loss and calibration need scores from 0 to 1, and these hold "
            f"{found._out_of_range.first}, counting from 0."
        )
    return [*_metrics(found, [name for name in found.metrics if name in OF_SCORES]), note]


def _classes(found: Findings, standalone: bool) -> Section:
    labels, title, notes = list(found.by_class), "Each class", []
    if len(labels) > MAX_ROWS_IN_FULL and not standalone:
        labels = sorted(labels, key=lambda label: found.by_class[label]["f1"].value)[:ROWS_WHEN_CUT]
        title, notes = "Classes with the lowest F1", ["Every class is in the report's .by_class."]
    rows = []
    for label in labels:
        precision, recall, f1 = found.by_class[label].values()
        cells = [
            figure(e.value) + ("" if math.isnan(e.value) else f" ({_span(e)})")
            for e in (precision, recall, f1)
        ]
        rows.append([str(label), cells[0], precision.basis, cells[1], recall.basis, cells[2]])
    return title, [Table(["class", "precision", "from", "recall", "from", "F1"], rows), *notes]


def _groups(found: Findings, standalone: bool) -> Iterator[Section]:
    by_group, reference = found.by_group, largest(found.by_group)
    labels = [reference, *(label for label in by_group if label != reference)]
    words = (
        f"Each gap is a group's value minus that of {quoted(reference)}, the largest group. Where "
        "a gap's interval includes 0, it may be luck. Even between equal groups, about 1 gap in 20 "
        "will look real."
        if labels[1:]
        else "Every item is in the same group, so there is nothing to compare."
    )
    if len(labels) > MAX_ROWS_IN_FULL and not standalone:
        labels = sorted(labels, key=lambda label: -by_group[label].size)[:ROWS_WHEN_CUT]
        words += f" These are the {ROWS_WHEN_CUT} largest: all are in the report's .by_group."
    yield "Groups", [words]
    for label in labels:
        yield f"Group {quoted(label)}", _group(by_group[label], by_group[reference])


def _group(group: Group, reference: Group) -> list[Part]:
    words = counted(group.size, "item")
    if group.counts:
        words += ": " + ", ".join(f"{o.upper()} {getattr(group.counts, o):,}" for o in OUTCOMES)
    head, rows = ["metric", "value", "95% interval", "from"], []
    for name, estimate in group.metrics.items():
        rows.append([title_of(name), figure(estimate.value), _span(estimate), estimate.basis])
        if gap := group.gaps.get(name):
            fewest = min(g._shares[name][1] for g in (group, reference))
            real, few = gap.low > 0 or gap.high < 0, fewest < FEW
            verdict = "higher" if gap.value > 0 else "lower"
            verdict = verdict if real else "too few to tell" if few else "may be luck"
            rows[-1] += [("+" if gap.value > 0 else "") + figure(gap.value), _span(gap), verdict]
    head += ["gap", "95% interval", "reading"] if group.gaps else []
    return [f"{words}.", Table(head, rows)]


def _about_intervals(found: Findings, standalone: bool) -> list[Part]:
    meaning = (
        "Another test set would give somewhat different values. A 95% interval is a range of true "
        "values that fit this one: about 19 such ranges in 20 hold the truth."
    )
    methods = (
        "The intervals assume independent items that played no part in training or tuning. "
        "Proportions have Wilson's interval. A class's F1 has one converted from Wilson's, which "
        "is safer on small counts than the bootstrap's and can differ from it. "
        + ("Gaps between groups have Newcombe's. " if found.by_group else "")
        + "The rest come from approximate formulas (normal approximations), which can be too "
        + "narrow when a class is small."
    )
    return [meaning, methods] if standalone else [methods]
