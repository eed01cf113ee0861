"""No exercise's answer stands in what a learner can see around it.

This finds an answer that is written out. One that is put in other words, or drawn, takes a reader.
"""

import ast
import re
from collections.abc import Set

import nbformat
import pytest
from prose_checks import matches

from metricslab.authoring.lesson_source import exercise_in, notebook, notebook_path, source_cells
from metricslab.checking import Choice, Function, Goal, Number
from metricslab.exercises import COURSE

CELLS_BEFORE, CELLS_AFTER = 2, 3  # not counting other exercises, which are searched too
FOLD = re.compile(r"<details>.*?</details>", re.DOTALL)
NUMBER = re.compile(r"(?<![\w.,])[-−]?\d+(?:,\d{3})*(?:\.\d+)?%?(?!\w|\.\d)")
NOT_A_QUANTITY = re.compile(
    r"(?i)(?:lessons?|exercise) [\d.]+|\*(?:Unit|Optional).*minutes\*|\]\([^)]*\)|\[\d\d ·|<[^>]*>"
)
SMALL_WORDS = (
    "a an and are as at be by for from has have in is it its of on or that the their to when with"
)


def words(text):
    found = re.findall(r"[a-z]+|\d+(?:\.\d+)?", text.lower())
    return {word.removesuffix("s") for word in found if word not in SMALL_WORDS.split()}


def numbers_in_view(value, text):
    """Where it is written exactly, or to two digits or more. 0, 1 and 2 are everywhere."""
    for written in NUMBER.findall(NOT_A_QUANTITY.sub(" ", text)) if value not in (0, 1, 2) else []:
        number = float(written.replace(",", "").replace("−", "-").removesuffix("%"))
        is_rounding = ("." in written or "%" in written) and value != round(value)
        has_two_digits = len(re.sub(r"\D", "", written).lstrip("0")) > 1
        if matches(written, value) and (number == value or (is_rounding and has_two_digits)):
            yield written


def options_in_view(choice, name, text):
    """A right option whose own words, those that no wrong option has, are in the name or text."""
    picks = [choice.answer] if isinstance(choice.answer, str) else list(choice.answer)
    if not isinstance(choice.answer, str | Set):
        # Blanks are filled from a few common words, so it takes the whole sentence to tell.
        for sentence in re.split(r"(?<=[.?:])\s", choice.question):
            filled = re.sub(r"_{4,}", lambda _: picks.pop(0), sentence)
            if filled != sentence:
                yield from sentences_that_say(words(filled), text)
        return
    wrong = words(" ".join(option for option in choice.options if option not in picks))
    for pick in picks:
        own = words(pick) - wrong - words(choice.question)
        if own & words(name):
            yield name
        yield from (s for s in sentences_that_say(words(pick), text) if own & words(s))


def sentences_that_say(wanted, text):
    for sentence in re.split(r"(?<=[.?!])\s|\n\n|\n(?=[-#|])", text) if len(wanted) > 2 else []:
        if len(wanted & words(sentence)) >= 0.75 * len(wanted):
            yield " ".join(sentence.split())


def code_in_view(function, text):
    """The solution's whole body, whatever the spacing."""
    (code,) = re.findall(r"```python\n(.*?)```", function.worked, re.DOTALL)
    lines = [ast.unparse(line).removeprefix("return ") for line in ast.parse(code).body[-1].body]
    if all(re.sub(r"[\s()]", "", line) in re.sub(r"[\s()]", "", text) for line in lines):
        yield lines[-1]


def give_aways(exercise, name, text):
    if isinstance(exercise, Number):
        value = float(exercise.answer(exercise.data))
        return list(numbers_in_view(value, f"{name.replace('_', ' ')} {text}"))
    if isinstance(exercise, Goal):
        parts = exercise.example if isinstance(exercise.example, tuple) else [exercise.example]
        found = [list(numbers_in_view(p, text)) for p in parts if isinstance(p, int | float)]
        return [written for part in found for written in part] if all(found) else []
    if isinstance(exercise, Choice):
        return list(options_in_view(exercise, name, text))
    return list(code_in_view(exercise, text)) if isinstance(exercise, Function) else []


def printed(cell):
    """A cell's output as text. An explorer is there to be read, and a reveal waits for a click."""
    bundles = [o.get("data", {"text/plain": o.get("text", "")}) for o in cell.outputs]
    texts = [b["text/plain"] for b in bundles if "image/png" not in b and "text/plain" in b]
    is_live = "Explorer(" in cell.source or ".reveal()" in cell.source
    return "" if is_live else "\n".join(texts)


def in_view(lesson):
    """For each cell of the learner's notebook, its id and what shows after Run All."""
    solved = nbformat.read(notebook_path(lesson, solved=True), as_version=4)
    code = [cell for cell in solved.cells if cell.cell_type == "code"]
    for cell in notebook(lesson, solved=False).cells:
        if cell.cell_type != "code":
            yield cell.id, FOLD.sub("", cell.source)
        else:
            twin = code.pop(0)
            output = "" if exercise_in(lesson, twin.source) else printed(twin)
            yield cell.id, f"{cell.source}\n\n{output}"


def around(at, ids, texts):
    """The text on both sides of the question at this place, and the cell that answers it."""
    asking = {n + step for n, id in enumerate(ids) if id.startswith("exercise-") for step in (0, 1)}
    others = [n for n in range(len(ids)) if n not in asking]
    start = [n for n in others if n < at][-CELLS_BEFORE:][0]
    end = [n for n in others if n > at][:CELLS_AFTER][-1]
    return "\n\n".join(texts[start:at] + texts[at + 1 : end + 1])


@pytest.mark.parametrize("lesson", COURSE.all_lessons, ids=lambda lesson: lesson.name)
def test_no_answer_is_in_view(lesson):
    ids, texts = zip(*(pair for pair in in_view(lesson) if pair[1].strip()), strict=True)
    found, needless = {}, []
    for cell in source_cells(lesson):
        if cell.cell_type == "code" and (exercise := exercise_in(lesson, cell.source)):
            name = lesson.name_of(exercise)
            seen = give_aways(exercise, name, around(ids.index(f"exercise-{name}"), ids, texts))
            if "coincidence" not in cell.metadata and seen:
                found[f"{lesson.label(exercise)} {name}"] = seen
            elif "coincidence" in cell.metadata and not seen:
                needless.append(name)
    assert found == {}
    assert needless == [], "these are marked as coincidences, and have none"


SHARE = Number("share", "What share?", data=(5, 13), answer=lambda pair: pair[0] / pair[1])
WHY = Choice(
    "why",
    "Why is it so?",
    options=["The test rows leaked into training", "The model is very good"],
    answer="The test rows leaked into training",
)
BLANKS = Choice("b", "A miss lowers ____.", options=["recall", "precision"], answer=["recall"])
DOUBLE = Function(
    "double",
    "Double it.",
    answer=lambda x: 2 * x,
    cases=[(1,)],
    worked="```python\ndef double(x):\n    return 2 * x\n```",
)


@pytest.mark.parametrize(
    ("exercise", "name", "text", "is_given_away"),
    [
        (SHARE, "share", "So recall is 0.38.", True),
        (SHARE, "share", "recall 0.385\nprecision 0.9", True),
        (SHARE, "share", "It finds 38% of them.", True),
        (SHARE, "share", "A threshold of 0.4, or of 10.38, on 38 people.", False),
        (WHY, "why", "Here, some test rows have leaked into the training data.", True),
        (WHY, "leaked_rows", "", True),
        (WHY, "why", "The model is very good on the test rows.", False),
        (BLANKS, "b", "Each miss lowers the recall.", True),
        (BLANKS, "b", "Precision and recall are both shares.", False),
        (DOUBLE, "double", "y = (2*x)", True),
        (DOUBLE, "double", "y = 3 * x", False),
    ],
)
def test_the_search_finds_what_it_should(exercise, name, text, is_given_away):
    assert bool(give_aways(exercise, name, text)) == is_given_away
