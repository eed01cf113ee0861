"""A client's data and need: the course's three, or a learner's own."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any, NoReturn

import numpy as np

from metricslab import datasets
from metricslab.checking.markup import quoted
from metricslab.checking.reading import is_blank
from metricslab.core.inputs import Array, as_number, as_scores, as_weight, require_same_length
from metricslab.core.row_order import require_same_order

FEWEST = 25  # of each class in each part: 25 out of 25 has a Wilson interval of 0.87 to 1
_NEEDS = {"costs": {"fp_cost", "fn_cost"}, "recall": {"recall"}, "budget": {"budget", "precision"}}


@dataclass(eq=False, repr=False)
class Brief:
    """Features `X`, labels `y` in which 1 or True is positive, and one need.

    The need is `fp_cost=` and `fn_cost=`; or the `recall=` required; or a `budget=`, the share of
    rows that can be reviewed, and the `precision=` wanted among them. `usual_auc` is about the best
    that a model reaches with no leak. Without it, no scores are called too good or too poor.
    """

    X: Any
    y: Any
    _: KW_ONLY
    fp_cost: float = 0
    fn_cost: float = 0
    recall: float = 0
    budget: float = 0
    precision: float = 0
    usual_auc: float = 0

    def __post_init__(self) -> None:
        for name in ("fp_cost", "fn_cost"):
            setattr(self, name, as_weight(getattr(self, name), name))
        for name in ("recall", "budget", "precision", "usual_auc"):
            setattr(self, name, share := as_number(getattr(self, name), name))
            if not 0 <= share < 1:
                raise ValueError(f"{name} is a share below 1, such as 0.8 for 80%, not {share:g}.")
        given = {name for names in _NEEDS.values() for name in names if getattr(self, name)}
        if given not in _NEEDS.values():
            raise ValueError(
                "Give one need, with numbers above 0: fp_cost= and fn_cost=; or recall=; "
                "or budget= and precision=."
            )
        self.need = next(need for need, names in _NEEDS.items() if names == given)
        require_same_order({"X": self.X, "y": self.y})
        self.y = _labels(self.y)
        if not np.shape(self.X):
            raise TypeError("X must be a table of features, with a row for each label.")
        require_same_length(X=range(np.shape(self.X)[0]), y=self.y)

    def __repr__(self) -> str:
        need = ", ".join(f"{name}={getattr(self, name):g}" for name in sorted(_NEEDS[self.need]))
        return f"Brief({len(self.y):,} rows, {need})"


def _labels(y: Any) -> Array:
    advice = 'y must hold only 1 and 0, or True and False. Make it with y = labels == "fraud".'
    if not isinstance(y, str) and any(isinstance(label, str) for label in np.ravel(y)):
        raise ValueError(advice)
    labels = as_scores(y, "y")
    if not np.isin(labels, (0, 1)).all():
        raise ValueError(advice)
    if (rarer := int(min(labels.sum(), (1 - labels).sum()))) < 2 * FEWEST:
        raise ValueError(
            f"One class has only {rarer} rows. The checks need {2 * FEWEST}: {FEWEST} to train on "
            f"and {FEWEST} to test on. With fewer, cross-validate, as in lesson 12."
        )
    return labels.astype(int)


@cache
def _loans() -> Brief:
    data = datasets.credit()
    return Brief(data.features, data.y_true, fp_cost=1, fn_cost=5, usual_auc=0.8)


@cache
def _digits() -> Brief:
    data = datasets.digits()
    return Brief(data.images.reshape(-1, 64), data.y_true == 8, recall=0.8, usual_auc=0.999)


@cache
def _wines() -> Brief:
    data = datasets.wine()
    return Brief(data.features, data.y_true, budget=0.05, precision=0.25, usual_auc=0.87)


_BRIEFS: dict[str, Callable[[], Brief]] = {"loan": _loans, "digit": _digits, "wine": _wines}


def find(brief: object) -> Brief:
    """The brief that a learner named, or made."""
    if isinstance(brief, Brief):
        return brief
    if isinstance(brief, str) and (make := _BRIEFS.get(brief.strip().lower().removesuffix("s"))):
        return make()
    raise ValueError(
        f'{quoted(brief)} is not a brief. Write `"loans"`, `"digits"` or `"wines"`, '
        "or make your own with `ex.Brief`."
    )


class _NotLoaded:
    """Stands for `X` and `y` until a brief is chosen, and says so to any code that uses it."""

    _ADVICE = (
        'There is no data in X and y yet. Under "Choose a brief", write a name such as '
        'brief = "loans", and run that cell. Then run this one again.'
    )

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise ValueError(self._ADVICE)

    __len__ = __iter__ = __getitem__ = __array__ = _refuse
    __add__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _refuse

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(self._ADVICE)  # the kind of error that `hasattr` expects

    def __repr__(self) -> str:
        return self._ADVICE


def load(brief: object) -> tuple[Any, Any]:
    """The features and the labels. Until a brief is chosen, using either says to choose one."""
    if is_blank(brief):
        print("Choose a brief, and run this cell again.")
        return _NotLoaded(), _NotLoaded()
    try:
        found = find(brief)
    except ValueError as reason:
        print(str(reason).replace("`", ""))
        return _NotLoaded(), _NotLoaded()
    print(f"{len(found.y):,} rows, of which {found.y.sum():,} are positive ({found.y.mean():.1%}).")
    # A copy, so that a learner who shuffles or scales in place does not change the brief.
    return found.X.copy() if isinstance(found.X, np.ndarray) else found.X, found.y.copy()
