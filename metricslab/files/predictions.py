"""A file of predictions, and the arguments for `report` that its columns make."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from metricslab.core.labels import spelling
from metricslab.files.classes import choose_positive, read_classes, story_for
from metricslab.files.column import Column, Named
from metricslab.files.decoding import decode
from metricslab.files.groupings import read_clusters, read_groups
from metricslab.files.labels import Labels, label_of, passed_as
from metricslab.files.messages import OptionError, shown, visible
from metricslab.files.numbers import is_fraction
from metricslab.files.table import read_table


@dataclass(frozen=True)
class PredictionsFile:
    """The columns, and notes for the user on every line that was skipped."""

    columns: list[Column]
    notes: list[str]

    @property
    def rows(self) -> int:
        return len(self.columns[0].lines)

    def arguments(
        self,
        truth: str,
        score: str | None = None,
        predicted: str | None = None,
        against: str | None = None,
        positive: str | None = None,
        groups: str | None = None,
        clusters: str | None = None,
    ) -> dict[str, Any]:
        """The keywords for `report`, from the names of columns. Only those in use are there."""
        chosen = self._chosen(
            truth=truth,
            score=score,
            predicted=predicted,
            against=against,
            groups=groups,
            clusters=clusters,
        )
        true = read_classes(chosen["truth"], "truth")
        scores, answers = {}, {}
        if "score" in chosen:
            scores["scores"] = chosen["score"]
        if "predicted" in chosen:
            answers["y_pred"] = read_classes(chosen["predicted"], "predicted", true)
        if "against" in chosen and _holds_scores(chosen["against"], true):
            scores["against"] = chosen["against"]
        elif "against" in chosen:
            answers["against"] = read_classes(chosen["against"], "against", true)

        found: dict[str, Any] = {key: Named(c.name, c.numbers()) for key, c in scores.items()}
        found |= _of_classes(true, answers, positive, has_scores=bool(scores))
        if "groups" in chosen:
            found["groups"] = read_groups(chosen["groups"])
        if "clusters" in chosen:
            found["clusters"] = read_clusters(chosen["clusters"])
        return found

    def _chosen(self, **names: str | None) -> dict[str, Column]:
        chosen = {key: self._column(name, key) for key, name in names.items() if name is not None}
        if "truth" not in chosen:
            raise OptionError("Choose the column with the true classes.", "truth")
        if not chosen.keys() & {"score", "predicted"}:
            raise OptionError("Choose the column with the model's scores or predictions.", "score")
        for option in ("score", "predicted", "against"):
            if chosen.get(option) is chosen["truth"]:
                raise OptionError(
                    f"Column {shown(chosen[option].name)} is already the truth. Choose another "
                    "for the model's answers.",
                    option,
                )
        return chosen

    def _column(self, name: str, option: str) -> Column:
        name = visible(" ".join(name.split()))
        found = [column for column in self.columns if column.name == name]
        found = found or [c for c in self.columns if spelling(c.name) == spelling(name)]
        if len(found) > 1:
            raise OptionError(
                f"{len(found)} columns are named {shown(name)}. Rename all but one of them in the "
                "file, or choose another.",
                option,
            )
        if not found:
            names = {spelling(column.name): column.name for column in self.columns}
            close = get_close_matches(spelling(name), names, 1)
            hint = f"Did you mean {shown(names[close[0]])}?" if close else ""
            hint = hint or f"The columns are {shown(*(column.name for column in self.columns))}."
            raise OptionError(f"No column is named {shown(name)}. {hint}", option)
        return found[0]


def read_predictions_file(data: bytes) -> PredictionsFile:
    """Read a CSV file's bytes, or raise a ValueError that tells the user what to mend."""
    return PredictionsFile(*read_table(decode(data)))


def _holds_scores(rival: Column, truth: Labels) -> bool:
    """Whole numbers are classes, unless they are many and the classes are not."""
    if not rival.is_numeric:
        return False
    if any(map(is_fraction, rival.examples)):
        return True
    cells = set(rival.cells())
    if any(map(is_fraction, cells)):
        return True
    return len(truth.typed) <= 2 < len(set(map(label_of, cells)))


def _of_classes(
    truth: Labels, answers: dict[str, Labels], asked: str | None, *, has_scores: bool
) -> dict[str, Any]:
    typed = truth.typed
    for labels in answers.values():
        typed |= {label: text for label, text in labels.typed.items() if label not in typed}
    positive = choose_positive(typed, asked, truth.column.name, needed=has_scores)
    values = passed_as(typed)
    negatives = [text for label, text in typed.items() if label != positive]
    name = None if positive is None else typed.get(positive, str(positive))
    return {
        "y_true": truth.values(values),
        **{key: Named(one.column.name, one.values(values)) for key, one in answers.items()},
        "positive": None if positive is None else values.get(positive, positive),
        "story": story_for(truth.column.name, name, negatives),
    }
