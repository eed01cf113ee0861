"""A sound project, and the way to declare a fault as a change to it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from metricslab.checking import Condition
from metricslab.exercises.project.briefs import Brief
from metricslab.exercises.project.work import Work

Finder = Callable[[Work], str | None]

# A small made-up project that passes, and from which each condition's `fails_on` departs. Each of
# its three parts has 20 high scores, 40 middling and 60 low, and no two scores are equal.
_SIZES = [15, 5, 12, 28, 3, 57]
EXAMPLE_LABELS = np.tile(np.repeat([1, 0, 1, 0, 1, 0], _SIZES), 3)
EXAMPLE_SCORES = np.tile(np.repeat([0.75, 0.75, 0.3, 0.3, 0.05, 0.05], _SIZES), 3)
EXAMPLE_SCORES += np.sin(np.arange(360)) / 100
EXAMPLE = {
    "brief": Brief(EXAMPLE_SCORES, EXAMPLE_LABELS, fp_cost=1, fn_cost=5, usual_auc=0.8),
    "metric": "total cost",
    "train": range(120),
    "validation": range(120, 240),
    "test": range(240, 360),
    "scores": EXAMPLE_SCORES,
    "threshold_or_k": 1 / 6,
    "test_scores": EXAMPLE_SCORES,
    "result": 48,
    "baseline": 90,
    "interval": (20, 62),
    "claim": "yes",
}
FOR_RECALL: dict[str, Any] = {
    "brief": Brief(EXAMPLE_SCORES, EXAMPLE_LABELS, recall=0.8),
    "metric": ["recall", "precision"],
    "result": (0.9, 0.45),
    "baseline": (1, 0.25),
    "interval": (0.74, 0.97),
}
FOR_BUDGET: dict[str, Any] = {
    "brief": Brief(EXAMPLE_SCORES, EXAMPLE_LABELS, budget=0.1, precision=0.5),
    "metric": "precision at k",
}


def fault(step: list[Condition], name: str, **changes: Any) -> Callable[[Finder], Finder]:
    """Add a condition to a step. `changes` put the fault into the example."""

    def add(find: Finder) -> Finder:
        step.append(
            Condition(lambda w: not find(w), lambda w: find(w) or "", EXAMPLE | changes, name)
        )
        return find

    return add
