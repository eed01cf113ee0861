"""A short bootstrap in Python, with one drawn fault or none, and what to say about each part."""

from random import Random
from typing import NamedTuple

from metricslab.exercises import misconceptions


class Part(NamedTuple):
    """An option, the mistake of misjudging it, and why it is right or wrong in this code."""

    option: str
    mistake: str
    is_faulty: bool
    reason: str


def draw_bootstrap(random: Random, size: int) -> tuple[str, list[Part]]:
    """The code for a test set of this size with a note on how to read it, and its four parts."""
    fault = random.choice(["redraws", "size", "repeats", "ends", None])
    redraws = random.choice([5, 10] if fault == "redraws" else [1000, 2000, 5000])
    picked = random.choice([size // 2, size * 2, size * 10]) if fault == "size" else size
    # Only `np.percentile` is ever misused, so it is also the one that is usually used well.
    function = "percentile" if fault == "ends" or random.random() < 0.7 else "quantile"
    cuts = [0.025, 0.975] if fault == "ends" or function == "quantile" else [2.5, 97.5]
    code = (
        "```python\n"
        "values = []\n"
        f"for _ in range({redraws}):\n"
        f"    rows = rng.choice({size}, size={picked}, replace={fault != 'repeats'})\n"
        "    values.append(f1(y_true[rows], y_pred[rows]))\n"
        f"low, high = np.{function}(values, {cuts})\n"
        "```\n\n"
        "`rng.choice` picks `size` row numbers, and `replace` says whether it may pick one again."
    )
    if function == "percentile":
        code += " `np.percentile` is like `np.quantile`, but it counts from 0 to 100."
    return code, [
        _redraws(redraws, is_faulty=fault == "redraws"),
        _size(picked, size),
        _repeats(is_faulty=fault == "repeats"),
        _ends(function, is_faulty=fault == "ends"),
    ]


def _redraws(redraws: int, *, is_faulty: bool) -> Part:
    option = "The number of redraws is far too small"
    if is_faulty:
        reason = f"With only {redraws} values, you cannot find the lowest and highest 2.5%."
        return Part(option, "", True, reason)
    reason = f"{redraws:,} redraws are enough, and more would hardly move the ends."
    return Part(option, misconceptions.more_redraws_as_more_data, False, reason)


def _size(picked: int, size: int) -> Part:
    reason = (
        f"Each redraw has {picked:,} rows, and it should have as many as the test set, {size:,}."
    )
    return Part(
        "Each redraw has the wrong size",
        misconceptions.bootstrap_of_another_size,
        picked != size,
        reason,
    )


def _repeats(*, is_faulty: bool) -> Part:
    reason = (
        "A bootstrap needs `replace=True`, or every redraw is the same test set in another order."
    )
    return Part(
        "The setting for repeats is wrong", misconceptions.without_replacement, is_faulty, reason
    )


def _ends(function: str, *, is_faulty: bool) -> Part:
    option = "The ends are cut in the wrong places"
    if function == "quantile":
        return Part(option, "", False, "Cuts at 0.025 and 0.975 keep the middle 95%.")
    reason = "`np.percentile` counts from 0 to 100, so the middle 95% runs from 2.5 to 97.5."
    return Part(option, misconceptions.percentiles_given_as_shares, is_faulty, reason)
