"""What a fitted model remembers of its rows. This needs no refit, and so no `random_state`."""

from contextlib import suppress
from typing import Any

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.pipeline import Pipeline

from metricslab.core.inputs import Array
from metricslab.exercises.project.leaks.case import SOUND, Case, Finding


def in_a_forest(case: Case, model: Any) -> Finding | None:
    if any(_grew_from(case, model, rows) for rows in case.allowed):
        return SOUND
    return next((case.leak(rows) for rows in case.leaky if _grew_from(case, model, rows)), None)


def in_a_scaler(case: Case, model: Any) -> Finding | None:
    """It can show only a leak, since the steps after it may have been fitted on other rows."""
    for rows in case.leaky:
        # A count alone could be a coincidence of oversampling.
        with suppress(Exception):
            scaler, X = model[0], np.asarray(case.features(rows), dtype=float)
            if scaler.n_samples_seen_ == len(X) and np.allclose(scaler.mean_, X.mean(0), 1e-9, 0):
                return case.leak(rows, "a model with a scaler")
    return None


def _grew_from(case: Case, model: Any, rows: Array) -> bool:
    """Whether these rows fill each leaf of the first and last trees as the forest's own did."""
    with suppress(Exception):
        forest = model[-1] if isinstance(model, Pipeline) else model
        if not isinstance(forest, RandomForestClassifier | ExtraTreesClassifier):
            return False
        draws, X = forest.estimators_samples_, case.features(rows)
        if len(draws[0]) != len(rows):
            return False
        if forest is not model and len(model) > 1:
            X = model[:-1].transform(X)
        reached = forest.apply(X)
        return all(_fills(forest[n].tree_, reached[np.unique(draws[n]), n]) for n in (0, -1))
    return False


def _fills(tree: Any, reached: Array) -> bool:
    is_leaf = tree.children_left < 0
    counts = np.bincount(reached, minlength=tree.node_count)
    # Other rows could fill a few leaves alike by chance.
    return bool(is_leaf.sum() >= 8 and (counts == tree.n_node_samples)[is_leaf].all())
