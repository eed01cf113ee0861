"""Natural frequencies: everybody, split by the truth and then by the decision."""

from metricslab.core.confusion import Counts
from metricslab.core.story import Story
from metricslab.core.wording import amount
from metricslab.explorers.engine.controls import HALF
from metricslab.explorers.engine.frames import Column, formatted
from metricslab.explorers.engine.scene import Panel
from metricslab.explorers.panels.people import words_of

_LEAF, _LEAF_WIDTH = 256, HALF - 256


def tree_panel(counts: Counts, story: Story) -> Panel:
    """The root is on the left, and a branch is as thick as its share."""
    panel = Panel("tree", HALF, 230)
    panel.title("The same, as a tree")
    classes = (
        (story.positives, counts.positives, 75, {"tp": "flagged", "fn": "cleared"}),
        (story.negatives, counts.negatives, 179, {"fp": "flagged", "tn": "cleared"}),
    )
    for name, size, y, leaves in classes:
        _branch(panel, (70, 127), (94, y), size / counts.total, "tn")
        for (outcome, decision), dy in zip(leaves.items(), (-26, 26), strict=True):
            count, words = getattr(counts, outcome), words_of(story)[outcome]
            _branch(panel, (204, y), (_LEAF, y + dy), count / counts.total, outcome)
            panel.text(_LEAF - 5, y + 1.55 * dy, decision, anchor="end", size=11, colour="muted")
            box = (_LEAF, y + dy - 22, _LEAF_WIDTH, 44)
            panel.rect(*box, radius=6, fill=outcome, tint=0.22, outcome=outcome)
            panel.rect(*box, radius=6, stroke="ink", ring=True, outcome=outcome)
            _caption(panel, box, count, words)
            panel.spot(box, label=[f"{words}: ", formatted(count, amount)], lights={outcome: "top"})
        _node(panel, (94, y - 22, 110, 44), size, name)
    _node(panel, (0, 105, 70, 44), counts.total, story.items)
    return panel


def _branch(
    panel: Panel, start: tuple[float, float], end: tuple[float, float], share: Column, colour: str
) -> None:
    (x, y), (x2, y2) = start, end
    smoothstep = [(t, t * t * (3 - 2 * t)) for t in (k / 12 for k in range(13))]
    curve = tuple((x + (x2 - x) * t, y + (y2 - y) * rise) for t, rise in smoothstep)
    panel.path(curve, stroke=colour, weight=1 + 11 * share, opacity=0.6)


def _node(panel: Panel, box: tuple[float, float, float, float], count: Column, name: str) -> None:
    panel.rect(*box, radius=6, fill="wash", stroke="rule")
    _caption(panel, box, count, name)


def _caption(panel: Panel, box: tuple[float, ...], count: Column, words: str) -> None:
    x, y, w, _ = box
    panel.text(x + w / 2, y + 14, formatted(count, amount), anchor="middle", size=16, bold=True)
    panel.phrase(x + w / 2, y + 32, words, w - 4, anchor="middle", size=11.5)
