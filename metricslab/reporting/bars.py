"""A report's one picture. It is plain HTML, which fits any width and needs no library."""

import math
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from metricslab.core.palette import OUTCOME_COLOURS
from metricslab.core.story import Story
from metricslab.core.wording import percent, quoted, sentence_case
from metricslab.reporting.estimates import Estimate
from metricslab.reporting.findings import Findings

MOST_CLASSES = 8


class Bar(NamedTuple):
    """A whole, split into what went right and what went wrong."""

    heading: str
    share: Estimate
    bad: str  # the outcome of the rest
    ends: tuple[str, str]  # the words at each end


def picture(found: Findings) -> str:
    """Only inline styles survive in an untrusted notebook."""
    bars = [bar for bar in _bars(found) if not math.isnan(bar.share.value)]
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
    if found.by_class:
        yield from _of_classes(found)
        return
    story = found._story
    models = [found.metrics, *([found.rival.metrics] if found.rival else [])]
    if found.counts is None:
        for name, metrics in zip(found._names, models, strict=False):
            auc = metrics["roc_auc"]
            ends = f"rightly: {percent(auc.value)}", f"wrongly: {percent(1 - auc.value)}"
            yield Bar(f"pairs ranked by {name}", auc, "fn", ends)
        return
    deciders = [metrics for metrics in models if "recall" in metrics]
    wholes = ("recall", story.positives, "fn"), ("precision", f"{story.items} flagged", "fp")
    for metric, whole, bad in wholes:
        for name, metrics in zip(found._names, deciders, strict=False):
            heading = f"the {metrics[metric]._proportion.whole:,} {whole}"
            heading += f", with {name}" if deciders[1:] else ""
            yield _of_items(heading, metrics[metric], bad, story)


def _of_classes(found: Findings) -> Iterator[Bar]:
    sizes = found.class_sizes
    recalls = {label: c["recall"] for label, c in found.by_class.items() if sizes[label]}
    for label in sorted(recalls, key=lambda label: recalls[label].value)[:MOST_CLASSES]:
        heading = f"the {sizes[label]:,} in class {quoted(label)}"
        yield _of_items(heading, recalls[label], "fn", found._story)


def _of_items(heading: str, share: Estimate, bad: str, story: Story) -> Bar:
    right, whole = share._proportion.part, share._proportion.whole
    ends = f"{story.tp}: {right:,}", f"{getattr(story, bad)}: {whole - right:,}"
    return Bar(heading, share, bad, ends)


def _html(bar: Bar) -> str:
    good, bad = (f"background-color:{OUTCOME_COLOURS[outcome]}" for outcome in ("tp", bar.bad))
    first, second = (escape(sentence_case(words)) for words in bar.ends)
    low, high = bar.share.low, bar.share.high
    place = f"margin-left:{low:.2%};width:{high - low:.2%};height:6px;box-sizing:border-box"
    bracket = f'<div style="{place};border-style:solid;border-width:0 2px 2px"></div>'
    return (
        f'<div style="margin-bottom:0.7em"><strong>{escape(sentence_case(bar.heading))}</strong>'
        f'<div style="overflow:hidden">{first}'
        f'<span style="float:right;margin-left:1em">{second}</span></div>'
        f'<div style="{bad};margin-bottom:2px">'
        f'<div style="{good};width:{bar.share.value:.2%};height:18px"></div></div>{bracket}</div>'
    )
