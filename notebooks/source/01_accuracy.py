# %% [markdown]
# # 01 · Accuracy, and where it fails
#
# A colleague has built an *identifier*: a program that **flags** the people in a fraud case who seem to be
# persons of interest, or **POIs**. “It is right seven times out of ten,” she says. Should you be impressed?
#
# **By the end you will be able to** compute accuracy, compare it with doing nothing, and recognise the three
# situations in which it misleads.
#
# [[time]]

# %%
import metricslab as ml
from metricslab import datasets
from metricslab.exercises import accuracy as ex
from metricslab.explorers import SkewExplorer

# %% [markdown] tags=["unit"]
# ## Right, out of all
#
# Here are five people. Each has a **label**: 1 means POI and 0 means not. `y_true` holds the true
# labels, and `y_pred` holds what an identifier predicted for the same people, in the same order.

# %%
y_true = [0, 1, 0, 0, 1]
y_pred = [0, 1, 1, 0, 1]

# %% [markdown]
# To mark the predictions, walk along the two lists together. `zip` pairs them up: first with first,
# second with second, and so on.

# %%
marks = []
for truth, prediction in zip(y_true, y_pred):
    marks.append(truth == prediction)
marks

# %% [markdown]
# Python has a short way to write such a loop, called a **comprehension**. Inside square brackets, put
# what you want to keep, and then the `for` line. This makes the same list.

# %%
[truth == prediction for truth, prediction in zip(y_true, y_pred)]

# %% [markdown]
# The third person was flagged and is not a POI. The rest are right. That makes 4 of the 5, or 4/5, or
# {{0.8 = ml.accuracy(y_true, y_pred)}}, and this fraction, or **share**, is the identifier's **accuracy**. The share that
# is wrong, 1/5, is its **error rate**.
#
# $$\text{accuracy} = \frac{\text{correct predictions}}{\text{all predictions}}$$
#
# Now meet 20 people, who come back in later lessons.

# %%
people = datasets.poi()
print("truth     ", people.y_true)
print("prediction", people.y_pred)

# %%
answer = 15 / 20  # blank
ex.poi_accuracy.check(answer)

# %% [markdown]
# Counting by eye will not do for 20,000 people. Python treats `True` as 1 and `False` as 0, so `sum`
# can count for you. For example, this counts the people who were flagged. Inside `sum(...)`, a
# comprehension needs no square brackets.

# %%
print(sum(prediction == 1 for prediction in people.y_pred))


# %%
def accuracy(y_true, y_pred):
    correct = sum(truth == prediction for truth, prediction in zip(y_true, y_pred))  # blank
    return correct / len(y_true)  # blank


ex.write_accuracy.check(accuracy)

# %% [markdown] tags=["extra"]
# That is the habit of this course: write a thing once yourself, then use the library's.

# %% [markdown]
# Here is the library's function for accuracy, on the five people from the start.

# %%
print("accuracy:", ml.accuracy(y_true, y_pred))

# %% [markdown]
# ### The baseline
#
# A number means little until you have something to compare it with. So always ask what you would score
# by doing nothing. That score is the **baseline**. For accuracy, doing nothing means giving everyone the
# most common label. Here, that is flagging nobody.

# %%
answer = (144 - 18) / 144  # blank
ex.nobody_accuracy.check(answer)

# %% [markdown]
# Back to your colleague. Her identifier is a *decision tree*, a chain of yes-or-no questions about
# salary, and she tested it on 29 people. Four of them were POIs. It missed all four,
# and flagged four others.

# %% [markdown] tags=["extra"]
# Below, your own `accuracy` judges it, or ours if yours does not run.

# %% tags=["folded"]
truth = [1] * 4 + [0] * 25
tree = [0] * 4 + [1] * 4 + [0] * 21
nobody = [0] * 29

judge = ex.write_accuracy.use(accuracy)
print(f"Her tree: {judge(truth, tree):.3f}")
print(f"Flagging nobody: {judge(truth, nobody):.3f}")

# %% [markdown]
# Her {{0.724 = ml.accuracy(truth, tree)}} sounded respectable. Yet the tree found no POI at all, and
# an identifier that is switched off beats it, with {{0.862 = ml.accuracy(truth, nobody)}}.

# %% [markdown] tags=["learned"]
# Accuracy is the share of predictions that are right. Always set it beside its baseline.

# %% [markdown] tags=["unit"]
# ## Three shortcomings of accuracy
#
# ### First: rare classes
#
# Few people are POIs. When one class is much rarer than the other, we say that the classes are **skewed**. Accuracy is then
# mostly a report on the common class, and the rare class is usually the one you care about.
#
# Even a good identifier can lose to the baseline. Take one that flags 80% of
# POIs, and wrongly flags only 10% of everyone else. We will try it on 1,000 people, and vary how many
# of them are POIs.
#
# First, <<run the next cell and click || click>> a prediction. Nobody marks it, but you will remember the result
# better for having made one.

# %%
ex.share_where_nothing_wins.ask()

# %% [markdown]
# <<Run the next cell to get an **explorer**: you never need to read the code that sets one up. ||
# Here is an **explorer**.>> Drag its
# slider, or click it and use the arrow keys.

# %% tags=["folded"]
skew = SkewExplorer(
    story=people.story,
    goal=ex.skew_crossover,
)
skew

# %%
answer = 0.1  # blank
ex.skew_crossover.check(answer)

# %%
ex.share_where_nothing_wins.reveal()

# %% [markdown]
# The identifier did not get worse as you dragged. It went on finding four POIs in five. Only the mix of
# people changed, and that was enough to change accuracy's verdict.

# %%
answer = [1] * 2 + [0] * 98  # blank
ex.useless_but_accurate.check(answer)

# %% [markdown]
# ### Second and third: errors are not alike
#
# An identifier can be wrong in two ways. It can flag someone who is not a POI, or let a POI go.
# Accuracy counts each as one error. People do not.
#
# - **Second: a wrong flag can be the worse error.** In a **court**, a flag means a conviction. Jailing an
#   innocent person is far worse than freeing a guilty one. When in doubt, do not flag.
# - **Third: letting a POI go can be the worse error.** In an **investigation**, a flag means a closer look. An
#   innocent person will be cleared later, but someone who is never flagged is never looked at. When in doubt, flag.
#
# Here are two identifiers, tried on 100 people of whom 30 are POIs.
#
# | | POIs let go | Non-POIs flagged | Accuracy |
# |:--|--:|--:|--:|
# | Ada | 10 | 0 | {{90% = ml.accuracy(ml.Counts(tp=20, fn=10, fp=0, tn=70))}} |
# | Bea | 0 | 10 | {{90% = ml.accuracy(ml.Counts(tp=30, fn=0, fp=10, tn=60))}} |

# %%
ex.court_and_investigation.check(["Ada", "Bea"])

# %% [markdown]
# Accuracy gives Ada and Bea the same mark, although nobody who had to use one would think them the
# same.
#
# Accuracy suits a job in which both kinds of error are equally bad, if you read it beside its baseline.
# A rare class seldom fits, because missing it usually costs more.

# %%
ex.when_accuracy_misleads.check(
    [
        "Spotting the 1 card payment in 1,000 that is fraud",
        "Choosing whom to test further for a dangerous, treatable disease",
        "Deleting spam unseen, when half of all mail is spam",
    ]
)

# %% [markdown]
# ### In scikit-learn
#
# scikit-learn is the library you are most likely to use at work. Like ours, its functions take the
# truth first.

# %%
from sklearn.metrics import accuracy_score

print("accuracy:", accuracy_score(y_true, y_pred))

# %% [markdown] tags=["learned"]
# With skewed classes, doing nothing scores well. And accuracy adds the two kinds of error together, so it
# cannot serve both a court and an investigator.

# %% [markdown] tags=["own-words"]
# An advert says: “Our test for a rare disease is 99% accurate.” What do you need to know before you are
# impressed, and why?

# %% [markdown] tags=["model-answer"]
# I need to know how rare the disease is. If 1 person in 1,000 has it, telling everyone that they are
# healthy is right 999 times in 1,000, which beats the advert. I also want the two kinds of error
# counted separately, because missing a sick person is worse than testing a healthy one again.

# %% [markdown]
# **Next:** [[next]]
#
# *The Enron story, its figures and the 20 people come from Udacity's Intro to Machine Learning (ud120).*

# %% tags=["claims"]
for pois in range(1, 1000):
    identifier_errors = 0.2 * pois + 0.1 * (1000 - pois)
    assert (pois < identifier_errors) == (pois / 1000 < 1 / 9)
