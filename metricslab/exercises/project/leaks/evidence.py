"""Which models to try, and in what order, without disturbing the learner's session."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from time import monotonic
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from metricslab.exercises.project.leaks import traces
from metricslab.exercises.project.leaks.case import Case, Finding
from metricslab.exercises.project.leaks.refits import by_refitting, outputs

SECONDS = 2.0  # after which only the likeliest fits of a model are tried


def weigh(case: Case, model: Any, tried: dict[str, Finding], key: str) -> Finding:
    """`tried` keeps the outcome of the refits, under `key` and the model's settings."""
    with _undisturbed():
        fitted, settings = _copy_of(model)
        is_own = False
        with suppress(Exception):  # a learner's own `X` may be anything with a length
            is_own = not case.misses(outputs(fitted, case.features(case.rows)))
        if is_own and (finding := traces.in_a_forest(case, fitted)):
            return finding
        attempt = f"{key} {is_own} {model is None} {settings}"
        if attempt not in tried:
            tried[attempt] = _refit(case, model, fitted, is_own)
        if is_own and tried[attempt].outcome == "unknown":
            return traces.in_a_scaler(case, fitted) or tried[attempt]
        return tried[attempt]


def _copy_of(model: Any) -> tuple[Any, str]:
    """A copy and its settings, or None if it cannot be fitted afresh. A search gives its winner."""
    with suppress(Exception):
        model = getattr(model, "best_estimator_", model)
        clone(model)
        settings = model.get_params()
        # A frozen part keeps what it learnt, so its refit would prove nothing.
        if not any(isinstance(part, FrozenEstimator) for part in (model, *settings.values())):
            return deepcopy(model), f"{type(model)} {settings}"
    return None, ""


def _refit(case: Case, given: Any, model: Any, is_own: bool) -> Finding:
    deadline = monotonic() + SECONDS
    if model is not None:
        if finding := by_refitting(case, model, deadline, is_own):
            return finding
        for other in _variants(given, model, is_own):
            if monotonic() < deadline and (finding := by_refitting(case, other, deadline)):
                return finding
    is_slow = monotonic() > deadline
    hinted = make_pipeline(StandardScaler(), LogisticRegression())
    if finding := by_refitting(case, hinted, monotonic() + SECONDS):
        return finding
    if given is None:
        return case.unknown()
    needs = "is quick to fit, " * is_slow + "takes `X` unchanged and has a `random_state`"
    folds = ", with the default folds" * case.needs_folds
    return case.unknown(f" that {needs}{folds}")


def _variants(given: Any, model: Any, is_own: bool) -> Iterator[Any]:
    """The features may have been scaled outside the model, or a whole search cross-validated."""
    if not is_own and not isinstance(model, Pipeline):
        yield make_pipeline(StandardScaler(), model)
    if not is_own and type(given) is not type(model):
        yield given


@contextmanager
def _undisturbed() -> Iterator[None]:
    """No warnings or printing, and the learner's next random draw stays what it would have been."""
    state, sink = np.random.get_state(), io.StringIO()  # noqa: NPY002
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            redirect_stdout(sink),
            redirect_stderr(sink),
        ):
            yield
    finally:
        np.random.set_state(state)  # noqa: NPY002
