"""Read what a learner hands in, and work out what follows from it."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Set
from functools import cached_property
from typing import Any, Literal

import numpy as np

import metricslab as ml
from metricslab.checking.markup import listed, quoted
from metricslab.checking.reading import read_number, tidied
from metricslab.core.inputs import Array, as_scores, is_missing
from metricslab.core.normal import Interval
from metricslab.exercises.project.briefs import Brief, find
from metricslab.exercises.shared import answers

Method = Literal["adjusted", "percentile"]
METHODS: tuple[Method, ...] = ("adjusted", "percentile")
COSTS = ("total cost", "mean cost")
FALSE_ALARMS: dict[str, Callable[[ml.Counts], Any]] = {
    "precision": ml.precision,
    "specificity": ml.specificity,
    "false positive rate": ml.false_positive_rate,
    "false alarms": lambda counts: counts.fp,
}
_SPELLINGS = {
    "total cost": r"(total )?costs?",
    "mean cost": r"(mean|average|expected) cost|cost per \w+",
    "accuracy": r"accuracy( score)?",
    "balanced accuracy": r"balanced accuracy( score)?",
    "precision": r"precision( score)?|ppv",
    "recall": r"recall( score)?|sensitivity|tpr|true positive rate",
    "specificity": r"specificity|tnr|true negative rate",
    "false positive rate": r"false (positive|alarm) rate|fpr",
    "false alarms": r"(number of )?false (alarms|positives)|fp",
    "precision at k": r"(precision|p) ?(at|@) ?(k|[\d.]+ ?%?)|top k precision",
    "F1": r"f ?(\d|beta)( score)?",
    "MCC": r"mcc",
    "AUC": r"(roc )?auc( score)?|auroc",
    "average precision": r"average precision( score)?|ap|pr auc",
    "Brier score": r"brier( score)?",
    "log loss": r"log ?loss",
}
_CLAIMS = {
    "yes": r"yes|true",
    "no": r"no|false",
    "cannot tell": r"((we|i) )?(can ?not|can'?t|can\u2019t) (tell|say)( yet)?|unclear|inconclusive",
}


class Work:
    """A project so far. Each step's reader fills in its own part."""

    brief: Brief
    metric: tuple[str, ...]
    train: Array
    validation: Array
    test: Array
    scores: Array
    threshold_or_k: float
    test_scores: Array
    result: tuple[float, ...]
    baseline: tuple[float, ...]
    interval: tuple[float, ...]
    claim: str
    model: Any = None

    def take(self, name: str, value: Any) -> None:
        """Read one value, or raise ValueError with a message that names it."""
        try:
            setattr(self, name, _READERS[name](self, value))
        except (ValueError, TypeError) as reason:
            raise ValueError(f"Look at `{name}`. {reason}") from reason

    @property
    def parts(self) -> dict[str, Array]:
        return {"train": self.train, "validation": self.validation, "test": self.test}

    @property
    def choosing_part(self) -> str:
        """The rows that choose the threshold."""
        return "validation" if len(self.validation) else "train"

    @property
    def y(self) -> Array:
        return np.asarray(self.brief.y[self.parts[self.choosing_part]])

    @property
    def test_y(self) -> Array:
        return np.asarray(self.brief.y[self.test])

    @cached_property
    def curve(self) -> ml.Sweep:
        return ml.sweep(self.y, self.scores)

    @cached_property
    def test_curve(self) -> ml.Sweep:
        return ml.sweep(self.test_y, self.test_scores)

    @property
    def chosen(self) -> ml.Counts:
        """What the threshold does on the rows that chose it."""
        return self.curve.at(self.threshold_or_k)

    @property
    def counts(self) -> ml.Counts:
        """What the threshold does on the test rows."""
        return self.test_curve.at(self.threshold_or_k)

    def cost(self, counts: ml.Counts) -> Any:
        false_alarm, miss = self._prices(counts)
        return false_alarm * counts.fp + miss * counts.fn

    def _prices(self, counts: ml.Counts) -> tuple[Any, Any]:
        rows = counts.total if "mean cost" in self.metric else 1
        return self.brief.fp_cost / rows, self.brief.fn_cost / rows

    def figures(self, counts: ml.Counts) -> tuple[float, ...]:
        """The learner's own metrics, in their order."""
        formulas = FALSE_ALARMS | {"recall": ml.recall, "precision at k": ml.precision}
        return tuple(float(formulas.get(name, self.cost)(counts)) for name in self.metric)

    def agree(self, given: tuple[float, ...], counts: ml.Counts) -> bool:
        """Whether these are the figures of those counts, apart from rounding."""
        figures = self.figures(counts)
        return bool(np.allclose(given, figures, rtol=0.002, atol=self.rounding(figures)))

    def rounding(self, figures: tuple[float, ...]) -> float:
        """Two decimals. A cost can be tiny, so it must also keep two significant digits."""
        size = min(max(map(abs, figures)), 0.1) if self.brief.need == "costs" else 0.1
        return 0.051 * 10.0 ** math.floor(math.log10(size)) if size else 0

    def found_in_top_k(self) -> Interval:
        """The fewest and the most positives that the top k can hold, however ties are broken."""
        k = int(self.threshold_or_k)
        fewest, most = (
            np.lexsort((ties, -self.test_scores)) for ties in (self.test_y, -self.test_y)
        )
        return self.test_y[fewest[:k]].sum(), self.test_y[most[:k]].sum()

    def do_nothing(self, y: Array) -> list[ml.Counts]:
        """Flag everybody and flag nobody, with the baseline first.

        Picking at random has the precision of flagging everybody.
        """
        rules = [ml.count_outcomes(y, np.full_like(y, flag)) for flag in (1, 0)]
        return sorted(rules, key=self.cost) if self.brief.need == "costs" else rules

    def saving(self, counts: ml.Counts) -> Any:
        """The baseline's cost minus the model's, on the same rows."""
        false_alarm, miss = self._prices(counts)
        rule = false_alarm * counts.negatives if self._flags_all else miss * counts.positives
        return rule - self.cost(counts)

    @cached_property
    def _flags_all(self) -> bool:
        return bool(self.do_nothing(self.test_y)[0].flagged)

    @property
    def target(self) -> float:
        """What the client's question compares the interval with. For a saving, it is 0."""
        return self.brief.recall or self.brief.precision

    @property
    def share(self) -> tuple[int, int]:
        """The two counts of the share that the client asks about."""
        if self.brief.need == "budget":
            k = int(self.threshold_or_k)
            return int(np.clip(round(self.result[0] * k), *self.found_in_top_k())), k
        return self.counts.tp, self.counts.positives

    @cached_property
    def own_interval(self) -> Interval:
        """The interval that follows from the learner's predictions."""
        if self.brief.need == "costs":
            return self.sound_intervals[0]
        return ml.wilson_interval(*self.share)

    @cached_property
    def sound_intervals(self) -> list[Interval]:
        """That one, and the bootstraps that are as good an answer."""
        redrawn = [self.redrawn(method) for method in self.sound_methods]
        return redrawn if self.brief.need == "costs" else [self.own_interval, *redrawn]

    @property
    def sound_methods(self) -> tuple[Method, ...]:
        """Lesson 11 teaches the plain bootstrap, but not for a share."""
        return METHODS if self.brief.need == "costs" else ("adjusted",)

    def redrawn(self, method: Method, draws: int = 2000) -> Interval:
        """A bootstrap of the number that the client asks about."""
        metric, counts = self.saving if self.brief.need == "costs" else ml.recall, self.counts
        if self.brief.need == "budget":
            found, k = self.share
            missed = int(self.test_y.sum()) - found
            counts = ml.Counts(tp=found, fp=k - found, fn=missed, tn=len(self.test) - k - missed)
            metric = ml.precision
        return ml.bootstrap_interval(metric, counts, draws=draws, method=method)


def _named(text: str, spellings: Mapping[str, str]) -> str:
    plain = re.sub(r"[_-]", " ", tidied(text)).strip(" .!").removeprefix("the ")
    for name, pattern in spellings.items():
        if re.fullmatch(pattern, plain):
            return name
    known = listed([f'`"{name}"`' for name in spellings], "or")
    raise ValueError(f"This check does not know {quoted(text)}. Write {known}.")


def _metric(_: Work, value: Any) -> tuple[str, ...]:
    if isinstance(value, str):
        value = re.split(r", and |,|;|&|\+| and ", tidied(value))
    parts = value if isinstance(value, list | tuple) else [value]
    words = [getattr(part, "__name__", part) for part in parts]
    if not words or not all(isinstance(word, str) for word in words):
        raise ValueError("Give a name in quotation marks, or a list of names in square brackets.")
    return tuple(dict.fromkeys(_named(str(word), _SPELLINGS) for word in words))


def _rows(work: Work, value: Any) -> Array:
    """Row numbers, from row numbers, a slice or a mask."""
    total = len(work.brief.y)
    if isinstance(value, slice):
        return np.arange(total)[value]
    if isinstance(value, Set | Iterator):
        raise ValueError("The rows need a fixed order, which the scores follow. Use `sorted(...)`.")
    rows = np.asarray([] if value is None else value, dtype=object)
    if rows.ndim == 2 and 1 in rows.shape:  # from np.where or np.argwhere
        rows = rows.ravel()
    if rows.ndim > 1:
        raise ValueError(
            "That is a table, and the check needs row numbers. Split `np.arange(len(y))` in place "
            "of `X`. If you split a data frame whose index counts from 0, give the part's `.index`."
        )
    if rows.ndim == 0:
        raise ValueError(f"Give the row numbers, in a list or an array, not {quoted(value)}.")
    for row in rows:
        if not (isinstance(row, int | float | np.number | np.bool_) and float(row).is_integer()):
            raise ValueError(f"A row number is a whole number, and {quoted(row)} is not.")
    if len(rows) > 2 and set(rows) <= {0, 1}:
        if len(rows) == total:
            return np.flatnonzero(rows)
        raise ValueError(
            f"It has {len(rows):,} values, all 0 or 1. If they are labels, give the row numbers "
            f"instead. If they are a mask, it needs a value for each of the {total:,} rows."
        )
    if outside := [row for row in rows if not 0 <= row < total]:
        raise ValueError(f"There is no row {outside[0]}. The rows run from 0 to {total - 1:,}.")
    return rows.astype(int)


def _scores(work: Work, value: Any, name: str, part: str) -> Array:
    if hasattr(value, "fit"):
        raise ValueError("That is the model. Give the scores that its `predict_proba` returns.")
    scores, rows = as_scores(value, name), work.parts[part]
    if len(scores) == len(work.brief.y):
        return np.asarray(scores[rows])
    if len(scores) != len(rows):
        fits = [f"`{other}`" for other, its in work.parts.items() if len(its) == len(scores)]
        guess = f" That is the length of {listed(fits)}." if fits else ""
        raise ValueError(
            f"It has {len(scores):,} scores.{guess} It needs one for each of the {len(rows):,} "
            f"rows in `{part}`. If you have changed the split, fit and score again."
        )
    return scores


def _figures(work: Work, value: Any) -> tuple[float, ...]:
    if isinstance(value, Mapping):
        by_name = {_named(str(name), _SPELLINGS): figure for name, figure in value.items()}
        value = [by_name[name] for name in work.metric if name in by_name]
    if isinstance(value, ml.Counts):
        raise ValueError("Those are the four counts. Work out your metric from them.")
    if len(work.metric) == 1:
        figures: tuple[float, ...] = (read_number(value),)
    else:
        figures = answers.settings(*work.metric)(value)
    for name, figure in zip(work.metric, figures, strict=True):
        if name not in (*COSTS, "false alarms") and not 0 <= figure <= 1:
            raise ValueError(f"The {name} is a share, from 0 to 1, so it cannot be {figure:g}.")
    return figures


def _baseline(work: Work, value: Any) -> tuple[float, ...]:
    words = tidied(value) if isinstance(value, str) else ""
    is_empty = isinstance(value, list | tuple) and not value
    return () if is_missing(value) or is_empty or words == "none" else _figures(work, value)


def _interval(_: Work, value: Any) -> tuple[float, ...]:
    low, high = answers.settings("low", "high")(
        value.replace(" to ", ", ") if isinstance(value, str) else value
    )
    if low > high:
        raise ValueError("Give the low end first: `(low, high)`.")
    return low, high


def _threshold(_: Work, value: Any) -> float:
    """Infinity flags nobody. A narrow float keeps its exact value, which may be a score's."""
    is_float = isinstance(value, float | np.floating) and not is_missing(value)
    return float(value) if is_float else read_number(value)


_READERS: dict[str, Callable[[Work, Any], Any]] = {
    "brief": lambda _, value: find(value),
    "metric": _metric,
    "train": _rows,
    "validation": _rows,
    "test": _rows,
    "scores": lambda work, value: _scores(work, value, "scores", work.choosing_part),
    "threshold_or_k": _threshold,
    "test_scores": lambda work, value: _scores(work, value, "test_scores", "test"),
    "result": _figures,
    "baseline": _baseline,
    "interval": _interval,
    "claim": lambda _, value: _named(str(value), _CLAIMS),
}
