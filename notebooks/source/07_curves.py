# %% [markdown]
# # 07 · ROC and precision-recall curves
#
# A winery wants to catch its poor wines before they are shipped. Two models score each wine from its
# chemistry, and you must recommend one. Nobody has chosen a threshold yet, since that will depend on
# how many wines the tasters have time to check.
#
# Can you say which model is better *before* you know the threshold?
#
# **In this lesson** you will build the two curves that show every threshold at once, boil each down to
# one number, and learn which to trust when positives are rare. *About 60 minutes.*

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
# The wines are real, and so are the tasters' grades. The two models are a *random forest* and a
# *logistic regression*. You need not know how either works: each gives a score, and a higher score
# means more likely to be poor. Neither was trained on a wine that it scores.

# %%
wines = datasets.wine()
forest, logistic = wines.models["forest"], wines.models["logistic"]

print(f"{sum(wines.y_true)} of the {len(wines):,} wines are poor. Accuracy at 0.5:")
print(f"forest        {ml.accuracy(wines.y_true, ml.predict(forest, 0.5)):.3f}")
print(f"logistic      {ml.accuracy(wines.y_true, ml.predict(logistic, 0.5)):.3f}")
print(f"flag nothing  {ml.accuracy(wines.y_true, [0] * len(wines)):.3f}")

# %% [markdown]
# By this measure, both are about as good as doing nothing. But that judges one threshold, which nobody
# chose. We want to judge the scores.
#
# ## A curve, one bottle at a time
#
# Start small, with eight invented bottles. Three are poor and five are sound.

# %%
truth = [1, 0, 1, 0, 1, 0, 0, 0]
scores = [0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2, 0.1]
plots.scores(truth, scores, story=wines.story)
# %% [markdown]
# Put the threshold above every score, and lower it past one bottle at a time. At each stop, mark a point
# on a chart. Go **across** by the false positive rate, the share of sound wines flagged. Go **up** by
# the true positive rate, or recall, the share of poor wines flagged.
#
# | Threshold | Newly flagged | Sound flagged | Poor flagged | Point |
# |:--|:--|--:|--:|:--|
# | above them all | nothing | 0 of 5 | 0 of 3 | (0, 0) |
# | 0.9 | a poor wine | 0 of 5 | 1 of 3 | (0, 1/3) |
# | 0.8 | a sound wine | 1 of 5 | 1 of 3 | (1/5, 1/3) |
# | 0.7 | a poor wine | 1 of 5 | 2 of 3 | (1/5, 2/3) |

# %%
answer = (2 / 5, 2 / 3)  # blank
ex.roc_point_by_hand.check(answer)

# %% [markdown]
# Carry on until everything is flagged, join the points, and you have the **ROC curve**. (The letters
# stand for *receiver operating characteristic*, a name left over from radar.) `ml.sweep` does the
# counting, as in lesson 04.

# %%
bottles = ml.sweep(truth, scores)
plots.roc(bottles)
# %% [markdown]
# Each poor wine is a step up, and each sound wine is a step across. A perfect model puts all the poor
# wines first, so its curve goes straight up to the top left corner. Scores drawn from a hat flag both
# kinds equally fast, and stay near the diagonal. That is the baseline.
#
# Take care with the bottom axis. It is sometimes miscalled specificity, but it is **1 minus
# specificity**. At the left edge no sound wine is flagged, so the false positive rate is 0 and
# specificity is a perfect 1.
#
# ## The area is a share of pairs
#
# The nearer the curve gets to that corner, the more of the square lies beneath it. So the **area under
# the curve**, or **AUC**, sums it up in one number: 1 for a perfect model, and 0.5 for the diagonal.
#
# The area has a plain meaning. Pair each of the 3 poor wines with each of the 5 sound ones, which makes
# 15 pairs. A pair is ranked rightly if the poor wine has the higher score.
#
# - The poor wine at 0.9 outscores all 5 sound wines.
# - The one at 0.7 outscores 4 of them.
# - The one at 0.4 outscores 3.
#
# That is 12 of the 15 pairs. Now cut the chart into tiles, with a row for each poor wine and a column
# for each sound one. Each tile is one pair. (The last four lines only shade and rule the chart.)

# %%
ax = plots.roc(bottles)
ax.fill_between([0, 1 / 5, 2 / 5, 1], [1 / 3, 2 / 3, 1, 1], step="post", color="indigo", alpha=0.15)
ax.set_yticks([0, 1 / 3, 2 / 3, 1], ["0", "1/3", "2/3", "1"])
ax.set_xticks([0, 1 / 5, 2 / 5, 3 / 5, 4 / 5, 1], ["0", "1/5", "2/5", "3/5", "4/5", "1"])
ax.grid(color="grey")

# %% [markdown]
# Beneath the curve lie 5 tiles of the bottom row, 4 of the middle row and 3 of the top. They are the
# same 12, so the area is 12/15, or {{0.8 = ml.roc_auc(truth, scores)}}.
#
# $$\text{AUC} = \frac{\text{pairs in which the positive scores higher}}{\text{all pairs of one positive and one negative}}$$
#
# So AUC is not the share of *wines* that a model gets right. It measures only their **order**.

# %%
answer = (4 + 3 + 2) / (3 * 4)  # blank
ex.auc_by_pairs.check(answer)

# %%
answer = [0.1, 0.2, 0.3, 0.3, 0.4]  # blank
ex.auc_below_half.check(answer)

# %% [markdown]
# AUC runs from 0 to 1, and 0.5 is its baseline, not its floor. Turn our eight scores upside down, and
# the 12 right pairs and the 3 wrong ones change places.

# %%
round(ml.roc_auc(truth, [1 - score for score in scores]), 3)

# %% [markdown]
# There is a grain of truth in the myth: a model that reliably ranks backwards could be turned round. But
# the formula will not do that for you, and you should not do it until you know the cause.
#
# An AUC far below 0.5 usually
# means a bug, such as scores that belong to the other class. A little below, it may be a useless model
# having bad luck.
#
# ## Ties
#
# Scores need not come from a program. Physicians who find a mass on a mammogram, a breast X-ray, rate it
# on a scale called BI-RADS, where suspicion rises from 1 to 5. Here are real ratings,
# with whether each mass proved to be malignant (cancer) or benign.
#
# Fifteen of the recorded ratings are outside 1 to 5, so we leave them out. The scores are a numpy array,
# and comparing an array with a number gives a `True` or `False` for every item. `&` means “and”, item by
# item, and `take` keeps the items marked `True`.

# %%
recorded = datasets.mammography()
masses = recorded.take((recorded.scores >= 1) & (recorded.scores <= 5))

print("rating  benign  malignant")
for rating in (5, 4, 3, 2, 1):
    outcomes = list(masses.take(masses.scores == rating).y_true)
    print(f"{rating:6}  {outcomes.count(0):6}  {outcomes.count(1):9}")

# %% [markdown]
# None was rated 1, so the {{815 = len(masses)}} masses share just four ratings. No threshold can separate
# masses with the same rating, so they are all flagged at once, and the curve goes up and across in one
# sloping line.

# %%
plots.roc(ml.sweep(masses.y_true, masses.scores))

# %% tags=["claims"]
malignant, benign = (masses.scores[masses.y_true == label] for label in (1, 0))
tied = (malignant[:, None] == benign).mean()

# %% [markdown]
# A slope cuts its block of tiles in half, so **a tied pair counts as half right**. That is also what you
# would get, on average, by tossing a coin for it.
#
# It matters here, where {{28% = tied}} of the pairs are ties. The AUC is
# {{0.83 = ml.roc_auc(masses.y_true, masses.scores)}}. Counting ties as wrong would make it
# {{0.69 = ml.roc_auc(masses.y_true, masses.scores) - tied / 2}}, and counting them as right,
# {{0.97 = ml.roc_auc(masses.y_true, masses.scores) + tied / 2}}.
#
# Do not read that as a mark for mammography, or for physicians. These masses had already been found, at
# one institute, and {{48% = masses.y_true.mean()}} were malignant, far more than in screening. Cancers
# that nobody spotted are not in the data at all, and the table gives no one's personal risk.


# %%
def auc(y_true, scores):
    positives = [s for t, s in zip(y_true, scores) if t == 1]
    negatives = [s for t, s in zip(y_true, scores) if t == 0]
    wins = sum(p > n for p in positives for n in negatives)  # solution
    ties = sum(p == n for p in positives for n in negatives)  # solution
    return (wins + ties / 2) / (len(positives) * len(negatives))  # blank


ex.write_auc.check(auc)

# %% [markdown]
# ## Back to the winery
#
# The library's version is `ml.roc_auc`. To draw two curves on one chart, pass the first chart as `ax=`.

# %%
forest_curve, logistic_curve = ml.sweep(wines.y_true, forest), ml.sweep(wines.y_true, logistic)

ax = plots.roc(forest_curve, label=f"forest, {ml.roc_auc(wines.y_true, forest):.2f}")
plots.roc(logistic_curve, label=f"logistic, {ml.roc_auc(wines.y_true, logistic):.2f}", ax=ax)
# %% [markdown]
# Now the models look different, and both are far from useless. Given one poor wine and one sound one,
# the forest puts them in the right order {{86% = ml.roc_auc(wines.y_true, forest)}} of the time, and the
# logistic regression {{78% = ml.roc_auc(wines.y_true, logistic)}}, against 50% for guessing.
#
# A colleague checks the forest's figure, and gets something else.

# %%
y_pred = ml.predict(forest, 0.5)
round(ml.roc_auc(wines.y_true, y_pred), 2)

# %%
ex.auc_of_decisions.check("It measures the forest's decisions, and not its scores")

# %% [markdown]
# This bug raises no error, and it is common. Decisions give the curve just one point between its ends,
# and the area under that is exactly the balanced accuracy of lesson 05: {{0.56 = ml.balanced_accuracy(wines.y_true, y_pred)}}.
#
# ## What the ROC curve does not show
#
# **Predict first.** You are about to set the forest to catch over 70% of the poor wines while flagging
# under 20% of the sound ones. Of the wines that it then flags, what share will be poor?

# %%
my_guess = "about a fifth"  # blank

# %% [markdown]
# Drag the threshold, and watch its point travel along the ROC curve. There is a second curve too, which
# we come to next.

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

# %% [markdown]
# At a threshold of {{0.06}}, the tasters are sent {{770 = forest_curve.at(0.06).flagged}} wines, and only
# {{129 = forest_curve.at(0.06).tp}} of them are poor. That is a precision of
# {{0.17 = ml.precision(forest_curve.at(0.06))}}: better than the {{0.044 = wines.y_true.mean()}} of
# picking wines at random, but five flags in six are wrong. And we picked that threshold by looking at these
# very wines, so do not count on quite the same from the next batch.
#
# This is lesson 06 again. A modest share of {{3,788 = forest_curve.at(0.06).negatives}} sound wines
# swamps a large share of {{173 = sum(wines.y_true)}} poor ones, and the ROC curve shows only the shares.
#
# ## The precision-recall curve
#
# So draw what the tasters care about. Lower the threshold as before, but now go across by recall and up
# by precision. Here are the eight bottles again.

# %%
plots.precision_recall(bottles)
# %% [markdown]
# The best corner is now the top *right*. Each sound wine drops the curve. Each poor wine lifts it
# again, if there is room, and moves it across. From the highest score down, the bottles were **poor**,
# sound, **poor**, sound, **poor**, and then three sound.
#
# - When the first poor wine is found, 1 of 1 flags is right.
# - When the second is found, 2 of 3 are.
# - When the third is found, 3 of 5 are.
#
# The mean of those precisions is the **average precision**, or **AP**: here (1/1 + 2/3 + 3/5) / 3, or
# {{0.756 = ml.average_precision(truth, scores)}}. It is also the area under the steps. Where scores
# tie, the tied items are flagged together, as always, and the precision counts them all.

# %%
answer = (1 / 1 + 2 / 4 + 3 / 5) / 3  # blank
ex.average_precision_by_hand.check(answer)

# %%
answer = 160 / 2000  # blank
ex.chance_average_precision.check(answer)

# %% [markdown]
# Here are the winery's two models, with their average precisions.

# %%
forest_ap = ml.average_precision(wines.y_true, forest)
logistic_ap = ml.average_precision(wines.y_true, logistic)

ax = plots.precision_recall(forest_curve, label=f"forest, {forest_ap:.2f}")
plots.precision_recall(logistic_curve, label=f"logistic, {logistic_ap:.2f}", ax=ax)
# %% [markdown]
# The same scores make a far more sober picture. The forest's {{0.34 = forest_ap}} is not “worse than a
# coin”, though. The baseline is the flat line at the base rate, {{0.044 = wines.y_true.mean()}}, and the
# forest is nearly {{8 = forest_ap / wines.y_true.mean()}} times as high.
#
# The curves jump about on the left, where each precision rests on a handful of flags. Do not pick a
# winner there.
#
# ## Which curve?

# %%
ex.more_negatives_curves.check(["stay the same", "fall"])

# %% [markdown]
# Let us try it, by adding nine more copies of every sound wine.

# %%
sound = list(wines.take(wines.y_true == 0).scores)
more_truth = list(wines.y_true) + [0] * len(sound) * 9
more_scores = list(forest) + sound * 9

forest_auc = ml.roc_auc(wines.y_true, forest)
print(f"AUC  {forest_auc:.3f} becomes {ml.roc_auc(more_truth, more_scores):.3f}")
print(f"AP   {forest_ap:.3f} becomes {ml.average_precision(more_truth, more_scores):.3f}")

# %% [markdown]
# Neither number is lying. They answer different questions.
#
# - **How well do the scores separate the classes?** Use the ROC curve and AUC. The mix of the two classes
#   does not affect them.
# - **What will it be like to act on the flags?** Use the precision-recall curve and AP, above all when
#   positives are rare. Quote the base rate with them, and do not compare APs from different base rates.
#
# On these wines, both numbers favour the forest. (Lesson 12 asks when such a gap could be luck.) When two
# curves cross, though, the larger area can belong to
# the model that is worse at the threshold you will use. So look at the curves as well as the numbers.
#
# ## In scikit-learn
#
# `roc_auc_score` and `average_precision_score` both want scores, such as
# `model.predict_proba(X)[:, 1]`. That means “every row, column 1”, the positive class's column. Column 0
# would give you 1 minus the AUC, and `model.predict(X)` would give you your colleague's bug.

# %%
from sklearn import metrics

print(f"AUC  {metrics.roc_auc_score(wines.y_true, forest):.3f}")
print(f"AP   {metrics.average_precision_score(wines.y_true, forest):.3f}")

# %% [markdown]
# `roc_curve` and `precision_recall_curve` give the points. You may see people pass the second to
# `metrics.auc`, which joins points with straight lines. That is right for a ROC curve, but precision
# does not change in a straight line between points. With many ties, as in the mammogram ratings, the
# answer can be far out.

# %%
precisions, recalls, _ = metrics.precision_recall_curve(masses.y_true, masses.scores)
print(f"straight lines     {metrics.auc(recalls, precisions):.3f}")
print(f"average precision  {metrics.average_precision_score(masses.y_true, masses.scores):.3f}")

# %% [markdown]
# ## Summary
#
# - The ROC curve plots recall against the false positive rate. AUC is the share of pairs ranked rightly: 0.5 by chance, and it can be less.
# - Average precision is the mean of the precision at each positive. Its baseline is the base rate.
# - Both need scores, not decisions. When positives are rare, a high AUC can hide a low precision.
#
# **Next:** [08 · Calibration](08_calibration.ipynb)
#
# *The wines are the white wines of Wine Quality, by P. Cortez, A. Cerdeira, F. Almeida, T. Matos and
# J. Reis (2009), without duplicates; “poor” is a grade of 4 or less out of 10. The ratings are the
# complete records of Mammographic Mass, by M. Elter and R. Schulz-Wendtland (2007). Both are in the UCI
# Machine Learning Repository, under CC BY 4.0. The winery is invented, and the models are ours.*

# %% tags=["claims"]
import math

assert [(bottles.at(t).fp, bottles.at(t).tp) for t in (1, 0.9, 0.8, 0.7)] == [
    (0, 0),
    (0, 1),
    (1, 1),
    (1, 2),
]
assert len(recorded) - len(masses) == 15
assert len(set(masses.scores)) == 4
assert math.isclose(ml.roc_auc(wines.y_true, y_pred), ml.balanced_accuracy(wines.y_true, y_pred))
assert math.isclose(ml.roc_auc(more_truth, more_scores), ml.roc_auc(wines.y_true, forest))
assert ml.average_precision(more_truth, more_scores) < logistic_ap < forest_ap
assert math.isclose(
    metrics.roc_auc_score(wines.y_true, 1 - forest), 1 - ml.roc_auc(wines.y_true, forest)
)
assert math.isclose(metrics.average_precision_score(wines.y_true, forest), forest_ap)
assert round(6 * (1 - ml.precision(forest_curve.at(0.06)))) == 5
assert forest_curve.at(0.06).fp == 641
explorer.threshold = 0.06
assert explorer.counts == forest_curve.at(0.06)
