"""Goals, hints, solutions, forms, and what holds of every kind of exercise."""

import copy
import pickle

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import metricslab as ml
from metricslab.checking import Choice, Condition, Function, Goal, Number, Verdict, journal
from metricslab.checking.markup import to_html, to_text


def number(id="n", **teaching):
    return Number(id, "How many?", data=3, answer=lambda n: 2 * n, **teaching)


def perfect_threshold(**changes):
    at = ml.sweep([0, 1, 1], [0.2, 0.6, 0.9]).at
    conditions = [
        Condition(lambda t: at(t).fp == 0, lambda t: f"{t} is too low.", 0.2, "too low"),
        Condition(lambda t: ml.f1(at(t)) == 1, "Too high.", 0.7),
    ]
    return Goal("g", "Reach F1 = 1.", **{"conditions": conditions, "example": 0.5} | changes)


def events(path):
    return [record.event for record in journal.read(path).records]


def test_any_answer_with_the_property_meets_a_goal():
    goal = perfect_threshold()
    assert {goal.check(t).status for t in (0.2001, 0.4, "0,5", 0.6)} == {"correct"}
    assert (goal.check(0.2).feedback, goal.check(0.2).mistakes) == ("0.2 is too low.", ("too low",))
    assert (goal.check(0.61).feedback, goal.check(0.61).mistakes) == ("Too high.", ())
    assert "One answer that works is `0.5`." in str(goal.solution())


def test_a_goal_passes_on_its_readers_message():
    assert "could not convert" in str(perfect_threshold(read=float).check("x"))


def test_a_goal_records_what_it_read_not_the_object(progress_file):
    slider = type("Slider", (), {"value": 0.1})()
    goal = perfect_threshold(read=lambda answer: answer.value)
    goal.check(slider)
    slider.value = 0.15
    goal.check(slider)
    assert [record.answer for record in journal.read(progress_file).records] == ["0.1", "0.15"]


def test_a_goals_flaws():
    assert perfect_threshold().flaws() == []
    assert "The right answer gets" in perfect_threshold(example=0.1).flaws()[0]
    never_fails = [Condition(lambda t: True, "Never said.", 0.1)]
    assert "condition 1" in perfect_threshold(conditions=never_fails).flaws()[0]


def test_hints_come_in_steps_and_stop_at_the_last(progress_file):
    exercise = number(hints=["First.", "Second."])
    assert str(exercise.hint()) == "Hint 1 of 2. First.\n\nAsk again for the next."
    for _ in range(2):
        assert "First.\n\nHint 2 of 2. Second.\n\nAfter this" in str(exercise.hint())
    assert events(progress_file) == ["hint", "hint"]
    assert "no hints" in str(number().hint())
    assert "Hint 1 of 1. Only." in str(number(hints="Only.").hint())


def test_a_wrong_answer_points_to_the_hints_until_one_is_taken():
    exercise = number(hints=["First."])
    assert ".hint()" in str(exercise.check(1))
    assert ".hint()" not in str(exercise.check(6)) + str(number().check(1))
    exercise.hint()
    assert ".hint()" not in str(exercise.check(1))


def test_a_notebook_has_buttons_in_place_of_that_pointer_and_a_way_back_from_a_hint():
    exercise = number(hints=["First."])
    assert ".hint()" not in exercise.check(1)._repr_html_()
    assert ".check(...)" in exercise.hint()._repr_html_()


def test_a_verdict_is_plain_data():
    verdict = number(why="Twice 3.").check(6)
    assert verdict == Verdict("correct", "Twice 3.") == copy.deepcopy(verdict)
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_the_same_slip_run_again_is_one_record_wherever_it_lies_in_memory(progress_file):
    slips = [(n for n in [6]) for _ in range(2)]
    for slip in slips:
        Goal(
            "g", "?", read=lambda a: a, conditions=[Condition(callable, "No.", 0)], example=len
        ).check(slip)
    assert events(progress_file) == ["wrong"]


def test_the_solution_ends_on_the_computed_answer(progress_file):
    assert str(number(worked="Double it.").solution()) == "Solution. Double it.\n\nThe answer is 6."
    third = Number("t", "?", data=3, answer=lambda n: 1 / n)
    assert str(third.solution()).endswith("The answer is 0.333.")
    assert events(progress_file) == ["solution", "solution"]


def test_a_learners_text_stays_text():
    html = number().check("<b>x</b> `y` **z** $a_b$")._repr_html_()
    assert "&lt;b&gt;x&lt;/b&gt; 'y' **z** $a_b$" in html
    assert "mathjax_ignore" in html


def test_markup():
    text = "A **b** *c* `<d>` 2 * 3 * 4\n\n- e\n- f\n\n"
    text += "```python\nif a < *b*:\n\n  g\n```\n\n| | h |\n|--|--|\n| i | 1 |"
    html = to_html(text)
    for piece in [
        "A <strong>b</strong> <em>c</em> <code>&lt;d&gt;</code> 2 * 3 * 4</p>",
        "<li>e</li>\n<li>f</li>\n</ul>",
        ">if a &lt; *b*:\n\n  g\n</code></pre>",
    ]:
        assert piece in html
    assert [html.count(tag) for tag in ("<p ", "<tr>", "<th ", "<td ")] == [1, 2, 2, 2]
    assert ">h</th>" in html
    assert ">1</td>" in html
    assert to_text(text).startswith("A b c `<d>` 2 * 3 * 4\n\n- e\n- f\n\nif a < *b*:")


class Hostile:
    def _fail(self, *_):
        raise RuntimeError

    __repr__ = __eq__ = __float__ = __iter__ = __getattr__ = _fail


KINDS = [
    number(),
    perfect_threshold(),
    Choice("c", "?", options=["up", "down"], answer="up"),
    Choice("s", "?", options=["up", "down"], answer={"up"}),
    Choice("b", "?", options=["up", "down"], answer=["up", "down"]),
    Function("f", "?", answer=lambda x: x + 1, cases=[(1,), (2,)]),
]
ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.complex_numbers()
    | st.decimals()
    | st.text(st.characters())
    | st.binary()
    | st.just(...),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(ANYTHING)
def test_no_answer_makes_a_check_raise(answer):
    for exercise in KINDS:
        for given_answer in (answer, lambda x: answer):
            verdict = exercise.check(given_answer)
            assert verdict.status != "correct" or not callable(given_answer)
            assert len(verdict._repr_html_().encode()) < 10_000


def test_nor_does_an_object_that_fights_back_or_contains_itself():
    loop = []
    loop.append(loop)
    for exercise in KINDS:
        for answer in (Hostile(), loop, [0] * 10**6, "x" * 10**7, iter(int, 1)):
            assert exercise.check(answer).status in ("wrong", "error")
