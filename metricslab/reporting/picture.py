"""A report's curves. Imported only when one is shown, since it loads matplotlib."""

import base64
import io
from collections.abc import Callable
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from metricslab import plots
from metricslab.core.metrics import false_positive_rate, precision, recall
from metricslab.plots.palette import INK
from metricslab.reporting.findings import Findings

DIAMOND = "The diamond marks the predictions."


class Curve(NamedTuple):
    """`caption` is for a reader who has not seen one before."""

    title: str
    caption: str
    draw: Callable[[Axes], object]
    mark: tuple[float, float] | None = None


def curves_of(found: Findings) -> list[Curve]:
    """Those that the scores allow."""
    curve, c, bins = found.curve, found.counts, found.reliability
    assert curve is not None
    curves = [
        Curve(
            "ROC curve",
            "Each point is one threshold. A lower threshold finds more of the positives (up), and "
            "flags more of the negatives by mistake (right). Nearer the top left is better.",
            lambda ax: plots.roc(curve, ax=ax),
            (false_positive_rate(c), recall(c)) if c else None,
        ),
        Curve(
            "Precision-recall curve",
            "For each share of the positives found (across), the share of the flags that are right "
            "(up). Nearer the top right is better.",
            lambda ax: plots.precision_recall(curve, ax=ax),
            (recall(c), precision(c)) if c else None,
        ),
    ]
    if bins:
        caption = (
            "Each dot is a set of items with similar scores; a larger dot is more items. If the "
            "scores are true probabilities, the dots lie near the dotted line. Below it, they are "
            "too high."
        )
        curves.append(Curve("Reliability", caption, lambda ax: plots.reliability(bins, ax=ax)))
    return curves


def as_png(curves: list[Curve], *, dpi: int, note: str = "") -> str:
    """The curves side by side, in base 64."""
    figure = Figure((3.1 * len(curves), 3.5), layout="constrained", facecolor="white")
    axes = figure.subplots(1, len(curves), squeeze=False, subplot_kw={"facecolor": "white"})[0]
    for ax, curve in zip(axes, curves, strict=True):
        curve.draw(ax)
        ax.set_title(curve.title, fontsize=10, color=INK)
        if curve.mark:
            ax.plot(*curve.mark, "D", color=INK, markeredgecolor="white", zorder=4, clip_on=False)
    if note:
        figure.supxlabel(note, fontsize=9, color=INK)
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=dpi, facecolor="white", bbox_inches="tight")
    return base64.b64encode(png.getvalue()).decode()


def curves_bundle(found: Findings) -> dict[str, str]:
    """The picture and its description, as a notebook's output holds them."""
    curves = curves_of(found)
    png = as_png(curves, dpi=96, note=DIAMOND if found.counts else "")
    return {"image/png": png, "text/plain": ", ".join(curve.title for curve in curves)}
