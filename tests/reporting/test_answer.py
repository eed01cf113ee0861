"""The sentences with which a report opens."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

import metricslab as ml
from metricslab import datasets

POI, LOANS, CENSUS = datasets.poi(), datasets.credit(), datasets.census()
STORY = ml.Story(items="loans", positives="bad loans", negatives="good loans")

pytestmark = pytest.mark.filterwarnings("error")


def opening(report):
    """All that stands above the picture."""
    html = report._repr_html_().partition('<div class="metricslab-bars"')[0]
    assert "<table" not in html
    return " ".join(re.sub("<[^>]*>", " ", html).replace("&#x27;", "'").split())


def paired(both, only_ours, only_theirs, neither):
    """Two models' labels, which are right on so many items of each class."""
    right = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], [both, only_ours, only_theirs, neither], 0)
    y_true = np.repeat([1, 0], len(right))
    return y_true, *np.vstack([right, 1 - right]).T


def test_it_says_what_is_caught_against_doing_nothing_how_sure_and_the_worst_caution():
    story = ml.Story(items="people", positives="POIs")
    assert opening(ml.report(POI.y_true, POI.y_pred, story=story, title="Enron")).startswith(
        "Enron The model catches 6 of the 8 POIs (75%) and misses 2. Of its 9 flags, 3 are false "
        "alarms. It gets 75% of the 20 people right, against 60% for flagging no people. On more "
        "people like these, it would catch 41% to 93%, and 35% to 88% of its flags would be right "
        "(95% intervals). Caution. Accuracy beats flagging no people, but that may be luck"
    )


def test_one_caution_and_one_picture_are_in_sight_and_the_rest_is_folded():
    page = ml.report(POI.y_true, scores=POI.scores)._repr_html_()
    in_sight = re.sub("<details.*?</details>", "", page)
    assert (in_sight.count("lesson "), page.count("lesson ")) == (1, 4)
    assert not re.search("<table|<img", in_sight)
    assert re.findall(r"width:([\d.]+)%;height:18px", in_sight) == ["75.00", "66.67"]


@pytest.mark.parametrize(
    ("labels", "positive", "words"),
    [(["ok", "fraud"], "fraud", "8 'fraud' items"), ([1, 2], 2, "8 items of class 2")],
)
def test_without_a_story_the_classes_go_by_their_labels(labels, positive, words):
    y_true, y_pred = np.take(labels, [POI.y_true, POI.y_pred])
    assert f"catches 6 of the {words}" in opening(ml.report(y_true, y_pred, positive=positive))


def test_close_figures_get_the_decimals_that_part_them():
    y_true = np.repeat([1, 0, 1, 0], [30, 10, 20, 9940])
    said = opening(ml.report(y_true, np.repeat([1, 0], [40, 9960])))
    assert "99.7% of the 10,000 items right, against 99.5% for flagging no items" in said


def test_a_threshold_is_not_rounded_into_another():
    report = ml.report([0, 1], scores=[0.99999991, 0.99999995], threshold=0.99999993)
    assert "At a threshold of 0.99999993," in opening(report)


def test_with_many_classes_it_names_the_weakest():
    blocks = datasets.page_blocks()
    said = opening(ml.report(blocks.y_true, blocks.y_pred))
    assert "against 90% for always answering 'text'" in said
    assert "weakest on 'graphic', where it catches 53 of 115 (46%)" in said


def test_it_says_what_the_threshold_costs():
    def cost(threshold):
        table = metrics.confusion_matrix(LOANS.y_true, LOANS.scores >= threshold)
        return (table * [[0, 1], [5, 0]]).sum()

    report = ml.report(LOANS.y_true, scores=LOANS.scores, fp_cost=1, fn_cost=5, story=STORY)
    found, said = report.metrics["total_cost"], opening(report)
    assert (found.value, found.baselines) == (
        cost(0.5),
        {"flag nobody": 1500, "flag everybody": 700},
    )
    assert re.search(f"errors cost {cost(0.5)} .*against 700 for flagging all loans", said)
    assert re.search(f"At 0.167, .* would cost {cost(1 / 6)}", said)
    assert "The model saves nothing over flagging all loans" in said


def test_with_costs_a_cheap_model_is_not_blamed_for_its_accuracy():
    arguments = {"y_true": LOANS.y_true, "scores": LOANS.scores, "threshold": 1 / 6}
    assert "Accuracy does not beat" in opening(ml.report(**arguments))
    assert "Caution" not in opening(ml.report(**arguments, fp_cost=1, fn_cost=5))


def test_the_saving_has_a_paired_interval():
    flagged = LOANS.scores >= 1 / 6
    saved = (1 - LOANS.y_true) * ~flagged - 5 * LOANS.y_true * ~flagged  # over flagging them all
    said = opening(ml.report(LOANS.y_true, flagged, fp_cost=1, fn_cost=5))
    value, low, high = map(int, re.search(r"saves (\d+) .*? (\d+) to (\d+)", said).groups())
    assert value == saved.sum()
    assert high - low == pytest.approx(2 * 1.96 * saved.std() * len(saved) ** 0.5, rel=0.07)
    few = ml.report(LOANS.y_true[:30], flagged[:30], fp_cost=1, fn_cost=5)
    assert "What the model saves over flagging all items may be luck" in opening(few)


@pytest.mark.parametrize("order", [1, -1])
def test_it_says_which_model_is_better_and_by_how_much(order):
    ours, theirs = [pd.Series(s, name=name) for name, s in CENSUS.models.items()][::order]
    report = ml.report(CENSUS.y_true, scores=ours, against=theirs)
    high, low = (metrics.roc_auc_score(CENSUS.y_true, s) for s in CENSUS.models.values())
    assert (
        f"'logistic' is better than 'naive Bayes': its AUC is {high:.3f} against {low:.3f}. "
        f"The lead is {high - low:.3f} (95% interval 0.009 to 0.016), which is more than luck. "
        "'naive Bayes' catches more but raises more false alarms"
    ) in opening(report)
    assert report.rival.gaps["roc_auc"].value == pytest.approx(order * (high - low))
    for name, own in ml.report(CENSUS.y_true, scores=theirs).metrics.items():
        found = report.rival.metrics[name]
        assert (found.value, found.low, found.high) == pytest.approx((own.value, own.low, own.high))


@pytest.mark.parametrize(("wins", "losses"), [(2, 0), (3, 0), (6, 2), (9, 2), (2, 9), (40, 30)])
def test_on_labels_the_verdict_is_that_of_mcnemars_exact_test(wins, losses):
    y_true, ours, theirs = paired(300, wins, losses, 40)
    said = opening(ml.report(y_true, ours, against=theirs))
    is_real = stats.binomtest(2 * wins, 2 * (wins + losses)).pvalue < 0.05
    leader = "The model" if wins > losses else "The rival"
    assert f"{leader} is {'better than' if is_real else 'ahead of'}" in said
    assert ("but that may be luck" in said) != is_real


def test_a_model_is_level_with_itself():
    said = opening(ml.report(POI.y_true, scores=POI.scores, against=POI.scores))
    assert "The model and the rival are level: AUC is 0.875 for both" in said


@pytest.mark.parametrize(("costs", "better"), [((1, 10), "rival"), ((10, 1), "model")])
def test_with_costs_the_cheaper_model_is_the_better(costs, better):
    ours, theirs = LOANS.scores >= 0.7, LOANS.scores >= 0.1
    report = ml.report(LOANS.y_true, ours, against=theirs, fp_cost=costs[0], fn_cost=costs[1])
    assert re.search(f"The {better} is better than .*: its total cost is", opening(report))
    assert re.search(f"total cost .* the {better} ", str(report).partition("Both models")[2])


@pytest.mark.parametrize(
    "ours",
    [
        {"scores": 800 * LOANS.scores, "threshold": 160},
        {"y_pred": LOANS.scores >= 0.2},
        {"y_pred": LOANS.scores >= 0.2, "scores": LOANS.scores},
    ],
)
def test_with_no_threshold_to_share_the_rival_flags_as_many(ours):
    report = ml.report(LOANS.y_true, **ours, against=LOANS.scores / 10, fp_cost=1, fn_cost=5)
    assert report.rival.counts == report.counts
    assert re.search("are level: total cost .* cut to flag about as many", opening(report))


def test_noise_does_not_win_by_the_accident_of_a_threshold():
    random = np.random.default_rng(0)
    risk = random.beta(0.2, 20, 20_000)
    models = {"y_true": random.random(20_000) < risk, "scores": risk}
    models |= {"against": random.random(20_000) * 0.6, "fp_cost": 1, "fn_cost": 400}
    said = opening(ml.report(**models))
    assert re.search("The model is better than.*AUC.*though, the rival costs less", said)
    said = opening(ml.report(**models, threshold=0.5))
    assert re.search("The rival is better than.*cost.*But the model ranks better", said)


THREE = np.arange(90) % 3


@pytest.mark.parametrize(
    ("y_true", "ours", "theirs", "words"),
    [
        (LOANS.y_true, {"scores": LOANS.scores}, 1 - LOANS.scores, "does worse than chance"),
        (LOANS.y_true, {"y_pred": LOANS.y_pred}, 1 - LOANS.y_pred, "does worse than chance"),
        (THREE, {"y_pred": THREE}, np.where(THREE == 2, 3, THREE), "answers 3, which no item"),
    ],
)
def test_a_slip_in_the_rivals_coding_is_the_first_caution(y_true, ours, theirs, words):
    assert f"Caution. The rival {words}" in opening(ml.report(y_true, **ours, against=theirs))


@pytest.mark.parametrize("positive", [0, 2])
def test_a_rivals_yes_is_not_taken_for_class_1(positive):
    with pytest.raises(ValueError, match="same labels as the truth"):
        ml.report(THREE, THREE, positive=positive, against=np.equal(THREE, positive))


def test_labels_of_minus_one_and_one_are_not_scores():
    report = ml.report(POI.y_true, scores=POI.scores, against=2 * (POI.scores >= 0.5) - 1)
    assert "are level: balanced accuracy" in opening(report)


def test_a_model_of_two_columns_goes_by_neither_name():
    ours, scores = pd.Series(POI.y_pred, name="rule"), pd.Series(POI.scores, name="risk")
    assert "'risk'" not in str(ml.report(POI.y_true, ours, scores=scores, against=ours))


def test_no_more_is_saved_than_doing_nothing_could_cost():
    y_true = np.repeat([1, 0], [100, 900])
    said = opening(ml.report(y_true, y_true, fp_cost=1, fn_cost=100))
    assert 900 < int(re.search(r"saves 900 .*? to (\d+)\)", said)[1]) < 930


def test_a_threshold_on_the_wrong_scale_is_shown_the_scores_range():
    report = ml.report([0, 1], scores=[0.1, 0.42], threshold=30)
    assert "the scores run from 0.1 to 0.42" in str(report.cautions)


@pytest.mark.parametrize("form", [int, float, bool, object])
def test_a_rivals_labels_are_labels_in_any_type(form):
    report = ml.report(POI.y_true, scores=POI.scores, against=POI.y_true.astype(form))
    assert report.rival.counts == ml.Counts(tp=8, fp=0, fn=0, tn=12)
    assert "roc_auc" not in report.rival.gaps


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"y_pred": [0, 1], "against": [1]}, "against has 1"),
        ({"y_pred": [0, 1], "against": [0.2, None]}, "against has a missing value"),
        ({"y_pred": [0, 1], "against": ["no", "yes"]}, "mixed with numbers"),
        ({"y_pred": [0, 1], "against": [1, 2]}, "Use the same labels in both"),
        ({"scores": [-2, 7], "against": [0, 1]}, "Give threshold="),
        ({"scores": [-2, 7], "fp_cost": 1, "fn_cost": 1}, "Give threshold="),
        ({"y_pred": [0, 1], "fp_cost": 1}, "both fp_cost and fn_cost"),
        ({"y_pred": [0, 1], "fp_cost": 1, "fn_cost": -1}, "fn_cost must be"),
        ({"y_pred": [0, 1], "fp_cost": 0, "fn_cost": 0}, "both 0"),
        ({"y_pred": [0, 2], "fp_cost": 1, "fn_cost": 1}, "positive="),
        ({"y_pred": [0, 1], "story": "loans"}, "must be a Story"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ml.report([0, 1], **arguments)
