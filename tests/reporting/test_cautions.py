import numpy as np
import pytest
from benchmarks.cautions import ACCUSATIONS, FAULTY, SOUND, kinds_fired, share_with

import metricslab as ml
from metricslab import datasets

CENSUS, BLOCKS = datasets.census(), datasets.page_blocks()


def from_counts(*, tp, fp, fn, tn):
    y_true = np.repeat(["fraud", "ok", "fraud", "ok"], [tp, fp, fn, tn])
    y_pred = np.repeat(["fraud", "fraud", "ok", "ok"], [tp, fp, fn, tn])
    return ml.report(y_true, y_pred, positive="fraud")


def from_scores(scores):
    return ml.report(CENSUS.y_true, scores=scores)


def too_high_but_all_under_a_tenth():
    y_true = np.repeat([1, 0, 1, 0], [20, 4980, 80, 4920])
    return ml.report(y_true, scores=np.repeat([0.04, 0.09], 5000))


def one_class_found_4_times():
    y_true = np.repeat(list("abcde"), 200)
    return ml.report(y_true, [*y_true[:804], *"abcd" * 49])


def with_one_score(score):
    return from_scores(np.append(CENSUS.scores[:-1], score))


CASES = [
    (too_high_but_all_under_a_tenth(), "mean score of 0.090, 80 were positive (0.016)", "08"),
    (one_class_found_4_times(), "almost never finds class 'e': 4 of 200", "10"),
    (from_counts(tp=5, fp=0, fn=35, tn=60), "McNemar's test gives p = 0.06", "12"),
    (from_counts(tp=12, fp=4, fn=28, tn=56), "McNemar's test gives p = 0.08", "12"),
    (ml.report([0, 1] * 10, [*range(1, 11)] * 2), "Give them as scores=.", "04"),
    (with_one_score(1.0000001), "but hold 1.0000001,", "08"),
    (ml.report([1, *[0] * 9], scores=range(10)), "chance: AUC is between 0.00 and 0.9", "07"),
    (from_counts(tp=1, fp=3, fn=3, tn=93), "does not beat flagging no items", "01"),
    (
        from_counts(tp=1, fp=3, fn=3, tn=93),
        "Only 4 'fraud' items: recall is between 0.05 and 0.70",
        "11",
    ),
    (from_counts(tp=1, fp=3, fn=3, tn=93), "'fraud' items are rare (4 of 100)", "06"),
    (from_counts(tp=6, fp=3, fn=2, tn=9), "may be luck: 15 right against 12", "12"),
    (from_counts(tp=6, fp=3, fn=2, tn=9), "Only 9 flags: precision is between 0.35 and 0.88", "11"),
    (from_counts(tp=0, fp=0, fn=40, tn=60), "Nothing was flagged", "04"),
    (from_counts(tp=40, fp=60, fn=0, tn=0), "Everything was flagged", "04"),
    (from_counts(tp=90, fp=5, fn=4, tn=1), "Is 'fraud' the class you are looking for?", "05"),
    (from_counts(tp=90, fp=5, fn=4, tn=1), "F1 does not beat flagging everybody", "05"),
    (from_counts(tp=5, fp=45, fn=45, tn=5), "worse than chance", "02"),
    (from_counts(tp=50, fp=0, fn=0, tn=50), "Every prediction is right", "12"),
    (ml.report([0, 0], [0, 0]), "Every item is really 0", "02"),
    (from_scores(1 - CENSUS.scores), "These scores rank backwards", "07"),
    (from_scores(CENSUS.scores[::-1]), "no better than chance", "07"),
    (from_scores(CENSUS.scores * 0), "rank nothing", "07"),
    (from_scores(CENSUS.y_pred), "only two values", "07"),
    (from_scores(CENSUS.y_pred), "log loss infinite", "08"),
    (from_scores(CENSUS.models["naive Bayes"]), "Do not read these scores as probabilities", "08"),
    (ml.report([0, 0, 1, 0, 1], scores=[-2, 1, 3, 4, 5]), "Only 2 positives: AUC", "11"),
    (ml.report(BLOCKS.y_true, BLOCKS.y_pred), "finds 53 of 115 in class 'graphic'", "10"),
    (ml.report(BLOCKS.y_true, BLOCKS.y_pred), "Only 28 items in class 'picture'", "11"),
    (ml.report(list("abc"), list("aaa")), "never predicts 'b' and 'c'", "10"),
    (ml.report(list("abc"), list("abd")), "No item is really 'd'", "10"),
]


@pytest.mark.parametrize(("report", "words", "lesson"), CASES, ids=[case[1] for case in CASES])
def test_each_caution_follows_from_its_data_and_names_its_lesson(report, words, lesson):
    (caution,) = [caution for caution in report.cautions if words in caution.text]
    assert caution.lesson.startswith(lesson)
    assert str(caution) in " ".join(str(report).split())


def test_sound_results_draw_no_caution():
    digits = datasets.digits()
    assert from_scores(CENSUS.scores).cautions == ()
    assert ml.report(digits.y_true, digits.y_pred).cautions == ()


def test_finding_both_of_two_positives_is_not_too_good():
    assert "Every prediction is right" not in str(from_counts(tp=2, fp=0, fn=0, tn=198))


def test_a_lead_of_6_disagreements_to_0_is_more_than_luck():
    assert "luck" not in str(from_counts(tp=6, fp=0, fn=34, tn=60))


def test_the_bins_show_the_fault_that_the_caution_names():
    bins = too_high_but_all_under_a_tenth().reliability
    assert bins.forecast == pytest.approx([0.04, 0.09])
    assert bins.observed == pytest.approx([0.004, 0.016])


def test_in_a_notebook_a_caution_links_to_its_lesson():
    page = from_counts(tp=1, fp=3, fn=3, tn=93)._repr_html_()
    assert '<a href="06_base_rates.ipynb"' in page


@pytest.mark.parametrize("fault", FAULTY)
def test_a_gross_fault_is_nearly_always_caught(fault):
    model, warnings = FAULTY[fault]
    assert share_with(warnings, kinds_fired(model, 2000, 0.4, trials=30)) >= 0.9


@pytest.mark.parametrize("base_rate", [0.01, 0.4])
@pytest.mark.parametrize("model", SOUND)
def test_a_sound_model_is_seldom_accused(model, base_rate):
    assert share_with(ACCUSATIONS, kinds_fired(SOUND[model], 2000, base_rate, trials=60)) <= 0.1


def test_calibrated_scores_are_seldom_accused():
    random = np.random.default_rng(0)
    accused = 0
    for scores in random.random((200, 400)):
        cautions = ml.report(random.random(400) < scores, scores=scores).cautions
        accused += any(caution.lesson == "08_calibration" for caution in cautions)
    assert accused <= 200 * 0.08
