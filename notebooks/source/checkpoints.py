# %% [markdown]
# # Checkpoints
#
# A checkpoint has mixed questions on one part of the course. Allow about two minutes for each. You
# may use a calculator. There are no hints, and you see the marks only at the end, with what to revisit.
#
# A checkpoint has two forms, which ask the same things with other stories and numbers. Take one
# **before** the part's lessons and one **after** them, and you will see what you have learned. Before the
# lessons, expect to leave many questions empty.
#
# Each answer is saved when you press **Next** or **Back**, so you can stop and come back. You can finish
# each form once. <<Run the one that you want: it needs no other cell.||>>
