"""Some scores, the rows that their model may have been fitted on, and what to say of each."""

from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from metricslab.core.inputs import Array
from metricslab.exercises.project.work import Work


class Finding(NamedTuple):
    outcome: Literal["sound", "leak", "unknown"]
    feedback: str = ""


SOUND = Finding("sound")


class Case:
    """`name` is `scores` or `test_scores`."""

    def __init__(self, work: Work, name: str) -> None:
        self.work, self.name, self.y = work, name, work.brief.y
        self.part = "test" if name == "test_scores" else work.choosing_part
        self.rows: Array = work.parts[self.part]
        self.scores: Array = getattr(work, name)
        self.needs_folds = self.part == "train"

    def features(self, rows: Array) -> Any:
        """A copy, in the form that the learner's model was given."""
        X = self.work.brief.X
        if hasattr(X, "iloc"):
            return X.iloc[rows]
        return [X[row] for row in rows] if isinstance(X, list | tuple) else X[rows]

    @cached_property
    def allowed(self) -> list[Array]:
        """The rows that a sound model is fitted on. Cross-validation has folds instead."""
        if self.needs_folds:
            return []
        rest = self._joined("train", "validation") if self.part == "test" else []
        return _distinct([self.work.train, *rest])

    @cached_property
    def leaky(self) -> list[Array]:
        """The rows that a model with a leak is usually fitted on, likeliest first."""
        everything, own = np.arange(len(self.y)), self.rows
        if self.needs_folds:
            return [own, everything]
        return _distinct([everything, *self._joined("train", self.part), own])

    def _joined(self, *parts: str) -> list[Array]:
        """In both usual orders, since a forest depends on the order."""
        rows = np.concatenate([self.work.parts[part] for part in parts])
        return [rows, np.sort(rows)] if all(len(self.work.parts[p]) for p in parts) else []

    def misses(self, outputs: list[Array], places: Array | slice = slice(None)) -> int:
        """How many of the scores at these places differ from the closest of a model's outputs."""
        scores = self.scores[places]
        close = (np.abs(output - scores) <= self._tolerance for output in outputs)
        return len(scores) - max((int(is_close.sum()) for is_close in close), default=0)

    @cached_property
    def _tolerance(self) -> float:
        """Enough for a solver that met the rows in another order, and for rounded scores."""
        places = (n for n in (2, 3, 4) if np.array_equal(self.scores, self.scores.round(n)))
        return max(1e-4 * float(np.ptp(self.scores)), 0.501 * 10.0 ** -next(places, 99))

    def leak(self, fitted_on: Array | None = None, what: str = "a model") -> Finding:
        """With no rows, all that is known is that one fitted model scored the whole of `train`."""
        own = f"the {len(self.rows):,} rows in `{self.part}`"
        if fitted_on is None:
            seen = f"your fitted model's own scores for {own}, so it has seen what it scores"
        elif len(fitted_on) == len(self.rows):
            seen = f"from {what} that was fitted on {own}, the very rows that it scores"
        else:
            size = f"{'all ' * (len(fitted_on) == len(self.y))}{len(fitted_on):,}"
            seen = f"from {what} that was fitted on {size} rows, including {own}"
        advice = "Fit on `X[train]` and `y[train]`, and score again."
        if self.needs_folds:
            advice = "Use `cross_val_predict` on `X[train]` and `y[train]`."
        return Finding("leak", f"That is a leak: `{self.name}` are {seen}. {advice}")

    def unknown(self, needs: str = ", handed in with `work.update(model=model)`") -> Finding:
        doubt = (
            f"The check cannot tell whether your model learnt from these {len(self.rows):,} rows."
        )
        return Finding("unknown", f"{doubt} It needs a scikit-learn `model`{needs}.")


def _distinct(candidates: list[Array]) -> list[Array]:
    return list({rows.tobytes(): rows for rows in candidates}.values())
