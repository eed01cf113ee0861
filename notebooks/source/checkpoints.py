# %% [markdown]
# # Checkpoints
#
# Each part of the course has a checkpoint of twelve mixed questions. It takes about 25 minutes, and you
# may use a calculator. There are no hints, and you see the marks only at the end, with what to revisit.
#
# A checkpoint has two forms, which ask the same things with other stories and numbers. Take one
# **before** the part's lessons and one **after** them, and you will see what you have learned. Before the
# lessons, expect to leave many questions empty.
#
# Each answer is saved when you press **Next** or **Back**, so you can stop and come back. You can finish
# each form once. <<Run the one that you want: it needs no other cell.||>>

# %% [markdown]
# ## Part I: lessons 00 to 05
#
# ### Before Part I

# %%
from metricslab.exercises import checkpoint

checkpoint(1, "before")

# %% [markdown]
# ### After Part I

# %%
from metricslab.exercises import checkpoint

checkpoint(1, "after")

# %% [markdown]
# ## Part II: lessons 06 to 14
#
# ### Before Part II

# %%
from metricslab.exercises import checkpoint

checkpoint(2, "before")

# %% [markdown]
# ### After Part II

# %%
from metricslab.exercises import checkpoint

checkpoint(2, "after")

# %% [markdown]
# ## Part III: lessons 15 to 17
#
# ### Before Part III

# %%
from metricslab.exercises import checkpoint

checkpoint(3, "before")

# %% [markdown]
# ### After Part III

# %%
from metricslab.exercises import checkpoint

checkpoint(3, "after")
