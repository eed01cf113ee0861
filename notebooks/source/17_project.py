# %% [markdown]
# # 17 · Project
#
# A client gives you some data and one question. They will act on your answer. Here you write the code, and you
# make every choice.
#
# **By the end you will be able to** turn a client's need into a fair test of a model, and say in one paragraph what
# the result shows.
#
# **What to hand in:** seven steps of code that pass their checks, and one paragraph for the client.
# <<Both go in this notebook. If you have an instructor, save it and send it to them. || If you have an instructor, send them the file from **Download my work**.>>
#
# [[time]]

# %%
import numpy as np

import metricslab as ml
from metricslab import plots
from metricslab.exercises import project as ex

work = {}
model = None  # until step 3

# %% [markdown] tags=["unit"]
# ## Choose a brief and a metric
#
# A model **flags** the rows that it predicts are positive. Its [recall](03_precision_recall.ipynb) is the share of the
# real positives that it flags. An [interval](11_uncertainty.ipynb) is a range around a result, which
# allows for luck. It is narrower when the share is out of more items.

# %%
ex.warm_up_two_test_sets.check("400 rows, of which a quarter are positive")

# %% [markdown]
# A **brief** says what a client needs. Choose one. The data is real, and the clients are invented.
#
# **`"loans"`.** A bank has 1,000 past loans, with 61 features each. A positive is a loan that went bad, and
# 300 did. To flag a loan is to refuse it. Refusing a good loan costs 1, and accepting a bad loan costs 5.
#
# > The bank asks: “Would a model cost us less than the best that we can do without one?”
#
# **`"digits"`.** An office scans handwritten forms, and it often confuses 8 with other digits. It has 1,797
# digits, with the darkness of 64 pixels as features. A positive is an 8, and there are 174. A person checks
# each flagged digit, so the office wants few false alarms.
#
# > The office asks: “Would a model find at least 80% of the 8s?”
#
# **`"wines"`.** A wine seller has 3,961 wines, with 11 laboratory measurements each. A positive is a poor
# wine, and there are 173. Her taster has time for 5% of each batch, and will taste the wines with the highest
# scores. Your test rows will be one batch.
#
# > The seller asks: “Would at least 25% of the wines that are tasted be poor ones?”
#
# If you are not sure, take the loans. [Lesson 09](09_costs.ipynb) teaches all three kinds of need. You can also
# [use your own data](#Use-your-own-data).
#
# Write the name, in quotation marks, in place of `...`. The <<cell || code>> gives you the features `X`, with one row for
# each item, and the labels `y`, in which 1 is positive.

# %% name="brief"
brief = "loans"  # blank
X, y = ex.load(brief)

# %% [markdown]
# ### How the checks work
#
# Write your code at the top of each step's <<cell, and add more cells if you need them. || box. From step 2 on, you will want scikit-learn, so it is best to do this lesson in [the notebook](notebooks.html).>>
#
# The dictionary `work` collects your answers for the checks.
# Leave the last <<two lines of each cell as they are || line of each box as it is>>. If you change a step,
# <<run its cell again, and then the cells || check it again, and then the steps>> below it.
#
# **You are not marked on how good the result is.** “Cannot tell” can be the right answer. If you are stuck, or have
# not read a lesson that a step needs, open the step's hints.
#
# <<The checks refit copies of your model, to see which rows it learnt from. If they cannot tell, || Here the checks cannot see which rows your model learnt from, so>> they say
# “No fault found”, not “Correct”. They cannot know whether the test rows guided your choices.
#
# ### Step 1. Decide what counts
#
# Write your metric's usual name in quotation marks, such as
# `"accuracy"`. For two metrics, write a list, such as `["accuracy", "F1"]`.

# %%
metric = "total cost"  # blank

work.update(brief=brief, metric=metric)
ex.project_metric.check(work)

# %% [markdown]
# ### Use your own data
#
# <details>
# <summary style="cursor:pointer"><b>Optional: open it if you have data of your own</b></summary>
#
# <<Use || In the notebook, use>> `ex.Brief` in place of the brief's name, above. For example:
#
# ```python
# import pandas as pd
#
# table = pd.read_csv("payments.csv")
# features = table.drop(columns="outcome").to_numpy()
# is_fraud = table["outcome"] == "fraud"
#
# brief = ex.Brief(features, is_fraud, fp_cost=1, fn_cost=20)
# X, y = ex.load(brief)
# ```
#
# Most models need numbers, with no missing values. Give one of these needs.
#
# | Your client has | Write, for example | The question in step 7 |
# |:--|:--|:--|
# | A price for each error | `fp_cost=1, fn_cost=20` | Does the model cost less than the best rule with no model? |
# | A share that must be found | `recall=0.9` | Does it find at least 90% of the positives? |
# | Time to review some rows | `budget=0.1, precision=0.5` | Of the 10% with the highest scores, are at least half positive? |
#
# The checks cannot notice a feature that [gives the label away](12_comparing_models.ipynb). Three kinds of data need
# more care. [Lesson 14](14_your_own_model.ipynb) explains the first two.
#
# - **Several rows from one customer.** Keep them in the same part, and in the same fold: give `cross_val_predict`
#   `cv=GroupKFold(5)` and `groups=customer[train]`. Take the interval from `ml.report`, with
#   `clusters=customer[test]` and any costs.
# - **Rows in time order.** Use three parts, split by date. Nearby rows are alike, so use weeks, say, as the clusters.
# - **A budget, and a model that ranks very well.** Wilson's interval can then be much too narrow. So also
#   redraw the test rows many times, as the bootstrap does, and take the k highest scores each time. That interval
#   can be too narrow as well. Report the lower of the two low ends, and the higher of the two high ends.
#
# On your own data, step 7 accepts a wider interval, but cannot check how much wider it should be.
#
# </details>

# %% [markdown] tags=["learned"]
# The client's need decides the metric. Choose it before any result can influence you.

# %% [markdown] tags=["unit"]
# ## Split the rows and fit a model
#
# You have a brief and a metric. Now you need rows to fit a model on, rows to make choices on, and rows to report on.
#
# ### Step 2. Split the rows
#
# If you are not sure, use three parts, as [lesson 14](14_your_own_model.ipynb) does with `train_test_split`.
# In [cross-validation](12_comparing_models.ipynb), the training rows are cut into groups, called
# folds, which take turns as the validation data.
#
# | Way | Fit on | Choose on | Report on |
# |:--|:--|:--|:--|
# | Three parts | `train` | `validation` | `test` |
# | Cross-validation | `train` | `train`, one fold at a time | `test` |
#
# For cross-validation, write `validation = []`. It is better when positives are few, because more of them
# help you to choose.
#
# Give each part as row numbers, or as a mask with one `True` or `False` for each row. Each part that you use needs at
# least 25 rows of each class, and more will give a clearer answer.

# %%
from sklearn.model_selection import train_test_split  # learner: # Your code goes here.

rows = np.arange(len(y))  # solution
parts = train_test_split(rows, test_size=0.4, stratify=y, random_state=0)  # solution
train = parts[0]  # blank
validation = []  # blank
test = parts[1]  # blank

work.update(train=train, validation=validation, test=test)
ex.project_split.check(work)

# %% [markdown]
# ### Step 3. Fit a model
#
# Use any model that is clearly better than guessing. You may compare
# several on the rows that you choose on. Do not use the test rows yet.
#
# **With three parts,** use `model.fit(X[train], y[train])`, and then `model.predict_proba(X[validation])`.
#
# **With cross-validation,** you need a score for each training row, from a model that did not learn from that row.
# `cross_val_predict` makes these cross-validated scores. For each of five folds, it fits a
# copy of your model on the other four, and scores that fold.
#
# ```python
# from sklearn.model_selection import cross_val_predict
#
# chances = cross_val_predict(model, X[train], y[train], method="predict_proba")
# ```
#
# Both ways give one column for each class. The scores are the positive class's column.

# %%
from sklearn.linear_model import LogisticRegression  # learner: # Your code goes here.
from sklearn.model_selection import cross_val_predict  # solution
from sklearn.pipeline import make_pipeline  # solution
from sklearn.preprocessing import StandardScaler  # solution

model = make_pipeline(StandardScaler(), LogisticRegression())  # solution
scores = cross_val_predict(model, X[train], y[train], method="predict_proba")[:, 1]  # blank

work.update(model=model, scores=scores)
ex.project_scores.check(work)

# %% [markdown] tags=["learned"]
# Set the test rows aside first. Make your choices with scores from a model that did not learn from those rows.

# %% [markdown] tags=["unit"]
# ## Choose a rule and test it
#
# Your model gives scores. Now turn them into decisions, and test those once.
#
# ### Step 4. Decide which rows to flag
#
# A threshold flags every row whose score reaches it. A budget flags the k highest scores.
#
# The next <<cell || box>> is optional. In it,
# <<`plots.reliability(ml.reliability(y[validation], scores, bins=5))` || `ml.reliability(y[validation], scores, bins=5)`>>
# checks your scores' [calibration](08_calibration.ipynb), which only needs to be roughly right. If you cross-validated, use `y[train]`.

# %% name="look-at-scores"
bins = ml.reliability(y[train], scores, bins=5, strategy="quantile")  # solution
plots.reliability(bins)  # learner: # Your code goes here.

# %%
threshold_or_k = ml.cost_threshold(fp_cost=1, fn_cost=5)  # blank

work.update(threshold_or_k=threshold_or_k)
ex.project_threshold.check(work)

# %% [markdown]
# ### Step 5. Score the test rows
#
# Finish choosing first. After this step, you may still correct a mistake in your code. But
# if you change the split, the model or the threshold to get a better result, the test is no longer fair.
#
# If you cross-validated, only copies of your model were fitted. Fit the model itself on all the rows in `train` first.

# %%
model.fit(X[train], y[train])  # learner: # Your code goes here.
test_scores = model.predict_proba(X[test])[:, 1]  # blank

work.update(model=model, test_scores=test_scores)
ex.project_test_scores.check(work)

# %% [markdown]
# ### Step 6. Measure the result
#
# Write a share as a decimal. If you round, keep two or more digits after any first zeros, as in {{0.0093}}.

# %%
predicted = ml.predict(test_scores, threshold_or_k)  # learner: # Your code goes here.
counts = ml.count_outcomes(y[test], predicted)  # solution
result = ml.total_cost(counts, fp_cost=1, fn_cost=5)  # blank
baseline = min(1 * counts.negatives, 5 * counts.positives)  # blank
print(f"The model costs {result}, and the baseline costs {baseline}.")  # solution

work.update(result=result, baseline=baseline)
ex.project_result.check(work)

# %% [markdown] tags=["learned"]
# Settle the rule before you use the test rows. Put the result beside its baseline: the best rule with no model.

# %% [markdown] tags=["unit"]
# ## Answer the client
#
# Your model has a test result. Other rows would give another, so find an interval. If it includes the client's target, you cannot
# tell. For a saving, the target is 0.
#
# ### Step 7. Give an interval and a claim
#
# **For a share (digits, wines),** use `ml.wilson_interval(part, whole)`. For a budget, the whole is your k, and the part
# is `round(result * threshold_or_k)`.
#
# **For a saving (loans),** write a function of the counts: the baseline's cost minus the model's. The bootstrap tries it
# on many redrawn test sets. This example's baseline flags nobody, so it misses all `c.positives`, at 2 each. Use your
# own baseline and costs.
#
# ```python
# def saving(c):
#     baseline_cost = 2 * c.positives
#     return baseline_cost - ml.total_cost(c, fp_cost=1, fn_cost=2)
#
#
# counts = ml.count_outcomes(y[test], ml.predict(test_scores, threshold_or_k))
# interval = ml.bootstrap_interval(saving, counts)
# ```


# %%
def saving(c):  # learner: # Your code goes here.
    return 1 * c.negatives - ml.total_cost(c, fp_cost=1, fn_cost=5)


interval = ml.bootstrap_interval(saving, counts)  # blank
print("95% interval:", interval)  # solution
claim = "yes"  # blank

work.update(interval=interval, claim=claim)
ex.project_claim.check(work)

# %% [markdown] tags=["writing"]
# ### Write it up
#
# Write one paragraph for your client, who has not taken this course. Start with your answer. Then
# give the method, counts, baseline, interval and limits. No check reads this part.

# %% [markdown]
# <details>
# <summary style="cursor:pointer"><b>The rubric: open it when you have written your paragraph</b></summary>
#
# Give each row 2 points, 1 point, or else 0. Rewrite whatever gets fewer than 2.
#
# | Part | 2 points | 1 point |
# |:--|:--|:--|
# | Answer | First, in plain words, and as strong as the interval allows | Right, but hard to find |
# | Method | The model, the size of each part, and how many models you tried | Some of these |
# | Rule | The threshold or k, and how you chose it without the test rows | Only the number |
# | Result | Test counts in the client's words, and the metric | Only the metric |
# | Baseline | The best rule with no model, on the same rows | A weaker rule, or other rows |
# | Interval | For the number that the client asked about | For another number |
# | Limits | How future rows may differ, and what to do next | A general warning |
#
# If you cannot tell, say what would settle it: usually, a new test with more positives.
#
# </details>

# %% [markdown] tags=["model-answer"]
# This is for the loans. With another split, the right answer may be “cannot tell”.
#
# > Yes: on loans like these, the model costs less than refusing every loan, your cheapest rule without a model.
# > We tried one model, a logistic regression, fitted on {{600 = len(train)}} loans. It refuses a loan whose chance of
# > going bad is at least 1 in 6. That follows from your costs, though the model underestimates the risk of the loans
# > it accepts. We tested it once, on {{400 = len(test)}} other loans. It refused
# > {{104 = counts.tp}} of the {{120 = counts.positives}} bad loans, and {{125 = counts.fp}} of the
# > {{280 = counts.negatives}} good ones. That costs {{205 = result}}, against {{280 = baseline}} for refusing every
# > loan. The saving is {{75 = saving(counts)}}, with a 95% interval of
# > {{24 = interval[0]}} to {{120 = interval[1]}}. These loans date from 1973 to 1975, and include extra bad loans on
# > purpose. If only 5% of yours go bad, this rule costs more than accepting every loan.
# > We did not check whether the errors fall more on some groups of people. Test the model on recent loans first.
#
# The other briefs have other limits.
#
# - **Digits.** Only 13 people wrote them. Recall may be lower for new writers.
# - **Wines.** They come from one region, and “poor” is an opinion. Also say how many poor wines are never tasted.

# %% [markdown] tags=["learned"]
# Claim as much as the interval supports, and no more.

# %% [markdown] tags=["own-words"]
# Your answer to a client is “cannot tell”. A colleague says: “Try other values of `random_state` in the split. One
# of them will give a yes.” What do you tell your colleague, in two or three sentences?

# %% [markdown] tags=["model-answer"]
# One of them may give a yes, but the model would be no better. We would have picked the test rows on which it was
# luckiest, and the interval does not allow for that choice. We should report “cannot tell”, and ask for more data to
# test on.

# %% [markdown]
# Ask of any classifier: *Against what baseline? Which errors, and on whom? At what
# threshold, chosen on which rows? Out of how many?*
#
# Other courses cover several labels for one item (multi-label), search results (retrieval), predicting numbers
# (regression), and sets of possible labels (conformal sets).
#
# **Next:** try another brief, or go on to [[next]].
#
# *The loans and their costs are Statlog (German Credit Data), by Hans Hofmann (1994). The digits are Optical
# Recognition of Handwritten Digits, by Alpaydin and Kaynak (1998). The wines are Wine Quality, by Cortez, Cerdeira,
# Almeida, Matos and Reis (2009), with duplicates dropped, and a grade of 4 or less counted as poor. All are from the
# UCI Machine Learning Repository, under CC BY 4.0.*

# %% tags=["claims"]
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import check_cv

from metricslab.exercises.project.briefs import FEWEST, find

sizes = {name: (*find(name).X.shape, find(name).y.sum()) for name in ("loans", "digits", "wines")}
assert sizes == {"loans": (1000, 61, 300), "digits": (1797, 64, 174), "wines": (3961, 11, 173)}
assert (find("loans").fp_cost, find("loans").fn_cost, find("digits").recall) == (1, 5, 0.8)
assert (find("wines").budget, find("wines").precision, FEWEST) == (0.05, 0.25, 25)
assert check_cv().get_n_splits() == 5
assert threshold_or_k == 1 / 6
assert baseline == counts.negatives < 5 * counts.positives
assert interval[0] > 0
assert np.abs(bins.forecast - bins.observed)[1:4].max() < 0.07
assert list(bins.forecast > 1 / 6) == list(bins.observed > 1 / 6)
# The low scores are too low, and recalibrating saves little.
assert (y[train][scores < 1 / 6].sum(), round(scores[scores < 1 / 6].sum())) == (36, 17)
recalibrated = CalibratedClassifierCV(model, ensemble=False).fit(X[train], y[train])
repaired = ml.sweep(y[test], recalibrated.predict_proba(X[test])[:, 1]).at(1 / 6)
assert 0 < result - ml.total_cost(repaired, fp_cost=1, fn_cost=5) < 0.05 * result
assert np.ptp(ml.wilson_interval(70, 100)) < np.ptp(ml.wilson_interval(14, 20))
# With 5% bad loans, at the same error rates, against accepting every loan.
assert 0.95 * ml.false_positive_rate(counts) + 0.05 * 5 * (1 - ml.recall(counts)) > 0.05 * 5


def budget_coverage(k, rows=1000):
    """How often Wilson, the bootstrap and their outer ends hold a sharp ranker's precision at k."""
    rng = np.random.default_rng(0)

    def ranked(size):
        truth = rng.random(size) < 0.1
        return truth[np.argsort(-(rng.normal(size=size) + 4 * truth))]

    true_precision = ranked(1000 * rows)[: 1000 * k].mean()
    held = []
    for _ in range(200):
        truth = ranked(rows)
        reviewed = np.sort(rng.integers(rows, size=(300, rows)))[:, :k]
        wilson = ml.wilson_interval(int(truth[:k].sum()), k)
        redrawn = np.quantile(truth[reviewed].mean(axis=1), [0.025, 0.975])
        outer = min(wilson[0], redrawn[0]), max(wilson[1], redrawn[1])
        held.append([low <= true_precision <= high for low, high in (wilson, redrawn, outer)])
    return np.mean(held, axis=0)


by_wilson, by_bootstrap, by_both = budget_coverage(k=100)
assert by_wilson < 0.8
assert by_bootstrap > 0.9
assert by_both > 0.92
by_wilson, by_bootstrap, by_both = budget_coverage(k=50)
assert by_bootstrap < 0.8
assert by_wilson > 0.9
assert by_both > 0.92
