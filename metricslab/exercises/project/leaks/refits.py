"""Fit copies of a model on sound rows and on leaky rows, and see which gives the scores."""

from collections.abc import Iterator
from contextlib import suppress
from time import monotonic
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import StratifiedKFold

from metricslab.core.inputs import Array
from metricslab.exercises.project.leaks.case import SOUND, Case, Finding

_CLEARLY = (
    5  # scores that a sound fit must miss, since a very steady model may differ in one or two
)
_FOLDS = [
    *(StratifiedKFold(folds) for folds in (5, 10, 3)),
    *(StratifiedKFold(5, shuffle=True, random_state=seed) for seed in (0, 42)),
]


def outputs(model: Any, X: Any) -> list[Array]:
    """Each kind of score that a learner might take from a fitted model."""
    found = []
    with suppress(Exception):
        chances = np.asarray(model.predict_proba(X), dtype=float)[:, 1]
        found += [chances, 100 * chances]
    for method in ["decision_function"] if found else ["decision_function", "predict"]:
        with suppress(Exception):
            found.append(np.asarray(getattr(model, method)(X), dtype=float).reshape(np.shape(X)[0]))
    return found


def by_refitting(case: Case, model: Any, deadline: float, is_own: bool = False) -> Finding | None:
    """`is_own` says that the learner's fitted model gives the scores.

    The likeliest sound fit and the likeliest leak are tried even after the deadline.
    """
    fewest = len(case.rows)
    for misses in _sound_misses(case, model):
        if not misses:
            return SOUND
        fewest = min(fewest, misses)
        if monotonic() > deadline:
            break
    if fewest < _CLEARLY:
        return None
    for rows in case.leaky:
        if not case.misses(_refitted(case, model, rows, case.rows)):
            return case.leak(rows)
        if monotonic() > deadline:
            break
    # Cross-validated scores come from several models, so no one model gives them all.
    return case.leak() if is_own and case.needs_folds else None


def _sound_misses(case: Case, model: Any) -> Iterator[int]:
    for rows in case.allowed:
        yield case.misses(_refitted(case, model, rows, case.rows))
    for folds in _FOLDS if case.needs_folds else ():
        misses = 0
        for fit, held in folds.split(case.rows, case.y[case.rows]):
            misses += case.misses(_refitted(case, model, case.rows[fit], case.rows[held]), held)
            if misses >= _CLEARLY:
                break
        yield misses


def _refitted(case: Case, model: Any, fit: Array, scored: Array) -> list[Array]:
    try:
        copy = clone(model)
        copy.fit(case.features(fit), case.y[fit])
        return outputs(copy, case.features(scored))
    except Exception:  # a model that cannot be fitted on these rows did not come from them
        return []
