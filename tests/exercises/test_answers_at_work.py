"""Practice on lessons 14 to 17, answered from nothing but the words that a learner sees."""

import ast
import re

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import binomtest

from metricslab.exercises import practice

# Each solver gives the right answer, and then a wrong one with the name that it should get.
SOLVERS = []


def solver(function):
    SOLVERS.append(function)
    return function


def numbers(text):
    found = re.findall(r"(?<![\w.])−?\d[\d,]*(?:\.\d+)?", text)
    return [float(number.replace(",", "").replace("−", "-")) for number in found]


def rows(text):
    return [line for line in text.splitlines() if line.startswith("|")][2:]


def option(text, part):
    (found,) = [line[2:] for line in text.splitlines() if line.startswith("- ") and part in line]
    return found


def classes_in(text):
    return ast.literal_eval(re.search(r"classes_` is `(.*?)`", text)[1])


@solver
def score_from_a_table(text):
    table = ast.literal_eval(re.search(r"\[\[.*\]\]", text, re.DOTALL)[0])
    word, label = re.search(r"is “(\w+)”(?:, which has the label (\d))?", text).groups()
    place = re.search(r"score of the (\w+)", text)[1]
    row = table[["first", "second", "third", "fourth"].index(place)]
    by_class = dict(zip(classes_in(text), row, strict=True))
    return by_class[int(label) if label else word], max(row), "the highest probability"


@solver
def mixed_up_classes(text):
    tp, fp, _, tn, *_ = numbers(text)
    return tn / (tn + fp), tp / (tp + fp), "precision of the other class"


@solver
def cost_of_a_miss(text):
    (_, fp, fn), (_, other_fp, other_fn) = map(numbers, rows(text))
    price = brentq(lambda cost: fp + cost * fn - other_fp - cost * other_fn, 0, 100)
    return round(price, 6), fp - other_fp, "the false alarms not shared"


@solver
def way_to_a_threshold(text):
    record = re.search(r"about (\d+)% .* score of ([\d.]+) were", text)
    formula, tune = option(text, "formula"), option(text, "cheapest on the validation")
    if record and int(record[1]) == round(100 * float(record[2])):
        return formula, tune, "a threshold tuned on very few"
    return tune, formula, "the cost formula used on scores"


@solver
def claim_to_defend(text):
    tuned, tested = (
        option(text, "probably {:.2f} to {:.2f}".format(*interval))
        for k, n in re.findall(r"(\d+) of (?:the )?(\d+)", text)
        for interval in [binomtest(int(k), int(n)).proportion_ci(method="wilson")]
    )
    return tested, tuned, "reported on the data used for tuning"


@solver
def class_weight(text):
    size, positives, _ = numbers(text)
    return size / positives - 1, size / positives, "everyone counted as the negatives"


@solver
def forecast_after_balancing(text):
    percent, forecast, *_ = numbers(text)
    positives, negatives = forecast * percent, (1 - forecast) * (100 - percent)
    wrong = positives / (positives + (1 - forecast) * 100)
    return positives / (positives + negatives), wrong, "the new base rate used as the factor"


@solver
def plain_or_balanced(text):
    _, (_, plain, alarms), (_, balanced, others) = map(numbers, rows(text))
    assert balanced + others == int(re.search(r"top (\d+)", text)[1])
    right = ["same", "The plain", "The balanced"][int(np.sign(plain - balanced))]
    right = right if plain + alarms == balanced + others else "cannot"
    wrong = "The plain" if right == "The balanced" else "The balanced"
    return option(text, right), option(text, wrong), "rankings compared at one threshold"


@solver
def what_changed(text):
    old, new = ([p / (p + n), tp / p, fp / n] for tp, p, fp, n in map(numbers, rows(text)))
    rate, recall, alarms = ~np.isclose(old, new)
    right = [["Neither", "Only model"], ["Only a change", "Both"]][int(rate)][int(recall or alarms)]
    wrong, name = {
        "Both": ("Only a change", "recall or specificity taken to depend"),
        "Only a change": ("Neither", "the base rate ignored"),
    }.get(right, ("Both", ""))
    return option(text, right), option(text, wrong), name


@solver
def resampled_results(text):
    if "1. She copies" in text:
        return option(text, "Both"), option(text, "Neither"), "leakage overlooked"
    if "In the training half" in text:
        return option(text, "Neither"), option(text, "Both"), ""
    return option(text, "Precision, but"), option(text, "Both"), "recall or specificity taken"


@solver
def agreements_by_guessing(text):
    size, yes, no, other_yes, other_no = numbers(text)
    on_yes = yes * other_yes / size
    return on_yes + no * other_no / size, on_yes, "chance agreement on yes alone"


@solver
def accuracy_ceiling(text):
    size, clear, few, one, one_in, many, part, whole, *_ = numbers(text)
    matched = clear + few * (1 - one / one_in) + many * part / whole
    return matched / size, clear / size, "every disputed item"


def true_rate(reported, recall, alarms):
    return brentq(lambda rate: rate * recall + (1 - rate) * alarms - reported, -1, 2)


@solver
def change_behind_a_judge(text):
    old, new, recall, specificity = numbers(text)
    before, after = (true_rate(rate, recall, 100 - specificity) for rate in (old, new))
    return before - after, (old - new) / 100, "the judge's rate taken for the true rate"


@solver
def rate_to_report(text):
    rate = true_rate(*numbers(text)[:3])
    written = option(text, f"About {rate:.2f}".replace("-", "−"))
    if 0 < rate < 1:
        exchanged = "all of" if "`min(max" in text else "none of"
        return written, option(text, exchanged), "max and min exchanged"
    return option(text, "none of" if rate < 0 else "all of"), written, "a corrected rate left"


@solver
def narrower_corrected_rate(text):
    checked, read, *_ = numbers(text)
    label, judge = option(text, "Add"), option(text, "Let the judge")
    return (label, judge, "the doubt about the judge") if checked < read else (judge, label, "")


@solver
def split_to_use(text):
    size, by_fault = numbers(text)[0], {}
    for row in rows(text):
        train, test, both, different, positives = numbers(row)
        faults = [both > 0, different < test, train + different - both < size, positives < 25]
        by_fault[tuple(np.flatnonzero(faults))] = f"Split {row.split()[1]}"
    assert set(by_fault) == {(), (0,), (1,), (2,), (3,)}
    return by_fault[()], by_fault[2,], "rows left out of the split"


@solver
def scores_to_review(text):
    usual, _, values, auc = numbers(text)
    for is_so, right, name in [
        (values == 2, "probabilities", "decisions in place of scores"),
        (auc > usual + 0.1, "leak", "scores too good"),
        (auc < 0.4, "column", "the wrong positive class"),
        (auc < 0.6, "order", "scores that do not match"),
    ]:
        if is_so:
            return option(text, right), option(text, "Go on"), name
    return option(text, "Go on"), option(text, "leak"), ""


@solver
def line_for_test_scores(text):
    column = classes_in(text).index(re.search(r"“(\w+)”", text)[1])
    model = re.search(r"`(\w+)\.classes_", text)[1]
    line = f"{model}.predict_proba(X[test])[:, {column}]"
    lines = [line, f"100 * {line}"]
    is_percent = float(re.search(r"threshold of ([\d.]*\d)", text)[1]) > 1
    return lines[is_percent], lines[not is_percent], "test scores on another scale"


@solver
def rule_for_a_brief(text):
    table = [numbers(row) for row in rows(text)]
    if not table:
        percent, _, batch, threshold, *_ = numbers(text)
        right = option(text, f"the {batch * percent / 100:g} highest")
        return right, option(text, f"{threshold:.2f}"), "a threshold in place of a budget"
    if "at least" in text:
        percent, positives, *_ = numbers(text)
        safe = [row for row in table if row[1] / positives > percent / 100 + 0.05]
        best = min(safe, key=lambda row: row[2])
    else:
        best = min(table, key=lambda row: row[1] + numbers(text)[1] * row[2])
    lowest = table[-1][0]
    name = "far more false alarms" if lowest else "a threshold that leaves the model unused"
    return option(text, f"{best[0]:.2f}"), option(text, f"{lowest:.2f}"), name


@solver
def saving_to_report(text):
    _, miss, positives, negatives, threshold, *_ = numbers(text)
    tested = [numbers(row) for row in rows(text) if "test" in row]
    cost = next(fp + miss * fn for at, fp, fn in tested if at == threshold)
    better, worse = sorted([negatives, miss * positives])
    return better - cost, worse - cost, "the weaker of two baselines"


@solver
def interval_for_a_brief(text):
    if "costs" in text.partition("?")[0]:
        return option(text, "both costs"), option(text, "kept the same"), "a fixed baseline"
    _, positives, flagged, found, *_ = numbers(text.partition("Of your")[2])
    whole = flagged if "highest scores" in text else positives
    right = option(text, f"{found:g} out of {whole:g}")
    return right, option(text, "a share of"), "the whole test set"


@solver
def answer_for_a_client(text):
    *first, _, low, high = numbers(text)
    if "model's cost minus" in text:
        low, high = -high, -low
    target = 0 if "cost" in text else first[0] / 100
    if low < target < high:
        return "We cannot tell", "Yes", "a claim that the interval does not support"
    return "Yes" if low > target else "No", "We cannot tell", "a claim more timid"


@pytest.mark.parametrize("solve", SOLVERS, ids=lambda solve: solve.__name__)
def test_the_right_method_passes_and_a_wrong_one_gets_its_name(solve):
    for seed in range(10):
        question = practice(solve.__name__, seed=seed)
        right, wrong, name = solve(str(question))
        assert question.check(right).status == "correct", question.id
        verdict = question.check(wrong)
        assert verdict.status == "wrong", question.id
        if name:
            assert any(found.startswith(name) for found in verdict.mistakes), question.id
        else:
            assert not verdict.mistakes, question.id
