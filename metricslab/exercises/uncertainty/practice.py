"""Practice on lesson 11, Uncertainty."""

import math
from random import Random
from statistics import NormalDist

import metricslab as ml
from metricslab.checking import Choice, Distractor, Number
from metricslab.exercises import misconceptions
from metricslab.exercises.shared import scenarios
from metricslab.exercises.uncertainty import mistakes, printed_intervals, steps
from metricslab.exercises.uncertainty.bootstrap_code import draw_bootstrap
from metricslab.exercises.uncertainty.printed_intervals import DECIMALS, Cuts, Ends, Gap
from metricslab.learning.generator import ask_number, generator, pick_one


def _rounded(ends: Ends, decimals: int = DECIMALS) -> Ends:
    return round(ends[0], decimals), round(ends[1], decimals)


def _printed(ends: Ends) -> list[str]:
    return [f"{end:.{DECIMALS}f}" for end in ends]


@generator
def sample_size(random: Random) -> Number:
    scenario = scenarios.draw_scenario(random, either_class=False)
    parts, one_in = random.choice([5, 10, 20, 25, 40, 50, 100]), random.randint(3, 25)
    return ask_number(
        f"{scenario.classifier} flags {scenario.story.positives}, and 1 in {one_in} "
        f"{scenario.items} is {scenario.positive}. You want to know its recall to within "
        f"{1 / parts:g} either way. By the rule that a share of n is known to within 1 / √n, how "
        f"many {scenario.items} must the test set have?",
        data=mistakes.Plan(margin=1 / parts, prevalence=1 / one_in),
        answer=mistakes.items_needed,
        mistakes=mistakes.OF_ITEMS_NEEDED,
        working=lambda plan: steps.items_needed(plan, scenario.story.positives, scenario.items),
        hints=["Recall is a share of the positives, so first find how many of those you need."],
        worked=f"The margin is 1/{parts}, so you need {parts**2:,} positives, and "
        f"{parts**2:,} × {one_in} = {parts**2 * one_in:,}.",
        why="Only the positives count towards recall's n.",
    )


@generator
def evidence_behind_a_metric(random: Random) -> Number:
    scenario, metric = (
        scenarios.draw_scenario(random, either_class=False),
        random.choice(["recall", "precision"]),
    )
    tp, fp, fn = random.randint(12, 80), *random.sample(range(2, 40), 2)
    c = ml.Counts(tp=tp, fp=fp, fn=fn, tn=random.randrange(500, 5001, 100) - tp - fp - fn)
    rest, group = (fn, scenario.story.positives) if metric == "recall" else (fp, "flags")
    return ask_number(
        f"{scenario.classifier} flags {scenario.story.positives}. A test on {c.total:,} "
        f"{scenario.items} gives TP {tp}, FP {fp}, FN {fn} and TN {c.tn:,}. You want an interval "
        f"for its {metric}, so you write {metric} as “k out of n”. What is n?",
        data=c,
        answer=lambda c: c.tp + rest,
        mistakes=mistakes.of_group_size(metric, scenario.items),
        working=lambda c: steps.group_size(metric, c, scenario.story),
        hints=[f"Which {scenario.items} are on the bottom of {metric}'s fraction?"],
        worked=f"{metric.capitalize()} is a share of the {group}: {tp} + {rest} = {tp + rest}.",
        why=f"The test set has {c.total:,} {scenario.items}, but {metric} rests on just "
        f"{tp + rest}.",
    )


def _tails(k: int, n: int, chance: float) -> tuple[float, float]:
    """The percentages of test sets with k or more right, and with k or fewer."""
    each = [100 * math.comb(n, j) * chance**j * (1 - chance) ** (n - j) for j in range(n + 1)]
    return sum(each[k:]), sum(each[: k + 1])


@generator
def candidate_value(random: Random) -> Choice | None:
    scenario, n = scenarios.draw_scenario(random, either_class=False), random.randint(8, 20)
    k, candidate = random.randint(2, n - 2), random.randrange(5, 100, 5) / 100
    as_high, as_low = _tails(k, n, candidate)
    rarer, side = min((as_high, "high"), (as_low, "low"))
    # Most candidates are easy to keep, so keep fewer of those, and none that is on the limit.
    if not 0.3 < rarer < 15 or abs(rarer - 2.5) < 0.2 or (rarer > 5 and random.random() < 0.7):
        return None
    keep = "Keep it: the result is not too rare for this candidate"
    too = {
        end: f"Rule it out: the result is too {end} for this candidate" for end in ("high", "low")
    }
    wrong = []
    for end, tail in zip(("high", "low"), (as_high, as_low), strict=True):
        if tail > 2.5:
            feedback = f"A result as {end} as this one comes up in {tail:.1f}% of test sets. " + (
                "If the two ends share the rarest 5%, what is the limit for each?"
                if tail < 5
                else "Is that rare enough to rule a candidate out?"
            )
            wrong.append(
                Distractor(
                    too[end], feedback, misconceptions.both_tails_from_each_end if tail < 5 else ""
                )
            )
        else:
            feedback = "Look at both percentages. A result can be surprising in either direction."
            wrong.append(Distractor(keep, feedback, misconceptions.one_end_checked))
    wrong.append(
        Distractor(
            f"Rule it out: only a true precision of {k}/{n} fits the result",
            f"Luck moves a result, so many true values can give {k} right flags out of {n}.",
            misconceptions.measured_for_end,
        )
    )
    verdict = "not below 2.5%, so we keep it" if rarer > 2.5 else "below 2.5%, so we rule it out"
    return pick_one(
        f"{scenario.classifier} flags {n} {scenario.items}, and {k} of those flags are right. "
        f"Could its true precision be {candidate:g}? With that candidate, {as_high:.1f}% of such "
        f"test sets would have {k} or more right, and {as_low:.1f}% would have {k} or fewer. By "
        "the rule behind a 95% interval, what do you do with the candidate?",
        right=keep if rarer > 2.5 else too[side],
        wrong=wrong,
        hints=["Find the smaller of the two percentages. Is it below 2.5%?"],
        worked=f"A result as {side} as this one comes up in {rarer:.1f}% of test sets. "
        f"For the candidate {candidate:g}, that is the smaller percentage. It is {verdict}.",
        why="The candidates that we keep make up the 95% interval.",
    )


@generator
def lowest_recall_that_fits(random: Random) -> Number:
    scenario = scenarios.draw_scenario(random, either_class=False)
    tp, fp, fn, tn = (random.randint(*span) for span in [(5, 24), (2, 12), (2, 9), (15, 60)])
    c = ml.Counts(tp=tp, fp=fp, fn=fn, tn=tn)
    shares = [(tp, c.positives), (tp, c.flagged), (tp, c.total), (tp + tn, c.total)]
    random.shuffle(shares)
    rows = [[f"{k} out of {n}", *_printed(ml.wilson_interval(k, n))] for k, n in shares]
    low, _ = _rounded(ml.wilson_interval(tp, c.positives))
    return ask_number(
        f"{scenario.classifier} flags {scenario.story.positives}. A test gives TP {tp}, FP {fp}, "
        f"FN {fn} and TN {tn}. Here are some 95% Wilson intervals.\n\n"
        f"{scenarios.table([['share', 'from', 'to'], *rows])}\n\n"
        "What is the lowest true recall that fits this result? Give three decimals.",
        data=c,
        answer=lambda _: low,
        mistakes=printed_intervals.OF_RECALL_LOWER_END,
        working=lambda c: steps.recall_lower_end(c, scenario.story, low),
        hints=["Say recall as a count first: so many, out of so many."],
        worked=f"Recall is {tp} out of the {c.positives} {scenario.story.positives}, and the "
        f"interval in that row starts at {low:.3f}.",
        why=f"The measured recall is {ml.recall(c):.2f}, but it rests on only {c.positives} "
        f"{scenario.items}.",
    )


@generator
def reading_an_interval(random: Random) -> Choice | None:
    scenario, n = scenarios.draw_scenario(random, either_class=False), random.randint(25, 160)
    k, target = round(n * random.uniform(0.55, 0.9)), random.randrange(50, 100, 5) / 100
    low, high = _rounded(ml.wilson_interval(k, n), 2)
    if not 0.015 < min(abs(target - mark) for mark in (low, k / n, high)) < 0.12:
        return None
    above = f"There is good evidence that the true recall is above {target:.2f}"
    below = f"There is good evidence that the true recall is below {target:.2f}"
    either = f"True recalls on both sides of {target:.2f} fit the result"
    if low < target < high:
        right, place = either, f"{target:.2f} is inside it, so the test cannot tell"
        seen, unseen = (above, below) if k / n > target else (below, above)
        wrong = [
            Distractor(
                seen,
                f"That is true of the measured recall, {k / n:.2f}, which is partly luck. Which "
                "other values fit?",
                misconceptions.measured_for_end,
            ),
            Distractor(
                unseen,
                f"Only one end of the interval is on that side of {target:.2f}. Check both ends.",
                misconceptions.wrong_end_of_interval,
            ),
        ]
    else:
        right, opposite, side = (above, below, "above") if low > target else (below, above, "below")
        place = f"all of it is {side} {target:.2f}"
        wrong = [
            Distractor(opposite, f"No value from {low:.2f} to {high:.2f} is on that side."),
            Distractor(either, f"That would be so if {target:.2f} were inside the interval."),
        ]
    wrong += [
        Distractor(
            f"It is impossible for the true recall to be below {low:.2f}",
            "About 1 in 20 such intervals does not hold the true value. This may be one of them.",
            misconceptions.interval_as_guarantee,
        ),
        Distractor(
            f"95% of new test sets of this size will give a recall from {low:.2f} to {high:.2f}",
            "New results gather around the *true* recall. This interval is built around one "
            "measured recall, which may have been lucky or unlucky.",
            misconceptions.interval_as_forecast,
        ),
    ]
    return pick_one(
        f"{scenario.classifier} finds {k} of the {n} {scenario.story.positives} in a random test "
        f"set. The 95% interval for its recall is {low:.2f} to {high:.2f}. You need a true recall "
        f"above {target:.2f}. Which statement does the interval support?",
        right=right,
        wrong=wrong,
        hints=[f"Draw a line, and mark the two ends of the interval and {target:.2f} on it."],
        worked=f"The interval holds the true recalls that fit the result. It runs from {low:.2f} "
        f"to {high:.2f}, and {place}.",
        why="Compare a target with the whole interval, and not only with the measured value.",
    )


@generator
def bootstrap_width(random: Random) -> Number | None:
    scenario, level = (
        scenarios.draw_scenario(random, either_class=False),
        random.choice([60, 80, 90]),
    )
    spread = NormalDist(random.uniform(0.5, 0.72), random.uniform(0.03, 0.07))
    tails = sorted({0, 2.5, (100 - level) / 2, 10, 100 - level})
    values = {
        # The extremes of 1,000 redraws are near the cuts at 0.1% and 99.9%.
        below: round(
            spread.inv_cdf(min(max(below, 0.1), 99.9) / 100) + random.uniform(-0.003, 0.003),
            DECIMALS,
        )
        for below in [*tails, *(100 - tail for tail in reversed(tails))]
    }
    cuts, notes = Cuts(values, level), {0.0: " (smallest)", 100.0: " (largest)"}
    rows = [[f"{below:g}%{notes.get(below, '')}", f"{f1:.3f}"] for below, f1 in values.items()]
    return ask_number(
        f"{scenario.classifier} flags {scenario.story.positives}. A bootstrap of its test set "
        "gives 1,000 values of F1. They are sorted, and the table shows the value at some of the "
        f"cuts.\n\n{scenarios.table([['values below the cut', 'F1'], *rows])}\n\n"
        f"What is the width of the {level}% interval? Give three decimals.",
        data=cuts,
        answer=lambda cuts: cuts.width,
        mistakes=printed_intervals.OF_BOOTSTRAP_WIDTH,
        working=steps.bootstrap_width,
        hints=[
            f"The interval keeps the middle {level}% of the values. How much does each end lose?",
            "The width is the upper end minus the lower end.",
        ],
        worked=f"Each end loses {cuts.tail:g}%, so take the cuts at {100 - cuts.tail:g}% and "
        f"{cuts.tail:g}%: {values[100 - cuts.tail]:.3f} − {values[cuts.tail]:.3f} = "
        f"{cuts.width:.3f}.",
        why="A higher level holds the true value more often, but it gives a wider interval.",
    )


@generator
def check_a_bootstrap(random: Random) -> Choice:
    scenario, size = (
        scenarios.draw_scenario(random, either_class=False),
        random.randrange(200, 901, 100),
    )
    code, parts = draw_bootstrap(random, size)
    fault = next((part for part in parts if part.is_faulty), None)
    nothing = "Nothing: the code is right"
    wrong = [Distractor(p.option, f"That part is right. {p.reason}", p.mistake) for p in parts]
    if fault:
        feedback = "One part is wrong. Say in words what each number and each setting does."
        wrong[parts.index(fault)] = Distractor(nothing, feedback, fault.mistake)
    return pick_one(
        f"{scenario.classifier} flags {scenario.story.positives}, and its test set has {size} "
        f"{scenario.items}. This code should give a 95% bootstrap interval for its "
        f"F1.\n\n{code}\n\n"
        "What is wrong with the code, if anything?",
        right=fault.option if fault else nothing,
        wrong=wrong,
        hints=["How is one redraw made? How many are made? Which of the values are kept?"],
        worked=fault.reason
        if fault
        else f"It makes many redraws of {size} rows, with repeats, and keeps the middle 95%.",
        why="A bootstrap makes many redraws of the test set's own size, with repeats.",
    )


@generator
def smallest_gap_that_fits(random: Random) -> Number | None:
    scenario = scenarios.draw_scenario(random, either_class=False)
    first, second = random.sample(["North", "South", "East", "West"], 2)
    n1, n2 = random.sample([40, 50, 100, 125, 200, 250], 2)
    k1, k2 = (round(n * random.uniform(*span)) for n, span in [(n1, (0.7, 0.95)), (n2, (0.5, 0.8))])
    gap = Gap(
        _rounded(ml.wilson_interval(k1, n1)),
        _rounded(ml.wilson_interval(k2, n2)),
        _rounded(ml.difference_interval(k1, n1, k2, n2)),
        k1 / n1 - k2 / n2,
    )
    (low, high), asked = gap.difference, f"{first} minus {second}"
    if abs(low) < 0.01 or gap.measured < 0.03:
        return None
    differences = [[asked, *_printed((low, high))]]
    differences.insert(random.randint(0, 1), [f"{second} minus {first}", *_printed((-high, -low))])
    rows = [[first, *_printed(gap.first)], [second, *_printed(gap.second)], *differences]
    return ask_number(
        f"{scenario.classifier} is used in two regions. It finds {k1} of {n1} "
        f"{scenario.story.positives} in {first}, and {k2} of {n2} in {second}. Here are four 95% "
        "intervals.\n\n"
        f"{scenarios.table([['recall', 'from', 'to'], *rows])}\n\n"
        f"How low could {first}'s true recall minus {second}'s be, and still fit the data? "
        "Give three decimals, with a minus sign if it needs one.",
        data=gap,
        answer=lambda gap: gap.difference[0],
        mistakes=printed_intervals.OF_SMALLEST_GAP,
        working=lambda gap: steps.smallest_gap(gap, asked),
        hints=["The question is about a difference, and a difference has an interval of its own."],
        worked=f"Use the interval for {asked}, and not the two regions' own intervals. "
        f"Its lower end is {low:.3f}.",
        why=f"The whole interval is above 0, so the data supports a higher recall in {first}."
        if low > 0
        else "The interval holds 0, so this test cannot tell which region is ahead.",
    )
