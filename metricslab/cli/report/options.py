"""The options of `metricslab report`."""

import argparse

from metricslab.cli.paths import as_path
from metricslab.files.messages import shown
from metricslab.files.numbers import readings

COLUMNS = {
    "truth": "the true classes",
    "score": "the model's scores; higher means more likely positive",
    "predicted": "the model's predicted classes",
    "against": "a rival model's scores or classes",
    "groups": "groups to compare, such as regions",
    "clusters": "ids of rows that belong together, such as one patient's",
}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=as_path, help="a CSV file, with a row an item")
    for option, meaning in COLUMNS.items():
        parser.add_argument(f"--{option}", metavar="COL", help=meaning)
    parser.add_argument(
        "--positive", metavar="LABEL", help="the class to look for (default: 1 or true)"
    )
    parser.add_argument(
        "--threshold",
        metavar="T",
        type=_number,
        help="flag scores of T or more (default: 0.5, if they are probabilities)",
    )
    parser.add_argument("--fp-cost", metavar="COST", type=_cost, help="of one false alarm")
    parser.add_argument("--fn-cost", metavar="COST", type=_cost, help="of one missed positive")
    parser.add_argument("--title", metavar="TEXT", help="default: the file's name")
    parser.add_argument("--html", metavar="FILE", type=as_path, help="also write a web page")


def _number(text: str) -> float:
    """Written as in the file, except that a point is always the decimal mark."""
    values = sorted(set(readings(text, ".," if "," in text else ".").values()), key=abs)
    if not values:
        raise argparse.ArgumentTypeError(f"{shown(text)} is not a number, such as 0.3")
    if len(values) > 1:
        raise argparse.ArgumentTypeError(
            f"{shown(text)} could be {values[0]:g} or {values[1]:g}; write one of those"
        )
    return values[0]


def _cost(text: str) -> float:
    if (cost := _number(text)) < 0:
        raise argparse.ArgumentTypeError(f"a cost is 0 or more, and {shown(text)} is not")
    return cost
