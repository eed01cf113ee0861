"""Cautions about scores: how they rank, and whether they are probabilities."""

import math
from collections.abc import Iterator

from metricslab.core.curves import Sweep
from metricslab.core.wording import figure
from metricslab.reporting.cautions.caution import Caution, between
from metricslab.reporting.estimates import Estimate
from metricslab.reporting.findings import Findings
from metricslab.reporting.standards import (
    FEW,
)

_SMALL_OVERSHOOT = 0.01


def of_ranking(auc: Estimate, curve: Sweep) -> Iterator[Caution]:
    distinct = curve.thresholds[1:]
    if len(distinct) == 1:
        yield Caution(
            "one score", "Every item has the same score, so the scores rank nothing.", "07_curves"
        )
        return
    if auc.low <= 0.5 <= auc.high:
        yield Caution(
            "ranking may be luck",
            f"These scores may rank no better than chance: AUC is {between(auc)}.",
            "07_curves",
        )
    elif auc.value < 0.5:
        yield Caution(
            "ranks backwards",
            f"These scores rank backwards: AUC is {figure(auc.value)}, where chance gives 0.5. "
            "Are they the other class's scores, or is the wrong class positive?",
            "07_curves",
        )
    if len(distinct) == 2 and (curve.counts.total[0] >= FEW or set(distinct) == {0, 1}):
        yield Caution(
            "predictions as scores",
            "The scores take only two values, as predicted labels do, so AUC is just the balanced "
            "accuracy of one threshold.",
            "07_curves",
            "Use the model's probabilities if you have them.",
        )


def of_probabilities(found: Findings) -> Iterator[Caution]:
    if outside := found._out_of_range:
        rare = outside.count <= 0.05 * sum(found.class_sizes.values())
        if rare or outside.overshoot <= _SMALL_OVERSHOOT:
            yield Caution(
                "nearly probabilities",
                f"The scores look like probabilities but hold {outside.example}, so their "
                "calibration was not checked.",
                "08_calibration",
                "If that is rounding error, clip them to 0 and 1.",
            )
    elif math.isinf(found.metrics["log_loss"].value):
        yield Caution(
            "certain and wrong",
            "A score of exactly 0 or 1 was wrong, which makes log loss infinite.",
            "08_calibration",
        )
    if found._miscalibrated:
        size, forecast, positives = found._miscalibrated
        yield Caution(
            "miscalibrated",
            f"Do not read these scores as probabilities: of {size:,} {found._story.items} with a "
            f"mean score of {figure(forecast)}, {positives:,} were positive "
            f"({figure(positives / size)}).",
            "08_calibration",
        )
