"""From a CSV file to a report, against pandas and scikit-learn; and how that grows."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics as sk

from benchmarks import at_least, at_most, best_time, print_table
from benchmarks.core import MEMORY_GROWTH, MILLION, TIME_GROWTH, Row, peak_bytes, scored
from metricslab.cli import main

# Each kind of file: its two labels, its scores' decimals, and how pandas writes and reads it.
KINDS: dict[str, tuple[tuple[Any, Any], int, dict[str, str]]] = {
    "0 and 1, scores in full": ((0, 1), 17, {}),
    "0 and 1, scores to 4 decimals": ((0, 1), 4, {}),
    "Text labels": (("ok", "fraud"), 17, {}),
    "Semicolons and decimal commas": ((0, 1), 17, {"sep": ";", "decimal": ","}),
}


def predictions(rows: int, labels: tuple[Any, Any] = (0, 1), decimals: int = 17) -> pd.DataFrame:
    truth, scores = scored(rows, 0.1, decimals)
    return pd.DataFrame({"id": np.arange(rows), "truth": np.array(labels)[truth], "score": scores})


def ours(path: Path, positive: object = 1) -> None:
    columns = ["--truth", "truth", "--score", "score", "--positive", str(positive)]
    with redirect_stdout(io.StringIO()):
        assert main(["report", str(path), *columns]) == 0


def theirs(path: Path, positive: object, dialect: dict[str, Any]) -> list[Any]:
    """The report's metrics with no intervals, on booleans, which scikit-learn is quickest with."""
    frame = pd.read_csv(path, **dialect)
    truth, scores = (frame["truth"] == positive).to_numpy(), frame["score"].to_numpy()
    of_decisions = [
        sk.confusion_matrix,
        sk.accuracy_score,
        sk.balanced_accuracy_score,
        sk.precision_recall_fscore_support,  # of both classes, so specificity and NPV too
        sk.matthews_corrcoef,
    ]
    of_scores = [sk.roc_auc_score, sk.average_precision_score, sk.brier_score_loss, sk.log_loss]
    flagged = scores >= 0.5
    return [f(truth, flagged) for f in of_decisions] + [f(truth, scores) for f in of_scores]


def races(path: Path) -> Iterator[Row]:
    for name, (labels, decimals, dialect) in KINDS.items():
        predictions(MILLION, labels, decimals).to_csv(path, index=False, **dialect)
        our_time = best_time(partial(ours, path, labels[1]))
        their_time = best_time(partial(theirs, path, labels[1], dialect))
        yield name, f"{our_time:.2f}", f"{their_time:.2f}", *at_least(their_time / our_time, 1)


def wide(columns: int) -> pd.DataFrame:
    features = np.random.default_rng(0).integers(1000, size=(10_000, columns))
    return predictions(10_000).join(pd.DataFrame(features).add_prefix("x"))


def with_long_cell(characters: int) -> pd.DataFrame:
    frame = predictions(10_000).assign(text="short")
    frame.loc[5000, "text"] = "x" * characters
    return frame


def growth(path: Path) -> Iterator[Row]:
    for name, make, size in (
        ("2,000,000 rows", predictions, 2 * MILLION),
        ("1,000 columns", wide, 1000),
        ("A cell of 20,000,000 characters", with_long_cell, 20 * MILLION),
    ):
        times, peaks = [], []
        for part in (size // 10, size):
            make(part).to_csv(path, index=False)
            times.append(best_time(partial(ours, path)))
            peaks.append(peak_bytes(partial(ours, path)))
        memory = f"{peaks[1] / 1e6:,.0f}", *at_most(peaks[1] / peaks[0], MEMORY_GROWTH)
        yield name, *at_most(times[1] / times[0], TIME_GROWTH), *memory


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "predictions.csv")
        columns = ["metricslab (s)", "pandas and scikit-learn (s)", "Faster by", "Target", "Met"]
        print_table(["A file of a million rows", *columns], races(path))
        columns = ["Time", "Target", "Met", "Peak (MB)", "Peak memory", "Target", "Met"]
        print_table(["Against a tenth of that", *columns], growth(path))
