"""People as dots. Shape shows the truth; those flagged are solid, and the rest pale."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from metricslab.core.confusion import Counts
from metricslab.core.palette import PALE
from metricslab.core.story import Story
from metricslab.core.wording import amount
from metricslab.explorers.engine.controls import HALF
from metricslab.explorers.engine.frames import Column, formatted
from metricslab.explorers.engine.scene import Panel, shorten

_ROWS, _COLUMNS = 20, 50
CROWD = _ROWS * _COLUMNS


def look(outcome: str, weight: float = 1.5) -> dict[str, Any]:
    """The style of one outcome's dots."""
    return {
        "shape": "triangle" if outcome in ("tp", "fn") else "circle",
        "fill": outcome,
        "tint": 1 if outcome in ("tp", "fp") else PALE,
        "stroke": outcome,
        "weight": weight,
        "outcome": outcome,
    }


def words_of(story: Story) -> Mapping[str, str]:
    """What the story calls each outcome."""
    return {"tp": story.tp, "fp": story.fp, "fn": story.fn, "tn": story.tn}


def crowd_counts(prevalence: Column, recall: Column, specificity: Column) -> Counts:
    """What a model does to a crowd, to the nearest whole person."""

    def whole(number: Column) -> Column:
        return np.floor(number + 0.5 + 1e-9).astype(int)

    positives = whole(CROWD * prevalence)
    negatives = CROWD - positives
    tp, tn = whole(recall * positives), whole(specificity * negatives)
    return Counts(tp=tp, fp=negatives - tn, fn=positives - tp, tn=tn)


def crowd_panel(title: str, counts: Counts, story: Story, *, named_cells: bool = True) -> Panel:
    """A thousand people, the real positives first, above a key that counts each outcome."""
    step = HALF / _COLUMNS
    panel = Panel(title, HALF, 24 + _ROWS * step + 50)
    panel.title(shorten(title, HALF))
    grid = step / 2, 24 + step / 2, step, _ROWS, _COLUMNS
    start = 0
    for place, outcome in enumerate(("tp", "fn", "fp", "tn")):
        count, words = getattr(counts, outcome), words_of(story)[outcome]
        panel.grid(*grid, r=2.5, start=start, stop=start + count, **look(outcome, 0.8))
        start = start + count
        x, y = place // 2 * HALF / 2, panel.height - 33 + place % 2 * 22
        panel.dot(x + 8, y, 4.5, **look(outcome))
        cell = outcome if named_cells else None
        panel.text(x + 47, y, formatted(count, amount), anchor="end", bold=True, cell=cell)
        panel.phrase(x + 54, y, words, HALF / 2 - 56, size=13, colour="muted")
        label = [f"{words}: ", formatted(count, amount)]
        panel.spot((x - 3, y - 11, HALF / 2, 22), label=label, lights={outcome: "top"})
    return panel
