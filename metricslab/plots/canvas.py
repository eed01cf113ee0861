"""What every picture shares: its Axes, its lettering and its legend."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib import font_manager, rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.transforms import ScaledTranslation

from metricslab.core.palette import INK, MUTED, RULE
from metricslab.core.wording import abridged

# matplotlib's own font has no Chinese, Japanese or Korean letters.
_CJK_FONTS = (
    *("Noto Sans CJK JP", "Hiragino Sans", "Hiragino Sans GB", "Apple SD Gothic Neo"),
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),
)
_LINE_LENGTH = 20


def as_typed() -> dict[str, Any]:
    """Text properties under which a label such as $a_b$ is shown as it was typed."""
    installed = set(font_manager.get_font_names())
    families = [*rcParams["font.family"], *(font for font in _CJK_FONTS if font in installed)]
    return {"parse_math": False, "usetex": False, "fontfamily": families}


def _show_no_text() -> None:
    """A notebook shows the figure anyway, so spare it an "<Axes: ...>" above each one."""


def named_axes(
    ax: Axes | None, size: tuple[float, float], *, x: str, y: str, grid: str | None = None
) -> Axes:
    """The caller's Axes, or a new one of this size in inches, with both axes named."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=size, layout="constrained")[1]
        vars(ax)["_ipython_display_"] = _show_no_text
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, such as axes[0], not {ax!r:.60}.")
    ax.set_xlabel(x, color=INK, **as_typed())
    ax.set_ylabel(y, color=INK, **as_typed())
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(MUTED)
    ax.tick_params(color=MUTED, labelcolor=INK, labelsize=9)
    ax.set_axisbelow(True)
    for name, axis in (("x", ax.xaxis), ("y", ax.yaxis)):
        if name in (grid or ""):
            axis.grid(color=RULE, linewidth=0.6)
    return ax


def wrapped(names: Iterable[object]) -> list[str]:
    """Names on up to three short lines, so that they do not crowd out the picture."""

    def lines(name: str) -> list[str]:
        return textwrap.wrap(name, _LINE_LENGTH)

    return ["\n".join(lines(name)) for name in abridged(names, lambda n: len(lines(n)) <= 3)]


def name_ticks(axis: Axis, places: Iterable[float], names: Iterable[object], **style: Any) -> None:
    """Put names along an axis."""
    axis.set_tick_params(length=0)
    axis.set_ticks(list(places), wrapped(names), **as_typed(), linespacing=1, **style)


def add_legend(
    ax: Axes, handles: Sequence[Artist], *, columns: int = 4, beside: bool = False
) -> None:
    """A legend of the handles' own labels, under or beside the picture, clear of any title."""
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.02, 1), "labelspacing": 0.9}
    if not beside:
        under = ax.transAxes + ScaledTranslation(0, -0.5, ax.figure.dpi_scale_trans)
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": under}
    longest = max((len(str(handle.get_label())) for handle in handles), default=0)
    width = ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi  # in inches
    # The words go in afterwards, since matplotlib hides a label that starts with an underscore.
    legend = ax.legend(
        handles,
        ["-"] * len(handles),
        frameon=False,
        fontsize=9,
        handletextpad=0.5,
        columnspacing=1.2,
        borderaxespad=0,
        ncols=1 if beside else min(columns, max(1, int((width + 1.3) / (0.06 * longest + 0.45)))),
        **place,
    )
    labels = abridged((handle.get_label() for handle in handles), lambda name: len(name) <= 60)
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=label, color=INK, **as_typed())
