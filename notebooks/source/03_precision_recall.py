# %% [markdown]
# # 03 · Precision and recall
#
# In a fraud case, your *identifier* is a program that **flags** likely persons of interest, or **POIs**.
# The prosecutor asks: “When it flags someone, can I believe it?” The investigator asks: “Of the POIs out
# there, how many will it find?”
#
# They sound like the same question. They are not, and each has its own number.
#
# **By the end you will be able to** compute precision and recall, say each in plain words, and tell which kind
# of error lowers which.
#
# [[time]]

# %%
import math

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import precision_recall as ex
from metricslab.explorers import MatrixExplorer, charts

# %% [markdown] tags=["unit"]
# ## One cell, two questions
#
# A spam filter has sorted 100 emails. The things that it looks for, the spam, are the **real positives**. This
# [confusion matrix](02_confusion_matrix.ipynb) counts the four outcomes. A flag is right, a **true positive** (TP), or it is a false
# alarm, a **false positive** (FP). An email with no flag is a **true negative** (TN), or it is
# a miss, a **false negative** (FN).

# %%
spam = ml.Counts(tp=18, fp=2, fn=12, tn=68)
mail = ml.Story(positives="spam", negatives="good mail", tp="caught spam", fn="missed spam")
plots.confusion(spam, story=mail, metrics=[ml.precision, ml.recall])
# %%
ex.warm_up_outcomes.check(["false positive", "false negative"])

# %% [markdown]
# **Can I believe a flag?** Look only at the emails that were flagged. There are {{20 = spam.flagged}},
# and 18 of them really are spam. That is 18/20, or {{0.9 = ml.precision(spam)}}, and it is called
# **precision**.
#
# $$\text{precision} = \frac{\text{right flags}}{\text{all flags}} = \frac{TP}{TP + FP}$$
#
# **How much does it find?** Look only at the emails that really are spam. There are
# {{30 = spam.positives}}, and 18 of them were flagged. That is 18/30, or {{0.6 = ml.recall(spam)}}, and
# it is called **recall**.
#
# $$\text{recall} = \frac{\text{right flags}}{\text{all real positives}} = \frac{TP}{TP + FN}$$
#
# The same 18 is on top of both. What differs is the group that you divide by, and so which error does
# the damage: **false alarms hurt precision, and misses hurt recall.**
#
# To keep them apart in our layout: **P**recision looks at the **P**redictions, which are a column, and
# **R**ecall looks at the **R**ow.
#
# ### The 20 people
#
# Here is your identifier, tried on 20 people.

# %%
people = datasets.poi()
counts = ml.count_outcomes(people.y_true, people.y_pred)
plots.confusion(counts, story=people.story)
# %%
answer = 6 / (6 + 3)  # blank
ex.poi_precision.check(answer)

# %%
answer = 6 / (6 + 2)  # blank
ex.poi_recall.check(answer)

# %% [markdown] tags=["discussion", "extra"]
# The 20 people can hide a mistake. Their accuracy, the share of all predictions that are right, happens to equal their recall, so you could have
# computed the wrong one and been told that you were right. The next identifier has no such accident.

# %% [markdown]
# Are those good? Compare them with a **baseline**, which needs no skill. Flagging nobody finds no POI, so we flag everyone.
# Then recall would be
# a perfect 1, and precision would be the share of POIs: 8/20, or
# {{0.4 = ml.precision(people.y_true, [1] * 20)}}. Flag just one obvious POI, and precision
# is perfect instead. Either number alone is easy to fake, which is why they are reported as a pair.

# %% [markdown] tags=["extra"]
# Here is a **cautious identifier**, tried on 30 other people.

# %% tags=["extra"]
cautious = ml.Counts(tp=5, fp=1, fn=8, tn=16)
plots.confusion(cautious, story=people.story)

# %%
answer = 5 / (5 + 1)  # blank
ex.cautious_precision.check(answer)

# %%
answer = 5 / (5 + 8)  # blank
ex.cautious_recall.check(answer)

# %% [markdown] tags=["discussion"]
# The prosecutor would like this identifier, because its flags can be believed. The investigator would
# not, because it misses most of the POIs.

# %% [markdown] tags=["learned"]
# Precision is the share of the flags that are right. Recall is the share of the real positives that are
# found. Report both.

# %% [markdown] tags=["unit"]
# ## Use them anywhere
#
# First, write precision in Python. `y_true` is a list with 1 for each POI and 0 for everyone else, and `y_pred`
# has 1 for each flag. [`zip`](primer.ipynb) pairs them up, and `sum` counts the pairs that pass a test.


# %%
def precision(y_true, y_pred):
    tp = sum(t == 1 and p == 1 for t, p in zip(y_true, y_pred))
    fp = sum(t == 0 and p == 1 for t, p in zip(y_true, y_pred))  # blank
    return tp / (tp + fp)  # blank


ex.write_precision.check(precision)


# %%
def recall(y_true, y_pred):
    tp = sum(t == 1 and p == 1 for t, p in zip(y_true, y_pred))  # solution
    fn = sum(t == 1 and p == 0 for t, p in zip(y_true, y_pred))  # solution
    return tp / (tp + fn)  # blank


ex.write_recall.check(recall)

# %% [markdown] tags=["extra"]
# Now let your two functions draw a picture. Each dot is one identifier, tried on the 20 people. A perfect
# one would be in the top right corner.

# %% tags=["folded", "extra"]
up, across = ex.write_precision.use(precision), ex.write_recall.use(recall)
identifiers = {
    "flag everybody": [1] * 20,
    "ours": people.y_pred,
    "flag only the surest": [0] * 14 + [1] + [0] * 5,
}
dots = {
    name: (across(people.y_true, y_pred), up(people.y_true, y_pred))
    for name, y_pred in identifiers.items()
}
charts.plot("Recall", "Precision", dots=dots)

# %% [markdown]
# The library's versions take two lists, as yours do, or counts that you already have.

# %%
print(f"The spam filter has precision {ml.precision(spam)} and recall {ml.recall(spam)}.")

# %% [markdown]
# ### One class among many
#
# This model names the politician in a photograph. Each man has a precision and a recall of his own. To “flag” a photograph is now
# to give it his name. Take the cell where his row and column cross, and divide it by the column's total or the row's.
#
# The model finds 123 of the 127 photographs of Bush, a recall of {{0.97 = ml.recall(datasets.faces(), positive="Bush")}}. But it says
# his name 156 times, so his precision is only 123/156, or {{0.79 = ml.precision(datasets.faces(), positive="Bush")}}. The matrix below
# marks the row and column of Chavez.

# %%
faces = datasets.faces()
plots.confusion(faces, mark="Chavez")
# %%
answer = 10 / 16  # blank
ex.chavez_recall.check(answer)

# %%
answer = 10 / 10  # blank
ex.chavez_precision.check(answer)

# %% [markdown]
# At work you will more often hear a model described than see its matrix. Try this one.

# %%
ex.quiz_catch_all.check(["precision", "recall"])

# %% [markdown] tags=["learned"]
# The same two questions fit any class of any matrix: divide its right flags by its column, or by its row.

# %% [markdown] tags=["unit"]
# ## The other row
#
# Recall is a share of the real positives, so it is also called the **true positive rate**. The real
# negatives have rates of their own. The spam filter saw {{70 = spam.negatives}} good emails, and:
#
# - it flagged 2 of them. That is its **false positive rate**, 2/70, or
#   {{0.029 = ml.false_positive_rate(spam)}}.
# - it let 68 of them through. That is its **specificity**, or true negative rate, 68/70, or
#   {{0.971 = ml.specificity(spam)}}.
#
# $$\text{false positive rate} = \frac{FP}{FP + TN} \qquad \text{specificity} = \frac{TN}{FP + TN}$$
#
# The two add up to 1. All of these “rates” divide by a row: by what people really are, not by what was
# said about them.

# %%
answer = 1 / (1 + 16)  # blank
ex.cautious_false_positive_rate.check(answer)

# %% [markdown]
# ### Mix your own matrix
#
# A model's **accuracy** is the share of all its predictions that are right.

# %%
ex.more_true_negatives.ask()

# %% [markdown]
# The explorer starts with a new identifier, on 25 people. Test your prediction, then go for the goal.
# Point at a metric to light up the cells that it uses.

# %% tags=["folded"]
mixer = MatrixExplorer(
    ml.Counts(tp=7, fp=4, fn=3, tn=11),
    story=people.story,
    metrics=[ml.accuracy, ml.precision, ml.recall, ml.specificity, ml.false_positive_rate],
    goal=ex.precise_but_forgetful,
)
mixer

# %%
ex.more_true_negatives.reveal()

# %%
answer = ml.Counts(tp=3, fp=0, fn=9, tn=9)  # blank
ex.precise_but_forgetful.check(answer)

# %% [markdown] tags=["learned"]
# The false positive rate and specificity are shares of the real negatives. They add up to 1.

# %% [markdown] tags=["unit"]
# ## When there is nothing to divide by
#
# Precision is a share of the flags, and recall is a share of the POIs. A share needs a group to be a share *of*. If the group is empty, the fraction is 0/0, which is not 0
# and not 1. It is **undefined**.

# %%
ex.nobody_precision.check(["0", "undefined"])

# %% [markdown]
# Python's value for undefined is `math.nan`, short for “not a number”. But plain division does not
# give it to you: `0 / 0` stops with an error.


# %% tags=["extra"]
def fragile_precision(tp, fp):
    return tp / (tp + fp)


# %%
def safe_precision(tp, fp):
    if tp + fp == 0:  # solution
        return math.nan
    return tp / (tp + fp)  # blank


ex.safe_precision.check(safe_precision)

# %% [markdown]
# The library returns a NaN too, and one that tells you why. Here is specificity, on three people who are
# all POIs.

# %%
ml.specificity([1, 1, 1], [1, 0, 1])

# %% [markdown]
# ### Say it in words

# %%
ex.quiz_true_positive_rate.check("POI")

# %%
ex.quiz_cautious.check(["recall", "precision"])

# %% [markdown]
# ### In scikit-learn
#
# This is the library that you are most likely to use at work.

# %%
from sklearn.metrics import precision_score, recall_score

y_true, y_pred = [1, 1, 1, 1, 1, 0, 0], [1, 0, 0, 0, 0, 1, 0]
print("precision:", precision_score(y_true, y_pred))
print("recall:   ", recall_score(y_true, y_pred))

# %% [markdown]
# Two things to watch. If you pass the predictions first, there is no error, and precision and recall
# silently change places. And where precision is undefined, scikit-learn warns and reports 0. To get
# that from ours, write `ml.precision(..., undefined=0)`.

# %% [markdown] tags=["learned"]
# A share of an empty group is undefined. It is not 0, whatever a library reports.

# %% [markdown] tags=["own-words"]
# A shop's theft alarm has high recall and low precision. Without using either word, tell the shop's
# manager what a day with it will be like.

# %% [markdown] tags=["model-answer"]
# Almost every thief will set it off, so little will be stolen unnoticed. But most of the times that it
# rings, it will be for an honest customer. Your staff will stop many innocent people, and may start to
# ignore it.

# %% [markdown]
# **Next:** [[next]]
#
# *The 20 people, the faces and the three descriptions come from Udacity's Intro to
# Machine Learning (ud120).*

# %% tags=["claims"]
import pytest

assert ml.accuracy(counts) == ml.recall(counts)
assert precision_score(people.y_pred, people.y_true) == ml.recall(counts)
with pytest.warns(UserWarning, match="ill-defined"):
    assert precision_score(people.y_true, [0] * 20) == 0
assert ml.precision(people.y_true, [0] * 20, undefined=0) == 0
