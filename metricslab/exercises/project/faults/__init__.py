"""What can be wrong at each step of a project, in the order in which it is looked for.

Each function returns its feedback, or None if the work is free of that fault. Where luck could
explain what is seen, the work passes.
"""

from metricslab.exercises.project.faults.claim import CLAIM
from metricslab.exercises.project.faults.example import EXAMPLE
from metricslab.exercises.project.faults.metric import METRIC
from metricslab.exercises.project.faults.result import RESULT
from metricslab.exercises.project.faults.scores import SCORES, TEST_SCORES
from metricslab.exercises.project.faults.split import SPLIT
from metricslab.exercises.project.faults.threshold import THRESHOLD

__all__ = ["CLAIM", "EXAMPLE", "METRIC", "RESULT", "SCORES", "SPLIT", "TEST_SCORES", "THRESHOLD"]
