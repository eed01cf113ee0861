"""Step 4: a rule for flagging that does not serve the brief."""

import math

import numpy as np

import metricslab as ml
from metricslab.checking import Condition
from metricslab.exercises import misconceptions
from metricslab.exercises.project.faults.example import (
    EXAMPLE_LABELS,
    EXAMPLE_SCORES,
    FOR_BUDGET,
    FOR_RECALL,
    fault,
)
from metricslab.exercises.project.work import Work

THRESHOLD: list[Condition] = []


@fault(THRESHOLD, misconceptions.threshold_for_budget, **FOR_BUDGET)
def _not_a_count(w: Work) -> str | None:
    if w.brief.need != "budget" or (w.threshold_or_k >= 1 and w.threshold_or_k.is_integer()):
        return None
    if abs(w.threshold_or_k - w.brief.budget * len(w.test)) < 1 < w.threshold_or_k:
        return "That is the right share of the test rows. Now round it down to a whole number."
    if w.threshold_or_k == w.brief.budget:
        return "That is the share that will be reviewed. Give k: that share of your test rows."
    return (
        "A fixed threshold would flag too many rows in one batch and too few in the next. With a "
        "budget, give k: the whole number of test rows that will be reviewed. See lesson 09."
    )


@fault(THRESHOLD, misconceptions.k_off_budget, **FOR_BUDGET, threshold_or_k=36)
def _off_budget(w: Work) -> str | None:
    if w.brief.need != "budget" or abs(w.threshold_or_k - w.brief.budget * len(w.test)) < 1:
        return None
    return (
        f"The budget is {100 * w.brief.budget:g}% of the rows in a batch, and your batch is the "
        f"{len(w.test):,} test rows. Your k is {w.threshold_or_k / len(w.test):.1%} of them."
    )


@fault(THRESHOLD, misconceptions.model_unused, threshold_or_k=17)
def _all_or_none(w: Work) -> str | None:
    if w.brief.need == "budget" or 0 < w.chosen.flagged < w.chosen.total:
        return None
    if w.brief.need == "costs" and _excess(w) < 1:
        return None  # with a weak model or extreme costs, that may be the best choice
    advice = "Choose a threshold among the scores."
    if w.brief.need == "recall" and w.chosen.flagged:
        advice = "A higher threshold reaches the required recall too, with a margin."
        if not _has_margin(w, w.curve.at(np.nextafter(float(w.scores.min()), np.inf))):
            advice = "No higher threshold reaches the recall with a margin, so try another model."
    return (
        f"Your scores run from {w.scores.min():.3g} to {w.scores.max():.3g}, so a threshold of "
        f"{w.threshold_or_k:g} flags {'everybody' if w.chosen.flagged else 'nobody'}, which needs "
        f"no model. {advice}"
    )


def _recall_noise(w: Work) -> float:
    """The standard error of the number of positives found, at the required recall."""
    return math.sqrt(w.chosen.positives * w.brief.recall * (1 - w.brief.recall))


def _has_margin(w: Work, counts: ml.Counts) -> bool:
    """It asks for little: one positive to spare, and half a standard error."""
    spare = counts.tp - w.brief.recall * counts.positives
    return bool(not counts.fn or spare > max(1, _recall_noise(w) / 2) - 1e-9)


def _excess(w: Work) -> float:
    """How much more than the cheapest threshold this one costs, in standard errors.

    Rows for which both decisions are equally good have a variance of the two costs' product.
    """
    best, prices = w.curve.at(w.curve.thresholds[np.argmin(w.cost(w.curve.counts))]), w.brief
    extra = prices.fp_cost * (w.chosen.fp - best.fp) + prices.fn_cost * (w.chosen.fn - best.fn)
    between = max(abs(w.chosen.flagged - best.flagged), 1)
    return float(extra / math.sqrt(between * prices.fp_cost * prices.fn_cost))


def _is_wasteful(w: Work) -> bool:
    """The cheapest threshold is flattered by luck: sound ones often cost a quarter more."""
    return bool(_excess(w) > 3 and w.cost(w.chosen) > 1.4 * w.cost(w.curve.counts).min())


def _formula(w: Work) -> float:
    return ml.cost_threshold(fp_cost=w.brief.fp_cost, fn_cost=w.brief.fn_cost)


def _is_near(w: Work, threshold: float) -> bool:
    return math.isclose(w.threshold_or_k, threshold, rel_tol=0.025)


def _is_calibrated_on_average(w: Work) -> bool:
    return bool(abs(w.scores.mean() - w.y.mean()) < 3 * w.y.std() / math.sqrt(len(w.y)))


def _costs_in_words(w: Work) -> str:
    return (
        f"On the rows in `{w.choosing_part}`, your threshold costs {w.cost(w.chosen):,.5g}, and "
        f"the cheapest costs {w.cost(w.curve.counts).min():,.5g}."
    )


@fault(THRESHOLD, misconceptions.formula_uncalibrated, scores=EXAMPLE_SCORES / 4)
def _uncalibrated(w: Work) -> str | None:
    if w.brief.need != "costs" or not _is_near(w, _formula(w)):
        return None
    if _is_calibrated_on_average(w) or _excess(w) < 0.5:
        return None
    return (
        f"The cost formula needs calibrated scores, but your mean score is {w.scores.mean():.2g} "
        f"and the share of positives is {w.y.mean():.2g}. Class weights and resampling can cause "
        "that. Recalibrate (lesson 08), or tune the threshold (lesson 09)."
    )


@fault(THRESHOLD, misconceptions.costs_ignored, threshold_or_k=0.5)
def _left_at_half(w: Work) -> str | None:
    if w.brief.need != "costs" or w.threshold_or_k != 0.5 or abs(_formula(w) - 0.5) < 0.2:
        return None
    if not _is_calibrated_on_average(w) or _excess(w) < 1.5:
        return None  # class weights can make 0.5 right
    return (
        f"{_costs_in_words(w)} A threshold of 0.5 suits equal costs, and yours are not equal. See "
        "lesson 09."
    )


@fault(
    THRESHOLD,
    misconceptions.two_costs_exchanged,
    threshold_or_k=5 / 6,
    scores=EXAMPLE_SCORES + 0.08,
)
def _costs_exchanged(w: Work) -> str | None:
    if w.brief.need != "costs" or _is_near(w, _formula(w)) or not _is_near(w, 1 - _formula(w)):
        return None
    if _excess(w) < 2:
        return None
    return (
        f"{_costs_in_words(w)} The formula gives your threshold when the two costs are exchanged: "
        "`fp_cost` is for a false alarm, and `fn_cost` for a miss."
    )


@fault(THRESHOLD, misconceptions.threshold_too_costly, threshold_or_k=0.755)
def _costly(w: Work) -> str | None:
    if w.brief.need != "costs" or not _is_wasteful(w):
        return None
    advice = "Check calibration and use the cost formula"
    if _is_near(w, _formula(w)):
        if _excess(w) < 5:
            return None  # it takes more than that to doubt the method that the course teaches
        advice = "Recalibrate your scores near the formula's threshold"
    return (
        f"{_costs_in_words(w)} That is more than luck. {advice}, or tune with "
        "`curve.best(cost, lowest=True)`."
    )


def _found_in_words(w: Work) -> str:
    return (
        f"Your threshold finds {w.chosen.tp} of the {w.chosen.positives} positives in "
        f"`{w.choosing_part}`, a recall of {ml.recall(w.chosen):.3f}."
    )


@fault(THRESHOLD, misconceptions.required_recall_missed, **FOR_RECALL, threshold_or_k=0.5)
def _recall_missed(w: Work) -> str | None:
    if w.brief.need != "recall" or ml.recall(w.chosen) >= w.brief.recall:
        return None
    return (
        f"{_found_in_words(w)} Which way must the threshold move, to reach the client's "
        f"{w.brief.recall:g}? See lesson 04."
    )


@fault(
    THRESHOLD,
    misconceptions.no_margin_on_recall,
    **FOR_RECALL,
    threshold_or_k=np.sort(EXAMPLE_SCORES[120:240][EXAMPLE_LABELS[120:240] == 1])[6],
)
def _no_margin(w: Work) -> str | None:
    if w.brief.need != "recall" or _has_margin(w, w.chosen):
        return None
    return (
        f"{_found_in_words(w)} That only just reaches {w.brief.recall:g}, so on new rows it can "
        "easily fall short. Aim higher to leave a margin, as in lesson 09."
    )


@fault(
    THRESHOLD,
    misconceptions.needless_alarms,
    **FOR_RECALL,
    scores=EXAMPLE_SCORES + EXAMPLE_LABELS / 2,
    threshold_or_k=0.05,
)
def _needless_alarms(w: Work) -> str | None:
    if w.brief.need != "recall":
        return None
    positives = np.sort(w.scores[w.y == 1])
    may_miss = (1 - w.brief.recall) * len(positives)
    # A generous margin: half of the misses that are allowed, and three standard errors.
    enough = w.curve.at(positives[int(max(0, min(may_miss / 2, may_miss - 3 * _recall_noise(w))))])
    if w.chosen.fp - enough.fp < w.chosen.negatives / 3:
        return None
    return (
        f"Your threshold raises {w.chosen.fp:,} false alarms in `{w.choosing_part}`. A higher one "
        f"raises {enough.fp:,}, and its recall of {ml.recall(enough):.3f} still leaves a wide "
        "margin. The client wants few false alarms."
    )
