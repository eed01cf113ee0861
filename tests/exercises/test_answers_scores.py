"""The practice of lessons 06 to 10, answered from the words that a learner sees."""

import math
import re

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn import metrics

from metricslab.exercises import practice

pytestmark = pytest.mark.parametrize("seed", range(6))


class Seen:
    """A question's prose, table and options."""

    def __init__(self, kind, seed):
        self.exercise = practice(kind, seed=seed)
        self.text = re.sub(r"(?<=\d),(?=\d{3})", "", str(self.exercise))
        lines = self.text.splitlines()
        self.bullets = [line[2:] for line in lines if line.startswith("- ")]
        rows = [[c.strip() for c in line.split("|")[1:-1]] for line in lines if line[:1] == "|"]
        self.rows = {row[0]: numbers(" ".join(row[1:])) for row in rows[2:]}
        self.numbers = numbers(" ".join(line for line in lines if line[:1] not in "|-"))

    def option(self, words):
        (found,) = [bullet for bullet in self.bullets if re.search(words, bullet)]
        return found

    def accepts(self, answer):
        return self.exercise.check(answer).status == "correct"

    def names(self, answer):
        return self.exercise.check(answer).mistakes

    def labels(self):
        """The truth and the predictions that fill its matrix."""
        counts = np.array(list(self.rows.values()), dtype=int).flatten()
        return np.repeat(np.indices((3, 3)).reshape(2, -1), counts, axis=1)


def numbers(text):
    found = re.findall(r"(\d+(?:\.\d+)?)(%?)", text)
    return [float(digits) / (100 if percent else 1) for digits, percent in found]


def test_precision_in_real_use(seed):
    q = Seen("precision_in_real_use", seed)
    positives, negatives, tp, fp, rate, *_ = q.numbers
    right, wrong = rate * tp / positives, (1 - rate) * fp / negatives
    assert q.accepts(right / (right + wrong))
    assert q.names(tp / (tp + fp)) == ("the base rate ignored",)


def test_new_crowd(seed):
    q = Seen("new_crowd", seed)
    old, _, _, new = q.numbers
    if "just as it did" in q.text:
        assert q.accepts(q.option("lower" if new < old else "higher" if new > old else "both"))
    else:
        assert q.accepts(q.option("does not show"))
        assert "a result stretched beyond its data" in q.names(q.option("both"))


def test_auc_from_two_lists(seed):
    q = Seen("auc_from_two_lists", seed)
    positives, negatives = map(numbers, q.bullets)
    y_true = [1] * len(positives) + [0] * len(negatives)
    assert q.accepts(metrics.roc_auc_score(y_true, positives + negatives))
    assert "ties counted as losses" in q.names(np.greater.outer(positives, negatives).mean())


def test_roc_point(seed):
    q = Seen("roc_point", seed)
    up, across = (np.mean(np.array(numbers(line)) >= q.numbers[-1]) for line in q.bullets[:2])
    assert q.accepts(f"{across:.2f} across, {up:.2f} up")
    assert "the ROC curve's axes exchanged" in q.names(f"{up:.2f} across, {across:.2f} up")


def test_one_score_for_all(seed):
    q = Seen("one_score_for_all", seed)
    size, positives = map(int, q.numbers[:2])
    assert q.accepts(metrics.average_precision_score(np.arange(size) < positives, np.ones(size)))
    assert "0.5 as the chance level of average precision" in q.names(0.5)


def test_areas_after_a_change(seed):
    q = Seen("areas_after_a_change", seed)
    y_true, scores = np.array([1, 0, 1, 0, 0]), np.array([5, 4, 3, 2, 1])
    weights = np.ones(5)
    if grown := re.search(r"seem to be (\w+)\..* (\d+) times as many (\w+)", q.text, re.DOTALL):
        weights[y_true == (grown[1] == grown[3])] = int(grown[2])
    before = metrics.average_precision_score(y_true, scores)
    after = metrics.average_precision_score(y_true, scores, sample_weight=weights)
    words = "both stay" if after == before else "same.*" + ("rises" if after > before else "falls")
    assert q.accepts(q.option(words))


def test_reliability_dot(seed):
    q = Seen("reliability_dot", seed)
    _, _, _, size, forecast, positives, *_ = q.numbers
    assert q.accepts(positives / size)
    assert "the forecast for what happened" in q.names(forecast)


def test_read_the_dots(seed):
    q = Seen("read_the_dots", seed)
    low, high = (
        "about right" if abs(said - share) < 0.03 else "too high" if said > share else "too low"
        for said, share in (q.numbers[1:3], q.numbers[3:5])
    )
    assert q.accepts(q.option(f"both {low}" if low == high else f"{low}, .* {high}"))


def test_model_for_the_job(seed):
    q = Seen("model_for_the_job", seed)
    best_ranking = max(q.rows, key=q.rows.get)
    calibrated = re.search(r"(Model \w).*dots near", q.text)[1]
    assert q.accepts(calibrated if "real chance" in q.text else best_ranking)


def test_certain_forecast(seed):
    q = Seen("certain_forecast", seed)
    others, loss, forecast, size = q.numbers
    positive, truth = re.search(r"are (\w+)\..*is really (\w+)", q.text, re.DOTALL).groups()
    chance = forecast if truth == positive else 1 - forecast
    if chance == 0 and "scikit-learn" not in q.text:
        assert q.accepts(q.option("infinite"))
        return
    chances = [math.exp(-loss)] * int(others) + [chance]
    after = metrics.log_loss([1] * int(size), chances, labels=[0, 1])
    finite = [option for option in q.bullets if numbers(option)]
    assert q.accepts(min(finite, key=lambda option: abs(numbers(option)[0] - after)))


def test_forecast_odds(seed):
    q = Seen("forecast_odds", seed)
    assert q.accepts(math.exp(logit(q.numbers[0])))
    assert "odds turned upside down" in q.names(math.exp(-logit(q.numbers[0])))


def test_recalibrated_forecast(seed):
    q = Seen("recalibrated_forecast", seed)
    slope, factor, forecast, *_ = q.numbers
    assert q.accepts(expit(slope * logit(forecast) + math.log(factor)))
    assert "the shift left out" in q.names(expit(slope * logit(forecast)))


def test_positives_in_a_group(seed):
    q = Seen("positives_in_a_group", seed)
    size, score = q.numbers
    assert q.accepts(size * score)
    assert "a probability read as a decision" in q.names(0)


def test_cost_of_a_group(seed):
    q = Seen("cost_of_a_group", seed)
    size, score, alarm, _ = q.numbers
    assert q.accepts(size * (1 - score) * alarm)
    assert "every flag charged as a false alarm" in q.names(size * alarm)


def test_cost_to_report(seed):
    q = Seen("cost_to_report", seed)
    on_validation, on_test = min(q.rows.values())
    assert q.accepts(on_test)
    assert "reported on the data used for tuning" in q.names(on_validation)
    assert "tuned on the test data" in q.names(min(test for _, test in q.rows.values()))


def test_cheapest_plan(seed):
    q = Seen("cheapest_plan", seed)
    positives, negatives, *prices = q.numbers
    errors = q.rows | {"everything": [negatives, 0], "nothing": [0, positives]}
    assert q.accepts(q.option(min(errors, key=lambda plan: np.dot(errors[plan], prices))))
    assert not q.accepts(q.option(min(errors, key=lambda plan: sum(errors[plan]))))


def test_safety_margin(seed):
    q = Seen("safety_margin", seed)
    pick = min if "largest" in q.text else max
    assert q.accepts(pick(q.rows, key=lambda team: math.prod(q.rows[team])))
    by_size = pick(q.rows, key=q.rows.get)
    assert "the whole test set for the group that a share is of" in q.names(by_size)


def test_share_of_a_prediction(seed):
    q = Seen("share_of_a_prediction", seed)
    said, truth = (list(q.rows).index(f"really {c}") for c in re.findall(r"“(\w+)”", q.text))
    by_column, by_row = (
        metrics.confusion_matrix(*q.labels(), normalize=way) for way in ("pred", "true")
    )
    assert q.accepts(by_column[truth, said])
    assert "normalised by the wrong axis" in q.names(by_row[truth, said])


def test_weighted_average(seed):
    q = Seen("weighted_average", seed)
    assert q.accepts(metrics.precision_score(*q.labels(), average="weighted"))
    macro = metrics.precision_score(*q.labels(), average="macro")
    assert "the macro average for the weighted" in q.names(macro)


def test_macro_f1(seed):
    q = Seen("macro_f1", seed)
    p, r = np.transpose(list(q.rows.values()))
    assert q.accepts(np.mean(2 / (1 / p + 1 / r)))
    of_means = 2 / (1 / p.mean() + 1 / r.mean())
    assert "macro F1 from macro precision and macro recall" in q.names(of_means)


def test_shuffled_predictions(seed):
    q = Seen("shuffled_predictions", seed)
    assert q.accepts(np.equal.outer(*q.labels()).mean())
    assert "chance taken as one over the number of classes" in q.names(1 / 3)


def test_kappa_of_a_model(seed):
    q = Seen("kappa_of_a_model", seed)
    assert q.accepts(metrics.cohen_kappa_score(*q.labels()))
    assert "accuracy for kappa" in q.names(metrics.accuracy_score(*q.labels()))


def test_two_averages(seed):
    q = Seen("two_averages", seed)
    share, *averages = q.numbers
    if q.text.index("macro recall") < q.text.index("and its"):
        averages.reverse()
    large, small = np.linalg.solve([[share, 1 - share], [1 / 3, 2 / 3]], averages)
    words = "same" if abs(large - small) < 0.03 else "lower" if small < large else "higher"
    assert q.accepts(q.option(words))
