"""The exercises: balancing, correcting for a base rate, drift, and recall from a sample."""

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
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.rare_positives import mistakes, steps
from metricslab.exercises.rare_positives.mistakes import OF_CORRECTION, OF_CORRECTION_FROM_BALANCED
from metricslab.exercises.shared import answers, break_even, clients
from metricslab.exercises.shared.odds import Shift, corrected, odds
from metricslab.exercises.shared.prevalence import Screening

_WINES = clients.Client("winery", "wines", "poor", "good")

warm_up_winery_threshold = Number(
    "warm_up_winery_threshold",
    """A false alarm costs the winery 3, and a missed poor wine costs it 22. Its forecasts are true
    probabilities. Which threshold costs least?""",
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
    "What will balancing do to the AUC?",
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
    options={
        "plain": "The plain model ranks them better",
        "oversampled": "The oversampled model ranks them better",
        "equal": "The two models rank them equally well",
        "unknown": "The table does not show which one is better",
    },
    answer="unknown",
    aliases={"We cannot tell": "unknown"},
    mistakes=[
        Distractor(
            "oversampled",
            "It catches more, and it also flags far more payments. How many frauds would the "
            "plain model catch, if it flagged as many?",
            misconceptions.ranked_at_one_threshold,
        ),
        Distractor(
            "plain",
            "Its precision is higher, but it flags only its 30 highest scores. How good are the "
            "other model's 30 highest scores?",
            misconceptions.ranked_at_one_threshold,
        ),
        Distractor(
            "equal",
            "They might. But to show it, you need both models' results with equally many flags. "
            "Does the table have those?",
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
    options=["All or nearly all of them", "About half of them", "About the same share"],
    outcome="""It caught all of them. Each poor wine was copied about 22 times, so the tree had
    already seen every poor test wine in training.""",
)

undersampled_before_the_split = Choice(
    "undersampled_before_the_split",
    """Another colleague *undersamples* all the wines, and then splits them. No wine is in both
    halves. One of her test results will still be far higher than in real use. Which?""",
    options=["precision", "recall", "specificity"],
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
    hints=["What share of her test wines are poor? What share are poor in real use?"],
    worked="""Half of her test wines are poor. Most of the good wines are gone, and so are the false
    alarms that they would raise. That makes precision far too high.""",
    why="A test set with too few good wines has too few false alarms.",
    core=True,
)

mean_forecast_after_balancing = Prediction(
    "mean_forecast_after_balancing",
    "About 4% of the test wines are poor. What will their mean forecast be, with class weights?",
    options=["About 1%", "About 4%", "About 10%", "About 40%"],
    outcome="It was 37%, which is over eight times the share that are poor.",
)

odds_by_hand = Number(
    "odds_by_hand",
    "A wine's forecast is 0.95. What are its odds of being poor? Give one number.",
    data=0.95,
    answer=odds,
    mistakes=mistakes.OF_ODDS,
    working=partial(steps.odds, items="wines", yes="poor", no="good"),
    examples={"the forecast of 0.8": 0.8},
    hints=[
        "Picture 100 wines with this forecast. How many are poor, and how many are good?",
        "Divide the number of poor wines by the number of good wines.",
    ],
    worked="Of 100 such wines, 95 are poor and 5 are good. The odds are 95/5 = 19.",
    why="There are 19 poor wines for each good one.",
    core=True,
)

correction_with_gaps = Number(
    "correction_with_gaps",
    """The old base rate is 0.5, and the new one is 0.2. Correct a forecast of 0.9. Fill the gaps on
    paper, and give only the last one.

    1. The odds of the forecast are 0.9 / 0.1 = 9.
    2. The new base rate has odds of 0.2 / 0.8, and the old one has 1. The factor is ____.
    3. The new odds are 9 × the factor, which is ____.
    4. The corrected forecast is ____.""",
    data=Shift(0.9, 0.5, 0.2),
    answer=corrected,
    mistakes=OF_CORRECTION_FROM_BALANCED,
    working=steps.correction,
    examples={"the forecast of 0.6": Shift(0.6, 0.5, 0.1)},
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
        "the forecast of 0.75": Shift(0.75, 0.2, 0.5),
        "the forecast of 0.6": Shift(0.6, 0.5, 0.1),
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
    options=["About 50%", "About 20%", "About 5%", "None"],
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
    precision rises from 0.31 to above 0.35, while recall falls below 0.45. Hand in the explorer:
    `answer = explorer`. Or type the two shares as `(base rate, disguised)`.""",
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
    options={
        "base_rate": "Only a change of base rate",
        "drift": "Only model drift",
        "both": "Both kinds of change",
        "neither": "Neither kind of change",
    },
    answer="both",
    aliases={"Both": "both", "Neither": "neither"},
    mistakes=[
        Distractor(
            "base_rate",
            "There are more frauds, but that alone would leave recall where it was. Work out the "
            "recall in each year.",
            misconceptions.rates_by_base_rate,
        ),
        Distractor(
            "drift",
            "Recall has fallen, yes. Now compare the number of frauds among the 10,000 payments.",
            misconceptions.base_rate_ignored,
        ),
        Distractor(
            "neither",
            "The false positive rate is the same. Now work out the base rate and the recall in "
            "each year.",
        ),
    ],
    hints=["Work out three shares for each year: base rate, recall and false positive rate."],
    worked="""The base rate rose from 2% to 4%. Recall fell from 160/200 = 0.8 to 200/400 = 0.5,
    which is far more than chance would explain. So both have happened.""",
    why="""The model catches a smaller share of the frauds, so they look different to it. That does
    not yet show that its forecasts are wrong.""",
    core=True,
)

recall_at_a_new_clinic = Choice(
    "recall_at_a_new_clinic",
    """A hospital's model moves to a village clinic, where more of the sick patients have only mild
    signs. Its recall falls from 0.8 to 0.6. What should you do first?""",
    options={
        "refit": "Fit the model again there",
        "check": "Draw a reliability diagram there",
        "correct": "Correct for the new base rate there",
        "lower": "Lower the threshold there",
    },
    answer="check",
    mistakes=[
        Distractor(
            "refit",
            "Mild cases may rightly get low forecasts, and then a new model would miss them too. "
            "How can you tell whether the forecasts are still right?",
            misconceptions.refit_without_checking,
        ),
        Distractor(
            "correct",
            "That correction needs each class to look as it did before. Would recall have fallen "
            "then?",
            misconceptions.rates_by_base_rate,
        ),
        Distractor(
            "lower",
            "That raises recall, and adds false alarms. If the forecasts are still right, so is "
            "the threshold from your costs. How can you find out?",
        ),
    ],
    hints=["Recall can fall while the forecasts stay right. What would show whether they have?"],
    worked="""More mild cases are a new case mix, which can lower recall while the model stays
    right. A reliability diagram of the clinic's patients shows whether it is still calibrated.""",
    why="""If the dots are near the diagonal, and the model still costs less than flagging nobody or
    everybody, keep it. If they are far from it, look for the cause.""",
    core=True,
)

tasting_only_the_flagged = Choice(
    "tasting_only_the_flagged",
    "The winery has a label for every flagged wine, and no others. Which can it still measure?",
    options=["the base rate", "the false positive rate", "recall", "precision"],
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
    hints=["Which of these is a share of the flagged wines only?"],
    worked="""It knows how many flagged wines are poor, and how many are good. Only precision needs
    nothing more.""",
    why="The poor wines that the model misses are never tasted, so nobody sees them.",
    core=True,
)

_WORKED_AUDIT = mistakes.Audit(flagged=100, caught=30, unflagged=900, sampled=90, found=2)
_AUDIT_WITH_GAPS = mistakes.Audit(flagged=600, caught=90, unflagged=3000, sampled=200, found=8)
_PAYMENTS = clients.Client("bank", "payments", "fraudulent", "honest")

sampled_recall_with_gaps = Number(
    "sampled_recall_with_gaps",
    """Of 600 flagged wines, 90 are poor. You taste 200 of the 3,000 unflagged wines at random, and
    8 are poor. Fill the gaps on paper, and give only the last one.

    1. The weight is 3,000/200 = 15.
    2. The model missed about ____ poor wines.
    3. There are about ____ poor wines in all.
    4. Recall is about ____.""",
    data=_AUDIT_WITH_GAPS,
    answer=mistakes.sampled_recall,
    mistakes=mistakes.of_sampled_recall(_WINES),
    working=partial(steps.sampled_recall, client=_WINES),
    examples={"the 100 flagged wines": _WORKED_AUDIT},
    hints=[
        "Each of the 8 poor wines in the sample stands for 15 misses.",
        "Add the misses to the 90 that were caught. What share of the total were caught?",
    ],
    worked="""The misses are about 8 × 15 = 120. So there are about 90 + 120 = 210 poor wines, and
    recall is about 90/210 = 0.429.""",
    why="You saw only 8 misses, but they stand for more poor wines than the model caught.",
    core=True,
)

sampled_recall_at_the_bank = Number(
    "sampled_recall_at_the_bank",
    """A bank's model flags 1,000 of 5,000 payments, and 180 of those are fraudulent. The bank
    checks 250 of the other payments at random, and 4 are fraudulent. Estimate the recall.""",
    data=mistakes.Audit(flagged=1000, caught=180, unflagged=4000, sampled=250, found=4),
    answer=mistakes.sampled_recall,
    mistakes=mistakes.of_sampled_recall(_PAYMENTS),
    working=partial(steps.sampled_recall, client=_PAYMENTS, from_total=True),
    examples={"the 100 flagged wines": _WORKED_AUDIT, "the 600 flagged wines": _AUDIT_WITH_GAPS},
    hints=[
        "First count the unflagged payments. The sample stands only for them.",
        "The weight is 4,000/250. Use it to estimate the misses.",
    ],
    worked="""There are 5,000 − 1,000 = 4,000 unflagged payments, so the weight is 4,000/250 = 16.
    The misses are about 4 × 16 = 64. Recall is about 180 / (180 + 64) = 0.738.""",
    why="Every flagged payment was checked, so only the sample of the unflagged needs a weight.",
    core=True,
)

EXERCISES = in_order(
    warm_up_winery_threshold, weight_of_a_poor_wine, auc_after_balancing, two_fraud_models,
    recall_with_copies, undersampled_before_the_split, mean_forecast_after_balancing, odds_by_hand,
    correction_with_gaps, forecast_in_a_bad_year, write_correction, flags_as_wines_hide,
    winery_good_news, what_changed_at_the_bank, recall_at_a_new_clinic, tasting_only_the_flagged,
    sampled_recall_with_gaps, sampled_recall_at_the_bank,
)  # fmt: skip
