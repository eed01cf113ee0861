"""The exercises: balancing the classes, correcting for a base rate, and drift."""

from functools import partial

import metricslab as ml
from metricslab.checking import (
    Choice,
    Condition,
    Distractor,
    Function,
    Goal,
    Number,
    Prediction,
)
from metricslab.checking.arithmetic import given
from metricslab.checking.mistake import reworded
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.rare_positives import mistakes, steps
from metricslab.exercises.rare_positives.mistakes import OF_CORRECTION, OF_CORRECTION_FROM_BALANCED
from metricslab.exercises.shared import answers, break_even, clients
from metricslab.exercises.shared.odds import Shift, corrected
from metricslab.exercises.shared.prevalence import Screening

_WINES = clients.Client("winery", "wines", "poor", "good")

warm_up_winery_threshold = Number(
    "warm_up_winery_threshold",
    """From lesson 09: a false alarm costs a winery 3, and a missed poor wine costs it 22. Its
    model's scores are calibrated. Which threshold costs least?""",
    data={"fp_cost": 3, "fn_cost": 22},
    answer=lambda prices: ml.cost_threshold(**prices),
    mistakes=break_even.MISTAKES,
    working=break_even.steps,
    examples={"the loans of lesson 09": {"fp_cost": 1, "fn_cost": 5}},
    hints=["Divide the cost of a false alarm by the two costs added together."],
    worked="3 / (3 + 22) = 0.12.",
    why="When a miss costs more than a false alarm, the threshold belongs below 0.5.",
    core=True,
)

weight_of_a_poor_wine = Number(
    "weight_of_a_poor_wine",
    """A training set has 1,400 wines, and 50 of them are poor. Each good wine has a weight of 1.
    What weight must each poor wine have, to balance the classes?""",
    data=(1400, 50),
    answer=mistakes.class_weight,
    mistakes=mistakes.of_class_weight(_WINES),
    working=partial(steps.class_weight, client=_WINES),
    examples={"the 100 training wines": given(9)},
    hints=["Count the good wines first. All the poor wines together must weigh that much."],
    worked="There are 1,400 − 50 = 1,350 good wines. So each poor wine needs 1,350 / 50 = 27.",
    why="The 50 poor wines then weigh 50 × 27 = 1,350, the same as the good wines.",
    core=True,
)

auc_after_balancing = Prediction(
    "auc_after_balancing",
    "The AUC measures how well a model ranks the wines. What will balancing do to it?",
    options=["Raise it by 0.05 or more", "Change it very little", "Lower it by 0.05 or more"],
    outcome="""It changed very little. The plain model's mean AUC was 0.77. Class weights and
    oversampling also gave 0.77, and undersampling gave 0.76.""",
)

two_fraud_models = Choice(
    "two_fraud_models",
    """A colleague tests two fraud models on the same payments, both at a threshold of 0.5.

    | Model | Frauds caught, of 100 | False alarms |
    |:--|--:|--:|
    | Plain | 20 | 10 |
    | Oversampled | 70 | 900 |

    Which model is better at ranking frauds above honest payments?""",
    options=["The plain model", "The oversampled model", "We cannot tell"],
    answer="We cannot tell",
    mistakes=[
        Distractor(
            "The oversampled model",
            "It catches more, and it also flags far more payments. How many frauds would the "
            "plain model catch, if it flagged as many?",
            misconceptions.ranked_at_one_threshold,
        ),
        Distractor(
            "The plain model",
            "Its precision is higher, but it flags only its 30 highest scores. How good are the "
            "other model's 30 highest scores?",
            misconceptions.ranked_at_one_threshold,
        ),
    ],
    hints=["Could one model give both rows of the table, at two different thresholds?"],
    worked="""One model flags 30 payments and the other flags 970. A single ranking, cut at two
    places, could give both rows. So we cannot tell.""",
    why="Ask for the AUC and the average precision, or for results with equally many flags.",
    core=True,
)

recall_with_copies = Prediction(
    "recall_with_copies",
    """If we split first, the tree catches about one poor test wine in five. How many will it catch
    if we oversample first?""",
    options=["About the same share", "About half of them", "All or nearly all of them"],
    outcome="""It caught all of them. Each poor wine was copied about 22 times, so the tree had
    already seen every poor test wine in training.""",
)

undersampled_before_the_split = Choice(
    "undersampled_before_the_split",
    """Another colleague *undersamples* all the wines, and then splits them. No wine is in both
    halves. One of her test results will still be far higher than in real use. Which?""",
    options=["recall", "specificity", "precision"],
    answer="precision",
    mistakes=[
        Distractor(
            "recall",
            "Recall looks only at the poor wines, and she removed none of those. Which result "
            "mixes poor wines with good ones?",
            misconceptions.rates_by_base_rate,
        ),
        Distractor(
            "specificity",
            "Specificity is a share of the good wines, and she kept a random sample of those. "
            "Which result mixes poor wines with good ones?",
            misconceptions.rates_by_base_rate,
        ),
    ],
    hints=["What share of her test wines are poor? Think of lesson 06."],
    worked="""Half of her test wines are poor. Most of the good wines are gone, and so are the false
    alarms that they would raise. That makes precision far too high.""",
    why="A test set with too few good wines has too few false alarms.",
    core=True,
)

correction_with_gaps = Number(
    "correction_with_gaps",
    """A model was fitted on balanced data, so its old base rate is 0.5. The real base rate is 0.2.
    The model gives a wine a forecast of 0.9. Fill the gaps on paper. Give only the last one.

    1. The odds of the forecast are 0.9 / 0.1 = 9.
    2. The odds of the new base rate are 0.2 / 0.8, and those of the old one are 1. So the factor
       is ____.
    3. The new odds are 9 × the factor, which is ____.
    4. The corrected forecast is ____.""",
    data=Shift(0.9, 0.5, 0.2),
    answer=corrected,
    mistakes=OF_CORRECTION_FROM_BALANCED,
    working=steps.correction,
    examples={"the forecast of 0.8": Shift(0.8, 0.5, 0.1)},
    hints=["The factor is 0.25.", "For step 4, divide the new odds by 1 plus the new odds."],
    worked="""The factor is 0.25 / 1 = 0.25. The new odds are 9 × 0.25 = 2.25. The corrected
    forecast is 2.25 / 3.25 = 0.692.""",
    why="Poor wines are rarer than in training, so the factor is below 1 and the forecast falls.",
    core=True,
)

forecast_in_a_bad_year = Number(
    "forecast_in_a_bad_year",
    """A model is calibrated for years in which 10% of the wines are poor. After a wet summer, 40%
    are poor. Nothing else has changed. What should a forecast of 0.3 be corrected to?""",
    data=Shift(0.3, 0.1, 0.4),
    answer=corrected,
    mistakes=OF_CORRECTION,
    working=steps.correction,
    examples={
        "the forecast of 0.8": Shift(0.8, 0.5, 0.1),
        "the forecast of 0.9": Shift(0.9, 0.5, 0.2),
    },
    hints=[
        "Turn all three numbers into odds. This time the old base rate's odds are not 1.",
        "The factor is 40/60 divided by 10/90.",
    ],
    worked="""The odds of the forecast are 3/7. The factor is (40/60) / (10/90) = 6. The new odds
    are 18/7, which is 18 poor wines for 7 good ones. So the forecast is 18 / (18 + 7) = 0.72.""",
    why="Poor wines have become more common, so the factor is above 1 and the forecast rises.",
    core=True,
)

write_correction = Function(
    "write_correction",
    """Write `correct(forecast, old_rate, new_rate)`, which returns the corrected forecast. Each
    argument is one number between 0 and 1. You may use `odds`.""",
    answer=lambda forecast, old_rate, new_rate: corrected(Shift(forecast, old_rate, new_rate)),
    cases=[(0.7, 0.2, 0.05), (0.8, 0.5, 0.1), (0.25, 0.1, 0.3), (0.9, 0.3, 0.3)],
    mistakes=[mistake.after(Shift) for mistake in OF_CORRECTION],
    hints=[
        "Follow the four steps. The factor is `odds(new_rate) / odds(old_rate)`.",
        "Multiply `odds(forecast)` by the factor, and turn the result back into a probability.",
    ],
    worked="""Go to odds, multiply by the factor, and come back.

    ```python
    def odds(p):
        return p / (1 - p)


    def correct(forecast, old_rate, new_rate):
        factor = odds(new_rate) / odds(old_rate)
        new_odds = odds(forecast) * factor
        return new_odds / (1 + new_odds)
    ```""",
    why="Every forecast gets the same factor, so the order of the wines does not change.",
    core=True,
)

flags_as_wines_hide = Prediction(
    "flags_as_wines_hide",
    """The model flags 26% of all the wines. You will drag *disguised* to 100%, so that the model
    is no better than guessing. What share of all the wines will it flag then?""",
    options=["None", "About 5%", "About 20%", "About 50%"],
    outcome="""It still flagged 20%. Most of its flags were always false alarms, and those did not
    change. So the number of flags can look almost normal while a model is useless.""",
)


def _this_year(setting: tuple[float, ...]) -> ml.Counts:
    """Last year's model flagged 80% of the poor wines and 20% of the good ones."""
    prevalence, disguised = setting
    return Screening(0.8 * (1 - disguised) + 0.2 * disguised, 0.8, prevalence).counts


winery_good_news = Goal(
    "winery_good_news",
    """The winery watches only precision. Find a year that looks like good news and is not:
    precision is above 0.35, while recall is below 0.45. Hand in the explorer with
    `answer = explorer`, or type the two shares: `(base rate, disguised)`.""",
    aim="Precision above 0.35, with recall below 0.45",
    read=answers.settings("prevalence", "disguised"),
    conditions=[
        Condition(
            lambda setting: 0 < setting[0] < 1 and 0 <= setting[1] <= 1,
            "Give two shares, and write 30% as 0.3. The base rate must be above 0 and below 1.",
            fails_on=(30, 70),
        ),
        Condition(
            lambda setting: ml.recall(_this_year(setting)) < 0.45,
            lambda setting: (
                f"Recall is {ml.recall(_this_year(setting)):.3f}, which is too high. Only one of "
                "the two sliders moves it."
            ),
            fails_on=(0.3, 0),
        ),
        Condition(
            lambda setting: ml.precision(_this_year(setting)) > 0.35 + 1e-9,
            lambda setting: (
                f"Recall is low enough, but precision is {ml.precision(_this_year(setting)):.3f}. "
                "Which change raises precision and leaves recall where it is?"
            ),
            fails_on=(0.1, 0.7),
        ),
    ],
    example=(0.25, 0.6),
    hints=["First bring recall down with one slider. Then bring precision up with the other."],
    worked="""Disguise 60% of the poor wines, and recall falls to 0.44. Raise the base rate to 25%.
    The model then catches 110 poor wines and raises 150 false alarms: 110 / 260 = 0.423.""",
    why="Precision went up, while the model missed most of the poor wines.",
    core=True,
)

what_changed_at_the_bank = Choice(
    "what_changed_at_the_bank",
    """A bank checks 10,000 random payments each year. Its model and threshold stay the same.

    | | Frauds caught | Honest payments flagged |
    |:--|--:|--:|
    | Last year | 160 of 200 | 490 of 9,800 |
    | This year | 200 of 400 | 480 of 9,600 |

    What has happened?""",
    options=["Only a change of base rate", "Only model drift", "Both", "Neither"],
    answer="Both",
    mistakes=[
        Distractor(
            "Only a change of base rate",
            "There are more frauds, but that alone would leave recall where it was. Work out the "
            "recall in each year.",
            misconceptions.rates_by_base_rate,
        ),
        Distractor(
            "Only model drift",
            "Recall has fallen, yes. Now compare the number of frauds among the 10,000 payments.",
            misconceptions.base_rate_ignored,
        ),
        Distractor(
            "Neither",
            "The false positive rate is the same. Now work out the base rate and the recall in "
            "each year.",
        ),
    ],
    hints=["Work out three shares for each year: base rate, recall and false positive rate."],
    worked="""The base rate rose from 2% to 4%. Recall fell from 160/200 = 0.8 to 200/400 = 0.5,
    which is far more than chance would explain. So both have happened.""",
    why="The model catches more frauds than last year, but it catches a smaller share of them.",
    core=True,
)

threshold_for_balanced_scores = Number(
    "threshold_for_balanced_scores",
    """Your costs say to flag a wine when its real chance of being poor is 0.3 or more. The real
    base rate is 0.1. Your model is calibrated for balanced data, and you cannot change its
    forecasts. Which threshold should you use on them?""",
    data=Shift(0.3, 0.1, 0.5),
    answer=corrected,
    mistakes=reworded(
        OF_CORRECTION,
        {
            misconceptions.base_rates_exchanged: "That corrects from the balanced base rate to "
            "the real one. This time 0.1 is the old base rate, and 0.5 the new."
        },
    ),
    working=partial(steps.correction, name="the threshold"),
    examples={"the threshold of 0.1": Shift(0.1, 0.2, 0.5), "the wet summer": Shift(0.3, 0.1, 0.4)},
    hints=[
        "The threshold is right for a base rate of 0.1, so that is the old base rate. The new one "
        "is the 0.5 of the balanced data."
    ],
    worked="""The odds of the threshold are 3/7. The factor is 1 / (1/9) = 9. The new
    odds are 27/7, so the threshold is 27 / (27 + 7) = 0.794.""",
    why="The model's forecasts are too high, so the threshold has to be higher too.",
)

tasting_only_the_flagged = Choice(
    "tasting_only_the_flagged",
    """To save money, the winery stops tasting a random sample. It tastes every flagged wine, and
    no others. Which of these can it still measure?""",
    options=["recall", "precision", "the false positive rate", "the base rate"],
    answer="precision",
    mistakes=[
        Distractor(
            "recall",
            "Recall needs the number of poor wines that were missed. Does anyone taste those?",
            misconceptions.precision_recall_exchanged,
        ),
        Distractor(
            "the false positive rate",
            "That rate is a share of all the good wines. Does the winery know how many of the "
            "unflagged wines are good?",
            misconceptions.fp_over_all_flagged,
        ),
        Distractor(
            "the base rate",
            "The base rate counts all the poor wines, including those that were not flagged.",
        ),
    ],
    hints=["Which of TP, FP, FN and TN does the winery still know?"],
    worked="It knows TP and FP, but not FN or TN. Only precision needs nothing more.",
    why="Precision alone cannot say which kind of change has happened. Keep the random sample.",
)

EXERCISES = in_order(
    warm_up_winery_threshold, weight_of_a_poor_wine, auc_after_balancing, two_fraud_models,
    recall_with_copies, undersampled_before_the_split, correction_with_gaps, forecast_in_a_bad_year,
    write_correction, flags_as_wines_hide, winery_good_news, what_changed_at_the_bank,
    threshold_for_balanced_scores, tasting_only_the_flagged,
)  # fmt: skip
