# %% [markdown]
# # 10 · Many classes
#
# Before a scanner's software can read a page, it cuts the page into blocks and decides what each one is:
# text, a picture, a graphic, a horizontal line or a vertical line. Two colleagues have tested the same
# model on the same blocks. One reports an F1 of {{0.96}}, and the other {{0.78}}.
#
# Neither has made a mistake.
#
# **In this lesson** you will score each class on its own, average the scores in three ways and know
# which to quote, and then look at the errors themselves. *About 50 minutes.*

# %%
import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import many_classes as ex
from metricslab.explorers import ClassExplorer

# %%
answer = (6 / 10 + 81 / 90) / 2  # blank
ex.warm_up_balanced_accuracy.check(answer)

# %% [markdown]
# ## One class at a time
#
# Here is the model on {{5,472}} real blocks.

# %%
blocks = datasets.page_blocks()
matrix = ml.confusion_matrix(blocks.y_true, blocks.y_pred)
plots.confusion(matrix)
# %% [markdown]
# It gets {{5,251 = matrix.table.trace()}} of them right, an accuracy of {{0.96 = ml.accuracy(matrix)}}.
# But {{4,913 = matrix.one_vs_rest("text").positives}} of the blocks are text, so calling everything text
# would score {{0.90 = matrix.one_vs_rest("text").positives / len(blocks)}}. As in lesson 01, accuracy is
# mostly a report on the common class.
#
# So take the classes one by one, as you did with the faces. A class's precision is its diagonal cell over
# its column, and its recall is the same cell over its row.

# %%
answer = 53 / (53 + 1 + 61)  # blank
ex.graphic_recall.check(answer)

# %% [markdown]
# Here are all five. `one_vs_rest` gives a class's four counts, with all the other classes as the negatives.
# The number of items that really belong to a class is called its **support**.

# %%
print(f"{'':16}precision  recall    F1  support")
for label in matrix.labels:
    c = matrix.one_vs_rest(label)
    print(f"{label:16}{ml.precision(c):9.2f}{ml.recall(c):8.2f}{ml.f1(c):6.2f}{c.positives:9}")

# %% [markdown]
# The model is excellent on text, good on lines, and poor on graphics and pictures. Keep an eye on the
# support: with only {{28 = matrix.one_vs_rest("picture").positives}} pictures, each one moves their recall
# by {{0.036 = 1 / matrix.one_vs_rest("picture").positives}}.
#
# ## Shares in place of counts
#
# In the matrix above, the text cell is so large that the rest look alike. To see the small classes,
# **normalise** the matrix: divide each cell by the sum of its row.

# %%
plots.confusion(matrix, normalize="row")
# %% [markdown]
# Each row now says **what becomes of a class**, and the diagonal holds the recalls. The model's habit
# stands out: when it gets a rare class wrong, it nearly always says text.
#
# With `normalize="column"`, each column says **what lies behind an answer**, and the diagonal holds the
# precisions. The two kinds are easy to confuse, so always find out which way a matrix adds up to 1.

# %%
answer = 35 / (250 + 35 + 3)  # blank
ex.text_among_called_lines.check(answer)

# %% [markdown]
# ## Three ways to average
#
# The table of classes is the honest report. But to rank fifty models you need one number, and there is
# more than one way to get it. Here is an example small enough to do by hand: an invented machine that
# sorts 100 items of post.

# %%
sorter = ml.ConfusionMatrix([[70, 6, 4], [5, 9, 1], [2, 0, 3]], ["bill", "letter", "parcel"])
sorter

# %% [markdown]
# Its three recalls are 70/80, 9/15 and 3/5.
#
# The **macro** average is their plain mean, so **every class has an equal say**, however small it is:
# (70/80 + 9/15 + 3/5) / 3 = {{0.69 = ml.recall(sorter, average="macro")}}.

# %%
answer = (70 / 77 + 9 / 15 + 3 / 8) / 3  # blank
ex.sorter_macro_precision.check(answer)


# %%
def macro_recall(table):
    recalls = [table[i][i] / sum(table[i]) for i in range(len(table))]  # solution
    return sum(recalls) / len(recalls)  # blank


ex.write_macro_recall.check(macro_recall)

# %% [markdown]
# The **weighted** average gives **each class a say in proportion to its support**. The bills are 80 of
# the 100 items, so their recall counts 80 times:
# (80 × 70/80 + 15 × 9/15 + 5 × 3/5) / 100 = {{0.82 = ml.recall(sorter, average="weighted")}}.
#
# The **micro** average adds up the classes' counts first and divides once, so **every item has an equal
# say**: (70 + 9 + 3) / (80 + 15 + 5) = {{0.82 = ml.recall(sorter, average="micro")}}.
#
# The library takes `average=`. Here are all three for the page blocks.

# %%
print(f"{'':9}precision  recall     F1")
for average in ("macro", "weighted", "micro"):
    p, r, f = (metric(matrix, average=average) for metric in (ml.precision, ml.recall, ml.f1))
    print(f"{average:9}{p:9.3f}{r:8.3f}{f:7.3f}")

# %% [markdown]
# There are your two colleagues. One quoted micro F1, {{0.96 = ml.f1(matrix, average="micro")}}, and the
# other macro F1, {{0.78 = ml.f1(matrix, average="macro")}}. With many classes, “the F1” means nothing
# until you say which.
#
# The bottom row is one number three times over, and you have seen it before. A graphic that is called text
# is a miss for one class and a false alarm for another, so over all the classes, the misses and the false
# alarms are the same blocks. When each item has one true class and gets one answer, **micro precision,
# micro recall and micro F1 are all just accuracy.** So is weighted recall, since the supports cancel.

# %%
ex.average_for_rare_classes.check("macro")

# %% [markdown]
# Quote micro when every item matters equally, and macro when every class does. When the two are far
# apart, the small classes are faring differently from the large ones, and it is time to read the table.
#
# ## A bug in macro F1
#
# A macro average scores each class and then takes the mean. This function was meant to do that for F1.


# %%
def buggy_macro_f1(precisions, recalls):
    p = sum(precisions) / len(precisions)
    r = sum(recalls) / len(recalls)
    return 2 * p * r / (p + r)


precisions = [ml.precision(matrix, positive=label) for label in matrix.labels]
recalls = [ml.recall(matrix, positive=label) for label in matrix.labels]
print(f"this function  {buggy_macro_f1(precisions, recalls):.3f}")
print(f"the library    {ml.f1(matrix, average='macro'):.3f}")


# %%
def macro_f1(precisions, recalls):
    f1s = [2 * p * r / (p + r) for p, r in zip(precisions, recalls)]  # solution
    return sum(f1s) / len(f1s)  # blank


ex.write_macro_f1.check(macro_f1)

# %% [markdown]
# The gap is small here, but it can be large, and you will meet both versions under the name “macro F1”.
# scikit-learn agrees with our library.
#
# ## When a class is never predicted
#
# An average needs a baseline too. The obvious one is a model that always gives the commonest answer.

# %%
ex.always_text_precision.check(["0", "undefined"])

# %% [markdown]
# Now ask for its macro precision.

# %%
lazy = ["text"] * len(blocks)
ml.precision(blocks.y_true, lazy, average="macro")

# %% [markdown]
# Four of the five precisions do not exist, so neither does their mean, and the library says so.
#
# Why not skip those four? Because only text would be left, and the lazy model would get a macro precision
# of {{0.90 = ml.precision(blocks.y_true, lazy, positive="text")}}. That beats the real model's
# {{0.86 = ml.precision(matrix, average="macro")}}. It would be rewarded for ignoring the hard classes.
#
# If you must have a number, count them as 0, and say that you did.

# %%
print(f"macro precision  {ml.precision(blocks.y_true, lazy, average='macro', undefined=0):.2f}")
print(f"macro recall     {ml.recall(blocks.y_true, lazy, average='macro'):.2f}")
print(f"macro F1         {ml.f1(blocks.y_true, lazy, average='macro'):.2f}")

# %% [markdown]
# Recall and F1 needed no such help, since both are a true 0 for a class that is there and is never found.
#
# So the baseline for macro F1 is {{0.19 = ml.f1(blocks.y_true, lazy, average="macro")}}, and for micro F1
# it is {{0.90 = ml.f1(blocks.y_true, lazy, average="micro")}}. The gloomier colleague's
# {{0.78 = ml.f1(matrix, average="macro")}} is a long way above doing nothing.
#
# ## Kappa: accuracy beyond chance
#
# **Cohen's kappa** builds a baseline into the score. Imagine shuffling the model's answers and dealing
# them out to the blocks at random. Some would still be right, by chance.
#
# Text makes up {{0.898 = matrix.one_vs_rest("text").positives / len(blocks)}} of the blocks and
# {{0.917 = matrix.one_vs_rest("text").flagged / len(blocks)}} of the answers. Multiply those, and you have
# the share of blocks that are text *and* get dealt the answer “text”. Do the same for each class and add.

# %%
each = [matrix.one_vs_rest(label) for label in matrix.labels]
chance = sum((c.positives / c.total) * (c.flagged / c.total) for c in each)
round(chance, 3)

# %% [markdown]
# Shuffled answers would have an accuracy of {{0.827 = chance}}. Kappa asks how much of the way the model
# gets from there to a perfect 1.
#
# $$\text{kappa} = \frac{\text{accuracy} - \text{chance}}{1 - \text{chance}}$$

# %%
print(f"the model    {ml.cohen_kappa(matrix):.2f}")
print(f"always text  {ml.cohen_kappa(blocks.y_true, lazy):.2f}")

# %% [markdown]
# The model gets {{77% = ml.cohen_kappa(matrix)}} of the way. The lazy model gets nowhere, since shuffling
# its answers changes nothing. Kappa depends on how common the classes are, so use it to compare models on
# the same data, and not across data sets.

# %%
by_chance = 0.80 * 0.77 + 0.15 * 0.15 + 0.05 * 0.08  # solution
answer = (0.82 - by_chance) / (1 - by_chance)  # blank
ex.sorter_kappa.check(answer)

# %% [markdown]
# ## Look at the errors
#
# No average will tell you what to fix. For that, open the cells and see what is inside. This model reads
# handwritten digits, each an image of 8 by 8 pixels.

# %%
digits = datasets.digits()
for average in ("macro", "micro"):
    print(f"{average} F1  {ml.f1(digits.y_true, digits.y_pred, average=average):.3f}")

# %% [markdown]
# The ten classes are nearly the same size, so this time the averages agree. Always giving the commonest
# digit would have an accuracy of {{0.10 = max((digits.y_true == d).mean() for d in range(10))}}.
#
# **Predict first.** Which two digits does the model confuse most? And will the digit that it most often
# misses also be the answer that you can trust least?

# %%
my_guess = "3 and 8, and yes"  # blank

# %% [markdown]
# Choose a true class and a predicted one, to see the images in that cell.

# %%
explorer = ClassExplorer.from_predictions(
    digits.y_true,
    digits.y_pred,
    images=digits.images,
    label=3,
    metrics=[ml.precision, ml.recall],
    goal=ex.least_trusted_digit,
)
explorer

# %%
answer = 1  # blank
ex.least_trusted_digit.check(answer)

# %% [markdown]
# The fullest cell off the diagonal holds the {{7 = ((digits.y_true == 8) & (digits.y_pred == 1)).sum()}}
# eights that were read as ones. Here they are.

# %%
confused = (digits.y_true == 8) & (digits.y_pred == 1)
plots.images(digits.images[confused], ["read as 1"] * 7)
# %% [markdown]
# And here are some eights that it got right.

# %%
recognised = (digits.y_true == 8) & (digits.y_pred == 8)
plots.images(digits.images[recognised][:7], ["read as 8"] * 7)
# %% [markdown]
# Several of the misread eights are so narrow that their loops have filled with ink, leaving one thick stroke.
# No metric would have told you that.
#
# Errors tend to be of three kinds, and each has its own cure.
#
# - **You can read it and the model cannot.** It may need more examples like this one.
# - **Nobody could read it.** You need better input, such as more pixels.
# - **The label is wrong.** Fix the data, and check the rest of it too.
#
# If you mean to change the model because of what you see, do your looking in the validation data. It is
# one more way of choosing.
#
# ## In scikit-learn
#
# One call prints the table of classes and the averages. There is no row for micro, because that is the
# accuracy.

# %%
from sklearn import metrics

print(metrics.classification_report(blocks.y_true, blocks.y_pred))

# %% [markdown]
# `precision_score`, `recall_score` and `f1_score` take the same `average=` as ours, and kappa is
# `cohen_kappa_score`. To normalise, pass `normalize="true"` (rows) or `"pred"` (columns) to `confusion_matrix`.
#
# Where our average is undefined, scikit-learn **warns, counts the class as 0, and carries on**. Its
# `zero_division=` setting silences the warning and chooses what to do. See how much that choice matters to
# the lazy model's macro precision.

# %%
for fill in (0, 1, float("nan")):
    score = metrics.precision_score(blocks.y_true, lazy, average="macro", zero_division=fill)
    print(f"zero_division={fill:<4} {score:.2f}")

# %% [markdown]
# The first is its default. The last does not mean “undefined”: it skips those classes, and so gives the
# flattering number that we turned down.
#
# ## Summary
#
# - Score each class first. Normalise by row to see the recalls, and by column to see the precisions.
# - Macro gives every class an equal say. Micro gives every item one, and equals accuracy. Say which you used.
# - An average over an undefined score is undefined, and no average replaces a look at the errors.
#
# **Next:** [11 · Uncertainty](11_uncertainty.ipynb), on how far to trust a score that rests on a few dozen
# items.
#
# *The blocks are Page Blocks Classification, by Donato Malerba (1995). They come from only 54 documents,
# and some descriptions exchange the names “picture” and “graphic”. The digits are Optical Recognition of
# Handwritten Digits, by E. Alpaydin and C. Kaynak (1998). Both are from the UCI Machine Learning
# Repository, under CC BY 4.0. We added the predictions.*

# %% tags=["claims"]
import numpy as np
import pytest

assert len(blocks) == 5472
assert matrix.labels == ("graphic", "horizontal line", "picture", "text", "vertical line")
errors = matrix.table - np.diag(matrix.table.diagonal())
rare = [0, 1, 2, 4]
assert errors[rare, 3].sum() / errors[rare].sum() > 0.9
assert matrix.one_vs_rest("picture").tp == 16
for metric in (ml.precision, ml.recall, ml.f1):
    assert metric(matrix, average="micro") == pytest.approx(ml.accuracy(matrix))
assert ml.recall(matrix, average="weighted") == pytest.approx(ml.accuracy(matrix))
assert ml.recall(matrix, average="macro") == pytest.approx(ml.balanced_accuracy(matrix))
theirs = metrics.f1_score(blocks.y_true, blocks.y_pred, average="macro")
assert macro_f1(precisions, recalls) == pytest.approx(theirs)
assert buggy_macro_f1([1, 0.1], [0.1, 1]) > 3 * macro_f1([1, 0.1], [0.1, 1])
assert metrics.cohen_kappa_score(blocks.y_true, blocks.y_pred) == pytest.approx(
    (ml.accuracy(matrix) - chance) / (1 - chance)
)
for way, diagonal in (("true", recalls), ("pred", precisions)):
    shares = metrics.confusion_matrix(blocks.y_true, blocks.y_pred, normalize=way)
    assert shares.diagonal() == pytest.approx(diagonal)
with pytest.warns(UserWarning, match="ill-defined"):
    default = metrics.precision_score(blocks.y_true, lazy, average="macro")
assert default == pytest.approx(ml.precision(blocks.y_true, lazy, average="macro", undefined=0))
assert score == pytest.approx(ml.precision(blocks.y_true, lazy, positive="text"))
read = ml.confusion_matrix(digits.y_true, digits.y_pred)
assert [d for d in range(10) if ml.precision(read, positive=d) < 0.93] == [1]
assert (read.one_vs_rest(1).tp, read.one_vs_rest(1).fp) == (177, 15)
assert (read.table - np.diag(read.table.diagonal())).max() == confused.sum()
