"""The settings of practice questions about groups of people."""

from random import Random
from typing import NamedTuple

import metricslab as ml


class Setting(NamedTuple):
    """What a model does, the words for its people, and an adjective for each of two groups."""

    opening: str
    story: ml.Story
    first: str
    second: str


_AGES, _PLACES = ("younger", "older"), ("urban", "rural")
_SEXES, _HOURS = ("female", "male"), ("part-time", "full-time")

# The opening, the people, a word for each class, and the ways to divide the people.
_SETTINGS = [
    ("A clinic's model flags patients who may be ill.", "patients", "ill", "healthy", _SEXES),
    ("A college's model flags students who may fail.", "students", "failing", "passing", _HOURS),
    ("A bank's model flags customers who may cheat.", "customers", "dishonest", "honest", _PLACES),
    ("An insurer's model flags drivers who may be unsafe.", "drivers", "unsafe", "safe", _PLACES),
    ("A firm's model flags applicants to invite.", "applicants", "suitable", "unsuitable", _SEXES),
]


def draw_setting(random: Random) -> Setting:
    """Either group may come first, so that no group is always the one that is served worse."""
    opening, items, positive, negative, groups = random.choice(_SETTINGS)
    story = ml.Story(items=items, positives=f"{positive} {items}", negatives=f"{negative} {items}")
    return Setting(opening, story, *random.sample(random.choice([groups, _AGES]), 2))


class Recorded(NamedTuple):
    """People, what some of them really do, and the record that is the only label for it."""

    items: str
    deed: str
    record: str
    groups: tuple[str, str]

    @property
    def story(self) -> ml.Story:
        return ml.Story(
            items=self.items,
            positives=f"{self.items} with a {self.record}",
            negatives=f"{self.items} with no {self.record}",
        )


RECORDED = [
    Recorded("drivers", "drive too fast", "speeding fine", _PLACES),
    Recorded("patients", "have diabetes", "diagnosis", _SEXES),
    Recorded("students", "copy their essays", "warning", _HOURS),
    Recorded("passengers", "travel without paying", "fine", _AGES),
    Recorded("workers", "break safety rules", "written warning", _HOURS),
]

# Complaints about the `first` group's treatment, by the measure that each wants to be equal.
COMPLAINTS = {
    "flag rates": [
        "Take all the {first} {items} and all the {second} ones. Different shares are flagged.",
        "Right or wrong, it does not flag {first} {items} as often as {second} ones.",
    ],
    "false positive rates": [
        "Among {negatives}, the {first} ones are flagged more often than the {second} ones.",
        "It wrongly picks out a larger share of the {negatives} when they are {first}.",
    ],
    "recall": [
        "Among {positives}, the {first} ones are flagged less often than the {second} ones.",
        "It misses a larger share of the {positives} when they are {first}.",
    ],
    "precision": [
        "Its flags on {first} {items} are less likely to be right than its flags on {second} ones.",
        "Among the {items} that it flags, it is right less often about the {first} ones.",
    ],
}
