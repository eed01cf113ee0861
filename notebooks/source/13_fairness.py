# %% [markdown]
# # 13 · Fairness
#
# In 2016, journalists examined a risk score used in American courts, and reported that it was biased
# against Black defendants. The company that made it looked at the same records, and replied that it
# worked equally well for Black and white defendants.
#
# Each side had a number to show for it, and you know how to compute both.
#
# **In this lesson** you will measure a model group by group, meet three meanings of “fair”, see why you
# usually cannot have them all, and learn what such numbers cannot tell you. *About 60 minutes.*

# %%
import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import fairness as ex
from metricslab.explorers import GroupsExplorer

# %%
ex.warm_up_rarer_crowd.check(["stays the same", "falls"])

# %% [markdown]
# ## One model, two matrices
#
# We will come to the courts, but we start with lower stakes. The census model of lesson 11 guesses
# whether someone's income, in 1994, was over 50,000 dollars. Imagine that a bank uses it to invite
# high earners to a better account. Here a flag is something that you would *want*.
#
# We will be moving thresholds, so we work on the validation half.

# %%
census = datasets.census()
people = census.validation
print(f"accuracy     {ml.accuracy(people.y_true, people.y_pred):.2f}")
print(f"flag nobody  {1 - people.y_true.mean():.2f}")

# %% [markdown]
# It beats the baseline. But one number for everyone cannot say *on whom* the errors fall. The census
# recorded each person as a man or a woman, and `ml.counts_by_group` gives each group a matrix of its own.
# Here are the men.

# %%
by_group = ml.counts_by_group(people.y_true, people.y_pred, people.groups)
men, women = by_group["men"], by_group["women"]
men

# %% [markdown]
# Of the {{1,034 = men.positives}} men who are high earners, it finds {{624 = men.tp}}: a recall of
# {{0.60 = ml.recall(men)}}. Here are the women.

# %%
women

# %%
answer = 92 / (92 + 78)  # blank
ex.census_women_recall.check(answer)

# %% [markdown]
# To pick out a group yourself, put a comparison in square brackets, as in lesson 08. It keeps the rows
# marked `True`.

# %%
is_woman = people.groups == "women"
len(people.y_true[is_woman])


# %%
def group_recall(y_true, y_pred, groups, group):
    members = groups == group  # solution
    return ml.recall(y_true[members], y_pred[members])  # blank


ex.write_group_recall.check(group_recall)

# %% [markdown]
# Now every measure, side by side. The **flag rate** is simply the share of a group that is flagged.


# %%
def compare(by_group):
    measures = {
        "base rate": lambda c: c.positives / c.total,
        "flag rate": lambda c: c.flagged / c.total,
        "recall": ml.recall,
        "false positive rate": ml.false_positive_rate,
        "precision": ml.precision,
        "accuracy": ml.accuracy,
        "accuracy, flag nobody": lambda c: c.negatives / c.total,
    }
    print(" " * 22, *(f"{group:>6}" for group in by_group))
    for name, measure in measures.items():
        print(f"{name:22}", *(f"{measure(c):6.2f}" for c in by_group.values()))


compare(by_group)

# %% [markdown]
# By accuracy, the model serves women better. But only {{10% = women.positives / women.total}} of the women
# are high earners, against {{31% = men.positives / men.total}} of the men, so flagging nobody would look
# good for women too. Accuracy is no way to compare groups whose base rates differ.
#
# ## Three meanings of “fair”
#
# | What should be equal | In words | Also called |
# |:--|:--|:--|
# | **Flag rates** | Each group gets flags in proportion to its size | demographic parity |
# | **Error rates**: the share of positives missed (so, recall) and the false positive rate | People with the same true label have the same chance of a flag | equalised odds |
# | **Precision** | A flag is as likely to be right in one group as in the other | predictive parity |
#
# Each is a reasonable thing to ask. Our model fails the first by a long way, and comes very close on the
# third. On the second, a lower-earning man is about {{4 = ml.false_positive_rate(men) / ml.false_positive_rate(women)}}
# times as likely to be invited as a lower-earning woman.
#
# The first is the only one that ignores the labels. When base rates differ, even a perfect model fails it.
# That counts against it if you trust the labels, and for it if you think that they record an unfairness.

# %%
ex.fairness_complaints.check(["false positive rates", "precision"])

# %% [markdown]
# ## Is the gap more than luck?
#
# Dividing people into groups makes the counts small. So give each share its Wilson interval, from
# lesson 11.

# %%
estimates = {}
for name, part, whole in [
    ("recall, men", men.tp, men.positives),
    ("recall, women", women.tp, women.positives),
    ("false positive rate, men", men.fp, men.negatives),
    ("false positive rate, women", women.fp, women.negatives),
]:
    estimates[name] = (part / whole, *ml.wilson_interval(part, whole))
plots.intervals(estimates)
# %% [markdown]
# The false positive rates are far apart, and luck is no explanation. The recalls are another matter. The
# women's rests on only {{170 = women.positives}} high earners, and its interval, from
# {{0.47 = estimates["recall, women"][1]}} to {{0.61 = estimates["recall, women"][2]}}, takes in the men's
# figure.
#
# That does not show that the recalls are equal. There could be no gap, or a large one, and this half of
# the data cannot say which. The smaller a group, the easier it is to fail it without noticing.
#
# ## A threshold for each group
#
# Suppose the bank wants to find more high earners, and to find them at the same rate in both groups.
#
# **Predict first.** If you move the two thresholds until the recalls match, will the precisions still
# match? Will the false positive rates?

# %%
my_guess = "everything will even out"  # blank

# %%
explorer = GroupsExplorer(
    people.y_true,
    people.scores,
    people.groups,
    story=census.story,
    goal=ex.equal_recall_thresholds,
)
explorer

# %%
answer = (0.35, 0.25)  # blank
ex.equal_recall_thresholds.check(answer)

# %% [markdown]
# Whichever pair you found, a man and a woman with the same score can now get different answers. Some
# people see that as the remedy, and others as the very thing that fairness forbids. In lending and hiring
# it may be against the law.
#
# We tuned a pair of our own on the validation half, so we report it on the test half.

# %%
tuned = {}
for group, threshold in {"men": 0.35, "women": 0.25}.items():
    members = census.test.take(census.test.groups == group)
    tuned[group] = ml.count_outcomes(members.y_true, ml.predict(members.scores, threshold))
compare(tuned)

# %% [markdown]
# On new people the recalls are close, though no longer equal: {{0.74 = ml.recall(tuned["men"])}} and
# {{0.72 = ml.recall(tuned["women"])}}. The lower thresholds have cost both groups some precision. The
# women's is now a little behind, but with so few women among the flagged, that could be luck.
#
# What has plainly not evened out is the false positive rate: {{0.20 = ml.false_positive_rate(tuned["men"])}}
# for men and {{0.06 = ml.false_positive_rate(tuned["women"])}} for women. Matching one measure did not
# match the rest.
#
# ## Why something has to give
#
# Could a better model make everything match? Imagine one whose error rates are exactly equal in two
# groups: a recall of 0.8 and a false positive rate of 0.1.
#
# Group A has 1,000 people, and 500 are positive. The model flags 400 of the positives and 50 of the
# negatives, so its precision is 400/450, or {{0.89 = 400 / 450}}.

# %%
answer = 160 / (160 + 80)  # blank
ex.lower_base_rate_precision.check(answer)

# %% [markdown]
# This is lesson 06 again. As shares of everyone in a group,
#
# $$\text{right flags} = \text{base rate} \times \text{recall}$$
#
# $$\text{false alarms} = (1 - \text{base rate}) \times \text{false positive rate}$$
#
# Hold the two error rates still and lower the base rate. The right flags shrink and the false alarms grow,
# so precision falls. We assumed nothing about how the model works, so cleverness will not get round it.
#
# But the argument does have a loophole. Can you find it?

# %%
answer = ml.Counts(tp=400, fp=0, fn=100, tn=500), ml.Counts(tp=160, fp=0, fn=40, tn=800)  # blank
ex.fairness_loophole.check(answer)

# %% [markdown]
# The conflict is known as an *impossibility result*, and it is easy to make too much of it. It is about
# exact equality, and leaves room to make the gaps smaller. Of recall, false positive rate and precision,
# any two can match. It does not say which to give up, and it binds a human who makes the decisions just
# as it binds a model.
#
# Here is the exact statement, loophole and all, for two groups that each have some positives and some negatives.
#
# > **If their base rates differ, a classifier cannot have the same recall, the same false positive rate and
# > the same precision in both**, unless it raises no false alarms at all, or finds no positives at all.
#
# With no false alarms, precision is 1 in both groups, and a perfect model is one such case. With no
# positives found, it is 0 in both. (If nobody is flagged, it is undefined.) Useful models seldom manage the
# first, and nobody wants the second.
#
# ## The COMPAS dispute
#
# COMPAS scores a defendant's risk of offending again. The news organisation ProPublica obtained its scores
# for people arrested in Broward County, Florida, in 2013 and 2014, and looked up what happened next.
#
# Here, *flagged* means rated medium or high risk, and *positive* means charged with a new offence within two
# years. This time a flag is a harm, since it can weigh against someone's release.
#
# | | Rated low | Rated medium or high |
# |:--|--:|--:|
# | **Black**, not charged again | {{990 = datasets.compas()["Black"].tn}} | {{805 = datasets.compas()["Black"].fp}} |
# | **Black**, charged again | {{532 = datasets.compas()["Black"].fn}} | {{1,369 = datasets.compas()["Black"].tp}} |
# | **White**, not charged again | {{1,139 = datasets.compas()["white"].tn}} | {{349 = datasets.compas()["white"].fp}} |
# | **White**, charged again | {{461 = datasets.compas()["white"].fn}} | {{505 = datasets.compas()["white"].tp}} |
#
# Of the {{1,488 = datasets.compas()["white"].negatives}} white defendants who were not charged again, 349
# had been flagged: a false positive rate of {{0.23 = ml.false_positive_rate(datasets.compas()["white"])}}.

# %%
answer = 805 / (805 + 990)  # blank
ex.compas_false_positive_rate.check(answer)

# %% [markdown]
# Here is every measure for the two groups.

# %%
compas = datasets.compas()
black, white = compas["Black"], compas["white"]
compare(compas)

# %% [markdown]
# **ProPublica read the rows.** Among people who were not charged again,
# {{45% = ml.false_positive_rate(black)}} of Black defendants had been flagged, against
# {{23% = ml.false_positive_rate(white)}} of white defendants. Among those who were,
# {{28% = 1 - ml.recall(black)}} of Black defendants had been rated low, against
# {{48% = 1 - ml.recall(white)}} of white defendants. The errors that hurt a defendant fell more on one
# group, and the errors that favour a defendant more on the other.
#
# **The maker, Northpointe, read the columns.** Among people who were flagged,
# {{63% = ml.precision(black)}} of Black defendants were charged again, and {{59% = ml.precision(white)}} of
# white defendants. A flag meant much the same whoever received it. If the same rating stood for
# different risks in different groups, a judge who took it at face value would be misled, and that would be
# a bias too.
#
# Both sides' figures are correct, and the base rates, {{0.51 = black.positives / black.total}} and
# {{0.39 = white.positives / white.total}}, tie them together. Give the white defendants the same error rates
# as the Black defendants, and their precision would fall to
# {{0.51 = 1 / (1 + white.negatives * ml.false_positive_rate(black) / (white.positives * ml.recall(black)))}}.
# Closing ProPublica's gap in that way would widen Northpointe's.
#
# Which gap matters more is a question about justice, and thoughtful people answer it differently. So is
# whether a tool that is right about two times in three should have a say in anyone's freedom.
#
# ## What the labels do not measure
#
# All through this course we have called `y_true` the truth. Here it is a record of *charges*. An offence that
# nobody detects is labelled negative, and a charge against an innocent person is labelled positive. Who is
# charged depends on where police patrol and whom they stop, as well as on what people do.
#
# See what that can do in two invented towns. Each has 1,000 people, of whom 400 offend, and a flawless model
# flags exactly those 400. In the first town every offender is charged, so an audit finds a false positive
# rate of 0.

# %%
answer = 200 / 800  # blank
ex.unrecorded_false_positive_rate.check(answer)

# %% [markdown]
# The towns do not tell us what happened in Florida. They show that uneven labels can create a gap in base
# rates and in error rates. Uneven labels can hide a gap too: a model that had learnt to predict the
# *charges* perfectly would show no errors in either town, while flagging twice as many people in the first.
# No metric computed from the same labels can detect either.
#
# There is more that these data cannot support.
#
# - **They do not give causes.** A gap does not show that a model was told anyone's group, since other
#   columns can stand in for it. For the same reason, deleting the column need not close the gap.
# - **They are one place at one time.** The COMPAS tables cover one county, and a score may itself have
#   affected who was held in jail, and so who could be charged again.
# - **The sample is disputed.** A later study found that the way it was selected inflates the base rates,
#   which affects precision but hardly moves the error rates.
# - **Income is not merit.** The census label records who was paid what in 1994, with the pay gaps of that
#   time. A model that matched it perfectly would reproduce them.
# - **Groups are coarse.** Two categories leave people out, and a model can look even by sex, and by race,
#   while failing the women of one race.

# %%
ex.compas_supported_claims.check(
    {
        "Of those not charged again, Black defendants were flagged more often",
        "A flag was followed by a charge at a similar rate in both groups",
    }
)

# %% [markdown]
# So what should you do with a model of your own? Find out how its labels were made. Ask which error does
# harm, and ask the people on whom it would fall. Report each group's counts, with intervals. Then say which
# gap you chose to close, which you left open, and why. Not using a model is one of the choices, though
# whatever takes its place deserves the same audit.
#
# ## In scikit-learn
#
# Its metrics know nothing of groups, so you pick out the rows yourself. This is the census model at 0.5, on
# the test half.

# %%
from sklearn.metrics import precision_score, recall_score

test = census.test
for group in ("men", "women"):
    rows = test.groups == group
    truth, flags = test.y_true[rows], test.y_pred[rows]
    p, r = precision_score(truth, flags), recall_score(truth, flags)
    print(f"{group:6} precision {p:.2f}   recall {r:.2f}")

# %% [markdown]
# The women's recall is the lower one again, and on both halves together the gap is more than luck would
# readily explain. The precisions, which matched so well on the validation half, are now further apart.
# A match between small groups can be luck, just as a gap can.
#
# ## Summary
#
# - Measure each group separately, with its base rate, its counts and its intervals.
# - When base rates differ, equal error rates and equal precision conflict, save in extreme cases. You must choose.
# - Every metric trusts the labels. Equal numbers do not prove a model fair, and unequal ones do not say why.
#
# **Next:** [14 · Your own model](14_your_own_model.ipynb)
#
# *The census records are a sample of Adult, by Barry Becker and Ronny Kohavi (1996), from the UCI Machine
# Learning Repository, under CC BY 4.0. We added the scores, from a model that saw sex and race. The survey's
# weights are ignored, so the shares do not describe the US population.*
#
# *The COMPAS counts are from “How We Analyzed the COMPAS Recidivism Algorithm”, by Jeff Larson, Surya Mattu,
# Lauren Kirchner and Julia Angwin (ProPublica, 2016). For the case against their analysis, see “False
# Positives, False Negatives, and False Analyses”, by Anthony Flores, Kristin Bechtel and Christopher Lowenkamp
# (Federal Probation 80(2)). The study of the sample is Matias Barenstein's “ProPublica's COMPAS Data Revisited”
# (2019). The impossibility
# result is from Alexandra Chouldechova's “Fair prediction with disparate impact” (2017).*

# %% tags=["claims"]
from fractions import Fraction
from itertools import combinations, product

from scipy.stats import fisher_exact

assert ml.accuracy(people.y_true, people.y_pred) > 1 - people.y_true.mean()
assert ml.accuracy(women) > ml.accuracy(men)
assert (women.tp, women.fn) == (92, 78)
assert men.flagged / men.total > 3 * women.flagged / women.total
assert abs(ml.precision(men) - ml.precision(women)) < 0.01
assert estimates["false positive rate, men"][1] > 2 * estimates["false positive rate, women"][2]
assert estimates["recall, women"][1] < ml.recall(men) < estimates["recall, women"][2]
explorer.thresholds = {"men": 0.35, "women": 0.25}
assert [round(ml.recall(c), 3) for c in explorer.counts.values()] == [0.747, 0.747]
gaps = [ml.precision(g["men"]) - ml.precision(g["women"]) for g in (explorer.counts, tuned)]
assert gaps[0] > gaps[1] > 0
for half in (explorer.counts, tuned):
    assert ml.wilson_interval(half["women"].tp, half["women"].flagged)[1] > ml.precision(
        half["men"]
    )
assert all(ml.precision(tuned[group]) < ml.precision(by_group[group]) for group in tuned)
assert all(abs(ml.accuracy(c) - 2 / 3) < 0.03 for c in compas.values())
on_test = ml.counts_by_group(test.y_true, test.y_pred, test.groups)
assert ml.recall(on_test["women"]) < ml.recall(on_test["men"])
assert ml.precision(on_test["women"]) - ml.precision(on_test["men"]) > 0.05
both = ml.counts_by_group(census.y_true, census.y_pred, census.groups)
assert fisher_exact([[c.tp, c.fn] for c in both.values()]).pvalue < 0.025
assert fisher_exact([[c.tp, c.fn] for c in by_group.values()]).pvalue > 0.1

# The impossibility result, its exceptions and "any two of the three", on every small pair of groups.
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
matching, exceptions = set(), set()
for (base_a, *a), (base_b, *b) in combinations(small, 2):
    if base_a != base_b and a == b:
        exceptions.add((a[0] == 0, a[1] == 0))
    elif base_a != base_b and all(a + b):
        matching.add(tuple(x == y for x, y in zip(a, b)))
assert exceptions == {(True, False), (False, True)}
assert {(True, True, False), (True, False, True), (False, True, True)} <= matching
