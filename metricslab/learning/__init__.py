"""A course, its practice, its checkpoints and a learner's progress. It knows no lesson by name."""

from metricslab.learning.own_lesson import misconceptions_of

__all__ = ["misconceptions_of"]
