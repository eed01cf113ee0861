"""Cautions about a comparison of groups, or of two models."""

from collections.abc import Iterator

from metricslab.core.wording import figure, listed, quoted, sentence_case
from metricslab.reporting.cautions.caution import Caution
from metricslab.reporting.estimates import title_of
from metricslab.reporting.findings import Findings
from metricslab.reporting.groups import ERROR_RATES, largest
from metricslab.reporting.sample import Proportion
from metricslab.reporting.standards import (
    FEW,
    LEAST_EXPECTED,
    matters,
    shared_level,
)

_CHANCE = {"roc_auc": 0.5, "mcc": 0}


def of_rival(found: Findings) -> Iterator[Caution]:
    """A slip in how its answers are written would pass for a win."""
    if found.rival is None:
        return
    metrics, name = found.rival.metrics, found._names[1]
    if any(metrics[n].high < chance for n, chance in _CHANCE.items() if n in metrics):
        fault = "does worse than chance. Are its labels exchanged, or its scores the other class's?"
    elif not set(found.rival.labels) <= {*found._true_labels, *found._predicted_labels}:
        strays = [label for label in found.rival.labels if label not in found._true_labels]
        fault = f"answers {listed(strays)}, which no item really is. Are its labels the truth's?"
    else:
        return
    yield Caution("rival is suspect", f"{sentence_case(name)} {fault}", "12_comparing_models")


def of_gaps(found: Findings) -> Iterator[Caution]:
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


def of_small_groups(found: Findings) -> Iterator[Caution]:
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


def _error_rates(found: Findings) -> list[str]:
    return [metric.__name__ for metric in ERROR_RATES] if found.counts else ["accuracy"]


def _differ(ours: Proportion, theirs: Proportion, level: float) -> bool:
    fewest = min(ours.whole, theirs.whole)
    if not (fewest and matters(ours.value, theirs.value)):
        return False
    # A few unlucky items in a small group are no proof, whatever the interval says.
    if abs(ours.value - theirs.value) * fewest < LEAST_EXPECTED:
        return False
    low, high = ours.gap_interval(theirs, level)
    return low > 0 or high < 0
