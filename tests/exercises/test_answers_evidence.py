"""Practice on uncertainty, comparing models and fairness, answered from the printed question."""

import re

import numpy as np
import pytest
from scipy.stats import binom, binomtest

from metricslab.exercises import practice


class Asked:
    """What a learner sees of one question."""

    def __init__(self, kind, seed):
        self.exercise = practice(kind, seed=seed)
        self.text = re.sub(r"(?<=\d),(?=\d{3})", "", str(self.exercise))
        lines = self.text.splitlines()
        self.options = [line[2:] for line in lines if line.startswith("- ")]
        rows = [line.strip("|").split("|") for line in lines if line.startswith("|")]
        self.rows = [[cell.strip() for cell in row] for row in rows[2:]]

    def words(self, pattern):
        return re.search(pattern, self.text).groups()

    def numbers(self, pattern):
        """Each # in the pattern is a number."""
        return [float(n) for n in self.words(pattern.replace("#", r"(-?\d+(?:\.\d+)?)"))]

    def table(self):
        return {name: [float(cell) for cell in cells] for name, *cells in self.rows}

    def option(self, pattern):
        (found,) = [option for option in self.options if re.search(pattern, option)]
        return found

    def accepts(self, answer):
        assert self.exercise.check(answer).status == "correct", self.text

    def diagnoses(self, answer, name):
        verdict = self.exercise.check(answer)
        assert verdict.status == "wrong", self.text
        assert name in verdict.mistakes, self.text


def asked(kind, draws=5):
    return [Asked(kind, seed) for seed in range(draws)]


def test_evidence_behind_a_metric():
    for q in asked("evidence_behind_a_metric"):
        tp, fp, fn = q.numbers("TP #, FP #, FN #")
        q.accepts(tp + (fn if "recall" in q.text else fp))
        q.diagnoses(tp, "the top of a share for its bottom")


def test_candidate_value():
    for q in asked("candidate_value", 20):
        n, k, candidate = q.numbers(r"flags # \w+, and # of .* be #\?")
        as_high, as_low = binom.sf(k - 1, n, candidate), binom.cdf(k, n, candidate)
        assert q.numbers("#% of .* #% would") == pytest.approx(
            [100 * as_high, 100 * as_low], abs=0.051
        )
        rare = q.option("too high" if as_high < as_low else "too low")
        if min(as_high, as_low) < 0.025:
            q.accepts(rare)
            q.diagnoses(q.option("Keep"), "only one end of an interval checked")
        else:
            q.accepts(q.option("Keep"))
            if min(as_high, as_low) < 0.05:
                q.diagnoses(rare, "both tails cut from each end")


def test_lowest_recall_that_fits():
    for q in asked("lowest_recall_that_fits"):
        tp, fp, fn = map(int, q.numbers("TP #, FP #, FN #"))
        low, high = q.table()[f"{tp} out of {tp + fn}"]
        wilson = binomtest(tp, tp + fn).proportion_ci(method="wilson")
        assert (low, high) == pytest.approx(wilson, abs=0.00051)
        q.accepts(low)
        q.diagnoses(high, "the wrong end of an interval")
        q.diagnoses(q.table()[f"{tp} out of {tp + fp}"][0], "precision and recall exchanged")


def test_reading_an_interval():
    for q in asked("reading_an_interval", 20):
        k, n, target = q.numbers("finds # of the # .* recall above #")
        low, high = binomtest(int(k), int(n)).proportion_ci(method="wilson")
        q.accepts(q.option("is above" if low > target else "is below" if high < target else "both"))
        q.diagnoses(q.option("impossible"), "an interval read as a guarantee")


def test_bootstrap_width():
    for q in asked("bootstrap_width"):
        cuts = {float(name.split("%")[0]): f1 for name, (f1,) in q.table().items()}
        (level,) = q.numbers("the #% interval")
        assert list(cuts.values()) == sorted(cuts.values())
        q.accepts(cuts[50 + level / 2] - cuts[50 - level / 2])
        q.diagnoses(cuts[level] - cuts[100 - level], "both tails cut from each end")


def test_check_a_bootstrap():
    for q in asked("check_a_bootstrap", 20):
        size, redraws, picked = q.numbers(r"(?s)set has # .*range\(#\).*size=#")
        (cutting,) = q.words(r"low, high = (.*)")
        ends = eval(cutting, {"np": np, "values": range(1001)})
        faults = {
            "number of redraws": redraws < 40,
            "size": picked != size,
            "repeats": "replace=False" in q.text,
            "ends": not np.allclose(ends, [25, 975]),
        }
        (fault,) = [words for words, is_there in faults.items() if is_there] or ["Nothing"]
        q.accepts(q.option(fault))
        if fault == "repeats":
            q.diagnoses(q.option("Nothing"), "a bootstrap without replacement")


def test_smallest_gap_that_fits():
    for q in asked("smallest_gap_that_fits"):
        first, second = q.words(r"could (\w+)'s true recall minus (\w+)'s")
        table = q.table()
        k1, n1, k2, n2 = q.numbers(f"finds # of # .* in {first}, and # of # in {second}")
        reach = np.hypot(k1 / n1 - table[first][0], table[second][1] - k2 / n2)
        low = table[f"{first} minus {second}"][0]
        assert low == pytest.approx(k1 / n1 - k2 / n2 - reach, abs=0.0015)
        q.accepts(low)
        q.diagnoses(
            table[first][0] - table[second][1], "the overlap of two intervals taken for a test"
        )
        q.diagnoses(table[f"{second} minus {first}"][0], "a difference taken in the other order")


def test_smaller_margin():
    for q in asked("smaller_margin"):
        size, margin, wanted = q.numbers("On # .* margin of #.* margin of #")
        q.accepts(round(size * (margin / wanted) ** 2))
        q.diagnoses(
            round(size * margin / wanted), "an interval taken to shrink in step with the test set"
        )


def test_disagreements_won():
    for q in asked("disagreements_won"):
        only_a = sum(int(n) for truth, a, b, n in q.rows if a == truth != b)
        only_b = sum(int(n) for truth, a, b, n in q.rows if b == truth != a)
        wins, losses = (only_a, only_b) if "does A win" in q.text else (only_b, only_a)
        q.accepts(wins)
        q.diagnoses(losses, "the two models exchanged")


def test_p_value_by_hand():
    for q in asked("p_value_by_hand", 10):
        won, lost = map(int, q.numbers("by # to #"))
        p = binomtest(won, won + lost).pvalue
        q.accepts(round(p, 3))
        q.diagnoses(p / 2, "a one-sided p-value")


def test_reading_a_p_value():
    for q in asked("reading_a_p_value", 20):
        (p,) = q.numbers("p = #")
        q.accepts(
            q.option(
                "Equal models would|" + ("evidence that the more" if p < 0.05 else "cannot tell")
            )
        )
        if "a chance of" in q.text:
            q.diagnoses(q.option("a chance of"), "a p-value read as the chance of no difference")


def test_worth_switching():
    for q in asked("worth_switching", 20):
        needed, low, high = q.numbers("at least #.* is # to #")
        if low < 0:
            q.accepts(q.option("cannot tell"))
            continue
        size = "and by enough" if low > needed else "too little" if high < needed else "perhaps"
        q.accepts(q.option(size))
        q.diagnoses(q.option("cannot tell"), "a small difference taken for no evidence")


def test_cross_validation_size():
    for q in asked("cross_validation_size"):
        folds, size = q.numbers("run #-fold cross-validation on #")
        q.accepts(size * (folds - 1) / folds)
        q.diagnoses(size / folds, "the held-out fold taken for the training data")


def test_find_the_leak():
    signs = {
        "new feature": "stay|late payments|reminders|attended|last essay|refund|after delivery",
        "split": "% of the (visits|loans|enrolments|orders)",
        "columns": "in all the data",
        "choice of model": "best accuracy on the test data",
    }
    for q in asked("find_the_leak", 20):
        (leak,) = [step for step, sign in signs.items() if re.search(sign, q.text)] or ["None"]
        q.accepts(q.option(leak))
        if leak != "None":
            q.diagnoses(q.option("None"), "leakage overlooked")


def counts_by_group(q):
    """TN, FP, FN and TP, from a row of negatives and a row of positives for each group."""
    groups = {}
    for name, cells in q.table().items():
        groups.setdefault(name.split(":")[0], []).extend(cells)
    return groups


def test_metric_for_one_group():
    for q in asked("metric_for_one_group"):
        metric, group = q.words(r"its (recall|precision) for (\S+)")
        values = {
            name: tp / (tp + (fn if metric == "recall" else fp))
            for name, (_, fp, fn, tp) in counts_by_group(q).items()
        }
        q.accepts(values.pop(group))
        q.diagnoses(*values.values(), "the wrong group")


def test_reading_a_gap():
    for q in asked("reading_a_gap", 20):
        first, second = q.words(r"recall, (\S+) minus (\S+),")
        low, high, large = q.numbers(r"(?s)is # to #.*by at least #")
        if low < 0 < high:
            q.accepts(q.option("either"))
            q.diagnoses(q.option("the same"), "no proof of a gap taken for proof of no gap")
        else:
            size = "at least" if min(abs(low), abs(high)) > large else "perhaps"
            q.accepts(q.option(f"for {first if low > 0 else second} .*{size}"))


def test_equal_error_rates():
    for q in asked("equal_error_rates"):
        recall, alarms = q.numbers("recall is # and its false positive rate is #")
        (group,) = q.words(r"precision for (\S+)")
        size, positives = q.numbers(rf"Of # {group} \w+, # are")
        q.accepts(recall * positives / (recall * positives + alarms * (size - positives)))
        q.diagnoses(recall / (recall + alarms), "the base rate ignored")


def test_rate_against_records():
    for q in asked("rate_against_records"):
        size, real, recorded = q.numbers(r"Of # \w+, # really .* Only #")
        q.accepts((real - recorded) / (size - recorded))
        q.diagnoses(0, "the label taken for the thing itself")


def test_claims_from_counts():
    for q in asked("claims_from_counts", 10):
        shares = {
            group: {"with no": fp / (fp + tn), "with a": tp / (tp + fn), "flagged": tp / (tp + fp)}
            for group, (tn, fp, fn, tp) in counts_by_group(q).items()
        }
        claims = [re.match(r"Of those (with no|with a|flagged).*, (\S+) .*", o) for o in q.options]
        (true,) = [
            claim[0]
            for claim in filter(None, claims)
            if claim[2] == max(shares, key=lambda group: shares[group][claim[1]])
        ]
        q.accepts(true)
        q.diagnoses(q.option("was told"), "a gap taken for its cause")


def test_calibrated_groups():
    for q in asked("calibrated_groups"):
        scores, (group,) = q.numbers(r"score # \| score #"), q.words(r"What is it for (.*)\?")
        q.accepts(np.average(scores, weights=q.table()[group]))
        q.diagnoses(*q.numbers(r"precision for .* is #\."), "calibration taken for equal precision")
