"""The checker as a classifier of causes, and its speed. docs/checker.md has the method."""

import json
import os
import re
import tempfile
import timeit
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple
from unittest.mock import patch

import nbformat
from nbclient import NotebookClient

import metricslab as ml
from benchmarks import print_table
from metricslab.authoring.lesson_source import notebook
from metricslab.checking import Exercise, Function, Number, journal
from metricslab.exercises import COURSE, catalog

ANSWERS = Path(__file__).with_name("model_written_answers.jsonl")
SECONDS = 0.1
IMPORTS = "import math, numpy as np, metricslab as ml\nfrom metricslab.exercises import practice"
REPORT = """import json
verdict = Out[max(Out)]
causes = [getattr(name, "id", name) for name in verdict.mistakes]
is_fact = verdict.is_attempt and bool(verdict.sure_mistakes)
print(json.dumps([verdict.status == "correct", causes, is_fact, len(str(verdict).split())]))"""
NAMES = {e.id: lesson.name_of(e) for lesson in COURSE.all_lessons for e in lesson.exercises}

Answer = dict[str, Any]


class Result(NamedTuple):
    """An answer's `intent` is "right", "guess" or a kind of error. `true` names its cause."""

    intent: str
    is_function: bool
    true: list[str]
    passes: bool
    causes: list[str]
    is_fact: bool
    words: int

    @property
    def is_named(self) -> bool:
        return bool(set(self.causes) & set(self.true))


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


def verdicts(cells: list[str], answers: list[Answer]) -> Iterator[Result]:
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
        answer = answers[number]
        label = answer["intent"], answer["how"] == "function", answer.get("true", [])
        yield Result(*label, *json.loads(report.outputs[0].text))


def every_verdict() -> Iterator[Result]:
    answers = list(map(json.loads, ANSWERS.read_text(encoding="utf-8").splitlines()))
    for lesson in COURSE.all_lessons:
        cells = notebook(lesson, solved=False).cells
        yield from verdicts([cell.source for cell in cells if cell.cell_type == "code"], answers)
    practised = [answer for answer in answers if answer["id"].startswith("practice/")]
    yield from verdicts([f"# {answer['id']}.check(" for answer in practised], practised)


def share(row: str, hits: list[bool], floor: float = 0, ceiling: float = 1) -> tuple[str, ...]:
    value, (low, high) = sum(hits) / len(hits), ml.wilson_interval(sum(hits), len(hits))
    figures = row, f"{sum(hits)} of {len(hits)}", f"{value:.1%}", f"{low:.0%} to {high:.0%}"
    if (floor, ceiling) == (0, 1):
        return *figures, "", ""
    target = f"over {floor:.0%}" if floor else f"under {ceiling:.0%}"
    return *figures, target, "yes" if (value > floor if floor else value < ceiling) else "NO"


def shares(results: list[Result]) -> Iterator[tuple[str, ...]]:
    right = [r for r in results if r.intent == "right" and not r.is_function]
    wrong = [r for r in results if r.intent != "right" and not r.is_function]
    real = [r for r in wrong if r.intent != "guess"]
    yield share("Precision of facts", [r.is_named for r in wrong if r.is_fact], floor=0.97)
    yield share("Precision of questions", [r.is_named for r in wrong if r.causes and not r.is_fact])
    yield share("Recall", [r.is_named for r in real], floor=0.75)
    yield share("Recall, by facts alone", [r.is_named and r.is_fact for r in real])
    guesses = [bool(r.causes) for r in wrong if r.intent == "guess"]
    yield share("Guesses given a cause", guesses, ceiling=0.2)
    yield share("Right numbers that pass", [r.passes for r in right], floor=0.98)
    yield share("Wrong numbers that pass", [r.passes for r in wrong])
    functions = [r for r in results if r.is_function]
    faulty = [r for r in functions if r.intent != "right"]
    yield share("Wrong functions given a cause", [bool(r.causes) for r in faulty])
    yield share("Wrong functions that pass", [r.passes for r in faulty])
    yield share("Right functions that pass", [r.passes for r in functions if r.intent == "right"])


def lengths(results: list[Result]) -> Iterator[tuple[object, ...]]:
    for kind, is_function, target in [("number", False, "25, 60"), ("function", True, "")]:
        words = [r.words for r in results if not r.passes and r.is_function == is_function]
        yield f"A wrong {kind}", f"{median(words):g}", max(words), target


def first_check(exercise: Exercise, answer: object) -> float:
    """Seconds on a fresh copy, which has derived nothing yet."""
    return min(timeit.repeat(lambda: replace(exercise).check(answer), number=1, repeat=5))


def times() -> Iterator[tuple[object, ...]]:
    long_sum = "2 * (6/9) * (6/7) / (6/9 + 6/8)"
    for row, kind, answer in [
        ("A number", Number, 0.12345),
        ("A sum of nine numbers", Number, long_sum),
        ("A function", Function, lambda *_: 0.12345),
    ]:
        seconds = [first_check(e, answer) for e in catalog().values() if isinstance(e, kind)]
        cells = [f"{1000 * figure:.0f} ms" for figure in (median(seconds), max(seconds))]
        yield row, *cells, f"{max(seconds) / SECONDS:.0%} of {SECONDS} s"


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch, patch.dict(os.environ):
        os.environ[journal.VARIABLE] = str(Path(scratch, "progress.jsonl"))
        print_table(["A first wrong answer", "Median", "Slowest", "Of the target"], times())
        results = list(every_verdict())
        print_table(["Answers", "Count", "Share", "95% interval", "Target", "Met"], shares(results))
        print_table(["Words in the reply to", "Median", "Longest", "Target"], lengths(results))
