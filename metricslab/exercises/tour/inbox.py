"""The tour's 20 emails. They are invented, so that each likely mistake gives a different number."""

import numpy as np

import metricslab as ml

_GOOD = [0.04, 0.10, 0.16, 0.22, 0.27, 0.33, 0.39, 0.45, 0.53, 0.58, 0.63, 0.68]
_SPAM = [0.25, 0.41, 0.56, 0.64, 0.78, 0.84, 0.90, 0.96]

is_spam = np.repeat([0, 1], [len(_GOOD), len(_SPAM)])
scores = np.array(_GOOD + _SPAM)
at = ml.sweep(is_spam, scores).at
counts = at(0.5)
story = ml.Story(
    items="emails",
    positives="spam emails",
    negatives="good emails",
    tp="caught",
    fp="false alarms",
    fn="misses",
    tn="rightly kept",
)
