"""The few sentences with which a report opens, in the caller's own words."""

import math
from collections.abc import Callable, Iterator

from metricslab.core.confusion import Counts
from metricslab.core.decisions import cost_threshold, total_cost
from metricslab.core.wording import amount, counted, figure, percent, quoted, sentence_case
from metricslab.reporting.estimates import Estimate, is_cost, title_of
from metricslab.reporting.findings import Findings


def answer(found: Findings) -> Iterator[str]:
    """A paragraph for each question that was asked. That of a rival is the first."""
    if found.rival:
        yield " ".join(_which_is_better(found))
    if found.counts is not None:
        yield " ".join(_of_decisions(found, found.counts))
    elif found.by_class:
        yield " ".join(_of_many_classes(found))
    else:
        yield " ".join(_of_ranking(found))
    if found._costs:
        yield " ".join(_of_costs(found))


def _apart(write: Callable[[float, int], str], *values: float, decimals: int = 0) -> list[str]:
    """With as few decimals as show that the values differ."""
    for places in range(decimals, decimals + 4):
        texts = [write(value, places) for value in values]
        if len(set(texts)) == len(set(values)):
            break
    return texts


def _between(estimate: Estimate) -> str:
    """The interval of a share."""
    return " to ".join(_apart(percent, estimate.low, estimate.high))


def _how_sure(found: Findings, *claims: str) -> Iterator[str]:
    if claims:
        basis = f", from {counted(found._clusters.count, 'cluster')}" if found._clusters else ""
        yield (
            f"On more {found._story.items} like these, {', and '.join(claims)} "
            f"(95% interval{'s' if claims[1:] else ''}{basis})."
        )


def _against_doing_nothing(found: Findings) -> str:
    accuracy = found.metrics["accuracy"]
    doing, baseline = found._doing_nothing("accuracy")
    ours, theirs = _apart(percent, accuracy.value, baseline)
    items = f"{sum(found.class_sizes.values()):,} {found._story.items}"
    return f"gets {ours} of the {items} right, against {theirs} for {doing}."


def _of_decisions(found: Findings, c: Counts) -> Iterator[str]:
    recall, precision = found.metrics["recall"], found.metrics["precision"]
    name, positives = found._names[0], found._story.positives
    if found.threshold is not None:
        name = f"{_at_threshold(found, found.threshold)}, {name}"
    if c.positives:
        yield (
            f"{sentence_case(name)} catches {c.tp:,} of the {c.positives:,} {positives} "
            f"({percent(recall.value)}) and misses {_count(c.fn)}."
        )
    else:
        yield f"{sentence_case(name)} has no {positives} to catch."
    if c.flagged == 1:
        yield f"Its one flag is {'right' if c.tp else 'a false alarm'}."
    elif c.flagged:
        alarms = "is a false alarm" if c.fp == 1 else "are false alarms"
        yield f"Of its {counted(c.flagged, 'flag')}, {_count(c.fp)} {alarms}."
    if not found._costs:
        yield f"It {_against_doing_nothing(found)}"
    claims = {
        f"it would catch {_between(recall)}": c.positives,
        f"{_between(precision)} of its flags would be right": c.flagged,
    }
    yield from _how_sure(found, *filter(claims.get, claims))


def _count(count: int) -> str:
    return f"{count:,}" if count else "none"


def _at_threshold(found: Findings, threshold: float) -> str:
    if threshold == math.inf:
        return "with a threshold above every score"
    assert found.curve is not None
    rounded = (f"{threshold:.{digits}g}" for digits in (4 if abs(threshold) < 1 else 6, 9, 17))
    short = next(text for text in rounded if found.curve.at(float(text)) == found.counts)
    return f"at {'the default' if found._chose_threshold else 'a'} threshold of {short}"


def _of_many_classes(found: Findings) -> Iterator[str]:
    yield f"{sentence_case(found._names[0])} {_against_doing_nothing(found)}"
    recalls = {
        label: c["recall"] for label, c in found.by_class.items() if found.class_sizes[label]
    }
    worst = min(recalls, key=lambda label: recalls[label].value)
    if recalls[worst].value < 1:
        yield (
            f"Of the {len(found.by_class):,} classes it is weakest on {quoted(worst)}, where it "
            f"catches {recalls[worst].basis} ({percent(recalls[worst].value)})."
        )
    yield from _how_sure(found, f"it would get {_between(found.metrics['accuracy'])} right")


def _of_ranking(found: Findings) -> Iterator[str]:
    auc, story, name = found.metrics["roc_auc"], found._story, found._names[0]
    negatives, positives = found.class_sizes.values()
    if positives and negatives:
        yield (
            f"Take one of the {positives:,} {story.positives} and one of the {negatives:,} "
            f"{story.negatives}: {name} scores the first higher {percent(auc.value)} of the time "
            "(its AUC), against 50% for guessing."
        )
        yield from _how_sure(found, f"that would be {_between(auc)}")
    yield "The scores are not probabilities and have no threshold, so only their ranking is judged."


def _in_brackets(cost: Estimate) -> str:
    low, high = (round(end) if cost.high - cost.low >= 10 else end for end in (cost.low, cost.high))
    return f"(95% interval {amount(low)} to {amount(high)})"


def _of_costs(found: Findings) -> Iterator[str]:
    cost, costs = found.metrics["total_cost"], found._costs
    doing, baseline = found._doing_nothing("total_cost")
    yield (
        f"If a false alarm costs {costs['fp_cost']:,.15g} and a miss {costs['fn_cost']:,.15g}, its "
        f"errors cost {amount(cost.value)} {_in_brackets(cost)}, against {amount(baseline)} for "
        f"{doing}."
    )
    if found._lead and cost.value < baseline:
        yield f"That saves {amount(baseline - cost.value)} {_in_brackets(found._lead)}."
    if found.curve and found.reliability and found.counts:
        # The formula's threshold owes nothing to these items, as the cheapest on them would.
        formula = cost_threshold(**costs)
        if (there := total_cost(found.curve.at(formula), **costs)) < cost.value:
            yield (
                f"At {formula:.3g}, the threshold that these costs imply for true probabilities, "
                f"they would cost {amount(there)}."
            )


def _which_is_better(found: Findings) -> Iterator[str]:
    rival, (ours, theirs) = found.rival, found._names
    assert rival is not None
    order = ["total_cost", "roc_auc", "balanced_accuracy" if found.counts else "", "accuracy"]
    if found._chose_threshold:  # what a threshold costs says little, if nobody chose it
        order.insert(0, "roc_auc")
    known = [n for n in order if n in rival.gaps and not math.isnan(rival.gaps[n].value)]
    if not known:
        yield f"There is nothing here on which to compare {ours} with {theirs}."
        return
    name, gap = known[0], rival.gaps[known[0]]
    values = [found.metrics[name].value, rival.metrics[name].value]
    low, high = (-gap.high, -gap.low) if is_cost(name) else (gap.low, gap.high)
    if gap.value > 0 if is_cost(name) else gap.value < 0:
        ours, theirs, values, low, high = theirs, ours, values[::-1], -high, -low
    write = (lambda value, _: amount(value)) if is_cost(name) else figure
    first, second = _apart(write, *values, decimals=3)
    lead, low_end, high_end = _apart(write, abs(gap.value), low, high, decimals=3)
    interval = f"(95% interval {low_end} to {high_end})"
    if write(values[0], 3) == write(values[1], 3) and low <= 0:
        first = write(values[0], 3)
        yield f"{sentence_case(ours)} and {theirs} are level: {title_of(name)} is {first} for both."
        yield f"Either could be the better, by up to {high_end} (95% interval)."
    else:
        yield (
            f"{sentence_case(ours)} is better than {theirs}:"
            if low > 0
            else f"{sentence_case(ours)} is ahead of {theirs}, but that may be luck:"
        )
        yield f"its {title_of(name)} is {first} against {second}."
        yield f"The lead is {lead} {interval}{', which is more than luck' if low > 0 else ''}."
    yield from _reservations(found, is_priced=is_cost(name))


def _reservations(found: Findings, *, is_priced: bool) -> Iterator[str]:
    """How the rival was cut, and what would speak for the other model."""
    rival, (ours, theirs) = found.rival, found._names
    assert rival is not None
    if rival.counts is None:
        return
    if rival.threshold not in (None, found.threshold):
        yield f"The scores of {theirs} were cut to flag about as many {found._story.items}."
    ranking, cost = rival.gaps.get("roc_auc"), rival.gaps.get("total_cost")
    if ranking and cost and ranking._excludes_zero and ranking.value * cost.value > 0:
        ranks, cheaper = (ours, theirs) if ranking.value > 0 else (theirs, ours)
        yield (
            f"But {ranks} ranks better, so another threshold may reverse this."
            if is_priced
            else f"At this threshold, though, {cheaper} costs less."
        )
    misses, alarms = rival.gaps["recall"], rival.gaps["specificity"]
    is_trade = misses._excludes_zero and alarms._excludes_zero and misses.value * alarms.value < 0
    if is_trade and not cost:
        catches_more = found._names[0 if misses.value > 0 else 1]
        yield (
            f"{sentence_case(catches_more)} catches more but raises more false alarms, so the "
            "choice may depend on what each costs."
        )
