"""Answer the page on which a visitor has a report made from their own file."""

import json
import math
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

import metricslab as ml
from metricslab.core.wording import counted
from metricslab.explorers import ThresholdExplorer
from metricslab.files import OptionError, PredictionsFile, read_predictions_file
from website.kernel import pickers
from website.kernel.output import Output, linked_to_pages
from website.kernel.pickers import Choices

Json = dict[str, Any]

_NO_SLIDER = "Your predicted labels are judged as they are. To drag a threshold, set them to None."
_NO_MEMORY = "This is more than the browser has memory for. Use the command metricslab report."


class OwnData:
    """It keeps the last file and columns only to save time: a request brings all that it needs."""

    def __init__(self) -> None:
        self._files: dict[int, PredictionsFile] = {}
        self._columns: dict[str, Json] = {}

    def answer(self, request: Json, read: Callable[[], bytes]) -> Json:
        """The reply has what could be made, and any `problem` that stopped the rest."""
        try:
            return self._answer(self._opened(request["own_file"]["number"], read), request)
        except ValueError as error:
            return _problem("file", error)
        except MemoryError:
            return _problem("file", _NO_MEMORY)

    def _opened(self, number: int, read: Callable[[], bytes]) -> PredictionsFile:
        if number not in self._files:
            self._files, self._columns = {}, {}  # first, since there may not be room for two
            self._files[number] = read_predictions_file(read())
        return self._files[number]

    def _answer(self, file: PredictionsFile, request: Json) -> Json:
        name, choices, arguments = request["own_file"]["name"], request["choices"], {}
        if "truth" not in choices:
            choices = pickers.first_choices(file) | choices
        try:
            arguments = self._arguments(file, choices)
            arguments |= _typed(choices)
            if "fp_cost" in arguments and arguments["positive"] is None:
                raise OptionError("Costs are of one label against the rest. Choose it.", "positive")
            if request["action"] == "report":
                return {"report": _report(arguments, name)}
            reply = {"explorer": _explorer(arguments)}
        except ValueError as error:
            reply = _problem(pickers.at_fault(error, choices), error)
        size = f"{counted(file.rows, 'row')}, {counted(len(file.columns), 'column')}"
        return reply | {
            "file": {"name": name, "size": size, "notes": file.notes},
            "pickers": pickers.describe(file, choices, arguments.get("positive")),
            "remark": _NO_SLIDER if choices["score"] and choices["predicted"] else "",
        }

    def _arguments(self, file: PredictionsFile, choices: Choices) -> Json:
        """Those of `ml.report` that come from the columns."""
        named: Json = {name: choices[name] or None for name in (*pickers.OF_COLUMNS, "positive")}
        if (key := json.dumps(named)) not in self._columns:
            self._columns = {key: file.arguments(**named)}
        return dict(self._columns[key])


def _problem(picker: str, words: object) -> Json:
    return {"problem": {"picker": picker, "text": str(words)}}


def _typed(choices: Choices) -> dict[str, float]:
    """The costs and the threshold, where they are given and have a use."""
    costs = ("fp_cost", "fn_cost")
    names = costs if choices["predicted"] else (*costs, "threshold")
    numbers = {n: _number(choices[n], n) for n in names if choices.get(n, "").strip()}
    for name, other in (costs, costs[::-1]):
        if numbers.get(name, 0) < 0:
            raise OptionError("A cost cannot be below 0.", name)
        if name in numbers and other not in numbers:
            raise OptionError("Give both costs, or neither.", other)
    if numbers.get("fp_cost") == numbers.get("fn_cost") == 0:
        raise OptionError("The costs cannot both be 0.", "fn_cost")
    return numbers


def _number(text: str, picker: str) -> float:
    """A comma is refused, since 1,000 is a thousand to some and one to others."""
    try:
        if math.isfinite(number := float(text.replace("−", "-"))):
            return number
    except ValueError:
        pass
    raise OptionError("Type a number with no commas, such as 0.25 or 1500.", picker)


def _explorer(arguments: Json) -> Json | None:
    """Its view, and the exact threshold at each stop of its slider."""
    if "y_pred" in arguments:
        return None
    # Not the story: its words suit the report's sentences, and are too long for the picture.
    taken = ("y_true", "scores", "positive", "threshold", "fp_cost", "fn_cost")
    explorer = ThresholdExplorer(**{name: arguments[name] for name in taken if name in arguments})
    output = Output()
    output.show(explorer)
    view, thresholds = output.view_state(), []
    for stop, _ in enumerate(json.loads(output.view.scene)["controls"][0]["texts"]):
        output.view.frame = [stop, *output.view.frame[1:]]
        thresholds.append(repr(float(explorer.threshold)).removesuffix(".0"))
    return {"view": view, "thresholds": thresholds}


def _report(arguments: Json, name: str) -> Json:
    """To show, and as a `page` to download."""
    try:
        report = ml.report(**arguments, title=name)
    except ValueError as error:
        if not str(error).startswith("against="):
            raise
        raise OptionError(str(error).replace("against=", "This column"), "against") from None
    with TemporaryDirectory() as folder:
        report.save(saved := Path(folder, "report.html"))
        page = saved.read_text("utf-8")
    html = linked_to_pages(report.as_html(lambda picker: f"“{picker.capitalize()}”"))
    return {"html": html, "page": page, "name": f"{PurePosixPath(name).stem}-report.html"}
