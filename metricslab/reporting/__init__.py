"""Everything at once, for your own predictions or scores.

The words and pictures are imported only when a report is shown, to keep `import metricslab` quick.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass

from numpy.typing import ArrayLike

from metricslab.core.encoding import Label
from metricslab.core.story import Story
from metricslab.core.usage import shows_usage
from metricslab.reporting import reading
from metricslab.reporting.cautions import Caution, find_cautions
from metricslab.reporting.findings import Findings, examine

__all__ = ["Report", "report"]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Report(Findings):
    """The findings and the cautions that follow from them. Print it, or show it in a notebook."""

    cautions: tuple[Caution, ...]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML page, for a reader who has neither Python nor the course."""
        from metricslab.reporting.page import save_report

        save_report(path, self, self.cautions)

    def as_text(self, option: Callable[[str], str] = "{}=".format) -> str:
        """`option` says how its reader sets one of `report`'s arguments, given the name."""
        from metricslab.reporting.formats import as_text

        return as_text(self, self.cautions, option)

    def as_html(self, option: Callable[[str], str] = "{}=".format) -> str:
        """As `as_text`, for a part of a page."""
        from metricslab.reporting.formats import as_html

        return as_html(self, self.cautions, option)

    def __repr__(self) -> str:
        return self.as_text()

    def _repr_html_(self) -> str:
        return self.as_html()


@shows_usage
def report(
    y_true: ArrayLike,
    y_pred: ArrayLike | None = None,
    *,
    scores: ArrayLike | None = None,
    positive: Label | None = None,
    threshold: float | None = None,
    groups: ArrayLike | None = None,
    against: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    story: Story | None = None,
    title: str | None = None,
) -> Report:
    """What a model catches and misses, how sure that is, and what to beware of; then the tables.

    Give predicted labels, scores (higher means more likely positive), or both. Scores alone are cut
    at `threshold`, which is 0.5 if they all lie from 0 to 1; without one, other scores are judged
    only on how they rank. With more than two classes, `positive=` sets that class against the rest.

    `against` is a rival's scores or labels for the same items. Its scores are cut at the model's
    threshold if both are probabilities, and otherwise where it flags as many items. The better
    model has the lower cost, or else the higher AUC, balanced accuracy or (with many classes)
    accuracy. At a default threshold, AUC comes first.
    `clusters` names each row's patient, customer or the like, whose rows count as one piece of
    evidence. `groups`, such as each item's region, adds each group's rates and the gaps between.
    `fp_cost` and `fn_cost` add what the errors cost, and `story` has your words for the items.

    A caution about classes, bins or groups allows for how many were compared, but each gap's own
    "reading" does not. The numbers are in the result too: `report(...).metrics["recall"].low`.
    """
    truth, model = reading.read_model(y_true, y_pred, scores, positive, threshold)
    rival = None if against is None else reading.read_rival(against, y_true, truth, model)
    membership = None if groups is None else reading.read_membership(groups, model)
    sample = reading.read_clusters(clusters, truth)
    costs = reading.read_costs(fp_cost, fn_cost, truth, model)
    findings = Findings(
        _title=str(title or "Classifier report"),
        _story=reading.read_story(story, truth),
        _names=reading.read_names(y_pred, scores, against),
        _chose_threshold=y_pred is None and threshold is None,
        **examine(truth, model, rival, membership, sample, costs),
    )
    return Report(**vars(findings), cautions=tuple(find_cautions(findings)))
