# %% [markdown]
# # 06 · Base rates
#
# One person in 100 has a certain disease. There is a test for it, which flags 80% of the people who
# are ill and clears 90% of the people who are healthy. You feel fine, you take the test, and it comes
# back positive.
#
# How likely is it that you are ill? Settle on a figure before you read on. (The disease and the test
# are invented. The trap is real.)
#
# **In this lesson** you will learn medicine's names for the metrics, work out what a result means by
# counting people, and carry a test from one crowd to another. *About 45 minutes.*

# %%
import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import base_rates as ex
from metricslab.explorers import BaseRateExplorer

# %%
answer = 51 / (51 + 9)  # blank
ex.warm_up_specificity.check(answer)

# %% [markdown]
# ## Four questions about one test
#
# We begin with real records. A hospital in Caracas noted the results of three tests for cervical cancer
# in 858 patients. It also noted a result for **biopsy**, in which a piece of tissue is examined, and we
# will treat that as the truth. The records are good for learning the arithmetic. They are no guide to
# anyone's health, for reasons that we will come to.
#
# Here is the first test, called Hinselmann. A positive result is a flag: the test predicts that the
# biopsy will be positive. So the rows are the biopsy, and the columns are the test.

# %%
tests = datasets.cervical()
patients = ml.Story(items="patients", positives="biopsy positive", negatives="biopsy negative")
hinselmann = tests["Hinselmann"]
plots.confusion(hinselmann, story=patients)
# %% [markdown]
# Whoever designs a test starts from the truth, and reads along the **rows**.
#
# - Of the {{55 = hinselmann.positives}} patients with a positive biopsy, it flagged
#   {{25 = hinselmann.tp}}, or {{0.45 = ml.recall(hinselmann)}}. You know this as recall. Medicine calls
#   it **sensitivity**.
# - Of the other {{803 = hinselmann.negatives}}, it cleared {{793 = hinselmann.tn}}, or
#   {{0.99 = ml.specificity(hinselmann)}}. That is its **specificity**.
#
# A patient does not know her row. She knows only her result, so she reads down a **column**.
#
# - Of the {{35 = hinselmann.flagged}} patients flagged, {{25 = hinselmann.tp}} had a positive biopsy, or
#   {{0.71 = ml.precision(hinselmann)}}. You know this as precision. Medicine calls it the **positive
#   predictive value**, or PPV.
# - Of the {{823 = hinselmann.tn + hinselmann.fn}} patients cleared, {{793 = hinselmann.tn}} had no
#   positive biopsy, or {{0.96 = ml.npv(hinselmann)}}. This one is new: the **negative predictive
#   value**, or **NPV**. It says how far you can believe an all-clear.
#
# $$\text{NPV} = \frac{\text{rightly cleared}}{\text{everyone cleared}} = \frac{TN}{TN + FN}$$
#
# Here is the second test, called Schiller.

# %%
schiller = tests["Schiller"]
plots.confusion(schiller, story=patients)
# %%
answer = 777 / (777 + 7)  # blank
ex.schiller_npv.check(answer)

# %% [markdown]
# Now all three, beside the two ways of doing nothing. The third test, cytology, is the smear test.
# (The code only lays out a table, and you need not follow it. `nan` means undefined.)

# %%
do_nothing = {
    "flag everyone": ml.Counts(tp=55, fp=803, fn=0, tn=0),
    "clear everyone": ml.Counts(tp=0, fp=0, fn=55, tn=803),
}
print(f"{'':14}  sensitivity  specificity    precision          NPV")
for name, counts in (tests | do_nothing).items():
    values = [metric(counts) for metric in (ml.recall, ml.specificity, ml.precision, ml.npv)]
    print(f"{name:14}", *(f"{value:12.3f}" for value in values))

# %% [markdown]
# Every NPV looks splendid until you reach the last line. Clearing everyone, unexamined, already scores
# {{0.936 = ml.npv(do_nothing["clear everyone"])}}, because only 55 of the 858 had a positive biopsy.
#
# That share of real positives, {{6.4% = schiller.positives / schiller.total}} here, is the **base
# rate**. Medicine calls it the **prevalence**. It is the precision of flagging everyone, so it is
# the baseline for precision. What is left, 1 minus the base rate, is the baseline for NPV.

# %%
ex.leaflet_specificity.check(["false positive rate", "97%"])

# %% [markdown]
# If the names slip, remember that sensitivity and specificity both count what a test gets **right**, one
# for each row. The false positive rate counts errors, and is 1 minus specificity.
#
# ## Count people, not percentages
#
# Back to your positive result. The prevalence is 1%, the sensitivity is 80% and the specificity is 90%.
# You want the precision, and it is none of those three.
#
# Percentages are hard to combine, because each is a share of a different group. So turn them into
# people. Picture a crowd of 1,000, and split it twice: by the truth, and then by the result.
#
# ```text
# 1,000 people ─┬─  10 ill ──────┬─   8 flagged   (80% of 10)
#               │                └─   2 cleared
#               └─ 990 healthy ──┬─  99 flagged
#                                └─ 891 cleared   (90% of 990)
# ```
#
# The four ends of this tree are the four cells of a confusion matrix.

# %%
thousand = ml.Counts(tp=8, fn=2, fp=99, tn=891)
screening = ml.Story(
    items="people", positives="ill", negatives="healthy", tp="illness found", fn="illness missed"
)
plots.confusion(thousand, story=screening)
# %% [markdown]
# You are one of the {{107 = thousand.flagged}} people flagged, and only 8 of them are ill. That is
# 8/107, or {{7.5% = ml.precision(thousand)}}.
#
# If you guessed 80%, you answered another question. “Most ill people are flagged” does not mean “most
# flagged people are ill”. The healthy are so many that a small share of them outnumbers all the ill.
# Overlooking this is called the **base rate fallacy**, and counts like these, known as **natural
# frequencies**, are the cure.
#
# The test was not useless. It took you from 1 in 100 to about 1 in {{13 = 1 / ml.precision(thousand)}},
# which is a good reason for a closer look. A *screening* test, one given to people who feel well, is
# there to pick out who needs that look. It is not a diagnosis.
#
# Now draw a tree of your own.

# %%
answer = 4800 * 5 / 100  # blank
ex.screening_false_alarms.check(answer)

# %%
answer = 180 / (180 + 240)  # blank
ex.screening_precision.check(answer)

# %% [markdown]
# The size of the crowd cancels out in the last division, so a function can skip it and work with shares
# of the crowd. The share that is ill *and* flagged is `prevalence * sensitivity`.


# %%
def precision_at(sensitivity, specificity, prevalence):
    tp = prevalence * sensitivity
    fp = (1 - prevalence) * (1 - specificity)  # blank
    return tp / (tp + fp)  # blank


ex.write_precision_at.check(precision_at)

# %% [markdown]
# That calculation has a famous name: **Bayes' rule**. If you ever forget it, draw the tree.
#
# ## The same test in another crowd
#
# Give your test to three crowds of 1,000: the general public, people with a family history of the
# disease, and people who already have symptoms. Only the number who are ill differs.

# %%
crowds = {
    "public": thousand,
    "family history": ml.Counts(tp=80, fn=20, fp=90, tn=810),
    "symptoms": ml.Counts(tp=400, fn=100, fp=50, tn=450),
}
print(f"{'':14}   prevalence  sensitivity  specificity    precision          NPV")
for name, counts in crowds.items():
    values = [metric(counts) for metric in (ml.recall, ml.specificity, ml.precision, ml.npv)]
    print(f"{name:14}", *(f"{v:12.3f}" for v in [counts.positives / counts.total, *values]))

# %% [markdown]
# Sensitivity and specificity each stay inside one row, so the sizes of the rows do not matter to them.
# Precision and NPV mix the rows. The same positive result is right
# {{7.5% = ml.precision(thousand)}} of the time in one crowd and
# {{89% = ml.precision(crowds["symptoms"])}} in another, and as a flag gets easier to believe, an
# all-clear gets harder.
#
# **Predict first.** You may improve the test for the general public in one way. Which does more for
# precision: raising sensitivity from 80% to a perfect 100%, or raising specificity from 90% to 95%?

# %%
my_guess = "specificity"  # blank

# %% [markdown]
# Drag the prevalence first, and watch the right flags overtake the false alarms. Then put it
# back at 1%, try both improvements, and go for the goal.

# %%
crowd = BaseRateExplorer(
    sensitivity=0.8,
    specificity=0.9,
    prevalence=0.01,
    story=screening,
    goal=ex.rare_disease_precision,
)
crowd

# %%
answer = (0.8, 0.995, 0.01)  # blank
ex.rare_disease_precision.check(answer)

# %% [markdown]
# Perfect sensitivity adds just 2 right flags, and lifts precision to
# {{0.09 = precision_at(1, 0.9, 0.01)}}. The five points of specificity remove half of the 99 false
# alarms, and lift it to {{0.14 = precision_at(0.8, 0.95, 0.01)}}. When positives are rare, precision is
# mostly decided by what happens to the negatives. (The two people who were missed would still have
# voted for sensitivity.)

# %%
answer = (0.5, 0.5, 0.005)  # blank
ex.useless_but_reassuring.check(answer)

# %% [markdown]
# ## Your test data is a crowd too
#
# None of this is special to medicine. A colleague has built a fraud detector. Frauds are scarce, so to
# get enough of them she made her test data from 500 frauds and 500 honest payments.

# %%
her_test = ml.Counts(tp=350, fn=150, fp=20, tn=480)
her_test

# %% [markdown]
# “Of its {{370 = her_test.flagged}} flags, 350 were right,” she says. “So I have promised the fraud team
# a precision of {{0.95 = ml.precision(her_test)}}.”

# %%
answer = 35 / (35 + 398)  # blank
ex.balanced_test_set_precision.check(answer)

# %% [markdown]
# Whenever someone quotes a precision, ask what the base rate was. The same goes for NPV, accuracy and
# F1, which all mix the two rows.
#
# ## What the records cannot tell you
#
# We have been assuming that sensitivity and specificity travel unchanged from crowd to crowd. That is a
# first guess, and not a law. People who come to a hospital often have more advanced disease than people
# found by screening, and advanced disease is easier to detect.
#
# The Caracas records have more limits than that.
#
# - **They are one hospital's patients.** We cannot take their base rate for the public's, and so we
#   cannot take their precision or NPV either.
# - **The truth may be incomplete.** Some patients may never have had a biopsy. If those who tested
#   negative were simply recorded as biopsy negative, any misses among them were never found, and
#   sensitivity and NPV look better than they are. Nor do our counts say whether a positive biopsy
#   meant cancer.
# - **There are only 55 positives.** A few patients either way would move a sensitivity a long way.
#   Lesson 11 measures how far.

# %%
ex.cervical_claims.check(
    [
        "In these records, Schiller flagged more of the positive biopsies than cytology",
        "In these records, most patients whom cytology cleared have no positive biopsy",
    ]
)

# %% [markdown]
# ## In scikit-learn
#
# It has no function called specificity or NPV. But they are the recall and the precision *of the
# negative class*, so `pos_label=0` gets them. First we spell out the Schiller counts as two lists.

# %%
from sklearn.metrics import precision_score, recall_score

y_true = [1] * 48 + [1] * 7 + [0] * 26 + [0] * 777
y_pred = [1] * 48 + [0] * 7 + [1] * 26 + [0] * 777

print(f"sensitivity  {recall_score(y_true, y_pred):.3f}")
print(f"specificity  {recall_score(y_true, y_pred, pos_label=0):.3f}")
print(f"precision    {precision_score(y_true, y_pred):.3f}")
print(f"NPV          {precision_score(y_true, y_pred, pos_label=0):.3f}")

# %% [markdown]
# Ours are `ml.recall`, `ml.specificity`, `ml.precision` and `ml.npv`.
#
# ## Summary
#
# - Sensitivity and specificity start from the truth. Precision and NPV start from the result.
# - Precision and NPV depend on the base rate. When positives are rare, most of a good test's flags can be wrong.
# - To carry a test to a new crowd, picture 1,000 people, split them twice, and count.
#
# **Next:** [07 · ROC and precision-recall curves](07_curves.ipynb)
#
# *The three tests are counted from Cervical Cancer (Risk Factors), by K. Fernandes, J. Cardoso and
# J. Fernandes (2017), in the UCI Machine Learning Repository, under CC BY 4.0. Every other test and
# crowd in this lesson is invented.*

# %% tags=["claims"]
import math

assert all((c.positives, c.negatives) == (55, 803) for c in (tests | do_nothing).values())
assert ml.count_outcomes(y_true, y_pred) == schiller
assert recall_score(y_true, y_pred, pos_label=0) == ml.specificity(schiller)
assert precision_score(y_true, y_pred, pos_label=0) == ml.npv(schiller)
assert math.isclose(precision_at(0.8, 0.9, 0.01), ml.precision(thousand))
assert crowd.counts == thousand
assert {(ml.recall(c), ml.specificity(c), c.total) for c in crowds.values()} == {(0.8, 0.9, 1000)}
assert sorted(crowds.values(), key=ml.npv, reverse=True) == sorted(
    crowds.values(), key=ml.precision
)
assert all(len(set(map(metric, crowds.values()))) == 3 for metric in (ml.accuracy, ml.f1))
assert round(ml.precision(schiller), 2) == 0.65
assert (tests["cytology"].tp, tests["cytology"].tn, tests["cytology"].fn) == (18, 777, 37)
