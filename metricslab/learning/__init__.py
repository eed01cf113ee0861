"""A course, its practice, its checkpoints and a learner's progress. It knows no lesson by name."""
