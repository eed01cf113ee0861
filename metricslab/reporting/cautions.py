"""What a careful reader would say about these numbers, and which lesson explains it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from metricslab.core.confusion import ConfusionMatrix, Counts
from metricslab.core.curves import Sweep
from metricslab.core.normal import critical_value
from metricslab.core.uncertainty import (
    difference_interval,
    sign_test,
    wilson_interval,
)
from metricslab.core.wording import counted, figure, listed, quoted, sentence_case
from metricslab.reporting.estimates import Estimate, title_of
from metricslab.reporting.findings import Findings
from metricslab.reporting.groups import ERROR_RATES, largest
from metricslab.reporting.standards import (
    FEW,
    LEAST_EXPECTED,
    SIGNIFICANCE,
    WIDE_GAP,
    matters,
    shared_level,
)

RARE_SHARE = 0.1
COMMON_SHARE = 0.6
ALMOST_NEVER = 0.2
_SMALL_OVERSHOOT = 0.01


@dataclass(frozen=True)
class Caution:
    """A warning in plain words, and the notebook that explains it."""

    kind: str
    finding: str
    lesson: str
    advice: str = ""  # for whoever wrote the call

    @property
    def text(self) -> str:
        """The finding, and any advice."""
        return f"{self.finding} {self.advice}".strip()

    def __str__(self) -> str:
        return f"{self.text} See lesson {self.lesson}."


def find_cautions(found: Findings) -> Iterator[Caution]:
    """The gravest come first."""
    present = [label for label, size in found.class_sizes.items() if size]
    if len(present) == 1:
        yield Caution(
            "one class",
            f"Every item is really {quoted(present[0])}, so this test set cannot show whether the "
            "model tells the classes apart.",
            "02_confusion_matrix",
        )
        return
    truths, answers = found._true_labels, found._predicted_labels
    if len(truths) == 2 and len({a for a in answers if isinstance(a, int)} - set(truths)) > 1:
        yield Caution(
            "scores as predictions",
            f"The truth has two classes, but the predictions run from {answers[0]} to "
            f"{answers[-1]}. If they are scores or ranks, the figures below mean nothing.",
            "04_thresholds",
            "Pass them by name: report(y_true, scores=...).",
        )
        return
    if found.curve is not None:
        yield from _of_ranking(found.metrics["roc_auc"], found.curve)
    if found.matrix is not None:
        yield from _of_accuracy(found, found.matrix)
        yield from _of_classes_not_found(found, found.matrix)
    if found.counts is not None:
        yield from _of_decisions(found, found.counts)
    if found.positive is not None:
        yield from _of_class_shares(found)
        yield from _of_small_counts(found)
    if found.by_class:
        yield from _of_many_classes(found)
    if found.curve is not None:
        yield from _of_probabilities(found)
    if len(found.by_group) > 1:
        yield from _of_groups(found)


def _between(estimate: Estimate) -> str:
    return f"between {figure(estimate.low, 2)} and {figure(estimate.high, 2)}"


def _of_ranking(auc: Estimate, curve: Sweep) -> Iterator[Caution]:
    distinct = curve.thresholds[1:]
    if len(distinct) == 1:
        yield Caution(
            "one score", "Every item has the same score, so the scores rank nothing.", "07_curves"
        )
        return
    fewer, more = sorted(map(int, (curve.counts.positives[0], curve.counts.negatives[0])))
    # How far shuffled scores stray from 0.5. With a tiny class, the interval is too narrow to say.
    by_chance = critical_value(1 - SIGNIFICANCE) * math.sqrt((fewer + more + 1) / 12 / fewer / more)
    takes_in_chance = auc.low <= 0.5 <= auc.high
    if takes_in_chance or (fewer < FEW and abs(auc.value - 0.5) < by_chance):
        few = f"{figure(auc.value, 2)}, with {counted(fewer, 'item')} in the smaller class"
        yield Caution(
            "ranking may be luck",
            "These scores may rank no better than chance: AUC is "
            f"{_between(auc) if takes_in_chance else few}.",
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
            "Pass predict_proba's column if you have it.",
        )


def _of_accuracy(found: Findings, matrix: ConfusionMatrix) -> Iterator[Caution]:
    sizes = matrix.table.sum(1)
    place, right, total = int(sizes.argmax()), int(matrix.table.trace()), int(sizes.sum())
    always = f"always answering {quoted(list(found.class_sizes)[place])}"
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
    if right <= sizes[place]:
        yield Caution("no lead", f"Accuracy does not beat {always}: {tally}.", "01_accuracy")
    elif p_value >= SIGNIFICANCE:
        yield Caution(
            "lead may be luck",
            f"Accuracy beats {always} by so little that it may be luck: {tally} "
            f"(McNemar's test gives p = {figure(p_value, 2)}).",
            "12_comparing_models",
        )
    elif right == total >= FEW:
        yield Caution(
            "too good",
            "Every prediction is right. Check that these items were not used in training, and that "
            "no feature gives the answer away.",
            "12_comparing_models",
        )


def _of_classes_not_found(found: Findings, matrix: ConfusionMatrix) -> Iterator[Caution]:
    table, level = matrix.table, shared_level(len(matrix.labels))
    columns = table.diagonal().tolist(), table.sum(1).tolist(), table.sum(0).tolist()
    weak = {
        label: (right, size)
        for label, right, size, answered in zip(found.class_sizes, *columns, strict=True)
        # A class that is never the answer has a caution of its own.
        if answered and right < ALMOST_NEVER * size
        if wilson_interval(right, size, level=level)[1] < 0.5
    }
    if weak:
        worst, *others = sorted(weak, key=lambda label: weak[label][0] / weak[label][1])
        yield Caution(
            "class not found",
            f"The model almost never finds class {quoted(worst)}: {weak[worst][0]:,} of its "
            f"{counted(weak[worst][1], 'item')}."
            + (f" The same goes for {listed(others)}." if others else ""),
            "10_many_classes" if found.by_class else "04_thresholds",
            "Try another threshold." if found.curve else "",
        )


def _of_decisions(found: Findings, c: Counts) -> Iterator[Caution]:
    f1 = found.metrics["f1"]
    if c.flagged in (0, c.total):
        yield Caution(
            "one answer",
            "Everything was flagged, so a recall of 1 shows no skill."
            if c.flagged
            else "Nothing was flagged, so every positive was missed and precision is undefined.",
            "04_thresholds",
            "Try another threshold." if found.curve else "",
        )
    elif f1.value <= f1.baselines["flag everybody"]:
        yield Caution(
            "no lead in F1",
            f"F1 does not beat flagging everybody: {figure(f1.value)} against "
            f"{figure(f1.baselines['flag everybody'])}.",
            "05_f1",
        )


def _of_class_shares(found: Findings) -> Iterator[Caution]:
    negatives, positives = found.class_sizes.values()
    share = positives / (positives + negatives)
    tally = f"{positives:,} of {positives + negatives:,}"
    if share < RARE_SHARE:
        yield Caution(
            "rare positives",
            f"Positives are rare ({tally}), so accuracy, specificity and AUC can look good while "
            "most flags are wrong or most positives are missed. Read precision and recall.",
            "06_base_rates",
        )
    elif share > COMMON_SHARE:
        yield Caution(
            "common positives",
            f"Most items are positive ({tally}), which flatters precision and F1. Is "
            f"{quoted(found.positive)} the class you are looking for?",
            "05_f1",
            "If not, set positive=.",
        )


def _of_small_counts(found: Findings) -> Iterator[Caution]:
    negatives, positives = found.class_sizes.values()
    if found.counts is None:
        bases = [min((positives, "positive", "roc_auc"), (negatives, "negative", "roc_auc"))]
    else:
        bases = [
            (positives, "positive", "recall"),
            (found.counts.flagged, "flag", "precision"),
            (negatives, "negative", "specificity"),
        ]
    for count, noun, name in bases:
        if 0 < count < FEW:
            result = (
                "AUC and average precision are less certain than their intervals suggest"
                if name == "roc_auc"
                else f"{name} is {_between(found.metrics[name])}"
            )
            yield Caution("few items", f"Only {counted(count, noun)}: {result}.", "11_uncertainty")


def _of_many_classes(found: Findings) -> Iterator[Caution]:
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
            f"{_between(classes[smallest]['recall'])}.{others}",
            "11_uncertainty",
        )


def _of_probabilities(found: Findings) -> Iterator[Caution]:
    if outside := found._out_of_range:
        rare = outside.count <= 0.05 * sum(found.class_sizes.values())
        if rare or outside.overshoot <= _SMALL_OVERSHOOT:
            yield Caution(
                "nearly probabilities",
                f"The scores look like probabilities but hold {outside.first}, so their "
                "calibration was not checked.",
                "08_calibration",
                "If that is rounding error, pass np.clip(scores, 0, 1).",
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
            f"Do not read these scores as probabilities: of {size:,} items with a mean score of "
            f"{figure(forecast)}, {positives:,} were positive ({figure(positives / size)}).",
            "08_calibration",
        )


def _of_groups(found: Findings) -> Iterator[Caution]:
    by_group, base = found.by_group, largest(found.by_group)
    names = [metric.__name__ for metric in ERROR_RATES] if found.counts else ["accuracy"]
    level = shared_level(len(names) * (len(by_group) - 1))
    for name in names:
        theirs = by_group[base].metrics[name]
        gaps = {
            label: group.gaps[name]
            for label, group in by_group.items()
            if group.gaps and _differ(group._shares[name], by_group[base]._shares[name], level)
        }
        if gaps:
            widest, *others = sorted(gaps, key=lambda label: -abs(gaps[label].value))
            ours = by_group[widest].metrics[name]
            yield Caution(
                "gap between groups",
                f"{sentence_case(title_of(name))} is {figure(ours.value)} for {quoted(widest)} "
                f"({ours.basis}) but {figure(theirs.value)} for {quoted(base)} ({theirs.basis}), "
                "a gap too wide to be luck."
                + (f" There is a gap for {listed(others)} too." if others else ""),
                "13_fairness",
            )
    if small := [g for g in by_group if min(by_group[g]._shares[n][1] for n in names) < FEW]:
        yield Caution(
            "small group",
            f"{'Groups' if small[1:] else 'Group'} {listed(small)} {'are' if small[1:] else 'is'} "
            f"too small to tell much: a rate rests on fewer than {FEW} items, so a wide gap could "
            "go unseen.",
            "13_fairness",
        )


def _differ(ours: tuple[int, int], theirs: tuple[int, int], level: float) -> bool:
    (k1, n1), (k2, n2) = ours, theirs
    if not (n1 and n2 and matters(k1 / n1, k2 / n2)):
        return False
    # A few unlucky items in a small group are no proof, whatever the interval says.
    if abs(k1 / n1 - k2 / n2) * min(n1, n2) < LEAST_EXPECTED:
        return False
    low, high = difference_interval(k1, n1, k2, n2, level=level)
    return low > 0 or high < 0
