"""A learner's function is watched as it runs, and its slips of Python are named."""

import math
import sys
from collections import deque
from textwrap import indent

import numpy as np
import pandas as pd
import polars as pl
import pytest

from metricslab.checking import Function, tracer

CASES = [
    ([1, 1, 0], [1, 0, 0]),
    ([0, 1, 0, 1], [0, 1, 1, 1]),
    ([0, 1, 1, 0, 1], [1, 1, 0, 0, 0]),
    ([1, 0, 0, 0, 1, 1, 0], [1, 0, 0, 1, 1, 1, 0]),
]
LOOP = "n = 0\nfor x, y in zip(a, b):\n"


def agreement(a, b):
    return sum(x == y for x, y in zip(a, b, strict=True)) / len(a)


def check(body, inputs="lists"):
    names = {"np": np, "math": math}
    exec(f"def agree(a, b):\n{indent(body, '    ')}", names)
    return Function("f", "?", answer=agreement, cases=CASES, inputs=inputs).check(names["agree"])


@pytest.mark.parametrize(
    ("body", "slip"),
    [
        (f"{LOOP}    n += x == y\n    return n / len(a)", "a return inside the loop"),
        (f"{LOOP}    n =+ (x == y)\nreturn n / len(a)", "a loop that keeps only its last item"),
        (f"{LOOP}    n += x == y\nreturn n / 3", "a fixed number for the length"),
        (f"{LOOP}    n += x == y\nreturn n", "an operation left out"),
        (f"{LOOP}    n += x != y\nreturn n / len(a)", "one minus the value"),
        (f"{LOOP}    n += x == y\nreturn len(a) / n", "two numbers the wrong way round"),
        (f"{LOOP}    n += x == y\nreturn str(n / len(a))", "the wrong kind of value"),
        (f"{LOOP}    m += x == y\nreturn m / len(a)", "a name that does not exist"),
        (f"{LOOP}    n += x == y\nreturn n / a", "the wrong kind of value"),
        (f"{LOOP}    n += x == y\nreturn n / length(a)", "a name that does not exist"),
        (
            "return sum(a[i] == b[i] for i in range(1, len(a))) / len(a)",
            "a loop that skips an item",
        ),
        ("return sum(a[i] == b[i] for i in range(9)) / len(a)", "an index that does not fit"),
        ("return sum(a(i) == b(i) for i in range(3))", "round brackets after what is no function"),
        ("return sum(x == y for x, y in (a, b))", "the wrong number of names to unpack into"),
        ("return sum(a) / len(a)", "an argument left unused"),
        ("return agree(a, b)", "an endless loop"),
        ("return sum(a == b) / len(a)", "numpy's rules used on a list"),
    ],
)
def test_a_slip_of_code_is_named(body, slip):
    assert check(body).mistakes == (slip,)


def test_a_function_must_work_on_the_kind_of_input_that_is_named():
    on_arrays, on_lists = (
        "return (a == b).mean()",
        "return list(map(int.__eq__, a, b)).count(True) / len(a)",
    )
    assert [check(on_arrays, kind).status for kind in ("arrays", None)] == ["correct"] * 2
    assert [check(on_lists, kind).status for kind in ("lists", None)] == ["correct"] * 2
    assert check(on_arrays, "lists").mistakes == ("numpy's rules used on a list",)
    assert check(on_lists, "arrays").mistakes == ("a list's rules used on an array",)


@pytest.mark.parametrize("result", ["round(n / len(a), 3)", "100 * n / len(a)"])
def test_a_right_result_in_the_wrong_form_is_not_an_attempt(result, progress_file):
    assert str(check(f"{LOOP}    n += x == y\nreturn {result}")).startswith("Not marked yet.")
    assert not progress_file.exists()


def test_a_failure_shows_its_variables_and_what_it_printed_as_text():
    verdict = check(f"{LOOP}    n += x + y\n    print('<b>', n, '```')\nreturn n / 7")
    assert verdict.mistakes == ()
    assert str(verdict).endswith(
        "Your variables ended as:\n\nn = 3\nx = 0\ny = 0\n\n"
        "It printed:\n\n<b> 2 '''\n<b> 3 '''\n<b> 3 '''"
    )
    assert "&lt;b&gt; 2" in verdict._repr_html_()


@pytest.mark.parametrize(
    "body",
    [
        "i = 0\nwhile i < len(a):\n    print(i)",
        "while True: pass",
        "while True:\n    try:\n        a[9]\n    except:\n        pass",
        "for x in a:\n    a.append(x)",
        "def more():\n    while True:\n        yield 1\nreturn sum(more())",
    ],
)
def test_an_endless_loop_is_stopped(body, monkeypatch):
    monkeypatch.setattr(tracer, "SECONDS_ALLOWED", 0.05)
    verdict = check(body)
    assert (verdict.status, verdict.mistakes) == ("error", ("an endless loop",))
    assert ("It began by printing:\n\n0\n0\n" in str(verdict)) == ("print" in body)
    assert len(verdict.feedback) < 1000


def test_a_debugger_gets_its_tracer_back():
    before = sys.gettrace()
    sys.settrace(debugger := lambda *_: None)
    try:
        check("return 1 / 0")
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(before)


@pytest.mark.parametrize("container", [list, tuple, deque, np.array, pd.Series, pl.Series, iter])
def test_a_right_result_passes_in_any_container(container):
    exercise = Function("f", "?", answer=lambda a, b: [2 * x for x in a], cases=CASES)
    assert exercise.check(lambda a, b: container([2 * x for x in a])).status == "correct"
    assert exercise.check(lambda a, b: container([2 * x for x in b])).status == "wrong"
