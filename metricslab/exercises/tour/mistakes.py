"""Wrong ways to recall, told to a reader who has met only the spam filter."""

from metricslab.checking import Mistake
from metricslab.checking.arithmetic import over
from metricslab.exercises import misconceptions

OF_RECALL = [
    Mistake(
        misconceptions.precision_recall_exchanged,
        lambda c: over(c.tp, c.flagged),
        "That is a share of the flagged emails, which is precision. "
        "Recall is a share of the spam, caught or missed.",
    ),
    Mistake(
        misconceptions.divided_by_everyone,
        lambda c: over(c.tp, c.total),
        "That divides by all the emails. Recall leaves the good emails out: how many are spam?",
    ),
    Mistake(
        misconceptions.divided_by_everyone,
        lambda c: over(c.positives, c.total),
        "That is the share of all the emails that are spam. Of that spam, how much is caught?",
    ),
    Mistake(
        misconceptions.complement,
        lambda c: over(c.fn, c.positives),
        "That is the share of the spam that is missed. Recall is the share that is caught.",
    ),
    Mistake(
        misconceptions.count_for_share,
        lambda c: c.tp,
        "That is how many spam emails are caught. Out of how many?",
    ),
    Mistake(
        misconceptions.accuracy_for_recall,
        lambda c: over(c.tp + c.tn, c.total),
        "That is the share of all the emails that the filter gets right, called accuracy. "
        "Recall looks only at the spam.",
    ),
    Mistake(
        misconceptions.odds_for_share,
        lambda c: over(c.tp, c.fn),
        "That divides the caught spam by the missed spam. Divide by all the spam.",
    ),
    Mistake(
        misconceptions.odds_for_share,
        lambda c: over(c.fn, c.tp),
        "That divides the missed spam by the caught spam. Divide the caught spam by all the spam.",
    ),
    Mistake(
        misconceptions.flagged_over_positives,
        lambda c: over(c.flagged, c.positives),
        "That counts every flag as spam caught. A false alarm catches no spam.",
    ),
    Mistake(
        misconceptions.ratio_upside_down,
        lambda c: over(c.positives, c.tp),
        "That is upside down. Put the spam that is caught on top, and all the spam below.",
    ),
]
