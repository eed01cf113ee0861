"""The primer: wrong answers, goals and practice, worked out from the questions."""

from operator import ge, gt, lt

import numpy as np
from lesson_checks import on_practice, wrong_answers

from metricslab.exercises import primer as ex

EXAMPLE = "numbers from an earlier example"


def meetings(compare, ours, theirs):
    return sum(compare(a, b) for a in ours for b in theirs)


test_wrong_answers = wrong_answers(
    (ex.primer_powers, 5 * 2 + 2 * 3, "product_for_power", "a number times itself"),
    (ex.primer_powers, 5 ^ 2 + 2 ^ 3, "caret_for_power", "it is not a power"),
    (ex.primer_count_rises, lambda b, a: sum(map(ge, a, b)), "ties_counted", "stayed the same"),
    (ex.primer_count_rises, lambda b, a: sum(map(lt, a, b)), "comparison_reversed", "went down"),
    (ex.primer_count_wins, lambda a, b: sum(map(gt, a, b)), "zip_for_every_pair", "one opponent"),
    (ex.primer_count_wins, lambda a, b: meetings(ge, a, b), "ties_counted", "draw as a win"),
    (ex.primer_mean_of_group, lambda a, p: a[p].mean(), "positions_for_mask", "as positions"),
    (
        ex.primer_mean_of_group,
        lambda a, p: a[p == 1].sum() / len(a),
        "divided_by_everyone",
        "not only",
    ),
    (ex.primer_mean_of_group, lambda a, p: a[p == 1].sum(), "sum_for_mean", "total of their ages"),
    (ex.primer_share_of_a_share, 0.4 + 0.3, "shares_added_for_multiplied", "adds the two shares"),
    (ex.primer_share_of_a_share, 0.3, "group_share_as_whole", "whole town"),
    (ex.primer_two_alarms, 0.3 * 0.3, "complement", "that both fail"),
    (ex.primer_two_alarms, 0.7 * 0.7, "both_for_at_least_one", "One is enough"),
    (ex.primer_two_alarms, 1 - (0.3 + 0.3), "chances_added", "multiply them"),
    (ex.primer_from_odds, 0.25, "odds_for_share", "the odds again"),
    (ex.primer_from_odds, 1 / (1 + 0.25), "complement", "train is on time"),
    (ex.primer_from_odds, 0.25 / (1 - 0.25), "odds_probability_exchanged", "the other way"),
    (ex.primer_share_of_a_share, "0.5*0.1", EXAMPLE, "the tennis players"),
    (ex.primer_two_alarms, 0.75, EXAMPLE, "the two coins"),
    (ex.primer_from_odds, "1.5/2.5", EXAMPLE, "the bag of balls"),
)


@on_practice
def test_square_plus_cube(q):
    a, b = map(int, q.numbers("# squared, plus # cubed"))
    q.accepts(a * a + b * b * b)
    q.diagnoses(a ^ 2 + b ^ 3, "caret_for_power")


@on_practice
def test_line_that_counts(q):
    marks = {"before": [5] * 7, "after": [6, 4, 4, 5, 5, 5, 5]}
    counts = {"went up": 1, "went down": 2, "did not go up": 6, "did not go down": 5}
    (change,) = q.words("that ([a-z ]+), for these")
    (line,) = (option for option in q.bullets if eval(option, marks) == counts[change])
    q.accepts(line)
    if " > " in line:
        q.diagnoses(line.replace(" > ", " >= "), "ties_counted")


@on_practice
def test_team_wins(q):
    ours, theirs = (q.numbers(rf"{team} = \[(.*?)\]") for team in ("ours", "theirs"))
    q.accepts(meetings(gt, ours, theirs))
    q.diagnoses(sum(map(gt, ours, theirs)), "zip_for_every_pair")
    q.diagnoses(meetings(ge, ours, theirs), "ties_counted")
    q.diagnoses(meetings(lt, ours, theirs), "comparison_reversed")


@on_practice
def test_pick_from_an_array(q):
    values, group = q.words(r"(\w+) = np.*\n(\w+) = np")
    arrays = {values: np.array([1, 10, 100, 1000, 10000]), group: np.array([0, 0, 1, 1, 1])}
    chosen = [1, 10] if "did not" in q.text else [100, 1000, 10000]
    wanted = sum(chosen) / (len(chosen) if "the mean of" in q.text else 1)
    (line,) = (option for option in q.bullets if eval(option, arrays) == wanted)
    q.accepts(line)
    q.diagnoses(q.option("^[^=]*$"), "positions_for_mask")


@on_practice
def test_part_of_a_group(q):
    group, part = (percent / 100 for percent in q.numbers("#%.*?#%"))
    q.accepts(group * part)
    q.diagnoses(part, "group_share_as_whole")


@on_practice
def test_one_of_two_works(q):
    first, second = (1 - fails for fails in q.numbers()[:2])
    q.accepts(first + second - first * second)
    q.diagnoses(first * second, "both_for_at_least_one")
    q.diagnoses((1 - first) * (1 - second), "complement")


@on_practice
def test_odds_to_probability(q):
    odds = q.numbers()[0]
    q.accepts(1 - 1 / (1 + odds))
    q.diagnoses(odds / (1 - odds), "odds_probability_exchanged")
