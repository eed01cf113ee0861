"""How many wrong answers the checker names, and how fast. docs/checker.md has the method."""

import json
import os
import re
import tempfile
import timeit
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from typing import Any
from unittest.mock import patch

import nbformat
from lesson_source import notebook
from nbclient import NotebookClient

from benchmarks import print_table
from metricslab.checking import Exercise, Function, Number, journal
from metricslab.exercises import COURSE, catalog

ANSWERS = Path(__file__).with_name("model_written_answers.jsonl")
SECONDS = 0.1
IMPORTS = "import math, numpy as np, metricslab as ml\nfrom metricslab.exercises import practice"
REPORT = "import json; print(json.dumps([Out[max(Out)].status, Out[max(Out)].mistakes]))"
NAMES = {e.id: lesson.name_of(e) for lesson in COURSE.lessons for e in lesson.exercises}

Answer = dict[str, str]


def cell_for(answer: Answer) -> str:
    """What a learner would run."""
    if answer["id"].startswith("practice/"):
        _, kind, seed = answer["id"].split("/")
        exercise = f"practice({kind!r}, seed={seed})"
    else:
        exercise = f"ex.{answer['id']}"
    if answer["how"] == "function":
        name = re.findall(r"^def (\w+)", answer["answer"], re.MULTILINE)[-1]
        return f"{answer['answer']}\n{exercise}.check({name})"
    typed = answer["answer"] if answer["how"] == "code" else repr(answer["answer"])
    return f"answer = {typed}\n{exercise}.check(answer)"


def verdicts(cells: list[str], answers: list[Answer]) -> Iterator[tuple[Answer, Any]]:
    """Run the cells in a kernel, with each answer after the first cell that checks its exercise."""
    page, reports = [nbformat.v4.new_code_cell(IMPORTS)], {}
    for cell in cells:
        page.append(nbformat.v4.new_code_cell(cell))
        for number, answer in enumerate(answers):
            if f"{NAMES.get(answer['id'], answer['id'])}.check(" in cell and number not in reports:
                page += map(nbformat.v4.new_code_cell, [cell_for(answer), REPORT])
                reports[number] = page[-1]
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(nbformat.v4.new_notebook(cells=page)).execute(cwd=folder)
    for number, report in reports.items():
        yield answers[number], json.loads(report.outputs[0].text)


def every_verdict() -> Iterator[tuple[Answer, Any]]:
    answers = list(map(json.loads, ANSWERS.read_text(encoding="utf-8").splitlines()))
    for lesson in COURSE.lessons:
        cells = notebook(lesson, solved=False).cells
        yield from verdicts([cell.source for cell in cells if cell.cell_type == "code"], answers)
    practised = [answer for answer in answers if answer["id"].startswith("practice/")]
    yield from verdicts([f"# {answer['id']}.check(" for answer in practised], practised)


def outcomes() -> Iterator[tuple[str, bool]]:
    for answer, (status, mistakes) in every_verdict():
        kind = "functions" if answer["how"] == "function" else "numbers"
        yield f"{answer['intent'].title()} {kind} that pass", status == "correct"
        if answer["intent"] == "wrong":
            yield f"Wrong {kind} that are named", bool(mistakes)
    random = Random(0)
    for exercise in (e for e in catalog().values() if isinstance(e, Number)):
        right = exercise.answer(exercise.data)
        is_share = isinstance(right, float) and 0 <= right <= 1
        for _ in range(20):
            guess = round(random.random(), 2) if is_share else random.randint(0, round(2 * right))
            if (verdict := exercise.check(guess)).status != "correct":
                yield "Random wrong numbers that are named", bool(verdict.mistakes)


def shares() -> Iterator[tuple[object, ...]]:
    counts = Counter(outcomes())
    for row in sorted({row for row, _ in counts}):
        given = counts[row, True] + counts[row, False]
        yield row, f"{counts[row, True]} of {given}", f"{counts[row, True] / given:.1%}"


def first_check(exercise: Exercise, answer: object) -> float:
    """Seconds on a fresh copy, which has derived nothing yet."""
    return min(timeit.repeat(lambda: replace(exercise).check(answer), number=1, repeat=5))


def times() -> Iterator[tuple[object, ...]]:
    for kind, answer in [(Number, 0.12345), (Function, lambda *_: 0.12345)]:
        seconds = [first_check(e, answer) for e in catalog().values() if isinstance(e, kind)]
        cells = [f"{1000 * figure:.0f} ms" for figure in (median(seconds), max(seconds))]
        yield kind.__name__, *cells, f"{max(seconds) / SECONDS:.0%} of {SECONDS} s"


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch, patch.dict(os.environ):
        os.environ[journal.VARIABLE] = str(Path(scratch, "progress.jsonl"))
        print_table(["A first wrong answer", "Median", "Slowest", "Of the target"], times())
        print_table(["Answers", "Count", "Share"], shares())
