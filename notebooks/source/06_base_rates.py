# %% [markdown]
# # 06 · Base rates
#
# One person in 100 has a certain disease. A test for it flags 80% of the people who are ill, and clears
# 90% of the people who are healthy. You feel well, you take the test, and it flags you. How likely is it
# that you are ill?
#
# **By the end you will be able to:**
#
# - use medicine's names for the metrics, and work out one new metric, NPV;
# - work out what a flag means, by counting an imagined crowd of people;
# - say what a model's precision will be in a place where positives are rarer or more common.
#
# *The ★ route takes about 45 minutes. “Going further” is optional.*

# %%
import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import base_rates as ex
from metricslab.explorers import BaseRateExplorer, charts

# %% [markdown]
# Make your guess now, without calculating. We will come back to it when you have a way to work it out.

# %%
ex.chance_of_being_ill.ask()

# %%
answer = 51 / (51 + 9)  # blank
ex.warm_up_specificity.check(answer)

# %% [markdown]
# ## Four questions about one test
#
# A medical test is a classifier. A positive result is a **flag**, and a negative result **clears** the
# patient.
#
# We begin with real records. A hospital in Caracas, Venezuela, recorded three tests for cervical cancer in
# 858 patients. It also recorded a result for **biopsy**, in which a small piece of tissue is examined. We
# will treat the biopsy as the truth. (These records are good for learning the arithmetic. They are no
# guide to anyone's health.)
#
# Here is the test called Hinselmann. The rows are the biopsy, and the columns are the test.

# %%
tests = datasets.cervical()
patients = ml.Story(items="patients", positives="biopsy positive", negatives="biopsy negative")
hinselmann = tests["Hinselmann"]
plots.confusion(hinselmann, story=patients)
# %% [markdown]
# The designer of a test starts from the truth, and reads along a **row**.
#
# - **How many of the positives does it flag?** It flagged 25 of the 55 patients with a positive biopsy.
#   That is 25/55, or {{0.455 = ml.recall(hinselmann)}}. You know this as recall. Medicine calls it
#   **sensitivity**, and so will this lesson.
# - **How many of the negatives does it clear?** It cleared 793 of the 803 patients with a negative
#   biopsy. That is 793/803, or {{0.988 = ml.specificity(hinselmann)}}. This is its **specificity**.
#
# A patient does not know which row she is in. She knows only her result, so she reads down a **column**.
#
# - **Can I believe a flag?** Of the 35 patients flagged, 25 had a positive biopsy. That is 25/35, or
#   {{0.714 = ml.precision(hinselmann)}}. You know this as precision. Medicine calls it the **positive
#   predictive value**, or PPV.
# - **Can I believe it when it clears me?** Of the 823 patients cleared, 793 had a negative biopsy. That
#   is 793/823, or {{0.964 = ml.npv(hinselmann)}}. This metric is new. It is the **negative predictive
#   value**, or **NPV**.
#
# $$\text{NPV} = \frac{\text{rightly cleared}}{\text{everyone cleared}} = \frac{TN}{TN + FN}$$
#
# Here is another of the tests, called Schiller.

# %%
schiller = tests["Schiller"]
plots.confusion(schiller, story=patients)
# %%
everyone_cleared = 777 + 7  # blank
answer = 777 / everyone_cleared  # blank
ex.schiller_npv.check(answer)

# %% [markdown]
# ## The base rate
#
# Of the 858 patients, 55 had a positive biopsy. That is 55/858, or
# {{0.064 = hinselmann.positives / hinselmann.total}}. The share of a group who really are positive is
# called the **base rate**. Medicine calls it the **prevalence**.
#
# The base rate gives us the baselines. Here is Hinselmann beside the two ways of doing nothing.
#
# | | Sensitivity | Specificity | Precision | NPV |
# |:--|--:|--:|--:|--:|
# | Hinselmann | {{0.455 = ml.recall(hinselmann)}} | {{0.988 = ml.specificity(hinselmann)}} | {{0.714 = ml.precision(hinselmann)}} | {{0.964 = ml.npv(hinselmann)}} |
# | Flag everyone | 1 | 0 | 55/858 = {{0.064 = 55 / 858}} | undefined: nobody is cleared |
# | Clear everyone | 0 | 1 | undefined: nobody is flagged | 803/858 = {{0.936 = 803 / 858}} |
#
# - The baseline for precision is the base rate. Hinselmann's precision is far above it.
# - The baseline for NPV is 1 minus the base rate. Hinselmann's NPV looks almost perfect, but clearing
#   everyone without a test already scores {{0.936 = 803 / 858}}.
#
# These names are easy to confuse. The next exercise also uses one from lesson 03.

# %%
ex.leaflet_specificity.check(["false positive rate", "97%"])

# %% [markdown] tags=["discussion"]
# Sensitivity and specificity both count what a test gets **right**, one for each row. So for both, higher
# is better. The false positive rate counts the errors among the healthy people. It is 1 minus the
# specificity.
#
# The other two options have names too. The share of ill people missed is the **false negative rate**. The
# share of flags that are wrong is the **false discovery rate**.

# %% [markdown]
# ## Count a crowd
#
# Often you have no confusion matrix. You are told only three percentages: the base rate, the sensitivity
# and the specificity. You want the precision, which is none of the three.
#
# The percentages are hard to combine, because each is a share of a different group. So turn them into
# people. Imagine a **crowd**: a large number of people who all take the test.
#
# Here is a worked example. At a clinic, the base rate of a disease is 10%. The test has a sensitivity of
# 80% and a specificity of 90%. Imagine a crowd of 1,000 patients.
#
# 1. **Split the crowd by the truth,** using the base rate. 10% of 1,000 is 1,000 × 10/100 = 100, so 100
#    people are ill. The other 900 are healthy.
# 2. **Split the ill people,** using the sensitivity. The test flags 80% of them: 100 × 80/100 = 80 right
#    flags. It misses the other 20.
# 3. **Split the healthy people,** using the specificity. The test *clears* 90% of them:
#    900 × 90/100 = 810. It flags the rest, so there are 900 − 810 = 90 false alarms.
# 4. **Look only at the people flagged.** There are 80 + 90 = 170, and 80 of them are ill. The precision is
#    80/170, or {{0.471 = ml.precision(ml.Counts(tp=80, fn=20, fp=90, tn=810))}}.
#
# You can draw the splits as a **tree**.
#
# ```text
# 1,000 people ─┬─ 100 ill ──────┬─  80 flagged   right flags (TP)
#               │                └─  20 cleared   misses (FN)
#               └─ 900 healthy ──┬─  90 flagged   false alarms (FP)
#                                └─ 810 cleared   rightly cleared (TN)
# ```
#
# The four ends of the tree are the four cells of a confusion matrix.

# %%
clinic = ml.Counts(tp=80, fn=20, fp=90, tn=810)
illness = ml.Story(
    items="people", positives="ill", negatives="healthy", tp="right flag", fn="illness missed"
)
plots.confusion(clinic, story=illness)
# %% [markdown]
# The size of the crowd is your choice. With 10,000 patients, every count would be ten times as large, and
# the precision would be the same. If a count is not a whole number, do not round it. Keep its decimals, or
# choose a larger crowd. Counts like these are also called **natural frequencies**.
#
# Now follow the same four steps for a town. Copy this tree onto paper, and fill in the gaps.
#
# ```text
# 5,000 people ─┬─ ____ ill ──────┬─ ____ flagged
#               │                 └─ ____ cleared
#               └─ ____ healthy ──┬─ ____ flagged
#                                 └─ ____ cleared
# ```

# %%
ill = 5000 * 4 / 100  # blank
healthy = 5000 - ill  # blank
rightly_cleared = healthy * 95 / 100  # blank
answer = healthy - rightly_cleared  # blank
ex.screening_false_alarms.check(answer)

# %%
answer = 180 / (180 + 240)  # blank
ex.screening_precision.check(answer)

# %% [markdown]
# ## Back to your own result
#
# Your test is the clinic's test: its sensitivity is 80% and its specificity is 90%. But you are not a
# patient at the clinic. Among people who feel well, as you do, the base rate is 1%. Here are the four
# steps in Python.

# %%
ill = 1000 * 1 / 100
healthy = 1000 - ill
right_flags = ill * 80 / 100
false_alarms = healthy - healthy * 90 / 100
round(right_flags / (right_flags + false_alarms), 3)

# %%
ex.chance_of_being_ill.reveal()

# %% [markdown] tags=["discussion"]
# ```text
# 1,000 people ─┬─  10 ill ──────┬─   8 flagged
#               │                └─   2 cleared
#               └─ 990 healthy ──┬─  99 flagged
#                                └─ 891 cleared
# ```
#
# The test flags only 10% of the healthy people. But there are so many healthy people that 10% of them is
# far more than all the ill people together.
#
# The test was still useful. Before it, your chance of being ill was 1 in 100. After the flag, it is about
# 1 in {{13 = 107 / 8}}. That is a good reason for a closer examination, but it is not a diagnosis.

# %% [markdown]
# These two questions sound alike, but they are about different groups.
#
# - What share of the *ill* people are flagged? That is the sensitivity.
# - What share of the *flagged* people are ill? That is the precision.
#
# You cannot get the precision from the test's sensitivity and specificity alone. You need the base rate
# too. Forgetting the base rate is such a common error that it has a name: the **base rate fallacy**.
#
# ## The same test in different crowds
#
# Give that same test to three crowds of 1,000 people. Only the base rate differs.
#
# | | Base rate 5% | Base rate 10% | Base rate 50% |
# |:--|--:|--:|--:|
# | Ill people flagged | 40 of 50 | 80 of 100 | 400 of 500 |
# | Healthy people cleared | 855 of 950 | 810 of 900 | 450 of 500 |
# | False alarms | 95 | 90 | 50 |
# | Misses | 10 | 20 | 100 |
# | **Sensitivity** | 40/50 = 0.8 | 80/100 = 0.8 | 400/500 = 0.8 |
# | **Specificity** | 855/950 = 0.9 | 810/900 = 0.9 | 450/500 = 0.9 |
# | **Precision** | 40/135 = {{0.296 = 40 / (40 + 95)}} | 80/170 = {{0.471 = ml.precision(clinic)}} | 400/450 = {{0.889 = 400 / (400 + 50)}} |
# | **NPV** | 855/865 = {{0.988 = 855 / (855 + 10)}} | 810/830 = {{0.976 = ml.npv(clinic)}} | 450/550 = {{0.818 = 450 / (450 + 100)}} |
#
# Sensitivity looks only at the ill people, and specificity looks only at the healthy people. So it does
# not matter to either of them how large the two groups are.
#
# Precision looks at the people flagged, who come from both groups. When more people are ill, there are
# more right flags and fewer false alarms, so precision rises. There are also more misses, so NPV falls.

# %%
ex.better_test_for_rare_disease.ask()

# %% [markdown]
# The explorer calls the base rate “prevalence”. Drag that slider first, and watch the tree change. Then
# put it back at 1%, and try each of the two improvements on its own.

# %%
crowd = BaseRateExplorer(
    sensitivity=0.8,
    specificity=0.9,
    prevalence=0.01,
    story=illness,
    goal=ex.rare_disease_precision,
)
crowd

# %%
answer = (0.8, 0.995, 0.01)  # blank
ex.rare_disease_precision.check(answer)

# %%
ex.better_test_for_rare_disease.reveal()

# %% [markdown] tags=["discussion"]
# Only 10 of the 1,000 people are ill, so no test can have more than 10 right flags. But each 1% of the
# 990 healthy people is about 10 false alarms. So when positives are rare, a high precision needs a
# specificity very near to 100%.
#
# This does not make sensitivity unimportant. Precision does not count misses, and the 2 ill people whom
# the test misses get no treatment.

# %% [markdown]
# ## Test data has a base rate too
#
# None of this is special to medicine. A precision that you measure on test data holds only for the base
# rate of that test data. To find the precision for a different base rate, first work out the sensitivity
# and the specificity. Then count a new crowd.
#
# Here is a worked example. A camera in a factory flags faulty parts. It was tested on 100 faulty parts and
# 100 good parts. It flagged 90 of the faulty parts and 20 of the good parts, so its precision was 90/110,
# or {{0.818 = 90 / 110}}. But in real use, only 1 part in 20 is faulty.
#
# | | In the test data | The rate to keep | In a crowd of 1,000 real parts |
# |:--|:--|:--|:--|
# | Faulty parts | 100 | | 1,000 / 20 = 50 |
# | Faulty parts flagged | 90 | sensitivity: 90/100 = 0.9 | 50 × 0.9 = 45 |
# | Good parts | 100 | | 1,000 − 50 = 950 |
# | Good parts cleared | 80 | specificity: 80/100 = 0.8 | 950 × 0.8 = 760 |
# | False alarms | 20 | | 950 − 760 = 190 |
# | Precision | 90 / (90 + 20) = {{0.818 = 90 / 110}} | | 45 / (45 + 190) = {{0.191 = 45 / 235}} |
#
# In real use, only about 1 flag in 5 will be right. That is better than the baseline of 1 in 20, but it is
# far below the precision on the test data.
#
# Now it is your turn. A colleague has built a detector that flags payments as fraud. She tested it on 500
# frauds and 500 honest payments.

# %%
payments = ml.Story(items="payments", positives="frauds", negatives="honest", tp="fraud caught")
her_test = ml.Counts(tp=350, fn=150, fp=20, tn=480)
plots.confusion(her_test, story=payments)
# %% [markdown]
# “It raised {{370 = her_test.flagged}} flags, and 350 of them were right,” she says. “So I have promised
# the fraud team a precision of {{0.95 = ml.precision(her_test)}}.”

# %%
answer = 35 / (35 + 398)  # blank
ex.balanced_test_set_precision.check(answer)

# %% [markdown]
# Whenever someone tells you a precision, ask what the base rate was. NPV, accuracy, F1 and MCC also change
# with the base rate. Balanced accuracy does not.
#
# This method assumes that the sensitivity and the specificity stay the same in the new crowd. That can be
# false if the cases are of a different *kind*: a test may find serious cases in a hospital more easily than
# mild cases among the public. The method also needs about 20 or more false alarms in the test data, and even
# then it is rough. It multiplies those few false alarms up to the size of the new crowd, and their luck with them.
# With very few, its estimate of precision can be far too high. So measure again on real cases when you can.
#
# ## In scikit-learn
#
# scikit-learn has no function called specificity or NPV. But specificity is the recall of the negative
# class, and NPV is the precision of the negative class. `pos_label=0` tells a function to treat class 0 as
# the positive class. Here are the Hinselmann counts, written as two lists.

# %%
from sklearn.metrics import precision_score, recall_score

y_true = [1] * 25 + [1] * 30 + [0] * 10 + [0] * 793
y_pred = [1] * 25 + [0] * 30 + [1] * 10 + [0] * 793

print("sensitivity", round(recall_score(y_true, y_pred), 3))
print("specificity", round(recall_score(y_true, y_pred, pos_label=0), 3))
print("precision  ", round(precision_score(y_true, y_pred), 3))
print("NPV        ", round(precision_score(y_true, y_pred, pos_label=0), 3))

# %% [markdown]
# Ours are `ml.recall`, `ml.specificity`, `ml.precision` and `ml.npv`.

# %% [markdown]
# ## Going further
#
# This part is optional. You can [skip to the summary](#Summary).
#
# ### Shares in place of counts
#
# The size of the crowd makes no difference to the precision. So we can leave the size out, and work with
# shares of the crowd. That needs two rules.
#
# **To take a share of a share, multiply.** At the clinic, 0.1 of the crowd is ill, and the test flags 0.8
# of those people. So the share of the whole crowd that is ill *and* flagged is 0.1 × 0.8 = {{0.08 = 80 / 1000}}.
# The tree agrees: 80 of the 1,000 people.
#
# **To get the rest of a group, subtract from 1.** If 0.1 of the crowd is ill, then 1 − 0.1 = 0.9 is healthy.
#
# Here is the clinic again, both ways.
#
# | | As a count, in 1,000 people | As a share of the crowd |
# |:--|:--|:--|
# | Ill | 100 | 0.1 |
# | Ill and flagged | 100 × 0.8 = 80 | 0.1 × 0.8 = {{0.08 = clinic.tp / 1000}} |
# | Healthy | 1,000 − 100 = 900 | 1 − 0.1 = 0.9 |
# | Healthy and flagged | 900 × (1 − 0.9) = 90 | 0.9 × (1 − 0.9) = {{0.09 = clinic.fp / 1000}} |
# | Precision | 80 / (80 + 90) = {{0.471 = ml.precision(clinic)}} | {{0.08}} / ({{0.08}} + {{0.09}}) = {{0.471 = ml.precision(clinic)}} |
#
# In the row “Healthy and flagged”, the 0.9 inside the brackets is the specificity. The test clears 0.9 of
# the healthy people, so it flags 1 − 0.9 of them.

# %%
healthy_share = 1 - 0.2  # blank
flagged_among_healthy = 1 - 0.7  # blank
answer = healthy_share * flagged_among_healthy  # blank
ex.share_wrongly_flagged.check(answer)

# %% [markdown]
# Now put all the steps into a function. As in the explorer, `prevalence` is the base rate.


# %%
def precision_at(sensitivity, specificity, prevalence):
    ill_and_flagged = prevalence * sensitivity
    healthy_and_flagged = (1 - prevalence) * (1 - specificity)  # blank
    return ill_and_flagged / (ill_and_flagged + healthy_and_flagged)  # blank


ex.write_precision_at.check(precision_at)

# %% [markdown]
# This calculation is known as **Bayes' rule**. If you forget the formula, you can always draw the tree.
#
# The next cell uses your function to draw the precision of the clinic's test at every base rate from 1% to
# 99%.

# %%
drawn_precision_at = ex.write_precision_at.use(precision_at)
base_rates = [percent / 100 for percent in range(1, 100)]
precisions = [drawn_precision_at(0.8, 0.9, rate) for rate in base_rates]
charts.plot(
    "Base rate",
    "Precision",
    lines={"the clinic's test": (base_rates, precisions)},
    dashed={"baseline: flag everyone": (base_rates, base_rates)},
)

# %% [markdown]
# With a correct function, the line is above the baseline at every base rate, and is steepest on the left.
# So when positives are rare, a small change in the base rate makes a large change in precision.
#
# ### Does the method work on real data?
#
# Let us check it. `datasets.census()` has 10,000 people from a census in the United States. The positives
# are the people with high incomes. For each person, we have the truth and a model's prediction.
#
# We will do what your colleague did, and make test data from 300 positives and 300 negatives. The other
# 9,400 people will stand for real use. First, we put the model's predictions into one list for each class,
# and find the base rate among those 9,400.

# %%
census = datasets.census()
positives = [p for t, p in zip(census.y_true, census.y_pred) if t == 1]
negatives = [p for t, p in zip(census.y_true, census.y_pred) if t == 0]
real_base_rate = (len(positives) - 300) / 9400
round(real_base_rate, 3)

# %% [markdown]
# One choice of test data could be lucky, so we repeat the experiment 200 times. `random.shuffle` puts a list
# into a random order. Then `[:300]` takes the first 300 items as test data, and `[300:]` takes the rest. A
# flag is a 1, so `sum` counts the flags. The loop's counter is not used, so it is named `_`.

# %%
import random

random.seed(0)
on_test_data, estimated, in_real_use = [], [], []
for _ in range(200):
    random.shuffle(positives)
    random.shuffle(negatives)
    tp, fp = sum(positives[:300]), sum(negatives[:300])
    on_test_data.append(tp / (tp + fp))
    estimated.append(drawn_precision_at(tp / 300, (300 - fp) / 300, real_base_rate))
    tp, fp = sum(positives[300:]), sum(negatives[300:])
    in_real_use.append(tp / (tp + fp))

# %% [markdown]
# In the picture, each row shows the 200 repeats. A taller bar stands for more of them.

# %%
repeats = {"on the test data": on_test_data, "estimated": estimated, "in real use": in_real_use}
charts.histograms(repeats, "Precision", intervals={"baseline in real use": real_base_rate})

# %% [markdown]
# The precision in real use is about {{0.71 = sum(in_real_use) / 200}}. The precision on the test data was
# too high in all 200 repeats, with a mean of {{0.89 = sum(on_test_data) / 200}}. The estimates have a mean of
# {{0.71 = sum(estimated) / 200}}, so here the method is right on average.
#
# But single estimates ran from {{0.59 = min(estimated)}} to {{0.83 = max(estimated)}}. The test data has only
# about 20 false alarms, so a few more or fewer make a large difference. Lesson 11 shows how to measure this
# kind of doubt.
#
# ### A useless test
#
# A test is **useless** if it flags the same share of the ill people as of the healthy people. Its result
# then tells you nothing about who is ill. In the words of lesson 05, it is no better than chance.
#
# For example, take a crowd of 1,000 people with a base rate of 20%, and flag 30% of them at random.
#
# | | People | Flagged | Cleared | Rate |
# |:--|--:|--:|--:|:--|
# | Ill | 200 | 60 | 140 | sensitivity: 60/200 = 0.3 |
# | Healthy | 800 | 240 | 560 | specificity: 560/800 = 0.7 |
#
# This test clears 140 + 560 = 700 people, and 560 of them are healthy. Its NPV is 560/700 = 0.8. Written as
# `(sensitivity, specificity, prevalence)`, the example is `(0.3, 0.7, 0.2)`.

# %%
answer = (0.5, 0.5, 0.005)  # blank
ex.useless_but_reassuring.check(answer)

# %% [markdown] tags=["discussion"]
# A useless test clears the same share of both groups. So the people whom it clears are a mix of ill and
# healthy in the same proportions as the whole crowd. Its NPV is therefore 1 minus the base rate, which is
# exactly the baseline. When a disease is rare, even a useless test has a high NPV.

# %% [markdown]
# ### What can the hospital's records tell you?
#
# Here are all three tests. Cytology is also called the smear test.
#
# | Test | TP | FN | FP | TN |
# |:--|--:|--:|--:|--:|
# | Hinselmann | 25 | 30 | 10 | 793 |
# | Schiller | 48 | 7 | 26 | 777 |
# | Cytology | 18 | 37 | 26 | 777 |
#
# Before you draw a conclusion from any data, ask where the data came from.
#
# - **Who is in it?** These 858 people were patients of one hospital.
# - **How was the truth found?** Some patients may never have had a biopsy, and may simply be recorded as
#   biopsy negative. Any misses among them were never found. Our counts also do not say whether a positive
#   biopsy meant cancer.
# - **How many positives are there?** There are only 55. One more miss would lower a sensitivity by 1/55,
#   which is about {{0.02 = 1 / 55}}.

# %%
ex.cervical_claims.check(
    [
        "Schiller missed fewer positive biopsies than cytology did",
        "Most patients whom cytology cleared are recorded as biopsy negative",
    ]
)

# %% [markdown] tags=["discussion"]
# The records support statements about these patients and their recorded biopsies. They cannot give a
# precision for other people, whose base rate may be very different. They cannot give a test's sensitivity
# for cancer in general either. These patients may not be typical, and a positive biopsy may not mean cancer.

# %% [markdown]
# ## Summary
#
# - Sensitivity (recall) and specificity start from the truth. Precision and NPV start from the test's result.
# - The base rate, or prevalence, is the share who really are positive. When it falls, the same test has a
#   lower precision and a higher NPV.
# - To find the precision for a new base rate, imagine a crowd. Split it by the truth, split each part by the
#   test's result, and then look only at the flags.

# %% [markdown] tags=["own-words"]
# A company sells a system that flags shoplifters from a shop's cameras. It says: “We tested it on 200
# shoplifters and 200 honest customers, and 9 of every 10 flags were right.” A shop manager wants to stop
# everyone whom the system flags. What do you tell the manager, in two or three sentences?

# %% [markdown] tags=["model-answer"]
# Half of the people in that test were shoplifters, but in your shop very few customers are, so the precision
# will be much lower. Suppose that the system flags 90% of shoplifters and 10% of honest customers, and that
# 20 of your 10,000 customers steal. Then it flags 18 shoplifters and 998 honest customers, so only about
# {{2% = 18 / (18 + 998)}} of the people whom you stop will be shoplifters.

# %% [markdown]
# **Next:** [[next]]
#
# *The three tests are counted from Cervical Cancer (Risk Factors), by K. Fernandes, J. Cardoso and
# J. Fernandes (2017). The census is Adult, by B. Becker and R. Kohavi (1996), and its model is ours. Both are
# in the UCI Machine Learning Repository, under CC BY 4.0. Every other test and crowd in this lesson is
# invented.*

# %% tags=["claims"]
import math
from itertools import pairwise

from metricslab.exercises.shared.prevalence import Screening

assert {name: (c.tp, c.fn, c.fp, c.tn) for name, c in tests.items()} == {
    "Hinselmann": (25, 30, 10, 793),
    "Schiller": (48, 7, 26, 777),
    "cytology": (18, 37, 26, 777),
}
assert ml.count_outcomes(y_true, y_pred) == hinselmann
assert recall_score(y_true, y_pred, pos_label=0) == ml.specificity(hinselmann)
assert precision_score(y_true, y_pred, pos_label=0) == ml.npv(hinselmann)
assert math.isnan(ml.npv(y_true, [1] * 858))
assert math.isnan(ml.precision(y_true, [0] * 858))
assert round(ml.precision(schiller), 2) == 0.65

# Each crowd that is counted in the text, or in a prediction's outcome.
for screening, cells in {
    Screening(0.8, 0.9, 0.01, 1000): (8, 2, 99, 891),
    Screening(1, 0.9, 0.01, 1000): (10, 0, 99, 891),
    Screening(0.8, 0.95, 0.01, 1000): (8, 2, 49.5, 940.5),
    Screening(0.8, 0.9, 0.05, 1000): (40, 10, 95, 855),
    Screening(0.8, 0.9, 0.1, 1000): (80, 20, 90, 810),
    Screening(0.8, 0.9, 0.5, 1000): (400, 100, 50, 450),
    Screening(0.9, 0.8, 0.05, 1000): (45, 5, 190, 760),
    Screening(0.3, 0.7, 0.2, 1000): (60, 140, 240, 560),
    Screening(0.9, 0.9, 0.002, 10000): (18, 2, 998, 8982),
}.items():
    c = screening.counts
    assert tuple(round(count, 6) for count in (c.tp, c.fn, c.fp, c.tn)) == cells
assert (crowd.counts.tp, crowd.counts.fp) == (right_flags, false_alarms) == (8, 99)
three_tests = [(0.8, 0.9), (1, 0.9), (0.8, 0.95)]
assert [round(precision_at(*rates, 0.01), 3) for rates in three_tests] == [0.075, 0.092, 0.139]
crowds = [Screening(0.8, 0.9, rate).counts for rate in (0.05, 0.1, 0.5)]
for metric, values in [(ml.accuracy, 3), (ml.f1, 3), (ml.mcc, 3), (ml.balanced_accuracy, 1)]:
    assert len({round(metric(c), 6) for c in crowds}) == values
# At a specificity of 0.995, 300 negatives often give no false alarm, and so an estimate of 1.
assert 0.995**300 > 0.2
assert precision_at(0.8, 1, 0.01) == 1 > precision_at(0.8, 0.995, 0.01) + 0.3

assert all(precision > rate for precision, rate in zip(precisions, base_rates))
slopes = [after - before for before, after in pairwise(precisions)]
assert slopes == sorted(slopes, reverse=True)
assert len(positives) + len(negatives) == 10000
assert all(tested > real for tested, real in zip(on_test_data, in_real_use))
assert abs(sum(estimated) - sum(in_real_use)) / 200 < 0.01
assert round(300 * sum(negatives) / len(negatives), -1) == 20
