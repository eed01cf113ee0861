"""The exercises: what a test's result means, and how that depends on who takes it."""

from functools import partial

import metricslab as ml
from metricslab import datasets
from metricslab.checking import (
    Choice,
    Condition,
    Distractor,
    Function,
    Goal,
    Number,
    Prediction,
)
from metricslab.checking.mistake import reworded
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.base_rates import mistakes, steps
from metricslab.exercises.shared import answers, prevalence, rates
from metricslab.exercises.shared.prevalence import Screening

_mail = ml.Story(items="emails", positives="spam emails", negatives="good emails")
_patients = ml.Story(
    items="patients", positives="biopsy-positive patients", negatives="biopsy-negative patients"
)
_townsfolk = ml.Story(items="people", positives="ill people", negatives="healthy people")
_thousand = Screening(sensitivity=0.8, specificity=0.9, prevalence=0.01, size=1000)
_clinic = _thousand._replace(prevalence=0.1)
_camera = Screening(sensitivity=0.9, specificity=0.8, prevalence=0.05, size=1000)
_town = Screening(sensitivity=0.9, specificity=0.95, prevalence=0.04, size=5000)
_CROWDS = {"the clinic": _clinic, "the people who feel well": _thousand}


def _precision(screening: Screening) -> float:
    return float(ml.precision(screening.counts))


def _read_screening(answer: object) -> Screening:
    shares = answers.settings("sensitivity", "specificity", "prevalence")(answer)
    if not all(0 <= share <= 1 for share in shares):
        raise ValueError("All three are shares, from 0 to 1. Write 80% as 0.8.")
    return Screening(shares[0], shares[1], shares[2])


chance_of_being_ill = Prediction(
    "chance_of_being_ill",
    """One person in 100 is ill. The test flags 80% of the ill people, and clears 90% of the healthy
    people. It has flagged you. How likely is it that you are ill?""",
    options=["About 90%", "About 80%", "About 50%", "About 8%"],
    outcome="""At the start, you guessed your chance of being ill. Of 1,000 people, the test flags
    8 who are ill and 99 who are healthy. So it is 8/107, or 7.5%: nearest to “About 8%”.""",
)

warm_up_specificity = Number(
    "warm_up_specificity",
    """A filter flags 21 spam emails and misses 14. It flags 9 good emails and lets 51 through. Spam
    is the positive class. What is the specificity?""",
    data=ml.Counts(tp=21, fp=9, fn=14, tn=51),
    answer=ml.specificity,
    mistakes=rates.of_specificity(_mail),
    working=partial(steps.specificity, story=_mail),
    hints=[
        "Specificity is a share of the negatives. How many emails are not spam?",
        "Of the 60 good emails, how many did the filter get right?",
    ],
    worked="It lets through 51 of the 60 good emails: 51 / (51 + 9) = 0.85.",
    why="51 of the 60 good emails are rightly let through.",
    core=True,
)

schiller_npv = Number(
    "schiller_npv",
    """What is the Schiller test's NPV in these records? First find how many people it cleared. Give
    a fraction, or three decimals.""",
    data=datasets.cervical()["Schiller"],
    answer=ml.npv,
    digits=3,
    mistakes=rates.of_npv(_patients),
    working=steps.npv,
    examples={"the Hinselmann test": datasets.cervical()["Hinselmann"]},
    hints=[
        "A predictive value starts from the test's result. How many patients did it clear?",
        "Of the 784 patients whom it cleared, how many are true negatives?",
    ],
    worked="It cleared 784 patients, 777 of them rightly: 777 / (777 + 7) = 0.991.",
    why="Of the 784 patients whom it cleared, 777 had a negative biopsy, and 7 were missed.",
    core=True,
)

leaflet_specificity = Choice(
    "leaflet_specificity",
    """Find the error. A leaflet says: “Our test flags only 3 in 100 healthy people, so its
    specificity is 3%.” In fact, 3% is the test's ____, and its specificity is ____.""",
    options=[
        ["false positive rate", "share of flags that are wrong", "share of ill people missed"],
        ["3%", "97%", "impossible to tell"],
    ],
    answer=["false positive rate", "97%"],
    aliases={"FPR": "false positive rate", "0.97": "97%", "0.03": "3%"},
    mistakes=[
        Distractor(
            ["share of flags that are wrong", None],
            "The 100 in “3 in 100” are healthy people, not flagged people. Is that a row or a "
            "column?",
            misconceptions.fp_over_all_flagged,
        ),
        Distractor(
            ["share of ill people missed", None],
            "The leaflet says nothing about ill people. Which group is the 3% a share of?",
            misconceptions.fp_fn_exchanged,
        ),
        Distractor(
            [None, "3%"],
            "Then a test that flagged no healthy person at all would have a specificity of 0. "
            "Does specificity count the healthy people it gets wrong, or those it gets right?",
            misconceptions.specificity_fpr_exchanged,
        ),
        Distractor(
            [None, "impossible to tell"],
            "Specificity needs only the healthy people, and each is either flagged or cleared.",
        ),
    ],
    hints=[
        "Imagine 100 healthy people. How many are flagged, and how many are cleared?",
        "Sensitivity and specificity both count what the test gets right.",
    ],
    worked="""Of 100 healthy people, 3 are flagged: a false positive rate of 3%. The other 97 are
    cleared: a specificity of 97%.""",
    why="Each healthy person is either flagged or cleared, so the two rates add up to 100%.",
    core=True,
)

screening_false_alarms = Number(
    "screening_false_alarms",
    """A town tests 5,000 people for a disease. The base rate is 4%. The test has a sensitivity of
    90% and a specificity of 95%. How many false alarms should the town expect? Replace each `...`
    with one step.""",
    data=_town,
    answer=lambda screening: round(screening.counts.fp),
    mistakes=[
        *mistakes.OF_HEALTHY_FLAGGED,
        *mistakes.of_the_wrong_branch("ill", those="ill people who", crowd="town"),
    ],
    working=partial(prevalence.ways_to_false_alarms, story=_townsfolk),
    examples=_CROWDS,
    hints=[
        "Split the crowd first. How many are ill, and how many are healthy?",
        "4,800 are healthy, and the test clears 95% of them. It flags the rest.",
    ],
    worked="200 people are ill and 4,800 are healthy. The test flags 5% of the healthy: "
    "4,800 × 0.05 = 240.",
    why="5% sounds small, but it is 5% of 4,800 healthy people.",
    core=True,
)

screening_precision = Number(
    "screening_precision",
    """What is the test's precision in that town? In other words, what share of the people flagged
    are ill? Give a fraction, or three decimals.""",
    data=_town,
    answer=_precision,
    digits=3,
    mistakes=prevalence.OF_PRECISION,
    working=partial(steps.precision_from_the_tree, story=_townsfolk),
    examples=_CROWDS,
    hints=[
        "You have the false alarms. How many of the 200 ill people are flagged?",
        "Divide the right flags by all the flags.",
    ],
    worked="The test flags 180 of the 200 ill people, and 240 healthy ones: "
    "180 / (180 + 240) = 0.429.",
    why="180 of the 420 flags are right. That is far above the baseline of 4%, but it is "
    "still less than half.",
    core=True,
)

better_test_for_rare_disease = Prediction(
    "better_test_for_rare_disease",
    """The base rate is 1%. You may improve the test in one way. Which improvement raises its
    precision more?""",
    options=[
        "Raising sensitivity from 80% to 100%",
        "Raising specificity from 90% to 95%",
        "Both raise it about equally",
    ],
    outcome="""Raising specificity did more. It removed half of the 99 false alarms, and precision
    rose from 0.075 to about 0.14. Perfect sensitivity added only 2 right flags, and precision rose
    to 0.092.""",
)

rare_disease_precision = Goal(
    "rare_disease_precision",
    """Keep the base rate at 1%. Design a test that has a precision of at least 0.6 and a
    sensitivity of at least 75%. Move the sliders there and hand in the explorer: `answer = crowd`.
    Or type three shares from 0 to 1 as `(sensitivity, specificity, prevalence)`.""",
    aim="At 1% prevalence: precision 0.6 or more, sensitivity 75% or more",
    read=_read_screening,
    conditions=[
        Condition(
            lambda s: round(s.prevalence, 9) == 0.01,
            "You may change the test, but not the crowd. Put the prevalence at 1%, or 0.01.",
            fails_on=(0.8, 0.9, 0.3),
        ),
        Condition(
            lambda s: s.sensitivity >= 0.75,
            "That test misses too many ill people. Keep its sensitivity at 75% or more.",
            fails_on=(0.2, 0.999, 0.01),
        ),
        Condition(
            lambda s: round(_precision(s), 9) >= 0.6,
            lambda s: (
                f"Precision is {_precision(s):.3f}. In 1,000 people, there are about "
                f"{1000 * s.counts.tp:.0f} right flags and {1000 * s.counts.fp:.0f} false alarms. "
                "Which of those counts can change a lot, and which rate controls it?"
            ),
            fails_on=(1, 0.9, 0.01),
        ),
    ],
    example=(0.8, 0.995, 0.01),
    hints=[
        "Only 10 people are ill, so no test can have more than 10 right flags.",
        "So there must be very few false alarms among the 990 healthy people. Even 1% of them "
        "is too many.",
    ],
    worked="""Leave the sensitivity at 80% and raise the specificity to 99.5%. Of 1,000 people, 8
    are rightly flagged and about 5 wrongly: 8 / (8 + 5) = 0.62.""",
    why="When a disease is rare, most flags are right only if false alarms are even rarer.",
    core=True,
)

_HALF_FRAUDS = (
    "That is the precision in her trial, where half the payments were frauds. Count a new crowd."
)
balanced_test_set_precision = Number(
    "balanced_test_set_precision",
    """In real use, 1 payment in 200 is fraud. Suppose that the detector keeps the sensitivity and
    the specificity that it had in her trial. What will its precision be? Imagine 10,000 payments,
    and replace each `...` with one step.""",
    data=Screening(sensitivity=350 / 500, specificity=480 / 500, prevalence=1 / 200),
    answer=_precision,
    mistakes=[
        mistake
        for mistake in [
            *reworded(prevalence.OF_PRECISION, {misconceptions.base_rate_ignored: _HALF_FRAUDS}),
            *mistakes.OF_HER_TRIAL,
        ]
        # This gives the number that she promised, which is far likelier to have been copied.
        if mistake.name != misconceptions.fpr_applied_to_positives
    ],
    hides=[misconceptions.fpr_applied_to_everyone],
    working=partial(
        steps.precision_in_real_use,
        story=ml.Story(items="payments", positives="frauds", negatives="honest payments"),
        each=500,
    ),
    examples={
        "the factory's camera": _camera,
        "the camera's trial": _camera._replace(prevalence=0.5),
        "the town": _town,
        **_CROWDS,
    },
    hints=[
        "First work out the sensitivity and the specificity from her confusion matrix.",
        "Of 10,000 payments, 50 are frauds. How many of each kind are flagged?",
    ],
    worked="""Sensitivity is 350/500 and specificity is 480/500. Of 10,000 payments, it flags 35 of
    the 50 frauds and 398 of the 9,950 honest ones: 35 / (35 + 398) = 0.081.""",
    why="Fewer than one flag in ten will be right. That is far above the base rate, but far "
    "below what she promised.",
    core=True,
)

share_wrongly_flagged = Number(
    "share_wrongly_flagged",
    """A test has a sensitivity of 0.6 and a specificity of 0.7. The base rate is 0.2. What share of
    the whole crowd is healthy *and* flagged?""",
    data=Screening(sensitivity=0.6, specificity=0.7, prevalence=0.2),
    answer=lambda screening: screening.counts.fp,
    mistakes=reworded(
        mistakes.OF_HEALTHY_FLAGGED,
        {
            misconceptions.fpr_applied_to_everyone: "That is the share of the *healthy* people "
            "who are flagged. What share of the crowd is healthy?"
        },
    ),
    working=steps.wrongly_flagged,
    examples={"the worked example": _thousand._replace(size=1)},
    hints=[
        "What share of the crowd is healthy? What share of the healthy people are not cleared?",
        "To take a share of a share, multiply.",
    ],
    worked="""The healthy share of the crowd is 1 − 0.2 = 0.8. The test flags 1 − 0.7 = 0.3 of
    them. So the share that is healthy and flagged is 0.8 × 0.3 = 0.24.""",
    why="In a crowd of 100, that is 24 false alarms among the 80 healthy people.",
)

write_precision_at = Function(
    "write_precision_at",
    """Write `precision_at(sensitivity, specificity, prevalence)`. All three are shares, from 0
    to 1. Assume that somebody is flagged.""",
    answer=lambda sensitivity, specificity, prevalence: _precision(
        Screening(sensitivity, specificity, prevalence)
    ),
    cases=[(0.8, 0.9, 0.01), (0.9, 0.95, 0.04), (0.6, 0.7, 0.5), (1.0, 0.5, 0.2)],
    mistakes=[mistake.after(Screening) for mistake in prevalence.OF_PRECISION],
    hints=[
        "The share `prevalence` of the crowd is ill, so `1 - prevalence` is healthy.",
        "The test flags `1 - specificity` of the healthy. Multiply the two shares.",
    ],
    worked="""Find the two shares that are flagged, and divide the right flags by all the flags.

    ```python
    def precision_at(sensitivity, specificity, prevalence):
        ill_and_flagged = prevalence * sensitivity
        healthy_and_flagged = (1 - prevalence) * (1 - specificity)
        return ill_and_flagged / (ill_and_flagged + healthy_and_flagged)
    ```""",
    why="That is the right flags divided by all the flags, for a crowd of any size.",
)

useless_but_reassuring = Goal(
    "useless_but_reassuring",
    """An advertisement says: “When our test clears someone, it is right 99 times in 100.” Show that
    this can be true of a useless test. Choose a sensitivity and a specificity that make a test
    useless. Then choose a base rate at which its NPV is at least 0.99. Write the three shares as
    `(sensitivity, specificity, prevalence)`.""",
    read=_read_screening,
    conditions=[
        Condition(
            lambda s: 0 < s.prevalence < 1,
            "Have both ill and healthy people in the crowd: a prevalence above 0 and below 1.",
            fails_on=(0.5, 0.5, 0),
        ),
        Condition(
            lambda s: s.sensitivity != s.specificity or s.sensitivity == 0.5,
            lambda s: (
                f"That test flags {100 * s.sensitivity:g}% of the ill, and *clears* "
                f"{100 * s.specificity:g}% of the healthy. What share of the healthy does it flag?"
            ),
            fails_on=(0.3, 0.3, 0.005),
            name=misconceptions.specificity_fpr_exchanged,
        ),
        Condition(
            lambda s: round(s.sensitivity + s.specificity, 9) == 1,
            lambda s: (
                f"That test flags {100 * s.sensitivity:g}% of the ill and "
                f"{100 * (1 - s.specificity):g}% of the healthy, so it can tell them apart. "
                "Make the two the same."
            ),
            fails_on=(0.8, 0.9, 0.01),
        ),
        Condition(
            lambda s: s.specificity > 0,
            "That test clears nobody, so its NPV is undefined. Let it clear somebody.",
            fails_on=(1, 0, 0.005),
            name=misconceptions.zero_over_zero_as_number,
        ),
        Condition(
            lambda s: round(ml.npv(s.counts), 9) >= 0.99,
            lambda s: (
                f"The test is useless, as asked, and its NPV is {100 * ml.npv(s.counts):.4g}%. "
                "In what sort of crowd is it nearly always right to clear someone?"
            ),
            fails_on=(0.5, 0.5, 0.1),
        ),
    ],
    example=(0.5, 0.5, 0.005),
    hints=[
        "Tossing a coin is a useless test. What are its sensitivity and specificity?",
        "Count a crowd, and work out the coin's NPV. Then try a different base rate.",
    ],
    worked="""Toss a coin for 2,000 people, of whom 10 are ill: a prevalence of 0.005. It clears
    about 5 ill people and 995 healthy ones: 995 / (995 + 5) = 0.995.""",
    why="A useless test's NPV is the share of the crowd that is healthy. So the advertisement may "
    "tell you only that the disease is rare.",
)


cervical_claims = Choice(
    "cervical_claims",
    """A website for women in every country makes these statements. Which of them do the 858
    records prove?""",
    options={
        "any_woman": "A woman whom Schiller flags has about a 65% chance of having cancer",
        "fewer_misses": "Schiller missed fewer positive biopsies than cytology did",
        "smears": "Cytology can be expected to miss about two of every three cervical cancers",
        "all_clear": "Most patients whom cytology cleared are recorded as biopsy negative",
    },
    answer={"fewer_misses", "all_clear"},
    mistakes=[
        Distractor(
            "any_woman",
            "The 65% is a precision, measured on one hospital's patients. What happens to "
            "precision in a crowd with another base rate?",
            misconceptions.base_rate_ignored,
        ),
        Distractor(
            "smears",
            "That uses 55 positive biopsies at one hospital to judge cytology everywhere.",
            misconceptions.stretched_beyond_data,
        ),
        Distractor(
            "fewer_misses",
            "You left out a true statement. Compare the tests' misses in the table.",
        ),
        Distractor(
            "all_clear",
            "You left out a true statement. How many of the patients whom cytology cleared are "
            "recorded as biopsy negative?",
        ),
    ],
    hints=[
        "For each statement, ask whom it is about: these 858 patients, or other people?",
        "Check the ones about these patients against the table.",
    ],
    worked="""Schiller missed 7 of the 55 positive biopsies, and cytology missed 37. Of the 814
    patients whom cytology cleared, 777 are recorded as biopsy negative. Those are counts. The
    other two statements are about people who are not in the records.""",
    why="The records describe these patients. They do not give anyone else's risk, or show how "
    "good a test is elsewhere.",
    core=True,
)

EXERCISES = in_order(
    chance_of_being_ill, warm_up_specificity, schiller_npv, leaflet_specificity,
    screening_false_alarms, screening_precision, better_test_for_rare_disease,
    rare_disease_precision, balanced_test_set_precision, cervical_claims, share_wrongly_flagged,
    write_precision_at, useless_but_reassuring,
)  # fmt: skip
