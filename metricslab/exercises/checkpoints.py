"""A dozen mixed questions on each part, in two forms with different stories and numbers."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from html import escape
from typing import TYPE_CHECKING

from metricslab.checking import journal
from metricslab.checking.paper import Mark, Paper, by_number
from metricslab.checking.slip_names import misconception
from metricslab.exercises.generators import BY_NAME
from metricslab.exercises.lessons import PARTS
from metricslab.exercises.links import to_drill, to_lesson
from metricslab.exercises.misconceptions import remedies
from metricslab.exercises.sittings import AFTER, BEFORE, Sitting
from metricslab.exercises.standing import Standing

if TYPE_CHECKING:
    from metricslab.checking.paper_form import Advice, PaperForm

# By part, each kind in the order asked, with its seeds before and after. Marks are stored by kind
# and shown again from the question, so a form that has been released stays as it is.
_FORMS: dict[int, dict[str, tuple[int, int]]] = {
    1: {
        "recall": (1101, 1109),
        "better_than_nothing": (1137, 1138),
        "outcomes": (1177, 1192),
        "at_a_threshold": (1229, 1238),
        "data_to_measure_on": (1248, 1249),
        "f1_score": (1285, 1291),
        "metric_for_the_question": (1322, 1324),
        "baseline": (1359, 1360),
        "one_class": (1396, 1397),
        "moving_the_threshold": (1433, 1435),
        "precision": (1470, 1471),
        "highest_f1": (1508, 1510),
    },
    2: {
        "precision_in_a_crowd": (2100, 2103),
        "reading_an_interval": (2137, 2138),
        "auc_from_two_lists": (2174, 2176),
        "cost_threshold": (2211, 2212),
        "read_the_dots": (2248, 2250),
        "macro_average": (2285, 2287),
        "reading_a_p_value": (2322, 2323),
        "metric_for_one_group": (2359, 2360),
        "way_to_a_threshold": (2396, 2399),
        "sample_size": (2435, 2436),
        "new_crowd": (2472, 2475),
        "cost_to_report": (2507, 2508),
    },
    3: {
        "class_weight": (3100, 3101),
        "metric_for_a_brief": (3137, 3140),
        "kappa_of_two_raters": (3174, 3179),
        "what_changed": (3361, 3366),
        "rate_behind_a_judge": (3248, 3249),
        "split_to_use": (3285, 3287),
        "forecast_after_balancing": (3322, 3325),
        "narrower_corrected_rate": (3211, 3213),
        "saving_to_report": (3396, 3399),
        "accuracy_ceiling": (3433, 3434),
        "plain_or_balanced": (3470, 3471),
        "answer_for_a_client": (3507, 3512),
    },
}


def checkpoint(part: int | str, when: str = AFTER) -> "PaperForm":
    """A dozen questions on part 1, 2 or 3 of the course, marked when all have been answered.

    `when` is "before" or "after" the part's lessons. Each form can be handed in once.
    """
    from metricslab.checking.paper_form import PaperForm

    if journal.is_set_aside():
        raise ValueError("A solved copy keeps no answers. Open `checkpoints.ipynb` for this.")
    sitting = _sitting(part, when)
    return PaperForm(paper_of(sitting), partial(_advice, sitting))


def _sitting(part: int | str, when: str) -> Sitting:
    wanted, time = re.sub(r"^part|\s", "", str(part).strip().lower()), str(when).strip().lower()
    found = [p for p in PARTS if wanted in (str(p.number), "i" * p.number)]
    if not found:
        raise ValueError(f"The course has parts 1, 2 and 3, and no part {part!r:.60}.")
    if time not in (BEFORE, AFTER):
        raise ValueError(f'A checkpoint is taken "{BEFORE}" or "{AFTER}", not {when!r:.60}.')
    return Sitting(found[0], time)


def paper_of(sitting: Sitting) -> Paper:
    """Everyone gets the same questions, so that a class's marks can be compared."""
    forms, form = _FORMS[sitting.part.number], (BEFORE, AFTER).index(sitting.when)
    return Paper(sitting.id, {kind: BY_NAME[kind].question(s[form]) for kind, s in forms.items()})


def _advice(sitting: Sitting, marks: Mapping[str, Mark]) -> "Advice":
    from metricslab.checking.paper_form import Advice

    missed = defaultdict[str, dict[int, Mark]](dict)
    for number, (kind, mark) in enumerate(marks.items(), 1):
        if mark.verdict.status != "correct":
            missed[BY_NAME[kind].lesson][number] = mark
    score = f"{len(marks) - sum(map(len, missed.values()))} of {len(marks)} right."
    lead = _lead(sitting, has_gaps=bool(missed))
    text, items = [f"{score} {lead}"], []
    for lesson in sitting.part.lessons:
        if found := missed.get(lesson.topic):
            numbers = by_number(found)
            links = [to_lesson(lesson), *[to_drill(lesson)] * (sitting.when == AFTER)]
            names = dict.fromkeys(misconception(mark.verdict.mistakes) for mark in found.values())
            lines = [remedies()[name].line for name in names if name and name in remedies()]
            text.append(" ".join([f"- {'; or '.join(map(str, links))} ({numbers}).", *lines]))
            html = f"{', or '.join(link.html() for link in links)} ({numbers})."
            items.append(f"<li>{'<br>'.join([html, *map(escape, lines)])}</li>")
    html = f"<p><strong>{score}</strong> {lead}</p>" + f"<ul>{''.join(items)}</ul>" * bool(items)
    return Advice("\n".join(text), html)


def _lead(sitting: Sitting, *, has_gaps: bool) -> str:
    if sitting.when == BEFORE:
        if has_gaps:
            return "This is where you start from. These lessons teach what you missed:"
        return "You may know much of this part already. Try its exercises, to be sure."
    standing = Standing(journal.read(journal.location()).records)
    before = standing.checkpoints.get(sitting._replace(when=BEFORE))
    earlier = f"Before the lessons you had {sum(before.values())}. " if before else ""
    return earlier + ("What to revisit:" if has_gaps else "There is nothing to revisit.")
