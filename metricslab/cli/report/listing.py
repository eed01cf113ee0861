"""Show a file's columns, and a command to try on them."""

import shlex
from pathlib import Path

from metricslab.core.wording import counted
from metricslab.files import Column, OptionError, PredictionsFile
from metricslab.files.messages import visible
from metricslab.files.numbers import is_fraction

_WIDEST_NAME = 30


def list_columns(file: PredictionsFile, path: Path) -> str:
    width = min(max(len(column.name) for column in file.columns), _WIDEST_NAME)
    rows = [f"  {c.name:{width}}  {'   '.join(c.examples)}".rstrip() for c in file.columns]
    place = f"./{path}" if str(path).startswith("-") else str(path)
    words = ["metricslab report", shlex.quote(visible(place))]
    for option, value in _guess(file).items():
        words.append(f"--{option}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}")
    return "\n".join(
        [
            f"{visible(path.name)} has {counted(file.rows, 'row')}, and these columns:\n",
            *rows,
            "\nName the true classes, and the model's scores or predicted classes. For example:\n",
            f"  {' '.join(words)}",
        ]
    )


def _guess(file: PredictionsFile) -> dict[str, str]:
    """The first column with the fewest classes, and the first that could be a model's answers."""
    scores = [c for c in file.columns if c.is_numeric and any(map(is_fraction, c.examples))]
    classes = {c: c.labels for c in file.columns if c not in scores and c.labels and c.labels[1:]}
    if not classes:
        return {"truth": "COL", "score": "COL"}
    truth = min(classes, key=lambda column: (len(classes[column]), not _is_yes_or_no(column)))
    alike = [c for c in classes if c is not truth and set(classes[c]) <= set(classes[truth])]
    if not scores and not alike:
        return {"truth": truth.name, "score": "COL"}
    guess = {"truth": truth.name}
    guess |= {"score": scores[0].name} if scores else {"predicted": alike[0].name}
    try:
        file.arguments(**guess)
    except ValueError as error:
        if isinstance(error, OptionError) and error.option == "positive":
            guess["positive"] = min(classes[truth], key=truth.cells().count)  # the rarest
    return guess


def _is_yes_or_no(column: Column) -> bool:
    return not {"1", "1.0", "true", "yes"}.isdisjoint(map(str.lower, column.labels or []))
