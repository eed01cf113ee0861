"""A caution, and the words that cautions share."""

from dataclasses import dataclass

from metricslab.core.encoding import Label
from metricslab.core.wording import figure, quoted
from metricslab.reporting.estimates import Estimate
from metricslab.reporting.findings import Findings


@dataclass(frozen=True)
class Caution:
    """A warning in plain words, and the notebook that explains it."""

    kind: str
    finding: str
    lesson: str
    advice: str = ""  # for whoever asked for the report. An option is written as `name=`

    @property
    def text(self) -> str:
        """The finding, and any advice."""
        return f"{self.finding} {self.advice}".strip()

    @property
    def reference(self) -> str:
        """Such as "lesson 08"."""
        return f"lesson {self.lesson.partition('_')[0]}"

    def __str__(self) -> str:
        return f"{self.text} See {self.reference}."


def named(found: Findings, label: Label) -> str:
    """One class, in the caller's words."""
    if found.positive is None:
        return f"class {quoted(label)}"
    return f"the {found._story.positives if label == found.positive else found._story.negatives}"


def between(estimate: Estimate) -> str:
    return f"between {figure(estimate.low, 2)} and {figure(estimate.high, 2)}"
