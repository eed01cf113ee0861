"""Practice on lesson 01, Accuracy, and where it fails."""

from random import Random

import metricslab as ml
from metricslab.checking import Choice, Distractor, Number
from metricslab.checking.markup import listed
from metricslab.exercises import misconceptions
from metricslab.exercises.shared import from_counts, jobs, rates, scenarios
from metricslab.exercises.shared.scenarios import AS_A_DECIMAL
from metricslab.learning.generator import ask_number, generator, pick_one


@generator
def share_correct(random: Random) -> Number:
    scenario, c = scenarios.draw_scenario(random), scenarios.draw_counts(random)
    story = scenario.story
    return ask_number(
        f"{scenario.classifier} looks for {story.positives}. Out of {c.total} {scenario.items}, it "
        f"flags {c.tp} that are {scenario.positive} and {c.fp} that are {scenario.negative}. It "
        f"misses {c.fn} {story.positives}. What is its accuracy? {AS_A_DECIMAL}",
        data=c,
        answer=ml.accuracy,
        mistakes=rates.of_accuracy(story),
        working=from_counts.accuracy,
        hints=["There are two ways to be wrong.", "Take both kinds of error away from the total."],
        worked=f"Take away the errors, and divide by the total: ({c.total} − {c.fp} − {c.fn}) / "
        f"{c.total} = {ml.accuracy(c):.4f}.",
        why="Everything that is not one of the two errors is correct.",
    )


@generator
def baseline(random: Random) -> Number:
    scenario, total = (
        scenarios.draw_scenario(random, either_class=False),
        random.randrange(200, 2001, 50),
    )
    rare = random.randint(total // 50, total // 5)
    return ask_number(
        f"{scenario.classifier} looks for {scenario.story.positives}. Of the {total:,} "
        f"{scenario.items} in its test data, {rare} are {scenario.positive}. What accuracy would "
        f"it get by flagging nothing? {AS_A_DECIMAL}",
        data=ml.Counts(tp=0, fp=0, fn=rare, tn=total - rare),
        answer=ml.accuracy,
        mistakes=rates.of_flagging_nothing(scenario.story),
        working=from_counts.accuracy,
        hints=[f"Flagging nothing is right about all the {scenario.story.negatives}."],
        worked=f"It is wrong only about the {scenario.story.positives}: "
        f"({total:,} − {rare}) / {total:,} = {1 - rare / total:.4f}.",
        why="That is the baseline, so compare any real model's accuracy with it.",
    )


@generator
def accuracy_of_lists(random: Random) -> Number:
    scenario = scenarios.draw_scenario(random, either_class=False)
    tp, fp, fn, tn = (random.randint(*ends) for ends in [(2, 6), (1, 3), (1, 3), (3, 8)])
    c = ml.Counts(tp=tp, fp=fp, fn=fn, tn=tn)
    pairs = random.sample([(1, 1), (0, 1), (1, 0), (0, 0)], c.total, counts=[tp, fp, fn, tn])
    y_true, y_pred = map(list, zip(*pairs, strict=True))
    return ask_number(
        f"{scenario.classifier} was tested on {c.total} {scenario.items}. Here are the true labels "
        f"and its predictions, where 1 means {scenario.positive} and 0 means "
        f"{scenario.negative}.\n\n"
        f"```\ny_true = {y_true}\ny_pred = {y_pred}\n```\n\n"
        f"What is its accuracy? {AS_A_DECIMAL}",
        data=c,
        answer=ml.accuracy,
        mistakes=rates.of_accuracy(scenario.story),
        working=from_counts.accuracy,
        hints=["It is quicker to count the wrong predictions: the places where the lists differ."],
        worked=f"The lists differ in {fp + fn} places, so {tp + tn} predictions are right: "
        f"{tp + tn}/{c.total} = {ml.accuracy(c):.4f}.",
        why="A prediction is right when it matches the truth, whether both are 1 or both are 0.",
    )


@generator
def better_than_nothing(random: Random) -> Choice | None:
    scenario = scenarios.draw_scenario(random, either_class=False)
    models = scenarios.MODELS
    best = random.choice(models)
    positive = dict(zip(models, random.sample(range(2, 40), 3), strict=True))
    baselines = {model: 100 - positive[model] for model in models}
    accuracies = {
        model: baselines[model] + (random.randint(3, 9) if model == best else -random.randint(1, 5))
        for model in models
    }
    if accuracies[best] > 99 or len(set(accuracies.values())) < len(models):
        return None
    if accuracies[best] == max(accuracies.values()) and random.random() < 0.75:
        return None  # or picking the highest number would pay
    rows = [[model, f"{positive[model]}%", f"{accuracies[model]}%"] for model in models]
    return pick_one(
        f"Three models look for {scenario.story.positives}. Each was tested on a different set of "
        f"{scenario.items}.\n\n"
        f"{scenarios.table([['', f'share really {scenario.positive}', 'accuracy'], *rows])}\n\n"
        "Only one is more accurate than giving the most common label to everything in its set. "
        "Which?",
        right=best,
        wrong=[
            Distractor(
                model,
                f"In its set, {baselines[model]}% of the {scenario.items} are {scenario.negative}. "
                f"So flagging nothing is more accurate than its {accuracies[model]}%.",
                misconceptions.baseline_overlooked if accuracies[model] > accuracies[best] else "",
            )
            for model in models
            if model != best
        ],
        hints=["For each set, work out the accuracy of flagging nothing."],
        worked=f"Flagging nothing is right about all the {scenario.story.negatives}, so the "
        f"baselines are {listed([f'{share}%' for share in baselines.values()])}. Only {best}, with "
        f"{accuracies[best]}%, is above its own baseline.",
        why="An accuracy means little until you compare it with the baseline on the same data.",
    )


@generator
def equally_accurate(random: Random) -> Choice:
    job = jobs.draw_job(random)
    story, total = job.scenario.story, random.choice([400, 500, 1000])
    few, many = random.randint(2, 9), random.randint(16, 40)
    cautious, eager = random.sample(["Model A", "Model B"], 2)
    either = "Either: they are equally good for this job"
    rows = sorted([[cautious, many, few], [eager, few, many]], key=lambda row: str(row[0]))
    headings = ["", f"{story.positives} not flagged", f"{story.negatives} flagged"]
    right = {"false alarm": cautious, "miss": eager, "neither": either}[job.worse]
    options = [
        Distractor(
            cautious,
            f"It flags fewer {story.negatives}, but it misses {many} {story.positives}. "
            f"{job.weigh_the_errors}",
        ),
        Distractor(
            eager,
            f"It misses fewer {story.positives}, but it flags {many} {story.negatives}. "
            f"{job.weigh_the_errors}",
        ),
        Distractor(
            either,
            f"They make the same *number* of errors, but not the same kind. {job.weigh_the_errors}",
            misconceptions.costs_ignored,
        ),
    ]
    conclusion = (
        f"So only the number of errors matters, and each model makes {few + many}."
        if right == either
        else f"{right} makes that error {few} times, and the other model makes it {many} times."
    )
    return pick_one(
        f"{job.told}\n\nTwo models were tested on the same {total:,} {story.items}. Each has an "
        f"accuracy of {100 * (total - few - many) / total:g}%.\n\n"
        f"{scenarios.table([headings, *rows])}\n\nWhich is the better choice?",
        right=right,
        wrong=[option for option in options if option.pick != right],
        hints=[job.weigh_the_errors],
        worked=f"{job.verdict} {conclusion}",
        why="Accuracy counts every error as one, so it is enough only when all do the same harm.",
    )
