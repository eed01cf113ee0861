"""The lesson's sums, as steps that a learner can be led through."""

from collections.abc import Collection, Iterable, Sequence

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import Term, given
from metricslab.exercises.many_classes.mistakes import ClassRates
from metricslab.exercises.shared.from_counts import count, share, total


def _classes(matrix: ml.ConfusionMatrix) -> list[tuple[object, ml.Counts]]:
    return [(label, matrix.one_vs_rest(label)) for label in matrix.labels]


def class_recall(matrix: ml.ConfusionMatrix, label: str, story: ml.Story) -> Step:
    """The row, and then its diagonal cell."""
    c, row = matrix.one_vs_rest(label), matrix.table[matrix.labels.index(label)]
    real = count(f"How many {story.items} really are {story.positives}?", total(row))
    found = count(f"How many of the {story.positives} did the model find?", c.tp, after=[real])
    return share(f"What share of the {story.positives} did the model find?", found / real)


def column_share(matrix: ml.ConfusionMatrix, row: int, column: int) -> Step:
    """The column, and then one cell of it."""
    truth, said = matrix.labels[row], matrix.labels[column]
    whole = count(f"How many items were called “{said}”, in all?", total(matrix.table[:, column]))
    which = f"of the items called “{said}” are really “{truth}”?"
    cell = count(f"How many {which}", matrix.table[row, column], after=[whole])
    return share(f"What share {which}", cell / whole)


def erased_text(matrix: ml.ConfusionMatrix, row: int, column: int) -> Step:
    """The same, in the words of the page blocks."""
    question = "How many blocks were called horizontal lines, in all?"
    erased = count(question, total(matrix.table[:, column]))
    question = "How many blocks of text were called horizontal lines?"
    text = count(question, matrix.table[row, column], after=[erased])
    return share("What share of the erased blocks are text?", text / erased)


def weighted_precision(matrix: ml.ConfusionMatrix) -> Step:
    """Each precision counts by its support."""
    parts = [
        Step(f"What is support × precision for “{label}”?", given(c.positives) * c.tp / c.flagged)
        for label, c in _classes(matrix)
    ]
    added = Step("What is the total of support × precision, for all the classes?", total(parts))
    question = "What is the total of support × precision, divided by the number of items?"
    return share(question, added / matrix.table.sum())


def macro_f1(rates: ClassRates, labels: Sequence[str]) -> Step:
    """An F1 for each class, and then the mean."""
    f1s = [
        share(f"What is the F1 of “{label}”?", 2 * given(p) * r / (given(p) + r))
        for label, p, r in zip(labels, *rates, strict=True)
    ]
    return share("What is the plain mean of the F1s?", total(f1s) / len(f1s))


def _right_by_chance(matrix: ml.ConfusionMatrix, named: Iterable[Term]) -> Term:
    """`named` is the share of the predictions that name each class."""
    question = "After shuffling, how many real “{0}” items are called “{0}”, on average?"
    return total(
        Step(question.format(label), c.positives * part)
        for (label, c), part in zip(_classes(matrix), named, strict=True)
    )


def chance_agreement(matrix: ml.ConfusionMatrix) -> Step:
    """Each row's total, times its column's share of the predictions."""
    named = [
        share(f"What share of the predictions say “{label}”?", given(c.flagged) / c.total)
        for label, c in _classes(matrix)
    ]
    question = "After shuffling, how many items are right in all, on average?"
    right = Step(question, _right_by_chance(matrix, named))
    return share("What share of the items are right after shuffling?", right / matrix.table.sum())


def shuffled_cards(matrix: ml.ConfusionMatrix) -> Step:
    """The same for cats and dogs, where the question gives the share of “cat” cards."""
    cat, dog = matrix.one_vs_rest("cat"), matrix.one_vs_rest("dog")
    question = "How many {}s get the right card, on average?".format
    cats = Step(question("cat"), cat.positives * (given(cat.flagged) / cat.total))
    dog_cards = share("What share of the cards say “dog”?", given(dog.flagged) / dog.total)
    dogs = Step(question("dog"), dog.positives * dog_cards)
    right = Step(question("photograph"), cats + dogs)
    return share("What share of the photographs get the right card?", right / cat.total)


def macro(name: str, matrix: ml.ConfusionMatrix, *, done: Collection[str] = ()) -> Step:
    """Macro "precision" or "recall". The question fills in the classes that are `done`."""
    table = matrix.table.T if name == "precision" else matrix.table
    size_of = {
        "precision": "How many times was “{}” predicted?",
        "recall": "How many items really are “{}”?",
    }[name]
    shares: list[Term] = []
    for label, tp, line in zip(matrix.labels, table.diagonal(), table, strict=True):
        if label in done:
            shares.append(tp / total(line))
        else:
            whole = count(size_of.format(label), total(line))
            shares.append(share(f"What is the {name} of “{label}”?", tp / whole))
    return share(f"What is the mean of the classes' {name}s?", total(shares) / len(shares))


def kappa(matrix: ml.ConfusionMatrix) -> list[Step]:
    """How far from chance towards perfect: in shares, or in items."""
    size, right = matrix.table.sum(), given(matrix.table.trace())
    by_chance = _right_by_chance(matrix, [given(c.flagged) / size for _, c in _classes(matrix)])
    chance = share("What is the chance agreement?", by_chance / size)
    accuracy = share("What is the accuracy?", right / size, after=[chance])
    lead = Step("What is accuracy − chance agreement?", accuracy - chance)
    room = Step("What is 1 − chance agreement?", 1 - chance)
    shuffled = Step("After shuffling, how many items are right in all, on average?", by_chance)
    question = "What is (accuracy − chance agreement) / (1 − chance agreement)?"
    return [
        Step(question, lead / room, bounds=(-1, 1)),
        Step("What is kappa?", (right - shuffled) / (size - shuffled), bounds=(-1, 1)),
    ]
