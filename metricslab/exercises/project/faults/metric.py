"""Step 1: a metric that does not fit the brief."""

from metricslab.checking import Condition
from metricslab.checking.markup import listed
from metricslab.exercises import misconceptions
from metricslab.exercises.project.faults.example import FOR_BUDGET, FOR_RECALL, fault
from metricslab.exercises.project.work import COSTS, FALSE_ALARMS, Work

METRIC: list[Condition] = []


@fault(METRIC, misconceptions.metric_of_scores, metric="AUC")
def _ignores_the_decision(w: Work) -> str | None:
    for name in ("AUC", "average precision", "Brier score", "log loss"):
        if name in w.metric:
            return (
                f"The {name} judges the scores, whichever rows you then flag. The client asks "
                "about the rows that are flagged."
            )
    return None


@fault(METRIC, misconceptions.costs_ignored, metric="accuracy")
def _ignores_the_costs(w: Work) -> str | None:
    if w.brief.need != "costs" or set(w.metric) & set(COSTS):
        return None
    return (
        "The client has put a price on each kind of error, and no price goes into "
        f"{listed([*w.metric], 'or')}. Which number uses both prices? See lesson 09."
    )


@fault(METRIC, misconceptions.recall_alone, **FOR_RECALL | {"metric": "recall"})
def _recall_alone(w: Work) -> str | None:
    if w.brief.need != "recall" or w.metric != ("recall",):
        return None
    return (
        "Recall is needed, but flagging everybody has a recall of 1. Name a second metric, which "
        "gets worse with each false alarm. See lesson 03."
    )


@fault(METRIC, misconceptions.metric_off_brief, **FOR_BUDGET | {"metric": "F1"})
def _other_metric(w: Work) -> str | None:
    fits: dict[str, list[set[str]]] = {
        "costs": [{name} for name in COSTS],
        "recall": [{"recall", name} for name in FALSE_ALARMS],
        "budget": [{"precision at k"}, {"precision"}],
    }
    if set(w.metric) in fits[w.brief.need]:
        return None
    if any(enough < set(w.metric) for enough in fits[w.brief.need]):
        return (
            "That has what the client needs, and more. Keep only what decides the question. You "
            "can add other figures to your write-up."
        )
    if w.brief.need == "recall":
        return (
            "The client requires a share of the real positives to be found, and wants few false "
            "alarms. Name two metrics, one for each wish. See lesson 03."
        )
    return (
        "Only a fixed number of rows will be reviewed, and the client asks what share of those "
        "rows are positive. Which metric is that? See the part of lesson 09 about budgets."
    )
