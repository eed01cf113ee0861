"""The workings that more than one exercise uses: each sum as a learner would do it, in steps.

Where there are several ways, the first is the one that a learner is taken through.
"""
