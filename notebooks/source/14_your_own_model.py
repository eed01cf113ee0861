# %% [markdown]
# # 14 · Your own model
#
# A clinic sends you measurements of {{569}} breast masses. (A mass is a lump in the body.) Of these, {{212}}
# are **malignant**, which means that they are cancers. The rest are **benign**, which means harmless. The
# clinic wants a model that flags the cancers, and it wants to know how good that model is.
#
# This time nobody gives you the scores, the metric or the threshold. We go through the whole job in six
# steps. In lesson 17 you will take the same steps alone.
#
# **By the end you will be able to:**
#
# - split data, fit a model and get scores from it;
# - find a bug that raises no error;
# - decide how to set a threshold when you have few positives;
# - write a result that you can defend.
#
# *The ★ route takes about 45 minutes. “Going further” is optional.* It starts with a template for data of
# your own.

# %%
import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import your_own_model as ex
from metricslab.explorers import ThresholdExplorer, charts

# %%
answer = 1 / (1 + 10)  # blank
ex.warm_up_clinic_threshold.check(answer)

# %% [markdown]
# ## Step 1. Decide what matters
#
# The cancers are our positives. Before you look at the data, ask what happens after each kind of error. A false alarm means more tests, and
# a frightening week. A miss means a cancer that is left to grow. The clinic says that a miss is about **ten
# times** as bad as a false alarm.
#
# The measurements are real, but the clinic is invented. Nothing here is fit for medical use.

# %%
ex.clinic_deciding_metric.check("total cost")

# %% [markdown]
# Choose the metric now, before you have any results. If you choose afterwards, you will be tempted to pick
# whichever one looks best.
#
# ## Step 2. Prepare and split the data
#
# A model learns from **features**: the facts that are known about each item. Here they are 30 measurements
# of the cells in a mass, such as their size. By custom, the features go in a table called `X`, with a row for
# each item and a column for each feature. `X.shape` gives the number of rows and of columns.

# %%
from sklearn.datasets import load_breast_cancer

data = load_breast_cancer()
X = data.data
X.shape

# %% [markdown]
# `data.target` holds a code number for each mass, and `data.target_names` holds the name for each code. An
# array of positions in square brackets picks the value at each position, so `diagnosis` holds each mass's name.
# From the names we make our true labels, which by custom are
# called `y`. (`.astype(int)` turns `True` and `False` into 1 and 0.)

# %%
diagnosis = data.target_names[data.target]
y = (diagnosis == "malignant").astype(int)
print(y.sum(), "cancers among", len(y), "masses")

# %% [markdown]
# That agrees with what the clinic told us. Now we need three parts, as in lesson 09: **training** rows for the
# model to learn from, **validation** rows for our choices, and **test** rows for the final result.
#
# scikit-learn's `train_test_split` shuffles a list and cuts it in two, so we call it twice. We give it the row
# numbers, 0 to 568, which `np.arange` makes.
#
# - `test_size` is the share that goes into the second piece.
# - `stratify` keeps the share of cancers the same in both pieces.
# - `random_state` is a **seed**: the same seed always gives the same shuffle.

# %%
from sklearn.model_selection import train_test_split


def split(seed):
    rows = np.arange(len(X))
    first, rest = train_test_split(rows, test_size=0.6, stratify=data.target, random_state=seed)
    second, third = train_test_split(
        rest, test_size=0.5, stratify=data.target[rest], random_state=seed
    )
    return first, second, third


train, validation, test = split(0)
print("masses: ", len(train), len(validation), len(test))
print("cancers:", y[train].sum(), y[validation].sum(), y[test].sum())

# %% [markdown]
# `train` is an array of row numbers, so `X[train]` and `y[train]` are the features and labels of those rows.
# It is more usual to train on most of the data. We keep more back, so that each part has enough cancers to
# count. We will not use the test rows until step 5.
#
# ## Step 3. Fit a model
#
# Our model is a **logistic regression**. It multiplies each feature by a number, called a weight, and adds up
# the results. Then it converts the total into a score between 0 and 1. To **fit** the model, or train it, is
# to find weights that give high scores to the training cancers and low scores to the other training masses.
#
# Some features are in the thousands and others are tiny, so a `StandardScaler` first puts them all on a
# similar scale. A **pipeline** joins the scaler and the logistic regression, so that they act as one model.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def new_model():
    return make_pipeline(StandardScaler(), LogisticRegression())


model = new_model().fit(X[train], y[train])

# %% [markdown]
# ### Get the scores
#
# `model.predict_proba` gives a table of probabilities, with a row for each item and a column for each class.
# Here is a small invented one, for three photographs. Each row adds up to 1.
#
# | | Column 0: cat | Column 1: dog |
# |:--|--:|--:|
# | Row 0 | 0.9 | 0.1 |
# | Row 1 | 0.2 | 0.8 |
# | Row 2 | 0.6 | 0.4 |
#
# In numpy, `table[row, column]` picks one number. A colon in place of the row means “every row”. And a list's
# `.index` method gives the position of a value in the list.

# %%
table = np.array([[0.9, 0.1], [0.2, 0.8], [0.6, 0.4]])
animals = ["cat", "dog"]
print("row 2, column 0:    ", table[2, 0])
print("every row, column 1:", table[:, 1])
print("position of dog:    ", animals.index("dog"))


# %%
def scores_for(probabilities, classes, positive):
    place = list(classes).index(positive)  # solution
    return probabilities[:, place]  # blank


ex.write_scores_for_class.check(scores_for)

# %% [markdown]
# A fitted model lists its classes, in the order of the columns, in `model.classes_`. The next picture uses your
# function to get the scores of the validation masses. The cancers should be on the right.

# %%
story = ml.Story(items="masses", positives="cancers", negatives="benign masses")
probabilities, classes = model.predict_proba(X[validation]), model.classes_

# %%
picked = np.asarray(ex.write_scores_for_class.use(scores_for)(probabilities, classes, 1))
is_cancer = y[validation] == 1
charts.histograms({"benign masses": picked[~is_cancer], "cancers": picked[is_cancer]}, "Score")

# %% [markdown]
# ### A colleague's attempt
#
# A colleague works on the same job, with the same split. She sets her threshold with the formula from
# lesson 09. Read her code, and her matrix.

# %%
formula = ml.cost_threshold(fp_cost=1, fn_cost=10)

her_model = new_model().fit(X[train], data.target[train])
her_scores = her_model.predict_proba(X[validation])[:, 1]
her_counts = ml.count_outcomes(data.target[validation], ml.predict(her_scores, formula))
her_counts

# %% [markdown]
# “No false negatives,” she says. “Recall is {{1 = ml.recall(her_counts)}}. We do not miss a single cancer!”
#
# Her code raised no error, but she is wrong. Compare her code and her counts with ours.

# %%
ex.colleague_bug.check("Label 1 is not the class that she is looking for")

# %% [markdown] tags=["discussion"]
# She used `data.target` as her labels. In this data set, code 0 is malignant and code 1 is benign. So her
# positives are the benign masses, and her “flag” says that a mass is harmless.
#
# Her matrix shows it. It has {{108 = her_counts.positives}} real positives, but the validation rows hold only
# {{63 = y[validation].sum()}} cancers. Always make your labels from the names, and check the number of positives
# against a number that you know.

# %%
answer = 54 / (54 + 9)  # blank
ex.cancer_recall_after_bug.check(answer)

# %% [markdown]
# ## Step 4. Choose a threshold
#
# Your colleague fixes her bug, and now has the same model as we do. Its classes are 0 and 1, so the scores
# for cancer are in column 1. Lesson 09 gave two ways to choose a threshold.
#
# - **Use the formula.** It needs calibrated scores.
# - **Tune**: try every threshold on the validation rows, and keep the cheapest.
#
# Your colleague wants to tune, so we try that first.

# %%
ex.where_tuning_lands.ask()

# %% [markdown]
# The explorer starts at the formula's threshold, rounded. A false alarm costs 1 and a miss costs 10. Drag the
# threshold, and then use the arrow keys for single steps.

# %%
validation_scores = probabilities[:, 1]
explorer = ThresholdExplorer(
    y[validation],
    validation_scores,
    threshold=round(formula, 2),
    story=story,
    fp_cost=1,
    fn_cost=10,
    goal=ex.clinic_cheapest_threshold,
)
explorer

# %%
explorer.threshold = 0.52  # solution
answer = explorer  # blank
ex.clinic_cheapest_threshold.check(answer)

# %%
ex.where_tuning_lands.reveal()

# %% [markdown]
# Here is the same search in code, beside the formula and the two do-nothing baselines. (`np.inf` is infinity.
# No score reaches it, so nobody is flagged.)


# %%
def cost(counts):
    return ml.total_cost(counts, fp_cost=1, fn_cost=10)


curve = ml.sweep(y[validation], validation_scores)
tuned = curve.best(cost, lowest=True)

choices = {"tuned": tuned, "formula": formula, "flag everybody": 0, "flag nobody": np.inf}
for name, threshold in choices.items():
    print(f"{name:15} validation cost {cost(curve.at(threshold))}")

# %% [markdown]
# Tuning looks far better. But on the validation rows tuning *cannot* lose, because it keeps whichever
# threshold is cheapest there. So ask how much evidence is behind its choice.
#
# One miss costs as much as ten false alarms. So the search tends to stop at one of the lowest-scoring cancers,
# and those few masses decide the threshold. We have only {{63 = y[validation].sum()}} cancers here. Another 63
# could have very different lowest scores.
#
# The formula does not depend on those few masses. But it needs calibrated scores, so we check them with a
# reliability diagram, as in lesson 08.

# %%
diagram = ml.reliability(y[validation], validation_scores, bins=5)
print("masses in each dot:", diagram.size)
plots.reliability(diagram)
# %% [markdown]
# Judge the diagram by its large dots. The first dot and the last dot together hold {{152 = diagram.size[0] + diagram.size[-1]}} of the 171 masses, and they are close to the
# diagonal. The three middle dots hold 6 or 7 masses each, so they are very uncertain.
#
# There is one fault. The first dot and the second dot together have {{102 = diagram.size[:2].sum()}} masses. Their scores add up to about
# {{5 = diagram.size[:2] @ diagram.forecast[:2]}}, so we expect about 5 cancers among them, and there are none. These scores are too high. That
# causes extra false alarms, but no extra misses. We accept it, because a false alarm is the cheaper error, and tuning
# on 63 cancers risks misses.
#
# So the scores are not perfect, and a check this small could find only a large fault. We call them *roughly*
# calibrated. Here is a guide to the choice, which we will test below.
#
# | Your scores | What to do |
# |:--|:--|
# | Roughly calibrated | Use the formula, especially if you have few positives |
# | Clearly not calibrated, or not probabilities | Tune on the validation rows. With few positives, expect an unstable result |
#
# **We choose the formula. Your colleague keeps her tuned threshold.** Both choices are now final.
#
# ## Step 5. Test, once

# %%
ex.tuned_cost_on_new_masses.ask()

# %% [markdown]
# Now we use the test rows. `ml.report` takes the truth, the scores, our threshold and our costs.
# `story` gives it our words.

# %%
test_scores = model.predict_proba(X[test])[:, 1]
result = ml.report(
    y[test], scores=test_scores, threshold=formula, fp_cost=1, fn_cost=10, story=story
)
result

# %% [markdown]
# Read a report in this order.
#
# 1. **The answer.** The first sentences say what the model catches and misses, and how sure that is. Our recall
#    comes from only {{64 = result.counts.positives}} cancers, so the true recall could be as low as
#    {{92% = result.metrics["recall"].low}}.
# 2. **The baseline.** Our errors cost {{26 = cost(result.counts)}}. The interval goes up to
#    {{65 = result.metrics["total_cost"].high}}, which is about 4 more misses. Even that beats flagging everybody.
# 3. **Cautions.** The worst comes next, when a number looks suspicious. Here there are none. That does not
#    prove that the test was done properly, because the report sees only what you give it.
# 4. **The picture.** The first bar shows recall, and the second shows precision.
# 5. **The details.** Click a heading to open it. Under “Curves”, the reliability diagram zigzags because each
#    middle dot stands for very few masses.
#
# Now we test your colleague's threshold too.

# %%
test_curve = ml.sweep(y[test], test_scores)
for name, threshold in choices.items():
    print(f"{name:15} test cost {cost(test_curve.at(threshold))}")

# %%
ex.tuned_cost_on_new_masses.reveal()

# %% [markdown]
# ### Was the formula a good choice?
#
# One split cannot tell us, since a single miss changes a cost by 10. So we repeat the whole job on 50
# different splits. This is an experiment on the two methods. It will not change our threshold or our result.

# %%
ex.formula_against_tuning.ask()

# %% [markdown]
# Each time, we split, fit, tune on the validation rows, and record the cost on the test rows. We also try the
# formula on scores that we have divided by 10, so that they are badly calibrated. Dividing does not change the
# order of the scores, so it would make no difference to tuning.

# %%
by_tuning, by_formula, badly_calibrated = [], [], []
for seed in range(50):
    fit_on, choose_on, report_on = split(seed)
    scores = new_model().fit(X[fit_on], y[fit_on]).predict_proba(X)[:, 1]
    cheapest = ml.sweep(y[choose_on], scores[choose_on]).best(cost, lowest=True)
    on_test = ml.sweep(y[report_on], scores[report_on])
    by_tuning.append(cost(on_test.at(cheapest)))
    by_formula.append(cost(on_test.at(formula)))
    badly_calibrated.append(cost(ml.sweep(y[report_on], scores[report_on] / 10).at(formula)))

# %%
print("splits in which the formula is cheaper:", sum(np.array(by_formula) < by_tuning))
mean_costs = {
    "formula": np.mean(by_formula),
    "tuned": np.mean(by_tuning),
    "formula, scores / 10": np.mean(badly_calibrated),
}
plots.bars(mean_costs, baseline=cost(test_curve.at(0)), by="Method")
# %%
ex.formula_against_tuning.reveal()

# %% [markdown]
# Each bar is a mean test cost over the 50 splits, and the dashed line is the cost of flagging everybody.
# On average the formula costs {{20.5 = np.mean(by_formula)}}
# and tuning costs {{25.1 = np.mean(by_tuning)}}. Tuning is also more risky. Its worst split cost
# {{62 = max(by_tuning)}}, and the formula's worst cost {{37 = max(by_formula)}}.
#
# With badly calibrated scores, the formula costs {{97 = np.mean(badly_calibrated)}}. That is why you check the
# calibration first. All these splits share one data set, so on other data the sizes will differ.

# %%
ex.two_teams_thresholds.check(["tune on validation data", "use the formula"])

# %% [markdown]
# ## Step 6. Write it down
#
# A result that you can defend has five parts.
#
# > **Method.** We fitted one logistic regression on {{227 = len(train)}} masses. We counted a missed cancer as
# > ten false alarms, and took the threshold from those costs, after a rough check of calibration on
# > {{171 = len(validation)}} other masses. We then tested it on {{171 = len(test)}} more.
# >
# > **Counts.** It found {{63 = result.counts.tp}} of {{64 = result.counts.positives}} cancers, and flagged
# > {{16 = result.counts.fp}} of {{107 = result.counts.negatives}} benign masses.
# >
# > **Intervals.** Recall is {{0.984 = result.metrics["recall"].value}} (95% interval
# > {{0.917 = result.metrics["recall"].low}} to {{0.997 = result.metrics["recall"].high}}). The cost is
# > {{26 = cost(result.counts)}} (95% interval {{11 = result.metrics["total_cost"].low}} to
# > {{65 = result.metrics["total_cost"].high}}).
# >
# > **Baseline.** Flagging every mass would cost {{107 = cost(test_curve.at(0))}}.
# >
# > **Limits.** The masses come from one source, and {{37% = y.mean()}} of them are cancers. Where cancer is rarer,
# > precision will be lower. We know nothing about the patients, so we could not compare groups.
#
# To share the full report, run `result.save("report.html")` in <<a new cell || the notebook>>. It writes one web page, which explains
# its own terms and needs no Python.
#
# Now help your colleague with her result. The next cell gives the Wilson interval for a share, as in lesson 11.

# %% name="wilson-interval"
# Replace these two counts with the ones that you need, and run the cell.
ml.wilson_interval(16, 107)

# %%
ex.clinic_defensible_claim.check("On such masses, its recall is probably 0.87 to 0.98")

# %% [markdown]
# ## In scikit-learn
#
# `model.predict` gives labels directly, but it always cuts at 0.5. To use your own threshold, compare the
# scores yourself. `np.where` picks `"malignant"` where the comparison is true, and `"benign"` elsewhere.
#
# `classification_report` then prints a row for each class. Give it names in place of 0 and 1, so that nobody can
# misread it. It has no intervals and no baselines.

# %%
from sklearn.metrics import classification_report

called = np.where(test_scores >= formula, "malignant", "benign")
print(classification_report(diagnosis[test], called))

# %% [markdown]
# ## Going further
#
# This part is optional. You can [skip to the summary](#Summary).
#
# ### A template for your own data
#
# Start with step 1. Not every problem comes with costs, so here is a guide to the metric.
#
# | If you need | Start with | Lesson |
# |:--|:--|:--|
# | Decisions, and you know what each error costs | total cost | 09 |
# | Decisions, and both errors cost the same | accuracy, beside its baseline | 01 |
# | Decisions about one class, with unknown costs | precision and recall | 03 |
# | Decisions in which small classes matter as much as large ones | balanced accuracy or macro F1 | 05, 10 |
# | The best few items, for a fixed budget | precision at k | 09 |
# | A good ranking from top to bottom | AUC | 07 |
# | A ranking whose top matters most | average precision | 07 |
# | Probabilities that people will act on | Brier score or log loss | 08 |
#
# **If you have only predicted labels**, one line is enough: `ml.report(truth, predictions, positive="fraud")`.
# Put the name of your own positive class in place of `"fraud"`.
#
# **If you have scores**, you need a table with a row for each item, which gives its true class and its score.
# A higher score must mean that the item is more likely to be positive. The scores must come
# from a model that was **not trained on those rows**.
#
# <<For a CSV file, run this in a terminal, with your own names and threshold:
#
# ```sh
# python -m metricslab report my.csv --truth outcome --score score --positive bad --threshold 0.2
# ```
# || Save it as a CSV file, and drop it on [the report page](report.html). There you can drag the threshold, and
# download the report.>>
#
# If you choose the threshold on the rows that you report on, the result will be too good. The four cells below
# choose on one half, and report on the other. <<|| **Here you can only read them: run them in [the notebook](notebooks.html).**>>
#
# **1. Describe your data.** The example is the loans of lesson 09, in a dict of columns. A pandas or polars data
# frame works too. Every class except `positive` counts as negative. If your items are people, name a column of
# groups, and the report will compare them as in lesson 13.
#
# If one patient or customer has several rows, those rows are a **cluster**. Name the column that says whose each
# row is. Otherwise each row counts as separate evidence, and the intervals are too narrow.

# %%
loans = datasets.credit()
my_table = {"outcome": np.where(loans.y_true == 1, "bad", "good"), "score": loans.scores}
# With pandas installed, read your own file instead:
# import pandas as pd
# my_table = pd.read_csv("my_results.csv")

truth_column, score_column = "outcome", "score"
group_column = None  # or a name, such as "sex"
cluster_column = None  # or a name, such as "patient"
positive = "bad"
fp_cost, fn_cost = 1, 5

# %% [markdown]
# **2. Split it, and check the calibration.** This cuts the rows at random into a validation half and a test half.
# A cluster stays in one half. If the rows run through time, set `my_validation` and `my_test` yourself, and test on
# the latest rows.

# %%
from sklearn.model_selection import GroupShuffleSplit

# This line stops with a clear message if a value is missing or `positive` is misspelt.
ml.sweep(my_table[truth_column], my_table[score_column], positive=positive)

my_y = np.asarray(my_table[truth_column]) == positive
my_scores = np.asarray(my_table[score_column], dtype=float)
if cluster_column is None:
    my_validation, my_test = train_test_split(
        np.arange(len(my_y)), test_size=0.5, stratify=my_y, random_state=0
    )
else:
    halves = GroupShuffleSplit(test_size=0.5, random_state=0)
    my_validation, my_test = next(halves.split(my_y, groups=my_table[cluster_column]))
print(my_y[my_validation].sum(), "positives in the validation half")

my_formula = ml.cost_threshold(fp_cost=fp_cost, fn_cost=fn_cost)
from_0_to_1 = my_scores.min() >= 0 and my_scores.max() <= 1
if from_0_to_1:
    print(f"{my_scores[my_validation].sum():.0f} expected, if the scores are calibrated")
    below = my_validation[my_scores[my_validation] < my_formula]
    print(f"below the formula's threshold: {my_y[below].sum()} positives,", end=" ")
    print(f"{my_scores[below].sum():.0f} expected")
    plots.reliability(ml.reliability(my_y[my_validation], my_scores[my_validation], bins=5))
else:
    print("These scores are not probabilities, so the next cell will tune the threshold.")

# %% [markdown]
# **3. Choose the threshold.** Calibrated scores add up to about the number of positives. That should hold
# below the threshold too, where the diagram can hide a fault if positives are rare. Luck can move a count by about
# twice the square root of the expected number. If you expect 16, luck can move the count by about 2 × 4 = 8.
# So a count of 23 could be luck, but 50 is too far off.
# With few positives, this check finds only large faults. With clusters, luck moves a count further.
#
# If either pair of numbers is far apart, or the large dots are far from
# the diagonal, change `True` to `False` <<below || in the notebook>>. Decide now, before you see the test result.

# %%
roughly_calibrated = True


def my_cost(counts):
    return ml.total_cost(counts, fp_cost=fp_cost, fn_cost=fn_cost)


if from_0_to_1 and roughly_calibrated:
    my_threshold = my_formula
    print(f"threshold from the formula: {my_threshold:.6g}")
else:
    my_curve = ml.sweep(my_y[my_validation], my_scores[my_validation])
    my_threshold = my_curve.best(my_cost, lowest=True)
    print(f"threshold tuned on the validation half: {my_threshold:.6g}")

# %% [markdown]
# **4. Report on the test half, once.** To save the report as a web page, <<remove the `#` before || run the notebook's line with>> `mine.save`.


# %%
def test_half(column):
    return None if column is None else np.asarray(my_table[column])[my_test]


mine = ml.report(
    test_half(truth_column),
    scores=my_scores[my_test],
    positive=positive,
    threshold=my_threshold,
    fp_cost=fp_cost,
    fn_cost=fn_cost,
    groups=test_half(group_column),
    clusters=test_half(cluster_column),
)
# mine.save("report.html")
mine

# %% [markdown]
# The loans get no caution. If your data gets one, find its cause before you share the result.
#
# ### What if the costs are a little wrong?
#
# The clinic said “about ten times”. Would a different figure change which threshold is cheaper? Take two invented
# thresholds, and let a false alarm cost 1.
#
# | Cost of a miss | Threshold A: 2 false alarms, 5 misses | Threshold B: 14 false alarms, 2 misses | Cheaper |
# |--:|--:|--:|:--|
# | 3 | 2 + 5 × 3 = 17 | 14 + 2 × 3 = 20 | A |
# | 4 | 2 + 5 × 4 = 22 | 14 + 2 × 4 = 22 | equal |
# | 5 | 2 + 5 × 5 = 27 | 14 + 2 × 5 = 24 | B |
#
# The cost of a miss at which the two are equal is the **break-even cost**. You can find it without a table.
#
# 1. B has more false alarms. It has 14 − 2 = 12 more, which cost 12.
# 2. In return, B avoids some misses. It avoids 5 − 2 = 3.
# 3. So B pays 12 / 3 = 4 for each miss that it avoids. If a miss costs more than 4, B is cheaper.

# %%
answer = 16 / (3 - 1)  # blank
ex.clinic_break_even_price.check(answer)

# %% [markdown]
# ### Tuning on more positives
#
# We tuned on the validation rows only. The training rows hold cancers too, but the model has learnt from them, so
# their scores look too good. **Cross-validation** gives every row a score from a model that has not seen it.
#
# Put the training and validation rows together, and cut them into five equal parts, called **folds**. Then fit five
# models.
#
# | Model | Is fitted on folds | Gives scores to fold |
# |:--|:--|:--|
# | 1 | 2, 3, 4, 5 | 1 |
# | 2 | 1, 3, 4, 5 | 2 |
# | 3 | 1, 2, 4, 5 | 3 |
# | 4 | 1, 2, 3, 5 | 4 |
# | 5 | 1, 2, 3, 4 | 5 |
#
# `cross_val_predict` does all this. We tune the threshold on its scores, which include
# {{148 = y[train].sum() + y[validation].sum()}} cancers in place of 63. Then we fit one last model on all five
# folds, and test it. (`np.concatenate` joins two arrays, and `axis=0` asks for the mean of each column.)

# %%
from sklearn.model_selection import cross_val_predict


def test_costs(seed):
    fit_on, choose_on, report_on = split(seed)
    rows = np.concatenate([fit_on, choose_on])
    unseen = cross_val_predict(new_model(), X[rows], y[rows], cv=5, method="predict_proba")[:, 1]
    cheapest = ml.sweep(y[rows], unseen).best(cost, lowest=True)
    scores = new_model().fit(X[rows], y[rows]).predict_proba(X[report_on])[:, 1]
    on_test = ml.sweep(y[report_on], scores)
    return cost(on_test.at(cheapest)), cost(on_test.at(formula))


repeats = 1  # change this to 50, and wait a few seconds
means = np.mean([test_costs(seed) for seed in range(repeats)], axis=0)
print(f"tuned by cross-validation {means[0]:.1f}, formula {means[1]:.1f}")

# %% [markdown]
# With `repeats = 50`, the mean test cost is {{23.5}} for tuning by cross-validation, and {{21.0}} for the formula.
# Tuning now costs {{2.5}} more than the formula. Before, it cost {{4.6 = np.mean(by_tuning) - np.mean(by_formula)}} more. That is a small gain, and the formula
# is still cheaper. Cross-validation is worth trying when you have few positives and cannot use the formula.
#
# ### Check someone else's evaluation
#
# When you read another person's result, ask three questions.
#
# 1. **Was the test data really new to the model?** Suppose that a model must recognise words spoken by new people.
#    If the same speakers are in the training data and the test data, the test is too easy. Help that a
#    model gets in a test, and will not get in real use, is called **leakage**. Everything that learns from data, even
#    a scaler, must learn from the training rows only.
# 2. **Was every choice made before the test?** A threshold, a model and a set of features are all choices.
# 3. **Does the result beat doing nothing,** and by more than luck?
#
# A company offers the clinic another product. Here is its account of the test.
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
# ## Summary
#
# 1. Decide which class is positive and which metric matters, before you see any result.
# 2. Check your labels, and split the rows into training, validation and test.
# 3. Fit the model on the training rows.
# 4. Look at the calibration on the validation rows, and count the positives. Then choose how to set the threshold.
# 5. Use the test rows once.
# 6. Write down the method, the counts, the intervals, the baseline and the limits.

# %% [markdown] tags=["own-words"]
# A friend has built a model that finds faulty parts. He says: “My validation data has 20 faulty parts. I tuned the
# threshold on it, and the model found all 20. So I will tell the factory that it never misses.” What do you tell
# him, in three or four sentences?

# %% [markdown] tags=["model-answer"]
# You chose the threshold to suit those 20 parts, so your result on them is too good. A few of them decided the
# threshold, and new faulty parts may score lower. If your scores are roughly calibrated, take the threshold from
# the costs of the two errors. Then measure it once on test data, and report the counts, the false alarms, a
# baseline and an interval: even 20 of 20 on new parts would allow a recall as low as
# {{0.84 = ml.wilson_interval(20, 20)[0]}}.

# %% [markdown]
# That completes Part II. The [checkpoint](checkpoints.ipynb#cell-id=checkpoint-2-after) will show you what to revisit.
#
# **Next:** [[next]]
#
# *The masses are Breast Cancer Wisconsin (Diagnostic), by William Wolberg, Nick Street and Olvi Mangasarian (1995), as
# scikit-learn ships it. The loans are Statlog (German Credit Data), by Hans Hofmann (1994), with our model's scores
# added. Both are from the UCI Machine Learning Repository, under CC BY 4.0.*

# %% tags=["claims"]
assert (len(y), y.sum(), X.shape[1]) == (569, 212, 30)
assert X.max() > 1000
assert X.max(axis=0).min() < 0.1
assert list(data.target_names) == ["malignant", "benign"]
assert list(model.classes_) == [0, 1]
assert len({*train, *validation, *test}) == len(X)
assert her_counts == ml.Counts(tp=108, fp=9, fn=0, tn=54)
assert ex.cancer_recall_after_bug.data == ml.count_outcomes(
    data.target[validation], ml.predict(her_scores, formula), positive=0
)
assert [k for k in range(101) if cost(curve.at(k / 100)) <= 2] == [51, 52, 53]
assert curve.at(tuned) == ex.clinic_cheapest_threshold.example
assert abs(tuned - ex._LOWEST_CANCER_SCORE) < 0.001
assert abs(np.sort(validation_scores[y[validation] == 0])[-3] - ex._THIRD_BENIGN_SCORE) < 0.001
assert tuned == validation_scores[y[validation] == 1].min()
assert 0.53 < tuned < 0.54
assert tuned > 5 * formula
assert (cost(curve.at(tuned)), cost(curve.at(formula))) == (2, 25)

off_diagonal = diagram.observed - diagram.forecast
assert set(diagram.size[1:-1]) == {6, 7}
assert np.abs(off_diagonal[[0, -1]]).max() < 0.03
assert not diagram.observed[:2].any()

assert not result.cautions
assert round(64 * (1 - result.metrics["recall"].low)) == 5
assert round((result.metrics["total_cost"].high - 26) / 10) == 4
assert result.metrics["total_cost"].high < cost(test_curve.at(0))
assert ex.clinic_break_even_price.data == (test_curve.at(tuned), result.counts)
assert (cost(test_curve.at(tuned)), cost(result.counts), result.counts.fn) == (30, 26, 1)
assert np.round(ml.wilson_interval(61, 64), 2).tolist() == [0.87, 0.98]
assert np.round(ml.wilson_interval(63, 63), 2).tolist() == [0.94, 1]
assert (model.predict(X[test]) == (test_scores > 0.5)).all()

lead = np.subtract(by_tuning, by_formula)
assert ((lead > 0).sum(), (lead < 0).sum(), (lead == 0).sum()) == (26, 19, 5)
assert all(np.sum(y[split(seed)[2]] == 0) in (107, 108) for seed in range(50))
assert np.mean([test_costs(seed) for seed in range(50)], axis=0).round(1).tolist() == [23.5, 21.0]

my_diagram = ml.reliability(my_y[my_validation], my_scores[my_validation], bins=5)
assert np.abs(my_diagram.observed - my_diagram.forecast)[my_diagram.size > 50].max() < 0.1
assert (my_y[below].sum(), round(my_scores[below].sum())) == (24, 17)
assert not mine.cautions
assert mine.metrics["total_cost"].high < min(mine.metrics["total_cost"].baselines.values())
