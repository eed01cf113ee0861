"""A metric as a fraction with live numbers in it."""

from collections.abc import Callable, Sequence

import numpy as np

from metricslab.core.confusion import Counts
from metricslab.core.definitions import Metric, definition_of
from metricslab.core.fractions import Fraction
from metricslab.core.story import Story
from metricslab.core.wording import amount, figure
from metricslab.explorers.engine.controls import HALF
from metricslab.explorers.engine.frames import Column, formatted
from metricslab.explorers.engine.readings import Reading, hues
from metricslab.explorers.engine.scene import Mark, Panel, shorten, span, text_width

HEIGHT = 70
_BAR = 43


def fraction_of(metric: Metric) -> Fraction | None:
    """The metric as a fraction of counts, if it is declared and is one."""
    definition = definition_of(metric)
    return definition.fraction if definition else None


def lights_of(metric: Metric) -> dict[str, str] | None:
    """The outcomes to light when a reader points at this metric."""
    if fraction := fraction_of(metric):
        return dict.fromkeys(fraction.bottom, "bottom") | dict.fromkeys(fraction.top, "top")
    return None


def spoken(readings: Sequence[Reading]) -> list[Column]:
    """Some metrics as sentences for a screen reader."""
    return [part for r in readings for part in (f" {r.name} ", _value(r, ""), r.notes, ".")]


def formula_panels(
    readings: Sequence[Reading], counts: Counts, story: Story | None, width: int = HALF
) -> list[Panel]:
    """One panel for each metric, in the colour that its line has in a chart."""
    return [
        _formula_panel(reading, counts, story, width, colour)
        for reading, colour in zip(readings, hues(readings), strict=True)
    ]


def hint_panel(width: int = HALF) -> Panel:
    """Says that the formulas answer the pointer, and lines them up with the matrix's rows."""
    panel = Panel("hint", width, 33)
    panel.text(
        0, 22, "Point at a formula or a cell to see whom it counts.", size=12, colour="muted"
    )
    return panel


def _value(reading: Reading, undefined: str = "–") -> Column:
    text = formatted(reading.values, style_of(reading))
    return np.where(np.isnan(reading.values), undefined, text)


def style_of(reading: Reading) -> Callable[[float], str]:
    """Large values are written as amounts, and the rest to three decimals."""
    return amount if reading.size >= 100 else figure


def _formula_panel(
    reading: Reading, counts: Counts, story: Story | None, width: int, colour: str
) -> Panel:
    panel = Panel(reading.name, width, HEIGHT, gutter=12)
    fraction, name = fraction_of(reading.metric), shorten(reading.name, width - 90, 14)
    room = width - 24 - text_width(name, 14)
    panel.rect(0, 4, 3.5, HEIGHT - 10, radius=1.5, fill=colour)
    meaning = _meaning(fraction, counts, story, reading, room)
    panel.text(12, 13, span(name, colour, bold=True), "   ", *meaning, size=13)
    value, notes = _value(reading), reading.notes
    large = {"size": 21, "bold": True, "value": reading.name}
    if fraction is None:
        panel.text(width - 4, _BAR, value, anchor="end", **large)
        failed = isinstance(notes, str)
        panel.phrase(12, _BAR, notes, width - 40, lines=2, colour="fn-text" if failed else "ink")
        if np.all(np.isnan(reading.values) | (np.abs(reading.values) <= 1)):
            _meter(panel, reading.values, 12, width - 92, colour)
    else:
        end = _equation(panel, fraction, counts, text_width(max(value.flat, key=len), 21) + 8)
        panel.text(end, _BAR, value, **large)
        if text_width(max(np.ravel(notes), key=len), 13) > room:
            # No room beside the name, so the reason takes the place of the name and the sum.
            undefined = np.isnan(reading.values)
            for mark in panel.marks[1:]:
                mark["show"] = ~undefined
            panel.text(12, 13, name, colour=colour, bold=True, show=undefined)
            panel.phrase(12, _BAR, notes, width - 12, lines=2, size=13, show=undefined)
    label = [f"{reading.name}: ", _value(reading, ""), notes]
    panel.spot((-4, 0, width + 4, HEIGHT), label=label, lights=lights_of(reading.metric))
    return panel


def _meaning(
    fraction: Fraction | None, counts: Counts, story: Story | None, reading: Reading, room: float
) -> list[Mark]:
    """'6 of the 9 flagged are POIs' where there is room, or why there is no value."""
    if fraction is None:
        return []
    fits = text_width(max(np.ravel(reading.notes), key=len), 13) <= room
    parts = [span(reading.notes, "ink")] if fits else []
    definition = definition_of(reading.metric)
    if story and definition and definition.whole:
        top, bottom = (formatted(side, amount) for side in fraction.sums(counts))
        words = f" {definition.whole} {definition.part}".replace("{items} ", "")
        ending = words.format(**vars(story))
        if text_width(f"{np.max(counts.total):,} of the " * 2 + ending, 13) - 42 <= room:
            defined = ~np.isnan(reading.values)
            parts += [
                span(np.where(defined, p, ""), "muted") for p in (top, " of the ", bottom, ending)
            ]
    return parts


def _equation(panel: Panel, fraction: Fraction, counts: Counts, value_width: float) -> float:
    """Write the fraction in symbols if they fit, then in numbers. Returns where it ends."""
    terms = list(dict.fromkeys(fraction.bottom))
    symbols = {outcome: outcome.upper() for outcome in terms}
    numbers = {outcome: formatted(getattr(counts, outcome), amount) for outcome in terms}
    widest = {outcome: amount(np.max(getattr(counts, outcome))).zfill(2) for outcome in terms}

    def width_of(texts: dict[str, str]) -> float:
        return text_width("".join(s["text"] for s in _sum(fraction.bottom, texts)), 13) + 4

    room = panel.width - 12 - 22 - value_width
    steps: list[tuple[dict[str, Column], float]] = [(numbers, width_of(widest))]
    if width_of(symbols) + 22 + width_of(widest) <= room:
        steps.insert(0, (symbols, width_of(symbols)))
    size, x = 13 * min(1, room / width_of(widest)), 12.0
    totals = [[span(formatted(side, amount), bold=True)] for side in fraction.sums(counts)]
    for texts, width in steps:
        width = min(width, room)
        sides = [_sum(side, texts) for side in (fraction.top, fraction.bottom)]
        # Counts too long to set out legibly are added up.
        for parts, y in zip(sides if size >= 11 else totals, (_BAR - 10, _BAR + 11), strict=True):
            panel.text(x + width / 2, y, *parts, anchor="middle", size=max(size, 11))
        panel.line(x, _BAR, x + width, _BAR, stroke="muted")
        panel.text(x + width + 11, _BAR, "=", anchor="middle", colour="muted")
        x += width + 22
    return x


def _sum(outcomes: tuple[str, ...], texts: dict[str, Column]) -> list[Mark]:
    parts: list[Mark] = []
    for outcome in dict.fromkeys(outcomes):
        times = f"{outcomes.count(outcome)}×" if outcomes.count(outcome) > 1 else ""
        parts += [span((" + " if parts else "") + times, "muted")]
        parts += [span(texts[outcome], f"{outcome}-text", bold=True)]
    return parts


def _meter(panel: Panel, values: Column, x: float, width: float, colour: str) -> None:
    defined = ~np.isnan(values)
    length = width * np.clip(np.nan_to_num(values), 0, 1)
    panel.rect(x, _BAR - 4, width, 8, radius=4, fill="rule", tint=0.6, show=defined)
    panel.rect(x, _BAR - 4, length, 8, radius=4, fill=colour, show=defined)
