"""Save the pictures that a cell has drawn."""

import hashlib
import io
from collections.abc import Iterator
from html import escape

import matplotlib
from matplotlib import pyplot
from matplotlib.figure import Figure

_PIXELS_AN_INCH = 100
_LEAST_SCALE = 0.5  # any smaller and the words could not be read, so the picture scrolls


def start_drawing() -> None:
    pyplot.switch_backend("agg")
    pyplot.show = lambda *_, **__: None
    matplotlib.rcParams["svg.hashsalt"] = "metricslab"  # or the ids differ in each build


def take_figures(folder: str, files: dict[str, bytes]) -> Iterator[str]:
    """Add each open figure to `files`, close it, and give its HTML."""
    for figure in map(pyplot.figure, pyplot.get_fignums()):
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", bbox_inches="tight", metadata={"Date": None})
        # Named by its contents, so that a page never gets another build's picture.
        address = f"{folder}/{hashlib.sha256(svg.getvalue()).hexdigest()[:10]}.svg"
        files[address] = svg.getvalue()
        width, height = (
            round(n * _PIXELS_AN_INCH) for n in figure.get_tightbbox().padded(0.1).size
        )
        yield (
            f'<figure class="scrolls"><img src="{address}" width="{width}" height="{height}" '
            f'style="min-width:{width * _LEAST_SCALE:.0f}px" loading="lazy" '
            f'alt="{escape(_described(figure))}"></figure>'
        )
        pyplot.close(figure)


def _described(figure: Figure) -> str:
    """The words in it, for a reader who cannot see it."""
    sentences = ["A chart"]
    for ax in figure.axes:
        legend = ax.get_legend()
        sentences += [
            ax.get_title(),
            ax.get_xlabel() and f"Across: {ax.get_xlabel()}",
            ax.get_ylabel() and f"Up: {ax.get_ylabel()}",
            ", ".join(text.get_text() for text in (legend.get_texts() if legend else [])),
            ", ".join(text.get_text().strip() for text in ax.texts[:24]),
        ]
    return " ".join(". ".join(dict.fromkeys(filter(None, sentences))).split())
