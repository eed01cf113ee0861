"""Part I's small examples: the search for persons of interest, and the seven faces."""

import math
from dataclasses import dataclass

import numpy as np

from metricslab.core.confusion import ConfusionMatrix
from metricslab.core.curves import predict
from metricslab.core.inputs import Array, as_number
from metricslab.core.story import Story

POI_STORY = Story(
    items="people",
    positives="POIs",
    negatives="non-POIs",
    tp="caught POI",
    fp="false alarm",
    fn="missed POI",
    tn="rightly cleared",
)


@dataclass(frozen=True, eq=False)
class People:
    """The truth, an identifier's predictions and its scores, one entry a person."""

    y_true: Array
    y_pred: Array
    scores: Array
    story: Story = POI_STORY


def poi() -> People:
    """Twenty people, where 1 marks a person of interest (POI) in the Enron fraud.

    A POI was indicted, settled, or testified in return for immunity, and is not necessarily guilty.
    The labels and predictions are a made-up example from Udacity's Intro to Machine Learning
    (ud120). We invented the scores, so that they give those predictions at a threshold of 0.5.
    """
    hundredths = [12, 61, 78, 5, 35, 21, 90, 40, 57, 44, 8, 72, 26, 30, 95, 66, 3, 84, 17, 53]
    return People(
        y_true=np.array([0, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 1, 0, 1, 1, 1, 0, 1, 0, 0]),
        y_pred=np.array([0, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 1, 0, 1]),
        scores=np.array(hundredths) / 100,
    )


def faces() -> ConfusionMatrix:
    """A support vector machine on eigenfaces, tested on 322 photographs of seven politicians.

    The table is from Udacity's Intro to Machine Learning (ud120). Rows are the truth.
    """
    rows = {
        "Sharon": [13, 4, 1, 1, 0, 0, 1],
        "Powell": [0, 55, 0, 8, 0, 0, 0],
        "Rumsfeld": [0, 1, 25, 8, 0, 0, 2],
        "Bush": [0, 3, 0, 123, 0, 0, 1],
        "Schroeder": [0, 1, 0, 7, 14, 0, 4],
        "Chavez": [0, 3, 0, 2, 1, 10, 0],
        "Blair": [0, 0, 1, 7, 0, 0, 26],
    }
    return ConfusionMatrix(list(rows.values()), list(rows))


@dataclass(frozen=True, eq=False)
class Plane:
    """People as points with two features, each between -1 and 1."""

    points: Array
    y_true: Array
    features: tuple[str, str] = ("bonus", "emails with known POIs")
    story: Story = POI_STORY

    def flag(self, angle: float, offset: float) -> Array:
        """Flag the points at least `offset` from the centre, in the direction of `angle`.

        The angle is in degrees: 0 flags the right-hand side, and 90 flags the top.
        """
        turn = math.radians(as_number(angle, "angle"))
        distance = self.points @ [math.cos(turn), math.sin(turn)]
        # Rounded, so that a point on the line falls on the same side on every machine.
        return predict(distance.round(9), offset)


def plane() -> Plane:
    """Twenty-four invented people, eight of them POIs, whom no straight line separates."""
    pois = [(72, 61), (38, 82), (83, 17), (44, 36), (9, 58), (56, -9), (-13, 27), (21, -6)]
    others = [
        *[(-81, -62), (-52, -79), (-63, -24), (-27, -51), (8, -73), (-86, 12), (-36, -12)],
        *[(-58, 33), (-6, -31), (42, -66), (-76, 68), (27, -39), (74, -58), (-33, 69)],
        *[(17, 23), (64, 41)],
    ]
    return Plane(np.array(pois + others) / 100, np.repeat([1, 0], [len(pois), len(others)]))
