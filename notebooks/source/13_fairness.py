# %% [markdown]
# # 13 · Fairness
#
# In 2016, journalists examined a risk score that American courts used. They reported that it was biased
# against Black defendants. (A defendant is a person accused of a crime.) The company that made the score
# looked at the same records. It replied that the score worked equally well for Black and white defendants.
#
# Each side had numbers to show, and you already know how to compute them. How can they disagree?
#
# **By the end you will be able to:**
#
# - measure a model separately for each group of people;
# - tell whether a gap between two groups could be luck;
# - name three meanings of “fair”, and show why they conflict;
# - say what such numbers cannot tell you.
#
# *The ★ route takes about 45 minutes. “Going further” is optional.*

# %%
import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import fairness as ex
from metricslab.explorers import GroupsExplorer, charts

# %%
ex.warm_up_rarer_crowd.check(["stays the same", "falls"])

# %% [markdown]
# ## One matrix for each group
#
# We will come to the courts later. We start with the census model of lesson 11, which predicts whether a
# person earned over 50,000 dollars in 1994. We call those people high earners.
#
# Imagine that a bank uses the model to invite high earners to a better account. So here a flag is an
# invitation, and people *want* to be flagged. We will move thresholds, so we use the validation half.
#
# One number for everyone cannot say who suffers the errors. The census recorded each person as a man or a
# woman, and `ml.counts_by_group` makes a confusion matrix for each group. Here are the men, at a threshold
# of 0.5.

# %%
census = datasets.census()
people = census.validation
by_group = ml.counts_by_group(people.y_true, people.y_pred, people.groups)
men, women = by_group["men"], by_group["women"]
men

# %% [markdown]
# The men include 410 + 624 = {{1,034 = men.positives}} high earners. The model finds {{624 = men.tp}} of
# them, so its recall for men is 624/1,034, or {{0.60 = ml.recall(men)}}. Here are the women.

# %%
women

# %%
answer = 92 / (92 + 78)  # blank
ex.census_women_recall.check(answer)

# %% [markdown]
# Any other measure can be computed for each group in the same way. One below is new: the **flag rate** is
# the share of a group that is flagged.
#
# | | Men | Women |
# |:--|--:|--:|
# | Base rate | 1,034 of {{3,377 = men.total}}: {{0.31 = men.positives / men.total}} | {{170 = women.positives}} of {{1,623 = women.total}}: {{0.10 = women.positives / women.total}} |
# | Flag rate | {{841 = men.flagged}} of 3,377: {{0.25 = men.flagged / men.total}} | {{123 = women.flagged}} of 1,623: {{0.08 = women.flagged / women.total}} |
# | False positive rate | {{217 = men.fp}} of {{2,343 = men.negatives}}: {{0.09 = ml.false_positive_rate(men)}} | {{31 = women.fp}} of {{1,453 = women.negatives}}: {{0.02 = ml.false_positive_rate(women)}} |
# | Precision | 624 of 841: {{0.74 = ml.precision(men)}} | {{92 = women.tp}} of 123: {{0.75 = ml.precision(women)}} |
# | Accuracy | {{0.81 = ml.accuracy(men)}} | {{0.93 = ml.accuracy(women)}} |
# | Accuracy of flagging nobody | {{0.69 = men.negatives / men.total}} | {{0.90 = women.negatives / women.total}} |
#
# Accuracy is higher for women. But few of the women are high earners, so flagging nobody does almost as
# well for them. Read each group's accuracy against that group's own baseline.
#
# ## Three meanings of “fair”
#
# | What should be equal | In the bank's words | Also called |
# |:--|:--|:--|
# | Flag rates | The same share of men and of women are invited | **demographic parity** |
# | Recall, and also the false positive rate | A high earner has the same chance of an invitation in both groups. So does a lower earner | **equalised odds** |
# | Precision | An invitation is equally likely to be right in both groups | **predictive parity** |
#
# “Parity” means equality. We will call recall and the false positive rate together the **error rates**,
# because recall is 1 minus the share of positives that are missed.
#
# The bank's model has nearly equal precision. Its flag rates are far from equal, and so are its false
# positive rates. So on these people, the same model looks fair by one meaning and unfair by two.
#
# Only the flag rate ignores the true labels. Even a perfect model would invite
# {{31% = men.positives / men.total}} of the men and {{10% = women.positives / women.total}} of the women.
# You might still ask for equal flag rates, if you think that the incomes themselves are unfair.

# %%
ex.fairness_complaints.check(["false positive rates", "precision"])

# %% [markdown]
# ## Could a gap be luck?
#
# A **gap** is one group's value minus the other's. Groups can be small, so a gap may come only from which
# people happened to be in the sample.
#
# Lesson 11 gave us the tool: `ml.difference_interval`. It takes four counts: the part and the whole for one
# group, and then the part and the whole for the other. Take the false positive rates, 217 of 2,343 men and
# 31 of 1,453 women.

# %%
low, high = ml.difference_interval(217, 2343, 31, 1453)
print(f"gap {217 / 2343 - 31 / 1453:.3f}, 95% interval {low:.3f} to {high:.3f}")

# %% [markdown]
# Ask two questions of such an interval.
#
# 1. **Does it include 0?** This one does not, so the gap is unlikely to be luck.
# 2. **How small or large could the gap be?** Here, from about {{0.06 = low}} to {{0.09 = high}}.
#
# Now the recalls. The picture shows both gaps, with a dashed line at 0.

# %%
recall_gap = ml.recall(men) - ml.recall(women)
recall_interval = ml.difference_interval(men.tp, men.positives, women.tp, women.positives)
gaps = {
    "false positive rate": (217 / 2343 - 31 / 1453, low, high),
    "recall": (recall_gap, recall_interval[0], recall_interval[1]),
}
plots.intervals(gaps, baseline=0, by="Men minus women")
# %% [markdown]
# The two gaps are of similar size. But only 170 of the women are high earners, so the interval for recall
# is wide: from {{-0.02 = recall_interval[0]}} to {{0.14 = recall_interval[1]}}. There may be no gap, or a
# large one. We have *not* shown that the recalls are equal. We have too few people to tell.
#
# Always compute the interval for the gap itself. Do not judge by whether two separate intervals overlap:
# lesson 11 showed why. Use the next cell for the exercise below it.

# %% name="gap-interval"
# Replace these four counts with those in the exercise, and run the cell.
ml.difference_interval(217, 2343, 31, 1453)

# %%
ex.two_hospitals_gap.check("It is higher in hospital A, but perhaps only a little")

# %% [markdown]
# ## A threshold for each group
#
# Suppose that the bank wants to find more high earners, and wants the same recall for men and for women.
# One way is to give each group its own threshold.

# %%
ex.after_matching_recalls.ask()

# %% [markdown]
# Each slider sets one group's threshold. The panel at the bottom compares the two groups. Move the sliders
# until you reach the goal, and then look at the false positive rates.

# %%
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
# With two thresholds, a man and a woman with the same score can get different decisions. Some people see
# that as a repair, and others see it as unfair in itself. In lending and hiring it may be against the law.
#
# ## Can everything be equal at once?
#
# Imagine a model whose error rates are exactly equal in two groups. In both, its recall is 0.8 and its false
# positive rate is 0.1. Is its precision equal too? We count people, as in lesson 06.
#
# | Step | Group A | Group B |
# |:--|:--|:--|
# | People | 1,000 | 1,000 |
# | Positives | 500 | 200 |
# | Negatives | 1,000 − 500 = 500 | ? |
# | Right flags: recall × positives | 0.8 × 500 = 400 | ? |
# | False alarms: false positive rate × negatives | 0.1 × 500 = 50 | ? |
# | All flags | 400 + 50 = 450 | ? |
# | Precision | 400 of 450: {{0.89 = 400 / 450}} | ? |

# %%
answer = 160 / (160 + 80)  # blank
ex.lower_base_rate_precision.check(answer)

# %% [markdown] tags=["discussion"]
# Group B has fewer positives, so it has fewer right flags: 160 in place of 400. It has more negatives, so
# it has more false alarms: 80 in place of 50. Both changes lower its precision. The flag rates differ too:
# 240 of the 1,000 people in group B, against 450 in group A.

# %% [markdown]
# The table used only the error rates and the base rate. It used nothing about how the model works. So the
# same calculation holds for every model, and for a person who makes the decisions too.
#
# > **When two groups have different base rates, equal error rates give unequal precision.**
#
# This is called the **impossibility result**. Its only exceptions are extreme cases, such as a model that
# makes no errors. It is about exact equality, so you may still be able to make the gaps smaller. It does not
# say which gap to accept. People have to decide that.
#
# ## The COMPAS dispute
#
# COMPAS is the score from the start of this lesson. It rates a defendant's risk of committing a crime in
# future. The news organisation ProPublica obtained the ratings of people arrested in Broward County, Florida,
# in 2013 and 2014. Then it looked up what happened to them.
#
# *Positive* now means charged again: formally accused of a new crime within two years. *Flagged* means rated
# medium or high risk. This time a flag is a harm, because it can count against a person's release from jail.

# %%
compas = datasets.compas()
black, white = compas["Black"], compas["white"]

# %% [markdown]
# | | Rated low | Flagged |
# |:--|--:|--:|
# | **Black**, not charged again | {{990 = black.tn}} | {{805 = black.fp}} |
# | **Black**, charged again | {{532 = black.fn}} | {{1,369 = black.tp}} |
# | **White**, not charged again | {{1,139 = white.tn}} | {{349 = white.fp}} |
# | **White**, charged again | {{461 = white.fn}} | {{505 = white.tp}} |
#
# **ProPublica compared the rows**, which give the error rates. There are 1,139 + 349 = 1,488 white defendants
# who were not charged again, and 349 of them were flagged. That is a false positive rate of 349/1,488, or
# {{0.23 = ml.false_positive_rate(white)}}.

# %%
answer = 805 / (805 + 990)  # blank
ex.compas_false_positive_rate.check(answer)

# %% [markdown] tags=["discussion"]
# That is {{45% = ml.false_positive_rate(black)}} against {{23% = ml.false_positive_rate(white)}}, and it was
# ProPublica's central figure. A false alarm is the error that harms a defendant. It happened about twice as
# often to Black defendants who were not charged again as to white ones.

# %% [markdown]
# The two “charged again” rows hold the misses. Of those who were charged again, {{28% = 1 - ml.recall(black)}} of Black
# defendants had been rated low, and {{48% = 1 - ml.recall(white)}} of white defendants. A miss is the error
# that helps a defendant. ProPublica called the score biased because the error rates were unequal.
#
# **The maker, Northpointe, compared the columns.** A judge sees only the rating, so a rating should mean the
# same risk in both groups. Here is the share of each column that was charged again.
#
# | Charged again | Black | White | Gap | 95% interval |
# |:--|--:|--:|--:|--:|
# | Of those flagged (precision) | 1,369 of {{2,174 = black.flagged}}: {{0.63 = ml.precision(black)}} | 505 of {{854 = white.flagged}}: {{0.59 = ml.precision(white)}} | {{0.04 = ml.precision(black) - ml.precision(white)}} | {{0.00 = abs(ml.difference_interval(1369, 2174, 505, 854)[0])}} to {{0.08 = ml.difference_interval(1369, 2174, 505, 854)[1]}} |
# | Of those rated low | 532 of {{1,522 = black.fn + black.tn}}: {{0.35 = 1 - ml.npv(black)}} | 461 of {{1,600 = white.fn + white.tn}}: {{0.29 = 1 - ml.npv(white)}} | {{0.06 = ml.npv(white) - ml.npv(black)}} | {{0.03 = ml.difference_interval(532, 1522, 461, 1600)[0]}} to {{0.09 = ml.difference_interval(532, 1522, 461, 1600)[1]}} |
# | Of everyone (the base rate) | {{0.51 = black.positives / black.total}} | {{0.39 = white.positives / white.total}} | | |
#
# The interval for precision starts almost exactly at 0, so that gap may be luck. The gap among those rated low
# is too large to be luck, so a rating does not mean exactly the same in both groups. But both gaps are much smaller
# than the gaps in the error rates, which are about {{0.2 = ml.recall(black) - ml.recall(white)}}.
#
# So the two sides used different meanings of “fair”. The base rates differ, so the impossibility result
# applies. Give white defendants the error rates of Black defendants, and count as we did for group B. Their
# precision would fall from
# {{0.59 = ml.precision(white)}} to
# {{0.51 = 1 / (1 + white.negatives * ml.false_positive_rate(black) / (white.positives * ml.recall(black)))}}.
# That would close ProPublica's gaps and widen the gap in precision. Which matters more is a question about
# justice, and no calculation can answer it.
#
# ## When the labels are not the truth
#
# We have always called `y_true` the truth. Here it records *charges*. A crime that nobody detects gets the
# label 0. A charge against an innocent person gets the label 1.
#
# See what that can do in some invented towns. Each has 1,000 people, and 400 of them commit a crime. A
# perfect model flags exactly those 400. The towns differ only in how many of the 400 the police charge.
# We measure the model against the charges, because they are the only labels that we have.
#
# | | North town | East town | South town |
# |:--|:--|:--|:--|
# | Charged: label 1 | all 400 | 300 of the 400 | 200 of the 400 |
# | Not charged: label 0 | 600 | 1,000 − 300 = 700 | ? |
# | Flagged but not charged: counted as false alarms | 0 | 400 − 300 = 100 | ? |
# | Measured false positive rate | 0 of 600: 0 | 100 of 700: {{0.14 = 100 / 700}} | ? |

# %%
answer = 200 / 800  # blank
ex.unrecorded_false_positive_rate.check(answer)

# %% [markdown]
# The towns do not tell us what happened in Florida. They show that labels can create a gap, when they are
# recorded differently in different groups.
#
# Labels can hide a gap too. A model that predicted the *charges* perfectly would show no errors in any town.
# Yet it would flag twice as many people in North town as in South town, for the same behaviour. No metric
# computed from those labels can detect either problem. You have to find out how the labels were made.
#
# Keep two more limits in mind.
#
# - **A gap does not tell you its cause.** Suppose that the bank deleted the column for sex. A gap could
#   remain, because other columns, such as job and hours worked, also differ between men and women.
# - **Groups can hide smaller groups.** A model can show no gap by sex and no gap by race, and still work
#   badly for the women of one race.

# %%
ex.compas_supported_claims.check(
    {
        "Of those not charged again, Black defendants were flagged more often",
        "In both groups, about 6 in 10 flags were followed by a charge",
    }
)

# %% [markdown]
# ## Checking a model of your own
#
# 1. Find out how the labels were made.
# 2. Ask which error does harm. Ask the people whom it would harm.
# 3. On test data, report each group's counts, and an interval for each gap.
# 4. Say which gaps remain, and why you accept them. You may also decide not to use the model. Then check
#    whatever replaces it in the same way.
#
# `ml.report` does step 3 when you give it `groups=`. Here is the bank's model on the test half, at the
# threshold of 0.5 for everyone. Read the caution, and then click “Groups” to open its tables. Skip the rest.
# The gaps are women minus men, with intervals from `ml.difference_interval`. The report calls
# the flag rate “share flagged”.

# %%
test = census.test
ml.report(test.y_true, test.y_pred, groups=test.groups, story=census.story)

# %% [markdown]
# ## In scikit-learn
#
# Its metrics have no argument for groups. But they accept a weight for each row, and a row with a weight of
# 0 is left out. `test.groups == group` gives `True` or `False` for each row, and these count as 1 and 0.

# %%
from sklearn.metrics import precision_score

for group in ["men", "women"]:
    value = precision_score(test.y_true, test.y_pred, sample_weight=test.groups == group)
    print(f"precision for {group}: {value:.2f}")

# %% [markdown]
# On the validation half, the two precisions were almost equal. Here they are further apart. With small
# groups, a close match can be luck, just as a gap can.
#
# ## Going further
#
# This part is optional. You can [skip to the summary](#Summary).
#
# ### Pick out a group yourself
#
# Comparing a numpy array with one value gives an array of `True` and `False`, called a **mask**. Put the mask
# in square brackets after another array, and you keep only the places marked `True`.

# %%
towns = np.array(["north", "south", "north", "east"])
ages = np.array([25, 40, 61, 33])
in_north = towns == "north"
print(in_north)
print(ages[in_north])


# %%
def group_recall(y_true, y_pred, groups, group):
    members = groups == group  # solution
    return ml.recall(y_true[members], y_pred[members])  # blank


ex.write_group_recall.check(group_recall)

# %% [markdown]
# Your function can answer a question that we left open. Do recalls that match on the validation half still
# match on new people?
#
# For each group, we take the threshold with the best specificity, among those whose recall is at least
# {{0.75}}. That is `best` with `where=`, from lesson 09. `people.take(mask)` keeps one group's rows.


# %%
def finds_enough(counts):
    return ml.recall(counts) >= 0.75


chosen = {}
for group in ["men", "women"]:
    part = people.take(people.groups == group)
    chosen[group] = ml.sweep(part.y_true, part.scores).best(ml.specificity, where=finds_enough)

# %% [markdown]
# Now we measure each group's recall at its own threshold, on both halves.

# %%
recall_of = ex.write_group_recall.use(group_recall)
recalls = {"validation": {}, "test": {}}
for name, half in [("validation", people), ("test", test)]:
    for group in ["men", "women"]:
        flags = ml.predict(half.scores, chosen[group])
        recalls[name][group] = recall_of(half.y_true, flags, half.groups, group)
charts.bars(recalls, "Recall in each half")

# %% [markdown]
# On the validation half the recalls match, because we chose the thresholds to make them match. On the test
# half they are {{0.74 = recalls["test"]["men"]}} and {{0.73 = recalls["test"]["women"]}}. Both are a little
# below the target, and the 95% interval for their gap is {{-0.06 = ml.difference_interval(754, 1016, 138, 188)[0]}} to
# {{0.08 = ml.difference_interval(754, 1016, 138, 188)[1]}}. The two test recalls are this close partly by luck. On other splits the gap is
# typically {{0.03}}, and it is over {{0.05}} about 3 times in 10. As always, report the test figures.
#
# ### Why we use the interval for the gap
#
# There is a tempting shortcut. Compute one group's Wilson interval, and announce a gap if the other group's
# value lies outside it. This ignores the luck in the other group's value.
#
# We can test both methods on invented groups that have **no** real gap. Each group has 170 positives, and the
# true recall is 0.6 in both. `rng.binomial(170, 0.6)` draws how many of 170 positives are found, when each
# has a chance of 0.6. A method with a 95% interval should announce a gap about 5% of the time.

# %%
rng = np.random.default_rng(0)
by_shortcut, by_gap = [], []
for _ in range(2000):
    found_a, found_b = rng.binomial(170, 0.6), rng.binomial(170, 0.6)
    low, high = ml.wilson_interval(found_b, 170)
    by_shortcut.append(not low <= found_a / 170 <= high)
    low, high = ml.difference_interval(found_a, 170, found_b, 170)
    by_gap.append(not low <= 0 <= high)

print(f"the shortcut announces a gap          {np.mean(by_shortcut):.0%} of the time")
print(f"the interval for the gap announces it {np.mean(by_gap):.0%} of the time")

# %% [markdown]
# The shortcut finds about three times as many false gaps as it should. It is less bad when the other group is
# much larger, because that group's value then holds little luck.
#
# Even the right method finds a false gap about 1 time in 20. If you compare many groups on many measures,
# expect a few false gaps, and check them on new data.
#
# ### A fourth meaning: calibration within groups
#
# In lesson 08, scores were calibrated if about 70% of the items with a score of 0.7 were positive, and the
# same for every other score. Scores are **calibrated within groups** if that is true in each group
# separately. Then a score stands for the same chance, whoever receives it.
#
# To check it, draw a reliability diagram for each group. `ax=ax` draws the women on the men's picture.

# %%
test_men, test_women = test.take(test.groups == "men"), test.take(test.groups == "women")
ax = plots.reliability(ml.reliability(test_men.y_true, test_men.scores, bins=5), label="men")
plots.reliability(
    ml.reliability(test_women.y_true, test_women.scores, bins=5), label="women", ax=ax
)
# %% [markdown]
# Both lines are near the diagonal. So the census scores are roughly calibrated within groups, although their
# false positive rates are far apart.
#
# Is this the same as equal precision? Take a model that is perfectly calibrated in every group. It flags 200
# people in group C, and each of them has one of two scores.
#
# | Score | People flagged in group C | Positives among them |
# |:--|--:|--:|
# | 0.6 | 100 | 0.6 × 100 = 60 |
# | 0.9 | 100 | 0.9 × 100 = 90 |
# | Together | 200 | 60 + 90 = 150 |
#
# Its precision in group C is 150 of 200, or {{0.75 = 150 / 200}}.

# %%
answer = (0.6 * 160 + 0.9 * 40) / 200  # blank
ex.group_d_precision.check(answer)

# %% [markdown] tags=["discussion"]
# Every score means the same in both groups, and yet the precisions differ. Precision mixes together all the
# scores above the threshold, and group D has more of the low ones.
#
# The same is true of the COMPAS columns. Each column mixes people of different risks. So the small gaps in
# the columns do not show whether the full COMPAS score is calibrated within groups. That needs the counts
# for each score.

# %% [markdown]
# ### The exceptions to the impossibility result
#
# Why exactly do equal error rates give unequal precision? Count the **false alarms for each right flag**.
# With 1 false alarm for each right flag, precision is 1 of 2. With 3, it is 1 of 4. So two groups have the same
# precision only when this number is the same in both.
#
# Try a model with a recall of 0.5 and a false positive rate of 0.2, on two groups of 100 people.
#
# | | Group E | Group F |
# |:--|:--|:--|
# | Positives, negatives | 50, 50 | 20, 80 |
# | TP: recall × positives | 0.5 × 50 = 25 | 0.5 × 20 = 10 |
# | FN: the other positives | 25 | 10 |
# | FP: false positive rate × negatives | 0.2 × 50 = 10 | 0.2 × 80 = 16 |
# | TN: the other negatives | 40 | 64 |
# | False alarms for each right flag | 10 / 25 = 0.4 | 16 / 10 = 1.6 |
#
# The last row is FP divided by TP. Put in the calculations for FP and TP, and it splits into two parts:
#
# $$\frac{FP}{TP} = \frac{\text{false positive rate}}{\text{recall}} \times \frac{\text{negatives}}{\text{positives}}$$
#
# - The left part comes from the error rates. It is 0.2 / 0.5 = 0.4 in both groups.
# - The right part comes from the base rate. It is 50 / 50 = 1 in group E, and 80 / 20 = 4 in group F.
#
# We multiply the same number by 1 and by 4, so the results differ. Is that true whatever the left part is?
#
# For the exercise, choose new error rates and fill in the table again. As counts, group E above is
# `ml.Counts(tp=25, fp=10, fn=25, tn=40)`.

# %%
answer = ml.Counts(tp=25, fp=0, fn=25, tn=50), ml.Counts(tp=10, fp=0, fn=10, tn=80)  # blank
ex.fairness_loophole.check(answer)

# %% [markdown] tags=["discussion"]
# There are exactly two exceptions.
#
# - **The model raises no false alarms.** The left part is 0, and 0 times any number is 0. Precision is 1 in
#   both groups. A perfect model is one such case. Real models rarely manage it while finding many positives.
# - **The model finds no positives.** Every flag is wrong, so precision is 0 in both groups. Such a model is
#   useless.
#
# In every other case, groups with different base rates cannot have the same recall, the same false positive
# rate and the same precision. You can match recall and precision, for example, but then the false positive rates differ.

# %% [markdown]
# ## Summary
#
# - Measure each group separately, beside its own base rate.
# - Give each gap an interval. An interval that includes 0 does not show that the groups are equal.
# - “Fair” can mean equal flag rates, equal error rates or equal precision. When base rates differ, a useful
#   model with equal error rates has unequal flag rates, and almost always unequal precision. People must choose.
# - Every one of these numbers depends on the data. Find out how the labels were made.

# %% [markdown] tags=["own-words"]
# A colleague says: “Our hiring model has the same precision for older and younger applicants, so we have proved
# that it is fair.” What do you tell them, in three or four sentences?

# %% [markdown] tags=["model-answer"]
# Equal precision is only one meaning of “fair”. If the two groups have different base rates, their error
# rates will differ, so good applicants in one group may be rejected more often. I would compare recall and
# the false positive rate too, with an interval for each gap, since a match between small groups can be luck.
# I would also ask who decided which past applicants were “good”, because any bias in those labels is
# invisible to precision.

# %% [markdown]
# **Next:** [[next]]
#
# *The census records are a sample of Adult, by Barry Becker and Ronny Kohavi (1996), from the UCI Machine
# Learning Repository, under CC BY 4.0. We added the scores, from a model that saw sex and race. The label
# records income, with the pay gaps of 1994, and not merit. The survey's weights are ignored, so the shares do
# not describe the US population.*
#
# *The COMPAS counts are from “How We Analyzed the COMPAS Recidivism Algorithm”, by Jeff Larson, Surya Mattu,
# Lauren Kirchner and Julia Angwin (ProPublica, 2016). They cover one county, and a rating may itself have
# affected who was held in jail, and so who could be charged again. For the case against the analysis, see “False
# Positives, False Negatives, and False Analyses”, by Anthony Flores, Kristin Bechtel and Christopher Lowenkamp
# (Federal Probation 80(2)). Matias Barenstein's “ProPublica's COMPAS Data Revisited” (2019) found that the way
# the sample was selected raises the base rates, which affects precision but hardly moves the error rates. The
# impossibility result is from Alexandra Chouldechova's “Fair prediction with disparate impact” (2017).*

# %% tags=["claims"]
from fractions import Fraction
from itertools import combinations, product

assert (people.y_pred == ml.predict(people.scores, 0.5)).all()
assert (test.y_pred == ml.predict(test.scores, 0.5)).all()
assert (men.fn, women.tp, women.fn) == (410, 92, 78)
assert abs(ml.precision(men) - ml.precision(women)) < 0.01
assert gaps["false positive rate"][1] > 0
assert abs(recall_gap - gaps["false positive rate"][0]) < 0.01
assert ml.wilson_interval(80, 100)[0] < ml.wilson_interval(66, 100)[1]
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
on_test = ml.counts_by_group(test.y_true, test.y_pred, test.groups)
assert value == ml.precision(on_test["women"]) > ml.precision(on_test["men"]) + 0.05
printed = repr(ml.report(test.y_true, test.y_pred, groups=test.groups))
assert "share flagged" in printed
assert "Newcombe's" in printed
assert printed.count("Caution:") == 1
assert "more caution" not in printed
assert abs(recalls["validation"]["men"] - recalls["validation"]["women"]) < 0.005
on_new_people = []
for group in ["men", "women"]:
    part = test.take(test.groups == group)
    matched = ml.sweep(part.y_true, part.scores).at(chosen[group])
    on_new_people += [matched.tp, matched.positives]
assert on_new_people == [754, 1016, 138, 188]
# Match the recalls again on 2,000 other splits. Only the positives' scores matter.
new_recalls, shuffler = [], np.random.default_rng(0)
for group in ["men", "women"]:
    scores = census.scores[(census.groups == group) & (census.y_true == 1)]
    seen, unseen = np.array_split(shuffler.permuted(np.tile(scores, (2000, 1)), axis=1), 2, axis=1)
    cuts = np.quantile(seen, 0.25, axis=1, method="lower", keepdims=True)
    new_recalls.append(np.mean(unseen >= cuts, axis=1))
new_gaps = np.abs(np.subtract(*new_recalls))
assert round(np.median(new_gaps), 2) == 0.03
assert round(np.mean(new_gaps > 0.05), 1) == 0.3
assert 0.04 < np.mean(by_gap) < 0.06
assert 0.13 < np.mean(by_shortcut) < 0.18
outside = [
    not low <= rng.binomial(1034, 0.6) / 1034 <= high
    for low, high in (ml.wilson_interval(k, 170) for k in rng.binomial(170, 0.6, 2000))
]
assert np.mean(outside) < 0.09
for part in (test_men, test_women):
    diagram = ml.reliability(part.y_true, part.scores, bins=5)
    assert np.abs(diagram.forecast - diagram.observed).max() < 0.08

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
