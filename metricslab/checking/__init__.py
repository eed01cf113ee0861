"""Exercises that check an answer and say which mistake it is. Nothing here knows of classifiers."""

from metricslab.checking.arithmetic import Step
from metricslab.checking.cell_errors import watch_notebook
from metricslab.checking.choice import Choice, Distractor
from metricslab.checking.exercise import Exercise
from metricslab.checking.function import Function
from metricslab.checking.goal import Condition, Goal
from metricslab.checking.mistake import Mistake
from metricslab.checking.number import Number
from metricslab.checking.prediction import Prediction
from metricslab.checking.verdict import Verdict

watch_notebook()

__all__ = [
    "Choice",
    "Condition",
    "Distractor",
    "Exercise",
    "Function",
    "Goal",
    "Mistake",
    "Number",
    "Prediction",
    "Step",
    "Verdict",
]
