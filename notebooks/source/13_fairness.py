# %% [markdown]
# # 13 · Fairness
#
# In 2016, journalists examined a risk score that American courts used. They reported that it was biased
# against Black defendants (people accused of a crime). Its maker studied the same records, and replied that
# it worked equally well for Black and white defendants. Each side had numbers to show. How can they disagree?
#
# **By the end you will be able to** measure a model for each group of people, show why three meanings of
# “fair” conflict, and say what such numbers cannot tell you.
#
# [[time]]

# %%
import metricslab as ml
from metricslab import datasets, plots
from metricslab.core.palette import MUTED
from metricslab.exercises import fairness as ex
from metricslab.explorers import GroupsExplorer, charts

# %% [markdown] tags=["unit"]
# ## Measure each group
#
# A model *flags* the people who seem to be *positive*, such as the sick. The rest are *negative*.
#
# - **Recall** is the share of the positives that are flagged.
# - The **false positive rate** is the share of the negatives that are flagged. These are *false alarms*.
# - **Precision** is the share of the flags that are right.
# - The [**base rate**](06_base_rates.ipynb) is the share of people who are positive.

# %%
ex.warm_up_rarer_crowd.check(["stays the same", "falls"])

# %% [markdown]
# Before the courts, a simpler case. A bank invites high earners to a better account, so people *want* to be
# flagged. Its model scores people from a 1994 census, and flags scores of 0.5 or more. We explore one half of
# the data, the *validation* half, and keep the *test* half for a final check.
#
# One number for everyone cannot say who suffers the errors. So each group gets its own *confusion matrix*, with
# the truth in rows and the model's decisions in columns. The positives are the high earners. Here are the men.

# %%
census = datasets.census()
people = census.validation
by_group = ml.counts_by_group(people.y_true, people.y_pred, people.groups)
men, women = by_group["men"], by_group["women"]
men

# %% [markdown]
# The model misses 410 high earners and finds {{624 = men.tp}}, which makes {{1,034 = men.positives}} in all. So its
# recall for men is 624/1,034, or {{0.60 = ml.recall(men)}}. Here are the women.

# %%
women

# %%
answer = 92 / (92 + 78)  # blank
ex.census_women_recall.check(answer)

# %% [markdown]
# ### Three meanings of “fair”
#
# The **flag rate** is the share of a group that is flagged.
#
# | | Men | Women |
# |:--|--:|--:|
# | Base rate | 1,034/{{3,377 = men.total}} = {{0.31 = men.positives / men.total}} | {{170 = women.positives}}/{{1,623 = women.total}} = {{0.10 = women.positives / women.total}} |
# | Flag rate | {{841 = men.flagged}}/3,377 = {{0.25 = men.flagged / men.total}} | {{123 = women.flagged}}/1,623 = {{0.08 = women.flagged / women.total}} |
# | Recall | 624/1,034 = {{0.60 = ml.recall(men)}} | Your answer above |
# | False positive rate | {{217 = men.fp}}/{{2,343 = men.negatives}} = {{0.09 = ml.false_positive_rate(men)}} | {{31 = women.fp}}/{{1,453 = women.negatives}} = {{0.02 = ml.false_positive_rate(women)}} |
# | Precision | 624/841 = {{0.74 = ml.precision(men)}} | {{92 = women.tp}}/123 = {{0.75 = ml.precision(women)}} |
#
# Which of these numbers should be equal? There are three common answers.
#
# 1. **Flag rates** (*demographic parity*). The same share of men and of women are invited. A perfect model
#    fails this, because the base rates differ. You might still ask for it, if you think that the incomes themselves are unfair.
# 2. **Error rates** (*equalised odds*). There are two: the false positive rate, and the *miss rate*, which is
#    1 minus recall. So a high earner has the same chance of an invitation in both groups, and so does a lower
#    earner.
# 3. **Precision** (*predictive parity*). An invitation is equally likely to be right in both groups.
#
# On these people, the same model looks fair by the third meaning, and unfair by the other two.

# %%
ex.fairness_complaints.check(["false positive rates", "precision"])

# %% [markdown]
# ### Could a gap be luck?
#
# A **gap** is one group's value minus the other's. It depends partly on who happened to be in the sample. A
# *95% interval* shows which true gaps fit the data. [Lesson 11](11_uncertainty.ipynb) explains it, and simulates
# gaps that are only luck.

# %% tags=["folded"]
counted = {
    "false positive rate": (men.fp, men.negatives, women.fp, women.negatives),
    "recall": (men.tp, men.positives, women.tp, women.positives),
}
gaps = {
    name: (
        part_a / whole_a - part_b / whole_b,
        *ml.difference_interval(part_a, whole_a, part_b, whole_b),
    )
    for name, (part_a, whole_a, part_b, whole_b) in counted.items()
}
ax = plots.intervals(gaps, by="Metric")
ax.axvline(0, color=MUTED, linestyle="--")
ax.annotate(" no gap", (0, 0.5), va="center", color=MUTED)
label = ax.set_xlabel("Gap (men minus women), with its 95% interval")

# %% [markdown]
# For the false positive rate, the interval is {{0.06 = gaps["false positive rate"][1]}} to
# {{0.09 = gaps["false positive rate"][2]}}. It does not include 0, so this gap is unlikely to be luck.
#
# For recall, it is {{-0.02 = gaps["recall"][1]}} to {{0.14 = gaps["recall"][2]}}. There may be no gap, or a
# large one. That does *not* show that the recalls are equal: 170 high-earning women are too few to tell.
#
# `ml.difference_interval` takes four counts. For the false positive rates, they are 217 of 2,343 men, and then
# 31 of 1,453 women.

# %% name="gap-interval"
# Replace these four counts with those in the exercise below, and run this code.
low, high = ml.difference_interval(217, 2343, 31, 1453)
print(f"95% interval for the gap: {low:.3f} to {high:.3f}")

# %%
ex.two_hospitals_gap.check("It is higher in hospital A, but perhaps only a little")

# %% [markdown] tags=["learned"]
# “Fair” can mean equal flag rates, equal error rates or equal precision. Measure each group separately, and give
# each gap an interval.

# %% [markdown] tags=["unit"]
# ## Can everything be equal?
#
# The bank now wants to invite more high earners, with the same recall for men and for women. Equal recall is called
# *equal opportunity*. One way to get it is to give each group its own *threshold*: the lowest score that is flagged.

# %%
ex.after_matching_recalls.ask()

# %% [markdown]
# Move the two sliders until you reach the goal. Then compare the false positive rates.

# %% tags=["folded"]
explorer = GroupsExplorer(
    people.y_true,
    people.scores,
    people.groups,
    thresholds=0.4,
    story=census.story,
    goal=ex.equal_recall_thresholds,
)
explorer

# %%
answer = (0.35, 0.25)  # blank
ex.equal_recall_thresholds.check(answer)

# %%
ex.after_matching_recalls.reveal()

# %% [markdown]
# Now a man and a woman with the same score can get different decisions. Some people see that as a repair, and
# others as unfair in itself. In lending and hiring it may be against the law.
#
# ### Equal error rates
#
# Imagine a model whose error rates are exactly equal in two groups of 1,000 people. In both, its recall is 0.8
# and its false positive rate is 0.1. Is its precision equal too?
#
# | Step | Group A | Group B |
# |:--|:--|:--|
# | Positives | 500 | 200 |
# | Negatives | 1,000 − 500 = 500 | ? |
# | Right flags | 0.8 × 500 positives = 400 | ? |
# | False alarms | 0.1 × 500 negatives = 50 | ? |
# | All flags | 400 + 50 = 450 | ? |
# | Precision | 400/450 = {{0.89 = 400 / 450}} | ? |

# %%
answer = 160 / (160 + 80)  # blank
ex.lower_base_rate_precision.check(answer)

# %% [markdown] tags=["discussion"]
# Group B has fewer positives, so it has fewer right flags: 160 in place of 400. It has more negatives, so
# it has more false alarms: 80 in place of 50. Both changes lower its precision.

# %% [markdown]
# The table used nothing about how the model works. So this is true of every model, and of human decisions too:
#
# > **When two groups have different base rates, equal error rates give unequal precision.**
#
# This is the **impossibility result**. The only exception is a precision of exactly 0 or 1 in both groups.
# You may still make the gaps smaller, and people must decide which gap to accept.
#
# ### The dispute about the courts
#
# The courts' risk score is called COMPAS. The news organisation ProPublica followed people who were rated
# with it in one county of Florida. *Positive* now means charged again: formally accused of a new crime within
# two years. *Flagged* means rated medium or high risk. This flag is a harm, because it can keep a person in jail.

# %% tags=["folded"]
compas = datasets.compas()
black, white = compas["Black"], compas["white"]
charges = ml.Story(
    positives="charged again",
    negatives="not charged again",
    tp="right flag",
    tn="rightly rated low",
)
title = plots.confusion(white, story=charges).figure.suptitle("White defendants")

# %% tags=["folded"]
title = plots.confusion(black, story=charges).figure.suptitle("Black defendants")

# %% [markdown]
# **ProPublica compared the rows**, which give the error rates. Of the 1,139 + 349 = {{1,488 = white.negatives}}
# white defendants who were not charged again, {{349 = white.fp}} were flagged. That is a false positive rate of
# 349/1,488, or {{0.23 = ml.false_positive_rate(white)}}.

# %%
answer = 805 / (805 + 990)  # blank
ex.compas_false_positive_rate.check(answer)

# %% [markdown]
# A miss is the error that helps a defendant. The miss rate was {{0.28 = 1 - ml.recall(black)}} for Black
# defendants, and {{0.48 = 1 - ml.recall(white)}} for white ones. ProPublica called the score biased because the
# error rates were unequal.
#
# **The maker, Northpointe, compared the columns.** A judge cannot see the future, so a rating should mean the
# same risk in both groups. Here is the share that was charged again.
#
# | Among | Black | White | Gap |
# |:--|--:|--:|--:|
# | The flagged (precision) | {{1,369 = black.tp}}/{{2,174 = black.flagged}} = {{0.63 = ml.precision(black)}} | {{505 = white.tp}}/{{854 = white.flagged}} = {{0.59 = ml.precision(white)}} | {{0.04 = ml.precision(black) - ml.precision(white)}} |
# | Those rated low | {{532 = black.fn}}/{{1,522 = black.fn + black.tn}} = {{0.35 = 1 - ml.npv(black)}} | {{461 = white.fn}}/{{1,600 = white.fn + white.tn}} = {{0.29 = 1 - ml.npv(white)}} | {{0.06 = ml.npv(white) - ml.npv(black)}} |
# | Everyone (base rate) | {{0.51 = black.positives / black.total}} | {{0.39 = white.positives / white.total}} | {{0.12 = black.positives / black.total - white.positives / white.total}} |
#
# The gap in precision may be luck, because its interval includes 0. The gap among those rated low is unlikely
# to be luck. But both are much smaller than the gaps in the error rates, which are about
# {{0.2 = ml.recall(black) - ml.recall(white)}}.
#
# The base rates differ, so the impossibility result applies. If both groups had the Black defendants' error rates,
# precision would fall to {{0.51}} for white defendants.
# The gap in precision would grow from {{0.04}} to {{0.12}}. Which gap matters more is a question about justice, and no calculation
# can answer it.

# %% [markdown] tags=["learned"]
# When base rates differ, a real model cannot have both equal error rates and equal precision. Each side of the
# dispute chose a different one.

# %% [markdown] tags=["unit"]
# ## When the labels are not the truth
#
# We measure a model against *labels*: the recorded answers, 1 or 0. In the dispute about the courts, the labels
# record *charges*: formal accusations of a crime. A crime that nobody detects gets a 0. A charge against an innocent person gets a 1.
#
# Take three invented towns. Each has 1,000 people, and 400 of them commit a crime. A perfect model flags exactly
# those 400. The towns differ only in how many of the 400 the police charge.
#
# | | North | East | South |
# |:--|:--|:--|:--|
# | Charged: label 1 | 400 | 300 | 200 |
# | Not charged: label 0 | 600 | 1,000 − 300 = 700 | ? |
# | Flagged but not charged | 0 | 400 − 300 = 100 | ? |
# | Measured false positive rate | 0 | 100/700 = {{0.14 = 100 / 700}} | ? |

# %%
answer = 200 / 800  # blank
ex.unrecorded_false_positive_rate.check(answer)

# %% [markdown]
# The towns do not tell us what happened in Florida. They show that labels can create a gap.
#
# Labels can hide a gap too. A model that predicted the *charges* perfectly would show no errors. Yet it would flag
# twice as many people in North as in South, for the same behaviour. In both cases, no metric can tell you
# that the labels are at fault.
#
# There are two more limits.
#
# - **A gap does not tell you its cause.** A model that never sees a person's sex can still show a gap, because
#   other columns, such as job, differ between men and women.
# - **Groups can hide smaller groups.** A model can show no gap by sex or by race, and still work badly for the
#   women of one race.

# %%
ex.compas_supported_claims.check(
    {
        "Of those not charged again, Black defendants were flagged more often",
        "In both groups, about 6 in 10 flags were followed by a charge",
    }
)

# %% [markdown]
# ### Check a model of your own
#
# 1. Find out how the labels were made.
# 2. Ask which error does harm. Ask the people whom it would harm.
# 3. On test data, report each group's counts, and an interval for each gap.
# 4. Say which gaps remain, and why you accept them. Or do not use the model, and check its replacement in the
#    same way.
#
# `ml.report` does step 3. Here is the bank's model on the test half. Click “Groups”, and find the gaps that are
# unlikely to be luck. You can skip the rest. These gaps are women minus men, and “share flagged” is the flag rate.

# %%
test = census.test
ml.report(test.y_true, test.y_pred, groups=test.groups, story=census.story)

# %% [markdown]
# ### In scikit-learn
#
# Its metrics have no argument for groups. Give the group's rows a weight of 1 (`True`), and the others 0.

# %%
from sklearn.metrics import precision_score

for group in ["men", "women"]:
    value = precision_score(test.y_true, test.y_pred, sample_weight=test.groups == group)
    print(f"precision for {group}: {value:.2f}")

# %% [markdown]
# On the validation half, these were almost equal. A close match can be luck, just as a gap can.

# %% [markdown] tags=["learned"]
# Every one of these numbers depends on the labels. Find out how they were made before you trust a gap, or the
# lack of one.

# %% [markdown] tags=["unit"]
# ## Going further
#
# ### Pick out a group yourself
#
# With numpy arrays, `ages[towns == "north"]` keeps the ages of the people in the north. The
# [primer](primer.ipynb) explains such *masks*.


# %%
def group_recall(y_true, y_pred, groups, group):
    members = groups == group  # solution
    return ml.recall(y_true[members], y_pred[members])  # blank


ex.write_group_recall.check(group_recall)

# %% [markdown]
# We choose thresholds that give both groups a recall of {{0.75}} on the validation half. Your function
# measures them on both halves.


# %% tags=["folded"]
def finds_enough(counts):
    return ml.recall(counts) >= 0.75


chosen = {}
for group in ["men", "women"]:
    part = people.take(people.groups == group)
    chosen[group] = ml.sweep(part.y_true, part.scores).best(ml.specificity, where=finds_enough)

# %% tags=["folded"]
recall_of = ex.write_group_recall.use(group_recall)
recalls = {"validation": {}, "test": {}}
for name, half in [("validation", people), ("test", test)]:
    for group in ["men", "women"]:
        flags = ml.predict(half.scores, chosen[group])
        recalls[name][group] = recall_of(half.y_true, flags, half.groups, group)
charts.bars(recalls, "Recall in each half")

# %% [markdown]
# The test recalls are {{0.74 = recalls["test"]["men"]}} and {{0.73 = recalls["test"]["women"]}}. They are this
# close partly by luck: on other splits of the data, the gap is typically {{0.03}}.
#
# ### A fourth meaning of “fair”
#
# Scores are [calibrated](08_calibration.ipynb) if about 60% of the people who score 0.6 are positive, and likewise
# for every score. They are **calibrated within groups** if that holds in each group. Is that the same as equal
# precision?
#
# Such a model flags 200 people in group C. Of them, 100 score 0.6, and 100 score 0.9. So they include
# 0.6 × 100 + 0.9 × 100 = 150 positives, and precision is 150/200, or {{0.75 = 150 / 200}}.

# %%
answer = (0.6 * 160 + 0.9 * 40) / 200  # blank
ex.group_d_precision.check(answer)

# %% [markdown] tags=["learned"]
# Precision mixes all the scores above the threshold. So a gap in precision does not show whether a score means
# the same in both groups.

# %% [markdown] tags=["own-words"]
# A colleague says: “Our hiring model has the same precision for older and younger applicants, so we have proved
# that it is fair.” What do you tell them, in three or four sentences?

# %% [markdown] tags=["model-answer"]
# Equal precision is only one meaning of “fair”. If the base rates differ, the error rates will differ, so good
# applicants in one group may be rejected more often. I would compare those too, with an interval for each gap.
# I would also ask who decided which past applicants were “good”, because precision cannot see bias in the labels.

# %% [markdown]
# **Next:** [[next]]
#
# *The census records are a sample of Adult, by Barry Becker and Ronny Kohavi (1996), from the UCI Machine
# Learning Repository, under CC BY 4.0. We added the scores, from a model that saw sex and race. The label
# records an income over 50,000 dollars, with the pay gaps of 1994, and not merit. The survey's weights are
# ignored, so the shares do not describe the US population.*
#
# *The COMPAS counts are from “How We Analyzed the COMPAS Recidivism Algorithm”, by Jeff Larson, Surya Mattu,
# Lauren Kirchner and Julia Angwin (ProPublica, 2016). A rating may itself have affected who was held in jail,
# and so who could be charged again. For the case against the analysis, see “False
# Positives, False Negatives, and False Analyses”, by Anthony Flores, Kristin Bechtel and Christopher Lowenkamp
# (Federal Probation 80(2)). Matias Barenstein's “ProPublica's COMPAS Data Revisited” (2019) found that the
# sample's selection raises the base rates, which affects precision but hardly moves the error rates. The
# impossibility result is from Alexandra Chouldechova's “Fair prediction with disparate impact” (2017).*

# %% tags=["claims"]
from fractions import Fraction
from itertools import combinations, product

import numpy as np

assert (people.y_pred == ml.predict(people.scores, 0.5)).all()
assert (test.y_pred == ml.predict(test.scores, 0.5)).all()
assert (men.fn, women.tp, women.fn) == (410, 92, 78)
assert abs(ml.precision(men) - ml.precision(women)) < 0.01
assert gaps["false positive rate"][1] > 0
assert counted["false positive rate"] == (217, 2343, 31, 1453)
assert np.round(ml.difference_interval(80, 100, 66, 100), 2).tolist() == [0.02, 0.26]

# Every pair of thresholds that reaches the explorer's goal.
in_range = []
for group in ["men", "women"]:
    part = people.take(people.groups == group)
    curve = ml.sweep(part.y_true, part.scores)
    in_range.append([c for k in range(1001) if 0.7 <= ml.recall(c := curve.at(k / 1000)) <= 0.8])
ratios = [
    ml.false_positive_rate(m) / ml.false_positive_rate(w)
    for m, w in product(*in_range)
    if abs(ml.recall(m) - ml.recall(w)) <= 0.01
]
assert min(ratios) > 2
explorer.thresholds = {"men": 0.35, "women": 0.25}
assert [round(ml.recall(c), 3) for c in explorer.counts.values()] == [0.747, 0.747]

assert 1.8 < ml.false_positive_rate(black) / ml.false_positive_rate(white) < 2
assert min(ml.recall(black) - ml.recall(white), 805 / 1795 - 349 / 1488) > 3 * 0.06
assert (
    ml.difference_interval(1369, 2174, 505, 854)[0]
    < 0
    < ml.difference_interval(532, 1522, 461, 1600)[0]
)
right_flags = white.positives * ml.recall(black)
matched = right_flags / (right_flags + white.negatives * ml.false_positive_rate(black))
assert (round(matched, 2), round(ml.precision(black) - matched, 2)) == (0.51, 0.12)
on_test = ml.counts_by_group(test.y_true, test.y_pred, test.groups)
assert value == ml.precision(on_test["women"]) > ml.precision(on_test["men"]) + 0.05
printed = repr(ml.report(test.y_true, test.y_pred, groups=test.groups))
assert "minus that of 'men'" in printed
assert "share flagged" in printed
assert printed.count("Caution:") == 1
assert "more caution" not in printed
assert all(round(recall, 2) == 0.75 for recall in recalls["validation"].values())
# Match the recalls again on 2,000 other splits. Only the positives' scores matter.
new_recalls, shuffler = [], np.random.default_rng(0)
for group in ["men", "women"]:
    scores = census.scores[(census.groups == group) & (census.y_true == 1)]
    seen, unseen = np.array_split(shuffler.permuted(np.tile(scores, (2000, 1)), axis=1), 2, axis=1)
    cuts = np.quantile(seen, 0.25, axis=1, method="lower", keepdims=True)
    new_recalls.append(np.mean(unseen >= cuts, axis=1))
new_gaps = np.abs(np.subtract(*new_recalls))
assert round(np.median(new_gaps), 2) == 0.03

# The impossibility result and its exceptions, on every small pair of groups.
small = [
    (
        Fraction(tp + fn, tp + fp + fn + tn),
        Fraction(tp, tp + fn),
        Fraction(fp, fp + tn),
        Fraction(tp, tp + fp),
    )
    for tp, fp, fn, tn in product(range(4), repeat=4)
    if tp + fn and fp + tn and tp + fp
]
exceptions = set()
for (base_a, *a), (base_b, *b) in combinations(small, 2):
    if base_a != base_b and a == b:
        exceptions.add(a[2])
assert exceptions == {0, 1}
