"""Practice on lesson 13, Fairness."""

from collections.abc import Callable
from operator import attrgetter
from random import Random

import metricslab as ml
from metricslab.checking import Choice, Distractor, Mistake, Number
from metricslab.exercises import misconceptions
from metricslab.exercises.fairness import mistakes, people, steps
from metricslab.exercises.shared import from_counts, rates, scenarios
from metricslab.exercises.shared.scenarios import AS_A_DECIMAL
from metricslab.learning.generator import ask_number, generator, pick_one


@generator
def rate_in_a_group(random: Random) -> Number:
    scenario = scenarios.draw_scenario(random, either_class=False)
    groups = {name: scenarios.draw_counts(random) for name in ("north", "south")}
    asked, other = random.sample(list(groups), 2)
    c, rest = groups[asked], groups[other]
    rows = [["region", "TP", "FP", "FN", "TN"]]
    rows += [[name, *vars(counts).values()] for name, counts in groups.items()]
    usual = rates.of_false_positive_rate(scenario.story)
    return ask_number(
        f"{scenario.classifier} flags {scenario.story.positives} in two "
        f"regions.\n\n{scenarios.table(rows)}\n\nIn the {asked}, what share of the "
        f"{scenario.story.negatives} does it flag? {AS_A_DECIMAL}",
        data=c,
        answer=ml.false_positive_rate,
        mistakes=[
            *usual[:2],
            Mistake(
                misconceptions.groups_pooled,
                lambda c: (c.fp + rest.fp) / (c.negatives + rest.negatives),
                "That is both regions together, which hides any gap between them.",
            ),
            *usual[2:],
        ],
        working=from_counts.rate_of("the false positive rate", scenario.story),
        hints=[f"Use only the {asked}'s row. Which two cells hold its real negatives?"],
        worked=f"That is the {asked}'s false positive rate: {c.fp} / ({c.fp} + {c.tn}) = "
        f"{ml.false_positive_rate(c):.4f}.",
        why=f"In the {other}, the same rate is {ml.false_positive_rate(rest):.2f}.",
    )


def _table_by_group(counts: dict[str, ml.Counts], story: ml.Story) -> str:
    rows: list[list[object]] = [["", "not flagged", "flagged"]]
    for group, c in counts.items():
        rows.append([f"{group}: {story.negatives}", c.tn, c.fp])
        rows.append([f"{group}: {story.positives}", c.fn, c.tp])
    return scenarios.table(rows)


@generator
def metric_for_one_group(random: Random) -> Number:
    opening, story, *groups = people.draw_setting(random)
    counts = {group: scenarios.draw_counts(random) for group in groups}
    asked, other = random.sample(groups, 2)
    name, metric, whole, known = random.choice(
        [
            ("recall", ml.recall, attrgetter("positives"), rates.of_recall),
            ("precision", ml.precision, attrgetter("flagged"), rates.of_precision),
        ]
    )
    c = counts[asked]
    return ask_number(
        f"{opening} The table counts its results in two groups.\n\n{_table_by_group(counts, story)}"
        f"\n\nWhat is its {name} for {asked} {story.items}? {AS_A_DECIMAL}",
        data=c,
        answer=metric,
        mistakes=[*mistakes.of_mixing_groups(whole, counts[other]), *known(story)],
        working=from_counts.rate_of(name, story),
        hints=[f"Use only the two rows for {asked} {story.items}. What is {name} a share of?"],
        worked=f"In the rows for {asked} {story.items}, {name} is {c.tp} / ({c.tp} + "
        f"{whole(c) - c.tp}) = {metric(c):.4f}.",
        why=f"For {other} {story.items} it is {metric(counts[other]):.2f}. One number for "
        "everyone would hide that gap.",
    )


# Whom each measure is a share of, and the mistakes of taking one measure for another.
_SHARE_OF = {
    "flag rates": "everyone in the group",
    "false positive rates": "the {negatives}",
    "recall": "the {positives}",
    "precision": "the {items} who are flagged",
}
_CONFUSED = {
    frozenset({"false positive rates", "precision"}): misconceptions.fp_over_all_flagged,
    frozenset({"false positive rates", "recall"}): misconceptions.wrong_positive_class,
    frozenset({"precision", "recall"}): misconceptions.precision_recall_exchanged,
}


@generator
def meaning_of_fair(random: Random) -> Choice:
    opening, story, first, second = people.draw_setting(random)
    wanted = random.choice(list(people.COMPLAINTS))
    complaint = random.choice(people.COMPLAINTS[wanted])
    share_of = {measure: whole.format(**vars(story)) for measure, whole in _SHARE_OF.items()}
    return pick_one(
        f"{opening} Someone compares {first} and {second} {story.items}, and complains: "
        f"“{complaint.format(first=first, second=second, **vars(story))}” What does this person "
        "want the two groups to have?",
        right=f"Equal {wanted}",
        wrong=[
            Distractor(
                f"Equal {measure}",
                f"That measure is a share of {whole}. Whom does the complaint start from?",
                _CONFUSED.get(frozenset({measure, wanted}), ""),
            )
            for measure, whole in share_of.items()
            if measure != wanted
        ],
        hints=["Say the complaint as a fraction. Which people are on the bottom?"],
        worked=f"The complaint compares a share of {share_of[wanted]}, so it asks for equal "
        f"{wanted}.",
        why="Each meaning of “fair” divides by different people, so they can disagree.",
    )


@generator
def reading_a_gap(random: Random) -> Choice | None:
    opening, story, first, second = people.draw_setting(random)
    n1, n2 = (random.randrange(60, 500, 10) for _ in range(2))
    k1, k2 = (round(n * random.uniform(0.58, 0.88)) for n in (n1, n2))
    low, high = (round(end, 2) for end in ml.difference_interval(k1, n1, k2, n2))
    gap, large = k1 / n1 - k2 / n2, random.choice([0.05, 0.1])
    # The end that is worst for the group that is ahead.
    ahead, behind, least = (first, second, low) if gap > 0 else (second, first, -high)
    if abs(gap) < 0.03 or least in (0, large) or (least > 0 and abs(gap) < large):
        return None
    unknown = "It could be higher for either group"
    a_little = f"It is higher for {ahead} {story.items}, but perhaps by less than {large:g}"
    a_lot = f"It is higher for {ahead} {story.items}, and by at least {large:g}"
    measured = f"The measured gap is {abs(gap):.2f}, but part of that may be luck."
    if least < 0:
        right, worked = unknown, "It includes 0, so either group could be ahead."
    elif least < large:
        right, worked = a_little, f"But the gap could be as small as {least:.2f}."
    else:
        right, worked = a_lot, f"The smallest gap that fits is {least:.2f}."
    if least > 0:
        side = "above" if gap > 0 else "below"
        worked = f"All of it is {side} 0, so {ahead} {story.items} are ahead. {worked}"
    distractors = [
        Distractor(unknown, "That would be so if the interval ran from below 0 to above 0."),
        Distractor(
            a_little, f"{measured} Is 0 in the interval?", misconceptions.measured_gap_as_true_gap
        )
        if least < 0
        else Distractor(a_little, f"Does the interval come closer to 0 than {large:g}?"),
        Distractor(
            a_lot,
            f"{measured} Does the interval come closer to 0 than {large:g}?",
            misconceptions.measured_gap_as_true_gap if abs(gap) >= large else "",
        ),
        Distractor(
            "It is the same for both groups, and the gap is only luck",
            "An interval can never show that a gap is exactly 0. Every value in it fits the data.",
            misconceptions.no_proof_as_no_gap if least < 0 else "",
        ),
        Distractor(
            f"It is higher for {behind} {story.items}, but perhaps by less than {large:g}",
            f"The gap is {first} minus {second}. Which group is ahead when that is above 0?",
            misconceptions.difference_reversed,
        ),
    ]
    return pick_one(
        f"{opening} It finds {k1} of the {n1} {story.positives} who are {first}, and {k2} of the "
        f"{n2} who are {second}. The 95% interval for the gap in recall, {first} minus {second}, "
        f"is {low:.2f} to {high:.2f}. What does it say about the model's true recall?",
        right=right,
        wrong=[distractor for distractor in distractors if distractor.pick != right],
        hints=["Does the interval include 0? If not, how close to 0 does it come?"],
        worked=f"The interval runs from {low:.2f} to {high:.2f}. {worked}",
        why="An interval says whether a gap could be luck, and how small or large it could be.",
    )


@generator
def equal_error_rates(random: Random) -> Number:
    opening, story, asked, other = people.draw_setting(random)
    recall, alarms = random.randrange(60, 100, 5) / 100, random.randrange(5, 30, 5) / 100
    size = random.choice([1000, 2000])
    counts = []
    for positives in random.sample(range(100, size // 2, 100), 2):
        tp, fp = round(recall * positives), round(alarms * (size - positives))
        counts.append(ml.Counts(tp=tp, fp=fp, fn=positives - tp, tn=size - positives - fp))
    c, rest = counts
    wrong_group = Mistake(
        misconceptions.wrong_group,
        lambda _: ml.precision(rest),
        f"That is the precision for {other} {story.items}, whose base rate is different.",
    )
    return ask_number(
        f"{opening} Its recall is {recall:g} and its false positive rate is {alarms:g}, for "
        f"both {other} and {asked} {story.items}. Of {size:,} {other} {story.items}, "
        f"{rest.positives:,} are {story.positives.removesuffix(story.items).strip()}. "
        f"Of {size:,} {asked} {story.items}, {c.positives:,} are. What is its "
        f"precision for {asked} {story.items}? {AS_A_DECIMAL}",
        data=c,
        answer=ml.precision,
        mistakes=[wrong_group, *mistakes.OF_PRECISION_FROM_RATES, *rates.of_precision(story)],
        working=lambda c: steps.precision_from_rates(c, story),
        hints=[
            f"How many of the {c.positives:,} {story.positives} are flagged? "
            f"How many of the {c.negatives:,} {story.negatives}?"
        ],
        worked=f"There are {recall:g} × {c.positives:,} = {c.tp:,} right flags and {alarms:g} × "
        f"{c.negatives:,} = {c.fp} false alarms. So precision is {c.tp:,} / ({c.tp:,} + {c.fp}) = "
        f"{ml.precision(c):.4f}.",
        why=f"For {other} {story.items} it is {ml.precision(rest):.2f}. When base rates differ, "
        "equal error rates give unequal precision.",
    )


@generator
def rate_against_records(random: Random) -> Number:
    told, size = random.choice(people.RECORDED), random.choice([500, 800, 1000, 2000])
    real = random.randrange(size // 5, size // 2, 10)
    recorded = random.randrange(20, real * 3 // 4, 10)
    c = ml.Counts(tp=recorded, fp=real - recorded, fn=0, tn=size - real)
    known = mistakes.of_rate_against_labels(
        told.story,
        truth="That measures the model against the truth. The labels show only who has a "
        f"{told.record}.",
        odds=f"That divides by the {c.tn:,} who do not {told.deed}. Everyone with no "
        f"{told.record} has the label 0.",
    )
    return ask_number(
        f"Of {size:,} {told.items}, {real} really {told.deed}. A model flags exactly those {real}. "
        f"Only {recorded} of them have a {told.record}, and nobody else has one. The label is 1 "
        f"for a {told.record}, and 0 for none. Measured against these labels, what is the model's "
        f"false positive rate? {AS_A_DECIMAL}",
        data=c,
        answer=ml.false_positive_rate,
        # With no misses, the wrong positive class also gives 0, and is much the less likely cause.
        mistakes=[
            mistake for mistake in known if mistake.name != misconceptions.wrong_positive_class
        ],
        working=lambda c: steps.rate_against_labels(c, told.story),
        hints=[f"Everyone with no {told.record} counts as a negative. How many are flagged?"],
        worked=f"{c.negatives:,} {told.items} have the label 0, and {c.fp} of them are flagged: "
        f"{c.fp} / {c.negatives:,} = {ml.false_positive_rate(c):.4f}.",
        why="The model makes no real error. Every one of these false alarms comes from the labels.",
    )


def _base_rate(c: ml.Counts) -> float:
    return float(c.positives / c.total)


@generator
def claims_from_counts(random: Random) -> Choice | None:
    told = random.choice(people.RECORDED)
    counts = {group: scenarios.draw_counts(random) for group in random.sample(told.groups, 2)}
    claims = [
        (ml.false_positive_rate, f"Of those with no {told.record}", "be flagged"),
        (ml.recall, f"Of those with a {told.record}", "be flagged"),
        (ml.precision, "Of those flagged", f"have a {told.record}"),
    ]
    (metric, whole, part), (other_metric, other_whole, other_part) = random.sample(claims, 2)
    measures: list[Callable[[ml.Counts], float]] = [metric, other_metric, _base_rate]
    values = [{group: measure(c) for group, c in counts.items()} for measure in measures]
    if any(max(each.values()) - min(each.values()) < 0.08 for each in values):
        return None
    (lower, higher), (less, _), (_, most) = (sorted(each, key=each.__getitem__) for each in values)
    return pick_one(
        f"A model flags {told.items} who may {told.deed}. The only labels say who has a "
        f"{told.record}.\n\n{_table_by_group(counts, told.story)}\n\n"
        f"What do these counts show about these {told.items}, with no other information?",
        right=f"{whole}, {higher} {told.items} were more likely to {part}",
        wrong=[
            Distractor(
                f"{other_whole}, {less} {told.items} were more likely to {other_part}",
                "The counts can test that. Work out the share in each group, and compare the two.",
            ),
            Distractor(
                f"{most.capitalize()} {told.items} really are more likely to {told.deed}",
                f"The table counts who has a {told.record}. What else could decide who gets one?",
                misconceptions.label_as_thing_itself,
            ),
            Distractor(
                f"The model was told which {told.items} are {higher} and which are {lower}",
                "The table shows what came out of the model. Other features can differ between "
                "the groups, and make a gap by themselves.",
                misconceptions.gap_as_cause,
            ),
            Distractor(
                "The base rates differ, so some gap cannot be avoided, and the model is fair",
                "Some gap must remain. That does not say which gap to accept, or that the model "
                "should be used at all.",
                misconceptions.impossibility_as_excuse,
            ),
        ],
        hints=["Which statements could you check with the eight counts alone? Check them."],
        worked=f"{whole}, the share is {values[0][higher]:.0%} for {higher} {told.items} and "
        f"{values[0][lower]:.0%} for {lower} ones. The other comparison of shares is the wrong "
        "way round. The rest need facts or judgements that the table does not hold.",
        why="Counts can show a gap. They cannot show its cause, or what is just.",
    )


@generator
def calibrated_groups(random: Random) -> Number:
    opening, story, asked, other = people.draw_setting(random)
    scores = random.choice([0.5, 0.6, 0.7]), random.choice([0.8, 0.9])
    flagged, rest = (
        mistakes.Flagged(scores, (random.randrange(20, 200, 10), random.randrange(20, 200, 10)))
        for _ in range(2)
    )
    rows: list[list[object]] = [
        ["flagged", *(f"score {score:g}" for score in scores)],
        [f"{other} {story.items}", *rest.people],
        [f"{asked} {story.items}", *flagged.people],
    ]
    (low, high), (at_low, at_high) = flagged
    return ask_number(
        f"{opening} Its scores are perfectly calibrated within each of two groups. The table "
        f"counts everyone that it flags.\n\n{scenarios.table(rows)}\n\nIts precision for {other} "
        f"{story.items} is {rest.precision:.3f}. What is it for {asked} {story.items}? "
        f"{AS_A_DECIMAL}",
        data=flagged,
        answer=lambda flagged: flagged.precision,
        mistakes=mistakes.of_calibrated_precision(
            rest,
            f"That is the precision for {other} {story.items}. The two groups have different "
            "mixes of scores.",
        ),
        working=steps.calibrated_precision,
        hints=[f"The scores are calibrated, so {low:.0%} of those who score {low:g} are positive."],
        worked=f"Add the positives at the two scores, and divide by all the flags: ({low:g} × "
        f"{at_low} + {high:g} × {at_high}) / {at_low + at_high} = {flagged.precision:.4f}.",
        why="Calibration within groups is not the same as equal precision.",
    )
