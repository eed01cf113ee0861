"""What a careful reader would say about these numbers, and which lesson explains it."""

from collections.abc import Iterator

from metricslab.core.wording import quoted
from metricslab.reporting.cautions import decisions, evidence, gaps, scores
from metricslab.reporting.cautions.caution import Caution
from metricslab.reporting.findings import Findings

__all__ = ["Caution", "find_cautions"]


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
    yield from gaps.of_rival(found)
    yield from evidence.of_independence(found)
    if found.curve is not None:
        yield from scores.of_ranking(found.metrics["roc_auc"], found.curve)
    if found.matrix is not None:
        yield from decisions.of_accuracy(found, found.matrix)
        yield from decisions.of_classes_not_found(found, found.matrix)
    if found.counts is not None:
        yield from decisions.of_decisions(found, found.counts)
    if len(found.by_group) > 1:
        yield from gaps.of_gaps(found)
    if found.by_class:
        yield from decisions.of_many_classes(found)
    if found.curve is not None:
        yield from scores.of_probabilities(found)
    if found.positive is not None:
        yield from evidence.of_small_counts(found)
        yield from evidence.of_class_shares(found)
    if len(found.by_group) > 1:
        yield from gaps.of_small_groups(found)
