"""The words in which a problem's outcomes are told."""

from dataclasses import dataclass
from typing import Any

from metricslab.core.encoding import Label, encode
from metricslab.core.labels import negative_label


@dataclass(frozen=True, kw_only=True)
class Story:
    """What to call the items and the two classes (all plural), and one case of each outcome."""

    items: str = "items"
    positives: str = "positives"
    negatives: str = "negatives"
    tp: str = "caught"
    fp: str = "false alarm"
    fn: str = "missed"
    tn: str = "rightly cleared"


def story_of(
    story: Any, y_true: Any = None, positive: Label | None = None, items: str = "items"
) -> Story:
    """The caller's words; or else neutral ones, with the classes' own names if they are text."""
    if not isinstance(story, Story | None):
        raise TypeError(f"story must be a Story, such as Story(items='loans'), not {story!r:.60}.")
    if story or not isinstance(positive, str):
        return story or Story(items=items)
    negative = negative_label(encode(y_true, "y_true").classes, positive)
    return Story(items=items, positives=positive, negatives=str(negative))
