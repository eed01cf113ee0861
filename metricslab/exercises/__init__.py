"""The course's exercises, one module a lesson, with practice, checkpoints and progress."""

from metricslab.exercises.checkpoints import checkpoint
from metricslab.exercises.lessons import catalog
from metricslab.exercises.practising import drill, practice
from metricslab.exercises.progress_view import progress, solved_copy

__all__ = ["catalog", "checkpoint", "drill", "practice", "progress", "solved_copy"]
