"""Step 6: a result or a baseline that does not follow from the predictions."""

import numpy as np

import metricslab as ml
from metricslab.checking import Condition
from metricslab.checking.markup import listed
from metricslab.exercises import misconceptions
from metricslab.exercises.project.faults.example import EXAMPLE_SCORES, fault
from metricslab.exercises.project.work import Work

RESULT: list[Condition] = []


def _follows(w: Work) -> bool:
    if w.brief.need != "budget":
        return w.agree(w.result, w.counts)
    fewest, most = w.found_in_top_k()
    return bool(
        fewest / w.threshold_or_k - 0.0051 <= w.result[0] <= most / w.threshold_or_k + 0.0051
    )


@fault(
    RESULT,
    misconceptions.reported_on_tuning_data,
    scores=np.where(np.arange(360) == 135, 0.1, EXAMPLE_SCORES),
    result=47,
)
def _from_the_choosing_rows(w: Work) -> str | None:
    if w.brief.need == "budget" or _follows(w) or not w.agree(w.result, w.chosen):
        return None
    return (
        f"`result` matches the rows in `{w.choosing_part}`, which helped to choose the threshold. "
        "Report what happens on the test rows. See lesson 09."
    )


@fault(RESULT, misconceptions.other_threshold, result=80)
def _at_another_threshold(w: Work) -> str | None:
    if w.brief.need == "budget" or _follows(w):
        return None
    others = {"a threshold of 0.5, which `model.predict` uses": 0.5}
    if w.brief.need == "costs":
        others["the threshold that is cheapest there"] = w.test_curve.best(w.cost, lowest=True)
    for words, threshold in others.items():
        if w.agree(w.result, w.test_curve.at(threshold)):
            return (
                f"`result` is what the test rows give at {words}. Use the threshold that you "
                f"handed in at step 4, {w.threshold_or_k:.4g}."
            )
    return None


@fault(RESULT, misconceptions.other_figures, result=168)
def _does_not_follow(w: Work) -> str | None:
    if _follows(w):
        return None
    if w.brief.need == "budget":
        fewest, most = w.found_in_top_k()
        found = f"{fewest}" if fewest == most else f"{fewest} to {most}, since some scores tie"
        seen = f"Among your {w.threshold_or_k:g} highest test scores, the positives number {found}."
    else:
        seen = f"Your test scores and threshold give `{w.counts}`."
    return (
        f"`result` does not follow from your predictions. {seen} Work out "
        f"{listed([*w.metric], 'and then')} from that, and do not round it."
    )


@fault(RESULT, misconceptions.baseline_overlooked, baseline=None)
def _no_baseline(w: Work) -> str | None:
    if w.baseline:
        return None
    return (
        "Your result is right, but it has no baseline. What would the client get on the same rows "
        "with no model? See lesson 01."
    )


@fault(RESULT, misconceptions.weaker_of_two_baselines, baseline=150)
def _weaker_baseline(w: Work) -> str | None:
    better, worse = w.do_nothing(w.test_y)
    if w.brief.need != "costs" or w.agree(w.baseline, better) or not w.agree(w.baseline, worse):
        return None
    return (
        f"That is the cost of flagging {'everybody' if worse.flagged else 'nobody'}. The other "
        "rule that needs no model is cheaper, so that is the one to beat. See lesson 09."
    )


@fault(RESULT, misconceptions.wrong_baseline, baseline=270)
def _wrong_baseline(w: Work) -> str | None:
    rule = w.do_nothing(w.test_y)[0]
    if w.agree(w.baseline, rule):
        return None
    if share := w.brief.recall:  # flagging that share at random meets the need on average
        tp, fp = share * rule.tp, share * rule.fp
        if w.agree(w.baseline, ml.Counts(tp=tp, fp=fp, fn=rule.tp - tp, tn=rule.fp - fp)):
            return None
    if w.agree(w.baseline, w.do_nothing(w.brief.y)[0]):
        return "That baseline is for all the rows. Use the test rows, as you did for the result."
    advice = {
        "costs": "Work out the cost of flagging everybody, and of flagging nobody. Take the lower.",
        "recall": "With no model, only flagging everybody is sure to reach the required "
        f"recall. Give its {listed([*w.metric], 'and then its')}.",
        "budget": "With no model, the client picks rows at random. What share of those would be "
        "positive, on average?",
    }
    return (
        f"Your result is right, but the baseline is not. The test rows hold {w.test_y.sum():,} "
        f"positives and {(1 - w.test_y).sum():,} negatives. {advice[w.brief.need]}"
    )
