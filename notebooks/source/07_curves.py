# %% [markdown]
# # 07 · ROC and precision-recall curves
#
# A winery wants to find its poor wines before it sells them. Two models give each wine a score, and
# tasters will check the wines that are flagged. You must recommend one model. Nobody has chosen a
# threshold yet, because that depends on how much time the tasters have.
#
# Can you say which model is better *before* you know the threshold?
#
# **By the end you will be able to:**
#
# - draw a ROC curve, which shows every threshold at once;
# - work out its area, the AUC, by counting pairs;
# - draw a precision-recall curve, and work out average precision;
# - say which question each curve answers, and what its baseline is.
#
# *The ★ route takes about 45 minutes. “Going further” is optional.*

# %%
import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import curves as ex
from metricslab.explorers import ThresholdExplorer

# %%
answer = 70 / (70 + 180)  # blank
ex.warm_up_rare_precision.check(answer)

# %% [markdown]
# ## One threshold is not enough
#
# The wines are real, and each one is either poor or good. Poor is the positive class, because poor wines
# are what we want to find.
#
# The two models are a *random forest* and a *logistic regression*. You do not need to know how they
# work. A higher score means “more likely to be poor”. No wine was scored by a model that had been trained
# on it.

# %%
wines = datasets.wine()
forest, logistic = wines.models["forest"], wines.models["logistic"]

print(f"{sum(wines.y_true)} of the {len(wines):,} wines are poor. Accuracy, at a threshold of 0.5:")
print(f"forest        {ml.accuracy(wines.y_true, ml.predict(forest, 0.5)):.3f}")
print(f"logistic      {ml.accuracy(wines.y_true, ml.predict(logistic, 0.5)):.3f}")
print(f"flag nothing  {ml.accuracy(wines.y_true, [0] * len(wines)):.3f}")

# %% [markdown]
# Here both models look about as good as flagging nothing. But we have tried only one threshold. To judge
# the scores themselves, we must look at every threshold.
#
# ## The ROC curve
#
# Start with an invented box of six bottles. Two are poor, and four are good.

# %%
truth = [1, 0, 1, 0, 0, 0]
scores = [0.9, 0.8, 0.5, 0.4, 0.2, 0.1]
plots.scores(truth, scores, story=ml.Story(positives="poor bottles", negatives="good bottles"))
# %% [markdown]
# Put the threshold above every score. Then lower it, so that one more bottle is flagged each time. Each
# threshold gives one point on a chart:
#
# - Go **across** by the false positive rate: the share of the *good* bottles that are flagged.
# - Go **up** by recall, also called the true positive rate: the share of the *poor* bottles that are flagged.
#
# | Threshold | Newly flagged | Good bottles flagged | Poor bottles flagged | Point (across, up) |
# |:--|:--|--:|--:|:--|
# | above 0.9 | nothing | 0 of 4 | 0 of 2 | (0, 0) |
# | 0.9 | a poor bottle | 0 of 4 | 1 of 2 | (0, 1/2) |
# | 0.8 | a good bottle | 1 of 4 | 1 of 2 | (1/4, 1/2) |
# | 0.5 | a poor bottle | 1 of 4 | 2 of 2 | (1/4, 1) |
# | 0.4 | a good bottle | 2 of 4 | 2 of 2 | (2/4, 1) |
# | 0.2 | a good bottle | 3 of 4 | 2 of 2 | (3/4, 1) |
# | 0.1 | a good bottle | 4 of 4 | 2 of 2 | (1, 1) |
#
# Join the points, and you have the **ROC curve**. (ROC is short for *receiver operating characteristic*.
# You will not need the long name.) `ml.sweep` does the counting, as in lesson 04.

# %%
bottles = ml.sweep(truth, scores)
plots.roc(bottles)
# %% [markdown]
# Follow the curve from the bottom left. Each poor bottle is a step up, and each good bottle is a step
# across.
#
# A perfect model gives every poor bottle a higher score than every good bottle. Its curve goes straight up
# to the top left corner, and then across.
#
# The dotted diagonal, labelled “chance”, is the baseline. If scores are random, a threshold that flags half of the good
# bottles also flags about half of the poor ones. So the curve stays near the diagonal.

# %%
answer = (2 / 5, 2 / 3)  # blank
ex.roc_point_by_hand.check(answer)

# %% [markdown]
# ## AUC: one number for the whole curve
#
# The nearer the curve is to the top left corner, the more of the square lies under it. The **area under
# the curve**, or **AUC**, is that share of the square. It runs from 0 to 1. A perfect model gets 1, and
# the diagonal gets 0.5.
#
# You can find the AUC by counting. Go back to our six bottles, and make every **pair** of one poor bottle
# and one good bottle. There are 2 × 4 = 8 pairs. A pair is **in the right order** if the poor bottle has
# the higher score. Such a pair gets 1 point, and a pair in the wrong order gets 0.
#
# | | good, 0.8 | good, 0.4 | good, 0.2 | good, 0.1 |
# |:--|:-:|:-:|:-:|:-:|
# | **poor, 0.5** | 0 | 1 | 1 | 1 |
# | **poor, 0.9** | 1 | 1 | 1 | 1 |
#
# Now cut the chart into tiles in the same way, with a row for each poor bottle and a column for each good
# bottle. (This code only draws. You do not need to follow it.)


# %%
def draw_tiles(curve, rows, columns):
    ax = plots.roc(curve)
    ax.fill_between(ml.false_positive_rate(curve.counts), ml.recall(curve.counts), alpha=0.2)
    ax.set_xticks([n / columns for n in range(columns + 1)])
    ax.set_yticks([n / rows for n in range(rows + 1)])
    ax.grid(color="grey")


draw_tiles(bottles, rows=2, columns=4)

# %% [markdown]
# Compare the chart with the table. Each tile is one pair, and a tile is under the curve when its pair is in
# the right order. That is 7 of the 8 pairs, so the AUC is 7/8, or {{0.875 = ml.roc_auc(truth, scores)}}.
#
# $$\text{AUC} = \frac{\text{pairs in the right order}}{\text{all pairs of one positive and one negative}}$$
#
# So the AUC is a share of *pairs*. It is not the share of bottles that the model gets right. It depends
# only on the **ranking**: the order of the bottles, from the highest score to the lowest.

# %%
answer = (4 + 3 + 2) / (3 * 4)  # blank
ex.auc_by_pairs.check(answer)

# %% [markdown]
# ### When two scores are equal
#
# A pair with equal scores is a **tie**. If you had to pick the poor bottle from such a pair, you could only
# guess, and you would be right half of the time. So **a tie gets half a point**. Here are four bottles,
# with one tie.
#
# | | good, 0.6 | good, 0.4 |
# |:--|:-:|:-:|
# | **poor, 0.4** | 0 | ½ |
# | **poor, 0.8** | 1 | 1 |
#
# The 4 pairs get 0 + ½ + 1 + 1 points, which is 2.5. The AUC is 2.5/4, or
# {{0.625 = ml.roc_auc([1, 1, 0, 0], [0.8, 0.4, 0.6, 0.4])}}.

# %%
draw_tiles(ml.sweep([1, 1, 0, 0], [0.8, 0.4, 0.6, 0.4]), rows=2, columns=2)

# %% [markdown]
# The chart agrees. A threshold of 0.4 flags both tied bottles at once, so the curve goes up and across in
# one sloping line. That line cuts the top right tile in half.

# %%
answer = (5 + 3 + 0.5) / (2 * 5)  # blank
ex.auc_with_ties.check(answer)

# %% [markdown]
# ## Back to the winery
#
# `ml.roc_auc` works out the AUC for you. To draw two curves on one chart, pass the chart that you already
# have as `ax=`.

# %%
forest_curve, logistic_curve = ml.sweep(wines.y_true, forest), ml.sweep(wines.y_true, logistic)
forest_auc, logistic_auc = ml.roc_auc(wines.y_true, forest), ml.roc_auc(wines.y_true, logistic)

ax = plots.roc(forest_curve, label=f"forest, AUC {forest_auc:.2f}")
plots.roc(logistic_curve, label=f"logistic, AUC {logistic_auc:.2f}", ax=ax)
# %% [markdown]
# Now the models look different, and both are well above the baseline. Take one poor wine and one good wine
# at random. The forest puts them in the right order {{86% = forest_auc}} of the time, and the logistic
# regression {{78% = logistic_auc}} of the time. Guessing would get 50%.
#
# A colleague checks the forest's AUC, and gets a different number.

# %%
y_pred = ml.predict(forest, 0.5)
print(f"{sum(y_pred)} of the {len(y_pred):,} wines are flagged")
round(ml.roc_auc(wines.y_true, y_pred), 2)

# %%
ex.colleagues_auc.check("Most of her pairs are ties")

# %% [markdown] tags=["discussion"]
# `y_pred` holds decisions, which are only 0 or 1. Just {{38 = sum(y_pred)}} wines get a 1. In most
# pairs, both wines get a 0, so the pair is a tie and gets half a point. That pulls the AUC towards 0.5.
#
# Python shows no error, so this bug is easy to miss. Always give AUC the scores.

# %% [markdown]
# ## What the ROC curve does not show

# %%
ex.precision_of_a_good_roc_point.ask()

# %% [markdown]
# There are too many wines to draw one by one, so each bar counts the wines with about that score. The bars
# of the poor wines are drawn much larger, so that you can see them. To compare the two rows, use the numbers in
# the matrix. Most wines have low scores, so the left part of the axis is stretched. Its middle is not 0.5.
#
# Drag the threshold, and watch its point move along the ROC curve. When you have met the goal, read the
# precision. (The explorer has one more curve, which the next section explains.)

# %%
explorer = ThresholdExplorer(
    wines.y_true,
    forest,
    threshold=0.5,
    story=wines.story,
    curves=True,
    goal=ex.wine_roc_corner,
)
explorer

# %%
answer = 0.06  # blank
ex.wine_roc_corner.check(answer)

# %%
ex.precision_of_a_good_roc_point.reveal()

# %% [markdown] tags=["discussion"]
# Take a threshold of {{0.06}}. It flags {{129 = forest_curve.at(0.06).tp}} of the
# {{173 = sum(wines.y_true)}} poor wines, and {{641 = forest_curve.at(0.06).fp}} of the
# {{3,788 = forest_curve.at(0.06).negatives}} good wines. So the tasters get
# {{770 = forest_curve.at(0.06).flagged}} wines, and 129 of them are poor. The precision is 129/770, or
# {{0.17 = ml.precision(forest_curve.at(0.06))}}. Picking wines at random would give
# {{0.044 = wines.y_true.mean()}}.
#
# You saw this in lesson 06. There are so many good wines that a small share of them is still a large
# number. The ROC curve shows only the shares.

# %% [markdown]
# ## The precision-recall curve
#
# The tasters want to know how many of the flagged wines will really be poor. That is precision, and it is
# on neither axis of the ROC curve. So we draw another chart. Lower the threshold as before, but now go
# **across** by recall and **up** by precision. Here are our six bottles again.
#
# | Threshold | Newly flagged | Recall: poor bottles found | Precision: flags that are right |
# |:--|:--|--:|--:|
# | 0.9 | **a poor bottle** | 1 of 2 | **1 of 1** |
# | 0.8 | a good bottle | 1 of 2 | 1 of 2 |
# | 0.5 | **a poor bottle** | 2 of 2 | **2 of 3** |
# | 0.4 | a good bottle | 2 of 2 | 2 of 4 |
# | 0.2 | a good bottle | 2 of 2 | 2 of 5 |
# | 0.1 | a good bottle | 2 of 2 | 2 of 6 |
#
# Each row is a dot on the **precision-recall curve**.

# %%
plots.precision_recall(bottles)
# %% [markdown]
# On this chart, the best corner is the top *right*: every poor bottle is found, and every flag is right. The
# dotted line is the baseline, which we come to soon.
#
# This curve has its own single number, called **average precision**, or **AP**. To find it:
#
# 1. Go down the ranking, and stop at each poor bottle. Those are the two bold rows of the table.
# 2. Write down the precision at each stop. Here they are 1/1 and 2/3.
# 3. Take their **mean**: add them up, and divide by how many there are. That is (1/1 + 2/3) / 2, or
#    {{0.833 = ml.average_precision(truth, scores)}}.
#
# That is also the area under the curve's two steps. Each step is 1/2 wide, and their heights are 1 and 2/3.

# %%
answer = (1 / 1 + 2 / 4 + 3 / 5) / 3  # blank
ex.average_precision_by_hand.check(answer)

# %% [markdown]
# ### Average precision with ties
#
# Bottles with the same score are all flagged at once. So you cannot stop in the middle of such a group.
# Flag the whole group, and work out the precision. Every poor bottle in the group gets that same precision.
#
# | Score | Bottles with this score | Flagged so far | Poor among them | Precision |
# |:--|:--|--:|--:|--:|
# | 0.9 | 1 poor | 1 | 1 | 1/1 |
# | 0.5 | 2 poor and 3 good | 6 | 3 | 3/6 |
# | 0.1 | 2 good | 8 | 3 | not needed |
#
# There are three poor bottles, so we need three precisions. The poor bottle at 0.9 gets 1/1. The two poor
# bottles at 0.5 each get 3/6. The average precision is (1/1 + 3/6 + 3/6) / 3, or
# {{0.667 = ml.average_precision([1] * 3 + [0] * 5, [0.9] + [0.5] * 5 + [0.1] * 2)}}.

# %%
answer = 160 / 2000  # blank
ex.chance_average_precision.check(answer)

# %% [markdown]
# ### The winery's two models
#
# The library's function is `ml.average_precision`.

# %%
forest_ap = ml.average_precision(wines.y_true, forest)
logistic_ap = ml.average_precision(wines.y_true, logistic)

ax = plots.precision_recall(forest_curve, label=f"forest, AP {forest_ap:.2f}")
plots.precision_recall(logistic_curve, label=f"logistic, AP {logistic_ap:.2f}", ax=ax)
# %% [markdown]
# Is the forest's {{0.34 = forest_ap}} bad? Compare it with the baseline, which is the dotted line. If you
# flag wines at random, about 173 in every 3,961 of your flags are right, however many you flag. So random
# scores have an average precision close to the base rate, {{0.044 = wines.y_true.mean()}}. The forest's is
# nearly {{8 = forest_ap / wines.y_true.mean()}} times as high. (We have 173 poor wines, which is enough for this baseline.
# With only two or three, as in a box of bottles, random scores get more than the base rate, on average.)
#
# The curves jump up and down on the left. Very few wines are flagged there, so one wine changes the
# precision a lot.
#
# ## Which curve should you use?
#
# Think about what each curve is made from: recall, the false positive rate, and precision.

# %%
ex.more_negatives_curves.check(["stay the same", "fall"])

# %% tags=["claims"]
good_scores = list(forest[wines.y_true == 0])
next_year = list(wines.y_true) + [0] * len(good_scores) * 9, list(forest) + good_scores * 9

# %% [markdown] tags=["discussion"]
# Here is what happens if we add nine more copies of every good wine.
#
# | | Base rate | Forest's AUC | Forest's average precision |
# |:--|--:|--:|--:|
# | This year | {{0.044 = wines.y_true.mean()}} | {{0.865 = forest_auc}} | {{0.337 = forest_ap}} |
# | Next year | {{0.005 = sum(next_year[0]) / len(next_year[0])}} | {{0.865 = ml.roc_auc(*next_year)}} | {{0.057 = ml.average_precision(*next_year)}} |
#
# Recall and the false positive rate are each a share of one class, so the sizes of the classes do not matter
# to them. Precision compares right flags with false alarms, and there are now ten times as many false alarms.

# %% [markdown]
# The two curves answer different questions.
#
# | Your question | Curve | Number | Baseline |
# |:--|:--|:--|:--|
# | How well do the scores separate the two classes? | ROC | AUC | 0.5 |
# | If I check the highest scores, how many will be positives? | precision-recall | average precision | the base rate |
#
# Always give the base rate beside an average precision, and compare models on the same data.
#
# For the winery, both numbers are higher for the forest, so recommend the forest. Once the tasters know how
# many wines they can check, compare the two models again at that point. A model with a higher area is not
# always better at every threshold.
#
# ## In scikit-learn
#
# Both functions take the truth, and then the scores. For your own model, the scores are
# `model.predict_proba(X)[:, 1]`. `predict_proba` gives a table with a column for each class, and `[:, 1]`
# means “every row, column 1”. If your labels are 0 and 1, column 1 belongs to the positive class. Turn
# other labels into 0 and 1 before you fit the model, as in `y = (labels == "bad").astype(int)`. Otherwise the
# wrong class may become the positive one, with no warning.

# %%
from sklearn import metrics

print(f"AUC                {metrics.roc_auc_score(wines.y_true, forest):.3f}")
print(f"average precision  {metrics.average_precision_score(wines.y_true, forest):.3f}")

# %% [markdown]
# `metrics.roc_curve` and `metrics.precision_recall_curve` give the points of the two curves.
#
# ## Going further
#
# This part is optional. You can [skip to the summary](#Summary).
#
# ### Write AUC yourself
#
# To visit every pair, put one loop inside another. For each score in the outer loop, the inner loop runs
# from its start to its end. So 2 poor bottles and 3 good bottles print 2 × 3 = 6 lines.

# %%
for p in [0.9, 0.5]:
    for n in [0.8, 0.4, 0.2]:
        print(f"poor {p}, good {n}. In the right order? {p > n}")

# %% [markdown]
# In the function below, the first two lines collect the scores of the positives and the scores of the
# negatives. Write your loops after `points = 0`. To add 1 to `points`, write `points += 1`.


# %%
def auc(y_true, scores):
    positives = [s for t, s in zip(y_true, scores) if t == 1]
    negatives = [s for t, s in zip(y_true, scores) if t == 0]
    points = 0
    for p in positives:  # solution
        for n in negatives:
            if p > n:
                points += 1
            elif p == n:
                points += 0.5
    return points / (len(positives) * len(negatives))  # blank


ex.write_auc.check(auc)

# %% [markdown]
# ### Real scores with many ties
#
# Scores can come from people too. A mammogram is an X-ray of a breast. When doctors see a lump on one, they
# rate it from 1 to 5, where 5 is the most likely to be cancer. Here are real ratings. A lump is *malignant*
# if it proved to be cancer, and *benign* if not.
#
# Fifteen of the recorded ratings are outside 1 to 5, so we leave them out. `recorded.scores >= 1` gives
# `True` or `False` for each lump, `&` means “and”, and `take` keeps the lumps marked `True`.

# %%
recorded = datasets.mammography()
lumps = recorded.take((recorded.scores >= 1) & (recorded.scores <= 5))

print("rating  benign  malignant")
for rating in (5, 4, 3, 2):
    outcomes = list(lumps.take(lumps.scores == rating).y_true)
    print(f"{rating:6}  {outcomes.count(0):6}  {outcomes.count(1):9}")

# %% [markdown]
# No lump was rated 1, so the {{815 = len(lumps)}} lumps share four ratings. Your `auc` works out the area
# under their curve. `tolist` turns a numpy array into a plain list.

# %%
plots.roc(ml.sweep(lumps.y_true, lumps.scores))
# %%
drawn_auc = ex.write_auc.use(auc)
area = drawn_auc(lumps.y_true.tolist(), lumps.scores.tolist())
print(f"The doctors' ratings: AUC {area:.2f}")

# %% tags=["claims"]
malignant, benign = (lumps.scores[lumps.y_true == label] for label in (1, 0))
tied = (malignant[:, None] == benign).mean()

# %% [markdown]
# Here {{28% = tied}} of the pairs are ties, so they matter a lot. The AUC is
# {{0.83 = ml.roc_auc(lumps.y_true, lumps.scores)}}. If your function gives
# {{0.69 = ml.roc_auc(lumps.y_true, lumps.scores) - tied / 2}} or
# {{0.97 = ml.roc_auc(lumps.y_true, lumps.scores) + tied / 2}}, check how your function counts a tie.
#
# This does not measure how good mammograms or doctors are. The lumps come from one institute, and
# {{48% = lumps.y_true.mean()}} were malignant, far more than in screening. Cancers that nobody saw are not
# in the data. The table does not give any person's risk.
#
# ### A trap: straight lines on a precision-recall curve
#
# scikit-learn has a function `metrics.auc`. It joins points with straight lines, and gives the area under
# them. That is right for a ROC curve. People also use it on a precision-recall curve, and with many ties it
# gives a different number from average precision.

# %%
precisions, recalls, _ = metrics.precision_recall_curve(lumps.y_true, lumps.scores)
print(f"straight lines     {metrics.auc(recalls, precisions):.3f}")
print(f"average precision  {metrics.average_precision_score(lumps.y_true, lumps.scores):.3f}")

# %% [markdown]
# To judge these numbers, suppose that the tied lumps were checked one at a time, in a random order. We can
# try that by adding a random number below 1 to each rating. This removes the ties, and a 4 still stays below
# every 5.
#
# numpy's `rng` makes random numbers, and `rng.random(n)` gives `n` of them between 0 and 1. The `0` in
# `default_rng(0)` makes them the same each time that you run the cell. `np.mean` takes a mean.

# %%
import numpy as np

rng = np.random.default_rng(0)
results = []
for _ in range(200):
    untied = lumps.scores + rng.random(len(lumps))
    results.append(ml.average_precision(lumps.y_true, untied))
print(f"mean of 200 random orders  {np.mean(results):.3f}")

# %% [markdown]
# The result, {{0.83 = np.mean(results)}}, lies between the other two. The straight lines are too high,
# mainly because the first line starts from a precision of 1 that no threshold reaches. Average precision is lower,
# because it gives every malignant lump in a group the precision at the end of that group.
#
# Use average precision, since it is made from precisions that a threshold really gives. Say that you used
# it, and do not compare it with someone else's area under straight lines.
#
# ### AUC below 0.5
#
# You may read that AUC runs from 0.5 to 1. But 0.5 is the baseline, and a model can do worse than the
# baseline. It can even have a high accuracy at the same time.

# %%
answer = [0.1, 0.2, 0.3, 0.3, 0.4]  # blank
ex.auc_below_half.check(answer)

# %% [markdown] tags=["discussion"]
# Accuracy is high because nothing is flagged and most bottles are good. The AUC is low because the poor
# bottle is near the bottom of the ranking.
#
# At work, an AUC far below 0.5 usually means a bug. For example, `predict_proba(X)[:, 0]` gives the scores
# of the *negative* class, which reverses every pair. The forest's {{0.86 = forest_auc}} would become
# {{0.14 = ml.roc_auc(wines.y_true, 1 - forest)}}. Find the cause before you reverse any scores. An AUC just
# below 0.5 may only be a useless model with bad luck.

# %% [markdown]
# ### Does the higher AUC find more poor wines?
#
# Not at every threshold. Here are two rankings of eight bottles, from the highest score down. **P** is a poor
# bottle, and g is a good one.
#
# | Model | Ranking | AUC | Poor bottles in the top 2 | Poor bottles in the top 4 |
# |:--|:--|--:|--:|--:|
# | A | **P P** g g g g g **P** | 10/15 | 2 | 2 |
# | B | g **P P P** g g g g | 12/15 | 1 | 3 |
#
# Model B has the higher AUC. But if the tasters have time for only two bottles, model A serves them better.
# When this happens, the two ROC curves cross.
#
# So let us test our advice on the wines. We split them at random into two halves. On one half, we choose the
# model with the higher AUC. On the other half, we count the poor wines among each model's highest scores.
#
# You do not need to follow every line. `ml.precision_at_k` gives the share of poor wines among the `k` highest
# scores. `~` turns each `True` into `False`, and each `False` into `True`.


# %%
def found_on_a_new_split(k):
    in_first_half = rng.random(len(wines)) < 0.5
    choosing, checking = wines.take(in_first_half), wines.take(~in_first_half)
    aucs = {name: ml.roc_auc(choosing.y_true, s) for name, s in choosing.models.items()}
    chosen, other = sorted(aucs, key=aucs.get, reverse=True)  # the higher AUC comes first
    return [
        k * ml.precision_at_k(checking.y_true, checking.models[name], k=k)
        for name in (chosen, other)
    ]


# %% [markdown]
# One split could be lucky, so we take the mean over 50 splits. `axis=0` asks for one mean for each model.

# %%
print("wines tasted   poor wines found by:  higher AUC   lower AUC   random picks")
found = {}
for k in (3, 10, 50, 200):
    found[k] = np.mean([found_on_a_new_split(k) for _ in range(50)], axis=0)
    print(f"{k:12}{found[k][0]:35.1f}{found[k][1]:12.1f}{k * wines.y_true.mean():15.1f}")

# %% [markdown]
# If the tasters check 50 or 200 wines, the model with the higher AUC finds clearly more poor wines. With 10
# wines the difference is small, and with 3 the other model does better. So AUC is a good
# first guide here, but check the models at the number of flags that you will really use.
#
# With very few flags, one or two wines decide the winner, so do not change models for such a small gap.
# All these splits also reuse the same wines. Lesson 12 shows how to ask whether a gap would hold on new data.
#
# ## Summary
#
# - The **ROC curve** shows recall against the false positive rate, at every threshold.
# - **AUC** is the share of pairs, of one positive and one negative, that are in the right order. A tie gets
#   half a point. The baseline is 0.5.
# - The **precision-recall curve** shows precision against recall, at every threshold.
# - **Average precision** is the mean of the precisions at which the positives are found. Give its baseline beside it.
# - Both numbers judge the ranking. Neither one chooses a threshold for you.

# %% [markdown] tags=["own-words"]
# A colleague has a model for a kind of fraud that occurs in 1 payment in 1,000. He says: “Its AUC is
# {{0.95}}, so 95% of its flags will be right.” What do you tell him, in two or three sentences?

# %% [markdown] tags=["model-answer"]
# His AUC means that, given one fraud and one honest payment, the model gives the fraud the higher score 95%
# of the time. The share of flags that are right is precision, which depends on the threshold and the base
# rate. With so few frauds, most flags could be false alarms, so he should look at the precision-recall curve.

# %% [markdown]
# **Next:** [[next]]
#
# *The wines are the white wines of Wine Quality, by P. Cortez, A. Cerdeira, F. Almeida, T. Matos and
# J. Reis (2009), without duplicates; “poor” is a grade of 4 or less out of 10, and “good” is any other. The
# ratings, on the BI-RADS scale, are the complete records of Mammographic Mass, by M. Elter and
# R. Schulz-Wendtland (2007). Both are in the UCI Machine Learning Repository, under CC BY 4.0. The winery is
# invented, and the models are ours.*

# %% tags=["claims"]
import math
from itertools import permutations

assert bottles.counts.fp.tolist() == [0, 0, 1, 1, 2, 3, 4]
assert bottles.counts.tp.tolist() == [0, 1, 1, 2, 2, 2, 2]
assert (len(wines), sum(wines.y_true)) == (3961, 173)
assert (y_pred[wines.y_true == 1][:, None] == y_pred[wines.y_true == 0]).mean() > 0.85
every = forest_curve.counts
meets_goal = (ml.recall(every) >= 0.7) & (ml.false_positive_rate(every) <= 0.2)
assert 0.15 < ml.precision(every)[meets_goal].min() < ml.precision(every)[meets_goal].max() < 0.19
explorer.threshold = 0.06
assert explorer.counts == forest_curve.at(0.06)

guesses = [rng.random(len(wines)) for _ in range(50)]
assert abs(np.mean([ml.roc_auc(wines.y_true, g) for g in guesses]) - 0.5) < 0.01
assert abs(np.mean([ml.average_precision(wines.y_true, g) for g in guesses]) - 173 / 3961) < 0.005
assert np.mean([ml.average_precision(order, scores) for order in set(permutations(truth))]) > 0.5
assert math.isclose(ml.roc_auc(*next_year), forest_auc)
assert logistic_ap < forest_ap
assert ml.auc_difference_interval(wines.y_true, forest, logistic)[0] > 0
assert math.isclose(metrics.roc_auc_score(wines.y_true, forest), forest_auc)
assert math.isclose(metrics.average_precision_score(wines.y_true, forest), forest_ap)

assert len(recorded) - len(lumps) == 15
assert set(lumps.scores) == {2, 3, 4, 5}
assert math.isclose(area, metrics.auc(*metrics.roc_curve(lumps.y_true, lumps.scores)[:2]))
lumps_ap = ml.average_precision(lumps.y_true, lumps.scores)
assert lumps_ap < np.mean(results) < metrics.auc(recalls, precisions)
assert precisions[:-1].max() < precisions[-1] == 1
first_line_adds = recalls[-2] * (1 - precisions[-2]) / 2
assert first_line_adds > (metrics.auc(recalls, precisions) - np.mean(results)) / 2

for order, right_pairs in [([1, 1, 0, 0, 0, 0, 0, 1], 10), ([0, 1, 1, 1, 0, 0, 0, 0], 12)]:
    assert math.isclose(ml.roc_auc(order, range(8, 0, -1)), right_pairs / 15)
assert all(found[k][0] > 1.2 * found[k][1] for k in (50, 200))
assert abs(found[10][0] - found[10][1]) < 1
assert found[3][0] < found[3][1]
