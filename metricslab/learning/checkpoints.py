"""A checkpoint's questions, which are stored as data so that everyone always gets the same."""

import math

from metricslab.checking import Choice, Distractor, Mistake, Number, Step
from metricslab.checking.arithmetic import over, parsed
from metricslab.checking.assessment import Assessment
from metricslab.learning.course import Checkpoint, Course
from metricslab.learning.course_files import Table


def assessment_of(course: Course, checkpoint: Checkpoint) -> Assessment:
    questions = {}
    for id in (id for id, one in course.checkpoint_of.items() if one == checkpoint):
        _, number, when, kind = id.split("/")
        stored = course.built_in.checkpoint_files[int(number)]
        questions[kind] = _question(course, id, stored[kind][when])
    return Assessment(questions)


def _question(course: Course, id: str, table: Table) -> Number | Choice:
    def name(wrong: Table) -> str:
        return course.misconceptions[wrong["id"]] if "id" in wrong else wrong.get("slip", "")

    def mistake(wrong: Table) -> Mistake:
        value = over(*wrong["over"]) if "over" in wrong else wrong["value"]
        return Mistake(name(wrong), lambda _: value, wrong["feedback"])

    words = {key: table[key] for key in ("question", "worked", "why", "digits") if key in table}
    if options := table.get("options", {}).values():
        (answer,) = (option["text"] for option in options if "feedback" not in option)
        wrong = [Distractor(o["text"], o["feedback"], name(o)) for o in options if "feedback" in o]
        return Choice(
            id, options=[o["text"] for o in options], answer=answer, mistakes=wrong, **words
        )
    steps: dict[str, Step] = {}
    for key, step in table["steps"].items():
        value, after = parsed(step["sum"], steps), [steps[one] for one in step.get("after", [])]
        bounds, whole = tuple(step.get("bounds", (-math.inf, math.inf))), step.get("whole", False)
        steps[key] = Step(step["question"], value, bounds=bounds, whole=whole, after=after)
    return Number(
        id,
        data=None,
        answer=lambda _: table["answer"],
        mistakes=list(map(mistake, table["mistakes"].values())),
        working=lambda _: [steps[last] for last in table["workings"]],
        **words,
    )
