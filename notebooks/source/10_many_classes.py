# %% [markdown]
# # 10 · Many classes
#
# Before a scanner's software reads a page, it cuts the page into blocks. A model then decides what each block
# is: text, a picture, a graphic, a horizontal line or a vertical line.
#
# Two colleagues test this model on the same blocks. One reports an F1 of {{0.96}}, and the other reports
# {{0.78}}. Both have calculated correctly. How can that be, and which number should you report?
#
# **By the end you will be able to:**
#
# - find each class's precision and recall in a large confusion matrix;
# - read a matrix that shows shares of its rows, or shares of its columns;
# - calculate the macro, weighted and micro averages, and choose between them;
# - find a model's weak classes, and look at the items that it gets wrong.
#
# *The ★ route takes about 45 minutes. “Going further” is optional.*

# %%
import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import many_classes as ex
from metricslab.explorers import ClassExplorer, charts

# %%
answer = (6 / 10 + 81 / 90) / 2  # blank
ex.warm_up_balanced_accuracy.check(answer)

# %% [markdown]
# ## One class at a time
#
# We start with an invented example that is small enough to do by hand. A machine sorts 100 items of mail into
# bills, letters and parcels. We will call it the sorter. As always, the truth is on the rows.

# %%
sorter = ml.ConfusionMatrix([[70, 6, 4], [5, 9, 1], [2, 0, 3]], ["bill", "letter", "parcel"])
plots.confusion(sorter, mark="parcel")
# %% [markdown]
# As in lesson 03, each class has its own recall and its own precision. Take the parcels.
#
# - **Recall uses the row.** There are 2 + 0 + 3 = 5 real parcels, and the sorter found 3 of the 5. That is
#   3/5 = 0.6.
# - **Precision uses the column.** The sorter said “parcel” 4 + 1 + 3 = 8 times, and 3 of the 8 were right. That
#   is 3/8 = {{0.375 = ml.precision(sorter, positive="parcel")}}.
#
# The number of items that really belong to a class is called its **support**. It is the total of the class's
# row. The supports here are 80 bills, 15 letters and 5 parcels.
#
# Now here is the page model, on {{5,472}} real blocks.

# %%
blocks = datasets.page_blocks()
matrix = ml.confusion_matrix(blocks.y_true, blocks.y_pred)
plots.confusion(matrix)
# %% [markdown]
# The diagonal holds {{5,251 = matrix.table.trace()}} of the blocks, so the accuracy is
# {{0.96 = ml.accuracy(matrix)}}. But {{4,913 = matrix.one_vs_rest("text").positives}} of the blocks are text.
# A baseline that always says “text” has an accuracy of
# {{0.90 = matrix.one_vs_rest("text").positives / len(blocks)}}. So accuracy tells us very little about the four
# small classes. We need to look at them one by one.

# %%
answer = 53 / (53 + 1 + 61)  # blank
ex.graphic_recall.check(answer)

# %% [markdown] tags=["discussion"]
# For graphics, recall is {{0.46 = ml.recall(matrix, positive="graphic")}}, the lowest of the five classes.
# Precision is {{0.79 = ml.precision(matrix, positive="graphic")}}, F1 is
# {{0.58 = ml.f1(matrix, positive="graphic")}}, and the support is
# {{115 = matrix.one_vs_rest("graphic").positives}}.

# %% [markdown]
# Python can do the other four classes. `matrix.one_vs_rest(label)` gives the four counts for one class, with
# all the other classes as the negatives. (In the `print` lines, a number such as `:16` sets a column's width.)

# %%
print(f"{'':16}precision  recall    F1  support")
for label in ["text", "horizontal line", "vertical line", "picture"]:
    c = matrix.one_vs_rest(label)
    print(f"{label:16}{ml.precision(c):9.2f}{ml.recall(c):8.2f}{ml.f1(c):6.2f}{c.positives:9}")

# %% [markdown]
# The model finds nearly all the text, but only {{16 = matrix.one_vs_rest("picture").tp}} of the
# {{28 = matrix.one_vs_rest("picture").positives}} pictures.
#
# Always read the support too. With so few pictures, finding one more would raise their recall by 1/28, or
# {{0.036 = 1 / matrix.one_vs_rest("picture").positives}}. A result for a small class depends a lot on luck.
#
# ## Shares of a row, and shares of a column
#
# In a matrix of counts, one large class gets the strong colour, and the small classes are hard to see. It helps
# to **normalise** the matrix, which means to turn its counts into shares. There are two ways to do this.
#
# **By row:** divide each cell by the total of its row. The sorter's parcel row is 2, 0, 3, with a total of 5. It
# becomes 2/5, 0/5, 3/5.

# %%
plots.confusion(sorter, normalize="row")
# %% [markdown]
# Each row now adds up to 1. A row answers the question: **“Of the real parcels, what share got each
# prediction?”** For example, 2 of the 5 parcels were called bills, and 2/5 = 0.4. The diagonal holds the recalls.
#
# **By column:** divide each cell by the total of its column. The parcel column is 4, 1, 3, with a total of 8. It
# becomes 4/8, 1/8, 3/8.

# %%
plots.confusion(sorter, normalize="column")
# %% [markdown]
# Each column now adds up to 1. A column answers the question: **“Of the items that were called parcels, what
# share really belong to each class?”** For example, 4 of those 8 items were really bills, and 4/8 = 0.5. The diagonal
# holds the precisions.
#
# The two heatmaps look alike. So before you read a normalised matrix, check whether its rows or its columns add
# up to 1.
#
# For the next question, here are the page model's counts again.

# %%
matrix

# %%
answer = 35 / (250 + 35 + 3)  # blank
ex.text_among_called_lines.check(answer)

# %% [markdown]
# ## Three ways to average
#
# A table with a line for each class is the most complete report. But to compare fifty models, you need one
# number for each model. There are three common ways to get it. We will try each way on the sorter's recalls.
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
# This is the sorter's macro recall. Macro precision and macro F1 work in the same way: calculate the metric for
# each class, and then take the mean. Here are the sorter's counts again.

# %%
sorter

# %%
answer = (70 / 77 + 9 / 15 + 3 / 8) / 3  # blank
ex.sorter_macro_precision.check(answer)

# %% [markdown]
# In Python, we can write a matrix as a list of rows. `table[i]` is row number `i`, counting from 0, and
# `table[i][j]` is cell number `j` in that row. `range(len(table))` gives every row number in turn.

# %%
table = [[70, 6, 4], [5, 9, 1], [2, 0, 3]]
for i in range(len(table)):
    print("row", i, "is", table[i], "and its diagonal cell is", table[i][i])


# %%
def macro_recall(table):
    recalls = [table[i][i] / sum(table[i]) for i in range(len(table))]  # solution
    return sum(recalls) / len(recalls)  # blank


ex.write_macro_recall.check(macro_recall)

# %% [markdown]
# The next chart uses your function on the page model, and on the baseline that always says “text”.
# (`.table.tolist()` gives a matrix as a list of rows.)

# %%
always_text = ml.confusion_matrix(blocks.y_true, ["text"] * len(blocks))

# %%
drawn_recall = ex.write_macro_recall.use(macro_recall)
results = {}
for name, m in [("page model", matrix), ("always “text”", always_text)]:
    results[name] = {"accuracy": ml.accuracy(m), "macro recall": drawn_recall(m.table.tolist())}
charts.bars(results, "Two averages")

# %% [markdown]
# The two accuracies are close. The macro recalls are far apart:
# {{0.72 = ml.recall(matrix, average="macro")}} for the model, and
# {{0.20 = ml.recall(always_text, average="macro")}} for the baseline.
#
# ### The weighted average
#
# In the **weighted average**, a large class counts for more than a small class. Multiply each class's result by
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
# Look at the last column. For the bills, we divided 70 by 80 to get the recall, and then we multiplied by 80
# again. That brought us back to 70, the number of bills that were sorted correctly. The same happens for every
# class. So the 82 is the number of correct predictions, and **weighted recall is always equal to accuracy**.

# %%
answer = (80 * 70 / 77 + 15 * 9 / 15 + 5 * 3 / 8) / 100  # blank
ex.sorter_weighted_precision.check(answer)

# %% [markdown]
# ### The micro average
#
# For the **micro average**, first add up the counts of all the classes. Then calculate the metric once, from the
# totals. Every item counts equally.
#
# | Class | TP: its diagonal cell | FN: the rest of its row | FP: the rest of its column |
# |:--|--:|--:|--:|
# | bill | 70 | 6 + 4 = 10 | 5 + 2 = 7 |
# | letter | 9 | 5 + 1 = 6 | 6 + 0 = 6 |
# | parcel | 3 | 2 + 0 = 2 | 4 + 1 = 5 |
# | **Total** | 82 | 18 | 18 |
#
# - Micro recall is TP / (TP + FN), which is 82 / (82 + 18) = {{0.82 = ml.recall(sorter, average="micro")}}.
# - Micro precision is TP / (TP + FP), which is 82 / (82 + 18) = {{0.82 = ml.precision(sorter, average="micro")}}.
#
# Why are both error totals 18? Take one parcel that was called a bill. It is a miss for the parcels, and it is
# also a false alarm for the bills. Every wrong prediction adds 1 to each total, so the totals are always equal.
#
# When precision and recall are equal, F1 is that same number. So **micro precision, micro recall and micro F1 are
# all equal to accuracy**. This is true whenever each item has one true class and gets one prediction.
#
# ## Which average to report
#
# In the library, you choose with `average=`. Here is F1 for the page blocks, averaged in all three ways.

# %%
print(f"{'F1':9}page model  always “text”")
for average in ("macro", "weighted", "micro"):
    model, baseline = ml.f1(matrix, average=average), ml.f1(always_text, average=average)
    print(f"{average:9}{model:10.2f}{baseline:15.2f}")

# %% [markdown]
# This explains the two colleagues. One reported micro F1, {{0.96 = ml.f1(matrix, average="micro")}}, and the
# other reported macro F1, {{0.78 = ml.f1(matrix, average="macro")}}. Each average also has its own baseline. The
# {{0.78}} is much further above its baseline than the {{0.96}} is.
#
# - If every *item* matters equally, report the micro average, and call it accuracy.
# - If every *class* matters equally, report the macro average.
# - The weighted average follows the large classes, so it is usually close to the micro average.
#
# Always say which average you used. If they are far apart, show the results for each class too.

# %%
ex.average_for_rare_classes.check("macro")

# %% [markdown]
# ## Look at the errors
#
# An average does not tell you what to fix. For that, you need to look at the items that the model gets wrong.
# We change to a model whose items are easy to look at. It reads handwritten digits, from images of 8 by 8 pixels.

# %%
digits = datasets.digits()
for average in ("macro", "micro"):
    print(f"{average} F1  {ml.f1(digits.y_true, digits.y_pred, average=average):.3f}")

# %% [markdown]
# The ten classes are nearly the same size, and the model does well on all of them. So this time the two averages agree. A baseline that always gives the
# most common digit has an accuracy of {{0.10 = max((digits.y_true == d).mean() for d in range(10))}}.

# %%
ex.weakest_row_and_column.ask()

# %% [markdown]
# Move the *class* slider to see each digit's precision and recall. Move the *predicted* slider to choose a cell
# in that digit's row, and see the images in the cell.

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

# %% [markdown] tags=["discussion"]
# The model predicts 1 wrongly {{15 = ((digits.y_true != 1) & (digits.y_pred == 1)).sum()}} times, and
# {{7 = ((digits.y_true == 8) & (digits.y_pred == 1)).sum()}} of those images are really eights. To see them, set
# *class* to 8 and *predicted* to 1. Several are so narrow that their loops are filled with ink, and they look like
# one thick line.

# %%
ex.weakest_row_and_column.reveal()

# %% [markdown]
# You can also pick out errors in code. `digits.y_true == 3` gives `True` or `False` for every image. `&` joins two
# such conditions, and means “both”. `digits.images[wrong]` keeps the images where `wrong` is `True`. Here are the
# threes that the model got wrong.

# %%
wrong = (digits.y_true == 3) & (digits.y_pred != 3)
plots.images(digits.images[wrong], [f"read as {digit}" for digit in digits.y_pred[wrong]])
# %% [markdown]
# Some of these are clear threes, and some are hard for a person to read. For each error, ask which of these fits best.
#
# | What you see | What may help |
# |:--|:--|
# | You can read it, but the model could not | More training examples like this one, or a better model |
# | Nobody could read it | Better input, such as more pixels |
# | The model is right, and the label is wrong | Correct the label. Check other labels too, including those that the model agrees with |
#
# If you will change the model because of what you see, look at errors in the validation data. As lesson 09 showed,
# the test data must not help you to choose.
#
# ## In scikit-learn
#
# `classification_report` prints the results for each class, and then the averages. Here it is for ten photographs
# of animals. It has no line for the micro average, because that is the accuracy.

# %%
from sklearn import metrics

y_true = ["cat", "cat", "cat", "cat", "cat", "cat", "dog", "dog", "fox", "fox"]
y_pred = ["cat", "cat", "cat", "cat", "cat", "dog", "dog", "dog", "fox", "dog"]
print(metrics.classification_report(y_true, y_pred))

# %% [markdown]
# `precision_score`, `recall_score` and `f1_score` take the same `average=` as our library. To normalise, give
# `confusion_matrix` either `normalize="true"` (by row) or `normalize="pred"` (by column).
#
# ## Going further
#
# This part is optional. You can [skip to the summary](#Summary).
#
# ### A bug in macro F1
#
# Lesson 05 gave the F1 of a precision $P$ and a recall $R$ as $2PR / (P + R)$. A colleague has used this to write
# a function for macro F1. It takes a list of the classes' precisions and a list of their recalls. But it does not
# agree with the library.


# %%
def buggy_macro_f1(precisions, recalls):
    p = sum(precisions) / len(precisions)
    r = sum(recalls) / len(recalls)
    return 2 * p * r / (p + r)


precisions = [ml.precision(matrix, positive=label) for label in matrix.labels]
recalls = [ml.recall(matrix, positive=label) for label in matrix.labels]
print(f"buggy_macro_f1  {buggy_macro_f1(precisions, recalls):.3f}")
print(f"the library     {ml.f1(matrix, average='macro'):.3f}")


# %%
def macro_f1(precisions, recalls):
    f1s = [2 * p * r / (p + r) for p, r in zip(precisions, recalls)]  # solution
    return sum(f1s) / len(f1s)  # blank


ex.write_macro_f1.check(macro_f1)

# %% [markdown] tags=["discussion"]
# The colleague took the means first, and calculated one F1 from them. Some authors do define macro F1 in this
# way, so check the definition before you compare results. scikit-learn agrees with our library.

# %% [markdown]
# The difference is small for the page blocks, but it can be large. Take two classes. One has a precision of 0.9 and
# a recall of 0.1. The other has a precision of 0.1 and a recall of 0.9. The model is poor on both.

# %%
drawn_f1 = ex.write_macro_f1.use(macro_f1)
functions = {"buggy_macro_f1": buggy_macro_f1, "macro_f1": drawn_f1}
charts.bars({name: f([0.9, 0.1], [0.1, 0.9]) for name, f in functions.items()}, "Macro F1")

# %% [markdown]
# ### When a class has no result
#
# On another day, the sorter gets 8 bills, 2 letters and no parcels.

# %%
day_true = ["bill"] * 8 + ["letter"] * 2
day_pred = ["bill"] * 7 + ["parcel", "letter", "bill"]
day = ml.confusion_matrix(day_true, day_pred)
day

# %% [markdown]
# It finds 7 of the 8 bills, and 1 of the 2 letters. The parcel row is empty, so the recall for parcels is 0/0. As
# lesson 03 showed, that is not a number. We cannot take the mean of three recalls when one does not exist.

# %%
ml.recall(day, average="macro")

# %% [markdown]
# If you must have a number, you have to choose what to do with the parcels.
#
# | Choice | Macro recall | In scikit-learn |
# |:--|:--|:--|
# | Count their recall as zero | (7/8 + 1/2 + 0) / 3 = {{0.458 = ml.recall(day, average="macro", undefined=0)}} | `zero_division=0` |
# | Leave their class out | (7/8 + 1/2) / 2 = {{0.688 = metrics.recall_score(day_true, day_pred, average="macro", labels=["bill", "letter"])}} | `labels=["bill", "letter"]` |
#
# If you do not choose, scikit-learn prints a warning and uses zero. The choice can change the result a lot, so say
# what you did. Here it is fair to leave the class out, because the sorter had no parcels to find. If a class is in
# neither the truth nor the predictions, scikit-learn leaves it out with no warning. To choose the classes
# yourself, give `labels=`. If you list a class that has no real items, its recall counts as zero.
#
# Now think about the baseline for the page blocks.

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

# %% [markdown]
# ### Kappa: how much better than chance?
#
# Even random predictions are sometimes right. **Cohen's kappa** is a metric that allows for this. We will work it
# out by hand, for a model that labels 50 photographs as cats or dogs.
#
# | | Called cat | Called dog | Total |
# |:--|--:|--:|--:|
# | **Really a cat** | 32 | 8 | 40 |
# | **Really a dog** | 3 | 7 | 10 |
# | **Total** | 35 | 15 | 50 |
#
# The model gets 32 + 7 = 39 of the 50 right. Its accuracy is 39/50 = {{0.78}}.
#
# Now write the model's 50 predictions on cards: 35 cards say “cat”, and 15 say “dog”. Shuffle the cards, and give
# one to each photograph without looking. How many cards will be right, on average?
#
# 1. 35 of the 50 cards say “cat”. That is 35/50 = 0.7 of them.
# 2. So about 0.7 of the 40 cats get a “cat” card: 40 × 0.7 = 28 right.
# 3. 15 of the 50 cards say “dog”. That is 15/50 = 0.3 of them.
# 4. So about 0.3 of the 10 dogs get a “dog” card: 10 × 0.3 = 3 right.
# 5. Together, 28 + 3 = 31 of the 50 are right. That is 31/50 = {{0.62}}.
#
# The accuracy of shuffled predictions is called the **chance agreement**. Let us check it by really shuffling, 1,000
# times. `rng.permutation(cards)` gives the cards in a random order, and `==` compares each card with its
# photograph. `np.mean` then gives the share that are `True`.

# %%
animals = ["cat"] * 40 + ["dog"] * 10
cards = ["cat"] * 35 + ["dog"] * 15
rng = np.random.default_rng(0)
shuffled = [np.mean(rng.permutation(cards) == animals) for _ in range(1000)]
print(f"mean accuracy of shuffled cards: {np.mean(shuffled):.2f}")

# %%
answer = (15 * 12 / 20 + 5 * 8 / 20) / 20  # blank
ex.twenty_photos_chance.check(answer)

# %% [markdown]
# Go back to the 50 photographs. Kappa compares the model with shuffled cards and with a perfect model.
#
# | | Right, out of 50 | More than the shuffled cards |
# |:--|--:|--:|
# | Shuffled cards | 31 | 0 |
# | The model | 39 | 39 − 31 = 8 |
# | A perfect model | 50 | 50 − 31 = 19 |
#
# A perfect model would gain 19 photographs, and this model gains 8 of those 19. Its kappa is 8/19 =
# {{0.421 = ml.cohen_kappa(ml.ConfusionMatrix([[32, 8], [3, 7]], ["cat", "dog"]))}}. Written with shares, the same
# calculation is:
#
# $$\text{kappa} = \frac{\text{accuracy} - \text{chance agreement}}{1 - \text{chance agreement}} = \frac{0.78 - 0.62}{1 - 0.62}$$
#
# A kappa of 1 is perfect, 0 is no better than shuffled cards, and below 0 is worse.
#
# With more classes, find the chance agreement in the same way. For each class, multiply its row's total by the share
# of the cards that name it. Add these up, and divide by the number of items.

# %%
chance = (80 * 0.77 + 15 * 0.15 + 5 * 0.08) / 100  # solution
answer = (0.82 - chance) / (1 - chance)  # blank
ex.sorter_kappa.check(answer)

# %% [markdown]
# The library's function is `ml.cohen_kappa`, and scikit-learn's is `cohen_kappa_score`. Here are the page blocks.

# %%
print(f"page model     {ml.cohen_kappa(matrix):.2f}")
print(f"always “text”  {ml.cohen_kappa(always_text):.2f}")

# %% [markdown]
# The baseline's kappa is 0. All its cards say “text”, so shuffling them changes nothing.
#
# Kappa has two limits.
#
# - **A kappa above 0 does not mean that the model beats the baseline's accuracy.** Always saying “cat” gets 40 of
#   the 50 photographs right. The model got only 39.
# - **Kappa depends on the sizes of the classes.** With ten times as many cats, and the same recall for each class,
#   the model's kappa would fall from {{0.421}} to
#   {{0.105 = ml.cohen_kappa(ml.ConfusionMatrix([[320, 80], [3, 7]], ["cat", "dog"]))}}. So take care when you compare
#   kappas from different data sets.
#
# ## Summary
#
# - Start with each class's precision, recall and support. Recall uses the class's row, and precision uses its column.
# - A matrix that is normalised by row has the recalls on its diagonal. By column, it has the precisions.
# - The macro average counts every class equally. The weighted average counts each class by its support. The micro
#   average counts every item equally, and is the accuracy.
# - Say which average you used, and give its baseline. Then look at the errors themselves.

# %% [markdown] tags=["own-words"]
# A model sorts customers' messages into 12 topics. Nine of every ten messages are about one topic, deliveries. A
# colleague says: “Its weighted F1 is 0.9, so it works well for all 12 topics.” What do you tell them, in two or three
# sentences?

# %% [markdown] tags=["model-answer"]
# The weighted average counts each topic by its size, so that 0.9 is mostly the result for deliveries. The model could
# be poor on the other 11 topics, and always saying “deliveries” would already get about {{0.85 = 0.9 * ml.f1(ml.Counts(tp=9, fp=1, fn=0, tn=0))}}.
# Show me the precision, recall and support for each topic, and the macro F1 beside its baseline.

# %% [markdown]
# **Next:** [[next]], on how much to trust a result that comes from only a few items.
#
# *The blocks are Page Blocks Classification, by Donato Malerba (1995). They come from only 54 documents,
# and some descriptions exchange the names “picture” and “graphic”. The digits are Optical Recognition of
# Handwritten Digits, by E. Alpaydin and C. Kaynak (1998). Both are from the UCI Machine Learning
# Repository, under CC BY 4.0. We added the predictions.*

# %% tags=["claims"]
import pytest

assert len(blocks) == 5472
assert matrix.labels == ("graphic", "horizontal line", "picture", "text", "vertical line")
assert min(recalls) == ml.recall(matrix, positive="graphic")
assert ml.recall(matrix, positive="text") > 0.98
assert table == sorter.table.tolist()
each = [sorter.one_vs_rest(label) for label in sorter.labels]
assert [(c.tp, c.fn, c.fp) for c in each] == [(70, 10, 7), (9, 6, 6), (3, 2, 5)]
for m in (sorter, matrix):
    for metric in (ml.precision, ml.recall, ml.f1):
        assert metric(m, average="micro") == pytest.approx(ml.accuracy(m))
        assert metric(m, average="weighted") == pytest.approx(ml.accuracy(m), abs=0.02)
    assert ml.recall(m, average="weighted") == pytest.approx(ml.accuracy(m))
assert ml.recall(matrix, average="macro") == pytest.approx(ml.balanced_accuracy(matrix))
lead = {a: ml.f1(matrix, average=a) - ml.f1(always_text, average=a) for a in ("macro", "micro")}
assert lead["macro"] > 5 * lead["micro"]
theirs = metrics.f1_score(blocks.y_true, blocks.y_pred, average="macro")
assert macro_f1(precisions, recalls) == pytest.approx(theirs)
assert buggy_macro_f1([0.9, 0.1], [0.1, 0.9]) > 2 * macro_f1([0.9, 0.1], [0.1, 0.9])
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
assert round(np.mean(shuffled), 2) == 0.62
assert metrics.cohen_kappa_score(blocks.y_true, blocks.y_pred) == pytest.approx(
    ml.cohen_kappa(matrix)
)
assert ml.cohen_kappa(always_text) == pytest.approx(0)
read = ml.confusion_matrix(digits.y_true, digits.y_pred)
assert read.table.sum(axis=1).max() < 1.1 * read.table.sum(axis=1).min()
assert ml.f1(read, average="macro") == pytest.approx(ml.accuracy(read), abs=0.001)
assert [d for d in range(10) if ml.precision(read, positive=d) < 0.93] == [1]
assert min(range(10), key=lambda d: ml.recall(read, positive=d)) == 8
assert (read.one_vs_rest(1).tp, read.one_vs_rest(1).fp) == (177, 15)
