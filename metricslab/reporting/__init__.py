"""Everything at once, for your own predictions or scores."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from numpy.typing import ArrayLike

from metricslab.core.encoding import Label
from metricslab.core.usage import shows_usage
from metricslab.reporting.cautions import Caution, find_cautions
from metricslab.reporting.contents import contents
from metricslab.reporting.findings import Findings, examine
from metricslab.reporting.formats import as_html, as_text

__all__ = ["Report", "report"]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Report(Findings):
    """The findings and the cautions that follow from them. Print it, or show it in a notebook."""

    cautions: tuple[Caution, ...]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML page, for a reader who has neither Python nor the course."""
        from metricslab.reporting.page import save_report

        save_report(path, self, self.cautions)

    def __repr__(self) -> str:
        return as_text(contents(self, self.cautions))

    def _repr_html_(self) -> str:
        return as_html(contents(self, self.cautions))

    def bundles(self) -> Iterator[dict[str, str]]:
        yield {"text/plain": repr(self), "text/html": self._repr_html_()}
        # An output of its own, since some viewers drop a picture that is inside HTML.
        if self._has_curves:
            from metricslab.reporting.picture import curves_bundle

            yield curves_bundle(self)

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        for bundle in list(self.bundles()):
            publish_display_data(bundle)  # type: ignore[no-untyped-call, unused-ignore]


@shows_usage
def report(
    y_true: ArrayLike,
    y_pred: ArrayLike | None = None,
    *,
    scores: ArrayLike | None = None,
    positive: Label | None = None,
    threshold: float | None = None,
    groups: ArrayLike | None = None,
) -> Report:
    """The matrix, each metric with its counts, 95% interval and baseline, and plain cautions.

    Give predicted labels, scores (higher means more likely positive), or both. Scores alone are cut
    at `threshold`, which is 0.5 if they all lie from 0 to 1; without one, other scores are judged
    only on how they rank. With more than two classes, `positive=` sets that class against the rest.
    `groups`, a label for each item, adds each group's rates and the gaps between them.

    Proportions and a class's F1 get Wilson's interval, gaps between groups Newcombe's, and AUC
    DeLong's. The rest are normal approximations, which are too narrow when a class is small.
    A caution about classes, bins or groups allows for how many were compared, but each gap's own
    "reading" does not.

    The numbers are in the result too: `report(...).metrics["recall"].low`.
    """
    findings = examine(y_true, y_pred, scores, positive, threshold, groups)
    return Report(**vars(findings), cautions=tuple(find_cautions(findings)))
