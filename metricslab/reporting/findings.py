"""Read what the caller gave, and compute everything that it allows."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from metricslab.core.calibration import Reliability
from metricslab.core.confusion import ConfusionMatrix, Counts, confusion_matrix, each_class, tally
from metricslab.core.curves import Sweep, predict, sweep
from metricslab.core.encoding import Label, LabelColumn, ScoresAsLabelsError
from metricslab.core.inputs import (
    Array,
    as_number,
    as_scores,
    outside_unit_range,
    require_same_length,
)
from metricslab.core.labels import choose_positive, negative_label, read_groups, read_predictions
from metricslab.reporting import estimates, groups
from metricslab.reporting.estimates import Estimate
from metricslab.reporting.groups import Group
from metricslab.reporting.miscalibration import Bin, examine_calibration

DEFAULT_THRESHOLD = 0.5
_NO_POSITIVES = "For a batch with no positives, pass the labels as True and False."


@dataclass(frozen=True)
class OutOfRange:
    """The scores that cannot be probabilities."""

    first: str  # its value and position
    count: int
    overshoot: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Findings:
    """What was measured. Whatever the input does not allow is None, or empty."""

    class_sizes: dict[Label, int]  # with a positive class: the negatives, then the positives
    metrics: dict[str, Estimate] = field(default_factory=dict)
    by_class: dict[Label, dict[str, Estimate]] = field(default_factory=dict)
    by_group: dict[Label, Group] = field(default_factory=dict)
    matrix: ConfusionMatrix | None = None
    positive: Label | None = None
    counts: Counts | None = None
    threshold: float | None = None  # only where the report itself turned scores into predictions
    curve: Sweep | None = None
    reliability: Reliability | None = None
    # For the report's own words.
    _true_labels: tuple[Label, ...] = ()
    _predicted_labels: tuple[Label, ...] = ()
    _out_of_range: OutOfRange | None = None
    _miscalibrated: Bin | None = None
    _chose_threshold: bool = False

    @property
    def _has_curves(self) -> bool:
        return self.curve is not None and all(self.class_sizes.values())


def examine(
    y_true: Any, y_pred: Any, scores: Any, positive: Label | None, threshold: Any, members: Any
) -> Findings:
    if y_pred is None and scores is None:
        raise TypeError(
            "report needs the true labels and something to judge: report(y_true, y_pred), "
            "report(y_true, scores=scores), or both."
        )
    if threshold is not None and y_pred is not None:
        raise ValueError(
            "threshold= turns scores into predictions, so leave out y_pred: "
            "report(y_true, scores=scores, threshold=...)."
        )
    try:
        answers = y_true if y_pred is None else y_pred
        truth, predicted, classes = read_predictions(y_true, answers, positive=positive)
    except ScoresAsLabelsError as error:
        raise ValueError(f"{error} Or name the scores: report(y_true, scores=scores).") from None
    if len(classes) > 2 and positive is None:
        if scores is not None:
            raise ValueError(
                f"There are {len(classes):,} classes, and scores rank one class against the rest. "
                f"Name it, such as positive={classes[0]!r}, and pass its column of scores."
            )
        found = _of_many_classes(confusion_matrix(y_true, y_pred))
        if members is not None:
            right = np.equal(truth.indices_in(classes), predicted.indices_in(classes))
            found = replace(found, by_group=groups.of_answers(right, read_groups(members, right)))
    else:
        positive = choose_positive(classes, positive, _NO_POSITIVES)
        actual = truth.has_label(positive)
        sizes = {negative_label(classes, positive): ~actual, positive: actual}
        found = Findings(
            class_sizes={label: int(items.sum()) for label, items in sizes.items()},
            positive=positive,
        )
        flagged = None if y_pred is None else predicted.has_label(positive)
        membership = None if members is None else read_groups(members, actual)
        found = _of_two_classes(found, actual, flagged, scores, threshold, membership)
    return replace(found, _true_labels=truth.classes, _predicted_labels=predicted.classes)


def _of_many_classes(matrix: ConfusionMatrix) -> Findings:
    classes = dict(zip(matrix.labels, each_class(matrix.table), strict=True))
    return Findings(
        class_sizes={label: counts.positives for label, counts in classes.items()},
        matrix=matrix,
        metrics=estimates.of_many_classes(matrix),
        by_class={label: estimates.of_class(counts) for label, counts in classes.items()},
    )


def _of_two_classes(
    found: Findings,
    actual: Array,
    flagged: Array | None,
    scores: Any,
    threshold: Any,
    membership: LabelColumn | None,
) -> Findings:
    if scores is not None:
        scores = as_scores(scores)
        found = _with_scores(found, actual, scores)
    if flagged is None and (threshold is not None or found._out_of_range is None):
        cut = DEFAULT_THRESHOLD if threshold is None else as_number(threshold, "threshold")
        found = replace(found, threshold=cut, _chose_threshold=threshold is None)
        flagged = predict(scores, cut) == 1
    if membership is not None:
        if flagged is None:
            raise ValueError(
                "groups= compares decisions, and these scores are not probabilities, so no "
                "threshold is natural. Give threshold= or y_pred."
            )
        found = replace(found, by_group=groups.of_decisions(actual, flagged, membership))
    return found if flagged is None else _with_counts(found, tally(actual, flagged))


def _with_scores(found: Findings, actual: Array, scores: Array) -> Findings:
    require_same_length(y_true=actual, scores=scores)
    curve, outside = sweep(actual, scores), outside_unit_range(scores)
    metrics = estimates.of_scores(actual, scores, curve, probabilities=not len(outside))
    found = replace(found, curve=curve, metrics=metrics)
    if len(outside):
        first = f"{scores[outside[0]]} at position {outside[0]}"
        overshoot = max(float(scores.max()) - 1, -float(scores.min()))
        return replace(found, _out_of_range=OutOfRange(first, len(outside), overshoot))
    bins, worst = examine_calibration(actual, scores)
    return replace(found, reliability=bins, _miscalibrated=worst)


def _with_counts(found: Findings, c: Counts) -> Findings:
    negative, positive = found.class_sizes
    # Beside a negative class such as "not 3", the positive one must be text too.
    labels = [negative, str(positive) if isinstance(negative, str) else positive]
    return replace(
        found,
        counts=c,
        matrix=ConfusionMatrix([[c.tn, c.fp], [c.fn, c.tp]], labels),
        metrics=estimates.of_two_classes(c) | found.metrics,
    )
