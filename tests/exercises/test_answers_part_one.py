"""The practice questions of Part I and the primer, answered from their text alone."""

import math
import re

import numpy as np
import pytest
from sklearn import metrics

from metricslab.exercises import practice

SEEDS = range(6)
SOLVERS = {}


def solves(mistake):
    """The function gives the right answer, and one that has this mistake or else None."""

    def register(solver):
        SOLVERS[solver.__name__] = solver, mistake

    return register


def numbers(text):
    return [float(n.replace(",", "")) for n in re.findall(r"(?<!\w)\d+(?:[.,]\d+)*", text)]


def lists(text):
    return [numbers(inside) for inside in re.findall(r"\[([\d., ]+)\]", text)]


def options(text):
    return re.findall(r"^- (.*)", text.rpartition("\n\n")[2], re.MULTILINE)


def table(text):
    """The headings, and then the rows."""
    lines = [line for line in text.split("\n") if line.startswith("|") and "--" not in line]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]


def models(text):
    return {name: numbers(" ".join(cells)) for name, *cells in table(text)[1:]}


def cells(text):
    """A confusion matrix in any layout, by truth and prediction."""
    top, *rows = table(text)
    found = {}
    for side, *counts in rows:
        for heading, count in zip(top[1:], counts, strict=True):
            axes = dict([side.split(), heading.split()])
            found[axes["really"], axes["called"]] = int(count)
    return found


def best_and_lure(scores, looks):
    best, lure = max(scores, key=scores.get), max(looks, key=looks.get)
    return best, lure if looks[lure] > looks[best] else None


@solves("the flagged counted as the unflagged")
def left_unflagged(text):
    total, flagged = numbers(text)
    return total - flagged, flagged


@solves("everyone counted as flagged")
def flags_in_a_list(text):
    (y_pred,) = lists(text)
    return y_pred.count(1), len(y_pred)


@solves("scored on the training data")
def data_to_measure_on(text):
    (unseen,) = re.findall(r"(Set .) has .*(?:set aside|after training|left out)", text)
    return unseen, "All three sets"


@solves("scored on the training data")
def best_on_new_cases(text):
    rows = models(text).items()
    return best_and_lure({m: row[1] for m, row in rows}, {m: row[0] for m, row in rows})


@solves("precision for accuracy")
def accuracy_of_lists(text):
    return metrics.accuracy_score(*lists(text)), metrics.precision_score(*lists(text))


@solves("the do-nothing baseline overlooked")
def better_than_nothing(text):
    rows = models(text).items()
    leads = {m: accuracy - max(share, 100 - share) for m, (share, accuracy) in rows}
    assert sum(lead >= 0 for lead in leads.values()) == 1
    return best_and_lure(leads, {m: row[1] for m, row in rows})


def worse_error(text):
    if re.search("deleted before|destroyed|banned|expensive medicine|closes the", text):
        return "false alarm"
    return "miss" if re.search("savings|brakes|large fine|whole herd|must repay", text) else None


@solves("all errors taken to cost the same")
def equally_accurate(text):
    either, rows = next(o for o in options(text) if o.startswith("Either")), models(text)
    if not worse_error(text):
        return either, None
    return min(
        rows, key=lambda m: rows[m][["miss", "false alarm"].index(worse_error(text))]
    ), either


@solves("false positives and false negatives exchanged")
def name_that_case(text):
    positive = re.search(r"class is “(\w+)”", text)[1]
    said = re.search(r"(?:calls one \w+ |prediction (?:for it )?is “)(\w+)", text)[1]
    truth = re.search(r"(?:shows that the \w+ is |known to be |true label is “)(\w+)", text)[1]
    word, other = ("positive", "negative") if said == positive else ("negative", "positive")
    return (f"true {word}", None) if said == truth else (f"false {word}", f"false {other}")


@solves("false positives and false negatives exchanged")
def matrix_without_headings(text):
    positive = re.search(r"labels (\w+)", text)[1]
    words = re.search(r"counts the (\w+) \w+ that were called (\w+)", text).groups()
    truth, said = (int(word == positive) for word in words)
    place = metrics.confusion_matrix([truth], [said], labels=[0, 1])
    shown = np.array(lists(text), dtype=int)
    return str((shown * place).sum()), str((shown.T * place).sum()) if truth != said else None


@solves("the diagonal for a whole column")
def times_predicted(text):
    label, found = re.search("“(.*)”", text)[1], cells(text)
    return sum(n for (_, said), n in found.items() if said == label), found[label, label]


@solves("the whole diagonal for one class's cell")
def class_true_positives(text):
    label, found = re.search("“(.*)”", text)[1], cells(text)
    return found[label, label], sum(n for (truth, said), n in found.items() if truth == said)


@solves("0/0 taken for a number")
def with_empty_cells(text):
    counts = {cell: int(n) for cell, n in re.findall(r"([TF][PN]) (\d+)", text)}
    group = {"precision": "TP FP", "recall": "TP FN", "specificity": "TN FP"}
    right, wrong = (counts[cell] for cell in group[re.search(r"its (\w+)\?", text)[1]].split())
    if right + wrong == 0:
        return "It is undefined", "It is exactly 0"
    share = right / (right + wrong)
    return f"It is exactly {share:g}" if share in (0, 1) else "It is between 0 and 1", None


@solves("0 taken for undefined")
def review_the_function(text):
    code, name = re.search(r"(def (\w+).*)\n\nWhat is wrong", text, re.DOTALL).groups()
    exec(code, scope := {"math": math})
    function, nothing = scope[name], "Nothing: it is right for all counts"
    try:
        if function(0, 0) == 0:
            return f"It returns 0 when {name} is undefined", None
    except ZeroDivisionError:
        return "It stops with an error for some counts", None
    if math.isnan(function(0, 3)):
        return f"It returns nan when {name} is 0", nothing
    return f"It returns nan when {name} is 1" if math.isnan(function(3, 0)) else nothing, None


@solves("> in place of >=")
def number_flagged(text):
    _, *scores, threshold = numbers(text)
    return sum(s >= threshold for s in scores), sum(s > threshold for s in scores)


@solves("the unflagged left out")
def scores_to_decisions(text):
    scores, threshold = lists(text)[0], float(re.search(r"threshold is (0\.\d+)", text)[1])
    short = str([1 for s in scores if s >= threshold])
    return str([int(s >= threshold) for s in scores]), short if short in options(text) else None


@solves("> in place of >=")
def threshold_for_the_rule(text):
    positive = re.search(r"likely to be (\w+)", text)[1]
    rows = [(float(score), word == positive) for score, word in table(text)[1:]]

    def best(flags):
        def errors(option):
            false_alarms = sum(flags(s, float(option)) and not truth for s, truth in rows)
            misses = sum(not flags(s, float(option)) and truth for s, truth in rows)
            return (false_alarms, misses) if "must flag no" in text else (misses, false_alarms)

        return min(options(text), key=errors)

    return best(float.__ge__), best(float.__gt__)


@solves("the threshold's direction reversed")
def moving_the_threshold(text):
    old, new = numbers(text)
    asked = re.search(r"(\w+)\?", text)[1]
    if asked == "precision":
        return "It may rise, and it may fall", None
    ways = ["It falls or stays the same", "It rises or stays the same"]
    return ways if (new > old) == (asked in ("recall", "alarms")) else ways[::-1]


@solves("true positives doubled only on top in F1")
def f1_from_a_report(text):
    _, positives, flagged, tp, *_ = numbers(text)
    return 2 / (flagged / tp + positives / tp), 2 * tp / (positives + flagged - tp)


@solves("the errors added in MCC")
def mcc_score(text):
    if "|" in text:
        a, b, c, d = (n for _, n in sorted(cells(text).items()))
    else:
        _, positives, a, negatives, c = numbers(text)
        b, d = positives - a, negatives - c
    mcc = metrics.matthews_corrcoef([0, 0, 1, 1], [0, 1, 0, 1], sample_weight=[a, b, c, d])
    return mcc, mcc * (a * d + b * c) / (a * d - b * c)


@solves("F1 as the plain mean")
def highest_f1(text):
    rows = models(text).items()
    return best_and_lure(
        {m: 2 / (1 / p + 1 / r) for m, (p, r) in rows}, {m: sum(v) for m, v in rows}
    )


@solves("beta reversed")
def beta_for_the_job(text):
    low, one, high = sorted(options(text), key=numbers)
    return {"miss": (high, low), "false alarm": (low, high), None: (one, None)}[worse_error(text)]


@solves("the do-nothing baseline overlooked")
def above_its_baseline(text):
    leads, results = {}, {}
    for model, share, metric, result in table(text)[1:]:
        score = getattr(metrics, metric.lower().replace(" ", "_") + "_score")
        weights = [100 - numbers(share)[0], numbers(share)[0]]
        results[model] = float(result)
        baseline = max(score([0, 1], [same, same], sample_weight=weights) for same in (0, 1))
        leads[model] = results[model] - baseline
    assert sum(lead >= 0 for lead in leads.values()) == 1
    return best_and_lure(leads, results)


@solves("^ in place of **")
def square_plus_cube(text):
    a, b, *_ = map(int, numbers(text))
    return a * a + b * b * b, a ^ 2 + b ^ 3


@solves(">= in place of >")
def line_that_counts(text):
    marks = {"before": [5] * 7, "after": [6, 4, 4, 5, 5, 5, 5]}
    counts = {"went up": 1, "went down": 2, "did not go up": 6, "did not go down": 5}
    wanted = counts[re.search("that (.*), for these", text)[1]]
    (line,) = (option for option in options(text) if eval(option, marks) == wanted)
    return line, line.replace(" > ", " >= ") if " > " in line else None


@solves("zip in place of every pair")
def team_wins(text):
    ours, theirs = lists(text)
    in_step = sum(a > b for a, b in zip(ours, theirs, strict=False))
    return np.greater.outer(ours, theirs).sum(), in_step


@solves("positions in place of a mask")
def pick_from_an_array(text):
    values, group = re.findall(r"(\w+) = np", text)
    arrays = {values: np.array([1, 10, 100, 1000, 10000]), group: np.array([0, 0, 1, 1, 1])}
    chosen = [1, 10] if "did not" in text else [100, 1000, 10000]
    wanted = sum(chosen) / (len(chosen) if "the mean of" in text else 1)
    (line,) = (o for o in options(text) if eval(o, arrays) == wanted)
    return line, next(o for o in options(text) if "==" not in o)


@solves("a share of a group taken for a share of everyone")
def part_of_a_group(text):
    group, part, *_ = numbers(text)
    return group * part / 10000, part / 100


@solves("both in place of at least one")
def one_of_two_works(text):
    first, second = (1 - fails for fails in numbers(text)[:2])
    return first + second - first * second, first * second


@solves("odds and probability exchanged")
def odds_to_probability(text):
    odds = numbers(text)[0]
    return 1 - 1 / (1 + odds), odds / (1 - odds)


@pytest.mark.parametrize("kind", SOLVERS)
def test_the_text_gives_the_answer_and_a_wrong_method_gets_its_name(kind):
    solver, mistake = SOLVERS[kind]
    named = []
    for seed in SEEDS:
        question = practice(kind, seed=seed)
        right, wrong = solver(str(question))
        assert question.check(right).status == "correct", seed
        if wrong is not None:
            named.append(mistake in question.check(wrong).mistakes)
    assert named
    assert all(named)


@pytest.mark.parametrize(
    ("words", "metric"),
    [
        ("how likely is it to be spam|share of my calls|I really am ill|that pile", "Precision"),
        ("If a thief|I have the illness|100 faulty parts|packs a knife", "Recall"),
        ("with no alert|to say so|with no alarm|to be accepted", "Specificity"),
        ("set off an alert|told that I am ill|camera reject|accused", "The false positive rate"),
        ("right folder|whole day|Of everyone|Take any bag", "Accuracy"),
    ],
)
def test_a_question_in_everyday_words_has_its_metric(words, metric):
    questions = [practice("metric_for_the_question", seed=seed) for seed in range(60)]
    asked = [question for question in questions if re.search(words, str(question))]
    assert {question.check(metric).status for question in asked} == {"correct"}
