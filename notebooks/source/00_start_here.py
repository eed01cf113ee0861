# %% [markdown]
# # 00 · Start here
#
# In December 2001 the energy company Enron went bankrupt, and people learned that much of its profit
# was not real. The investigation that followed made public the pay and the email of its senior
# staff. Some of those people were charged with a crime. Others paid money or gave evidence
# to avoid a trial. We will call them **persons of interest**, or **POIs**. (A POI is not necessarily guilty.)
#
# Suppose you build an *identifier*: a program that reads someone's record and either **flags** them
# as a likely POI or does not. Any program that puts things into groups, or **classes**, is a
# **classifier**, or a **model**. Spam filters, smoke alarms and medical tests are classifiers too.
#
# Sooner or later you will be asked two questions.
#
# 1. **Is it getting better?** You changed something yesterday. Did that help?
# 2. **How good is it?** Good enough to put someone under investigation?
#
# Both need a number, or **metric**, and a simple one can badly mislead you. This course is about
# choosing the right one, and knowing how far to trust it. You need basic Python and no statistics.
#
# **By the end you will be able to** <<run a cell, check an answer, || check an answer>> and say which data to measure a
# classifier on.
#
# [[time]]
#
# <<## Run a cell
#
# Click the grey cell below and press **Shift+Enter**. Then keep going down the page in the same way. ||
# Python runs inside this page, so there is nothing to install. Each example already has its result under it.
# When you write code of your own, any result that depends on it follows it.>>

# %%
from metricslab.exercises import start_here as ex

# %% [markdown]
# <<Nothing appears, which is fine: that cell only loaded this lesson's exercises. In the lessons, code that only
# draws is folded to one line. Run it in the same way. ||>>
#
# ## Check an answer
#
# <<In an exercise, three dots, `...`, mark the place for your answer. Replace them and run the cell. ||
# Type your answer in the box, and press **Check**.>>
# You can type a number, but a calculation such as `2 / (2 + 4)` is better: Python works it out, and the
# checker can see how you got there. If you round, keep at least two decimals, as in {{0.33}}.

# %%
answer = 20 - 9  # blank
ex.first_check.check(answer)

# %% [markdown]
# A wrong answer costs nothing, and it is often the quickest way to learn: the checker tells you which
# mistake you made, or asks you.
#
# When you are stuck, press **Hint**<< under the reply||>>. **Step by step** breaks a calculation into small
# questions, and **Solution** shows the working. If Python itself is the trouble, the optional [primer](primer.ipynb)
# teaches the Python that the course uses.

# %% [markdown] tags=["extra"]
# Try a hint on the next exercise, where the answer is a
# function<<: run its cell first || : replace its three dots, `...`, with your code>>.


# %%
def count_flagged(y_pred):
    return sum(y_pred)  # blank


ex.count_flagged.check(count_flagged)

# %% [markdown]
# ## What to measure on
#
# A classifier learns from examples whose true class is known: its **training data**. It is easy to do
# well on those, in the way that it is easy to pass an exam when you have seen the answers.
#
# So before training, we set some examples aside as **test data**. The classifier makes its
# predictions for them without seeing their true classes, and we compare.
#
# <<Run the next cell, click || Click>> an option, and press **Check**.

# %%
ex.which_data.check("the other 200")

# %% [markdown] tags=["discussion"]
# A classifier can memorise its training data, so a result on those 800 people says little about anyone
# else. A result on all 1,000 has the same fault, since four in five of them were in the training data.
#
# Boxes like this one stay closed until you click them, so that you can try each exercise first.

# %% [markdown]
# That comparison needs only two lists: `y_true`, the truth about the test data, and `y_pred`, what
# the classifier predicted.
#
# ## Where you stand
#
# Your progress is saved <<in `metricslab-progress.jsonl`, beside this notebook || in this browser>>, and is never sent anywhere.
# <<Run this in any lesson to see || The table below is also on the [Progress](progress.html) page. It shows>> where you stand and what to do next.

# %%
from metricslab.exercises import progress

progress()

# %% [markdown]
# ## The course
#
# Each lesson is a few short **units**, and the end of any unit is a good place to stop.
#
# [[parts]]
#
# [Practice](practice.ipynb) has fresh questions whenever you want more. Take a part's
# [checkpoint](checkpoints.ipynb) before the part and after, to see what you have learned.
# The [glossary](glossary.ipynb)
# explains every term<<, and the `solutions` folder has every lesson worked through||>>.

# %% [markdown] tags=["own-words"]
# A friend trained a classifier on 500 photographs, and it now gets all 500 right. “It is perfect,” they
# say. What do you tell them, in two or three sentences?

# %% [markdown] tags=["model-answer"]
# It may only have memorised those photographs. What matters is how it does on new ones. Try it on
# photographs that played no part in its training, and report that result.

# %% [markdown]
# **Next:** [[next]]
