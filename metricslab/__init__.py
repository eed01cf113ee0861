"""Measure how good a classifier is. Importing this loads numpy and nothing heavier."""

from metricslab.core.calibration import Reliability, brier, log_loss, reliability
from metricslab.core.confusion import ConfusionMatrix, Counts, confusion_matrix, count_outcomes
from metricslab.core.curves import Sweep, average_precision, predict, roc_auc, sweep
from metricslab.core.decisions import cost_threshold, counts_by_group, precision_at_k, total_cost
from metricslab.core.metrics import (
    accuracy,
    balanced_accuracy,
    cohen_kappa,
    f1,
    false_negative_rate,
    false_positive_rate,
    fbeta,
    mcc,
    npv,
    precision,
    recall,
    specificity,
)
from metricslab.core.story import Story
from metricslab.core.uncertainty import (
    auc_difference_interval,
    auc_interval,
    bootstrap_interval,
    difference_interval,
    mcnemar,
    wilson_interval,
)
from metricslab.reporting import report

__all__ = [
    "ConfusionMatrix",
    "Counts",
    "Reliability",
    "Story",
    "Sweep",
    "accuracy",
    "auc_difference_interval",
    "auc_interval",
    "average_precision",
    "balanced_accuracy",
    "bootstrap_interval",
    "brier",
    "cohen_kappa",
    "confusion_matrix",
    "cost_threshold",
    "count_outcomes",
    "counts_by_group",
    "difference_interval",
    "f1",
    "false_negative_rate",
    "false_positive_rate",
    "fbeta",
    "log_loss",
    "mcc",
    "mcnemar",
    "npv",
    "precision",
    "precision_at_k",
    "predict",
    "recall",
    "reliability",
    "report",
    "roc_auc",
    "specificity",
    "sweep",
    "total_cost",
    "wilson_interval",
]
