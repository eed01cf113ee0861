"""The names of mistakes that turn up in more than one module, so that each is counted as one."""

from metricslab.checking.slip_names import Slip

# Counting
DIAGONAL_FOR_COLUMN = "the diagonal for a whole column"
FP_FN_EXCHANGED = "false positives and false negatives exchanged"
ROW_AND_COLUMN = "a row and a column counted together"
ROW_COLUMN_EXCHANGED = "row and column exchanged"
WHOLE_DIAGONAL = "the whole diagonal for one class's cell"
WRONG_POSITIVE_CLASS = "the wrong positive class"

# Arithmetic
CHANCES_ADDED = "chances added in place of multiplied"
COMPLEMENT = "the complement of the share asked for"
COUNT_FOR_SHARE = "a count in place of a share"
DIVIDED_BY_EVERYONE = "divided by everyone"
NO_BRACKETS = Slip.BRACKETS_BELOW
ODDS_FOR_SHARE = "odds in place of a share"
SHARE_FOR_COUNT = "a share in place of a count"
SUM_FOR_MEAN = "a sum in place of a mean"
UPSIDE_DOWN = "the ratio upside down"
ZERO_OVER_ZERO = "0/0 taken for a number"

# Python
COMPARISON_REVERSED = "a comparison reversed"
POSITIONS_FOR_MASK = "positions in place of a mask"
TIES_COUNTED = ">= in place of >"
ZIP_FOR_PAIRS = "zip in place of every pair"

# Undefined shares
EMPTY_CELL_UNDEFINED = "any empty cell taken for undefined"
PERFECT_UNDEFINED = "a perfect score taken for undefined"
UNGUARDED = "0/0 unguarded"
ZERO_UNDEFINED = "0 taken for undefined"

# One rate for another
ACCURACY_FOR_PRECISION = "accuracy for precision"
ACCURACY_FOR_RECALL = "accuracy for recall"
FALSE_POSITIVES_OVER_FLAGGED = "false positives over all flagged"
FLAGGED_OVER_POSITIVES = "all flagged over all real positives"
PRECISION_RECALL_EXCHANGED = "precision and recall exchanged"
SPECIFICITY_FOR_FALSE_POSITIVE_RATE = "specificity and the false positive rate exchanged"
SPECIFICITY_FOR_PRECISION = "specificity for precision"
SPECIFICITY_NPV_EXCHANGED = "specificity and NPV exchanged"

# F-scores and averages
BETA_REVERSED = "beta reversed"
F1_FOR_F_BETA = "F1 for F-beta"
F1_WITHOUT_THE_2 = "F1 without the 2"
MACRO_MICRO_EXCHANGED = "macro and micro exchanged"
PLAIN_MEAN = "F1 as the plain mean"
WEIGHTED_FOR_MACRO = "the weighted average for the macro"
WRONG_AXIS = "normalised by the wrong axis"

# Scores and thresholds
DIRECTION_REVERSED = "the threshold's direction reversed"
HALF_AS_CHANCE = "0.5 as the chance level of average precision"
HARD_LABELS = "AUC from decisions in place of scores"
STRICT_COMPARISON = "> in place of >="

# Base rates, groups and costs
BASE_RATE_IGNORED = "the base rate ignored"
COSTS_EXCHANGED = "the two costs exchanged"
COSTS_IGNORED = "all errors taken to cost the same"
EVERY_FLAG_CHARGED = "every flag charged as a false alarm"
GROUPS_POOLED = "the groups pooled"
RATE_OF_EVERYONE = "the false positive rate applied to everyone"
RATE_OF_POSITIVES = "the false positive rate applied to the positives"

# Judging a result
BASELINE_OVERLOOKED = "the do-nothing baseline overlooked"
LEAKAGE = "leakage overlooked"
LUCKIEST_REPORTED = "the best of many tries reported as it stands"
REPORTED_ON_TUNING_DATA = "reported on the data used for tuning"
SCORED_ON_TRAINING_DATA = "scored on the training data"
SQUARE_FORGOTTEN = "an interval taken to shrink in step with the test set"
STRETCHED_BEYOND_DATA = "a result stretched beyond its data"
TUNED_ON_TEST = "tuned on the test data"
WHOLE_TEST_SET = "the whole test set for the group that a share is of"
