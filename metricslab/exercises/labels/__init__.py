"""The exercises: labels from people who disagree, and from a language model."""

from functools import partial
from typing import NamedTuple

import metricslab as ml
from metricslab.checking import (
    Choice,
    Condition,
    Distractor,
    Function,
    Goal,
    Mistake,
    Number,
    Prediction,
)
from metricslab.checking.arithmetic import given
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.labels import mistakes, steps
from metricslab.exercises.labels.mistakes import Group, Judged, Sampled
from metricslab.exercises.shared import answers, prevalence
from metricslab.exercises.shared.from_counts import share
from metricslab.exercises.shared.prevalence import Screening

_YES_NO = ["yes", "no"]
_ana_and_ben = ml.ConfusionMatrix([[7, 13], [3, 77]], _YES_NO)

review_chance_agreements = Number(
    "review_chance_agreements",
    """Carla and Dev each say whether 200 reviews are fake. Carla says yes to 60 and no to 140. Dev
    says yes to 40 and no to 160. On how many reviews would they agree by chance?""",
    data=ml.ConfusionMatrix([[30, 30], [10, 130]], _YES_NO),
    answer=lambda m: round(mistakes.chance_agreement(m) * m.table.sum()),
    mistakes=mistakes.of_chance_agreements("Carla", "Dev", "reviews"),
    working=partial(steps.chance_agreements, row="Carla", column="Dev"),
    examples={"Ana and Ben": _ana_and_ben},
    hints=[
        "Dev says yes to 40/200 of the reviews. Take that share of Carla's 60.",
        "Dev says no to 160/200 of the reviews. Take that share of Carla's 140, and add.",
    ],
    worked="Both say yes to 60 × 0.2 = 12, and both say no to 140 × 0.8 = 112. In all, "
    "12 + 112 = 124.",
    why="They would agree on more than half of the reviews, even if Dev read none of them.",
    core=True,
)

photo_kappa = Number(
    "photo_kappa",
    """Eva and Farid each say whether 50 photographs are blurred. What is their kappa? Give a
    fraction, or three decimals.

    | | Farid: no | Farid: yes | Total |
    |:--|--:|--:|--:|
    | **Eva: no** | 28 | 2 | 30 |
    | **Eva: yes** | 7 | 13 | 20 |
    | **Total** | 35 | 15 | 50 |""",
    data=ml.ConfusionMatrix([[13, 7], [2, 28]], _YES_NO),
    answer=ml.cohen_kappa,
    digits=3,
    mistakes=mistakes.OF_KAPPA,
    working=partial(steps.kappa, row="Eva", column="Farid"),
    examples={"Ana and Ben": _ana_and_ben},
    hints=[
        "Count the agreements. Then use the totals: Eva says yes to 20, and Farid to 15 of the 50.",
        "By chance they would agree on 20 × 15/50 + 30 × 35/50. How many above that do they get, "
        "and how many could they get?",
    ],
    worked="""They agree on 13 + 28 = 41. By chance they would agree on 20 × 0.3 + 30 × 0.7 = 27. So
    kappa is (41 − 27) / (50 − 27) = 0.609.""",
    why="They get 14 of the 23 agreements that are possible above chance.",
    core=True,
)


comment_ceiling = Number(
    "comment_ceiling",
    """Are these 200 comments rude? On 120 of them, all raters agree. On each of 60 others, 1 rater
    in 4 says yes. On each of the last 20, half of the raters say yes. Each comment's label comes
    from one rater, picked at random. What is the highest accuracy that a model can expect?""",
    data=[Group(120, 1), Group(60, 0.25), Group(20, 0.5)],
    answer=mistakes.ceiling,
    digits=3,
    mistakes=mistakes.of_ceiling("comments"),
    working=steps.ceiling,
    examples={"the 100 words": [Group(50, 0), Group(50, 0.8)]},
    hints=[
        "Take one group at a time. Which answer should the model give, and how often does that "
        "answer match the label?",
        "On the 60 comments, the best answer is no. It matches 3 labels in 4.",
    ],
    worked="""The best model matches all 120, then 60 × 0.75 = 45 by saying no, and then half of the
    20. That is (120 + 45 + 10) / 200 = 0.875.""",
    why="The 25 errors that remain come from the labels. A better model cannot remove them.",
    core=True,
)

warm_up_filter_false_alarms = Number(
    "warm_up_filter_false_alarms",
    """A filter reads 2,000 emails, of which 10% are spam. Its recall is 75% and its
    specificity is 97%. How many false alarms should you expect?""",
    data=Screening(sensitivity=0.75, specificity=0.97, prevalence=0.1, size=2000),
    answer=lambda screening: round(screening.counts.fp),
    mistakes=prevalence.OF_FALSE_ALARMS,
    working=partial(
        prevalence.false_alarms,
        story=ml.Story(items="emails", positives="spam emails", negatives="real emails"),
    ),
    hints=[
        "Only an email that is not spam can be a false alarm. How many of those are there?",
        "The filter clears 97% of those 1,800 emails, and flags the rest.",
    ],
    worked="There are 1,800 real emails, and it flags 3% of them: 1,800 × 0.03 = 54.",
    why="The false positive rate is 1 minus the specificity, and it applies only to the negatives.",
    core=True,
)

judge_first_answers = Prediction(
    "judge_first_answers",
    """About half of the words are unpleasant. To what share did the model say yes?""",
    options=["Under 10%", "About 30%", "About half", "Over 70%"],
    outcome="""It said yes to under 10% of the words. It even said no for “misery”. Anyone who
    trusted its verdicts would think that almost no word was unpleasant.""",
)

report_as_true_rate_rises = Prediction(
    "report_as_true_rate_rises",
    """At a true rate of 3%, this judge's reported rate is too high. As you drag the true rate up to
    100%, what will the reported rate do?""",
    options=[
        "Stay too high, by the same amount",
        "Stay too high, by more and more",
        "Come closer, and then be too low",
    ],
    outcome="""It came closer, and from a true rate of 17% it was too low. With few bad answers,
    the false alarms outnumber the misses. With many bad answers, the misses outnumber the false
    alarms.""",
)


class _Setting(NamedTuple):
    """The judge explorer's three sliders."""

    true_rate: float
    recall: float
    specificity: float

    @property
    def misses(self) -> int:
        return round(10_000 * self.true_rate * (1 - self.recall))

    @property
    def false_alarms(self) -> int:
        return round(10_000 * (1 - self.true_rate) * (1 - self.specificity))


def _read_setting(answer: object) -> _Setting:
    setting = _Setting(*answers.settings(*_Setting._fields)(answer))
    if not all(0 <= value <= 1 for value in setting):
        raise ValueError("All three are shares, from 0 to 1. Write 80% as 0.8.")
    return setting


def _too_few_errors(s: _Setting) -> str:
    advice = (
        "For more false alarms, lower the specificity or the true rate."
        if s.false_alarms < s.misses
        else "For more misses, lower the recall or raise the true rate."
    )
    return (
        f"That judge has {s.misses:,} misses and {s.false_alarms:,} false alarms. You need at "
        f"least 2,000 together, and about as many of each. {advice}"
    )


def _errors_do_not_cancel(s: _Setting) -> str:
    level, move = ("high", "Raise") if s.false_alarms > s.misses else ("low", "Lower")
    return (
        f"The false alarms add {s.false_alarms:,} flags, and the misses take away {s.misses:,}. So "
        f"the reported rate is too {level}. {move} the true rate to bring those two numbers closer."
    )


right_rate_poor_judge = Goal(
    "right_rate_poor_judge",
    """A seller says: “Our judge reported the same rate as people did, so its verdicts are right.”
    Use the three sliders to show that this does not follow. Make the judge give at least 2,000
    wrong verdicts, while the number that it flags is within 50 of the number of bad answers. Hand
    in the explorer: `answer = judge`. Or type three shares as
    `(true_rate, recall, specificity)`.""",
    aim="2,000 or more wrong verdicts, but about as many flags as bad answers",
    read=_read_setting,
    conditions=[
        Condition(
            lambda s: s.misses + s.false_alarms >= 2000,
            _too_few_errors,
            fails_on=(0.03, 0.7, 0.94),
        ),
        Condition(
            lambda s: abs(s.false_alarms - s.misses) <= 50,
            _errors_do_not_cancel,
            fails_on=(0.1, 0.7, 0.7),
        ),
    ],
    example=(0.4, 0.7, 0.8),
    hints=[
        "Each false alarm adds a flag, and each miss takes one away. Watch both in the tree.",
        "Lower the specificity to 80%. Then drag the true rate to where the two lines cross.",
    ],
    worked="""Set the true rate to 40%, recall to 70% and specificity to 80%. The judge misses
    4,000 × 0.3 = 1,200 bad answers, and flags 6,000 × 0.2 = 1,200 good ones. It reports exactly
    40%, with 2,400 wrong verdicts.""",
    why="Misses and false alarms can cancel. At another true rate, the same judge's errors will "
    "not cancel.",
    core=True,
)


def _from_check_set(c: ml.Counts) -> Judged:
    return Judged(0.22, c.tp / c.positives, c.tn / c.negatives)


summary_corrected_rate = Number(
    "summary_corrected_rate",
    """A judge looks for misleading summaries. In the check set, it flags 30 of the 40 misleading
    summaries, and 16 of the 160 others. In a new batch, it flags 22% of the summaries. What is the
    corrected rate? Give a fraction, or three decimals.""",
    data=ml.Counts(tp=30, fp=16, fn=10, tn=144),
    answer=lambda c: _from_check_set(c).corrected,
    digits=3,
    mistakes=[
        *(mistake.after(_from_check_set) for mistake in mistakes.OF_CORRECTED_RATE),
        Mistake(
            misconceptions.base_rate_ignored,
            lambda c: _from_check_set(c).reported * ml.precision(c),
            "That multiplies the reported rate by the check set's precision, which changes with "
            "the base rate. Use recall and the false positive rate.",
        ),
    ],
    working=lambda c: steps.corrected_rate(
        _from_check_set(c).reported,
        share("What is the judge's recall?", given(c.tp) / c.positives),
        given(c.fp) / c.negatives,
    ),
    examples={"the chatbot's 10,000 answers": given(0.03)},
    hints=[
        "Recall is a share of the 40 misleading summaries. The false positive rate is a share of "
        "the 160 others.",
        "With no misleading summaries the judge would report 0.1, and with only misleading ones "
        "0.75. How far along the way is 0.22?",
    ],
    worked="""Recall is 30/40 = 0.75, and the false positive rate is 16/160 = 0.1. The corrected
    rate is (0.22 − 0.1) / (0.75 − 0.1) = 0.185.""",
    why="At that true rate, the right flags and the false alarms add up to 22%.",
    core=True,
)


_ALWAYS_WITHIN_LIMITS = (misconceptions.judge_rate_as_true_rate, misconceptions.judge_errors_added)


def _limited(rate: float) -> float:
    return min(max(rate, 0.0), 1.0)


def _in_a_function(mistake: Mistake) -> Mistake:
    limited = Mistake(mistake.name, lambda j: _limited(mistake.formula(j)), mistake.feedback)
    return limited.after(Judged)


write_corrected_rate = Function(
    "write_corrected_rate",
    """Write `corrected_rate(reported, recall, specificity)`. All three are shares. Return the
    corrected rate, kept within 0 to 1. Assume that recall is above the false positive rate.""",
    answer=lambda reported, recall, specificity: _limited(
        Judged(reported, recall, specificity).corrected
    ),
    cases=[(0.3, 0.8, 0.9), (0.5, 0.6, 0.75), (0.04, 0.7, 0.94), (0.9, 0.85, 0.95)],
    mistakes=[
        *map(_in_a_function, mistakes.OF_CORRECTED_RATE),
        *(  # the same slips with no limits, where that makes a difference
            mistake.after(Judged)
            for mistake in mistakes.OF_CORRECTED_RATE
            if mistake.name not in _ALWAYS_WITHIN_LIMITS
        ),
        *(
            Mistake(misconceptions.rate_left_outside_bounds, formula, feedback).after(Judged)
            for formula, feedback in [
                (
                    lambda j: j.corrected,
                    "The formula is right. Now keep its result within 0 to 1, with `max` and "
                    "`min`.",
                ),
                (lambda j: max(j.corrected, 0), "A rate cannot be above 1 either. Use `min`."),
                (lambda j: min(j.corrected, 1), "A rate cannot be below 0 either. Use `max`."),
            ]
        ),
        *(
            Mistake(
                misconceptions.max_min_exchanged,
                formula,
                "It always returns the same number, as if `max` and `min` were exchanged. "
                "`max(rate, 0)` is never below 0, and `min(rate, 1)` is never above 1.",
            ).after(Judged)
            for formula in (lambda j: 1, lambda j: 0)
        ),
    ],
    hints=[
        "Use the false positive rate, `1 - specificity`, on the top and bottom of the formula.",
        "Work out the rate first. Then `max(rate, 0)` is never below 0, and `min(rate, 1)` is "
        "never above 1.",
    ],
    worked="""Find the false positive rate, apply the formula, and limit the result.

    ```python
    def corrected_rate(reported, recall, specificity):
        false_positive_rate = 1 - specificity
        rate = (reported - false_positive_rate) / (recall - false_positive_rate)
        return min(max(rate, 0), 1)
    ```""",
    why="It turns what a judge reports into an estimate of what people would have said.",
    core=True,
)

batch_only_coverage = Prediction(
    "batch_only_coverage",
    """Suppose that we correct the rate, but redraw only the batch, as if we knew the judge's recall
    and specificity exactly. How often will that “95%” interval hold the true rate?""",
    options=["About 95% of the time", "About 70% of the time", "Less than half of the time"],
    outcome="""About 70% of the time. It is too narrow, because it leaves out the doubt about the
    judge. An unlucky check set moves the whole interval, for every batch.""",
)


narrow_the_interval = Choice(
    "narrow_the_interval",
    """A team checked its judge on 100 answers. The judge then read a million new ones. The
    corrected rate's interval, from 2,000 redraws, is too wide. What will narrow it most?""",
    options={
        "more_verdicts": "Let the judge read ten million answers",
        "more_redraws": "Make 100,000 redraws in the bootstrap",
        "more_labels": "Have people label 300 more answers",
    },
    answer="more_labels",
    mistakes=[
        Distractor(
            "more_verdicts",
            "A million verdicts already give the reported rate almost exactly. Which of the three "
            "shares in the formula come from only a few items?",
            misconceptions.doubt_about_judge_left_out,
        ),
        Distractor(
            "more_redraws",
            "More redraws make the ends of the interval steadier, but no closer together. They "
            "use the same data again.",
            misconceptions.more_redraws_as_more_data,
        ),
    ],
    hints=[
        "The formula takes three shares. From how many items does each one come?",
        "A share from few items is far less certain than a share from many.",
    ],
    worked="""The reported rate comes from a million answers, so it is almost certain. Recall and
    specificity come from only 100, so nearly all the doubt is there. With 400 labelled answers, the
    interval will be about half as wide.""",
    why="The shares that come from the fewest items bring most of the doubt.",
    core=True,
)

fake_reviews_stratified = Number(
    "fake_reviews_stratified",
    """A judge reads 2,000 reviews, and flags 600. People label 200 of the 2,000, picked at random.
    They find that 35 of the 50 flagged reviews are fake, and 12 of the 150 unflagged ones. What is
    the stratified estimate? Give three decimals.""",
    data=Sampled(2000, 600, ml.Counts(tp=35, fp=15, fn=12, tn=138)),
    answer=lambda batch: batch.stratified,
    digits=3,
    mistakes=mistakes.of_stratified("reviews", "fake"),
    working=partial(steps.stratified, items="reviews", fault="fake"),
    examples={"the 1,000 answers": Sampled(1000, 200, ml.Counts(tp=15, fp=10, fn=6, tn=69))},
    hints=[
        "The batch has 2,000 − 600 unflagged reviews. About 12/150 of them are fake.",
        "Add the fake reviews of both groups, and divide by the size of the batch.",
    ],
    worked="""About 600 × 35/50 = 420 flagged reviews are fake, and 1,400 × 12/150 = 112 unflagged
    ones. That is (420 + 112) / 2,000 = 0.266.""",
    why="By luck, the sample had too few flagged reviews. The batch's own sizes repair that.",
    core=True,
)

widest_of_three = Prediction(
    "widest_of_three",
    "Three estimates use the same 400 labels from people. Which will have the widest interval?",
    options=["The corrected rate", "The stratified estimate", "People alone"],
    outcome="""The corrected rate. With this weak judge, it is even wider than people alone. The
    stratified estimate has the narrowest interval.""",
)

estimate_for_june = Choice(
    "estimate_for_june",
    """People labelled a random sample of a chatbot's answers in May, and none in June. Bad answers
    have become rarer, but the judge's recall and specificity have not changed. How should you
    estimate June's true rate?""",
    options={
        "stratified": "Stratify June's verdicts with May's labels",
        "reported": "Use June's reported rate with no change",
        "corrected": "Correct June's reported rate with May's labels",
        "old_rate": "Take the share that people labelled bad in May, as it is",
    },
    answer="corrected",
    mistakes=[
        Distractor(
            "stratified",
            "That uses May's precision: the share of flagged answers that were bad. What happens "
            "to that share when bad answers become rarer?",
            misconceptions.stratified_from_elsewhere,
        ),
        Distractor(
            "reported",
            "That is the reported rate. It includes false alarms, and it leaves out the misses.",
            misconceptions.judge_rate_as_true_rate,
        ),
        Distractor(
            "old_rate",
            "That estimates May's true rate, and the rate has changed since then.",
            misconceptions.stretched_beyond_data,
        ),
    ],
    hints=["What did May's labels measure that is still true in June? Which estimate needs that?"],
    worked="""May's labels give the judge's recall and specificity, which still hold. The corrected
    rate needs only those and June's reported rate. The stratified estimate would use May's
    precision, which is too high for June.""",
    why="One check set can serve many batches, while the judge makes errors in the same way.",
    core=True,
)

longer_answers = Choice(
    "longer_answers",
    """A judge was checked on an old chatbot's answers. A new chatbot writes longer answers, and the
    judge often flags a long answer even when it is good. Recall has not changed. If you keep the
    old check set, the specificity in your formula is ____, and your corrected rate is ____.""",
    options=[["too high", "too low", "right"], ["too high", "too low", "right"]],
    answer=["too high", "too high"],
    mistakes=[
        Distractor(
            ["too low", None],
            "The judge now flags more of the good answers, but your formula still has the old "
            "specificity. Has the real one gone up or down?",
            misconceptions.specificity_fpr_exchanged,
        ),
        Distractor(
            ["right", None],
            "It was right for the old chatbot's answers. The judge treats the new good answers "
            "differently.",
            misconceptions.stretched_beyond_data,
        ),
        Distractor(
            [None, "too low"],
            "There are extra false alarms that the formula does not know about. What does it take "
            "those flags to be?",
        ),
        Distractor(
            [None, "right"],
            "The formula removes only as many false alarms as the old check set had.",
            misconceptions.stretched_beyond_data,
        ),
    ],
    hints=[
        "More false alarms mean a lower specificity. Does the old check set show that?",
        "The formula takes away the old false positive rate. What happens to the extra flags?",
    ],
    worked="""The real specificity has fallen, so the old value is too high. The formula takes away
    too few false alarms, and counts the rest as bad answers. So the corrected rate is too high.""",
    why="The new chatbot would look worse than it is. Check the judge on each chatbot's answers.",
)


true_fall_in_bad_answers = Number(
    "true_fall_in_bad_answers",
    """You improve a chatbot, and the reported rate of bad answers falls from 0.31 to 0.22. On both
    versions, the judge's recall is 0.65 and its specificity is 0.85. By how much did the corrected
    rate fall?""",
    data=(Judged(0.31, 0.65, 0.85), Judged(0.22, 0.65, 0.85)),
    answer=mistakes.true_fall,
    mistakes=mistakes.OF_FALL,
    working=steps.true_fall,
    examples={"the two chatbots above": given(0.1)},
    hints=[
        "You can correct each of the two rates, and then subtract.",
        "Or divide the reported fall by recall minus the false positive rate.",
    ],
    worked="The false positive rate is 0.15, so the fall is (0.31 − 0.22) / (0.65 − 0.15) = 0.18.",
    why="This judge shows only half of each real change.",
)

EXERCISES = in_order(
    review_chance_agreements, photo_kappa, comment_ceiling, warm_up_filter_false_alarms,
    judge_first_answers, report_as_true_rate_rises, right_rate_poor_judge, summary_corrected_rate,
    write_corrected_rate, batch_only_coverage, narrow_the_interval, fake_reviews_stratified,
    widest_of_three, estimate_for_june, longer_answers, true_fall_in_bad_answers,
)  # fmt: skip
