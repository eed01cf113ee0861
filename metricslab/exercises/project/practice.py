"""Practice on lesson 17, Project: from the choice of metric to the answer for the client."""

from random import Random

import metricslab as ml
from metricslab.checking import Choice, Distractor, Number, Step
from metricslab.checking.arithmetic import given
from metricslab.exercises import misconceptions
from metricslab.exercises.project import mistakes
from metricslab.exercises.project.briefs import FEWEST
from metricslab.exercises.project.rules import DRAWS
from metricslab.exercises.shared import scenarios
from metricslab.exercises.shared.clients import draw_client
from metricslab.learning.generator import ask_number, generator, pick_one

_NEEDS = ["costs", "recall", "budget"]


@generator
def metric_for_a_brief(random: Random) -> Choice:
    client, need = draw_client(random), random.choice(_NEEDS)
    cost, top = "The total cost", "Precision at k"
    pair = random.choice(["Recall and specificity", "Recall and the false positive rate"])
    no_prices = Distractor(
        cost, "The client has given no price for either error.", misconceptions.metric_off_brief
    )
    no_budget = Distractor(
        top, "The client has set no fixed number of flags.", misconceptions.metric_off_brief
    )
    if need == "costs":
        alarm = random.randint(2, 9)
        brief = (
            f"Each {client.negative} {client.item} that is flagged costs it {alarm}, and each "
            f"{client.positive} one that is missed costs it {alarm * random.randint(3, 12)}. It "
            "wants to lose as little as it can."
        )
        right, worked = cost, "Each error has a price, so add up what the errors cost."
        unpriced = "The client has put a price on each error, and no price goes into that."
        wrong = [
            no_budget,
            Distractor(pair, unpriced, misconceptions.metric_off_brief),
            Distractor(
                random.choice(["Accuracy", "The F1 score"]), unpriced, misconceptions.costs_ignored
            ),
        ]
    elif need == "recall":
        brief = (
            f"The model must find at least {random.randrange(70, 96, 5)}% of them. A person checks "
            "every flag, so there should be few false alarms."
        )
        right, worked = pair, "One metric checks the share found, and one the false alarms."
        everybody = (
            f"Flagging every {client.item} has a recall of 1. Is the client happy with that?"
        )
        alone = Distractor("Recall alone", everybody, misconceptions.recall_alone)
        wrong = [no_prices, no_budget, alone]
    else:
        k = random.randrange(20, 91, 10)
        brief = (
            f"Each week, its staff will check the {k} {client.items} with the highest scores. It "
            f"asks what share of those will be {client.positive}."
        )
        right, worked = top, f"That share is the precision at k, where k is {k}."
        other = f"The client asks for a share of the {k} that are checked. This does not give it."
        picks = [pair, random.choice(["Accuracy", "Recall alone"])]
        wrong = [
            no_prices,
            *(Distractor(pick, other, misconceptions.metric_off_brief) for pick in picks),
        ]
    of_scores = Distractor(
        random.choice(["The AUC", "Average precision", "The Brier score", "Log loss"]),
        "That judges the scores, whichever rows you then flag. The client asks about the flags.",
        misconceptions.metric_of_scores,
    )
    return pick_one(
        f"{client.wish} {brief} What should you measure for this client?",
        right=right,
        wrong=[*wrong, of_scores],
        hints=["Does the client give prices, a share that must be found, or a number to check?"],
        worked=worked,
        why="The client's need decides the metric, before you see any result.",
    )


@generator
def split_to_use(random: Random) -> Choice:
    client = draw_client(random)
    size, percent = random.randrange(2000, 5001, 500), random.randint(6, 9)
    shared, repeats, lost = (random.randrange(100, 301, 50) for _ in range(3))
    tests = [size * share // 100 for share in random.sample(range(30, 51, 2), 4)]
    small, positives = random.randrange(100, 161, 10), size * percent // 100
    # The sizes of training and test, the rows in both, and the different rows in the test part.
    plans = [
        (size - tests[0], tests[0], 0, tests[0]),
        (size - tests[1] + shared, tests[1], shared, tests[1]),
        (size - tests[2] + repeats, tests[2], 0, tests[2] - repeats),
        (size - tests[3] - lost, tests[3], 0, tests[3]),
        (size - small, small, 0, small),
    ]
    letters = random.sample("ABCDE", 5)
    headings = ["training rows", "test rows", "rows in both", "different test rows"]
    rows = sorted(
        [letter, *(f"{n:,}" for n in plan), f"{plan[1] * percent // 100}"]
        for letter, plan in zip(letters, plans, strict=True)
    )
    faults = [
        (
            f"It has {shared} test rows that the model has already learnt from.",
            misconceptions.leakage_overlooked,
        ),
        (
            f"Its {tests[2]:,} test rows hold only {tests[2] - repeats:,} different ones, so some "
            "rows count more than once.",
            misconceptions.row_repeated_within_part,
        ),
        (
            f"Its parts add up to {size - lost:,}, so {lost} rows are never used.",
            misconceptions.rows_left_out_of_split,
        ),
        (
            f"Its test part has only {small * percent // 100} {client.positives}. With fewer than "
            f"{FEWEST}, a result depends too much on luck.",
            misconceptions.too_few_of_class_in_part,
        ),
    ]
    return pick_one(
        f"{client.wish} It has {size:,} rows of data, of which {positives} are positive. Five "
        "colleagues each split the rows. Each will cross-validate on the training rows, and "
        "report on the test rows.\n\n"
        f"{scenarios.table([['split', *headings, 'test positives'], *rows])}\n\n"
        "In “different test rows”, a repeated row counts only once. Which split has no fault?",
        right=f"Split {letters[0]}",
        wrong=[
            Distractor(f"Split {letter}", *fault)
            for letter, fault in zip(letters[1:], faults, strict=True)
        ],
        hints=["Is every row used exactly once? Does the test part have enough positives?"],
        worked=f"Split {letters[0]} uses each row once: {size - tests[0]:,} + {tests[0]:,} = "
        f"{size:,}, with none shared or repeated. It tests on {tests[0] * percent // 100} "
        "positives.",
        why="Each row is in one part, and each part has enough of both classes.",
    )


_GO_ON = "Go on, and choose a threshold"
_LEAK = "Look for a leak, such as a label among the features"
_ORDER = "Check that scores and labels are in the same order"
_COLUMN = "Check which class's column she took"
_DECISIONS = "Ask for probabilities in place of decisions"
# Why each step is not the one to take, when the scores show no sign of its fault.
_NOT_NEEDED = {
    _LEAK: "A leak makes the AUC too high. Compare hers with what good models reach.",
    _ORDER: "Scores in the wrong order look like guessing, with an AUC near 0.5. Is hers?",
    _COLUMN: "The wrong column turns the ranking round, so the AUC is far below 0.5. Is hers?",
    _DECISIONS: "Decisions have only two different values. How many do her scores have?",
}
_LIKELY_CAUSE = {
    _LEAK: "The likely cause is a leak: help that the model will not get in real use.",
    _ORDER: "That happens when each score is compared with another row's label.",
    _COLUMN: "That happens when the scores are the chances of the other class.",
    _DECISIONS: "She has probably used `predict` in place of `predict_proba`.",
}


@generator
def scores_to_review(random: Random) -> Choice:
    client, usual = draw_client(random), random.randint(74, 85)
    size, right = random.randrange(1000, 2001, 100), random.choice([_GO_ON, *_NOT_NEEDED])
    auc, sign, name = {
        _GO_ON: (usual - random.randint(0, 2), "", ""),
        _LEAK: (
            random.randint(97, 99),
            "Her AUC is far above the usual",
            misconceptions.scores_too_good,
        ),
        _ORDER: (
            random.randint(49, 51),
            "Guessing would reach her AUC",
            misconceptions.scores_of_other_rows,
        ),
        _COLUMN: (
            100 - usual + random.randint(0, 2),
            f"Her AUC says that the {client.negatives} get the higher scores",
            misconceptions.wrong_positive_class,
        ),
        _DECISIONS: (
            usual - random.randint(7, 12),
            "With only two different values, there is no threshold to choose",
            misconceptions.decisions_for_scores,
        ),
    }[right]
    values = 2 if right == _DECISIONS else size - random.randint(5, 90)
    # To go on is to overlook the fault. Any other wrong pick only looks for it in the wrong place.
    wrong = [Distractor(pick, text) for pick, text in _NOT_NEEDED.items() if pick != right]
    if sign:
        wrong.append(Distractor(_GO_ON, f"{sign}. What could have caused that?", name))
    return pick_one(
        f"{client.wish} On new rows of this data, good models reach an AUC of about "
        f"{usual / 100:.2f}. A colleague fits a logistic regression, and hands you its scores for "
        f"{size:,} validation rows. The scores have {values:,} different values, and their AUC "
        f"is {auc / 100:.2f}. What is the best next step?",
        right=right,
        wrong=wrong,
        hints=["Compare her AUC with the usual one, and with 0.5. Are her values really scores?"],
        worked=f"{sign}. {_LIKELY_CAUSE[right]}"
        if sign
        else "Her AUC is near the usual one, and her scores have many values. No fault shows.",
        why="A quick look at the scores can show a fault before it reaches the result.",
    )


@generator
def line_for_test_scores(random: Random) -> Choice:
    client, model = draw_client(random), random.choice(["model", "pipeline", "forest"])
    classes = sorted([client.positive, client.negative])
    column, threshold = classes.index(client.positive), random.randint(12, 45)
    if random.random() < 0.5:
        scale, other, told = "100 * ", "", f"as percentages. She chose a threshold of {threshold}"
    else:
        scale, other, told = (
            "",
            "100 * ",
            f"as decimals. She chose a threshold of {threshold / 100}",
        )
    # Two options take their other parts at random, or the commonest parts would spell the answer.
    any_scale, any_column = random.choice([scale, other]), random.randint(0, 1)

    def line(scale: str = scale, rows: str = "test", column: int = column) -> str:
        return f"{scale}{model}.predict_proba(X[{rows}])[:, {column}]"

    wrong = [
        Distractor(
            line(scale=other),
            f"On that scale, her threshold would flag {'nothing' if scale else 'far too much'}.",
            misconceptions.scores_on_other_scale,
        ),
        Distractor(
            line(any_scale, random.choice(["sorted(test)", "validation"]), any_column),
            "Those scores would not line up with `y[test]`. They must be for the same rows, in "
            "the same order.",
            misconceptions.scores_of_other_rows,
        ),
        Distractor(
            line(column=1 - column),
            f"Column {1 - column} is the chance that a {client.item} is {client.negative}.",
            misconceptions.wrong_positive_class
            if column
            else misconceptions.column_1_as_positive_class,
        ),
        Distractor(
            f"{random.choice([scale, other])}({model}.predict(X[test]) == '{client.positive}')",
            "`predict` has already cut at 0.5, so her own threshold would have no effect.",
            misconceptions.decisions_for_scores,
        ),
    ]
    return pick_one(
        f"{client.wish} A colleague has fitted one in scikit-learn, and `{model}.classes_` is "
        f"`{classes}`. Her validation scores are the chances of “{client.positive}”, written "
        f"{told}. `test` holds shuffled row numbers, and `y[test]` holds their labels. Which line "
        "gives the test scores to use with her threshold?",
        right=line(),
        wrong=wrong,
        hints=["Check four things: the method, the rows, the column and the scale."],
        worked=f"Take `predict_proba` of `X[test]`. The class “{client.positive}” is in column "
        f"{column}. Her threshold is for {'percentages' if scale else 'chances from 0 to 1'}.",
        why="Test scores must be made in the same way as the scores that chose the threshold.",
    )


@generator
def rule_for_a_brief(random: Random) -> Choice | None:
    client = draw_client(random)
    if not (rules := random.choice(DRAWS)(random, client)):
        return None
    return pick_one(
        f"{client.wish} {rules.told}\n\nWhich rule should you use on the test rows?",
        right=rules.right,
        wrong=rules.wrong,
        hints=[rules.hint],
        worked=rules.worked,
        why="The rule must serve the client's need on new rows.",
    )


@generator
def saving_to_report(random: Random) -> Number | None:
    client, miss = draw_client(random), random.randint(3, 8)
    positives, negatives = random.randrange(40, 91, 10), random.randrange(200, 451, 50)
    alarms, misses = random.randint(25, 60), random.randint(6, 14)
    at_half = alarms // 3, misses + random.randint(12, 20)
    tuned = alarms - random.randint(3, 9), misses - random.randint(1, 4)
    threshold, cost = random.randint(12, 30) / 100, alarms + miss * misses
    costs = mistakes.Costs(
        tested=cost,
        at_half=at_half[0] + miss * at_half[1],
        on_validation=tuned[0] + miss * tuned[1],
        in_draft=cost + random.choice([-20, -10, 0, 10, 20]),
        everybody=negatives,
        nobody=miss * positives,
    )
    known, baseline = mistakes.of_saving(costs), costs.baseline
    if costs.saving < 20 or len({m.formula(costs) for m in known}) < len(known):
        return None
    rows: list[list[object]] = [
        ["rows", "threshold", "false alarms", "misses"],
        ["validation", f"{threshold:.2f}", *tuned],
        *random.sample(
            [["test", "0.50", *at_half], ["test", f"{threshold:.2f}", alarms, misses]], 2
        ),
    ]
    everybody = Step("What does flagging everybody cost on the test rows?", negatives)
    nobody = Step("What does flagging nobody cost on the test rows?", given(positives) * miss)
    better = Step(
        "What does the best rule with no model cost?", baseline, after=[everybody, nobody]
    )
    model = Step("What does the model cost on the test rows?", alarms + given(misses) * miss)
    return ask_number(
        f"{client.wish} A false alarm costs 1 and a miss costs {miss}. The validation rows and the "
        f"test rows each hold {positives} {client.positives} and {negatives} {client.negative} "
        f"ones. On the validation rows, a colleague chose a threshold of {threshold:.2f}.\n\n"
        f"{scenarios.table(rows)}\n\nHer draft says that the model costs {costs.in_draft}, but "
        "nobody has checked that. How much does the model save, against the best rule that needs "
        "no model? Give the total saving that should go in the report.",
        data=costs,
        answer=lambda c: c.saving,
        mistakes=known,
        working=lambda _: Step("What is the baseline's cost minus the model's?", better - model),
        hints=[
            "Report on the test rows, at the threshold that was chosen before the test.",
            "With no model, the client can flag everybody or flag nobody. Take the cheaper.",
        ],
        worked=f"On the test rows, flagging everybody costs {negatives}, and flagging nobody costs "
        f"{positives} × {miss} = {positives * miss}. The model costs {alarms} + {misses} × {miss} "
        f"= {cost}. So it saves {baseline} − {cost} = {baseline - cost}.",
        why="Both costs come from the same test rows, and the baseline is the cheaper of the two.",
    )


@generator
def interval_for_a_brief(random: Random) -> Choice:
    # Half are about prices, since an interval for a difference has more ways to go wrong.
    client, need = draw_client(random), random.choice(["costs", *_NEEDS])
    size, found = random.randrange(600, 1501, 100), random.randint(40, 70)
    positives, flagged = (found + n for n in random.sample(range(8, 40), 2))
    if need == "costs":
        asks = (
            f"A false alarm costs 1 and a miss costs {random.randint(2, 4)}. It asks whether the "
            "model costs less than flagging nobody, its best rule with no model."
        )
        right = "A bootstrap for the saving, with both costs from each redraw"
        wrong = [
            Distractor(
                "A bootstrap for the model's cost, from each redraw's errors",
                "That is one side of the comparison. The baseline's cost depends on the rows too.",
                misconceptions.interval_for_one_side,
            ),
            Distractor(
                "A bootstrap for the saving, with the baseline's cost kept the same in each redraw",
                f"A redraw can have more or fewer than {positives} {client.positives}, so the cost "
                "of flagging nobody changes too.",
                misconceptions.fixed_baseline,
            ),
            Distractor(
                f"Wilson's interval for {found} out of {positives}",
                "That is an interval for recall. The client asks about costs.",
                misconceptions.other_interval,
            ),
        ]
        worked = "The question is about a difference, and both of its costs change with the rows."
    else:
        if need == "recall":
            whole, other, target = positives, flagged, random.randrange(60, 81, 5)
            asks = f"It asks whether the model will find at least {target}% of them."
            among = f"the {client.positives}"
        else:
            whole, other, target = flagged, positives, random.randrange(50, 71, 5)
            asks = (
                f"Its staff check the {flagged} highest scores in each batch of {size:,}. It asks "
                f"whether at least {target}% of those will be {client.positive}."
            )
            among = f"the {client.items} that are checked"
        right = f"Wilson's interval for {found} out of {whole}"
        wrong = [
            Distractor(
                f"Wilson's interval for {found} out of {other}",
                f"That is another share. The client asks about a share of {among}.",
                misconceptions.other_interval,
            ),
            Distractor(
                f"Wilson's interval for a share of {found / whole:.2f}, out of {size:,}",
                f"That would be far too narrow. Is it a share of all {size:,} test rows?",
                misconceptions.whole_test_set,
            ),
            Distractor(
                "A bootstrap for the accuracy",
                f"Accuracy is a share of all the rows. The client asks about {among}.",
                misconceptions.other_interval,
            ),
        ]
        worked = f"The client asks about a share of {among}, and there are {whole} of those."
    return pick_one(
        f"{client.wish} {asks} Of your {size:,} test rows, {positives} are {client.positive}. The "
        f"model flags {flagged} rows, and {found} of those are {client.positive}. Which 95% "
        "interval answers the client's question?",
        right=right,
        wrong=wrong,
        hints=["Which number does the client ask about? Which rows does it come from?"],
        worked=worked,
        why="The interval must be for the very number that the client asks about.",
    )


@generator
def answer_for_a_client(random: Random) -> Choice | None:
    client, need = draw_client(random), random.choice(_NEEDS)
    if need == "costs":
        gap, reach = random.randrange(-120, 121, 5), random.randint(30, 80)
        sign = random.choice([1, -1])
        sides = "the baseline's cost minus the model's", "the model's cost minus the baseline's"
        asks = "Would the model cost us less than our best rule with no model?"
        seen = f"{sides[sign < 0]} is {gap}".replace("-", "−")
        low, high = float(gap - reach), float(gap + reach)
        ends, target, goal = f"{low:g} to {high:g}".replace("-", "−"), 0.0, "0"
        clearance = 5.0
    else:
        whole, percent = random.randrange(60, 201, 10), random.randrange(50, 81, 5)
        part = whole * (percent + random.randint(-18, 18)) // 100
        if need == "recall":
            asks = f"Would the model find at least {percent}% of the {client.positives}?"
            seen = f"it finds {part} of {whole}"
        else:
            asks = f"Would at least {percent}% of those that we check be {client.positive}?"
            seen = f"{part} of the {whole} that are checked are {client.positive}"
        low, high = ml.wilson_interval(part, whole)
        ends, target, goal = f"{low:.2f} to {high:.2f}", percent / 100, f"{percent / 100:.2f}"
        sign, clearance = 1, 0.011
    if min(abs(low - target), abs(high - target)) < clearance:
        return None
    unsure = "We cannot tell"
    if low < target < high:
        right, worked = unsure, f"The interval has values on both sides of {goal}."
        text = f"The interval runs from {ends}. Does it rule out the opposite answer?"
        wrong = [Distractor(pick, text, misconceptions.claim_too_bold) for pick in ("Yes", "No")]
    else:
        right, opposite = ("Yes", "No") if (low > target) == (sign > 0) else ("No", "Yes")
        worked = f"The whole interval is {'above' if low > target else 'below'} {goal}."
        if need == "costs":
            worked += f" So the model costs {'less' if right == 'Yes' else 'more'}."
        wrong = [
            Distractor(
                unsure,
                f"The exact value is unknown, but you do not need it. Is {goal} in the interval?",
                misconceptions.claim_too_timid,
            ),
            Distractor(
                opposite,
                "No value in the interval gives that answer. Read again what the client asks, and "
                "what the interval is for.",
                misconceptions.claim_opposite_to_interval,
            ),
        ]
    return pick_one(
        f"{client.wish} It asks: “{asks}” On the test rows, {seen}. The 95% interval for that "
        f"{'difference' if need == 'costs' else 'share'} is {ends}. What do you answer?",
        right=right,
        wrong=wrong,
        hints=[f"Is the whole interval above {goal}, or below it, or on both sides?"],
        worked=worked,
        why="Claim as much as the interval supports, and no more.",
    )
