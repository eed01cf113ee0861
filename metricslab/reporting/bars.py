"""A report's one picture. It is plain HTML, which fits any width and needs no library."""

import math
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from metricslab.core.confusion import Counts
from metricslab.core.palette import OUTCOME_COLOURS
from metricslab.core.wording import percent, quoted, sentence_case
from metricslab.reporting.estimates import Estimate
from metricslab.reporting.findings import Findings

MOST_CLASSES = 8


class Bar(NamedTuple):
    """A whole, split into two outcomes. The first is the good one."""

    heading: str
    share: float
    outcomes: tuple[str, str]
    ends: tuple[str, str]  # the words at each end
    estimate: Estimate | None = None


def picture(found: Findings) -> str:
    """Only inline styles survive in an untrusted notebook."""
    bars = [bar for bar in _bars(found) if not math.isnan(bar.share)]
    if not bars:
        return ""
    note = "Each bracket is the 95% interval of the split."
    if len(found.by_class) > MOST_CLASSES:
        note = f"These are the {MOST_CLASSES} weakest classes. {note}"
    style = "max-width:36em;margin:1em 0;break-inside:avoid;print-color-adjust:exact"
    caption = f'<div style="font-size:0.85em">{note}</div>'
    return (
        f'<div class="metricslab-bars" style="{style}">{"".join(map(_html, bars))}{caption}</div>'
    )


def _bars(found: Findings) -> Iterator[Bar]:
    if found.counts is not None:
        yield from _of_decisions(found, found.counts)
    elif found.by_class:
        recalls = {
            label: c["recall"] for label, c in found.by_class.items() if c["recall"].value >= 0
        }
        for label in sorted(recalls, key=lambda label: recalls[label].value)[:MOST_CLASSES]:
            size, caught = found.class_sizes[label], recalls[label]._proportion.part
            ends = f"{caught:,} caught", f"{size - caught:,} missed"
            heading = f"{size:,} in class {quoted(label)}"
            yield Bar(heading, recalls[label].value, ("tp", "fn"), ends, recalls[label])
    else:
        auc = found.metrics["roc_auc"]
        shares = [
            auc.value,
            *([found.rival.values.get("roc_auc", math.nan)] if found.rival else []),
        ]
        for name, share, estimate in zip(found._names, shares, (auc, None), strict=False):
            ends = f"{percent(share)} rightly", f"{percent(1 - share)} wrongly"
            yield Bar(f"pairs ranked by {name}", share, ("tp", "fn"), ends, estimate)


def _of_decisions(found: Findings, c: Counts) -> Iterator[Bar]:
    story, rival, metrics = found._story, found.rival and found.rival.counts, found.metrics

    def bar(heading: str, counts: Counts, bad: str, estimate: Estimate | None = None) -> Bar:
        right, wrong = counts.tp, getattr(counts, bad)
        ends = f"{story.tp}: {right:,}", f"{getattr(story, bad)}: {wrong:,}"
        return Bar(heading, right / (right + wrong or math.nan), ("tp", bad), ends, estimate)

    positives, flags = f"the {c.positives:,} {story.positives}", f"{story.items} flagged"
    if not rival:
        yield bar(positives, c, "fn", metrics["recall"])
        yield bar(f"the {c.flagged:,} {flags}", c, "fp", metrics["precision"])
        return
    ours, theirs = found._names
    yield bar(f"{positives}, with {ours}", c, "fn", metrics["recall"])
    yield bar(f"{positives}, with {theirs}", rival, "fn")
    yield bar(f"the {c.flagged:,} {flags} by {ours}", c, "fp", metrics["precision"])
    yield bar(f"the {rival.flagged:,} {flags} by {theirs}", rival, "fp")


def _html(bar: Bar) -> str:
    good, bad = (f"background-color:{OUTCOME_COLOURS[outcome]}" for outcome in bar.outcomes)
    first, second = (escape(sentence_case(words)) for words in bar.ends)
    bracket = ""
    if bar.estimate:
        low, high = 100 * bar.estimate.low, 100 * bar.estimate.high
        place = f"margin-left:{low:.2f}%;width:{high - low:.2f}%;height:6px;box-sizing:border-box"
        bracket = f'<div style="{place};border-style:solid;border-width:0 2px 2px"></div>'
    return (
        f'<div style="margin-bottom:0.7em"><strong>{escape(sentence_case(bar.heading))}</strong>'
        f'<div style="overflow:hidden">{first}'
        f'<span style="float:right;margin-left:1em">{second}</span></div>'
        f'<div style="{bad};margin-bottom:2px">'
        f'<div style="{good};width:{100 * bar.share:.2f}%;height:18px"></div></div>{bracket}</div>'
    )
