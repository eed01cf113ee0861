"""Cautions about predicted labels."""

import math
from collections.abc import Iterator

from metricslab.core.confusion import ConfusionMatrix, Counts
from metricslab.core.uncertainty import sign_test
from metricslab.core.wording import counted, figure, listed, quoted
from metricslab.reporting.cautions.caution import Caution, between, named
from metricslab.reporting.cautions.evidence import RARE_SHARE
from metricslab.reporting.findings import Findings
from metricslab.reporting.standards import (
    FEW,
    SIGNIFICANCE,
    WIDE_GAP,
    shared_level,
)

ALMOST_NEVER = 0.2


def of_accuracy(found: Findings, matrix: ConfusionMatrix) -> Iterator[Caution]:
    sizes = matrix.table.sum(1)
    place, right, total = int(sizes.argmax()), int(matrix.table.trace()), int(sizes.sum())
    always, _ = found._doing_nothing("accuracy")
    tally = f"{right:,} right against {sizes[place]:,}"
    # McNemar's test: only the items on which the two disagree can tell them apart.
    both_right = int(matrix.table[place, place])
    p_value = sign_test(right - both_right, int(sizes[place]) - both_right)
    if found.metrics["mcc"].high < 0:
        yield Caution(
            "worse than chance",
            "The predictions do worse than chance. Are the labels exchanged, in the truth or in "
            "the predictions?",
            "02_confusion_matrix",
        )
    if found._costs:
        yield from _of_cost(found)
    elif right <= sizes[place]:
        finding = f"Accuracy does not beat {always}: {tally}."
        if found.counts and found.counts.tp and found.counts.positives < RARE_SHARE * total:
            finding += " With positives so rare, a useful model can fail that test."
        yield Caution("no lead", finding, "01_accuracy")
    elif not (found._lead.low > 0 if found._lead else p_value < SIGNIFICANCE):
        test = "" if found._clusters else f" (McNemar's test gives p = {figure(p_value, 2)})"
        yield Caution(
            "lead may be luck",
            f"Accuracy beats {always}, but that may be luck: {tally}{test}.",
            "12_comparing_models",
        )
    if right == total >= FEW and p_value < SIGNIFICANCE:
        yield Caution(
            "too good",
            "Every prediction is right. Check that these items were not used in training, and that "
            "no feature gives the answer away.",
            "12_comparing_models",
        )


def _of_cost(found: Findings) -> Iterator[Caution]:
    """With costs, it is they and not accuracy or F1 that say whether the model is of use."""
    doing, baseline = found._doing_nothing("total_cost")
    if found.metrics["total_cost"].value >= baseline:
        yield Caution("no saving", f"The model saves nothing over {doing}.", "09_costs")
    elif found._lead and found._lead.low <= 0:
        finding = f"What the model saves over {doing} may be luck."
        yield Caution("saving may be luck", finding, "11_uncertainty")


def of_classes_not_found(found: Findings, matrix: ConfusionMatrix) -> Iterator[Caution]:
    level, answered = shared_level(len(matrix.labels)), matrix.table.sum(0).tolist()
    recalls = [of_class["recall"] for of_class in found.by_class.values()]
    recalls = recalls or [found.metrics["specificity"], found.metrics["recall"]]
    weak = {
        label: (recall._proportion.part, recall._proportion.whole)
        for label, recall, answers in zip(found.class_sizes, recalls, answered, strict=True)
        # A class that is never the answer has a caution of its own.
        if answers and recall.value < ALMOST_NEVER and recall._proportion.interval(level)[1] < 0.5
    }
    if weak:
        worst, *others = sorted(weak, key=lambda label: weak[label][0] / weak[label][1])
        yield Caution(
            "class not found",
            f"The model almost never finds {named(found, worst)}: "
            f"{weak[worst][0]:,} of {weak[worst][1]:,}."
            + (f" The same goes for {listed(others)}." if others else ""),
            "10_many_classes" if found.by_class else "04_thresholds",
            _another_threshold(found),
        )


def of_decisions(found: Findings, c: Counts) -> Iterator[Caution]:
    f1 = found.metrics["f1"]
    if c.flagged in (0, c.total):
        yield Caution(
            "one answer",
            "Everything was flagged, so a recall of 1 shows no skill."
            if c.flagged
            else "Nothing was flagged, so every positive was missed and precision is undefined.",
            "04_thresholds",
            _another_threshold(found),
        )
    elif f1.value <= f1.baselines["flag everybody"] and not found._costs:
        yield Caution(
            "no lead in F1",
            f"F1 does not beat flagging everybody: {figure(f1.value)} against "
            f"{figure(f1.baselines['flag everybody'])}.",
            "05_f1",
        )


def _another_threshold(found: Findings) -> str:
    if found.curve is None:
        return ""
    lowest, highest = found.curve.thresholds[[-1, 1]]
    return f"Try another threshold: the scores run from {lowest:.3g} to {highest:.3g}."


def of_many_classes(found: Findings) -> Iterator[Caution]:
    sizes, classes = found.class_sizes, found.by_class
    if unreal := [label for label, size in sizes.items() if not size]:
        yield Caution(
            "class not in the truth",
            f"No item is really {listed(unreal)}, though the model gave that answer, so balanced "
            "accuracy is undefined. Is the class too rare for this test set, or spelt in two ways?",
            "10_many_classes",
        )
    if unused := [label for label in classes if math.isnan(classes[label]["precision"].value)]:
        yield Caution(
            "class never predicted",
            f"The model never predicts {listed(unused)}, so macro precision is undefined.",
            "10_many_classes",
        )
    accuracy, balanced = found.metrics["accuracy"].value, found.metrics["balanced_accuracy"]
    if accuracy - balanced.value > WIDE_GAP and accuracy > balanced.high:
        worst = min(classes, key=lambda label: classes[label]["recall"].value)
        yield Caution(
            "weak small classes",
            f"Accuracy ({figure(accuracy)}) hides weak small classes: balanced accuracy is "
            f"{figure(balanced.value)}, and the model finds {classes[worst]['recall'].basis} in "
            f"class {quoted(worst)}.",
            "10_many_classes",
        )
    if small := [label for label, size in sizes.items() if 0 < size < FEW]:
        smallest = min(small, key=sizes.__getitem__)
        others = f" In all, {len(small):,} classes have fewer than {FEW}." if small[1:] else ""
        yield Caution(
            "few items",
            f"Only {counted(sizes[smallest], 'item')} in class {quoted(smallest)}: its recall is "
            f"{between(classes[smallest]['recall'])}.{others}",
            "11_uncertainty",
        )
