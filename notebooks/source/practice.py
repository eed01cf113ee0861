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
