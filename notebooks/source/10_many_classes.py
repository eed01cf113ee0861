# %% [markdown]
# # 10 · Many classes
#
# Before a scanner's software reads a page, it cuts the page into blocks. A model then picks each block's
# kind, or **class**: text, a picture, a graphic, a horizontal line or a vertical line.
#
# Two colleagues measure this page model, from 0 to 1, on the same blocks. One reports {{0.96}}, and the other
# {{0.78}}. Both have calculated correctly. How can that be, and which number should you report?
#
# **By the end you will be able to** find each class's precision and recall, choose an average of them, and look
# at the items that a model gets wrong.
#
# [[time]]

# %%
import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import many_classes as ex
from metricslab.explorers import ClassExplorer, charts

# %% [markdown] tags=["unit"]
# ## One class at a time
#
# A class's **recall** is the share of its items that the model finds. With two classes,
# [balanced accuracy](05_f1.ipynb) is the mean of the two recalls.

# %%
answer = (6 / 10 + 81 / 90) / 2  # blank
ex.warm_up_balanced_accuracy.check(answer)

# %% [markdown]
# Now take three classes. An invented machine, the sorter, puts 100 items of mail into bills, letters and parcels.
# In its *confusion matrix*, each row is a true class, and each column is a prediction. Their totals are at the edges.

# %%
sorter = ml.ConfusionMatrix([[70, 6, 4], [5, 9, 1], [2, 0, 3]], ["bill", "letter", "parcel"])
plots.confusion(sorter, mark="parcel")
# %% [markdown]
# Each class has its own recall, and its own [precision](03_precision_recall.ipynb): the share of its predictions that
# are right. Take the parcels.
#
# - **Recall uses the row.** There are 2 + 0 + 3 = 5 real parcels, and the sorter found 3 of the 5. That is
#   3/5 = 0.6.
# - **Precision uses the column.** The sorter said “parcel” 4 + 1 + 3 = 8 times, and 3 of the 8 were right. That
#   is 3/8 = {{0.375 = ml.precision(sorter, positive="parcel")}}.
#
# A class's **support** is how many items really belong to it: the total of its row. The parcels' support is 5.
#
# Now here is the page model, on {{5,472}} real blocks.

# %%
blocks = datasets.page_blocks()
matrix = ml.confusion_matrix(blocks.y_true, blocks.y_pred)
plots.confusion(matrix)
# %% [markdown]
# The diagonal holds the right predictions. They are {{5,251 = matrix.table.trace()}} of the blocks, so the accuracy is
# {{0.96 = ml.accuracy(matrix)}}. But {{4,913 = matrix.one_vs_rest("text").positives}} of the blocks are text.
# A baseline that always says “text” has an accuracy of
# {{0.90 = matrix.one_vs_rest("text").positives / len(blocks)}}. So accuracy tells us very little about the four
# small classes.

# %%
answer = 53 / (53 + 1 + 61)  # blank
ex.graphic_recall.check(answer)

# %% [markdown] tags=["discussion"]
# For graphics, recall is {{0.46 = ml.recall(matrix, positive="graphic")}}, the lowest of the five classes.
# Precision is {{0.79 = ml.precision(matrix, positive="graphic")}}.

# %% [markdown]
# Here are the other four classes. `matrix.one_vs_rest(label)` sets one class against all the others.

# %%
print(f"{'':16}precision  recall  support")
for label in ["text", "horizontal line", "vertical line", "picture"]:
    c = matrix.one_vs_rest(label)
    print(f"{label:16}{ml.precision(c):9.2f}{ml.recall(c):8.2f}{c.positives:9}")

# %% [markdown]
# The model finds nearly all the text, but only {{16 = matrix.one_vs_rest("picture").tp}} of the
# {{28 = matrix.one_vs_rest("picture").positives}} pictures. Always read the support too.
# With so few pictures, finding one more would raise their recall by 1/28, or
# {{0.036 = 1 / matrix.one_vs_rest("picture").positives}}. A result for a small class depends a lot on luck.
#
# ### Shares of a row, and shares of a column
#
# Beside a large class, the small classes are hard to see. It helps to **normalise** the matrix: to turn its counts
# into shares.
#
# **By row:** divide each cell by the total of its row. The sorter's parcel row is 2, 0, 3, with a total of 5. It
# becomes 2/5, 0/5, 3/5.

# %%
plots.confusion(sorter, normalize="row")
# %% [markdown]
# A row says what happened to the real parcels: 2 of the 5 were called bills, and 2/5 = 0.4.
# The diagonal holds the recalls.
#
# **By column:** divide each cell by the total of its column. The parcel column is 4, 1, 3, with a total of 8. It
# becomes 4/8, 1/8, 3/8.

# %%
plots.confusion(sorter, normalize="column")
# %% [markdown]
# A column says what the items called parcels really are: 4 of the 8 are bills, and 4/8 = 0.5. The diagonal holds
# the precisions.
#
# The two charts look alike, so check whether the shares add up to 1 along a row or down a column. The totals at the
# edges are still counts. Here is the page model again.

# %%
matrix

# %%
answer = 35 / (250 + 35 + 3)  # blank
ex.text_among_called_lines.check(answer)

# %% [markdown] tags=["learned"]
# Each class has a recall, from its row, and a precision, from its column. Read them beside its support.

# %% [markdown] tags=["unit"]
# ## Three ways to average
#
# A result for each class is the most complete report. But to compare fifty models, you need one number for each.
# We will try three ways to get it, on the mail sorter's recalls.
#
# | Class | Found | Support | Recall |
# |:--|--:|--:|--:|
# | bill | 70 | 80 | 70/80 = {{0.875 = ml.recall(sorter, positive="bill")}} |
# | letter | 9 | 15 | 9/15 = 0.6 |
# | parcel | 3 | 5 | 3/5 = 0.6 |
#
# ### The macro average
#
# The **macro average** is the ordinary mean of the classes' results. Every class counts equally, whatever its size.
#
# 1. Add the three recalls: {{0.875}} + 0.6 + 0.6 = {{2.075}}.
# 2. Divide by the number of classes: {{2.075}} / 3 = {{0.692 = ml.recall(sorter, average="macro")}}.
#
# This is the sorter's macro recall. Here are the sorter's counts again.

# %%
sorter

# %%
answer = (70 / 77 + 9 / 15 + 3 / 8) / 3  # blank
ex.sorter_macro_precision.check(answer)

# %% [markdown]
# In Python, we can write a matrix as a list of rows, such as `table = [[70, 6, 4], [5, 9, 1], [2, 0, 3]]`.
# Counting from 0, `table[i]` is row `i`, and `table[i][i]` is its diagonal cell. `range(len(table))` gives every
# row number in turn.


# %%
def macro_recall(table):
    recalls = [table[i][i] / sum(table[i]) for i in range(len(table))]  # solution
    return sum(recalls) / len(recalls)  # blank


ex.write_macro_recall.check(macro_recall)

# %% [markdown]
# The next chart uses your function on the page model, and on the baseline that always says “text”.

# %% tags=["folded"]
always_text = ml.confusion_matrix(blocks.y_true, ["text"] * len(blocks))
drawn_recall = ex.write_macro_recall.use(macro_recall)
models = {"of the page model": matrix, "of always “text”": always_text}
results = {f"accuracy {name}": ml.accuracy(m) for name, m in models.items()}
results |= {f"macro recall {name}": drawn_recall(m.table.tolist()) for name, m in models.items()}
charts.bars(results, "The model and its baseline")

# %% [markdown]
# The two accuracies are close. The macro recalls are far apart:
# {{0.72 = ml.recall(matrix, average="macro")}} for the model, and
# {{0.20 = ml.recall(always_text, average="macro")}} for the baseline.
#
# ### The weighted average
#
# In the **weighted average**, a large class counts for more. Multiply each class's result by
# its support. Add these up, and divide by the number of items.
#
# | Class | Support | Recall | Support × recall |
# |:--|--:|--:|--:|
# | bill | 80 | 70/80 | 80 × 70/80 = 70 |
# | letter | 15 | 9/15 | 15 × 9/15 = 9 |
# | parcel | 5 | 3/5 | 5 × 3/5 = 3 |
# | **Total** | 100 | | 70 + 9 + 3 = 82 |
#
# So the weighted recall is 82/100 = {{0.82 = ml.recall(sorter, average="weighted")}}.
#
# In the last column, multiplying by the support undoes the division. So the 82 is the number of right predictions,
# and **weighted recall is always equal to accuracy**.

# %%
answer = (80 * 70 / 77 + 15 * 9 / 15 + 5 * 3 / 8) / 100  # blank
ex.sorter_weighted_precision.check(answer)

# %% [markdown]
# ### The micro average
#
# For the **micro average**, first add up the counts of all the classes. Then calculate the metric once, from the
# totals. Every item counts equally.
#
# | Class | Right: its diagonal cell | Misses: the rest of its row | False alarms: the rest of its column |
# |:--|--:|--:|--:|
# | bill | 70 | 6 + 4 = 10 | 5 + 2 = 7 |
# | letter | 9 | 5 + 1 = 6 | 6 + 0 = 6 |
# | parcel | 3 | 2 + 0 = 2 | 4 + 1 = 5 |
# | **Total** | 82 | 18 | 18 |
#
# - Micro recall uses the misses: 82 / (82 + 18) = {{0.82 = ml.recall(sorter, average="micro")}}.
# - Micro precision uses the false alarms: 82 / (82 + 18) = {{0.82 = ml.precision(sorter, average="micro")}}.
#
# Why are both error totals 18? Take one parcel that was called a bill. It is a miss for the parcels, and it is
# also a false alarm for the bills. Every wrong prediction adds 1 to each total.
#
# So **micro precision and micro recall both equal accuracy**, whenever each item has one true class and one prediction.

# %%
ex.average_for_rare_classes.check("macro")

# %% [markdown] tags=["learned"]
# Macro is the mean of the classes' results. Weighted multiplies each by its support. Micro adds up the counts first.

# %% [markdown] tags=["unit"]
# ## Report an average, and look at the errors
#
# The two colleagues both measured the page model by [F1](05_f1.ipynb), which is 2 × P × R / (P + R). It lies between
# precision P and recall R, nearer the lower one. A class that is never found is given 0. For macro or weighted F1, find each
# class's F1 first, and then average.

# %%
always_text = ml.confusion_matrix(blocks.y_true, ["text"] * len(blocks))
print(f"{'F1':9}page model  always “text”")
for average in ("macro", "weighted", "micro"):
    model, baseline = ml.f1(matrix, average=average), ml.f1(always_text, average=average)
    print(f"{average:9}{model:10.2f}{baseline:15.2f}")

# %% [markdown]
# One colleague reported micro F1, {{0.96 = ml.f1(matrix, average="micro")}}, and the
# other reported macro F1, {{0.78 = ml.f1(matrix, average="macro")}}. Their baselines differ too:
# {{0.90 = ml.f1(always_text, average="micro")}} for micro, and {{0.19 = ml.f1(always_text, average="macro")}} for macro.
#
# - If every *item* matters equally, report the micro average, and call it accuracy.
# - If every *class* matters equally, report the macro average. It suits the page model, which must find the small
#   classes too.
# - The weighted average follows the large classes, so it is usually close to the micro average.
#
# If the averages are far apart, show the results for each class too.
#
# ### Look at the errors
#
# An average does not tell you what to fix. The errors do. Here is a model whose errors are easy to
# see. It reads handwritten digits, from images of 8 by 8 pixels.

# %%
digits = datasets.digits()
print(f"accuracy on the digits  {ml.accuracy(digits.y_true, digits.y_pred):.2f}")

# %% [markdown]
# The baseline, which always gives the most common digit, gets {{0.10 = max((digits.y_true == d).mean() for d in range(10))}}.

# %%
ex.weakest_row_and_column.ask()

# %% [markdown]
# Move the *class* slider to see each digit's precision and recall. The *predicted* slider only chooses which
# images you see.

# %% tags=["folded"]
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

# %% [markdown] tags=["discussion"]
# The model predicts 1 wrongly {{15 = ((digits.y_true != 1) & (digits.y_pred == 1)).sum()}} times, and
# {{7 = ((digits.y_true == 8) & (digits.y_pred == 1)).sum()}} of those images are really eights. To see them, set
# *class* to 8 and *predicted* to 1. Several are so narrow that their loops are filled with ink, and they look like
# one thick line.

# %%
ex.weakest_row_and_column.reveal()

# %% [markdown]
# You can also pick out errors in code, with a [mask](primer.ipynb): a `True` or `False` for each image. `&` means
# “and”, and `[wrong]` keeps the images that are `True`.

# %%
wrong = (digits.y_true == 3) & (digits.y_pred != 3)
threes = digits.images[wrong]
print(f"The model got these {len(threes)} threes wrong.")

# %% tags=["folded"]
plots.images(threes, [f"read as {digit}" for digit in digits.y_pred[wrong]])

# %% [markdown]
# Some of these are clear threes, and some are hard for a person to read.
#
# | What you see | What may help |
# |:--|:--|
# | You can read it, but the model could not | More training examples like this one, or a better model |
# | Nobody could read it | Better input, such as more pixels |
# | The model is right, and the label is wrong | Correct the label. Check other labels too, including those that the model agrees with |
#
# If you will change the model because of what you see, look at *validation data*: items kept for making choices. The
# final test data must not help you to choose.
#
# ### In scikit-learn
#
# `classification_report` prints the results for each class, and then the averages. Its “accuracy” line is the
# micro average.

# %%
from sklearn import metrics

y_true = ["cat", "cat", "cat", "cat", "cat", "cat", "dog", "dog", "fox", "fox"]
y_pred = ["cat", "cat", "cat", "cat", "cat", "dog", "dog", "dog", "fox", "dog"]
print(metrics.classification_report(y_true, y_pred))

# %% [markdown]
# `precision_score`, `recall_score` and `f1_score` take the same `average=` as our library. To normalise, give
# `confusion_matrix` either `normalize="true"` (by row) or `normalize="pred"` (by column).

# %% [markdown] tags=["learned"]
# Say which average you used, and give its baseline. Then look at the errors themselves.

# %% [markdown] tags=["unit"]
# ## Going further
#
# One day, the mail sorter gets 8 bills, 2 letters and no parcels.

# %%
day_true = ["bill"] * 8 + ["letter"] * 2
day_pred = ["bill"] * 7 + ["parcel", "letter", "bill"]
day = ml.confusion_matrix(day_true, day_pred)
day

# %% [markdown]
# It finds 7 of the 8 bills, and 1 of the 2 letters. The parcel row is empty, so the recall for parcels is 0/0, which is
# *undefined*. To get a macro recall, you must choose what to do with the parcels.
#
# | Choice | Macro recall | In scikit-learn |
# |:--|:--|:--|
# | Count their recall as zero | (7/8 + 1/2 + 0) / 3 = {{0.458 = ml.recall(day, average="macro", undefined=0)}} | `zero_division=0` |
# | Leave their class out | (7/8 + 1/2) / 2 = {{0.688 = metrics.recall_score(day_true, day_pred, average="macro", labels=["bill", "letter"])}} | `labels=["bill", "letter"]` |
#
# By default, scikit-learn warns and uses zero. If nothing had been called a parcel, it would leave the class out, with
# no warning.
#
# Here it is fair to leave the class out, because the sorter had no parcels to find. Now think about the baseline for the page blocks.

# %%
ex.always_text_precision.check(["0", "undefined"])

# %% [markdown] tags=["discussion"]
# Four of the baseline's five precisions are 0/0, so its macro precision is undefined too.
#
# This time it is *not* fair to leave those classes out. Only text would remain, and the baseline would get a macro
# precision of {{0.90 = ml.precision(always_text, positive="text")}}. That is higher than the real model's
# {{0.86 = ml.precision(matrix, average="macro")}}. The baseline would be rewarded for ignoring the hard classes.
#
# So when a class is in the data but is never predicted, count its precision as 0. Then the baseline gets
# {{0.18 = ml.precision(always_text, average="macro", undefined=0)}}. In our library, you write `undefined=0`.

# %% [markdown] tags=["learned"]
# Macro recall can leave out a class with no items. But a class that the model never predicts must stay in the
# average. Say what you did.

# %% [markdown] tags=["own-words"]
# A model sorts customers' messages into 12 topics. Nine of every ten messages are about one topic, deliveries. A
# colleague says: “Its weighted F1 is 0.9, so it works well for all 12 topics.” What do you tell them, in two or three
# sentences?

# %% [markdown] tags=["model-answer"]
# The weighted average counts each topic by its size, so that 0.9 is mostly the result for deliveries. The model could
# be poor on the other 11 topics, and always saying “deliveries” would already get about {{0.85 = 0.9 * ml.f1(ml.Counts(tp=9, fp=1, fn=0, tn=0))}}.
# Show me the precision, recall and support for each topic, and the macro F1 beside its baseline.

# %% [markdown]
# **Next:** [[next]]
#
# *The blocks are Page Blocks Classification, by Donato Malerba (1995). They come from only 54 documents,
# and some descriptions exchange the names “picture” and “graphic”. The digits are Optical Recognition of
# Handwritten Digits, by E. Alpaydin and C. Kaynak (1998). Both are from the UCI Machine Learning
# Repository, under CC BY 4.0. We added the predictions.*

# %% tags=["claims"]
import warnings

import numpy as np
import pytest

precisions = [ml.precision(matrix, positive=label) for label in matrix.labels]
recalls = [ml.recall(matrix, positive=label) for label in matrix.labels]
assert len(blocks) == 5472
assert matrix.labels == ("graphic", "horizontal line", "picture", "text", "vertical line")
assert min(recalls) == ml.recall(matrix, positive="graphic")
assert ml.recall(matrix, positive="text") > 0.98
each = [sorter.one_vs_rest(label) for label in sorter.labels]
assert [(c.tp, c.fn, c.fp) for c in each] == [(70, 10, 7), (9, 6, 6), (3, 2, 5)]
for m in (sorter, matrix):
    for metric in (ml.precision, ml.recall, ml.f1):
        assert metric(m, average="micro") == pytest.approx(ml.accuracy(m))
        assert metric(m, average="weighted") == pytest.approx(ml.accuracy(m), abs=0.02)
    assert ml.recall(m, average="weighted") == pytest.approx(ml.accuracy(m))
assert ml.recall(matrix, average="macro") == pytest.approx(ml.balanced_accuracy(matrix))
for p, r, label in zip(precisions, recalls, matrix.labels):
    assert min(p, r) < ml.f1(matrix, positive=label) < (p + r) / 2
assert ml.f1(always_text, positive="picture") == 0
theirs = metrics.f1_score(blocks.y_true, blocks.y_pred, average="macro")
assert np.mean([2 * p * r / (p + r) for p, r in zip(precisions, recalls)]) == pytest.approx(theirs)
for way, diagonal in (("true", recalls), ("pred", precisions)):
    shares = metrics.confusion_matrix(blocks.y_true, blocks.y_pred, normalize=way)
    assert shares.diagonal() == pytest.approx(diagonal)
assert "micro" not in metrics.classification_report(y_true, y_pred)
assert day.table.tolist() == [[7, 0, 1], [1, 1, 0], [0, 0, 0]]
assert np.isnan(ml.recall(day, average="macro"))
with pytest.warns(UserWarning, match="ill-defined"):
    default = metrics.recall_score(day_true, day_pred, average="macro")
assert default == metrics.recall_score(day_true, day_pred, average="macro", zero_division=0)
assert default == pytest.approx(ml.recall(day, average="macro", undefined=0))
no_parcel = ["letter" if label == "parcel" else label for label in day_pred]
with warnings.catch_warnings():
    warnings.simplefilter("error")
    assert metrics.recall_score(day_true, no_parcel, average="macro") == (7 / 8 + 1 / 2) / 2
read = ml.confusion_matrix(digits.y_true, digits.y_pred)
assert [d for d in range(10) if ml.precision(read, positive=d) < 0.93] == [1]
assert min(range(10), key=lambda d: ml.recall(read, positive=d)) == 8
assert (read.one_vs_rest(1).tp, read.one_vs_rest(1).fp) == (177, 15)
