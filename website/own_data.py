"""The page for a visitor's own file: its limit, its sample, and how search finds it."""

import csv
import io

from metricslab import datasets
from website import python_runtime
from website.blocks import Page

TITLE = "Your own data"
_INVITATION = (
    "Get a report on your own model from a CSV file of its scores or predictions. "
    "The file never leaves your browser, and is not stored."
)
_SAMPLE, _POSITIVE = "census-sample.csv", "over 50K"

FOR_THE_TEMPLATE = {
    "invitation": _INVITATION,
    "most_megabytes": 25,
    "sample": _SAMPLE,
    "sample_positive": _POSITIVE,
}
SEARCHABLE = {
    "address": "report.html",
    "page": TITLE,
    "heading": "A report from your own CSV file",
    "text": f"{_INVITATION} There is no upload. From Excel, save the spreadsheet as CSV.",
}


def page() -> Page:
    """What only the reader needs comes as its values, so that no lesson has to load it."""
    return Page(
        "report", [], {_SAMPLE: _sample()}, python_runtime.reader_libraries(), TITLE, _INVITATION
    )


def _sample() -> bytes:
    people = datasets.census().test
    truth = [_POSITIVE if label else "up to 50K" for label in people.y_true]
    scores, rival = (people.models[name].tolist() for name in ("logistic", "naive Bayes"))
    text = io.StringIO()
    csv.writer(text).writerows(
        [
            ("true income", "logistic score", "naive Bayes score", "sex"),
            *zip(truth, scores, rival, people.groups, strict=True),
        ]
    )
    return text.getvalue().encode()
