# %% [markdown]
# # Practice
#
# These questions never run out. Each one is made fresh, with a new story and new numbers, and a wrong
# answer is diagnosed just as in the lessons.
#
# <<Run the cell, answer, || Answer,>> and press **Next question**. The drill mixes the lessons that you have worked on,
# and comes back more often to the mistakes that you have made. Some questions ask for a judgement, and
# some for a number: you can type a decimal, a fraction such as 6/9, or a percentage such as 67%.

# %%
from metricslab.exercises import drill, practice, progress

drill()

# %% [markdown]
# ## Where you stand

# %%
progress()

# %% [markdown]
# ## In code
#
# `practice` takes a lesson's name or number and gives you one exercise, with the usual `.check`. With a
# `seed`, everyone gets the same question, so you can compare notes.

# %% name="draw-a-question"
question = practice("precision_recall", seed=1)
question

# %% name="answer-in-code"
answer = ...
question.check(answer)

# %% [markdown]
# ## One lesson at a time
#
# Each drill below stays on one lesson, and favours the mistakes that you have made. <<Run the one that you
# want: it needs no other cell.||>>

# %% [markdown]
# ### 00 · Start here

# %%
from metricslab.exercises import drill

drill("start_here")

# %% [markdown]
# ### 01 · Accuracy, and where it fails

# %%
from metricslab.exercises import drill

drill("accuracy")

# %% [markdown]
# ### 02 · The confusion matrix

# %%
from metricslab.exercises import drill

drill("confusion_matrix")

# %% [markdown]
# ### 03 · Precision and recall

# %%
from metricslab.exercises import drill

drill("precision_recall")

# %% [markdown]
# ### 04 · Thresholds

# %%
from metricslab.exercises import drill

drill("thresholds")

# %% [markdown]
# ### 05 · F1 and other single numbers

# %%
from metricslab.exercises import drill

drill("f1")

# %% [markdown]
# ### 06 · Base rates

# %%
from metricslab.exercises import drill

drill("base_rates")

# %% [markdown]
# ### 07 · ROC and precision-recall curves

# %%
from metricslab.exercises import drill

drill("curves")

# %% [markdown]
# ### 08 · Calibration

# %%
from metricslab.exercises import drill

drill("calibration")

# %% [markdown]
# ### 09 · Costs and budgets

# %%
from metricslab.exercises import drill

drill("costs")

# %% [markdown]
# ### 10 · Many classes

# %%
from metricslab.exercises import drill

drill("many_classes")

# %% [markdown]
# ### 11 · Uncertainty

# %%
from metricslab.exercises import drill

drill("uncertainty")

# %% [markdown]
# ### 12 · Comparing models

# %%
from metricslab.exercises import drill

drill("comparing_models")

# %% [markdown]
# ### 13 · Fairness

# %%
from metricslab.exercises import drill

drill("fairness")

# %% [markdown]
# ### 14 · Your own model

# %%
from metricslab.exercises import drill

drill("your_own_model")

# %% [markdown]
# ### 15 · When positives are rare, and when the world moves

# %%
from metricslab.exercises import drill

drill("rare_positives")

# %% [markdown]
# ### 16 · When the labels come from people or a model

# %%
from metricslab.exercises import drill

drill("labels")

# %% [markdown]
# ### 17 · Project

# %%
from metricslab.exercises import drill

drill("project")

# %% [markdown]
# ### Primer

# %%
from metricslab.exercises import drill

drill("primer")
