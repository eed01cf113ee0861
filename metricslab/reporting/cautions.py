"""What a careful reader would say about these numbers, and which lesson explains it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from metricslab.core.confusion import ConfusionMatrix, Counts
from metricslab.core.curves import Sweep
from metricslab.core.encoding import Label
from metricslab.core.uncertainty import sign_test
from metricslab.core.wording import counted, figure, listed, quoted, sentence_case
from metricslab.reporting.estimates import Estimate, title_of
from metricslab.reporting.findings import Findings
from metricslab.reporting.groups import ERROR_RATES, largest
from metricslab.reporting.sample import Proportion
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
MANY_GROUPS = 20
FEWEST_CLUSTERS_OF_A_CLASS = 10
_SMALL_OVERSHOOT = 0.01


@dataclass(frozen=True)
class Caution:
    """A warning in plain words, and the notebook that explains it."""

    kind: str
    finding: str
    lesson: str
    advice: str = ""  # for whoever asked for the report. An option is written as `name=`

    @property
    def text(self) -> str:
        """The finding, and any advice."""
        return f"{self.finding} {self.advice}".strip()

    @property
    def reference(self) -> str:
        """Such as "lesson 08"."""
        return f"lesson {self.lesson.partition('_')[0]}"

    def __str__(self) -> str:
        return f"{self.text} See {self.reference}."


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
            "Give them as scores=.",
        )
        return
    yield from _of_independence(found)
    if found.curve is not None:
        yield from _of_ranking(found.metrics["roc_auc"], found.curve)
    if found.matrix is not None:
        yield from _of_accuracy(found, found.matrix)
        yield from _of_classes_not_found(found, found.matrix)
    if found.counts is not None:
        yield from _of_decisions(found, found.counts)
    if len(found.by_group) > 1:
        yield from _of_gaps(found)
    if found.by_class:
        yield from _of_many_classes(found)
    if found.curve is not None:
        yield from _of_probabilities(found)
    if found.positive is not None:
        yield from _of_small_counts(found)
        yield from _of_class_shares(found)
    if len(found.by_group) > 1:
        yield from _of_small_groups(found)


def _named(found: Findings, label: Label) -> str:
    """One class, in the caller's words."""
    if found.positive is None:
        return f"class {quoted(label)}"
    return f"the {found._story.positives if label == found.positive else found._story.negatives}"


def _between(estimate: Estimate) -> str:
    return f"between {figure(estimate.low, 2)} and {figure(estimate.high, 2)}"


def _of_independence(found: Findings) -> Iterator[Caution]:
    clusters, sizes = found._clusters, found.class_sizes
    if clusters is None:
        if len(found.by_group) >= MANY_GROUPS:
            yield Caution(
                "groups may be clusters",
                f"There are {len(found.by_group):,} groups. If each is one patient, customer or "
                "the like, its rows are not separate evidence, and these intervals are too narrow.",
                "11_uncertainty",
                "Give such ids as clusters=, and not as groups=.",
            )
        return
    scarcest = min(filter(sizes.get, sizes), key=clusters.with_class.__getitem__)
    count = clusters.with_class[scarcest]
    if clusters.count < FEW:
        few = f"only {counted(clusters.count, 'cluster')}, and it takes about {FEW}"
    elif count < min(FEWEST_CLUSTERS_OF_A_CLASS, sizes[scarcest]):
        few = f"only {counted(count, 'cluster')} for {_named(found, scarcest)}"
    else:
        return
    finding = f"There are too few clusters to trust the intervals: {few}."
    yield Caution("few clusters", finding, "11_uncertainty")


def _of_ranking(auc: Estimate, curve: Sweep) -> Iterator[Caution]:
    distinct = curve.thresholds[1:]
    if len(distinct) == 1:
        yield Caution(
            "one score", "Every item has the same score, so the scores rank nothing.", "07_curves"
        )
        return
    if auc.low <= 0.5 <= auc.high:
        yield Caution(
            "ranking may be luck",
            f"These scores may rank no better than chance: AUC is {_between(auc)}.",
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


def _of_accuracy(found: Findings, matrix: ConfusionMatrix) -> Iterator[Caution]:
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
        yield Caution("no lead", f"Accuracy does not beat {always}: {tally}.", "01_accuracy")
    elif not (found._lead.low > 0 if found._lead else p_value < SIGNIFICANCE):
        test = "" if found._clusters else f" (McNemar's test gives p = {figure(p_value, 2)})"
        yield Caution(
            "lead may be luck",
            f"Accuracy beats {always} by so little that it may be luck: {tally}{test}.",
            "12_comparing_models",
        )
    if right == total >= FEW:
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


def _of_classes_not_found(found: Findings, matrix: ConfusionMatrix) -> Iterator[Caution]:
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
            f"The model almost never finds {_named(found, worst)}: "
            f"{weak[worst][0]:,} of {weak[worst][1]:,}."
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
    elif f1.value <= f1.baselines["flag everybody"] and not found._costs:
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
            f"{sentence_case(found._story.positives)} are rare ({tally}), so accuracy, specificity "
            "and AUC can look good while most flags are wrong or most of them are missed. Go by "
            "precision and recall.",
            "06_base_rates",
        )
    elif share > COMMON_SHARE:
        yield Caution(
            "common positives",
            f"Most {found._story.items} are positive ({tally}), which flatters precision and F1. "
            f"Is {quoted(found.positive)} the class you are looking for?",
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
            result = f"{title_of(name)} is {_between(found.metrics[name])}"
            plural = getattr(found._story, f"{noun}s", f"{noun}s")
            few = f"Only {count} {noun if count == 1 else plural}"
            yield Caution("few items", f"{few}: {result}.", "11_uncertainty")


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


def _error_rates(found: Findings) -> list[str]:
    return [metric.__name__ for metric in ERROR_RATES] if found.counts else ["accuracy"]


def _of_gaps(found: Findings) -> Iterator[Caution]:
    by_group, base, names = found.by_group, largest(found.by_group), _error_rates(found)
    level = shared_level(len(names) * (len(by_group) - 1))
    for name in names:
        theirs = by_group[base].metrics[name]
        gaps = {
            label: group.gaps[name]
            for label, group in by_group.items()
            if group.gaps and _differ(group.metrics[name]._proportion, theirs._proportion, level)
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


def _of_small_groups(found: Findings) -> Iterator[Caution]:
    names, units = _error_rates(found), "clusters" if found._clusters else "items"
    small = [
        label
        for label, group in found.by_group.items()
        if min(group.metrics[name]._proportion.units for name in names) < FEW
    ]
    if small:
        yield Caution(
            "small group",
            f"{'Groups' if small[1:] else 'Group'} {listed(small)} {'are' if small[1:] else 'is'} "
            f"too small to tell much: a rate rests on fewer than {FEW} {units}, so a wide gap "
            "could go unseen.",
            "13_fairness",
        )


def _differ(ours: Proportion, theirs: Proportion, level: float) -> bool:
    fewest = min(ours.whole, theirs.whole)
    if not (fewest and matters(ours.value, theirs.value)):
        return False
    # A few unlucky items in a small group are no proof, whatever the interval says.
    if abs(ours.value - theirs.value) * fewest < LEAST_EXPECTED:
        return False
    low, high = ours.gap_interval(theirs, level)
    return low > 0 or high < 0
