"""Lesson 06: what a test's result means, and how that depends on who takes it."""

from functools import partial

import metricslab as ml
from metricslab import datasets
from metricslab.checking import Choice, Condition, Distractor, Function, Goal, Mistake, Number
from metricslab.exercises import answers
from metricslab.exercises.mistakes import names, prevalence, rates
from metricslab.exercises.mistakes.prevalence import Screening
from metricslab.exercises.workings import from_counts, from_rates

_mail = ml.Story(items="emails", positives="spam emails", negatives="real emails")
_patients = ml.Story(
    items="patients",
    positives="positives",
    negatives="patients recorded as biopsy-negative",
)
_townsfolk = ml.Story(items="people", positives="ill people", negatives="healthy people")
_thousand = Screening(sensitivity=0.8, specificity=0.9, prevalence=0.01, size=1000)
_town = Screening(sensitivity=0.9, specificity=0.95, prevalence=0.04, size=5000)


def _precision(screening: Screening) -> float:
    return float(ml.precision(screening.counts))


def _read_screening(answer: object) -> Screening:
    shares = answers.settings("sensitivity", "specificity", "prevalence")(answer)
    if not all(0 <= share <= 1 for share in shares):
        raise ValueError("All three are shares, from 0 to 1. Write 80% as 0.8.")
    return Screening(shares[0], shares[1], shares[2])


warm_up_specificity = Number(
    "warm_up_specificity",
    """From lesson 03: a filter catches 21 spam emails and misses 14. It flags 9 real emails and
    lets 51 through. What is its specificity?""",
    data=ml.Counts(tp=21, fp=9, fn=14, tn=51),
    answer=ml.specificity,
    mistakes=rates.of_specificity(_mail),
    working=from_counts.rate_of("specificity", _mail),
    hints=[
        "Specificity is a share of the real negatives. How many emails are not spam?",
        "Of the 60 real emails, how many did the filter get right?",
    ],
    worked="It lets through 51 of the 60 real emails: 51 / (51 + 9) = 0.85.",
    why="51 of the 60 real emails are rightly left alone.",
)

schiller_npv = Number(
    "schiller_npv",
    "What is the Schiller test's NPV in these records? Give a fraction, or three decimals.",
    data=datasets.cervical()["Schiller"],
    answer=ml.npv,
    digits=3,
    mistakes=rates.of_npv(_patients),
    working=from_counts.rate_of("NPV", _patients),
    examples=[datasets.cervical()["Hinselmann"]],
    hints=[
        "A predictive value starts from the test's result. How many patients did it clear?",
        "Of the 784 patients whom it cleared, how many are true negatives?",
    ],
    worked="It cleared 784 patients, 777 of them rightly: 777 / (777 + 7) = 0.991.",
    why="777 of its 784 all-clears agree with the record, and 7 do not.",
)

leaflet_specificity = Choice(
    "leaflet_specificity",
    """Find the slip. A leaflet says: “Our test flags only 3 in 100 healthy people, so its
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
            names.FALSE_POSITIVES_OVER_FLAGGED,
        ),
        Distractor(
            ["share of ill people missed", None],
            "The leaflet says nothing about ill people. Whom is the 3% a share of?",
            names.FP_FN_EXCHANGED,
        ),
        Distractor(
            [None, "3%"],
            "Then a test that flagged no healthy person at all would have a specificity of 0. "
            "Does specificity count the healthy people it gets wrong, or those it gets right?",
            names.SPECIFICITY_FOR_FALSE_POSITIVE_RATE,
        ),
        Distractor(
            [None, "impossible to tell"],
            "Specificity needs only the healthy people, and each is either flagged or cleared.",
        ),
    ],
    hints=[
        "Picture 100 healthy people. How many are flagged, and how many are cleared?",
        "Sensitivity and specificity both count what the test gets right.",
    ],
    worked="""Of 100 healthy people, 3 are flagged: a false positive rate of 3%. The other 97 are
    cleared: a specificity of 97%.""",
    why="The two split the same row between them, so they add up to 1: you want the false "
    "positive rate low and specificity high. Even well-known courses mix them up.",
)

screening_false_alarms = Number(
    "screening_false_alarms",
    """A town screens 5,000 people for a disease with a prevalence of 4%. The test has a sensitivity
    of 90% and a specificity of 95%. How many false alarms should the town expect?""",
    data=_town,
    answer=lambda screening: round(screening.counts.fp),
    mistakes=[
        *prevalence.OF_FALSE_ALARMS,
        Mistake(
            "the right flags for the false alarms",
            lambda screening: screening.counts.tp,
            "Those are the ill people who are flagged, and their alarms are true. Follow the "
            "other branch of the tree.",
        ),
        Mistake(
            "the real positives for the false alarms",
            lambda screening: screening.counts.positives,
            "That is how many are ill, which is the first split. False alarms come from the "
            "rest of the town.",
        ),
    ],
    working=partial(from_rates.false_alarms, story=_townsfolk),
    examples=[_thousand],
    hints=[
        "Split the crowd first. How many are ill, and how many are healthy?",
        "4,800 are healthy, and the test clears 95% of them. It flags the rest.",
    ],
    worked="200 people are ill and 4,800 are healthy. The test flags 5% of the healthy: "
    "4,800 × 0.05 = 240.",
    why="5% sounds small, but it is 5% of 4,800 healthy people.",
)

screening_precision = Number(
    "screening_precision",
    """Someone in that town tests positive. What share of such people are ill? Give a fraction, or
    three decimals.""",
    data=_town,
    answer=_precision,
    digits=3,
    mistakes=prevalence.OF_PRECISION,
    working=partial(from_rates.precision_in_a_crowd, story=_townsfolk),
    examples=[_thousand],
    hints=[
        "You have the false alarms. How many of the 200 ill people are flagged?",
        "Put the right flags over all the flags.",
    ],
    worked="The test flags 180 of the 200 ill people, and 240 healthy ones: "
    "180 / (180 + 240) = 0.429.",
    why="180 of the 420 flags are right. That is far above the 4% before the test, and still "
    "under half.",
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
        "`prevalence` of the crowd is ill, so `1 - prevalence` is healthy.",
        "The test flags `1 - specificity` of the healthy. Multiply the two to get `fp`.",
    ],
    worked="""Follow each branch of the tree to its flags, then take the right ones' share.

    ```python
    def precision_at(sensitivity, specificity, prevalence):
        tp = prevalence * sensitivity
        fp = (1 - prevalence) * (1 - specificity)
        return tp / (tp + fp)
    ```""",
    why="Right flags over all flags, for a crowd of any size.",
)

rare_disease_precision = Goal(
    "rare_disease_precision",
    """With the prevalence at 1%, design a test that has a precision of at least 0.6 and a
    sensitivity of at least 75%. Hand in the explorer, `answer = crowd`, or
    `(sensitivity, specificity, prevalence)`.""",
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
                "Which of those has room to change, and which rate controls it?"
            ),
            fails_on=(1, 0.9, 0.01),
        ),
    ],
    example=(0.8, 0.995, 0.01),
    hints=[
        "Only 10 people are ill, so no test can have more than 10 right flags.",
        "You can afford only a handful of false alarms among 990 healthy people. Even 1% of them "
        "is too many.",
    ],
    worked="""Leave the sensitivity at 80% and raise the specificity to 99.5%. Of 1,000 people, 8
    are rightly flagged and about 5 wrongly: 8 / (8 + 5) = 0.62.""",
    why="To believe a flag for something rare, you need false alarms to be rarer still.",
)

useless_but_reassuring = Goal(
    "useless_but_reassuring",
    """An advertisement boasts: “When our test says no, it is right 99 times in 100.” Show that a
    worthless test can say the same. Give `(sensitivity, specificity, prevalence)` for a test that
    flags ill and healthy people equally often, and yet has an NPV of at least 0.99.""",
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
            name=names.SPECIFICITY_FOR_FALSE_POSITIVE_RATE,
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
            "That test never says no, so its NPV is undefined. Let it clear somebody.",
            fails_on=(1, 0, 0.005),
            name=names.ZERO_OVER_ZERO,
        ),
        Condition(
            lambda s: round(ml.npv(s.counts), 9) >= 0.99,
            lambda s: (
                f"The test is worthless, as asked, and its NPV is {100 * ml.npv(s.counts):.4g}%. "
                "In what sort of crowd is “no” nearly always right?"
            ),
            fails_on=(0.5, 0.5, 0.1),
        ),
    ],
    example=(0.5, 0.5, 0.005),
    hints=[
        "Tossing a coin is such a test. What are its sensitivity and specificity?",
        "The people whom a coin clears are just like the whole crowd. So choose the crowd.",
    ],
    worked="""Toss a coin for 2,000 people, of whom 10 are ill: a prevalence of 0.005. It clears
    about 5 ill people and 995 healthy ones: 995 / (995 + 5) = 0.995.""",
    why="A worthless test's NPV is the share of the crowd that is healthy. The boast describes the "
    "crowd, and not the test.",
)

balanced_test_set_precision = Number(
    "balanced_test_set_precision",
    """In real use, 1 payment in 200 is fraud. If the detector treats frauds and honest payments as
    it did in her test, what will its precision be? Give a fraction, or three decimals.""",
    data=Screening(sensitivity=350 / 500, specificity=480 / 500, prevalence=1 / 200),
    answer=_precision,
    mistakes=prevalence.OF_PRECISION,
    hides=[names.RATE_OF_EVERYONE],
    working=partial(
        from_rates.precision_in_a_crowd,
        story=ml.Story(items="payments", positives="frauds", negatives="honest payments"),
    ),
    examples=[_town, _thousand],
    hints=[
        "Two rates carry over from her matrix. Work out the sensitivity and the specificity.",
        "Picture 10,000 payments, of which 50 are frauds. How many of each kind are flagged?",
    ],
    worked="""Sensitivity is 350/500 and specificity is 480/500. Of 10,000 payments, it flags 35 of
    the 50 frauds and 398 of the 9,950 honest ones: 35 / (35 + 398) = 0.081.""",
    why="About one flag in twelve will be right. That is sixteen times the base rate, and nothing "
    "like what she promised.",
)

_IN_THESE_RECORDS = "In these records, Schiller flagged more of the positive biopsies than cytology"
_ALL_CLEAR = "In these records, most patients whom cytology cleared have no positive biopsy"
_ANY_WOMAN = "Anyone with a positive Schiller test has a 65% chance of having cancer"
_SMEARS = "Smear tests in general miss two cancers in three"

cervical_claims = Choice(
    "cervical_claims",
    "Which of these statements do the hospital's records support?",
    options=[_ANY_WOMAN, _IN_THESE_RECORDS, _SMEARS, _ALL_CLEAR],
    answer={_IN_THESE_RECORDS, _ALL_CLEAR},
    mistakes=[
        Distractor(
            _ANY_WOMAN,
            "The 65% is a precision, measured on one hospital's patients. What happens to "
            "precision in a crowd with another prevalence?",
            names.BASE_RATE_IGNORED,
        ),
        Distractor(
            _SMEARS,
            "That stretches 55 positive biopsies at one hospital to every smear test anywhere. "
            "Nor do we know how patients were chosen for biopsy.",
            names.STRETCHED_BEYOND_DATA,
        ),
        Distractor(
            _IN_THESE_RECORDS,
            "One that you left out only compares two sensitivities in the table, and claims "
            "nothing about anyone else.",
        ),
        Distractor(
            _ALL_CLEAR,
            "One that you left out only puts an NPV from the table into words. It is faint "
            "praise, but is it false?",
        ),
    ],
    hints=[
        "For each statement, ask whom it is about: these 858 patients, or other people?",
        "Check the ones about these patients against the table of all three tests.",
    ],
    worked="""Schiller flagged 48 of the 55 positive biopsies and cytology 18, and 777 of the 814
    patients whom cytology cleared have no positive biopsy. Those are counts. The other two
    statements are about people who are not in the records.""",
    why="The records describe these patients. They give neither anyone else's risk nor the worth "
    "of a screening programme.",
)
