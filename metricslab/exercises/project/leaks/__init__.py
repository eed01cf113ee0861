"""Steps 3 and 5: find out whether scores come from a model that was fitted on their rows."""

import hashlib
from weakref import WeakKeyDictionary

from metricslab.exercises.project.briefs import Brief
from metricslab.exercises.project.leaks.case import Case, Finding
from metricslab.exercises.project.work import Work

__all__ = ["Finding", "examine"]

# A later step judges the earlier ones again. By then `model` may have been refitted or replaced,
# so what was proved of some scores is kept under the scores and the split alone.
_FOUND: WeakKeyDictionary[Brief, dict[str, Finding]] = WeakKeyDictionary()


def examine(work: Work, name: str) -> Finding:
    """What can be shown about `scores` or `test_scores`."""
    case = Case(work, name)
    if not _has_scikit_learn():
        return case.unknown()
    from metricslab.exercises.project.leaks import evidence

    content = [name, *(array.tobytes() for array in (case.scores, *work.parts.values()))]
    key = hashlib.sha256(repr(content).encode()).hexdigest()
    found = _FOUND.setdefault(work.brief, {})
    if key not in found:
        finding = evidence.weigh(case, work.model, found, key)
        if finding.outcome == "unknown":
            return finding
        found[key] = finding
    return found[key]


def _has_scikit_learn() -> bool:
    try:
        from sklearn.base import BaseEstimator
    except ImportError:
        return False
    return isinstance(BaseEstimator, type)  # on the website, a stand-in imports in its place
