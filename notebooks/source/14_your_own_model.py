# %% [markdown]
# # 14 · Your own model
#
# Imagine that a clinic sends you measurements of {{569}} breast masses, and asks for a model that flags the
# malignant ones for a closer look. “And tell us how good it is,” they add. “We will have to defend it.”
#
# This time nobody hands you the scores, the metric or the threshold.
#
# **In this lesson** you will take a model from raw data to a result that you can defend, audit someone
# else's, and then run the same steps on data of your own. *About 60 minutes.*

# %%
import numpy as np

import metricslab as ml
from metricslab.exercises import your_own_model as ex
from metricslab.explorers import ThresholdExplorer

# %%
answer = 1 / (1 + 10)  # blank
ex.warm_up_clinic_threshold.check(answer)

# %% [markdown]
# ## 1. Decide what counts
#
# Before you touch the data, ask what happens after each kind of error. A false alarm means more tests, and
# a frightening week. A miss means a cancer left to grow. Say that the clinic judges a miss to be about **ten
# times** as bad.
#
# The measurements are real, but the clinic and its prices are invented. This is practice in evaluation, and
# nothing here is fit for medical use.

# %%
ex.clinic_deciding_metric.check("total cost")

# %% [markdown]
# Choose now, while there are no results to tempt you. Afterwards, some metric or other will always look good.
#
# ## 2. Split the data
#
# The data comes with scikit-learn. Each mass has 30 features, which describe the cell nuclei in an image of
# a needle sample. Of the masses, {{212}} are malignant. The features are in `data.data`, and the labels in
# `data.target`.

# %%
from sklearn.datasets import load_breast_cancer

data = load_breast_cancer()
X = data.data
X.shape

# %% [markdown]
# We need three parts: one to fit on, one to choose on, and one to report on. So we cut twice. Splitting the
# row numbers lets us pick the same rows from any array later.

# %%
from sklearn.model_selection import train_test_split

rows = np.arange(len(X))
train, rest = train_test_split(rows, test_size=0.6, stratify=data.target, random_state=0)
validation, test = train_test_split(rest, test_size=0.5, stratify=data.target[rest], random_state=0)
len(train), len(validation), len(test)

# %% [markdown]
# That holds back more than is usual, because the data is small and each part needs enough cancers to count.
# The test rows now stay shut until step 5.
#
# ## 3. Fit a model
#
# We use the pipeline from lesson 12. A colleague has had a first go, with the threshold that the prices call
# for.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def new_model():
    return make_pipeline(StandardScaler(), LogisticRegression())


formula = ml.cost_threshold(fp_cost=1, fn_cost=10)

her_model = new_model().fit(X[train], data.target[train])
her_scores = her_model.predict_proba(X[validation])[:, 1]
her_counts = ml.count_outcomes(data.target[validation], ml.predict(her_scores, formula))
her_counts

# %% [markdown]
# “No false negatives,” she says. “Recall is {{1 = ml.recall(her_counts)}}. We do not miss a single cancer!”
#
# The code ran without complaint, and she is badly wrong. Open a new cell and look round `data` if you need to:
# `dir(data)` lists what it holds.

# %%
ex.benign_is_one_bug.check("Label 1 is not the class that she is looking for")

# %%
answer = 54 / (54 + 9)  # blank
ex.cancer_recall_after_bug.check(answer)

# %% [markdown]
# The cure is to say what you mean. Look up each label's name, make your own labels from the names, and check
# the count against what you were told. (`.astype(int)` turns `True` and `False` into 1 and 0.)

# %%
diagnosis = data.target_names[data.target]
y = (diagnosis == "malignant").astype(int)
print(y.sum(), "malignant, of", len(y))

# %% [markdown]
# Now fit again. `predict_proba` gives a row for each mass and a column for each class, in the order of
# `model.classes_`, which is sorted. Here are the first three validation masses.

# %%
model = new_model().fit(X[train], y[train])
print("classes", model.classes_)
for chances in model.predict_proba(X[validation[:3]]):
    print("chances", *[f"{chance:.2f}" for chance in chances])

# %% [markdown]
# With our labels, column 1 is now the chance of cancer. With other labels, it could be anything.


# %%
def scores_for(probabilities, classes, positive):
    place = list(classes).index(positive)  # solution
    return probabilities[:, place]  # blank


ex.write_scores_for_class.check(scores_for)

# %% [markdown]
# ## 4. Choose a threshold
#
# The formula's threshold relies on calibrated scores, and we have not shown that ours are. So we will tune
# the threshold on the validation masses.
#
# **Predict first.** Will the cheapest threshold be near the formula's? And will its cost hold up on the test
# masses?

# %%
my_guess = "near it, and a little dearer on the test masses"  # blank


# %%
def cost(counts):
    return ml.total_cost(counts, fp_cost=1, fn_cost=10)


validation_scores = model.predict_proba(X[validation])[:, 1]
explorer = ThresholdExplorer(
    y[validation],
    validation_scores,
    threshold=round(formula, 2),
    story=ml.Story(items="masses", positives="cancers", negatives="benign masses"),
    fp_cost=1,
    fn_cost=10,
    goal=ex.clinic_cheapest_threshold,
)
explorer

# %%
explorer.threshold = 0.52  # solution
answer = explorer  # blank
ex.clinic_cheapest_threshold.check(answer)

# %% [markdown]
# Here is the same search in code, as in lesson 09.

# %%
curve = ml.sweep(y[validation], validation_scores)
tuned = curve.best(cost, lowest=True)
print(f"threshold {tuned:.3f}   cost {cost(curve.at(tuned))}")

# %% [markdown]
# A cost of {{2 = cost(curve.at(tuned))}}, against {{108 = cost(curve.at(0))}} for flagging every mass. It looks
# wonderful. Notice, though, that the threshold sits exactly on the lowest score of any cancer that we have
# seen, and leaves no room for a lower one.
#
# ## 5. Report, once
#
# The choosing is over, so we open the test set. `ml.report` takes the truth, the scores and our
# threshold, and works out most of this course in one go.

# %%
test_scores = model.predict_proba(X[test])[:, 1]
result = ml.report(y[test], scores=test_scores, threshold=tuned)
result

# %% [markdown]
# Read a report in this order.
#
# 1. **Any cautions.** They come at the top when the numbers look suspicious, and here there are none.
#    On your colleague's labels, it would have asked whether 1 was the class she was looking for.
# 2. **The matrix.** We caught {{61 = result.counts.tp}} of the {{64 = result.counts.positives}} cancers, with no
#    false alarm.
# 3. **The baselines.** An accuracy of {{0.98 = result.metrics["accuracy"].value}} is to be set against
#    {{0.63 = result.metrics["accuracy"].baselines["flag nobody"]}} for flagging nobody.
# 4. **The intervals.** Recall rests on just those 64 cancers, and so its interval is wide.
# 5. **The curves.** The reliability diagram zigzags because its middle dots stand for a few masses each.
#    There are too few to say whether those scores are calibrated.
#
# It cannot know how you got your numbers, so a report with no cautions is no proof of a sound test. Nor does
# it know your prices. We add the cost ourselves, with a bootstrap interval.

# %%
test_curve = ml.sweep(y[test], test_scores)
choices = {"tuned": tuned, "formula": formula, "flag everybody": 0, "flag nobody": np.inf}
print(f"{'cost':16}{'validation':>11}{'test':>6}")
for name, threshold in choices.items():
    print(f"{name:16}{cost(curve.at(threshold)):11}{cost(test_curve.at(threshold)):6}")

low, high = ml.bootstrap_interval(cost, result.counts)
print(f"\ninterval for the tuned threshold's test cost: {low:.0f} to {high:.0f}")

# %% [markdown]
# Validation promised {{2 = cost(curve.at(tuned))}}, and the test delivered **{{30 = cost(result.counts)}}**. The
# validation masses happened to include no cancer with a low score, and the test masses include
# {{3 = result.counts.fn}}. That is what the test set was for.
#
# The model still does far better than the {{107 = cost(test_curve.at(0))}} of flagging everybody. But its cost
# rests on three misses, so the interval is very wide, and on so few errors the bootstrap is only a rough
# guide. Its lower end is 0, although we have seen the model miss.

# %%
ex.clinic_defensible_claim.check("On masses like these, a recall of 0.87 to 0.98 fits the evidence")

# %% [markdown]
# The formula's threshold did a little better on the test masses, at {{26 = cost(test_curve.at(formula))}}. The gap
# is less than the price of one miss, so it shows very little. And we must not switch and report 26, since the test
# set would then have made the choice.
#
# “About ten times” was a rough figure, too. It is worth knowing how much hangs on it.

# %%
answer = 16 / (3 - 1)  # blank
ex.clinic_break_even_price.check(answer)

# %% [markdown]
# ## 6. Write it down
#
# A result that you can defend fits in a paragraph.
#
# > We fitted one model, a logistic regression, on {{227 = len(train)}} masses. We chose its threshold on
# > {{171 = len(validation)}} others, counting a missed cancer as ten false alarms. On a further
# > {{171 = len(test)}}, used once, it found {{61 = result.counts.tp}} of {{64 = result.counts.positives}} cancers
# > (recall {{0.95 = result.metrics["recall"].value}}, 95% interval {{0.87 = result.metrics["recall"].low}} to
# > {{0.98 = result.metrics["recall"].high}}) and cleared all {{107 = result.counts.tn}} benign masses (specificity
# > {{0.97 = result.metrics["specificity"].low}} to 1). Its cost was {{30 = cost(result.counts)}} (a rough
# > interval is {{0 = low}} to {{70 = high}}), against {{107 = cost(test_curve.at(0))}} for flagging every mass. The threshold rests on few cases, and needs checking
# > on more. The masses come from one source, and {{37% = y.mean()}} are malignant, so these figures do not apply
# > to screening. The data says nothing about the patients, so we could not compare groups.
#
# It gives the method, the counts, the interval, the baseline and the limits. Ask the same of anyone else's.
#
# ## Audit someone else's
#
# A vendor offers the clinic a rival product, with this account of how it was tested.
#
# > 1. We collected 5,000 images, ten from each of 500 patients. Malignant is the positive class, and makes up 4%
# >    of the images.
# > 2. We shuffled the images, and set 1,000 aside as a test set, with the same share of malignant ones.
# > 3. We fitted a scaler on the other 4,000, and applied it to both parts.
# > 4. We trained 40 models, and kept the one that did best on the test set.
# > 5. On that test set, it achieves an outstanding accuracy of 95%.

# %%
ex.audit_vendor_evaluation.check(
    ["Step 2: the split", "Step 4: the choice of model", "Step 5: the result"]
)

# %% [markdown]
# ## In scikit-learn
#
# Give lesson 10's `classification_report` the names in place of 0 and 1, and your colleague's bug has
# nowhere to hide. The intervals and the baselines are left for you to add.

# %%
from sklearn.metrics import classification_report

called = np.where(test_scores >= tuned, "malignant", "benign")
print(classification_report(diagnosis[test], called))

# %% [markdown]
# With data this small, you can also choose the threshold by cross-validation, so that every mass outside the
# test set has a say. Lesson 09's `TunedThresholdClassifierCV` does that.
#
# ## Now your own
#
# First decide what counts. Not every problem comes with prices, so here is where to start.
#
# | If you need | Start with | Lesson |
# |:--|:--|:--|
# | Decisions, and you can price the errors | total cost | 09 |
# | Decisions about something rare, with no prices | precision and recall, or F-beta | 03, 05 |
# | Decisions in which every class matters | balanced accuracy, MCC or macro F1 | 05, 10 |
# | The best few, for a fixed budget | precision at k | 09 |
# | A good ranking | AUC, or average precision for rare positives | 07 |
# | Probabilities that people will act on | Brier score or log loss | 08 |
#
# The cells below run on stand-in data, for you to replace with yours.
#
# ### If you have predictions
#
# Give two lists, arrays or data-frame columns of the same length, and name the class that you are looking for.
# With more than two classes, leave out `positive=` to get a row for each.

# %%
my_truth = ["fraud"] * 12 + ["ok"] * 188
my_predictions = ["fraud"] * 7 + ["ok"] * 5 + ["fraud"] * 9 + ["ok"] * 179

ml.report(my_truth, my_predictions, positive="fraud")

# %% [markdown]
# This one has cautions. With so few frauds, accuracy says little and the intervals are wide.
#
# ### If you have a table of scores
#
# You need a row for each item, with its true class and its score, from a model that was **not trained on those
# rows**. A higher score must mean more likely to be positive. Our stand-in is a dict of columns, and a pandas or
# polars data frame works in its place. Every class but `positive` counts as negative. The next cell is the only
# one that you need to change.

# %%
from metricslab import datasets

loans = datasets.credit()
table = {"outcome": np.where(loans.y_true == 1, "bad", "good"), "score": loans.scores}
# With pandas installed, read your own file instead:
# import pandas as pd
# table = pd.read_csv("my_results.csv")

truth_column, score_column = "outcome", "score"
positive = "bad"
fp_cost, fn_cost = 1, 5

# %% [markdown]
# The next cell deals the rows into two halves, and tunes the threshold on one. It deals at random, so if your rows
# share customers or patients, or run through time, make the two halves yourself, with lesson 12's leaks in mind.

# %%
# This stops with a clear message if a value is missing or `positive` is misspelt.
ml.sweep(table[truth_column], table[score_column], positive=positive)

is_positive = np.asarray(table[truth_column]) == positive
my_scores = np.asarray(table[score_column], dtype=float)

choose_on, report_on = train_test_split(
    np.arange(len(my_scores)), test_size=0.5, stratify=is_positive, random_state=0
)


def my_cost(counts):
    return ml.total_cost(counts, fp_cost=fp_cost, fn_cost=fn_cost)


my_curve = ml.sweep(is_positive[choose_on], my_scores[choose_on])
my_threshold = my_curve.best(my_cost, lowest=True)
print(f"{is_positive.sum()} positives in {len(is_positive)} rows; threshold {my_threshold:.6g}")

# %% [markdown]
# And this one reports on the other half. `True` stands for your positive class.

# %%
mine = ml.report(is_positive[report_on], scores=my_scores[report_on], threshold=my_threshold)

low, high = ml.bootstrap_interval(my_cost, mine.counts)
print(f"cost {my_cost(mine.counts):,.9g}, 95% interval {low:,.9g} to {high:,.9g}")
print(f"flag everybody {fp_cost * mine.counts.negatives:,.9g}")
print(f"flag nobody {fn_cost * mine.counts.positives:,.9g}")
mine

# %% [markdown]
# On the stand-in loans, it cautions that accuracy loses to flagging nobody. That is true, and we meant it: we chose the
# threshold for cost, and the cost beats both baselines. A caution is a question that you should be able to answer.
#
# If your items are people, see on whom the errors fall, as in lesson 13. Give the report `groups=`, with each
# row's group. It then adds each group's rates, and an interval for each gap between groups.
#
# To show the result to a colleague, run `mine.save("report.html")`. That writes one web page, which explains its
# own terms and needs no Python.
#
# ## Summary
#
# - Settle the positive class and the metric before you see any result.
# - Fit on one part of the data, choose on a second, and report once on a third.
# - Give counts, an interval and a baseline, and say whom the result does not cover.
#
# ## The end of the course
#
# You began with a colleague who was right seven times out of ten, and no way to tell whether to be impressed. Now
# you know what to ask her. *Against what baseline? Which errors, and on whom? At what threshold, chosen on which
# data? Out of how many?*
#
# [Practice](practice.ipynb) has fresh questions for as long as you want them, and returns to the mistakes that you
# have made. Come back to it in a week, when you have had time to forget a little.
#
# *The masses are Breast Cancer Wisconsin (Diagnostic), by William Wolberg, Nick Street and Olvi Mangasarian (1995), as
# scikit-learn ships it. The loans are Statlog (German Credit Data), by Hans Hofmann (1994), with our model's scores
# added. Both are from the UCI Machine Learning Repository, under CC BY 4.0.*

# %% tags=["claims"]
assert (len(y), y.sum(), X.shape[1]) == (569, 212, 30)
assert list(data.target_names) == ["malignant", "benign"]
assert len({*train, *validation, *test}) == len(X)
assert her_counts == ml.Counts(tp=108, fp=9, fn=0, tn=54)
her_report = ml.report(data.target[validation], ml.predict(her_scores, formula))
assert any("the class you are looking for" in caution.text for caution in her_report.cautions)
assert ex.cancer_recall_after_bug.data == ml.count_outcomes(
    data.target[validation], ml.predict(her_scores, formula), positive=0
)
assert [k for k in range(101) if cost(curve.at(k / 100)) <= 2] == [51, 52, 53]
assert curve.at(tuned) == ex.clinic_cheapest_threshold.example
assert abs(tuned - ex._LOWEST_CANCER_SCORE) < 0.001
assert abs(np.sort(validation_scores[y[validation] == 0])[-3] - ex._THIRD_BENIGN_SCORE) < 0.001
assert tuned == validation_scores[y[validation] == 1].min()
assert 0.53 < tuned < 0.54
assert ex.clinic_break_even_price.data == (result.counts, test_curve.at(formula))
assert result.counts.fp == 0
assert not result.cautions
assert np.histogram(test_scores, bins=10, range=(0, 1))[0][1:-1].max() < 10
assert ml.report(my_truth, my_predictions, positive="fraud").cautions
assert 0 < cost(result.counts) - cost(test_curve.at(formula)) < 10
assert np.ptp(ml.bootstrap_interval(cost, result.counts)) > cost(result.counts)
assert mine.positive is True
assert "Accuracy does not beat" in mine.cautions[0].text
assert high < min(fp_cost * mine.counts.negatives, fn_cost * mine.counts.positives)
