"""Divide a lesson into units, and say how long each takes. docs/teaching.md explains the rule."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from metricslab.authoring.lesson_parts import Part
from metricslab.checking import Exercise
from metricslab.learning.lesson import Unit, minutes_in

WORDS_A_MINUTE, CODE_LINES_A_MINUTE = 60, 6
MINUTES_A_QUESTION, MINUTES_A_LINE_WRITTEN = 1.75, 1.25
GOING_FURTHER, OWN_WORDS = "Going further", "In your own words"
TIME = "[[time]]"
_LISTED_LESSON = re.compile(r"^\| \[\d\d · .*", re.MULTILINE)  # looked up, and not read


class Stretch(NamedTuple):
    """A unit's parts, as the learner's notebook has them."""

    title: str
    parts: list[Part]

    @property
    def words(self) -> int:
        prose = "\n".join(part.text for part in self.parts if part.kind == "markdown")
        return len(_LISTED_LESSON.sub("", prose).split())

    @property
    def minutes(self) -> float:
        return self.words / WORDS_A_MINUTE + sum(map(_minutes_beyond_reading, self.parts))

    @property
    def exercises(self) -> list[Exercise]:
        asked = (part.about for part in self.parts if part.kind == "code")
        return [one for one in asked if isinstance(one, Exercise)]


def _minutes_beyond_reading(part: Part) -> float:
    if part.kind == "writing" or (part.kind == "markdown" and part.about):
        return MINUTES_A_QUESTION
    if part.kind != "code" or part.is_folded:
        return 0
    given = [line for line in part.text.splitlines() if line.strip()]
    if not part.about:
        return len(given) / CODE_LINES_A_MINUTE
    is_in_code = len(given) > 2  # more than `answer = ...` and its check
    written = {line for line in part.solution.splitlines() if line.strip()} - set(given)
    return is_in_code * len(written) * MINUTES_A_LINE_WRITTEN


def stretches(parts: list[Part]) -> list[Stretch]:
    """The opening counts with the first unit, and the closing question with the route's last."""
    found, opening = list[Stretch](), list[Part]()
    current = opening
    for part in parts:
        if title := _title(part):
            found.append(Stretch(title, current := [] if found else opening))
        elif found and part.text.startswith(f"## {OWN_WORDS}"):
            current = [one for one in found if one.title != GOING_FURTHER][-1].parts
        current.append(part)
    return found or [Stretch("", opening)]


def _title(part: Part) -> str:
    return part.text.partition("\n")[0].removeprefix("## ") if part.role == "unit" else ""


def units_in(parts: list[Part]) -> list[Unit]:
    return [
        Unit(
            number,
            stretch.title,
            max(5, 5 * round(stretch.minutes / 5)),
            [exercise.id for exercise in stretch.exercises],
            stretch.title == GOING_FURTHER,
        )
        for number, stretch in enumerate(stretches(parts), 1)
    ]


def signposted(parts: list[Part], units: list[Unit], file: str) -> Iterator[Part]:
    """With the lesson's time, each unit's number and time, and a place to stop after each."""
    route, following = [unit for unit in units if not unit.is_optional], iter(units)
    time = _time(units, parts)
    for part in parts:
        if part.role == "unit":
            unit = next(following)
            place = "Optional" if unit.is_optional else f"Unit {unit.number} of {len(route)}"
            heading, _, rest = part.text.partition("\n")
            text = f"{heading}\n\n*{place} · {unit.minutes} minutes*\n\n{rest.lstrip()}".strip()
            part = part._replace(text=text, link=f"{file}#cell-id={unit.cell_id}")
        elif part.role == "learned":
            text = f"**What you learned:** {part.text}\n\n{_stop(unit, units)}"
            part = part._replace(text=text.strip())
        yield part._replace(text=part.text.replace(TIME, time))


def _stop(unit: Unit, units: list[Unit]) -> str:
    if unit is units[-1]:
        return ""
    if units[unit.number].is_optional:
        anchor = OWN_WORDS.replace(" ", "-")
        return f"*That ends the ★ route. You can skip to the [closing question](#{anchor}).*"
    return "*A good place to stop.*"


def _time(units: list[Unit], parts: list[Part]) -> str:
    route = [unit for unit in units if not unit.is_optional]
    asked = (part.about for part in parts if isinstance(part.about, Exercise))
    starred = {exercise.id for exercise in asked if exercise.core}
    in_units = f", in {len(route)} units" if len(route) > 1 else ""
    sentences = [f"About {minutes_in(units)} minutes{in_units}."]
    if starred == {id for unit in route for id in unit.exercises}:
        sentences.append("Exercises marked ★ are the main route.")
    elif starred:
        sentences.append("If time is short, do only the exercises marked ★.")
    if route != units:
        sentences.append(f"“{GOING_FURTHER}” is optional.")
    return f"*{' '.join(sentences)}*"
