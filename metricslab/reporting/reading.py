"""Read what the caller gave, or say what is wrong with it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from metricslab.core.confusion import ConfusionMatrix, Counts, tally
from metricslab.core.curves import predict, sweep
from metricslab.core.decisions import as_costs, cost_threshold
from metricslab.core.encoding import Label, LabelColumn, ScoresAsLabelsError, count_pairs
from metricslab.core.inputs import (
    Array,
    as_column,
    as_number,
    as_scores,
    is_missing,
    outside_unit_range,
    refuse_missing,
    require_same_length,
)
from metricslab.core.labels import (
    TWO_CLASS_CODINGS,
    choose_positive,
    negative_label,
    read_groups,
    read_predictions,
)
from metricslab.core.ranking import highest_first, scores_by_class
from metricslab.core.story import Story, story_of
from metricslab.core.wording import quoted
from metricslab.reporting.influences import Decisions
from metricslab.reporting.sample import Sample

DEFAULT_THRESHOLD = 0.5
_NO_POSITIVES = "For a batch with no positives, pass the labels as True and False."
_NEEDS_DECISIONS = (
    "{} about decisions, and these scores are not probabilities, so no threshold is natural. "
    "Give threshold= or y_pred."
)


@dataclass(frozen=True, eq=False)
class Model:
    """One model's answers. With many classes, only `decisions` and `labels` are set."""

    labels: tuple[Label, ...] = ()  # those that it predicted
    decisions: Decisions | None = None
    actual: Array | None = None
    scores: Array | None = None
    threshold: float | None = None  # only where the report itself turned scores into decisions

    @cached_property
    def has_probabilities(self) -> bool:
        return self.scores is not None and not len(outside_unit_range(self.scores))

    @property
    def counts(self) -> Counts | None:
        if self.decisions is None or self.actual is None:
            return None
        return self.decisions.matrix.one_vs_rest(self.decisions.matrix.labels[1])

    def decided(self, flagged: Array, classes: tuple[Label, ...]) -> "Model":
        assert self.actual is not None
        c, (negative, positive) = tally(self.actual, flagged), classes
        # Beside a negative class such as "not 3", the positive one must be text too.
        labels = [negative, str(positive) if isinstance(negative, str) else positive]
        matrix = ConfusionMatrix([[c.tn, c.fp], [c.fn, c.tp]], labels)
        codes = self.actual.view(np.uint8), flagged.view(np.uint8)
        return replace(self, decisions=Decisions(matrix, *codes))

    def cut_at(self, threshold: float, classes: tuple[Label, ...]) -> "Model":
        assert self.scores is not None
        flagged = predict(self.scores, threshold) == 1
        return replace(self.decided(flagged, classes), threshold=threshold)

    def flagging(self, count: int, classes: tuple[Label, ...]) -> "Model":
        """Cut where it flags that many, or as nearly as ties allow."""
        assert self.actual is not None
        assert self.scores is not None
        curve = sweep(self.actual, self.scores)
        nearest = np.abs(curve.counts.flagged - count).argmin()
        return self.cut_at(float(curve.thresholds[nearest]), classes)

    def with_scores_sorted(self) -> "Model":
        """They are quicker to work on so, but no longer line up with any other column."""
        if self.actual is None or self.scores is None:
            return self
        scores, actual = highest_first(*scores_by_class(self.actual, self.scores, None))
        return replace(self, actual=actual[:0:-1].copy(), scores=scores[:0:-1].copy())

    def require_decisions(self, what: str) -> Decisions:
        if self.decisions is None:
            raise ValueError(_NEEDS_DECISIONS.format(what))
        return self.decisions


@dataclass(frozen=True, eq=False)
class Truth:
    """With a positive class, `classes` is the negative and then the positive."""

    column: LabelColumn
    classes: tuple[Label, ...]
    positive: Label | None


def read_model(
    y_true: Any, y_pred: Any, scores: Any, positive: Label | None, threshold: Any
) -> tuple[Truth, Model]:
    if y_pred is None and scores is None:
        raise TypeError(
            "report needs the true labels and something to judge: report(y_true, y_pred), "
            "report(y_true, scores=scores), or both."
        )
    if threshold is not None and y_pred is not None:
        raise ValueError(
            "threshold= turns scores into predictions, so leave out y_pred: "
            "report(y_true, scores=scores, threshold=...)."
        )
    try:
        answers = y_true if y_pred is None else y_pred
        truth, predicted, classes = read_predictions(y_true, answers, positive=positive)
    except ScoresAsLabelsError as error:
        raise ValueError(f"{error} Or name the scores: report(y_true, scores=scores).") from None
    if len(classes) > 2 and positive is None:
        if scores is not None:
            raise ValueError(
                f"There are {len(classes):,} classes, and scores rank one class against the rest. "
                f"Name it, such as positive={classes[0]!r}, and pass its column of scores."
            )
        return Truth(truth, classes, None), _of_many_classes(truth, predicted, classes)
    positive = choose_positive(classes, positive, _NO_POSITIVES)
    classes = negative_label(classes, positive), positive
    model = Model(predicted.classes, actual=truth.has_label(positive))
    if scores is not None:
        model = replace(model, scores=_scores(scores, "scores", truth))
    if y_pred is not None:
        model = model.decided(predicted.has_label(positive), classes)
    elif threshold is not None:
        model = model.cut_at(as_number(threshold, "threshold"), classes)
    elif model.has_probabilities:
        model = model.cut_at(DEFAULT_THRESHOLD, classes)
    return Truth(truth, classes, positive), model


def _scores(values: Any, name: str, truth: LabelColumn) -> Array:
    scores = as_scores(values, name)
    require_same_length(y_true=truth, **{name: scores})
    return scores


def _of_many_classes(truth: LabelColumn, answers: LabelColumn, classes: tuple[Label, ...]) -> Model:
    matrix = ConfusionMatrix(count_pairs(truth, answers, classes), classes)
    codes = truth.indices_in(classes), answers.indices_in(classes)
    return Model(answers.classes, Decisions(matrix, *codes))


def read_rival(against: Any, y_true: Any, truth: Truth, model: Model) -> Model:
    """Numbers are scores, unless they are all classes."""
    column = as_column(against, "against")
    if truth.positive is not None and _are_scores(column, {*truth.column.classes, *model.labels}):
        rival = Model(actual=model.actual, scores=_scores(column, "against", truth.column))
        if model.counts is None:
            return rival
        # Only probabilities are sure to share a scale, and so a threshold.
        if model.threshold is not None and model.has_probabilities and rival.has_probabilities:
            return rival.cut_at(model.threshold, truth.classes)
        return rival.flagging(model.counts.flagged, truth.classes)
    model.require_decisions("Labels in against= are")
    _, answers, classes = read_predictions(y_true, column, name="against", positive=truth.positive)
    if truth.positive is None:
        return _of_many_classes(truth.column, answers, classes)
    is_yes_or_no = isinstance(answers.classes[0], bool) and not isinstance(truth.positive, bool)
    if truth.positive != 1 and (is_yes_or_no or (answers.classes == (0, 1) and truth.positive)):
        raise ValueError(
            f"against= holds only yes and no, but the positive class is {quoted(truth.positive)}. "
            "Give the rival's answers in the same labels as the truth."
        )
    return Model(actual=model.actual).decided(answers.has_label(truth.positive), truth.classes)


def _are_scores(column: Array, classes: set[Label]) -> bool:
    if column.dtype.kind == "U" or isinstance(column[0], str):
        return False
    numbers = {label for label in classes if not isinstance(label, str)}
    values = as_scores(column, "against")
    return not any(np.isin(values, list(labels)).all() for labels in (numbers, *TWO_CLASS_CODINGS))


def read_membership(groups: Any, model: Model) -> LabelColumn:
    return read_groups(groups, model.require_decisions("groups= is").truth)


def read_clusters(clusters: Any, truth: Truth) -> Sample:
    """Ids can be as many as the items, and two that differ in their capitals are two ids."""
    if clusters is None:
        return Sample()
    if hasattr(clusters, "__array__") and np.asarray(clusters).dtype.kind in "mM":
        clusters = np.asarray(clusters).tolist()  # a day can be a cluster too
    column = as_column(clusters, "clusters")
    require_same_length(y_true=truth.column, clusters=column)
    if column.dtype.kind in "biu":
        return Sample(np.unique(column, return_inverse=True)[1])
    ids, numbers = column.tolist(), dict[object, int]()
    try:
        number_of = dict.fromkeys(ids, 0)
    except TypeError:
        raise ValueError("clusters must hold one id per item, but holds lists.") from None
    for id in number_of:
        if is_missing(id) or not (key := str(id).strip()):
            place = next(place for place, item in enumerate(ids) if item is id)
            refuse_missing("clusters", place, repr(id))
        number_of[id] = numbers.setdefault(key, len(numbers))
    return Sample(np.fromiter(map(number_of.get, ids), np.intp, len(ids)))


def read_costs(fp_cost: Any, fn_cost: Any, truth: Truth, model: Model) -> dict[str, float]:
    if not (costs := as_costs(fp_cost, fn_cost)):
        return costs
    cost_threshold(**costs)  # refuses two zeros
    if truth.positive is None:
        raise ValueError(
            "Costs are those of one class's false alarms and misses. Name it, such as "
            f"positive={truth.classes[0]!r}."
        )
    model.require_decisions("Costs are")
    return costs


def read_story(story: Any, truth: Truth) -> Story:
    """The caller's words. Classes that they leave unnamed go by their labels, unless 0 and 1."""
    told, plain = story_of(story), Story()
    if truth.positive in (None, 1) or (told.positives, told.negatives) != (
        plain.positives,
        plain.negatives,
    ):
        return told
    negatives, positives = (
        f"{quoted(label)} {told.items}"
        if isinstance(label, str)
        else f"{told.items} of class {label}"
        for label in truth.classes
    )
    if truth.classes[0] not in truth.column.classes:
        negatives = f"other {told.items}"
    return replace(told, positives=positives, negatives=negatives)


def read_names(y_pred: Any, scores: Any, against: Any) -> tuple[str, str]:
    """Two models go by their columns' names, if each is one column and has one."""
    ours = scores if y_pred is None else y_pred if scores is None else None
    names = [getattr(column, "name", None) for column in (ours, against)]
    if all(isinstance(name, str) and name for name in names) and names[0] != names[1]:
        return quoted(names[0]), quoted(names[1])
    return "the model", "the rival"
