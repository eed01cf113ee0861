"""Steps 3 and 5: scores for the wrong rows or the wrong class, or that look leaked."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

import metricslab as ml
from metricslab.checking import Condition
from metricslab.core.inputs import Array
from metricslab.exercises import misconceptions
from metricslab.exercises.project.briefs import FEWEST
from metricslab.exercises.project.faults.example import EXAMPLE_LABELS, EXAMPLE_SCORES, fault
from metricslab.exercises.project.work import Work

SCORES: list[Condition] = []
TEST_SCORES: list[Condition] = []


def _auc_noise(y: Array, auc: float) -> float:
    """Hanley and McNeil's standard error, for a model whose true AUC is this."""
    positives, negatives = int(y.sum()), int((1 - y).sum())
    spread = auc * (1 - auc)
    spread += (positives - 1) * (auc / (2 - auc) - auc**2)
    spread += (negatives - 1) * (2 * auc**2 / (1 + auc) - auc**2)
    return math.sqrt(max(spread, 0) / (positives * negatives))


def _add_faults_of_scores(
    step: list[Condition], name: str, pick: Callable[[Work], tuple[Array, Array]]
) -> None:
    @fault(step, misconceptions.decisions_for_scores, **{name: EXAMPLE_SCORES > 0.5})
    def decisions(w: Work) -> str | None:
        if not np.isin(pick(w)[1], (0, 1)).all():
            return None
        return (
            f"Every value in `{name}` is 0 or 1, so they leave no threshold to choose. Use "
            "`predict_proba`, not `predict`. If you did, choose a model with values in between."
        )

    @fault(step, misconceptions.wrong_positive_class, **{name: 1 - EXAMPLE_SCORES})
    def backwards(w: Work) -> str | None:
        y, scores = pick(w)
        if (auc := ml.roc_auc(y, scores)) > 0.5 - 3 * _auc_noise(y, 0.5):
            return None
        return (
            f"The AUC of `{name}` is {auc:.2f}, so the negatives get the higher scores. Which "
            "column of `predict_proba` belongs to class 1? See lesson 14."
        )

    @fault(step, misconceptions.scores_too_good, **{name: EXAMPLE_SCORES + EXAMPLE_LABELS})
    def too_good(w: Work) -> str | None:
        (y, scores), usual = pick(w), w.brief.usual_auc
        if not usual or (auc := ml.roc_auc(y, scores)) <= usual + 3 * _auc_noise(y, usual):
            return None
        return (
            f"The AUC of `{name}` is {auc:.2f} and good models reach about {usual:.2f}, so that "
            "looks like a leak. Did the model learn from these rows, or is the label among the "
            "features?"
        )


_add_faults_of_scores(SCORES, "scores", lambda w: (w.y, w.scores))
_add_faults_of_scores(TEST_SCORES, "test_scores", lambda w: (w.test_y, w.test_scores))


@fault(SCORES, misconceptions.scores_of_other_rows, scores=np.sin(np.arange(360)))
def _like_guessing(w: Work) -> str | None:
    auc = ml.roc_auc(w.y, w.scores)
    if not w.brief.usual_auc or auc > 0.5 + 2 * _auc_noise(w.y, 0.5):
        return None
    return (
        f"The AUC of `scores` is {auc:.2f}, which guessing could reach. Are they for the rows in "
        f"`{w.choosing_part}`, in the same order? If they are, the model has learnt very little: "
        "scale the features, or try another model."
    )


@fault(TEST_SCORES, misconceptions.scores_of_other_rows, test_scores=np.sin(np.arange(360)))
def _test_like_guessing(w: Work) -> str | None:
    if np.array_equal(w.scores, w.test_scores) and len(np.unique(w.scores)) > FEWEST:
        return "`test_scores` holds the same numbers as `scores`. Score the rows in `test`."
    before, auc = ml.roc_auc(w.y, w.scores), ml.roc_auc(w.test_y, w.test_scores)
    noise = _auc_noise(w.test_y, 0.5)
    if auc > 0.5 + 2 * noise or before - auc < 2.5 * math.hypot(noise, _auc_noise(w.y, before)):
        return None
    return (
        f"The AUC was {before:.2f} in step 3. For `test_scores` it is {auc:.2f}, which guessing "
        "could reach. Are they for the rows in `test`, in the same order, with the same scaling?"
    )


@fault(TEST_SCORES, misconceptions.scores_on_other_scale, test_scores=100 * EXAMPLE_SCORES)
def _other_scale(w: Work) -> str | None:
    if w.brief.need == "budget" or 0 < w.counts.flagged < w.counts.total:
        return None
    if min(w.chosen.flagged, w.chosen.total - w.chosen.flagged) < FEWEST:
        return None
    return (
        f"Your threshold flags {w.chosen.flagged:,} of the {w.chosen.total:,} rows that chose it, "
        f"but {'all' if w.counts.flagged else 'none'} of the test rows. Make `test_scores` in the "
        "same way as `scores`, with the same scaling and the same method."
    )


@fault(TEST_SCORES, misconceptions.tuned_on_test_data, threshold_or_k=EXAMPLE_SCORES[260:300].min())
def _from_the_test_rows(w: Work) -> str | None:
    """Only where no coincidence can explain it: a forest's 17/100 may be any row's score."""
    threshold, scores = w.threshold_or_k, w.test_scores
    if w.brief.need == "budget" or np.count_nonzero(scores == threshold) != 1:
        return None
    is_simple = abs(Fraction(threshold).limit_denominator(10_000) - threshold) < 1e-12
    is_rounded = float(f"{threshold:.6g}") == threshold or np.float32(threshold).item() == threshold
    both = np.concatenate([w.scores, scores])
    if is_simple or is_rounded or threshold in w.scores or len(np.unique(both)) < 0.98 * len(both):
        return None
    return (
        f"Your threshold, {threshold!r}, is the score of test row "
        f"{w.test[scores == threshold][0]}, to the last digit, and that can flatter the result. "
        "Choose it again in step 4, from `scores` alone."
    )
