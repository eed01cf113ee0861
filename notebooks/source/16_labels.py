# %% [markdown]
# # 16 · When the labels come from people or a model
#
# You make a word game for children, and a supplier sends you thousands of words for it. What share of
# them are unpleasant, like “misery”?
#
# Until now, every item came with a true label. Here, someone must make the labels. You can ask people,
# but they are slow and they disagree. You can ask a language model, but it makes errors.
#
# **By the end you will be able to:**
#
# - measure how well two people agree, and say how their disagreement limits a model's score;
# - test a language model's labels against people's labels;
# - correct the rate that the model reports, and give an interval for it.
#
# *The ★ route takes about 55 minutes. “Going further” is optional.*

# %%
import matplotlib.pyplot as plt
import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import labels as ex
from metricslab.explorers import JudgeExplorer, charts

# %%
answer = 1800 * 0.03  # blank
ex.warm_up_filter_false_alarms.check(answer)

# %% [markdown]
# ## People disagree
#
# A person who labels items is a **rater**. Our data has {{3,000 = len(datasets.words())}} real English words. Ten
# raters gave each word a rating, from −4 (extremely negative) to 4 (extremely positive). Here are the
# first words, with one row of ratings for each.

# %%
words = datasets.words()
for word, ratings in zip(words.examples[:7], words.ratings):
    print(word.ljust(14), ratings)

# %% [markdown]
# Our question is: “Is this word unpleasant?” We count a rating below 0 as a vote for yes. So “misery”
# has {{10 = (words.ratings[6] < 0).sum()}} votes for yes, and “anxieties” has
# {{6 = (words.ratings[4] < 0).sum()}}.
#
# `votes` below is True for each yes. `sum(axis=1)` adds along each row, which counts each word's votes.

# %%
votes = words.ratings < 0
yes_votes = votes.sum(axis=1)

_, ax = plt.subplots(figsize=(6, 2.6))
ax.bar(range(11), np.bincount(yes_votes))  # how many words have 0 votes, 1 vote, and so on
ax.set(xlabel="Raters who said yes, out of 10", xticks=range(11), ylabel="Words")
plt.show()

# %% [markdown]
# The two outer bars are the words on which all ten raters agree. On the other
# {{40% = np.mean((yes_votes > 0) & (yes_votes < 10))}} of the words, they do not.
#
# ## How well do two raters agree?
#
# Start with a small, invented example. Ana and Ben each label the same 100 words.
#
# |              | Ben: yes | Ben: no | Total |
# | ------------ | -------- | ------- | ----- |
# | **Ana: yes** | 7        | 13      | 20    |
# | **Ana: no**  | 3        | 77      | 80    |
# | **Total**    | 10       | 90      | 100   |
#
# Both say yes to 7 words, and both say no to 77. So they agree on 84 of the 100 words:
# 84/100 = {{0.84}}. This share is their **raw agreement**.
#
# That sounds good, but it needs a baseline. Suppose that Ben does not read the words. He says yes to 10%
# of them, picked at random, and no to the other 90%. How often would he agree with Ana?
#
# 1. Ana says yes to 20 words. Ben would say yes to 10% of those: 20 × 0.1 = 2.
# 2. Ana says no to 80 words. Ben would say no to 90% of those: 80 × 0.9 = 72.
# 3. In all, they would agree on 2 + 72 = 74 words.
#
# This is their **chance agreement**. You can give it as a count, 74, or as a share, {{0.74}}. It is high
# because both raters usually say no.

# %%
both_yes = 60 * (40 / 200)
both_no = 140 * (160 / 200)  # blank
answer = both_yes + both_no  # blank
ex.review_chance_agreements.check(answer)

# %% [markdown]
# Now compare Ana and Ben with that baseline.
#
# |                   | Words agreed on | Above chance  |
# | ----------------- | --------------- | ------------- |
# | Chance agreement  | 74              | 0             |
# | Ana and Ben       | 84              | 84 − 74 = 10  |
# | Perfect agreement | 100             | 100 − 74 = 26 |
#
# They get 10 of the 26 agreements that are possible above chance: 10/26 = {{0.385}}. This share is
# called **kappa**, or Cohen's kappa.
#
# $$\text{kappa} = \frac{\text{agreements} - \text{chance agreements}}{\text{all items} - \text{chance agreements}}$$
#
# Kappa is 1 for perfect agreement, 0 for chance agreement, and below 0 for less than that. So Ana and Ben
# agree much less well than {{0.84}} suggested.

# %%
answer = (41 - 27) / (50 - 27)  # blank
ex.photo_kappa.check(answer)

# %% [markdown]
# Back to the real words. Different words had different raters, so a column of `votes` is not one person.
# We pick two of each word's ten raters at random, and call them A and B. `rng.permuted` shuffles each row,
# and then `[:, 0]` and `[:, 1]` take the first two columns.

# %%
rng = np.random.default_rng(0)
shuffled = rng.permuted(votes, axis=1)
rater_a, rater_b = shuffled[:, 0], shuffled[:, 1]
print(f"raw agreement {np.mean(rater_a == rater_b):.3f}")
print(f"kappa         {ml.cohen_kappa(rater_a, rater_b):.3f}")

# %% [markdown]
# About half of these votes are yes, so chance agreement is about 0.5. The raters are well above that.
# Report both numbers, and the share of yes too, because kappa changes with that share.
#
# ## The highest score that a model can get
#
# Suppose that each test label comes from one rater, picked at random. A model sees the word, but it
# cannot know which rater was picked. The best that it can do is to give the more common answer.
#
# | Words | What raters say       | The best answer | Labels that it matches |
# | ----- | --------------------- | --------------- | ---------------------- |
# | 50    | All say no            | no              | 50                     |
# | 50    | 8 raters in 10 say yes | yes            | 50 × 0.8 = 40          |
#
# The best model matches 90 of the 100 labels: 90/100 = 0.9. This is the **ceiling**: the highest accuracy
# that any model can expect against these labels.

# %%
answer = (120 + 60 * 0.75 + 20 * 0.5) / 200  # blank
ex.comment_ceiling.check(answer)

# %% [markdown]
# People often say that a model cannot score above the raters' raw agreement. We can test that. Let the
# majority of the other nine raters act as a model, and score it against rater A. `[:, 1:]` takes every
# column except the first.
#
# We also find the ceiling, as in the table. `np.maximum` takes the larger of each word's yes votes and no
# votes, which is how many of its ten raters the best answer matches. This ceiling is a little too high for a new
# rater, because the same ten votes choose the answer and score it.

# %%
majority_of_nine = shuffled[:, 1:].sum(axis=1) >= 5
larger_side = np.maximum(yes_votes, 10 - yes_votes)

print(f"always no, against rater A          {np.mean(rater_a == 0):.3f}")
print(f"rater B, against rater A            {np.mean(rater_b == rater_a):.3f}")
print(f"majority of nine, against rater A   {np.mean(majority_of_nine == rater_a):.3f}")
print(f"ceiling, for these ratings          {np.mean(larger_side / 10):.3f}")

# %% [markdown]
# The majority scores above the raw agreement. Two raters disagree when only one of them gives the unusual answer,
# and that can be *either* of them. The best model is wrong only when the rater who made the label gives it.
# Take a word on which 8 raters in 10 say yes. The best model says yes, and is wrong 20% of the time. Two raters
# disagree if the first says no and the second yes, or the other way round. That is 0.2 × 0.8 + 0.8 × 0.2, or 32% of the time.
#
# So disagreement puts the ceiling below 1, but **raw agreement is not the ceiling**. To raise the
# ceiling, let several raters vote on each label. From here on, a word counts as unpleasant if more
# than five of its ten raters said yes. Those labels are in `words.y_true`, and we treat them as the truth.
# Unpleasant words are the positive class, because they are what we look for.
#
# ## A language model as the judge
#
# A language model that labels items for you is called a **judge**, and its label is a **verdict**. We
# gave a small model, FLAN-T5 base, this question for each word:
#
# > Does the word "misery" have a negative meaning? Answer yes or no.
#
# `words.scores` holds the model's probability of answering yes, so a score of 0.5 or more is a yes. The
# scores are saved, and you do not need to download the model.

# %%
ex.judge_first_answers.ask()

# %%
print(f"answered yes: {np.mean(words.scores >= 0.5):.1%}")

# %%
ex.judge_first_answers.reveal()

# %% [markdown]
# **A judge is a classifier**, so you can choose its threshold, as in lesson 04. We chose {{0.14}}, which
# had the best accuracy on 200 extra words, which are not among our 3,000.
# The verdicts at that threshold are in `words.y_pred`.
#
# To test a judge, you need a **check set**: items, picked at random, that both people and the judge have
# labelled. Do not use the items on which you chose the question or the threshold. Our words are in random
# order, so the first 400 can be the check set.

# %%
check = ml.count_outcomes(words.y_true[:400], words.y_pred[:400])
plots.confusion(check, story=words.story)
# %% [markdown]
# - The judge flags {{212 = check.tp}} of the {{225 = check.positives}} unpleasant words. Its recall is
#   212/225, or {{0.942 = ml.recall(check)}}.
# - It clears {{133 = check.tn}} of the {{175 = check.negatives}} other words. Its specificity is 133/175, or
#   {{0.76 = ml.specificity(check)}}. So its false positive rate is {{0.24 = ml.false_positive_rate(check)}}.
#
# A judge that guessed would flag the same share of both kinds of word. This one does much better, but it
# raises many false alarms.

# %%
ex.only_flags_labelled.check("Precision")

# %% [markdown]
# ## The rate that a judge reports
#
# Often you want only one number from a judge: what share of the items are bad? The share that it flags is
# the **reported rate**. The share that people would call bad is the **true rate**.
#
# Take an invented judge of a chatbot's answers, with a recall of 70% and a specificity of 94%. It reads
# 10,000 answers, and the true rate is 3%.
#
# 1. There are 300 bad answers. It flags 70% of them: 300 × 0.7 = 210.
# 2. There are 9,700 good answers. It flags 6% of them: 9,700 × {{0.06}} = 582.
# 3. It flags 210 + 582 = 792 answers. The reported rate is 792/10,000, or {{7.9% = 792 / 10_000}}.
#
# That is more than twice the true rate.

# %%
ex.report_as_true_rate_rises.ask()

# %% [markdown]
# Drag the true rate from one end to the other. The solid line is what this judge reports. The dashed
# line is what a perfect judge would report.

# %%
chatbot = ml.Story(items="answers", positives="bad answers", negatives="good answers")
judge = JudgeExplorer(
    true_rate=0.03,
    recall=0.7,
    specificity=0.94,
    story=chatbot,
    goal=ex.right_rate_poor_judge,
)
judge

# %%
ex.report_as_true_rate_rises.reveal()

# %%
answer = (0.4, 0.7, 0.8)  # blank
ex.right_rate_poor_judge.check(answer)

# %% [markdown]
# ## Correct the rate
#
# At work you know the reported rate, and you want the true rate. Take the same judge, with a recall of
# 70% and a false positive rate of 6%. Ask what it would do in the two extreme cases.
#
# | The 10,000 answers | Flags                   | Flags above 600     |
# | ------------------ | ----------------------- | ------------------- |
# | None is bad        | 6% of them, or 600      | 0                   |
# | Our answers        | 792                     | 792 − 600 = 192     |
# | All are bad        | 70% of them, or 7,000   | 7,000 − 600 = 6,400 |
#
# Going from no bad answers to all bad answers adds 6,400 flags. Each 1% of bad answers adds the same number, which
# is why the line in the explorer is straight. Our answers have 192 of those 6,400 extra flags. So the
# share of bad answers is 192/6,400 = {{0.03}}. That is the 3% that we started with.
#
# This estimate of the true rate is the **corrected rate**. The same calculation works with shares:
#
# $$\text{corrected rate} = \frac{\text{reported rate} - \text{false positive rate}}{\text{recall} - \text{false positive rate}} = \frac{0.0792 - 0.06}{0.70 - 0.06} = 0.03$$
#
# In medicine it is called the Rogan–Gladen estimate. It needs a judge whose recall is clearly above its
# false positive rate. Otherwise you divide by almost 0.

# %%
judge_recall = 30 / 40
judge_false_positive_rate = 16 / 160  # blank
answer = (0.22 - judge_false_positive_rate) / (judge_recall - judge_false_positive_rate)  # blank
ex.summary_corrected_rate.check(answer)

# %% [markdown]
# By luck, a judge can flag fewer items than its false positive rate predicts. The formula then gives a
# number below 0, and we report 0. In the same way, we report 1 for a number above 1. In Python,
# `max(a, b)` gives the larger of two numbers, and `min(a, b)` gives the smaller.


# %%
def corrected_rate(reported, recall, specificity):
    false_positive_rate = 1 - specificity  # solution
    rate = (reported - false_positive_rate) / (recall - false_positive_rate)  # solution
    return min(max(rate, 0), 1)  # blank


ex.write_corrected_rate.check(corrected_rate)

# %% [markdown]
# Now try it on the real judge. We act as the supplier, and make a **batch** of 1,000 new words from
# outside the check set. We choose the supplier's true rate, so we can see whether the correction finds it.
#
# `rng.binomial(size, true_rate)` draws how many of the words are unpleasant. `rng.choice` then picks that
# many unpleasant words, with no repeats, and fills the batch with other words. The function returns how many
# words of the batch the judge flags.


# %%
def flags_in_a_batch(rows, true_rate, size=1000):
    truth, verdicts = words.y_true[rows], words.y_pred[rows]
    how_many = rng.binomial(size, true_rate)
    unpleasant = rng.choice(verdicts[truth == 1], how_many, replace=False)
    others = rng.choice(verdicts[truth == 0], size - how_many, replace=False)
    return unpleasant.sum() + others.sum()


# %%
new_rows = np.arange(400, 3000)  # the row numbers outside the check set

true_rates = np.arange(11) / 10
reported = [flags_in_a_batch(new_rows, rate) / 1000 for rate in true_rates]

# %%
correct = ex.write_corrected_rate.use(corrected_rate)
corrected = [correct(rate, ml.recall(check), ml.specificity(check)) for rate in reported]
charts.plot(
    "True rate",
    "Estimate",
    dots={"reported rate": (true_rates, reported), "corrected rate": (true_rates, corrected)},
    dashed={"a perfect judge": ([0, 1], [0, 1])},
)

# %% [markdown]
# With a working function, the corrected rates lie near the dashed line. They are not exactly on it, so
# we need an interval.
#
# ## An interval that includes the judge
#
# The formula takes three shares, and each was measured on a sample. The reported rate comes from the
# batch. Recall and the false positive rate come from the check set.
#
# The bootstrap of lesson 11 can include all three. To redraw a share such as 212 of 225, we pick 225 of
# those words at random, with repeats allowed, and count the flags again. `rng.binomial` does this in one
# step, and here it does it 1,000 times.


# %%
def redraw(flagged, size):
    return rng.binomial(size, flagged / size, 1000) / size


redraw(212, 225)[:5].round(3)

# %% [markdown]
# Take one redraw of each share, and work out the corrected rate. For example, a reported rate of 0.4, a
# recall of 0.9 and a false positive rate of 0.2 give (0.4 − 0.2) / (0.9 − 0.2) = {{0.286}}.
#
# With arrays, numpy does that for all 1,000 redraws at once. `clip` keeps the results within 0 to 1, and
# `np.quantile` finds the ends of their middle 95%.


# %%
def middle_95(reports, recalls, alarms):
    rates = (reports - alarms) / (recalls - alarms)
    return np.quantile(rates.clip(0, 1), [0.025, 0.975])


def corrected_interval(flagged, size, check):
    reports = redraw(flagged, size)
    recalls = redraw(check.tp, check.positives)
    alarms = redraw(check.fp, check.negatives)  # false positive rates
    return middle_95(reports, recalls, alarms)


# %%
flagged = flags_in_a_batch(new_rows, true_rate=0.2)
low, high = corrected_interval(flagged, 1000, check)
print(f"reported rate {flagged / 1000:.2f}, interval for the true rate {low:.2f} to {high:.2f}")

# %% [markdown]
# This supplier's true rate is 0.2. But one batch cannot show that a method works. We need its
# **coverage**: the share of many tries in which the interval holds the supplier's true rate.

# %%
ex.batch_only_coverage.ask()

# %% [markdown]
# We split the words 500 times, with a new check set and a new batch each time. `rng.permutation` puts the
# row numbers in a new random order. We compare four methods. The last is a baseline with no judge at all:
# people label 400 of the supplier's words. Where there is only one share, we use its Wilson interval.

# %%
rng = np.random.default_rng(0)
tries = []
for _ in range(500):
    rows = rng.permutation(3000)
    c = ml.count_outcomes(words.y_true[rows[:400]], words.y_pred[rows[:400]])
    flags = flags_in_a_batch(rows[400:], true_rate=0.2)
    not_corrected = ml.wilson_interval(flags, 1000)
    batch_only = middle_95(redraw(flags, 1000), c.tp / c.positives, c.fp / c.negatives)
    all_three = corrected_interval(flags, 1000, c)
    people_only = ml.wilson_interval(rng.binomial(400, 0.2), 400)
    tries.append([not_corrected, batch_only, all_three, people_only])

# %%
methods = ["not corrected", "only the batch redrawn", "all three redrawn", "people only"]
coverage, width = {}, {}
for i, method in enumerate(methods):
    intervals = [one_try[i] for one_try in tries]
    coverage[method] = np.mean([low <= 0.2 <= high for low, high in intervals])
    width[method] = np.mean([high - low for low, high in intervals])
    print(f"{method:24} coverage {coverage[method]:4.0%}   mean width {width[method]:.2f}")

# %%
ex.batch_only_coverage.reveal()

# %% [markdown]
# With all three shares redrawn, coverage is close to the 95% that we
# promise. The interval with no correction is narrow, but it is around the wrong number.
#
# Look at the last row too. With the same 400 labels from people and no judge, the interval is about half as
# wide, because this judge makes many errors. A much better judge, on a large batch, can give the narrower interval.
# **If you need one rate for one batch, start by asking people to label a random sample of it.** The correction
# is most useful when one check set can serve many batches, with no new labels for each.
#
# It has two limits:
#
# - **The judge must have the same recall and specificity on the batch as on the check set.** Our batches
#   were made so that it does. Check it again when the model, the question or the kind of item changes.
# - **The check set must show enough of the judge's errors.** If it has no false alarms, or no misses,
#   every redraw has none either, and the interval can be much too narrow.

# %%
ex.narrow_the_interval.check("Have people label 300 more answers")

# %% [markdown]
# ## In scikit-learn
#
# `cohen_kappa_score` takes two raters' labels, in either order. Specificity is the recall of class 0.
# For the corrected rate, keep your own function.

# %%
from sklearn.metrics import cohen_kappa_score, recall_score

people, verdicts = words.y_true[:400], words.y_pred[:400]
print(f"kappa of two raters   {cohen_kappa_score(rater_a, rater_b):.3f}")
print(f"judge's recall        {recall_score(people, verdicts):.3f}")
print(f"judge's specificity   {recall_score(people, verdicts, pos_label=0):.3f}")

# %% [markdown]
# ## Going further
#
# This part is optional. You can [skip to the summary](#Summary).
#
# ### When the batch is not like the check set
#
# The words that are not unpleasant are of two kinds. Some are clearly pleasant, with a mean rating of 1 or
# more. The rest are nearer to neutral. Does the judge treat them alike? In the code, `&` means “and”, and
# `~` means “not”.

# %%
pleasant = words.ratings.mean(axis=1) >= 1
other = words.y_true == 0
print(f"false positive rate, pleasant words   {words.y_pred[other & pleasant].mean():.2f}")
print(f"false positive rate, neutral words    {words.y_pred[other & ~pleasant].mean():.2f}")

# %% [markdown]
# It does not. Now suppose that a new supplier sends no neutral words. Its true rate is still 0.2, and we
# still use check sets with every kind of word. Here are 200 splits, with batches of 500 words.

# %%
rng = np.random.default_rng(0)
intervals = []
for _ in range(200):
    rows = rng.permutation(3000)
    c = ml.count_outcomes(words.y_true[rows[:400]], words.y_pred[rows[:400]])
    rest = rows[400:]
    neutral = other[rest] & ~pleasant[rest]
    flags = flags_in_a_batch(rest[~neutral], true_rate=0.2, size=500)
    intervals.append(corrected_interval(flags, 500, c))

mean_low, mean_high = np.mean(intervals, axis=0)
new_coverage = np.mean([low <= 0.2 <= high for low, high in intervals])
print(f"coverage {new_coverage:.0%}, mean interval {mean_low:.2f} to {mean_high:.2f}")

# %% [markdown]
# Coverage has fallen to {{4% = new_coverage}}. This batch has fewer false alarms than the check set
# predicts. So the formula takes away too many flags, and some of those were right. The interval gives no
# warning, because it includes only the luck of the samples.

# %%
ex.longer_answers.check(["too high", "too high"])

# %% [markdown]
# ### Comparing two versions
#
# You may hope that a judge's errors cancel when you compare two chatbots. Take the judge with a recall of
# 70% and a false positive rate of 6% again, and 10,000 answers from each version.
#
# | Version | True rate | Right flags | False alarms | Reported rate |
# | ------- | --------- | ----------- | ------------ | ------------- |
# | Old     | 20%       | 1,400       | 480          | {{18.8% = (2000 * 0.7 + 8000 * 0.06) / 10_000}} |
# | New     | 10%       | 700         | 540          | {{12.4% = (1000 * 0.7 + 9000 * 0.06) / 10_000}} |
#
# The true rate fell by 0.1, but the reported rate fell by only {{0.188}} − {{0.124}} = {{0.064}}. The judge
# multiplies each change by its recall minus its false positive rate, here 0.7 − {{0.06}} = {{0.64}}. To get
# the true change back, divide: {{0.064}} / {{0.64}} = 0.1.
#
# So, apart from luck, the judge shows which version is better, but it makes the difference look smaller.
# Even that holds only if it has the same recall and specificity on both versions.

# %%
answer = (0.31 - 0.22) / (0.65 - 0.15)  # blank
ex.true_fall_in_bad_answers.check(answer)

# %% [markdown]
# ## Summary
#
# - Raters disagree. Report their raw agreement and their kappa, which counts only agreement above chance.
# - Disagreement puts a ceiling on a model's accuracy. That ceiling can be above the raw agreement.
# - A judge is a classifier. Test it against people on a check set.
# - Correct the rate that a judge reports, and redraw all three shares for its interval.
# - The correction holds only while the judge makes errors as it did on the check set.

# %% [markdown] tags=["own-words"]
# A colleague says: “A language model read a million of our chatbot's answers and flagged 8%. With so many
# answers, we can be sure that 8% are bad.” What do you tell them, in two or three sentences?

# %% [markdown] tags=["model-answer"]
# The 8% includes the judge's false alarms and leaves out its misses, and reading more answers does not
# remove those errors. People should label a random sample of the answers, which estimates the true rate
# directly and also measures the judge's recall and specificity. For later batches of the same kind, we can
# then correct the judge's rate, with an interval that includes the doubt about the judge.

# %% [markdown]
# **Next:** [[next]]
#
# *The ratings were made by the raters of the VADER lexicon: C.J. Hutto and Eric Gilbert, “VADER: A
# Parsimonious Rule-based Model for Sentiment Analysis of Social Media Text” (2014), MIT licence. Its authors
# trained the raters and dropped the words with the most spread ratings, so your own raters may agree less.
# The scores and verdicts are model-labelled, by Google's FLAN-T5 base. The word game, the suppliers, the
# chatbots and the named raters are invented.*

# %% tags=["claims"]
_good_judge = ml.Counts(tp=190, fn=10, fp=10, tn=190)  # it flags 23% when the true rate is 20%
assert np.ptp(corrected_interval(2300, 10_000, _good_judge)) < np.ptp(ml.wilson_interval(80, 400))
assert (words.examples[4], words.examples[6]) == ("anxieties", "misery")
assert round(ml.cohen_kappa(ml.ConfusionMatrix([[7, 13], [3, 77]], ["yes", "no"])), 3) == 0.385
assert abs(votes.mean() - 0.5) < 0.02
assert abs(words.y_true.mean() - 0.5) < 0.02
assert (words.y_true == (yes_votes > 5)).all()
assert (words.y_pred == (words.scores >= 0.14)).all()
assert np.mean(words.scores >= 0.5) < 0.02
assert words.scores[6] < 0.5

agreement = np.mean(rater_a == rater_b)
assert agreement + 0.02 < np.mean(majority_of_nine == rater_a) < np.mean(larger_side / 10) < 1
vote_a, vote_b = shuffled[:, :5].sum(axis=1) > 2, shuffled[:, 5:].sum(axis=1) > 2
assert np.mean(vote_a == vote_b) > np.mean(larger_side / 10)
assert cohen_kappa_score(rater_b, rater_a) == cohen_kappa_score(rater_a, rater_b)
assert recall_score(people, verdicts, pos_label=0) == ml.specificity(check)

for percent in range(101):
    counts = JudgeExplorer(true_rate=percent / 100, recall=0.7, specificity=0.94).counts
    assert (counts.flagged < counts.positives) == (percent >= 17)
assert np.abs(np.array(corrected) - true_rates).max() < 0.08

assert coverage["not corrected"] == 0
assert 0.65 < coverage["only the batch redrawn"] < 0.75
assert abs(np.mean([one_try[1] for one_try in tries]) - 0.2) < 0.01
assert 0.93 < coverage["all three redrawn"] < 0.97
assert 0.4 < width["people only"] / width["all three redrawn"] < 0.55
assert mean_high < 0.2

# A judge with 2% false alarms, of which the check set happened to show none, at a true rate of 3%.
no_alarms = ml.Counts(tp=45, fp=0, fn=5, tn=50)
assert corrected_interval(464, 10_000, no_alarms)[0] > 0.04


def width_with(labelled, read):
    unit = labelled // 20
    small = ml.Counts(tp=8 * unit, fn=2 * unit, fp=2 * unit, tn=8 * unit)
    return np.ptp(corrected_interval(read // 2, read, small))


assert 0.4 < width_with(400, 10**6) / width_with(100, 10**6) < 0.6
assert width_with(100, 10**7) / width_with(100, 10**6) > 0.85
