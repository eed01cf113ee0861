"""Which checkpoint a record belongs to."""

from typing import NamedTuple

from metricslab.exercises.lessons import CHECKPOINTS, PARTS, Part

CHECKPOINT_PREFIX = "checkpoint/"
BEFORE, AFTER = "before", "after"


class Sitting(NamedTuple):
    """A part's checkpoint, in the form that is taken before its lessons or after them."""

    part: Part
    when: str

    @property
    def id(self) -> str:
        """A question's id is this, a slash and its kind."""
        return f"{CHECKPOINT_PREFIX}{self.part.number}/{self.when}"

    @property
    def link(self) -> str:
        """The address of its form."""
        return f"{CHECKPOINTS.file}#cell-id=checkpoint-{self.part.number}-{self.when}"


SITTINGS = {s.id: s for s in (Sitting(part, when) for part in PARTS for when in (BEFORE, AFTER))}
