"""Accounts of how a model was built and tested, each with one drawn leak or none."""

from random import Random
from typing import NamedTuple


class _Task(NamedTuple):
    aim: str
    case: str
    rows: str
    known_in_time: tuple[str, str]
    known_too_late: tuple[str, str]


_TASKS = [
    _Task(
        "A model is to predict, when a new patient arrives, whether they will need an operation.",
        "patient",
        "visits",
        ("the patient's temperature on arrival", "the patient's age"),
        ("the length of the stay in hospital", "the final bill for the stay"),
    ),
    _Task(
        "A model is to predict, when a new customer applies, whether their loan will be repaid.",
        "customer",
        "loans",
        ("the income on the application form", "the amount that is asked for"),
        ("the number of late payments on the loan", "the number of reminders sent about the loan"),
    ),
    _Task(
        "A model is to predict, on a course's first day, whether a new student will pass it.",
        "student",
        "enrolments",
        ("the student's marks at school", "the student's distance from the college"),
        ("the number of lessons attended on this course", "the mark for the course's last essay"),
    ),
    _Task(
        "A model is to predict, when a new customer orders, whether they will return the goods.",
        "customer",
        "orders",
        ("the price of the order", "the time of day of the order"),
        ("the size of the refund on the order", "the rating given after delivery"),
    ),
]


class Stage(NamedTuple):
    """An option, what was done, whether that leaks, and why it does or does not."""

    option: str
    told: str
    leaks: bool
    reason: str


def draw_experiment(random: Random) -> tuple[str, list[Stage]]:
    """The aim and the data, and four stages of the work."""
    task = random.choice(_TASKS)
    stages = [_features, _split, _columns, _choice]
    leaky = random.choice([*stages, None])
    opening = f"{task.aim} The data has many past {task.rows}, often several for one {task.case}."
    return opening, [stage(random, task, stage is leaky) for stage in stages]


def _features(random: Random, task: _Task, leaks: bool) -> Stage:
    feature = random.choice(task.known_too_late if leaks else task.known_in_time)
    reason = (
        f"In real use, {feature} is not yet known when the prediction is made."
        if leaks
        else f"In real use too, {feature} is known when the prediction is made."
    )
    return Stage("The new feature leaks", f"A new feature is added: {feature}.", leaks, reason)


def _split(random: Random, task: _Task, leaks: bool) -> Stage:
    share, option = random.choice([20, 25, 30]), "The split into training and test data leaks"
    if leaks:
        told = f"A random {share}% of the {task.rows} become the test data."
        reason = (
            f"One {task.case}'s {task.rows} can fall on both sides, so the model can do well by "
            f"recognising the {task.case}."
        )
    else:
        told = f"A random {share}% of the {task.case}s, with their {task.rows}, become test data."
        reason = f"Each {task.case} is on one side only, so the test is on new {task.case}s."
    return Stage(option, f"{told} The rest are training data.", leaks, reason)


def _columns(random: Random, task: _Task, leaks: bool) -> Stage:
    rows = "all the data" if leaks else "the training data"
    told = (
        f"The {random.choice([10, 20, 30])} columns that best match the labels in {rows} are kept."
    )
    reason = (
        "The test data's labels helped to choose the columns. That is a kind of learning."
        if leaks
        else "The columns were chosen from the training data alone, with no test label."
    )
    return Stage("The choice of columns leaks", told, leaks, reason)


def _choice(random: Random, task: _Task, leaks: bool) -> Stage:
    how = "accuracy on the test data" if leaks else "cross-validation result on the training data"
    told = f"Of {random.randint(12, 40)} models, the one with the best {how} is chosen."
    reason = (
        "The test data picked the winner, so part of the winner's test result is luck."
        if leaks
        else "The models were compared on training data, so the test data played no part."
    )
    return Stage("The choice of model leaks", told, leaks, reason)
