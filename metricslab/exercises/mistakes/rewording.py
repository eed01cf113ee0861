"""The same mistakes, told in the words of one exercise."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from metricslab.checking import Mistake


def reworded(mistakes: Sequence[Mistake], feedback: Mapping[str, str]) -> list[Mistake]:
    """With other feedback for the mistakes that are named."""
    return [replace(m, feedback=feedback.get(m.name, m.feedback)) for m in mistakes]
